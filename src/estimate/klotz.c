#include "estimate/klotz.h"

#define EXPONENT 2.76

static double unloaded_share(DiaPoint end_diastole)
{
    return 0.6 - 0.006 * end_diastole.pressure_mmhg;
}

void dia_klotz_points(DiaPoint end_diastole, double softer, DiaPoint *points)
{
    double unloaded_ml = end_diastole.volume_ml * (unloaded_share(end_diastole) - softer);
    for (int i = 0; i < DIA_KLOTZ_POINTS; i++) {
        double share = (double)i / (DIA_KLOTZ_POINTS - 1);
        points[i] =
            (DiaPoint){share * end_diastole.pressure_mmhg,
                       unloaded_ml + (end_diastole.volume_ml - unloaded_ml) * pow(share, 1 / EXPONENT)};
    }
}

double dia_klotz_slope_ml(DiaPoint end_diastole)
{
    return end_diastole.volume_ml * (1 - unloaded_share(end_diastole)) / EXPONENT;
}
