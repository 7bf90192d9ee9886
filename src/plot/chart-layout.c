/* Shares a canvas among a chart's heading, legend, axes and data. Lengths are in font sizes. */
#include "plot/chart-private.h"

#define LINE 1.35
#define KEY_WIDTH 1.9
#define SMALL 0.92

static gboolean is_listed_as(const DiaLayer *layer, const char *label)
{
    return label && !layer->unlisted && g_strcmp0(layer->label, label) == 0;
}

static gboolean opens_entry(const DiaChart *chart, guint index)
{
    const char *label = dia_chart_layer(chart, index)->label;
    for (guint i = 0; i < index; i++)
        if (is_listed_as(dia_chart_layer(chart, i), label))
            return FALSE;
    return is_listed_as(dia_chart_layer(chart, index), label);
}

/* Above the data, so that it hides none. */
double dia_chart_legend(const DiaChart *chart, cairo_t *cr, const DiaCanvas *canvas, double top)
{
    const DiaTheme *theme = canvas->theme;
    double em = theme->font_size, margin = 0.3 * em, x = margin, indent = (KEY_WIDTH + 0.35) * em;
    DiaTextStyle style = {
        .scale = SMALL, .align_y = 0.5, .max_width = canvas->width - indent - 2 * margin, .max_lines = 1};
    int rows = 0;
    for (guint i = 0; i < chart->layers->len; i++) {
        if (!opens_entry(chart, i))
            continue;
        const char *label = dia_chart_layer(chart, i)->label;
        double width = indent + dia_text_measure(theme, &style, label).width;
        if (rows == 0 || x + width > canvas->width) {
            rows++;
            x = margin;
        }
        double middle = top + (rows - 0.5) * LINE * em;
        for (guint j = i; cr && j < chart->layers->len; j++)
            if (is_listed_as(dia_chart_layer(chart, j), label))
                dia_layer_draw_key(dia_chart_layer(chart, j), cr, theme, x, middle, KEY_WIDTH * em);
        if (cr)
            dia_text_draw(cr, theme, &style, x + indent, middle, label);
        x += width + em;
    }
    return rows * LINE * em;
}

static DiaScale range_of(const DiaChartAxis *axis, const DiaChartAxis *also)
{
    const DiaAxis *given = &axis->axis;
    if (axis->category_count)
        return (DiaScale){.low = -0.6, .high = axis->category_count - 0.4};
    if (given->fixed && (!given->log || given->low > 0))
        return (DiaScale){.low = given->low, .high = given->high, .log = given->log};
    DiaScale scale = {
        .low = fmin(axis->least, also->least), .high = fmax(axis->most, also->most), .log = given->log};
    double wanted[] = {given->low, given->high, 0};
    gboolean asked = given->low || given->high;
    for (int i = asked ? 0 : 2; i < (given->zero ? 3 : 2); i++) {
        if (given->log && wanted[i] <= 0)
            continue;
        scale.low = fmin(scale.low, wanted[i]);
        scale.high = fmax(scale.high, wanted[i]);
    }
    if (!(scale.low <= scale.high) || (scale.low == 0 && scale.high == 0))
        return (DiaScale){.low = given->log ? 1 : 0, .high = given->log ? 10 : 1, .log = given->log};
    return scale;
}

const char *dia_chart_tick_text(const DiaChartAxis *axis, const DiaScale *scale, int tick,
                                char text[DIA_NUMBER_TEXT_SIZE])
{
    return axis->category_count ? axis->axis.categories[tick] : dia_scale_tick_text(scale, tick, text);
}

static void choose_ticks(const DiaChartAxis *axis, DiaScale *scale, int wanted, gboolean widen)
{
    if (axis->category_count) {
        for (scale->tick_count = 0; scale->tick_count < axis->category_count; scale->tick_count++)
            scale->ticks[scale->tick_count] = scale->tick_count;
        return;
    }
    dia_scale_choose_ticks(scale, wanted, axis->axis.integer, widen && !axis->axis.fixed);
}

static DiaSize largest_tick(const DiaChartAxis *axis, const DiaScale *scale, const DiaTheme *theme,
                            double max_width)
{
    DiaSize largest = {0, 0};
    for (int i = 0; i < scale->tick_count; i++) {
        char text[DIA_NUMBER_TEXT_SIZE];
        DiaSize size =
            dia_text_measure(theme, &(DiaTextStyle){.scale = SMALL, .max_width = max_width, .max_lines = 2},
                             dia_chart_tick_text(axis, scale, i, text));
        largest = (DiaSize){fmax(largest.width, size.width), fmax(largest.height, size.height)};
    }
    return largest;
}

/* The range is widened as if for a fixed number of ticks, so that it does not depend on the canvas. */
static DiaScale scale_of(const DiaChartAxis *axis, const DiaChartAxis *also, int ticks)
{
    DiaScale scale = range_of(axis, also);
    choose_ticks(axis, &scale, 8, TRUE);
    choose_ticks(axis, &scale, ticks, FALSE);
    return scale;
}

DiaChartLayout dia_chart_lay_out(const DiaChart *chart, const DiaCanvas *canvas)
{
    const DiaTheme *theme = canvas->theme;
    gboolean held = canvas->axes_of && canvas->axes_of->class == chart->figure.class;
    const DiaChart *axes = held ? (const DiaChart *)canvas->axes_of : chart;
    double em = theme->font_size;
    DiaChartLayout layout = {.theme = theme, .legend_top = dia_figure_heading(&chart->figure, NULL, canvas)};
    double top = layout.legend_top + dia_chart_legend(chart, NULL, canvas, 0) + 0.8 * em;
    double bottom = canvas->height - (chart->x.title ? LINE + 0.15 : 0.2) * em;

    layout.y = scale_of(&axes->y, axes->identity ? &axes->x : &axes->y, (int)((bottom - top) / (2.8 * em)));
    double left = (chart->y.title ? LINE + 0.3 : 0.3) * em + 0.5 * em +
                  largest_tick(&axes->y, &layout.y, theme, 0).width;
    double width = canvas->width - left - em;

    const DiaChartAxis *also = axes->identity ? &axes->y : &axes->x;
    layout.x = scale_of(&axes->x, also, (int)(width / (3.6 * em)));
    double room = axes->x.category_count ? width / axes->x.category_count : 0;
    DiaSize tick = largest_tick(&axes->x, &layout.x, theme, room);
    if (tick.width > 2.6 * em)
        layout.x = scale_of(&axes->x, also, (int)(width / (tick.width + 1.5 * em)));

    layout.x.from = round(left);
    layout.x.to =
        fmax(round(canvas->width - fmax(0.8 * em, room ? 0 : tick.width / 2 + 1)), layout.x.from + 1);
    layout.y.to = round(top);
    layout.y.from = fmax(round(bottom - tick.height - 0.3 * em), layout.y.to + 1);
    return layout;
}
