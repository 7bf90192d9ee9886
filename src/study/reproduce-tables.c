#include "study/reproduce-parts.h"

#include "base/i18n.h"
#include "io/file.h"
#include "io/table.h"

#include <string.h>

static const struct {
    const char *name, *title;
} titles[] = {
    {"shapes", N_("Shapes of the fitted hearts")},
    {"ranges", N_("Ranges that were sampled")},
    {"datasets", N_("Samples solved")},
    {"widths", N_("Widths chosen by cross-validation")},
    {"training", N_("Errors in training, and of the predicted curve")},
    {"scores", N_("Scores on test rows")},
    {"sensitivity", N_("Sensitivity of the curve: d log volume / d log parameter, median")},
    {"singular_values", N_("Singular values of d (v / v0) / d log (a, b, af)")},
    {"starts", N_("Solves that a fit of a, b and af needs")},
    {"lopsided", N_("NN9 on hearts, filled as symmetric and as they are")},
};

void dia_study_add_row(DiaStudy *study, const char *table, json_t *row)
{
    if (!json_object_get(study->tables, table))
        json_object_set_new(study->tables, table, json_array());
    json_array_append_new(json_object_get(study->tables, table), row);
}

static GString *table_csv(const json_t *table)
{
    GString *csv = g_string_new(NULL);
    const char *key;
    json_t *value;
    json_object_foreach(json_array_get(table, 0), key, value) dia_csv_add_text(csv, key);
    dia_csv_end_row(csv);
    for (gsize row = 0; row < json_array_size(table); row++) {
        json_object_foreach(json_array_get(table, row), key, value)
        {
            if (json_is_number(value))
                dia_csv_add_number(csv, json_number_value(value), DIA_CSV_DIGITS);
            else
                dia_csv_add_text(csv, json_string_value(value) ?: "");
        }
        dia_csv_end_row(csv);
    }
    return csv;
}

gboolean dia_study_check_tables_spare(const DiaStudy *study, const char *input, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(titles); i++) {
        g_autofree char *path = dia_study_path(study, titles[i].name, "csv");
        if (!dia_file_check_distinct(input, path, error))
            return FALSE;
    }
    return TRUE;
}

gboolean dia_study_save_tables(const DiaStudy *study, GError **error)
{
    const char *name;
    json_t *table;
    json_object_foreach(study->tables, name, table)
    {
        g_autoptr(GString) csv = table_csv(table);
        g_autofree char *path = dia_study_path(study, name, "csv");
        if (!dia_file_write(path, csv->str, csv->len, error))
            return FALSE;
    }
    return TRUE;
}

static char *shown(const json_t *value)
{
    if (json_is_integer(value))
        return g_strdup_printf("%lld", json_integer_value(value));
    return json_is_real(value) ? g_strdup_printf("%.5g", json_real_value(value))
                               : g_strdup(json_string_value(value) ?: "-");
}

static int column_width(const json_t *table, const char *key)
{
    gsize width = strlen(key);
    for (gsize row = 0; row < json_array_size(table); row++) {
        g_autofree char *text = shown(json_object_get(json_array_get(table, row), key));
        width = MAX(width, strlen(text));
    }
    return width;
}

static void add_aligned(GString *text, const json_t *table)
{
    for (gsize line = 0; line <= json_array_size(table); line++) {
        const char *key;
        json_t *value;
        json_object_foreach(json_array_get(table, line ? line - 1 : 0), key, value)
        {
            g_autofree char *cell = line ? shown(value) : g_strdup(key);
            g_string_append_printf(text, "  %-*s", column_width(table, key), cell);
        }
        g_string_truncate(text, strlen(g_strchomp(text->str)));
        g_string_append_c(text, '\n');
    }
}

char *dia_reproduce_summary(const json_t *result)
{
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(titles); i++) {
        const json_t *table = json_object_get(json_object_get(result, "tables"), titles[i].name);
        if (table) {
            g_string_append_printf(text, "%s%s\n", text->len ? "\n" : "", _(titles[i].title));
            add_aligned(text, table);
        }
    }
    return g_string_free(text, FALSE);
}
