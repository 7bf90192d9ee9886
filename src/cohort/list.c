/* A list's files. list-cells.c has its other cells. */
#include "cohort/list.h"

#include "base/error.h"
#include "case/frames.h"
#include "case/open.h"
#include "image/formats.h"
#include "io/cell.h"
#include "segmentation/segmentation.h"

DIA_COUNTED_WARNING(rows_struck_out, "%d row begins with #, and was left out.",
                    "%d rows begin with #, and were left out.");
DIA_COUNTED_WARNING(rows_of_one_patient,
                    "%d row names another frame of the patient in an earlier row, and repeats their results.",
                    "%d rows name other frames of patients in earlier rows, and repeat their results.");

void dia_cohort_list_free(DiaCohortList *list)
{
    g_clear_pointer(&list->table, dia_table_free);
    g_free(list->folder);
    g_free(list);
}

const char *dia_cohort_list_cell(const DiaCohortList *list, gsize row, DiaListColumn column)
{
    const char *text = dia_table_text(list->table, row, list->at[column]);
    return dia_cell_is_missing(text) ? NULL : text;
}

static gboolean names_files(const DiaCohortList *list, DiaListColumn column)
{
    for (gsize row = 0; row < dia_table_rows(list->table); row++) {
        const char *text = dia_cohort_list_cell(list, row, column);
        if (text && dia_image_has_known_suffix(text))
            return TRUE;
    }
    return FALSE;
}

DiaCohortList *dia_cohort_list_read(const char *path, DiaMessages *messages, GError **error)
{
    g_auto(GStrv) expected = dia_headings_names();
    g_autoptr(DiaCohortList) list = g_new0(DiaCohortList, 1);
    list->folder = g_path_get_dirname(path);
    if (!(list->table = dia_table_read(path, (const char *const *)expected, error)))
        return NULL;
    if (!dia_headings_match(list->table, list->at, list->factors, messages, error)) {
        dia_error_name_file(error, path);
        return NULL;
    }
    /* Cavity and wall may each have a file. */
    if (list->at[DIA_COLUMN_FILE] < 0 ||
        (!names_files(list, DIA_COLUMN_FILE) && names_files(list, DIA_COLUMN_CAVITY) &&
         names_files(list, DIA_COLUMN_WALL)))
        list->at[DIA_COLUMN_FILE] = list->at[DIA_COLUMN_WALL];
    if (list->at[DIA_COLUMN_FILE] < 0 && dia_table_require(list->table, DIA_NAMES("file"), error) < 0)
        return NULL;
    if (dia_table_struck_rows(list->table))
        dia_say(messages, rows_struck_out, (int)dia_table_struck_rows(list->table));
    return g_steal_pointer(&list);
}

/* A list made on Windows has backslashes. */
char *dia_cohort_list_path(const DiaCohortList *list, gsize row, DiaListColumn column)
{
    g_autofree char *name = g_strdup(dia_cohort_list_cell(list, row, column));
    if (!name)
        return NULL;
    g_strdelimit(name, "\\", '/');
    return g_path_is_absolute(name) ? g_steal_pointer(&name) : g_build_filename(list->folder, name, NULL);
}

static gboolean is_file(const DiaCohortList *list, gsize row, DiaListColumn column)
{
    return dia_segmentation_is_file(dia_cohort_list_cell(list, row, column));
}

char *dia_cohort_list_labels_or_path(const DiaCohortList *list, gsize row, DiaListColumn column)
{
    return is_file(list, row, column) ? dia_cohort_list_path(list, row, column)
                                      : g_strdup(dia_cohort_list_cell(list, row, column));
}

static gboolean has_part_files(const DiaCohortList *list, gsize row)
{
    return is_file(list, row, DIA_COLUMN_CAVITY) || is_file(list, row, DIA_COLUMN_WALL);
}

/* The first map of each patient in the list's folder, by the key of their name. A name that two share has "".
 */
static GHashTable *maps_by_name(const DiaCohortList *list)
{
    GHashTable *maps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) patients = dia_patients_in_folder(list->folder, NULL);
    for (guint i = 0; patients && i < patients->len; i++) {
        const DiaPatientFiles *files = patients->pdata[i];
        g_autofree char *valid = g_utf8_make_valid(files->name, -1), *last = g_path_get_basename(valid);
        char *key = g_utf8_casefold(last, -1);
        g_hash_table_replace(maps, key,
                             g_strdup(g_hash_table_contains(maps, key) ? "" : dia_patient_path(files)));
    }
    return maps;
}

/* What the row names, or else the first map of the patient who is called so. */
static char *find_path(const DiaCohortList *list, gsize row, GHashTable **by_name)
{
    g_autofree char *path = dia_cohort_list_path(list, row, DIA_COLUMN_FILE);
    if (!path)
        return dia_cohort_list_path(list, row, DIA_COLUMN_WALL);
    if (g_file_test(path, G_FILE_TEST_EXISTS) || dia_image_has_known_suffix(path) ||
        dia_file_has_suffix(path, DIA_CASE_SUFFIX))
        return g_steal_pointer(&path);
    if (!*by_name)
        *by_name = maps_by_name(list);
    g_autofree char *key = g_utf8_casefold(dia_cohort_list_cell(list, row, DIA_COLUMN_FILE), -1);
    const char *map = g_hash_table_lookup(*by_name, key);
    return map && *map ? g_strdup(map) : g_steal_pointer(&path);
}

static void count_repeats(const GPtrArray *patients, const GPtrArray *paths, DiaMessages *messages)
{
    g_autoptr(GHashTable) named_by = g_hash_table_new(g_str_hash, g_str_equal);
    int repeats = 0;
    for (guint row = 0; row < patients->len; row++) {
        const char *map = dia_patient_path(patients->pdata[row]),
                   *earlier = g_hash_table_lookup(named_by, map);
        if (paths->pdata[row] && !earlier)
            g_hash_table_insert(named_by, (char *)map, paths->pdata[row]);
        repeats += earlier && paths->pdata[row] && !g_str_equal(earlier, paths->pdata[row]);
    }
    if (repeats)
        dia_say(messages, rows_of_one_patient, repeats);
}

GPtrArray *dia_cohort_list_patients(const DiaCohortList *list, DiaMessages *messages)
{
    guint rows = dia_table_rows(list->table);
    GPtrArray *patients = g_ptr_array_new_full(rows, (GDestroyNotify)dia_patient_files_free);
    g_autoptr(GPtrArray) maps = g_ptr_array_new_full(rows, g_free);
    g_autoptr(GHashTable) by_name = NULL;
    for (guint row = 0; row < rows; row++) {
        g_autofree char *path = find_path(list, row, &by_name);
        gboolean folder = path && g_file_test(path, G_FILE_TEST_IS_DIR);
        DiaPatientFiles *files = folder ? dia_patient_find(path, NULL) : NULL;
        /* A row that says what its frames are is taken at its word. */
        if (!files && (!path || folder || has_part_files(list, row) || is_file(list, row, DIA_COLUMN_ES) ||
                       dia_cohort_list_cell(list, row, DIA_COLUMN_FRAME)))
            files = dia_patient_files_new(path ? path : "");
        g_ptr_array_add(patients, files);
        g_ptr_array_add(maps, files ? NULL : g_steal_pointer(&path));
    }
    dia_patients_of_maps((const char *const *)maps->pdata, rows, (DiaPatientFiles **)patients->pdata);
    count_repeats(patients, maps, messages);
    return patients;
}

void dia_cohort_list_add_sources(const DiaCohortList *list, gsize row, GPtrArray *paths)
{
    for (DiaListColumn column = DIA_COLUMN_CAVITY; column <= DIA_COLUMN_PV; column++) {
        g_autofree char *text = dia_cohort_list_path(list, row, column);
        g_autofree char *path = column == DIA_COLUMN_EARLY ? dia_early_path(text) : g_strdup(text);
        if (path)
            dia_patient_add_sources(paths, path);
    }
}

static DiaCase *open_maps(const DiaCohortList *list, gsize row, const DiaPatientFiles *files,
                          gboolean with_grey, GPtrArray *remarks, GError **error)
{
    const char *path = dia_patient_path(files);
    if (!*path)
        return dia_fail_null(error, DIA_ERROR_INPUT, _("Line %d of the list names no file."),
                             (int)dia_table_line(list->table, row));
    if (has_part_files(list, row)) {
        g_autofree char *cavity = dia_cohort_list_labels_or_path(list, row, DIA_COLUMN_CAVITY);
        g_autofree char *wall = dia_cohort_list_labels_or_path(list, row, DIA_COLUMN_WALL);
        return dia_case_open_parts(path, cavity, wall, error);
    }
    /* For its reason, where a folder is not one patient's. */
    g_autoptr(DiaPatientFiles) found = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_DIR) && !dia_image_is_contours(path) &&
        !(found = dia_patient_find(path, error)))
        return NULL;
    return dia_case_read(files, with_grey, remarks, error);
}

DiaCase *dia_cohort_list_open(const DiaCohortList *list, gsize row, const DiaPatientFiles *files,
                              gboolean with_grey, GPtrArray *remarks, GError **error)
{
    g_autoptr(DiaCase) heart = open_maps(list, row, files, with_grey, remarks, error);
    g_autofree char *es =
        is_file(list, row, DIA_COLUMN_ES) ? dia_cohort_list_path(list, row, DIA_COLUMN_ES) : NULL;
    g_autofree char *early = dia_cohort_list_path(list, row, DIA_COLUMN_EARLY);
    if (!heart || (es && !dia_case_add_es(&heart, es, error)))
        return NULL;
    if (!early)
        return g_steal_pointer(&heart);
    const char *text = dia_cohort_list_cell(list, row, DIA_COLUMN_EARLY);
    dia_case_clear_early(&heart);
    return dia_case_add_early(&heart, g_str_has_prefix(text, "diastasis@") ? text : early, error)
               ? g_steal_pointer(&heart)
               : NULL;
}
