#include "recording/beat-fit.h"

#include "base/order.h"
#include "recording/beat-prior.h"

#include <lapacke.h>
#include <math.h>

#define ROUNDS 3 /* of fitting, each followed by a new estimate of the errors */
#define MOST_STEPS 12
#define SETTLED 0.5 /* in χ² */
#define ERROR_SWEEPS 6
#define OUTLIER_SDS 3.0
#define MOST_CORRELATION 0.9
#define LEAST_FOR_QUANTILE 100
#define PINNED_MMHG 0.01

/* Real relaxation is no exact sech, so tau depends on which part of the fall counts most. */
#define TAU_MODEL_LOG_SD 0.05
#define LEAST_RELAXATION_MMHG 15.0 /* that must be recorded for tau to be a result */

/* A sample's variance is the sum of these, each a factor times something known of the sample. */
enum {
    ERROR_OF_PRESSURE,
    ERROR_OF_VOLUME,
    ERROR_OF_ACTIVATION,
    ERROR_OF_TIME,
    ERROR_COUNT
};

/* In mmHg, shares of the stroke, shares of the active pressure, and beats. */
static const double first_sds[ERROR_COUNT] = {0.5, 0.02, 0.1, 0.003};
static const double least_sds[ERROR_COUNT] = {0.03, 0.002, 0.03, 0.001};

typedef struct {
    const DiaTrace *trace;
    DiaBeatFit *fit;
    DiaBeatModel model;
    DiaBeatPrior prior;
    double variances[ERROR_COUNT];
    double correlation; /* of neighbouring residuals during filling */

    /* Of each sample. */
    guint8 used[DIA_MAX_TRACE];
    double exposures[DIA_MAX_TRACE][ERROR_COUNT];
    double residuals[DIA_MAX_TRACE], weights[DIA_MAX_TRACE];
} Fitting;

/* Without volumes, the model holds only while both valves are shut: from the steepest fall until filling. */
static int first_modelled(const DiaTrace *trace, const DiaCycle *cycle)
{
    return dia_trace_has_volumes(trace) ? cycle->first : dia_trace_steepest_fall(trace, cycle);
}

static gboolean is_modelled(const Fitting *self, int sample)
{
    return self->used[sample] || dia_trace_has_volumes(self->trace);
}

/* A beat that is not taken still shows, by the upper part of its pressure, when and how hard it contracted.
 */
static void choose_samples(Fitting *self)
{
    const DiaTrace *trace = self->trace;
    const double *mmhg = trace->pressure_mmhg;
    for (int index = 0; index < trace->cycle_count; index++) {
        const DiaCycle *cycle = &trace->cycles[index];
        double least_mmhg = -INFINITY;
        for (int i = cycle->first; !dia_trace_cycle_taken(trace, index) && i < cycle->filling; i++)
            least_mmhg = fmax(least_mmhg, (mmhg[i] + mmhg[cycle->filling]) / 2);
        for (int i = first_modelled(trace, cycle); i <= cycle->last; i++)
            self->used[i] =
                i < cycle->filling ? mmhg[i] > least_mmhg : trace->taken[i] && dia_trace_has_volumes(trace);
    }
}

static double variance_of(const Fitting *self, int sample)
{
    double variance = 0;
    for (int error = 0; error < ERROR_COUNT; error++)
        variance += self->variances[error] * self->exposures[sample][error];
    return variance;
}

static void find_residuals(Fitting *self)
{
    const double *parameters = self->fit->parameters;
    for (int i = 0; i < self->trace->count; i++) {
        const DiaBeatSample *sample = &self->model.samples[i];
        DiaBeatPressure pressure = dia_beat_model_pressure(sample, parameters);
        double per_stroke = (parameters[sample->knot + 1] - parameters[sample->knot]) * (DIA_LIMB_KNOTS - 1);
        double per_beat = pressure.slopes[DIA_BEAT_TERMS - 1];
        self->fit->model_mmhg[i] = pressure.mmhg;
        self->residuals[i] = pressure.mmhg - self->trace->pressure_mmhg[i];
        memcpy(self->exposures[i],
               (double[]){1, per_stroke * per_stroke, pressure.active_mmhg * pressure.active_mmhg,
                          per_beat * per_beat},
               sizeof self->exposures[i]);
    }
}

/* The fixed point of maximum likelihood for variance components, in which an outlier counts only so much. */
static void estimate_variances(Fitting *self)
{
    for (int sweep = 0; sweep < ERROR_SWEEPS; sweep++) {
        double found[ERROR_COUNT] = {0}, expected[ERROR_COUNT] = {0};
        for (int i = 0; i < self->trace->count; i++) {
            double variance = variance_of(self, i);
            double squared =
                fmin(self->residuals[i] * self->residuals[i] / variance, 4 * OUTLIER_SDS * OUTLIER_SDS);
            for (int error = 0; self->used[i] && error < ERROR_COUNT; error++) {
                found[error] += squared * self->exposures[i][error] / variance;
                expected[error] += self->exposures[i][error] / variance;
            }
        }
        for (int error = 0; error < ERROR_COUNT; error++)
            self->variances[error] =
                fmax(self->variances[error] * found[error] / fmax(expected[error], DBL_MIN),
                     least_sds[error] * least_sds[error]);
    }
}

static void estimate_correlation(Fitting *self)
{
    double products = 0, squares = DBL_MIN, shared_mmhg2 = 0;
    int count = 0;
    for (int i = 1; i < self->trace->count; i++) {
        if (!self->used[i] || !self->used[i - 1] ||
            (dia_trace_has_volumes(self->trace) && !self->trace->taken[i - 1]))
            continue;
        double own = self->residuals[i] / sqrt(variance_of(self, i));
        products += own * self->residuals[i - 1] / sqrt(variance_of(self, i - 1));
        squares += own * own;
        if (self->trace->taken[i]) {
            shared_mmhg2 += self->residuals[i] * self->residuals[i - 1];
            count++;
        }
    }
    self->correlation = CLAMP(products / squares, 0, MOST_CORRELATION);
    self->fit->misfit_mmhg = sqrt(fmax(shared_mmhg2, 0) / MAX(count, 1));
}

static void estimate_baselines(Fitting *self)
{
    for (int cycle = 0; cycle < self->trace->cycle_count; cycle++)
        self->fit->baseline_mmhg[cycle] =
            self->fit->parameters[dia_cycle_parameter(cycle, DIA_CYCLE_BASELINE)];
    dia_baseline_precision(self->trace, self->fit->baseline_mmhg, self->prior.baseline_precision);
}

/* Samples that share their errors count as fewer. */
static void set_weights(Fitting *self, gboolean robust)
{
    double sharing = (1 + self->correlation) / (1 - self->correlation);
    for (int i = 0; i < self->trace->count; i++) {
        double variance = variance_of(self, i);
        if (robust)
            variance = fmax(variance, pow(self->residuals[i] / OUTLIER_SDS, 2));
        self->weights[i] = self->used[i] / sqrt(sharing * variance);
    }
}

static void add_terms(const double *parameters, DiaSquares *squares, gpointer data)
{
    const Fitting *self = data;
    for (int i = 0; i < self->trace->count; i++) {
        if (!self->used[i])
            continue;
        DiaBeatPressure pressure = dia_beat_model_pressure(&self->model.samples[i], parameters);
        dia_beat_squares_add(squares, self->weights[i] * (pressure.mmhg - self->trace->pressure_mmhg[i]),
                             DIA_BEAT_TERMS, pressure.parameters, pressure.slopes, self->weights[i]);
    }
    dia_beat_prior_add(&self->prior, parameters, squares);
}

/* [parameter][parameter], or NULL. */
static double *find_covariance(Fitting *self)
{
    int count = self->prior.count;
    double gradient[DIA_BEAT_MAX_PARAMETERS] = {0};
    g_autofree double *matrix = g_new0(double, (gsize)count *count);
    add_terms(self->fit->parameters, &(DiaSquares){count, 0, gradient, matrix}, self);
    if (LAPACKE_dpotrf(LAPACK_COL_MAJOR, 'L', count, matrix, count) != 0 ||
        LAPACKE_dpotri(LAPACK_COL_MAJOR, 'L', count, matrix, count) != 0)
        return NULL;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            matrix[i * count + j] = matrix[j * count + i];
    return g_steal_pointer(&matrix);
}

/* Misses that repeat in every beat have short tails, so the band is scaled to hold nine in ten of those in
 * filling. */
static double band_factor(const Fitting *self)
{
    double misses[DIA_MAX_TRACE];
    int count = 0;
    for (int i = 0; i < self->trace->count; i++)
        if (self->used[i] && self->trace->taken[i])
            misses[count++] = fabs(self->residuals[i]) / sqrt(variance_of(self, i));
    return count < LEAST_FOR_QUANTILE ? 1 : dia_select_rank(misses, count, count * 9 / 10) / DIA_SDS_OF_90;
}

/* The residuals of the samples that were fitted already show how well the model holds there. A beat that was
 * left out adds the doubt of its level. */
static void summarise_samples(Fitting *self, const double *covariance)
{
    DiaBeatFit *fit = self->fit;
    double weights[DIA_LIMB_KNOTS] = {0}, relaxation_mmhg = 0, factor = band_factor(self);
    double unseen_mmhg[DIA_MAX_CYCLES] = {0};
    for (int cycle = 0; cycle < self->trace->cycle_count; cycle++)
        unseen_mmhg[cycle] = dia_baseline_unseen_mmhg(self->trace, cycle);
    for (int i = 0; i < self->trace->count; i++) {
        const DiaBeatSample *sample = &self->model.samples[i];
        DiaBeatPressure pressure = dia_beat_model_pressure(sample, fit->parameters);
        gboolean filling = i >= self->trace->cycles[sample->cycle].filling;
        double variance =
            variance_of(self, i) * (filling ? factor * factor : 1) + pow(unseen_mmhg[sample->cycle], 2);
        for (int a = 0; !self->used[i] && a < DIA_BEAT_LEVEL_TERMS; a++)
            for (int b = 0; b < DIA_BEAT_LEVEL_TERMS; b++)
                variance += pressure.slopes[a] * pressure.slopes[b] *
                            covariance[pressure.parameters[a] * self->prior.count + pressure.parameters[b]];
        fit->sd_mmhg[i] = is_modelled(self, i) ? sqrt(variance) : NAN;
        fit->model_mmhg[i] = is_modelled(self, i) ? pressure.mmhg : NAN;
        relaxation_mmhg = fmax(relaxation_mmhg, pressure.active_mmhg * self->used[i]);
        for (int side = 0; self->trace->taken[i] && side < 2; side++) {
            double weight = fmax(pressure.slopes[side], 0) * self->weights[i] * self->weights[i];
            fit->relaxing_mmhg[sample->knot + side] += weight * pressure.active_mmhg;
            weights[sample->knot + side] += weight;
        }
    }
    for (int knot = 0; knot < DIA_LIMB_KNOTS; knot++)
        fit->relaxing_mmhg[knot] = weights[knot] > 0 ? fit->relaxing_mmhg[knot] / weights[knot] : 0;
    if (!self->trace->timed || relaxation_mmhg < LEAST_RELAXATION_MMHG)
        fit->tau_s = fit->tau_log_sd = NAN;
}

static gboolean summarise(Fitting *self)
{
    DiaBeatFit *fit = self->fit;
    int count = self->prior.count;
    g_autofree double *covariance = find_covariance(self);
    if (!covariance)
        return FALSE;
    for (int knot = 0; knot < DIA_LIMB_KNOTS; knot++) {
        fit->passive_mmhg[knot] = fit->parameters[knot];
        memcpy(fit->covariance[knot], covariance + (gsize)knot * count, sizeof fit->covariance[knot]);
    }
    fit->tau_s = exp(fit->parameters[DIA_BEAT_LOG_TAU]) * self->model.unit_s;
    fit->tau_log_sd = hypot(sqrt(covariance[(gsize)DIA_BEAT_LOG_TAU * (count + 1)]), TAU_MODEL_LOG_SD);
    summarise_samples(self, covariance);
    return TRUE;
}

DiaBeatFit *dia_beat_fit_with_passive(const DiaBeatFit *start, const DiaTrace *trace, DiaPassive passive,
                                      gconstpointer data)
{
    g_autofree DiaBeatFit *fit = g_new0(DiaBeatFit, 1);
    g_autofree Fitting *self = g_new0(Fitting, 1);
    self->trace = trace;
    self->fit = fit;
    fit->rest = dia_trace_rest(trace);
    dia_beat_model_init(&self->model, trace, &fit->rest, passive != NULL);
    dia_beat_prior_init(&self->prior, &self->model, trace, &fit->rest);
    memcpy(fit->parameters, start ? start->parameters : self->prior.centre, sizeof fit->parameters);
    for (int knot = 0; knot < DIA_LIMB_KNOTS; knot++)
        fit->volume_ml[knot] =
            self->model.low_ml + (self->model.high_ml - self->model.low_ml) * knot / (DIA_LIMB_KNOTS - 1);
    for (int knot = 0; passive && knot < DIA_LIMB_KNOTS; knot++) {
        fit->parameters[knot] = self->prior.centre[knot] = passive(fit->volume_ml[knot], data);
        self->prior.sd[knot] = PINNED_MMHG;
    }
    for (int error = 0; error < ERROR_COUNT; error++)
        self->variances[error] = first_sds[error] * first_sds[error];
    self->correlation = MOST_CORRELATION / 2;
    choose_samples(self);
    find_residuals(self);
    for (int round = 0; round < ROUNDS; round++) {
        set_weights(self, round > 0);
        dia_least_squares(&(DiaLeastSquares){self->prior.count, .mismatch = add_terms, .data = self},
                          fit->parameters, SETTLED, MOST_STEPS);
        find_residuals(self);
        estimate_variances(self);
        estimate_correlation(self);
        estimate_baselines(self);
    }
    set_weights(self, TRUE);
    return summarise(self) ? g_steal_pointer(&fit) : NULL;
}

DiaBeatFit *dia_beat_fit(const DiaTrace *trace)
{
    return dia_beat_fit_with_passive(NULL, trace, NULL, NULL);
}
