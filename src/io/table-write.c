/* Every cell is followed by a comma, and the end of a row replaces the last. */
#include "io/table.h"

#include "base/number.h"
#include "io/split.h"

#include <csv.h>
#include <math.h>
#include <string.h>

/* Most cells of a large table are copies of plain numbers and words. */
static gboolean is_plain(const char *text)
{
    const char *at = text;
    while (g_ascii_isalnum(*at) || *at == '.' || *at == '_' || (at > text && *at == '-'))
        at++;
    return !*at;
}

static void append_guarded(GString *csv, const char *text)
{
    double number;
    gboolean formula = strchr(DIA_FORMULA_STARTS, *text) && !dia_number_parse(text, &number);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *cell = g_strconcat(formula ? "'" : "", valid, NULL);
    if (strpbrk(cell, ",;|\t\"\r\n#") || *cell == ' ') {
        gsize start = csv->len, size = csv_write(NULL, 0, cell, strlen(cell));
        g_string_set_size(csv, start + size);
        csv_write(csv->str + start, size, cell, strlen(cell));
    } else {
        g_string_append(csv, cell);
    }
}

void dia_csv_add_text(GString *csv, const char *text)
{
    if (is_plain(text))
        g_string_append(csv, text);
    else
        append_guarded(csv, text);
    g_string_append_c(csv, ',');
}

void dia_csv_add_number(GString *csv, double value, int digits)
{
    if (isfinite(value))
        dia_number_append(csv, value, digits);
    g_string_append_c(csv, ',');
}

void dia_csv_end_row(GString *csv)
{
    if (csv->len && csv->str[csv->len - 1] == ',')
        g_string_truncate(csv, csv->len - 1);
    g_string_append_c(csv, '\n');
}

void dia_csv_add_comment(GString *csv, const char *text)
{
    g_autofree char *line = g_utf8_make_valid(text, -1);
    g_string_append_printf(csv, "# %s\n", g_strdelimit(line, "\r\n", ' '));
}
