#include "scene/image-planes.h"

#include "plot/slice-private.h"
#include "scene/dissection.h"

static DiaVec3 in_wall(const DiaSlicePlane *plane, const DiaPlacement *placement, DiaSlicePlace place)
{
    DiaPose pose = plane->acquired ? dia_placement_pose_at(placement, plane->centre_mm) : placement->pose;
    return dia_pose_to_wall(&pose, dia_slice_point(plane, place.x, place.y));
}

DiaImagePlane dia_image_plane(const DiaSlice *slice, const DiaPlacement *placement)
{
    DiaSlicePlane plane = dia_slice_plane(slice);
    DiaSlicePixels grey = dia_slice_grey_pixels(slice, &plane);
    const DiaSliceRaster *raster = &grey.raster;
    double width_mm = raster->columns * raster->pixel_mm, height_mm = raster->rows * raster->pixel_mm;
    DiaImagePlane image = {.pixels = grey.surface};
    for (int corner = 0; corner < 4; corner++) {
        double across = corner == 1 || corner == 2, down = corner > 1;
        DiaSlicePlace place = {raster->left_mm + across * width_mm, raster->top_mm - down * height_mm};
        dia_scene_mesh_add_vertex(&image.quad, in_wall(&plane, placement, place), (DiaVec3){0},
                                  (DiaColour){across, down, 0, 1});
    }
    dia_scene_mesh_add_quad(&image.quad, 0, 1, 2, 3);
    return image;
}

void dia_image_plane_clear(DiaImagePlane *plane)
{
    dia_scene_mesh_clear(&plane->quad);
    g_clear_pointer(&plane->pixels, cairo_surface_destroy);
}

static gboolean is_cut_away(DiaVec3 point_mm)
{
    return cos(atan2(point_mm.y, point_mm.x) - DIA_CUT_TOWARD_RAD) > cos(DIA_CUT_RAD / 2);
}

void dia_contour_lines_add(DiaSceneMesh *lines, const DiaSlice *slice, const DiaPlacement *placement,
                           gboolean cut_away)
{
    DiaSlice across = *slice;
    across.kind = DIA_SLICE_SHORT_AXIS;
    int levels = dia_slice_levels(dia_slice_anchor(slice));
    for (across.level = 0; across.level < levels; across.level += placement->slices ? 1 : 2) {
        DiaSlicePlane plane = dia_slice_plane(&across);
        DiaSliceOutlines *outlines = dia_slice_outlines(&across, &plane, slice->fit->ventricle->tissue);
        for (DiaOutlineKind kind = 0; kind < DIA_OUTLINE_COUNT; kind++) {
            const DiaSlicePlace *places = (DiaSlicePlace *)outlines->places[kind]->data;
            for (guint i = 0, first = 0; i + 1 < outlines->places[kind]->len; i++) {
                first = isnan(places[i].x) ? i + 1 : first;
                DiaVec3 from = in_wall(&plane, placement, places[i]);
                DiaVec3 to = in_wall(&plane, placement, places[isnan(places[i + 1].x) ? first : i + 1]);
                if (!isnan(from.x) && !(cut_away && is_cut_away(from)))
                    dia_scene_mesh_add_line(lines, from, to, dia_outline_colours[kind]);
            }
        }
        dia_slice_outlines_unref(outlines);
    }
}
