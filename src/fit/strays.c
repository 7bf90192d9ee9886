#include "fit/strays.h"

#include "fit/regions.h"

#define PINHOLE_VOXELS 4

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

gsize dia_strays_mend(DiaMap *map, int thick_axis)
{
    g_auto(DiaRegions) found = dia_regions_find(map, thick_axis);
    /* The true cavity is the one with the most wall about it. The right ventricle's may be larger. */
    g_autofree gsize *most_lining = g_new0(gsize, thick_axis < 0 ? 1 : map->grid.size[thick_axis]);
    for (const DiaRegion *region = found.regions; region < found.regions + found.count; region++) {
        gsize *most = most_lining + (thick_axis < 0 ? 0 : region->slice);
        if (region->kind == DIA_TISSUE_CAVITY)
            *most = MAX(*most, region->faces[DIA_TISSUE_WALL]);
    }
    gsize cleared = 0;
    for (DiaRegion *region = found.regions; region < found.regions + found.count; region++) {
        if (is_pinhole(region)) {
            region->becomes = DIA_TISSUE_WALL;
        } else if (region->kind == DIA_TISSUE_CAVITY && dia_region_share(region, DIA_TISSUE_WALL) < 0.6 &&
                   region->faces[DIA_TISSUE_WALL] < most_lining[thick_axis < 0 ? 0 : region->slice]) {
            region->becomes = DIA_TISSUE_NONE;
            cleared += region->voxels;
        }
    }
    dia_regions_paint(&found, map);
    return cleared;
}
