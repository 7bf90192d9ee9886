/* A case as one row of a table. */
#pragma once

#include "case/case.h"

/* A flat object, whose keys do not depend on the case; that may be NULL. Each of these bases has columns of
 * its own for the results, so that a population's figures are never averaged with measurements. The list ends
 * with DIA_BASIS_NONE. */
json_t *dia_case_summary(const DiaCase *heart, const DiaBasis *bases);

/* Adds a flat object's values to the row that is being written. */
void dia_summary_add_values(GString *csv, const json_t *summary);
