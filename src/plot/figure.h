/* Anything that draws: a chart, a slice, a bull's-eye or a grid of them. One piece of code serves the screen,
 * PDF, SVG and PNG. A figure is counted, owns copies of its data, and does not change once it is shared, so
 * it may be built on one thread and drawn on another. */
#pragma once

#include "plot/theme.h"

#include <cairo.h>
#include <math.h>

typedef struct DiaFigure DiaFigure;

DiaFigure *dia_figure_ref(const DiaFigure *figure);
void dia_figure_unref(DiaFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaFigure, dia_figure_unref)

/* Where a figure is drawn: from (0, 0) to (width, height). */
typedef struct {
    const DiaTheme *theme;
    double width, height;
    const DiaFigure *axes_of; /* a chart whose ranges to keep, as during a drag; usually NULL */
} DiaCanvas;

/* Paints no background, and leaves the context as it was. */
void dia_figure_draw(const DiaFigure *figure, cairo_t *cr, const DiaCanvas *canvas);

/* What lies under a pointer. */
typedef struct {
    int panel;                   /* in a grid; else 0 */
    double pointer_x, pointer_y; /* the pointer in the axes' units; NaN for a figure without axes */
    gboolean found;              /* whether a mark is near; the rest describes it */
    int id;                      /* of its layer */
    gsize index;                 /* of the nearest point in that layer */
    gboolean draggable;
    double x, y; /* in the axes' units */
    double canvas_x, canvas_y;
    char text[240]; /* for a tooltip; plain text */
} DiaHit;

DiaHit dia_figure_probe(const DiaFigure *figure, const DiaCanvas *canvas, double x, double y);

/* For the keyboard: how many marks there are, and each as if the pointer were on it. */
gsize dia_figure_mark_count(const DiaFigure *figure);
DiaHit dia_figure_mark(const DiaFigure *figure, const DiaCanvas *canvas, gsize mark);

/* Sets the text, cut short between characters if need be. */
void dia_hit_describe(DiaHit *hit, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* How far the pointer is from the hit's mark. */
static inline double dia_hit_distance(const DiaHit *hit, double x, double y)
{
    return hypot(hit->canvas_x - x, hit->canvas_y - y);
}

/* One plain sentence for screen readers. */
const char *dia_figure_description(const DiaFigure *figure);

/* As .pdf, .svg or .png, or its numbers as .csv, by the path's suffix. */
gboolean dia_figure_save(const DiaFigure *figure, const char *path, GError **error);

/* Panels in rows of this many columns; 0 chooses as many as suit the canvas. It takes the panels. */
DiaFigure *dia_figure_grid(DiaFigure *const *panels, int count, int columns);
