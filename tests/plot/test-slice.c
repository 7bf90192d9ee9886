#include "picture.h"
#include "plot/slice.h"
#include "scene/voxels.h"
#include "synthetic/synthetic.h"

static DiaFit *example_fit(const DiaFitSettings *settings)
{
    DiaSynthetic heart = dia_synthetic(0);
    g_autoptr(DiaImage) labels = dia_synthetic_labels(&heart);
    return dia_fit(labels, settings, NULL);
}

static DiaHit handle_of(const DiaSlice *slice, DiaHandle handle)
{
    g_autoptr(DiaFigure) figure = dia_figure_slice(slice, NULL);
    for (gsize i = 0; i < dia_figure_mark_count(figure); i++) {
        DiaHit hit = dia_figure_mark(figure, &dia_test_canvas, i);
        if (hit.id == (int)handle)
            return hit;
    }
    g_assert_not_reached();
}

/* The tissues met from left to right through the middle: Right ventricle, Wall and Cavity. */
static char *tissues_across(const DiaSlice *slice)
{
    g_autoptr(DiaFigure) figure = dia_figure_slice(slice, NULL);
    g_autoptr(cairo_surface_t) picture = dia_test_picture(figure, 1);
    GString *met = g_string_new(" ");
    for (int x = 70; x < 330; x++) {
        DiaColour c = dia_test_pixel(picture, x, 150);
        char tissue = c.green > c.red + 0.15                      ? 'W'
                      : c.red > c.green + 0.1 && c.green < 0.17   ? 'C'
                      : c.green > c.blue + 0.1 && c.red > c.green ? 'R'
                                                                  : 0;
        if (tissue && tissue != met->str[met->len - 1])
            g_string_append_c(met, tissue);
    }
    return g_strstrip(g_string_free(met, FALSE));
}

DIA_TEST(right_ventricle_is_on_the_left)
{
    g_autoptr(DiaFit) fit = example_fit(NULL);
    const char *expected[DIA_SLICE_COUNT] = {"RWCW", "RWCW", "WCW"};
    for (DiaSliceKind kind = 0; kind < DIA_SLICE_COUNT; kind++) {
        g_autofree char *met = tissues_across(&(DiaSlice){fit, NULL, kind, dia_slice_middle_level(fit),
                                                          .hide_outlines = TRUE, .hide_contours = TRUE});
        g_assert_cmpstr(met, ==, expected[kind]);
    }
}

DIA_TEST(levels_run_from_base_to_apex)
{
    g_autoptr(DiaFit) fit = example_fit(NULL);
    DiaSlice slice = {fit, NULL, DIA_SLICE_FOUR_CHAMBER, .handles = TRUE};
    DiaHit base = handle_of(&slice, DIA_HANDLE_BASE), apex = handle_of(&slice, DIA_HANDLE_APEX);
    g_assert_cmpfloat(base.canvas_y, <, apex.canvas_y);
    g_assert_cmpfloat_with_epsilon(base.y - apex.y, fit->shape.z + dia_shape_base_z_mm(&fit->shape), 1e-3);
    int first = dia_slice_level_at(&slice, 0, base.y), last = dia_slice_level_at(&slice, 0, apex.y);
    g_assert_cmpfloat_with_epsilon(last - first, (base.y - apex.y) / dia_synthetic(0).slice_mm, 1.6);
}

DIA_TEST(handles_write_their_corrections)
{
    g_autoptr(DiaFit) fit = example_fit(NULL);
    DiaSlice slice = {fit, NULL, DIA_SLICE_TWO_CHAMBER, dia_slice_middle_level(fit), .handles = TRUE};
    slice.dragged = handle_of(&slice, DIA_HANDLE_BASE);
    slice.dragged.pointer_y -= 9;
    g_autofree DiaFitSettings *settings = g_new0(DiaFitSettings, 1);
    dia_slice_correct(&slice, settings);
    g_assert_cmpfloat_with_epsilon(
        dia_pose_to_wall(&fit->symmetric.placement.pose, settings->base.point_mm).z,
        dia_shape_base_z_mm(&fit->shape) - 9, 1e-3);

    slice = (DiaSlice){fit, NULL, DIA_SLICE_SHORT_AXIS, slice.level, .handles = TRUE};
    DiaHit dragged = handle_of(&slice, DIA_HANDLE_SHIFT);
    dragged.pointer_x += 3;
    dragged.pointer_y -= 4;
    slice.dragged = dragged;
    *settings = (DiaFitSettings){0};
    dia_slice_correct(&slice, settings);
    g_autoptr(DiaFit) corrected = example_fit(settings);
    DiaHit after = handle_of(&(DiaSlice){corrected, NULL, DIA_SLICE_SHORT_AXIS, slice.level, .handles = TRUE},
                             DIA_HANDLE_SHIFT);
    g_assert_cmpfloat(hypot(after.x - dragged.pointer_x, after.y - dragged.pointer_y), <, 0.3);
}

DIA_TEST(the_next_fit_passes_through_base_and_apex)
{
    g_autoptr(DiaFit) fit = example_fit(NULL);
    g_autofree DiaFitSettings *settings = g_new0(DiaFitSettings, 1);
    for (DiaHandle handle = DIA_HANDLE_BASE; handle <= DIA_HANDLE_APEX; handle++) {
        DiaSlice slice = {fit, NULL, DIA_SLICE_FOUR_CHAMBER, .handles = TRUE};
        slice.dragged = handle_of(&slice, handle);
        slice.dragged.pointer_x += 3;
        slice.dragged.pointer_y -= 6;
        dia_slice_correct(&slice, settings);
    }
    g_autoptr(DiaFit) next = example_fit(settings);
    const DiaPose *pose = &next->symmetric.placement.pose;
    g_assert_cmpfloat_with_epsilon(dia_pose_to_wall(pose, settings->base.point_mm).z,
                                   dia_shape_base_z_mm(&next->shape), 0.5);
    DiaVec3 apex = dia_pose_to_wall(pose, settings->apex.point_mm);
    g_assert_cmpfloat(dia_vec3_length(dia_vec3_sub(apex, dia_vec3(0, 0, -next->shape.z))), <, 1);
}

DIA_TEST(lent_pixels_are_never_stale)
{
    g_autoptr(DiaFit) fit = example_fit(NULL);
    DiaShape larger = dia_shape_scaled(&fit->shape, 1.1);
    g_autoptr(DiaFit) other = dia_fit_with_shape(fit, &larger);
    DiaSynthetic heart = dia_synthetic(0);
    g_autoptr(DiaImage) grey = dia_synthetic_grey(&heart);
    const DiaSlice slices[] = {{fit, grey, 0, 4},
                               {other, grey, 0, 4},
                               {other, grey, 0, 5},
                               {other, grey, 0, 5, 0, 10, 90},
                               {other, NULL, 0, 5},
                               {other, NULL, 0, 5, .misses = TRUE},
                               {fit, NULL, 0, 5, .misses = TRUE},
                               {fit, grey, 1, 5, .labels = TRUE},
                               {fit, grey, 1, 5, .hide_outlines = TRUE},
                               {fit, NULL, 1, 5},
                               {fit, NULL, 1, 5, 0.5}};
    g_autoptr(DiaFigure) previous = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(slices); i++) {
        g_autoptr(DiaFigure) fresh = dia_figure_slice(&slices[i], NULL), before = previous;
        previous = dia_figure_slice(&slices[i], before);
        g_autoptr(cairo_surface_t) expected = dia_test_picture(fresh, 1),
                                   found = dia_test_picture(previous, 1);
        gsize size = (gsize)(4 * dia_test_canvas.width * dia_test_canvas.height);
        g_assert_cmpmem(cairo_image_surface_get_data(found), size, cairo_image_surface_get_data(expected),
                        size);
    }
}

/* The mean distance from the middle, in mm, of what is drawn in the endocardium's red. */
static double endocardium_radius(const DiaSlice *slice)
{
    g_autoptr(DiaFigure) figure = dia_figure_slice(slice, NULL);
    g_autoptr(cairo_surface_t) picture = dia_test_picture(figure, 1);
    DiaHit corner = dia_figure_probe(figure, &dia_test_canvas, 0, 0);
    double sum = 0, count = 0, mm_per_pixel = dia_figure_probe(figure, &dia_test_canvas, 1, 0).x - corner.x;
    for (int y = 0; y < dia_test_canvas.height; y++)
        for (int x = 0; x < dia_test_canvas.width; x++) {
            DiaColour c = dia_test_pixel(picture, x, y);
            gboolean red = c.red > c.green + 0.35;
            sum += red * hypot(corner.x + (x + 0.5) * mm_per_pixel, corner.y - (y + 0.5) * mm_per_pixel);
            count += red;
        }
    return sum / count;
}

DIA_TEST(thin_contours_have_the_true_radius_at_any_zoom)
{
    DiaSynthetic heart = dia_synthetic(0);
    g_autoptr(DiaImage) grey = dia_synthetic_grey(&heart);
    g_autoptr(DiaFit) fit = example_fit(NULL);
    DiaSlice slice = {fit, grey, DIA_SLICE_SHORT_AXIS, dia_slice_middle_level(fit), .hide_contours = TRUE};
    const DiaPlacement *placement = &fit->symmetric.placement;
    const DiaImage *tissue = fit->ventricle->tissue;
    int layer = dia_placement_slice(placement, dia_slice_point_mm(&slice, (DiaSlicePlace){0, 0})), voxels = 0;
    for (int k = 0; k < tissue->grid.size[2]; k++)
        for (int i = 0; i < tissue->grid.size[0] * tissue->grid.size[1]; i++)
            voxels += tissue->codes[dia_grid_offset(&tissue->grid, i, 0, k)] == DIA_TISSUE_CAVITY &&
                      dia_placement_slice(placement, dia_grid_point(&tissue->grid, 0, 0, k)) == layer;
    double radius_mm = sqrt(voxels * heart.pixel_mm * heart.pixel_mm / G_PI);
    g_assert_cmpfloat_with_epsilon(endocardium_radius(&slice), radius_mm, 0.5);
    slice.look.zoom = 2;
    g_assert_cmpfloat_with_epsilon(endocardium_radius(&slice), radius_mm, 0.5);
}

DIA_TEST(a_mirrored_stack_stands_with_anterior_up)
{
    DiaVec3 up[2];
    for (int below = 0; below < 2; below++) {
        g_autofree DiaFitSettings *settings = g_new0(DiaFitSettings, 1);
        settings->anterior = below ? DIA_ANTERIOR_BELOW : DIA_ANTERIOR_ABOVE;
        g_autoptr(DiaFit) fit = example_fit(settings);
        DiaSlice slice = {fit, NULL, DIA_SLICE_SHORT_AXIS, 4, .hide_outlines = TRUE, .hide_contours = TRUE};
        up[below] = dia_vec3_sub(dia_slice_point_mm(&slice, (DiaSlicePlace){0, 1}),
                                 dia_slice_point_mm(&slice, (DiaSlicePlace){0, 0}));
        g_autofree char *met = tissues_across(&slice);
        g_assert_cmpstr(met, ==, "RWCW");
    }
    assert_relative(dia_vec3_dot(up[0], up[1]), -1.0, 1e-9);
}

DIA_TEST(a_mosaic_can_be_drawn_on_any_canvas)
{
    g_autoptr(DiaFit) fit = example_fit(NULL);
    g_autoptr(DiaFigure) mosaic = dia_figure_mosaic(&(DiaSlice){.fit = fit});
    g_autoptr(cairo_surface_t) picture = dia_test_picture(mosaic, 1);
    cairo_t *cr = cairo_create(picture);
    for (int size = 0; size < 30; size += 3)
        dia_figure_draw(mosaic, cr, &(DiaCanvas){&dia_theme_light, size, size});
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
}

DIA_TEST(voxels_lie_on_the_wall)
{
    g_autoptr(DiaFit) fit = example_fit(NULL);
    g_autoptr(DiaSurface) surface = dia_ventricle_voxel_surface(fit->ventricle, &fit->symmetric.placement);
    double low = INFINITY, high = -INFINITY, widest = 0;
    for (gsize i = 0; i < surface->vertex_count; i++) {
        const float *p = surface->vertices[i].position_mm;
        low = fmin(low, p[2]);
        high = fmax(high, p[2]);
        widest = fmax(widest, hypotf(p[0], p[1]));
    }
    double slice_mm = dia_synthetic(0).slice_mm;
    g_assert_cmpfloat_with_epsilon(high, dia_shape_base_z_mm(&fit->shape), slice_mm);
    g_assert_cmpfloat_with_epsilon(low, -fit->shape.z, 1.5 * slice_mm);
    assert_relative(widest, fit->shape.rb, 0.25);
}
