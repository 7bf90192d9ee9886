#include "support/test.h"

#include <string.h>

static double last_volume(const DiaTestRun *run)
{
    g_assert_cmpint(run->status, ==, 0);
    const json_t *volumes = json_object_get(run->json, "volume_ml");
    return json_number_value(json_array_get(volumes, json_array_size(volumes) - 1));
}

DIA_TEST(reference_rows)
{
    const DiaTestRun *run = dia_test_cli("simulate", "--shape", "30,63.9,10,5,0.8,-22.5", "--json", NULL);
    assert_relative(last_volume(run), 145.56, 1e-3);
    g_assert_cmpuint(json_array_size(json_object_get(run->json, "pressure_mmhg")), ==, 26);
    g_assert_true(json_is_real(json_object_get(json_object_get(run->json, "power"), "beta")));

    run = dia_test_cli("simulate", "--shape", "35,66,7,5,0.85,-22", "--material", "Gao", "--imaged-at", "8",
                       "--mmhg", "30", "--steps", "1", "--json", NULL);
    assert_relative(last_volume(run), 210.6, 3e-3);
    g_assert_true(json_is_null(json_object_get(json_object_get(run->json, "quadratic"), "d")));
}

DIA_TEST(an_image_needs_its_pressure)
{
    const DiaTestRun *run = dia_test_cli("simulate", "--example", NULL);
    g_assert_cmpint(run->status, ==, 2);
    g_assert_nonnull(strstr(run->err, "--imaged-at"));
}

static double first_volume(const DiaTestRun *run)
{
    return json_number_value(json_array_get(json_object_get(run->json, "volume_ml"), 0));
}

DIA_TEST(a_saved_case_keeps_its_pressure_and_material)
{
    const char *path = dia_test_scratch("heart.diastole");
    const DiaTestRun *estimate = dia_test_cli("estimate", "--shape", "35,66,7,5,0.85,-22", "--edp", "12",
                                              "--point", "125@4", "--save", path, "--json", NULL);
    const DiaTestRun *run = dia_test_cli("simulate", path, "--mmhg", "30", "--json", NULL);
    assert_relative(last_volume(run), last_volume(estimate), 3e-3);
    assert_relative(first_volume(run), first_volume(estimate), 3e-3);
    assert_relative(first_volume(dia_test_cli("simulate", path, "--imaged-at", "0", "--json", NULL)), 148.0,
                    3e-3);
}

/* At small strains an isotropic Guccione muscle has the shear modulus c b / 2, and the matrix term has a. */
DIA_TEST(another_law_agrees_at_small_strains)
{
    const char *shape = "30,30,10,10,1,0";
    const DiaTestRun *guccione = dia_test_cli("simulate", "--shape", shape, "--law", "Guccione", "--material",
                                              "10,2,2,2", "--mmhg", "0.1", "--json", NULL);
    const DiaTestRun *matrix = dia_test_cli("simulate", "--shape", shape, "--material", "10,0.01,0,1,0,1,0,1",
                                            "--mmhg", "0.1", "--json", NULL);
    assert_relative(last_volume(guccione) - first_volume(guccione),
                    last_volume(matrix) - first_volume(matrix), 0.01);

    const DiaTestRun *unknown = dia_test_cli("simulate", "--shape", shape, "--law", "hooke", NULL);
    g_assert_cmpint(unknown->status, ==, 2);
    g_assert_nonnull(strstr(unknown->err, "guccione"));
}
