#include "mechanics/anderson.h"

#include "mechanics/vector.h"

#include <glib.h>
#include <lapacke.h>
#include <string.h>

#define DEPTH 12
#define RIDGE 1e-5 /* keeps the weights moderate when the residuals are nearly dependent */

struct DiaAnderson {
    int size, count;
    double products[DEPTH][DEPTH];
    double *residuals, *iterates; /* [DEPTH][size], as rings */
};

DiaAnderson *dia_anderson_new(int size)
{
    DiaAnderson *anderson = g_new0(DiaAnderson, 1);
    anderson->size = size;
    anderson->residuals = g_new(double, (gsize)DEPTH *size);
    anderson->iterates = g_new(double, (gsize)DEPTH *size);
    return anderson;
}

void dia_anderson_free(DiaAnderson *anderson)
{
    g_free(anderson->residuals);
    g_free(anderson->iterates);
    g_free(anderson);
}

void dia_anderson_reset(DiaAnderson *anderson)
{
    anderson->count = 0;
}

static void blend(const double *vectors, int size, const double *weights, int count, double *sum)
{
    memset(sum, 0, size * sizeof *sum);
    for (int i = 0; i < count; i++)
        dia_add_scaled(size, sum, weights[i], vectors + (gsize)i * size, sum);
}

void dia_anderson_blend(DiaAnderson *anderson, double *residual, double *iterate)
{
    int slot = anderson->count++ % DEPTH, count = MIN(anderson->count, DEPTH), size = anderson->size;
    memcpy(anderson->residuals + (gsize)slot * size, residual, size * sizeof *residual);
    memcpy(anderson->iterates + (gsize)slot * size, iterate, size * sizeof *iterate);
    for (int i = 0; i < count; i++)
        anderson->products[slot][i] = anderson->products[i][slot] =
            dia_dot(size, residual, anderson->residuals + (gsize)i * size);

    /* Least |Σ w r|² with Σ w = 1: w is proportional to the inverse of the products times ones. */
    double matrix[DEPTH][DEPTH], weights[DEPTH], total = 0;
    memcpy(matrix, anderson->products, sizeof matrix);
    for (int i = 0; i < count; i++) {
        matrix[i][i] *= 1 + RIDGE;
        weights[i] = 1;
    }
    if (LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'L', count, 1, matrix[0], DEPTH, weights, count) != 0)
        return;
    for (int i = 0; i < count; i++)
        total += weights[i];
    for (int i = 0; i < count; i++)
        weights[i] /= total;
    blend(anderson->residuals, size, weights, count, residual);
    blend(anderson->iterates, size, weights, count, iterate);
}
