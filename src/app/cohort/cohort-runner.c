#include "app/cohort/cohort-runner.h"

#include "app/widgets/template.h"
#include "base/parallel.h"

G_DEFINE_FINAL_TYPE(DiaCohortRunner, dia_cohort_runner, G_TYPE_OBJECT)

static guint found_signal, finished_signal;

typedef struct {
    DiaCohort *cohort;
    GArray *measures;
    GArray *patients; /* gsize */
    DiaProgress *progress;
    int finished;
} Run;

static void run_free(gpointer data)
{
    Run *run = data;
    dia_cohort_unref(run->cohort);
    g_array_unref(run->measures);
    g_array_unref(run->patients);
    g_free(run);
}

static void run_patient(gsize index, gpointer data)
{
    Run *run = data;
    gsize patient = g_array_index(run->patients, gsize, index);
    DiaCohortItem *item = dia_cohort_item_new(run->cohort, run->measures, patient, run->progress);
    if (!item)
        return;
    dia_job_post(run->progress, item);
    dia_progress_report(run->progress, _("Analysing the patients"),
                        (g_atomic_int_add(&run->finished, 1) + 1.0) / run->patients->len);
}

static gpointer run_patients(gpointer input, DiaProgress *progress, GError **error)
{
    Run *run = input;
    run->progress = progress;
    dia_progress_report(progress, _("Analysing the patients"), 0);
    dia_parallel_for(run->patients->len, run_patient, run);
    return NULL;
}

static void on_item(gpointer owner, gpointer posted)
{
    DiaCohortRunner *self = owner;
    DiaCohortItem *item = posted;
    self->items->pdata[item->patient] = g_object_ref(item);
    self->tally.waiting--;
    self->tally.done += item->line && !item->failed;
    self->tally.failed += item->failed;
    self->tally.left_out += !item->line;
    self->tally.sound_fits += item->sound_fit;
    g_signal_emit(self, finished_signal, 0, item);
}

void dia_cohort_runner_resume(DiaCohortRunner *self)
{
    static const DiaJobKind kind = {
        .work = run_patients, .updated = on_item, .free_input = run_free, .free_update = g_object_unref};
    Run run = {.cohort = dia_cohort_ref(self->cohort),
               .measures = g_array_ref(self->measures),
               .patients = g_array_new(FALSE, FALSE, sizeof(gsize))};
    for (gsize patient = 0; patient < self->items->len; patient++)
        if (!self->items->pdata[patient])
            g_array_append_val(run.patients, patient);
    dia_worker_request(self->worker, &kind, g_memdup2(&run, sizeof run));
}

typedef struct {
    char *path;
    DiaInputs defaults;
} Search;

static void search_free(gpointer data)
{
    g_free(((Search *)data)->path);
    g_free(data);
}

static gpointer find_patients(gpointer input, DiaProgress *progress, GError **error)
{
    const Search *search = input;
    return dia_cohort_open(search->path, &search->defaults, error);
}

static void unref_item(gpointer item)
{
    g_clear_object(&item);
}

static void on_found(gpointer owner, gpointer input, gpointer cohort, const GError *error)
{
    DiaCohortRunner *self = owner;
    if (cohort) {
        self->cohort = cohort;
        self->measures = dia_cohort_measures(cohort);
        self->items = g_ptr_array_new_with_free_func(unref_item);
        g_ptr_array_set_size(self->items, (int)dia_cohort_count(cohort));
        self->tally.waiting = self->items->len;
        dia_cohort_runner_resume(self);
    }
    g_signal_emit(self, found_signal, 0, error);
}

static void forget(DiaCohortRunner *self)
{
    g_clear_pointer(&self->cohort, dia_cohort_unref);
    g_clear_pointer(&self->measures, g_array_unref);
    g_clear_pointer(&self->items, g_ptr_array_unref);
    self->tally = (DiaCohortTally){0};
}

void dia_cohort_runner_start(DiaCohortRunner *self, const char *path, const DiaEvidence *evidence)
{
    static const DiaJobKind kind = {.work = find_patients,
                                    .done = on_found,
                                    .free_input = search_free,
                                    .free_result = (GDestroyNotify)dia_cohort_unref};
    forget(self);
    Search *search = g_new(Search, 1);
    search->path = g_strdup(path);
    dia_inputs_init(&search->defaults);
    search->defaults.evidence = *evidence;
    dia_worker_restart(self->worker, &kind, search);
}

static void finalize(GObject *object)
{
    dia_worker_close(&DIA_COHORT_RUNNER(object)->worker);
    forget(DIA_COHORT_RUNNER(object));
    G_OBJECT_CLASS(dia_cohort_runner_parent_class)->finalize(object);
}

static void dia_cohort_runner_class_init(DiaCohortRunnerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    found_signal = dia_signal_new(class, "found", 1, G_TYPE_POINTER);
    finished_signal = dia_signal_new(class, "finished", 1, DIA_TYPE_COHORT_ITEM);
}

static void dia_cohort_runner_init(DiaCohortRunner *self)
{
    self->worker = dia_worker_new(self);
}
