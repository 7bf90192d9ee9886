/* A figure of two axes and layers, drawn in the order added. All text is plain and already translated.
 *
 *     DiaFigure *chart = dia_chart_new(NULL, &(DiaAxis){_("Time"), "s"}, &(DiaAxis){_("Volume"), "mL"});
 *     dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, _("Ventricle"), count, times_s, volumes_ml});
 */
#pragma once

#include "plot/figure.h"

typedef struct {
    const char *label, *unit; /* either may be NULL */
    const char *name;         /* its column in a CSV; "x" or "y" if NULL */
    gboolean log;
    double low, high;              /* spanned at least, unless both are 0 */
    gboolean fixed;                /* span exactly low … high, and clip the data */
    gboolean zero;                 /* include 0 */
    gboolean integer;              /* ticks at whole numbers only */
    const char *const *categories; /* x alone: NULL-terminated names, which stand at 0, 1, 2 … as its ticks */
} DiaAxis;

typedef enum {
    DIA_LAYER_LINE,     /* x, y; a NaN breaks the line */
    DIA_LAYER_BAND,     /* x with y_low and y_high, or y with x_low and x_high; a NaN breaks it */
    DIA_LAYER_POINTS,   /* markers at x, y, with error bars for any of the lows and highs */
    DIA_LAYER_SCATTER,  /* x, y by the ten thousand */
    DIA_LAYER_BARS,     /* from 0 to y, centred on x or from x_low to x_high */
    DIA_LAYER_X_SPAN,   /* x_low … x_high over the whole height; without those, a rule at each x */
    DIA_LAYER_Y_RULES,  /* a rule at each y, over the whole width */
    DIA_LAYER_IDENTITY, /* y = x; it gives both axes the same range */
} DiaLayerKind;

/* Each series has its own colour, dash and marker. These two are grey. */
enum {
    DIA_SERIES_INK = -1,   /* solid, in the colour of the text */
    DIA_SERIES_MUTED = -2, /* dashed and faint */
};

typedef struct {
    DiaLayerKind kind;
    const char *label; /* for legend, tooltips and CSV, or NULL. Layers of one label share an entry */
    gsize count;
    const double *x, *y;
    const double *x_low, *x_high, *y_low, *y_high;
    int series;
    gboolean hollow;     /* POINTS: outlines alone, as for points left out */
    gboolean emphasised; /* larger or thicker */
    gboolean faint;      /* LINE: thin, pale and solid, as one of many */
    gboolean draggable;
    gboolean overflows; /* no axis grows to hold it, but for its x */
    gboolean unlisted;  /* not in the legend */
    int id;             /* the caller's, returned in a DiaHit */
} DiaLayer;

/* The title may be NULL. */
DiaFigure *dia_chart_new(const char *title, const DiaAxis *x, const DiaAxis *y);

/* Copies the layer and its arrays. */
void dia_chart_add(DiaFigure *figure, const DiaLayer *layer);

/* Bars that count the finite values in even bins. */
void dia_chart_add_histogram(DiaFigure *figure, const double *values, gsize count);

/* Lines of text in the emptiest corner, such as scores. */
void dia_chart_set_note(DiaFigure *figure, const char *text);

/* A line under the title that qualifies the whole chart, such as "Population-typical"; or NULL. */
void dia_chart_set_caveat(DiaFigure *figure, const char *text);

/* Empty axes, for a canvas's `axes_of`, that show the chart this many times larger about a point of the
 * canvas, and moved by dx and dy. NULL for a figure that cannot be zoomed so. */
DiaFigure *dia_chart_zoom(const DiaFigure *figure, const DiaCanvas *canvas, double factor, double x, double y,
                          double dx, double dy);

/* Whether both plot the same quantities. */
gboolean dia_charts_alike(const DiaFigure *one, const DiaFigure *other);
