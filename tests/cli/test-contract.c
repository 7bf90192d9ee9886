/* What every command promises: its JSON, its exit status, and one line for each refusal. */
#include "case/case-file.h"
#include "image/formats.h"
#include "io/json.h"
#include "support/hearts.h"

#define SHAPE "33,62,9,7,0.9,-30"

static const json_t *result(const DiaTestRun *run, const char *keys)
{
    if (run->status != 0)
        g_error("It failed: %s", run->err);
    g_assert_true(json_is_array(json_object_get(run->json, "warnings")));
    g_assert_true(json_is_number(json_object_get(run->json, "seconds")));
    g_auto(GStrv) paths = g_strsplit(keys, " ", -1);
    for (char **path = paths; *path; path++) {
        g_auto(GStrv) steps = g_strsplit(*path, ".", -1);
        const json_t *value = run->json;
        for (char **step = steps; *step; step++)
            value = json_object_get(value, *step);
        if (!value || json_is_null(value))
            g_error("The result lacks %s", *path);
    }
    return run->json;
}

static double stiffness(const DiaTestRun *run)
{
    return dia_json_to_number(
        json_object_get(json_object_get(result(run, ""), "chamber_stiffness"), "value"));
}

static void assert_refused(const DiaTestRun *run, int status, const char *words)
{
    g_assert_cmpint(run->status, ==, status);
    g_assert_cmpstr(run->out, ==, "");
    if (!strstr(run->err, words) || strchr(run->err, '\n') != run->err + strlen(run->err) - 1)
        g_error("“%s” is not one line with “%s”", run->err, words);
}

DIA_TEST(each_command_has_its_keys)
{
    const char *heart = dia_test_write_heart("Herz ä 1.NII.GZ", 1);
    result(dia_test_cli("info", heart, "--json", NULL), "size spacing_mm frames labels");
    result(
        dia_test_cli("fit", heart, "--json", NULL),
        "shape.rb shape.z shape.l shape.h shape.e shape.phi0 objective dice_wall dice_cavity image.cavity_ml "
        "image.wall_ml model.cavity_ml model.wall_ml");
    result(dia_test_cli("simulate", heart, "--imaged-at", "10", "--json", NULL),
           "pressure_mmhg volume_ml quadratic.d quadratic.q quadratic.c power.alpha power.beta");
    result(dia_test_cli("estimate", heart, "--edp", "12", "--json", NULL),
           "evidence in_range pressure_mmhg volume_ml volume_low_ml volume_high_ml network_gap_ml "
           "unloaded_ml.value "
           "volume_at_30_ml.low chamber_stiffness.high fibre_stress_at_1_1_kpa.value wall_stress_kpa.value "
           "material.a.determined material.b.low material.af.high material.bf.value");
    result(dia_test_cli("report", heart, "--edp", "12", "--out", dia_test_scratch("r.pdf"), "--json", NULL),
           "out");
    result(dia_test_cli("export", heart, "--edp", "12", "--out", dia_test_scratch("w.STL"), "--json", NULL),
           "out");
}

DIA_TEST(a_saved_case_is_a_heart)
{
    const char *heart = dia_test_write_heart("heart.nii.gz", 2), *saved = dia_test_scratch("heart.diastole");
    double at_20 =
        stiffness(dia_test_cli("estimate", heart, "--edp", "20", "--threads", "1", "--json", NULL));
    double at_12 = stiffness(dia_test_cli("estimate", heart, "--edp", "12", "--save", saved, "--json", NULL));
    unlink(heart);
    g_assert_cmpfloat(stiffness(dia_test_cli("estimate", saved, "--json", NULL)), ==, at_12);
    assert_relative(stiffness(dia_test_cli("estimate", saved, "--edp", "20", "--json", NULL)), at_20, 1e-4);
}

DIA_TEST(bad_files_get_one_line_and_leave_nothing)
{
    const char *truncated = dia_test_write_heart("truncated.nii.gz", 1), *out = dia_test_scratch("out.pdf");
    dia_test_truncate(truncated, 900);
    const char *const files[] = {dia_test_scratch("missing.nii.gz"), truncated,
                                 dia_test_write_text("empty.nii", ""), dia_test_write_grey("grey.nii", 1),
                                 dia_test_write_text("text.diastole", "words")};
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *name = g_path_get_basename(files[i]);
        assert_refused(dia_test_cli("fit", files[i], "--json", NULL), 1, name);
        assert_refused(dia_test_cli("estimate", files[i], "--edp", "12", "--json", NULL), 1, name);
        assert_refused(dia_test_cli("report", files[i], "--edp", "12", "--out", out, NULL), 1, name);
        g_assert_false(g_file_test(out, G_FILE_TEST_EXISTS));
    }
    assert_refused(dia_test_cli("estimate", "--shape", "20,60,25,7,0.9,-30", "--edp", "12", NULL), 1, "");
    assert_refused(dia_test_cli("export", "--shape", SHAPE, "--out", dia_test_scratch("no/such.stl"), NULL),
                   1, "such.stl");
}

DIA_TEST(wrong_usage_exits_with_2)
{
    const char *heart = dia_test_write_heart("heart.nii", 1);
    assert_refused(dia_test_cli("stiffen", NULL), 2, "stiffen");
    assert_refused(dia_test_cli("estimate", heart, NULL), 2, "--edp");
    assert_refused(dia_test_cli("estimate", heart, "--edp", "twelve", NULL), 2, "twelve");
    assert_refused(dia_test_cli("estimate", "--edp", "12", NULL), 2, "one heart");
    assert_refused(dia_test_cli("estimate", heart, "--shape", SHAPE, "--edp", "12", NULL), 2, "one heart");
    assert_refused(dia_test_cli("estimate", heart, "--edp", "12", "--save", heart, NULL), 2, ".diastole");
    assert_refused(dia_test_cli("simulate", heart, NULL), 2, "--imaged-at");
    assert_refused(dia_test_cli("report", heart, "--edp", "12", NULL), 2, "--out");
    assert_refused(dia_test_cli("export", heart, "--edp", "12", "--out", "wall.txt", NULL), 2, ".vtu");
    assert_refused(dia_test_cli("cohort", heart, "--out", "", NULL), 2, "--out");
    assert_refused(
        dia_test_cli("cohort", heart, "--heart-rate", "-70", "--out", dia_test_scratch("rate.csv"), NULL), 1,
        "between 20 and 800");
    assert_refused(dia_test_cli("verify", "--threads", "1.5", NULL), 2, "1.5");
}

DIA_TEST(no_command_replaces_its_input)
{
    const char *text = "file\nheart.nii\n", *heart = dia_test_write_heart("heart.nii", 1);
    const char *csv = dia_test_write_text("given.csv", text), *stl = dia_test_write_text("given.stl", text);
    const char *table = dia_test_write_text("study/shapes.csv", text), *link = dia_test_scratch("given.pdf");
    dia_test_link(heart, link);
    g_autofree char *early = g_strconcat(stl, "@4", NULL);
    const DiaTestRun *const runs[] = {
        dia_test_cli("export", heart, "--edp", "12", "--pv", csv, "--out", csv, NULL),
        dia_test_cli("export", heart, "--edp", "12", "--early", early, "--out", stl, NULL),
        dia_test_cli("report", heart, "--edp", "12", "--out", link, NULL),
        dia_test_cli("cohort", csv, "--out", csv, NULL),
        dia_test_cli("ranges", csv, "--out", csv, NULL),
        dia_test_cli("dataset", "--space", csv, "--out", csv, NULL),
        dia_test_cli("dataset", "--join", csv, "--out", csv, NULL),
        dia_test_cli("train", "--network", "NN3", "--data", csv, "--out", csv, NULL),
        dia_test_cli("predict", "--network", "NN3", "--data", csv, "--out", csv, NULL),
        dia_test_cli("reproduce", "--ranges", table, "--out", dia_test_scratch("study"), NULL),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(runs); i++)
        assert_refused(runs[i], 1, ": This file is an input");
    g_assert_cmpstr(dia_test_read_text(csv), ==, text);
}

DIA_TEST(an_export_replaces_its_own_file_but_no_other_that_says_diastole)
{
    const char *heart = dia_test_write_heart("heart.nii", 1);
    const char *const names[] = {"a.stl", "a.vtu", "a.inp", "a.corrected.nii.gz"};
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(names); i++)
        result(dia_test_cli("export", heart, "--edp", "12", "--out", dia_test_scratch(names[i / 2]), "--json",
                            NULL),
               "out");
    g_autoptr(DiaImage) scan = dia_image_read(heart, NULL);
    scan->description = "End Diastole 1.5 T";
    const char *theirs = dia_test_scratch("theirs.nii");
    g_assert_true(dia_image_write_nifti(scan, theirs, NULL));
    assert_refused(dia_test_cli("fit", heart, "--mask", theirs, NULL), 1, "did not write");
}

DIA_TEST(an_early_frame_is_not_dropped_when_end_systole_is_added)
{
    assert_refused(dia_test_cli("estimate", dia_test_write_frame("full.nii", 0), "--edp", "12", "--early",
                                "diastasis@4", "--es", dia_test_write_frame("empty.nii", 1), NULL),
                   1, "no diastasis");
}

DIA_TEST(a_refused_output_leaves_no_other)
{
    const char *saved = dia_test_scratch("saved.diastole");
    assert_refused(dia_test_cli("report", "--example", "--edp", "12", "--save", saved, "--out",
                                dia_test_scratch("no/such.pdf"), NULL),
                   1, "such.pdf");
    g_assert_false(g_file_test(saved, G_FILE_TEST_EXISTS));
}

DIA_TEST(an_option_that_does_nothing_is_said_to)
{
    const DiaTestRun *run = dia_test_cli("simulate", "--shape", SHAPE, "--lock", "h=5", NULL);
    g_assert_nonnull(strstr(run->err, "not used"));
    g_assert_cmpstr(dia_test_cli("simulate", "--shape", SHAPE, NULL)->err, ==, "");
}

DIA_TEST(an_odd_name_still_gets_one_line)
{
    assert_refused(dia_test_cli("info", dia_test_scratch("two\nlines\033[2J.nii"), NULL), 1, "two?lines?[2J");
}

DIA_TEST(saving_over_a_case_keeps_what_estimate_does_not_use)
{
    DiaInputs inputs = dia_test_example()->inputs;
    inputs.material_by_hand = TRUE;
    inputs.dragged.end_diastole = (DiaPoint){14, 140};
    g_autoptr(DiaCase) before = dia_case_edit(dia_test_example(), &inputs);
    const char *path = dia_test_scratch("case.diastole");
    g_assert_true(dia_case_save(before, path, NULL));
    g_assert_cmpint(dia_test_cli("estimate", path, "--age", "50", "--save", path, NULL)->status, ==, 0);
    g_autoptr(DiaCase) after = dia_case_open(path, NULL);
    g_assert_true(after->inputs.material_by_hand &&
                  dia_dragged_equal(&after->inputs.dragged, &inputs.dragged));
    g_assert_cmpfloat(after->inputs.patient.age_years, ==, 50);
}

/* `seq -w` and Slurm pad their numbers. */
DIA_TEST(a_leading_zero_is_not_octal)
{
    const char *out = dia_test_scratch("a3.csv");
    result(dia_test_cli("dataset", "--space", "A3", "--samples", "08", "--seed", "010", "--out", out,
                        "--json", NULL),
           "");
    g_assert_nonnull(strstr(dia_test_read_text(out), "\"samples\": 8, \"seed\": 10,"));
}

DIA_TEST(shards_under_gnu_parallel_join_to_the_whole_and_feed_ranges)
{
    if (!dia_test_has_unix_tools())
        return;
    for (int i = 0; i < 5; i++) {
        g_autofree char *name = g_strdup_printf("hearts/%d.nii.gz", i);
        dia_test_write_heart(name, i);
    }
    dia_test_write_text("hearts/bad.nii", "not an image");
    const char *whole = dia_test_scratch("whole.csv");
    const json_t *counts = result(
        dia_test_cli("cohort", dia_test_scratch("hearts"), "--edp", "12", "--out", whole, "--json", NULL),
        "");
    g_assert_cmpint(json_integer_value(json_object_get(counts, "done")), ==, 5);
    g_assert_cmpint(json_integer_value(json_object_get(counts, "failed")), ==, 1);

    /* As in docs/cohorts.md. */
    const char *script =
        "export PATH=\"$0:$PATH\" HOME=$PWD\n"
        "seq -w 4 | parallel diastole-cli cohort hearts --edp 12 --threads 1 --shard {}/4 --out part-{}.csv\n"
        "awk 'NR == 1 || FNR > 1' part-*.csv > joined.csv";
    const char *argv[] = {"/bin/sh", "-ec", script, g_test_get_dir(G_TEST_BUILT), NULL};
    int status = 1;
    g_spawn_sync(dia_test_scratch(""), (char **)argv, NULL,
                 G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL, &status,
                 NULL);
    g_assert_cmpint(status, ==, 0);
    g_assert_cmpstr(dia_test_read_text(dia_test_scratch("joined.csv")), ==, dia_test_read_text(whole));
    result(dia_test_cli("ranges", whole, "--out", dia_test_scratch("space.json"), "--json", NULL), "");
}
