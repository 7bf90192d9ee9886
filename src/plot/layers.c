/* How each kind of layer looks, in the chart and in its legend. Lengths are in dia_theme_unit()s. */
#include "plot/chart-private.h"

#define BAND_OPACITY 0.2
#define SPAN_OPACITY 0.14
#define FAINT_OPACITY 0.4
#define BAR_OPACITY 0.75
#define MOST_LARGE_MARKERS 40

static void stroke_series(cairo_t *cr, const DiaTheme *theme, int series, double width)
{
    /* Five patterns against seven colours, so 35 series differ in one or the other. */
    static const double patterns[][4] = {{0}, {5, 4, 5, 4}, {0.1, 4, 0.1, 4}, {8, 4, 0.1, 4}, {11, 4, 11, 4}};
    double unit = dia_theme_unit(theme), dashes[4];
    int pattern = series == DIA_SERIES_MUTED ? 1 : MAX(series, 0) % (int)G_N_ELEMENTS(patterns);
    for (int i = 0; i < 4; i++)
        dashes[i] = patterns[pattern][i] * unit;
    cairo_set_dash(cr, dashes, pattern ? 4 : 0, 0);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, (series == DIA_SERIES_MUTED ? 0.65 : 1) * width * unit);
    dia_colour_use(cr, dia_series_colour(theme, series));
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

static double line_width(const DiaLayer *layer)
{
    if (layer->emphasised)
        return 2.6;
    return layer->kind == DIA_LAYER_LINE ? 1.9 : 1.3;
}

static double marker_radius(const DiaLayer *layer)
{
    if (layer->emphasised)
        return 5.2;
    return layer->count > MOST_LARGE_MARKERS ? 2.4 : 3.6;
}

static void fill_series(cairo_t *cr, const DiaTheme *theme, int series, double opacity)
{
    dia_colour_use(cr, dia_colour_faded(dia_series_colour(theme, series), opacity));
    cairo_fill(cr);
}

static void draw_marker(const DiaLayer *layer, cairo_t *cr, const DiaTheme *theme, double x, double y)
{
    double unit = dia_theme_unit(theme), radius = marker_radius(layer) * unit;
    DiaColour colour = dia_series_colour(theme, layer->series);
    if (layer->draggable && layer->emphasised) {
        cairo_arc(cr, x, y, radius + 3.5 * unit, 0, 2 * G_PI);
        fill_series(cr, theme, layer->series, 0.22);
    }
    dia_marker_trace(cr, layer->series, x, y, layer->hollow ? radius - 0.5 * unit : radius);
    cairo_set_line_width(cr, (layer->hollow ? 1.1 : 1.8) * unit);
    dia_colour_use(cr, layer->hollow ? colour : theme->background);
    cairo_stroke_preserve(cr);
    if (!layer->hollow)
        fill_series(cr, theme, layer->series, 1);
    cairo_new_path(cr);
}

static void trace_segment(cairo_t *cr, double x0, double y0, double x1, double y1)
{
    if (isnan(x0 + y0 + x1 + y1))
        return;
    cairo_move_to(cr, x0, y0);
    cairo_line_to(cr, x1, y1);
}

static double place(const DiaScale *scale, const double *values, gsize index)
{
    return dia_scale_place(scale, dia_layer_at(values, index));
}

static void draw_points(const DiaLayer *layer, cairo_t *cr, const DiaChartLayout *layout)
{
    const DiaScale *xs = &layout->x, *ys = &layout->y;
    double unit = dia_theme_unit(layout->theme), cap = 2.5 * unit;
    for (gsize i = 0; i < layer->count; i++) {
        double x = place(xs, layer->x, i), y = place(ys, layer->y, i);
        double left = place(xs, layer->x_low, i), right = place(xs, layer->x_high, i);
        double low = place(ys, layer->y_low, i), high = place(ys, layer->y_high, i);
        trace_segment(cr, left, y, right, y);
        trace_segment(cr, left, y - cap, left, y + cap);
        trace_segment(cr, right, y - cap, right, y + cap);
        trace_segment(cr, x, low, x, high);
        trace_segment(cr, x - cap, low, x + cap, low);
        trace_segment(cr, x - cap, high, x + cap, high);
    }
    dia_colour_use(cr, dia_colour_faded(dia_series_colour(layout->theme, layer->series), 0.7));
    cairo_set_line_width(cr, 1.1 * unit);
    cairo_stroke(cr);
    for (gsize i = 0; i < layer->count; i++) {
        double x = place(xs, layer->x, i), y = place(ys, layer->y, i);
        if (!isnan(x + y))
            draw_marker(layer, cr, layout->theme, x, y);
    }
}

static void draw_line(const DiaLayer *layer, cairo_t *cr, const DiaChartLayout *layout)
{
    double last_x = NAN, last_y = NAN;
    for (gsize i = 0; i < layer->count; i++) {
        double x = place(&layout->x, layer->x, i), y = place(&layout->y, layer->y, i);
        if (isnan(x + y))
            cairo_new_sub_path(cr);
        else if (fabs(x - last_x) + fabs(y - last_y) < 0.5 && i + 1 < layer->count)
            continue; /* too near the last to be seen */
        else
            cairo_line_to(cr, x, y);
        last_x = x;
        last_y = y;
    }
    if (!layer->faint) {
        stroke_series(cr, layout->theme, layer->series, line_width(layer));
        return;
    }
    cairo_set_line_width(cr, dia_theme_unit(layout->theme));
    dia_colour_use(cr, dia_colour_faded(dia_series_colour(layout->theme, layer->series), FAINT_OPACITY));
    cairo_stroke(cr);
}

typedef struct {
    double x, y;
} Point;

static Point band_edge(const DiaLayer *layer, const DiaChartLayout *layout, gsize index, gboolean high)
{
    const double *x = high ? layer->x_high : layer->x_low, *y = high ? layer->y_high : layer->y_low;
    return (Point){place(&layout->x, x ?: layer->x, index), place(&layout->y, y ?: layer->y, index)};
}

/* Each unbroken stretch is traced out along its low edge, and back along its high one. */
static void draw_band(const DiaLayer *layer, cairo_t *cr, const DiaChartLayout *layout)
{
    for (gsize first = 0, end; first < layer->count; first = end + 1) {
        cairo_new_sub_path(cr);
        for (end = first; end < layer->count; end++) {
            Point low = band_edge(layer, layout, end, FALSE), high = band_edge(layer, layout, end, TRUE);
            if (isnan(low.x + low.y + high.x + high.y))
                break;
            cairo_line_to(cr, low.x, low.y);
        }
        for (gsize i = end; i > first; i--) {
            Point high = band_edge(layer, layout, i - 1, TRUE);
            cairo_line_to(cr, high.x, high.y);
        }
    }
    fill_series(cr, layout->theme, layer->series, BAND_OPACITY);
}

static void draw_bars(const DiaLayer *layer, cairo_t *cr, const DiaChartLayout *layout)
{
    double base = layout->y.log ? layout->y.from : dia_scale_place(&layout->y, 0);
    for (gsize i = 0; i < layer->count; i++) {
        double left =
            dia_scale_place(&layout->x, layer->x_low ? layer->x_low[i] : layer->x[i] - DIA_BAR_WIDTH / 2);
        double right =
            dia_scale_place(&layout->x, layer->x_high ? layer->x_high[i] : layer->x[i] + DIA_BAR_WIDTH / 2);
        double top = place(&layout->y, layer->y, i),
               gap = fmin(0.4 * dia_theme_unit(layout->theme), (right - left) / 8);
        if (!isnan(left + right + top))
            cairo_rectangle(cr, left + gap, top, right - left - 2 * gap, base - top);
    }
    fill_series(cr, layout->theme, layer->series, BAR_OPACITY);
}

static void draw_x_spans(const DiaLayer *layer, cairo_t *cr, const DiaChartLayout *layout)
{
    const DiaScale *xs = &layout->x, *ys = &layout->y;
    for (gsize i = 0; i < layer->count; i++) {
        double left = place(xs, layer->x_low ?: layer->x, i), right = place(xs, layer->x_high ?: layer->x, i);
        if (!layer->x_low)
            trace_segment(cr, left, ys->from, right, ys->to);
        else if (!isnan(left + right))
            cairo_rectangle(cr, left, ys->to, right - left, ys->from - ys->to);
    }
    if (layer->x_low)
        fill_series(cr, layout->theme, layer->series, SPAN_OPACITY);
    else
        stroke_series(cr, layout->theme, layer->series, line_width(layer));
}

static void draw_y_rules(const DiaLayer *layer, cairo_t *cr, const DiaChartLayout *layout)
{
    for (gsize i = 0; i < layer->count; i++) {
        double y = place(&layout->y, layer->y, i);
        trace_segment(cr, layout->x.from, y, layout->x.to, y);
    }
    stroke_series(cr, layout->theme, layer->series, line_width(layer));
}

static void draw_identity(const DiaLayer *layer, cairo_t *cr, const DiaChartLayout *layout)
{
    const DiaScale *xs = &layout->x, *ys = &layout->y;
    trace_segment(cr, xs->from, dia_scale_place(ys, xs->low), xs->to, dia_scale_place(ys, xs->high));
    stroke_series(cr, layout->theme, layer->series, 1);
}

void dia_layer_draw(const DiaLayer *layer, cairo_t *cr, const DiaChartLayout *layout)
{
    static void (*const painters[])(const DiaLayer *, cairo_t *, const DiaChartLayout *) = {
        [DIA_LAYER_LINE] = draw_line,           [DIA_LAYER_BAND] = draw_band,
        [DIA_LAYER_POINTS] = draw_points,       [DIA_LAYER_BARS] = draw_bars,
        [DIA_LAYER_X_SPAN] = draw_x_spans,      [DIA_LAYER_Y_RULES] = draw_y_rules,
        [DIA_LAYER_SCATTER] = dia_scatter_draw, [DIA_LAYER_IDENTITY] = draw_identity,
    };
    painters[layer->kind](layer, cr, layout);
}

void dia_layer_draw_key(const DiaLayer *layer, cairo_t *cr, const DiaTheme *theme, double x, double y,
                        double width)
{
    double unit = dia_theme_unit(theme);
    if (layer->kind == DIA_LAYER_POINTS) {
        DiaLayer plain = {.series = layer->series, .hollow = layer->hollow};
        draw_marker(&plain, cr, theme, x + width / 2, y);
    } else if (layer->kind == DIA_LAYER_SCATTER) {
        dia_marker_trace(cr, layer->series, x + width / 2, y, 2.8 * unit);
        fill_series(cr, theme, layer->series, 1);
    } else if (layer->kind == DIA_LAYER_BAND || layer->kind == DIA_LAYER_BARS || layer->x_low) {
        cairo_rectangle(cr, x, y - 5 * unit, width, 10 * unit);
        fill_series(cr, theme, layer->series, layer->kind == DIA_LAYER_BARS ? BAR_OPACITY : BAND_OPACITY);
    } else {
        trace_segment(cr, x + unit, y, x + width - unit, y);
        stroke_series(cr, theme, layer->series, line_width(layer));
    }
}
