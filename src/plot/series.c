/* The colour and the marker that tell one series from another. */
#include "plot/chart-private.h"

DiaColour dia_series_colour(const DiaTheme *theme, int series)
{
    if (series >= 0)
        return theme->series[series % DIA_SERIES_COUNT];
    return series == DIA_SERIES_INK ? theme->text : theme->muted;
}

void dia_marker_trace(cairo_t *cr, int series, double x, double y, double radius)
{
    static const struct {
        int corners;
        double turn, size;
    } shapes[] = {{0}, {4, 0, 1.25}, {4, 0.125, 1.2}, {3, 0.75, 1.35}, {3, 0.25, 1.35}};
    int shape = MAX(series, 0) % (int)G_N_ELEMENTS(shapes);
    cairo_new_sub_path(cr);
    if (!shapes[shape].corners)
        cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
    for (int i = 0; i < shapes[shape].corners; i++) {
        double angle = 2 * G_PI * (shapes[shape].turn + (double)i / shapes[shape].corners);
        cairo_line_to(cr, x + radius * shapes[shape].size * cos(angle),
                      y + radius * shapes[shape].size * sin(angle));
    }
    cairo_close_path(cr);
}
