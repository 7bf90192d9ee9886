/* Faults of single slices in a stack of thick ones, across this array axis. */
#pragma once

#include "segmentation/map.h"

/* Makes cavity of the inside of a ring of wall, in each slice that has none. */
void dia_slices_fill_rings(DiaMap *map, int axis);

/* Empties each slice that lacks its wall or its cavity and lies between two that have both, so that it can be
 * interpolated. */
void dia_slices_clear_incomplete(DiaMap *map, int axis);

/* Clears a solid slice of wall that closes the wide end of the ventricle. Returns how many voxels. */
gsize dia_slices_clear_lid(DiaMap *map, int axis);

/* Interpolates cavity and wall across gaps of one or two slices, along any axis, and warns of it. */
void dia_slices_interpolate(DiaMap *map, DiaMessages *warnings);
