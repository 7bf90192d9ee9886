#include "geometry/voxelise.h"

#include "geometry/crossings.h"
#include "geometry/sheet.h"

/* The grid's axis along which the placement's slices are stacked. */
static int slice_axis(const DiaGrid *grid, const DiaPlacement *placement)
{
    DiaGridInverse inverse = dia_grid_inverse(grid);
    int across = 2;
    for (int axis = 0; axis < 2 && placement->slices; axis++)
        if (fabs(dia_vec3_dot(dia_vec3_unit(inverse.per_mm[axis]), placement->normal)) >
            fabs(dia_vec3_dot(dia_vec3_unit(inverse.per_mm[across]), placement->normal)))
            across = axis;
    return across;
}

static void add_surface(const DiaCrossings *crossings, DiaRing *rings, guint8 bit)
{
    for (int ring = 0; ring < DIA_SHEET_RINGS; ring++)
        for (int a = 0; a < DIA_SHEET_ANGLES; a++)
            rings[ring][a] = dia_crossings_point(crossings, rings[ring][a]);
    const DiaVec3 *base = rings[DIA_SHEET_RINGS - 1];
    for (int a = 0; a < DIA_SHEET_ANGLES; a++) {
        int b = (a + 1) % DIA_SHEET_ANGLES;
        for (int ring = 1; ring < DIA_SHEET_RINGS; ring++) {
            dia_crossings_add(crossings, &rings[ring - 1][a], &rings[ring - 1][b], &rings[ring][b], bit);
            dia_crossings_add(crossings, &rings[ring - 1][a], &rings[ring][b], &rings[ring][a], bit);
        }
        dia_crossings_add(crossings, &base[0], &base[a], &base[b], bit);
    }
}

guint8 *dia_wall_voxelise(const DiaWall *wall, const DiaPlacement *placement, const DiaGrid *grid)
{
    gsize count = dia_grid_count(grid);
    guint8 *voxels = g_malloc0(count);
    int across = slice_axis(grid, placement);
    DiaCrossings crossings = dia_crossings(grid, across, voxels);
    g_autofree DiaVec3 *shifts = g_new(DiaVec3, grid->size[across]);
    for (int k = 0; k < grid->size[across]; k++) {
        int slice =
            dia_placement_slice(placement, dia_vec3_add_scaled(grid->origin_mm, k, grid->step_mm[across]));
        shifts[k] =
            dia_crossings_point(&crossings, dia_vec3_add(grid->origin_mm, placement->shift_mm[slice]));
    }
    crossings.shifts = shifts;

    g_autofree DiaSheets *sheets = dia_wall_sheets(wall, &placement->pose);
    add_surface(&crossings, sheets->surfaces[0], DIA_TISSUE_CAVITY);
    add_surface(&crossings, sheets->surfaces[1], DIA_TISSUE_WALL);
    dia_crossings_fill(&crossings);
#pragma omp simd
    for (gsize i = 0; i < count; i++)
        voxels[i] = voxels[i] & DIA_TISSUE_CAVITY ? DIA_TISSUE_CAVITY : voxels[i];
    return voxels;
}
