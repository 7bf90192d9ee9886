#include "cohort/run.h"

#include "base/error.h"
#include "base/parallel.h"
#include "cohort/earlier.h"
#include "cohort/row.h"
#include "io/file.h"
#include "io/json.h"
#include "io/table.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

DIA_WARNING(earlier_table_kept,
            "The earlier table has rows or notes that the new one lacks, so it was kept as %s.");

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

typedef struct {
    const DiaCohort *cohort;
    gsize first, count;
    GHashTable *known; /* lines of earlier runs, by key */
    const char *header;
    char **lines; /* [count] */
    DiaProgress *progress;

    GMutex lock; /* for what follows */
    FILE *checkpoint;
    int checkpoint_errno;
    gsize finished;
    DiaCohortCounts counts;
} Run;

static void remember_checkpoint(GHashTable *known, const char *path)
{
    g_autofree char *text = NULL;
    g_auto(GStrv) lines = g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        char *key = dia_cohort_line_key(*line);
        if (key)
            g_hash_table_replace(known, key, g_strdup(*line));
    }
}

/* By its line, which is all that there is of a resumed row. */
static gboolean lacks_pressure(const Run *run, const char *line)
{
    g_autofree char *text = g_strconcat(run->header, line, NULL);
    g_autoptr(DiaTable) table = dia_table_parse(text, strlen(text), "", DIA_NAMES("fingerprint"), NULL);
    return table && dia_table_rows(table) == 1 && isnan(dia_table_value(table, 0, "imaged_mmhg"));
}

static void record(Run *run, gsize index, const json_t *row)
{
    const char *line = run->lines[index];
    gboolean systolic =
        line && dia_cohort_is_end_systolic(run->cohort, run->first + index) && strstr(line, "end_systolic");
    gboolean failed = row && dia_cohort_row_failed(row);
    gboolean without_curve = line && !failed && !systolic && lacks_pressure(run, line);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
    run->counts.skipped += !line;
    run->counts.failed += failed;
    run->counts.done += line && !failed;
    run->counts.resumed += line && !row;
    run->counts.end_systolic += line && !failed && systolic;
    run->counts.without_curve += without_curve;
    if (row && (fprintf(run->checkpoint, "%s\n", line) < 0 || fflush(run->checkpoint) != 0))
        g_atomic_int_set(&run->checkpoint_errno, errno);
    dia_progress_report(run->progress, _("Analysing the patients"),
                        (double)++run->finished / (double)run->count);
}

static void run_patient(gsize index, gpointer data)
{
    Run *run = data;
    if (g_atomic_int_get(&run->checkpoint_errno))
        return;
    gsize patient = run->first + index;
    g_autofree char *key = dia_cohort_key(run->cohort, patient);
    const char *known = g_hash_table_lookup(run->known, key);
    g_autoptr(json_t) row = known ? NULL : dia_cohort_row(run->cohort, patient, NULL, run->progress);
    run->lines[index] = row ? dia_cohort_line(run->cohort, patient, row) : g_strdup(known);
    record(run, index, row);
}

/* The table must not replace a heart, or a curve that the list names. */
static gboolean check_distinct(const DiaCohort *cohort, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    for (gsize patient = 0; patient < dia_cohort_count(cohort); patient++) {
        g_autoptr(GPtrArray) inputs = dia_cohort_sources(cohort, patient);
        for (guint i = 0; i < inputs->len; i++)
            if (!dia_file_check_distinct(inputs->pdata[i], path, error))
                return FALSE;
    }
    return TRUE;
}

/* As NAME-earlier.csv, or with the first number that is free. It is no easier to read than the table was. */
static gboolean keep_copy(const char *path, DiaMessages *messages, GError **error)
{
    int stem = (int)strlen(path) - (dia_file_has_suffix(path, ".csv") ? 4 : 0);
    g_autofree char *name = g_strdup_printf("%.*s-earlier.csv", stem, path);
    for (int number = 2; g_file_test(name, G_FILE_TEST_EXISTS); number++) {
        g_free(name);
        name = g_strdup_printf("%.*s-earlier-%d.csv", stem, path, number);
    }
    g_autoptr(GFile) from = g_file_new_for_path(path), to = g_file_new_for_path(name);
    if (!g_file_copy(from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, error))
        return FALSE;
    g_autofree char *shown = g_filename_display_basename(name);
    dia_say(messages, earlier_table_kept, shown);
    return TRUE;
}

gboolean dia_cohort_write(const DiaCohort *cohort, char *const *lines, gsize first, gsize count,
                          const char *path, DiaMessages *messages, GError **error)
{
    g_autoptr(DiaEarlierTable) earlier =
        check_distinct(cohort, path, error) ? dia_earlier_table_read(path, cohort, error) : NULL;
    if (!earlier)
        return FALSE;
    gboolean has_more = FALSE;
    g_autoptr(GString) csv = dia_earlier_table_renew(earlier, lines, first, count, &has_more);
    return (!has_more || keep_copy(path, messages, error)) && dia_file_write(path, csv->str, csv->len, error);
}

static gboolean remember_table(GHashTable *known, const DiaCohort *cohort, const char *path, GError **error)
{
    g_autoptr(DiaEarlierTable) earlier = dia_earlier_table_read(path, cohort, error);
    if (earlier)
        dia_earlier_table_remember(earlier, known);
    return earlier != NULL;
}

gboolean dia_cohort_run(const DiaCohort *cohort, DiaShard shard, const char *path, DiaProgress *progress,
                        DiaCohortCounts *counts, DiaMessages *messages, GError **error)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!dia_file_check_writable(path, error) || !check_distinct(cohort, path, error) ||
        !remember_table(known, cohort, path, error))
        return FALSE;
    g_autofree char *partial = g_strconcat(path, ".partial", NULL);
    g_autoptr(FILE) checkpoint = dia_file_open_checkpoint(partial, path, error);
    if (!checkpoint)
        return FALSE;
    remember_checkpoint(known, partial);
    /* The new line ends whatever a killed run left half written. */
    if (fputc('\n', checkpoint) < 0)
        return dia_file_fail_to_write(path, errno, error);

    gsize first = 0, end = 0;
    dia_shard_span(shard, dia_cohort_count(cohort), &first, &end);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(lines, (int)(end - first));
    g_autoptr(GString) header = dia_cohort_header(cohort);
    dia_csv_end_row(header);
    Run run = {.cohort = cohort,
               .first = first,
               .count = end - first,
               .known = known,
               .header = header->str,
               .lines = (char **)lines->pdata,
               .progress = progress,
               .checkpoint = checkpoint};
    g_mutex_init(&run.lock);
    dia_parallel_for(run.count, run_patient, &run);
    g_mutex_clear(&run.lock);
    *counts = run.counts;
    if (run.checkpoint_errno)
        return dia_file_fail_to_write(path, run.checkpoint_errno, error);
    if (dia_progress_cancelled(progress, error) ||
        !dia_cohort_write(cohort, run.lines, first, run.count, path, messages, error))
        return FALSE;
    g_unlink(partial);
    return TRUE;
}
