/* What the filling curve and the pressure–volume loop share, as they stand side by side. */
#pragma once

#include "base/i18n.h"
#include "plot/chart.h"

/* The same for every adult, unless the data reach further, so that a dilated heart looks dilated. */
static inline DiaAxis dia_volume_axis(double end_diastolic_ml)
{
    const double least_adult_ml = 40, adult_axis_ml = 400;
    return (DiaAxis){_("LV volume"), "mL", "volume_ml",
                     .high = end_diastolic_ml >= least_adult_ml ? adult_axis_ml : 0, .zero = TRUE};
}

/* Of a heart to compare with. Every fifth series is solid, as only the heart itself should be. */
static inline int dia_other_series(int other)
{
    return 1 + other + other / 4;
}
