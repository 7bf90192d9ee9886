#include "balls.h"
#include "image/build.h"
#include "image/formats.h"
#include "image/painter.h"
#include "io/file.h"
#include "support/test.h"

static void assert_same(const DiaImage *found, const DiaImage *expected)
{
    g_assert_true(dia_grid_equal(&found->grid, &expected->grid));
    g_assert_cmpint(found->frames, ==, expected->frames);
    g_assert_cmpint(found->label_count, ==, expected->label_count);
    gsize count = dia_grid_count(&found->grid) * found->frames;
    if (dia_image_is_grey(expected))
        g_assert_cmpmem(found->grey, count * sizeof(float), expected->grey, count * sizeof(float));
    for (int label = 1; label < expected->label_count; label++) {
        g_assert_cmpint(found->labels[label].value, ==, expected->labels[label].value);
        g_assert_cmpstr(found->labels[label].name, ==, expected->labels[label].name);
        for (gsize i = 0; i < count; i++)
            g_assert_cmpint(dia_image_code_has(found, found->codes[i], label), ==,
                            dia_image_code_has(expected, expected->codes[i], label));
    }
}

static void assert_survives_saving(const DiaImage *image)
{
    g_autoptr(GBytes) bytes = dia_image_to_bytes(image, NULL);
    g_autoptr(DiaImage) again = dia_image_from_bytes(bytes, "saved.nrrd", NULL);
    assert_same(again, image);
    g_assert_cmpmem(&again->grid.origin_mm, sizeof(DiaVec3[4]), &image->grid.origin_mm, sizeof(DiaVec3[4]));
}

static void assert_survives_nifti(const DiaImage *image, const char *name)
{
    g_assert_true(dia_image_write_nifti(image, dia_test_scratch(name), NULL));
    g_autoptr(DiaImage) again = dia_image_read(dia_test_scratch(name), NULL);
    assert_same(again, image);
}

DIA_TEST(overlaps_names_and_frames_survive_saving)
{
    DiaGrid grid = test_grid(4, 8);
    const DiaSegments segments = {{{500, "Cavity: ä\\n\nx"}, {-3, NULL}, {7, "Scar"}, {8, "absent"}}, 4};
    g_autoptr(DiaPainter) painter = dia_painter_new(&grid, 2, &segments, NULL);
    for (int i = 0; i < 6; i++) {
        g_autoptr(DiaImage) ball = test_balls(&grid, dia_vec3(5 * i, 0, 0), 20, 20);
        for (gsize at = 0; at < dia_grid_count(&grid); at++)
            dia_painter_paint(painter, i / 3 * dia_grid_count(&grid) + at, ball->codes[at], 1 + i % 3);
    }
    g_autoptr(DiaImage) image = dia_painter_finish(painter, NULL);
    g_assert_cmpint(image->code_count, >, image->label_count);
    assert_relative(dia_image_label_ml(image, dia_image_find_label(image, 7), 1), test_ball_ml(20), 0.05);

    assert_survives_saving(image);
}

DIA_TEST(a_name_cannot_end_the_saved_header)
{
    DiaGrid grid = test_grid(4, 8);
    g_autoptr(DiaImage) image = test_balls(&grid, dia_vec3(3, 2, 1), 20, 30);
    image->labels[1].name = g_strdup("a\r\rb");
    g_autoptr(GBytes) bytes = dia_image_to_bytes(image, NULL);
    g_autoptr(DiaImage) again = dia_image_from_bytes(bytes, "saved.nrrd", NULL);
    g_assert_cmpstr(again->labels[1].name, ==, "a  b");
}

DIA_TEST(nifti_reads_back)
{
    DiaGrid grid = test_grid(4, 8);
    g_autoptr(DiaImage) labels = test_balls(&grid, dia_vec3(3, 2, 1), 20, 30);
    assert_survives_nifti(labels, "labels.nii.gz");
    for (int divisor = 1; divisor <= 3; divisor += 2) {
        float *values = g_new(float, dia_grid_count(&grid));
        for (gsize i = 0; i < dia_grid_count(&grid); i++)
            values[i] = (float)(i % 999) / divisor - 100;
        g_autoptr(DiaImage) grey = dia_image_new_grey(&grid, 1, values);
        assert_survives_nifti(grey, "grey.nii");
        assert_survives_saving(grey);
    }
}

DIA_TEST(what_is_no_image_is_named)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(dia_image_read(dia_test_scratch("absent.nii"), &error));
    dia_test_assert_refusal(&error, "absent.nii: The file cannot be opened");
    g_auto(GStrv) suffixes = dia_image_suffixes();
    g_autofree char *text = g_strnfill(999, 'x');
    for (char **suffix = suffixes; *suffix; suffix++) {
        g_autofree char *name = g_strconcat("text.", *suffix, NULL);
        dia_file_write(dia_test_scratch(name), text, 0, NULL);
        g_assert_null(dia_image_read(dia_test_scratch(name), &error));
        dia_test_assert_refusal(&error, "is empty");
        dia_file_write(dia_test_scratch(name), text, strlen(text), NULL);
        g_assert_null(dia_image_read(dia_test_scratch(name), &error));
        dia_test_assert_refusal(&error, name);
    }
}

/* A file that is cut short is refused, unless the cut took only what follows the data. Nothing can show a cut
 * in the last number of a text, or between the lines of an OBJ. */
static void check_cuts(GBytes *bytes, const char *name, const DiaImage *whole)
{
    gsize size = g_bytes_get_size(bytes);
    for (gsize length = 0; length + 3 < size && !g_str_has_suffix(name, ".obj");
         length += MAX(1, (size - length) / 16)) {
        g_autoptr(GBytes) cut = g_bytes_new(g_bytes_get_data(bytes, NULL), length);
        g_autoptr(GError) error = NULL;
        g_autoptr(DiaImage) image = dia_image_from_bytes(cut, name, &error);
        if (image && whole->mesh && image->counts[0][1] != whole->counts[0][1])
            g_error("%s reads differently when cut to %zu of %zu bytes", name, length, size);
        if (image)
            assert_same(image, whole);
        else
            dia_test_assert_refusal(&error, name);
    }
}

/* The last slice has no phase before this one. */
static void check_series(const char *folder, int first_phase_of_last_slice)
{
    g_autoptr(DiaImage) series = dia_image_read(folder, NULL);
    g_assert_cmpint(series->frames, ==, 3);
    g_assert_cmpuint(dia_grid_count(&series->grid), ==, 8 * 7 * 5);
    g_assert_nonnull(dia_messages_find(&series->warnings,
                                       first_phase_of_last_slice ? "missing_phases" : "missing_slices"));
    for (int at = 0; at < 8 * 7 * 5 * 3; at++) {
        int slice = at / 56 % 5, phase = MAX(at / 280, slice == 4 ? first_phase_of_last_slice : 0);
        g_assert_cmpfloat(series->grey[at], ==,
                          2 * (at % 8 + 10 * (at / 8 % 7) + 100 * slice - 600 * phase) - 5);
    }
}

/* This takes every reader through the sanitizers. What the files should hold is checked in test-readers.py.
 */
DIA_TEST(every_format_whole_and_cut_short)
{
    if (!dia_test_has_unix_tools())
        return;
    const char *folder = dia_test_scratch("");
    const char *argv[] = {"/usr/bin/python3", "-B", dia_test_source("tests/image/writers.py"), folder, NULL};
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                               &status, NULL));
    g_assert_cmpint(status, ==, 0);
    check_series(dia_test_scratch("series"), 0);
    check_series(dia_test_scratch("untidy"), 1);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    int files = 0;
    for (const char *name; (name = g_dir_read_name(dir));) {
        /* A workspace is nothing without the pictures beside it. */
        if (!dia_image_has_known_suffix(name) || dia_file_has_suffix(name, ".cvi42wsx"))
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) bytes = dia_file_read(dia_test_scratch(name), G_MAXINT, NULL);
        g_autoptr(DiaImage) whole = dia_image_from_bytes(bytes, name, &error);
        g_assert_no_error(error);
        g_assert_cmpint(dia_image_is_series_slice(dia_test_scratch(name)), ==,
                        g_str_equal(name, "slice.dcm"));
        assert_survives_saving(whole);
        check_cuts(bytes, name, whole);
        files++;
    }
    g_assert_cmpint(files, >, 20);
}

DIA_TEST(what_could_not_be_read_back_is_not_saved)
{
    DiaGrid grid = test_grid(50, 50);
    DiaSegments segments = {{{.value = 1}, {.value = 2}}, 2};
    g_autoptr(DiaPainter) painter = dia_painter_new(&grid, DIA_IMAGE_MAX_FRAMES / 2 + 1, &segments, NULL);
    dia_painter_paint(painter, 0, 2, 1);
    dia_painter_paint(painter, 1, 2, 2);
    g_autoptr(DiaImage) overlapping = dia_painter_finish(painter, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(dia_image_to_bytes(overlapping, &error));
    dia_test_assert_refusal(&error, "past the limit");
}
