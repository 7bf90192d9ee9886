/* What counts as cavity, whatever its label says. */
#pragma once

#include "segmentation/axis.h"
#include "segmentation/levels.h"

/* In a map of the wall alone, labels the cavity that it holds, if it holds one. */
void dia_cavity_enclose(DiaMap *map);

/* Makes cavity of papillary muscle that stands free, whether it has the wall's label, its own or none.
 * Returns how many voxels that was. */
gsize dia_cavity_absorb_islands(DiaMap *map, const DiaLongAxis *axis, gboolean wall_alone);

/* The same for muscle that touches the wall and has its label, in the map of these levels. */
gsize dia_cavity_absorb_knobs(DiaLevels *levels);
