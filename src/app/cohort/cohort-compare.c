#include "app/cohort/cohort-compare.h"

#include "app/cohort/cohort-medians.h"
#include "app/saving.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/template.h"
#include "app/widgets/worker.h"
#include "cohort/figures.h"
#include "io/table.h"

#define REFRESH_MS 400 /* while results arrive */

typedef enum {
    MEDIANS,
    BOXES,
    SCATTER,
    LOOPS,
    CURVES,
    VIEW_COUNT,
} View;

static const struct {
    const char *name, *lack;
} views[VIEW_COUNT] = {
    [MEDIANS] = {"medians"},
    [BOXES] = {"boxes", N_("No patient has this measure.")},
    [SCATTER] = {"scatter", N_("No patient has both of these measures.")},
    [LOOPS] = {"loops", N_("A loop needs end-systole and a cuff pressure. Type one above, or give the list a "
                           "column “cuff”.")},
    [CURVES] =
        {"curves",
         N_("A curve needs an end-diastolic pressure. Type one above, or give the list a column “edp”.")},
};

struct _DiaCohortCompare {
    AdwBin parent;
    GtkDropDown *grouping, *upward, *across;
    GtkWidget *grouping_box, *upward_box, *across_box, *save_figure, *save_numbers;
    GtkStack *stack;
    GtkGrid *medians;
    DiaPlotView *plot;

    DiaWorker *worker;
    guint timer;
    View view;
    DiaCohort *cohort;
    GArray *measures;
    GArray *columns; /* int: the own column of each choice of grouping */
    GPtrArray *results;
    DiaComparison *shown;
};

G_DEFINE_FINAL_TYPE(DiaCohortCompare, dia_cohort_compare, ADW_TYPE_BIN)

static guint patient_activated;

/* The job leaves what it makes here too. */
typedef struct {
    DiaCohort *cohort;
    GArray *measures;
    GPtrArray *results;
    View view;
    int column;
    guint upward, across;

    DiaComparison *comparison;
    DiaFigure *figure;
    GStrv texts;
    GArray *rows;
} Request;

static void request_free(gpointer data)
{
    Request *request = data;
    dia_cohort_unref(request->cohort);
    g_array_unref(request->measures);
    g_ptr_array_unref(request->results);
    g_clear_pointer(&request->comparison, dia_comparison_unref);
    g_clear_pointer(&request->figure, dia_figure_unref);
    g_strfreev(request->texts);
    g_array_unref(request->rows);
    g_free(request);
}

static gpointer compare(gpointer input, DiaProgress *progress, GError **error)
{
    Request *request = input;
    const DiaComparison *comparison = request->comparison =
        dia_comparison_new(request->cohort, request->measures, request->results, request->column);
    if (request->view == MEDIANS)
        request->texts = dia_medians_texts(comparison, request->rows);
    else if (request->view == BOXES)
        request->figure = dia_figure_boxes(comparison, request->upward);
    else if (request->view == SCATTER)
        request->figure = dia_figure_scatter(comparison, request->across, request->upward);
    else
        request->figure = (request->view == LOOPS ? dia_figure_loops : dia_figure_curves)(comparison);
    return NULL;
}

static void on_compared(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    DiaCohortCompare *self = owner;
    Request *request = input;
    gboolean table = request->view == MEDIANS;
    g_clear_pointer(&self->shown, dia_comparison_unref);
    self->shown = g_steal_pointer(&request->comparison);
    if (table)
        dia_medians_show(self->medians, (const char *const *)request->texts, request->rows);
    else
        dia_plot_view_set_placeholder(self->plot, _(views[request->view].lack));
    dia_plot_view_set_figure(self->plot, request->figure);
    gtk_stack_set_visible_child_name(self->stack, table ? "medians" : "plot");
    gtk_widget_set_sensitive(self->save_figure, request->figure != NULL);
    gtk_widget_set_sensitive(self->save_numbers, table || request->figure);
}

static void refresh(DiaCohortCompare *self)
{
    static const DiaJobKind kind = {.work = compare, .done = on_compared, .free_input = request_free};
    g_clear_handle_id(&self->timer, g_source_remove);
    if (!self->cohort || !self->worker || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    Request request = {
        .cohort = dia_cohort_ref(self->cohort),
        .measures = g_array_ref(self->measures),
        .results = g_ptr_array_new_full(self->results->len, (GDestroyNotify)dia_cohort_result_unref),
        .view = self->view,
        .column = g_array_index(self->columns, int, gtk_drop_down_get_selected(self->grouping)),
        .upward = gtk_drop_down_get_selected(self->upward),
        .across = gtk_drop_down_get_selected(self->across),
        .rows = g_array_new(FALSE, FALSE, sizeof(guint))};
    for (guint i = 0; i < self->results->len; i++)
        g_ptr_array_add(request.results, dia_cohort_result_ref(self->results->pdata[i]));
    dia_worker_request(self->worker, &kind, g_memdup2(&request, sizeof request));
}

static void on_timer(gpointer data)
{
    DiaCohortCompare *self = data;
    self->timer = 0;
    refresh(self);
}

void dia_cohort_compare_add(DiaCohortCompare *self, const DiaCohortResult *result)
{
    g_ptr_array_add(self->results, dia_cohort_result_ref(result));
    if (!self->timer)
        self->timer = g_timeout_add_once(REFRESH_MS, on_timer, self);
}

/* The choice of the same name stays, if there is one. */
static void offer(GtkDropDown *choice, GtkStringList *names, guint otherwise)
{
    GtkStringObject *before = gtk_drop_down_get_selected_item(choice);
    for (guint i = 0; before && gtk_string_list_get_string(names, i); i++)
        if (g_str_equal(gtk_string_list_get_string(names, i), gtk_string_object_get_string(before)))
            otherwise = i;
    gtk_drop_down_set_model(choice, G_LIST_MODEL(names));
    gtk_drop_down_set_selected(choice, otherwise);
}

static void offer_choices(DiaCohortCompare *self, const DiaCohort *cohort, const GArray *measures)
{
    g_autoptr(GtkStringList) columns = gtk_string_list_new(DIA_NAMES(_("Nothing"))),
                             names = gtk_string_list_new(NULL);
    int usual = dia_cohort_usual_grouping(cohort, measures);
    guint chosen = 0;
    g_array_append_vals(g_array_set_size(self->columns, 0), &(int){DIA_NO_COLUMN}, 1);
    for (int column = 0; column < MIN(dia_cohort_own_columns(cohort), DIA_MAX_OWN_COLUMNS); column++) {
        if (!dia_cohort_can_group(cohort, measures, column))
            continue;
        chosen = column == usual ? self->columns->len : chosen;
        g_array_append_val(self->columns, column);
        gtk_string_list_append(columns, dia_cohort_own_heading(cohort, column));
    }
    if (gtk_drop_down_get_selected(self->grouping) == 0)
        gtk_drop_down_set_model(self->grouping, NULL);
    offer(self->grouping, columns, chosen);
    dia_show_if(self->grouping_box, self->columns->len > 1);
    for (guint i = 0; i < measures->len; i++)
        gtk_string_list_append(names, dia_measure_at(measures, i)->label);
    offer(self->upward, names, 0);
    offer(self->across, names, 1);
}

void dia_cohort_compare_start(DiaCohortCompare *self, const DiaCohort *cohort, GArray *measures)
{
    dia_worker_cancel(self->worker);
    g_clear_pointer(&self->cohort, dia_cohort_unref);
    g_clear_pointer(&self->measures, g_array_unref);
    g_ptr_array_set_size(self->results, 0);
    dia_plot_view_set_figure(self->plot, NULL);
    if (!cohort)
        return;
    offer_choices(self, cohort, measures);
    self->cohort = dia_cohort_ref(cohort);
    self->measures = g_array_ref(measures);
    refresh(self);
}

void dia_cohort_compare_show(DiaCohortCompare *self, const char *name)
{
    for (View view = 0; view < VIEW_COUNT; view++)
        if (g_str_equal(views[view].name, name))
            self->view = view;
    dia_show_if(self->upward_box, self->view == BOXES || self->view == SCATTER);
    dia_show_if(self->across_box, self->view == SCATTER);
    dia_show_if(self->save_figure, self->view != MEDIANS);
    refresh(self);
}

static void show_boxes(GtkWidget *widget, const char *action, GVariant *measure)
{
    gtk_drop_down_set_selected(DIA_COHORT_COMPARE(widget)->upward, g_variant_get_uint32(measure));
    gtk_widget_activate_action(widget, "cohort.view", "s", views[BOXES].name);
}

static void on_mark(DiaCohortCompare *self, const DiaHit *hit)
{
    if (hit->id > 0)
        g_signal_emit(self, patient_activated, 0, (guint)hit->id - 1);
}

void dia_cohort_compare_save(DiaCohortCompare *self, const char *path)
{
    if (self->view != MEDIANS)
        dia_plot_view_save(self->plot, path);
    else if (self->shown)
        dia_save(self, path, (DiaWriteFunc)dia_comparison_save, dia_comparison_ref(self->shown),
                 (GDestroyNotify)dia_comparison_unref);
}

static void on_save(DiaCohortCompare *self, GtkWidget *button)
{
    static const DiaFileType tables[] = {{N_("Tables (CSV)"), "csv"}, {0}};
    static const DiaFileType figures[] = {{N_("Figures (PDF, SVG, PNG)"), "pdf svg png"}, {0}};
    gboolean figure = button == self->save_figure;
    g_autofree char *name = g_strconcat("cohort-", views[self->view].name, figure ? ".pdf" : ".csv", NULL);
    dia_file_dialog_save(self, figure ? _("Save the Figure") : _("Save the Table"), name,
                         figure ? figures : tables, (DiaFileChosen)dia_cohort_compare_save);
}

static void dispose(GObject *object)
{
    DiaCohortCompare *self = DIA_COHORT_COMPARE(object);
    dia_worker_close(&self->worker);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->cohort, dia_cohort_unref);
    g_clear_pointer(&self->measures, g_array_unref);
    g_clear_pointer(&self->columns, g_array_unref);
    g_clear_pointer(&self->results, g_ptr_array_unref);
    g_clear_pointer(&self->shown, dia_comparison_unref);
    G_OBJECT_CLASS(dia_cohort_compare_parent_class)->dispose(object);
}

static void dia_cohort_compare_class_init(DiaCohortCompareClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    patient_activated = dia_signal_new(class, "patient-activated", 1, G_TYPE_UINT);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "compare.boxes", "u", show_boxes);
    g_type_ensure(DIA_TYPE_PLOT_VIEW);
    dia_template(class, "cohort-compare");
    dia_template_child(class, DiaCohortCompare, grouping);
    dia_template_child(class, DiaCohortCompare, upward);
    dia_template_child(class, DiaCohortCompare, across);
    dia_template_child(class, DiaCohortCompare, grouping_box);
    dia_template_child(class, DiaCohortCompare, upward_box);
    dia_template_child(class, DiaCohortCompare, across_box);
    dia_template_child(class, DiaCohortCompare, save_figure);
    dia_template_child(class, DiaCohortCompare, save_numbers);
    dia_template_child(class, DiaCohortCompare, stack);
    dia_template_child(class, DiaCohortCompare, medians);
    dia_template_child(class, DiaCohortCompare, plot);
    dia_template_callback(class, refresh);
    dia_template_callback(class, on_mark);
    dia_template_callback(class, on_save);
}

static void dia_cohort_compare_init(DiaCohortCompare *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->worker = dia_worker_new(self);
    self->columns = g_array_new(FALSE, FALSE, sizeof(int));
    self->results = g_ptr_array_new_with_free_func((GDestroyNotify)dia_cohort_result_unref);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
}
