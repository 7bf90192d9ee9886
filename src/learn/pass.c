#include "learn/pass.h"

#include "base/vector-math.h"
#include "learn/product.h"

#include <math.h>

void dia_pass_init(DiaPass *pass, const DiaNetwork *network, int rows, gboolean backward)
{
    *pass = (DiaPass){network->layer_count, {dia_round_up(network->inputs, DIA_COLUMN_MULTIPLE)}};
    gsize padded_rows = dia_round_up(rows, DIA_ROW_MULTIPLE), widest = 0;
    for (int level = 0; level <= network->layer_count; level++) {
        if (level)
            pass->strides[level] = network->layers[level - 1].stride;
        gsize size = padded_rows * pass->strides[level];
        widest = MAX(widest, (gsize)pass->strides[level]);
        pass->values[level] = dia_floats_new(size);
        if (network->architecture.activation != DIA_ACTIVATION_RELU)
            pass->slopes[level] = dia_floats_new(size);
    }
    if (backward)
        pass->transposed = dia_floats_new(widest * widest);
}

void dia_pass_clear(DiaPass *pass)
{
    for (int level = 0; level <= pass->layer_count; level++) {
        g_aligned_free(pass->values[level]);
        g_aligned_free(pass->slopes[level]);
    }
    g_aligned_free(pass->transposed);
}

/* The clamp keeps expf on its fast path, and its result clear of denormals. */
DIA_INLINE float logistic(float x)
{
    x = x > 30 ? 30 : x;
    x = x < -30 ? -30 : x;
    return 1 / (1 + dia_expf(-x));
}

static DIA_DISPATCHED(void, activate_tanh, (float *values, float *slopes, gsize count),
                      (values, slopes, count))
{
#pragma omp simd
    for (gsize i = 0; i < count; i++) {
        values[i] = 2 * logistic(2 * values[i]) - 1;
        slopes[i] = 1 - values[i] * values[i];
    }
}

static DIA_DISPATCHED(void, activate_silu, (float *values, float *slopes, gsize count),
                      (values, slopes, count))
{
#pragma omp simd
    for (gsize i = 0; i < count; i++) {
        float gate = logistic(values[i]);
        values[i] *= gate;
        slopes[i] = gate + values[i] * (1 - gate);
    }
}

void dia_pass_forward(DiaPass *pass, const DiaNetwork *network, int rows)
{
    DiaActivation activation = network->architecture.activation;
    rows = dia_round_up(rows, DIA_ROW_MULTIPLE);
    for (int level = 0; level < network->layer_count; level++) {
        const DiaDense *layer = &network->layers[level];
        gboolean hidden = level + 1 < network->layer_count, rectified = activation == DIA_ACTIVATION_RELU;
        dia_product(&(DiaProduct){rows, layer->stride, layer->inputs, .a = pass->values[level],
                                  .a_row = pass->strides[level], .a_step = 1,
                                  .b = network->parameters + layer->weights,
                                  .bias = network->parameters + layer->biases,
                                  .finish = hidden && rectified ? DIA_FINISH_RECTIFY : DIA_FINISH_STORE,
                                  .c = pass->values[level + 1]});
        if (hidden && !rectified)
            (activation == DIA_ACTIVATION_TANH ? activate_tanh : activate_silu)(
                pass->values[level + 1], pass->slopes[level + 1], (gsize)rows * layer->stride);
    }
}

/* Into [output][stride], with zeros past the inputs. */
static DIA_DISPATCHED(void, transpose,
                      (const DiaDense *layer, const float *weights, int stride, float *transposed),
                      (layer, weights, stride, transposed))
{
    typedef float Quad __attribute__((vector_size(4 * sizeof(float)), may_alias));
    const gsize step = layer->stride, inputs = layer->inputs, outputs = layer->outputs;
    for (gsize j = 0; j < outputs; j += 4) {
        for (gsize i = 0; i < (gsize)stride; i += 4) {
            Quad in[4];
            for (gsize k = 0; k < 4; k++)
                in[k] = i + k < inputs ? *(const Quad *)(weights + (i + k) * step + j) : (Quad){0};
            Quad a = __builtin_shufflevector(in[0], in[1], 0, 4, 1, 5),
                 b = __builtin_shufflevector(in[0], in[1], 2, 6, 3, 7),
                 c = __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5),
                 d = __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7);
            float *out = transposed + j * stride + i;
            *(Quad *)out = __builtin_shufflevector(a, c, 0, 1, 4, 5);
            *(Quad *)(out + stride) = __builtin_shufflevector(a, c, 2, 3, 6, 7);
            *(Quad *)(out + 2 * stride) = __builtin_shufflevector(b, d, 0, 1, 4, 5);
            *(Quad *)(out + 3 * stride) = __builtin_shufflevector(b, d, 2, 3, 6, 7);
        }
    }
}

DIA_INLINE void add_columns(float *sum, const float *row)
{
#pragma omp simd
    for (int i = 0; i < DIA_COLUMN_MULTIPLE; i++)
        sum[i] += row[i];
}

/* In four sums, which do not wait for each other. */
static DIA_DISPATCHED(void, sum_columns, (const float *matrix, int rows, int stride, float *sums),
                      (matrix, rows, stride, sums))
{
    for (int column = 0; column < stride; column += DIA_COLUMN_MULTIPLE) {
        float sum[4][DIA_COLUMN_MULTIPLE] = {0};
        int row = 0;
        for (; row + 4 <= rows; row += 4)
            for (int k = 0; k < 4; k++)
                add_columns(sum[k], matrix + (gsize)(row + k) * stride + column);
        for (; row < rows; row++)
            add_columns(sum[0], matrix + (gsize)row * stride + column);
#pragma omp simd
        for (int i = 0; i < DIA_COLUMN_MULTIPLE; i++)
            sums[column + i] = (sum[0][i] + sum[1][i]) + (sum[2][i] + sum[3][i]);
    }
}

void dia_pass_backward(DiaPass *pass, const DiaNetwork *network, int rows, float *gradient)
{
    gboolean rectified = network->architecture.activation == DIA_ACTIVATION_RELU;
    for (int level = network->layer_count - 1; level >= 0; level--) {
        const DiaDense *layer = &network->layers[level];
        const float *deltas = pass->values[level + 1];
        dia_product(&(DiaProduct){dia_round_up(layer->inputs, DIA_ROW_MULTIPLE), layer->stride, rows,
                                  .a = pass->values[level], .a_row = 1, .a_step = pass->strides[level],
                                  .b = deltas, .c = gradient + layer->weights});
        sum_columns(deltas, rows, layer->stride, gradient + layer->biases);
        if (level == 0)
            break;
        transpose(layer, network->parameters + layer->weights, pass->strides[level], pass->transposed);
        dia_product(&(DiaProduct){dia_round_up(rows, DIA_ROW_MULTIPLE), pass->strides[level], layer->outputs,
                                  .a = deltas, .a_row = layer->stride, .a_step = 1, .b = pass->transposed,
                                  .finish = rectified ? DIA_FINISH_GATE : DIA_FINISH_SCALE,
                                  .other = rectified ? pass->values[level] : pass->slopes[level],
                                  .c = pass->values[level]});
    }
}
