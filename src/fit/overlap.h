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

/* What follows the slopes in a row: the residual, and 1 for the tissue that it is of. */
enum {
    DIA_ROW_RESIDUAL = DIA_SLOPES,
    DIA_ROW_WALL,
    DIA_ROW_CAVITY,
    DIA_ROW_SIZE
};

/* The sum of row × rowᵀ. */
typedef float DiaOverlapSums[DIA_ROW_SIZE][DIA_ROW_SIZE];

void dia_overlap_add(const DiaOverlap *model, const DiaSampleBatch *batch, DiaOverlapSums sums);
