#include "recording/trace.h"

#include "base/error.h"
#include "base/order.h"
#include "base/units.h"

#include <math.h>

/* A beat is at rest if its end-diastolic pressure is this near that of the highest tenth. */
#define REST_MMHG 1.0
#define REST_SHARE 0.15 /* of the rise during filling */

gboolean dia_trace_has_volumes(const DiaTrace *trace)
{
    return trace->count > 0 && !isnan(trace->volume_ml[0]);
}

static gboolean same(const void *one, const void *other, int count, gsize size)
{
    return memcmp(one, other, count * size) == 0;
}

gboolean dia_trace_equal(const DiaTrace *one, const DiaTrace *other)
{
    int count = one->count;
    if (count == 0 || count != other->count)
        return count == other->count;
    return one->kind == other->kind && one->timed == other->timed && one->cycle_count == other->cycle_count &&
           one->r_wave_lead_s == other->r_wave_lead_s &&
           same(one->cycles, other->cycles, one->cycle_count, sizeof(DiaCycle)) &&
           same(one->taken, other->taken, count, 1) &&
           same(one->time_s, other->time_s, count, sizeof(double)) &&
           same(one->pressure_mmhg, other->pressure_mmhg, count, sizeof(double)) &&
           (!(dia_trace_has_volumes(one) || dia_trace_has_volumes(other)) ||
            same(one->volume_ml, other->volume_ml, count, sizeof(double)));
}

int dia_trace_taken(const DiaTrace *trace)
{
    int taken = 0;
    for (int i = 0; i < trace->count; i++)
        taken += trace->taken[i];
    return taken;
}

gboolean dia_trace_cycle_taken(const DiaTrace *trace, int cycle)
{
    const DiaCycle *beat = &trace->cycles[cycle];
    return memchr(trace->taken + beat->first, 1, beat->last - beat->first + 1) != NULL;
}

int dia_trace_cycles_taken(const DiaTrace *trace)
{
    int taken = 0;
    for (int cycle = 0; cycle < trace->cycle_count; cycle++)
        taken += dia_trace_cycle_taken(trace, cycle);
    return taken;
}

void dia_trace_take_cycle(DiaTrace *trace, int cycle, gboolean taken)
{
    const DiaCycle *beat = &trace->cycles[cycle];
    for (int i = beat->first; i <= beat->last; i++)
        trace->taken[i] = taken && i >= beat->filling;
}

int dia_trace_cycle_of(const DiaTrace *trace, int sample)
{
    for (int cycle = 0; cycle < trace->cycle_count; cycle++)
        if (sample >= trace->cycles[cycle].first && sample <= trace->cycles[cycle].last)
            return cycle;
    return -1;
}

int dia_trace_steepest_fall(const DiaTrace *trace, const DiaCycle *cycle)
{
    const double *mmhg = trace->pressure_mmhg;
    int steepest = cycle->first;
    for (int i = cycle->first; i < cycle->filling; i++)
        steepest = mmhg[i + 1] - mmhg[i] < mmhg[steepest + 1] - mmhg[steepest] ? i : steepest;
    return steepest;
}

/* A row may have been averaged with its neighbours, or lie in a part of a beat that was cut off. */
static void take_range(const DiaTrace *trace, int first, int last, guint8 *taken)
{
    int nearest = 0;
    gboolean any = FALSE;
    for (int i = 0; i < trace->count; i++) {
        if (trace->row[i] >= first && trace->row[i] <= last)
            any = taken[i] = 1;
        if (abs(trace->row[i] - first) < abs(trace->row[nearest] - first))
            nearest = i;
    }
    int stride = trace->count > 1 ? abs(trace->row[1] - trace->row[0]) : 1;
    if (!any && 2 * abs(trace->row[nearest] - first) <= stride)
        taken[nearest] = 1;
}

gboolean dia_trace_take_rows(DiaTrace *trace, const char *text, GError **error)
{
    guint8 taken[DIA_MAX_TRACE] = {0};
    int lowest = G_MAXINT, highest = 0;
    for (int i = 0; i < trace->count; i++) {
        lowest = MIN(lowest, trace->row[i]);
        highest = MAX(highest, trace->row[i]);
    }
    g_auto(GStrv) ranges = g_strsplit(text, ",", -1);
    gboolean valid = TRUE;
    for (char **range = ranges; valid && *range; range++) {
        char *dash = strchr(*range, '-');
        if (dash)
            *dash = '\0';
        guint64 first, last, most = trace->kind == DIA_TRACE_LIMB ? highest : G_MAXINT;
        valid = g_ascii_string_to_unsigned(*range, 10, 1, most, &first, NULL) &&
                g_ascii_string_to_unsigned(dash ? dash + 1 : *range, 10, first, most, &last, NULL);
        if (valid)
            take_range(trace, (int)first, (int)last, taken);
    }
    if (!valid || !memchr(taken, 1, trace->count))
        return dia_fail(error, DIA_ERROR_USAGE,
                        _("--take needs samples from %d to %d, such as 1,3-5, not “%s”."), lowest, highest,
                        text);
    memcpy(trace->taken, taken, sizeof taken);
    return TRUE;
}

static double least_of(const double *values, const DiaCycle *cycle)
{
    double least = values[cycle->first];
    for (int i = cycle->first; i <= cycle->last; i++)
        least = fmin(least, values[i]);
    return least;
}

static double stroke_work_j(const DiaTrace *trace, const DiaCycle *cycle)
{
    const double *mmhg = trace->pressure_mmhg, *ml = trace->volume_ml;
    double area = 0;
    for (int i = cycle->first, before = cycle->last; i <= cycle->last; before = i++)
        area += (mmhg[i] + mmhg[before]) / 2 * (ml[before] - ml[i]);
    return area * DIA_JOULES_PER_MMHG_ML;
}

static guint64 resting_cycles(const DiaTrace *trace)
{
    double ends[DIA_MAX_CYCLES], rise = 0;
    int count = 0;
    for (int cycle = 0; cycle < trace->cycle_count; cycle++) {
        if (!dia_trace_cycle_taken(trace, cycle))
            continue;
        ends[count++] = trace->pressure_mmhg[trace->cycles[cycle].last];
        rise = fmax(rise, ends[count - 1] - least_of(trace->pressure_mmhg, &trace->cycles[cycle]));
    }
    if (count == 0)
        return 0;
    double high = dia_select_rank(ends, count, count - 1 - count / 10);
    guint64 resting = 0;
    for (int cycle = 0; cycle < trace->cycle_count; cycle++)
        if (dia_trace_cycle_taken(trace, cycle) &&
            fabs(trace->pressure_mmhg[trace->cycles[cycle].last] - high) <= REST_MMHG + REST_SHARE * rise)
            resting |= 1ull << cycle;
    return resting;
}

DiaRest dia_trace_rest(const DiaTrace *trace)
{
    DiaRest rest = {.cycles = resting_cycles(trace)};
    if (!rest.cycles)
        return (DiaRest){0, NAN, NAN, NAN, NAN, NAN, NAN};
    double share = 1.0 / __builtin_popcountll(rest.cycles);
    for (int index = 0; index < trace->cycle_count; index++) {
        const DiaCycle *cycle = &trace->cycles[index];
        if (!(rest.cycles >> index & 1))
            continue;
        int steps = cycle->last - cycle->first;
        double period_s = (trace->time_s[cycle->last] - trace->time_s[cycle->first]) * (steps + 1) / steps;
        rest.edp_mmhg += share * trace->pressure_mmhg[cycle->last];
        rest.edv_ml += share * trace->volume_ml[cycle->last];
        rest.least_mmhg += share * least_of(trace->pressure_mmhg, cycle);
        rest.least_ml += share * least_of(trace->volume_ml, cycle);
        rest.period_s += share * (cycle->whole && trace->timed ? period_s : NAN);
        rest.stroke_work_j += share * (cycle->whole ? stroke_work_j(trace, cycle) : NAN);
    }
    return rest;
}

static char *describe_cycles(const DiaTrace *trace)
{
    int taken = dia_trace_cycles_taken(trace);
    if (!dia_trace_has_volumes(trace))
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "The recording has the pressure of %d beat.",
                                           "The recording has the pressure of %d beats.", taken),
                               taken);
    if (trace->kind == DIA_TRACE_DIASTOLES)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "The recording gives the diastole of %d beat.",
                                           "The recording gives the diastoles of %d beats.", taken),
                               taken);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "The recording gives %d whole beat.",
                                       "The recording gives %d whole beats.", taken),
                           taken);
}

char *dia_trace_describe(const DiaTrace *trace)
{
    if (trace->kind == DIA_TRACE_LIMB) {
        int taken = dia_trace_taken(trace);
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "A measured filling curve gives %d point.",
                                           "A measured filling curve gives %d points.", taken),
                               taken);
    }
    g_autofree char *cycles = describe_cycles(trace);
    GString *text = g_string_new(cycles);
    int left = trace->cycles_found - dia_trace_cycles_taken(trace);
    if (left > 0)
        g_string_append_printf(
            g_string_append_c(text, ' '),
            g_dngettext(GETTEXT_PACKAGE, "%d more is left out.", "%d more are left out.", left), left);
    if (!trace->timed)
        g_string_append_printf(text, " %s", _("It has no times, so it gives no relaxation time."));
    return g_string_free(text, FALSE);
}
