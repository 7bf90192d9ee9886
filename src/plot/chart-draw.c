/* A chart's frame and words. */
#include "plot/chart-private.h"

#define LEAST_TITLE_SCALE 0.8
#define NOTE_SAMPLES 500

/* A hairline that falls on whole pixels, and so stays sharp. */
static void fill_rule(cairo_t *cr, double x, double y, double width, double height, double thickness)
{
    cairo_rectangle(cr, round(x), round(y) - (height ? 0 : thickness), width ?: thickness,
                    height ?: thickness);
    cairo_fill(cr);
}

static void draw_axes(const DiaChart *chart, cairo_t *cr, const DiaChartLayout *layout,
                      const DiaCanvas *canvas)
{
    const DiaTheme *theme = layout->theme;
    const DiaScale *x = &layout->x, *y = &layout->y;
    double em = theme->font_size, width = x->to - x->from, height = y->from - y->to;
    double hair = fmin(dia_theme_unit(theme), 1);
    char text[DIA_NUMBER_TEXT_SIZE];

    DiaTextStyle below = {.scale = 0.92,
                          .align_x = 0.5,
                          .max_width = chart->x.category_count ? width / chart->x.category_count : 0,
                          .max_lines = 2,
                          .colour = theme->muted};
    for (int i = 0; i < x->tick_count; i++) {
        double place = dia_scale_place(x, x->ticks[i]);
        dia_colour_use(cr, theme->grid);
        if (!chart->x.category_count)
            fill_rule(cr, place, y->to, 0, height, hair);
        dia_text_draw(cr, theme, &below, place, y->from + 0.3 * em,
                      dia_chart_tick_text(&chart->x, x, i, text));
    }
    DiaTextStyle beside = {.scale = 0.92, .align_x = 1, .align_y = 0.5, .colour = theme->muted};
    for (int i = 0; i < y->tick_count; i++) {
        double place = dia_scale_place(y, y->ticks[i]);
        dia_colour_use(cr, theme->grid);
        fill_rule(cr, x->from, place, width, 0, hair);
        dia_text_draw(cr, theme, &beside, x->from - 0.45 * em, place, dia_scale_tick_text(y, i, text));
    }
    dia_colour_use(cr, dia_colour_faded(theme->muted, 0.7));
    fill_rule(cr, x->from, y->from, width, 0, hair);

    /* A long title may reach past the data's area, but not past the canvas. */
    double middle = (x->from + x->to) / 2, centre = (y->from + y->to) / 2;
    DiaTextStyle level = {
        .align_x = 0.5, .align_y = 1, .max_width = 2 * (canvas->width - middle), .max_lines = 1};
    dia_text_draw(cr, theme, &level, middle, canvas->height - 0.1 * em, chart->x.title);
    DiaTextStyle upward = {.align_x = 0.5, .upward = TRUE};
    double room = 2 * fmin(centre - y->to + 0.8 * em, canvas->height - centre);
    double fit = room / (dia_text_measure(theme, &upward, chart->y.title).width + 2);
    /* Of a title that is too long, the unit is what cannot be guessed. */
    gboolean unit_alone = fit < LEAST_TITLE_SCALE && chart->y.axis.unit && *chart->y.axis.unit;
    upward.scale = unit_alone ? 1 : CLAMP(fit, LEAST_TITLE_SCALE, 1);
    upward.max_width = room;
    upward.max_lines = 1;
    dia_text_draw(cr, theme, &upward, 0.1 * em, centre, unit_alone ? chart->y.axis.unit : chart->y.title);
}

static double marks_within(const DiaChart *chart, const DiaChartLayout *layout, double left, double top,
                           DiaSize size)
{
    double crowd = 0;
    for (guint l = 0; l < chart->layers->len; l++) {
        const DiaLayer *layer = dia_chart_layer(chart, l);
        for (gsize i = 0; layer->x && layer->y && i < layer->count; i += layer->count / NOTE_SAMPLES + 1) {
            double x = dia_scale_place(&layout->x, layer->x[i]) - left;
            double y = dia_scale_place(&layout->y, layer->y[i]) - top;
            crowd +=
                x >= 0 && x <= size.width && y <= size.height && (y >= 0 || layer->kind == DIA_LAYER_BARS);
        }
    }
    return crowd;
}

static void draw_note(const DiaChart *chart, cairo_t *cr, const DiaChartLayout *layout)
{
    static const double corners[][2] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}};
    double inset = 0.5 * layout->theme->font_size, least = INFINITY, x = 0, y = 0;
    double width = layout->x.to - layout->x.from - 2 * inset,
           height = layout->y.from - layout->y.to - 2 * inset;
    DiaTextStyle style = {.scale = 0.92, .max_width = width, .halo = TRUE};
    DiaSize size = dia_text_measure(layout->theme, &style, chart->note);
    for (gsize i = 0; i < G_N_ELEMENTS(corners); i++) {
        double left = layout->x.from + inset + corners[i][0] * (width - size.width);
        double top = layout->y.to + inset + corners[i][1] * (height - size.height);
        double crowd = marks_within(chart, layout, left, top, size);
        if (crowd < least) {
            least = crowd;
            x = left;
            y = top;
        }
    }
    dia_text_draw(cr, layout->theme, &style, x, y, chart->note);
}

void dia_chart_draw(const DiaFigure *figure, cairo_t *cr, const DiaCanvas *canvas)
{
    const DiaChart *chart = (const DiaChart *)figure;
    DiaChartLayout layout = dia_chart_lay_out(chart, canvas);
    const DiaScale *x = &layout.x, *y = &layout.y;
    dia_figure_heading(figure, cr, canvas);
    dia_chart_legend(chart, cr, canvas, layout.legend_top);
    draw_axes(chart, cr, &layout, canvas);
    for (guint i = 0; i < chart->layers->len; i++) {
        const DiaLayer *layer = dia_chart_layer(chart, i);
        /* A marker on an axis stays whole. */
        double spill = round((layer->kind == DIA_LAYER_POINTS ? 8 : 0) * dia_theme_unit(canvas->theme));
        cairo_save(cr);
        cairo_rectangle(cr, x->from - spill, y->to - spill, x->to - x->from + 2 * spill,
                        y->from - y->to + 2 * spill);
        cairo_clip(cr);
        dia_layer_draw(layer, cr, &layout);
        cairo_restore(cr);
    }
    if (chart->note)
        draw_note(chart, cr, &layout);
}
