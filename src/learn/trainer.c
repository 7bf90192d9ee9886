#include "learn/trainer.h"

#include "base/error.h"
#include "base/random.h"
#include "base/simd.h"
#include "learn/pass.h"
#include "learn/product.h"

#include <math.h>
#include <string.h>

/* Kingma and Ba 2015 */
#define MEAN_DECAY 0.9f
#define SQUARE_DECAY 0.999f
#define EPSILON 1e-8f

/* The moments of a dead unit decay without end, and denormals are a hundred times slower. */
#define NEGLIGIBLE 1e-15f

struct DiaTrainer {
    DiaNetwork *network;
    const DiaExamples *examples;
    DiaSchedule schedule;
    DiaRandom random;
    gsize count, held;
    guint32 *order; /* the rows that train, then those held out */
    guint64 steps, last_step;
    double mean_power, square_power; /* each decay to the power of the steps */
    DiaPass pass;
    float *targets, *gradient, *means, *squares;
};

DiaExamples dia_examples_new(gsize count, int inputs, int outputs)
{
    int input_stride = dia_round_up(inputs, DIA_COLUMN_MULTIPLE);
    int stride = input_stride + dia_round_up(outputs, DIA_COLUMN_MULTIPLE);
    return (DiaExamples){count, input_stride, stride, dia_floats_new(count * stride)};
}

void dia_examples_clear(DiaExamples *examples)
{
    g_aligned_free(examples->values);
}

DiaTrainer *dia_trainer_new(DiaNetwork *network, const DiaExamples *examples, gsize held_first,
                            gsize held_end, const DiaSchedule *schedule, guint64 seed)
{
    DiaTrainer *trainer = g_new(DiaTrainer, 1);
    gsize held = held_end - held_first, count = examples->count - held;
    *trainer = (DiaTrainer){.network = network,
                            .examples = examples,
                            .schedule = *schedule,
                            .random = dia_random_stream(seed, G_MAXUINT32),
                            .count = count,
                            .held = held,
                            .mean_power = 1,
                            .square_power = 1};
    gsize batch = trainer->schedule.batch = MIN((gsize)schedule->batch, count);
    trainer->last_step = (count + batch - 1) / batch * schedule->epochs;
    trainer->order = g_new(guint32, examples->count);
    for (gsize i = 0; i < examples->count; i++)
        trainer->order[i] = (held_end + i) % examples->count;
    dia_pass_init(&trainer->pass, network, batch, TRUE);
    trainer->targets = dia_floats_new(batch * (examples->stride - examples->input_stride));
    trainer->gradient = dia_floats_new(network->size);
    trainer->means = dia_floats_new(network->size);
    trainer->squares = dia_floats_new(network->size);
    return trainer;
}

void dia_trainer_free(DiaTrainer *trainer)
{
    dia_pass_clear(&trainer->pass);
    g_aligned_free(trainer->targets);
    g_aligned_free(trainer->gradient);
    g_aligned_free(trainer->means);
    g_aligned_free(trainer->squares);
    g_free(trainer->order);
    g_free(trainer);
}

static DIA_DISPATCHED(void, gather,
                      (const DiaExamples *examples, const guint32 *rows, int count, int first, int end,
                       float *batch),
                      (examples, rows, count, first, end, batch))
{
    const float *values = examples->values;
    gsize stride = examples->stride;
    for (int column = first; column < end; column += DIA_COLUMN_MULTIPLE)
        for (int i = 0; i < count; i++)
            memcpy(batch + (gsize)i * (end - first) + (column - first), values + rows[i] * stride + column,
                   DIA_COLUMN_MULTIPLE * sizeof(float));
}

/* The summed loss. Its slope times `weight` replaces the outputs. Padding adds to neither. */
static DIA_DISPATCHED(float, compare,
                      (DiaLoss loss, float *outputs, const float *targets, gsize count, float weight),
                      (loss, outputs, targets, count, weight))
{
    float sum = 0;
    if (loss == DIA_LOSS_ABSOLUTE) {
#pragma omp simd reduction(+ : sum)
        for (gsize i = 0; i < count; i++) {
            float miss = outputs[i] - targets[i];
            sum += fabsf(miss);
            outputs[i] = miss != 0 ? copysignf(weight, miss) : 0;
        }
    } else {
#pragma omp simd reduction(+ : sum)
        for (gsize i = 0; i < count; i++) {
            float miss = outputs[i] - targets[i];
            sum += miss * miss;
            outputs[i] = 2 * weight * miss;
        }
    }
    return sum;
}

static double run_forward(DiaTrainer *trainer, const guint32 *rows, int count)
{
    const DiaExamples *examples = trainer->examples;
    DiaPass *pass = &trainer->pass;
    int last = pass->layer_count;
    gather(examples, rows, count, 0, examples->input_stride, pass->values[0]);
    gather(examples, rows, count, examples->input_stride, examples->stride, trainer->targets);
    dia_pass_forward(pass, trainer->network, count);
    return compare(trainer->schedule.loss, pass->values[last], trainer->targets,
                   (gsize)count * pass->strides[last], 1.0f / (count * trainer->network->outputs));
}

static DIA_DISPATCHED(void, adam,
                      (float *parameters, const float *gradient, float *means, float *squares, gsize count,
                       float rate),
                      (parameters, gradient, means, squares, count, rate))
{
#pragma omp simd
    for (gsize i = 0; i < count; i++) {
        float mean = MEAN_DECAY * means[i] + (1 - MEAN_DECAY) * gradient[i];
        means[i] = fabsf(mean) < NEGLIGIBLE ? 0 : mean;
        squares[i] = SQUARE_DECAY * squares[i] + (1 - SQUARE_DECAY) * gradient[i] * gradient[i] +
                     NEGLIGIBLE * NEGLIGIBLE;
        parameters[i] -= rate * mean / (sqrtf(squares[i]) + EPSILON);
    }
}

static void step(DiaTrainer *trainer)
{
    double share = fmin((double)trainer->steps++ / trainer->last_step, 1);
    trainer->mean_power = fmax(trainer->mean_power * MEAN_DECAY, NEGLIGIBLE);
    trainer->square_power = fmax(trainer->square_power * SQUARE_DECAY, NEGLIGIBLE);
    double rate = trainer->schedule.rate * (1 + cos(G_PI * share)) / 2 * sqrt(1 - trainer->square_power) /
                  (1 - trainer->mean_power);
    adam(trainer->network->parameters, trainer->gradient, trainer->means, trainer->squares,
         trainer->network->size, rate);
}

static void shuffle(DiaTrainer *trainer)
{
    guint32 *order = trainer->order;
    for (gsize left = trainer->count; left > 1; left--) {
        gsize chosen = (dia_random_bits(&trainer->random) >> 32) * left >> 32;
        guint32 last = order[left - 1];
        order[left - 1] = order[chosen];
        order[chosen] = last;
    }
}

static double mean_loss(const DiaTrainer *trainer, double sum, gsize rows)
{
    double mean = sum / rows / trainer->network->outputs;
    return trainer->schedule.loss == DIA_LOSS_SQUARED ? sqrt(mean) : mean;
}

gboolean dia_trainer_epoch(DiaTrainer *trainer, double *loss, GError **error)
{
    shuffle(trainer);
    double sum = 0;
    for (gsize first = 0, batch = trainer->schedule.batch; first < trainer->count; first += batch) {
        int rows = MIN(batch, trainer->count - first);
        sum += run_forward(trainer, trainer->order + first, rows);
        dia_pass_backward(&trainer->pass, trainer->network, rows, trainer->gradient);
        step(trainer);
    }
    *loss = mean_loss(trainer, sum, trainer->count);

    /* A rectifier turns NaN into 0, so the loss alone can hide it. */
    for (gsize i = 0; i < trainer->network->size; i++)
        sum += trainer->network->parameters[i];
    return isfinite(sum) ||
           dia_fail(error, DIA_ERROR_NO_SOLUTION,
                    _("Training diverged and the loss is no longer a number: lower the learning rate."));
}

double dia_trainer_held_loss(DiaTrainer *trainer)
{
    double sum = 0;
    for (gsize first = 0, batch = trainer->schedule.batch; first < trainer->held; first += batch)
        sum +=
            run_forward(trainer, trainer->order + trainer->count + first, MIN(batch, trainer->held - first));
    return mean_loss(trainer, sum, trainer->held);
}

guint64 dia_trainer_steps(const DiaTrainer *trainer)
{
    return trainer->steps;
}
