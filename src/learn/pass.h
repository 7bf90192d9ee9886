/* One batch's way through a network and back. A pass owns its scratch memory: use one per thread. */
#pragma once

#include "learn/network.h"

typedef struct {
    int layer_count;
    /* [row][stride], where level 0 is the inputs and level layer_count the outputs */
    int strides[DIA_MAX_HIDDEN + 2];
    float *values[DIA_MAX_HIDDEN + 2];
    float *slopes[DIA_MAX_HIDDEN + 2]; /* of a smooth activation */
    float *transposed;
} DiaPass;

/* For batches of up to this many rows. */
void dia_pass_init(DiaPass *pass, const DiaNetwork *network, int rows, gboolean backward);
void dia_pass_clear(DiaPass *pass);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DiaPass, dia_pass_clear)

/* From values[0] to values[layer_count]. */
void dia_pass_forward(DiaPass *pass, const DiaNetwork *network, int rows);

/* From d loss / d output, which the caller has put in values[layer_count], to gradient[network->size]. Each
 * hidden level's slopes of the loss replace its values in turn. */
void dia_pass_backward(DiaPass *pass, const DiaNetwork *network, int rows, float *gradient);
