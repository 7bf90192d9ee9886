/* What a reader of an estimate should know, each in one sentence that names the cause. */
#include "base/error.h"
#include "estimate/summary.h"
#include "learn/paper.h"

DIA_WARNING(volume_falls,
            "No material explains %.4g mL at %.3g mmHg beside the imaged %.4g mL at %.3g mmHg, because the "
            "volume would fall as the pressure rises: check both before using this result.");
DIA_WARNING(points_unexplained,
            "No plausible material explains the points within their errors; the worst is %.4g mL at %.3g "
            "mmHg, missed by %.4g mL: check their units and errors before using this result.");
DIA_NOTE(shape_parameter, "%s %.3g%s%s (healthy: %g to %g)");
DIA_NOTE(unusual_shape, "The shape is outside the range of healthy hearts: %p.");
DIA_NOTE(population_typical,
         "This result is population-typical, not a measurement of this heart’s stiffness: a volume at "
         "diastasis with its pressure, or a measured filling curve, would make it one.");
DIA_NOTE(stiffness_typical, "The loop is this patient’s, but the stiffness behind it is population-typical: "
                            "filling pressures from a catheter would make that theirs too.");
DIA_WARNING(pressure_from_echo, "E/e′ gives the wedge pressure, which follows end-diastolic pressure poorly "
                                "when the ejection fraction is preserved, so it is taken as %.3g ± %g mmHg.");
DIA_WARNING(points_too_close,
            "The measured points are too close to end-diastole, for their errors, to tell this heart’s "
            "stiffness, so the result is population-typical: add one at diastasis.");
DIA_WARNING(points_need_pressure,
            "Without a measured end-diastolic pressure these points hardly narrow the population’s "
            "stiffness, so the result is population-typical.");
DIA_WARNING(
    points_too_rough,
    "For their errors, the measured points hardly narrow the population’s stiffness, so the result is "
    "population-typical: more points, at lower pressures, would make it this heart’s.");
DIA_WARNING(beats_unexplained, "No plausible material fills as these beats do, so the intervals were "
                               "widened: compare the recording with "
                               "the model’s beats before using this result.");
DIA_NOTE(shape_parameters, "%p; %p");

static double miss_ml(const DiaPosterior *posterior, DiaPoint point)
{
    DiaPlace place = dia_spline_place(&posterior->emulator->spline, point.pressure_mmhg);
    return point.volume_ml - exp(dia_sample_log_ml(&posterior->mode, &place, NULL));
}

static DiaPoint worst_point(const DiaProblem *problem, const DiaPosterior *posterior)
{
    DiaPoint worst = {0};
    for (int i = 0; i < problem->count; i++) {
        DiaPoint point = dia_problem_point(problem, posterior->mode.values, i);
        if (i == 0 || fabs(miss_ml(posterior, point)) > fabs(miss_ml(posterior, worst)))
            worst = point;
    }
    return worst;
}

static DiaMessage *unexplained_flag(const DiaProblem *problem, const DiaPosterior *posterior)
{
    DiaPoint worst = worst_point(problem, posterior), image = problem->stated;
    if ((worst.volume_ml - image.volume_ml) * (worst.pressure_mmhg - image.pressure_mmhg) < 0)
        return dia_message(volume_falls, worst.volume_ml, worst.pressure_mmhg, image.volume_ml,
                           image.pressure_mmhg);
    return dia_message(points_unexplained, worst.volume_ml, worst.pressure_mmhg,
                       fabs(miss_ml(posterior, worst)));
}

/* The ranges of the paper's spaces are those of healthy hearts. Few images show the apex well enough to call
 * it abnormal. */
static DiaMessage *shape_flag(const DiaShape *shape, gboolean fitted)
{
    g_autoptr(DiaMessage) list = NULL;
    for (int i = 0; i < DIA_SHAPE_COUNT; i++) {
        const DiaParameter *parameter = &dia_shape_parameters[i];
        DiaRange range = dia_space_a3.axes[dia_space_axis(&dia_space_a3, parameter->name)];
        double value = shape->values[i], rounding = 0.02 * (range.high - range.low);
        if ((value >= range.low - rounding && value <= range.high + rounding) ||
            (fitted && &shape->values[i] == &shape->h))
            continue;
        g_autoptr(DiaMessage) before = g_steal_pointer(&list);
        g_autoptr(DiaMessage) item =
            dia_message(shape_parameter, parameter->label, value,
                        g_ascii_isalpha(*parameter->unit) ? " " : "", parameter->unit, range.low, range.high);
        list = before ? dia_message(shape_parameters, before, item) : dia_message_ref(item);
    }
    return list ? dia_message(unusual_shape, list) : NULL;
}

void dia_raise_flags(DiaEstimate *estimate, const DiaProblem *problem, const DiaPosterior *posterior,
                     const DiaEvidence *evidence)
{
    DiaMessage **flags = estimate->flags;
    if (problem->count == 0)
        flags[DIA_FLAG_POPULATION] =
            estimate->beat.known ? dia_message(stiffness_typical) : dia_message(population_typical);
    if (dia_evidence_uses_echo(evidence))
        flags[DIA_FLAG_ECHO] = dia_message(pressure_from_echo, dia_evidence_edp_mmhg(evidence),
                                           dia_evidence_edp_sd_mmhg(evidence));
    flags[DIA_FLAG_UNUSUAL_SHAPE] = shape_flag(&problem->shape, problem->fitted);
    if (dia_posterior_unexplained(posterior, problem, &dia_observation_points))
        flags[DIA_FLAG_UNEXPLAINED] = unexplained_flag(problem, posterior);
    else if (dia_posterior_unexplained(posterior, problem, &dia_observation_beats))
        flags[DIA_FLAG_UNEXPLAINED] = dia_message(beats_unexplained);
    if (problem->narrow)
        flags[DIA_FLAG_NARROW] = dia_message(points_too_close);
    else if (problem->count > 0 && estimate->population)
        flags[DIA_FLAG_NARROW] = dia_evidence_has_measured_edp(evidence) ? dia_message(points_too_rough)
                                                                         : dia_message(points_need_pressure);
    if (problem->catheter.disagreement)
        flags[DIA_FLAG_CATHETER] = dia_message_ref(problem->catheter.disagreement);
    if (problem->catheter.contradiction)
        flags[DIA_FLAG_CONTRADICTION] = dia_message_ref(problem->catheter.contradiction);
}
