#include "base/random.h"
#include "picture.h"
#include "plot/chart.h"
#include "plot/colour-map.h"
#include "plot/scale.h"

static DiaFigure *new_chart(gboolean log)
{
    return dia_chart_new("Title", &(DiaAxis){"Volume", "mL", "volume_ml", log},
                         &(DiaAxis){"Pressure", "mmHg", "p", log});
}

DIA_TEST(ticks_are_round_and_cover_the_data)
{
    for (int sample = 0; sample < 2000; sample++) {
        DiaRandom random = dia_random_stream(1, sample);
        double size = pow(10, dia_random_between(&random, -9, 9)),
               low = size * dia_random_between(&random, -5, 5);
        DiaScale scale = {low, low + size};
        dia_scale_choose_ticks(&scale, 3 + sample % 8, FALSE, TRUE);
        g_assert_true(scale.low <= low + 1e-8 * size && scale.high >= low + size - 1e-8 * size);
        g_assert_cmpfloat(scale.high - scale.low, <, 2 * size);
        g_assert_cmpint(scale.tick_count, >=, 2);
        double step = scale.ticks[1] - scale.ticks[0], leading = step / pow(10, floor(log10(step) + 1e-6));
        g_assert_true(fabs(leading - 1) < 1e-6 || fabs(leading - 2) < 1e-6 || fabs(leading - 5) < 1e-6);
    }
}

DIA_TEST(every_axis_has_two_numbers)
{
    for (int sample = 0; sample < 4000; sample++) {
        DiaRandom random = dia_random_stream(2, sample);
        double low = pow(10, dia_random_between(&random, -9, 9));
        DiaScale scale = {low, low * pow(10, pow(10, dia_random_between(&random, -2, 1.5))), sample % 2};
        dia_scale_choose_ticks(&scale, sample % 7, FALSE, FALSE);
        g_assert_cmpint(scale.tick_count, >=, 2);
    }
}

DIA_TEST(numbers_for_people)
{
    static const struct {
        double value;
        const char *text;
    } cases[] = {
        {0, "0"},       {-1.234, "−1.23"},      {999.6, "1000"}, {12345, "12345"}, {0.001234, "0.00123"},
        {1e-6, "10⁻⁶"}, {-2.5e12, "−2.5×10¹²"}, {NAN, "–"},      {-0.0, "0"},      {1e-4, "0.0001"}};
    char text[DIA_NUMBER_TEXT_SIZE];
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpstr(dia_text_of_number(text, cases[i].value, 3), ==, cases[i].text);
}

static double luminance(DiaColour c)
{
    double channels[] = {c.red, c.green, c.blue};
    for (int i = 0; i < 3; i++)
        channels[i] = channels[i] <= 0.04045 ? channels[i] / 12.92 : pow((channels[i] + 0.055) / 1.055, 2.4);
    return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2];
}

/* As WCAG 2 defines it. */
static double contrast(DiaColour a, DiaColour b)
{
    double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return fmax(ratio, 1 / ratio);
}

DIA_TEST(colour_map_lightens_evenly)
{
    double lightness[21]; /* CIE L* */
    for (int i = 0; i <= 20; i++) {
        DiaColour colour = dia_colour_map(i / 20.0);
        lightness[i] = 116 * cbrt(luminance(colour)) - 16;
        g_assert_cmpfloat(contrast(colour, dia_colour_ink_on(colour)), >, 4.1);
    }
    /* Viridis is even in CAM02-UCS, which L* follows only roughly. */
    for (int i = 1; i <= 20; i++) {
        g_assert_cmpfloat(lightness[i] - lightness[i - 1], >, 3);
        g_assert_cmpfloat_with_epsilon(lightness[i], lightness[0] + (lightness[20] - lightness[0]) * i / 20,
                                       3);
    }
}

DIA_TEST(themes_have_contrast)
{
    const DiaTheme *themes[] = {&dia_theme_light, &dia_theme_dark};
    for (int t = 0; t < 2; t++) {
        DiaColour words[] = {themes[t]->text, themes[t]->muted, themes[t]->warning};
        for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
            g_assert_cmpfloat(contrast(words[i], themes[t]->background), >=, 4.5);
        for (int i = 0; i < DIA_SERIES_COUNT; i++)
            g_assert_cmpfloat(contrast(themes[t]->series[i], themes[t]->background), >=, 3);
    }
}

DIA_TEST(marks_are_drawn_where_they_are_found)
{
    const double x[] = {1, 30, 800}, y[] = {0.5, 40, 7};
    for (int log = 0; log <= 1; log++) {
        g_autoptr(DiaFigure) chart = new_chart(log);
        dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, "Line", 3, x, y, .id = 4});
        dia_chart_add(chart, &(DiaLayer){DIA_LAYER_POINTS, "Points", 3, x, y, .series = 2, .id = 5});
        g_autoptr(cairo_surface_t) picture = dia_test_picture(chart, 1);
        for (int i = 0; i < 3; i++) {
            DiaHit mark = dia_figure_mark(chart, &dia_test_canvas, i);
            DiaHit hit = dia_figure_probe(chart, &dia_test_canvas, mark.canvas_x, mark.canvas_y);
            g_assert_true(hit.found && hit.id == 5 && hit.index == (gsize)i);
            assert_relative(hit.pointer_x, x[i], 1e-9);
            assert_relative(hit.pointer_y, y[i], 1e-9);
            g_assert_cmpfloat(dia_test_colour_gap(dia_test_pixel(picture, mark.canvas_x, mark.canvas_y),
                                                  dia_theme_light.series[2]),
                              <, 0.01);
        }
        DiaHit a = dia_figure_mark(chart, &dia_test_canvas, 1),
               b = dia_figure_mark(chart, &dia_test_canvas, 2);
        g_assert_cmpstr(a.text, ==, "Points\nVolume: 30 mL\nPressure: 40 mmHg");
        DiaHit between = dia_figure_probe(chart, &dia_test_canvas, (a.canvas_x + b.canvas_x) / 2,
                                          (a.canvas_y + b.canvas_y) / 2);
        g_assert_cmpint(between.id, ==, 4);
        assert_relative(between.x, log ? sqrt(30 * 800) : 415, 1e-9);
        g_assert_false(dia_figure_probe(chart, &dia_test_canvas, b.canvas_x, a.canvas_y).found);
    }
}

DIA_TEST(stamped_dots_are_centred_at_any_scale)
{
    enum {
        COUNT = 5000
    };
    g_autofree double *x = g_new(double, COUNT);
    for (int i = 0; i < COUNT; i++)
        x[i] = i ? NAN : 0.537;
    DiaAxis axis = {.high = 1, .fixed = TRUE}; /* the dot is clear of its grid lines */
    g_autoptr(DiaFigure) chart = dia_chart_new(NULL, &axis, &axis);
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_SCATTER, NULL, COUNT, x, x});
    DiaHit dot = dia_figure_mark(chart, &dia_test_canvas, 0);
    for (int scale = 1; scale <= 3; scale++) {
        g_autoptr(cairo_surface_t) picture = dia_test_picture(chart, scale);
        double ink = 0, moment_x = 0, moment_y = 0;
        for (int row = -6 * scale; row < 6 * scale; row++)
            for (int column = -6 * scale; column < 6 * scale; column++) {
                double px = floor(dot.canvas_x) + (column + 0.5) / scale,
                       py = floor(dot.canvas_y) + (row + 0.5) / scale;
                double here = 1 - dia_test_pixel(picture, px, py).red;
                ink += here;
                moment_x += here * px;
                moment_y += here * py;
            }
        g_assert_cmpfloat(dia_hit_distance(&dot, moment_x / ink, moment_y / ink), <, 0.25 / scale);
        assert_relative(ink / scale / scale, G_PI * 1.15 * 1.15 * 0.3 * (1 - dia_theme_light.series[0].red),
                        0.15);
    }
}

DIA_TEST(a_drag_keeps_its_axes)
{
    g_autoptr(DiaFigure) before = new_chart(FALSE), after = new_chart(FALSE);
    dia_chart_add(before, &(DiaLayer){DIA_LAYER_LINE, NULL, 2, (double[]){0, 10}, (double[]){0, 10}});
    dia_chart_add(after, &(DiaLayer){DIA_LAYER_LINE, NULL, 2, (double[]){0, 5000}, (double[]){0, 5000}});
    DiaCanvas held = dia_test_canvas;
    held.axes_of = before;
    g_assert_cmpfloat(dia_figure_probe(after, &held, 200, 100).pointer_x, ==,
                      dia_figure_probe(before, &dia_test_canvas, 200, 100).pointer_x);
}

DIA_TEST(histogram_counts_each_value_once)
{
    const double values[] = {0, 1, 1.5, 2.5, 5, NAN, INFINITY, 4.5, 4.9};
    g_autoptr(DiaFigure) chart = new_chart(FALSE);
    dia_chart_add_histogram(chart, values, G_N_ELEMENTS(values));
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_POINTS, "=Count", 1, (double[]){2}, (double[]){7}});
    g_autofree char *csv = dia_test_csv(chart);
    g_assert_cmpstr(csv, ==,
                    "series,volume_ml,p,low_volume_ml,high_volume_ml\n"
                    ",0.5,1,0,1\n,1.5,2,1,2\n,2.5,1,2,3\n,3.5,0,3,4\n,4.5,3,4,5\n'=Count,2,7,,\n");
}

DIA_TEST(any_data_can_be_drawn_on_any_canvas)
{
    const double awkward[][3] = {
        {0, 0, 0}, {NAN, NAN, NAN}, {-1, 0, INFINITY}, {-1e308, 1e-308, 1e308}, {7, 7, 7 + 1e-15}};
    for (gsize data = 0; data < G_N_ELEMENTS(awkward); data++)
        for (int log = 0; log <= 1; log++) {
            const double *v = awkward[data];
            g_autoptr(DiaFigure) chart = new_chart(log);
            for (DiaLayerKind kind = 0; kind <= DIA_LAYER_IDENTITY; kind++)
                dia_chart_add(chart, &(DiaLayer){kind, "Bad \xff text", 3, v, v, v, v, v, v, .series = kind});
            dia_chart_add_histogram(chart, v, 3);
            dia_chart_set_note(chart, "Note");
            g_autoptr(cairo_surface_t) picture = dia_test_picture(chart, 1);
            cairo_t *cr = cairo_create(picture);
            dia_figure_draw(chart, cr, &(DiaCanvas){&dia_theme_dark, 5, 3});
            g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
            cairo_destroy(cr);
            for (gsize mark = 0; mark <= dia_figure_mark_count(chart); mark++)
                g_assert_true(g_utf8_validate(dia_figure_mark(chart, &dia_test_canvas, mark).text, -1, NULL));
        }
}

DIA_TEST(grid_reports_its_panels)
{
    DiaFigure *panels[3];
    for (int i = 0; i < 3; i++) {
        panels[i] = new_chart(FALSE);
        dia_chart_add(panels[i], &(DiaLayer){DIA_LAYER_POINTS, NULL, 1, (double[]){i + 1}, (double[]){5}});
    }
    g_autoptr(DiaFigure) grid = dia_figure_grid(panels, 3, 2);
    for (int i = 0; i < 3; i++) {
        DiaHit mark = dia_figure_mark(grid, &dia_test_canvas, i);
        DiaHit hit = dia_figure_probe(grid, &dia_test_canvas, mark.canvas_x, mark.canvas_y);
        g_assert_true(hit.found && hit.panel == i && hit.x == i + 1);
        g_assert_true((mark.canvas_x > 200) == (i == 1) && (mark.canvas_y > 150) == (i == 2));
    }
}

DIA_TEST(saves_by_suffix)
{
    g_autoptr(DiaFigure) chart = new_chart(FALSE);
    const char *names[][2] = {
        {"a.PDF", "%PDF"}, {"a.svg", "<?xml"}, {"a.png", "\x89PNG"}, {"a.csv", "series,"}};
    g_autoptr(GError) error = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *contents = NULL;
        g_assert_true(dia_figure_save(chart, dia_test_scratch(names[i][0]), &error));
        g_assert_true(g_file_get_contents(dia_test_scratch(names[i][0]), &contents, NULL, &error));
        g_assert_true(g_str_has_prefix(contents, names[i][1]));
    }
    g_assert_false(dia_figure_save(chart, dia_test_scratch("a.jpg"), &error));
    dia_test_assert_refusal(&error, ".pdf, .svg, .png or .csv");
    g_assert_false(dia_figure_save(chart, dia_test_scratch("absent/a.pdf"), &error));
    dia_test_assert_refusal(&error, "a.pdf");
}

DIA_TEST(text_is_not_markup)
{
    DiaTextStyle plain = {0};
    g_assert_cmpfloat(dia_text_measure(&dia_theme_light, &plain, "<b>x</b>").width, >,
                      4 * dia_text_measure(&dia_theme_light, &plain, "x").width);
}

DIA_TEST(a_limit_on_lines_holds_across_paragraphs)
{
    DiaTextStyle one_line = {.max_width = 200, .max_lines = 1};
    g_assert_cmpfloat(dia_text_measure(&dia_theme_light, &one_line, "a\nb\r\nc\u2028d\u2029e").height, ==,
                      dia_text_measure(&dia_theme_light, &one_line, "a").height);
}

DIA_TEST(a_pdf_takes_any_name)
{
    const char *names[] = {"a\xff", "a\xef\xbf\xbe", "a\xef\xb7\x90", "a\xf0\x9f\xbf\xbf"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(DiaFigure) chart = dia_chart_new(names[i], &(DiaAxis){0}, &(DiaAxis){0});
        g_autoptr(GError) error = NULL;
        dia_figure_save(chart, dia_test_scratch("name.pdf"), &error);
        g_assert_no_error(error);
    }
}

DIA_TEST(a_band_does_not_bridge_what_is_not_known)
{
    const double x[] = {0, 1, 2, 3, 4}, low[] = {0, 0, NAN, 0, 0}, high[] = {10, 10, 10, 10, 10};
    g_autoptr(DiaFigure) chart = new_chart(FALSE);
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_BAND, NULL, 5, x, .y_low = low, .y_high = high});
    g_autoptr(cairo_surface_t) picture = dia_test_picture(chart, 1);
    for (int column = 80; column < 380; column += 7) {
        double at = dia_figure_probe(chart, &dia_test_canvas, column, 150).pointer_x;
        DiaColour colour = dia_test_pixel(picture, column, 150);
        if (fabs(at - round(at)) > 0.05)
            g_assert_cmpint(colour.blue - colour.red > 0.08, ==, at < 1 || at > 3);
    }
}
