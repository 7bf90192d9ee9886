#include "study/learning-figures.h"

#include "base/i18n.h"
#include "circulation/measure.h"
#include "io/table.h"
#include "learn/score.h"
#include "plot/chart.h"
#include "plot/text.h"

#include <math.h>

#define MOST_PANELS 12
#define MOST_LOSSES 1000 /* more would only thicken the line */
#define CURVE_POINTS 65

const char *dia_column_label(const char *name)
{
    int measure = dia_beat_measure_find(name);
    return measure < 0 ? name : _(dia_beat_measures[measure].label);
}

static const char *column_unit(const char *name)
{
    int measure = dia_beat_measure_find(name);
    if (measure >= 0) /* a dataset has shares, not percentages */
        return g_str_equal(dia_beat_measures[measure].unit, "%") ? NULL : dia_beat_measures[measure].unit;
    static const char *const units[][2] = {
        {"d", "mmHg/mL²"}, {"q", "mmHg/mL"}, {"c", "mmHg"}, {"alpha", "mmHg"}, {"v0", "mL"}};
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_str_equal(name, units[i][0]))
            return units[i][1];
    return dia_query_index(name) >= 0 ? dia_query_parameter(dia_query_index(name))->unit : NULL;
}

DiaFigure *dia_figure_distributions(const DiaDataset *dataset, gsize rows)
{
    const char *const *names = dia_dataset_column(dataset, "d") >= 0
                                   ? DIA_NAMES("d", "q", "c", "alpha", "beta", "v0")
                                   : dataset->names + MAX(dataset->columns - 6, 0);
    DiaFigure *panels[MOST_PANELS];
    int count = 0;
    for (; *names; names++) {
        if (dia_dataset_column(dataset, *names) < 0)
            continue;
        g_autofree double *values = dia_dataset_values(dataset, *names);
        panels[count] =
            dia_chart_new(NULL, &(DiaAxis){dia_column_label(*names), column_unit(*names), *names},
                          &(DiaAxis){_("Samples"), NULL, "samples", .zero = TRUE, .integer = TRUE});
        dia_chart_add_histogram(panels[count++], values, rows);
    }
    return dia_figure_grid(panels, count, 0);
}

DiaFigure *dia_figure_loss(const char *network, const DiaEpoch *losses, int count, int epochs)
{
    double x[MOST_LOSSES], training[MOST_LOSSES], validation[MOST_LOSSES];
    int points = 0, stride = (epochs + MOST_LOSSES - 1) / MOST_LOSSES;
    for (int epoch = (epochs - 1) % stride; epoch < count; epoch += stride, points++) {
        x[points] = epoch + 1;
        training[points] = 100 * losses[epoch].training;
        validation[points] = 100 * losses[epoch].validation;
    }
    g_autofree char *title = g_strdup_printf(_("Loss of %s"), network);
    DiaFigure *chart =
        dia_chart_new(title, &(DiaAxis){_("Epoch"), NULL, "epoch", .high = epochs, .integer = TRUE},
                      &(DiaAxis){_("Error of the scaled outputs"), "%", "loss_percent", .log = TRUE});
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, _("Validation"), points, x, validation, .series = 1});
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, _("Training"), points, x, training});
    return chart;
}

DiaFigure *dia_figure_widths(const char *network, const DiaSearch *search)
{
    g_autofree char *title = g_strdup_printf(_("Widths of %s"), network);
    DiaFigure *chart = dia_chart_new(
        title, &(DiaAxis){_("Width"), NULL, "width", .high = DIA_SEARCH_WIDEST, .integer = TRUE},
        &(DiaAxis){_("Cross-validated NMAE"), "%", "nmae_percent", .log = TRUE});
    for (int layer = 0; layer < 2 && search->tried[layer].count; layer++) {
        double errors[DIA_SEARCH_WIDEST], low[DIA_SEARCH_WIDEST], high[DIA_SEARCH_WIDEST];
        for (int i = 0; i < search->tried[layer].count; i++) {
            errors[i] = 100 * search->tried[layer].errors[i];
            low[i] = errors[i] - 100 * search->tried[layer].standard_errors[i];
            high[i] = 2 * errors[i] - low[i];
        }
        const char *label = layer ? _("Second layer") : _("First layer");
        dia_chart_add(chart, &(DiaLayer){DIA_LAYER_POINTS, label, search->tried[layer].count,
                                         search->tried[layer].widths, errors, .y_low = low, .y_high = high,
                                         .series = layer});
        double chosen = search->architecture.widths[layer];
        if (layer < search->layer)
            dia_chart_add(chart, &(DiaLayer){DIA_LAYER_X_SPAN, label, 1, &chosen, .series = layer});
    }
    return chart;
}

DiaFigure *dia_figure_predictions(const DiaModel *model, const DiaDataset *test)
{
    g_autoptr(DiaDataset) outputs = dia_model_apply(model, test);
    DiaFigure *panels[MOST_PANELS];
    int count = MIN(outputs->columns, MOST_PANELS);
    for (int i = 0; i < count; i++) {
        const char *name = outputs->names[i];
        g_autofree double *truth = dia_dataset_values(test, name),
                          *predicted = dia_dataset_values(outputs, name);
        g_autofree char *title = dia_text_with_unit(dia_column_label(name), column_unit(name));
        panels[i] = dia_chart_new(title, &(DiaAxis){_("True"), NULL, "true"},
                                  &(DiaAxis){_("Predicted"), NULL, "predicted"});
        dia_chart_add(panels[i], &(DiaLayer){DIA_LAYER_SCATTER, NULL, test->rows, truth, predicted});
        dia_chart_add(panels[i], &(DiaLayer){DIA_LAYER_IDENTITY, .series = DIA_SERIES_MUTED});
        g_autofree char *note =
            g_strdup_printf(_("NMAE %.2g%%\nR² %.4f"), 100 * model->test[i].nmae, model->test[i].r2);
        dia_chart_set_note(panels[i], note);
    }
    return dia_figure_grid(panels, count, 0);
}

DiaFigure *dia_protocol_chart(const char *title, const DiaProtocolCurve *solved)
{
    DiaFigure *chart = dia_chart_new(title, &(DiaAxis){_("Volume"), "mL", "volume_ml"},
                                     &(DiaAxis){_("Pressure"), "mmHg", "pressure_mmhg", .zero = TRUE});
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_POINTS, _("Finite elements"), DIA_PROTOCOL_STEPS + 1,
                                     solved->volume_ml, solved->pressure_mmhg, .series = DIA_SERIES_INK,
                                     .hollow = TRUE});
    return chart;
}

void dia_protocol_chart_add_quadratic(DiaFigure *chart, const char *label, const DiaQuadratic *quadratic,
                                      double unloaded_ml)
{
    double mmhg[CURVE_POINTS], ml[CURVE_POINTS];
    double last_ml = dia_quadratic_volume_ml(quadratic, DIA_PROTOCOL_MMHG);
    for (int i = 0; i < CURVE_POINTS; i++) {
        ml[i] = unloaded_ml + (last_ml - unloaded_ml) * i / (CURVE_POINTS - 1);
        mmhg[i] = dia_quadratic_mmhg(quadratic, ml[i]);
    }
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, label, CURVE_POINTS, ml, mmhg});
}

void dia_protocol_chart_add_power_law(DiaFigure *chart, const char *label, const DiaPowerLaw *law,
                                      double unloaded_ml)
{
    double mmhg[CURVE_POINTS], ml[CURVE_POINTS], filled = pow(DIA_PROTOCOL_MMHG / law->alpha, 1 / law->beta);
    for (int i = 0; i < CURVE_POINTS; i++) {
        ml[i] = unloaded_ml * (1 + filled * i / (CURVE_POINTS - 1));
        mmhg[i] = dia_power_law_mmhg(law, unloaded_ml, ml[i]);
    }
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, label, CURVE_POINTS, ml, mmhg, .series = 1});
}

DiaFigure *dia_figure_curve_fits(const DiaFilling *filling)
{
    DiaProtocolCurve curve = dia_protocol_curve(filling);
    DiaFigure *chart = dia_protocol_chart(_("Two descriptions of one curve"), &curve);
    dia_protocol_chart_add_quadratic(chart, _("Quadratic"), &curve.quadratic, curve.volume_ml[0]);
    dia_protocol_chart_add_power_law(chart, _("Power law"), &curve.power, curve.volume_ml[0]);
    return chart;
}
