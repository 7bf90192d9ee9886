#include "mechanics/vector.h"

#include "base/simd.h"

DIA_VECTORISED void dia_add_scaled(int count, const double *from, double scale, const double *step,
                                   double *to)
{
#pragma omp simd
    for (int i = 0; i < count; i++)
        to[i] = from[i] + scale * step[i];
}

DIA_VECTORISED double dia_dot(int count, const double *a, const double *b)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

DIA_VECTORISED void dia_scale(int count, double factor, double *values)
{
#pragma omp simd
    for (int i = 0; i < count; i++)
        values[i] *= factor;
}
