#include "io/table.h"
#include "study/reproduce.h"
#include "support/test.h"

#include <string.h>

static const json_t *row(const json_t *result, const char *table, gsize index)
{
    return json_array_get(json_object_get(json_object_get(result, "tables"), table), index);
}

DIA_TEST(a_small_study_makes_every_table_and_figure)
{
    const char *folder = dia_test_scratch("study");
    DiaStudySettings settings = {folder, .size = {60, 0.02, 200, 2, 15, 0.1, 3, 1, 1}, .seed = 1};
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) result = dia_reproduce(&settings, NULL, &error);
    g_assert_no_error(error);

    const struct {
        const char *name;
        gsize rows;
    } tables[] = {{"ranges", 11}, {"datasets", 3}, {"widths", 9},      {"training", 18},
                  {"scores", 52}, {"starts", 4},   {"sensitivity", 8}, {"lopsided", 2}};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autofree char *path = g_strdup_printf("%s/%s.csv", folder, tables[i].name);
        g_autoptr(DiaTable) table = dia_table_read(path, NULL, NULL);
        g_assert_cmpuint(dia_table_rows(table), ==, tables[i].rows);
    }
    const json_t *figures = json_object_get(result, "figures");
    g_assert_cmpuint(json_array_size(figures), ==, 3 + 1 + 9 * 5 + 1 + 2);
    for (gsize i = 0; i < json_array_size(figures); i++) {
        g_autofree char *path = g_build_filename(folder, json_string_value(json_array_get(figures, i)), NULL);
        g_assert_true(g_file_test(path, G_FILE_TEST_IS_REGULAR));
    }

    /* Stiffer fibres hold less, and a fit to an exact curve converges. */
    g_assert_cmpfloat(json_number_value(json_object_get(row(result, "sensitivity", 2), "at_8_mmhg")), <,
                      -0.01);
    g_assert_cmpint(json_integer_value(json_object_get(row(result, "starts", 3), "converged")), ==, 3);
    g_assert_cmpint(json_integer_value(json_object_get(row(result, "lopsided", 1), "solved")), ==, 1);
    g_autofree char *summary = dia_reproduce_summary(result);
    g_assert_nonnull(strstr(summary, "synthetic  lopsided"));
}

DIA_TEST(a_folder_without_hearts_is_refused_before_any_work)
{
    const char *empty = dia_test_scratch("empty"), *folder = dia_test_scratch("study");
    g_assert_cmpint(g_mkdir_with_parents(empty, 0700), ==, 0);
    GError *error = NULL;
    g_assert_null(dia_reproduce(&(DiaStudySettings){folder, empty, .size = dia_study_full}, NULL, &error));
    dia_test_assert_refusal(&error, "no segmentations");
    g_assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
}
