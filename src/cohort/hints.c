#include "cohort/hints.h"

#include <glib/gstdio.h>

#define LARGEST_LIST_BYTES (4 << 20)
#define MOST_LISTS 8

DIA_WARNING(
    no_pressure_column,
    "No column was taken for the pressure, so %g mmHg stands in. If it is among %s, call that one “edp”.");
DIA_WARNING(
    list_not_used,
    "“%s” in this folder is a list of its patients. To use its columns, open the list and not the folder.");

static gboolean is_unused_number(const DiaCohortList *list, int place)
{
    for (DiaListColumn column = 0; column < DIA_COLUMN_COUNT; column++)
        if (list->at[column] == place)
            return FALSE;
    double value = NAN;
    for (gsize row = 0; row < dia_table_rows(list->table) && isnan(value); row++)
        if (!dia_table_number(list->table, row, place, &value, NULL))
            return FALSE;
    return !isnan(value);
}

void dia_cohort_hint_at_pressure(const DiaCohortList *list, double edp_mmhg, DiaMessages *messages)
{
    for (DiaListColumn column = DIA_COLUMN_EDP; column <= DIA_COLUMN_MEAN_E; column++)
        if (list->at[column] >= 0)
            return;
    if (isnan(edp_mmhg) || dia_messages_find(messages, "column_not_used"))
        return;
    g_autoptr(GString) names = g_string_new(NULL);
    for (int place = 0; place < dia_table_columns(list->table); place++)
        if (is_unused_number(list, place))
            g_string_append_printf(names, "%s“%s”", names->len ? ", " : "",
                                   dia_table_header(list->table, place));
    if (names->len)
        dia_say(messages, no_pressure_column, edp_mmhg, names->str);
}

/* By its first row. A cohort's own table names them too. */
static gboolean is_list_of(const char *path, const GPtrArray *patients)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0 || status.st_size > LARGEST_LIST_BYTES)
        return FALSE;
    g_auto(DiaMessages) unheard = {0};
    g_autoptr(DiaCohortList) list = dia_cohort_list_read(path, &unheard, NULL);
    if (!list || dia_table_rows(list->table) == 0 ||
        dia_table_find(list->table, DIA_NAMES("fingerprint")) >= 0)
        return FALSE;
    const char *name = dia_cohort_list_cell(list, 0, DIA_COLUMN_FILE);
    for (guint i = 0; name && i < patients->len; i++)
        if (g_ascii_strcasecmp(((const DiaPatientFiles *)patients->pdata[i])->name, name) == 0)
            return TRUE;
    g_autofree char *file = dia_cohort_list_path(list, 0, DIA_COLUMN_FILE);
    return file && g_file_test(file, G_FILE_TEST_EXISTS);
}

void dia_cohort_hint_at_lists(const char *folder, const GPtrArray *patients, DiaMessages *messages)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    int tried = 0;
    for (const char *entry; entries && tried < MOST_LISTS && (entry = g_dir_read_name(entries));) {
        if (!dia_file_has_suffix(entry, ".csv"))
            continue;
        tried++;
        g_autofree char *path = g_build_filename(folder, entry, NULL),
                        *shown = g_filename_display_name(entry);
        if (is_list_of(path, patients))
            dia_say(messages, list_not_used, shown);
    }
}
