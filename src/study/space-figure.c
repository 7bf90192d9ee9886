/* A gallery of long-axis sections, all to one scale. */
#include "study/learning-figures.h"

#include "base/i18n.h"
#include "plot/figure-class.h"

#include <math.h>

#define COLUMNS 4
#define ROWS 3
#define SECTIONS (COLUMNS * ROWS)
#define SURFACE_POINTS 60
#define MARGIN 1.15 /* of a cell, over the largest ventricle */

typedef struct {
    DiaFigure figure;
    DiaShape shapes[SECTIONS];
    const char *captions[SECTIONS];
    gboolean exists[SECTIONS];
    double width_mm, height_mm; /* of the largest */
} Gallery;

/* Down one side of the endocardium and up the other, then back along the epicardium. The base is at y = 0. */
static void outline(const DiaShape *shape, double x_mm[2 * SURFACE_POINTS], double y_mm[2 * SURFACE_POINTS])
{
    double base = dia_shape_base_z_mm(shape);
    for (int i = 0; i < 2 * SURFACE_POINTS; i++) {
        int depth = i / SURFACE_POINTS;
        double along = (2.0 * (i % SURFACE_POINTS) / (SURFACE_POINTS - 1) - 1) * (depth ? -1 : 1);
        y_mm[i] = ((1 - depth) * shape->h - shape->z - base) * (1 - along * along);
        x_mm[i] = copysign(dia_shape_radius_mm(shape, depth, base + y_mm[i]), along);
    }
}

static void draw(const DiaFigure *figure, cairo_t *cr, const DiaCanvas *canvas)
{
    const Gallery *self = (const Gallery *)figure;
    const DiaTheme *theme = canvas->theme;
    double top = dia_figure_heading(figure, cr, canvas) + theme->font_size, caption = 2 * theme->font_size;
    double width = canvas->width / COLUMNS, height = (canvas->height - top) / ROWS;
    double scale = fmax(fmin(width / self->width_mm, (height - caption) / self->height_mm), 0) / MARGIN;
    for (int i = 0; i < SECTIONS; i++) {
        int row = i / COLUMNS;
        double x = (i % COLUMNS + 0.5) * width, y = top + row * height;
        dia_text_draw(cr, theme, &(DiaTextStyle){.align_x = 0.5, .max_width = width, .max_lines = 1}, x, y,
                      self->captions[i]);
        if (!self->exists[i])
            continue;
        double x_mm[2 * SURFACE_POINTS], y_mm[2 * SURFACE_POINTS];
        outline(&self->shapes[i], x_mm, y_mm);
        cairo_new_path(cr);
        for (int point = 0; point < 2 * SURFACE_POINTS; point++)
            cairo_line_to(cr, x + scale * x_mm[point], y + caption - scale * y_mm[point]);
        dia_colour_use(cr, theme->series[0]);
        cairo_fill(cr);
    }
}

static void add_rows(const DiaFigure *figure, GArray *rows)
{
    const Gallery *self = (const Gallery *)figure;
    for (int i = 0; i < SECTIONS; i++) {
        double x_mm[2 * SURFACE_POINTS], y_mm[2 * SURFACE_POINTS];
        outline(&self->shapes[i], x_mm, y_mm);
        for (int point = 0; self->exists[i] && point < 2 * SURFACE_POINTS; point++) {
            DiaFigureRow row = dia_figure_row(self->captions[i], x_mm[point], y_mm[point]);
            g_array_append_val(rows, row);
        }
    }
}

DiaFigure *dia_figure_space(const DiaSpace *space)
{
    static const DiaFigureClass class = {.draw = draw, .add_rows = add_rows};
    Gallery *self = dia_figure_alloc(&class, sizeof(Gallery));
    DiaFigure *figure = &self->figure;
    g_autofree double *shares = dia_latin_hypercube(SECTIONS, DIA_SHAPE_COUNT, 1);
    for (int i = 0; i < SECTIONS; i++) {
        DiaShape *shape = &self->shapes[i];
        for (int j = 0; j < DIA_SHAPE_COUNT; j++)
            shape->values[j] =
                dia_range_value(&space->axes[dia_space_axis(space, dia_shape_parameters[j].name)],
                                shares[i * DIA_SHAPE_COUNT + j]);
        self->exists[i] = dia_shape_check(shape, NULL);
        self->captions[i] =
            self->exists[i]
                ? dia_figure_keep(figure, g_strdup_printf(_("Holds %.3g mL"), dia_shape_cavity_ml(shape)))
                : _("No such shape");
        self->width_mm = fmax(self->width_mm, 2 * shape->rb);
        self->height_mm = fmax(self->height_mm, shape->z + dia_shape_base_z_mm(shape));
    }
    figure->title = figure->description = _("Ventricles from these ranges, to one scale");
    figure->x_name = "radius_mm";
    figure->y_name = "height_mm";
    figure->natural_pt = (DiaSize){480, 420};
    return figure;
}
