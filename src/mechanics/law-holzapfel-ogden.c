/* Holzapfel and Ogden 2009, with an isochoric matrix term, and fibres and sheets that bear only tension. */
#include "mechanics/law.h"

/* An unstrained fibre counts as taut whatever the rounding, so that the first tangent is well defined. */
#define SLACK (-1e-12)

enum {
    FIBRE,
    SHEET,
    SHEAR,
    MATRIX,
    TERMS,
};

/* With H the inverse transpose of F and kappa = J^(−2/3), the invariant kappa I1 has the slope
 * kappa (2 F − 2/3 I1 H). `force` is kappa times the slope of the energy in that invariant. */
DIA_INLINE void matrix_tangent(const DiaLanes f[9], const DiaLanes h[9], const DiaLanes *i1,
                               const DiaLanes *force, const DiaLanes *stiffening, DiaLanes tangent[9][9])
{
    DiaLanes slope[9], crossed = *force * *i1 * (2.0 / 3);
    DIA_UNROLLED
    for (int k = 0; k < 9; k++)
        slope[k] = 2 * f[k] - 2.0 / 3 * *i1 * h[k];
    DIA_UNROLLED
    for (int k = 0; k < 9; k++) {
        DiaLanes by_slope = *force * (*stiffening * slope[k] - 2.0 / 3 * h[k]),
                 by_h = -4.0 / 3 * *force * f[k];
        DIA_UNROLLED
        for (int l = k; l < 9; l++)
            tangent[k][l] = tangent[l][k] =
                by_slope * slope[l] + by_h * h[l] + crossed * h[k / 3 * 3 + l % 3] * h[l / 3 * 3 + k % 3];
        tangent[k][k] += 2 * *force;
    }
}

/* A term in the invariant F_a · F_b, of which `force` and `stiffness` are the first two derivatives. */
DIA_INLINE void add_pair_tangent(const DiaLanes f[9], int a, int b, const DiaLanes *force,
                                 const DiaLanes *stiffness, DiaLanes tangent[9][9])
{
    DIA_UNROLLED
    for (int i = 0; i < 9; i += 3) {
        DIA_UNROLLED
        for (int j = 0; j < 9; j += 3) {
            tangent[i + a][j + a] += *stiffness * f[i + b] * f[j + b];
            tangent[i + a][j + b] += *stiffness * f[i + b] * f[j + a];
            tangent[i + b][j + a] += *stiffness * f[i + a] * f[j + b];
            tangent[i + b][j + b] += *stiffness * f[i + a] * f[j + a];
        }
        tangent[i + a][i + b] += *force;
        tangent[i + b][i + a] += *force;
    }
}

DIA_VECTORISED static void respond(const double *parameters, const DiaLanes *restrict f, gboolean tangent,
                                   DiaResponse *restrict response)
{
    static const int first[] = {0, 1, 0}, second[] = {0, 1, 1}; /* the columns of F in each invariant */
    const double *matrix = parameters, *pairs = parameters + 2; /* each an a and a b */

    DiaLanes h[9], j, kappa, i1 = {0}, strain[MATRIX], taut[MATRIX], growth[TERMS];
    dia_lanes_cofactors(f, h, &j);
    DIA_EACH_LANE (lane)
        ((double *)&kappa)[lane] = exp(-2.0 / 3 * log(((double *)&j)[lane]));
    DiaLanes inverse_j = 1 / j;
    DIA_UNROLLED
    for (int k = 0; k < 9; k++) {
        h[k] *= inverse_j;
        i1 += f[k] * f[k];
    }
    DIA_UNROLLED
    for (int term = 0; term < MATRIX; term++) {
        int a = first[term], b = second[term];
        strain[term] = f[a] * f[b] + f[3 + a] * f[3 + b] + f[6 + a] * f[6 + b] - (a == b ? 1.0 : 0.0);
        DIA_EACH_LANE (lane)
            ((double *)&taut[term])[lane] = a != b || ((double *)&strain[term])[lane] > SLACK ? 1.0 : 0.0;
        strain[term] *= taut[term];
        growth[term] = pairs[2 * term + 1] * strain[term] * strain[term];
    }
    growth[MATRIX] = matrix[1] * (kappa * i1 - 3);
    dia_lanes_exp(growth, TERMS);

    DiaLanes force = matrix[0] / 2 * growth[MATRIX] * kappa, stiffening = matrix[1] * kappa;
    response->energy = matrix[0] / (2 * matrix[1]) * (growth[MATRIX] - 1);
    DIA_UNROLLED
    for (int k = 0; k < 9; k++)
        response->stress[k] = force * (2 * f[k] - 2.0 / 3 * i1 * h[k]);
    if (tangent)
        matrix_tangent(f, h, &i1, &force, &stiffening, response->tangent);

    DIA_UNROLLED
    for (int term = 0; term < MATRIX; term++) {
        double a = pairs[2 * term], b = pairs[2 * term + 1];
        DiaLanes pull = a * strain[term] * growth[term];
        DiaLanes stiffness = a * taut[term] * (1 + 2 * b * strain[term] * strain[term]) * growth[term];
        response->energy += a / (2 * b) * (growth[term] - 1);
        DIA_UNROLLED
        for (int i = 0; i < 9; i += 3) {
            response->stress[i + first[term]] += pull * f[i + second[term]];
            response->stress[i + second[term]] += pull * f[i + first[term]];
        }
        if (tangent)
            add_pair_tangent(f, first[term], second[term], &pull, &stiffness, response->tangent);
    }
}

const DiaLawKind dia_law_holzapfel_ogden = {
    "holzapfel-ogden",
    "Holzapfel–Ogden",
    respond,
    dia_material_sets[DIA_SET_GAO].material.values,
    {"a", "b", "af", "bf", "as", "bs", "afs", "bfs"},
};
