#include "io/table.h"

#include "base/error.h"
#include "io/cell.h"
#include "io/file.h"
#include "io/layout.h"
#include "io/split.h"

#include <math.h>
#include <string.h>

typedef struct {
    DiaHeading heading;
    char decimal_mark; /* 0 if nothing tells */
} Column;

struct DiaTable {
    char *name;
    DiaSplit split; /* its rows end up as the rows of data */
    DiaSplitRow header;
    Column *columns;
    GPtrArray *comments;
    gsize struck_rows;
};

static const char *cell(const DiaTable *table, const DiaSplitRow *row, int column)
{
    return dia_split_cell(&table->split, row, column);
}

static gboolean repeats_header(const DiaTable *table, const DiaSplitRow *row)
{
    for (guint i = 0; i < MAX(row->width, table->header.width); i++)
        if (strcmp(cell(table, row, i), cell(table, &table->header, i)) != 0)
            return FALSE;
    return TRUE;
}

static gboolean is_ruler(const DiaTable *table, const DiaSplitRow *row)
{
    for (guint i = 0; i < row->width; i++)
        if (cell(table, row, i)[strspn(cell(table, row, i), "-=_*:+` ")])
            return FALSE;
    return TRUE;
}

/* “SD” may also be somebody's initials, in a row that names a file. */
static gboolean is_total(const DiaTable *table, const DiaSplitRow *row)
{
    guint first = 0;
    while (!*cell(table, row, first))
        first++;
    for (guint i = first + 1; i < row->width; i++) {
        const char *suffix = strrchr(cell(table, row, i), '.');
        if (suffix && g_ascii_isalpha(suffix[1]))
            return FALSE;
    }
    g_autofree char *key = dia_cell_key(cell(table, row, first));
    return g_strv_contains(DIA_NAMES("total", "totals", "grandtotal", "sum", "mean", "average", "sd"), key);
}

static gboolean holds_number(const DiaTable *table, const DiaSplitRow *row, int column)
{
    const char *text = cell(table, row, column);
    return g_ascii_isdigit(text[*text == '-']);
}

/* It has nothing but units; or a unit above a number, and no number above one. */
static gboolean take_units_row(DiaTable *table, const DiaSplitRow *row, const DiaSplitRow *next)
{
    g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func(g_free);
    gboolean any = FALSE, only = TRUE, above_number = FALSE;
    for (guint i = 0; i < MIN(row->width, table->header.width); i++) {
        char *unit = dia_cell_unit(cell(table, row, i));
        g_ptr_array_add(units, unit);
        if (holds_number(table, row, i) && holds_number(table, next, i))
            return FALSE;
        any |= unit != NULL;
        only &= unit || dia_cell_is_missing(cell(table, row, i));
        above_number |= unit && holds_number(table, next, i);
    }
    if (!(any && only) && !above_number)
        return FALSE;
    for (guint i = 0; i < units->len; i++) {
        if (units->pdata[i] && !*table->columns[i].heading.unit) {
            g_free(table->columns[i].heading.unit);
            table->columns[i].heading.unit = g_steal_pointer(&units->pdata[i]);
        }
    }
    return TRUE;
}

static gboolean has_words(const DiaTable *table, const DiaSplitRow *row)
{
    for (guint i = 1; i < row->width; i++)
        if (cell(table, row, i)[strspn(cell(table, row, i), "0123456789+-.,eE")])
            return TRUE;
    return FALSE;
}

/* Below the header, "#12,80" and "# 12,a.nii" are rows about patient 12, where "# 12,80" and "# a.nii,12" are
 * rows that were struck out. */
static gboolean is_comment(const DiaTable *table, const char *text, const DiaSplitRow *row)
{
    if (text[row->offset] != '#' || row->line == table->header.line)
        return FALSE;
    if (row->line < table->header.line || row->width > table->header.width)
        return TRUE;
    const char *first = text + row->offset + 1, *name = first + strspn(first, " ");
    gboolean numbered = g_ascii_isdigit(*name) && !strchr(cell(table, row, 0), '.');
    return !(numbered && has_words(table, row)) &&
           !(row->width == table->header.width && g_ascii_isalnum(*first));
}

static gboolean keep_data_rows(DiaTable *table, const char *text, GError **error)
{
    GArray *rows = table->split.rows;
    gsize kept = 0;
    for (gsize i = 0; i < rows->len; i++) {
        const DiaSplitRow *row = dia_split_row(&table->split, i);
        if (is_comment(table, text, row)) {
            const char *comment = text + row->offset + 1;
            g_ptr_array_add(table->comments, g_strstrip(g_strndup(comment, strcspn(comment, "\r\n"))));
            table->struck_rows += row->line > table->header.line && row->width > 1;
            continue;
        }
        if (row->line <= table->header.line || is_ruler(table, row) || repeats_header(table, row) ||
            (kept == 0 && take_units_row(table, row, row + (i + 1 < rows->len))))
            continue;
        if (row->width > table->header.width)
            return dia_fail(error, DIA_ERROR_INPUT,
                            _("Line %u has %u cells, but the header on line %u names only %u."), row->line,
                            row->width, table->header.line, table->header.width);
        *dia_split_row(&table->split, kept++) = *row;
    }
    while (kept && is_total(table, dia_split_row(&table->split, kept - 1)))
        kept--;
    g_array_set_size(rows, kept);
    return TRUE;
}

static void study_cell(Column *column, const char *text)
{
    column->decimal_mark = dia_cell_decimal_mark(text);
    char *unit = *column->heading.unit ? NULL : dia_cell_unit_after_number(text);
    if (unit) {
        g_free(column->heading.unit);
        column->heading.unit = unit;
    }
}

/* A column's decimal mark is what its own numbers show, or else what the other columns agree on. */
static void study_cells(DiaTable *table)
{
    for (gsize at = 0; at < dia_table_rows(table); at++) {
        const DiaSplitRow *row = dia_split_row(&table->split, at);
        for (guint i = 0; i < row->width; i++)
            if (!table->columns[i].decimal_mark)
                study_cell(&table->columns[i], cell(table, row, i));
    }
    gboolean points = FALSE, commas = FALSE;
    for (int i = 0; i < dia_table_columns(table); i++) {
        const Column *column = &table->columns[i];
        points |= column->decimal_mark == '.';
        commas |= column->decimal_mark == ',';
    }
    for (int i = 0; i < dia_table_columns(table); i++)
        if (!table->columns[i].decimal_mark && points != commas)
            table->columns[i].decimal_mark = points ? '.' : ',';
}

/* The text ends with NUL. */
static gboolean fill(DiaTable *table, const char *text, gsize size, const char *const *expected,
                     GError **error)
{
    if (g_str_has_prefix(text, "\xef\xbb\xbf")) {
        text += 3;
        size -= 3;
    }
    if (memchr(text, '\0', size))
        return dia_fail(error, DIA_ERROR_INPUT, _("This is not plain text: save the table as “CSV UTF-8”."));
    g_autofree char *mended = g_utf8_validate_len(text, size, NULL) ? NULL : g_utf8_make_valid(text, size);
    if (mended)
        size = strlen(text = mended);
    DiaLayout layout = dia_layout_find(text, size, expected);
    guint open_quote = dia_split_text(&table->split, text, size, layout.separator, G_MAXSIZE);
    if (open_quote)
        return dia_fail(error, DIA_ERROR_INPUT, _("A quotation mark on line %u is never closed."),
                        open_quote);
    if (!layout.width)
        return dia_fail(error, DIA_ERROR_INPUT, _("There is no table in this file."));
    if (dia_split_row(&table->split, layout.row)->width > DIA_TABLE_MAX_COLUMNS)
        return dia_fail(error, DIA_ERROR_LIMIT, _("The table has more than the limit of %d columns."),
                        DIA_TABLE_MAX_COLUMNS);

    table->header = *dia_split_row(&table->split, layout.row);
    if (layout.separator == ' ' && strcmp(cell(table, &table->header, 0), "#") == 0) {
        table->header.first++;
        table->header.width--;
    }
    table->columns = g_new0(Column, table->header.width);
    for (int i = 0; i < dia_table_columns(table); i++)
        table->columns[i].heading = dia_heading_parse(dia_table_header(table, i));
    if (!keep_data_rows(table, text, error))
        return FALSE;
    g_ptr_array_add(table->comments, NULL);
    study_cells(table);
    return TRUE;
}

static DiaTable *table_new(const char *text, gsize size, const char *name, const char *const *expected,
                           GError **error)
{
    g_autoptr(DiaTable) table = g_new0(DiaTable, 1);
    table->name = g_strdup(name);
    table->comments = g_ptr_array_new_with_free_func(g_free);
    if (fill(table, text, size, expected, error))
        return g_steal_pointer(&table);
    dia_error_name_file(error, name);
    return NULL;
}

DiaTable *dia_table_parse(const char *text, gsize size, const char *name, const char *const *expected,
                          GError **error)
{
    g_autoptr(GString) ended = g_string_new_len(text, size);
    return table_new(ended->str, size, name, expected, error);
}

static gboolean fail_length(const char *name, gsize most_rows, GError **error)
{
    (void)dia_fail(error, DIA_ERROR_LIMIT, _("The table has more than the limit of %zu rows."), most_rows);
    dia_error_name_file(error, name);
    return FALSE;
}

gboolean dia_table_check_length(GBytes *text, const char *name, gsize most_rows, GError **error)
{
    gsize size = 0, lines = 0;
    const guint8 *at = g_bytes_get_data(text, &size);
    if (size <= most_rows)
        return TRUE;
#pragma omp simd reduction(+ : lines)
    for (gsize i = 1; i < size; i++)
        lines += ((at[i - 1] == '\n') | (at[i - 1] == '\r')) & ((guint8)(at[i] - '0') < 10);
    /* Titles above the header may start with digits too. */
    return lines <= most_rows + DIA_LAYOUT_HEAD_ROWS || fail_length(name, most_rows, error);
}

DiaTable *dia_table_read_at_most(const char *path, const char *const *expected, gsize most_rows,
                                 GError **error)
{
    g_autoptr(GBytes) bytes = dia_file_read(path, DIA_TABLE_LIMIT_BYTES, error);
    if (!bytes || !dia_table_check_length(bytes, path, most_rows, error))
        return NULL;
    g_autoptr(DiaTable) table =
        table_new(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), path, expected, error);
    if (table && dia_table_rows(table) > most_rows && !fail_length(path, most_rows, error))
        return NULL;
    return g_steal_pointer(&table);
}

DiaTable *dia_table_read(const char *path, const char *const *expected, GError **error)
{
    return dia_table_read_at_most(path, expected, G_MAXSIZE, error);
}

void dia_table_free(DiaTable *table)
{
    for (int i = 0; i < dia_table_columns(table); i++)
        dia_heading_clear(&table->columns[i].heading);
    g_free(table->columns);
    dia_split_clear(&table->split);
    g_ptr_array_unref(table->comments);
    g_free(table->name);
    g_free(table);
}

gsize dia_table_rows(const DiaTable *table)
{
    return table->split.rows->len;
}

int dia_table_columns(const DiaTable *table)
{
    return table->header.width;
}

const char *dia_table_header(const DiaTable *table, int column)
{
    return cell(table, &table->header, column);
}

const char *dia_table_unit(const DiaTable *table, int column)
{
    return column < 0 ? "" : table->columns[column].heading.unit;
}

const char *const *dia_table_comments(const DiaTable *table)
{
    return (const char *const *)table->comments->pdata;
}

gsize dia_table_struck_rows(const DiaTable *table)
{
    return table->struck_rows;
}

/* A whole heading answers before a stem does, so that "a" is not confused with "a (low)". */
static int find_column(const DiaTable *table, const char *const *names, int *rival)
{
    int found = *rival = -1;
    for (; *names && found < 0; names++) {
        g_autofree char *key = dia_cell_key(*names);
        for (int by_stem = 0; by_stem < 2 && found < 0; by_stem++) {
            for (int i = dia_table_columns(table) - 1; i >= 0; i--) {
                const DiaHeading *heading = &table->columns[i].heading;
                if (strcmp(by_stem ? heading->stem : heading->whole, key) == 0) {
                    *rival = found;
                    found = i;
                }
            }
        }
    }
    return found;
}

int dia_table_find(const DiaTable *table, const char *const *names)
{
    int rival;
    return find_column(table, names, &rival);
}

int dia_table_require(const DiaTable *table, const char *const *names, GError **error)
{
    int rival, column = find_column(table, names, &rival);
    if (column >= 0 && rival < 0)
        return column;
    if (column < 0)
        (void)dia_fail(error, DIA_ERROR_INPUT, _("The header on line %u has no column called “%s”."),
                       table->header.line, names[0]);
    else
        (void)dia_fail(error, DIA_ERROR_INPUT, _("Two columns, “%s” and “%s”, could be “%s”: rename one."),
                       dia_table_header(table, column), dia_table_header(table, rival), names[0]);
    dia_error_name_file(error, table->name);
    return -1;
}

const char *dia_table_text(const DiaTable *table, gsize row, int column)
{
    return cell(table, dia_split_row(&table->split, row), column);
}

gboolean dia_table_number(const DiaTable *table, gsize row, int column, double *value, GError **error)
{
    const char *text = dia_table_text(table, row, column);
    if (!g_ascii_isdigit(*text) && dia_cell_is_missing(text)) {
        *value = NAN;
        return TRUE;
    }
    char mark = table->columns[column].decimal_mark;
    gboolean number = dia_cell_number(text, mark ? mark : '.', dia_table_unit(table, column), value);
    if (number && (mark || !strchr(text, ',')))
        return TRUE;

    g_autofree char *shown = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), 40));
    (void)dia_fail(error, DIA_ERROR_INPUT,
                   number ? _("On line %u, the comma of “%s” under “%s” could mark decimals or thousands: "
                              "write it with a decimal point.")
                          : _("On line %u, “%s” under “%s” is not a number."),
                   dia_split_row(&table->split, row)->line, g_strdelimit(shown, "\r\n", ' '),
                   dia_table_header(table, column));
    dia_error_name_file(error, table->name);
    return FALSE;
}

gsize dia_table_line(const DiaTable *table, gsize row)
{
    return dia_split_row(&table->split, row)->line;
}

double dia_table_value(const DiaTable *table, gsize row, const char *name)
{
    double value = NAN;
    dia_table_number(table, row, dia_table_find(table, DIA_NAMES(name)), &value, NULL);
    return value;
}
