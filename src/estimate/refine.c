#include "estimate/refine.h"

#include "base/error.h"
#include "estimate/mode.h"

/* Gaps between the solved curve and the best one that it leads to, as shares of the cavity: */
#define AGREEMENT 0.001 /* is sought for USUAL_ROUNDS, */
#define NEAR 0.01       /* and then this for the rest. */
#define TOO_FAR 0.04
#define USUAL_ROUNDS 3
#define MOST_ROUNDS 6
#define LEAST_SHARE 0.25 /* of a move */

void dia_refined_clear(DiaRefined *refined)
{
    g_clear_pointer(&refined->emulator, dia_emulator_unref);
    g_clear_pointer(&refined->filling, dia_filling_unref);
}

DiaFilling *dia_fill_imaged(const DiaWall *wall, DiaPoint end_diastole, const DiaMaterial *material,
                            double top_mmhg, const DiaFilling *near, DiaProgress *progress, GError **error)
{
    g_autoptr(DiaWall) scaled = dia_wall_holding(wall, end_diastole.volume_ml);
    DiaFillingProblem problem = {.wall = scaled,
                                 .imaged_mmhg = end_diastole.pressure_mmhg,
                                 .tissue = dia_tissue_muscle(material),
                                 .fibres = dia_fibres_default,
                                 .max_mmhg = top_mmhg,
                                 .stress = TRUE,
                                 .near = near};
    return dia_filling_solve(&problem, progress, error);
}

DiaFilling *dia_sample_solve(const DiaSolving *solving, const DiaSample *sample, const DiaFilling *near,
                             DiaSolved *solved, GError **error)
{
    const DiaProblem *problem = solving->problem;
    const DiaSetting *setting = &sample->setting;
    DiaShape shape = dia_shape_thickened(&problem->shape, exp(setting->at[DIA_UNKNOWN_THICKNESS]));
    DiaMaterial material = dia_prior_material(setting->at);
    DiaPoint end_diastole = dia_sample_end_diastole(sample);
    g_autoptr(DiaWall) wall =
        solving->patient_specific ? dia_wall_ref(solving->patient_specific) : dia_wall_from_shape(&shape);
    DiaFilling *filling =
        dia_fill_imaged(wall, end_diastole, &material, fmax(problem->top_mmhg, solving->knots_mmhg), near,
                        solving->progress, error);
    if (!filling)
        return NULL;
    solved->setting = *setting;
    dia_clinic_outputs(filling, solving->knots_mmhg, solved->outputs);
    for (int i = 0; i < DIA_CLINIC_OUTPUTS; i++)
        solved->outputs[i] = log(solved->outputs[i]);
    return filling;
}

static double curve_gap_ml(const DiaEmulator *emulator, const DiaSample *sample, const DiaFilling *filling)
{
    double gap_ml = 0;
    for (int i = 0; i < DIA_CURVE_POINTS; i++) {
        double mmhg = emulator->top_mmhg * i / (DIA_CURVE_POINTS - 1);
        DiaPlace place = dia_spline_place(&emulator->spline, mmhg);
        gap_ml = fmax(gap_ml, fabs(exp(dia_sample_log_ml(sample, &place, NULL)) -
                                   dia_filling_volume_ml(filling, mmhg)));
    }
    return gap_ml;
}

double dia_emulator_gap_ml(const DiaProblem *problem, const DiaEmulator *emulator, const DiaRefined *refined)
{
    DiaSample sample = dia_sample_at(&problem->prior, emulator, refined->best.scores);
    return curve_gap_ml(emulator, &sample, refined->filling);
}

/* Between this sample's curve and the solved one, as a share of the cavity. */
static double gap_share(const DiaProblem *problem, const DiaSample *sample, const DiaRefined *refined)
{
    return curve_gap_ml(refined->emulator, sample, refined->filling) / problem->stated.volume_ml;
}

gboolean dia_refined_agrees(const DiaProblem *problem, const DiaSample *sample, const DiaRefined *refined)
{
    return gap_share(problem, sample, refined) < AGREEMENT;
}

static DiaSample sample_toward(const DiaProblem *problem, const DiaRefined *from, const DiaSample *to,
                               double share)
{
    double scores[DIA_UNKNOWN_COUNT];
    for (int i = 0; i < DIA_UNKNOWN_COUNT; i++)
        scores[i] = (1 - share) * from->best.scores[i] + share * to->scores[i];
    return dia_sample_at(&problem->prior, from->emulator, scores);
}

/* A shift misjudges how the solved wall responds to the material, so a move that fails or overshoots is
 * halved. */
gboolean dia_refine(const DiaProblem *problem, const DiaEmulator *emulator, const DiaWall *patient_specific,
                    DiaRefined *refined, DiaProgress *progress, GError **error)
{
    double gap = INFINITY, share = 1;
    DiaSolving solving = {.problem = problem,
                          .patient_specific = patient_specific,
                          .knots_mmhg = emulator->top_mmhg,
                          .progress = progress};
    DiaSample wanted = dia_best_estimate(problem, emulator);
    for (int round = 0;
         round < MOST_ROUNDS && share >= LEAST_SHARE && gap > (round < USUAL_ROUNDS ? AGREEMENT : NEAR);
         round++) {
        g_auto(DiaRefined) trial = {.best = round ? sample_toward(problem, refined, &wanted, share) : wanted};
        DiaSolved solved;
        trial.filling =
            dia_sample_solve(&solving, &trial.best, refined->filling, &solved, round ? NULL : error);
        if (!trial.filling && (round == 0 || dia_progress_cancelled(progress, error)))
            return FALSE;
        if (!trial.filling) {
            share /= 2;
            continue;
        }
        trial.emulator = dia_emulator_corrected(emulator, &solved);
        DiaSample next = dia_best_estimate(problem, trial.emulator);
        double next_gap = gap_share(problem, &next, &trial);
        share /= next_gap < gap / 2 ? 1 : 2;
        if (next_gap < gap) {
            DiaRefined worse = *refined;
            *refined = trial;
            trial = worse;
            wanted = next;
            gap = next_gap;
        }
    }
    return gap <= TOO_FAR ||
           dia_fail(error, DIA_ERROR_NO_SOLUTION,
                    _("No material that was tried gives this wall a curve that matches the evidence."));
}
