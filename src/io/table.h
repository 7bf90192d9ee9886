/* CSV tables as people save them: any usual separator, decimal commas, a byte-order mark, title rows, empty
 * rows, # comments, units in headers or cells. Bytes that are not UTF-8 become U+FFFD. Errors name the file,
 * the line and the value. */
#pragma once

#include <gio/gio.h>

#define DIA_TABLE_LIMIT_BYTES (512 << 20)
#define DIA_TABLE_MAX_COLUMNS 1024

typedef struct DiaTable DiaTable;

/* `expected` ends with NULL and holds every name that a wanted column may have. The header is the row that
 * has most of them. With NULL, or none found, it is the first row as wide as the table. */
DiaTable *dia_table_read(const char *path, const char *const *expected, GError **error);

/* The same, but more rows of data than these are an error. */
DiaTable *dia_table_read_at_most(const char *path, const char *const *expected, gsize most_rows,
                                 GError **error);

/* Refuses, without parsing it, a text whose lines of numbers are well past the limit. */
gboolean dia_table_check_length(GBytes *text, const char *name, gsize most_rows, GError **error);

/* A table from memory. Messages begin with `name`. */
DiaTable *dia_table_parse(const char *text, gsize size, const char *name, const char *const *expected,
                          GError **error);
void dia_table_free(DiaTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaTable, dia_table_free)

/* Rows of data. Empty rows, rulers, repeated headers and closing totals are not among them. */
gsize dia_table_rows(const DiaTable *table);
int dia_table_columns(const DiaTable *table);

/* As it was written. */
const char *dia_table_header(const DiaTable *table, int column);

/* In lower case without spaces, such as "mmhg", from the header, a row of units or the cells; else "". */
const char *dia_table_unit(const DiaTable *table, int column);

/* The # lines, without their marks. Ends with NULL. */
const char *const *dia_table_comments(const DiaTable *table);

/* How many of those stand below the header and have several cells, like a row that was struck out. */
gsize dia_table_struck_rows(const DiaTable *table);

/* The column with the earliest of these names that any has, or −1. Case, spaces, punctuation and the unit do
 * not count: "LV Pressure [kPa]" and "lv_pressure_kpa" both answer to "lv pressure". Ends with NULL. */
int dia_table_find(const DiaTable *table, const char *const *names);

/* The same, but it is an error (−1) if there is no such column, or if there are two. */
int dia_table_require(const DiaTable *table, const char *const *names, GError **error);

#define DIA_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Without the spaces around it; "" if the cell is empty or the column is −1. */
const char *dia_table_text(const DiaTable *table, gsize row, int column);

/* NaN for an empty cell, for NA and the like, and for column −1. FALSE for anything else but a number. */
gboolean dia_table_number(const DiaTable *table, gsize row, int column, double *value, GError **error);

/* For tables that need no checking: NaN unless a column of this name has a number there. */
double dia_table_value(const DiaTable *table, gsize row, const char *name);

/* Where the row starts in the file, from 1. */
gsize dia_table_line(const DiaTable *table, gsize row);

/* Writing: add cells to a string, end each row, then give the string to dia_file_write(). */

/* Text that a spreadsheet would run as a formula gets an apostrophe, which reading takes off again. */
void dia_csv_add_text(GString *csv, const char *text);

/* With this many significant digits. NaN is an empty cell. */
void dia_csv_add_number(GString *csv, double value, int digits);
void dia_csv_end_row(GString *csv);

/* A whole # line. */
void dia_csv_add_comment(GString *csv, const char *text);

#define DIA_CSV_DIGITS 10
