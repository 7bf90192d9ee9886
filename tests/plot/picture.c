#include "picture.h"

const DiaCanvas dia_test_canvas = {&dia_theme_light, 400, 300};

cairo_surface_t *dia_test_picture(const DiaFigure *figure, int scale)
{
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, scale * dia_test_canvas.width,
                                                          scale * dia_test_canvas.height);
    cairo_surface_set_device_scale(picture, scale, scale);
    cairo_t *cr = cairo_create(picture);
    dia_colour_use(cr, dia_test_canvas.theme->background);
    cairo_paint(cr);
    dia_figure_draw(figure, cr, &dia_test_canvas);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    cairo_surface_flush(picture);
    return picture;
}

DiaColour dia_test_pixel(cairo_surface_t *picture, double x, double y)
{
    int width = cairo_image_surface_get_width(picture);
    double scale = width / dia_test_canvas.width;
    g_assert_true(x >= 0 && y >= 0 && x < dia_test_canvas.width && y < dia_test_canvas.height);
    guint32 pixel =
        ((guint32 *)cairo_image_surface_get_data(picture))[(int)(scale * y) * width + (int)(scale * x)];
    return (DiaColour)DIA_RGB(pixel & 0xffffff);
}

double dia_test_colour_gap(DiaColour a, DiaColour b)
{
    return fmax(fabs(a.red - b.red), fmax(fabs(a.green - b.green), fabs(a.blue - b.blue)));
}

char *dia_test_csv(const DiaFigure *figure)
{
    const char *path = dia_test_scratch("figure.csv");
    char *text = NULL;
    g_assert_true(dia_figure_save(figure, path, NULL) && g_file_get_contents(path, &text, NULL, NULL));
    return text;
}
