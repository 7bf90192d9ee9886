#include "recording/labchart.h"

#include <math.h>
#include <string.h>

#define TITLES "ChannelTitle="
#define HEAD_BYTES 4096
#define BLANKS "\t,; "

typedef struct {
    char separator[2]; /* a tab, unless a spreadsheet has saved it again */
    GStrv titles, units, ranges;
    int channels;
    double interval_us; /* NaN where the block does not say */
    int leading;        /* cells before the channels */
    gsize rows;         /* of this block so far */
} Export;

static void export_clear(Export *export)
{
    g_strfreev(export->titles);
    g_strfreev(export->units);
    g_strfreev(export->ranges);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Export, export_clear)

/* "0.004 s", "4 ms", "0,004 s", "500 µs" */
static double parse_interval_us(char *text)
{
    static const struct {
        const char *name;
        double us;
    } units[] = {{"s", 1e6}, {"ms", 1e3}, {"µs", 1}, {"us", 1}};
    char *unit = NULL;
    double value = g_ascii_strtod(g_strdelimit(text, ",", '.'), &unit);
    g_strstrip(unit);
    for (gsize i = 0; value > 0 && i < G_N_ELEMENTS(units); i++)
        if (g_str_equal(unit, units[i].name))
            return value * units[i].us;
    return NAN;
}

static void read_setting(Export *export, const char *line, const char *equals)
{
    GStrv cells = g_strsplit(equals + 1 + (equals[1] != '\0'), export->separator, -1), *kept = NULL;
    export->rows = 0;
    if (g_str_has_prefix(line, "Interval=") && cells[0])
        export->interval_us = parse_interval_us(cells[0]);
    else if (g_str_has_prefix(line, "UnitName="))
        kept = &export->units;
    else if (g_str_has_prefix(line, "Range="))
        kept = &export->ranges;
    else if (g_str_has_prefix(line, TITLES)) {
        kept = &export->titles;
        for (export->channels = (int)g_strv_length(cells); export->channels && !*cells[export->channels - 1];)
            export->channels--;
    }
    g_strfreev(kept ? *kept : cells);
    if (kept)
        *kept = cells;
}

static const char *cell_or_empty(GStrv cells, int index)
{
    return cells && index < (int)g_strv_length(cells) ? cells[index] : "";
}

/* A channel that was never converted has a star for its unit, and its range is in volts. */
static void add_header(const Export *export, GString *table)
{
    g_string_append(table, "Time (us)");
    for (int channel = 0; channel < export->channels; channel++) {
        const char *unit = cell_or_empty(export->units, channel);
        const char *after_range = strchr(cell_or_empty(export->ranges, channel), ' ');
        if (!*unit || g_str_equal(unit, "*"))
            unit = after_range ? after_range + 1 : "";
        g_autofree char *title = g_strdelimit(g_strdup(export->titles[channel]), "()[]", ' ');
        g_string_append_printf(table, "%s%s", export->separator, title);
        if (*unit)
            g_string_append_printf(table, " (%s)", unit);
    }
}

/* A time and a date may stand before the channels. Only a block's first row is sure to have a sample of every
 * channel. */
static int count_leading(const Export *export, const char *row)
{
    int cells = 1;
    for (const char *at = row; *at; at++)
        cells += *at == *export->separator && at[strspn(at, BLANKS)];
    return MAX(cells - export->channels, 0);
}

/* The time is a whole number, so that it says nothing of the table's decimal mark. */
static void add_row(Export *export, const char *row, GString *table)
{
    if (export->rows == 0) { /* the line above was a setting, and takes the header */
        export->leading = count_leading(export, row);
        add_header(export, g_string_truncate(table, table->len - 1));
        g_string_append_c(table, '\n');
    }
    double time_us = export->interval_us * (double)export->rows++;
    if (isfinite(time_us))
        g_string_append_printf(table, "%.0f", time_us);
    for (int cell = 0; cell < export->leading && *row; row++)
        cell += *row == *export->separator;
    g_string_append(g_string_append(table, export->separator), row);
}

GString *dia_labchart_to_table(const char *text)
{
    const char *titles = g_strstr_len(text, HEAD_BYTES, TITLES);
    const char *separator = titles ? titles + strlen(TITLES) + (titles[strlen(TITLES)] == '"') : "";
    if (!*separator || !strchr("\t,;", *separator))
        return NULL;
    g_auto(Export) export = {.separator = {*separator}, .interval_us = NAN};
    GString *table = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);
    for (const char *at = text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0); *at;) {
        gsize length = strcspn(at, "\r\n");
        g_string_append_len(g_string_truncate(line, 0), at, (gssize)length);
        at += length + (g_str_has_prefix(at + length, "\r\n") ? 2 : at[length] != '\0');
        g_string_replace(line, "\"", "", 0); /* a spreadsheet's */
        if (!g_str_has_prefix(line->str, TITLES))
            g_string_truncate(line, strcspn(line->str, "#")); /* a comment */
        const char *equals = g_ascii_isalpha(*line->str) ? strchr(line->str, '=') : NULL;
        if (equals)
            read_setting(&export, line->str, equals);
        else if (export.channels && line->str[strspn(line->str, BLANKS)])
            add_row(&export, line->str, table);
        g_string_append_c(table, '\n');
    }
    return table;
}
