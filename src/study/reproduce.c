#include "study/reproduce-parts.h"

#include "base/error.h"
#include "base/parallel.h"
#include "io/file.h"
#include "learn/ranges.h"
#include "learn/sampling.h"
#include "study/learning-figures.h"

#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

const DiaStudySize dia_study_full = {10000, 1, 50000, DIA_DEFAULT_FOLDS, 1, DIA_SEARCH_EFFORT, 500, 27, 1000};
const DiaStudySize dia_study_quick = {10000, 1, 50000, 3, 5, DIA_SEARCH_EFFORT / 2, 100, 5, 5};

static const struct {
    const DiaSpace *space;
    int paper_kept; /* of 10,000 */
} spaces[DIA_STUDY_SPACES] = {{&dia_space_a1, 6985}, {&dia_space_a2, 7742}, {&dia_space_a3, 7782}};

char *dia_study_path(const DiaStudy *study, const char *name, const char *suffix)
{
    g_autofree char *lower = g_ascii_strdown(name, -1), *file = g_strconcat(lower, ".", suffix, NULL);
    return g_build_filename(study->settings->folder, file, NULL);
}

gboolean dia_study_save_figure(DiaStudy *study, const char *name, DiaFigure *figure, GError **error)
{
    g_autoptr(DiaFigure) taken = figure;
    g_autofree char *pdf = dia_study_path(study, name, "pdf"), *png = dia_study_path(study, name, "png");
    g_autofree char *file = g_path_get_basename(pdf);
    json_array_append_new(study->figures, json_string(file));
    return dia_figure_save(taken, pdf, 0, 0, error) && dia_figure_save(taken, png, 0, 0, error);
}

typedef struct {
    DiaProgress *progress;
    const char *stage;
    gsize count;
    DiaLoopBody body;
    gpointer data;
    atomic_size_t done;
} Loop;

static void run_one(gsize index, gpointer data)
{
    Loop *loop = data;
    dia_progress_report(loop->progress, loop->stage, (double)loop->done / loop->count);
    if (!dia_progress_cancelled(loop->progress, NULL))
        loop->body(index, loop->data);
    loop->done++;
}

gboolean dia_study_for_each(DiaStudy *study, const char *stage, gsize count, DiaLoopBody body, gpointer data,
                            GError **error)
{
    dia_parallel_for(count, run_one, &(Loop){study->progress, stage, count, body, data});
    return !dia_progress_cancelled(study->progress, error);
}

DiaQuery dia_study_query(const DiaDataset *dataset, gsize row)
{
    DiaQuery query = dia_query_default();
    const double *values = dia_dataset_row(dataset, row), *curve = values + dia_dataset_column(dataset, "d");
    for (int i = 0; i < DIA_QUERY_PARAMETERS; i++)
        *dia_query_value(&query, i) = values[i];
    query.quadratic = (DiaQuadratic){curve[0], curve[1], curve[2]};
    return query;
}

static gboolean make_dataset(DiaStudy *study, int index, const DiaShapeRanges *ranges, GError **error)
{
    DiaSpace space = *spaces[index].space;
    if (ranges)
        dia_shape_ranges_apply(ranges, &space);
    for (const DiaRange *axis = space.axes; axis < space.axes + space.axis_count; axis++)
        if (index == DIA_STUDY_A1 || dia_space_axis(&dia_space_a1, axis->name) < 0)
            dia_study_add_row(
                study, "ranges",
                json_pack("{ss sf sf}", "parameter", axis->name, "low", axis->low, "high", axis->high));

    const DiaStudySettings *settings = study->settings;
    DiaDataset *dataset =
        dia_dataset_solve(&space, settings->size.samples, settings->seed, study->progress, error);
    if (!(study->datasets[index] = dataset))
        return FALSE;
    dia_study_add_row(study, "datasets",
                      json_pack("{ss si si si}", "space", space.name, "solved",
                                (int)(dataset->rows - dataset->failed), "failed", (int)dataset->failed,
                                "paper_solved_of_10000", spaces[index].paper_kept));
    g_autofree char *path = dia_study_path(study, space.name, "csv");
    g_autofree char *name = g_strconcat(space.name, "-distributions", NULL);
    return dia_dataset_save(dataset, path, error) &&
           dia_study_save_figure(study, name, dia_figure_distributions(dataset, dataset->rows), error);
}

static gboolean make_datasets(DiaStudy *study, GError **error)
{
    DiaShapeRanges ranges;
    const char *fits = study->settings->fits;
    if (fits && !dia_shape_ranges_read(fits, &ranges, error))
        return FALSE;
    for (int i = 0; i < DIA_STUDY_SPACES; i++)
        if (!make_dataset(study, i, fits ? &ranges : NULL, error))
            return FALSE;
    DiaQuery ideal = dia_query_default();
    g_autoptr(DiaFilling) filling = dia_protocol_solve(&ideal, error);
    return filling && dia_study_save_figure(study, "curve-fits", dia_figure_curve_fits(filling), error);
}

static gboolean make_folder(const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) == 0 && access(folder, W_OK) == 0)
        return TRUE;
    (void)dia_fail(error, DIA_ERROR_INPUT, _("This folder cannot be written: %s."), g_strerror(errno));
    dia_error_name_file(error, folder);
    return FALSE;
}

static gboolean check_spared(const DiaStudy *study, const char *input, GError **error)
{
    for (int i = 0; i < DIA_STUDY_SPACES; i++) {
        g_autofree char *path = dia_study_path(study, spaces[i].space->name, "csv");
        if (!dia_file_check_distinct(input, path, error))
            return FALSE;
    }
    return dia_study_check_tables_spare(study, input, error);
}

json_t *dia_reproduce(const DiaStudySettings *settings, DiaProgress *progress, GError **error)
{
    DiaStudy study = {settings, progress, json_object(), json_array(), json_array()};
    g_autoptr(json_t) result =
        json_pack("{so so so}", "tables", study.tables, "figures", study.figures, "warnings", study.warnings);
    gboolean done = check_spared(&study, settings->fits, error) &&
                    check_spared(&study, settings->hearts, error) && dia_study_list_hearts(&study, error) &&
                    make_folder(settings->folder, error) && make_datasets(&study, error) &&
                    dia_study_networks(&study, error) && dia_study_sensitivity(&study, error) &&
                    dia_study_starts(&study, error) && dia_study_hearts(&study, error) &&
                    dia_study_save_tables(&study, error);
    for (int i = 0; i < DIA_STUDY_SPACES; i++)
        g_clear_pointer(&study.datasets[i], dia_dataset_unref);
    g_clear_pointer(&study.cohort, dia_cohort_unref);
    g_clear_pointer(&study.nn9, dia_model_unref);
    g_clear_pointer(&study.nn9_test, dia_dataset_unref);
    return done ? g_steal_pointer(&result) : NULL;
}
