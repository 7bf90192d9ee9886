#include "app/patient/series-dialog.h"

#include "app/patient/attachments.h"
#include "image/series.h"

/* Counted: the dialog's rows and the job that reads one of them share it. */
typedef struct {
    GWeakRef panel;
    DiaImage *segmentation;
    char *folder;
    DiaSeriesList *list;
    guint chosen;
} Choice;

static void choice_clear(gpointer data)
{
    Choice *choice = data;
    g_weak_ref_clear(&choice->panel);
    dia_image_unref(choice->segmentation);
    g_free(choice->folder);
    g_clear_pointer(&choice->list, dia_series_list_free);
}

static void choice_unref(gpointer choice)
{
    g_atomic_rc_box_release_full(choice, choice_clear);
}

static gpointer read_series(gpointer input, DiaProgress *progress, GError **error)
{
    const Choice *choice = input;
    return dia_series_read(choice->list, choice->chosen, error);
}

static void on_read(gpointer document, gpointer input, gpointer result, const GError *error)
{
    g_autoptr(DiaImage) grey = result;
    if (!grey) {
        dia_document_fail(document, error);
        return;
    }
    dia_document_set_study(document, ((const Choice *)input)->folder);
    dia_attach_grey(document, grey);
}

static void on_chosen(GtkListBox *list, GtkListBoxRow *row, Choice *choice)
{
    static const DiaJobKind job = {.work = read_series,
                                   .done = on_read,
                                   .free_input = choice_unref,
                                   .free_result = (GDestroyNotify)dia_image_unref};
    g_autoptr(GObject) panel = g_weak_ref_get(&choice->panel);
    choice->chosen = gtk_list_box_row_get_index(row);
    if (panel)
        dia_worker_queue(dia_document_reader(dia_panel_document(panel)), &job,
                         g_atomic_rc_box_acquire(choice));
    gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(list))));
}

static GtkWidget *new_list(Choice *choice)
{
    GtkWidget *list =
        g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "name", "series", NULL);
    gtk_widget_add_css_class(list, "boxed-list");
    for (guint i = 0; i < choice->list->count; i++) {
        const DiaSeries *series = &choice->list->items[i];
        GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, NULL);
        g_autofree char *about = g_strjoin(
            "\n", series->fits ? _("Covers the segmentation") : _("Does not cover the segmentation"),
            series->description && *series->description ? series->description : NULL, NULL);
        g_object_set(row, "title", series->title, "subtitle", about, NULL);
        gtk_list_box_append(GTK_LIST_BOX(list), row);
    }
    g_object_set_data_full(G_OBJECT(list), "choice", g_atomic_rc_box_acquire(choice), choice_unref);
    g_signal_connect(list, "row-activated", G_CALLBACK(on_chosen), choice);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                        "propagate-natural-height", TRUE, "max-content-height", 400, "width-request", 380,
                        NULL);
}

static gpointer list_series(gpointer input, DiaProgress *progress, GError **error)
{
    Choice *choice = input;
    choice->list = dia_series_list(choice->folder, choice->segmentation, error);
    return NULL;
}

static void on_listed(gpointer document, gpointer input, gpointer result, const GError *error)
{
    g_autoptr(GtkWidget) panel = g_weak_ref_get(&((Choice *)input)->panel);
    if (error)
        dia_document_fail(document, error);
    if (error || !panel || !gtk_widget_get_root(panel))
        return;
    GtkWidget *dialog =
        adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(panel)), _("Choose a DICOM Series"), NULL);
    adw_message_dialog_set_extra_child(ADW_MESSAGE_DIALOG(dialog), new_list(input));
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Cancel"));
    g_signal_connect_object(document, "loaded", G_CALLBACK(gtk_window_destroy), dialog, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void list_folder(gpointer panel, const char *folder)
{
    static const DiaJobKind job = {.work = list_series, .done = on_listed, .free_input = choice_unref};
    const DiaImage *segmentation = dia_panel_inputs(panel).segmentation;
    if (!segmentation)
        return;
    Choice *choice = g_atomic_rc_box_new0(Choice);
    g_weak_ref_init(&choice->panel, panel);
    choice->segmentation = dia_image_ref(segmentation);
    choice->folder = g_strdup(folder);
    dia_worker_queue(dia_document_reader(dia_panel_document(panel)), &job, choice);
}

void dia_series_dialog_ask(gpointer panel)
{
    const char *folder = dia_document_study(dia_panel_document(panel));
    if (folder)
        list_folder(panel, folder);
    else
        dia_file_dialog_folder(panel, _("Open a DICOM Study"), list_folder);
}
