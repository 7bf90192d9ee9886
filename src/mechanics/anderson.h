/* Anderson acceleration: of all the blends of the latest iterates, the one whose blended residual is least.
 */
#pragma once

typedef struct DiaAnderson DiaAnderson;

DiaAnderson *dia_anderson_new(int size);
void dia_anderson_free(DiaAnderson *anderson);
void dia_anderson_reset(DiaAnderson *anderson);

/* Remembers the pair, and replaces both with the blend. */
void dia_anderson_blend(DiaAnderson *anderson, double *residual, double *iterate);
