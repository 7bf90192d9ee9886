#include "estimate/estimate.h"

#include "base/error.h"
#include "estimate/beat-summary.h"
#include "estimate/design.h"
#include "estimate/measurements.h"
#include "estimate/mode.h"
#include "estimate/summary.h"
#include "learn/paper.h"
#include "learn/predict.h"

#define SAMPLES 1024
#define BEATING_SAMPLES 512
#define QUICK_SAMPLES 384
#define MANY_POINTS 16 /* past these, a move has time only for the samples that are shown */

DIA_NOTE(outside_network, "This heart is outside the network’s range, so finite elements alone were used.");
DIA_NOTE(network_unsolved, "The network’s answer could not be solved, so finite elements alone were used.");
DIA_WARNING(beat_unsolved,
            "Finite elements could not confirm the loop, so it is a simpler wall’s, and contractility "
            "is rougher than its interval. %s");
DIA_WARNING(unsolved_in_3d,
            "The heart’s own 3D wall could not be solved, so this is the symmetric shape’s result. %s");

static DiaEstimate *conclude(const DiaProblem *problem, const DiaEvidence *evidence,
                             const DiaRefined *refined, const DiaCheckedBeat *beat, int samples,
                             const DiaEstimate *previous)
{
    g_autofree DiaPosterior *posterior = dia_posterior_sample(problem, refined->emulator, samples);
    DiaEstimate *estimate = dia_summarise(problem, evidence, posterior, &refined->best, refined->filling);
    dia_summarise_measurements(estimate, problem, posterior, &refined->best, previous);
    dia_summarise_beat(estimate, problem, posterior, &refined->best, beat,
                       previous ? previous->beat_correction : NULL);
    dia_raise_flags(estimate, problem, posterior, evidence);
    estimate->emulator = dia_emulator_ref(refined->emulator);
    estimate->in_range = refined->emulator->kind->is_network;
    g_autofree char *excess = dia_problem_excess(problem);
    if (excess)
        estimate->flags[DIA_FLAG_OUT_OF_RANGE] = dia_message(outside_network);
    else if (!estimate->in_range)
        estimate->flags[DIA_FLAG_OUT_OF_RANGE] = dia_message(network_unsolved);
    return estimate;
}

static DiaEstimate *check_and_conclude(DiaProblem *problem, const DiaEvidence *evidence, DiaRefined *refined,
                                       DiaProgress *progress, GError **error)
{
    DiaCheckedBeat beat = {0};
    g_autoptr(GError) failure = NULL;
    refined->best = dia_best_beat(problem, refined->emulator, &refined->best);
    if (problem->beating && !dia_beat_check(problem, refined, &beat, progress, &failure) &&
        dia_progress_cancelled(progress, error))
        return NULL;
    DiaEstimate *estimate =
        conclude(problem, evidence, refined, &beat, problem->beating ? BEATING_SAMPLES : SAMPLES, NULL);
    if (failure && estimate->beat.known)
        estimate->flags[DIA_FLAG_BEAT_UNSOLVED] = dia_message(beat_unsolved, failure->message);
    return estimate;
}

/* The paper's inverse network reads the quadratic of an unloaded ventricle's curve. */
static void ask_nn9(DiaEstimate *estimate, const DiaProblem *problem)
{
    const DiaModel *model =
        estimate->population || problem->stated.pressure_mmhg > 0 ? NULL : dia_model_bundled("NN9", NULL);
    if (!model)
        return;
    DiaQuery query = dia_query_empty();
    query.shape =
        dia_heart_shape(&(DiaHeart){.shape = problem->shape, .cavity_ml = estimate->end_diastole.volume_ml});
    query.quadratic = dia_protocol_curve(estimate->filling).quadratic;
    DiaPrediction prediction;
    if (dia_predict(model, &query, &prediction, NULL))
        memcpy(estimate->instant, prediction.material.values, sizeof estimate->instant);
}

static DiaEstimate *run_symmetric(DiaProblem *problem, const DiaEvidence *evidence, DiaProgress *progress,
                                  GError **error)
{
    g_auto(DiaRefined) refined = {0};
    g_autofree char *excess = dia_problem_excess(problem);
    g_autoptr(DiaEmulator) network = excess ? NULL : dia_emulator_from_network(&problem->shape, NULL);
    gboolean by_network = network && dia_refine(problem, network, NULL, &refined, progress, NULL);
    if (dia_progress_cancelled(progress, error) ||
        (!by_network && !dia_refine_by_solves(problem, &refined, progress, error)))
        return NULL;
    DiaEstimate *estimate = check_and_conclude(problem, evidence, &refined, progress, error);
    if (!estimate)
        return NULL;
    if (by_network)
        estimate->network_gap_ml = dia_emulator_gap_ml(problem, network, &refined);
    ask_nn9(estimate, problem);
    return estimate;
}

/* The share of the patient-specific wall's unloading that the symmetric shape lacks, with the same material.
 */
static double unloading_change(const DiaEmulator *symmetric, const DiaRefined *patient_specific)
{
    DiaEmulation response;
    dia_emulator_respond(symmetric, &patient_specific->best.setting, 1, 0, &response);
    double unloading =
        patient_specific->best.log_edv_ml - log(dia_filling_volume_ml(patient_specific->filling, 0));
    return fabs(unloading + response.outputs[0][0]) / fmax(unloading, 0.05);
}

DiaEstimate *dia_estimate_run(const DiaHeart *heart, const DiaEvidence *evidence, DiaProgress *progress,
                              GError **error)
{
    g_auto(DiaProblem) problem = {0};
    if (!dia_problem_init(&problem, heart, evidence, error))
        return NULL;
    g_autoptr(DiaEstimate) symmetric = run_symmetric(&problem, evidence, progress, error);
    if (!symmetric || !heart->patient_specific)
        return g_steal_pointer(&symmetric);

    g_auto(DiaRefined) refined = {0};
    g_autoptr(GError) failure = NULL;
    if (!dia_refine(&problem, symmetric->emulator, heart->patient_specific, &refined, progress, &failure)) {
        if (dia_progress_cancelled(progress, error))
            return NULL;
        symmetric->flags[DIA_FLAG_NO_3D] = dia_message(unsolved_in_3d, failure->message);
        return g_steal_pointer(&symmetric);
    }
    dia_problem_set_patient_specific(&problem, unloading_change(symmetric->emulator, &refined));
    DiaEstimate *estimate = check_and_conclude(&problem, evidence, &refined, progress, error);
    if (!estimate)
        return NULL;
    estimate->patient_specific = TRUE;
    estimate->network_gap_ml = symmetric->network_gap_ml;
    memcpy(estimate->instant, symmetric->instant, sizeof estimate->instant);
    for (int i = 0; i < DIA_RESULT_COUNT; i++)
        estimate->symmetric[i] = symmetric->results[i].value;
    return estimate;
}

/* Solves alone cover only the curve that they were made for. */
static gboolean still_serves(const DiaEstimate *previous, const DiaProblem *problem, gboolean in_range)
{
    const DiaEmulator *emulator = previous->emulator;
    return emulator && dia_emulator_suits(emulator, &problem->shape) && !previous->patient_specific &&
           emulator->kind->is_network == in_range && problem->top_mmhg <= 1.2 * emulator->top_mmhg;
}

DiaEstimate *dia_estimate_quick(const DiaHeart *heart, const DiaEvidence *evidence,
                                const DiaEstimate *previous, GError **error)
{
    g_auto(DiaProblem) problem = {0};
    if (previous && previous->recorded && previous->recorded->beats)
        problem.beats = dia_fitted_beats_ref(previous->recorded->beats);
    if (!dia_problem_init(&problem, heart, evidence, error))
        return NULL;
    g_autofree char *excess = dia_problem_excess(&problem);
    gboolean kept = previous && still_serves(previous, &problem, !excess);
    if (excess && !kept)
        return dia_fail_null(error, DIA_ERROR_NO_SOLUTION,
                             _("This heart is outside the network’s range (%s)."), excess);
    g_auto(DiaRefined) refined = {.emulator = kept ? dia_emulator_ref(previous->emulator)
                                                   : dia_emulator_from_network(&problem.shape, error)};
    if (!refined.emulator)
        return NULL;
    /* The beat's correction hardly depends on the shape. */
    if (previous && previous->beat_correction)
        problem.pump.heart.correction = previous->beat_correction->wall;
    refined.best = dia_best_estimate(&problem, refined.emulator);
    refined.best = dia_best_beat(&problem, refined.emulator, &refined.best);
    gboolean costly = problem.beating || problem.count > MANY_POINTS || problem.beats;
    return conclude(&problem, evidence, &refined, &(DiaCheckedBeat){0},
                    costly ? DIA_SHOWN_SAMPLES : QUICK_SAMPLES, previous);
}

DiaFilling *dia_estimate_filling(const DiaEstimate *estimate, const DiaHeart *heart, DiaProgress *progress,
                                 GError **error)
{
    if (estimate->filling)
        return dia_filling_ref(estimate->filling);
    g_autoptr(DiaWall) wall = estimate->patient_specific && heart->patient_specific
                                  ? dia_wall_ref(heart->patient_specific)
                                  : dia_wall_from_shape(&heart->shape);
    return dia_fill_imaged(wall, estimate->end_diastole, &estimate->material,
                           estimate->pressure_mmhg[DIA_CURVE_POINTS - 1], NULL, progress, error);
}

double dia_estimate_along_curve(const DiaEstimate *estimate, const double *values, double pressure_mmhg)
{
    double place = pressure_mmhg / estimate->pressure_mmhg[DIA_CURVE_POINTS - 1] * (DIA_CURVE_POINTS - 1);
    int before = (int)CLAMP(place, 0, DIA_CURVE_POINTS - 2);
    return values[before] + (place - before) * (values[before + 1] - values[before]);
}
