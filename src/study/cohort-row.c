/* One heart's row, and its line of the CSV. A line ends with a fingerprint, which is the key of its inputs
 * and a checksum of the line, so that a rerun can tell which lines still hold. */
#include "base/i18n.h"
#include "case/inputs-json.h"
#include "case/summary.h"
#include "image/formats.h"
#include "io/json.h"
#include "study/cohort-private.h"

#include <glib/gstdio.h>
#include <string.h>

#define CHECK_LENGTH 8

static const struct {
    const char *flag, *warning;
} phases[] = {
    [DIA_PHASE_END_DIASTOLE] = {""},
    [DIA_PHASE_END_SYSTOLE] =
        {"end_systolic",
         N_("Beside the others in its folder this map is end-systolic, so it was only fitted.")},
    [DIA_PHASE_MID_CYCLE] =
        {"mid_cycle", N_("Another frame of this heart has a larger cavity, so this one was only fitted.")},
};

static json_t *row_of(const char *name, const DiaCase *heart, const GError *error)
{
    static const DiaBasis bases[] = {DIA_BASIS_MEASURED, DIA_BASIS_POPULATION, DIA_BASIS_NONE};
    g_autofree char *shown = g_utf8_make_valid(name, -1);
    g_autofree char *cause = g_utf8_make_valid(error ? error->message : "", -1);
    json_t *row =
        json_pack("{s:s,s:s,s:s}", "file", shown, "status", error ? "failed" : "done", "error", cause);
    json_object_update_new(row, dia_case_summary(heart, bases));
    return row;
}

static void put_first(json_t *row, const char *key, const char *text)
{
    g_autofree char *joined = g_strjoin(" ", text, json_string_value(json_object_get(row, key)), NULL);
    json_object_set_new(row, key, json_string(g_strchomp(joined)));
}

json_t *dia_cohort_row(const DiaCohort *cohort, gsize heart, DiaProgress *progress)
{
    const char *name = dia_cohort_name(cohort, heart);
    g_autofree char *path = dia_cohort_path(cohort, heart);
    if (dia_progress_cancelled(progress, NULL) || (!cohort->list && dia_image_is_series_slice(path)))
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(DiaCase) given = dia_cohort_case(cohort, heart, &error);
    if (!given)
        return row_of(name, NULL, error);
    if (!cohort->list && given->inputs.segmentation && dia_image_is_grey(given->inputs.segmentation))
        return NULL;
    DiaProgress silent = {progress ? progress->cancellable : NULL};
    g_autoptr(DiaCase) run = dia_case_run(given, DIA_STAGE_ESTIMATE, &silent, NULL);
    json_t *row = run ? row_of(name, run, dia_case_error(run)) : NULL;
    DiaPhase phase = dia_cohort_phase(cohort, heart);
    if (row && phase != DIA_PHASE_END_DIASTOLE) {
        put_first(row, "flags", phases[phase].flag);
        put_first(row, "warnings", _(phases[phase].warning));
    }
    return row;
}

static void add_text(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_stamp(GChecksum *sum, const char *path)
{
    GStatBuf status = {0};
    g_stat(path, &status);
    const gint64 stamp[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    g_checksum_update(sum, (const guchar *)stamp, sizeof stamp);
}

char *dia_cohort_key(const DiaCohort *cohort, gsize heart)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(json_t) defaults = dia_inputs_to_json(&cohort->defaults);
    g_autofree char *settings = json_dumps(defaults, JSON_COMPACT);
    g_autoptr(GPtrArray) paths = dia_cohort_paths(cohort, heart);
    add_text(sum, DIA_VERSION);
    add_text(sum, dia_case_language());
    add_text(sum, settings);
    add_text(sum, dia_cohort_name(cohort, heart));
    for (guint i = 0; i < paths->len; i++)
        add_stamp(sum, paths->pdata[i]);
    add_text(sum, phases[dia_cohort_phase(cohort, heart)].flag);
    if (cohort->list) {
        const DiaTable *table = dia_cohort_list_table(cohort->list);
        for (int column = 0; column < dia_table_columns(table); column++) {
            add_text(sum, dia_table_header(table, column));
            add_text(sum, dia_table_unit(table, column));
            add_text(sum, dia_table_text(table, heart, column));
        }
    }
    return g_strndup(g_checksum_get_string(sum), DIA_COHORT_KEY_LENGTH);
}

char *dia_cohort_line_key(const char *line)
{
    gsize length = strlen(line);
    if (length <= DIA_COHORT_KEY_LENGTH + CHECK_LENGTH)
        return NULL;
    const char *check = line + length - CHECK_LENGTH;
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, line, check - line);
    return g_str_has_prefix(sum, check) ? g_strndup(check - DIA_COHORT_KEY_LENGTH, DIA_COHORT_KEY_LENGTH)
                                        : NULL;
}

/* Each row stays on one line, whatever its cells hold. */
static GString *flattened(GString *csv)
{
    g_strdelimit(csv->str, "\r\n", ' ');
    return csv;
}

static gboolean is_ours(const DiaTable *table, int column, json_t *row)
{
    for (void *at = json_object_iter(row); at; at = json_object_iter_next(row, at))
        if (dia_table_find(table, DIA_NAMES(json_object_iter_key(at))) == column)
            return TRUE;
    return dia_table_find(table, DIA_NAMES("fingerprint")) == column;
}

char *dia_cohort_header(const DiaCohort *cohort)
{
    g_autoptr(json_t) row = row_of("", NULL, NULL);
    GString *csv = g_string_new(NULL);
    dia_summary_add_keys(csv, row);
    const DiaTable *table = cohort->list ? dia_cohort_list_table(cohort->list) : NULL;
    for (int column = 0; table && column < dia_table_columns(table); column++) {
        g_autofree char *name =
            g_strconcat(is_ours(table, column, row) ? "list_" : "", dia_table_header(table, column), NULL);
        if (column != dia_cohort_list_file_column(cohort->list))
            dia_csv_add_text(csv, name);
    }
    return g_string_free(g_string_append(flattened(csv), "fingerprint\n"), FALSE);
}

char *dia_cohort_line(const DiaCohort *cohort, gsize heart, const json_t *row)
{
    GString *csv = g_string_new(NULL);
    dia_summary_add_values(csv, row);
    const DiaTable *table = cohort->list ? dia_cohort_list_table(cohort->list) : NULL;
    for (int column = 0; table && column < dia_table_columns(table); column++)
        if (column != dia_cohort_list_file_column(cohort->list))
            dia_csv_add_text(csv, dia_table_text(table, heart, column));
    flattened(csv);
    if (!dia_cohort_row_failed(row)) {
        g_autofree char *key = dia_cohort_key(cohort, heart);
        g_string_append(csv, key);
        g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, csv->str, -1);
        g_string_append_len(csv, sum, CHECK_LENGTH);
    }
    return g_string_free(g_string_append_c(csv, '\n'), FALSE);
}

gboolean dia_cohort_row_failed(const json_t *row)
{
    return g_str_equal(json_string_value(json_object_get(row, "status")), "failed");
}
