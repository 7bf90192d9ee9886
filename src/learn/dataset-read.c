#include "learn/dataset.h"

#include "base/error.h"
#include "io/table.h"
#include "learn/paper.h"
#include "learn/sampling.h"

#include <math.h>
#include <string.h>

/* Files put end to end have a record each. The space's name stays NULL if there is none. */
static gboolean read_records(const DiaTable *table, DiaRecord *first, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    gsize promised = 0;
    for (const char *const *comment = dia_table_comments(table); *comment; comment++) {
        DiaRecord record;
        if (!g_str_has_prefix(*comment, DIA_DATASET_RECORD))
            continue;
        if (!dia_record_parse(*comment + strlen(DIA_DATASET_RECORD), &record, error))
            return FALSE;
        if (!first->space.name)
            *first = record;
        if (!g_hash_table_add(seen, (gpointer)*comment) || !dia_record_same_space(&record, first))
            return dia_fail(error, DIA_ERROR_INPUT,
                            _("This file joins datasets of different spaces, or holds the same one twice."));
        gsize begin, end;
        dia_shard_span(record.shard, record.samples, &begin, &end);
        promised += end - begin;
    }
    return !first->space.name || promised == dia_table_rows(table) ||
           dia_fail(error, DIA_ERROR_INPUT,
                    _("The dataset was made with %zu rows but has %zu: make it again, or delete its # lines "
                      "if you changed it on purpose."),
                    promised, dia_table_rows(table));
}

/* The paper's columns that a table of unknown origin has tell what its samples vary. */
static void infer_space(DiaDataset *dataset)
{
    DiaSpace space = dia_space_a3;
    space.axis_count = 0;
    for (int i = 0; i < DIA_QUERY_PARAMETERS; i++) {
        DiaRange range = {dia_query_parameter(i)->name, INFINITY, -INFINITY};
        g_autofree double *values = dia_dataset_values(dataset, range.name);
        for (gsize row = 0; row < dataset->rows; row++) {
            range.low = fmin(range.low, values[row]);
            range.high = fmax(range.high, values[row]);
        }
        if (range.low <= range.high)
            space.axes[space.axis_count++] = range;
        else if (dia_space_axis(&dia_space_a3, range.name) >= 0)
            return;
    }
    if (dia_space_check(&space, NULL))
        dataset->space = space;
}

static gboolean read_row(const DiaTable *table, const int *columns, int status, DiaDataset *dataset,
                         gsize row, GError **error)
{
    double *values = dia_dataset_row(dataset, row);
    gboolean whole = TRUE;
    for (int i = 0; i < dataset->columns; i++) {
        if (!dia_table_number(table, row, columns[i], &values[i], error))
            return FALSE;
        whole &= !isnan(values[i]);
    }
    const char *reason = dia_table_text(table, row, status);
    dataset->failed += !whole;
    if (!whole && *reason && g_ascii_strcasecmp(reason, DIA_DATASET_SOLVED) != 0)
        dataset->reasons[row] = g_strdup(reason);
    return TRUE;
}

/* In a file of ours, only a sample that says why it failed may lack a value. */
static gboolean check_whole(const DiaTable *table, int status, const DiaDataset *dataset, GError **error)
{
    int columns = g_strv_length((GStrv)dataset->space.columns);
    for (gsize row = 0; row < dataset->rows; row++) {
        gboolean whole = status < 0 || *dia_table_text(table, row, status);
        for (int i = 0; i < columns; i++)
            whole &= !isnan(dia_dataset_row(dataset, row)[i]);
        if (!whole && !dataset->reasons[row])
            return dia_fail(error, DIA_ERROR_INPUT, _("Line %zu lacks a value, so the dataset is damaged."),
                            dia_table_line(table, row));
    }
    return TRUE;
}

static DiaDataset *read_columns(const DiaTable *table, const DiaRecord *record, const char *const *required,
                                GError **error)
{
    const char *names[DIA_MAX_COLUMNS + 1] = {NULL};
    int columns[DIA_MAX_COLUMNS], count = 0;
    for (const char *const *name = (record->space.name ? &record->space : &dia_space_a3)->columns; *name;
         name++) {
        if (!record->space.name && dia_table_find(table, DIA_NAMES(*name)) < 0)
            continue;
        if ((columns[count] = dia_table_require(table, DIA_NAMES(*name), error)) < 0)
            return NULL;
        names[count++] = *name;
    }
    for (; required && *required; required++) {
        int known = 0;
        while (known < count && g_ascii_strcasecmp(names[known], *required) != 0)
            known++;
        if (known < count)
            continue;
        if (count == DIA_MAX_COLUMNS)
            return dia_fail_null(error, DIA_ERROR_LIMIT, _("A dataset has at most %d columns."),
                                 DIA_MAX_COLUMNS);
        if ((columns[count] = dia_table_require(table, DIA_NAMES(*required), error)) < 0)
            return NULL;
        names[count++] = *required;
    }

    g_autoptr(DiaDataset) dataset = dia_dataset_new(names, dia_table_rows(table));
    int status = dia_table_find(table, DIA_NAMES(DIA_DATASET_STATUS));
    for (gsize row = 0; row < dataset->rows; row++)
        if (!read_row(table, columns, status, dataset, row, error))
            return NULL;
    return g_steal_pointer(&dataset);
}

DiaDataset *dia_dataset_read(const char *path, const char *const *required, GError **error)
{
    g_autoptr(DiaTable) table =
        dia_table_read_at_most(path, required ? required : dia_space_a3.columns, DIA_MAX_SAMPLES, error);
    if (!table)
        return NULL;
    DiaRecord record = {0};
    if (!read_records(table, &record, error)) {
        dia_error_name_file(error, path);
        return NULL;
    }
    g_autoptr(DiaDataset) dataset = read_columns(table, &record, required, error);
    if (!dataset)
        return NULL;
    dataset->space = record.space;
    dataset->seed = record.seed;
    if (!record.space.name) {
        infer_space(dataset);
    } else if (!check_whole(table, dia_table_find(table, DIA_NAMES(DIA_DATASET_STATUS)), dataset, error)) {
        dia_error_name_file(error, path);
        return NULL;
    }
    return g_steal_pointer(&dataset);
}
