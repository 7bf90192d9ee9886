#include "segmentation/strays.h"

#include "segmentation/regions.h"
#include "segmentation/rim.h"
#include "segmentation/tally.h"

#define PINHOLE_VOXELS 4
/* Of the wall's height, and in slices. The outflow tract may rise this far above the wall. */
#define OUTFLOW_SHARE 0.15
#define OUTFLOW_SLICES 1.5

gsize dia_strays_drop_islands(DiaMap *map, double share, gboolean *in_pieces)
{
    g_auto(DiaRegions) found = dia_regions_find_pieces(map);
    const DiaRegion *largest = dia_regions_largest(&found, DIA_TISSUE_WALL);
    *in_pieces = FALSE;
    for (DiaRegion *region = found.regions; region < found.regions + found.count; region++) {
        if (region->kind != DIA_TISSUE_WALL || region == largest)
            continue;
        if ((double)region->voxels <= share * (double)largest->voxels || (largest->holds & ~region->holds))
            region->becomes = DIA_TISSUE_NONE;
        else
            *in_pieces = TRUE;
    }
    return dia_regions_paint(&found, map);
}

static gboolean is_pinhole(const DiaRegion *region)
{
    return (region->kind == DIA_TISSUE_NONE || region->kind == DIA_TISSUE_RIGHT_VENTRICLE) &&
           !region->outermost && region->voxels <= PINHOLE_VOXELS &&
           dia_region_share(region, DIA_TISSUE_WALL) > 0.7;
}

gsize dia_strays_mend(DiaMap *map, int stack_axis)
{
    g_auto(DiaRegions) found = dia_regions_find(map, stack_axis);
    /* The true cavity is the one with the most wall about it. The right ventricle's may be larger. */
    g_autofree gsize *most_lining = g_new0(gsize, stack_axis < 0 ? 1 : map->grid.size[stack_axis]);
    for (const DiaRegion *region = found.regions; region < found.regions + found.count; region++) {
        gsize *most = most_lining + (stack_axis < 0 ? 0 : region->slice);
        if (region->kind == DIA_TISSUE_CAVITY)
            *most = MAX(*most, region->faces[DIA_TISSUE_WALL]);
    }
    gsize cleared = 0;
    for (DiaRegion *region = found.regions; region < found.regions + found.count; region++) {
        if (is_pinhole(region)) {
            region->becomes = DIA_TISSUE_WALL;
        } else if (region->kind == DIA_TISSUE_CAVITY && dia_region_share(region, DIA_TISSUE_WALL) < 0.6 &&
                   region->faces[DIA_TISSUE_WALL] < most_lining[stack_axis < 0 ? 0 : region->slice]) {
            region->becomes = DIA_TISSUE_NONE;
            cleared += region->voxels;
        }
    }
    dia_regions_paint(&found, map);
    return cleared;
}

gsize dia_strays_cut_vessels(DiaMap *map, const DiaLongAxis *axis)
{
    const guint cavity = 1 << DIA_TISSUE_CAVITY;
    DiaHeights wall = dia_map_heights(map, 1 << DIA_TISSUE_WALL, axis->to_base);
    double slice_mm = dia_voxel_extent_mm(&map->grid, axis->to_base);
    if (dia_map_heights(map, cavity, axis->to_base).high_mm - wall.high_mm <=
        fmax(OUTFLOW_SHARE * (wall.high_mm - wall.low_mm), OUTFLOW_SLICES * slice_mm))
        return 0;
    if (axis->stack_axis >= 0)
        return dia_map_clear_above(map, cavity, axis->to_base, wall.high_mm + slice_mm / 2);
    DiaRim rim = dia_rim(map, dia_map_centre(map, 1 << DIA_TISSUE_WALL), axis->to_base);
    return dia_map_clear_above(map, cavity, rim.normal, dia_vec3_dot(rim.centre_mm, rim.normal));
}
