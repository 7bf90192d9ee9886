/* A filling curve between the emulator's knots: a cubic spline of log volume in the level
 * log(1 + pressure / knee), continued straight past both ends. */
#pragma once

#include "base/simd.h"
#include "learn/clinic.h"

#include <math.h>

typedef struct {
    double knee_mmhg;
    double levels[DIA_CLINIC_KNOTS];
    double to_slopes[DIA_CLINIC_KNOTS][DIA_CLINIC_KNOTS]; /* the slopes at the knots, from the values */
} DiaSpline;

DiaSpline dia_spline(double top_mmhg);

#define DIA_TOE_MMHG 0.9

/* Where a pressure lies. The weights are of the values at `knot` and the next, then of their slopes. */
typedef struct {
    int knot;
    double level, level_per_mmhg;
    double toe, toe_per_mmhg; /* 1 at zero pressure, and gone by 2 mmHg */
    double value[4], per_mmhg[4];
} DiaPlace;

DIA_INLINE DiaPlace dia_spline_place(const DiaSpline *spline, double mmhg)
{
    double knee = spline->knee_mmhg, level = mmhg > 0 ? log(1 + mmhg / knee) : mmhg / knee;
    double rate = 1 / (knee + (mmhg > 0 ? mmhg : 0));
    int knot = 0;
    for (int i = 1; i < DIA_CLINIC_KNOTS - 1; i++)
        knot += level > spline->levels[i];
    double width = spline->levels[knot + 1] - spline->levels[knot];
    double along = (level - spline->levels[knot]) / width, t = CLAMP(along, 0, 1), s = 1 - t;
    double beyond = (along - t) * width, across = 6 * t * s / width;
    double first = s * (1 - 3 * t), second = t * (3 * t - 2);
    double fading = DIA_TOE_MMHG / (DIA_TOE_MMHG + (mmhg > 0 ? mmhg : 0)), toe = fading * fading * fading;
    return (DiaPlace){
        .knot = knot,
        .level = level,
        .level_per_mmhg = rate,
        .toe = toe,
        .toe_per_mmhg = mmhg >= 0 ? -3 / DIA_TOE_MMHG * toe * fading : 0,
        .value = {s * s * (1 + 2 * t), t * t * (3 - 2 * t), width * t * s * s + beyond * first,
                  beyond * second - width * t * t * s},
        .per_mmhg = {-across * rate, across * rate, first * rate, second * rate},
    };
}

/* With values and slopes that are `stride` numbers apart. */
DIA_INLINE double dia_spline_blend(const double *weights, int knot, const double *values,
                                   const double *slopes, int stride)
{
    return weights[0] * values[knot * stride] + weights[1] * values[(knot + 1) * stride] +
           weights[2] * slopes[knot * stride] + weights[3] * slopes[(knot + 1) * stride];
}
