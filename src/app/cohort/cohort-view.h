/* The table of a folder or list of hearts, which fills in as they are analysed. Its signals lend their
 * values:
 *     "heart-activated"    (DiaCase *, const char *name, const char *path): a row was clicked
 *     "ranges-requested"   (GArray *): the DiaShape of every sound fit, for the Lab */
#pragma once

#include <adwaita.h>

#define DIA_TYPE_COHORT_VIEW (dia_cohort_view_get_type())
G_DECLARE_FINAL_TYPE(DiaCohortView, dia_cohort_view, DIA, COHORT_VIEW, AdwBin)

/* Drops what it shows, and starts on this folder or CSV list. */
void dia_cohort_view_open(DiaCohortView *self, const char *path);

/* Writes the rows that it has, as `diastole-cli cohort` would. */
void dia_cohort_view_save(DiaCohortView *self, const char *path);
