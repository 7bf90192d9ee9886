/* Running a cohort into a file, and resuming. */
#include "base/error.h"
#include "base/parallel.h"
#include "io/file.h"
#include "io/json.h"
#include "study/cohort-private.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

typedef struct {
    const DiaCohort *cohort;
    gsize first, count;
    GHashTable *known; /* lines of earlier runs, by key */
    char **lines;      /* [count] */
    DiaProgress *progress;

    GMutex lock; /* for what follows */
    FILE *checkpoint;
    int checkpoint_errno;
    gsize finished;
    DiaCohortCounts counts;
} Run;

static void remember_lines(GHashTable *known, const char *path)
{
    g_autoptr(FILE) file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    char *line = NULL;
    for (size_t size = 0; file && getline(&line, &size, file) > 0;) {
        char *key = dia_cohort_line_key(g_strchomp(line));
        if (key)
            g_hash_table_replace(known, key, g_strconcat(line, "\n", NULL));
    }
    free(line);
}

static void record(Run *run, gsize index, const json_t *row)
{
    const char *line = run->lines[index];
    DiaPhase phase = dia_cohort_phase(run->cohort, run->first + index);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
    gboolean failed = row && dia_cohort_row_failed(row);
    run->counts.skipped += !line;
    run->counts.failed += failed;
    run->counts.done += line && !failed;
    run->counts.resumed += line && !row;
    run->counts.end_systolic += line && !failed && phase == DIA_PHASE_END_SYSTOLE;
    run->counts.mid_cycle += line && !failed && phase == DIA_PHASE_MID_CYCLE;
    run->counts.without_curve += row && !failed && phase == DIA_PHASE_END_DIASTOLE &&
                                 json_is_null(json_object_get(row, "imaged_mmhg"));
    if (row && (fputs(line, run->checkpoint) < 0 || fflush(run->checkpoint) != 0))
        g_atomic_int_set(&run->checkpoint_errno, errno);
    dia_progress_report(run->progress, _("Analysing the hearts"),
                        (double)++run->finished / (double)run->count);
}

static void run_heart(gsize index, gpointer data)
{
    Run *run = data;
    if (g_atomic_int_get(&run->checkpoint_errno))
        return;
    gsize heart = run->first + index;
    g_autofree char *key = dia_cohort_key(run->cohort, heart);
    const char *known = g_hash_table_lookup(run->known, key);
    g_autoptr(json_t) row = known ? NULL : dia_cohort_row(run->cohort, heart, run->progress);
    g_autofree char *line = row ? dia_cohort_line(run->cohort, heart, row) : NULL;
    run->lines[index] = g_strdup(row ? line : known);
    record(run, index, row);
}

/* The table must not replace a heart, or a curve that the list names. */
static gboolean check_distinct(const DiaCohort *cohort, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    for (gsize heart = 0; heart < dia_cohort_count(cohort); heart++) {
        g_autoptr(GPtrArray) inputs = dia_cohort_paths(cohort, heart);
        for (guint i = 0; i < inputs->len; i++)
            if (!dia_file_check_distinct(inputs->pdata[i], path, error))
                return FALSE;
    }
    return TRUE;
}

gboolean dia_cohort_write(const DiaCohort *cohort, char *const *lines, gsize count, const char *path,
                          GError **error)
{
    g_autofree char *header = dia_cohort_header(cohort);
    g_autoptr(GString) csv = g_string_new(header);
    for (gsize i = 0; i < count; i++)
        if (lines[i])
            g_string_append(csv, lines[i]);
    return check_distinct(cohort, path, error) && dia_file_write(path, csv->str, csv->len, error);
}

gboolean dia_cohort_run(const DiaCohort *cohort, DiaShard shard, const char *path, DiaProgress *progress,
                        DiaCohortCounts *counts, GError **error)
{
    if (!dia_file_check_writable(path, error) || !check_distinct(cohort, path, error))
        return FALSE;
    g_autofree char *partial = g_strconcat(path, ".partial", NULL);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    remember_lines(known, path);
    remember_lines(known, partial);
    /* The new line ends whatever a killed run left half written. */
    g_autoptr(FILE) checkpoint = fopen(partial, "ae");
    if (!checkpoint || fputc('\n', checkpoint) < 0)
        return dia_file_fail_to_write(path, errno, error);

    gsize first = 0, end = 0;
    dia_shard_span(shard, dia_cohort_count(cohort), &first, &end);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(lines, (int)(end - first));
    Run run = {cohort, first, end - first, known, (char **)lines->pdata, progress, .checkpoint = checkpoint};
    g_mutex_init(&run.lock);
    dia_parallel_for(run.count, run_heart, &run);
    g_mutex_clear(&run.lock);
    *counts = run.counts;
    if (run.checkpoint_errno)
        return dia_file_fail_to_write(path, run.checkpoint_errno, error);
    if (dia_progress_cancelled(progress, error) ||
        !dia_cohort_write(cohort, run.lines, run.count, path, error))
        return FALSE;
    g_unlink(partial);
    return TRUE;
}
