#include "estimate/refine.h"

#include "base/error.h"
#include "estimate/descent.h"

#define AGREEMENT 0.001 /* of the cavity, between one round's curve and the next */
#define MOST_ROUNDS 3

void dia_refined_clear(DiaRefined *refined)
{
    g_clear_pointer(&refined->emulator, dia_emulator_unref);
    g_clear_pointer(&refined->filling, dia_filling_unref);
}

DiaFilling *dia_fill_imaged(const DiaWall *wall, DiaPoint end_diastole, const DiaMaterial *material,
                            double top_mmhg, DiaProgress *progress, GError **error)
{
    g_autoptr(DiaWall) scaled = dia_wall_holding(wall, end_diastole.volume_ml);
    DiaFillingProblem problem = {
        scaled, end_diastole.pressure_mmhg, *material, dia_fibres_default, top_mmhg, .stress = TRUE};
    return dia_filling_solve(&problem, progress, error);
}

DiaFilling *dia_member_solve(const DiaProblem *problem, const DiaWall *lopsided, const DiaMember *member,
                             DiaSolved *solved, double knots_mmhg, DiaProgress *progress, GError **error)
{
    const DiaSetting *setting = &member->setting;
    DiaShape shape = dia_shape_thickened(&problem->shape, exp(setting->at[DIA_SETTING_THICKNESS]));
    DiaMaterial material = dia_prior_material(setting->at);
    DiaPoint end_diastole = {setting->at[DIA_SETTING_MMHG], exp(member->log_cavity_ml)};
    g_autoptr(DiaWall) wall = lopsided ? dia_wall_ref(lopsided) : dia_wall_from_shape(&shape);
    DiaFilling *filling =
        dia_fill_imaged(wall, end_diastole, &material, fmax(problem->top_mmhg, knots_mmhg), progress, error);
    if (!filling)
        return NULL;
    solved->setting = *setting;
    dia_clinic_outputs(filling, knots_mmhg, solved->outputs);
    for (int i = 0; i < DIA_CLINIC_OUTPUTS; i++)
        solved->outputs[i] = log(solved->outputs[i]);
    return filling;
}

static double curve_gap_ml(double top_mmhg, const DiaMember *member, const DiaFilling *filling)
{
    DiaSpline spline = dia_spline(top_mmhg);
    double gap_ml = 0;
    for (int i = 0; i < DIA_CURVE_POINTS; i++) {
        double mmhg = top_mmhg * i / (DIA_CURVE_POINTS - 1);
        DiaPlace place = dia_spline_place(&spline, mmhg);
        gap_ml = fmax(gap_ml, fabs(exp(dia_member_log_ml(member, &place, NULL)) -
                                   dia_filling_volume_ml(filling, mmhg)));
    }
    return gap_ml;
}

double dia_emulator_gap_ml(const DiaProblem *problem, const DiaEmulator *emulator, const DiaRefined *refined)
{
    DiaMember member = dia_member_at(problem, emulator, refined->best.unknowns);
    return curve_gap_ml(dia_emulator_top_mmhg(emulator), &member, refined->filling);
}

gboolean dia_refined_agrees(const DiaProblem *problem, const DiaMember *member, const DiaRefined *refined)
{
    return curve_gap_ml(dia_emulator_top_mmhg(refined->emulator), member, refined->filling) <
           AGREEMENT * problem->stated.volume_ml;
}

gboolean dia_refine(const DiaProblem *problem, const DiaEmulator *emulator, const DiaWall *lopsided,
                    DiaRefined *refined, DiaProgress *progress, GError **error)
{
    for (int round = 0; round < MOST_ROUNDS; round++) {
        DiaMember best = dia_posterior_best(problem, round ? refined->emulator : emulator);
        if (round && dia_refined_agrees(problem, &best, refined))
            break;
        DiaSolved solved;
        DiaFilling *filling =
            dia_member_solve(problem, lopsided, &best, &solved, dia_emulator_top_mmhg(emulator), progress,
                             round ? NULL : error);
        if (!filling)
            return round > 0 && !dia_progress_cancelled(progress, error);
        dia_refined_clear(refined);
        *refined = (DiaRefined){dia_emulator_corrected(emulator, &solved), best, filling};
    }
    return TRUE;
}
