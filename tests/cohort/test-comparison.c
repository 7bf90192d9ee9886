#include "case/summary.h"
#include "cohort/comparison.h"
#include "io/json.h"
#include "support/hearts.h"

DIA_TEST(quartiles_interpolate_and_whiskers_leave_outliers)
{
    double values[] = {7, NAN, 1, 3, 100, 2, 5};
    DiaQuartiles found = dia_quartiles(values, G_N_ELEMENTS(values));
    g_assert_cmpuint(found.count, ==, 6);
    g_assert_cmpfloat(found.lower, ==, 2.25);
    g_assert_cmpfloat(found.median, ==, 4);
    g_assert_cmpfloat(found.upper, ==, 6.5);
    g_assert_cmpfloat(found.least, ==, 1);
    g_assert_cmpfloat(found.most, ==, 7);
    g_assert_true(isnan(dia_quartiles((double[]){NAN}, 1).median));
}

DIA_TEST(texts_make_groups_and_many_numbers_make_thirds)
{
    g_autoptr(GString) list = g_string_new("file,code,site,age,diagnosis\n");
    for (int i = 1; i <= 9; i++)
        g_string_append_printf(list, "%d.nii,c%d,%s,%d,%s\n", i, i, i % 2 ? "north" : "south", 10 * i,
                               i > 7   ? "NA"
                               : i > 3 ? "HCM"
                                       : "DCM");
    DiaInputs defaults;
    dia_inputs_init(&defaults);
    g_autoptr(DiaCohort) cohort =
        dia_cohort_open(dia_test_write_text("list.csv", list->str), &defaults, NULL);
    g_autoptr(GArray) measures = dia_cohort_measures(cohort);
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)dia_cohort_result_unref);
    for (gsize i = 9; i-- > 0;)
        g_ptr_array_add(results, dia_cohort_result_new(cohort, measures, i, NULL, NULL));
    g_assert_false(dia_cohort_can_group(cohort, measures, 0));
    g_assert_cmpint(dia_cohort_usual_grouping(cohort, measures), ==, 3);

    guint age = measures->len - 1;
    g_autoptr(DiaComparison) diagnoses = dia_comparison_new(cohort, measures, results, 3);
    g_assert_cmpint(diagnoses->group_count, ==, 3);
    g_assert_cmpstr(diagnoses->groups[2].name, ==, "Not given");
    g_assert_cmpfloat(dia_comparison_quartiles(diagnoses, 1, age).median, ==, 55);
    g_autoptr(DiaComparison) thirds = dia_comparison_new(cohort, measures, results, 2);
    g_assert_cmpstr(thirds->groups[1].name, ==, "30 < age ≤ 60");
    g_assert_cmpfloat(dia_comparison_quartiles(thirds, 1, age).median, ==, 50);
}

static DiaCohortResult *result_of(const DiaCase *run, const char *key, double *value)
{
    g_autoptr(DiaCohort) cohort =
        dia_cohort_open(dia_test_write_text("list.csv", "file\n0.nii\n"), &run->inputs, NULL);
    g_autoptr(GArray) measures = dia_cohort_measures(cohort);
    g_autoptr(json_t) row = dia_case_summary(run, (DiaBasis[]){DIA_BASIS_MEASURED, DIA_BASIS_NONE});
    DiaCohortResult *result = dia_cohort_result_new(cohort, measures, 0, row, run);
    for (guint i = 0; i < measures->len; i++)
        if (g_str_equal(dia_measure_at(measures, i)->key, key))
            *value = result->values[i].value;
    return result;
}

/* A group's median is taken point by point. */
DIA_TEST(every_curve_is_at_the_same_pressures)
{
    DiaInputs inputs = dia_test_example()->inputs;
    inputs.evidence.edp_mmhg = 39;
    inputs.evidence.outside_mmhg = 0;
    const DiaCase *high = dia_test_case_with(dia_test_example(), &inputs);
    g_assert_cmpfloat(high->estimate->pressure_mmhg[DIA_CURVE_POINTS - 1], >, 30);
    double stress_kpa = NAN;
    g_autoptr(DiaCohortResult) result = result_of(high, "wall_stress_kpa", &stress_kpa);
    g_assert_cmpfloat(result->curve.pressure_mmhg[40], ==, 20);
    assert_relative(result->curve.volume_ml[40], dia_filling_volume_ml(high->filling, 20), 1e-3);
    g_assert_cmpfloat(stress_kpa, ==, high->estimate->results[DIA_RESULT_WALL_STRESS].value);
}

DIA_TEST(a_stiffness_that_is_not_determined_is_not_compared)
{
    DiaInputs inputs = dia_test_example()->inputs;
    dia_evidence_add_point(&inputs.evidence,
                           (DiaPoint){4, dia_filling_volume_ml(dia_test_example()->filling, 4)}, NULL);
    const DiaCase *heart = dia_test_case_with(dia_test_example(), &inputs);
    for (int own = 0; own < 2; own++) {
        heart->estimate->provenance[DIA_RESULT_CHAMBER_STIFFNESS] =
            own ? DIA_PROVENANCE_ESTIMATED : DIA_PROVENANCE_TYPICAL;
        double stiffness = 0;
        dia_cohort_result_unref(result_of(heart, "chamber_stiffness", &stiffness));
        g_assert_true(own ? stiffness > 0 : isnan(stiffness));
    }
}
