#include "app/lab/lab-steps.h"

#include "app/lab/lab-step.h"
#include "app/lab/lab-words.h"
#include "app/saving.h"
#include "app/scene/viewport.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/template.h"
#include "study/learning-figures.h"
#include "study/sample.h"

#include <math.h>

struct _DiaLabResults {
    AdwBin parent;
    GtkStack *pages, *sample;
    DiaPlotView *scatter, *curves;
    DiaViewport *viewport;
    GtkGrid *scores;
    GtkLabel *heading, *note, *status;
    DiaWorker *worker, *writer;
    DiaModel *model;
    DiaDataset *test;
    gboolean unsaved;
};

G_DEFINE_FINAL_TYPE(DiaLabResults, dia_lab_results, ADW_TYPE_BIN)

static guint saved_signal;

typedef struct {
    DiaModel *model;
    DiaDataset *test;
    gsize row;
    char *path;
} Request;

static void request_free(gpointer data)
{
    Request *request = data;
    dia_model_unref(request->model);
    dia_dataset_unref(request->test);
    g_free(request->path);
    g_free(request);
}

static gpointer open_sample(gpointer input, DiaProgress *progress, GError **error)
{
    const Request *request = input;
    return dia_sample_open(request->model, request->test, request->row, error);
}

static void show_sample(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    DiaLabResults *self = owner;
    g_autoptr(DiaSample) sample = result;
    if (!sample) {
        dia_lab_complain(self->status, error);
        return;
    }
    dia_lab_say(self->status, NULL);
    dia_viewport_set_filling(self->viewport, sample->filling, DIA_PROTOCOL_MMHG);
    dia_viewport_reset_camera(self->viewport);
    dia_plot_view_set_figure(self->curves, sample->curves);
    gtk_stack_set_visible_child_name(self->sample, "open");
}

static void on_sample(DiaLabResults *self, const DiaHit *hit)
{
    static const DiaJobKind kind = {.work = open_sample,
                                    .done = show_sample,
                                    .free_input = request_free,
                                    .free_result = (GDestroyNotify)dia_sample_free};
    Request request = {
        .model = dia_model_ref(self->model), .test = dia_dataset_ref(self->test), .row = hit->index};
    dia_worker_restart(self->worker, &kind, g_memdup2(&request, sizeof request));
}

static char *on_describe(DiaLabResults *self, const DiaHit *hit)
{
    return hit->found ? dia_sample_describe(self->model, self->test, hit->index) : NULL;
}

static gpointer write_network(gpointer input, DiaProgress *progress, GError **error)
{
    const Request *request = input;
    dia_model_save(request->model, request->path, error);
    return NULL;
}

static void on_written(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    DiaLabResults *self = owner;
    const Request *request = input;
    if (error) {
        dia_lab_complain(self->status, error);
        return;
    }
    self->unsaved &= request->model != self->model;
    dia_toast_saved(self, request->path);
    g_signal_emit(self, saved_signal, 0);
}

void dia_lab_results_save(DiaLabResults *self, const char *path)
{
    static const DiaJobKind kind = {.work = write_network, .done = on_written, .free_input = request_free};
    Request request = {
        .model = dia_model_ref(self->model), .test = dia_dataset_ref(self->test), .path = g_strdup(path)};
    dia_worker_queue(self->writer, &kind, g_memdup2(&request, sizeof request));
}

gboolean dia_lab_results_is_unsaved(DiaLabResults *self)
{
    return self->unsaved;
}

void dia_lab_results_ask_to_save(DiaLabResults *self, gpointer owner, DiaFileChosen chosen)
{
    g_autofree char *name = g_strconcat(self->model->name, ".json", NULL);
    dia_file_dialog_save(owner, _("Save the Network"), name, DIA_FILE_TYPE(N_("Networks"), "json"), chosen);
}

static void on_save(DiaLabResults *self)
{
    dia_lab_results_ask_to_save(self, self, (DiaFileChosen)dia_lab_results_save);
}

static void add_cell(GtkGrid *grid, int column, int row, const char *format, ...) G_GNUC_PRINTF(4, 5);

static void add_cell(GtkGrid *grid, int column, int row, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", column ? 1.0 : 0.0, NULL);
    gtk_widget_add_css_class(label, row ? "numeric" : "dim-label");
    gtk_grid_attach(grid, label, column, row, 1, 1);
}

static void show_scores(GtkGrid *grid, const DiaModel *model)
{
    dia_empty_grid(grid);
    gboolean pairs = !isnan(model->test_pairs[0].r2);
    const char *const headings[] = {_("Output"), "NMAE", "R²", _("R² on pairs")};
    for (int column = 0; column < 3 + pairs; column++)
        add_cell(grid, column, 0, "%s", headings[column]);
    for (int i = 0; i < model->output_count; i++) {
        add_cell(grid, 0, i + 1, "%s", dia_column_label(model->outputs[i].range.name));
        add_cell(grid, 1, i + 1, "%.3f%%", 100 * model->test[i].nmae);
        add_cell(grid, 2, i + 1, "%.4f", model->test[i].r2);
        if (pairs)
            add_cell(grid, 3, i + 1, "%.4f", model->test_pairs[i].r2);
    }
}

static void forget(DiaLabResults *self)
{
    g_clear_pointer(&self->model, dia_model_unref);
    g_clear_pointer(&self->test, dia_dataset_unref);
}

void dia_lab_results_show(DiaLabResults *self, const DiaLabNetwork *network)
{
    dia_worker_cancel(self->worker);
    forget(self);
    self->model = dia_model_ref(network->model);
    self->test = dia_dataset_ref(network->test);
    self->unsaved = TRUE;
    g_autofree char *title = dia_lab_network_title(self->model->name);
    g_autofree char *heading = g_strdup_printf(_("%s, on %zu unseen ventricles"), title, self->test->rows);
    g_autofree char *curve =
        g_strdup_printf(_("Predicted and fitted curves differ by %.2g%% in volume, in the median."),
                        100 * network->curve_error);
    gtk_label_set_label(self->heading, heading);
    dia_lab_say(self->note,
                !isnan(network->curve_error) ? curve
                : !isnan(self->model->test_pairs[0].r2)
                    ? _("The pairs come from a forward network, whose quirks may flatter the score. An "
                        "output with a low R² is one that the curve does not determine.")
                    : NULL);
    dia_lab_say(self->status, NULL);
    show_scores(self->scores, self->model);
    dia_plot_view_set_figure(self->scatter, network->scatter);
    gtk_stack_set_visible_child_name(self->sample, "hint");
    gtk_stack_set_visible_child_name(self->pages, "results");
}

static void dispose(GObject *object)
{
    dia_worker_close(&DIA_LAB_RESULTS(object)->worker);
    dia_worker_close(&DIA_LAB_RESULTS(object)->writer);
    forget(DIA_LAB_RESULTS(object));
    G_OBJECT_CLASS(dia_lab_results_parent_class)->dispose(object);
}

static void dia_lab_results_class_init(DiaLabResultsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    saved_signal = dia_lab_step_class_init(GTK_WIDGET_CLASS(class), "results");
    dia_template_child(class, DiaLabResults, pages);
    dia_template_child(class, DiaLabResults, sample);
    dia_template_child(class, DiaLabResults, scatter);
    dia_template_child(class, DiaLabResults, curves);
    dia_template_child(class, DiaLabResults, viewport);
    dia_template_child(class, DiaLabResults, scores);
    dia_template_child(class, DiaLabResults, heading);
    dia_template_child(class, DiaLabResults, note);
    dia_template_child(class, DiaLabResults, status);
    dia_template_callback(class, on_sample);
    dia_template_callback(class, on_describe);
    dia_template_callback(class, on_save);
}

static void dia_lab_results_init(DiaLabResults *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->worker = dia_worker_new(self);
    self->writer = dia_worker_new(self);
}
