#include "../patient/maps.h"
#include "base/parallel.h"
#include "case/case-file.h"
#include "cohort/row.h"
#include "cohort/run.h"
#include "io/file.h"
#include "io/table.h"
#include "learn/ranges.h"
#include "support/hearts.h"

#include <glib/gstdio.h>

static DiaCohort *open_cohort(const char *path, double edp_mmhg)
{
    DiaInputs defaults;
    dia_inputs_init(&defaults);
    defaults.evidence.edp_mmhg = edp_mmhg;
    g_autoptr(GError) error = NULL;
    DiaCohort *cohort = dia_cohort_open(path, &defaults, &error);
    g_assert_no_error(error);
    return cohort;
}

static DiaCohortCounts run(const char *path, double edp_mmhg)
{
    g_autoptr(DiaCohort) cohort = open_cohort(path, edp_mmhg);
    DiaCohortCounts counts;
    g_auto(DiaMessages) messages = {0};
    g_autoptr(GError) error = NULL;
    dia_cohort_run(cohort, (DiaShard){1, 1}, dia_test_scratch("out.csv"), NULL, &counts, &messages, &error);
    g_assert_no_error(error);
    g_assert_false(g_file_test(dia_test_scratch("out.csv.partial"), G_FILE_TEST_EXISTS));
    return counts;
}

static const char *cell(gsize row, const char *name)
{
    DiaTable *table = dia_table_read(dia_test_scratch("out.csv"), DIA_NAMES("file", "status"), NULL);
    g_test_queue_destroy((GDestroyNotify)dia_table_free, table);
    for (int column = 0; column < dia_table_columns(table); column++)
        if (g_str_equal(dia_table_header(table, column), name))
            return dia_table_text(table, row, column);
    g_error("There is no column %s", name);
}

static double number(gsize row, const char *name)
{
    return g_ascii_strtod(cell(row, name), NULL);
}

DIA_TEST(one_bad_file_costs_one_row)
{
    dia_test_write_heart("hearts/a.nii.gz", 1);
    dia_test_write_text("hearts/b.nii.gz", "not an image");
    dia_test_write_heart("hearts/c/=labels.NII", 2);
    dia_test_write_grey("hearts/d/scout.nii", 2);
    dia_test_write_text("hearts/._a.nii.gz", "left by macOS");
    dia_test_write_text("hearts/notes.txt", "no heart");
    DiaCohortCounts counts = run(dia_test_scratch("hearts"), 12);
    g_assert_cmpuint(counts.done, ==, 2);
    g_assert_cmpuint(counts.failed, ==, 1);
    g_assert_cmpuint(counts.skipped, ==, 1);
    g_assert_cmpstr(cell(1, "status"), ==, "failed");
    g_assert_true(g_str_has_prefix(cell(1, "error"), "b.nii.gz: "));
    g_assert_cmpstr(cell(2, "file"), ==, "c" G_DIR_SEPARATOR_S "=labels.NII");
    g_assert_cmpstr(cell(0, "chamber_stiffness"), ==, "");
    g_assert_cmpfloat(number(0, "population_chamber_stiffness"), >, 0);
}

DIA_TEST(a_patient_has_one_row)
{
    dia_test_write_moment("hearts/1_ED.nii", DIA_TEST_FULL_MM);
    dia_test_write_moment("hearts/1_ES.nii", DIA_TEST_EMPTY_MM);
    dia_test_write_moment("hearts/2_ES.nii", DIA_TEST_EMPTY_MM);
    dia_test_write_moment("hearts/3/p_frame01_gt.nii", DIA_TEST_EMPTY_MM);
    dia_test_write_moment("hearts/3/p_frame12_gt.nii", DIA_TEST_FULL_MM);
    dia_test_write_text("hearts/3/Info.cfg", "Group: NOR\nHeight: 144\nWeight: 25\n");
    dia_test_write_moment("hearts/4.nii", DIA_TEST_FULL_MM);
    DiaCohortCounts counts = run(dia_test_scratch("hearts"), 12);
    g_assert_cmpuint(counts.done, ==, 4);
    g_assert_cmpuint(counts.end_systolic, ==, 1);
    g_assert_cmpuint(counts.without_curve, ==, 0);
    g_assert_cmpstr(cell(0, "file"), ==, "1_ED.nii");
    g_assert_cmpstr(cell(0, "patient"), ==, "1");
    assert_relative(number(0, "ejection_fraction"), 1 - number(1, "cavity_ml") / number(3, "cavity_ml"),
                    0.02);
    g_assert_cmpfloat(number(0, "thickness_mm_9"), >, 5);
    g_assert_cmpstr(cell(1, "edv_ml"), ==, "");
    g_assert_cmpstr(cell(1, "imaged_mmhg"), ==, "");
    g_assert_cmpstr(cell(1, "flags"), ==, "end_systolic");
    g_assert_cmpstr(cell(2, "group"), ==, "NOR");
    assert_relative(number(2, "edv_ml_per_m2"), number(0, "edv_ml"), 1e-4);
    DiaShapeRanges ranges;
    g_assert_true(dia_shape_ranges_read(dia_test_scratch("out.csv"), &ranges, NULL));
    g_assert_cmpuint(ranges.hearts, ==, 3);

    g_unlink(dia_test_scratch("hearts/1_ES.nii"));
    g_assert_cmpuint(run(dia_test_scratch("hearts"), 12).resumed, ==, 3);
    g_assert_cmpstr(cell(0, "ejection_fraction"), ==, "");
}

DIA_TEST(a_list_may_name_patients_or_their_maps)
{
    dia_test_write_moment("p1_ED.nii", DIA_TEST_FULL_MM);
    dia_test_write_moment("p1_ES.nii", DIA_TEST_EMPTY_MM);
    dia_test_write_moment("full.nii", DIA_TEST_FULL_MM);
    run(dia_test_write_text("list.csv",
                            "no,patient,es\n# 7,P1,\n8,p1_ED.nii,\n9,full.nii,p1_ES.nii\n10,p2,\n"),
        NAN);
    g_assert_cmpstr(cell(0, "no"), ==, "# 7");
    g_assert_cmpfloat(number(0, "ejection_fraction"), >, 0.3);
    g_assert_cmpstr(cell(1, "ejection_fraction"), ==, cell(0, "ejection_fraction"));
    g_assert_cmpstr(cell(2, "ejection_fraction"), ==, cell(0, "ejection_fraction"));
    g_assert_cmpstr(cell(3, "status"), ==, "failed");
}

static DiaInputs inputs_from(const char *headings, const char *cells, const char *unused)
{
    g_autofree char *text = g_strdup_printf("file,%s\nheart.nii,%s\n", headings, cells);
    g_autoptr(DiaCohort) cohort = open_cohort(dia_test_write_text("list.csv", text), 9);
    const DiaMessage *warning = dia_messages_find(dia_cohort_messages(cohort), "column_not_used");
    g_assert_true(unused ? warning && strstr(warning->text, unused) : !warning);
    g_autoptr(DiaCase) heart = dia_cohort_case(cohort, 0, FALSE, NULL, NULL);
    return heart->inputs;
}

DIA_TEST(a_column_is_used_rightly_or_named)
{
    dia_test_write_moment("heart.nii", DIA_TEST_FULL_MM);
    const struct {
        const char *headings, *cells, *unused;
        double edp_mmhg;
    } cases[] = {
        {"LVEDP baseline", "20", NULL, 20},
        {"\"Resting LV EDP (invasive, kPa)\"", "2", NULL, 15.001},
        {"LVEDP baseline,LVEDP exercise", "20,30", "LVEDP exercise", 20},
        {"PCWP", "20", "PCWP", 9},
        {"E/e' lateral", "10", NULL, 1.24 * 10 + 1.9},
        {"E/e' stress", "10", "E/e' stress", 9},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        DiaInputs inputs = inputs_from(cases[i].headings, cases[i].cells, cases[i].unused);
        assert_relative(dia_evidence_edp_mmhg(&inputs.evidence), cases[i].edp_mmhg, 1e-4);
    }
    g_assert_cmpint(inputs_from("E/e' (septal)", "10", NULL).evidence.e_prime_site, ==, DIA_E_PRIME_SEPTAL);
    DiaEvidence evidence =
        inputs_from("Medial E/e′,Average E/e′,BP (mmHg),HR (bpm)", "14,12,130/85,66", NULL).evidence;
    g_assert_cmpint(evidence.e_prime_site, ==, DIA_E_PRIME_MEAN);
    g_assert_cmpfloat(evidence.e_over_e_prime, ==, 12);
    g_assert_cmpfloat(evidence.cuff.diastolic_mmhg, ==, 85);
    g_assert_cmpfloat(evidence.heart_rate_bpm, ==, 66);
    g_assert_cmpfloat(inputs_from("SBP,DBP", "140,90", NULL).evidence.cuff.systolic_mmhg, ==, 140);
    DiaInputs inputs = inputs_from("height (inches),Weight in pounds,Sex (M/F)", "70,154,F", NULL);
    assert_relative(inputs.patient.height_cm, 177.8, 1e-9);
    assert_relative(inputs.patient.weight_kg, 69.853, 1e-4);
    g_assert_cmpint(inputs.patient.sex, ==, DIA_SEX_FEMALE);
    assert_relative(inputs_from("height,weight", "1.75,70", NULL).patient.height_cm, 175, 1e-9);
}

static gboolean warns(const char *path, double edp_mmhg, const char *code)
{
    g_autoptr(DiaCohort) cohort = open_cohort(path, edp_mmhg);
    return dia_messages_find(dia_cohort_messages(cohort), code) != NULL;
}

DIA_TEST(what_was_probably_meant_to_be_used_is_named)
{
    dia_test_write_moment("hearts/p1_ED.nii", DIA_TEST_FULL_MM);
    const char *folder = dia_test_scratch("hearts");
    dia_test_write_text("hearts/table.csv", "file,status,fingerprint\np1_ED.nii,done,0\n");
    dia_test_write_text("hearts/others.csv", "patient,group\nq1,A\n");
    g_assert_false(warns(folder, 9, "list_not_used"));
    const char *list = dia_test_write_text("hearts/list.csv", "patient,Druck\np1,18\n");
    g_assert_true(warns(folder, 9, "list_not_used"));
    g_assert_true(warns(list, 9, "no_pressure_column"));
    g_assert_false(warns(list, NAN, "no_pressure_column"));
    g_assert_false(
        warns(dia_test_write_text("hearts/list.csv", "patient,site\np1,A\n"), 9, "no_pressure_column"));
}

DIA_TEST(a_list_gives_each_heart_its_own_inputs)
{
    dia_test_write_heart("data/0.nii.gz", 0);
    g_assert_true(dia_case_save(dia_test_example(), dia_test_scratch("saved.diastole"), NULL));
    dia_test_write_text("data/pv.csv", "pressure,volume\n2,100\n4,116\n8,135\n");
    const char *list =
        dia_test_write_text("list.csv", "ID;File;LVEDP (kPa);E/e';Points;PV;Sex;Height (m);Weight;Status\n"
                                        "007;data\\0.nii.gz;2,0;;110@4 130 @ 8;;F;1,44;25;=1+1\n"
                                        "008;data/0.nii.gz;;10;;data/pv.csv;;;;\n"
                                        "009;saved.diastole;;;;;;;;\n"
                                        "010;data/0.nii.gz;;;;;;;;\n"
                                        "011;data/0.nii.gz;high;;;;;;;\n"
                                        "012;gone.nii.gz;;;;;;;;\n");
    DiaCohortCounts counts = run(list, 9);
    g_assert_cmpuint(counts.done, ==, 4);
    g_autoptr(DiaCohort) cohort = open_cohort(list, 9);
    const double edp_mmhg[] = {15.001, 1.24 * 10 + 1.9, 12, 9};
    for (int row = 0; row < 4; row++) {
        assert_relative(number(row, "imaged_edp_mmhg"), edp_mmhg[row], 1e-4);
        g_autoptr(DiaCase) heart = dia_cohort_case(cohort, row, FALSE, NULL, NULL);
        g_assert_cmpint(heart->inputs.evidence.point_count, ==, row == 0 ? 2 : 0);
        g_assert_cmpint(heart->inputs.evidence.trace.count, ==, row == 1 ? 3 : 0);
        gboolean measured = g_str_equal(cell(row, "evidence"), "measured");
        g_assert_true(row < 2 || !measured);
        g_assert_cmpstr(cell(row, measured ? "population_unloaded_ml" : "unloaded_ml"), ==, "");
    }
    assert_relative(number(0, "edv_ml_per_m2"), number(0, "cavity_ml"), 1e-5);
    g_assert_cmpstr(cell(0, "ID"), ==, "007");
    g_assert_cmpstr(cell(0, "list_Status"), ==, "=1+1");
    g_assert_nonnull(strstr(dia_test_read_text(dia_test_scratch("out.csv")), "'=1+1"));
    g_assert_nonnull(strstr(cell(4, "error"), "high"));
    g_assert_cmpstr(cell(5, "ID"), ==, "012");
}

DIA_TEST(points_without_a_pressure_are_not_dropped_in_silence)
{
    dia_test_write_heart("0.nii", 0);
    const char *list = dia_test_write_text("list.csv", "file,point,edp,sex,note\n0.nii,110@4,,,\n"
                                                       "0.nii,,,Male.,\"a;b, c\"\n0.nii,,12,,\n");
    for (gsize again = 0; again < 2; again++) {
        DiaCohortCounts counts = run(list, NAN);
        g_assert_cmpuint(counts.resumed, ==, 2 * again);
        g_assert_cmpuint(counts.without_curve, ==, 1);
        g_assert_nonnull(strstr(cell(0, "error"), "pressure"));
    }
}

DIA_TEST(the_table_replaces_no_input)
{
    const char *curve = "pressure,volume\n2,100\n4,116\n8,135\n";
    const char *inputs[] = {dia_test_write_text("hearts/0.nii", curve), dia_test_write_text("pv.csv", curve)};
    const char *cohorts[] = {dia_test_scratch("hearts"),
                             dia_test_write_text("list.csv", "file,pv\nhearts/0.nii,pv.csv\n")};
    for (int i = 0; i < 2; i++) {
        g_autoptr(DiaCohort) cohort = open_cohort(cohorts[i], 12);
        DiaCohortCounts counts;
        GError *error = NULL;
        g_assert_false(dia_cohort_run(cohort, (DiaShard){1, 1}, inputs[i], NULL, &counts, NULL, &error));
        dia_test_assert_refusal(&error, "is an input");
        g_assert_false(dia_cohort_write(cohort, NULL, 0, 0, inputs[i], NULL, NULL));
        g_assert_cmpstr(dia_test_read_text(inputs[i]), ==, curve);
        g_assert_false(dia_cohort_run(cohort, (DiaShard){1, 1}, dia_test_scratch("gone/out.csv"), NULL,
                                      &counts, NULL, &error));
        dia_test_assert_refusal(&error, "cannot be written");
    }
}

static void cancel(const char *stage, double fraction, gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
}

DIA_TEST(a_rerun_computes_only_what_changed)
{
    for (int i = 0; i < 3; i++)
        dia_test_write_heart((const char *[]){"hearts/0.nii", "hearts/1.nii", "hearts/2.nii"}[i], i);
    const char *folder = dia_test_scratch("hearts"), *out = dia_test_scratch("out.csv");
    g_autoptr(DiaCohort) cohort = open_cohort(folder, NAN);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    DiaCohortCounts counts;
    dia_parallel_set_threads(1);
    g_assert_false(dia_cohort_run(cohort, (DiaShard){1, 1}, out,
                                  &(DiaProgress){cancellable, cancel, cancellable}, &counts, NULL, NULL));
    dia_parallel_set_threads(0);
    g_assert_false(g_file_test(out, G_FILE_TEST_EXISTS));
    g_autofree char *torn =
        g_strconcat(dia_test_read_text(dia_test_scratch("out.csv.partial")), "1.nii,done,\"3", NULL);
    dia_test_write_text("out.csv.partial", torn);
    g_assert_cmpuint(run(folder, NAN).resumed, ==, 1);

    const char *whole = dia_test_read_text(out);
    g_autoptr(GString) edited = g_string_new(whole);
    g_string_replace(edited, cell(2, "cavity_ml"), "999", 1);
    dia_test_write_text("out.csv", edited->str);
    g_assert_cmpuint(run(folder, NAN).resumed, ==, 2);
    g_assert_cmpstr(dia_test_read_text(out), ==, whole);
    dia_test_write_heart("hearts/1.nii", 7);
    g_assert_cmpuint(run(folder, NAN).resumed, ==, 2);
    g_assert_cmpuint(run(folder, 12).resumed, ==, 0);
}

/* As a spreadsheet would, with these cells before those of each line. */
static void add_column(const char *const *cells)
{
    g_auto(GStrv) lines = g_strsplit(dia_test_read_text(dia_test_scratch("out.csv")), "\n", -1);
    g_autoptr(GString) table = g_string_new(NULL);
    for (int i = 0; cells[i]; i++)
        g_string_append_printf(table, "%s,%s\r\n", cells[i], lines[i]);
    dia_test_write_text("out.csv", table->str);
}

DIA_TEST(a_rerun_loses_nothing_of_the_users)
{
    const char *folder = dia_test_scratch("hearts"), *kept = dia_test_scratch("out-earlier.csv");
    dia_test_write_moment("hearts/b.nii", 24);
    dia_test_write_moment("hearts/c.nii", 25);
    run(folder, NAN);
    add_column(DIA_NAMES("outcome", "\"well, so far\"", "died"));
    dia_test_write_moment("hearts/a.nii", 23);
    dia_test_write_moment("hearts/c.nii", 26);
    g_assert_cmpuint(run(folder, NAN).resumed, ==, 1);
    g_assert_cmpstr(cell(0, "outcome"), ==, "");
    g_assert_cmpstr(cell(1, "outcome"), ==, "well, so far");
    g_assert_cmpstr(cell(2, "outcome"), ==, "died");
    g_assert_false(g_file_test(kept, G_FILE_TEST_EXISTS));

    const char *before = dia_test_read_text(dia_test_scratch("out.csv"));
    g_unlink(dia_test_scratch("hearts/c.nii"));
    g_assert_cmpuint(run(folder, NAN).resumed, ==, 2);
    g_assert_cmpstr(dia_test_read_text(kept), ==, before);

    const char *older = "file,status,error,cavity_ml,fingerprint,note\na.nii,done,,1,0123,mine\n";
    dia_test_write_text("out.csv", older);
    g_assert_cmpuint(run(folder, NAN).resumed, ==, 0);
    g_assert_cmpstr(cell(0, "note"), ==, "mine");
    g_assert_cmpstr(dia_test_read_text(dia_test_scratch("out-earlier-2.csv")), ==, older);
}

DIA_TEST(a_changed_data_file_counts)
{
    dia_test_write_text("hearts/a.mhd", "NDims = 3\nElementDataFile = voxels.raw\n");
    char *keys[2] = {0};
    for (int i = 0; i < 2; i++) {
        dia_test_write_text("hearts/voxels.raw", i ? "longer" : "short");
        g_autoptr(DiaCohort) cohort = open_cohort(dia_test_scratch("hearts"), NAN);
        keys[i] = dia_cohort_key(cohort, 0);
    }
    g_assert_cmpstr(keys[0], !=, keys[1]);
    g_free(keys[0]);
    g_free(keys[1]);
}

DIA_TEST(a_second_run_on_one_table_is_refused)
{
    dia_test_write_moment("hearts/a.nii", DIA_TEST_FULL_MM);
    const char *out = dia_test_scratch("out.csv");
    FILE *first = dia_file_open_checkpoint(dia_test_scratch("out.csv.partial"), out, NULL);
    const DiaTestRun *second = dia_test_cli("cohort", dia_test_scratch("hearts"), "--out", out, NULL);
    fclose(first);
    g_assert_cmpint(second->status, ==, 1);
    g_assert_nonnull(strstr(second->err, "Another run"));
}

DIA_TEST(no_output_replaces_a_scan_or_another_kind_of_file)
{
    const char *heart = dia_test_write_moment("hearts/a.nii", DIA_TEST_FULL_MM),
               *folder = dia_test_scratch("hearts");
    const char *scan = dia_test_write_heart("scan.nii.gz", 1), *mask = dia_test_scratch("model.nii.gz");
    const char *others[] = {scan, dia_test_write_text("notes.txt", "Dear all, it works.\n"),
                            dia_test_write_text("space.json", "{}"), dia_test_write_text("IM0001", "DICM")};
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
        const char *before = dia_test_read_text(others[i]);
        g_assert_cmpint(dia_test_cli("cohort", folder, "--out", others[i], NULL)->status, ==, 1);
        g_assert_cmpint(
            dia_test_cli("dataset", "--space", "A3", "--samples", "2", "--out", others[i], NULL)->status, ==,
            1);
        g_assert_cmpstr(dia_test_read_text(others[i]), ==, before);
    }
    const char *list = dia_test_write_text("patients.csv", "id,age\n1,50\n");
    g_assert_nonnull(
        strstr(dia_test_cli("cohort", folder, "--out", list, NULL)->err, "not a cohort’s table"));
    g_assert_nonnull(strstr(dia_test_cli("fit", heart, "--mask", scan, NULL)->err, "did not write"));
    for (int again = 0; again < 2; again++) {
        g_assert_cmpint(dia_test_cli("fit", heart, "--mask", mask, NULL)->status, ==, 0);
        g_assert_cmpint(dia_test_cli("cohort", folder, "--out", dia_test_scratch("results"), NULL)->status,
                        ==, 0);
    }
}

DIA_TEST(what_is_no_cohort_is_refused)
{
    DiaInputs defaults;
    dia_inputs_init(&defaults);
    GError *error = NULL;
    dia_test_write_text("empty/notes.txt", "none");
    g_assert_null(dia_cohort_open(dia_test_scratch("empty"), &defaults, &error));
    dia_test_assert_refusal(&error, "empty: There are no segmentations");
    g_assert_null(dia_cohort_open(dia_test_write_text("a.csv", "site,edp\n1,12\n"), &defaults, &error));
    dia_test_assert_refusal(&error, "file");
    g_assert_null(
        dia_cohort_open(dia_test_write_text("b.csv", "file,edp (psi)\nx.nii,1\n"), &defaults, &error));
    dia_test_assert_refusal(&error, "unit");
}
