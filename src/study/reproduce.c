#include "study/reproduce-parts.h"

#include "base/error.h"
#include "io/file.h"
#include "learn/ranges.h"
#include "learn/sampling.h"
#include "study/learning-figures.h"

#include <errno.h>
#include <glib/gstdio.h>

const DiaStudySize dia_study_full = {.samples = 10000,
                                     .epoch_share = 1,
                                     .pairs = 50000,
                                     .folds = DIA_DEFAULT_FOLDS,
                                     .width_stride = 1,
                                     .search_effort = DIA_SEARCH_EFFORT,
                                     .cases = 500,
                                     .synthetic_hearts = 27,
                                     .most_hearts = 1000};
const DiaStudySize dia_study_quick = {.samples = 10000,
                                      .epoch_share = 1,
                                      .pairs = 50000,
                                      .folds = 3,
                                      .width_stride = 5,
                                      .search_effort = DIA_SEARCH_EFFORT / 2,
                                      .cases = 100,
                                      .synthetic_hearts = 5,
                                      .most_hearts = 5};

static const struct {
    const DiaSpace *space;
    int paper_kept; /* of 10,000 */
} spaces[DIA_STUDY_SPACES] = {{&dia_space_a1, 6985}, {&dia_space_a2, 7742}, {&dia_space_a3, 7782}};

static gboolean make_dataset(DiaStudy *study, int index, const DiaShapeRanges *ranges, GError **error)
{
    DiaSpace space = *spaces[index].space;
    if (ranges)
        dia_shape_ranges_apply(ranges, &space);
    for (const DiaRange *axis = space.axes; axis < space.axes + space.axis_count; axis++)
        if (index == 0 || dia_space_axis(&dia_space_a1, axis->name) < 0)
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
    dia_study_add_figure(study, name, dia_figure_distributions(dataset, dataset->rows));
    return dia_dataset_save(dataset, path, error);
}

static gboolean make_datasets(DiaStudy *study, const DiaShapeRanges *ranges, GError **error)
{
    for (int i = 0; i < DIA_STUDY_SPACES; i++)
        if (!make_dataset(study, i, ranges, error))
            return FALSE;
    DiaQuery ideal = dia_query_default();
    g_autoptr(DiaFilling) filling = dia_protocol_solve(&ideal, error);
    if (filling)
        dia_study_add_figure(study, "curve-fits", dia_figure_curve_fits(filling));
    return filling != NULL;
}

static gboolean make_folder(const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) == 0 && g_access(folder, W_OK) == 0)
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

/* Whatever can be refused is refused before the folder is made. */
static gboolean run_parts(DiaStudy *study, GError **error)
{
    const DiaStudySettings *settings = study->settings;
    DiaShapeRanges ranges;
    if (!check_spared(study, settings->fits, error) || !check_spared(study, settings->hearts, error) ||
        (settings->fits && !dia_shape_ranges_read(settings->fits, &ranges, error)) ||
        !dia_study_list_hearts(study, error) || !make_folder(settings->folder, error))
        return FALSE;
    return make_datasets(study, settings->fits ? &ranges : NULL, error) && dia_study_networks(study, error) &&
           dia_study_sensitivity(study, error) && dia_study_starts(study, error) &&
           dia_study_hearts(study, error) && dia_study_save_tables(study, error) &&
           dia_study_save_figures(study, error);
}

json_t *dia_reproduce(const DiaStudySettings *settings, DiaProgress *progress, GError **error)
{
    g_autoptr(GPtrArray) drawings = g_ptr_array_new_with_free_func((GDestroyNotify)dia_figure_unref);
    DiaStudy study = {.settings = settings,
                      .progress = progress,
                      .tables = json_object(),
                      .figures = json_array(),
                      .warnings = json_array(),
                      .drawings = drawings};
    g_autoptr(json_t) result =
        json_pack("{so so so}", "tables", study.tables, "figures", study.figures, "warnings", study.warnings);
    gboolean done = run_parts(&study, error);
    for (int i = 0; i < DIA_STUDY_SPACES; i++)
        g_clear_pointer(&study.datasets[i], dia_dataset_unref);
    g_clear_pointer(&study.cohort, dia_cohort_unref);
    g_clear_pointer(&study.nn9, dia_model_unref);
    g_clear_pointer(&study.nn9_test, dia_dataset_unref);
    return done ? g_steal_pointer(&result) : NULL;
}
