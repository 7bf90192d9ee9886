/* It uses no GTK, so that tests/races can build it. */
#include "app/widgets/worker.h"

typedef struct {
    DiaProgress progress; /* its data is this job */
    DiaWorker *worker;
    const DiaJobKind *kind;
    gpointer input, result;
    GError *error;

    GMutex lock; /* for what follows, which the job's threads write */
    char *stage;
    double fraction;
    GPtrArray *updates;
    guint wake_source;
} Job;

struct _DiaWorker {
    GObject parent;
    gpointer owner;
    Job *running;
    GQueue waiting;
    gboolean announced_busy;
    char *stage;
    double fraction;
};

G_DEFINE_FINAL_TYPE(DiaWorker, dia_worker, G_TYPE_OBJECT)

static guint busy_signal, progressed_signal;
static int jobs_running;

static void job_free(Job *job)
{
    if (job->input && job->kind->free_input)
        job->kind->free_input(job->input);
    if (job->result && job->kind->free_result)
        job->kind->free_result(job->result);
    g_clear_error(&job->error);
    g_object_unref(job->progress.cancellable);
    g_ptr_array_unref(job->updates);
    g_mutex_clear(&job->lock);
    g_free(job->stage);
    g_free(job);
}

static gboolean job_is_wanted(const Job *job)
{
    return job && !g_cancellable_is_cancelled(job->progress.cancellable);
}

static void show_progress(DiaWorker *self, char *stage, double fraction)
{
    g_free(self->stage);
    self->stage = stage;
    self->fraction = fraction;
    g_signal_emit(self, progressed_signal, 0);
}

static void announce_busy(DiaWorker *self)
{
    if (self->announced_busy == dia_worker_is_busy(self))
        return;
    self->announced_busy = !self->announced_busy;
    if (self->announced_busy)
        show_progress(self, NULL, 0);
    g_signal_emit(self, busy_signal, 0);
}

static gboolean deliver_news(gpointer data)
{
    Job *job = data;
    g_mutex_lock(&job->lock);
    g_clear_handle_id(&job->wake_source, g_source_remove);
    g_autofree char *stage = g_steal_pointer(&job->stage);
    double fraction = job->fraction;
    g_autoptr(GPtrArray) updates = job->updates;
    job->updates = g_ptr_array_new_with_free_func(job->kind->free_update);
    g_mutex_unlock(&job->lock);

    if (stage && job_is_wanted(job))
        show_progress(job->worker, g_steal_pointer(&stage), fraction);
    for (guint i = 0; i < updates->len && job_is_wanted(job); i++)
        job->kind->updated(job->worker->owner, updates->pdata[i]);
    return G_SOURCE_REMOVE;
}

/* With the lock held. However much is posted, the main loop wakes once. */
static void wake_main_loop(Job *job)
{
    if (!job->wake_source)
        job->wake_source = g_idle_add_full(G_PRIORITY_DEFAULT, deliver_news, job, NULL);
}

static void on_progress(const char *stage, double fraction, gpointer data)
{
    Job *job = data;
    g_mutex_lock(&job->lock);
    g_free(job->stage);
    job->stage = g_strdup(stage ? stage : "");
    job->fraction = CLAMP(fraction, 0, 1);
    wake_main_loop(job);
    g_mutex_unlock(&job->lock);
}

void dia_job_post(DiaProgress *progress, gpointer update)
{
    Job *job = progress->data;
    g_mutex_lock(&job->lock);
    g_ptr_array_add(job->updates, update);
    wake_main_loop(job);
    g_mutex_unlock(&job->lock);
}

static void run_on_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    job->result = job->kind->work(job->input, &job->progress, &job->error);
    g_task_return_boolean(task, TRUE);
}

static void start_waiting(DiaWorker *self);

static void on_returned(GObject *source, GAsyncResult *result, gpointer data)
{
    Job *job = data;
    DiaWorker *self = job->worker;
    deliver_news(job);
    self->running = NULL;
    if (job_is_wanted(job) && job->kind->done)
        job->kind->done(self->owner, job->input, g_steal_pointer(&job->result), job->error);
    job_free(job);
    jobs_running--;
    start_waiting(self);
}

static void start_waiting(DiaWorker *self)
{
    if (!self->running && self->waiting.head) {
        self->running = g_queue_pop_head(&self->waiting);
        jobs_running++;
        g_autoptr(GTask) task = g_task_new(self, NULL, on_returned, self->running);
        g_task_set_task_data(task, self->running, NULL);
        g_task_run_in_thread(task, run_on_thread);
    }
    announce_busy(self);
}

void dia_worker_queue(DiaWorker *self, const DiaJobKind *kind, gpointer input)
{
    Job *job = g_new(Job, 1);
    *job = (Job){
        .progress = {.cancellable = g_cancellable_new(), .notify = on_progress, .data = job},
        .worker = self,
        .kind = kind,
        .input = input,
        .updates = g_ptr_array_new_with_free_func(kind->free_update),
    };
    g_mutex_init(&job->lock);
    g_queue_push_tail(&self->waiting, job);
    start_waiting(self);
}

void dia_worker_request(DiaWorker *self, const DiaJobKind *kind, gpointer input)
{
    g_queue_clear_full(&self->waiting, (GDestroyNotify)job_free);
    dia_worker_queue(self, kind, input);
}

void dia_worker_restart(DiaWorker *self, const DiaJobKind *kind, gpointer input)
{
    if (self->running)
        g_cancellable_cancel(self->running->progress.cancellable);
    dia_worker_request(self, kind, input);
}

void dia_worker_cancel(DiaWorker *self)
{
    g_queue_clear_full(&self->waiting, (GDestroyNotify)job_free);
    if (self->running)
        g_cancellable_cancel(self->running->progress.cancellable);
    announce_busy(self);
}

gboolean dia_worker_is_busy(DiaWorker *self)
{
    return self->waiting.head || job_is_wanted(self->running);
}

const char *dia_worker_stage(DiaWorker *self)
{
    return self->stage ?: "";
}

double dia_worker_fraction(DiaWorker *self)
{
    return self->fraction;
}

int dia_jobs_running(void)
{
    return jobs_running;
}

DiaWorker *dia_worker_new(gpointer owner)
{
    DiaWorker *self = g_object_new(DIA_TYPE_WORKER, NULL);
    self->owner = owner;
    return self;
}

void dia_worker_close(DiaWorker **worker)
{
    g_autoptr(DiaWorker) self = g_steal_pointer(worker);
    if (!self)
        return;
    /* The owner is half gone, so its handlers must not hear of this. */
    self->announced_busy = FALSE;
    dia_worker_cancel(self);
}

static void finalize(GObject *object)
{
    g_free(DIA_WORKER(object)->stage);
    G_OBJECT_CLASS(dia_worker_parent_class)->finalize(object);
}

static void dia_worker_class_init(DiaWorkerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    busy_signal =
        g_signal_new("busy-changed", DIA_TYPE_WORKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    progressed_signal =
        g_signal_new("progressed", DIA_TYPE_WORKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void dia_worker_init(DiaWorker *self) {}
