#pragma once

#include "study/cohort-list.h"
#include "study/cohort.h"

struct DiaCohort {
    char *folder; /* from which relative names count */
    GPtrArray *names;
    DiaCohortList *list; /* NULL for a folder */
    DiaPhases *phases;   /* NULL for a list */
    DiaInputs defaults;  /* without images */
};

/* Every file that a heart's row reads. The first is the heart's own. */
GPtrArray *dia_cohort_paths(const DiaCohort *cohort, gsize heart);

#define DIA_COHORT_KEY_LENGTH 16

/* Hexadecimal digits that change with anything that a heart's row depends on. */
char *dia_cohort_key(const DiaCohort *cohort, gsize heart);

/* The key of the heart that this line, without its end, was written for. NULL if the line is torn or edited,
 * or if the heart failed. */
char *dia_cohort_line_key(const char *line);
