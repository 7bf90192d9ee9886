#include "circulation/measure.h"

#include "base/i18n.h"
#include "base/units.h"
#include "circulation/activation.h"
#include "circulation/valve.h"

#define STEPS DIA_BEAT_STEPS
#define FUSED_SHARE 0.65
#define ATRIAL_LATENCY_S 0.02 /* before its contraction shows in the inflow */

const DiaBeatMeasureInfo dia_beat_measures[DIA_BEAT_MEASURE_COUNT] = {
    {"edv_ml", N_("End-diastolic volume"), "mL", 0},
    {"esv_ml", N_("End-systolic volume"), "mL", 0},
    {"stroke_ml", N_("Stroke volume"), "mL", 0},
    {"ejection_fraction", N_("Ejection fraction"), "%", 0},
    {"output_l_min", N_("Cardiac output"), "L/min", 1},
    {"edp_mmhg", N_("End-diastolic pressure"), "mmHg", 1},
    {"mean_atrial_mmhg", N_("Mean atrial pressure"), "mmHg", 1},
    {"systolic_mmhg", N_("Systolic pressure"), "mmHg", 0},
    {"diastolic_mmhg", N_("Diastolic pressure"), "mmHg", 0},
    {"mean_arterial_mmhg", N_("Mean arterial pressure"), "mmHg", 0},
    {"esp_mmhg", N_("End-systolic pressure"), "mmHg", 0},
    {"peak_mmhg", N_("Peak ventricular pressure"), "mmHg", 0},
    {"stroke_work_j", N_("Stroke work"), "J", 2},
    {"ees_mmhg_ml", N_("End-systolic elastance"), "mmHg/mL", 2},
    {"ea_mmhg_ml", N_("Arterial elastance"), "mmHg/mL", 2},
    {"ejection_ms", N_("Ejection time"), "ms", 0},
    {"isovolumic_relaxation_ms", N_("Isovolumic relaxation"), "ms", 0},
    {"e_cm_s", N_("E wave"), "cm/s", 0},
    {"a_cm_s", N_("A wave"), "cm/s", 0},
    {"e_over_a", N_("E/A"), "", 2},
    {"deceleration_ms", N_("Deceleration time"), "ms", 0},
    {"aortic_gradient_mmhg", N_("Mean aortic gradient"), "mmHg", 0},
    {"mitral_gradient_mmhg", N_("Mean mitral gradient"), "mmHg", 1},
    {"regurgitant_fraction", N_("Regurgitant fraction"), "%", 0},
    {"mean_pulmonary_mmhg", N_("Mean pulmonary pressure"), "mmHg", 0},
    {"venous_mmhg", N_("Venous pressure"), "mmHg", 1},
};

G_STATIC_ASSERT(G_STRUCT_OFFSET(DiaBeatSummary, venous_mmhg) == DIA_BEAT_VENOUS * sizeof(double));

int dia_beat_measure_find(const char *name)
{
    for (int measure = 0; measure < DIA_BEAT_MEASURE_COUNT; measure++)
        if (g_str_equal(name, dia_beat_measures[measure].name))
            return measure;
    return -1;
}

double dia_beat_shown(const DiaBeatSummary *summary, DiaBeatMeasure measure)
{
    return summary->values[measure] * (*dia_beat_measures[measure].unit == '%' ? 100 : 1);
}

char *dia_beat_measure_text(const DiaBeat *beat, DiaBeatMeasure measure)
{
    double value = dia_beat_shown(&beat->summary, measure);
    if (!isfinite(value))
        return g_strdup("–");
    gboolean extensive =
        measure <= DIA_BEAT_STROKE || measure == DIA_BEAT_OUTPUT || measure == DIA_BEAT_STROKE_WORK;
    int decimals = dia_beat_measures[measure].decimals +
                   (extensive ? MAX((int)-round(log10(beat->circulation.body_size)), 0) : 0);
    return g_strdup_printf("%s%.*f", round(value * pow(10, decimals)) < 0 ? "−" : "", decimals, fabs(value));
}

static double period_s(const DiaBeat *beat)
{
    return dia_circulation_period_s(&beat->circulation);
}

/* From one moment of the beat on to another. */
static double until_s(const DiaBeat *beat, double from_s, double to_s)
{
    double beats = (to_s - from_s) / period_s(beat);
    return (beats - floor(beats)) * period_s(beat);
}

double dia_beat_at(const DiaBeat *beat, const double *samples, double time_s)
{
    if (!isfinite(time_s))
        return NAN;
    double place = until_s(beat, 0, time_s) / period_s(beat) * STEPS;
    int before = MIN((int)place, STEPS - 1);
    return samples[before] + (place - before) * (samples[before + 1] - samples[before]);
}

const char *dia_beat_phase(const DiaBeat *beat, double time_s)
{
    double since_s = until_s(beat, beat->mitral_shuts_s, time_s);
    gboolean leaks = beat->circulation.aortic_leak_cm2 > 0 || beat->circulation.mitral_leak_cm2 > 0;
    if (since_s < until_s(beat, beat->mitral_shuts_s, beat->aortic_opens_s))
        return leaks ? _("Contraction") : _("Isovolumic contraction");
    if (since_s < until_s(beat, beat->mitral_shuts_s, beat->aortic_shuts_s))
        return _("Ejection");
    if (since_s < until_s(beat, beat->mitral_shuts_s, beat->mitral_opens_s))
        return leaks ? _("Relaxation") : _("Isovolumic relaxation");
    return dia_activation_atrium(&beat->circulation, until_s(beat, 0, time_s)) > 0 ? _("Atrial contraction")
                                                                                   : _("Filling");
}

static double cyclic(const double *samples, int index)
{
    return samples[(index + 2 * STEPS) % STEPS];
}

/* The top of the parabola through a sample and its neighbours. */
static double summit(const double *samples, int index)
{
    double before = cyclic(samples, index - 1), here = cyclic(samples, index),
           after = cyclic(samples, index + 1);
    double bend = 2 * here - before - after;
    return bend == 0 ? here : here + (after - before) * (after - before) / (8 * bend);
}

typedef struct {
    double least, most, mean;
    int most_at;
} Span;

static Span span_of(const double *samples)
{
    Span span = {samples[0], samples[0]};
    for (int i = 0; i < STEPS; i++) {
        span.mean += samples[i];
        span.least = MIN(span.least, samples[i]);
        if (samples[i] > span.most) {
            span.most = samples[i];
            span.most_at = i;
        }
    }
    span.mean /= STEPS;
    return span;
}

/* Where forward flow ends, in samples, going this way from one that has none toward those that have. A
 * sample is the mean over a step, so the edge is drawn through two that lie wholly inside. */
static double edge(const double *flow, int from, int direction)
{
    for (int i = from; abs(i - from) < STEPS; i += direction) {
        if (cyclic(flow, i) > 0) {
            double first = cyclic(flow, i + direction), rise = cyclic(flow, i + 2 * direction) - first;
            return i + direction * (1 - (rise > 0 ? fmin(first / rise, 2) : 1));
        }
    }
    return NAN;
}

static void time_valves(DiaBeat *beat)
{
    double step_s = period_s(beat) / STEPS;
    int ejecting = span_of(beat->aortic_ml_s).most_at, before = ejecting, after = ejecting;
    while (before > ejecting - STEPS && cyclic(beat->aortic_ml_s, before) > 0)
        before--;
    while (after < ejecting + STEPS && cyclic(beat->aortic_ml_s, after) > 0)
        after++;
    gboolean beats = before < ejecting && before > ejecting - STEPS && beat->mitral_ml_s[ejecting] <= 0;
    beat->aortic_opens_s = beats ? until_s(beat, 0, step_s * edge(beat->aortic_ml_s, before, 1)) : NAN;
    beat->aortic_shuts_s = beats ? until_s(beat, 0, step_s * edge(beat->aortic_ml_s, after, -1)) : NAN;
    beat->mitral_opens_s = beats ? until_s(beat, 0, step_s * edge(beat->mitral_ml_s, ejecting, 1)) : NAN;
    beat->mitral_shuts_s = beats ? until_s(beat, 0, step_s * edge(beat->mitral_ml_s, ejecting, -1)) : NAN;
}

/* As on an echo: the E wave's downslope, followed to half its height or to its trough, is drawn on to zero.
 * One that has hardly fallen when the A wave comes has no slope to follow. */
static double deceleration_steps(const double *flow, int peak, int last)
{
    double height = summit(flow, peak);
    int end = peak + 1;
    while (end < last && flow[end] > height / 2 && flow[end + 1] < flow[end])
        end++;
    return flow[end] < FUSED_SHARE * height ? (end - peak) * height / (height - flow[end]) : NAN;
}

static void measure_inflow(DiaBeat *beat)
{
    const DiaCirculation *c = &beat->circulation;
    const double *flow = beat->mitral_ml_s;
    double step_s = period_s(beat) / STEPS;
    int systole = (int)(dia_activation_peak_s(c) / step_s), early = 0, late = 0;
    int atrial = MIN((int)((dia_activation_atrial_onset_s(c) + ATRIAL_LATENCY_S) / step_s), STEPS);
    for (int i = systole; i < STEPS + systole; i++) {
        double here = cyclic(flow, i);
        int *wave = i < atrial || c->atrial_contraction == 0 ? &early : &late;
        if (here > 0 && here > cyclic(flow, i - 1) && here >= cyclic(flow, i + 1) &&
            (!*wave || here > cyclic(flow, *wave)))
            *wave = i;
    }
    DiaBeatSummary *s = &beat->summary;
    s->e_cm_s = early || late ? summit(flow, early ?: late) / c->mitral_area_cm2 : NAN;
    s->a_cm_s = early && late ? summit(flow, late) / c->mitral_area_cm2 : NAN;
    s->e_over_a = s->e_cm_s / s->a_cm_s;
    s->deceleration_ms =
        early && early < STEPS - 1 ? 1000 * step_s * deceleration_steps(flow, early, STEPS - 1) : NAN;
}

typedef struct {
    double forward_ml, backward_ml, gradient_mmhg;
} Passage;

static Passage passage(const DiaBeat *beat, const double *flow, double area_cm2)
{
    double forward = 0, backward = 0, squares = 0, step_s = period_s(beat) / STEPS;
    int open = 0;
    for (int i = 0; i < STEPS; i++) {
        double onward = MAX(flow[i], 0);
        forward += onward;
        backward += onward - flow[i];
        squares += onward * onward;
        open += flow[i] > 0;
    }
    return (Passage){forward * step_s, backward * step_s,
                     DIA_BERNOULLI * squares / (area_cm2 * area_cm2 * open)};
}

static void measure_flows(DiaBeat *beat)
{
    const DiaCirculation *c = &beat->circulation;
    Passage in = passage(beat, beat->mitral_ml_s, c->mitral_area_cm2),
            out = passage(beat, beat->aortic_ml_s, c->aortic_area_cm2);
    DiaBeatSummary *s = &beat->summary;
    s->output_l_min = (out.forward_ml - out.backward_ml) * c->heart_rate / 1000;
    s->regurgitant_fraction = (in.backward_ml + out.backward_ml) / (out.forward_ml + in.backward_ml);
    s->aortic_gradient_mmhg = out.gradient_mmhg;
    s->mitral_gradient_mmhg = in.gradient_mmhg;
    s->ejection_ms = 1000 * until_s(beat, beat->aortic_opens_s, beat->aortic_shuts_s);
    double relaxing_s = until_s(beat, beat->aortic_shuts_s, beat->mitral_opens_s);
    s->isovolumic_relaxation_ms = relaxing_s > period_s(beat) - s->ejection_ms / 1000 ? 0 : 1000 * relaxing_s;
    measure_inflow(beat);
}

static void measure_loop(DiaBeat *beat, const DiaChamber *chamber)
{
    DiaBeatSummary *s = &beat->summary;
    Span volume = span_of(beat->volume_ml), aortic = span_of(beat->aortic_mmhg);
    s->edv_ml = volume.most;
    s->esv_ml = volume.least;
    s->stroke_ml = s->edv_ml - s->esv_ml;
    s->ejection_fraction = s->stroke_ml / s->edv_ml;
    s->edp_mmhg = beat->pressure_mmhg[0];
    s->mean_atrial_mmhg = span_of(beat->atrial_mmhg).mean;
    s->systolic_mmhg = summit(beat->aortic_mmhg, aortic.most_at);
    s->diastolic_mmhg = aortic.least;
    s->mean_arterial_mmhg = aortic.mean;
    s->esp_mmhg = dia_beat_at(beat, beat->aortic_mmhg, beat->aortic_shuts_s);
    s->peak_mmhg = summit(beat->pressure_mmhg, span_of(beat->pressure_mmhg).most_at);
    double work = 0;
    for (int i = 0; i < STEPS; i++)
        work += beat->pressure_mmhg[i] * (beat->aortic_ml_s[i] - beat->mitral_ml_s[i]);
    s->stroke_work_j = work * period_s(beat) / STEPS * DIA_JOULES_PER_MMHG_ML;
    double nudge_ml = 1e-3 * s->esv_ml, tension_kpa = beat->circulation.tension_kpa;
    s->ees_mmhg_ml = (chamber->pressure_mmhg(chamber->wall, s->esv_ml + nudge_ml, tension_kpa) -
                      chamber->pressure_mmhg(chamber->wall, s->esv_ml - nudge_ml, tension_kpa)) /
                     (2 * nudge_ml);
    s->ea_mmhg_ml = s->esp_mmhg / s->stroke_ml;
}

void dia_beat_measure(DiaBeat *beat, const DiaChamber *chamber)
{
    double *arrays[] = {beat->volume_ml,   beat->pressure_mmhg, beat->wall_mmhg,   beat->tension_kpa,
                        beat->aortic_mmhg, beat->atrial_mmhg,   beat->mitral_ml_s, beat->aortic_ml_s};
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        arrays[i][STEPS] = arrays[i][0];
    for (int i = 0; i <= STEPS; i++)
        beat->time_s[i] = period_s(beat) / STEPS * i;
    time_valves(beat);
    measure_flows(beat);
    measure_loop(beat, chamber);
}
