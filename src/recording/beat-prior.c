#include "recording/beat-prior.h"

#include <math.h>

/* In beats, which makes them fit a mouse too. */
#define USUAL_TAU 0.05
#define USUAL_TAKE_UP 0.04

#define USUAL_PEAK_MMHG 100.0
#define LEAST_TAIL_MMHG 0.5
#define REST_SD_MMHG 0.01
/* The passive curve may bend at each knot by this share of its whole rise: from almost nothing when empty, to
 * more than any ventricle does when full. */
#define EMPTY_BEND 0.03
#define FULL_BEND 0.25

void dia_beat_squares_add(DiaSquares *squares, double residual, int count, const int *parameters,
                          const double *slopes, double weight)
{
    squares->cost += residual * residual;
    for (int i = 0; i < count; i++) {
        double slope = weight * slopes[i], *row = squares->hessian + (gsize)parameters[i] * squares->count;
        squares->gradient[parameters[i]] += residual * slope;
        for (int j = 0; slope != 0 && j < count; j++)
            row[parameters[j]] += slope * weight * slopes[j];
    }
}

static void set_prior(DiaBeatPrior *prior, int parameter, double centre, double sd)
{
    prior->centre[parameter] = centre;
    prior->sd[parameter] = sd;
}

/* The peak is put where the fall through half the beat's height says. */
static void set_cycle_priors(DiaBeatPrior *prior, const DiaBeatModel *model, int index, double rest_mmhg)
{
    const DiaCycle *cycle = &prior->trace->cycles[index];
    const double *mmhg = prior->trace->pressure_mmhg;
    int peak = cycle->first;
    double least = mmhg[cycle->filling];
    for (int i = cycle->first; i <= cycle->last; i++) {
        peak = i <= cycle->filling && mmhg[i] > mmhg[peak] ? i : peak;
        least = i > cycle->filling ? fmin(least, mmhg[i]) : least;
    }
    double height = fmax(mmhg[peak] - least, LEAST_TAIL_MMHG);
    int falling = peak;
    while (falling < cycle->filling && mmhg[falling] - least > height / 2)
        falling++;
    double strength = cycle->whole ? height : fmax(USUAL_PEAK_MMHG, 1.1 * height);
    double share = fmax(mmhg[falling] - least, LEAST_TAIL_MMHG) / strength;
    double peak_time = model->samples[falling].time - USUAL_TAU * acosh(fmax(1 / share, 1));
    set_prior(prior, dia_cycle_parameter(index, DIA_CYCLE_BASELINE), least - rest_mmhg, 100);
    set_prior(prior, dia_cycle_parameter(index, DIA_CYCLE_LOG_STRENGTH),
              log(strength) - (cycle->whole ? model->samples[falling].log_volume : 0), 0.5);
    set_prior(prior, dia_cycle_parameter(index, DIA_CYCLE_PEAK),
              cycle->whole ? fmax(peak_time, 0.05) : peak_time, 2 * USUAL_TAU);
}

void dia_beat_prior_init(DiaBeatPrior *prior, const DiaBeatModel *model, const DiaTrace *trace,
                         const DiaRest *rest)
{
    *prior = (DiaBeatPrior){.trace = trace,
                            .resting = rest->cycles,
                            .count = dia_cycle_parameter(trace->cycle_count, 0),
                            .rise_mmhg = fmax(rest->edp_mmhg - rest->least_mmhg, 2)};
    dia_baseline_precision(trace, NULL, prior->baseline_precision);
    /* Without volumes the first knot is only what the pressure falls toward. */
    gboolean volumes = dia_trace_has_volumes(trace);
    for (int knot = 0; knot < DIA_LIMB_KNOTS; knot++)
        set_prior(prior, knot, rest->least_mmhg + prior->rise_mmhg * pow(knot / (DIA_LIMB_KNOTS - 1.0), 2),
                  volumes ? 100 : 2);
    set_prior(prior, DIA_BEAT_LOG_TAU, log(USUAL_TAU), 0.5);
    set_prior(prior, DIA_BEAT_LOG_RISE, log(1.3), 0.7);
    set_prior(prior, DIA_BEAT_LOG_TAKE_UP, log(USUAL_TAKE_UP), 0.7);
    set_prior(prior, DIA_BEAT_LENGTH, 1, 0.4);
    set_prior(prior, DIA_BEAT_SHORTENING, 0.2, 0.15);
    set_prior(prior, DIA_BEAT_VISCOSITY, 0, 0.1 * prior->rise_mmhg);
    for (int cycle = 0; cycle < trace->cycle_count; cycle++)
        set_cycle_priors(prior, model, cycle, rest->least_mmhg);
}

static void add_combination(DiaSquares *squares, const double *values, int count, const int *parameters,
                            const double *weights, double sd)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += weights[i] * values[parameters[i]];
    dia_beat_squares_add(squares, sum / sd, count, parameters, weights, 1 / sd);
}

static void add_baselines(const DiaBeatPrior *prior, const double *values, DiaSquares *squares)
{
    int resting[DIA_MAX_CYCLES], count = 0;
    double ones[DIA_MAX_CYCLES];
    for (int cycle = 0; cycle < prior->trace->cycle_count; cycle++) {
        int baseline = dia_cycle_parameter(cycle, DIA_CYCLE_BASELINE);
        for (int other = 0; other < prior->trace->cycle_count; other++) {
            int column = dia_cycle_parameter(other, DIA_CYCLE_BASELINE);
            double precision = prior->baseline_precision[cycle][other];
            squares->cost += values[baseline] * precision * values[column];
            squares->gradient[baseline] += precision * values[column];
            squares->hessian[baseline * squares->count + column] += precision;
        }
        if (prior->resting >> cycle & 1) {
            ones[count] = 1;
            resting[count++] = baseline;
        }
    }
    add_combination(squares, values, count, resting, ones, REST_SD_MMHG * count);
}

void dia_beat_prior_add(const DiaBeatPrior *prior, const double *parameters, DiaSquares *squares)
{
    for (int i = 0; i < prior->count; i++)
        dia_squares_add(squares, (parameters[i] - prior->centre[i]) / prior->sd[i], i, 1,
                        (double[]){1 / prior->sd[i]});
    for (int knot = 1; knot < DIA_LIMB_KNOTS - 1; knot++)
        add_combination(squares, parameters, 3, (int[]){knot - 1, knot, knot + 1}, (double[]){1, -2, 1},
                        prior->rise_mmhg * EMPTY_BEND *
                            pow(FULL_BEND / EMPTY_BEND, (knot - 1.0) / (DIA_LIMB_KNOTS - 3)));
    add_baselines(prior, parameters, squares);
}
