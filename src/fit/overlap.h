/* How far the six-parameter shape, with blurred edges, is from a batch of samples. */
#pragma once

#include "fit/samples.h"

/* What the residuals' slopes are taken in. Moves and leans are along the shape's own axes. */
typedef enum {
    DIA_SLOPE_INNER_RADIUS,
    DIA_SLOPE_INNER_LENGTH,
    DIA_SLOPE_OUTER_RADIUS,
    DIA_SLOPE_OUTER_LENGTH,
    DIA_SLOPE_ROUNDNESS,
    DIA_SLOPE_BASE_Z,                    /* the equator moves down, and the base stays */
    DIA_SLOPE_MOVE,                      /* x, y, z */
    DIA_SLOPE_LEAN = DIA_SLOPE_MOVE + 3, /* of the axis toward x and y, about the middle of the base */
    DIA_SLOPES = DIA_SLOPE_LEAN + 2,
} DiaSlope;

typedef struct {
    DiaShape shape;
    DiaPose pose; /* of the middle of the base, from the samples' centre */
    double blur_mm, base_blur_mm;
    double cavity_weight; /* of its residual; the wall's is 1 */
} DiaOverlap;

/* A row is a residual's slopes, and then the residual. */
#define DIA_ROW_RESIDUAL DIA_SLOPES
#define DIA_ROW_SIZE (DIA_SLOPES + 1)

typedef struct {
    double products[DIA_ROW_SIZE][DIA_ROW_SIZE];     /* the sum of row × rowᵀ */
    double wall[DIA_ROW_SIZE], cavity[DIA_ROW_SIZE]; /* the sum of each one's rows */
} DiaOverlapSums;

/* Over so many batches, which are few enough for single precision. */
DiaOverlapSums dia_overlap_sums(const DiaOverlap *model, const DiaSampleBatch *batches, int count);
