#include "estimate/outside.h"

#define LEAST_ACROSS_SHARE 0.1 /* of the usual pressure across the wall */

void dia_outside_set_priors(DiaOutside *outside, DiaPrior *prior, double inside_mmhg, double sd_mmhg,
                            double zero_sd_mmhg)
{
    gboolean unknown = isnan(outside->stated_mmhg) && inside_mmhg > 0;
    double share = unknown ? DIA_OUTSIDE_SHARE : 0;
    double outside_mmhg = isnan(outside->stated_mmhg) ? share * inside_mmhg : outside->stated_mmhg;
    double across_mmhg = fmax(inside_mmhg - outside_mmhg, 0),
           measured = across_mmhg > 0 ? sd_mmhg * sd_mmhg : 0;
    double own = unknown ? pow(DIA_OUTSIDE_SHARE_SD * inside_mmhg, 2) + zero_sd_mmhg * zero_sd_mmhg : 0;

    /* across = (1 − share) inside − scatter and outside = share inside + scatter, with `own` the scatter's
     * variance. */
    double variance = (1 - share) * (1 - share) * measured + own,
           covariance = share * (1 - share) * measured - own;
    outside->per_edp = variance > 0 ? covariance / variance : 0;
    prior->of[DIA_UNKNOWN_EDP] = dia_normal(across_mmhg, sqrt(variance));
    prior->of[DIA_UNKNOWN_EDP].least = LEAST_ACROSS_SHARE * across_mmhg;
    prior->of[DIA_UNKNOWN_OUTSIDE] = dia_normal(outside_mmhg - outside->per_edp * across_mmhg,
                                                variance > 0 ? sqrt(measured * own / variance) : 0);
    if (!unknown)
        prior->of[DIA_UNKNOWN_OUTSIDE_FOLLOWING] = dia_normal(0, 0);
}
