#include "estimate/summary.h"

#include "mechanics/filling.h"

#define REPORTED_STRETCH 1.1
#define LAST_STRETCH 1.2

/* A parameter is determined once the data have at least halved the prior's spread. */
#define DETERMINED_SHARE 0.5
#define MOVED_SDS 0.3

static DiaInterval exp_interval(DiaInterval logs)
{
    return (DiaInterval){exp(logs.value), exp(logs.low), exp(logs.high)};
}

typedef struct {
    const DiaPosterior *posterior;
    const DiaSample *best;
    const DiaFilling *filling;
    DiaMaterial *materials; /* [sample] */
    double *numbers;        /* [sample], scratch */
} Summary;

static DiaInterval interval_of(const Summary *summary, double value)
{
    return dia_interval_of(value, summary->numbers, summary->posterior->count);
}

static DiaInterval volume_at(const Summary *summary, double mmhg)
{
    const DiaPosterior *posterior = summary->posterior;
    DiaPlace place = dia_spline_place(&posterior->emulator->spline, mmhg);
    for (int i = 0; i < posterior->count; i++)
        summary->numbers[i] = dia_sample_log_ml(&posterior->samples[i], &place, NULL);
    double value = summary->filling ? log(dia_filling_volume_ml(summary->filling, mmhg))
                                    : dia_sample_log_ml(summary->best, &place, NULL);
    return exp_interval(interval_of(summary, value));
}

static DiaInterval stress_at(const Summary *summary, const DiaMaterial *best, double stretch)
{
    for (int i = 0; i < summary->posterior->count; i++)
        summary->numbers[i] = dia_material_fibre_stress_kpa(&summary->materials[i], stretch);
    return interval_of(summary, dia_material_fibre_stress_kpa(best, stretch));
}

static double sample_stiffness(const DiaSpline *spline, const DiaSample *sample)
{
    DiaPlace place = dia_spline_place(spline, sample->values[DIA_UNKNOWN_EDP]);
    double per_mmhg, ml = exp(dia_sample_log_ml(sample, &place, &per_mmhg));
    return 1 / (ml * fmax(per_mmhg, 1e-6));
}

static DiaInterval chamber_stiffness(const Summary *summary, double edp_mmhg)
{
    const DiaPosterior *posterior = summary->posterior;
    for (int i = 0; i < posterior->count; i++)
        summary->numbers[i] = sample_stiffness(&posterior->emulator->spline, &posterior->samples[i]);
    double value = summary->filling ? dia_filling_stiffness(summary->filling, edp_mmhg)
                                    : sample_stiffness(&posterior->emulator->spline, summary->best);
    return interval_of(summary, value);
}

static DiaInterval wall_stress(const Summary *summary, double edp_mmhg)
{
    for (int i = 0; i < summary->posterior->count; i++)
        summary->numbers[i] = summary->posterior->samples[i].wall_stress_kpa;
    double value = summary->best->wall_stress_kpa;
    if (summary->filling && edp_mmhg > 0) {
        g_autoptr(DiaState) state = dia_filling_state(summary->filling, edp_mmhg);
        value = dia_state_wall_stress_kpa(state);
    }
    return interval_of(summary, value);
}

static double sample_beta(const DiaSample *sample, DiaResult result, const DiaPlace *ends)
{
    double low_ml = exp(dia_sample_log_ml(sample, &ends[0], NULL));
    return dia_result_beta(result, low_ml,
                           fmax(exp(dia_sample_log_ml(sample, &ends[1], NULL)), 1.001 * low_ml));
}

static DiaInterval beta(const Summary *summary, DiaResult result)
{
    const DiaPosterior *posterior = summary->posterior;
    DiaPlace ends[] = {dia_spline_place(&posterior->emulator->spline, DIA_BETA_LOW_MMHG),
                       dia_spline_place(&posterior->emulator->spline, DIA_BETA_HIGH_MMHG)};
    for (int i = 0; i < posterior->count; i++)
        summary->numbers[i] = sample_beta(&posterior->samples[i], result, ends);
    const DiaFilling *filling = summary->filling;
    return interval_of(summary,
                       filling ? dia_result_beta(result, dia_filling_volume_ml(filling, DIA_BETA_LOW_MMHG),
                                                 dia_filling_volume_ml(filling, DIA_BETA_HIGH_MMHG))
                               : sample_beta(summary->best, result, ends));
}

static Summary summary_of(const DiaPosterior *posterior, const DiaSample *best, const DiaFilling *filling)
{
    Summary summary = {.posterior = posterior,
                       .best = best,
                       .filling = filling,
                       .materials = g_new(DiaMaterial, posterior->count),
                       .numbers = g_new(double, posterior->count)};
    for (int i = 0; i < posterior->count; i++)
        summary.materials[i] = dia_prior_material(posterior->samples[i].setting.at);
    return summary;
}

static void summary_clear(Summary *summary)
{
    g_free(summary->materials);
    g_free(summary->numbers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Summary, summary_clear)

static void summarise_results(const Summary *summary, DiaInterval *results)
{
    double edp_mmhg = summary->best->values[DIA_UNKNOWN_EDP];
    DiaMaterial material = dia_prior_material(summary->best->setting.at);
    results[DIA_RESULT_UNLOADED] = volume_at(summary, 0);
    results[DIA_RESULT_CHAMBER_STIFFNESS] = chamber_stiffness(summary, edp_mmhg);
    results[DIA_RESULT_VOLUME_AT_30] = volume_at(summary, 30);
    results[DIA_RESULT_FIBRE_STRESS] = stress_at(summary, &material, REPORTED_STRETCH);
    results[DIA_RESULT_WALL_STRESS] = wall_stress(summary, edp_mmhg);
    results[DIA_RESULT_BETA] = beta(summary, DIA_RESULT_BETA);
    results[DIA_RESULT_BETA_PER_ML] = beta(summary, DIA_RESULT_BETA_PER_ML);
}

/* What the population would give this ventricle, with its pressure measured and nothing else. It has the
 * posterior's draws, so that the two differ by the data alone. */
static void population_results(const DiaProblem *problem, const DiaEvidence *evidence,
                               const DiaPosterior *posterior, DiaInterval *results)
{
    DiaProblem bare = *problem;
    bare.observed_count = bare.beating = 0;
    dia_outside_set_priors(&bare.outside, &bare.prior, dia_evidence_edp_mmhg(evidence),
                           dia_evidence_pressure_sd_mmhg(evidence), 0);
    g_autofree DiaPosterior *population = dia_posterior_sample(&bare, posterior->emulator, posterior->count);
    g_auto(Summary) summary = summary_of(population, &population->mode, NULL);
    summarise_results(&summary, results);
}

/* Wall stress follows from pressure and shape, whatever the material. */
static DiaProvenance wall_stress_provenance(const DiaEstimate *estimate, const DiaEvidence *evidence)
{
    if (estimate->stated.pressure_mmhg == 0)
        return DIA_PROVENANCE_ASSUMED;
    return dia_evidence_has_edp(evidence) || !estimate->population ? DIA_PROVENANCE_ESTIMATED
                                                                   : DIA_PROVENANCE_TYPICAL;
}

/* The curve is the patient's where their data narrowed its stiffness, which needs a pressure that is known.
 * Then so is each result that they narrowed or moved. */
static void label(DiaEstimate *estimate, const DiaProblem *problem, const DiaEvidence *evidence,
                  const DiaPosterior *posterior)
{
    const DiaInterval *results = estimate->results;
    gboolean narrowed[DIA_RESULT_COUNT] = {0}, moved[DIA_RESULT_COUNT] = {0}, locked = TRUE;
    if (problem->count > 0 && !problem->narrow) {
        DiaInterval usual[DIA_RESULT_COUNT];
        population_results(problem, evidence, posterior, usual);
        for (int i = 0; i < DIA_RESULT_COUNT; i++) {
            double spread = dia_interval_spread(usual[i]);
            narrowed[i] = dia_interval_is_narrowed(results[i], spread);
            moved[i] = fabs(log(results[i].value / usual[i].value)) > MOVED_SDS * spread;
        }
        estimate->population = !narrowed[DIA_RESULT_CHAMBER_STIFFNESS] &&
                               !(dia_evidence_has_measured_edp(evidence) &&
                                 (narrowed[DIA_RESULT_BETA] || narrowed[DIA_RESULT_UNLOADED]));
    }
    /* The capacity follows from the imaged volume and β, even where the population's is as narrow. */
    narrowed[DIA_RESULT_VOLUME_AT_30] |= narrowed[DIA_RESULT_BETA] || moved[DIA_RESULT_BETA];
    for (int i = 0; i < DIA_FREE_COUNT; i++)
        locked &= !isnan(evidence->locked[i]);
    DiaProvenance otherwise = locked ? DIA_PROVENANCE_ASSUMED : DIA_PROVENANCE_TYPICAL;
    for (int i = 0; i < DIA_RESULT_COUNT; i++) {
        gboolean own = !locked && !estimate->population && (narrowed[i] || moved[i]);
        estimate->provenance[i] = own ? DIA_PROVENANCE_ESTIMATED : otherwise;
    }
    estimate->provenance[DIA_RESULT_WALL_STRESS] = wall_stress_provenance(estimate, evidence);
}

static void summarise_parameter(const Summary *summary, const DiaProblem *problem, int parameter,
                                DiaEstimate *estimate)
{
    const DiaPosterior *posterior = summary->posterior;
    double sum = 0, squares = 0;
    for (int i = 0; i < posterior->count; i++) {
        double logarithm = posterior->samples[i].setting.at[parameter];
        sum += logarithm / posterior->count;
        squares += logarithm * logarithm / posterior->count;
        summary->numbers[i] = summary->materials[i].values[parameter];
    }
    memcpy(estimate->samples[parameter], summary->numbers, sizeof estimate->samples[parameter]);
    estimate->parameters[parameter] = interval_of(summary, estimate->material.values[parameter]);
    estimate->locked[parameter] = !isnan(problem->prior.material.locked_log[parameter]);
    estimate->determined[parameter] =
        !estimate->population && !estimate->locked[parameter] && !problem->catheter.contradiction &&
        !dia_posterior_unexplained(posterior, problem, &dia_observation_points) &&
        !dia_posterior_unexplained(posterior, problem, &dia_observation_beats) &&
        sqrt(fmax(squares - sum * sum, 0)) <
            DETERMINED_SHARE * dia_material_prior_spread(&problem->prior.material, parameter);
}

static void summarise_curves(const Summary *summary, double top_mmhg, DiaEstimate *estimate)
{
    for (int i = 0; i < DIA_CURVE_POINTS; i++) {
        estimate->pressure_mmhg[i] = top_mmhg * i / (DIA_CURVE_POINTS - 1);
        DiaInterval volume = volume_at(summary, estimate->pressure_mmhg[i]);
        estimate->volume_ml[i] = volume.value;
        estimate->volume_low_ml[i] = volume.low;
        estimate->volume_high_ml[i] = volume.high;
    }
    for (int i = 0; i < DIA_STRETCH_POINTS; i++) {
        estimate->stretch[i] = 1 + (LAST_STRETCH - 1) * i / (DIA_STRETCH_POINTS - 1);
        DiaInterval stress = stress_at(summary, &estimate->material, estimate->stretch[i]);
        estimate->stress_kpa[i] = stress.value;
        estimate->stress_low_kpa[i] = stress.low;
        estimate->stress_high_kpa[i] = stress.high;
    }
}

DiaEstimate *dia_summarise(const DiaProblem *problem, const DiaEvidence *evidence,
                           const DiaPosterior *posterior, const DiaSample *best, const DiaFilling *filling)
{
    DiaEstimate *estimate = dia_estimate_new();
    estimate->population = TRUE;
    estimate->checked = filling != NULL;
    estimate->filling = filling ? dia_filling_ref(filling) : NULL;
    estimate->material = dia_prior_material(best->setting.at);
    estimate->end_diastole = dia_sample_end_diastole(best);
    estimate->stated = problem->stated;

    g_auto(Summary) summary = summary_of(posterior, best, filling);
    summarise_results(&summary, estimate->results);
    label(estimate, problem, evidence, posterior);
    for (int i = 0; i < DIA_FREE_COUNT; i++)
        summarise_parameter(&summary, problem, i, estimate);
    summarise_curves(&summary, problem->top_mmhg, estimate);
    return estimate;
}
