/* Sums of vectors of some hundreds of numbers. BLAS has no sum into a third vector. */
#pragma once

/* to = from + scale × step */
void dia_add_scaled(int count, const double *from, double scale, const double *step, double *to);

void dia_scale(int count, double factor, double *values);
double dia_dot(int count, const double *a, const double *b);
