/* Finds a cohort's patients and analyses them on all cores, off the main loop. What was finished before a
 * cancel is kept.
 *
 * Signals: "found" (const GError *, or NULL once there is a cohort), and "finished" (DiaCohortItem *) for
 * each patient. */
#pragma once

#include "app/cohort/cohort-item.h"
#include "app/widgets/worker.h"

#define DIA_TYPE_COHORT_RUNNER (dia_cohort_runner_get_type())
G_DECLARE_FINAL_TYPE(DiaCohortRunner, dia_cohort_runner, DIA, COHORT_RUNNER, GObject)

typedef struct {
    guint done, failed, left_out, waiting;
    guint sound_fits; /* of those that are done */
} DiaCohortTally;

/* For reading. */
struct _DiaCohortRunner {
    GObject parent;
    DiaWorker *worker;
    DiaCohort *cohort; /* NULL, like the next two, until it has been found */
    GArray *measures;
    GPtrArray *items; /* each patient's, or NULL until then */
    DiaCohortTally tally;
};

/* Drops what it has. The evidence serves those who have none of their own. */
void dia_cohort_runner_start(DiaCohortRunner *self, const char *path, const DiaEvidence *evidence);

void dia_cohort_runner_resume(DiaCohortRunner *self);
