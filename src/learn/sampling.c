#include "learn/sampling.h"

#include "base/error.h"
#include "base/system.h"
#include "io/file.h"
#include "io/table.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define TITLE "# Diastole " DIA_VERSION ": a Latin hypercube of simulated ventricles\n"

gboolean dia_record_parse(const char *text, DiaRecord *record, GError **error)
{
    g_autoptr(json_t) json = json_loadb(text, strcspn(text, "\n"), JSON_DISABLE_EOF_CHECK, NULL);
    json_t *space;
    json_int_t seed;
    int samples, index, count;
    if (json_integer_value(json_object_get(json, "version")) > DIA_DATASET_VERSION)
        return dia_fail(error, DIA_ERROR_INPUT, _("This dataset needs a newer version of Diastole."));
    if (json_unpack(json, "{si sI s[ii] so}", "samples", &samples, "seed", &seed, "shard", &index, &count,
                    "space", &space) != 0 ||
        samples < 1 || index < 1 || index > count || !dia_space_from_json(space, &record->space, NULL))
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("The # line that says how this dataset was made is damaged."));
    record->samples = samples;
    record->seed = seed;
    record->shard = (DiaShard){index, count};
    return TRUE;
}

gboolean dia_record_same_space(const DiaRecord *record, const DiaRecord *other)
{
    g_autoptr(json_t) one = dia_space_to_json(&record->space), two = dia_space_to_json(&other->space);
    return json_equal(one, two);
}

/* The title is a whole line. Shards that an earlier version solved keep theirs. */
static GString *preamble(const char *title, const DiaRecord *record)
{
    g_autoptr(json_t) json =
        json_pack("{si sI sI s[ii] so}", "version", DIA_DATASET_VERSION, "samples",
                  (json_int_t)record->samples, "seed", (json_int_t)record->seed, "shard", record->shard.index,
                  record->shard.count, "space", dia_space_to_json(&record->space));
    g_autofree char *made = json_dumps(json, JSON_REAL_PRECISION(15));
    g_autofree char *line = g_strconcat(DIA_DATASET_RECORD, made, NULL);
    GString *csv = g_string_new(title);
    dia_csv_add_comment(csv, line);
    dia_csv_add_text(csv, "sample");
    for (const char *const *name = record->space.columns; *name; name++)
        dia_csv_add_text(csv, *name);
    dia_csv_add_text(csv, DIA_DATASET_STATUS);
    dia_csv_end_row(csv);
    return csv;
}

static void add_rows(GString *csv, const DiaDataset *dataset, gsize first_sample)
{
    for (gsize row = 0; row < dataset->rows; row++) {
        dia_csv_add_number(csv, first_sample + row + 1, DIA_CSV_DIGITS);
        for (int column = 0; column < dataset->columns; column++)
            dia_csv_add_number(csv, dia_dataset_row(dataset, row)[column], DIA_CSV_DIGITS);
        /* One line to a sample, even for readers that know no quotes, such as NumPy's. */
        g_autofree char *status =
            g_strdup(dataset->reasons[row] ? dataset->reasons[row] : DIA_DATASET_SOLVED);
        dia_csv_add_text(csv, g_strdelimit(g_strdelimit(status, ",", ';'), "\r\n", ' '));
        dia_csv_end_row(csv);
    }
}

gboolean dia_dataset_save(const DiaDataset *dataset, const char *path, GError **error)
{
    g_autoptr(GString) csv =
        preamble(TITLE, &(DiaRecord){dataset->space, dataset->rows, dataset->seed, {1, 1}});
    add_rows(csv, dataset, 0);
    return dia_file_write(path, csv->str, csv->len, error);
}

/* Counts the whole rows that follow in order in the text, and returns their length. */
static gsize count_rows(const char *text, const DiaRecord *record, DiaSampling *sampling)
{
    gsize sample, end, columns = g_strv_length((GStrv)record->space.columns);
    dia_shard_span(record->shard, record->samples, &sample, &end);
    const char *line = text;
    for (const char *stop; sample < end && (stop = strchr(line, '\n')); line = stop + 1, sample++) {
        gsize commas = 0;
        for (const char *at = line; at < stop; at++)
            commas += *at == ',';
        if (g_ascii_strtoull(line, NULL, 10) != sample + 1 || commas != columns + 1)
            break;
        const char *status = g_strrstr_len(line, stop - line, ",") + 1;
        gboolean solved = strncmp(status, DIA_DATASET_SOLVED "\n", stop - status + 1) == 0;
        sampling->solved += solved;
        sampling->failed += !solved;
    }
    return line - text;
}

static gboolean append(FILE *file, const GString *text)
{
    return fwrite(text->str, 1, text->len, file) == text->len && fflush(file) == 0;
}

/* Cuts the checkpoint back to what this run can use. */
static gboolean resume(FILE *file, const char *checkpoint, const DiaRecord *record, DiaSampling *sampling)
{
    g_autoptr(GString) start = preamble(TITLE, record);
    g_autoptr(GBytes) old = dia_file_read(checkpoint, G_MAXSIZE, NULL);
    const char *text = old ? g_bytes_get_data(old, NULL) : "";
    if (!g_str_has_prefix(text, start->str))
        return dia_system_truncate(file, 0) && append(file, start);
    gsize length = start->len + count_rows(text + start->len, record, sampling);
    sampling->resumed = sampling->solved + sampling->failed;
    return dia_system_truncate(file, length);
}

static gboolean fill_checkpoint(FILE *file, const char *checkpoint, const DiaDesign *design, DiaShard shard,
                                DiaSampling *sampling, DiaProgress *progress, GError **error)
{
    if (!resume(file, checkpoint, &(DiaRecord){design->space, design->samples, design->seed, shard},
                sampling))
        return dia_file_fail_to_write(checkpoint, errno, error);
    gsize first, end;
    dia_shard_span(shard, design->samples, &first, &end);
    for (gsize sample = first + sampling->resumed, count; sample < end; sample += count) {
        dia_progress_report(progress, _("Solving samples"), (double)(sample - first) / (end - first));
        count = MIN(dia_design_block(), end - sample);
        g_autoptr(DiaDataset) block = dia_design_dataset(design, count);
        if (!dia_design_solve(design, sample, count, block, 0, progress, error))
            return FALSE;
        g_autoptr(GString) csv = g_string_new(NULL);
        add_rows(csv, block, sample);
        if (!append(file, csv))
            return dia_file_fail_to_write(checkpoint, errno, error);
        sampling->solved += count - block->failed;
        sampling->failed += block->failed;
    }
    return TRUE;
}

gboolean dia_sampling_run(const DiaDesign *design, DiaShard shard, const char *path, DiaSampling *sampling,
                          DiaProgress *progress, GError **error)
{
    *sampling = (DiaSampling){0};
    if (!dia_file_check_writable(path, error))
        return FALSE;
    g_autofree char *checkpoint = g_strconcat(path, ".partial", NULL);
    FILE *file = dia_file_open_checkpoint(checkpoint, path, error);
    if (!file)
        return FALSE;
    g_autoptr(GBytes) whole = fill_checkpoint(file, checkpoint, design, shard, sampling, progress, error)
                                  ? dia_file_read(checkpoint, G_MAXSIZE, error)
                                  : NULL;
    gboolean done =
        whole && dia_file_write(path, g_bytes_get_data(whole, NULL), g_bytes_get_size(whole), error);
    if (done)
        g_unlink(checkpoint);
    fclose(file);
    return done;
}

/* The shard's rows, checked. */
static char *read_shard(const char *text, const char *title, DiaRecord *record, DiaSampling *sampling,
                        GError **error)
{
    const char *made = strstr(text, "# " DIA_DATASET_RECORD);
    if (!made)
        return dia_fail_null(error, DIA_ERROR_INPUT, _("This is not a dataset that Diastole made."));
    if (!dia_record_parse(made + strlen("# " DIA_DATASET_RECORD), record, error))
        return NULL;
    g_autoptr(GString) start = preamble(title, record);
    gsize first, end, before = sampling->solved + sampling->failed;
    dia_shard_span(record->shard, record->samples, &first, &end);
    gboolean starts = g_str_has_prefix(text, start->str);
    gsize length = starts ? count_rows(text + start->len, record, sampling) : 0;
    if (!starts || sampling->solved + sampling->failed - before != end - first)
        return dia_fail_null(error, DIA_ERROR_INPUT,
                             _("This shard is incomplete, edited or from another version: make it again."));
    return g_strndup(text + start->len, length);
}

static gboolean take_shard(const char *text, const char *title, DiaRecord *run, GPtrArray *parts,
                           DiaSampling *sampling, GError **error)
{
    DiaRecord record;
    g_autofree char *rows = read_shard(text, title, &record, sampling, error);
    if (!rows)
        return FALSE;
    if (!run->samples)
        *run = record;
    if (record.samples != run->samples || record.seed != run->seed || !dia_record_same_space(&record, run))
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("This shard has another space, size or seed than the first."));
    if (record.shard.count != parts->len || parts->pdata[record.shard.index - 1])
        return dia_fail(error, DIA_ERROR_INPUT, _("This is shard %u/%u: give each of those shards once."),
                        record.shard.index, record.shard.count);
    parts->pdata[record.shard.index - 1] = g_steal_pointer(&rows);
    return TRUE;
}

gboolean dia_sampling_join(const char *const *shard_paths, const char *path, DiaSampling *sampling,
                           GError **error)
{
    *sampling = (DiaSampling){0};
    DiaRecord run = {0};
    g_autofree char *title = NULL;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(parts, g_strv_length((GStrv)shard_paths));
    for (; *shard_paths; shard_paths++) {
        g_autoptr(GBytes) text = dia_file_read(*shard_paths, DIA_TABLE_LIMIT_BYTES, error);
        if (!text)
            return FALSE;
        const char *data = g_bytes_get_data(text, NULL);
        title = title ? title : g_strndup(data, strcspn(data, "\n") + 1);
        if (!take_shard(data, title, &run, parts, sampling, error)) {
            dia_error_name_file(error, *shard_paths);
            return FALSE;
        }
    }
    run.shard = (DiaShard){1, 1};
    g_autoptr(GString) csv = preamble(title, &run);
    for (guint i = 0; i < parts->len; i++)
        g_string_append(csv, parts->pdata[i]);
    return dia_file_write(path, csv->str, csv->len, error);
}
