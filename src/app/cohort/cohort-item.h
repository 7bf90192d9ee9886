/* One patient's row of the cohort's table. */
#pragma once

#include "cohort/measures.h"

#define DIA_TYPE_COHORT_ITEM (dia_cohort_item_get_type())
G_DECLARE_FINAL_TYPE(DiaCohortItem, dia_cohort_item, DIA, COHORT_ITEM, GObject)

struct _DiaCohortItem {
    GObject parent;
    gsize patient;
    char *line;             /* of the CSV; NULL, like all that follows, for a file that is nobody's */
    char *name, *name_key;  /* the second sorts heart2 before heart10 */
    char *flags, *warnings; /* in a few words, and in full; or why it failed */
    int flag_count;
    gboolean failed, sound_fit;
    DiaShape shape;
    DiaCohortResult *result;
};

/* Runs the patient, on any thread. NULL if that was cancelled. */
DiaCohortItem *dia_cohort_item_new(const DiaCohort *cohort, const GArray *measures, gsize patient,
                                   DiaProgress *progress);
