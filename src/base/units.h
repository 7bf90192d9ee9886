/* Interfaces use mm, mL, kPa for material and stress, mmHg for pressure, and degrees. */
#pragma once

#include <glib.h>
#include <math.h>

#define DIA_KPA_PER_MMHG 0.133322387415
#define DIA_JOULES_PER_MMHG_ML (DIA_KPA_PER_MMHG / 1000)
#define DIA_MM3_PER_ML 1000.0
#define DIA_RADIANS_PER_DEGREE (G_PI / 180)

/* The side of a cube of this volume: the length by which tolerances scale with a heart's size. */
static inline double dia_cube_side_mm(double volume_ml)
{
    return cbrt(DIA_MM3_PER_ML * volume_ml);
}
