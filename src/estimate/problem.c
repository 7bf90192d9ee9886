#include "estimate/problem.h"

#include "base/error.h"

#define MOST_PRESSURE_LOG_SD 0.6
#define THICKNESS_SD 0.1
/* Shares of the cavity. */
#define MOST_VOLUME_SD 0.25
#define MOST_USUAL_VOLUME_SD 0.1 /* a mouse's volumes are not off by 5 mL */
#define VOLUME_FLOOR 0.001       /* what the solver itself is good to */

#define MOST_POPULATION_MMHG 40.0
#define MOST_UNLOADING_CHANGE 0.3

#define LISTED(name) &dia_observation_##name,
static const DiaObservation *const observations[] = {DIA_OBSERVATIONS(LISTED)};
G_STATIC_ASSERT(G_N_ELEMENTS(observations) <= DIA_MAX_OBSERVED);

/* SDs of the model discrepancy. The toe's is skewed: a patient-specific wall often unloads much further than
 * the symmetric one, and never much less. */
typedef struct {
    double gain, bend, toe, toe_skew, stress;
} Discrepancy;

/* From the benchmarks estimate_network, estimate_shape_corrected and estimate_shape_acdc. */
static const Discrepancy of_network = {.gain = 0.005, .bend = 0.003, .stress = 0.01};
static const Discrepancy of_patient_specific = {
    .gain = 0.035, .bend = 0.015, .toe = 0.18, .toe_skew = 0.3, .stress = 0.06};
static const Discrepancy of_symmetric = {
    .gain = 0.055, .bend = 0.02, .toe = 0.1, .toe_skew = 1, .stress = 0.13};

/* Fibres that are off by 10° at each surface, from the benchmark estimate_fibres. A typed shape's are exact.
 */
static const Discrepancy of_fibres = {.gain = 0.04, .toe = 0.05, .stress = 0.035};

static Discrepancy with_fibres(Discrepancy sd)
{
    sd.gain = hypot(sd.gain, of_fibres.gain);
    sd.toe = hypot(sd.toe, of_fibres.toe);
    sd.stress = hypot(sd.stress, of_fibres.stress);
    return sd;
}

static void set_discrepancy(DiaPrior *prior, Discrepancy sd)
{
    prior->of[DIA_UNKNOWN_CURVE_GAIN].sd = sd.gain;
    prior->of[DIA_UNKNOWN_CURVE_BEND].sd = sd.bend;
    prior->of[DIA_UNKNOWN_CURVE_TOE].sd = sd.toe;
    prior->of[DIA_UNKNOWN_CURVE_TOE].skew = sd.toe_skew;
    prior->of[DIA_UNKNOWN_STRESS_GAIN] = dia_log_normal(1, sd.stress);
}

/* The unloaded wall must crease to hold each bump of the image, so it depends on detail that no image has.
 * The 3D correction near zero pressure is therefore as uncertain as it is large. */
void dia_problem_set_patient_specific(DiaProblem *problem, double unloading_change)
{
    Discrepancy sd = with_fibres(of_patient_specific);
    sd.toe = hypot(sd.toe, fmin(unloading_change, MOST_UNLOADING_CHANGE));
    set_discrepancy(&problem->prior, sd);
}

static void set_prior(DiaProblem *problem, const DiaEvidence *evidence)
{
    DiaPrior *prior = &problem->prior;
    double edv = problem->stated.volume_ml;
    *prior = dia_prior(evidence->locked);
    prior->of[DIA_UNKNOWN_OUTSIDE_FOLLOWING] = evidence->trace.count && evidence->trace.kind == DIA_TRACE_LIMB
                                                   ? DIA_FOLLOWING_ON_A_CURVE
                                                   : DIA_FOLLOWING_IN_A_BEAT;
    dia_outside_set_priors(&problem->outside, prior, dia_evidence_edp_mmhg(evidence),
                           dia_evidence_edp_sd_mmhg(evidence), 0);
    DiaMarginal *across = &prior->of[DIA_UNKNOWN_EDP];
    if (!dia_evidence_has_edp(evidence) && dia_evidence_has_cuff(evidence) && across->median > 0)
        *across = dia_log_normal(across->median, fmin(across->sd / across->median, MOST_PRESSURE_LOG_SD));
    prior->of[DIA_UNKNOWN_THICKNESS].sd = problem->fitted ? THICKNESS_SD : 0;
    prior->of[DIA_UNKNOWN_EDV] = dia_log_normal(edv, fmin(problem->image_sd_ml / edv, MOST_VOLUME_SD));
    set_discrepancy(prior, problem->fitted ? with_fibres(of_symmetric) : of_network);
}

DiaPoint dia_problem_point(const DiaProblem *problem, const double *values, int index)
{
    DiaPoint point = problem->points[index];
    if (index >= problem->count - problem->across_count)
        return point;
    if (index < problem->trace_count)
        point = dia_catheter_correct(&problem->catheter, values, point);
    DiaPressures pressures = dia_outside_pressures(&problem->outside, values);
    return (DiaPoint){dia_pressure_across(&pressures, point.pressure_mmhg), point.volume_ml};
}

static double usual_mmhg(const DiaProblem *problem, int index)
{
    double medians[DIA_UNKNOWN_COUNT];
    for (int i = 0; i < DIA_UNKNOWN_COUNT; i++)
        medians[i] = problem->prior.of[i].median;
    return dia_problem_point(problem, medians, index).pressure_mmhg;
}

gboolean dia_problem_init(DiaProblem *problem, const DiaHeart *heart, const DiaEvidence *evidence,
                          GError **error)
{
    if (!dia_evidence_check(evidence, error) || !dia_shape_check(&heart->shape, error))
        return FALSE;
    DiaHeart scaled = *heart;
    scaled.cavity_ml = isnan(evidence->edv_ml) ? dia_heart_cavity_ml(heart) : evidence->edv_ml;
    double edp = dia_evidence_transmural_mmhg(evidence), sd_ml = dia_evidence_volume_sd_ml(evidence);
    if (isnan(evidence->volume_sd_ml))
        sd_ml = fmin(sd_ml, MOST_USUAL_VOLUME_SD * scaled.cavity_ml);
    *problem = (DiaProblem){
        .shape = dia_heart_shape(&scaled),
        .fitted = heart->fitted,
        .what_if = evidence->across_count > 0 || !isnan(evidence->edv_ml),
        .stated = {edp, scaled.cavity_ml},
        .image_sd_ml = heart->fitted ? sd_ml : 0,
        .sd_ml = fmax(sd_ml, VOLUME_FLOOR * scaled.cavity_ml),
        .sd_mmhg = dia_evidence_pressure_sd_mmhg(evidence),
        .top_mmhg = fmax(edp, DIA_CLINIC_TOP_MMHG),
        .systole = {.esv_ml = evidence->esv_ml * (scaled.cavity_ml / dia_heart_cavity_ml(heart)),
                    .heart_rate_bpm = evidence->heart_rate_bpm,
                    .pressure = evidence->cuff},
        .outside.stated_mmhg = evidence->outside_mmhg,
        .catheter.offset_ml = NAN,
        .beats = problem->beats,
    };
    set_prior(problem, evidence);
    for (gsize i = 0; i < G_N_ELEMENTS(observations); i++) {
        DiaObserved observed = {.kind = observations[i]};
        gboolean sound = observed.kind->prepare(problem, evidence, &observed, error);
        if (observed.unknowns)
            problem->observed[problem->observed_count++] = observed;
        else
            g_free(observed.data);
        if (!sound)
            return FALSE;
    }
    for (int i = 0; i < problem->count; i++)
        problem->top_mmhg = fmax(problem->top_mmhg, usual_mmhg(problem, i));
    problem->top_mmhg = 3 * ceil(problem->top_mmhg / 3 - 1e-9);
    return problem->count > 0 ||
           dia_evidence_edp_mmhg(evidence) <= MOST_POPULATION_MMHG + fmax(evidence->outside_mmhg, 0) ||
           dia_fail(error, DIA_ERROR_NO_SOLUTION,
                    _("The population’s curve says nothing of a ventricle at %.3g mmHg: check the pressure, "
                      "or add a measured point."),
                    dia_evidence_edp_mmhg(evidence));
}

void dia_problem_clear(DiaProblem *problem)
{
    while (problem->observed_count > 0)
        g_free(problem->observed[--problem->observed_count].data);
    g_clear_pointer(&problem->catheter.disagreement, dia_message_unref);
    g_clear_pointer(&problem->catheter.contradiction, dia_message_unref);
    g_clear_pointer(&problem->beats, dia_fitted_beats_unref);
}

int dia_problem_find(const DiaProblem *problem, const DiaObservation *kind)
{
    for (int i = 0; i < problem->observed_count; i++)
        if (problem->observed[i].kind == kind)
            return i;
    return -1;
}

char *dia_problem_excess(const DiaProblem *problem)
{
    DiaMaterial locked = dia_prior_material(problem->prior.material.locked_log);
    /* Noise may put a point just past the network's last knot, where its curve still holds. */
    double mmhg = problem->stated.pressure_mmhg;
    for (int i = 0; i < problem->count; i++)
        if (usual_mmhg(problem, i) > 1.1 * DIA_CLINIC_TOP_MMHG)
            mmhg = fmax(mmhg, usual_mmhg(problem, i));
    return dia_clinic_excess(&problem->shape, &locked, mmhg);
}
