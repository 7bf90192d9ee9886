/* What the colours and lines on the slices mean. */
#include "base/i18n.h"
#include "plot/figure-class.h"
#include "plot/slice-private.h"

#define LINE 1.3 /* in font sizes, as is KEY */
#define KEY 1.2

typedef enum {
    FILLED,
    HATCHED,
    OUTLINE,
    CONTOUR
} Look;

typedef struct {
    const char *label;
    Look look;
    DiaColour colour;
} Entry;

typedef struct {
    DiaFigure figure;
    int count;
    Entry entries[6];
} Legend;

static void draw_key(const Entry *entry, cairo_t *cr, const DiaTheme *theme, double x, double y)
{
    double width = KEY * theme->font_size, half = 0.4 * theme->font_size;
    cairo_save(cr);
    cairo_rectangle(cr, x, y - half, width, 2 * half);
    cairo_clip(cr);
    dia_colour_use(cr, dia_slice_backdrop);
    cairo_paint(cr);
    dia_colour_use(cr, entry->colour);
    if (entry->look == FILLED) {
        cairo_paint(cr);
    } else if (entry->look == OUTLINE) {
        cairo_rectangle(cr, x, y - half / 4, width, half / 2);
        cairo_fill(cr);
    } else if (entry->look == CONTOUR) {
        cairo_move_to(cr, x, y);
        cairo_rel_line_to(cr, width, 0);
        dia_slice_stroke_contour(cr, theme, FALSE);
    } else {
        for (int i = -2; i < 4; i++) {
            cairo_move_to(cr, x + i * half, y + half);
            cairo_rel_line_to(cr, 2 * half, -2 * half);
        }
        cairo_set_line_width(cr, half / 2.4);
        cairo_stroke(cr);
    }
    cairo_restore(cr);
}

/* Returns the number of lines. It only measures if `cr` is NULL. */
static int flow(const Legend *self, cairo_t *cr, const DiaCanvas *canvas, double top)
{
    const DiaTheme *theme = canvas->theme;
    double em = theme->font_size, x = 0, indent = (KEY + 0.3) * em;
    DiaTextStyle style = {.scale = 0.88, .align_y = 0.5};
    int lines = 1;
    for (const Entry *entry = self->entries; entry < self->entries + self->count; entry++) {
        double width = indent + dia_text_measure(theme, &style, entry->label).width;
        if (x > 0 && x + width > canvas->width) {
            x = 0;
            lines++;
        }
        if (cr) {
            double middle = top + (lines - 0.5) * LINE * em;
            draw_key(entry, cr, theme, x, middle);
            dia_text_draw(cr, theme, &style, x + indent, middle, entry->label);
        }
        x += width + 0.8 * em;
    }
    return lines;
}

/* In smaller type, if a language's words need more lines than there is room for. */
static void draw(const DiaFigure *figure, cairo_t *cr, const DiaCanvas *canvas)
{
    const Legend *self = (const Legend *)figure;
    DiaTheme theme = *canvas->theme;
    DiaCanvas fitted = {&theme, canvas->width, canvas->height};
    double spare;
    while ((spare = canvas->height - flow(self, NULL, &fitted, 0) * LINE * theme.font_size) < 0 &&
           theme.font_size > 0.7 * canvas->theme->font_size)
        theme.font_size *= 0.94;
    flow(self, cr, &fitted, fmax(spare, 0) / 2);
}

static void add(Legend *self, const char *label, Look look, DiaColour colour)
{
    self->entries[self->count++] = (Entry){label, look, colour};
}

DiaFigure *dia_figure_slice_legend(const DiaSlice *slice)
{
    static const DiaFigureClass class = {.draw = draw};
    Legend *self = dia_figure_alloc(&class, sizeof(Legend));
    gboolean has_right = slice->fit->ventricle->right_ventricle.set;
    if (!slice->hide_outlines && !slice->misses) {
        add(self, _("Endocardium"), OUTLINE, dia_outline_colours[DIA_OUTLINE_ENDOCARDIUM]);
        add(self, _("Epicardium"), OUTLINE, dia_outline_colours[DIA_OUTLINE_EPICARDIUM]);
        if (has_right)
            add(self, _("Right ventricle"), OUTLINE, dia_outline_colours[DIA_OUTLINE_RIGHT_VENTRICLE]);
    } else if ((slice->labels || !slice->grey) && !slice->misses) {
        add(self, _("LV blood"), FILLED, dia_colour_faded(dia_tissue_colours[DIA_TISSUE_CAVITY], 0.5));
        add(self, _("Myocardium"), FILLED, dia_colour_faded(dia_tissue_colours[DIA_TISSUE_WALL], 0.6));
        if (has_right)
            add(self, _("Right ventricle"), FILLED,
                dia_colour_faded(dia_tissue_colours[DIA_TISSUE_RIGHT_VENTRICLE], 0.5));
    }
    if (!slice->hide_contours)
        add(self, _("Model"), slice->hide_outlines ? OUTLINE : CONTOUR, dia_slice_contour_colour);
    if (slice->misses) {
        add(self, _("Wall only in the image"), FILLED, dia_miss_colours[DIA_MISS_IMAGE_ONLY]);
        add(self, _("Only in the model"), HATCHED, dia_miss_colours[DIA_MISS_MODEL_ONLY]);
    }
    self->figure.description = _("Legend of the slices");
    return &self->figure;
}
