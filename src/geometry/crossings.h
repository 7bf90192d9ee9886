/* The inside of closed surfaces. Each triangle flips a bit of the voxel just after it, on every line of
 * voxels that crosses it. A running exclusive-or along the lines then leaves that bit set inside. */
#pragma once

#include "geometry/grid.h"

/* Points here are indices, reordered: lines run along x, and z counts the slices. */
typedef struct {
    DiaGridInverse inverse;
    int axis[3], size[3];
    gsize stride[3];
    const DiaVec3 *shifts; /* [size[2]]: added to the surface in each slice; NULL for none */
    guint8 *voxels;
} DiaCrossings;

/* Over these voxels, which are all 0. The slices are stacked along the grid's axis `across`. */
DiaCrossings dia_crossings(const DiaGrid *grid, int across, guint8 *voxels);

DiaVec3 dia_crossings_point(const DiaCrossings *crossings, DiaVec3 point_mm);

/* Returns how many lines it crosses. */
gsize dia_crossings_add(const DiaCrossings *crossings, const DiaVec3 *a, const DiaVec3 *b, const DiaVec3 *c,
                        guint8 bit);

/* Once every triangle has been added. */
void dia_crossings_fill(const DiaCrossings *crossings);
