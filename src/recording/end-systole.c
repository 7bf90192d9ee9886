#include "recording/end-systole.h"

#include "recording/regression.h"

#define ROUNDS 4
#define LEAST_BEATS 5
#define LEAST_SPREAD 0.15     /* of the end-diastolic volumes, as a share of the resting stroke */
#define EJECTED_SHARE 0.7     /* of its stroke, which a beat has ejected before its systole can end */
#define OPENING_SHARE 0.7     /* of the peak dP/dt */
#define CURVATURE_LOG_SD 0.12 /* the relation is not straight, and reflexes set in */
#define MOST_LOG_SD 0.5

static double least_ml(const DiaTrace *trace, const DiaCycle *cycle)
{
    double least = INFINITY;
    for (int i = cycle->first; i <= cycle->filling; i++)
        least = fmin(least, trace->volume_ml[i]);
    return least;
}

/* The share of its stroke that this beat has ejected. */
static double ejected(const DiaTrace *trace, const DiaCycle *cycle, double least, int sample)
{
    return (trace->volume_ml[cycle->first] - trace->volume_ml[sample]) /
           (trace->volume_ml[cycle->first] - least);
}

/* Where a line of this slope touches the loop's upper left corner. */
static int corner(const DiaTrace *trace, const DiaCycle *cycle, double slope_mmhg_ml)
{
    const double *mmhg = trace->pressure_mmhg, *ml = trace->volume_ml;
    double least = least_ml(trace, cycle);
    int best = cycle->filling;
    for (int i = cycle->first; i < cycle->filling; i++)
        if (ejected(trace, cycle, least, i) > EJECTED_SHARE &&
            mmhg[i] - slope_mmhg_ml * ml[i] > mmhg[best] - slope_mmhg_ml * ml[best])
            best = i;
    return best;
}

static gboolean counts(const DiaTrace *trace, int cycle)
{
    return trace->cycles[cycle].whole && dia_trace_cycle_taken(trace, cycle);
}

/* Neighbouring beats err alike, so they count as a third as many. */
static void fit_line(const DiaTrace *trace, const DiaBeatFit *fit, DiaEndSystole *end)
{
    DiaRegression line = {0};
    for (int cycle = 0; cycle < trace->cycle_count; cycle++) {
        if (!counts(trace, cycle))
            continue;
        int at = corner(trace, &trace->cycles[cycle], end->slope_mmhg_ml);
        dia_regression_add(&line, trace->volume_ml[at], trace->pressure_mmhg[at] - fit->baseline_mmhg[cycle]);
    }
    double explained = pow(dia_regression_correlation(&line), 2);
    end->slope_mmhg_ml = dia_regression_slope(&line);
    end->slope_log_sd = hypot(sqrt(fmax(1 / explained - 1, 0) * 3 / (line.count - 2)), CURVATURE_LOG_SD);
}

static gboolean is_spread(const DiaTrace *trace, const DiaRest *rest)
{
    double low = INFINITY, high = 0;
    int beats = 0;
    for (int cycle = 0; cycle < trace->cycle_count; cycle++) {
        if (!counts(trace, cycle))
            continue;
        low = fmin(low, trace->volume_ml[trace->cycles[cycle].first]);
        high = fmax(high, trace->volume_ml[trace->cycles[cycle].first]);
        beats++;
    }
    return beats >= LEAST_BEATS && high - low > LEAST_SPREAD * (rest->edv_ml - rest->least_ml);
}

/* The rise of pressure slackens as the valve opens. A conductance falls before that, so the volume cannot
 * tell. */
static int opening_of(const DiaTrace *trace, const DiaCycle *cycle)
{
    const double *mmhg = trace->pressure_mmhg;
    int steepest = cycle->first;
    for (int i = cycle->first; i < cycle->filling; i++)
        steepest = mmhg[i + 1] - mmhg[i] > mmhg[steepest + 1] - mmhg[steepest] ? i : steepest;
    int opening = steepest;
    while (opening < cycle->filling &&
           mmhg[opening + 1] - mmhg[opening] > OPENING_SHARE * (mmhg[steepest + 1] - mmhg[steepest]))
        opening++;
    return opening;
}

/* All NaN without a whole beat. */
static DiaEndSystole average_rest(const DiaTrace *trace, const DiaRest *rest)
{
    DiaEndSystole sum = {0};
    double beats = 0;
    for (int index = 0; index < trace->cycle_count; index++) {
        const DiaCycle *cycle = &trace->cycles[index];
        if (!counts(trace, index) || !(rest->cycles >> index & 1))
            continue;
        double peak = 0;
        for (int i = cycle->first; i < cycle->filling; i++)
            peak = fmax(peak, trace->pressure_mmhg[i]);
        int opening = opening_of(trace, cycle), at = corner(trace, cycle, peak / rest->least_ml);
        sum.rest_mmhg += dia_trace_has_volumes(trace) ? trace->pressure_mmhg[at] : NAN;
        sum.rest_ml += trace->volume_ml[at];
        sum.peak_mmhg += peak;
        sum.opening_mmhg += trace->pressure_mmhg[opening];
        beats++;
    }
    return (DiaEndSystole){.rest_mmhg = sum.rest_mmhg / beats,
                           .rest_ml = sum.rest_ml / beats,
                           .peak_mmhg = sum.peak_mmhg / beats,
                           .opening_mmhg = sum.opening_mmhg / beats,
                           .slope_mmhg_ml = NAN,
                           .slope_log_sd = NAN};
}

DiaEndSystole dia_end_systole(const DiaTrace *trace, const DiaBeatFit *fit)
{
    DiaEndSystole end = average_rest(trace, &fit->rest);
    if (!dia_trace_has_volumes(trace) || !is_spread(trace, &fit->rest))
        return end;
    /* Each line finds the corners for the next. */
    end.slope_mmhg_ml = end.rest_mmhg / end.rest_ml;
    for (int round = 0; round < ROUNDS && end.slope_mmhg_ml > 0; round++)
        fit_line(trace, fit, &end);
    if (!(end.slope_mmhg_ml > 0 && end.slope_log_sd < MOST_LOG_SD))
        end.slope_mmhg_ml = end.slope_log_sd = NAN;
    return end;
}
