#include "estimate/beats.h"

#include "base/error.h"

#include <math.h>

#define LEAST_SYSTOLIC_MMHG 40.0
#define MOST_SYSTOLIC_MMHG 350.0
#define LEAST_WORK 0.05 /* of one beat */
#define RELAXED_MMHG 0.3
#define LEAST_TAKEN_SHARE 0.15 /* of a diastole in which relaxation never ends */

double dia_recording_correlation(const DiaRecording *recording)
{
    double n = 0, p = 0, v = 0, pp = 0, pv = 0, vv = 0;
    for (int i = 0; i < recording->count; i++) {
        double mmhg = recording->mmhg[i], ml = recording->ml[i];
        n++, p += mmhg, v += ml, pp += mmhg * mmhg, pv += mmhg * ml, vv += ml * ml;
    }
    return (n * pv - p * v) / sqrt((n * pp - p * p) * (n * vv - v * v));
}

/* One loop may start anywhere, so indices wrap round. */
static int wrap(const DiaRecording *recording, int index)
{
    index = recording->backward ? -1 - index : index;
    return (index % recording->count + recording->count) % recording->count;
}

/* Pressure and volume as shares of their spans. */
static double height(const DiaRecording *recording, int index)
{
    DiaSpan span = recording->pressure;
    return (recording->mmhg[wrap(recording, index)] - span.low) / (span.high - span.low);
}

static double fill(const DiaRecording *recording, int index)
{
    DiaSpan span = recording->volume;
    return (recording->ml[wrap(recording, index)] - span.low) / (span.high - span.low);
}

/* A beat goes step by step through three places that no single curve has: empty and relaxed, full and
 * relaxed, and emptying under pressure. Noise can put a few samples of a filling curve there too, but leaves
 * its volume rising with its pressure. */
gboolean dia_recording_has_beats(const DiaRecording *recording)
{
    gboolean empty = FALSE, full = FALSE, ejecting = FALSE;
    double travelled = 0;
    for (int i = 0; i < recording->count; i++) {
        double p = height(recording, i), v = fill(recording, i);
        empty |= v < 0.15 && p < 0.3;
        full |= v > 0.7 && p < 0.4;
        ejecting |= v < 0.5 && p > 0.6;
        travelled += fabs(v - fill(recording, i - 1));
    }
    gboolean smooth = recording->count >= 20 && travelled / recording->count < 0.12 &&
                      dia_recording_correlation(recording) < 0.5;
    return empty && full && ejecting && (smooth || recording->pressure.high > DIA_MOST_FILLING_MMHG);
}

/* A little above the fullest beat's end-diastole, because a preload reduction may halve the peaks. */
static double contracting_height(const DiaRecording *recording)
{
    double fullest = 0, end = 0.4;
    for (int i = 0; i < recording->count; i++)
        if (height(recording, i) < end)
            fullest = fmax(fullest, fill(recording, i));
    for (int i = 0; i < recording->count; i++)
        if (fill(recording, i) > 0.97 * fullest)
            end = fmin(end, height(recording, i));
    return end + 0.22 * (1 - end);
}

/* The samples at which a contraction is first sure. */
static GArray *find_upstrokes(const DiaRecording *recording, int end)
{
    GArray *upstrokes = g_array_new(FALSE, FALSE, sizeof(int));
    gboolean relaxed = FALSE;
    for (int i = 0; i < end; i++) {
        if (relaxed && height(recording, i) > recording->contracting) {
            g_array_append_val(upstrokes, i);
            relaxed = FALSE;
        }
        relaxed |= height(recording, i) < 0.6 * recording->contracting;
    }
    return upstrokes;
}

/* The first sample of the diastole that ends at this upstroke. */
static int diastole_start(const DiaRecording *recording, int upstroke, int earliest)
{
    int start = upstroke - 1;
    while (start > earliest && height(recording, start - 1) <= recording->contracting)
        start--;
    return start;
}

/* The loop's lower right corner. Noise in the volume can put that part of the way up the contraction, so it
 * goes back to where dP/dt is a tenth of its peak. */
static int end_diastole(const DiaRecording *recording, int start, int upstroke)
{
    int corner = start;
    double steepest = 0;
    for (int i = start; i < upstroke; i++) {
        if (fill(recording, i) - height(recording, i) / 2 >
            fill(recording, corner) - height(recording, corner) / 2)
            corner = i;
        steepest = fmax(steepest, height(recording, i + 1) - height(recording, i));
    }
    int end = corner;
    while (end > start && height(recording, end) - height(recording, end - 1) > steepest / 10 &&
           fill(recording, corner) - fill(recording, end - 1) < 0.04)
        end--;
    return end;
}

/* Where inflow has slowed to a third of its early peak, after the lowest pressure. A loop without such a
 * pause is taken as passive once it is half full. */
static int diastasis(const DiaRecording *recording, int start, int end)
{
    int lowest = start, emptiest = start;
    for (int i = start; i <= end; i++) {
        lowest = height(recording, i) < height(recording, lowest) ? i : lowest;
        emptiest = fill(recording, i) < fill(recording, emptiest) ? i : emptiest;
    }
    double empty = fill(recording, emptiest), stroke = fill(recording, end) - empty, peak = 0;
    int reach = MAX((end - emptiest) / 20, 1), half_full = end;
    for (int i = emptiest; i + reach <= end; i++) {
        double filled = (fill(recording, i) - empty) / stroke;
        double flow = fill(recording, i + reach) - fill(recording, i - reach);
        peak = fmax(peak, flow);
        if (i < lowest || filled < 0.5)
            continue;
        half_full = MIN(half_full, i);
        if (flow < peak / 3 && filled < 0.92)
            return i;
    }
    return half_full;
}

/* Where, before this sample and between samples, the falling pressure passed this height. */
static double fell_past(const DiaRecording *recording, int sample, double level)
{
    int above = sample - 1;
    while (height(recording, above) <= level)
        above--;
    return above +
           (height(recording, above) - level) / (height(recording, above) - height(recording, above + 1));
}

/* Muscle goes on relaxing after the valve opens, for long in a diseased heart, and would look soft. The
 * exponential of the isovolumic fall (Weiss et al. 1976) is extended until little of it is left. */
static double relaxed(const DiaRecording *recording, int start)
{
    DiaSpan span = recording->pressure;
    double lower = recording->contracting, upper = (2 * lower + 1) / 3,
           above_zero = fmax(span.low, 0) / (span.high - span.low);
    double passed = fell_past(recording, start, lower);
    double tau =
        (passed - fell_past(recording, start, upper)) / log((upper + above_zero) / (lower + above_zero));
    return passed + tau * log((lower + above_zero) * (span.high - span.low) / RELAXED_MMHG);
}

static void take_loop(DiaRecording *recording, int upstroke)
{
    int start = diastole_start(recording, upstroke, upstroke - recording->count);
    int end = end_diastole(recording, start, upstroke);
    int first = (int)fmin(ceil(relaxed(recording, start)), end - LEAST_TAKEN_SHARE * (end - start));
    for (int i = MAX(first, diastasis(recording, start, end)); i <= end; i++)
        recording->taken[wrap(recording, i)] = 1;
}

/* FALSE, with nothing taken, if the beats all end alike: then one of them says more. */
static gboolean take_beats(DiaRecording *recording, const GArray *upstrokes)
{
    DiaSpan ends = {INFINITY, -INFINITY};
    for (guint beat = 0; beat < upstrokes->len; beat++) {
        int upstroke = g_array_index(upstrokes, int, beat);
        int end = end_diastole(recording, diastole_start(recording, upstroke, 0), upstroke);
        /* A recording that starts within a contraction has missed that beat's end-diastole. */
        if (end == 0)
            continue;
        recording->taken[wrap(recording, end)] = 1;
        ends = (DiaSpan){fmin(ends.low, fill(recording, end)), fmax(ends.high, fill(recording, end))};
    }
    if (ends.high - ends.low > 0.08)
        return TRUE;
    memset(recording->taken, 0, recording->count);
    return FALSE;
}

/* The work of all the beats, as a share of the box about them. It is negative if they run backward. */
static double work(const DiaRecording *recording)
{
    double area = 0;
    for (int i = 0; i < recording->count; i++)
        area += (height(recording, i) + height(recording, i + 1)) / 2 *
                (fill(recording, i) - fill(recording, i + 1));
    return area;
}

gboolean dia_recording_take_passive(DiaRecording *recording, DiaTraceKind *kind, GError **error)
{
    if (recording->pressure.high < LEAST_SYSTOLIC_MMHG || recording->pressure.high > MOST_SYSTOLIC_MMHG)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("These beats peak at %.3g mmHg, which no left ventricle does: check the unit of "
                          "pressure, and name it in the header as mmHg or kPa."),
                        recording->pressure.high);
    recording->backward = work(recording) < 0;
    recording->contracting = contracting_height(recording);
    g_autoptr(GArray) upstrokes = find_upstrokes(recording, recording->count);
    if (work(recording) < LEAST_WORK * upstrokes->len)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("These samples look like beats, but do not go round a loop: keep them in the order "
                          "recorded, and do not sort them."));
    *kind = upstrokes->len > 1 && take_beats(recording, upstrokes) ? DIA_TRACE_BEATS : DIA_TRACE_LOOP;
    if (*kind == DIA_TRACE_LOOP) {
        g_autoptr(GArray) wrapped = find_upstrokes(recording, 2 * recording->count);
        take_loop(recording, g_array_index(wrapped, int, MAX(upstrokes->len, 1) - 1));
    }
    return TRUE;
}
