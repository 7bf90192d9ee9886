#include "base/random.h"
#include "base/simd.h"
#include "learn/pass.h"
#include "learn/product.h"
#include "learn/trainer.h"
#include "support/test.h"

#include <string.h>

static float *random_floats(DiaRandom *random, gsize count)
{
    float *values = dia_floats_new(count);
    for (gsize i = 0; i < count; i++)
        values[i] = dia_random_between(random, -1, 1);
    return values;
}

static double plain_product(const DiaProduct *p, int i, int j)
{
    double sum = p->bias ? p->bias[j] : 0, other = p->other[i * p->columns + j];
    for (int k = 0; k < p->depth; k++)
        sum += (double)p->a[i * p->a_row + k * p->a_step] * p->b[k * p->columns + j];
    return (double[]){sum, fmax(sum, 0), other > 0 ? sum : 0, sum * other}[p->finish];
}

DIA_TEST(every_kernel_matches_a_plain_product)
{
    DiaRandom random = dia_random_stream(1, 0);
    float *a = random_floats(&random, 4096), *b = random_floats(&random, 4096), *c = dia_floats_new(4096);
    for (DiaSimd kind = DIA_SIMD_PLAIN, widest = dia_simd; kind <= widest; kind++) {
        dia_simd = kind;
        for (int trial = 0; trial < 60; trial++) {
            gboolean across = trial % 2;
            DiaProduct product = {
                2 + 2 * (trial % 11), 8 + 8 * (trial % 7), 1 + trial, a, across ? 1 : 64, across ? 64 : 1, b,
                trial % 5 ? a : NULL, trial / 2 % 4,       b + 64,    c};
            dia_product(&product);
            for (int i = 0; i < product.rows; i++)
                for (int j = 0; j < product.columns; j++)
                    g_assert_cmpfloat_with_epsilon(c[i * product.columns + j], plain_product(&product, i, j),
                                                   1e-5);
        }
    }
    g_aligned_free(a);
    g_aligned_free(b);
    g_aligned_free(c);
}

/* The network's first output times 1, plus its second times 2 …, in double precision. */
static double plain_forward(const DiaNetwork *network, const double *parameters, const float *inputs)
{
    double values[DIA_MAX_WIDTH] = {0}, next[DIA_MAX_WIDTH], total = 0;
    for (int i = 0; i < network->inputs; i++)
        values[i] = inputs[i];
    for (int level = 0; level < network->layer_count; level++) {
        const DiaDense *layer = &network->layers[level];
        for (int j = 0; j < layer->outputs; j++) {
            double x = parameters[layer->biases + j];
            for (int i = 0; i < layer->inputs; i++)
                x += values[i] * parameters[layer->weights + i * layer->stride + j];
            gboolean last = level + 1 == network->layer_count;
            next[j] =
                last ? x
                     : (double[]){fmax(x, 0), tanh(x), x / (1 + exp(-x))}[network->architecture.activation];
            total += last * (j + 1) * x;
        }
        memcpy(values, next, layer->outputs * sizeof *next);
    }
    return total;
}

DIA_TEST(backpropagation_matches_finite_differences)
{
    enum {
        ROWS = 7,
        INPUTS = 5,
        OUTPUTS = 3
    };
    for (DiaActivation activation = 0; activation < DIA_ACTIVATION_COUNT; activation++) {
        g_autoptr(DiaNetwork) network =
            dia_network_new(INPUTS, &(DiaArchitecture){3, {19, 6, 33}, activation}, OUTPUTS, 2);
        g_autofree double *parameters = g_new(double, network->size);
        for (gsize i = 0; i < network->size; i++)
            parameters[i] = network->parameters[i];
        g_auto(DiaPass) pass;
        dia_pass_init(&pass, network, ROWS, TRUE);
        DiaRandom random = dia_random_stream(3, activation);
        for (int row = 0; row < ROWS; row++) {
            float *inputs = pass.values[0] + row * pass.strides[0], outputs[OUTPUTS];
            for (int i = 0; i < INPUTS; i++)
                inputs[i] = dia_random_between(&random, -2, 2);
            dia_network_forward(network, inputs, 1, outputs);
            g_assert_cmpfloat_with_epsilon(outputs[0] + 2 * outputs[1] + 3 * outputs[2],
                                           plain_forward(network, parameters, inputs), 1e-5);
        }
        float *gradient = dia_floats_new(network->size);
        dia_pass_forward(&pass, network, ROWS);
        for (int row = 0; row < ROWS; row++)
            for (int j = 0; j < OUTPUTS; j++)
                pass.values[4][row * pass.strides[4] + j] = j + 1;
        dia_pass_backward(&pass, network, ROWS, gradient);

        for (gsize i = 0; i < network->size; i++) {
            double step = 1e-7, slope = 0;
            for (int side = -1; side <= 1; side += 2) {
                parameters[i] = network->parameters[i] + side * step;
                for (int row = 0; row < ROWS; row++)
                    slope += side *
                             plain_forward(network, parameters, pass.values[0] + row * pass.strides[0]) /
                             (2 * step);
            }
            parameters[i] = network->parameters[i];
            g_assert_cmpfloat_with_epsilon(gradient[i], slope, 1e-4);
        }
        g_aligned_free(gradient);
    }
}

/* With unbiased moments, Adam's first step is the rate itself, against the sign of the slope. */
DIA_TEST(adam_first_moves_each_weight_by_the_rate)
{
    g_autoptr(DiaNetwork) network = dia_network_new(1, &(DiaArchitecture){1, {2}, DIA_ACTIVATION_TANH}, 1, 1);
    g_autoptr(DiaNetwork) before = dia_network_copy(network);
    g_auto(DiaExamples) examples = dia_examples_new(1, 1, 1);
    examples.values[0] = 0.5f;
    examples.values[examples.input_stride] = 10;
    g_autoptr(DiaTrainer) trainer = dia_trainer_new(network, &examples, 0, 0, &(DiaSchedule){1, 8, 0.01}, 1);
    float output;
    double loss;
    dia_network_forward(network, examples.values, 1, &output);
    g_assert_true(dia_trainer_epoch(trainer, &loss, NULL));
    assert_relative(loss, 10.0 - output, 1e-6);

    int moved = 0;
    for (gsize i = 0; i < network->size; i++) {
        double change = fabsf(network->parameters[i] - before->parameters[i]);
        moved += change > 0;
        g_assert_cmpfloat_with_epsilon(change, change > 0 ? 0.01 : 0, 1e-5);
    }
    g_assert_cmpint(moved, ==, 7);
    gsize bias = network->layers[1].biases;
    g_assert_cmpfloat(network->parameters[bias], >, before->parameters[bias]);
}
