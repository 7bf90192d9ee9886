#include "estimate/trace.h"

#include "base/error.h"

#include <math.h>

#define MOST_FILLING_MMHG 60.0
#define LEAST_SYSTOLIC_MMHG 40.0
#define MOST_SYSTOLIC_MMHG 350.0
#define LEAST_MMHG (-20.0)
#define MOST_ML 5000.0
#define MOST_SAMPLES 100000000
#define MOST_TAKEN_OF_BEATS 200

typedef struct {
    double low, high;
} Span;

typedef struct {
    const double *mmhg, *ml;
    int count;
    Span pressure, volume;
    guint8 *taken;
    double contracting; /* the height above which the ventricle is in systole */
} Recording;

static Span span_of(const double *values, int count)
{
    Span span = {INFINITY, -INFINITY};
    for (int i = 0; i < count; i++)
        span = (Span){fmin(span.low, values[i]), fmax(span.high, values[i])};
    return span;
}

/* One loop may start anywhere, so indices wrap round. */
static int wrap(const Recording *recording, int index)
{
    return (index % recording->count + recording->count) % recording->count;
}

/* Pressure and volume as shares of their spans. */
static double height(const Recording *recording, int index)
{
    Span span = recording->pressure;
    return (recording->mmhg[wrap(recording, index)] - span.low) / (span.high - span.low);
}

static double fill(const Recording *recording, int index)
{
    Span span = recording->volume;
    return (recording->ml[wrap(recording, index)] - span.low) / (span.high - span.low);
}

/* Of pressure with volume, over the chosen samples or, for NULL, over all. */
static double correlation(const Recording *recording, const guint8 *chosen)
{
    double n = 0, p = 0, v = 0, pp = 0, pv = 0, vv = 0;
    for (int i = 0; i < recording->count; i++) {
        if (chosen && !chosen[i])
            continue;
        double mmhg = recording->mmhg[i], ml = recording->ml[i];
        n++, p += mmhg, v += ml, pp += mmhg * mmhg, pv += mmhg * ml, vv += ml * ml;
    }
    return (n * pv - p * v) / sqrt((n * pp - p * p) * (n * vv - v * v));
}

/* A beat goes step by step through three places that no single curve has: empty and relaxed, full and
 * relaxed, and emptying under pressure. Noise can put a few samples of a filling curve there too, but leaves
 * its volume rising with its pressure. */
static gboolean goes_round(const Recording *recording)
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
    gboolean smooth =
        recording->count >= 20 && travelled / recording->count < 0.12 && correlation(recording, NULL) < 0.5;
    return empty && full && ejecting && (smooth || recording->pressure.high > MOST_FILLING_MMHG);
}

/* A little above the fullest beat's end-diastole, because a preload reduction may halve the peaks. */
static double contracting_height(const Recording *recording)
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
static GArray *find_upstrokes(const Recording *recording, int end)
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
static int diastole_start(const Recording *recording, int upstroke, int earliest)
{
    int start = upstroke - 1;
    while (start > earliest && height(recording, start - 1) <= recording->contracting)
        start--;
    return start;
}

/* The loop's lower right corner. Noise in the volume can put that part of the way up the contraction, so it
 * goes back to where dP/dt is a tenth of its peak. */
static int end_diastole(const Recording *recording, int start, int upstroke)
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
static int diastasis(const Recording *recording, int start, int end)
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

static void take_loop(Recording *recording, int upstroke)
{
    int start = diastole_start(recording, upstroke, upstroke - recording->count);
    int end = end_diastole(recording, start, upstroke);
    for (int i = diastasis(recording, start, end); i <= end; i++)
        recording->taken[wrap(recording, i)] = 1;
}

/* FALSE, with nothing taken, if the beats all end alike: then one of them says more. */
static gboolean take_beats(Recording *recording, const GArray *upstrokes)
{
    Span ends = {INFINITY, -INFINITY};
    for (guint beat = 0; beat < upstrokes->len; beat++) {
        int upstroke = g_array_index(upstrokes, int, beat);
        int end = end_diastole(recording, diastole_start(recording, upstroke, 0), upstroke);
        /* A recording that starts within a contraction has missed that beat's end-diastole. */
        if (end == 0)
            continue;
        recording->taken[end] = 1;
        ends = (Span){fmin(ends.low, fill(recording, end)), fmax(ends.high, fill(recording, end))};
    }
    if (ends.high - ends.low > 0.08)
        return TRUE;
    memset(recording->taken, 0, recording->count);
    return FALSE;
}

static gboolean take_passive(Recording *recording, DiaTraceKind *kind, GError **error)
{
    if (recording->pressure.high < LEAST_SYSTOLIC_MMHG || recording->pressure.high > MOST_SYSTOLIC_MMHG)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("These beats peak at %.3g mmHg, which no left ventricle does: check the unit of "
                          "pressure, and name it in the header as mmHg or kPa."),
                        recording->pressure.high);
    recording->contracting = contracting_height(recording);
    g_autoptr(GArray) upstrokes = find_upstrokes(recording, recording->count);
    *kind = upstrokes->len > 1 && take_beats(recording, upstrokes) ? DIA_TRACE_BEATS : DIA_TRACE_LOOP;
    if (*kind == DIA_TRACE_LOOP) {
        g_autoptr(GArray) wrapped = find_upstrokes(recording, 2 * recording->count);
        take_loop(recording, g_array_index(wrapped, int, MAX(upstrokes->len, 1) - 1));
    }
    return TRUE;
}

static gboolean take_limb(Recording *recording, GError **error)
{
    if (recording->pressure.high > MOST_FILLING_MMHG)
        return dia_fail(
            error, DIA_ERROR_INPUT,
            _("The pressure reaches %.4g mmHg, far above any filling pressure: check its unit, and "
              "name it in the header as mmHg or kPa."),
            recording->pressure.high);
    memset(recording->taken, 1, recording->count);
    return TRUE;
}

/* Noise may tilt a few close points the wrong way, so only a clear fall is refused. */
static gboolean check_rising(const Recording *recording, GError **error)
{
    return !(correlation(recording, recording->taken) < -0.7) ||
           dia_fail(error, DIA_ERROR_INPUT,
                    _("The volume falls as the pressure rises, which passive filling never does: check that "
                      "each volume stands beside its own pressure."));
}

/* Keeps evenly spaced samples, of those taken and of the rest. */
static void thin(const Recording *recording, DiaTrace *trace)
{
    gint64 totals[2] = {0}, seen[2] = {0};
    for (int i = 0; i < recording->count; i++)
        totals[recording->taken[i]]++;
    gint64 room = MIN(totals[1], MAX(DIA_MAX_TRACE - totals[0], MOST_TAKEN_OF_BEATS));
    gint64 kept[2] = {MIN(totals[0], DIA_MAX_TRACE - room), room};
    for (int i = 0; i < recording->count; i++) {
        int group = recording->taken[i];
        gint64 before = seen[group]++;
        if (before * kept[group] / totals[group] == seen[group] * kept[group] / totals[group])
            continue;
        trace->pressure_mmhg[trace->count] = recording->mmhg[i];
        trace->volume_ml[trace->count] = recording->ml[i];
        trace->taken[trace->count++] = group;
    }
}

gboolean dia_trace_from_samples(const double *pressure_mmhg, const double *volume_ml, gsize count,
                                DiaTrace *trace, GError **error)
{
    if (count == 0)
        return dia_fail(error, DIA_ERROR_INPUT, _("No row has both a pressure and a volume."));
    if (count > MOST_SAMPLES)
        return dia_fail(error, DIA_ERROR_LIMIT, _("A recording may have at most %d samples."), MOST_SAMPLES);
    g_autofree guint8 *taken = g_malloc0(count);
    Recording recording = {
        pressure_mmhg, volume_ml, count, span_of(pressure_mmhg, count), span_of(volume_ml, count), taken};
    if (recording.volume.low <= 0 || recording.volume.high > MOST_ML)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("The volumes run from %g to %g mL, which no ventricle holds: check their unit, and "
                          "that the columns are not swapped."),
                        recording.volume.low, recording.volume.high);
    if (recording.pressure.low < LEAST_MMHG)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("The pressure falls to %g mmHg, which no ventricle reaches: check its zero."),
                        recording.pressure.low);

    DiaTraceKind kind = DIA_TRACE_LIMB;
    if (!(goes_round(&recording) ? take_passive(&recording, &kind, error) : take_limb(&recording, error)) ||
        !check_rising(&recording, error))
        return FALSE;
    *trace = (DiaTrace){.kind = kind};
    thin(&recording, trace);
    return TRUE;
}

int dia_trace_taken(const DiaTrace *trace)
{
    int taken = 0;
    for (int i = 0; i < trace->count; i++)
        taken += trace->taken[i] != 0;
    return taken;
}

char *dia_trace_describe(const DiaTrace *trace)
{
    int taken = dia_trace_taken(trace);
    switch (trace->kind) {
    case DIA_TRACE_LOOP:
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "One measured loop gives %d point, from diastasis to end-diastole.",
                        "One measured loop gives %d points, from diastasis to end-diastole.", taken),
            taken);
    case DIA_TRACE_BEATS:
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Measured beats give %d end-diastolic point.",
                                           "Measured beats give %d end-diastolic points.", taken),
                               taken);
    default:
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "A measured filling curve gives %d point.",
                                           "A measured filling curve gives %d points.", taken),
                               taken);
    }
}
