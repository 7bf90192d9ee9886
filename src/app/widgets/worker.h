/* Runs a widget's jobs off the main loop, one at a time and in order, so that a stale result never replaces a
 * newer one. Main thread only, except for dia_job_post().
 *
 * Signals, each void (*)(DiaWorker *, gpointer), and never emitted once it is closed: "busy-changed", and
 * "progressed" for a new stage or fraction. */
#pragma once

#include "base/progress.h"

/* One kind of job; keep it in a static constant. Only `work` is required. */
typedef struct {
    /* On a thread. The input is a snapshot that the job owns: it must not point at any widget. */
    gpointer (*work)(gpointer input, DiaProgress *progress, GError **error);
    /* On the main loop, unless the job was cancelled. Takes the result, and borrows the rest. */
    void (*done)(gpointer owner, gpointer input, gpointer result, const GError *error);
    /* On the main loop, in order and before `done`, for each dia_job_post(). Borrows the update. */
    void (*updated)(gpointer owner, gpointer update);
    GDestroyNotify free_input, free_result, free_update;
} DiaJobKind;

#define DIA_TYPE_WORKER (dia_worker_get_type())
G_DECLARE_FINAL_TYPE(DiaWorker, dia_worker, DIA, WORKER, GObject)

DiaWorker *dia_worker_new(gpointer owner);

/* For the owner's dispose: cancels, never calls the owner again, and clears the pointer. Does not wait. */
void dia_worker_close(DiaWorker **worker);

/* Runs this after whatever runs or waits. */
void dia_worker_queue(DiaWorker *self, const DiaJobKind *kind, gpointer input);

/* For drags: the running job finishes and is shown, and of those that wait only the newest is kept. */
void dia_worker_request(DiaWorker *self, const DiaJobKind *kind, gpointer input);

/* Cancels whatever runs or waits, then runs this. */
void dia_worker_restart(DiaWorker *self, const DiaJobKind *kind, gpointer input);

void dia_worker_cancel(DiaWorker *self);

/* FALSE from the moment of cancelling, and inside the last job's `done`. */
gboolean dia_worker_is_busy(DiaWorker *self);

/* What the job last reported; at first "" and 0. */
const char *dia_worker_stage(DiaWorker *self);
double dia_worker_fraction(DiaWorker *self);

/* From inside `work`, on any of its threads: hands a partial result to `updated`. */
void dia_job_post(DiaProgress *progress, gpointer update);

/* How many jobs of all workers have yet to return, cancelled ones included. */
int dia_jobs_running(void);
