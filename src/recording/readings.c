/* From readings to a recording: what kind it is, and how much of it is kept. */
#include "base/error.h"
#include "base/order.h"
#include "recording/plausible.h"
#include "recording/regression.h"

#include <math.h>

#define MOST_FILLING_MMHG 60.0
#define LEAST_SMOOTH_READINGS 12
#define MOST_PER_BEAT 180
#define LONGEST_DIASTOLE_S 3.0
#define LEAST_WORK 0.05 /* of one beat, as a share of the box about the recording */
#define ODD_LENGTH 1.6  /* a beat that is so many times longer or shorter than most is not taken */

typedef struct {
    DiaReading *at;
    int count;
    DiaLevels levels;
    gboolean timed, volumes;
} Readings;

static int stretch_end(const Readings *readings, int first)
{
    int end = first + 1;
    while (end < readings->count && !readings->at[end].after_break)
        end++;
    return end;
}

static double median_step(const Readings *readings, gsize member)
{
    g_autofree double *steps = g_new0(double, readings->count);
    for (int i = 1; i < readings->count; i++)
        steps[i - 1] = fabs(G_STRUCT_MEMBER(double, &readings->at[i], member) -
                            G_STRUCT_MEMBER(double, &readings->at[i - 1], member));
    return dia_select_rank(steps, MAX(readings->count - 1, 1), (readings->count - 1) / 2);
}

/* Many readings, each close to the last in volume. */
static gboolean is_smooth(const Readings *readings)
{
    DiaSpan span = readings->levels.volume;
    return readings->count >= LEAST_SMOOTH_READINGS &&
           (!readings->volumes ||
            median_step(readings, offsetof(DiaReading, volume_ml)) < 0.1 * (span.high - span.low));
}

/* Where time stops or starts again, or where one diastole follows another. Time then goes on after a gap. */
static void mark_breaks(Readings *readings)
{
    DiaReading *at = readings->at;
    readings->timed = TRUE;
    for (int i = 0; i < readings->count; i++)
        readings->timed &= isfinite(at[i].time_s);
    double step = readings->timed ? median_step(readings, offsetof(DiaReading, time_s)) : 0;
    readings->timed = step > 0;
    double jump_ml =
        is_smooth(readings) ? (readings->levels.volume.high - readings->levels.volume.low) / 2 : NAN;
    double before = at[0].time_s;
    at[0].time_s = readings->timed ? before : 0;
    for (int i = 1; i < readings->count; i++) {
        double elapsed = readings->timed ? at[i].time_s - before : 1;
        before = at[i].time_s;
        at[i].after_break |= elapsed < 0 || (readings->timed && elapsed > 8 * step) ||
                             fabs(at[i].volume_ml - at[i - 1].volume_ml) > jump_ml;
        at[i].time_s =
            at[i - 1].time_s + (at[i].after_break ? fmax(step, !readings->timed) : fmax(elapsed, step / 100));
    }
}

/* Of pressure with volume. */
static double correlation(const Readings *readings)
{
    DiaRegression line = {0};
    for (int i = 0; i < readings->count; i++)
        dia_regression_add(&line, readings->at[i].pressure_mmhg, readings->at[i].volume_ml);
    return dia_regression_correlation(&line);
}

/* A beat goes through three places that no single curve has: empty and relaxed, full and relaxed, and emptied
 * under pressure. Noise can put a few points of a filling curve there too, but leaves its volume rising with
 * its pressure. */
static gboolean shows_systole(const Readings *readings)
{
    DiaSpan mmhg = readings->levels.pressure, ml = readings->levels.volume;
    gboolean empty = FALSE, full = FALSE, ejected = FALSE;
    for (int i = 0; i < readings->count; i++) {
        double height = (readings->at[i].pressure_mmhg - mmhg.low) / (mmhg.high - mmhg.low);
        double fill = (readings->at[i].volume_ml - ml.low) / (ml.high - ml.low);
        empty |= fill < 0.3 && height < 0.3;
        full |= fill > 0.7 && height < 0.45;
        ejected |= fill < 0.5 && height > 0.6;
    }
    return empty && full && ejected &&
           (mmhg.high > MOST_FILLING_MMHG ||
            (readings->count >= 20 && is_smooth(readings) && correlation(readings) < 0.5));
}

/* The filling of one beat: its pressure falls at first, by more than its noise, or it takes only a moment. */
static gboolean shows_filling_phase(const Readings *readings)
{
    const DiaReading *at = readings->at;
    int count = stretch_end(readings, 0), lowest = 0;
    DiaSpan ml = readings->levels.volume;
    if (count <= DIA_LEAST_READINGS || at[count - 1].volume_ml - at[0].volume_ml < 0.4 * (ml.high - ml.low))
        return FALSE;
    double roughness = 0, fullest = at[0].volume_ml;
    for (int i = 1; i < count - 1; i++) {
        fullest = fmax(fullest, at[i].volume_ml);
        if (fullest - at[i].volume_ml > 0.4 * (ml.high - ml.low)) /* it ejects */
            return FALSE;
        lowest = at[i].pressure_mmhg < at[lowest].pressure_mmhg ? i : lowest;
        roughness +=
            fabs(at[i + 1].pressure_mmhg - 2 * at[i].pressure_mmhg + at[i - 1].pressure_mmhg) / count;
    }
    return (readings->timed && at[count - 1].time_s - at[0].time_s < LONGEST_DIASTOLE_S) ||
           (lowest < 0.7 * count && at[0].pressure_mmhg - at[lowest].pressure_mmhg > 0.2 + 3 * roughness);
}

/* As a share of the box about the recording. It is negative for beats that run backward. */
static double work(const Readings *readings)
{
    DiaSpan mmhg = readings->levels.pressure, ml = readings->levels.volume;
    double area = 0;
    for (int first = 0, end; first < readings->count; first = end) {
        end = stretch_end(readings, first);
        for (int i = first, before = end - 1; i < end; before = i++)
            area += (readings->at[i].pressure_mmhg + readings->at[before].pressure_mmhg) / 2 *
                    (readings->at[before].volume_ml - readings->at[i].volume_ml);
    }
    return area / ((mmhg.high - mmhg.low) * (ml.high - ml.low));
}

static void reverse(Readings *readings)
{
    DiaReading *at = readings->at;
    for (int i = 0; i < readings->count; i++) {
        at[i].after_break = i + 1 == readings->count || at[i + 1].after_break;
        at[i].time_s = -at[i].time_s;
    }
    for (int i = 0, j = readings->count - 1; i < j; i++, j--) {
        DiaReading swapped = at[i];
        at[i] = at[j];
        at[j] = swapped;
    }
}

/* In place, in groups of `stride` that do not span a break. What is left over of a stretch is dropped. */
static void average(Readings *readings, int stride)
{
    int kept = 0;
    for (int first = 0, end; stride > 1 && first < readings->count; first = end) {
        end = stretch_end(readings, first);
        for (int start = first + (end - first) % stride, at = start; at < end; at += stride) {
            DiaReading mean = {.row = readings->at[at + stride / 2].row, .after_break = at == start};
            for (const DiaReading *one = readings->at + at; one < readings->at + at + stride; one++) {
                mean.time_s += one->time_s / stride;
                mean.pressure_mmhg += one->pressure_mmhg / stride;
                mean.volume_ml += one->volume_ml / stride;
                mean.ecg += one->ecg / stride;
            }
            readings->at[kept++] = mean;
        }
    }
    readings->count = stride > 1 ? kept : readings->count;
}

static void append(DiaTrace *trace, const DiaReading *reading, double time_s)
{
    trace->time_s[trace->count] = time_s;
    trace->pressure_mmhg[trace->count] = reading->pressure_mmhg;
    trace->volume_ml[trace->count] = reading->volume_ml;
    trace->row[trace->count++] = reading->row;
}

static gboolean take_limb(const Readings *readings, DiaTrace *trace, GError **error)
{
    if (readings->levels.pressure.high > MOST_FILLING_MMHG)
        return dia_fail(
            error, DIA_ERROR_INPUT,
            _("The pressure reaches %.4g mmHg, far above any filling pressure: check its unit, and "
              "name it in the header as mmHg or kPa."),
            readings->levels.pressure.high);
    /* Noise may tilt a few close points the wrong way, so only a clear fall is refused. */
    if (correlation(readings) < -0.7)
        return dia_fail(
            error, DIA_ERROR_INPUT,
            _("The volume falls as the pressure rises, which passive filling never does: check that "
              "each volume stands beside its own pressure."));
    *trace = (DiaTrace){.kind = DIA_TRACE_LIMB};
    for (int i = 0, stride = (readings->count - 1) / DIA_MAX_TRACE + 1; i < readings->count; i += stride)
        append(trace, &readings->at[i], i);
    memset(trace->taken, 1, trace->count);
    return TRUE;
}

/* As few readings to a beat as the room needs, and as show its relaxation well. */
static int choose_stride(const Readings *readings, int upstrokes)
{
    int stretches = 1;
    for (int i = 1; i < readings->count; i++)
        stretches += readings->at[i].after_break != 0;
    int beats = MAX(upstrokes, stretches);
    int room = MIN(DIA_MAX_TRACE * 19 / 20 / MIN(beats, DIA_MAX_CYCLES), MOST_PER_BEAT);
    return (readings->count / beats - 1) / room + 1;
}

/* Of too many beats, the run over which filling falls most: an occlusion, with the rest before it. */
static int choose_first_cycle(const GArray *kept, const GArray *found)
{
    int best = 0, quarter = DIA_MAX_CYCLES / 4;
    double most = 0;
    for (int first = 0; first + DIA_MAX_CYCLES <= (int)found->len; first++) {
        double fall = 0;
        for (int i = 0; i < quarter; i++) {
            const DiaFoundCycle *early = &g_array_index(found, DiaFoundCycle, first + i);
            fall += g_array_index(kept, DiaReading, early->cycle.last).volume_ml -
                    g_array_index(kept, DiaReading, early[DIA_MAX_CYCLES - quarter].cycle.last).volume_ml;
        }
        if (fall > most) {
            most = fall;
            best = first;
        }
    }
    return best;
}

static void take_regular_cycles(DiaTrace *trace)
{
    double lengths[DIA_MAX_CYCLES];
    for (int i = 0; i < trace->cycle_count; i++)
        lengths[i] = trace->cycles[i].last - trace->cycles[i].first;
    double usual = dia_select_rank(lengths, trace->cycle_count, trace->cycle_count / 2);
    for (int i = 0; i < trace->cycle_count; i++) {
        const DiaCycle *cycle = &trace->cycles[i];
        dia_trace_take_cycle(
            trace, i, !cycle->whole || fabs(log((cycle->last - cycle->first) / usual)) < log(ODD_LENGTH));
    }
}

/* A beat that follows a break is set a little after the last. */
static void copy_cycles(const GArray *kept, const GArray *found, DiaTrace *trace)
{
    const DiaReading *at = (const DiaReading *)kept->data;
    double shift_s = 0, leads_s[DIA_MAX_CYCLES];
    int leads = 0;
    for (guint i = choose_first_cycle(kept, found); i < found->len && trace->cycle_count < DIA_MAX_CYCLES;
         i++) {
        const DiaFoundCycle *from = &g_array_index(found, DiaFoundCycle, i);
        DiaCycle cycle = from->cycle;
        int moved = trace->count - cycle.first;
        if (cycle.last + moved >= DIA_MAX_TRACE)
            break;
        if (trace->count && !cycle.joined)
            shift_s =
                trace->time_s[trace->count - 1] + 0.2 * at[cycle.last].time_s - 1.2 * at[cycle.first].time_s;
        trace->cycles[trace->cycle_count++] = (DiaCycle){.first = cycle.first + moved,
                                                         .filling = cycle.filling + moved,
                                                         .last = cycle.last + moved,
                                                         .whole = cycle.whole,
                                                         .joined = cycle.joined && trace->count};
        for (int sample = cycle.first; sample <= cycle.last; sample++)
            append(trace, &at[sample], at[sample].time_s + shift_s);
        if (cycle.whole)
            trace->kind = DIA_TRACE_BEATS;
        if (!isnan(from->r_lead_s))
            leads_s[leads++] = from->r_lead_s;
    }
    trace->r_wave_lead_s = leads ? dia_select_rank(leads_s, leads, leads / 2) : 0;
}

/* The trace starts as zeros. */
static gboolean take_cycles(Readings *readings, DiaTrace *trace, GError **error)
{
    g_autoptr(GArray) upstrokes = dia_find_upstrokes(&readings->levels, readings->at, readings->count);
    if (readings->volumes && work(readings) < LEAST_WORK * upstrokes->len && upstrokes->len > 2)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("These samples look like beats, but do not go round a loop: keep them in the order "
                          "recorded, and do not sort them."));
    average(readings, choose_stride(readings, (int)upstrokes->len));
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(DiaReading));
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(DiaFoundCycle));
    for (int first = 0, end; first < readings->count; first = end) {
        end = stretch_end(readings, first);
        dia_find_cycles(&readings->levels, readings->at + first, end - first, kept, found);
    }
    trace->kind = DIA_TRACE_DIASTOLES;
    trace->timed = readings->timed;
    trace->cycles_found = (int)found->len;
    copy_cycles(kept, found, trace);
    if (trace->cycle_count == 0)
        return dia_fail(error, DIA_ERROR_INPUT,
                        readings->volumes
                            ? _("These samples hold no beat that fills: give at least one whole diastole, in "
                                "the order recorded.")
                            : _("There is no volume column: head one “Volume (mL)”, or give the pressure of "
                                "whole beats."));
    take_regular_cycles(trace);
    return TRUE;
}

gboolean dia_trace_from_readings(const DiaReading *given, gsize count, DiaTrace *trace, GError **error)
{
    if (count == 0)
        return dia_fail(error, DIA_ERROR_INPUT, _("No row has both a pressure and a volume."));
    if (count > DIA_MAX_READINGS)
        return dia_fail(error, DIA_ERROR_LIMIT, _("A recording may have at most %d samples."),
                        DIA_MAX_READINGS);
    g_autofree DiaReading *copy = g_memdup2(given, count * sizeof *given);
    int sound = dia_drop_artefacts(copy, (int)count);
    Readings readings = {.at = copy,
                         .count = sound,
                         .levels = dia_levels_measure(copy, sound),
                         .volumes = !isnan(copy->volume_ml)};
    if (!dia_check_levels(&readings.levels, error))
        return FALSE;
    mark_breaks(&readings);
    if (readings.volumes && shows_filling_phase(&readings))
        readings.levels.contracting_mmhg = INFINITY;
    else if (readings.volumes && !shows_systole(&readings))
        return take_limb(&readings, trace, error);
    else if (work(&readings) < -LEAST_WORK)
        reverse(&readings);
    g_autofree DiaTrace *beats = g_new0(DiaTrace, 1);
    if (!take_cycles(&readings, beats, error) || !dia_check_beats(beats, error))
        return FALSE;
    *trace = *beats;
    return TRUE;
}

gboolean dia_trace_from_samples(const double *pressure_mmhg, const double *volume_ml, gsize count,
                                DiaTrace *trace, GError **error)
{
    g_autofree DiaReading *readings = g_new(DiaReading, count);
    for (gsize i = 0; i < count; i++)
        readings[i] = (DiaReading){.time_s = NAN,
                                   .pressure_mmhg = pressure_mmhg[i],
                                   .volume_ml = volume_ml[i],
                                   .ecg = NAN,
                                   .row = (int)i + 1};
    return dia_trace_from_readings(readings, count, trace, error);
}
