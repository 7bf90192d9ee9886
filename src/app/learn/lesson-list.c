#include "app/learn/lesson-list.h"

#include "app/widgets/drawing.h"

static gpointer data_at(GtkDropDown *list, guint position, const char *key)
{
    g_autoptr(GObject) item = g_list_model_get_item(gtk_drop_down_get_model(list), position);
    return item ? g_object_get_data(item, key) : NULL;
}

const DiaLesson *dia_lesson_list_get(GtkDropDown *list, guint position)
{
    return data_at(list, position, "lesson");
}

/* The length of the list, if there is none of this path. */
static guint find(GtkDropDown *list, const char *path)
{
    guint position = 0;
    while (data_at(list, position, "path") && !g_str_equal(data_at(list, position, "path"), path))
        position++;
    return position;
}

guint dia_lesson_list_add(GtkDropDown *list, const char *path, DiaLesson *lesson)
{
    g_autoptr(GObject) item = G_OBJECT(gtk_string_object_new(lesson->title));
    g_object_set_data_full(item, "path", g_strdup(path), g_free);
    g_object_set_data_full(item, "lesson", lesson, (GDestroyNotify)dia_lesson_unref);
    guint position = find(list, path);
    g_list_store_splice(G_LIST_STORE(gtk_drop_down_get_model(list)), position,
                        dia_lesson_list_get(list, position) != NULL, (gpointer[]){item}, 1);
    return position;
}

void dia_lesson_list_init(GtkDropDown *list)
{
    dia_drawing_ellipsize_choice(list);
    g_autoptr(GListStore) items = g_list_store_new(GTK_TYPE_STRING_OBJECT);
    gtk_drop_down_set_model(list, G_LIST_MODEL(items));
    g_auto(GStrv) names = dia_lesson_names();
    for (char **name = names; *name; name++)
        dia_lesson_list_add(list, *name, dia_lesson_bundled(*name));
}
