#include "plot/figure-class.h"

gpointer dia_figure_alloc(const DiaFigureClass *class, gsize size)
{
    DiaFigure *figure = g_atomic_rc_box_alloc0(size);
    *figure = (DiaFigure){.class = class,
                          .kept = g_ptr_array_new_with_free_func(g_free),
                          .description = "",
                          .x_name = "x",
                          .y_name = "y",
                          .natural_pt = {420, 315}};
    return figure;
}

gpointer dia_figure_keep(DiaFigure *figure, gpointer memory)
{
    if (memory)
        g_ptr_array_add(figure->kept, memory);
    return memory;
}

DiaFigure *dia_figure_ref(const DiaFigure *figure)
{
    return g_atomic_rc_box_acquire((DiaFigure *)figure);
}

static void clear(gpointer data)
{
    DiaFigure *figure = data;
    if (figure->class->clear)
        figure->class->clear(figure);
    g_ptr_array_unref(figure->kept);
}

void dia_figure_unref(DiaFigure *figure)
{
    if (figure)
        g_atomic_rc_box_release_full(figure, clear);
}

void dia_figure_draw(const DiaFigure *figure, cairo_t *cr, const DiaCanvas *canvas)
{
    if (canvas->width < 1 || canvas->height < 1) /* as a crowded grid may leave to its panels */
        return;
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_rectangle(cr, 0, 0, canvas->width, canvas->height);
    cairo_clip(cr);
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    figure->class->draw(figure, cr, canvas);
    cairo_restore(cr);
    cairo_new_path(cr);
}

DiaHit dia_figure_probe(const DiaFigure *figure, const DiaCanvas *canvas, double x, double y)
{
    DiaHit hit = {.pointer_x = NAN, .pointer_y = NAN};
    if (figure->class->probe)
        figure->class->probe(figure, canvas, x, y, &hit);
    return hit;
}

gsize dia_figure_mark_count(const DiaFigure *figure)
{
    return figure->class->mark_count ? figure->class->mark_count(figure) : 0;
}

DiaHit dia_figure_mark(const DiaFigure *figure, const DiaCanvas *canvas, gsize mark)
{
    DiaHit hit = {.x = NAN, .y = NAN};
    if (mark < dia_figure_mark_count(figure))
        figure->class->mark(figure, canvas, mark, &hit);
    hit.pointer_x = hit.x;
    hit.pointer_y = hit.y;
    return hit;
}

const char *dia_figure_description(const DiaFigure *figure)
{
    return figure->description;
}

void dia_figure_add_rows(const DiaFigure *figure, GArray *rows)
{
    if (figure->class->add_rows)
        figure->class->add_rows(figure, rows);
}

DiaFigureRow dia_figure_row(const char *series, double x, double y)
{
    return (DiaFigureRow){.series = series, .cells = {x, y, NAN, NAN, NAN, NAN}};
}

void dia_hit_describe(DiaHit *hit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(hit->text, sizeof hit->text, format, arguments);
    va_end(arguments);
    const char *end;
    g_utf8_validate(hit->text, -1, &end);
    hit->text[end - hit->text] = 0;
}

void dia_figure_set_heading(DiaFigure *figure, const char *remark, const char *caveat)
{
    figure->remark = dia_figure_keep_text(figure, remark);
    figure->caveat = dia_figure_keep_text(figure, caveat);
    if (caveat)
        figure->description = dia_figure_keep(figure, g_strjoin(". ", figure->description, caveat, NULL));
}

double dia_figure_heading(const DiaFigure *figure, cairo_t *cr, const DiaCanvas *canvas)
{
    const DiaTheme *theme = canvas->theme;
    double margin = 0.3 * theme->font_size, width = canvas->width - 2 * margin, top = 0;
    const char *texts[] = {figure->title, figure->caveat, figure->remark};
    DiaTextStyle styles[] = {
        {.scale = 1.05, .max_width = width, .max_lines = 2, .bold = TRUE},
        {.scale = 0.92, .max_width = width, .max_lines = 3, .bold = TRUE, .colour = theme->warning},
        {.scale = 0.92, .max_width = width, .max_lines = 3, .colour = theme->muted}};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        top += (cr ? dia_text_draw(cr, theme, &styles[i], margin, top, texts[i])
                   : dia_text_measure(theme, &styles[i], texts[i]))
                   .height;
    return top ? ceil(top + 0.15 * theme->font_size) : 0;
}
