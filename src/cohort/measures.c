#include "cohort/measures.h"

#include "base/i18n.h"
#include "case/results.h"
#include "io/cell.h"
#include "io/json.h"

#define ROWS_SAMPLED 1000
#define PERCENT "_percent" /* after the key of a row's fraction */

// clang-format off
#define HEADLINE(key, label, unit, decimals) {key, label, unit, decimals, .headline = TRUE, .own_column = -1}
#define OTHER(key, label, unit, decimals) {key, label, unit, decimals, .own_column = -1}
// clang-format on

static const DiaMeasure ours[] = {
    HEADLINE("ejection_fraction" PERCENT, N_("LVEF"), "%", 0),
    HEADLINE("edv_ml", N_("LVEDV"), "mL", 0),
    HEADLINE("esv_ml", N_("LVESV"), "mL", 0),
    OTHER("edv_ml_per_m2", N_("Indexed LVEDV"), "mL/m²", 0),
    OTHER("stroke_ml", N_("Stroke volume"), "mL", 0),
    HEADLINE("mass_g", N_("LV mass"), "g", 0),
    OTHER("mass_g_per_m2", N_("Indexed LV mass"), "g/m²", 0),
    OTHER("mass_over_volume_g_ml", N_("Mass over volume"), "g/mL", 2),
    HEADLINE("max_thickness_mm", N_("Greatest thickness"), "mm", 1),
    OTHER("sphericity", N_("Sphericity"), "", 2),
    OTHER("circumferential_strain" PERCENT, N_("Circumferential strain"), "%", 1),
    OTHER("longitudinal_strain" PERCENT, N_("Longitudinal strain"), "%", 1),
    OTHER("rv_edv_ml", N_("RVEDV"), "mL", 0),
    OTHER("rv_ejection_fraction" PERCENT, N_("RVEF"), "%", 0),
    OTHER("peak_ejection_ml_s", N_("Peak ejection rate"), "mL/s", 0),
    OTHER("early_filling_ml_s", N_("Early filling rate"), "mL/s", 0),
    OTHER("atrial_filling_ml_s", N_("Atrial filling rate"), "mL/s", 0),
    HEADLINE("tension_kpa", N_("Contractility"), "kPa", 0),
    HEADLINE("stroke_work_j", N_("Stroke work"), "J", 2),
    OTHER("ees_mmhg_ml", N_("End-systolic elastance"), "mmHg/mL", 2),
    OTHER("ea_mmhg_ml", N_("Arterial elastance"), "mmHg/mL", 2),
    OTHER("coupling", N_("Coupling, Ea/Ees"), "", 2),
    OTHER("efficiency" PERCENT, N_("Efficiency"), "%", 0),
    OTHER("systolic_stress_kpa", N_("End-systolic wall stress"), "kPa", 0),
    HEADLINE("chamber_stiffness", N_("Chamber stiffness"), "mmHg/mL", 2),
    OTHER("wall_stress_kpa", N_("End-diastolic wall stress"), "kPa", 1),
    HEADLINE("dice_wall", N_("Dice of the wall"), "", 2),
};

/* Returns the decimals that its numbers need, or −1 if it has anything but numbers, or none. */
static int decimals_in(const DiaCohort *cohort, int column)
{
    int decimals = -1;
    for (gsize patient = 0; patient < MIN(dia_cohort_count(cohort), ROWS_SAMPLED); patient++) {
        double value = dia_cohort_own_number(cohort, patient, column);
        if (!isnan(value))
            decimals = MAX(decimals, value == floor(value) ? 0 : fabs(value) < 10 ? 2 : 1);
        else if (!dia_cell_is_missing(dia_cohort_own_text(cohort, patient, column)))
            return -1;
    }
    return decimals;
}

GArray *dia_cohort_measures(const DiaCohort *cohort)
{
    GArray *measures = g_array_new(FALSE, FALSE, sizeof(DiaMeasure));
    for (gsize i = 0; i < G_N_ELEMENTS(ours); i++) {
        DiaMeasure measure = ours[i];
        measure.label = _(measure.label);
        g_array_append_val(measures, measure);
    }
    for (int column = 0; column < MIN(dia_cohort_own_columns(cohort), DIA_MAX_OWN_COLUMNS); column++) {
        const char *heading = dia_cohort_own_heading(cohort, column);
        DiaMeasure measure = {heading, heading, "", decimals_in(cohort, column), .own_column = column};
        if (measure.decimals >= 0 && *heading)
            g_array_append_val(measures, measure);
    }
    return measures;
}

char *dia_measure_format(const DiaMeasure *measure, double value)
{
    return isnan(value) ? g_strdup("–")
                        : g_strdup_printf("%s%.*f", value < 0 ? "−" : "", measure->decimals, fabs(value));
}

static double number_at(const json_t *row, const char *key, const char *suffix)
{
    g_autofree char *whole = g_strconcat(key, suffix, NULL);
    return dia_json_to_number(json_object_get(row, whole));
}

/* A result of filling counts only where this patient's data gave it. */
static DiaInterval value_of(const DiaMeasure *measure, const json_t *row, const DiaCase *run)
{
    const DiaInterval unknown = {NAN, NAN, NAN};
    if (!run)
        return unknown;
    for (DiaResult i = 0; i < DIA_RESULT_COUNT; i++)
        if (g_str_equal(measure->key, dia_results[i].name))
            return dia_case_provenance(run, i) == DIA_PROVENANCE_ESTIMATED ? run->estimate->results[i]
                                                                           : unknown;
    gboolean percent = g_str_has_suffix(measure->key, PERCENT);
    g_autofree char *key = g_strndup(measure->key, strlen(measure->key) - (percent ? strlen(PERCENT) : 0));
    double scale = percent ? 100 : 1;
    return (DiaInterval){scale * number_at(row, key, ""), scale * number_at(row, key, "_low"),
                         scale * number_at(row, key, "_high")};
}

static DiaPath path_of(int count, const double *volume_ml, const double *pressure_mmhg)
{
    return (DiaPath){count, g_memdup2(volume_ml, count * sizeof(double)),
                     g_memdup2(pressure_mmhg, count * sizeof(double))};
}

/* At the same pressures for everyone, though an estimate's own curve goes further where its points do. */
static DiaPath curve_of(const DiaEstimate *estimate)
{
    double volume_ml[DIA_CURVE_POINTS], pressure_mmhg[DIA_CURVE_POINTS];
    for (int i = 0; i < DIA_CURVE_POINTS; i++) {
        pressure_mmhg[i] = DIA_CURVE_MMHG * i / (DIA_CURVE_POINTS - 1);
        volume_ml[i] = dia_estimate_along_curve(estimate, estimate->volume_ml, pressure_mmhg[i]);
    }
    return path_of(DIA_CURVE_POINTS, volume_ml, pressure_mmhg);
}

DiaCohortResult *dia_cohort_result_new(const DiaCohort *cohort, const GArray *measures, gsize patient,
                                       const json_t *row, const DiaCase *run)
{
    DiaCohortResult *result = g_atomic_rc_box_new0(DiaCohortResult);
    result->patient = patient;
    result->values = g_new(DiaInterval, measures->len);
    for (guint i = 0; i < measures->len; i++) {
        const DiaMeasure *measure = dia_measure_at(measures, i);
        result->values[i] =
            measure->own_column < 0
                ? value_of(measure, row, run)
                : (DiaInterval){dia_cohort_own_number(cohort, patient, measure->own_column), NAN, NAN};
    }
    const DiaBeatEstimate *beat = run ? dia_case_beat(run) : NULL;
    if (beat)
        result->loop = path_of(DIA_PV_POINTS, beat->volume_ml, beat->pressure_mmhg);
    DiaBasis basis = run ? dia_case_basis(run) : DIA_BASIS_NONE;
    result->curve_is_own = basis == DIA_BASIS_MEASURED;
    if (basis == DIA_BASIS_MEASURED || basis == DIA_BASIS_POPULATION)
        result->curve = curve_of(run->estimate);
    return result;
}

static void clear_result(gpointer data)
{
    DiaCohortResult *result = data;
    g_free(result->values);
    g_free(result->loop.volume_ml);
    g_free(result->loop.pressure_mmhg);
    g_free(result->curve.volume_ml);
    g_free(result->curve.pressure_mmhg);
}

DiaCohortResult *dia_cohort_result_ref(const DiaCohortResult *result)
{
    return g_atomic_rc_box_acquire((DiaCohortResult *)result);
}

void dia_cohort_result_unref(DiaCohortResult *result)
{
    g_atomic_rc_box_release_full(result, clear_result);
}
