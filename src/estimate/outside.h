/* The pressure outside the ventricle, from the pericardium and the right heart, which a catheter inside it
 * sees too. Only the difference, the pressure across the wall, stretches the muscle. */
#pragma once

#include "estimate/unknowns.h"

/* The usual outside pressure is this share of the end-diastolic, with this SD. docs/recordings.md has the
 * sources. */
#define DIA_OUTSIDE_SHARE 0.36
#define DIA_OUTSIDE_SHARE_SD 0.17

/* The share of a change of filling pressure that is outside the wall: within one diastole, and along a curve
 * that may be one diastole or the ends of many. */
#define DIA_FOLLOWING_IN_A_BEAT ((DiaMarginal){.median = 0.12, .sd = 0.07})
#define DIA_FOLLOWING_ON_A_CURVE ((DiaMarginal){.median = 0.2, .sd = 0.12})

#define DIA_OUTSIDE_UNKNOWNS (DIA_UNKNOWN(EDP) | DIA_UNKNOWN(OUTSIDE) | DIA_UNKNOWN(OUTSIDE_FOLLOWING))

/* A measured end-diastolic pressure is the sum of two unknowns, which makes them correlated. So at
 * end-diastole outside = DIA_UNKNOWN_OUTSIDE + per_edp × DIA_UNKNOWN_EDP, and those two are independent. */
typedef struct {
    double stated_mmhg; /* NaN where it is unknown */
    double per_edp;
} DiaOutside;

/* Sets the priors of the pressures across the wall and outside it, from the one inside. `zero_sd_mmhg` is a
 * further error that every measured pressure shares, and counts as outside pressure unless that is stated. */
void dia_outside_set_priors(DiaOutside *outside, DiaPrior *prior, double inside_mmhg, double sd_mmhg,
                            double zero_sd_mmhg);

/* For one value of the unknowns: across = across_mmhg + borne × (inside − across_mmhg − outside_mmhg). */
typedef struct {
    double across_mmhg, outside_mmhg; /* at end-diastole */
    double borne;                     /* the share of a change of pressure that the wall bears */
    double per_edp;
} DiaPressures;

static inline DiaPressures dia_outside_pressures(const DiaOutside *outside, const double *values)
{
    return (DiaPressures){
        .across_mmhg = values[DIA_UNKNOWN_EDP],
        .outside_mmhg = values[DIA_UNKNOWN_OUTSIDE] + outside->per_edp * values[DIA_UNKNOWN_EDP],
        .borne = MAX(1 - values[DIA_UNKNOWN_OUTSIDE_FOLLOWING], 0.1),
        .per_edp = outside->per_edp,
    };
}

static inline double dia_pressure_across(const DiaPressures *pressures, double inside_mmhg)
{
    return pressures->across_mmhg +
           pressures->borne * (inside_mmhg - pressures->across_mmhg - pressures->outside_mmhg);
}

/* Adds its slopes along the unknowns, times the weight. */
static inline void dia_pressure_across_slopes(const DiaPressures *pressures, double inside_mmhg,
                                              double weight, double *slopes)
{
    slopes[DIA_UNKNOWN_EDP] += weight * (1 - pressures->borne * (1 + pressures->per_edp));
    slopes[DIA_UNKNOWN_OUTSIDE] -= weight * pressures->borne;
    slopes[DIA_UNKNOWN_OUTSIDE_FOLLOWING] -=
        weight * (inside_mmhg - pressures->across_mmhg - pressures->outside_mmhg);
}
