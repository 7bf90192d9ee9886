/* The curve as a table, and the results as one row like a cohort's. */
#include "case/exporter.h"
#include "case/results.h"
#include "case/summary.h"
#include "io/file.h"
#include "io/json.h"
#include "io/table.h"

gboolean dia_export_curve_csv(const DiaExport *source, const char *path, GError **error)
{
    DiaOutcome outcome = dia_case_outcome(source->heart);
    g_autoptr(GString) csv =
        g_string_new("pressure_mmhg,volume_ml,volume_low_ml,volume_high_ml,evidence,synthetic\n");
    for (int i = 0; i < DIA_CURVE_POINTS; i++) {
        dia_csv_add_number(csv, outcome.pressure_mmhg[i], DIA_CSV_DIGITS);
        dia_csv_add_number(csv, outcome.volume_ml[i], DIA_CSV_DIGITS);
        dia_csv_add_number(csv, outcome.volume_low_ml[i], DIA_CSV_DIGITS);
        dia_csv_add_number(csv, outcome.volume_high_ml[i], DIA_CSV_DIGITS);
        dia_csv_add_text(csv, dia_basis_names[outcome.basis]);
        dia_csv_add_text(csv, source->heart->inputs.synthetic ? "true" : "false");
        dia_csv_end_row(csv);
    }
    return dia_file_write(path, csv->str, csv->len, error);
}

gboolean dia_export_results_csv(const DiaExport *source, const char *path, GError **error)
{
    const DiaBasis bases[] = {dia_case_basis(source->heart), DIA_BASIS_NONE};
    g_autoptr(json_t) summary = dia_case_summary(source->heart, bases);
    g_autoptr(GString) csv = g_string_new(NULL);
    for (void *at = json_object_iter(summary); at; at = json_object_iter_next(summary, at))
        dia_csv_add_text(csv, json_object_iter_key(at));
    dia_csv_end_row(csv);
    dia_summary_add_values(csv, summary);
    dia_csv_end_row(csv);
    return dia_file_write(path, csv->str, csv->len, error);
}
