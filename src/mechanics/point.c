#include "mechanics/point.h"

#include <string.h>

#define Q DIA_PRESSURE_SLOT

DIA_INLINE void multiply(const DiaLanes *restrict a, const DiaLanes *restrict b, DiaLanes *restrict product)
{
    DIA_UNROLLED
    for (int k = 0; k < 9; k++) {
        int row = k / 3 * 3, column = k % 3;
        product[k] = a[row] * b[column] + a[row + 1] * b[3 + column] + a[row + 2] * b[6 + column];
    }
}

/* a bᵀ */
DIA_INLINE void multiply_transposed(const DiaLanes *restrict a, const DiaLanes *restrict b,
                                    DiaLanes *restrict product)
{
    DIA_UNROLLED
    for (int k = 0; k < 9; k++) {
        int row = k / 3 * 3, other = k % 3 * 3;
        product[k] = a[row] * b[other] + a[row + 1] * b[other + 1] + a[row + 2] * b[other + 2];
    }
}

DIA_INLINE void column_product(const DiaLanes m[9], int a, int b, DiaLanes *product)
{
    *product = m[a] * m[b] + m[3 + a] * m[3 + b] + m[6 + a] * m[6 + b];
}

DIA_INLINE void inverse_root(DiaLanes *x)
{
    DIA_EACH_LANE (lane)
        ((double *)x)[lane] = 1 / sqrt(((double *)x)[lane]);
}

/* Gram–Schmidt on the columns of G gives c, m and r: G = (c m r) U, with U upper triangular. So A = U⁻¹ turn.
 */
DIA_VECTORISED void dia_reference_set(DiaReference *restrict reference, const DiaLanes tangents[restrict 9],
                                      const DiaLanes turn[restrict 9])
{
    DiaLanes cofactors[9], inverse[9] = {0}, u01, u02, u12;
    dia_lanes_cofactors(tangents, cofactors, &reference->volume);
    column_product(tangents, 0, 0, &inverse[0]);
    column_product(tangents, 0, 1, &u01);
    column_product(tangents, 0, 2, &u02);
    column_product(tangents, 1, 1, &inverse[4]);
    column_product(tangents, 1, 2, &u12);
    inverse_root(&inverse[0]);
    u01 *= inverse[0];
    u02 *= inverse[0];
    inverse[4] -= u01 * u01;
    inverse_root(&inverse[4]);
    u12 = (u12 - u01 * u02) * inverse[4];
    inverse[8] = 1 / (reference->volume * inverse[0] * inverse[4]);
    inverse[1] = -u01 * inverse[0] * inverse[4];
    inverse[5] = -u12 * inverse[4] * inverse[8];
    inverse[2] = -(u02 * inverse[0] + u12 * inverse[1]) * inverse[8];
    multiply(inverse, turn, reference->to_fibres);
}

DIA_VECTORISED void dia_reference_deformation(const DiaReference *reference, const DiaLanes g[9],
                                              DiaLanes f[9])
{
    multiply(g, reference->to_fibres, f);
}

/* Adds factor × the second derivative of det g. */
DIA_INLINE void add_determinant_tangent(const DiaLanes g[9], const DiaLanes *factor, DiaBalance *balance)
{
    DIA_UNROLLED
    for (int k = 0; k < 9; k++) {
        int r1 = (k / 3 + 1) % 3 * 3, r2 = (k / 3 + 2) % 3 * 3, c1 = (k + 1) % 3, c2 = (k + 2) % 3;
        DiaLanes entry = *factor * g[k];
        balance->tangent[r1 + c1][r2 + c2] += entry;
        balance->tangent[r2 + c2][r1 + c1] += entry;
        balance->tangent[r1 + c2][r2 + c1] -= entry;
        balance->tangent[r2 + c1][r1 + c2] -= entry;
    }
}

/* The law's tangent, from F to g: each 3×3 block becomes weighted × block × Aᵀ. */
DIA_INLINE void pull_back_tangent(const DiaResponse *restrict response, const DiaLanes *restrict to_fibres,
                                  const DiaLanes *restrict weighted, DiaBalance *restrict balance)
{
    for (int i = 0; i < 9; i += 3) {
        for (int j = i; j < 9; j += 3) {
            DiaLanes block[9], half[9];
            DIA_UNROLLED
            for (int k = 0; k < 9; k++)
                block[k] = response->tangent[i + k / 3][j + k % 3];
            multiply(weighted, block, half);
            multiply_transposed(half, to_fibres, block);
            DIA_UNROLLED
            for (int k = 0; k < 9; k++)
                balance->tangent[i + k / 3][j + k % 3] = balance->tangent[j + k % 3][i + k / 3] = block[k];
        }
    }
}

/* The bulk modulus is split. Nearly all of it acts through q on the polynomial part of J, which does not
 * lock. The rest, L, acts at each point as L (J − 1 − log J), which keeps single points from collapsing. So
 * the point's potential is weight × [det G (energy + L (J − 1 − log J) − q² / 2 (K − L)) + q (det g − det
 * G)]. */
DIA_VECTORISED gboolean dia_point_muscle(const DiaLaw *law, const DiaReference *restrict reference,
                                         const DiaLanes state[restrict DIA_SLOTS],
                                         const DiaLanes *restrict weight, gboolean tangent,
                                         DiaBalance *restrict balance)
{
    DiaLanes f[9], cofactors[9], determinant, weighted[9], volume = *weight * reference->volume;
    dia_lanes_cofactors(state, cofactors, &determinant);
    int upright = 0;
    for (int lane = 0; lane < DIA_LANES; lane++)
        upright += (determinant[lane] > 0) & (reference->volume[lane] > 0);
    if (upright < DIA_LANES)
        return FALSE;

    DiaResponse response;
    multiply(state, reference->to_fibres, f);
    law->kind->respond(law->parameters, f, tangent, &response);
    DIA_UNROLLED
    for (int k = 0; k < 9; k++)
        weighted[k] = volume * reference->to_fibres[k];
    multiply_transposed(response.stress, weighted, balance->flux);

    double compliance = 1 / (law->bulk_kpa - DIA_LOCAL_BULK_KPA);
    DiaLanes inverse_determinant = 1 / determinant,
             squeeze = DIA_LOCAL_BULK_KPA * volume * inverse_determinant;
    DiaLanes pressure = *weight * (state[Q] + DIA_LOCAL_BULK_KPA) - squeeze;
    DIA_UNROLLED
    for (int k = 0; k < 9; k++)
        balance->flux[k] += pressure * cofactors[k];
    balance->flux[Q] = *weight * determinant - volume * (1 + compliance * state[Q]);
    if (!tangent)
        return TRUE;

    pull_back_tangent(&response, reference->to_fibres, weighted, balance);
    add_determinant_tangent(state, &pressure, balance);
    for (int k = 0; k < 9; k++) {
        DiaLanes row = squeeze * inverse_determinant * cofactors[k];
        DIA_UNROLLED
        for (int l = 0; l < 9; l++)
            balance->tangent[k][l] += row * cofactors[l];
        balance->tangent[k][Q] = balance->tangent[Q][k] = *weight * cofactors[k];
    }
    balance->tangent[Q][Q] = -compliance * volume;
    return TRUE;
}

DIA_VECTORISED void dia_point_load(double pressure_kpa, const DiaLanes state[restrict DIA_SLOTS],
                                   const DiaLanes *restrict weight, gboolean tangent,
                                   DiaBalance *restrict balance)
{
    DiaLanes cofactors[9], determinant, factor = -pressure_kpa / 3 * *weight;
    dia_lanes_cofactors(state, cofactors, &determinant);
    DIA_UNROLLED
    for (int k = 0; k < 9; k++)
        balance->flux[k] = factor * cofactors[k];
    balance->flux[Q] = (DiaLanes){0};
    if (tangent) {
        memset(balance->tangent, 0, sizeof balance->tangent);
        add_determinant_tangent(state, &factor, balance);
    }
}
