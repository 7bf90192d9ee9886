#include "app/lab/lab-steps.h"

#include "app/lab/lab-step.h"
#include "app/lab/lab-words.h"
#include "app/widgets/drawing.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/progress-row.h"
#include "app/widgets/template.h"
#include "learn/score.h"
#include "study/learning-figures.h"

struct _DiaLabTrain {
    AdwBin parent;
    AdwComboRow *network;
    GtkStringList *networks;
    GtkEditable *inputs, *outputs, *widths;
    GtkSwitch *search, *paper;
    GtkSpinButton *epochs, *noise, *seed;
    GtkWidget *train;
    GtkLabel *status;
    DiaProgressRow *progress;
    DiaPlotView *loss_plot, *width_plot;
    DiaWorker *worker;
    DiaDataset *dataset;
    DiaLabNetwork trained;
};

G_DEFINE_FINAL_TYPE(DiaLabTrain, dia_lab_train, ADW_TYPE_BIN)

static guint changed_signal;

typedef struct {
    DiaDataset *dataset;
    DiaRecipe recipe;
    char *inputs, *outputs; /* the recipe's */
    guint64 seed;
    gboolean search;
    DiaLabNetwork trained; /* filled in by the job */
} Request;

typedef struct {
    gboolean widths;
    DiaFigure *figure;
} Update;

static void network_clear(DiaLabNetwork *network)
{
    g_clear_pointer(&network->model, dia_model_unref);
    g_clear_pointer(&network->test, dia_dataset_unref);
    g_clear_pointer(&network->scatter, dia_figure_unref);
}

static void request_free(gpointer data)
{
    Request *request = data;
    dia_dataset_unref(request->dataset);
    g_free(request->inputs);
    g_free(request->outputs);
    network_clear(&request->trained);
    g_free(request);
}

static void update_free(gpointer update)
{
    dia_figure_unref(((Update *)update)->figure);
    g_free(update);
}

static void post(DiaProgress *progress, Update update)
{
    dia_job_post(progress, g_memdup2(&update, sizeof update));
}

static gboolean search_widths(DiaTraining *training, const DiaRecipe *recipe, DiaProgress *progress,
                              GError **error)
{
    const DiaTask *task = dia_training_task(training);
    g_autofree char *title = dia_lab_network_title(recipe->name);
    DiaSearch search = dia_search_new(recipe, DIA_DEFAULT_FOLDS, 1, DIA_SEARCH_EFFORT);
    while (!dia_search_done(&search)) {
        if (!dia_search_step(&search, task, progress, error))
            return FALSE;
        post(progress, (Update){TRUE, dia_figure_widths(title, &search)});
    }
    dia_training_restart(training, &search.architecture);
    return TRUE;
}

static gpointer train(gpointer input, DiaProgress *progress, GError **error)
{
    Request *request = input;
    const DiaRecipe *recipe = &request->recipe;
    g_autoptr(DiaTraining) training =
        dia_training_new(request->dataset, recipe, request->seed, progress, error);
    if (!training || (request->search && !search_widths(training, recipe, progress, error)))
        return NULL;
    g_autofree char *title = dia_lab_network_title(recipe->name);
    int epochs = recipe->schedule.epochs;
    g_autofree DiaEpoch *losses = g_new(DiaEpoch, epochs);
    gint64 drawn_at = 0;
    for (int epoch = 0; epoch < epochs; epoch++) {
        dia_progress_report(progress, _("Training"), (double)epoch / epochs);
        if (dia_progress_cancelled(progress, error) || !dia_training_epoch(training, &losses[epoch], error))
            return NULL;
        if (dia_lab_redraw_due(&drawn_at) || epoch + 1 == epochs)
            post(progress, (Update){FALSE, dia_figure_loss(title, losses, epoch + 1, epochs)});
    }
    DiaModel *model = dia_training_model(training);
    const DiaDataset *test = dia_training_task(training)->test;
    request->trained = (DiaLabNetwork){model, dia_dataset_ref(test), dia_figure_predictions(model, test),
                                       dia_model_curve_error(model, test).median};
    return request;
}

static void show_update(gpointer owner, gpointer data)
{
    DiaLabTrain *self = owner;
    const Update *update = data;
    dia_plot_view_set_figure(update->widths ? self->width_plot : self->loss_plot, update->figure);
}

static char *format_widths(const DiaArchitecture *architecture)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < architecture->hidden; i++)
        g_string_append_printf(text, "%s%d", i ? ", " : "", architecture->widths[i]);
    return g_string_free(text, FALSE);
}

static void take_network(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    DiaLabTrain *self = owner;
    Request *request = result;
    if (!request) {
        dia_lab_complain(self->status, error);
        return;
    }
    network_clear(&self->trained);
    self->trained = request->trained;
    request->trained = (DiaLabNetwork){NULL};
    g_autofree char *widths = format_widths(&self->trained.model->network->architecture);
    g_autofree char *status = g_strdup_printf(_("The network is trained, with widths %s."), widths);
    if (request->search)
        gtk_editable_set_text(self->widths, widths);
    dia_lab_say(self->status, status);
    g_signal_emit(self, changed_signal, 0);
}

static const DiaRecipe *chosen_recipe(DiaLabTrain *self)
{
    return dia_recipes[adw_combo_row_get_selected(self->network)];
}

static double spin_value(GtkSpinButton *spin)
{
    gtk_spin_button_update(spin);
    return gtk_spin_button_get_value(spin);
}

static void on_train(DiaLabTrain *self)
{
    static const DiaJobKind kind = {.work = train,
                                    .done = take_network,
                                    .updated = show_update,
                                    .free_input = request_free,
                                    .free_update = update_free};
    Request *request = g_new(Request, 1);
    *request = (Request){.dataset = dia_dataset_ref(self->dataset),
                         .recipe = *chosen_recipe(self),
                         .inputs = g_strdup(gtk_editable_get_text(self->inputs)),
                         .outputs = g_strdup(gtk_editable_get_text(self->outputs)),
                         .seed = spin_value(self->seed),
                         .search = gtk_switch_get_active(self->search)};
    DiaRecipe *recipe = &request->recipe;
    if (!g_str_equal(request->inputs, recipe->inputs) || !g_str_equal(request->outputs, recipe->outputs))
        *recipe = dia_recipe_custom(request->inputs, request->outputs);
    recipe->automatic &= !gtk_switch_get_active(self->paper);
    recipe->schedule.epochs = spin_value(self->epochs);
    recipe->noise = spin_value(self->noise) / 100;
    g_autoptr(GError) error = NULL;
    if (!request->search && !dia_recipe_parse_widths(recipe, gtk_editable_get_text(self->widths), &error)) {
        dia_lab_complain(self->status, error);
        request_free(request);
        return;
    }
    dia_lab_say(self->status, NULL);
    dia_plot_view_set_figure(self->loss_plot, NULL);
    dia_plot_view_set_figure(self->width_plot, NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->width_plot), request->search);
    dia_worker_restart(self->worker, &kind, request);
}

static void update_button(DiaLabTrain *self)
{
    gtk_widget_set_sensitive(self->train, self->dataset && !dia_worker_is_busy(self->worker));
}

static gboolean suits_dataset(const DiaLabTrain *self, const DiaRecipe *recipe)
{
    return g_strcmp0(self->dataset->space.name, recipe->space) == 0;
}

static void advise(DiaLabTrain *self)
{
    const DiaRecipe *recipe = chosen_recipe(self);
    g_autofree char *space = dia_lab_space_title(recipe->space);
    g_autofree char *mismatch =
        g_strdup_printf(_("This network is meant for a dataset that varies: %s."), space);
    dia_lab_say(self->status, !self->dataset                ? _("Solve or open a dataset first.")
                              : suits_dataset(self, recipe) ? NULL
                                                            : mismatch);
}

static void on_network(DiaLabTrain *self)
{
    const DiaRecipe *recipe = chosen_recipe(self);
    g_autofree char *widths = format_widths(&recipe->architecture);
    gtk_editable_set_text(self->inputs, recipe->inputs);
    gtk_editable_set_text(self->outputs, recipe->outputs);
    gtk_editable_set_text(self->widths, widths);
    gtk_spin_button_set_value(self->epochs, recipe->schedule.epochs);
    advise(self);
}

void dia_lab_train_set_dataset(DiaLabTrain *self, const DiaDataset *dataset)
{
    g_clear_pointer(&self->dataset, dia_dataset_unref);
    self->dataset = dia_dataset_ref(dataset);
    for (guint i = 0; dia_recipes[i] && !suits_dataset(self, chosen_recipe(self)); i++)
        if (suits_dataset(self, dia_recipes[i]))
            adw_combo_row_set_selected(self->network, i);
    g_autofree char *columns = g_strjoinv(", ", (GStrv)dataset->names);
    g_autofree char *tip = g_strdup_printf(_("Any of these columns: %s"), columns);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->inputs), tip);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->outputs), tip);
    advise(self);
    update_button(self);
}

const DiaLabNetwork *dia_lab_train_get(DiaLabTrain *self)
{
    return &self->trained;
}

static void dispose(GObject *object)
{
    DiaLabTrain *self = DIA_LAB_TRAIN(object);
    dia_worker_close(&self->worker);
    g_clear_pointer(&self->dataset, dia_dataset_unref);
    network_clear(&self->trained);
    G_OBJECT_CLASS(dia_lab_train_parent_class)->dispose(object);
}

static void dia_lab_train_class_init(DiaLabTrainClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    changed_signal = dia_lab_step_class_init(GTK_WIDGET_CLASS(class), "train");
    dia_template_child(class, DiaLabTrain, network);
    dia_template_child(class, DiaLabTrain, networks);
    dia_template_child(class, DiaLabTrain, inputs);
    dia_template_child(class, DiaLabTrain, outputs);
    dia_template_child(class, DiaLabTrain, widths);
    dia_template_child(class, DiaLabTrain, search);
    dia_template_child(class, DiaLabTrain, paper);
    dia_template_child(class, DiaLabTrain, epochs);
    dia_template_child(class, DiaLabTrain, noise);
    dia_template_child(class, DiaLabTrain, seed);
    dia_template_child(class, DiaLabTrain, train);
    dia_template_child(class, DiaLabTrain, status);
    dia_template_child(class, DiaLabTrain, progress);
    dia_template_child(class, DiaLabTrain, loss_plot);
    dia_template_child(class, DiaLabTrain, width_plot);
    dia_template_callback(class, on_network);
    dia_template_callback(class, on_train);
}

static void dia_lab_train_init(DiaLabTrain *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->worker = dia_worker_new(self);
    dia_progress_row_watch(self->progress, self->worker);
    g_signal_connect_swapped(self->worker, "busy-changed", G_CALLBACK(update_button), self);
    g_object_bind_property(self->search, "active", self->widths, "sensitive", G_BINDING_INVERT_BOOLEAN);
    dia_drawing_ignore_wheel(GTK_WIDGET(self->epochs));
    dia_drawing_ignore_wheel(GTK_WIDGET(self->noise));
    dia_drawing_ignore_wheel(GTK_WIDGET(self->seed));
    for (const DiaRecipe *const *recipe = dia_recipes; *recipe; recipe++) {
        g_autofree char *title = dia_lab_network_title((*recipe)->name);
        gtk_string_list_append(self->networks, title);
    }
    on_network(self);
    update_button(self);
}
