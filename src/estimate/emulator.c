#include "estimate/emulator.h"

#include "base/simd.h"
#include "learn/model.h"

#include <lapacke.h>

#define OUTPUTS DIA_CLINIC_OUTPUTS
#define MOST_ROWS (DIA_EMULATOR_BATCH * (DIA_SETTING_COUNT + 1))

/* For differences: far above single precision's noise, and far below the scale of any curvature. */
#define STEP 0.004

/* Solves are interpolated by a Gaussian process. These are the distances over which the response bends, and
 * the solver's own roughness as a share of the response's variance. */
static const double bend_lengths[DIA_SETTING_COUNT] = {3.5, 2.2, 3.5, 2.2, 2.5, 1.5};
#define NUGGET 1e-7

struct DiaEmulator {
    DiaShape shape;
    double top_mmhg;
    const DiaModel *model; /* or NULL, with solves */
    double offsets[OUTPUTS];
    int count;
    double (*places)[DIA_SETTING_COUNT]; /* [solve], in bend lengths */
    double (*weights)[OUTPUTS];          /* [solve] */
};

DiaEmulator *dia_emulator_from_network(const DiaShape *shape, GError **error)
{
    const DiaModel *model = dia_model_bundled(dia_recipe_clinic.name, error);
    if (!model)
        return NULL;
    DiaEmulator *emulator = g_atomic_rc_box_new0(DiaEmulator);
    *emulator = (DiaEmulator){*shape, DIA_CLINIC_TOP_MMHG, model};
    return emulator;
}

static void place_of(const DiaSetting *setting, double *place)
{
    for (int i = 0; i < DIA_SETTING_COUNT; i++)
        place[i] = (i == DIA_SETTING_MMHG ? log(setting->at[i] + 0.3) : setting->at[i]) / bend_lengths[i];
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

DiaEmulator *dia_emulator_from_solves(const DiaShape *shape, double top_mmhg, const DiaSolved *solves,
                                      int count)
{
    DiaEmulator *emulator = g_atomic_rc_box_new0(DiaEmulator);
    *emulator = (DiaEmulator){*shape, top_mmhg, .count = count};
    emulator->places = g_malloc_n(count, sizeof *emulator->places);
    emulator->weights = g_malloc_n(count, sizeof *emulator->weights);
    g_autofree double *matrix = g_new(double, count *count);
    for (int i = 0; i < count; i++) {
        place_of(&solves[i].setting, emulator->places[i]);
        memcpy(emulator->weights[i], solves[i].outputs, sizeof solves[i].outputs);
        for (int j = 0; j <= i; j++)
            matrix[i * count + j] = matrix[j * count + i] =
                covariance(emulator->places[0], emulator->places[i], emulator->places[j]) + (i == j) * NUGGET;
    }
    LAPACKE_dposv(LAPACK_ROW_MAJOR, 'L', count, OUTPUTS, matrix, count, emulator->weights[0], OUTPUTS);
    return emulator;
}

DiaEmulator *dia_emulator_corrected(const DiaEmulator *base, const DiaSolved *solved)
{
    DiaEmulation response;
    dia_emulator_respond(base, &solved->setting, 1, 0, &response);
    DiaEmulator *emulator = g_atomic_rc_box_new(DiaEmulator);
    *emulator = *base;
    emulator->places = g_memdup2(base->places, base->count * sizeof *base->places);
    emulator->weights = g_memdup2(base->weights, base->count * sizeof *base->weights);
    for (int i = 0; i < OUTPUTS; i++)
        emulator->offsets[i] += solved->outputs[i] - response.outputs[i][0];
    return emulator;
}

DiaEmulator *dia_emulator_ref(const DiaEmulator *emulator)
{
    return g_atomic_rc_box_acquire((gpointer)emulator);
}

static void clear_emulator(gpointer data)
{
    DiaEmulator *emulator = data;
    g_free(emulator->places);
    g_free(emulator->weights);
}

void dia_emulator_unref(DiaEmulator *emulator)
{
    g_atomic_rc_box_release_full(emulator, clear_emulator);
}

double dia_emulator_top_mmhg(const DiaEmulator *emulator)
{
    return emulator->top_mmhg;
}

gboolean dia_emulator_uses_network(const DiaEmulator *emulator)
{
    return emulator->model != NULL;
}

gboolean dia_emulator_suits(const DiaEmulator *emulator, const DiaShape *shape)
{
    DiaShape scaled = dia_shape_scaled(shape, emulator->shape.rb / shape->rb);
    for (int i = 0; i < DIA_SHAPE_COUNT; i++)
        if (fabs(scaled.values[i] - emulator->shape.values[i]) > 1e-6)
            return FALSE;
    return TRUE;
}

/* Writes the network's inputs that depend on one setting, scaled as dia_recipe_clinic says. */
static void encode(const DiaEmulator *emulator, int setting, double value, float *row)
{
    const DiaVariable *variables = emulator->model->inputs;
    double inputs[DIA_CLINIC_INPUTS];
    int end = setting + 1;
    inputs[setting] = setting == DIA_SETTING_MMHG ? asinh(value / variables[setting].knee) : value;
    if (setting == DIA_SETTING_THICKNESS) {
        DiaShape shape = dia_shape_thickened(&emulator->shape, exp(value));
        dia_clinic_inputs(&shape, &dia_material_sets[DIA_SET_GAO].material, 0, inputs);
        inputs[DIA_CLINIC_L_RB] = log(inputs[DIA_CLINIC_L_RB]);
        end = DIA_CLINIC_INPUTS;
    }
    for (int i = setting; i < end; i++)
        row[i] = (float)((inputs[i] - variables[i].centre) / variables[i].half);
}

static double step_along(const DiaSetting *setting, int along)
{
    return along == DIA_SETTING_MMHG ? STEP * (setting->at[along] + 0.3) : STEP;
}

/* Each setting gives a row, and then one for each step along a sloped direction. */
static void rows_from_network(const DiaEmulator *emulator, const DiaSetting *settings, int count,
                              guint sloped, double (*outputs)[OUTPUTS])
{
    float inputs[MOST_ROWS][DIA_CLINIC_INPUTS] = {{0}}, scaled[MOST_ROWS][OUTPUTS];
    int rows = 0;
    for (int sample = 0; sample < count; sample++) {
        const DiaSetting *setting = &settings[sample];
        float *first = inputs[rows++];
        for (int i = 0; i < DIA_SETTING_COUNT; i++)
            encode(emulator, i, setting->at[i], first);
        for (int i = 0; i < DIA_SETTING_COUNT; i++)
            if (sloped >> i & 1) {
                memcpy(inputs[rows], first, sizeof inputs[rows]);
                encode(emulator, i, setting->at[i] + step_along(setting, i), inputs[rows++]);
            }
    }
    dia_network_forward(emulator->model->network, inputs[0], rows, scaled[0]);
    for (int i = 0; i < OUTPUTS; i++) {
        const DiaVariable *variable = &emulator->model->outputs[i];
        for (int row = 0; row < rows; row++)
            outputs[row][i] = variable->centre + variable->half * scaled[row][i];
    }
}

DIA_VECTORISED static void interpolate(const DiaEmulator *emulator, const DiaSetting *setting,
                                       double *outputs)
{
    double place[DIA_SETTING_COUNT], sums[OUTPUTS] = {0};
    place_of(setting, place);
    for (int solve = 0; solve < emulator->count; solve++) {
        double share = covariance(emulator->places[0], place, emulator->places[solve]);
        for (int i = 0; i < OUTPUTS; i++)
            sums[i] += share * emulator->weights[solve][i];
    }
    memcpy(outputs, sums, sizeof sums);
}

static void rows_from_solves(const DiaEmulator *emulator, const DiaSetting *settings, int count, guint sloped,
                             double (*outputs)[OUTPUTS])
{
    for (int sample = 0; sample < count; sample++) {
        interpolate(emulator, &settings[sample], *outputs++);
        for (int i = 0; i < DIA_SETTING_COUNT; i++)
            if (sloped >> i & 1) {
                DiaSetting moved = settings[sample];
                moved.at[i] += step_along(&moved, i);
                interpolate(emulator, &moved, *outputs++);
            }
    }
}

void dia_emulator_respond(const DiaEmulator *emulator, const DiaSetting *settings, int count, guint sloped,
                          DiaEmulation *responses)
{
    double rows[MOST_ROWS][OUTPUTS];
    (emulator->model ? rows_from_network : rows_from_solves)(emulator, settings, count, sloped, rows);
    memset(responses, 0, count * sizeof *responses);
    for (int sample = 0, row = 0; sample < count; sample++) {
        DiaJet *jets = responses[sample].outputs;
        const double *first = rows[row++];
        for (int k = 0; k < OUTPUTS; k++)
            jets[k][0] = first[k] + emulator->offsets[k];
        for (int i = 0; i < DIA_SETTING_COUNT; i++) {
            if (!(sloped >> i & 1))
                continue;
            double per_step = 1 / step_along(&settings[sample], i);
            for (int k = 0; k < OUTPUTS; k++)
                jets[k][1 + i] = (rows[row][k] - first[k]) * per_step;
            row++;
        }
    }
}
