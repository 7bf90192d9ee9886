#include "learn/predict.h"

#include "base/error.h"
#include "base/parallel.h"
#include "io/file.h"
#include "io/table.h"

#include <math.h>
#include <stdatomic.h>

#define BLOCK_ROWS 128

typedef struct {
    GString *csv;
    GError *error;
} Block;

typedef struct {
    const DiaModel *model;
    DiaPredictor predictor;
    const DiaTable *table;
    int inputs[DIA_MAX_VARIABLES], parameters[DIA_QUERY_PARAMETERS], imaged; /* columns, or −1 */
    Block *blocks;
    DiaProgress *progress;
    atomic_size_t answered, done;
} Job;

static gboolean read_row(const Job *job, gsize row, DiaQuery *query, double *inputs, GError **error)
{
    *query = dia_query_empty();
    for (int i = 0; i < DIA_QUERY_PARAMETERS; i++)
        if (job->parameters[i] >= 0 &&
            !dia_table_number(job->table, row, job->parameters[i], dia_query_value(query, i), error))
            return FALSE;
    for (int i = 0; i < job->model->input_count; i++)
        if (!dia_table_number(job->table, row, job->inputs[i], &inputs[i], error))
            return FALSE;
    return job->imaged < 0 || dia_table_number(job->table, row, job->imaged, &query->imaged_mmhg, error);
}

static void add_row(GString *csv, const Job *job, gsize row, const double *outputs, const GError *refusal)
{
    for (int column = 0; column < dia_table_columns(job->table); column++)
        dia_csv_add_text(csv, dia_table_text(job->table, row, column));
    for (int i = 0; i < job->model->output_count; i++)
        dia_csv_add_number(csv, refusal ? NAN : outputs[i], DIA_CSV_DIGITS);
    dia_csv_add_text(csv, refusal ? "false" : "true");
    dia_csv_add_text(csv, refusal ? refusal->message : "");
    dia_csv_end_row(csv);
}

/* Rows that are refused are evaluated with the rest, and their outputs are not used. */
static void predict_block(gsize index, gpointer data)
{
    Job *job = data;
    Block *block = &job->blocks[index];
    gsize rows = dia_table_rows(job->table), first = index * BLOCK_ROWS,
          count = MIN(rows - first, BLOCK_ROWS);
    gsize n = job->model->input_count, m = job->model->output_count, read = 0, answered = 0;
    g_autofree double *inputs = g_new(double, count *n), *outputs = g_new(double, count *m);
    GError *refusals[BLOCK_ROWS] = {NULL};
    block->csv = g_string_new(NULL);
    if (dia_progress_cancelled(job->progress, &block->error))
        return;
    for (DiaQuery query;
         read < count && read_row(job, first + read, &query, inputs + read * n, &block->error); read++)
        dia_predictor_admit(&job->predictor, &query, inputs + read * n, &refusals[read]);
    dia_model_evaluate(job->model, inputs, read, outputs);
    for (gsize i = 0; i < read; i++) {
        DiaPrediction prediction;
        answered += !refusals[i] && dia_predictor_accept(&job->predictor, inputs + i * n, outputs + i * m,
                                                         &prediction, &refusals[i]);
        add_row(block->csv, job, first + i, prediction.outputs, refusals[i]);
        g_clear_error(&refusals[i]);
    }
    job->answered += answered;
    dia_progress_report(job->progress, _("Predicting"), (double)atomic_fetch_add(&job->done, count) / rows);
}

/* A network knows one unit for each parameter, and the table is copied as it is. */
static gboolean check_unit(const DiaTable *table, int column, const char *unit, GError **error)
{
    const char *given = column < 0 ? "" : dia_table_unit(table, column);
    return !*given || !*unit || g_ascii_strcasecmp(given, unit) == 0 ||
           (g_str_equal(unit, "°") && g_str_has_prefix(given, "deg")) ||
           dia_fail(error, DIA_ERROR_INPUT, _("“%s” is in %s, but must be in %s."),
                    dia_table_header(table, column), given, unit);
}

static gboolean check_table(const Job *job, GError **error)
{
    for (int i = 0; i < DIA_QUERY_PARAMETERS; i++)
        if (!check_unit(job->table, job->parameters[i], dia_query_parameter(i)->unit, error))
            return FALSE;
    return check_unit(job->table, job->imaged, "mmHg", error) &&
           (dia_table_rows(job->table) > 0 ||
            dia_fail(error, DIA_ERROR_INPUT, _("The table has no rows below its header.")));
}

/* An input needs no column of its own if the columns of the parameters give it. */
static gboolean find_columns(Job *job, GError **error)
{
    DiaQuery known = dia_query_default();
    for (int i = 0; i < DIA_QUERY_PARAMETERS; i++)
        if ((job->parameters[i] = dia_table_find(job->table, DIA_NAMES(dia_query_parameter(i)->name))) < 0)
            *dia_query_value(&known, i) = NAN;
    if ((job->imaged = dia_table_find(job->table, DIA_NAMES("imaged_mmhg", "imaged_at"))) < 0)
        known.imaged_mmhg = NAN;
    double row[DIA_MAX_COLUMNS];
    for (int i = 0; i < DIA_MAX_COLUMNS; i++)
        row[i] = NAN;
    job->predictor.space->describe(&known, row);

    for (int i = 0; i < job->model->input_count; i++) {
        const char *const *names = DIA_NAMES(job->model->inputs[i].range.name);
        int column = job->predictor.input_columns[i];
        gboolean derived = column >= 0 && !isnan(row[column]) && dia_table_find(job->table, names) < 0;
        job->inputs[i] = derived ? -1 : dia_table_require(job->table, names, error);
        if (!derived && job->inputs[i] < 0)
            return FALSE;
    }
    return TRUE;
}

static void add_header(GString *csv, const DiaModel *model, const DiaTable *table)
{
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    for (int i = 0; i < model->output_count; i++)
        g_ptr_array_add(added, (gpointer)model->outputs[i].range.name);
    g_ptr_array_add(added, "in_range");
    g_ptr_array_add(added, "reason");
    gboolean taken[DIA_TABLE_MAX_COLUMNS + 1] = {FALSE};
    for (guint i = 0; i < added->len; i++)
        taken[dia_table_find(table, DIA_NAMES(added->pdata[i])) + 1] = TRUE;

    for (int column = 0; column < dia_table_columns(table); column++) {
        g_autofree char *name =
            g_strconcat(taken[column + 1] ? "given_" : "", dia_table_header(table, column), NULL);
        dia_csv_add_text(csv, name);
    }
    for (guint i = 0; i < added->len; i++)
        dia_csv_add_text(csv, added->pdata[i]);
    dia_csv_end_row(csv);
}

gboolean dia_predict_table(const DiaModel *model, const char *table_path, const char *out_path,
                           DiaPredictionCount *count, DiaProgress *progress, GError **error)
{
    const char *expected[DIA_MAX_VARIABLES + 1] = {NULL};
    for (int i = 0; i < model->input_count; i++)
        expected[i] = model->inputs[i].range.name;
    g_autoptr(DiaTable) table = dia_table_read(table_path, expected, error);
    Job job = {model, dia_predictor(model), table, .progress = progress};
    if (!table || !find_columns(&job, error))
        return FALSE;
    if (!check_table(&job, error)) {
        dia_error_name_file(error, table_path);
        return FALSE;
    }

    gsize block_count = (dia_table_rows(table) + BLOCK_ROWS - 1) / BLOCK_ROWS;
    g_autofree Block *blocks = job.blocks = g_new0(Block, block_count);
    dia_parallel_for(block_count, predict_block, &job);
    g_autoptr(GString) csv = g_string_new(NULL);
    add_header(csv, model, table);
    gboolean failed = FALSE;
    for (Block *block = blocks; block < blocks + block_count; block++) {
        g_string_append_len(csv, block->csv->str, block->csv->len);
        g_string_free(block->csv, TRUE);
        if (block->error)
            g_propagate_error(failed ? NULL : error, block->error);
        failed |= block->error != NULL;
    }
    *count = (DiaPredictionCount){job.answered, dia_table_rows(table) - job.answered};
    return !failed && dia_file_write(out_path, csv->str, csv->len, error);
}
