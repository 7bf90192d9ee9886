/* Finds and describes the mark under a pointer. */
#include "plot/chart-private.h"

#define DIGITS 4

static void append_quantity(GString *text, const DiaChartAxis *axis, double value, double low, double high)
{
    char number[DIA_NUMBER_TEXT_SIZE], other[DIA_NUMBER_TEXT_SIZE];
    g_string_append(text, text->len ? "\n" : "");
    if (axis->category_count) {
        g_string_append(text, axis->axis.categories[CLAMP((int)round(value), 0, axis->category_count - 1)]);
        return;
    }
    if (axis->axis.label)
        g_string_append_printf(text, "%s: ", axis->axis.label);
    g_string_append(text, dia_text_of_number(number, value, DIGITS));
    if (axis->axis.unit && *axis->axis.unit)
        g_string_append_printf(text, " %s", axis->axis.unit);
    if (!isnan(low + high))
        g_string_append_printf(text, " (%s – %s)", dia_text_of_number(number, low, DIGITS),
                               dia_text_of_number(other, high, DIGITS));
}

/* At the layer's point `index`, or this share of the way on to the next. */
static void report(const DiaChart *chart, const DiaLayer *layer, const DiaChartLayout *layout, gsize index,
                   double share, DiaHit *hit)
{
    gsize next = share > 0 ? index + 1 : index;
    double x = dia_scale_place(&layout->x, layer->x[index]), y = dia_scale_place(&layout->y, layer->y[index]);
    hit->canvas_x = x + share * (dia_scale_place(&layout->x, layer->x[next]) - x);
    hit->canvas_y = y + share * (dia_scale_place(&layout->y, layer->y[next]) - y);
    hit->x = share > 0 ? dia_scale_value(&layout->x, hit->canvas_x) : layer->x[index];
    hit->y = share > 0 ? dia_scale_value(&layout->y, hit->canvas_y) : layer->y[index];
    hit->found = !isnan(hit->canvas_x + hit->canvas_y);
    hit->id = layer->id;
    hit->index = share > 0.5 ? next : index;
    hit->draggable = layer->draggable;
    if (!hit->found)
        return;

    g_autoptr(GString) text = g_string_new(layer->label);
    append_quantity(text, &chart->x, hit->x, dia_layer_at(layer->x_low, index),
                    dia_layer_at(layer->x_high, index));
    append_quantity(text, &chart->y, hit->y, dia_layer_at(layer->y_low, index),
                    dia_layer_at(layer->y_high, index));
    dia_hit_describe(hit, "%s", text->str);
}

static gsize marks_in(const DiaLayer *layer)
{
    return layer->x && layer->y && layer->kind != DIA_LAYER_BAND ? layer->count : 0;
}

typedef struct {
    gsize index;
    double share, distance_squared;
} Nearest;

static Nearest nearest_in(const DiaLayer *layer, const DiaChartLayout *layout, double x, double y)
{
    Nearest best = {.distance_squared = INFINITY};
    for (gsize i = 0; i < marks_in(layer); i++) {
        double dx = x - dia_scale_place(&layout->x, layer->x[i]);
        double dy = y - dia_scale_place(&layout->y, layer->y[i]), share = 0;
        if (layer->kind == DIA_LAYER_LINE && i + 1 < layer->count) {
            double along_x = dia_scale_place(&layout->x, layer->x[i + 1]) - x + dx;
            double along_y = dia_scale_place(&layout->y, layer->y[i + 1]) - y + dy;
            share = fmin(fmax((dx * along_x + dy * along_y) / (along_x * along_x + along_y * along_y), 0), 1);
            dx -= share > 0 ? share * along_x : 0;
            dy -= share > 0 ? share * along_y : 0;
        } else if (layer->kind == DIA_LAYER_BARS) {
            double base = layout->y.log ? layout->y.from : dia_scale_place(&layout->y, 0);
            if (dy * (y - base) <= 0) { /* anywhere along the bar, and across it at a distance within reach */
                double edge = layer->x_high ? layer->x_high[i] : layer->x[i] + DIA_BAR_WIDTH / 2;
                dx *= fmin(1, DIA_REACH * dia_theme_unit(layout->theme) /
                                  (dia_scale_place(&layout->x, edge) - x + dx));
                dy = 0;
            }
        }
        if (dx * dx + dy * dy < best.distance_squared)
            best = (Nearest){i, share, dx * dx + dy * dy};
    }
    return best;
}

void dia_chart_probe(const DiaFigure *figure, const DiaCanvas *canvas, double x, double y, DiaHit *hit)
{
    const DiaChart *chart = (const DiaChart *)figure;
    DiaChartLayout layout = dia_chart_lay_out(chart, canvas);
    hit->pointer_x = dia_scale_value(&layout.x, x);
    hit->pointer_y = dia_scale_value(&layout.y, y);
    double reach = DIA_REACH * dia_theme_unit(canvas->theme), least = INFINITY;
    if (x < layout.x.from - reach || x > layout.x.to + reach || y < layout.y.to - reach ||
        y > layout.y.from + reach)
        return;
    for (guint i = 0; i < chart->layers->len; i++) {
        const DiaLayer *layer = dia_chart_layer(chart, i);
        Nearest nearest = nearest_in(layer, &layout, x, y);
        /* A marker wins over the line through it, and what can be dragged over what cannot. */
        double distance = sqrt(nearest.distance_squared);
        double rank = distance + reach * ((layer->kind == DIA_LAYER_LINE) + 0.5 * !layer->draggable);
        if (distance <= reach && rank <= least) {
            least = rank;
            report(chart, layer, &layout, nearest.index, nearest.share, hit);
        }
    }
}

gsize dia_chart_mark_count(const DiaFigure *figure)
{
    const DiaChart *chart = (const DiaChart *)figure;
    gsize count = 0;
    for (guint i = 0; i < chart->layers->len; i++)
        count += marks_in(dia_chart_layer(chart, i));
    return count;
}

/* The topmost layer comes first. */
void dia_chart_mark(const DiaFigure *figure, const DiaCanvas *canvas, gsize mark, DiaHit *hit)
{
    const DiaChart *chart = (const DiaChart *)figure;
    guint layer = chart->layers->len - 1;
    while (mark >= marks_in(dia_chart_layer(chart, layer)))
        mark -= marks_in(dia_chart_layer(chart, layer--));
    DiaChartLayout layout = dia_chart_lay_out(chart, canvas);
    report(chart, dia_chart_layer(chart, layer), &layout, mark, 0, hit);
}
