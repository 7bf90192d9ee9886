/* The stages of a case. Each fills in its own results, in a copy that no other thread has seen yet. */
#include "base/error.h"
#include "case/case.h"
#include "case/crop.h"
#include "case/end-systole.h"
#include "case/frames.h"
#include "model/curve.h"

#define HARMONICS_OF_A_SHAPE 2 /* in 3D, a typed shape is free to lose its symmetry */

typedef struct {
    DiaCase *heart;
    DiaEvidence evidence; /* with the frames' points, and what was dragged */
    gboolean quick;
    DiaProgress *progress;
} Job;

static void run_fit(const Job *job, GError **error)
{
    DiaCase *heart = job->heart;
    if (heart->saved_fit && !heart->saved_by_hand)
        heart->automatic = dia_fit_ref(heart->saved_fit);
    else if (heart->inputs.segmentation)
        heart->automatic = dia_fit_end_diastole(heart->inputs.segmentation, &heart->inputs.fit,
                                                &heart->inputs.frames, error);
}

static void run_underlay(const Job *job, GError **error)
{
    DiaCase *heart = job->heart;
    if (heart->inputs.grey && heart->automatic)
        heart->underlay = dia_case_crop_grey(heart, -1, error);
}

static void run_cine(const Job *job, GError **error)
{
    DiaCase *heart = job->heart;
    if (heart->automatic)
        heart->cine = dia_cine_fit(heart->automatic, &heart->inputs.fit, &heart->inputs.frames);
}

static void run_function(const Job *job, GError **error)
{
    DiaCase *heart = job->heart;
    if (heart->cine)
        heart->function = dia_function_measure(heart->cine, dia_inputs_heart_rate(&heart->inputs));
    if (dia_case_is_end_systolic(heart))
        dia_function_take_as_end_systole(heart->function);
    if (heart->function)
        dia_case_warn_of_end_systole(heart, &heart->function->warnings);
}

static void run_shape(const Job *job, GError **error)
{
    DiaCase *heart = job->heart;
    const DiaInputs *inputs = &heart->inputs;
    if (heart->automatic && !inputs->shape_by_hand)
        heart->fit = dia_fit_ref(heart->automatic);
    else if (heart->automatic && heart->saved_fit && heart->saved_by_hand)
        heart->fit = dia_fit_ref(heart->saved_fit);
    else if ((heart->automatic || !inputs->segmentation) && dia_shape_check(&inputs->shape, error))
        heart->fit = heart->automatic ? dia_fit_with_shape(heart->automatic, &inputs->shape) : NULL;
}

/* An unloaded ventricle with no points says nothing about its material. */
static gboolean can_estimate(const DiaEvidence *evidence)
{
    double edp_mmhg = dia_evidence_edp_mmhg(evidence);
    return !isnan(edp_mmhg) && (edp_mmhg != 0 || dia_evidence_has_points(evidence));
}

static gboolean is_saved_heart(const DiaHeart *saved, const DiaHeart *now)
{
    for (int i = 0; i < DIA_SHAPE_COUNT; i++)
        if (fabs(now->shape.values[i] - saved->shape.values[i]) > 1e-3 * fabs(saved->shape.values[i]))
            return FALSE;
    return fabs(now->cavity_ml - saved->cavity_ml) <= 1e-4 * saved->cavity_ml;
}

static void run_estimate(const Job *job, GError **error)
{
    DiaCase *heart = job->heart;
    const DiaEvidence *evidence = &job->evidence;
    g_clear_pointer(&heart->estimate, dia_estimate_unref);
    if (!dia_case_has_anatomy(heart) || !dia_case_check_early(heart, error) || !can_estimate(evidence) ||
        !dia_case_check_end_diastole(heart, error))
        return;
    DiaHeart imaged = dia_case_heart(heart);
    heart->outdated = heart->saved && !is_saved_heart(&heart->saved_heart, &imaged);
    if (heart->saved && !heart->outdated) {
        heart->estimate = dia_estimate_ref(heart->saved);
        return;
    }
    if (job->quick) {
        heart->provisional[DIA_STAGE_ESTIMATE] = TRUE;
        imaged.patient_specific = NULL;
        heart->estimate = dia_estimate_quick(&imaged, evidence, heart->earlier, NULL);
    }
    if (!heart->estimate)
        heart->estimate = dia_estimate_run(&imaged, evidence, job->progress, error);
}

static DiaWall *wall_holding(const DiaHeart *imaged, double cavity_ml)
{
    g_autoptr(DiaWall) wall = imaged->patient_specific ? dia_wall_ref(imaged->patient_specific)
                                                       : dia_wall_from_shape(&imaged->shape);
    return dia_wall_holding(wall, cavity_ml);
}

DiaWall *dia_case_wall(const DiaCase *heart)
{
    DiaHeart imaged = dia_case_heart(heart);
    return wall_holding(&imaged, dia_heart_cavity_ml(&imaged));
}

gboolean dia_case_is_image(const DiaCase *heart)
{
    const DiaImage *segmentation = heart->inputs.segmentation;
    return segmentation && !(segmentation->mesh && segmentation->mesh->solid);
}

DiaFillingProblem dia_case_filling_problem(const DiaCase *heart, double imaged_mmhg)
{
    const DiaInputs *inputs = &heart->inputs;
    const DiaMaterial *usual = &dia_material_sets[imaged_mmhg > 0 ? DIA_SET_TYPICAL : DIA_SET_GAO].material;
    g_autoptr(DiaWall) wall = dia_case_wall(heart);
    gboolean free_shape = inputs->fit.patient_specific && !inputs->segmentation;
    return (DiaFillingProblem){
        .wall = free_shape ? dia_wall_with_harmonics(wall, HARMONICS_OF_A_SHAPE) : dia_wall_ref(wall),
        .imaged_mmhg = imaged_mmhg,
        .tissue = dia_tissue_muscle(inputs->material_by_hand ? &inputs->material : usual),
        .fibres = inputs->fibres};
}

static DiaFilling *solve(const Job *job, const DiaHeart *imaged, DiaPoint end_diastole, DiaMaterial material,
                         GError **error)
{
    g_autoptr(DiaWall) wall = wall_holding(imaged, end_diastole.volume_ml);
    DiaFillingProblem problem = {.wall = wall,
                                 .imaged_mmhg = end_diastole.pressure_mmhg,
                                 .tissue = dia_tissue_muscle(&material),
                                 .fibres = job->heart->inputs.fibres,
                                 .max_mmhg = DIA_CURVE_MMHG,
                                 .stress = TRUE};
    return dia_filling_solve(&problem, job->progress, error);
}

static DiaFilling *fill_estimated(const Job *job, DiaHeart *imaged, GError **error)
{
    const DiaEstimate *estimate = job->heart->estimate;
    if (!estimate->patient_specific)
        imaged->patient_specific = NULL;
    if (dia_numbers_same(job->heart->inputs.fibres.values, dia_fibres_default.values, DIA_FIBRES_COUNT) &&
        estimate->patient_specific == (imaged->patient_specific != NULL))
        return dia_estimate_filling(estimate, imaged, job->progress, error);
    return solve(job, imaged, estimate->end_diastole, estimate->material, error);
}

static DiaFilling *fill_assumed(const Job *job, const DiaHeart *imaged, GError **error)
{
    const DiaInputs *inputs = &job->heart->inputs;
    const DiaEvidence *evidence = &job->evidence;
    DiaPoint end_diastole = {0, isnan(evidence->edv_ml) ? dia_heart_cavity_ml(imaged) : evidence->edv_ml};
    if (can_estimate(evidence)) {
        if (!dia_evidence_check(evidence, error))
            return NULL;
        end_diastole.pressure_mmhg = dia_evidence_transmural_mmhg(evidence);
    }
    DiaMaterial material =
        inputs->material_by_hand ? inputs->material : dia_material_sets[DIA_SET_GAO].material;
    return dia_material_check(&material, error) ? solve(job, imaged, end_diastole, material, error) : NULL;
}

static void run_filling(const Job *job, GError **error)
{
    DiaCase *heart = job->heart;
    const DiaInputs *inputs = &heart->inputs;
    g_clear_pointer(&heart->filling, dia_filling_unref);
    if (!dia_case_has_anatomy(heart) ||
        (inputs->segmentation && isnan(dia_evidence_edp_mmhg(&job->evidence))) ||
        !dia_case_check_end_diastole(heart, error))
        return;
    DiaHeart imaged = dia_case_heart(heart);
    gboolean estimated = !inputs->material_by_hand && can_estimate(&job->evidence);
    heart->provisional[DIA_STAGE_FILLING] =
        (job->quick && imaged.patient_specific) || (estimated && heart->provisional[DIA_STAGE_ESTIMATE]);
    if (job->quick)
        imaged.patient_specific = NULL;
    if (!estimated)
        heart->filling = fill_assumed(job, &imaged, error);
    else if (heart->estimate)
        heart->filling = fill_estimated(job, &imaged, error);
}

static void run_what_if(const Job *job, GError **error)
{
    DiaCase *heart = job->heart;
    DiaWhatIf change = heart->inputs.what_if;
    g_clear_pointer(&heart->what_if, dia_filling_unref);
    heart->what_if_mmhg = NAN;
    if (!heart->filling || (change.thickness == 1 && change.stiffness == 1))
        return;
    heart->provisional[DIA_STAGE_WHAT_IF] = heart->provisional[DIA_STAGE_FILLING];
    double volume_ml = dia_filling_volume_ml(heart->filling, dia_case_end_diastole_mmhg(heart));
    heart->what_if = dia_what_if_solve(heart->filling, change, volume_ml, job->progress, error);
    if (heart->what_if)
        heart->what_if_mmhg = dia_filling_pressure_mmhg(heart->what_if, volume_ml);
}

double dia_case_end_diastole_mmhg(const DiaCase *heart)
{
    double imaged_mmhg = dia_filling_problem(heart->filling)->imaged_mmhg;
    return imaged_mmhg > 0 ? imaged_mmhg : DIA_PROTOCOL_MMHG;
}

static const struct {
    void (*run)(const Job *job, GError **error);
    const char *doing; /* NULL for a stage that is over at once, or reports for itself */
} stages[DIA_STAGE_COUNT] = {
    [DIA_STAGE_FIT] = {run_fit, N_("Fitting the ventricle")},
    [DIA_STAGE_UNDERLAY] = {run_underlay},
    [DIA_STAGE_CINE] = {run_cine},
    [DIA_STAGE_FUNCTION] = {run_function},
    [DIA_STAGE_SHAPE] = {run_shape},
    [DIA_STAGE_ESTIMATE] = {run_estimate},
    [DIA_STAGE_FILLING] = {run_filling},
    [DIA_STAGE_WHAT_IF] = {run_what_if},
};

static DiaCase *run(const DiaCase *from, DiaStage last, gboolean quick, DiaProgress *progress, GError **error)
{
    g_autoptr(DiaCase) heart = dia_case_edit(from, &from->inputs);
    for (DiaStage stage = 0; stage <= last && !dia_progress_cancelled(progress, NULL); stage++) {
        if (heart->done[stage] && (quick || !heart->provisional[stage]))
            continue;
        if (stages[stage].doing)
            dia_progress_report(progress, _(stages[stage].doing), 0);
        heart->provisional[stage] = FALSE;
        g_clear_error(&heart->errors[stage]);
        const Job job = {heart, dia_case_evidence(heart), quick, progress};
        stages[stage].run(&job, &heart->errors[stage]);
        heart->done[stage] = TRUE;
    }
    return dia_progress_cancelled(progress, error) ? NULL : g_steal_pointer(&heart);
}

DiaCase *dia_case_run(const DiaCase *heart, DiaStage last, DiaProgress *progress, GError **error)
{
    return run(heart, last, FALSE, progress, error);
}

DiaCase *dia_case_run_quick(const DiaCase *heart, DiaStage last, DiaProgress *progress, GError **error)
{
    return run(heart, last, TRUE, progress, error);
}

DiaCase *dia_case_complete(const DiaCase *heart, DiaStage last, DiaProgress *progress, GError **error)
{
    g_autoptr(DiaCase) result = dia_case_run(heart, last, progress, error);
    for (DiaStage stage = 0; result && stage <= last; stage++) {
        if (result->errors[stage]) {
            g_propagate_error(error, g_error_copy(result->errors[stage]));
            return NULL;
        }
    }
    return g_steal_pointer(&result);
}
