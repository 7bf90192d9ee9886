#include "mechanics/exact.h"

#include "base/random.h"
#include "base/units.h"
#include "model/basis.h"

/* With the hoop stretch s, I1 = 2 s² + s⁻⁴, and the pressure is the integral of (d energy / ds) / (s³ − 1)
 * from the outer stretch to the inner. */
double dia_exact_sphere_mmhg(const DiaMaterial *material, double inner_mm, double outer_mm,
                             double swollen_inner_mm)
{
    double gained = pow(swollen_inner_mm, 3) - pow(inner_mm, 3);
    double low = cbrt(1 + gained / pow(outer_mm, 3)), high = swollen_inner_mm / inner_mm, sum = 0;
    const DiaGauss *gauss = dia_gauss(DIA_MAX_GAUSS);
    for (int i = 0; i < DIA_MAX_GAUSS; i++) {
        double s = low + (high - low) * gauss->points[i];
        double slope = 2 * material->a * exp(material->b * (2 * s * s + pow(s, -4) - 3)) * (s - pow(s, -5));
        sum += (high - low) * gauss->weights[i] * slope / (s * s * s - 1);
    }
    return sum / DIA_KPA_PER_MMHG;
}

typedef struct {
    double gap, size;
} Comparison;

static void compare(Comparison *comparison, const DiaLanes *claimed, const DiaLanes *above,
                    const DiaLanes *below, double step)
{
    for (int lane = 0; lane < DIA_LANES; lane++) {
        double difference = ((*above)[lane] - (*below)[lane]) / (2 * step),
               gap = fabs((*claimed)[lane] - difference);
        comparison->gap = isnan(gap) ? INFINITY : fmax(comparison->gap, gap);
        comparison->size = fmax(comparison->size, fabs(difference));
    }
}

void dia_exact_law_errors(const DiaLaw *law, guint64 seed, double *stress_error, double *tangent_error)
{
    const double step = 1e-6;
    DiaRandom random = dia_random_stream(seed, 0);
    DiaLanes f[9];
    for (int k = 0; k < 9; k++)
        for (int lane = 0; lane < DIA_LANES; lane++)
            f[k][lane] = (k % 4 == 0) + dia_random_between(&random, -0.15, 0.15);

    DiaResponse here, above, below;
    Comparison stress = {0}, tangent = {0};
    law->kind->respond(law->parameters, f, TRUE, &here);
    for (int k = 0; k < 9; k++) {
        DiaLanes entry = f[k];
        f[k] = entry + step;
        law->kind->respond(law->parameters, f, FALSE, &above);
        f[k] = entry - step;
        law->kind->respond(law->parameters, f, FALSE, &below);
        f[k] = entry;
        compare(&stress, &here.stress[k], &above.energy, &below.energy, step);
        for (int l = 0; l < 9; l++)
            compare(&tangent, &here.tangent[l][k], &above.stress[l], &below.stress[l], step);
    }
    *stress_error = stress.gap / stress.size;
    *tangent_error = tangent.gap / tangent.size;
}
