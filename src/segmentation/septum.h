/* Where the left ventricle's wall ends, if its label goes on round the right ventricle. */
#pragma once

#include "segmentation/levels.h"

typedef enum {
    DIA_WALL_LEFT,
    DIA_WALL_BULGES, /* on one side, but without the grooves that would show a right ventricle */
    DIA_WALL_BOTH,
} DiaWallExtent;

/* If the wall in these levels' map takes in both ventricles, makes all that is beyond the septum
 * DIA_TISSUE_RIGHT_VENTRICLE. */
DiaWallExtent dia_septum_trim(DiaLevels *levels);
