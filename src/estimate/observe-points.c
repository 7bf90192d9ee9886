/* Points of passive filling: typed, from an earlier frame, or a measured filling curve. */
#include "estimate/calibration.h"

/* Neighbouring samples of a recording share their errors, so more than this are averaged into this many. */
#define MOST_TRACE_POINTS 40
G_STATIC_ASSERT(MOST_TRACE_POINTS + DIA_MAX_TYPED_POINTS + 1 <= DIA_MAX_USED_POINTS);

DIA_WARNING(point_below_zero,
            "No ventricle fills at %.3g mmHg, so the point at %.4g mL was left out: check its pressure, and "
            "the catheter’s zero.");

static int by_pressure(const void *one, const void *other)
{
    const DiaPoint *a = one, *b = other;
    if (a->pressure_mmhg != b->pressure_mmhg)
        return a->pressure_mmhg > b->pressure_mmhg ? 1 : -1;
    return (a->volume_ml > b->volume_ml) - (a->volume_ml < b->volume_ml);
}

static int gather_trace(const DiaTrace *trace, DiaPoint *points)
{
    DiaPoint taken[DIA_MAX_TRACE];
    int count = 0;
    for (int i = 0; i < trace->count; i++)
        if (trace->taken[i])
            taken[count++] = (DiaPoint){trace->pressure_mmhg[i], trace->volume_ml[i]};
    qsort(taken, count, sizeof *taken, by_pressure);
    int groups = MIN(count, MOST_TRACE_POINTS);
    for (int group = 0; group < groups; group++) {
        int first = group * count / groups, end = (group + 1) * count / groups;
        points[group] = (DiaPoint){0};
        for (int i = first; i < end; i++) {
            points[group].pressure_mmhg += taken[i].pressure_mmhg / (end - first);
            points[group].volume_ml += taken[i].volume_ml / (end - first);
        }
    }
    return groups;
}

static void gather_typed(DiaProblem *problem, const DiaEvidence *evidence)
{
    for (int i = -1; i < evidence->point_count; i++) {
        DiaPoint point = i < 0 ? evidence->diastasis : evidence->points[i];
        gboolean across = i >= evidence->point_count - evidence->across_count;
        if (isnan(point.pressure_mmhg + point.volume_ml))
            continue;
        if (across || point.pressure_mmhg >= dia_least_filling_mmhg(evidence)) {
            problem->points[problem->count++] = point;
            problem->across_count += across;
        } else if (!problem->catheter.contradiction) {
            problem->catheter.contradiction =
                dia_message(point_below_zero, point.pressure_mmhg, point.volume_ml);
        }
    }
}

/* Whether the points would leave a typical curve's slope with an SD as large as the slope itself. The
 * posterior cannot tell that: points that only repeat end-diastole narrow its pressure, and so dP/dV. */
static gboolean tell_nothing(const DiaProblem *problem, double edp)
{
    double slope_ml = DIA_USUAL_SHARE_PER_LEVEL * problem->stated.volume_ml, information = 0;
    for (const DiaPoint *point = problem->points; point < problem->points + problem->count; point++) {
        if (fabs(point->volume_ml - problem->stated.volume_ml) > 3 * problem->sd_ml ||
            fabs(point->pressure_mmhg - edp) >= edp / 3)
            return FALSE;
        double sd_ml = hypot(problem->sd_ml, slope_ml * problem->sd_mmhg / point->pressure_mmhg);
        information += pow(slope_ml * log(point->pressure_mmhg / edp) / sd_ml, 2);
    }
    return problem->count > 0 && information < 1;
}

/* The passive pressures of fitted beats come first among the points, and are another observation's. */
static int first_own(const DiaProblem *problem)
{
    return problem->beats ? problem->trace_count : 0;
}

static gboolean prepare(DiaProblem *problem, const DiaEvidence *evidence, DiaObserved *observed,
                        GError **error)
{
    if (evidence->trace.kind == DIA_TRACE_LIMB) {
        problem->count = problem->trace_count = gather_trace(&evidence->trace, problem->points);
        if (problem->count && !dia_calibrate_curve(problem, evidence, error))
            return FALSE;
    }
    gather_typed(problem, evidence);
    int count = problem->count - first_own(problem);
    if (count == 0)
        return TRUE;
    problem->narrow = tell_nothing(problem, problem->across_count == count ? problem->stated.pressure_mmhg
                                                                           : dia_evidence_edp_mmhg(evidence));
    observed->unknowns = DIA_CURVE_UNKNOWNS;
    observed->unknowns |= DIA_OUTSIDE_UNKNOWNS | (problem->beats ? 0 : DIA_CATHETER_UNKNOWNS);
    observed->draws = 2 * count;
    observed->memory = observed->measurements = count;
    return TRUE;
}

static void compare(const DiaComparison *comparison, const DiaTrial *trial, DiaResiduals *residuals)
{
    const DiaProblem *problem = comparison->problem;
    const double *values = trial->sample->values;
    DiaPressures pressures = dia_outside_pressures(&problem->outside, values);
    DiaPoint sd = {comparison->widening * problem->sd_mmhg, comparison->widening * problem->sd_ml};
    for (int own = 0, i = first_own(problem); i < problem->count; own++, i++) {
        gboolean catheter = i < problem->trace_count, across = i >= problem->count - problem->across_count;
        DiaPoint reading = {problem->points[i].pressure_mmhg +
                                sd.pressure_mmhg * comparison->noise[2 * own + 1],
                            problem->points[i].volume_ml + sd.volume_ml * comparison->noise[2 * own]};
        DiaPoint inside = catheter ? dia_catheter_correct(&problem->catheter, values, reading) : reading;
        double borne = across ? 1 : pressures.borne, gain = catheter ? values[DIA_UNKNOWN_CATHETER_GAIN] : 1;
        DiaPoint point = {across ? inside.pressure_mmhg
                                 : dia_pressure_across(&pressures, inside.pressure_mmhg),
                          inside.volume_ml};
        double slopes[DIA_UNKNOWN_COUNT] = {0};
        DiaPointMiss miss =
            dia_trial_miss(trial, point, (DiaPoint){borne * sd.pressure_mmhg, gain * sd.volume_ml},
                           &comparison->memory[own], slopes);
        /* The slopes are taken where the curve is met, since the errors scale with the unknowns too. */
        double moved = miss.sds * sd.pressure_mmhg * sd.pressure_mmhg * borne * miss.per_mmhg;
        reading.volume_ml -= miss.sds * sd.volume_ml * sd.volume_ml * gain * miss.per_ml;
        if (!across)
            dia_pressure_across_slopes(&pressures, inside.pressure_mmhg - moved, miss.per_mmhg, slopes);
        if (catheter)
            dia_catheter_slopes(&problem->catheter, reading, borne * miss.per_mmhg, miss.per_ml, slopes);
        dia_residuals_add(residuals, miss.sds, slopes);
    }
}

const DiaObservation dia_observation_points = {.prepare = prepare, .compare = compare};
