/* For those who add a new kind of figure. A new chart needs only chart.h. */
#pragma once

#include "plot/figure.h"
#include "plot/text.h"

/* How near the pointer must be to a mark, in dia_theme_unit()s. */
#define DIA_REACH 12

enum {
    DIA_CELL_X,
    DIA_CELL_Y,
    DIA_CELL_X_LOW,
    DIA_CELL_X_HIGH,
    DIA_CELL_Y_LOW,
    DIA_CELL_Y_HIGH,
    DIA_CELL_COUNT,
};

/* One row of a figure's numbers. The strings are the figure's own, or NULL. */
typedef struct {
    const char *panel, *series, *category;
    double cells[DIA_CELL_COUNT]; /* NaN where there is none */
} DiaFigureRow;

DiaFigureRow dia_figure_row(const char *series, double x, double y);

void dia_figure_add_rows(const DiaFigure *figure, GArray *rows);

/* Only `draw` is required. */
typedef struct {
    void (*draw)(const DiaFigure *figure, cairo_t *cr, const DiaCanvas *canvas);
    /* The hit starts as nothing found. */
    void (*probe)(const DiaFigure *figure, const DiaCanvas *canvas, double x, double y, DiaHit *hit);
    gsize (*mark_count)(const DiaFigure *figure);
    void (*mark)(const DiaFigure *figure, const DiaCanvas *canvas, gsize mark, DiaHit *hit);
    void (*add_rows)(const DiaFigure *figure, GArray *rows);
    void (*clear)(DiaFigure *figure);
} DiaFigureClass;

/* The first member of every kind of figure. */
struct DiaFigure {
    const DiaFigureClass *class;
    GPtrArray *kept;
    const char *description;
    const char *title, *remark;  /* bold and plain, above it; either may be NULL */
    const char *caveat;          /* heads its CSV; may be NULL */
    const char *x_name, *y_name; /* columns of its CSV */
    DiaSize natural_pt;
};

/* Zeroed but for its first member. */
gpointer dia_figure_alloc(const DiaFigureClass *class, gsize size);

/* Takes memory from g_malloc(), which then lasts as long as the figure, and returns it. */
gpointer dia_figure_keep(DiaFigure *figure, gpointer memory);

static inline const char *dia_figure_keep_text(DiaFigure *figure, const char *text)
{
    return dia_figure_keep(figure, g_strdup(text));
}

/* Either may be NULL. */
void dia_figure_set_heading(DiaFigure *figure, const char *remark, const char *caveat);

/* Draws the title, the remark and the caveat, and returns their height. It only measures if `cr` is NULL. */
double dia_figure_heading(const DiaFigure *figure, cairo_t *cr, const DiaCanvas *canvas);
