/* The pressure that a catheter sees, given the volume that it sees:
 *
 *     p = baseline(t) + passive(V) + viscosity Q
 *         + strength a(t) (V / V_rest)^length (1 + shortening min(Q, 0))
 *
 * Q is the inflow as a share of its peak. The activation a(t) is the beating model's, a power of a sine up to
 * its peak and sech((t − peak) / tau) after it, with a brief take-up at the start. The baseline is the
 * pressure outside the ventricle and the catheter's zero, less their value at rest. */
#pragma once

#include "recording/trace.h"

/* The passive pressure is a straight line between so many even volumes. */
#define DIA_LIMB_KNOTS 12

/* The parameters that all beats share. */
enum {
    DIA_BEAT_LOG_TAU = DIA_LIMB_KNOTS,
    DIA_BEAT_LOG_RISE, /* the sine's power */
    DIA_BEAT_LOG_TAKE_UP,
    DIA_BEAT_LENGTH,
    DIA_BEAT_SHORTENING,
    DIA_BEAT_VISCOSITY,
    DIA_BEAT_SHARED,
};

/* Each beat's own follow. Its peak is timed from its start. */
enum {
    DIA_CYCLE_BASELINE,
    DIA_CYCLE_LOG_STRENGTH,
    DIA_CYCLE_PEAK,
    DIA_CYCLE_OWN
};

#define DIA_BEAT_MAX_PARAMETERS (DIA_BEAT_SHARED + DIA_CYCLE_OWN * DIA_MAX_CYCLES)

static inline int dia_cycle_parameter(int cycle, int own)
{
    return DIA_BEAT_SHARED + DIA_CYCLE_OWN * cycle + own;
}

/* What the model needs of one sample. Times are in beats, so that no result depends on their unit. */
typedef struct {
    int cycle, neighbour; /* the baseline runs straight from one diastole to the next */
    double toward_neighbour;
    int knot;
    double toward_next_knot;
    double time, log_volume, flow;
    gboolean rises; /* its beat's contraction was recorded */
} DiaBeatSample;

typedef struct {
    double low_ml, high_ml; /* of the knots */
    double unit_s;          /* of time: about one beat */
    DiaBeatSample samples[DIA_MAX_TRACE];
} DiaBeatModel;

/* The knots span the filling of the beats that are taken, or of all. */
void dia_beat_model_init(DiaBeatModel *model, const DiaTrace *trace, const DiaRest *rest, gboolean span_all);

#define DIA_BEAT_TERMS 12
#define DIA_BEAT_LEVEL_TERMS 4 /* the first: two knots and two baselines */

typedef struct {
    double mmhg, active_mmhg;
    int parameters[DIA_BEAT_TERMS]; /* on which it depends; one may stand twice */
    double slopes[DIA_BEAT_TERMS];
} DiaBeatPressure;

DiaBeatPressure dia_beat_model_pressure(const DiaBeatSample *sample, const double *parameters);
