#include "scene/voxels.h"

#include "image/resample.h"
#include "segmentation/map.h"

#define MOST_VOXELS_ACROSS 48

/* A fine image is thinned, to spare a software renderer. */
DiaSurface *dia_ventricle_voxel_surface(const DiaVentricle *ventricle, const DiaPlacement *placement)
{
    g_autoptr(DiaImage) aligned = dia_image_align(ventricle->tissue, 0, placement);
    int first[3] = {0}, end[3] = {0}, stride[3];
    dia_image_bounds(aligned, 0, (guint8[DIA_IMAGE_CODES]){[DIA_TISSUE_WALL] = TRUE}, first, end);
    DiaGrid grid;
    for (int axis = 0; axis < 3; axis++) {
        stride[axis] = MAX((int)round((double)(end[axis] - first[axis]) / MOST_VOXELS_ACROSS), 1);
        first[axis] += stride[axis] / 2;
        grid.size[axis] = (end[axis] - first[axis] + stride[axis] - 1) / stride[axis];
        DiaVec3 step =
            dia_vec3_add_scaled(placement->pose.origin_mm, stride[axis], aligned->grid.step_mm[axis]);
        grid.step_mm[axis] = dia_pose_to_wall(&placement->pose, step);
    }
    grid.origin_mm =
        dia_pose_to_wall(&placement->pose, dia_grid_point(&aligned->grid, first[0], first[1], first[2]));
    g_autofree guint8 *muscle = g_new(guint8, dia_grid_count(&grid));
    for (int k = 0; k < grid.size[2]; k++)
        for (int j = 0; j < grid.size[1]; j++)
            for (int i = 0; i < grid.size[0]; i++)
                muscle[dia_grid_offset(&grid, i, j, k)] =
                    aligned->codes[dia_grid_offset(&aligned->grid, first[0] + i * stride[0],
                                                   first[1] + j * stride[1], first[2] + k * stride[2])] ==
                    DIA_TISSUE_WALL;
    return dia_surface_from_voxels(&grid, muscle);
}
