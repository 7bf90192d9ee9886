#include "plot/save.h"

#include "base/error.h"
#include "io/file.h"
#include "io/table.h"
#include "plot/figure-class.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#define PNG_PIXELS_PER_POINT 3
#define MARGIN_PT 8
#define FONT_SIZE_PT 10

static cairo_status_t append(void *bytes, const unsigned char *data, unsigned length)
{
    g_string_append_len(bytes, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

static gboolean write_drawn(cairo_status_t status, const GString *bytes, const char *path, GError **error)
{
    if (status != CAIRO_STATUS_SUCCESS)
        return dia_fail(error, DIA_ERROR_LIMIT, _("The picture could not be drawn: %s."),
                        cairo_status_to_string(status));
    return dia_file_write(path, bytes->str, bytes->len, error);
}

gboolean dia_picture_save(cairo_surface_t *image, const char *path, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    return write_drawn(cairo_surface_write_to_png_stream(image, append, bytes), bytes, path, error);
}

static cairo_status_t paint_page(const DiaFigure *figure, cairo_surface_t *surface, DiaSize size)
{
    DiaTheme theme = dia_theme_light;
    theme.font_size = FONT_SIZE_PT;
    cairo_t *cr = cairo_create(surface);
    dia_colour_use(cr, theme.background);
    cairo_paint(cr);
    cairo_translate(cr, MARGIN_PT, MARGIN_PT);
    dia_figure_draw(figure, cr,
                    &(DiaCanvas){&theme, size.width - 2 * MARGIN_PT, size.height - 2 * MARGIN_PT});
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    return status;
}

static gboolean save_vectors(const DiaFigure *figure, const char *path, DiaSize size, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    cairo_surface_t *surface =
        dia_file_has_suffix(path, ".pdf")
            ? cairo_pdf_surface_create_for_stream(append, bytes, size.width, size.height)
            : cairo_svg_surface_create_for_stream(append, bytes, size.width, size.height);
    /* After cairo 1.16 the default is pixels. */
    if (cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_SVG)
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    cairo_status_t status = paint_page(figure, surface, size);
    cairo_surface_finish(surface);
    status = status ?: cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return write_drawn(status, bytes, path, error);
}

static gboolean save_pixels(const DiaFigure *figure, const char *path, DiaSize size, GError **error)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)(size.width * PNG_PIXELS_PER_POINT),
                                   (int)(size.height * PNG_PIXELS_PER_POINT));
    cairo_surface_set_device_scale(image, PNG_PIXELS_PER_POINT, PNG_PIXELS_PER_POINT);
    cairo_status_t status = paint_page(figure, image, size);
    gboolean saved = status ? write_drawn(status, NULL, path, error) : dia_picture_save(image, path, error);
    cairo_surface_destroy(image);
    return saved;
}

/* Columns that no row fills are left out. */
typedef struct {
    gboolean panel, category, cells[DIA_CELL_COUNT];
} Columns;

static Columns columns_in_use(const GArray *rows)
{
    Columns used = {.cells = {TRUE, TRUE}};
    for (guint i = 0; i < rows->len; i++) {
        const DiaFigureRow *row = &g_array_index(rows, DiaFigureRow, i);
        used.panel |= row->panel != NULL;
        used.category |= row->category != NULL;
        for (int cell = 0; cell < DIA_CELL_COUNT; cell++)
            used.cells[cell] |= !isnan(row->cells[cell]);
    }
    return used;
}

static void add_texts(GString *csv, const Columns *used, const DiaFigureRow *row)
{
    if (used->panel)
        dia_csv_add_text(csv, row->panel ?: "");
    dia_csv_add_text(csv, row->series ?: "");
    if (used->category)
        dia_csv_add_text(csv, row->category ?: "");
}

static void add_header(GString *csv, const Columns *used, const DiaFigure *figure)
{
    const char *x = figure->x_name, *y = figure->y_name;
    const char *names[DIA_CELL_COUNT][2] = {{"", x},      {"", y},     {"low_", x},
                                            {"high_", x}, {"low_", y}, {"high_", y}};
    add_texts(csv, used, &(DiaFigureRow){.panel = "panel", .series = "series", .category = "category"});
    for (int cell = 0; cell < DIA_CELL_COUNT; cell++) {
        g_autofree char *name = g_strconcat(names[cell][0], names[cell][1], NULL);
        if (used->cells[cell])
            dia_csv_add_text(csv, name);
    }
    dia_csv_end_row(csv);
}

static gboolean save_numbers(const DiaFigure *figure, const char *path, GError **error)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(DiaFigureRow));
    dia_figure_add_rows(figure, rows);
    Columns used = columns_in_use(rows);
    g_autoptr(GString) csv = g_string_new(NULL);
    if (figure->caveat)
        dia_csv_add_comment(csv, figure->caveat);
    add_header(csv, &used, figure);
    for (guint i = 0; i < rows->len; i++) {
        const DiaFigureRow *row = &g_array_index(rows, DiaFigureRow, i);
        add_texts(csv, &used, row);
        for (int cell = 0; cell < DIA_CELL_COUNT; cell++)
            if (used.cells[cell])
                dia_csv_add_number(csv, row->cells[cell], DIA_CSV_DIGITS);
        dia_csv_end_row(csv);
    }
    return dia_file_write(path, csv->str, csv->len, error);
}

gboolean dia_figure_save(const DiaFigure *figure, const char *path, GError **error)
{
    DiaSize size = figure->natural_pt;
    if (dia_file_has_suffix(path, ".pdf") || dia_file_has_suffix(path, ".svg"))
        return save_vectors(figure, path, size, error);
    if (dia_file_has_suffix(path, ".png"))
        return save_pixels(figure, path, size, error);
    if (dia_file_has_suffix(path, ".csv"))
        return save_numbers(figure, path, error);
    return dia_fail(error, DIA_ERROR_USAGE, _("A figure's file name must end in .pdf, .svg, .png or .csv."));
}
