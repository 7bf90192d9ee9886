/* A grid of figures. */
#include "plot/figure-class.h"

#define PANEL_ASPECT 1.2
#define GAP 6 /* in dia_theme_unit()s */

typedef struct {
    DiaFigure figure;
    int count, columns;
    DiaFigure *panels[];
} Panels;

typedef struct {
    double x, y;
    DiaCanvas canvas;
} Cell;

static int rows_for(const Panels *self, int columns)
{
    return (self->count + columns - 1) / columns;
}

/* Those that make the panels largest. */
static int best_columns(const Panels *self, double width, double height)
{
    int best = 1;
    double largest = 0;
    for (int columns = 1; columns <= self->count; columns++) {
        double size = fmin(width / columns / PANEL_ASPECT, height / rows_for(self, columns));
        if (size > largest) {
            largest = size;
            best = columns;
        }
    }
    return best;
}

static Cell cell_of(const Panels *self, const DiaCanvas *canvas, int panel)
{
    int columns = self->columns ?: best_columns(self, canvas->width, canvas->height), row = panel / columns;
    double gap = GAP * dia_theme_unit(canvas->theme);
    double top = dia_figure_heading(&self->figure, NULL, canvas);
    double width = floor((canvas->width + gap) / columns);
    double height = floor((canvas->height - top + gap) / rows_for(self, columns));
    return (Cell){panel % columns * width, top + row * height, {canvas->theme, width - gap, height - gap}};
}

static void draw(const DiaFigure *figure, cairo_t *cr, const DiaCanvas *canvas)
{
    const Panels *self = (const Panels *)figure;
    dia_figure_heading(figure, cr, canvas);
    for (int i = 0; i < self->count; i++) {
        Cell cell = cell_of(self, canvas, i);
        cairo_save(cr);
        cairo_translate(cr, cell.x, cell.y);
        dia_figure_draw(self->panels[i], cr, &cell.canvas);
        cairo_restore(cr);
    }
}

static void report(DiaHit *hit, DiaHit inner, const Cell *cell, int panel)
{
    *hit = inner;
    hit->panel = panel;
    hit->canvas_x += cell->x;
    hit->canvas_y += cell->y;
}

static void probe(const DiaFigure *figure, const DiaCanvas *canvas, double x, double y, DiaHit *hit)
{
    const Panels *self = (const Panels *)figure;
    for (int i = 0; i < self->count; i++) {
        Cell cell = cell_of(self, canvas, i);
        if (x >= cell.x && y >= cell.y && x <= cell.x + cell.canvas.width && y <= cell.y + cell.canvas.height)
            report(hit, dia_figure_probe(self->panels[i], &cell.canvas, x - cell.x, y - cell.y), &cell, i);
    }
}

static gsize mark_count(const DiaFigure *figure)
{
    const Panels *self = (const Panels *)figure;
    gsize count = 0;
    for (int i = 0; i < self->count; i++)
        count += dia_figure_mark_count(self->panels[i]);
    return count;
}

static void mark(const DiaFigure *figure, const DiaCanvas *canvas, gsize index, DiaHit *hit)
{
    const Panels *self = (const Panels *)figure;
    int panel = 0;
    while (index >= dia_figure_mark_count(self->panels[panel]))
        index -= dia_figure_mark_count(self->panels[panel++]);
    Cell cell = cell_of(self, canvas, panel);
    report(hit, dia_figure_mark(self->panels[panel], &cell.canvas, index), &cell, panel);
}

static void add_rows(const DiaFigure *figure, GArray *rows)
{
    const Panels *self = (const Panels *)figure;
    for (int i = 0; i < self->count; i++) {
        guint first = rows->len;
        dia_figure_add_rows(self->panels[i], rows);
        for (guint row = first; row < rows->len; row++)
            if (!g_array_index(rows, DiaFigureRow, row).panel)
                g_array_index(rows, DiaFigureRow, row).panel = self->panels[i]->description;
    }
}

static void clear(DiaFigure *figure)
{
    Panels *self = (Panels *)figure;
    for (int i = 0; i < self->count; i++)
        dia_figure_unref(self->panels[i]);
}

DiaFigure *dia_figure_grid(DiaFigure *const *panels, int count, int columns)
{
    static const DiaFigureClass class = {.draw = draw,
                                         .probe = probe,
                                         .mark_count = mark_count,
                                         .mark = mark,
                                         .add_rows = add_rows,
                                         .clear = clear};
    Panels *self = dia_figure_alloc(&class, sizeof(Panels) + count * sizeof(DiaFigure *));
    self->count = count;
    self->columns = columns;
    GString *description = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        self->panels[i] = panels[i];
        g_string_append_printf(description, "%s%s", i ? "\n" : "", panels[i]->description);
    }
    self->figure.description = dia_figure_keep(&self->figure, g_string_free(description, FALSE));
    int across = columns ?: best_columns(self, 3, 2);
    if (count > 1)
        self->figure.natural_pt = (DiaSize){260.0 * across, 220.0 * rows_for(self, across)};
    return &self->figure;
}
