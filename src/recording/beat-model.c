#include "recording/beat-model.h"

#include <math.h>

#define DIASTOLE_SHARE 0.6 /* of a beat, for a recording that has no whole one */
#define FLOW_REACH 40      /* the flow is taken over two of so many parts of a beat */

static double middle_of_filling_s(const DiaTrace *trace, int cycle)
{
    return (trace->time_s[trace->cycles[cycle].filling] + trace->time_s[trace->cycles[cycle].last]) / 2;
}

/* The next beat in this direction, or this one at a break. One that is taken looks past those that are not,
 * or their baselines would be bent to mend its misfit. */
static int neighbour_of(const DiaTrace *trace, int cycle, int direction)
{
    for (int next = cycle + direction; next >= 0 && next < trace->cycle_count; next += direction) {
        if (!trace->cycles[direction > 0 ? next : next + 1].joined)
            break;
        if (dia_trace_cycle_taken(trace, next) || !dia_trace_cycle_taken(trace, cycle))
            return next;
    }
    return cycle;
}

static void place_baseline(const DiaTrace *trace, double time_s, DiaBeatSample *sample)
{
    int cycle = sample->cycle;
    double own_s = middle_of_filling_s(trace, cycle);
    sample->neighbour = neighbour_of(trace, cycle, time_s > own_s ? 1 : -1);
    if (sample->neighbour != cycle)
        sample->toward_neighbour = (time_s - own_s) / (middle_of_filling_s(trace, sample->neighbour) - own_s);
}

static double flow_ml_s(const DiaTrace *trace, const DiaCycle *cycle, int sample)
{
    int reach = MAX((cycle->last - cycle->first) / FLOW_REACH, 1);
    int from = MAX(sample - reach, cycle->first), to = MIN(sample + reach, cycle->last);
    return (trace->volume_ml[to] - trace->volume_ml[from]) / (trace->time_s[to] - trace->time_s[from]);
}

static void place_volumes(DiaBeatModel *model, const DiaTrace *trace, const DiaRest *rest, gboolean span_all)
{
    model->low_ml = rest->least_ml;
    model->high_ml = rest->edv_ml;
    for (int i = 0; i < trace->count; i++) {
        if (trace->taken[i] || (span_all && i >= trace->cycles[model->samples[i].cycle].filling)) {
            model->low_ml = fmin(model->low_ml, trace->volume_ml[i]);
            model->high_ml = fmax(model->high_ml, trace->volume_ml[i]);
        }
    }
    double peak_ml_s = DBL_MIN,
           width_ml = fmax(model->high_ml - model->low_ml, DBL_MIN) / (DIA_LIMB_KNOTS - 1);
    for (int i = 0; i < trace->count; i++) {
        DiaBeatSample *sample = &model->samples[i];
        double place = (trace->volume_ml[i] - model->low_ml) / width_ml;
        sample->knot = (int)CLAMP(place, 0, DIA_LIMB_KNOTS - 2);
        sample->toward_next_knot = place - sample->knot;
        sample->log_volume = log(trace->volume_ml[i] / rest->least_ml);
        sample->flow = flow_ml_s(trace, &trace->cycles[sample->cycle], i);
        peak_ml_s = fmax(peak_ml_s, fabs(sample->flow));
    }
    for (int i = 0; i < trace->count; i++)
        model->samples[i].flow /= peak_ml_s;
}

void dia_beat_model_init(DiaBeatModel *model, const DiaTrace *trace, const DiaRest *rest, gboolean span_all)
{
    model->unit_s = 0;
    for (const DiaCycle *cycle = trace->cycles; cycle < trace->cycles + trace->cycle_count; cycle++)
        model->unit_s += (trace->time_s[cycle->last] - trace->time_s[cycle->first]) /
                         (cycle->whole ? 1 : DIASTOLE_SHARE) / trace->cycle_count;
    for (int index = 0; index < trace->cycle_count; index++) {
        const DiaCycle *cycle = &trace->cycles[index];
        double onset_s = 2 * trace->time_s[cycle->first] - trace->time_s[cycle->first + 1];
        for (int i = cycle->first; i <= cycle->last; i++) {
            model->samples[i] = (DiaBeatSample){
                .cycle = index, .time = (trace->time_s[i] - onset_s) / model->unit_s, .rises = cycle->whole};
            place_baseline(trace, trace->time_s[i], &model->samples[i]);
        }
    }
    model->low_ml = model->high_ml = NAN;
    if (dia_trace_has_volumes(trace))
        place_volumes(model, trace, rest, span_all);
}

/* The activation, and the slopes of its logarithm. */
typedef struct {
    double share, by_peak, by_log_tau, by_log_rise, by_log_take_up;
} Activation;

static Activation activation_at(const DiaBeatSample *sample, const double *shared, double peak)
{
    if (sample->time >= peak) {
        double per_tau = exp(-shared[DIA_BEAT_LOG_TAU]), taus = (sample->time - peak) * per_tau;
        double decay = exp(-taus), tanh = (1 - decay * decay) / (1 + decay * decay);
        return (Activation){
            .share = 2 * decay / (1 + decay * decay), .by_peak = tanh * per_tau, .by_log_tau = tanh * taus};
    }
    if (!sample->rises)
        return (Activation){.share = 1};
    double angle = G_PI / 2 * sample->time / peak, power = exp(shared[DIA_BEAT_LOG_RISE]);
    double log_sine = log(sin(angle)), squared = pow(sample->time * exp(-shared[DIA_BEAT_LOG_TAKE_UP]), 2);
    double taken_up = -expm1(-squared);
    return (Activation){.share = exp(power * log_sine) * taken_up,
                        .by_peak = -power * angle / (peak * tan(angle)),
                        .by_log_rise = power * log_sine,
                        .by_log_take_up = -2 * squared * (1 - taken_up) / taken_up};
}

DiaBeatPressure dia_beat_model_pressure(const DiaBeatSample *sample, const double *parameters)
{
    int own = dia_cycle_parameter(sample->cycle, 0);
    Activation activation = activation_at(sample, parameters, parameters[own + DIA_CYCLE_PEAK]);
    double ejection = fmin(sample->flow, 0);
    double isometric = activation.share * exp(parameters[own + DIA_CYCLE_LOG_STRENGTH] +
                                              parameters[DIA_BEAT_LENGTH] * sample->log_volume);
    double active = isometric * (1 + parameters[DIA_BEAT_SHORTENING] * ejection);
    /* It is linear in the first five. */
    DiaBeatPressure pressure = {
        .mmhg = active,
        .active_mmhg = active,
        .parameters = {sample->knot, sample->knot + 1, own + DIA_CYCLE_BASELINE,
                       dia_cycle_parameter(sample->neighbour, DIA_CYCLE_BASELINE), DIA_BEAT_VISCOSITY,
                       DIA_BEAT_LOG_TAU, DIA_BEAT_LOG_RISE, DIA_BEAT_LOG_TAKE_UP, DIA_BEAT_LENGTH,
                       DIA_BEAT_SHORTENING, own + DIA_CYCLE_LOG_STRENGTH, own + DIA_CYCLE_PEAK},
        .slopes = {1 - sample->toward_next_knot, sample->toward_next_knot, 1 - sample->toward_neighbour,
                   sample->toward_neighbour, sample->flow, active * activation.by_log_tau,
                   active * activation.by_log_rise, active * activation.by_log_take_up,
                   active * sample->log_volume, isometric * ejection, active, active * activation.by_peak},
    };
    for (int term = 0; term < 5; term++)
        pressure.mmhg += pressure.slopes[term] * parameters[pressure.parameters[term]];
    return pressure;
}
