/* Maps that lack a part of the ventricle, or hold a part twice. */
#include "hearts.h"

#include "image/build.h"
#include "image/formats.h"

#include <string.h>

/* Slice k of the result is slice order[k] of the image. */
static DiaImage *restacked(const DiaImage *image, const int *order, int count)
{
    DiaGrid grid = image->grid;
    gsize area = (gsize)grid.size[0] * grid.size[1];
    grid.size[2] = count;
    guint8 *codes = g_malloc(area * count);
    for (int k = 0; k < count; k++)
        memcpy(codes + k * area, image->codes + order[k] * area, area);
    return dia_image_new_like(image, &grid, 1, codes);
}

static DiaImage *through_a_file(const DiaImage *image)
{
    const char *path = dia_test_scratch("map.nii.gz");
    g_assert_true(dia_image_write_nifti(image, path, NULL));
    return dia_image_read(path, NULL);
}

DIA_TEST(a_slice_stored_twice_counts_once)
{
    DiaSynthetic heart = stack_heart(3);
    g_autoptr(DiaImage) image = dia_synthetic_labels(&heart);
    int slices = image->grid.size[2], order[64];
    for (int twice = image->first[2] + 2; twice < image->end[2] - 1; twice++) {
        for (int k = 0; k <= slices; k++)
            order[k] = k - (k > twice);
        g_autoptr(DiaImage) longer = restacked(image, order, slices + 1);
        g_autoptr(DiaImage) turned = reordered(longer, twice % 3, 0);
        g_autoptr(DiaImage) read = through_a_file(turned);
        g_autoptr(DiaVentricle) ventricle = found(read, NULL);
        assert_volumes(ventricle->volumes, labelled_volumes(&heart), 1e-5);
        g_assert_nonnull(dia_messages_find(&read->warnings, "slice_stored_twice"));
    }
}

DIA_TEST(a_stack_resampled_to_thinner_slices_keeps_them_all)
{
    DiaSynthetic heart = stack_heart(3);
    g_autoptr(DiaImage) image = dia_synthetic_labels(&heart);
    const double factors[] = {1.25, 1.5, 2};
    for (gsize i = 0; i < G_N_ELEMENTS(factors); i++) {
        int slices = (int)(image->grid.size[2] * factors[i]), order[64];
        for (int k = 0; k < slices; k++)
            order[k] = (int)((k + 0.5) / factors[i]);
        g_autoptr(DiaImage) thinner = restacked(image, order, slices);
        g_autoptr(DiaImage) read = through_a_file(thinner);
        g_assert_cmpuint(read->counts[0][0], ==, thinner->counts[0][0]);
    }
}

DIA_TEST(one_slice_through_time_is_refused_as_that)
{
    DiaSynthetic heart = stack_heart(3);
    g_autoptr(DiaImage) image = dia_synthetic_labels(&heart);
    int order[24], middle = (image->first[2] + image->end[2]) / 2;
    for (int k = 0; k < 24; k++)
        order[k] = middle - (k > 3 && k < 20) - (k > 7 && k < 14);
    g_autoptr(DiaImage) beat = restacked(image, order, 24);
    g_autoptr(GError) error = NULL;
    g_assert_null(dia_ventricle_find(beat, NULL, &error));
    g_assert_nonnull(strstr(error->message, "one slice through time"));
}

static int apex_lost(int label, DiaVec3 at, const DiaSynthetic *heart)
{
    return at.z < 30 - heart->shape.z ? 0 : label;
}

DIA_TEST(lost_apical_slices_are_named)
{
    DiaSynthetic hearts[] = {stack_heart(1), stack_heart(2)};
    for (gsize i = 0; i < G_N_ELEMENTS(hearts); i++) {
        g_autoptr(DiaImage) image = relabelled(hearts + i, apex_lost);
        g_autoptr(DiaVentricle) ventricle = found(image, NULL);
        g_assert_nonnull(dia_messages_find(&ventricle->warnings, "apex_missing"));
    }
}

DIA_TEST(no_whole_stack_is_said_to_lack_its_apex)
{
    for (int seed = 1; seed <= 20; seed++) {
        DiaSynthetic heart = stack_heart(seed);
        heart.apical_cap = seed % 2;
        heart.contraction = seed % 3 == 0;
        g_autoptr(DiaImage) image = dia_synthetic_labels(&heart);
        g_autoptr(DiaVentricle) ventricle = found(image, NULL);
        g_assert_null(dia_messages_find(&ventricle->warnings, "apex_missing"));
    }
}

static int lidded(int label, DiaVec3 at, const DiaSynthetic *heart)
{
    double above_mm = at.z - dia_shape_base_z_mm(&heart->shape);
    return !label && above_mm > -1 && above_mm < 3 && hypot(at.x, at.y) < heart->shape.rb - 2 ? WALL : label;
}

DIA_TEST(a_lid_over_the_valves_is_no_muscle_and_tells_the_base)
{
    DiaSynthetic heart = fine_heart(2);
    heart.asymmetry = 0;
    heart.right_ventricle = FALSE;
    g_autoptr(DiaImage) image = relabelled(&heart, lidded);
    g_autoptr(DiaVentricle) ventricle = found(image, NULL);
    g_assert_nonnull(dia_messages_find(&ventricle->warnings, "lid_left_out"));
    g_assert_null(dia_messages_find(&ventricle->warnings, "ends_alike"));
    assert_volumes(ventricle->volumes, labelled_volumes(&heart), 0.03);
    g_assert_cmpfloat(dia_vec3_dot(ventricle->to_base, dia_synthetic_placement(&heart).pose.axes[2]), >,
                      0.99);
}

static int lidded_above(int label, DiaVec3 at, const DiaSynthetic *heart)
{
    return at.z > dia_shape_base_z_mm(&heart->shape) ? lidded(label, at, heart) : label;
}

DIA_TEST(a_lid_along_the_voxels_takes_none_of_the_wall_with_it)
{
    for (int seed = 1; seed <= 6; seed++) {
        DiaSynthetic heart = fine_heart(seed);
        heart.asymmetry = heart.tilt_degrees = 0;
        heart.right_ventricle = FALSE;
        g_autoptr(DiaImage) image = relabelled(&heart, lidded_above);
        g_autoptr(DiaVentricle) ventricle = found(image, NULL);
        g_assert_nonnull(dia_messages_find(&ventricle->warnings, "lid_left_out"));
        assert_volumes(ventricle->volumes, labelled_volumes(&heart), 1e-9);
    }
}

DIA_TEST(a_cropped_wall_is_named_with_its_side)
{
    DiaSynthetic heart = stack_heart(2);
    g_autoptr(DiaImage) image = dia_synthetic_labels(&heart);
    guint8 wall[DIA_IMAGE_CODES] = {[WALL] = TRUE};
    int lateral = 0;
    for (int face = 0; face < 4; face++) {
        for (int depth_mm = 0; depth_mm <= 8; depth_mm += 8) {
            int first[3], end[3], low[3], high[3], axis = face / 2;
            dia_image_bounds(image, 0, NULL, first, end);
            dia_image_bounds(image, 0, wall, low, high);
            int cut = (int)lround(depth_mm / dia_grid_spacing_mm(&image->grid, axis));
            if (face % 2)
                first[axis] = low[axis] + cut;
            else
                end[axis] = high[axis] - cut;
            g_autoptr(DiaImage) cropped = dia_image_crop(image, first, end);
            g_autoptr(DiaVentricle) ventricle = found(cropped, NULL);
            const DiaMessage *warning = dia_messages_find(&ventricle->warnings, "wall_cut_off");
            g_assert_cmpint(warning != NULL, ==, depth_mm > 0);
            DiaVec3 outward = dia_vec3_scale(dia_vec3_unit(image->grid.step_mm[axis]), face % 2 ? -1 : 1);
            if (warning && dia_vec3_dot(outward, dia_synthetic_placement(&heart).pose.axes[0]) < -0.7)
                lateral += strstr(warning->text, "lateral free wall") != NULL;
        }
    }
    g_assert_cmpint(lateral, ==, 1);
}
