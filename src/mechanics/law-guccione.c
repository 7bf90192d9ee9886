/* Guccione, McCulloch and Waldman 1991, as the benchmark of Land et al. 2015 states it:
 * c/2 (exp(Q) − 1), Q = bf E_ff² + bt (E_ss² + E_nn² + 2 E_sn²) + 2 bfs (E_fs² + E_fn²), with c in kPa. */
#include "mechanics/law.h"

DIA_VECTORISED static void respond(const double *parameters, const DiaLanes *restrict f, gboolean tangent,
                                   DiaResponse *restrict response)
{
    double c = parameters[0], bf = parameters[1], bt = parameters[2], bfs = parameters[3];
    const double weights[3][3] = {{bf, bfs, bfs}, {bfs, bt, bt}, {bfs, bt, bt}};

    /* Q is the sum of weight × E², so dQ/dF = 2 F W, where W is weight × E entry by entry. */
    DiaLanes weighted[3][3], growth = {0}, slope[9];
    for (int a = 0; a < 3; a++) {
        for (int b = 0; b < 3; b++) {
            DiaLanes strain =
                (f[a] * f[b] + f[3 + a] * f[3 + b] + f[6 + a] * f[6 + b] - (a == b ? 1.0 : 0.0)) / 2;
            weighted[a][b] = weights[a][b] * strain;
            growth += weighted[a][b] * strain;
        }
    }
    dia_lanes_exp(&growth, 1);
    response->energy = c / 2 * (growth - 1);
    for (int k = 0; k < 9; k++) {
        const DiaLanes *row = f + k / 3 * 3, *column = weighted[k % 3];
        slope[k] = row[0] * column[0] + row[1] * column[1] + row[2] * column[2];
        response->stress[k] = c * growth * slope[k];
    }
    for (int k = 0; tangent && k < 9; k++) {
        for (int l = 0; l < 9; l++) {
            int a = k % 3, b = l % 3, i = k - a, j = l - b;
            DiaLanes sum = 2 * slope[k] * slope[l] + weights[a][b] / 2 * f[i + b] * f[j + a];
            if (i == j)
                sum += weighted[a][b];
            for (int m = 0; a == b && m < 3; m++)
                sum += weights[a][m] / 2 * f[i + m] * f[j + m];
            response->tangent[k][l] = c * growth * sum;
        }
    }
}

static const double land_problem_1[] = {2, 8, 2, 4};

const DiaLawKind dia_law_guccione = {
    "guccione", "Guccione", respond, land_problem_1, {"c", "bf", "bt", "bfs"}};
