/* A recording from a table. */
#include "base/error.h"
#include "io/file.h"
#include "recording/columns.h"
#include "recording/labchart.h"
#include "recording/trace.h"

#include <math.h>

#define LONGEST_BEAT_S 5.0
#define MOST_FRAMES 100 /* of a scan, whose volumes do not belong to the pressures in their rows */

/* NaN for a cell that is no number, since a time or an ECG is never needed. */
static double optional(const DiaTable *table, gsize row, DiaColumn column)
{
    double value = NAN;
    return dia_table_number(table, row, column.index, &value, NULL) ? value : NAN;
}

/* "12:03:01.004" and "03:01,004", alone or after a date; else NaN. */
static double clock_s(const char *text)
{
    const char *at = strchr(text, ':');
    if (!at)
        return NAN;
    while (at > text && g_ascii_isdigit(at[-1]))
        at--;
    g_autofree char *clock = g_strdelimit(g_strdup(at), ",", '.');
    char *end;
    double seconds = g_ascii_strtod(clock, &end);
    while (*end == ':')
        seconds = 60 * seconds + g_ascii_strtod(end + 1, &end);
    return seconds;
}

static double time_s(const DiaTable *table, gsize row, DiaColumn column)
{
    double seconds = clock_s(dia_table_text(table, row, column.index));
    return isnan(seconds) ? optional(table, row, column) * (isnan(column.factor) ? 1 : column.factor)
                          : seconds;
}

/* The volume at this time, from the two rows about it; NaN beyond them. `row` moves on with the time. */
static gboolean interpolate_volume(const DiaTable *table, const DiaChannels *set, gsize *row,
                                   DiaReading *reading, GError **error)
{
    reading->volume_ml = NAN;
    while (*row + 1 < dia_table_rows(table) && time_s(table, *row + 1, set->volume_time) < reading->time_s)
        ++*row;
    if (*row + 1 >= dia_table_rows(table))
        return TRUE;
    double from_s = time_s(table, *row, set->volume_time), from_ml, to_ml;
    double share = (reading->time_s - from_s) / (time_s(table, *row + 1, set->volume_time) - from_s);
    if (!dia_table_number(table, *row, set->volume.index, &from_ml, error) ||
        !dia_table_number(table, *row + 1, set->volume.index, &to_ml, error))
        return FALSE;
    if (share >= 0 && share <= 1)
        reading->volume_ml = from_ml + share * (to_ml - from_ml);
    return TRUE;
}

/* A time that was written with too few digits stands in several rows, which then share its step. */
static void spread_equal_times(DiaReading *readings, guint count)
{
    double step_s = 0;
    for (guint first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && readings[end].time_s == readings[first].time_s;)
            end++;
        if (end < count && readings[end].time_s > readings[first].time_s)
            step_s = (readings[end].time_s - readings[first].time_s) / (end - first);
        for (guint i = first + 1; i < end; i++)
            readings[i].time_s += step_s * (i - first);
    }
}

static gboolean add_readings(const DiaTable *table, const DiaChannels *set, const char *path,
                             GArray *readings, GError **error)
{
    guint first = readings->len, pressures = 0, paired = 0;
    for (gsize row = 0, volume_row = 0; row < dia_table_rows(table); row++) {
        DiaReading reading = {.time_s = time_s(table, row, set->time),
                              .ecg = optional(table, row, set->ecg),
                              .row = (int)readings->len + 1,
                              .after_break = readings->len == first};
        if (!dia_table_number(table, row, set->pressure.index, &reading.pressure_mmhg, error) ||
            !(set->volume_time.index >= 0
                  ? interpolate_volume(table, set, &volume_row, &reading, error)
                  : dia_table_number(table, row, set->volume.index, &reading.volume_ml, error)))
            return FALSE;
        pressures += !isnan(reading.pressure_mmhg);
        if (isnan(reading.pressure_mmhg) || (set->volume.index >= 0 && isnan(reading.volume_ml)))
            continue;
        paired = pressures;
        reading.pressure_mmhg *= set->pressure.factor;
        reading.volume_ml *= set->volume.factor;
        g_array_append_val(readings, reading);
    }
    if (set->volume_time.index < 0 && paired > 0 && paired <= MOST_FRAMES && pressures > 2 * paired) {
        (void)dia_fail(error, DIA_ERROR_INPUT,
                       _("“%s” has %u pressures, and “%s” stops after %u: give each a column of times on its "
                         "left, or a volume for every pressure."),
                       dia_table_header(table, set->pressure.index), pressures,
                       dia_table_header(table, set->volume.index), paired);
        dia_error_name_file(error, path);
        return FALSE;
    }
    if (readings->len > first)
        spread_equal_times(&g_array_index(readings, DiaReading, first), readings->len - first);
    return TRUE;
}

/* A time without a unit is in seconds, in ms, or only counts the rows. */
static void settle_time_unit(DiaTrace *trace)
{
    if (!trace->timed || trace->cycle_count == 0)
        return;
    const DiaCycle *cycle = trace->cycles;
    double length = trace->time_s[cycle->last] - trace->time_s[cycle->first];
    if (length < LONGEST_BEAT_S)
        return;
    trace->timed = fabs(length - abs(trace->row[cycle->last] - trace->row[cycle->first])) > 1e-6;
    for (int i = 0; trace->timed && i < trace->count; i++)
        trace->time_s[i] /= 1000;
    trace->r_wave_lead_s /= trace->timed ? 1000 : 1;
}

static DiaTable *read_table(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = dia_file_read(path, DIA_TABLE_LIMIT_BYTES, error);
    if (!bytes || !dia_table_check_length(bytes, path, DIA_MAX_READINGS, error))
        return NULL;
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    /* Windows writes µ as one byte that is not UTF-8. Without it a mouse's volumes would be in litres. */
    for (char *at = text->str; (at = strchr(at, '\xb5')); at++)
        if (at == text->str || !(at[-1] & 0x80))
            *at = 'u';
    g_autoptr(GString) labchart = dia_labchart_to_table(text->str);
    const GString *table = labchart ? labchart : text;
    g_auto(GStrv) names = dia_channel_names();
    return dia_table_parse(table->str, table->len, path, (const char *const *)names, error);
}

gboolean dia_trace_read(const char *path, DiaTrace *trace, GError **error)
{
    g_autoptr(DiaTable) table = read_table(path, error);
    g_autoptr(GArray) sets = table ? dia_channels_find(table, path, error) : NULL;
    if (!sets)
        return FALSE;
    g_autoptr(GArray) readings = g_array_new(FALSE, FALSE, sizeof(DiaReading));
    for (guint i = 0; i < sets->len; i++)
        if (!add_readings(table, &g_array_index(sets, DiaChannels, i), path, readings, error))
            return FALSE;
    if (!dia_trace_from_readings((const DiaReading *)readings->data, readings->len, trace, error)) {
        dia_error_name_file(error, path);
        return FALSE;
    }
    if (isnan(g_array_index(sets, DiaChannels, 0).time.factor))
        settle_time_unit(trace);
    return TRUE;
}
