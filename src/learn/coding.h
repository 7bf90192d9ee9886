/* Between the columns' own units and the numbers near −1 … 1 that a network sees. In order:
 *
 * 1. Quadratic coding. d, q and c nearly cancel, and scale with the heart's size. They become three numbers
 *    that do neither: with v the volume and s the slope at half the protocol's pressure, and v0 the shape's
 *    cavity, log(v / v0), log(s v0) and d / s².
 * 2. Each variable's transform, and min-max scaling.
 * 3. Whitening of the inputs, which leaves each with only what those before it do not explain.
 *
 * A row is a model's inputs followed by its outputs. */
#pragma once

#include "learn/model.h"

/* Sets the scaling from these rows. An automatic fit also chooses transforms and takes steps 1 and 3. */
gboolean dia_coding_fit(DiaModel *model, const double *rows, gsize count, gboolean automatic, GError **error);

/* Where it has the shape's six inputs, and d, q and c all as inputs or all as outputs. */
gboolean dia_coding_suits_quadratic(const DiaModel *model);

/* rows[count][stride] to coded[count][coded_stride]. The outputs are coded too if outputs_at is not 0. */
void dia_coding_encode(const DiaModel *model, const double *rows, gsize stride, gsize count, float *coded,
                       gsize coded_stride, int outputs_at);

/* inputs[count][input] to outputs[count][output], in the columns' own units, whatever the ranges. */
void dia_model_evaluate(const DiaModel *model, const double *inputs, gsize count, double *outputs);
