/* A Gaussian process through finite-element solves, as an emulator. */
#include "estimate/emulator.h"

#include <lapacke.h>

#define OUTPUTS DIA_CLINIC_OUTPUTS

/* The distances over which the response bends, and the solver's own roughness as a share of the response's
 * variance. */
static const double bend_lengths[DIA_SETTING_COUNT] = {3.5, 2.2, 3.5, 2.2, 2.5, 1.5};
#define NUGGET 1e-7

/* One for each solve. */
typedef struct {
    double place[DIA_SETTING_COUNT]; /* in bend lengths */
    double weights[OUTPUTS];
} Node;

static void place_of(const DiaSetting *setting, double *place)
{
    for (int i = 0; i < DIA_SETTING_COUNT; i++)
        place[i] = (i == DIA_UNKNOWN_EDP ? log(setting->at[i] + 0.3) : setting->at[i]) / bend_lengths[i];
}

double dia_setting_distance(const DiaSetting *one, const DiaSetting *other)
{
    double first[DIA_SETTING_COUNT], second[DIA_SETTING_COUNT], squares = 0;
    place_of(one, first);
    place_of(other, second);
    for (int i = 0; i < DIA_SETTING_COUNT; i++)
        squares += (first[i] - second[i]) * (first[i] - second[i]);
    return sqrt(squares);
}

/* A constant, a plane through the first solve, and a smooth bend. */
DIA_INLINE double covariance(const double *origin, const double *one, const double *other)
{
    double along = 0, apart = 0;
    for (int i = 0; i < DIA_SETTING_COUNT; i++) {
        along += (one[i] - origin[i]) * (other[i] - origin[i]);
        apart += (one[i] - other[i]) * (one[i] - other[i]);
    }
    return 4 + 4 * along + 1 / sqrt(1 + apart);
}

static DIA_DISPATCHED(void, evaluate,
                      (const DiaEmulator *emulator, const DiaSetting *settings, int count,
                       double (*outputs)[OUTPUTS]),
                      (emulator, settings, count, outputs))
{
    gsize size;
    const Node *nodes = g_bytes_get_data(emulator->data, &size), *end = nodes + size / sizeof *nodes;
    for (int row = 0; row < count; row++) {
        double place[DIA_SETTING_COUNT], sums[OUTPUTS] = {0};
        place_of(&settings[row], place);
        for (const Node *node = nodes; node < end; node++) {
            double share = covariance(nodes[0].place, place, node->place);
            for (int i = 0; i < OUTPUTS; i++)
                sums[i] += share * node->weights[i];
        }
        memcpy(outputs[row], sums, sizeof sums);
    }
}

DiaEmulator *dia_emulator_from_solves(const DiaShape *shape, double top_mmhg, const DiaSolved *solves,
                                      int count)
{
    static const DiaEmulatorKind process = {.evaluate = evaluate};
    Node *nodes = g_new(Node, count);
    g_autofree double *matrix = g_new(double, count *count);
    for (int i = 0; i < count; i++) {
        place_of(&solves[i].setting, nodes[i].place);
        memcpy(nodes[i].weights, solves[i].outputs, sizeof solves[i].outputs);
        for (int j = 0; j <= i; j++)
            matrix[i * count + j] = matrix[j * count + i] =
                covariance(nodes[0].place, nodes[i].place, nodes[j].place) + (i == j) * NUGGET;
    }
    /* The nugget keeps it positive definite, even where a setting was solved twice. */
    LAPACKE_dposv(LAPACK_ROW_MAJOR, 'L', count, OUTPUTS, matrix, count, nodes->weights,
                  sizeof *nodes / sizeof(double));
    return dia_emulator_new(&process, shape, top_mmhg, g_bytes_new_take(nodes, count * sizeof *nodes));
}
