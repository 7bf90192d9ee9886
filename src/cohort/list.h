/* A CSV with a patient in each row. Its cells are read with their patient, so that a bad one costs one row.
 */
#pragma once

#include "case/case.h"
#include "cohort/headings.h"
#include "patient/files.h"

typedef struct {
    DiaTable *table;
    char *folder;
    int at[DIA_COLUMN_COUNT]; /* in the table; −1 where it has none */
    double factors[DIA_COLUMN_COUNT];
} DiaCohortList;

DiaCohortList *dia_cohort_list_read(const char *path, DiaMessages *messages, GError **error);
void dia_cohort_list_free(DiaCohortList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaCohortList, dia_cohort_list_free)

/* NULL where it is empty. */
const char *dia_cohort_list_cell(const DiaCohortList *list, gsize row, DiaListColumn column);

/* The cell as a path, from the list's folder; and the same, but for labels, which stay as they are. */
char *dia_cohort_list_path(const DiaCohortList *list, gsize row, DiaListColumn column);
char *dia_cohort_list_labels_or_path(const DiaCohortList *list, gsize row, DiaListColumn column);

/* The DiaPatientFiles of each row, which may name a map, a folder, a saved case, or a patient in the list's
 * folder. */
GPtrArray *dia_cohort_list_patients(const DiaCohortList *list, DiaMessages *messages);

/* Those files, with the maps that the row adds. See dia_case_read(). */
DiaCase *dia_cohort_list_open(const DiaCohortList *list, gsize row, const DiaPatientFiles *files,
                              gboolean with_grey, GPtrArray *remarks, GError **error);

/* Of what the row names beside its patient, whether or not it exists. */
void dia_cohort_list_add_sources(const DiaCohortList *list, gsize row, GPtrArray *paths);

/* Lays the row's other cells over the inputs. */
gboolean dia_cohort_list_apply(const DiaCohortList *list, gsize row, DiaInputs *inputs, GError **error);
