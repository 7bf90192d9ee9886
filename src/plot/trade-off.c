/* The materials that the evidence allows. A long, slanted cloud is two parameters standing in for each other.
 */
#include "base/i18n.h"
#include "plot/chart.h"
#include "plot/figure-class.h"
#include "plot/figures.h"

static DiaAxis axis_of(int index)
{
    const DiaParameter *parameter = &dia_material_parameters[index];
    return (DiaAxis){parameter->symbol,
                     parameter->unit,
                     parameter->name,
                     .log = TRUE,
                     .low = parameter->slider_low,
                     .high = parameter->slider_high};
}

static DiaFigure *pair(const DiaEstimate *estimate, int across, int upward, gboolean listed)
{
    DiaAxis x = axis_of(across), y = axis_of(upward);
    DiaFigure *chart = dia_chart_new(NULL, &x, &y);
    dia_chart_add(chart,
                  &(DiaLayer){DIA_LAYER_SCATTER, _("Materials that fit"), DIA_SHOWN_SAMPLES,
                              estimate->samples[across], estimate->samples[upward], .unlisted = !listed});
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_POINTS, _("Estimate"), 1, &estimate->material.values[across],
                                     &estimate->material.values[upward], .series = 1, .unlisted = !listed});
    return chart;
}

DiaFigure *dia_figure_trade_off(const DiaEstimate *estimate, int across, int upward, const char *caveat)
{
    if (across >= 0) {
        DiaFigure *chart = pair(estimate, across, upward, TRUE);
        dia_chart_set_caveat(chart, caveat);
        return chart;
    }
    static const int pairs[][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}};
    DiaFigure *panels[G_N_ELEMENTS(pairs)];
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
        panels[i] = pair(estimate, pairs[i][0], pairs[i][1], FALSE);
    DiaFigure *grid = dia_figure_grid(panels, G_N_ELEMENTS(pairs), 0);
    dia_figure_set_heading(grid, _("Each dot is a material that fits"), caveat);
    return grid;
}
