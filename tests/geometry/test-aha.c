#include "geometry/aha.h"
#include "support/test.h"

/* By Archimedes, a zone of a sphere has the area 2π r times its height. */
DIA_TEST(hemisphere)
{
    g_autoptr(DiaWall) wall = dia_wall_from_shape(&(DiaShape){{40, 40, 10, 10, 1, 0}});
    g_autoptr(DiaAhaSamples) samples = dia_aha_samples_new(wall, &(DiaOrientation){1.0});
    double areas[DIA_AHA_SEGMENTS] = {0}, thickness[DIA_AHA_SEGMENTS];
    for (gsize i = 0; i < samples->count; i++)
        areas[samples->segment[i]] += samples->area_mm2[i];
    dia_aha_means(samples, samples->thickness_mm, thickness);
    for (int i = 0; i < DIA_AHA_SEGMENTS; i++) {
        assert_relative(areas[i], 2 * G_PI * 35 * (i < 12 ? 10.0 / 6 : i < 16 ? 10.0 / 4 : 5), 0.003);
        assert_relative(thickness[i], 10.0, 1e-4);
    }
}

DIA_TEST(numbering)
{
    g_assert_cmpint(dia_aha_segment_at(0, 90) + 1, ==, 1);
    g_assert_cmpint(dia_aha_segment_at(0, 10) + 1, ==, 2);
    g_assert_cmpint(dia_aha_segment_at(1, -10) + 1, ==, 9);
    g_assert_cmpint(dia_aha_segment_at(1, 170) + 1, ==, 12);
    g_assert_cmpint(dia_aha_segment_at(2, 350) + 1, ==, 14);
    g_assert_cmpint(dia_aha_segment_at(3, 123) + 1, ==, 17);
}

DIA_TEST(sides_are_known_only_in_a_true_frame)
{
    /* The apex to the left, forward and down; the septum to the right and forward. */
    DiaVec3 z = dia_vec3_unit(dia_vec3(0.7, -0.5, 0.5)), x = dia_vec3_unit(dia_vec3(0.5, 0.7, 0));
    DiaPose pose = {.axes = {x, dia_vec3_cross(z, x), z}};
    g_assert_true(dia_orientation(&pose, 0.2, DIA_ANTERIOR_UNKNOWN).anterior);
    g_assert_false(dia_orientation(&pose, NAN, DIA_ANTERIOR_UNKNOWN).anterior);
    g_assert_false(dia_orientation(&DIA_POSE_IDENTITY, 0.9, DIA_ANTERIOR_UNKNOWN).anterior);
    x.x = -x.x;
    z.x = -z.x;
    g_assert_false(
        dia_orientation(&(DiaPose){.axes = {x, dia_vec3_cross(z, x), z}}, 0, DIA_ANTERIOR_UNKNOWN).anterior);
}
