#include "circulation/aim.h"

#include "numerics/least-squares.h"

#include <math.h>
#include <string.h>

#define NUDGE 1e-4
#define LEAST_GAIN 1e-4
#define CLOSE 1e-6
#define LONGEST_STEP 0.4 /* in the logarithm */
#define MOST_STEPS 30
#define MOST_HALVINGS 4
#define RIDGE 1e-10

typedef struct {
    const DiaChamber *chamber;
    DiaCirculation circulation;
    const DiaAim *aims;
    int count;
    double low[DIA_MAX_AIMS], high[DIA_MAX_AIMS];
    DiaBeat *beat;
} Aiming;

/* The logarithms of the free parameters, and each measure's relative miss. */
typedef struct {
    double x[DIA_MAX_AIMS], miss[DIA_MAX_AIMS];
    double size; /* not finite where there is no beat */
} Try;

static gboolean try(Aiming *aiming, Try *at, GError **error)
{
    for (int i = 0; i < aiming->count; i++)
        aiming->circulation.values[aiming->aims[i].parameter] =
            CLAMP(exp(at->x[i]), aiming->low[i], aiming->high[i]);
    gboolean solved = dia_beat_solve(aiming->chamber, &aiming->circulation, aiming->beat, error);
    double squares = solved ? 0 : NAN;
    for (int i = 0; i < aiming->count; i++) {
        at->miss[i] = aiming->beat->summary.values[aiming->aims[i].measure] / aiming->aims[i].value - 1;
        squares += at->miss[i] * at->miss[i];
    }
    at->size = sqrt(squares);
    return solved;
}

/* Gauss–Newton's, without the parameters that press on their bounds. */
static gboolean find_step(Aiming *aiming, const Try *here, double *step)
{
    int n = aiming->count;
    double slopes[DIA_MAX_AIMS][DIA_MAX_AIMS];
    for (int j = 0; j < n; j++) {
        gboolean at_top = here->x[j] + NUDGE > log(aiming->high[j]);
        double nudge = at_top ? -NUDGE : NUDGE, downhill = 0;
        Try nudged = *here;
        nudged.x[j] += nudge;
        try(aiming, &nudged, NULL);
        for (int i = 0; i < n; i++) {
            slopes[i][j] = (nudged.miss[i] - here->miss[i]) / nudge;
            downhill -= slopes[i][j] * here->miss[i];
        }
        gboolean held = downhill > 0 ? at_top : here->x[j] - NUDGE < log(aiming->low[j]);
        for (int i = 0; (held || !isfinite(nudged.size)) && i < n; i++)
            slopes[i][j] = 0;
    }
    DiaSquares squares = DIA_SQUARES(DIA_MAX_AIMS);
    squares.count = n;
    for (int i = 0; i < n; i++) {
        dia_squares_add(&squares, -here->miss[i], 0, n, slopes[i]);
        squares.hessian[i * n + i] += RIDGE;
    }
    if (!dia_squares_solve(&squares))
        return FALSE;
    double longest = LONGEST_STEP;
    for (int i = 0; i < n; i++)
        longest = fmax(longest, fabs(squares.gradient[i]));
    for (int i = 0; i < n; i++)
        step[i] = squares.gradient[i] * LONGEST_STEP / longest;
    return TRUE;
}

static gboolean improve(Aiming *aiming, Try *here)
{
    double step[DIA_MAX_AIMS] = {0};
    if (!find_step(aiming, here, step))
        return FALSE;
    for (int halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
        Try next = *here;
        for (int i = 0; i < aiming->count; i++)
            next.x[i] =
                CLAMP(here->x[i] + ldexp(step[i], -halvings), log(aiming->low[i]), log(aiming->high[i]));
        try(aiming, &next, NULL);
        if (next.size < (1 - LEAST_GAIN) * here->size) {
            *here = next;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean dia_beat_aim(const DiaChamber *chamber, const DiaCirculation *circulation, const DiaAim *aims,
                      int count, DiaBeat *beat, GError **error)
{
    g_return_val_if_fail(count <= DIA_MAX_AIMS, FALSE);
    Aiming aiming = {chamber, *circulation, aims, count, .beat = beat};
    Try here = {0};
    for (int i = 0; i < count; i++) {
        const DiaParameter *parameter = &dia_circulation_parameters[aims[i].parameter];
        aiming.low[i] = fmax(aims[i].high ? aims[i].low : parameter->low, G_MINFLOAT);
        aiming.high[i] = aims[i].high ?: parameter->high;
        here.x[i] = log(CLAMP(circulation->values[aims[i].parameter], aiming.low[i], aiming.high[i]));
    }
    try(&aiming, &here, NULL);
    for (int step = 0; step < MOST_STEPS && here.size > CLOSE && improve(&aiming, &here);)
        step++;
    return try(&aiming, &here, error);
}
