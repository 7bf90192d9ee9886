/* The population's filling curve through one end-diastolic point (Klotz et al. 2006). */
#pragma once

#include "estimate/evidence.h"

#define DIA_KLOTZ_POINTS 6
#define DIA_KLOTZ_TOP_MMHG 30.0

/* At even pressures from zero to this end-diastole. `softer` lowers the unloaded volume by that share of the
 * end-diastolic one. */
void dia_klotz_points(DiaPoint end_diastole, double softer, DiaPoint *points);

/* dV / d log P at end-diastole. */
double dia_klotz_slope_ml(DiaPoint end_diastole);
