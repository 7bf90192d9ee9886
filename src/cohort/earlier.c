#include "cohort/earlier.h"

#include "base/error.h"
#include "cohort/row.h"
#include "io/file.h"
#include "io/table.h"

#include <glib/gstdio.h>
#include <string.h>

struct DiaEarlierTable {
    const DiaCohort *cohort;
    DiaTable *table; /* NULL if there was none */
    GStrv headings;  /* ours */
    int *places;     /* of each of those in the table, or −1 */
    GArray *added;   /* int: the places of the others */
    gboolean other_layout;
    gsize text_lines;
};

void dia_earlier_table_free(DiaEarlierTable *earlier)
{
    g_clear_pointer(&earlier->table, dia_table_free);
    g_strfreev(earlier->headings);
    g_free(earlier->places);
    g_array_unref(earlier->added);
    g_free(earlier);
}

static void find_places(DiaEarlierTable *earlier)
{
    int count = (int)g_strv_length(earlier->headings);
    earlier->places = g_new(int, count);
    for (int ours = 0; ours < count; ours++)
        earlier->places[ours] = -1;
    for (int place = 0; place < dia_table_columns(earlier->table); place++) {
        int ours = 0;
        while (ours < count &&
               (earlier->places[ours] >= 0 ||
                !g_str_equal(earlier->headings[ours], dia_table_header(earlier->table, place))))
            ours++;
        if (ours < count)
            earlier->places[ours] = place;
        else
            g_array_append_val(earlier->added, place);
    }
    int results = count - 1 - dia_cohort_own_columns(earlier->cohort);
    for (int ours = 0; ours < count; ours++)
        earlier->other_layout |= ours < results && earlier->places[ours] < 0;
}

static gsize count_lines(const char *text)
{
    gsize count = 0;
    for (const char *at = text; *at; at++)
        count += !strchr("\r\n", *at) && strchr("\r\n", at[1]);
    return count;
}

DiaEarlierTable *dia_earlier_table_read(const char *path, const DiaCohort *cohort, GError **error)
{
    g_autoptr(DiaEarlierTable) earlier = g_new(DiaEarlierTable, 1);
    *earlier = (DiaEarlierTable){cohort, .headings = dia_cohort_headings(cohort),
                                 .added = g_array_new(FALSE, FALSE, sizeof(int))};
    GStatBuf status;
    if (g_stat(path, &status) != 0 || status.st_size == 0)
        return g_steal_pointer(&earlier);
    g_autoptr(GBytes) bytes = dia_file_read(path, G_MAXUINT32, error);
    if (!bytes)
        return NULL;
    const char *text = g_bytes_get_data(bytes, NULL);
    earlier->table = dia_table_parse(text, g_bytes_get_size(bytes), path,
                                     DIA_NAMES("file", "status", "fingerprint"), NULL);
    if (earlier->table)
        find_places(earlier);
    if (!earlier->table || earlier->places[0] < 0 || earlier->places[1] < 0 || earlier->places[2] < 0) {
        (void)dia_fail(error, DIA_ERROR_INPUT,
                       _("This is not a cohort’s table, so it is not replaced; choose another name."));
        dia_error_name_file(error, path);
        return NULL;
    }
    earlier->text_lines = count_lines(text);
    return g_steal_pointer(&earlier);
}

static gsize row_count(const DiaEarlierTable *earlier)
{
    return earlier->table ? dia_table_rows(earlier->table) : 0;
}

void dia_earlier_table_remember(const DiaEarlierTable *earlier, GHashTable *lines)
{
    for (gsize row = 0; row < row_count(earlier) && !earlier->other_layout; row++) {
        g_autoptr(GString) line = g_string_new(NULL);
        for (int ours = 0; earlier->headings[ours]; ours++)
            dia_csv_add_text(line, dia_table_text(earlier->table, row, earlier->places[ours]));
        char *key = dia_cohort_line_key(g_string_truncate(line, line->len - 1)->str);
        if (key)
            g_hash_table_replace(lines, key, g_strdup(line->str));
    }
}

/* A list may name one file in several rows, and its own cells then tell them apart. */
static char *identity(const char *file, const GPtrArray *cells)
{
    g_autofree char *own = cells ? g_strjoinv("\n", (char **)cells->pdata) : NULL;
    return g_strjoin("\n", file, own, NULL);
}

static char *old_identity(const DiaEarlierTable *earlier, gsize row, gboolean with_cells)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    int own = dia_cohort_own_columns(earlier->cohort),
        first = (int)g_strv_length(earlier->headings) - 1 - own;
    for (int column = 0; column < own; column++)
        g_ptr_array_add(cells, (char *)dia_table_text(earlier->table, row, earlier->places[first + column]));
    return identity(dia_table_text(earlier->table, row, earlier->places[0]), with_cells ? cells : NULL);
}

static char *new_identity(const DiaCohort *cohort, gsize patient, gboolean with_cells)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (int column = 0; column < dia_cohort_own_columns(cohort); column++)
        g_ptr_array_add(cells, (char *)dia_cohort_own_text(cohort, patient, column));
    g_autofree char *file = g_utf8_make_valid(dia_cohort_file(cohort, patient), -1);
    return identity(file, with_cells ? cells : NULL);
}

/* Gives lines that have no earlier row yet the first free one of the same identity. Rows count from 1. */
static void pair_rows(const DiaEarlierTable *earlier, char *const *lines, gsize first, gsize count,
                      gboolean with_cells, gsize *row_of, guint8 *taken)
{
    g_autoptr(GHashTable) free_rows =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (gsize row = 0; row < row_count(earlier); row++) {
        g_autofree char *name = old_identity(earlier, row, with_cells);
        GQueue *rows = g_hash_table_lookup(free_rows, name);
        if (!rows)
            g_hash_table_insert(free_rows, g_steal_pointer(&name), rows = g_queue_new());
        if (!taken[row])
            g_queue_push_tail(rows, GSIZE_TO_POINTER(row + 1));
    }
    for (gsize i = 0; i < count; i++) {
        g_autofree char *name = new_identity(earlier->cohort, first + i, with_cells);
        GQueue *rows = lines[i] && !row_of[i] ? g_hash_table_lookup(free_rows, name) : NULL;
        if (rows && (row_of[i] = GPOINTER_TO_SIZE(g_queue_pop_head(rows))))
            taken[row_of[i] - 1] = TRUE;
    }
}

static const char *added_cell(const DiaEarlierTable *earlier, gsize row, guint column)
{
    return dia_table_text(earlier->table, row, g_array_index(earlier->added, int, column));
}

/* Another version's table, another cohort's, or notes that have no place in the new one. */
static gboolean has_more_than(const DiaEarlierTable *earlier, const guint8 *taken)
{
    gboolean any_taken = FALSE, more = earlier->other_layout || earlier->text_lines > row_count(earlier) + 1;
    for (gsize row = 0; row < row_count(earlier); row++) {
        const char *status = dia_table_text(earlier->table, row, earlier->places[1]);
        any_taken |= taken[row];
        more |= !g_strv_contains(DIA_NAMES("done", "failed"), status);
        for (guint column = 0; column < earlier->added->len && !taken[row]; column++)
            more |= *added_cell(earlier, row, column) != '\0';
    }
    return more || (row_count(earlier) > 0 && !any_taken);
}

GString *dia_earlier_table_renew(const DiaEarlierTable *earlier, char *const *lines, gsize first, gsize count,
                                 gboolean *has_more)
{
    g_autofree gsize *row_of = g_new0(gsize, count + 1);
    g_autofree guint8 *taken = g_new0(guint8, row_count(earlier) + 1);
    pair_rows(earlier, lines, first, count, TRUE, row_of, taken);
    pair_rows(earlier, lines, first, count, FALSE, row_of, taken);
    *has_more = has_more_than(earlier, taken);

    GString *csv = dia_cohort_header(earlier->cohort);
    for (guint column = 0; column < earlier->added->len; column++)
        dia_csv_add_text(csv, dia_table_header(earlier->table, g_array_index(earlier->added, int, column)));
    dia_csv_end_row(csv);
    for (gsize i = 0; i < count; i++) {
        if (!lines[i])
            continue;
        g_string_append_c(g_string_append(csv, lines[i]), ',');
        for (guint column = 0; column < earlier->added->len; column++)
            dia_csv_add_text(csv, row_of[i] ? added_cell(earlier, row_of[i] - 1, column) : "");
        dia_csv_end_row(csv);
    }
    return csv;
}
