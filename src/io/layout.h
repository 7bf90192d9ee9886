/* Which character separates a table's cells, and which of its rows is the header. */
#pragma once

#include <glib.h>

#define DIA_LAYOUT_HEAD_ROWS 100 /* the header is among these */

typedef struct {
    char separator;
    gsize row;   /* the header, among the rows that are not empty */
    guint known; /* how many of its cells have an expected name */
    guint width; /* how many cells it has; 0 if there is no table */
} DiaLayout;

/* The text is UTF-8. For `expected`, see dia_table_read(). */
DiaLayout dia_layout_find(const char *text, gsize size, const char *const *expected);
