#include "plot/colour-map.h"

#include "plot/scale.h"

#define STOPS 11
#define LINE_HEIGHT 1.35 /* in font sizes */
#define BAR_HEIGHT 0.75

static const DiaColour viridis[STOPS] = {
    DIA_RGB(0x440154), DIA_RGB(0x482475), DIA_RGB(0x414487), DIA_RGB(0x355f8d),
    DIA_RGB(0x2a788e), DIA_RGB(0x21918c), DIA_RGB(0x22a884), DIA_RGB(0x44bf70),
    DIA_RGB(0x7ad151), DIA_RGB(0xbddf26), DIA_RGB(0xfde725),
};

DiaColour dia_colour_map(double share)
{
    if (isnan(share))
        return (DiaColour){0.6, 0.6, 0.6, 1};
    double place = CLAMP(share, 0, 1) * (STOPS - 1);
    int stop = MIN((int)place, STOPS - 2);
    return dia_colour_between(viridis[stop], viridis[stop + 1], place - stop);
}

DiaColour dia_colour_ink_on(DiaColour colour)
{
    double luminance =
        0.2126 * pow(colour.red, 2.2) + 0.7152 * pow(colour.green, 2.2) + 0.0722 * pow(colour.blue, 2.2);
    return luminance > 0.2 ? (DiaColour){0, 0, 0, 1} : (DiaColour){1, 1, 1, 1};
}

DiaColourRange dia_colour_range(const char *label, double low, double high)
{
    gboolean known = isfinite(low) && isfinite(high);
    DiaScale scale = {.low = known ? low : 0, .high = known ? high : 1};
    dia_scale_choose_ticks(&scale, 10, FALSE, TRUE);
    return (DiaColourRange){label, scale.low, scale.high};
}

double dia_colour_bar_height(const DiaTheme *theme)
{
    return (2 * LINE_HEIGHT + BAR_HEIGHT + 0.3) * theme->font_size;
}

void dia_colour_bar_draw(cairo_t *cr, const DiaTheme *theme, const DiaColourRange *range, double x, double y,
                         double width)
{
    double em = theme->font_size, top = y + (LINE_HEIGHT + 0.1) * em, bottom = top + BAR_HEIGHT * em;
    dia_text_draw(cr, theme, &(DiaTextStyle){.align_x = 0.5, .max_width = width, .max_lines = 1},
                  x + width / 2, y, range->label);

    DiaScale scale = {.low = range->low, .high = range->high, .from = x + em, .to = x + width - em};
    cairo_pattern_t *gradient = cairo_pattern_create_linear(scale.from, 0, scale.to, 0);
    for (int i = 0; i < STOPS; i++)
        cairo_pattern_add_color_stop_rgb(gradient, i / (STOPS - 1.0), viridis[i].red, viridis[i].green,
                                         viridis[i].blue);
    cairo_set_source(cr, gradient);
    cairo_pattern_destroy(gradient);
    cairo_rectangle(cr, scale.from, top, scale.to - scale.from, bottom - top);
    cairo_fill(cr);

    dia_scale_choose_ticks(&scale, (int)(width / (3 * em)), FALSE, FALSE);
    for (int i = 0; i < scale.tick_count; i++) {
        char text[DIA_NUMBER_TEXT_SIZE];
        double place = dia_scale_place(&scale, scale.ticks[i]);
        dia_colour_use(cr, theme->muted);
        cairo_rectangle(cr, place - em / 24, bottom, em / 12, 0.25 * em);
        cairo_fill(cr);
        dia_text_draw(cr, theme, &(DiaTextStyle){.scale = 0.92, .align_x = 0.5, .colour = theme->muted},
                      place, bottom + 0.25 * em, dia_scale_tick_text(&scale, i, text));
    }
}
