/* Many hearts, from a folder or a list, each giving one row of a table. A cohort is counted, never changes,
 * and holds names only: a heart is read when it is asked for, on any thread. */
#pragma once

#include "base/shard.h"
#include "case/case.h"
#include "study/cohort-phase.h"

#define DIA_COHORT_MAX_HEARTS 1000000

typedef struct DiaCohort DiaCohort;

/* A folder, with those inside it, or a CSV list. Each image starts from the fit settings and evidence of
 * `defaults`. A saved case keeps its own, and takes only a pressure that it lacks and the 3D switch. What a
 * list gives stands over both. Maps that are not end-diastolic get no evidence. */
DiaCohort *dia_cohort_open(const char *path, const DiaInputs *defaults, GError **error);
DiaCohort *dia_cohort_ref(const DiaCohort *cohort);
void dia_cohort_unref(DiaCohort *cohort);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaCohort, dia_cohort_unref)

gsize dia_cohort_count(const DiaCohort *cohort);

/* As the list has it, or from the folder down. */
const char *dia_cohort_name(const DiaCohort *cohort, gsize heart);
char *dia_cohort_path(const DiaCohort *cohort, gsize heart);

/* It may read other frames of the same heart. All that a list names is taken as end-diastolic. */
DiaPhase dia_cohort_phase(const DiaCohort *cohort, gsize heart);

/* With all its inputs, and nothing computed. */
DiaCase *dia_cohort_case(const DiaCohort *cohort, gsize heart, GError **error);

/* Runs one heart: "file", "status" ("done" or "failed") and "error", then dia_case_summary(). NULL if it was
 * cancelled, or for a grey image in a folder, which is not a heart of the cohort. */
json_t *dia_cohort_row(const DiaCohort *cohort, gsize heart, DiaProgress *progress);

gboolean dia_cohort_row_failed(const json_t *row);

/* Lines of the cohort's CSV, with their ends. */
char *dia_cohort_header(const DiaCohort *cohort);
char *dia_cohort_line(const DiaCohort *cohort, gsize heart, const json_t *row);

/* The header and those of these lines that are not NULL. */
gboolean dia_cohort_write(const DiaCohort *cohort, char *const *lines, gsize count, const char *path,
                          GError **error);

typedef struct {
    gsize done, failed;
    gsize resumed;                 /* of those that are done */
    gsize skipped;                 /* grey images */
    gsize end_systolic, mid_cycle; /* of those that are done: only fitted */
    gsize without_curve;           /* of those that are done: for lack of a pressure */
} DiaCohortCounts;

/* Runs the shard on all cores into a CSV. Each row goes at once into PATH.partial, which is removed at the
 * end. Rows that either file already has for the same inputs are not computed again. */
gboolean dia_cohort_run(const DiaCohort *cohort, DiaShard shard, const char *path, DiaProgress *progress,
                        DiaCohortCounts *counts, GError **error);
