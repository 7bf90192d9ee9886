#include "io/split.h"

#include <csv.h>
#include <string.h>

typedef struct {
    DiaSplit *split;
    DiaSplitRow row;
    guint32 cells_in_row;
    gboolean between_rows, spaced;
} Splitter;

static gboolean is_space(const char *at)
{
    return !g_ascii_isgraph(*at) && g_unichar_isspace(g_utf8_get_char(at));
}

static void add_cell(void *data, size_t size, void *splitter)
{
    Splitter *self = splitter;
    const char *text = data;
    while (size && is_space(text)) {
        size -= g_utf8_next_char(text) - text;
        text = g_utf8_next_char(text);
    }
    while (size && is_space(g_utf8_prev_char(text + size)))
        size = g_utf8_prev_char(text + size) - text;
    if (size > 1 && text[0] == '\'' && strchr(DIA_FORMULA_STARTS, text[1])) {
        text++;
        size--;
    }
    if (!size && self->spaced)
        return;

    guint32 start = self->split->cells->len;
    g_array_append_val(self->split->starts, start);
    g_string_append_len(self->split->cells, text, size);
    g_string_append_c(self->split->cells, '\0');
    self->cells_in_row++;
    if (size)
        self->row.width = self->cells_in_row;
}

static void end_row(int terminator, void *splitter)
{
    Splitter *self = splitter;
    if (self->row.width)
        g_array_append_val(self->split->rows, self->row);
    g_array_set_size(self->split->starts, self->row.first + self->row.width);
    self->row = (DiaSplitRow){.first = self->split->starts->len};
    self->cells_in_row = 0;
    self->between_rows = TRUE;
}

/* With its ending, which may be LF, CR or both. */
static gsize line_length(const char *text, gsize size)
{
    gsize length = 0;
    while (length < size && text[length] != '\n' && text[length] != '\r')
        length++;
    if (length + 1 < size && text[length] == '\r' && text[length + 1] == '\n')
        length++;
    return MIN(length + 1, size);
}

gsize dia_split_text(DiaSplit *split, const char *text, gsize size, char separator, gsize most_rows)
{
    *split = (DiaSplit){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(guint32)),
                        g_array_new(FALSE, FALSE, sizeof(DiaSplitRow))};
    Splitter splitter = {.split = split, .between_rows = TRUE, .spaced = separator == ' '};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, separator);
    csv_set_blk_size(&parser, 1 << 20);

    for (gsize at = 0, line = 1, length; at < size && split->rows->len < most_rows; at += length, line++) {
        length = line_length(text + at, size - at);
        gboolean comment = splitter.between_rows && text[at] == '#';
        if (splitter.between_rows) {
            splitter.row.line = line;
            splitter.row.offset = at;
            splitter.between_rows = FALSE;
        }
        csv_parse(&parser, text + at, length, add_cell, end_row, &splitter);
        if (comment)
            csv_fini(&parser, add_cell, end_row, &splitter);
    }
    /* Only an open quote can keep a row from ending here. */
    csv_parse(&parser, "\n", 1, add_cell, end_row, &splitter);
    csv_free(&parser);
    return splitter.between_rows ? 0 : splitter.row.line;
}

void dia_split_clear(DiaSplit *split)
{
    if (!split->cells)
        return;
    g_string_free(split->cells, TRUE);
    g_array_unref(split->starts);
    g_array_unref(split->rows);
}
