#include "hearts.h"

#include "support/hearts.h"

#include "image/formats.h"

static const char *saved(const char *name, int right, int wall, int cavity)
{
    DiaSynthetic heart = stack_heart(0);
    g_autoptr(DiaImage) plain = dia_synthetic_labels(&heart);
    g_autoptr(DiaImage) image = with_values(plain, right, wall, cavity);
    const char *path = dia_test_scratch(name);
    g_assert_true(dia_image_write_nifti(image, path, NULL));
    return path;
}

static DiaVolumes volumes_in(const DiaTestRun *run, const char *key)
{
    g_assert_cmpint(run->status, ==, 0);
    DiaVolumes volumes = {0};
    g_assert_cmpint(json_unpack(run->json, "{s{sF sF}}", key, "cavity_ml", &volumes.cavity_ml, "wall_ml",
                                &volumes.wall_ml),
                    ==, 0);
    return volumes;
}

DIA_TEST(json_and_mask)
{
    DiaSynthetic heart = stack_heart(0);
    const char *mask_path = dia_test_scratch("mask.nii.gz");
    const DiaTestRun *run =
        dia_test_cli("fit", saved("a.nii", 1, 2, 3), "--lock", "h=6", "--mask", mask_path, "--json", NULL);
    assert_volumes(volumes_in(run, "image"), labelled_volumes(&heart), 1e-5);
    assert_volumes(volumes_in(run, "model"), labelled_volumes(&heart), 0.003);
    g_assert_cmpfloat(json_number_value(json_object_get(json_object_get(run->json, "shape"), "h")), ==, 6);
    g_autoptr(DiaImage) mask = dia_image_read(mask_path, NULL);
    assert_volumes((DiaVolumes){dia_image_label_ml(mask, 1, 0), dia_image_label_ml(mask, 2, 0)},
                   labelled_volumes(&heart), 0.03);
}

DIA_TEST(separate_files)
{
    DiaSynthetic heart = stack_heart(0);
    DiaVolumes expected = labelled_volumes(&heart);
    const char *all = saved("all.nii", 1, 2, 3), *cavity = saved("cavity.nii", 0, 0, 1),
               *wall = saved("wall.nii", 0, 1, 0);
    const char *epicardium = saved("epicardium.nii", 0, 1, 1);
    assert_volumes(
        volumes_in(dia_test_cli("fit", "--cavity", cavity, "--wall", epicardium, "--json", NULL), "image"),
        expected, 1e-5);
    assert_volumes(volumes_in(dia_test_cli("fit", cavity, "--wall", wall, "--json", NULL), "image"), expected,
                   1e-5);
    assert_volumes(volumes_in(dia_test_cli("fit", wall, "--cavity", cavity, "--json", NULL), "image"),
                   expected, 1e-5);
    assert_volumes(
        volumes_in(dia_test_cli("fit", all, "--cavity", "3", "--wall", wall, "--json", NULL), "image"),
        expected, 1e-5);
    assert_volumes(volumes_in(dia_test_cli("fit", all, "--wall", wall, "--json", NULL), "image"), expected,
                   1e-5);
    assert_volumes(volumes_in(dia_test_cli("fit", all, "--cavity", cavity, "--json", NULL), "image"),
                   expected, 1e-5);
}

DIA_TEST(wrong_usage)
{
    const char *path = saved("a.nii", 1, 2, 3);
    const char *options[][2] = {{"--frame", "-1"},     {"--objective", "best"}, {"--cavity", "1,2"},
                                {"--wall", "0"},       {"--lock", "q=1"},       {"--base", "1,2"},
                                {"--mask", "out.png"}, {"--mask", path}};
    for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
        const DiaTestRun *run = dia_test_cli("fit", path, options[i][0], options[i][1], NULL);
        g_assert_cmpint(run->status, ==, 2);
        g_assert_nonnull(strstr(run->err, options[i][1]));
    }
    g_assert_cmpint(dia_test_cli("fit", NULL)->status, ==, 2);
    const DiaTestRun *run = dia_test_cli("fit", saved("solid.nii", 1, 1, 1), NULL);
    g_assert_cmpint(run->status, ==, 1);
    g_assert_nonnull(strstr(run->err, "solid.nii"));
}

/* As OBJ: the endocardium from the apex up and, for a whole wall, the base and the epicardium down again. */
static const char *write_surface(const char *name, const DiaWall *wall, gboolean whole)
{
    const int rings = 25, angles = 72;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int ring = 0; ring < (whole ? 2 : 1) * rings; ring++) {
        int depth = ring / rings, along = depth ? 2 * rings - 1 - ring : ring;
        for (int a = 0; a < angles; a++) {
            DiaWallCoord at = {along / (rings - 1.0), depth, along ? 2 * G_PI * a / angles : 0};
            DiaVec3 point = dia_wall_sample(wall, at).position;
            g_string_append_printf(text, "v %.0fe-3 %.0fe-3 %.0fe-3\n", 1e3 * point.x, 1e3 * point.z,
                                   1e3 * point.y);
        }
        for (int a = 0, first = ring * angles + 1; ring && a < angles; a++)
            g_string_append_printf(text, "f %d %d %d %d\n", first + a, first + (a + 1) % angles,
                                   first - angles + (a + 1) % angles, first - angles + a);
    }
    return dia_test_write_text(name, text->str);
}

DIA_TEST(one_surface)
{
    DiaSynthetic heart = stack_heart(0);
    g_autoptr(DiaWall) wall = dia_synthetic_wall(&heart);
    const DiaTestRun *run = dia_test_cli("fit", write_surface("muscle.obj", wall, TRUE), "--json", NULL);
    g_assert_cmpint(run->status, ==, 0);
    json_t *volumes = json_object_get(run->json, "image");
    assert_relative(json_number_value(json_object_get(volumes, "cavity_ml")), dia_wall_cavity_ml(wall), 0.01);
    assert_relative(json_number_value(json_object_get(volumes, "wall_ml")), dia_wall_muscle_ml(wall), 0.015);

    run = dia_test_cli("fit", write_surface("endocardium.obj", wall, FALSE), NULL);
    g_assert_cmpint(run->status, !=, 0);
    g_assert_nonnull(strstr(run->err, "the epicardium together"));
}
