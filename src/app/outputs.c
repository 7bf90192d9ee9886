#include "app/outputs.h"

#include "app/report-window.h"
#include "app/saving.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/progress-row.h"
#include "app/widgets/template.h"
#include "app/widgets/typing.h"
#include "base/error.h"
#include "case/case-file.h"
#include "case/export.h"
#include "case/report.h"
#include "io/file.h"

struct _DiaOutputs {
    AdwBin parent;
    DiaDocument *document;
    DiaWorker *saver, *exporter; /* apart, so that a save never waits and is never cancelled */
    GSimpleActionGroup *actions;
    gboolean close_when_written;
};

G_DEFINE_FINAL_TYPE(DiaOutputs, dia_outputs, ADW_TYPE_BIN)

static guint saved_signal;

typedef struct {
    DiaCase *heart;
    double pressure_mmhg;
    char *path;
} Output;

static void output_free(gpointer data)
{
    Output *output = data;
    dia_case_unref(output->heart);
    g_free(output->path);
    g_free(output);
}

static Output *output_new(DiaOutputs *self, const char *path)
{
    Output *output = g_new(Output, 1);
    *output = (Output){dia_case_ref(dia_document_current(self->document)),
                       dia_document_chosen_mmhg(self->document), g_strdup(path)};
    return output;
}

static gpointer write_case(gpointer input, DiaProgress *progress, GError **error)
{
    const Output *output = input;
    dia_case_save(output->heart, output->path, error);
    return NULL;
}

static gpointer write_export(gpointer input, DiaProgress *progress, GError **error)
{
    const Output *output = input;
    if (dia_file_has_suffix(output->path, ".pdf"))
        dia_case_report(output->heart, output->path, progress, error);
    else
        dia_case_export(output->heart, output->pressure_mmhg, output->path, progress, error);
    return NULL;
}

static gboolean is_writing(DiaOutputs *self)
{
    return dia_outputs_is_saving(self) || dia_worker_is_busy(self->exporter);
}

static void stay_open(DiaOutputs *self)
{
    self->close_when_written = FALSE;
}

static void on_written(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    DiaOutputs *self = owner;
    if (error) {
        stay_open(self);
        dia_document_fail(self->document, error);
        return;
    }
    dia_toast_saved(self, ((const Output *)input)->path);
    if (self->close_when_written && !is_writing(self)) {
        self->close_when_written = FALSE;
        gtk_window_close(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
    }
}

static void on_saved(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    DiaOutputs *self = owner;
    const Output *output = input;
    if (!error) {
        dia_document_mark_saved(self->document, output->heart, output->path);
        g_signal_emit(self, saved_signal, 0, output->path);
    }
    on_written(self, input, result, error);
}

static void save_to(gpointer owner, const char *path)
{
    static const DiaJobKind job = {.work = write_case, .done = on_saved, .free_input = output_free};
    /* A case is opened by its suffix, and must never take the place of the image that it was made from. */
    if (!dia_file_has_suffix(path, DIA_CASE_SUFFIX)) {
        g_autoptr(GError) error = g_error_new(
            DIA_ERROR, DIA_ERROR_USAGE, _("Nothing was saved: a case’s name ends in %s."), DIA_CASE_SUFFIX);
        dia_document_fail(DIA_OUTPUTS(owner)->document, error);
        return;
    }
    dia_worker_queue(DIA_OUTPUTS(owner)->saver, &job, output_new(owner, path));
}

static void save_to_and_close(gpointer self, const char *path)
{
    save_to(self, path);
    dia_outputs_close_after_writing(self);
}

static void export_to(gpointer self, const char *path)
{
    static const DiaJobKind job = {.work = write_export, .done = on_written, .free_input = output_free};
    dia_worker_queue(DIA_OUTPUTS(self)->exporter, &job, output_new(self, path));
}

static void ask(DiaOutputs *self, const char *title, const char *label, const char *suffix,
                DiaFileChosen chosen)
{
    g_autofree char *name = g_strconcat(dia_document_name(self->document), suffix, NULL);
    dia_file_dialog_save(self, title, name, DIA_FILE_TYPE(label, suffix + 1), chosen);
}

static void save_with(DiaOutputs *self, const char *path, DiaFileChosen chosen)
{
    dia_typing_finish(self);
    if (path)
        chosen(self, path);
    else
        ask(self, _("Save the Case"), N_("Diastole cases"), DIA_CASE_SUFFIX, chosen);
}

static void save(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    save_with(self, dia_document_path(DIA_OUTPUTS(self)->document), save_to);
}

static void save_as(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    save_with(self, NULL, save_to);
}

static void save_to_path(GSimpleAction *action, GVariant *path, gpointer self)
{
    save_with(self, g_variant_get_bytestring(path), save_to);
}

static void on_report_confirmed(DiaOutputs *self)
{
    ask(self, _("Save the Report"), N_("PDF documents"), ".pdf", export_to);
}

static void report(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dia_typing_finish(self);
    GtkWindow *window =
        dia_report_window_new(GTK_WINDOW(gtk_widget_get_root(self)), DIA_OUTPUTS(self)->document);
    g_signal_connect_object(window, "confirmed", G_CALLBACK(on_report_confirmed), self, G_CONNECT_SWAPPED);
    gtk_window_present(window);
}

static void on_format_chosen(DiaOutputs *self, AdwActionRow *row)
{
    const DiaExportFormat *format = g_object_get_data(G_OBJECT(row), "format");
    gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(row))));
    ask(self, _("Export"), format->label, format->suffix, export_to);
}

static void export(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dia_typing_finish(self);
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    gtk_widget_add_css_class(list, "boxed-list");
    const DiaExportFormat *format;
    for (int i = 0; (format = dia_export_format(i)); i++) {
        if (g_str_equal(format->suffix, DIA_CASE_SUFFIX))
            continue;
        GObject *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", _(format->label),
                                    "activatable", TRUE, NULL);
        adw_action_row_add_suffix(ADW_ACTION_ROW(row), gtk_label_new(format->suffix));
        g_object_set_data(row, "format", (gpointer)format);
        g_signal_connect_object(row, "activated", G_CALLBACK(on_format_chosen), self, G_CONNECT_SWAPPED);
        gtk_list_box_append(GTK_LIST_BOX(list), GTK_WIDGET(row));
    }
    GtkWidget *dialog = adw_message_dialog_new(
        GTK_WINDOW(gtk_widget_get_root(self)), _("Export"),
        _("Walls and loads are at the pressure on show. Each view saves its own picture."));
    adw_message_dialog_set_extra_child(ADW_MESSAGE_DIALOG(dialog), list);
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Cancel"));
    gtk_window_present(GTK_WINDOW(dialog));
}

static void export_to_path(GSimpleAction *action, GVariant *path, gpointer self)
{
    export_to(self, g_variant_get_bytestring(path));
}

static const GActionEntry action_entries[] = {
    {"save", save},     {"save-as", save_as}, {"save-to", save_to_path, "ay"},
    {"report", report}, {"export", export},   {"export-to", export_to_path, "ay"},
};

void dia_outputs_set_enabled(DiaOutputs *self, gboolean enabled)
{
    for (gsize i = 0; i < G_N_ELEMENTS(action_entries); i++)
        g_simple_action_set_enabled(
            G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), action_entries[i].name)),
            enabled);
}

void dia_outputs_save_and_close(DiaOutputs *self)
{
    save_with(self, dia_document_path(self->document), save_to_and_close);
}

gboolean dia_outputs_close_after_writing(DiaOutputs *self)
{
    return self->close_when_written = is_writing(self);
}

gboolean dia_outputs_is_saving(DiaOutputs *self)
{
    return dia_worker_is_busy(self->saver);
}

GActionGroup *dia_outputs_actions(DiaOutputs *self)
{
    return G_ACTION_GROUP(self->actions);
}

void dia_outputs_set_document(DiaOutputs *self, DiaDocument *document)
{
    self->document = g_object_ref(document);
}

static void dispose(GObject *object)
{
    DiaOutputs *self = DIA_OUTPUTS(object);
    dia_worker_close(&self->saver);
    dia_worker_close(&self->exporter);
    g_clear_object(&self->actions);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(dia_outputs_parent_class)->dispose(object);
}

static void dia_outputs_class_init(DiaOutputsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    saved_signal = dia_signal_new(class, "saved", 1, G_TYPE_STRING);
}

static void dia_outputs_init(DiaOutputs *self)
{
    self->saver = dia_worker_new(self);
    self->exporter = dia_worker_new(self);
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), action_entries, G_N_ELEMENTS(action_entries),
                                    self);
    DiaProgressRow *row = g_object_new(DIA_TYPE_PROGRESS_ROW, NULL);
    dia_progress_row_watch(row, self->exporter);
    g_signal_connect_swapped(row, "cancelled", G_CALLBACK(stay_open), self);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(row));
}
