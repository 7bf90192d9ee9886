#include "case/export.h"

#include "base/error.h"

#include "case/case-file.h"
#include "case/exporter.h"
#include "case/results.h"
#include "io/file.h"

static gboolean export_case(const DiaExport *source, const char *path, GError **error)
{
    return dia_case_save(source->heart, path, error);
}

typedef struct {
    DiaExportFormat format;
    DiaExportFunc *write;
    gboolean needs_curve;
} Exporter;

/* The last that matches is taken, so ".results.csv" stands after ".csv". */
static const Exporter exporters[] = {
    {{".vtu", N_("Wall and fields for ParaView")}, dia_export_vtu, .needs_curve = TRUE},
    {{".pvd", N_("Filling wall for ParaView")}, dia_export_pvd, .needs_curve = TRUE},
    {{".stl", N_("Surface of the wall (STL)")}, dia_export_stl},
    {{".inp", N_("Abaqus model")}, dia_export_abaqus, .needs_curve = TRUE},
    {{".feb", N_("FEBio model")}, dia_export_febio, .needs_curve = TRUE},
    {{".csv", N_("Filling curve (CSV)")}, dia_export_curve_csv, .needs_curve = TRUE},
    {{".results.csv", N_("Results (CSV)")}, dia_export_results_csv},
    {{".json", N_("Curve and results (JSON)")}, dia_export_json},
    {{".corrected.nii.gz", N_("Segmentation, as corrected (NIfTI)")}, dia_export_map},
    {{DIA_CASE_SUFFIX, N_("Diastole case")}, export_case},
};

const DiaExportFormat *dia_export_format(int index)
{
    return index < (int)G_N_ELEMENTS(exporters) ? &exporters[index].format : NULL;
}

char *dia_export_suffixes(void)
{
    GString *suffixes = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(exporters); i++)
        g_string_append_printf(suffixes, "%s%s", i ? ", " : "", exporters[i].format.suffix);
    return g_string_free(suffixes, FALSE);
}

static const Exporter *find_exporter(const char *path, GError **error)
{
    for (int i = G_N_ELEMENTS(exporters) - 1; i >= 0; i--)
        if (dia_file_has_suffix(path, exporters[i].format.suffix))
            return &exporters[i];
    g_autofree char *suffixes = dia_export_suffixes();
    (void)dia_fail(error, DIA_ERROR_USAGE, _("The name must end with one of these: %s."), suffixes);
    dia_error_name_file(error, path);
    return NULL;
}

gboolean dia_export_check_path(const char *path, GError **error)
{
    return find_exporter(path, error) != NULL;
}

static gboolean fail_for_lack(const DiaCase *heart, GError **error)
{
    if (!dia_case_error(heart))
        return dia_fail(error, DIA_ERROR_INPUT, _("There is no filling without the end-diastolic pressure."));
    g_propagate_error(error, g_error_copy(dia_case_error(heart)));
    return FALSE;
}

static DiaState *choose_state(const DiaCase *heart, double pressure_mmhg, GError **error)
{
    double last_mmhg = dia_filling_problem(heart->filling)->max_mmhg;
    if (isnan(pressure_mmhg))
        pressure_mmhg = dia_case_end_diastole_mmhg(heart);
    if (!(pressure_mmhg >= 0 && pressure_mmhg <= last_mmhg))
        return dia_fail_null(error, DIA_ERROR_INPUT,
                             _("The wall can be exported at 0 to %g mmHg, not at %g mmHg."), last_mmhg,
                             pressure_mmhg);
    return dia_filling_state(heart->filling, pressure_mmhg);
}

gboolean dia_case_export(const DiaCase *heart, double pressure_mmhg, const char *path, DiaProgress *progress,
                         GError **error)
{
    const Exporter *exporter = find_exporter(path, error);
    g_autoptr(DiaCase) run = exporter ? dia_case_run(heart, DIA_STAGE_LAST, progress, error) : NULL;
    if (!run)
        return FALSE;
    if (!dia_case_has_anatomy(run) || (exporter->needs_curve && !run->filling))
        return fail_for_lack(run, error);
    g_autofree char *origin = g_strdup_printf("Diastole %s%s; material: %s", DIA_VERSION,
                                              run->inputs.synthetic ? "; synthetic" : "",
                                              run->filling ? dia_basis_names[dia_case_basis(run)] : "none");
    g_autoptr(DiaState) state = run->filling ? choose_state(run, pressure_mmhg, error) : NULL;
    DiaExport source = {.heart = run, .state = state, .pose = dia_case_pose(run), .origin = origin};
    return (state || !run->filling) && exporter->write(&source, path, error);
}
