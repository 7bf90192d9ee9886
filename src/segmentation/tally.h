/* Sums over the voxels of a map whose code is a bit of a mask, which never has the background's. They take a
 * run of voxels at once, so their work goes with the heart's surface rather than its volume. */
#pragma once

#include "segmentation/map.h"

/* Their centre; NaN if there are none. */
DiaVec3 dia_map_centre(const DiaMap *map, guint mask);

/* Their second moments about a point, in mm² for each voxel. */
void dia_map_spread(const DiaMap *map, guint mask, DiaVec3 about_mm, DiaVec3 spread[3]);

/* Of their centres; from +∞ to −∞ if there are none. */
DiaHeights dia_map_heights(const DiaMap *map, guint mask, DiaVec3 up);

/* How many lie above this height; the second makes them background too. */
gsize dia_map_count_above(const DiaMap *map, guint mask, DiaVec3 up, double height_mm);
gsize dia_map_clear_above(DiaMap *map, guint mask, DiaVec3 up, double height_mm);

/* How many lie where a map that was cut from the same image has such a code too. */
gsize dia_map_count_shared(const DiaMap *map, const DiaMap *other, guint mask);

/* How much of each code a layer has, and where. */
typedef struct {
    double voxels[DIA_CODES];
    DiaVec3 moment_mm[DIA_CODES]; /* the sum of those voxels' centres */
} DiaTally;

static inline double dia_tally_heart(const DiaTally *tally)
{
    return tally->voxels[DIA_TISSUE_CAVITY] + tally->voxels[DIA_TISSUE_WALL];
}

static inline DiaVec3 dia_tally_centre(const DiaTally *tally, DiaTissue tissue)
{
    return dia_vec3_scale(tally->moment_mm[tissue], 1 / tally->voxels[tissue]);
}

/* Layer i is about the height first_mm + i step_mm, and the two at the ends take all beyond them. */
typedef struct {
    DiaVec3 up;
    double first_mm, step_mm;
    int count;
} DiaLayers;

/* [layers.count]; g_free() it. */
DiaTally *dia_tally_layers(const DiaMap *map, guint mask, DiaLayers layers);

/* Of every code but the background, [map->grid.size[axis]]; g_free() it. */
DiaTally *dia_tally_slices(const DiaMap *map, int axis);
