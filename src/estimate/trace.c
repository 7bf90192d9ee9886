#include "estimate/trace.h"

#include "base/error.h"
#include "estimate/beats.h"

#include <math.h>

#define LEAST_MMHG (-20.0)
#define MOST_ML 5000.0
#define MOST_SAMPLES 100000000
#define MOST_TAKEN_OF_BEATS 200

static DiaSpan span_of(const double *values, int count)
{
    DiaSpan span = {INFINITY, -INFINITY};
    for (int i = 0; i < count; i++)
        span = (DiaSpan){fmin(span.low, values[i]), fmax(span.high, values[i])};
    return span;
}

static gboolean take_limb(DiaRecording *recording, GError **error)
{
    if (recording->pressure.high > DIA_MOST_FILLING_MMHG)
        return dia_fail(
            error, DIA_ERROR_INPUT,
            _("The pressure reaches %.4g mmHg, far above any filling pressure: check its unit, and "
              "name it in the header as mmHg or kPa."),
            recording->pressure.high);
    /* Noise may tilt a few close points the wrong way, so only a clear fall is refused. */
    if (dia_recording_correlation(recording) < -0.7)
        return dia_fail(
            error, DIA_ERROR_INPUT,
            _("The volume falls as the pressure rises, which passive filling never does: check that "
              "each volume stands beside its own pressure."));
    memset(recording->taken, 1, recording->count);
    return TRUE;
}

/* Keeps evenly spaced samples, of those taken and of the rest. */
static void thin(const DiaRecording *recording, DiaTrace *trace)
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
    DiaRecording recording = {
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
    if (!(dia_recording_has_beats(&recording) ? dia_recording_take_passive(&recording, &kind, error)
                                              : take_limb(&recording, error)))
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
