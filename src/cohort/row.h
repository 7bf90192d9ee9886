/* One patient's row, and its line of the CSV. A line ends with a fingerprint, which is the key of its inputs
 * and a checksum of the line, so that a rerun can tell which lines still hold. */
#pragma once

#include "cohort/cohort.h"

/* Runs one patient: "file", "status" ("done" or "failed"), "error" and, in a folder, "patient"; then
 * dia_case_summary(). NULL if it was cancelled, or for a grey image in a folder, which is nobody. `kept` may
 * be NULL, and is given the case if there is one. */
json_t *dia_cohort_row(const DiaCohort *cohort, gsize patient, DiaCase **kept, DiaProgress *progress);

gboolean dia_cohort_row_failed(const json_t *row);

/* The last is "fingerprint". */
GStrv dia_cohort_headings(const DiaCohort *cohort);

/* Those as a row of CSV that is not yet ended. */
GString *dia_cohort_header(const DiaCohort *cohort);

/* Without its end. */
char *dia_cohort_line(const DiaCohort *cohort, gsize patient, const json_t *row);

/* Hexadecimal digits that change with anything that a patient's row depends on. */
char *dia_cohort_key(const DiaCohort *cohort, gsize patient);

/* The key that this line, without its end, was written for. NULL if the line is torn or edited, or if the
 * patient failed. */
char *dia_cohort_line_key(const char *line);
