/* The residuals of one trial, as normal equations in the scores of the free unknowns. An estimate solves
 * thousands of these, each in less time than it takes to call LAPACK. */
#pragma once

#include "estimate/unknowns.h"

#define DIA_RESIDUAL_ROOM ((DIA_UNKNOWN_COUNT + 4) / 4 * 4) /* slopes and residual, in whole vectors */
#define DIA_RESIDUALS_WAITING 16

/* Its fields are private. */
typedef struct {
    int count, waiting;
    int unknowns[DIA_UNKNOWN_COUNT]; /* of each column */
    const DiaPriorSlopes *per_score;
    double misfit;
    _Alignas(32) double rows[DIA_RESIDUALS_WAITING][DIA_RESIDUAL_ROOM];
    /* The upper half, bordered by Jᵀr. */
    _Alignas(32) double normal[DIA_UNKNOWN_COUNT + 1][DIA_RESIDUAL_ROOM];
} DiaResiduals;

/* One residual in SDs, with its slopes [DIA_UNKNOWN_COUNT] along the unknowns' values. */
void dia_residuals_add(DiaResiduals *residuals, double residual, const double *slopes);

void dia_residuals_init(DiaResiduals *residuals, DiaUnknowns free);

/* Empties them, for a trial at which the prior has these slopes. */
void dia_residuals_begin(DiaResiduals *residuals, const DiaPriorSlopes *per_score);

/* Adds the prior, from whose centre the scores are this far away, and gives the Gauss–Newton step. Returns
 * the fall in χ² that the step promises. */
double dia_residuals_solve(DiaResiduals *residuals, const double *away, double *step);
