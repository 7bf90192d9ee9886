#include "learn/coding.h"

#include "base/error.h"

#include <lapacke.h>
#include <math.h>
#include <string.h>

#define CODING_MMHG (DIA_PROTOCOL_MMHG / 2)
#define CHUNK_ROWS 1024
#define RIDGE 1e-9 /* keeps whitening finite when one input repeats another */

/* Positions in a row. */
typedef struct {
    int shape[DIA_SHAPE_COUNT], quadratic[3];
} Places;

static gboolean find_places(const DiaModel *model, Places *places)
{
    gboolean found = TRUE, as_inputs = dia_model_input(model, "d") >= 0;
    for (int i = 0; i < DIA_SHAPE_COUNT; i++)
        found &= (places->shape[i] = dia_model_input(model, dia_shape_parameters[i].name)) >= 0;
    for (int i = 0; i < 3; i++) {
        const char *name = (const char *[]){"d", "q", "c"}[i];
        int index = as_inputs ? dia_model_input(model, name) : dia_model_output(model, name);
        places->quadratic[i] = as_inputs ? index : model->input_count + index;
        found &= index >= 0;
    }
    return found;
}

gboolean dia_coding_suits_quadratic(const DiaModel *model)
{
    Places places;
    return find_places(model, &places);
}

static double cavity_ml(const Places *places, const double *row)
{
    DiaShape shape;
    for (int i = 0; i < DIA_SHAPE_COUNT; i++)
        shape.values[i] = row[places->shape[i]];
    return dia_shape_cavity_ml(&shape);
}

static gboolean code_quadratic(const Places *places, double *row)
{
    const int *at = places->quadratic;
    DiaQuadratic curve = {row[at[0]], row[at[1]], row[at[2]]};
    double unloaded = cavity_ml(places, row), volume = dia_quadratic_volume_ml(&curve, CODING_MMHG);
    double slope = 2 * curve.d * volume + curve.q;
    row[at[0]] = log(volume / unloaded);
    row[at[1]] = log(slope * unloaded);
    row[at[2]] = curve.d / (slope * slope);
    return isfinite(row[at[0]] + row[at[1]] + row[at[2]]);
}

static void decode_quadratic(const Places *places, double *row)
{
    const int *at = places->quadratic;
    double unloaded = cavity_ml(places, row), volume = unloaded * exp(row[at[0]]);
    double slope = exp(row[at[1]]) / unloaded, d = row[at[2]] * slope * slope;
    row[at[0]] = d;
    row[at[1]] = slope - 2 * d * volume;
    row[at[2]] = CODING_MMHG - slope * volume + d * volume * volume;
}

static double transform(const DiaVariable *variable, double value)
{
    return variable->transform == DIA_TRANSFORM_LOG     ? log(value)
           : variable->transform == DIA_TRANSFORM_ASINH ? asinh(value / variable->knee)
                                                        : value;
}

static double scale(const DiaVariable *variable, double value)
{
    return (transform(variable, value) - variable->centre) / variable->half;
}

static double unscale(const DiaVariable *variable, double scaled)
{
    double value = variable->centre + variable->half * scaled;
    return variable->transform == DIA_TRANSFORM_LOG     ? exp(value)
           : variable->transform == DIA_TRANSFORM_ASINH ? variable->knee * sinh(value)
                                                        : value;
}

static gboolean fit_variable(DiaVariable *variable, const double *values, gsize stride, gsize count,
                             gboolean choose, GError **error)
{
    double low = INFINITY, high = -INFINITY, size = 0;
    for (gsize i = 0; i < count; i++) {
        low = MIN(low, values[i * stride]);
        high = MAX(high, values[i * stride]);
        size += fabs(values[i * stride]) / count;
    }
    if (choose && variable->transform == DIA_TRANSFORM_NONE && low > 0 && high > 1.5 * low)
        variable->transform = DIA_TRANSFORM_LOG;
    if (variable->transform == DIA_TRANSFORM_LOG && low <= 0)
        return dia_fail(error, DIA_ERROR_INPUT, _("“%s” goes down to %g, so it has no logarithm."),
                        variable->range.name, low);
    if (!(variable->knee > 0))
        variable->knee = size > 0 ? size / 2 : 1;
    low = transform(variable, low);
    high = transform(variable, high);
    variable->centre = (high + low) / 2;
    variable->half = high > low ? (high - low) / 2 : 1;
    return isfinite(variable->centre + variable->half * variable->half) ||
           dia_fail(error, DIA_ERROR_INPUT, _("“%s” has values too large to train on."),
                    variable->range.name);
}

/* The inverse of the covariance's Cholesky factor, scaled to the variance of an even spread over −1 … 1. */
static double *fit_whitening(const DiaModel *model, const double *rows, gsize count)
{
    int n = model->input_count, stride = n + model->output_count;
    double means[DIA_MAX_VARIABLES] = {0}, x[DIA_MAX_VARIABLES];
    g_autofree double *matrix = g_new0(double, n *(n + 1));
    for (gsize row = 0; row < count; row++) {
        for (int i = 0; i < n; i++) {
            x[i] = scale(&model->inputs[i], rows[row * stride + i]);
            means[i] += x[i] / count;
            for (int j = 0; j <= i; j++)
                matrix[i * (n + 1) + j] += x[i] * x[j] / count;
        }
    }
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            matrix[i * (n + 1) + j] = 3 * (matrix[i * (n + 1) + j] - means[i] * means[j]) + (i == j) * RIDGE;
    if (LAPACKE_dpotrf(LAPACK_ROW_MAJOR, 'L', n, matrix, n + 1) != 0 ||
        LAPACKE_dtrtri(LAPACK_ROW_MAJOR, 'L', 'N', n, matrix, n + 1) != 0)
        return NULL;
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            matrix[i * (n + 1) + n] -= matrix[i * (n + 1) + j] * means[j];
    return g_steal_pointer(&matrix);
}

gboolean dia_coding_fit(DiaModel *model, const double *rows, gsize count, gboolean automatic, GError **error)
{
    int inputs = model->input_count, stride = inputs + model->output_count;
    g_autofree double *coded = g_memdup2(rows, count * stride * sizeof *rows);
    Places places;
    model->quadratic_coding = find_places(model, &places) && automatic;
    for (gsize row = 0; row < count && model->quadratic_coding; row++)
        model->quadratic_coding = code_quadratic(&places, coded + row * stride);
    if (model->quadratic_coding)
        rows = coded;

    for (int i = 0; i < stride; i++) {
        DiaVariable *variable = i < inputs ? &model->inputs[i] : &model->outputs[i - inputs];
        gboolean is_coded = model->quadratic_coding && (i == places.quadratic[0] ||
                                                        i == places.quadratic[1] || i == places.quadratic[2]);
        if (is_coded)
            variable->transform = DIA_TRANSFORM_NONE;
        if (!fit_variable(variable, rows + i, stride, count, automatic && !is_coded, error))
            return FALSE;
    }
    model->whitening = automatic ? fit_whitening(model, rows, count) : NULL;
    return TRUE;
}

static void encode_inputs(const DiaModel *model, double *row, float *coded)
{
    int n = model->input_count;
    for (int i = 0; i < n; i++)
        coded[i] = row[i] = scale(&model->inputs[i], row[i]);
    for (int i = 0; model->whitening && i < n; i++) {
        const double *weights = model->whitening + i * (n + 1);
        double sum = weights[n];
        for (int j = 0; j <= i; j++)
            sum += weights[j] * row[j];
        coded[i] = sum;
    }
}

void dia_coding_encode(const DiaModel *model, const double *rows, gsize stride, gsize count, float *coded,
                       gsize coded_stride, int outputs_at)
{
    int inputs = model->input_count, outputs = outputs_at ? model->output_count : 0;
    Places places;
    gboolean quadratic =
        model->quadratic_coding && find_places(model, &places) && places.quadratic[0] < inputs + outputs;
    for (gsize i = 0; i < count; i++, coded += coded_stride) {
        double row[2 * DIA_MAX_VARIABLES];
        memcpy(row, rows + i * stride, (inputs + outputs) * sizeof *row);
        if (quadratic)
            code_quadratic(&places, row);
        encode_inputs(model, row, coded);
        for (int j = 0; j < outputs; j++)
            coded[outputs_at + j] = scale(&model->outputs[j], row[inputs + j]);
    }
}

/* coded[count][output] to outputs[count][output], for these inputs[count][input]. */
static void decode(const DiaModel *model, const double *inputs, const float *coded, gsize count,
                   double *outputs)
{
    int n = model->input_count, m = model->output_count;
    Places places;
    gboolean quadratic = model->quadratic_coding && find_places(model, &places) && places.quadratic[0] >= n;
    for (gsize i = 0; i < count; i++) {
        for (int j = 0; j < m; j++)
            outputs[i * m + j] = unscale(&model->outputs[j], coded[i * m + j]);
        if (quadratic) {
            double row[2 * DIA_MAX_VARIABLES];
            memcpy(row, inputs + i * n, n * sizeof *row);
            memcpy(row + n, outputs + i * m, m * sizeof *row);
            decode_quadratic(&places, row);
            memcpy(outputs + i * m, row + n, m * sizeof *row);
        }
    }
}

void dia_model_evaluate(const DiaModel *model, const double *inputs, gsize count, double *outputs)
{
    gsize n = model->input_count, m = model->output_count, chunk = MIN(count, CHUNK_ROWS);
    g_autofree float *coded = g_new(float, chunk *(n + m));
    for (gsize first = 0; first < count; first += chunk) {
        gsize rows = MIN(chunk, count - first);
        dia_coding_encode(model, inputs + first * n, n, rows, coded, n, 0);
        dia_network_forward(model->network, coded, rows, coded + chunk * n);
        decode(model, inputs + first * n, coded + chunk * n, rows, outputs + first * m);
    }
}
