#include "cohort/row.h"

#include "base/i18n.h"
#include "case/inputs-json.h"
#include "case/results.h"
#include "case/summary.h"
#include "io/cell.h"
#include "io/json.h"
#include "io/table.h"

#include <string.h>

#define KEY_LENGTH 16
#define CHECK_LENGTH 8

static void set_text(json_t *row, const char *key, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_object_set_new(row, key, json_string(g_strstrip(valid)));
}

static json_t *row_of(const DiaCohort *cohort, gsize patient, const DiaCase *heart, const GError *error)
{
    static const DiaBasis bases[] = {DIA_BASIS_MEASURED, DIA_BASIS_POPULATION, DIA_BASIS_ASSUMED,
                                     DIA_BASIS_WHAT_IF, DIA_BASIS_NONE};
    json_t *row = json_object();
    set_text(row, "file", dia_cohort_file(cohort, patient));
    set_text(row, "status", error ? "failed" : "done");
    set_text(row, "error", error ? error->message : "");
    if (!dia_cohort_is_list(cohort))
        set_text(row, "patient", dia_cohort_name(cohort, patient));
    json_object_update_new(row, dia_case_summary(heart, bases));
    return row;
}

json_t *dia_cohort_row(const DiaCohort *cohort, gsize patient, DiaCase **kept, DiaProgress *progress)
{
    if (dia_progress_cancelled(progress, NULL))
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(DiaCase) given = dia_cohort_case(cohort, patient, FALSE, remarks, &error);
    if (!given)
        return row_of(cohort, patient, NULL, error);
    if (!dia_cohort_is_list(cohort) && given->inputs.segmentation &&
        dia_image_is_grey(given->inputs.segmentation))
        return NULL;
    DiaProgress silent = {progress ? progress->cancellable : NULL};
    g_autoptr(DiaCase) run = dia_case_run(given, dia_case_answering_stage(given), &silent, NULL);
    if (!run)
        return NULL;
    json_t *row = row_of(cohort, patient, run, dia_case_error(run));
    for (guint i = 0; i < remarks->len; i++) {
        g_autofree char *joined =
            g_strjoin(" ", json_string_value(json_object_get(row, "warnings")), remarks->pdata[i], NULL);
        set_text(row, "warnings", joined);
    }
    if (kept)
        *kept = g_steal_pointer(&run);
    return row;
}

gboolean dia_cohort_row_failed(const json_t *row)
{
    return g_str_equal(json_string_value(json_object_get(row, "status")), "failed");
}

static void add_text(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* A folder's own time changes when the table is written into it. */
static void add_stamp(GChecksum *sum, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, "standard::type,standard::size,time::*", 0, NULL, NULL);
    if (info && g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY)
        return;
    g_autofree char *name = g_path_get_basename(path);
    const guint64 stamp[] = {
        info ? g_file_info_get_size(info) : -1,
        info ? g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_TIME_MODIFIED) : 0,
        info ? g_file_info_get_attribute_uint32(info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC) : 0};
    add_text(sum, name);
    g_checksum_update(sum, (const guchar *)stamp, sizeof stamp);
}

char *dia_cohort_key(const DiaCohort *cohort, gsize patient)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(json_t) defaults = dia_inputs_to_json(dia_cohort_defaults(cohort));
    g_autofree char *settings = json_dumps(defaults, JSON_COMPACT);
    g_autoptr(GPtrArray) paths = dia_cohort_sources(cohort, patient);
    add_text(sum, DIA_VERSION);
    add_text(sum, dia_case_language());
    add_text(sum, settings);
    add_text(sum, dia_cohort_file(cohort, patient));
    add_text(sum, dia_cohort_name(cohort, patient));
    for (guint i = 0; i < paths->len; i++)
        add_stamp(sum, paths->pdata[i]);
    for (int column = 0; column < dia_cohort_own_columns(cohort); column++) {
        add_text(sum, dia_cohort_own_heading(cohort, column));
        add_text(sum, dia_cohort_own_unit(cohort, column));
        add_text(sum, dia_cohort_own_text(cohort, patient, column));
    }
    return g_strndup(g_checksum_get_string(sum), KEY_LENGTH);
}

char *dia_cohort_line_key(const char *line)
{
    gsize length = strlen(line);
    if (length <= KEY_LENGTH + CHECK_LENGTH)
        return NULL;
    const char *check = line + length - CHECK_LENGTH;
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, line, check - line);
    return g_str_has_prefix(sum, check) ? g_strndup(check - KEY_LENGTH, KEY_LENGTH) : NULL;
}

GStrv dia_cohort_headings(const DiaCohort *cohort)
{
    g_autoptr(json_t) row = row_of(cohort, 0, NULL, NULL);
    g_autoptr(GStrvBuilder) headings = g_strv_builder_new();
    g_autoptr(GHashTable) ours = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(ours, g_strdup("fingerprint"));
    for (void *at = json_object_iter(row); at; at = json_object_iter_next(row, at)) {
        g_strv_builder_add(headings, json_object_iter_key(at));
        g_hash_table_add(ours, dia_cell_key(json_object_iter_key(at)));
    }
    for (int column = 0; column < dia_cohort_own_columns(cohort); column++) {
        const char *own = dia_cohort_own_heading(cohort, column);
        g_auto(DiaHeading) heading = dia_heading_parse(own);
        gboolean taken =
            g_hash_table_contains(ours, heading.whole) || g_hash_table_contains(ours, heading.stem);
        g_autofree char *name = g_strconcat(taken ? "list_" : "", own, NULL);
        g_strv_builder_add(headings, g_strdelimit(name, "\r\n", ' '));
    }
    g_strv_builder_add(headings, "fingerprint");
    return g_strv_builder_end(headings);
}

GString *dia_cohort_header(const DiaCohort *cohort)
{
    GString *csv = g_string_new(NULL);
    g_auto(GStrv) headings = dia_cohort_headings(cohort);
    for (char **heading = headings; *heading; heading++)
        dia_csv_add_text(csv, *heading);
    return csv;
}

/* Each row stays on one line, whatever its cells hold. */
char *dia_cohort_line(const DiaCohort *cohort, gsize patient, const json_t *row)
{
    GString *csv = g_string_new(NULL);
    dia_summary_add_values(csv, row);
    for (int column = 0; column < dia_cohort_own_columns(cohort); column++) {
        g_autofree char *text = g_strdup(dia_cohort_own_text(cohort, patient, column));
        dia_csv_add_text(csv, g_strdelimit(text, "\r\n", ' '));
    }
    g_strdelimit(csv->str, "\r\n", ' ');
    if (!dia_cohort_row_failed(row)) {
        g_autofree char *key = dia_cohort_key(cohort, patient);
        g_string_append(csv, key);
        g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, csv->str, -1);
        g_string_append_len(csv, sum, CHECK_LENGTH);
    }
    return g_string_free(csv, FALSE);
}
