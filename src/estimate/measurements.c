#include "estimate/measurements.h"

#include "estimate/suction.h"
#include "numerics/root.h"
#include "recording/weiss.h"

#define WEISS_LOG_SD 0.05 /* from where the samples happen to fall */

static DiaInterval log_normal_interval(double value, double log_sd)
{
    return (DiaInterval){value, value * exp(-DIA_SDS_OF_90 * log_sd), value * exp(DIA_SDS_OF_90 * log_sd)};
}

static DiaInterval outside_interval(const DiaProblem *problem, const DiaPosterior *posterior, double value)
{
    int count = posterior->count;
    g_autofree double *mmhg = g_new(double, count);
    for (int i = 0; i < count; i++)
        mmhg[i] = dia_outside_pressures(&problem->outside, posterior->samples[i].values).outside_mmhg;
    return dia_interval_of(value, mmhg, count);
}

typedef struct {
    const DiaSpline *spline;
    const DiaSample *sample;
    double log_ml;
} Sought;

static double excess_at(double mmhg, gconstpointer data)
{
    const Sought *sought = data;
    DiaPlace place = dia_spline_place(sought->spline, mmhg);
    return dia_sample_log_ml(sought->sample, &place, NULL) - sought->log_ml;
}

typedef struct {
    const DiaProblem *problem;
    const DiaSpline *spline;
    const DiaSample *best;
} Wall;

/* What the catheter would read of the best estimate's wall, relaxed, where it reads this volume. */
static double passive_reading_mmhg(double ml, gconstpointer data)
{
    const Wall *wall = data;
    const DiaProblem *problem = wall->problem;
    const DiaSample *best = wall->best;
    DiaPoint nothing = dia_catheter_correct(&problem->catheter, best->values, (DiaPoint){0, ml});
    Sought sought = {wall->spline, best, log(fmax(nothing.volume_ml, 0.01 * problem->stated.volume_ml))};
    double emptied = excess_at(0, &sought);
    double across_mmhg = emptied > 0 ? -dia_suction(best->values, emptied).mmhg
                                     : dia_root(excess_at, &sought, 0, DIA_MAX_MMHG, 1e-6);
    DiaPressures pressures = dia_outside_pressures(&problem->outside, best->values);
    return (across_mmhg - dia_pressure_across(&pressures, nothing.pressure_mmhg)) / pressures.borne;
}

/* The beats again, now with the wall's own passive curve. Their timing, strength and baselines are fitted
 * anew. */
static void add_model_beats(DiaRecorded *recorded, const DiaProblem *problem, const DiaSpline *spline,
                            const DiaSample *best)
{
    const DiaFittedBeats *beats = problem->beats;
    const DiaTrace *trace = &beats->trace;
    g_autofree DiaBeatFit *of_wall = dia_trace_has_volumes(trace)
                                         ? dia_beat_fit_with_passive(beats->fit, trace, passive_reading_mmhg,
                                                                     &(Wall){problem, spline, best})
                                         : NULL;
    const DiaBeatFit *fit = of_wall ? of_wall : beats->fit;
    recorded->count = trace->count;
    recorded->cycle_count = trace->cycle_count;
    memcpy(recorded->baseline_mmhg, fit->baseline_mmhg, sizeof fit->baseline_mmhg);
    for (int i = 0; i < trace->count; i++) {
        recorded->time_s[i] = trace->timed ? trace->time_s[i] : NAN;
        recorded->pressure_mmhg[i] = trace->pressure_mmhg[i];
        recorded->volume_ml[i] = trace->volume_ml[i];
        recorded->model_mmhg[i] = fit->model_mmhg[i];
        recorded->model_low_mmhg[i] = fit->model_mmhg[i] - DIA_SDS_OF_90 * fit->sd_mmhg[i];
        recorded->model_high_mmhg[i] = fit->model_mmhg[i] + DIA_SDS_OF_90 * fit->sd_mmhg[i];
    }
}

static DiaInterval weiss_interval_ms(const DiaProblem *problem)
{
    const DiaFittedBeats *beats = problem->beats;
    const DiaMarginal *zero = &problem->prior.of[DIA_UNKNOWN_CATHETER_ZERO];
    double lower_mmhg = zero->median - (zero->sd > 0 ? hypot(zero->sd, DIA_ZERO_SD_MMHG) : 0);
    double tau_s = dia_weiss_tau_s(&beats->trace, beats->fit->rest.cycles, zero->median);
    double by_zero = log(dia_weiss_tau_s(&beats->trace, beats->fit->rest.cycles, lower_mmhg) / tau_s);
    return log_normal_interval(1000 * tau_s, hypot(hypot(by_zero, WEISS_LOG_SD), beats->tubing_log_sd));
}

/* Filling says next to nothing of the gain, so these take its prior. */
static void add_results(DiaRecorded *recorded, const DiaProblem *problem, const DiaSample *best)
{
    const DiaBeatFit *fit = problem->beats->fit;
    const DiaEndSystole *end = &problem->beats->end_systole;
    const DiaMarginal *gain = &problem->prior.of[DIA_UNKNOWN_CATHETER_GAIN];
    double gain_log_sd = gain->sd / gain->median;
    DiaInterval *results = recorded->results;
    results[DIA_RECORDED_TAU] =
        log_normal_interval(1000 * fit->tau_s, hypot(fit->tau_log_sd, problem->beats->tubing_log_sd));
    results[DIA_RECORDED_TAU_WEISS] = weiss_interval_ms(problem);
    results[DIA_RECORDED_STROKE_WORK] =
        log_normal_interval(gain->median * fit->rest.stroke_work_j, gain_log_sd);
    DiaInterval slope = results[DIA_RECORDED_EES] =
        log_normal_interval(end->slope_mmhg_ml / gain->median, hypot(end->slope_log_sd, gain_log_sd));

    /* The line turns about the resting end-systole. */
    DiaPoint corner =
        dia_catheter_correct(&problem->catheter, best->values, (DiaPoint){end->rest_mmhg, end->rest_ml});
    double mmhg = corner.pressure_mmhg - dia_outside_pressures(&problem->outside, best->values).outside_mmhg;
    double ml = corner.volume_ml - mmhg / slope.value;
    double of_corner = DIA_SDS_OF_90 * hypot(gain_log_sd * (problem->stated.volume_ml - corner.volume_ml),
                                             problem->image_sd_ml);
    results[DIA_RECORDED_V0] = (DiaInterval){ml, ml - hypot(mmhg / slope.low - mmhg / slope.value, of_corner),
                                             ml + hypot(mmhg / slope.value - mmhg / slope.high, of_corner)};
}

static DiaRecorded *summarise_recording(const DiaProblem *problem, const DiaSpline *spline,
                                        const DiaSample *best, const DiaRecorded *previous)
{
    DiaRecorded *recorded = dia_recorded_new();
    if (problem->beats && previous && previous->beats == problem->beats)
        *recorded = *previous;
    else if (problem->beats)
        add_model_beats(recorded, problem, spline, best);
    DiaPoint nothing = dia_catheter_correct(&problem->catheter, best->values, (DiaPoint){0, 0});
    recorded->zero_mmhg = best->values[DIA_UNKNOWN_CATHETER_ZERO];
    recorded->gain = best->values[DIA_UNKNOWN_CATHETER_GAIN];
    recorded->offset_ml = nothing.volume_ml;
    if (problem->beats) {
        recorded->beats = dia_fitted_beats_ref(problem->beats);
        add_results(recorded, problem, best);
    }
    return recorded;
}

void dia_summarise_measurements(DiaEstimate *estimate, const DiaProblem *problem,
                                const DiaPosterior *posterior, const DiaSample *best,
                                const DiaEstimate *previous)
{
    DiaPressures pressures = dia_outside_pressures(&problem->outside, best->values);
    estimate->outside_mmhg = outside_interval(problem, posterior, pressures.outside_mmhg);
    estimate->borne = pressures.borne;
    estimate->point_count = problem->count;
    for (int i = 0; i < problem->count; i++)
        estimate->points[i] = dia_problem_point(problem, best->values, i);
    estimate->point_sd_ml = problem->sd_ml;
    estimate->point_sd_mmhg = problem->sd_mmhg;
    estimate->catheter_offset_ml = problem->catheter.offset_ml;
    if (problem->beats || problem->trace_count)
        estimate->recorded = summarise_recording(problem, &posterior->emulator->spline, best,
                                                 previous ? previous->recorded : NULL);
}
