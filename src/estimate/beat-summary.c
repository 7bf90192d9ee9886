#include "estimate/beat-summary.h"

#include "base/parallel.h"

/* Past these the wall is so nearly shut that more tension moves it little. */
#define BOUND_EJECTION_FRACTION 0.72
#define BOUND_KPA 200

#define LEAST_WEIGHT 1e-6
#define MOST_STROKE_MISS 0.25

DIA_WARNING(beat_needs_esv,
            "A pressure–volume loop needs end-systole too: add its frame, or type its volume.");
DIA_WARNING(beat_too_fast, "The model of the beat is a human’s, and gives no loop at %.0f beats a minute.");
DIA_WARNING(beat_unreached,
            "No plausible muscle gives this wall these volumes at these pressures, so there is no "
            "loop: check the cuff, the filling pressure and the end-systolic volume.");
DIA_NOTE(heart_rate_assumed,
         "No heart rate is known, so %.0f a minute is assumed. The loop depends little on it.");
DIA_NOTE(contractility_bound,
         "At an ejection fraction of %.0f%% more tension would hardly empty this ventricle "
         "further, so contractility and end-systolic elastance are only lower bounds.");
DIA_WARNING(cine_unexplained,
            "The model’s beat does not follow this cine’s volume curve within its errors, so its "
            "timing is not reported: check the frames, and that they span one beat.");

typedef struct {
    const DiaProblem *problem;
    const DiaPosterior *posterior;
    DiaBeatReading *readings; /* [sample] */
    double *numbers;          /* [sample], scratch */
    double *weights;          /* [sample] */
} Survey;

static void read_batch(gsize batch, gpointer data)
{
    const Survey *survey = data;
    const DiaPumpModel *model = &survey->problem->pump;
    g_autoptr(DiaSingleBeat) beat =
        dia_single_beat_of_samples(model, &survey->posterior->emulator->spline,
                                   &survey->posterior->samples[batch * DIA_WALLS], DIA_WALLS);
    for (int wall = 0; wall < DIA_WALLS; wall++)
        dia_beat_reading_of_single(&survey->readings[batch * DIA_WALLS + wall], beat, model, wall);
}

/* Of one number of a reading, which `at` points to in `best`. */
static DiaInterval interval_of(const Survey *survey, const DiaBeatReading *best, const double *at)
{
    gsize offset = (const char *)at - (const char *)best;
    for (int i = 0; i < survey->posterior->count; i++)
        survey->numbers[i] = G_STRUCT_MEMBER(double, &survey->readings[i], offset);
    return dia_interval_of(*at, survey->numbers, survey->posterior->count);
}

/* The walls were drawn without regard to the beat. One that could make this stroke only with a tension that
 * no muscle has is unlikely, and counts for less. */
static DiaInterval result_of(const Survey *survey, DiaBeatResult result, double value)
{
    for (int i = 0; i < survey->posterior->count; i++)
        survey->numbers[i] = survey->readings[i].results[result];
    return dia_interval_weighted(value, survey->numbers, survey->weights, survey->posterior->count);
}

static void summarise_loop(DiaBeatEstimate *beat, const Survey *survey, const DiaBeatReading *best,
                           const DiaBeatReading *shown)
{
    for (int i = 0; i < DIA_PV_POINTS; i++) {
        DiaInterval ml = interval_of(survey, best, &best->volume_ml[i]);
        DiaInterval mmhg = interval_of(survey, best, &best->pressure_mmhg[i]);
        beat->volume_ml[i] = shown->volume_ml[i];
        beat->volume_low_ml[i] = shown->volume_ml[i] + ml.low - ml.value;
        beat->volume_high_ml[i] = shown->volume_ml[i] + ml.high - ml.value;
        beat->pressure_mmhg[i] = shown->pressure_mmhg[i];
        beat->pressure_low_mmhg[i] = shown->pressure_mmhg[i] + mmhg.low - mmhg.value;
        beat->pressure_high_mmhg[i] = shown->pressure_mmhg[i] + mmhg.high - mmhg.value;
    }
}

/* A share cannot pass 1, so it is corrected in its odds. */
static gboolean is_share(DiaBeatResult result)
{
    return result == DIA_BEAT_RESULT_EFFICIENCY || result == DIA_BEAT_RESULT_ATRIAL_SHARE;
}

static double corrected(DiaBeatResult result, double value, double factor)
{
    return factor * value / (is_share(result) ? 1 + (factor - 1) * value : 1);
}

static double factor_between(DiaBeatResult result, double from, double to)
{
    return to / from * (is_share(result) && from < 1 && to < 1 ? (1 - from) / (1 - to) : 1);
}

static void label(DiaEstimate *estimate, const DiaProblem *problem, const DiaPosterior *posterior)
{
    static const DiaUnknown behind[DIA_BEAT_RESULT_COUNT] = {
        [DIA_BEAT_RESULT_TIME_TO_PEAK] = DIA_UNKNOWN_SYSTOLE, [DIA_BEAT_RESULT_TAU] = DIA_UNKNOWN_TAU};
    DiaBeatEstimate *beat = &estimate->beat;
    gboolean missed = dia_posterior_unexplained(posterior, problem, &dia_observation_cine);
    gboolean timed = !missed && dia_problem_find(problem, &dia_observation_cine) >= 0;
    DiaProvenance if_own = problem->what_if ? DIA_PROVENANCE_ASSUMED : DIA_PROVENANCE_ESTIMATED;
    for (int i = 0; i < DIA_BEAT_RESULT_COUNT; i++) {
        gboolean own = i < DIA_BEAT_RESULT_TIME_TO_PEAK ||
                       (timed && (!behind[i] || dia_interval_is_narrowed(beat->results[i],
                                                                         problem->prior.of[behind[i]].skew)));
        beat->provenance[i] = own ? if_own : DIA_PROVENANCE_TYPICAL;
    }
    double ejection_fraction = problem->pump.stroke_ml / problem->stated.volume_ml;
    if (ejection_fraction > BOUND_EJECTION_FRACTION ||
        beat->results[DIA_BEAT_RESULT_TENSION].value > BOUND_KPA) {
        beat->lower_bound[DIA_BEAT_RESULT_TENSION] = beat->lower_bound[DIA_BEAT_RESULT_EES] = TRUE;
        estimate->flags[DIA_FLAG_BOUND] = dia_message(contractility_bound, 100 * ejection_fraction);
    }
    if (missed)
        estimate->flags[DIA_FLAG_CINE] = dia_message(cine_unexplained);
    if (isnan(problem->systole.heart_rate_bpm))
        estimate->flags[DIA_FLAG_HEART_RATE] = dia_message(heart_rate_assumed, beat->circulation.heart_rate);
}

void dia_summarise_beat(DiaEstimate *estimate, const DiaProblem *problem, const DiaPosterior *posterior,
                        const DiaSample *best, const DiaCheckedBeat *checked, const DiaBeatCorrection *kept)
{
    const DiaSystole *systole = &problem->systole;
    if (!problem->beating) {
        if (!isnan(systole->pressure.systolic_mmhg + systole->pressure.diastolic_mmhg))
            estimate->flags[DIA_FLAG_NO_BEAT] = isnan(systole->esv_ml)
                                                    ? dia_message(beat_needs_esv)
                                                    : dia_message(beat_too_fast, systole->heart_rate_bpm);
        return;
    }
    DiaBeatReading reading;
    g_autoptr(DiaSingleBeat) single =
        dia_single_beat_of_samples(&problem->pump, &posterior->emulator->spline, best, 1);
    dia_beat_reading_of_single(&reading, single, &problem->pump, 0);
    double ejected = 1 - reading.volume_ml[DIA_PV_LIMB] / reading.volume_ml[0];
    if (!(fabs(ejected * problem->stated.volume_ml / problem->pump.stroke_ml - 1) < MOST_STROKE_MISS)) {
        estimate->flags[DIA_FLAG_NO_BEAT] = dia_message(beat_unreached);
        return;
    }
    g_autofree DiaBeatReading *readings = g_new(DiaBeatReading, posterior->count);
    g_autofree double *numbers = g_new(double, posterior->count);
    g_autofree double *weights = g_new(double, posterior->count);
    for (int i = 0; i < posterior->count; i++)
        weights[i] = exp(-pow(posterior->samples[i].scores[DIA_UNKNOWN_TENSION], 2) / 2) + LEAST_WEIGHT;
    Survey survey = {.problem = problem,
                     .posterior = posterior,
                     .readings = readings,
                     .numbers = numbers,
                     .weights = weights};
    dia_parallel_for(posterior->count / DIA_WALLS, read_batch, &survey);

    DiaBeatEstimate *beat = &estimate->beat;
    DiaBeatCorrection correction = {.wall = problem->pump.heart.correction};
    for (DiaBeatResult i = 0; i < DIA_BEAT_RESULT_COUNT; i++) {
        double factor = kept ? kept->factors[i] : 1;
        if (checked->solved)
            factor = factor_between(i, reading.results[i], checked->reading.results[i]);
        DiaInterval plain = result_of(&survey, i, reading.results[i]);
        beat->results[i] = (DiaInterval){corrected(i, plain.value, factor), corrected(i, plain.low, factor),
                                         corrected(i, plain.high, factor)};
        correction.factors[i] = factor;
    }
    summarise_loop(beat, &survey, &reading, checked->solved ? &checked->reading : &reading);
    beat->known = TRUE;
    beat->circulation = checked->solved ? checked->circulation
                                        : dia_pump_model_circulation(&problem->pump, &single->walls, 0);
    beat->circulation.tension_kpa = beat->results[DIA_BEAT_RESULT_TENSION].value;
    for (int i = 0; i < DIA_CIRCULATION_COUNT; i++)
        beat->circulation.values[i] = CLAMP(beat->circulation.values[i], dia_circulation_parameters[i].low,
                                            dia_circulation_parameters[i].high);
    beat->trabecular_share = best->values[DIA_UNKNOWN_TRABECULAE];
    beat->outside_mmhg = single->walls.outside_mmhg[0];
    estimate->beat_correction = g_memdup2(&correction, sizeof correction);
    label(estimate, problem, posterior);
}
