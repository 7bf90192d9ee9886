#include "case/heartbeat.h"

#include "base/error.h"
#include "case/results.h"

DIA_WARNING(beat_pressure_assumed, "No end-diastolic pressure was given, so %.0f mmHg was assumed.");
DIA_NOTE(beat_unloaded, "The wall was taken as unloaded, and the blood volume set to fill it to %.0f mmHg.");
DIA_NOTE(beat_stiffness_typical,
         "Contractility and arteries are fitted to this patient; the stiffness is the population’s.");
DIA_NOTE(beat_flow_simulated, "No flow was measured: the Doppler figures come from the model alone.");
DIA_NOTE(beat_circulation_assumed, "The circulation is a healthy adult’s, and was not measured.");
DIA_NOTE(beat_tension_assumed, "The contractility is assumed: no end-systolic volume was given.");

static gboolean has_pressure(const DiaCase *heart)
{
    return !isnan(dia_evidence_edp_mmhg(&heart->inputs.evidence));
}

/* The fitted contractility and arteries suit only the material that they were fitted with. */
static DiaFilling *fill_as_fitted(const DiaCase *heart, DiaProgress *progress, GError **error)
{
    DiaHeart imaged = dia_case_heart(heart);
    return dia_estimate_filling(heart->estimate, &imaged, progress, error);
}

static double assumed_mmhg(const DiaCase *heart, const DiaBeatOverrides *given)
{
    if (given->imaged_mmhg)
        return *given->imaged_mmhg;
    return dia_case_is_image(heart) ? DIA_USUAL_EDP_MMHG : 0;
}

static DiaFilling *fill(const DiaCase *heart, const DiaBeatOverrides *given, DiaProgress *progress,
                        GError **error)
{
    if (dia_case_beat(heart) && heart->inputs.material_by_hand && !given->imaged_mmhg && !given->material &&
        !given->fibres)
        return fill_as_fitted(heart, progress, error);
    const DiaFilling *own = has_pressure(heart) && !given->imaged_mmhg ? heart->filling : NULL;
    if (own && !given->material && !given->fibres && dia_filling_problem(own)->max_mmhg >= DIA_USUAL_EDP_MMHG)
        return dia_filling_ref(own);
    DiaFillingProblem problem = dia_case_filling_problem(heart, own ? dia_filling_problem(own)->imaged_mmhg
                                                                    : assumed_mmhg(heart, given));
    g_autoptr(DiaWall) wall = (DiaWall *)problem.wall;
    if (given->material || own)
        problem.tissue = dia_tissue_muscle(given->material ?: dia_filling_material(own));
    if (given->fibres)
        problem.fibres = *given->fibres;
    problem.max_mmhg = DIA_USUAL_EDP_MMHG;
    return dia_filling_solve(&problem, progress, error);
}

static DiaHeartbeat *fitted_heartbeat(const DiaEstimate *estimate, const DiaFilling *filling,
                                      const DiaBeatOverrides *given, DiaProgress *progress, GError **error)
{
    DiaBeatStart start = {.filling = filling,
                          .circulation = estimate->beat.circulation,
                          .edv_ml = estimate->end_diastole.volume_ml,
                          .trabecular_share = estimate->beat.trabecular_share,
                          .outside_mmhg = estimate->beat.outside_mmhg};
    start.circulation.heart_rate = given->heart_rate ?: start.circulation.heart_rate;
    start.circulation.tension_kpa = given->tension_kpa ?: start.circulation.tension_kpa;
    g_auto(DiaMessages) messages = {0};
    dia_messages_add(&messages, estimate->flags[DIA_FLAG_BOUND]);
    dia_messages_add(&messages, estimate->flags[DIA_FLAG_BEAT_UNSOLVED]);
    if (estimate->population)
        dia_say(&messages, beat_stiffness_typical);
    dia_say(&messages, beat_flow_simulated);
    start.messages = &messages;
    return dia_heartbeat_new(&start, progress, error);
}

DiaHeartbeat *dia_case_heartbeat(const DiaCase *heart, const DiaBeatOverrides *overrides,
                                 DiaProgress *progress, GError **error)
{
    DiaBeatOverrides given = overrides ? *overrides : (DiaBeatOverrides){NULL};
    g_autoptr(DiaCase) run = dia_case_complete(
        heart, has_pressure(heart) && !given.imaged_mmhg ? DIA_STAGE_FILLING : DIA_STAGE_SHAPE, progress,
        error);
    g_autoptr(DiaFilling) filling = run ? fill(run, &given, progress, error) : NULL;
    if (!filling)
        return NULL;
    if (dia_case_beat(run) && !given.imaged_mmhg)
        return fitted_heartbeat(run->estimate, filling, &given, progress, error);
    DiaBeatStart start = dia_beat_start_assumed(filling);
    if (has_pressure(run) && !given.imaged_mmhg && dia_filling_problem(filling)->imaged_mmhg > 0)
        start.outside_mmhg =
            dia_evidence_edp_mmhg(&run->inputs.evidence) - dia_filling_problem(filling)->imaged_mmhg;
    double ejection_fraction = run->function ? run->function->left.ejection_fraction : NAN,
           heart_rate = given.heart_rate ?: dia_inputs_heart_rate(&run->inputs);
    if (!isnan(heart_rate))
        start.circulation.heart_rate = heart_rate;
    if (ejection_fraction > 0 && !given.tension_kpa && dia_filling_problem(filling)->imaged_mmhg > 0)
        start.esv_ml = start.edv_ml * (1 - ejection_fraction);
    start.circulation.tension_kpa = given.tension_kpa ?: start.circulation.tension_kpa;
    start.tension_assumed &= !given.tension_kpa;

    g_auto(DiaMessages) messages = {0};
    if (dia_case_is_image(run) && !has_pressure(run) && !given.imaged_mmhg)
        dia_say(&messages, beat_pressure_assumed, DIA_USUAL_EDP_MMHG);
    if (dia_filling_problem(filling)->imaged_mmhg == 0)
        dia_say(&messages, beat_unloaded, DIA_USUAL_EDP_MMHG);
    dia_say(&messages, beat_circulation_assumed);
    if (start.tension_assumed && start.esv_ml == 0 && run->inputs.segmentation)
        dia_say(&messages, beat_tension_assumed);
    start.messages = &messages;
    return dia_heartbeat_new(&start, progress, error);
}

const char *dia_case_heartbeat_caveat(const DiaCase *heart)
{
    if (!heart || !heart->inputs.segmentation)
        return _("An illustration, not a patient");
    if (heart->inputs.synthetic)
        return _("A synthetic heart");
    return dia_case_beat(heart) ? _("Simulated, from this patient’s cine and cuff")
                                : _("Simulated in an assumed circulation");
}
