#include "app/cohort/cohort-view.h"

#include "app/cohort/cohort-columns.h"
#include "app/cohort/cohort-compare.h"
#include "app/cohort/cohort-runner.h"
#include "app/saving.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/notice.h"
#include "app/widgets/progress-row.h"
#include "app/widgets/template.h"
#include "app/widgets/toast.h"
#include "app/widgets/typing.h"
#include "base/error.h"
#include "cohort/run.h"

#define LEAST_FOR_RANGES 3

struct _DiaCohortView {
    AdwBin parent;
    GtkLabel *title, *tally;
    GtkEntry *pressure, *cuff, *heart_rate;
    GtkWidget *resume, *ranges, *save, *views, *table_tools;
    DiaNotice *notice;
    DiaCohortCompare *compare;
    DiaProgressRow *progress;
    GtkStack *stack;
    AdwStatusPage *problem;
    GtkColumnView *table;
    GtkMenuButton *sort;

    DiaCohortRunner *runner;
    DiaWorker *opener, *writer;
    char *path;
    DiaEvidence *evidence; /* for those who have none of their own */
    GSimpleAction *view;
    GListStore *rows;
};

G_DEFINE_FINAL_TYPE(DiaCohortView, dia_cohort_view, ADW_TYPE_BIN)

static guint heart_activated, ranges_requested;

static void update(DiaCohortView *self)
{
    DiaCohortTally tally = self->runner->tally;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, g_dngettext(GETTEXT_PACKAGE, "%u patient done", "%u patients done", tally.done),
                    tally.done);
    const guint counts[] = {tally.failed, tally.left_out, tally.waiting};
    const char *const formats[] = {
        g_dngettext(GETTEXT_PACKAGE, "%u failed", "%u failed", tally.failed),
        g_dngettext(GETTEXT_PACKAGE, "%u grey image left out", "%u grey images left out", tally.left_out),
        g_dngettext(GETTEXT_PACKAGE, "%u to go", "%u to go", tally.waiting)};
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
        if (counts[i])
            g_string_append_printf(g_string_append(text, " · "), formats[i], counts[i]);
    gtk_label_set_label(self->tally, self->runner->cohort ? text->str : "");

    gboolean busy = dia_worker_is_busy(self->runner->worker);
    gtk_widget_set_visible(self->resume, !busy && tally.waiting > 0);
    gtk_widget_set_sensitive(self->save, !busy && tally.done + tally.failed > 0);
    gtk_widget_set_sensitive(self->ranges, !busy && tally.sound_fits >= LEAST_FOR_RANGES);
}

/* Otherwise the view follows the row that was at the top to wherever a new order or a new row puts it. */
static void scroll_to_top(DiaCohortView *self)
{
    if (g_list_model_get_n_items(G_LIST_MODEL(self->rows)) > 0)
        gtk_widget_activate_action(gtk_widget_get_last_child(GTK_WIDGET(self->table)), "list.scroll-to-item",
                                   "u", 0);
}

static void on_finished(DiaCohortView *self, DiaCohortItem *item)
{
    if (item->line) {
        dia_cohort_columns_reveal(self->table, item);
        if (!item->failed)
            dia_cohort_compare_add(self->compare, item->result);
        gboolean at_top =
            gtk_adjustment_get_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->table))) == 0;
        g_list_store_append(self->rows, item);
        if (at_top)
            scroll_to_top(self);
    }
    update(self);
}

static void on_resume(DiaCohortView *self)
{
    dia_cohort_runner_resume(self->runner);
}

static void show_warnings(DiaCohortView *self, const DiaMessages *messages)
{
    g_autoptr(GPtrArray) sentences = dia_messages_sentences(messages, DIA_SEVERITY_WARNING);
    g_ptr_array_add(sentences, NULL);
    g_autofree char *text = g_strjoinv("\n", (char **)sentences->pdata);
    if (*text)
        dia_notice_show(self->notice, text);
}

static void show_view(DiaCohortView *self)
{
    g_autoptr(GVariant) state = g_action_get_state(G_ACTION(self->view));
    const char *name = g_variant_get_string(state, NULL);
    gboolean table = g_str_equal(name, "patients");
    dia_show_if(self->table_tools, table);
    if (!table)
        dia_cohort_compare_show(self->compare, name);
    gtk_stack_set_visible_child_name(self->stack, table ? "table" : "compare");
}

static void on_found(DiaCohortView *self, const GError *error)
{
    if (error) {
        g_autofree char *markup = g_markup_escape_text(error->message, -1);
        adw_status_page_set_description(self->problem, markup);
        gtk_stack_set_visible_child_name(self->stack, "problem");
        gtk_widget_set_sensitive(self->views, FALSE);
        return;
    }
    const DiaCohort *cohort = self->runner->cohort;
    dia_cohort_columns_set(self->table, cohort, self->runner->measures);
    dia_cohort_compare_start(self->compare, cohort, self->runner->measures);
    show_warnings(self, dia_cohort_messages(cohort));
    update(self);
}

static void start_again(DiaCohortView *self)
{
    dia_cohort_runner_start(self->runner, self->path, self->evidence);
    g_list_store_remove_all(self->rows);
    dia_cohort_columns_set(self->table, NULL, NULL);
    dia_cohort_compare_start(self->compare, NULL, NULL);
    dia_notice_hide(self->notice);
    gtk_widget_set_sensitive(self->views, TRUE);
    show_view(self);
    update(self);
}

/* A pressure typed for one cohort is never assumed for the next. */
void dia_cohort_view_open(DiaCohortView *self, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    gtk_label_set_label(self->title, name);
    g_free(self->path);
    self->path = g_strdup(path);
    dia_evidence_init(self->evidence);
    gtk_editable_set_text(GTK_EDITABLE(self->pressure), "");
    gtk_editable_set_text(GTK_EDITABLE(self->cuff), "");
    gtk_editable_set_text(GTK_EDITABLE(self->heart_rate), "");
    g_action_change_state(G_ACTION(self->view), g_variant_new_string("patients"));
    start_again(self);
}

static gboolean read_typed(DiaCohortView *self, DiaEvidence *evidence, GError **error)
{
    const char *cuff = gtk_editable_get_text(GTK_EDITABLE(self->cuff));
    dia_evidence_init(evidence);
    if (!dia_typed_number(GTK_EDITABLE(self->pressure), &evidence->edp_mmhg) ||
        !dia_typed_number(GTK_EDITABLE(self->heart_rate), &evidence->heart_rate_bpm))
        return dia_fail(error, DIA_ERROR_INPUT, _("The pressure and the heart rate must be numbers."));
    return (!*cuff || dia_cuff_parse(cuff, &evidence->cuff, error)) &&
           dia_evidence_check_ranges(evidence, error);
}

static void on_evidence(DiaCohortView *self)
{
    DiaEvidence evidence;
    g_autoptr(GError) error = NULL;
    if (!read_typed(self, &evidence, &error)) {
        dia_toast(self, "%s", error->message);
    } else if (self->path && !dia_evidence_equal(&evidence, self->evidence)) {
        *self->evidence = evidence;
        start_again(self);
    }
}

typedef struct {
    DiaCohort *cohort;
    gsize patient;
} Opening;

static void opening_free(gpointer data)
{
    dia_cohort_unref(((Opening *)data)->cohort);
    g_free(data);
}

static gpointer read_heart(gpointer input, DiaProgress *progress, GError **error)
{
    const Opening *opening = input;
    return dia_cohort_case(opening->cohort, opening->patient, TRUE, NULL, error);
}

static void on_read(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    g_autoptr(DiaCase) heart = result;
    const Opening *opening = input;
    if (heart)
        g_signal_emit(owner, heart_activated, 0, heart, dia_cohort_name(opening->cohort, opening->patient),
                      dia_cohort_path(opening->cohort, opening->patient));
    else
        dia_toast(owner, "%s", error->message);
}

static void open_patient(DiaCohortView *self, guint patient)
{
    static const DiaJobKind kind = {.work = read_heart,
                                    .done = on_read,
                                    .free_input = opening_free,
                                    .free_result = (GDestroyNotify)dia_case_unref};
    Opening opening = {.cohort = dia_cohort_ref(self->runner->cohort), .patient = patient};
    dia_worker_restart(self->opener, &kind, g_memdup2(&opening, sizeof opening));
}

static void on_activate(DiaCohortView *self, guint position)
{
    g_autoptr(DiaCohortItem) item =
        g_list_model_get_item(G_LIST_MODEL(gtk_column_view_get_model(self->table)), position);
    open_patient(self, item->patient);
}

typedef struct {
    DiaCohort *cohort;
    GPtrArray *lines; /* each patient's, or NULL */
    char *path;
    DiaMessages messages;
} Saving;

static void saving_free(gpointer data)
{
    Saving *saving = data;
    dia_cohort_unref(saving->cohort);
    g_ptr_array_unref(saving->lines);
    g_free(saving->path);
    dia_messages_clear(&saving->messages);
    g_free(saving);
}

static gpointer write_lines(gpointer input, DiaProgress *progress, GError **error)
{
    Saving *saving = input;
    dia_cohort_write(saving->cohort, (char **)saving->lines->pdata, 0, saving->lines->len, saving->path,
                     &saving->messages, error);
    return NULL;
}

static void on_written(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    const Saving *saving = input;
    show_warnings(owner, &saving->messages);
    if (error)
        dia_toast(owner, "%s", error->message);
    else
        dia_toast_saved(owner, saving->path);
}

void dia_cohort_view_save(DiaCohortView *self, const char *path)
{
    static const DiaJobKind kind = {.work = write_lines, .done = on_written, .free_input = saving_free};
    const DiaCohortRunner *runner = self->runner;
    if (!runner->cohort)
        return;
    Saving saving = {.cohort = dia_cohort_ref(runner->cohort),
                     .lines = g_ptr_array_new_with_free_func(g_free),
                     .path = g_strdup(path)};
    for (guint i = 0; i < runner->items->len; i++) {
        const DiaCohortItem *item = runner->items->pdata[i];
        g_ptr_array_add(saving.lines, item ? g_strdup(item->line) : NULL);
    }
    dia_worker_queue(self->writer, &kind, g_memdup2(&saving, sizeof saving));
}

static void on_save(DiaCohortView *self)
{
    dia_file_dialog_save(self, _("Save the Table"), _("cohort-results.csv"),
                         DIA_FILE_TYPE(N_("Tables (CSV)"), "csv"), (DiaFileChosen)dia_cohort_view_save);
}

static void on_ranges(DiaCohortView *self)
{
    g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(DiaShape));
    for (guint i = 0; i < self->runner->items->len; i++) {
        const DiaCohortItem *item = self->runner->items->pdata[i];
        if (item && item->sound_fit)
            g_array_append_val(shapes, item->shape);
    }
    g_signal_emit(self, ranges_requested, 0, shapes);
}

static void dispose(GObject *object)
{
    DiaCohortView *self = DIA_COHORT_VIEW(object);
    g_clear_object(&self->runner);
    dia_worker_close(&self->opener);
    dia_worker_close(&self->writer);
    G_OBJECT_CLASS(dia_cohort_view_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    DiaCohortView *self = DIA_COHORT_VIEW(object);
    g_object_unref(self->rows);
    g_object_unref(self->view);
    g_free(self->evidence);
    g_free(self->path);
    G_OBJECT_CLASS(dia_cohort_view_parent_class)->finalize(object);
}

static void dia_cohort_view_class_init(DiaCohortViewClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    heart_activated =
        dia_signal_new(class, "heart-activated", 3, G_TYPE_POINTER, G_TYPE_STRING, G_TYPE_STRING);
    ranges_requested = dia_signal_new(class, "ranges-requested", 1, G_TYPE_ARRAY);

    g_type_ensure(DIA_TYPE_COHORT_COMPARE);
    g_type_ensure(DIA_TYPE_NOTICE);
    g_type_ensure(DIA_TYPE_PROGRESS_ROW);
    dia_template(class, "cohort-view");
    dia_template_child(class, DiaCohortView, title);
    dia_template_child(class, DiaCohortView, tally);
    dia_template_child(class, DiaCohortView, pressure);
    dia_template_child(class, DiaCohortView, resume);
    dia_template_child(class, DiaCohortView, ranges);
    dia_template_child(class, DiaCohortView, save);
    dia_template_child(class, DiaCohortView, progress);
    dia_template_child(class, DiaCohortView, stack);
    dia_template_child(class, DiaCohortView, problem);
    dia_template_child(class, DiaCohortView, table);
    dia_template_child(class, DiaCohortView, sort);
    dia_template_child(class, DiaCohortView, cuff);
    dia_template_child(class, DiaCohortView, heart_rate);
    dia_template_child(class, DiaCohortView, views);
    dia_template_child(class, DiaCohortView, table_tools);
    dia_template_child(class, DiaCohortView, notice);
    dia_template_child(class, DiaCohortView, compare);
    dia_template_callback(class, on_evidence);
    dia_template_callback(class, open_patient);
    dia_template_callback(class, on_resume);
    dia_template_callback(class, on_ranges);
    dia_template_callback(class, on_save);
    dia_template_callback(class, on_activate);
}

static void dia_cohort_view_init(DiaCohortView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->runner = g_object_new(DIA_TYPE_COHORT_RUNNER, NULL);
    self->opener = dia_worker_new(self);
    self->writer = dia_worker_new(self);
    self->rows = g_list_store_new(DIA_TYPE_COHORT_ITEM);
    g_signal_connect_swapped(self->runner, "found", G_CALLBACK(on_found), self);
    g_signal_connect_swapped(self->runner, "finished", G_CALLBACK(on_finished), self);
    g_signal_connect_swapped(self->runner->worker, "busy-changed", G_CALLBACK(update), self);
    dia_progress_row_watch(self->progress, self->runner->worker);
    self->evidence = g_new0(DiaEvidence, 1);
    self->view =
        g_simple_action_new_stateful("view", G_VARIANT_TYPE_STRING, g_variant_new_string("patients"));
    g_signal_connect_object(self->view, "notify::state", G_CALLBACK(show_view), self, G_CONNECT_SWAPPED);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(self->view));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "cohort", G_ACTION_GROUP(actions));
    dia_cohort_columns_offer_sorting(self->table, self->sort);
    GtkSortListModel *sorted = gtk_sort_list_model_new(G_LIST_MODEL(g_object_ref(self->rows)),
                                                       g_object_ref(gtk_column_view_get_sorter(self->table)));
    g_autoptr(GtkNoSelection) selection = gtk_no_selection_new(G_LIST_MODEL(sorted));
    gtk_column_view_set_model(self->table, GTK_SELECTION_MODEL(selection));
    g_signal_connect_object(gtk_column_view_get_sorter(self->table), "changed", G_CALLBACK(scroll_to_top),
                            self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    update(self);
}
