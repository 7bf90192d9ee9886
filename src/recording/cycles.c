#include "recording/cycles.h"

#include "base/order.h"

#include <math.h>

#define LEAST_FILLED 0.25  /* of the recording's volumes, by a part of a beat */
#define ATRIAL_FILL 0.1    /* likewise: more than enters once contraction has begun */
#define ISOVOLUMIC 10.0    /* the slope, over that of all filling, above which the ventricle is contracting */
#define R_WAVE_BEFORE 0.15 /* the R wave is sought from this share of a beat before end-diastole, */
#define R_WAVE_AFTER 0.05  /* to this after */

DiaLevels dia_levels_measure(const DiaReading *readings, int count)
{
    DiaLevels levels = {.pressure = {INFINITY, -INFINITY}, .volume = {NAN, NAN}};
    g_autofree double *mmhg = g_new(double, count);
    for (int i = 0; i < count; i++) {
        mmhg[i] = readings[i].pressure_mmhg;
        levels.pressure = (DiaSpan){fmin(levels.pressure.low, mmhg[i]), fmax(levels.pressure.high, mmhg[i])};
        levels.volume = (DiaSpan){fmin(levels.volume.low, readings[i].volume_ml),
                                  fmax(levels.volume.high, readings[i].volume_ml)};
    }
    /* Close above diastole, because an occlusion may halve the peaks; and blind to a brief spike. */
    double peak = dia_select_rank(mmhg, count, count - 1 - count / 100);
    double diastolic = dia_select_rank(mmhg, count, count / 4);
    levels.contracting_mmhg = diastolic + 0.3 * (peak - diastolic);
    levels.relaxed_mmhg = diastolic + 0.2 * (peak - diastolic);
    return levels;
}

static double height(const DiaLevels *levels, const DiaReading *reading)
{
    return (reading->pressure_mmhg - levels->pressure.low) / (levels->pressure.high - levels->pressure.low);
}

/* 0 throughout without volumes. */
static double fill(const DiaLevels *levels, const DiaReading *reading)
{
    double share = (reading->volume_ml - levels->volume.low) / (levels->volume.high - levels->volume.low);
    return isnan(share) ? 0 : share;
}

/* In the box about the recording, whose sides are 1. */
static double distance(const DiaLevels *levels, const DiaReading *one, const DiaReading *other)
{
    return hypot(height(levels, one) - height(levels, other), fill(levels, one) - fill(levels, other));
}

GArray *dia_find_upstrokes(const DiaLevels *levels, const DiaReading *readings, int count)
{
    GArray *upstrokes = g_array_new(FALSE, FALSE, sizeof(int));
    gboolean relaxed = FALSE;
    for (int i = 0; i < count; i++) {
        if (relaxed && readings[i].pressure_mmhg > levels->contracting_mmhg) {
            g_array_append_val(upstrokes, i);
            relaxed = FALSE;
        }
        relaxed |= readings[i].pressure_mmhg < levels->relaxed_mmhg;
    }
    return upstrokes;
}

/* Before an upstroke, where dP/dt reaches a tenth of its peak. In a weak ventricle the atrium's push is as
 * steep, so the search also stops where dP/dt no longer falls, or the ventricle is clearly less full. */
static int end_diastole(const DiaLevels *levels, const DiaReading *readings, int count, int upstroke)
{
    double steepest = 0, later = INFINITY, fullest = 0;
    for (int i = upstroke; i < count && readings[i].pressure_mmhg > readings[i - 1].pressure_mmhg; i++)
        steepest = fmax(steepest, readings[i].pressure_mmhg - readings[i - 1].pressure_mmhg);
    int end = upstroke - 1;
    for (; end > 0; end--) {
        double rise = readings[end].pressure_mmhg - readings[end - 1].pressure_mmhg;
        if (rise == 0 && readings[end].volume_ml == readings[end - 1].volume_ml)
            continue; /* beats that were cut apart and joined again share a sample */
        fullest = fmax(fullest, fill(levels, &readings[end]));
        steepest = fmax(steepest, rise);
        gboolean atrial = rise > later || fullest - fill(levels, &readings[end - 1]) > ATRIAL_FILL;
        if (rise < steepest / 10 || (rise < steepest / 4 && atrial))
            break;
        later = rise;
    }
    return end;
}

/* The mitral valve opens at about the end-diastolic pressure. */
static int start_of_filling(const DiaReading *readings, int first, int last)
{
    int start = first;
    for (int i = first; i < last; i++)
        start = readings[i].pressure_mmhg > readings[start].pressure_mmhg ? i : start;
    if (readings[start].pressure_mmhg <= readings[last].pressure_mmhg || last - start < 3)
        return first;
    int lowest = start;
    for (int i = start; i < last; i++)
        lowest = readings[i].pressure_mmhg < readings[lowest].pressure_mmhg ? i : lowest;
    while (start < lowest && readings[start].pressure_mmhg > readings[last].pressure_mmhg)
        start++;
    return start;
}

/* The ECG's furthest swing from where it stood before. */
static double r_lead_s(const DiaReading *readings, int count, int first, int last)
{
    int from = last - (int)(R_WAVE_BEFORE * (last - first)), peak = from;
    int to = MIN(last + (int)(R_WAVE_AFTER * (last - first)), count - 1);
    for (int i = from; i <= to; i++)
        if (fabs(readings[i].ecg - readings[from].ecg) > fabs(readings[peak].ecg - readings[from].ecg))
            peak = i;
    return peak > from ? readings[last].time_s - readings[peak].time_s : NAN;
}

typedef struct {
    const DiaLevels *levels;
    const DiaReading *readings;
    int count;
    GArray *kept, *cycles;
} Stretch;

static gboolean keep(const Stretch *stretch, int first, int last, gboolean whole, gboolean joined)
{
    if (last - first < DIA_LEAST_READINGS)
        return FALSE;
    int shift = (int)stretch->kept->len - first;
    int filling = start_of_filling(stretch->readings, first, last);
    DiaFoundCycle found = {.cycle = {.first = first + shift,
                                     .filling = filling + shift,
                                     .last = last + shift,
                                     .whole = whole,
                                     .joined = joined},
                           .r_lead_s = r_lead_s(stretch->readings, stretch->count, first, last)};
    g_array_append_val(stretch->cycles, found);
    g_array_append_vals(stretch->kept, stretch->readings + first, last - first + 1);
    return TRUE;
}

static GArray *find_ends(const Stretch *stretch)
{
    GArray *ends = dia_find_upstrokes(stretch->levels, stretch->readings, stretch->count);
    for (int *end = (int *)ends->data, i = 0; i < (int)ends->len; i++)
        end[i] = end_diastole(stretch->levels, stretch->readings, stretch->count, end[i]);
    return ends;
}

static gboolean keep_whole(const Stretch *stretch, guint most)
{
    g_autoptr(GArray) ends = find_ends(stretch);
    guint kept = 0;
    gboolean joined = FALSE;
    for (guint i = 1; i < ends->len && kept < most; i++) {
        /* A recording that starts within a contraction has missed that beat's end-diastole. */
        int before = g_array_index(ends, int, i - 1);
        joined = before > 0 && keep(stretch, before + 1, g_array_index(ends, int, i), TRUE, joined);
        kept += joined;
    }
    return kept > 0;
}

static gboolean is_closed(const Stretch *stretch)
{
    const DiaReading *readings = stretch->readings;
    double longest = 0;
    for (int i = 1; i < stretch->count; i++)
        longest = fmax(longest, distance(stretch->levels, &readings[i - 1], &readings[i]));
    return distance(stretch->levels, readings, &readings[stretch->count - 1]) < fmin(2 * longest + 0.05, 0.6);
}

/* Three times round holds a whole beat wherever the loop starts. */
static gboolean keep_loop(const Stretch *stretch)
{
    int count = stretch->count;
    double period = (stretch->readings[count - 1].time_s - stretch->readings[0].time_s) * count / (count - 1);
    g_autofree DiaReading *rounds = g_new(DiaReading, 3 * (gsize)count);
    for (int round = 0, at = 0; round < 3; round++) {
        for (int i = 0; i < count; i++, at++) {
            rounds[at] = stretch->readings[i];
            rounds[at].time_s += round * period;
        }
    }
    return keep_whole(&(Stretch){stretch->levels, rounds, 3 * count, stretch->kept, stretch->cycles}, 1);
}

/* A diastole may have been cut a little into the next contraction, where the pressure rises and the volume
 * does not. */
static int trim_contraction(const Stretch *stretch, int first, int last)
{
    const DiaReading *at = stretch->readings;
    double least_mmhg = INFINITY;
    for (int i = first; i <= last; i++)
        least_mmhg = fmin(least_mmhg, at[i].pressure_mmhg);
    int count = last - first, earliest = last - count / 6;
    for (; last > earliest; last--) {
        double rise =
            (at[last].pressure_mmhg - at[last - 1].pressure_mmhg) / (at[last].pressure_mmhg - least_mmhg);
        double filled = fill(stretch->levels, &at[last]) - fill(stretch->levels, &at[last - 1]);
        if (!(rise > fmax(ISOVOLUMIC * filled, 2.0 / count)))
            break;
    }
    return last;
}

static void keep_part(const Stretch *stretch, int first, int last, gboolean whole)
{
    last = trim_contraction(stretch, first, last);
    double least = 1;
    for (int i = first; i <= last; i++)
        least = fmin(least, fill(stretch->levels, &stretch->readings[i]));
    if (fill(stretch->levels, &stretch->readings[last]) - least > LEAST_FILLED)
        keep(stretch, first, last, whole, FALSE);
}

void dia_find_cycles(const DiaLevels *levels, const DiaReading *readings, int count, GArray *kept,
                     GArray *cycles)
{
    Stretch stretch = {levels, readings, count, kept, cycles};
    if (count <= DIA_LEAST_READINGS || keep_whole(&stretch, G_MAXUINT) ||
        (is_closed(&stretch) && keep_loop(&stretch)))
        return;
    g_autoptr(GArray) ends = find_ends(&stretch);
    int end = ends->len ? g_array_index(ends, int, ends->len - 1) : count - 1;
    keep_part(&stretch, 0, end, FALSE);
    if (end < count - 1 && readings[count - 1].pressure_mmhg < levels->contracting_mmhg)
        keep_part(&stretch, end + 1, count - 1, TRUE);
}
