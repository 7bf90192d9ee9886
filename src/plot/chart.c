/* Building a chart. */
#include "base/i18n.h"
#include "plot/chart-private.h"

static void add_rows(const DiaFigure *figure, GArray *rows)
{
    const DiaChart *chart = (const DiaChart *)figure;
    for (guint l = 0; l < chart->layers->len; l++) {
        const DiaLayer *layer = dia_chart_layer(chart, l);
        const double *arrays[DIA_CELL_COUNT] = {layer->x,      layer->y,     layer->x_low,
                                                layer->x_high, layer->y_low, layer->y_high};
        for (gsize i = 0; i < layer->count; i++) {
            DiaFigureRow row = {.series = layer->label};
            for (int cell = 0; cell < DIA_CELL_COUNT; cell++)
                row.cells[cell] = dia_layer_at(arrays[cell], i);
            double place = round(row.cells[DIA_CELL_X]);
            if (place >= 0 && place < chart->x.category_count)
                row.category = chart->x.axis.categories[(int)place];
            g_array_append_val(rows, row);
        }
    }
}

static void clear(DiaFigure *figure)
{
    g_array_unref(((DiaChart *)figure)->layers);
}

static DiaChartAxis keep_axis(DiaFigure *figure, const DiaAxis *given)
{
    DiaChartAxis kept = {*given, .least = INFINITY, .most = -INFINITY};
    kept.axis.label = dia_figure_keep_text(figure, given->label);
    kept.axis.unit = dia_figure_keep_text(figure, given->unit);
    kept.axis.name = dia_figure_keep_text(figure, given->name);
    kept.title = dia_figure_keep(figure, dia_text_with_unit(given->label, given->unit));
    if (given->categories) {
        kept.category_count = MIN(g_strv_length((char **)given->categories), DIA_MAX_TICKS);
        const char **names = dia_figure_keep(figure, g_new0(const char *, kept.category_count + 1));
        for (int i = 0; i < kept.category_count; i++)
            names[i] = dia_figure_keep_text(figure, given->categories[i]);
        kept.axis.categories = names;
    }
    return kept;
}

static char *describe(const DiaChart *chart)
{
    const char *x = chart->x.title, *y = chart->y.title;
    /* Translators: what a chart's vertical axis shows, then its horizontal axis. */
    g_autofree char *axes = x && y ? g_strdup_printf(_("%s against %s"), y, x) : g_strdup(x ?: y ?: "");
    return chart->figure.title ? g_strdup_printf("%s: %s", chart->figure.title, axes)
                               : g_steal_pointer(&axes);
}

DiaFigure *dia_chart_new(const char *title, const DiaAxis *x, const DiaAxis *y)
{
    static const DiaFigureClass class = {.draw = dia_chart_draw,
                                         .probe = dia_chart_probe,
                                         .mark_count = dia_chart_mark_count,
                                         .mark = dia_chart_mark,
                                         .add_rows = add_rows,
                                         .clear = clear};
    DiaChart *chart = dia_figure_alloc(&class, sizeof(DiaChart));
    DiaFigure *figure = &chart->figure;
    figure->title = dia_figure_keep_text(figure, title);
    chart->x = keep_axis(figure, x);
    chart->y = keep_axis(figure, y);
    chart->layers = g_array_new(FALSE, FALSE, sizeof(DiaLayer));
    figure->x_name = chart->x.axis.name ?: figure->x_name;
    figure->y_name = chart->y.axis.name ?: figure->y_name;
    figure->description = dia_figure_keep(figure, describe(chart));
    return figure;
}

static void span(DiaChartAxis *axis, double value)
{
    /* The limit leaves room to subtract and to round outward without overflow. */
    if (fabs(value) < 1e150 && (!axis->axis.log || value > 1e-150)) {
        axis->least = MIN(axis->least, value);
        axis->most = MAX(axis->most, value);
    }
}

static void keep_array(DiaChart *chart, const double **array, gsize count, DiaChartAxis *axis)
{
    if (!*array)
        return;
    *array = dia_figure_keep(&chart->figure, g_memdup2(*array, count * sizeof(double)));
    for (gsize i = 0; i < count; i++)
        span(axis, (*array)[i]);
}

void dia_chart_add(DiaFigure *figure, const DiaLayer *layer)
{
    DiaChart *chart = (DiaChart *)figure;
    DiaLayer kept = *layer;
    kept.label = dia_figure_keep_text(figure, layer->label);
    DiaChartAxis ignored = {0}, *y = kept.overflows ? &ignored : &chart->y;
    DiaChartAxis *across = kept.overflows ? &ignored : &chart->x;
    keep_array(chart, &kept.x, kept.count, &chart->x);
    keep_array(chart, &kept.x_low, kept.count, across);
    keep_array(chart, &kept.x_high, kept.count, across);
    keep_array(chart, &kept.y, kept.count, y);
    keep_array(chart, &kept.y_low, kept.count, y);
    keep_array(chart, &kept.y_high, kept.count, y);
    if (kept.kind == DIA_LAYER_BARS)
        span(&chart->y, 0);
    for (gsize i = 0; kept.kind == DIA_LAYER_BARS && !kept.x_low && i < kept.count; i++) {
        span(&chart->x, kept.x[i] - DIA_BAR_WIDTH / 2);
        span(&chart->x, kept.x[i] + DIA_BAR_WIDTH / 2);
    }
    chart->identity |= kept.kind == DIA_LAYER_IDENTITY;
    g_array_append_val(chart->layers, kept);
}

void dia_chart_add_histogram(DiaFigure *figure, const double *values, gsize count)
{
    DiaChartAxis range = {((DiaChart *)figure)->x.axis, .least = INFINITY, .most = -INFINITY};
    for (gsize i = 0; i < count; i++)
        span(&range, values[i]);
    if (range.least > range.most)
        return;
    int bins = range.least == range.most ? 1 : CLAMP((int)(2 * cbrt((double)count)), 5, 60); /* Rice's rule */
    DiaScale scale = {.low = range.least, .high = range.most, .log = range.axis.log, .to = bins};
    dia_scale_choose_ticks(&scale, 3, FALSE, FALSE); /* gives one value alone some width */

    g_autofree double *numbers = g_new0(double, 3 * bins + 1);
    double *centres = numbers, *counts = numbers + bins, *edges = counts + bins;
    for (gsize i = 0; i < count; i++)
        if (values[i] >= range.least && values[i] <= range.most)
            counts[CLAMP((int)dia_scale_place(&scale, values[i]), 0, bins - 1)]++;
    for (int i = 0; i <= bins; i++)
        edges[i] = dia_scale_value(&scale, i);
    for (int i = 0; i < bins; i++)
        centres[i] = dia_scale_value(&scale, i + 0.5);
    dia_chart_add(figure, &(DiaLayer){DIA_LAYER_BARS, NULL, bins, centres, counts, .x_low = edges,
                                      .x_high = edges + 1});
}

void dia_chart_set_note(DiaFigure *figure, const char *text)
{
    ((DiaChart *)figure)->note = dia_figure_keep_text(figure, text);
}

void dia_chart_set_caveat(DiaFigure *figure, const char *text)
{
    dia_figure_set_heading(figure, NULL, text);
}
