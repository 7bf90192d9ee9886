#include "app/cohort/cohort-view.h"

#include "app/cohort/cohort-columns.h"
#include "app/cohort/cohort-compare.h"
#include "app/saving.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/notice.h"
#include "app/widgets/progress-row.h"
#include "app/widgets/template.h"
#include "app/widgets/toast.h"
#include "app/widgets/typing.h"
#include "base/error.h"
#include "base/parallel.h"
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

    DiaWorker *worker; /* finds and runs the hearts */
    DiaWorker *opener;
    char *path;
    DiaEvidence *evidence; /* for those who have none of their own */
    GSimpleAction *view;
    DiaCohort *cohort; /* NULL until it has been found */
    GArray *measures;
    GByteArray *finished; /* for each of its hearts */
    GListStore *items;
    guint finished_count, failed_count, sound_count;
};

G_DEFINE_FINAL_TYPE(DiaCohortView, dia_cohort_view, ADW_TYPE_BIN)

static guint heart_activated, ranges_requested;

/* The snapshot of any of the jobs; each uses some of it. */
typedef struct {
    DiaCohort *cohort;
    char *path;
    DiaEvidence evidence;
    GArray *hearts; /* gsize */
    GPtrArray *lines;
    DiaProgress *progress;
    int finished;
    GArray *measures;
    DiaMessages messages;
} Request;

static Request *request_new(DiaCohortView *self, const char *path)
{
    Request *request = g_new(Request, 1);
    *request = (Request){self->cohort ? dia_cohort_ref(self->cohort) : NULL, g_strdup(path), *self->evidence,
                         g_array_new(FALSE, FALSE, sizeof(gsize)), g_ptr_array_new_with_free_func(g_free)};
    request->measures = self->cohort ? g_array_ref(self->measures) : NULL;
    return request;
}

static void request_free(gpointer data)
{
    Request *request = data;
    g_clear_pointer(&request->cohort, dia_cohort_unref);
    g_free(request->path);
    g_array_unref(request->hearts);
    g_ptr_array_unref(request->lines);
    g_clear_pointer(&request->measures, g_array_unref);
    dia_messages_clear(&request->messages);
    g_free(request);
}

static void update(DiaCohortView *self)
{
    guint rows = g_list_model_get_n_items(G_LIST_MODEL(self->items));
    guint waiting = self->finished->len - self->finished_count, skipped = self->finished_count - rows;
    g_autoptr(GString) tally = g_string_new(NULL);
    g_string_printf(
        tally, g_dngettext(GETTEXT_PACKAGE, "%u patient done", "%u patients done", rows - self->failed_count),
        rows - self->failed_count);
    const guint counts[] = {self->failed_count, skipped, waiting};
    const char *const formats[] = {
        g_dngettext(GETTEXT_PACKAGE, "%u failed", "%u failed", self->failed_count),
        g_dngettext(GETTEXT_PACKAGE, "%u grey image left out", "%u grey images left out", skipped),
        g_dngettext(GETTEXT_PACKAGE, "%u to go", "%u to go", waiting)};
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
        if (counts[i])
            g_string_append_printf(g_string_append(tally, " · "), formats[i], counts[i]);
    gtk_label_set_label(self->tally, self->cohort ? tally->str : "");

    gboolean busy = dia_worker_is_busy(self->worker);
    gtk_widget_set_visible(self->resume, !busy && waiting > 0);
    gtk_widget_set_sensitive(self->save, !busy && rows > 0);
    gtk_widget_set_sensitive(self->ranges, !busy && self->sound_count >= LEAST_FOR_RANGES);
}

static void run_heart(gsize index, gpointer data)
{
    Request *request = data;
    gsize heart = g_array_index(request->hearts, gsize, index);
    DiaCohortItem *item = dia_cohort_item_new(request->cohort, request->measures, heart, request->progress);
    if (!item)
        return;
    dia_job_post(request->progress, item);
    dia_progress_report(request->progress, _("Analysing the patients"),
                        (g_atomic_int_add(&request->finished, 1) + 1.0) / request->hearts->len);
}

static gpointer run_hearts(gpointer input, DiaProgress *progress, GError **error)
{
    Request *request = input;
    request->progress = progress;
    dia_progress_report(progress, _("Analysing the patients"), 0);
    dia_parallel_for(request->hearts->len, run_heart, request);
    return NULL;
}

/* Otherwise the view follows the row that was at the top to wherever a new order or a new row puts it. */
static void scroll_to_top(DiaCohortView *self)
{
    if (g_list_model_get_n_items(G_LIST_MODEL(self->items)) > 0)
        gtk_widget_activate_action(gtk_widget_get_last_child(GTK_WIDGET(self->table)), "list.scroll-to-item",
                                   "u", 0);
}

static void on_row(gpointer owner, gpointer posted)
{
    DiaCohortView *self = owner;
    DiaCohortItem *item = posted;
    self->finished->data[item->patient] = TRUE;
    self->finished_count++;
    self->failed_count += item->failed;
    self->sound_count += item->sound_fit;
    if (item->line) {
        dia_cohort_columns_reveal(self->table, item);
        if (!item->failed)
            dia_cohort_compare_add(self->compare, item->result);
        gboolean at_top =
            gtk_adjustment_get_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->table))) == 0;
        g_list_store_append(self->items, item);
        if (at_top)
            scroll_to_top(self);
    }
    update(self);
}

static void on_run(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    update(owner);
}

static void run_remaining(DiaCohortView *self)
{
    static const DiaJobKind kind = {.work = run_hearts,
                                    .done = on_run,
                                    .updated = on_row,
                                    .free_input = request_free,
                                    .free_update = g_object_unref};
    Request *request = request_new(self, NULL);
    for (gsize heart = 0; heart < self->finished->len; heart++)
        if (!self->finished->data[heart])
            g_array_append_val(request->hearts, heart);
    dia_worker_request(self->worker, &kind, request);
    update(self);
}

static gpointer find_hearts(gpointer input, DiaProgress *progress, GError **error)
{
    Request *request = input;
    DiaInputs defaults;
    dia_inputs_init(&defaults);
    defaults.evidence = request->evidence;
    return dia_cohort_open(request->path, &defaults, error);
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

static void on_found(gpointer owner, gpointer input, gpointer cohort, const GError *error)
{
    DiaCohortView *self = owner;
    if (!cohort) {
        g_autofree char *markup = g_markup_escape_text(error->message, -1);
        adw_status_page_set_description(self->problem, markup);
        gtk_stack_set_visible_child_name(self->stack, "problem");
        gtk_widget_set_sensitive(self->views, FALSE);
        return;
    }
    self->cohort = cohort;
    self->measures = dia_cohort_measures(cohort);
    dia_cohort_columns_set(self->table, cohort, self->measures);
    dia_cohort_compare_start(self->compare, cohort, self->measures);
    show_warnings(self, dia_cohort_messages(cohort));
    g_byte_array_set_size(self->finished, dia_cohort_count(cohort));
    memset(self->finished->data, FALSE, self->finished->len);
    run_remaining(self);
}

static void start_again(DiaCohortView *self)
{
    static const DiaJobKind kind = {.work = find_hearts,
                                    .done = on_found,
                                    .free_input = request_free,
                                    .free_result = (GDestroyNotify)dia_cohort_unref};
    g_clear_pointer(&self->cohort, dia_cohort_unref);
    g_list_store_remove_all(self->items);
    g_clear_pointer(&self->measures, g_array_unref);
    dia_cohort_columns_set(self->table, NULL, NULL);
    dia_cohort_compare_start(self->compare, NULL, NULL);
    dia_notice_hide(self->notice);
    g_byte_array_set_size(self->finished, 0);
    self->finished_count = self->failed_count = self->sound_count = 0;
    gtk_widget_set_sensitive(self->views, TRUE);
    show_view(self);
    dia_worker_restart(self->worker, &kind, request_new(self, self->path));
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
           ((!*cuff && isnan(evidence->edp_mmhg)) || dia_evidence_check(evidence, error));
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

static gpointer read_heart(gpointer input, DiaProgress *progress, GError **error)
{
    Request *request = input;
    return dia_cohort_case(request->cohort, g_array_index(request->hearts, gsize, 0), TRUE, NULL, error);
}

static void on_read(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    g_autoptr(DiaCase) heart = result;
    const Request *request = input;
    if (heart)
        g_signal_emit(owner, heart_activated, 0, heart,
                      dia_cohort_name(request->cohort, g_array_index(request->hearts, gsize, 0)),
                      request->path);
    else
        dia_toast(owner, "%s", error->message);
}

static void open_patient(DiaCohortView *self, guint patient)
{
    static const DiaJobKind kind = {.work = read_heart,
                                    .done = on_read,
                                    .free_input = request_free,
                                    .free_result = (GDestroyNotify)dia_case_unref};
    Request *request = request_new(self, dia_cohort_path(self->cohort, patient));
    g_array_append_vals(request->hearts, &(gsize){patient}, 1);
    dia_worker_restart(self->opener, &kind, request);
}

static void on_activate(DiaCohortView *self, guint position)
{
    g_autoptr(DiaCohortItem) item =
        g_list_model_get_item(G_LIST_MODEL(gtk_column_view_get_model(self->table)), position);
    open_patient(self, item->patient);
}

static gboolean write_lines(gpointer input, const char *path, GError **error)
{
    Request *request = input;
    return dia_cohort_write(request->cohort, (char **)request->lines->pdata, 0, request->lines->len, path,
                            &request->messages, error);
}

void dia_cohort_view_save(DiaCohortView *self, const char *path)
{
    if (!self->cohort)
        return;
    Request *request = request_new(self, NULL);
    g_ptr_array_set_size(request->lines, (int)self->finished->len);
    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->items)); i++) {
        g_autoptr(DiaCohortItem) item = g_list_model_get_item(G_LIST_MODEL(self->items), i);
        request->lines->pdata[item->patient] = g_strdup(item->line);
    }
    dia_save(self, path, write_lines, request, request_free);
}

static void on_save(DiaCohortView *self)
{
    dia_file_dialog_save(self, _("Save the Table"), _("cohort-results.csv"),
                         DIA_FILE_TYPE(N_("Tables (CSV)"), "csv"), (DiaFileChosen)dia_cohort_view_save);
}

static void on_ranges(DiaCohortView *self)
{
    g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(DiaShape));
    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->items)); i++) {
        g_autoptr(DiaCohortItem) item = g_list_model_get_item(G_LIST_MODEL(self->items), i);
        if (item->sound_fit)
            g_array_append_val(shapes, item->shape);
    }
    g_signal_emit(self, ranges_requested, 0, shapes);
}

static void dispose(GObject *object)
{
    DiaCohortView *self = DIA_COHORT_VIEW(object);
    dia_worker_close(&self->worker);
    dia_worker_close(&self->opener);
    G_OBJECT_CLASS(dia_cohort_view_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    DiaCohortView *self = DIA_COHORT_VIEW(object);
    g_clear_pointer(&self->cohort, dia_cohort_unref);
    g_byte_array_unref(self->finished);
    g_object_unref(self->items);
    g_object_unref(self->view);
    g_free(self->evidence);
    g_clear_pointer(&self->measures, g_array_unref);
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
    dia_template_callback(class, run_remaining);
    dia_template_callback(class, on_ranges);
    dia_template_callback(class, on_save);
    dia_template_callback(class, on_activate);
    dia_template_callback(class, update);
}

static void dia_cohort_view_init(DiaCohortView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->worker = dia_worker_new(self);
    self->opener = dia_worker_new(self);
    self->finished = g_byte_array_new();
    self->items = g_list_store_new(DIA_TYPE_COHORT_ITEM);
    dia_progress_row_watch(self->progress, self->worker);
    self->evidence = g_new0(DiaEvidence, 1);
    self->view =
        g_simple_action_new_stateful("view", G_VARIANT_TYPE_STRING, g_variant_new_string("patients"));
    g_signal_connect_object(self->view, "notify::state", G_CALLBACK(show_view), self, G_CONNECT_SWAPPED);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(self->view));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "cohort", G_ACTION_GROUP(actions));
    dia_cohort_columns_offer_sorting(self->table, self->sort);
    GtkSortListModel *sorted = gtk_sort_list_model_new(G_LIST_MODEL(g_object_ref(self->items)),
                                                       g_object_ref(gtk_column_view_get_sorter(self->table)));
    g_autoptr(GtkNoSelection) selection = gtk_no_selection_new(G_LIST_MODEL(sorted));
    gtk_column_view_set_model(self->table, GTK_SELECTION_MODEL(selection));
    g_signal_connect_object(gtk_column_view_get_sorter(self->table), "changed", G_CALLBACK(scroll_to_top),
                            self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    update(self);
}
