#include "estimate/beat-reading.h"

#include "base/units.h"
#include "circulation/activation.h"

/* Of the stroke: where a limb's end is read, since at the very end the pressure is any. */
#define CORNER 0.002
#define AREA_STRIPS 12

/* A cavity keeps its length until the fibres have shortened by this much, and then shortens about as they do.
 */
#define FREE_SHORTENING 0.055
#define STRESS_SHARE 0.8 /* that finite elements give, of the one-fibre model's */

typedef struct {
    int count; /* even steps over one beat */
    const double *ml, *mmhg;
    double end_systolic_mmhg;
    const DiaChamber *chamber;
    const DiaCirculation *circulation;
} Trace;

/* From one extreme of the volume to the other, with the points closer together near the corners. */
static void follow_limb(const Trace *trace, int from, int to, double *ml, double *mmhg)
{
    double start_ml = trace->ml[from], stroke_ml = trace->ml[to] - start_ml;
    for (int i = 0, step = from; i < DIA_PV_LIMB; i++) {
        double along = (double)i / (DIA_PV_LIMB - 1), share = along * along * (3 - 2 * along);
        ml[i] = start_ml + share * stroke_ml;
        double sought_ml = start_ml + CLAMP(share, CORNER, 1 - CORNER) * stroke_ml;
        int next = (step + 1) % trace->count;
        while (next != to && (trace->ml[next] - sought_ml) * stroke_ml < 0) {
            step = next;
            next = step + 1 < trace->count ? step + 1 : 0;
        }
        double rise_ml = trace->ml[next] - trace->ml[step];
        mmhg[i] = trace->mmhg[step] + (rise_ml ? (sought_ml - trace->ml[step]) / rise_ml : 0) *
                                          (trace->mmhg[next] - trace->mmhg[step]);
    }
}

static void read_loop(DiaBeatReading *reading, const Trace *trace)
{
    int fullest = 0, emptiest = 0;
    for (int i = 0; i < trace->count; i++)
        emptiest = trace->ml[i] < trace->ml[emptiest] ? i : emptiest;
    for (int i = 0; i < emptiest; i++)
        fullest = trace->ml[i] > trace->ml[fullest] ? i : fullest;
    follow_limb(trace, fullest, emptiest, reading->volume_ml, reading->pressure_mmhg);
    follow_limb(trace, emptiest, fullest, reading->volume_ml + DIA_PV_LIMB,
                reading->pressure_mmhg + DIA_PV_LIMB);
    reading->volume_ml[DIA_PV_POINTS - 1] = reading->volume_ml[0];
    reading->pressure_mmhg[DIA_PV_POINTS - 1] = reading->pressure_mmhg[0];
}

static double chamber_mmhg(const Trace *trace, double ml, double activation)
{
    return trace->chamber->pressure_mmhg(trace->chamber->wall, ml,
                                         activation * trace->circulation->tension_kpa);
}

/* Between the fully active wall's curve and the relaxed one's, to the left of the loop (Suga's potential
 * energy). It is summed from end-systole down, in strips that suit the curve's slope. */
static double potential_mmhg_ml(const Trace *trace, double esv_ml, double ees_mmhg_ml)
{
    double above = chamber_mmhg(trace, esv_ml, 1) - chamber_mmhg(trace, esv_ml, 0), area = 0;
    double strip_ml = fmin(esv_ml, 1.5 * above / ees_mmhg_ml) / AREA_STRIPS;
    for (int strip = 1; strip <= AREA_STRIPS && above > 0; strip++) {
        double ml = esv_ml - strip * strip_ml, next = chamber_mmhg(trace, ml, 1) - chamber_mmhg(trace, ml, 0);
        area += strip_ml / 2 * (next > 0 ? above + next : above * above / (above - next));
        above = next;
    }
    return area;
}

static void read_trace(DiaBeatReading *reading, const Trace *trace)
{
    read_loop(reading, trace);
    const double *ml = reading->volume_ml, *mmhg = reading->pressure_mmhg;
    const DiaCirculation *circulation = trace->circulation;
    double esv_ml = ml[DIA_PV_LIMB], stroke_ml = fmax(ml[0] - esv_ml, 0.001 * ml[0]),
           nudge_ml = 0.005 * ml[0];
    double work = 0, *results = reading->results;
    for (int i = 1; i < DIA_PV_POINTS; i++)
        work += (ml[i - 1] - ml[i]) * (mmhg[i - 1] + mmhg[i]) / 2;
    double ees = (chamber_mmhg(trace, esv_ml + nudge_ml, 1) - chamber_mmhg(trace, esv_ml - nudge_ml, 1)) /
                 (2 * nudge_ml);
    ees = fmax(ees, 0.1 * trace->end_systolic_mmhg / ml[0]);
    double onset =
        dia_activation_atrial_onset_s(circulation) / dia_circulation_period_s(circulation) * trace->count;
    int before = MIN((int)onset, trace->count - 2);
    double onset_ml = trace->ml[before] + (onset - before) * (trace->ml[before + 1] - trace->ml[before]);

    results[DIA_BEAT_RESULT_STROKE_WORK] = work * DIA_JOULES_PER_MMHG_ML;
    results[DIA_BEAT_RESULT_TENSION] = circulation->tension_kpa;
    results[DIA_BEAT_RESULT_EES] = ees;
    results[DIA_BEAT_RESULT_EA] = trace->end_systolic_mmhg / stroke_ml;
    results[DIA_BEAT_RESULT_COUPLING] = results[DIA_BEAT_RESULT_EA] / ees;
    results[DIA_BEAT_RESULT_EFFICIENCY] =
        work > 0 ? work / (work + potential_mmhg_ml(trace, esv_ml, ees)) : 0;
    results[DIA_BEAT_RESULT_TIME_TO_PEAK] = 1000 * dia_activation_peak_s(circulation);
    results[DIA_BEAT_RESULT_TAU] = circulation->tau_ms;
    results[DIA_BEAT_RESULT_ATRIAL_SHARE] = CLAMP((ml[0] - onset_ml) / stroke_ml, 0.001, 1);
}

void dia_beat_reading_of_beat(DiaBeatReading *reading, const DiaBeat *beat, const DiaChamber *chamber)
{
    read_trace(reading, &(Trace){.count = DIA_BEAT_STEPS,
                                 .ml = beat->volume_ml,
                                 .mmhg = beat->pressure_mmhg,
                                 .end_systolic_mmhg = beat->summary.esp_mmhg,
                                 .chamber = chamber,
                                 .circulation = &beat->circulation});
}

typedef struct {
    const DiaOneFibre *walls;
    int wall;
} OneWall;

static double one_wall_mmhg(gconstpointer data, double volume_ml, double tension_kpa)
{
    const OneWall *one = data;
    return dia_one_fibre_pressure_mmhg(one->walls, one->wall, volume_ml,
                                       tension_kpa / one->walls->values[DIA_UNKNOWN_TENSION][one->wall]);
}

void dia_beat_reading_of_single(DiaBeatReading *reading, const DiaSingleBeat *beat, const DiaPumpModel *model,
                                int wall)
{
    const DiaOneFibre *walls = &beat->walls;
    double ml[DIA_SINGLE_BEAT_STEPS], mmhg[DIA_SINGLE_BEAT_STEPS];
    for (int step = 0; step < beat->steps; step++) {
        ml[step] = beat->volume_ml[step][wall];
        mmhg[step] = beat->pressure_mmhg[step][wall];
    }
    DiaCirculation circulation = dia_pump_model_circulation(model, walls, wall);
    read_trace(reading, &(Trace){.count = beat->steps,
                                 .ml = ml,
                                 .mmhg = mmhg,
                                 .end_systolic_mmhg = beat->end_systolic_mmhg[wall],
                                 .chamber = &(DiaChamber){one_wall_mmhg, &(OneWall){walls, wall}},
                                 .circulation = &circulation});

    /* The one-fibre model's law of Laplace: stress = pressure × (1 + 3 cavity / muscle). */
    double across_kpa = (beat->end_systolic_mmhg[wall] - walls->outside_mmhg[wall]) * DIA_KPA_PER_MMHG;
    double enclosed_ml = dia_one_fibre_enclosed_ml(walls, wall, beat->esv_ml[wall]);
    reading->results[DIA_BEAT_RESULT_STRESS] = STRESS_SHARE * across_kpa *
                                               (1 + enclosed_ml / walls->third_ml[wall]) *
                                               walls->values[DIA_UNKNOWN_SYSTOLIC_STRESS_GAIN][wall];
    double shortening = 1 - dia_one_fibre_stretch(walls, wall, beat->esv_ml[wall]) /
                                dia_one_fibre_stretch(walls, wall, beat->volume_ml[0][wall]);
    reading->results[DIA_BEAT_RESULT_LENGTH_RATIO] =
        1 + FREE_SHORTENING - shortening + walls->values[DIA_UNKNOWN_LENGTHENING][wall];
}

DiaSingleBeat *dia_single_beat_of_samples(const DiaPumpModel *model, const DiaSpline *spline,
                                          const DiaSample *samples, int count)
{
    DiaSingleBeat *beat = g_aligned_alloc(1, sizeof *beat, G_ALIGNOF(DiaSingleBeat));
    dia_one_fibre_from_samples(&beat->walls, &model->heart, spline, samples, count);
    dia_single_beat_follow(beat, model);
    return beat;
}
