/* Closer looks at a chart. */
#include "plot/chart-private.h"

#define NARROWEST_SHARE 1e-6 /* of the values' size */

static gboolean zoom_axis(DiaAxis *axis, const DiaScale *scale, double factor, double about, double moved)
{
    axis->low = dia_scale_value(scale, about + (scale->from - moved - about) / factor);
    axis->high = dia_scale_value(scale, about + (scale->to - moved - about) / factor);
    axis->fixed = TRUE;
    return !axis->categories && isfinite(axis->high - axis->low) &&
           axis->high - axis->low > NARROWEST_SHARE * fabs(axis->high);
}

DiaFigure *dia_chart_zoom(const DiaFigure *figure, const DiaCanvas *canvas, double factor, double x, double y,
                          double dx, double dy)
{
    if (figure->class->draw != dia_chart_draw)
        return NULL;
    const DiaChart *chart = (const DiaChart *)figure;
    DiaChartLayout layout = dia_chart_lay_out(chart, canvas);
    DiaAxis across = chart->x.axis, upward = chart->y.axis;
    return zoom_axis(&across, &layout.x, factor, x, dx) && zoom_axis(&upward, &layout.y, factor, y, dy)
               ? dia_chart_new(NULL, &across, &upward)
               : NULL;
}

gboolean dia_charts_alike(const DiaFigure *one, const DiaFigure *other)
{
    const DiaChart *a = (const DiaChart *)one, *b = (const DiaChart *)other;
    return one->class->draw == dia_chart_draw && other->class == one->class &&
           g_strcmp0(a->x.title, b->x.title) == 0 && g_strcmp0(a->y.title, b->y.title) == 0;
}
