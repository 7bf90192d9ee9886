#include "app/widgets/tiles.h"

#include "app/widgets/drawing.h"
#include "app/widgets/template.h"
#include "app/widgets/tooltip.h"

#define LETTERS 26
#define GAP 6
#define WIDE_ASPECT 1.3
#define NARROW_EMS 34

struct _DiaTiles {
    GtkWidget parent;
    GtkWidget *tiles[LETTERS], *buttons[LETTERS];
    const DiaTilePlans *plans;
    int filled;
};

G_DEFINE_FINAL_TYPE(DiaTiles, dia_tiles, GTK_TYPE_WIDGET)

gboolean dia_tiles_shows(DiaTiles *self, char letter)
{
    return self->filled ? self->filled == letter : strchr(self->plans->usual, letter) != NULL;
}

static void show_tiles(DiaTiles *self)
{
    const char *name = self->filled ? _("Show All Views") : _("Fill the Window");
    for (int i = 0; i < LETTERS; i++) {
        if (!self->tiles[i])
            continue;
        dia_show_if(self->tiles[i], dia_tiles_shows(self, (char)('A' + i)));
        gtk_button_set_icon_name(GTK_BUTTON(self->buttons[i]),
                                 self->filled ? "view-restore-symbolic" : "view-fullscreen-symbolic");
        dia_tooltip_set(self->buttons[i], name);
        dia_accessible_name(self->buttons[i], name);
    }
    dia_style_if(self, "filled", self->filled);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

void dia_tiles_arrange(DiaTiles *self, const DiaTilePlans *plans)
{
    if (plans == self->plans)
        return;
    self->plans = plans;
    if (self->filled && !strchr(plans->usual, self->filled))
        g_object_set(self, "filled", 0, NULL);
    else
        show_tiles(self);
}

static void toggle(GtkWidget *tile)
{
    DiaTiles *self = DIA_TILES(gtk_widget_get_parent(tile));
    for (int i = 0; i < LETTERS; i++)
        if (self->tiles[i] == tile)
            g_object_set(self, "filled", self->filled ? 0 : 'A' + i, NULL);
}

static void on_press(GtkWidget *tile, int presses, double x, double y)
{
    GtkWidget *under = gtk_widget_pick(tile, x, y, GTK_PICK_DEFAULT);
    if (presses == 2 && under && !gtk_widget_get_ancestor(under, GTK_TYPE_BUTTON))
        toggle(tile);
}

static gboolean restore(GtkWidget *widget, GVariant *arguments, gpointer unused)
{
    if (!DIA_TILES(widget)->filled)
        return FALSE;
    g_object_set(widget, "filled", 0, NULL);
    return TRUE;
}

void dia_tiles_add(DiaTiles *self, char letter, GtkWidget *view)
{
    GtkWidget *tile = g_object_new(GTK_TYPE_OVERLAY, "child", view, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, NULL);
    gpointer click = gtk_gesture_click_new();
    gtk_overlay_add_overlay(GTK_OVERLAY(tile), button);
    gtk_widget_add_controller(tile, click);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_press), tile);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(toggle), tile);
    gtk_widget_set_visible(tile, FALSE);
    gtk_widget_set_parent(tile, GTK_WIDGET(self));
    self->tiles[letter - 'A'] = tile;
    self->buttons[letter - 'A'] = button;
}

static GtkAllocation place_in(const char *plan, char letter, int width, int height)
{
    int stride = (int)strcspn(plan, "/") + 1, columns = stride - 1, rows = ((int)strlen(plan) + 1) / stride;
    int first = (int)(strchr(plan, letter) - plan), last = (int)(strrchr(plan, letter) - plan);
    int left = first % stride * (width + GAP) / columns, top = first / stride * (height + GAP) / rows;
    return (GtkAllocation){left, top, (last % stride + 1) * (width + GAP) / columns - GAP - left,
                           (last / stride + 1) * (height + GAP) / rows - GAP - top};
}

static const char *plan_for(DiaTiles *self, int width, int height)
{
    if (self->plans->narrow && width < NARROW_EMS * dia_drawing_em(GTK_WIDGET(self)))
        return self->plans->narrow;
    return self->plans->wide && width > WIDE_ASPECT * height ? self->plans->wide : self->plans->usual;
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    DiaTiles *self = DIA_TILES(widget);
    const char *plan = plan_for(self, width, height);
    for (int i = 0; i < LETTERS; i++) {
        if (!self->tiles[i] || !gtk_widget_get_visible(self->tiles[i]))
            continue;
        gtk_widget_set_child_visible(self->tiles[i], self->filled || strchr(plan, 'A' + i));
        if (!gtk_widget_get_child_visible(self->tiles[i]))
            continue;
        GtkAllocation place = self->filled ? (GtkAllocation){0, 0, width, height}
                                           : place_in(plan, (char)('A' + i), width, height);
        int least;
        gtk_widget_measure(self->tiles[i], GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
        place.width = MAX(place.width, least);
        gtk_widget_measure(self->tiles[i], GTK_ORIENTATION_VERTICAL, place.width, &least, NULL, NULL, NULL);
        place.height = MAX(place.height, least);
        gtk_widget_size_allocate(self->tiles[i], &place, -1);
    }
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    DIA_TILES(object)->filled = g_value_get_int(value);
    show_tiles(DIA_TILES(object));
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_int(value, DIA_TILES(object)->filled);
}

static void dispose(GObject *object)
{
    dia_drawing_unparent_children(object);
    G_OBJECT_CLASS(dia_tiles_parent_class)->dispose(object);
}

static void dia_tiles_class_init(DiaTilesClass *class)
{
    GObjectClass *object = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    object->dispose = dispose;
    object->set_property = set_property;
    object->get_property = get_property;
    widget->size_allocate = size_allocate;
    g_object_class_install_property(object, 1,
                                    g_param_spec_int("filled", NULL, NULL, 0, 'Z', 0, G_PARAM_READWRITE));
    gtk_widget_class_add_binding(widget, GDK_KEY_Escape, 0, restore, NULL);
    gtk_widget_class_set_css_name(widget, "tiles");
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void dia_tiles_init(DiaTiles *self)
{
    static const DiaTilePlans none = {""};
    self->plans = &none;
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}
