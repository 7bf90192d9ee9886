/* What the files that make up a chart share. */
#pragma once

#include "plot/chart.h"
#include "plot/figure-class.h"
#include "plot/scale.h"

typedef struct {
    DiaAxis axis;
    const char *title; /* the label with its unit */
    int category_count;
    double least, most; /* of the data; infinite while there are none */
} DiaChartAxis;

typedef struct {
    DiaFigure figure;
    const char *note;
    DiaChartAxis x, y;
    GArray *layers; /* DiaLayer */
    gboolean identity;
} DiaChart;

static inline const DiaLayer *dia_chart_layer(const DiaChart *chart, guint index)
{
    return &g_array_index(chart->layers, DiaLayer, index);
}

static inline double dia_layer_at(const double *array, gsize index)
{
    return array ? array[index] : NAN;
}

#define DIA_BAR_WIDTH 0.7 /* in x, of a bar that has only a centre */

/* Where everything lies on one canvas. The data's area is x.from … x.to by y.to … y.from. */
typedef struct {
    const DiaTheme *theme;
    DiaScale x, y;
    double legend_top;
} DiaChartLayout;

/* chart-layout.c */
DiaChartLayout dia_chart_lay_out(const DiaChart *chart, const DiaCanvas *canvas);
const char *dia_chart_tick_text(const DiaChartAxis *axis, const DiaScale *scale, int tick,
                                char text[DIA_NUMBER_TEXT_SIZE]);

/* Returns its height, and only measures if `cr` is NULL. */
double dia_chart_legend(const DiaChart *chart, cairo_t *cr, const DiaCanvas *canvas, double top);

/* chart-draw.c */
void dia_chart_draw(const DiaFigure *figure, cairo_t *cr, const DiaCanvas *canvas);

/* chart-probe.c */
void dia_chart_probe(const DiaFigure *figure, const DiaCanvas *canvas, double x, double y, DiaHit *hit);
gsize dia_chart_mark_count(const DiaFigure *figure);
void dia_chart_mark(const DiaFigure *figure, const DiaCanvas *canvas, gsize mark, DiaHit *hit);

/* series.c */
DiaColour dia_series_colour(const DiaTheme *theme, int series);

/* A circle, a diamond, a square, or a triangle that points up or down. It reaches at most this far: */
#define DIA_MARKER_REACH 1.35
void dia_marker_trace(cairo_t *cr, int series, double x, double y, double radius);

/* layers.c */
void dia_layer_draw(const DiaLayer *layer, cairo_t *cr, const DiaChartLayout *layout);
void dia_layer_draw_key(const DiaLayer *layer, cairo_t *cr, const DiaTheme *theme, double x, double y,
                        double width);

/* scatter.c */
void dia_scatter_draw(const DiaLayer *layer, cairo_t *cr, const DiaChartLayout *layout);
