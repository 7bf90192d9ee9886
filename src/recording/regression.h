/* The least-squares line through points that are added one by one. It starts as zeros. */
#pragma once

#include <math.h>

typedef struct {
    double count, x, y, xx, xy, yy; /* sums */
} DiaRegression;

static inline void dia_regression_add(DiaRegression *line, double x, double y)
{
    line->count++;
    line->x += x;
    line->y += y;
    line->xx += x * x;
    line->xy += x * y;
    line->yy += y * y;
}

static inline double dia_regression_slope(const DiaRegression *line)
{
    return (line->count * line->xy - line->x * line->y) / (line->count * line->xx - line->x * line->x);
}

static inline double dia_regression_correlation(const DiaRegression *line)
{
    return (line->count * line->xy - line->x * line->y) /
           sqrt((line->count * line->xx - line->x * line->x) * (line->count * line->yy - line->y * line->y));
}
