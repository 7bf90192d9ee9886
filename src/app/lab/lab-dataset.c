#include "app/lab/lab-steps.h"

#include "app/lab/lab-step.h"
#include "app/saving.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/progress-row.h"
#include "app/widgets/template.h"
#include "learn/beat-space.h"
#include "learn/sampling.h"
#include "study/learning-figures.h"

struct _DiaLabDataset {
    AdwBin parent;
    GtkSpinButton *samples, *seed;
    GtkWidget *solve, *open, *save;
    GtkLabel *method, *status;
    DiaProgressRow *progress;
    DiaPlotView *plot;
    DiaWorker *worker;
    DiaSpace space; /* its name is NULL while the ranges are impossible */
    DiaDataset *dataset;
    DiaFigure *figure;
    gboolean solved_here;
};

G_DEFINE_FINAL_TYPE(DiaLabDataset, dia_lab_dataset, ADW_TYPE_BIN)

static guint changed_signal;

/* The job leaves its dataset and figure here too. */
typedef struct {
    DiaSpace space;
    gsize samples;
    guint64 seed;
    char *path;
    DiaDataset *dataset;
    DiaFigure *figure;
} Request;

static void request_free(gpointer data)
{
    Request *request = data;
    g_free(request->path);
    g_clear_pointer(&request->dataset, dia_dataset_unref);
    g_clear_pointer(&request->figure, dia_figure_unref);
    g_free(request);
}

static void update_buttons(DiaLabDataset *self)
{
    gboolean idle = !dia_worker_is_busy(self->worker);
    gtk_widget_set_sensitive(self->solve, idle && self->space.name);
    gtk_widget_set_sensitive(self->open, idle);
    gtk_widget_set_sensitive(self->save, idle && self->solved_here);
}

static gpointer solve(gpointer input, DiaProgress *progress, GError **error)
{
    Request *request = input;
    g_auto(DiaDesign) design = {0};
    if (!dia_design_init(&design, &request->space, request->samples, request->seed, error))
        return NULL;
    request->dataset = dia_design_dataset(&design, design.samples);
    gint64 drawn_at = 0;
    for (gsize done = 0, count; done < design.samples; done += count) {
        dia_progress_report(progress, _("Solving samples"), (double)done / design.samples);
        count = MIN(dia_design_block(), design.samples - done);
        if (!dia_design_solve(&design, done, count, request->dataset, done, progress, error))
            return NULL;
        if (dia_lab_redraw_due(&drawn_at))
            dia_job_post(progress, dia_figure_distributions(request->dataset, done + count));
    }
    request->figure = dia_figure_distributions(request->dataset, design.samples);
    return request;
}

static gpointer read_file(gpointer input, DiaProgress *progress, GError **error)
{
    Request *request = input;
    if (!(request->dataset = dia_dataset_read(request->path, NULL, error)))
        return NULL;
    request->figure = dia_figure_distributions(request->dataset, request->dataset->rows);
    return request;
}

static void show_figure(gpointer owner, gpointer figure)
{
    dia_plot_view_set_figure(DIA_LAB_DATASET(owner)->plot, figure);
}

static gboolean is_outdated(const DiaLabDataset *self)
{
    return self->solved_here &&
           !dia_record_same_space(&(DiaRecord){self->space}, &(DiaRecord){self->dataset->space});
}

static char *describe(const DiaLabDataset *self)
{
    const DiaDataset *dataset = self->dataset;
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("Solved: %zu, failed: %zu"), dataset->rows - dataset->failed, dataset->failed);
    gsize row = 0;
    while (row < dataset->rows && !dataset->reasons[row])
        row++;
    if (row < dataset->rows)
        g_string_append_printf(text, "\n%s", dataset->reasons[row]);
    if (is_outdated(self))
        g_string_append_printf(text, "\n%s", _("The ranges have changed since this dataset was made."));
    return g_string_free(text, FALSE);
}

/* After a failure or a cancel, the last whole dataset stands. */
static void show_dataset(DiaLabDataset *self)
{
    dia_plot_view_set_figure(self->plot, self->figure);
    g_autofree char *status = self->space.name && self->dataset ? describe(self) : NULL;
    dia_lab_say(self->status, self->space.name ? status : _("Correct the ranges first."));
}

static void take_dataset(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    DiaLabDataset *self = owner;
    Request *request = result;
    if (request) {
        g_clear_pointer(&self->dataset, dia_dataset_unref);
        g_clear_pointer(&self->figure, dia_figure_unref);
        self->dataset = g_steal_pointer(&request->dataset);
        self->figure = g_steal_pointer(&request->figure);
        self->solved_here = !request->path;
        g_signal_emit(self, changed_signal, 0);
    }
    show_dataset(self);
    update_buttons(self);
    if (error)
        dia_lab_complain(self->status, error);
}

static void start(DiaLabDataset *self, const DiaJobKind *kind, Request request)
{
    dia_lab_say(self->status, NULL);
    dia_worker_restart(self->worker, kind, g_memdup2(&request, sizeof request));
}

static void on_solve(DiaLabDataset *self)
{
    static const DiaJobKind kind = {.work = solve,
                                    .done = take_dataset,
                                    .updated = show_figure,
                                    .free_input = request_free,
                                    .free_update = (GDestroyNotify)dia_figure_unref};
    gtk_spin_button_update(self->samples);
    gtk_spin_button_update(self->seed);
    start(self, &kind,
          (Request){.space = self->space,
                    .samples = gtk_spin_button_get_value_as_int(self->samples),
                    .seed = gtk_spin_button_get_value_as_int(self->seed)});
}

void dia_lab_dataset_open(DiaLabDataset *self, const char *path)
{
    static const DiaJobKind kind = {.work = read_file, .done = take_dataset, .free_input = request_free};
    start(self, &kind, (Request){.path = g_strdup(path)});
}

void dia_lab_dataset_save(DiaLabDataset *self, const char *path)
{
    dia_save(self, path, (DiaWriteFunc)dia_dataset_save, dia_dataset_ref(self->dataset),
             (GDestroyNotify)dia_dataset_unref);
}

static const DiaFileType types[] = {{N_("Datasets"), "csv"}, {NULL}};

static void on_open(DiaLabDataset *self)
{
    dia_file_dialog_open(self, _("Open a Dataset"), types, (DiaFileChosen)dia_lab_dataset_open);
}

static void on_save(DiaLabDataset *self)
{
    g_autofree char *name = g_strconcat(self->dataset->space.name, ".csv", NULL);
    dia_file_dialog_save(self, _("Save the Dataset"), name, types, (DiaFileChosen)dia_lab_dataset_save);
}

void dia_lab_dataset_set_space(DiaLabDataset *self, const DiaSpace *space)
{
    self->space = space ? *space : (DiaSpace){NULL};
    gtk_label_set_label(self->method,
                        dia_space_beats(&self->space)
                            ? _("Each ventricle of a Latin hypercube beats in its own circulation until the "
                                "beat is steady. Its volumes, pressures and work describe it.")
                            : _("Finite elements fill each ventricle of a Latin hypercube to 8 mmHg. A "
                                "quadratic (d, q, c) and a power law (alpha, beta) describe each curve."));
    if (!dia_worker_is_busy(self->worker))
        show_dataset(self);
    update_buttons(self);
}

const DiaDataset *dia_lab_dataset_get(DiaLabDataset *self)
{
    return self->dataset;
}

static void dispose(GObject *object)
{
    DiaLabDataset *self = DIA_LAB_DATASET(object);
    dia_worker_close(&self->worker);
    g_clear_pointer(&self->dataset, dia_dataset_unref);
    g_clear_pointer(&self->figure, dia_figure_unref);
    G_OBJECT_CLASS(dia_lab_dataset_parent_class)->dispose(object);
}

static void dia_lab_dataset_class_init(DiaLabDatasetClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    changed_signal = dia_lab_step_class_init(GTK_WIDGET_CLASS(class), "dataset");
    dia_template_child(class, DiaLabDataset, samples);
    dia_template_child(class, DiaLabDataset, seed);
    dia_template_child(class, DiaLabDataset, solve);
    dia_template_child(class, DiaLabDataset, open);
    dia_template_child(class, DiaLabDataset, save);
    dia_template_child(class, DiaLabDataset, method);
    dia_template_child(class, DiaLabDataset, status);
    dia_template_child(class, DiaLabDataset, progress);
    dia_template_child(class, DiaLabDataset, plot);
    dia_template_callback(class, on_solve);
    dia_template_callback(class, on_open);
    dia_template_callback(class, on_save);
}

static void dia_lab_dataset_init(DiaLabDataset *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->worker = dia_worker_new(self);
    dia_progress_row_watch(self->progress, self->worker);
    g_signal_connect_swapped(self->progress, "cancelled", G_CALLBACK(show_dataset), self);
    g_signal_connect_swapped(self->worker, "busy-changed", G_CALLBACK(update_buttons), self);
    update_buttons(self);
}
