#include "study/sample.h"

#include "base/error.h"
#include "learn/beat-space.h"
#include "learn/score.h"
#include "plot/beat-figures.h"
#include "plot/chart.h"
#include "plot/text.h"
#include "study/learning-figures.h"

#include <math.h>

static double value_of(const DiaDataset *one_row, const char *name)
{
    int column = dia_dataset_column(one_row, name);
    return column < 0 ? NAN : one_row->values[column];
}

/* Returns whether the row has any parameter. */
static gboolean take_parameters(DiaQuery *query, const DiaDataset *one_row)
{
    gboolean any = FALSE;
    for (int i = 0; i < DIA_QUERY_PARAMETERS; i++) {
        double value = value_of(one_row, dia_query_parameter(i)->name);
        if (!isnan(value))
            *dia_query_value(query, i) = value;
        any |= !isnan(value);
    }
    return any;
}

/* Whichever description of the curve the network gives. */
static void add_answer(DiaFigure *chart, const char *label, DiaQuery query, const DiaDataset *answer)
{
    DiaQuadratic quadratic = {value_of(answer, "d"), value_of(answer, "q"), value_of(answer, "c")};
    DiaPowerLaw law = {value_of(answer, "alpha"), value_of(answer, "beta")};
    double unloaded_ml = dia_shape_cavity_ml(&query.shape), mmhg[] = {2, 4, 6, 8}, ml[G_N_ELEMENTS(mmhg)];
    gsize points = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(mmhg); i++) {
        g_autofree char *name = g_strdup_printf("ratio%d", (int)mmhg[i]);
        mmhg[points] = mmhg[i];
        ml[points] = unloaded_ml * value_of(answer, name);
        points += !isnan(ml[points]);
    }
    if (points)
        dia_chart_add(chart, &(DiaLayer){DIA_LAYER_POINTS, label, points, ml, mmhg});
    if (!isnan(quadratic.d + quadratic.q + quadratic.c))
        dia_protocol_chart_add_quadratic(chart, label, &quadratic, unloaded_ml);
    if (!isnan(law.alpha + law.beta))
        dia_protocol_chart_add_power_law(chart, label, &law, unloaded_ml);

    g_autoptr(DiaFilling) filling = take_parameters(&query, answer) ? dia_protocol_solve(&query, NULL) : NULL;
    if (filling) {
        DiaProtocolCurve curve = dia_protocol_curve(filling);
        g_autofree char *solved = g_strdup_printf(_("Solved with the answer of %s"), label);
        dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, solved, DIA_PROTOCOL_STEPS + 1, curve.volume_ml,
                                         curve.pressure_mmhg});
    }
}

/* Its loop, and the two volumes that the network gives, if it does. */
static DiaSample *open_beat(const DiaModel *model, const DiaDataset *dataset, gsize row, GError **error)
{
    g_autoptr(DiaDataset) given = dia_dataset_select(dataset, dataset->space.columns, &(guint32){row}, 1);
    g_autoptr(DiaDataset) answer = dia_model_apply(model, given);
    g_autoptr(DiaHeartbeat) heartbeat = dia_beat_space_solve(given->values, error);
    if (!heartbeat)
        return NULL;
    DiaBeatPlot plot = {.heartbeat = heartbeat, .label = _("Finite elements")};
    dia_beat_axes_hold(&plot.axes, &heartbeat->beat);
    DiaSample sample = {dia_filling_ref(heartbeat->original),
                        dia_beat_figures[DIA_BEAT_FIGURE_LOOP].make(&plot)};
    double volumes_ml[] = {value_of(answer, "edv_ml"), value_of(answer, "esv_ml")};
    if (!isnan(volumes_ml[0] + volumes_ml[1]))
        dia_chart_add(sample.curves, &(DiaLayer){DIA_LAYER_X_SPAN, _("Network"), 2, volumes_ml, .series = 3});
    return g_memdup2(&sample, sizeof sample);
}

DiaSample *dia_sample_open(const DiaModel *model, const DiaDataset *dataset, gsize row, GError **error)
{
    if (dia_space_beats(&dataset->space))
        return open_beat(model, dataset, row, error);
    if (!dataset->space.name || !dia_space_is_papers(&dataset->space))
        return dia_fail_null(error, DIA_ERROR_INPUT,
                             _("The rows of this dataset are not unloaded ventricles."));
    g_autoptr(DiaDataset) given = dia_dataset_select(dataset, dataset->names, &(guint32){row}, 1);
    g_autoptr(DiaDataset) answer = dia_model_apply(model, given);
    DiaQuery query = dia_query_default();
    take_parameters(&query, given);
    DiaFilling *filling = dia_protocol_solve(&query, error);
    if (!filling)
        return NULL;
    DiaProtocolCurve curve = dia_protocol_curve(filling);
    DiaSample sample = {filling, dia_protocol_chart(NULL, &curve)};
    add_answer(sample.curves, model->name, query, answer);
    return g_memdup2(&sample, sizeof sample);
}

void dia_sample_free(DiaSample *sample)
{
    dia_filling_unref(sample->filling);
    dia_figure_unref(sample->curves);
    g_free(sample);
}

char *dia_sample_describe(const DiaModel *model, const DiaDataset *dataset, gsize row)
{
    g_autoptr(DiaDataset) given = dia_dataset_select(dataset, dataset->names, &(guint32){row}, 1);
    g_autoptr(DiaDataset) answer = dia_model_apply(model, given);
    GString *text = g_string_new(NULL);
    char truth[DIA_NUMBER_TEXT_SIZE], predicted[DIA_NUMBER_TEXT_SIZE];
    for (int i = 0; i < model->input_count; i++) {
        const char *name = model->inputs[i].range.name;
        if (i > 0)
            g_string_append(text, i % 3 ? "   " : "\n");
        g_string_append_printf(text, "%s = %s", name, dia_text_of_number(truth, value_of(given, name), 3));
    }
    for (int i = 0; i < answer->columns; i++) {
        g_string_append_c(text, '\n');
        g_string_append_printf(text, _("%s is %s, predicted %s"), answer->names[i],
                               dia_text_of_number(truth, value_of(given, answer->names[i]), 4),
                               dia_text_of_number(predicted, answer->values[i], 4));
    }
    return g_string_free(text, FALSE);
}
