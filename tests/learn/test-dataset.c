#include "base/parallel.h"
#include "config.h"
#include "io/file.h"
#include "io/table.h"
#include "learn/paper.h"
#include "learn/ranges.h"
#include "learn/sampling.h"
#include "support/test.h"

#include <string.h>

#define SAMPLES 12

static char *contents(const char *path)
{
    GBytes *bytes = dia_file_read(path, G_MAXSIZE, NULL);
    return g_bytes_unref_to_data(bytes, &(gsize){0});
}

static const char *write_text(const char *name, const char *text, gssize length)
{
    const char *path = dia_test_scratch(name);
    g_assert_true(g_file_set_contents(path, text, length, NULL));
    return path;
}

/* Walls thicker than the radius make some samples fail. */
static DiaSampling sample(const char *path, DiaShard shard, guint64 seed)
{
    DiaSpace space = dia_space_a3;
    g_assert_true(dia_space_set_range(&space, (DiaRange){"l", 8, 50}, NULL));
    g_auto(DiaDesign) design = {0};
    DiaSampling sampling;
    g_assert_true(dia_design_init(&design, &space, SAMPLES, seed, NULL));
    g_assert_true(dia_sampling_run(&design, shard, path, &sampling, NULL, NULL));
    return sampling;
}

DIA_TEST(a_hypercube_has_one_sample_in_every_slice)
{
    g_autofree double *shares = dia_latin_hypercube(500, 4, 9);
    double correlation = 0;
    for (int dimension = 0; dimension < 4; dimension++) {
        gboolean seen[500] = {FALSE};
        for (int i = 0; i < 500; i++) {
            int slice = shares[i * 4 + dimension] * 500;
            g_assert_false(seen[slice]);
            seen[slice] = TRUE;
            correlation += dimension ? 0 : (shares[i * 4] - 0.5) * (shares[i * 4 + 1] - 0.5) * 12 / 500;
        }
    }
    g_assert_cmpfloat(fabs(correlation), <, 0.15);
}

static const char *as_of_another_version(const char *path, const char *name)
{
    g_autofree char *text = contents(path);
    g_autoptr(GString) changed = g_string_new(text);
    g_assert_cmpuint(g_string_replace(changed, "Diastole " DIA_VERSION, "Diastole 0.0.1", 1), ==, 1);
    return write_text(name, changed->str, -1);
}

DIA_TEST(shards_of_an_earlier_version_join_only_each_other)
{
    const char *first = dia_test_scratch("1.csv"), *second = dia_test_scratch("2.csv"),
               *out = dia_test_scratch("all.csv");
    sample(first, (DiaShard){1, 2}, 4);
    sample(second, (DiaShard){2, 2}, 4);
    const char *shards[] = {as_of_another_version(first, "old-1.csv"), second, NULL};
    DiaSampling joining;
    GError *error = NULL;
    g_assert_false(dia_sampling_join(shards, out, &joining, &error));
    dia_test_assert_refusal(&error, "another version");
    shards[1] = as_of_another_version(second, "old-2.csv");
    g_assert_true(dia_sampling_join(shards, out, &joining, NULL));
    g_assert_cmpuint(joining.solved + joining.failed, ==, SAMPLES);
    g_autofree char *joined = contents(out);
    g_assert_true(g_str_has_prefix(joined, "# Diastole 0.0.1"));
}

DIA_TEST(shards_resumed_runs_and_thread_counts_give_one_file)
{
    const char *whole = dia_test_scratch("whole.csv"), *other = dia_test_scratch("other.csv");
    DiaSampling sampling = sample(whole, (DiaShard){1, 1}, 4);
    g_assert_cmpuint(sampling.failed, >, 0);
    g_assert_cmpuint(sampling.solved, ==, SAMPLES - sampling.failed);
    g_autofree char *expected = contents(whole);

    dia_parallel_set_threads(1);
    const char *shards[] = {dia_test_scratch("2.csv"), dia_test_scratch("1.csv"), NULL};
    sample(shards[0], (DiaShard){2, 2}, 4);
    sample(shards[1], (DiaShard){1, 2}, 4);
    dia_parallel_set_threads(0);
    DiaSampling joining;
    g_assert_true(dia_sampling_join(shards, other, &joining, NULL));
    g_autofree char *joined = contents(other);
    g_assert_cmpstr(joined, ==, expected);
    g_assert_cmpuint(joining.failed, ==, sampling.failed);
    GError *error = NULL;
    g_assert_false(dia_sampling_join(shards + 1, other, &joining, &error));
    dia_test_assert_refusal(&error, "shard 1/2");

    const char *checkpoint =
        write_text("other.csv.partial", expected, strstr(expected, "\n8,") + 30 - expected);
    g_assert_cmpuint(sample(other, (DiaShard){1, 1}, 4).resumed, ==, 7);
    g_autofree char *resumed = contents(other);
    g_assert_cmpstr(resumed, ==, expected);
    g_assert_false(g_file_test(checkpoint, G_FILE_TEST_EXISTS));
    write_text("other.csv.partial", expected, -1);
    g_assert_cmpuint(sample(other, (DiaShard){1, 1}, 5).resumed, ==, 0);
}

DIA_TEST(a_dataset_reads_back_whole_or_not_at_all)
{
    const char *path = dia_test_scratch("data.csv");
    DiaSampling sampling = sample(path, (DiaShard){1, 1}, 4);
    g_autoptr(DiaDataset) dataset = dia_dataset_read(path, NULL, NULL);
    g_assert_cmpuint(dataset->failed, ==, sampling.failed);
    g_assert_cmpfloat(dataset->space.axes[2].high, ==, 50);
    for (gsize row = 0; row < SAMPLES; row++) {
        const double *values = dia_dataset_row(dataset, row);
        g_assert_cmpfloat(values[dia_dataset_column(dataset, "bf")], ==, 2.73);
        g_assert_cmpint(isnan(values[dia_dataset_column(dataset, "d")]) != 0, ==,
                        dataset->reasons[row] != NULL);
    }

    g_autofree char *text = contents(path), *twice = g_strconcat(text, text, NULL);
    GError *error = NULL;
    g_assert_null(dia_dataset_read(write_text("cut.csv", text, strstr(text, "\n8,") - text), NULL, &error));
    dia_test_assert_refusal(&error, "12 rows but has 7");
    g_assert_null(
        dia_dataset_read(write_text("cut.csv", text, strstr(text, "\n12,") + 50 - text), NULL, &error));
    dia_test_assert_refusal(&error, "Line 15 lacks a value");
    g_assert_null(dia_dataset_read(write_text("twice.csv", twice, -1), NULL, &error));
    dia_test_assert_refusal(&error, "twice");

    g_autoptr(DiaDataset) bare =
        dia_dataset_read(write_text("bare.csv", strstr(text, "sample,"), -1), NULL, NULL);
    g_assert_cmpfloat(bare->space.axes[dia_space_axis(&bare->space, "bs")].high, ==, 1.11);
}

DIA_TEST(a_space_file_varies_or_fixes_any_parameter)
{
    DiaSpace space;
    const char *text = "{\"base\": \"a1\", \"ranges\": {\"Rb\": 30, \"helix_endo\": [40, 80], "
                       "\"a\": {\"low\": 0.1, \"high\": 10, \"log\": true}}}";
    g_assert_true(dia_space_load(write_text("space.json", text, -1), &space, NULL));
    g_assert_cmpint(space.axis_count, ==, 11);
    assert_relative(dia_range_value(&space.axes[dia_space_axis(&space, "a")], 0.5), 1.0, 1e-12);
    g_autoptr(DiaDataset) dataset = dia_dataset_solve(&space, 2, 1, NULL, NULL);
    g_autofree double *rb = dia_dataset_values(dataset, "rb"),
                      *helix = dia_dataset_values(dataset, "helix_endo");
    g_assert_cmpfloat(rb[1], ==, 30);
    g_assert_cmpfloat((helix[0] - 60) * (helix[1] - 60), <, 0);

    const char *const bad[][2] = {
        {"{\"ranges\": {\"size\": [1, 2]}}", "no parameter called “size”"},
        {"{\"ranges\": {\"a\": [2, 1]}}", "backward"},
        {"{\"ranges\": {\"e\": [0.5, 2]}}", "must be between"},
        {"{\"ranges\": {\"e\": \"wide\"}}", "must be a number"},
        {"{\"ranges\": {\"a\": {\"low\": 1, \"high\": 2, \"scale\": \"log\"}}}", "must be a number"},
        {"{\"ranges\": {}, \"bf\": [1, 2]}", "A space is JSON"},
        {"[1]", "A space is JSON"}};
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++) {
        GError *error = NULL;
        g_assert_false(dia_space_load(write_text("space.json", bad[i][0], -1), &space, &error));
        dia_test_assert_refusal(&error, bad[i][1]);
    }
}

DIA_TEST(ranges_are_three_sd_clipped_to_shapes_that_exist)
{
    const char *text = "file,Rb (cm),Z,l,h,e,phi0\na,3.2,60,7,5,0.8,-20\nb,3.4,64,8,5,0.9,-30\nbad,,,,,,\n"
                       "c,3.6,68,9,5,1,-25\n";
    DiaShapeRanges ranges;
    g_assert_true(dia_shape_ranges_read(write_text("fits.csv", text, -1), &ranges, NULL));
    g_assert_cmpuint(ranges.hearts, ==, 3);
    g_assert_cmpuint(ranges.skipped, ==, 1);
    assert_relative(ranges.low.rb, 28.0, 1e-12);
    assert_relative(ranges.high.z, 76.0, 1e-12);
    g_assert_cmpfloat(ranges.high.e, ==, 1);

    const DiaShape wild[] = {
        {{20, 40, 5, 4, 0.9, -20}}, {{35, 66, 20, 15, 0.7, -50}}, {{55, 100, 7, 3, 1, -5}}};
    g_assert_true(dia_shape_ranges(wild, 3, &ranges, NULL));
    g_autofree double *shares = dia_latin_hypercube(2000, DIA_SHAPE_COUNT, 1);
    for (int sample = 0; sample < 2000; sample++) {
        DiaShape shape;
        for (int i = 0; i < DIA_SHAPE_COUNT; i++)
            shape.values[i] = dia_range_value(&(DiaRange){NULL, ranges.low.values[i], ranges.high.values[i]},
                                              shares[sample * DIA_SHAPE_COUNT + i]);
        g_assert_true(dia_shape_check(&shape, NULL));
    }
}
