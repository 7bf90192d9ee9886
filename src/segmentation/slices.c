#include "segmentation/slices.h"

#include "image/resample.h"
#include "segmentation/regions.h"
#include "segmentation/tally.h"

#define TRACE 0.1 /* of what its neighbours have of a tissue */
/* Of a slice's area. A narrower cavity may really close at mid-ventricle, in a thick heart at end-systole. */
#define OPEN_CAVITY 0.15
/* Of the areas of the next slice and of the widest. An apical cap, or a basal crescent, is smaller. */
#define LID 0.85
#define LID_WIDTH 0.45

void dia_slices_fill_rings(DiaMap *map, int axis)
{
    g_autofree DiaTally *slices = dia_tally_slices(map, axis);
    g_auto(DiaRegions) found = dia_regions_find(map, axis);
    for (DiaRegion *region = found.regions; region < found.regions + found.count; region++) {
        const DiaTally *slice = slices + region->slice;
        double beside = region->outermost
                            ? 0
                            : fmax(slice[-1].voxels[DIA_TISSUE_CAVITY], slice[1].voxels[DIA_TISSUE_CAVITY]);
        if (region->kind == DIA_TISSUE_NONE && beside > 0 && slice->voxels[DIA_TISSUE_CAVITY] == 0 &&
            (double)region->voxels > TRACE * beside && dia_region_share(region, DIA_TISSUE_WALL) == 1)
            region->becomes = DIA_TISSUE_CAVITY;
    }
    dia_regions_paint(&found, map);
}

static gboolean is_whole(const DiaTally *slice)
{
    double cavity = slice->voxels[DIA_TISSUE_CAVITY], wall = slice->voxels[DIA_TISSUE_WALL];
    return cavity > OPEN_CAVITY * (cavity + wall) && wall > TRACE * cavity;
}

static gboolean lacks(const DiaTally *slice, const DiaTally *below, const DiaTally *above, DiaTissue tissue)
{
    return slice->voxels[tissue] < TRACE * fmin(below->voxels[tissue], above->voxels[tissue]);
}

static void clear_slice(DiaMap *map, int axis, int slice)
{
    const DiaGrid *grid = &map->grid;
    int at[3], first = (axis + 1) % 3, second = (axis + 2) % 3;
    at[axis] = slice;
    for (at[second] = 0; at[second] < grid->size[second]; at[second]++) {
        for (at[first] = 0; at[first] < grid->size[first]; at[first]++) {
            guint8 *code = map->codes + dia_grid_offset(grid, at[0], at[1], at[2]);
            *code = DIA_HEART >> *code & 1 ? DIA_TISSUE_NONE : *code;
        }
    }
}

void dia_slices_clear_incomplete(DiaMap *map, int axis)
{
    g_autofree DiaTally *slices = dia_tally_slices(map, axis);
    const DiaTally *below = NULL;
    for (const DiaTally *above = slices; above < slices + map->grid.size[axis]; above++) {
        if (!is_whole(above))
            continue;
        for (const DiaTally *slice = above - 1; below && above - below <= 3 && slice > below; slice--)
            if (lacks(slice, below, above, DIA_TISSUE_CAVITY) || lacks(slice, below, above, DIA_TISSUE_WALL))
                clear_slice(map, axis, (int)(slice - slices));
        below = above;
    }
}

gsize dia_slices_clear_lid(DiaMap *map, int axis)
{
    g_autofree DiaTally *slices = dia_tally_slices(map, axis);
    double widest = 0, cleared = 0;
    for (int i = 0; i < map->grid.size[axis]; i++)
        widest = fmax(widest, dia_tally_heart(slices + i));
    for (int i = 1; i < map->grid.size[axis] - 1; i++) {
        double wall = slices[i].voxels[DIA_TISSUE_WALL];
        for (int way = -1; way <= 1 && slices[i].voxels[DIA_TISSUE_CAVITY] == 0; way += 2) {
            const DiaTally *ring = slices + i - way;
            if (dia_tally_heart(slices + i + way) == 0 && is_whole(ring) &&
                wall > LID * dia_tally_heart(ring) && wall > LID_WIDTH * widest) {
                clear_slice(map, axis, i);
                cleared += wall;
            }
        }
    }
    return (gsize)cleared;
}

void dia_slices_interpolate(DiaMap *map, DiaMessages *warnings)
{
    gsize count = dia_grid_count(&map->grid);
    DiaMap bare = {map->grid, g_malloc(count)};
    for (gsize i = 0; i < count; i++)
        bare.codes[i] = DIA_HEART >> map->codes[i] & 1 ? map->codes[i] : DIA_TISSUE_NONE;
    g_autoptr(DiaImage) gapped = dia_map_to_image(&bare, DIA_TISSUES);
    g_autoptr(DiaImage) joined = dia_image_fill_missing_slices(gapped);
    dia_messages_extend(warnings, &joined->warnings);
    for (gsize i = 0; i < count; i++)
        if (joined->codes[i])
            map->codes[i] = joined->codes[i];
}
