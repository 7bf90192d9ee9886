#include "segmentation/map.h"

#include "image/build.h"

void dia_map_clear(DiaMap *map)
{
    g_clear_pointer(&map->codes, g_free);
}

DiaMap dia_map_cut(const DiaImage *image, int frame, const guint8 wanted[DIA_IMAGE_CODES],
                   const guint8 table[DIA_IMAGE_CODES])
{
    int first[3], end[3];
    if (!dia_image_bounds(image, frame, wanted, first, end))
        return (DiaMap){0};
    DiaMap map = {dia_grid_part(&image->grid, (const int[]){first[0] - 1, first[1] - 1, first[2] - 1},
                                (const int[]){end[0] + 1, end[1] + 1, end[2] + 1})};
    map.codes = g_malloc0(dia_grid_count(&map.grid));
    int width = end[0] - first[0];
    for (int k = first[2]; k < end[2]; k++) {
        for (int j = first[1]; j < end[1]; j++) {
            const guint8 *from =
                dia_image_codes(image, frame) + dia_grid_offset(&image->grid, first[0], j, k);
            guint8 *to = map.codes + dia_grid_offset(&map.grid, 1, j - first[1] + 1, k - first[2] + 1);
            for (int i = (int)dia_count_zeros(from, width); i < width; i++)
                to[i] = table[from[i]];
        }
    }
    return map;
}

DiaImage *dia_map_to_image(DiaMap *map, int count)
{
    DiaLabel labels[DIA_TISSUES] = {{1}, {2}, {3}};
    DiaImage *image = dia_image_new_uncounted(&map->grid, 1, g_steal_pointer(&map->codes), labels, count - 1);
    dia_image_count(image, NULL);
    return image;
}

int dia_thick_axis(const DiaGrid *grid)
{
    for (int axis = 0; axis < 3; axis++) {
        double spacing = dia_grid_spacing_mm(grid, axis);
        double ratio = spacing / fmax(dia_grid_spacing_mm(grid, (axis + 1) % 3),
                                      dia_grid_spacing_mm(grid, (axis + 2) % 3));
        /* The second is for small animals. */
        if ((ratio >= 1.8 && spacing >= 3.5) || (ratio >= 3 && grid->size[axis] <= 24))
            return axis;
    }
    return -1;
}

double dia_finest_spacing_mm(const DiaGrid *grid)
{
    return fmin(dia_grid_spacing_mm(grid, 0),
                fmin(dia_grid_spacing_mm(grid, 1), dia_grid_spacing_mm(grid, 2)));
}

DiaVec3 dia_slice_normal(const DiaGrid *grid, int axis)
{
    return dia_vec3_unit(dia_grid_inverse(grid).per_mm[axis]);
}

double dia_voxel_extent_mm(const DiaGrid *grid, DiaVec3 direction)
{
    double squares = 0;
    for (int axis = 0; axis < 3; axis++)
        squares += pow(dia_vec3_dot(grid->step_mm[axis], direction), 2);
    return sqrt(squares);
}

DiaHeights dia_grid_heights(const DiaGrid *grid, DiaVec3 up)
{
    DiaHeights heights = {dia_vec3_dot(grid->origin_mm, up), dia_vec3_dot(grid->origin_mm, up)};
    for (int axis = 0; axis < 3; axis++) {
        double rise = dia_vec3_dot(grid->step_mm[axis], up) * (grid->size[axis] - 1);
        heights.low_mm += fmin(rise, 0);
        heights.high_mm += fmax(rise, 0);
    }
    return heights;
}

void dia_map_visit_faces_across(const DiaMap *map, int axis, DiaFaceFunc visit, gpointer data)
{
    const DiaGrid *grid = &map->grid;
    gsize stride = dia_grid_offset(grid, axis == 0, axis == 1, axis == 2);
    DiaFace face = {.axis = axis, .normal = dia_slice_normal(grid, axis)};
    face.area_mm2 =
        dia_vec3_length(dia_vec3_cross(grid->step_mm[(axis + 1) % 3], grid->step_mm[(axis + 2) % 3]));
    gsize end = dia_grid_count(grid) - stride;
    for (gsize offset = 0; (offset = dia_next_change(map->codes, stride, offset, end)) < end; offset++) {
        int at[3];
        dia_voxel_at(grid, offset, at);
        face.before = map->codes[offset];
        face.after = map->codes[offset + stride];
        face.centre_mm =
            dia_vec3_add_scaled(dia_grid_point(grid, at[0], at[1], at[2]), 0.5, grid->step_mm[axis]);
        visit(&face, data);
    }
}

void dia_map_visit_faces(const DiaMap *map, DiaFaceFunc visit, gpointer data)
{
    for (int axis = 0; axis < 3; axis++)
        dia_map_visit_faces_across(map, axis, visit, data);
}

void dia_map_visit(const DiaMap *map, guint mask, DiaVoxelFunc visit, gpointer data)
{
    const DiaGrid *grid = &map->grid;
    for (int k = 1; k < grid->size[2] - 1; k++) {
        for (int j = 1; j < grid->size[1] - 1; j++) {
            guint8 *row = map->codes + dia_grid_offset(grid, 0, j, k);
            DiaVec3 start = dia_grid_point(grid, 0, j, k);
            for (int i = 1; i < grid->size[0] - 1; i++)
                if (mask >> row[i] & 1)
                    visit(row + i, dia_vec3_add_scaled(start, i, grid->step_mm[0]), data);
        }
    }
}

double dia_map_ml(const DiaMap *map, guint8 code)
{
    gsize voxels = 0;
    for (gsize i = 0, count = dia_grid_count(&map->grid); i < count; i++)
        voxels += map->codes[i] == code;
    return (double)voxels * dia_grid_voxel_ml(&map->grid);
}

int dia_nearest_axis(const DiaGrid *grid, DiaVec3 direction)
{
    int nearest = 2;
    for (int axis = 0; axis < 2; axis++)
        if (fabs(dia_vec3_dot(dia_slice_normal(grid, axis), direction)) >
            fabs(dia_vec3_dot(dia_slice_normal(grid, nearest), direction)))
            nearest = axis;
    return nearest;
}

void dia_part_corner(const DiaGrid *grid, const DiaGrid *part, int corner[3])
{
    DiaGridInverse inverse = dia_grid_inverse(grid);
    DiaVec3 index = dia_grid_index(&inverse, part->origin_mm);
    for (int axis = 0; axis < 3; axis++)
        corner[axis] = (int)lround(index.at[axis]);
}
