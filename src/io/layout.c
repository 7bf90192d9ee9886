#include "io/layout.h"

#include "io/cell.h"
#include "io/split.h"
#include "io/table.h"

#define HEAD_BYTES (256 << 10)

static guint count_known(const DiaSplit *split, const DiaSplitRow *row, GHashTable *keys)
{
    guint known = 0;
    for (guint i = 0; i < MIN(row->width, DIA_TABLE_MAX_COLUMNS); i++) {
        const char *cell = dia_split_cell(split, row, i);
        if (g_ascii_isdigit(*cell))
            continue;
        g_auto(DiaHeading) heading = dia_heading_parse(cell);
        known += g_hash_table_contains(keys, heading.whole) || g_hash_table_contains(keys, heading.stem);
    }
    return known;
}

static gboolean is_better(const DiaLayout *layout, const DiaLayout *than)
{
    return layout->known != than->known ? layout->known > than->known : layout->width > than->width;
}

static DiaLayout find_header(const char *text, gsize size, char separator, GHashTable *keys)
{
    g_auto(DiaSplit) head;
    dia_split_text(&head, text, size, separator, DIA_LAYOUT_HEAD_ROWS);
    DiaLayout best = {separator};
    for (gsize i = 0; i < head.rows->len; i++) {
        const DiaSplitRow *row = dia_split_row(&head, i);
        DiaLayout layout = {separator, i, count_known(&head, row, keys), row->width};
        /* Words of a header that has another separator outnumber the cells below them. */
        if (separator == ' ' && i + 1 < head.rows->len && row->width > dia_split_row(&head, i + 1)->width + 1)
            continue;
        /* NumPy writes its header as a comment. */
        gboolean comment = text[row->offset] == '#';
        if (comment && (layout.known < 2 || 2 * layout.known < row->width || layout.known == best.known))
            continue;
        if (is_better(&layout, &best) ||
            (layout.known == best.known && best.width && text[dia_split_row(&head, best.row)->offset] == '#'))
            best = layout;
    }
    return best;
}

DiaLayout dia_layout_find(const char *text, gsize size, const char *const *expected)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; expected && *expected; expected++)
        g_hash_table_add(keys, dia_cell_key(*expected));
    if (size > HEAD_BYTES)
        size = g_utf8_prev_char(text + HEAD_BYTES) - text;

    DiaLayout best = find_header(text, size, ',', keys);
    for (const char *separator = ";\t| "; *separator; separator++) {
        DiaLayout layout = find_header(text, size, *separator, keys);
        /* Any sentence has spaces, so they separate only where nothing else does. */
        gboolean allowed = *separator != ' ' || (best.known == 0 && layout.known > 1);
        if (allowed && is_better(&layout, &best))
            best = layout;
    }
    return best;
}
