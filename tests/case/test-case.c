#include "case/frames.h"
#include "case/open.h"
#include "case/pins.h"
#include "io/json.h"
#include "support/hearts.h"

static void assert_keeps_before(const DiaInputs *inputs, DiaStage first_dropped)
{
    g_autoptr(DiaCase) edited = dia_case_edit(dia_test_example(), inputs);
    for (DiaStage stage = DIA_STAGE_SHAPE; stage < DIA_STAGE_COUNT; stage++)
        g_assert_cmpint(edited->done[stage], ==, stage < first_dropped);
    g_assert_true(edited->automatic ==
                  (first_dropped > DIA_STAGE_FIT ? dia_test_example()->automatic : NULL));
}

DIA_TEST(an_edit_drops_only_the_later_stages)
{
    DiaInputs inputs = dia_test_example()->inputs;
    inputs.patient.height_cm = 180;
    assert_keeps_before(&inputs, DIA_STAGE_COUNT);
    inputs.what_if.thickness = 1.2;
    assert_keeps_before(&inputs, DIA_STAGE_WHAT_IF);
    inputs.material_by_hand = TRUE;
    assert_keeps_before(&inputs, DIA_STAGE_FILLING);
    inputs.evidence.edp_mmhg = 20;
    assert_keeps_before(&inputs, DIA_STAGE_ESTIMATE);
    inputs.shape_by_hand = TRUE;
    assert_keeps_before(&inputs, DIA_STAGE_SHAPE);
    inputs.fit.no_alignment = TRUE;
    assert_keeps_before(&inputs, DIA_STAGE_FIT);
}

DIA_TEST(the_curve_passes_through_the_image)
{
    const DiaCase *heart = dia_test_example();
    g_assert_true(dia_case_is_done(heart));
    g_assert_cmpint(dia_case_basis(heart), ==, DIA_BASIS_POPULATION);
    assert_relative(dia_filling_volume_ml(heart->filling, dia_case_end_diastole_mmhg(heart)),
                    dia_case_volumes(heart).cavity_ml, 0.005);

    DiaInputs inputs = heart->inputs;
    inputs.material_by_hand = TRUE;
    inputs.material = dia_material_sets[DIA_SET_WANG].material;
    const DiaCase *assumed = dia_test_case_with(heart, &inputs);
    DiaOutcome outcome = dia_case_outcome(assumed);
    g_assert_cmpint(outcome.basis, ==, DIA_BASIS_ASSUMED);
    g_assert_true(isnan(outcome.results[DIA_RESULT_UNLOADED].low));
    g_assert_cmpfloat(outcome.results[DIA_RESULT_UNLOADED].value, >,
                      heart->estimate->results[DIA_RESULT_UNLOADED].value);
    assert_relative(dia_filling_volume_ml(assumed->filling, dia_case_end_diastole_mmhg(heart)),
                    dia_case_volumes(heart).cavity_ml, 0.005);
}

DIA_TEST(an_image_has_no_curve_without_a_pressure)
{
    DiaInputs inputs = dia_test_example()->inputs;
    inputs.evidence.edp_mmhg = NAN;
    inputs.material_by_hand = TRUE;
    const DiaCase *heart = dia_test_case_with(dia_test_example(), &inputs);
    g_assert_true(dia_case_has_anatomy(heart));
    g_assert_cmpint(dia_case_basis(heart), ==, DIA_BASIS_NONE);
}

DIA_TEST(a_shape_alone_is_unloaded)
{
    DiaInputs inputs;
    dia_inputs_init(&inputs);
    const DiaCase *heart = dia_test_case_with(dia_test_example(), &inputs);
    assert_relative(dia_case_outcome(heart).volume_ml[0], dia_shape_cavity_ml(&dia_shape_ideal), 1e-3);
}

DIA_TEST(a_failed_stage_leaves_the_earlier_results)
{
    DiaInputs inputs = dia_test_example()->inputs;
    inputs.evidence.edp_mmhg = -5;
    g_autoptr(DiaCase) edited = dia_case_edit(dia_test_example(), &inputs);
    g_autoptr(DiaCase) run = dia_case_run(edited, DIA_STAGE_LAST, NULL, NULL);
    g_assert_nonnull(run->fit);
    g_assert_null(run->filling);
    g_assert_nonnull(run->errors[DIA_STAGE_ESTIMATE]);
    g_assert_null(dia_case_complete(edited, DIA_STAGE_LAST, NULL, NULL));
}

DIA_TEST(a_shape_by_hand_is_scored_without_a_new_fit)
{
    const DiaCase *fitted = dia_test_example();
    DiaInputs inputs = fitted->inputs;
    inputs.shape_by_hand = TRUE;
    inputs.shape = dia_shape_scaled(&fitted->fit->shape, 1.15);
    const DiaCase *heart = dia_test_case_with(fitted, &inputs);
    g_assert_true(heart->automatic == fitted->automatic);
    g_assert_cmpfloat(heart->fit->symmetric.score.dice_wall, <, fitted->fit->symmetric.score.dice_wall - 0.1);
    assert_relative(dia_filling_volume_ml(heart->filling, dia_case_end_diastole_mmhg(heart)),
                    dia_shape_cavity_ml(&inputs.shape), 0.005);
    g_autoptr(GPtrArray) warnings = dia_case_warnings(heart);
    g_assert_nonnull(strstr(warnings->pdata[warnings->len - 1], "set by hand"));
}

DIA_TEST(a_dragged_point_is_never_a_measurement)
{
    DiaInputs inputs = dia_test_example()->inputs;
    DiaPoint point = {4, dia_filling_volume_ml(dia_test_example()->filling, 4) + 8};
    inputs.dragged.points[inputs.dragged.count++] = point;
    g_autoptr(DiaCase) edited = dia_case_edit(dia_test_example(), &inputs);
    g_autoptr(DiaCase) quick = dia_case_run_quick(edited, DIA_STAGE_LAST, NULL, NULL);
    g_assert_cmpint(dia_case_basis(quick), ==, DIA_BASIS_WHAT_IF);
    g_assert_false(dia_case_is_done(quick));

    const DiaCase *full = dia_test_case_with(quick, &inputs);
    g_assert_true(full->estimate->checked);
    g_assert_cmpfloat_with_epsilon(dia_filling_volume_ml(full->filling, 4), point.volume_ml, 1.5);
    g_autoptr(json_t) json = dia_case_to_json(full);
    g_assert_cmpstr(json_string_value(json_object_get(json, "evidence")), ==, "what_if");
}

/* Pressure is linear in the a's, but for the wall's slight compressibility. */
DIA_TEST(twice_as_stiff_needs_twice_the_pressure)
{
    DiaInputs inputs = dia_test_example()->inputs;
    inputs.what_if.stiffness = 2;
    assert_relative(dia_test_case_with(dia_test_example(), &inputs)->what_if_mmhg,
                    2 * dia_case_end_diastole_mmhg(dia_test_example()), 0.03);
}

DIA_TEST(a_cancelled_run_gives_nothing)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_autoptr(GError) error = NULL;
    g_autoptr(DiaCase) heart = dia_case_new_example();
    g_assert_null(dia_case_run(heart, DIA_STAGE_LAST, &(DiaProgress){cancellable}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

DIA_TEST(a_child_is_not_held_against_adults)
{
    DiaInputs inputs = dia_test_example()->inputs;
    inputs.patient = (DiaPatient){"", DIA_SEX_FEMALE, 50, 144, 25};
    DiaRow rows[DIA_MAX_ROWS];
    g_assert_cmpint(dia_case_rows(dia_test_case_with(dia_test_example(), &inputs), DIA_GROUP_ANATOMY, rows),
                    >, 2);
    g_assert_cmpstr(rows[2].value, ==, rows[1].value); /* 1 m² */
    g_assert_cmpstr(rows[2].normal, ==, "50–98");
    g_assert_cmpstr(rows[2].note, ==, "above normal");
    inputs.patient.age_years = 10;
    dia_case_rows(dia_test_case_with(dia_test_example(), &inputs), DIA_GROUP_ANATOMY, rows);
    g_assert_cmpstr(rows[2].normal, ==, "");
    g_assert_cmpstr(rows[2].note, ==, "");
}

DIA_TEST(the_record_of_redrawn_contours_follows_its_frames)
{
    g_autoptr(DiaCase) heart = dia_case_open(dia_test_write_frame("full.nii", 0), NULL);
    g_autofree char *early = g_strconcat(dia_test_write_frame("half.nii", 0.4), "@4", NULL);
    g_assert_true(dia_case_add_es(&heart, dia_test_write_frame("empty.nii", 1), NULL) &&
                  dia_case_add_early(&heart, early, NULL));
    DiaInputs inputs = heart->inputs;
    for (int frame = 0; frame < 3; frame++)
        dia_retouches_add(&inputs.retouches, &(DiaRetouch){.frame = frame, .strokes = 10 + frame});
    g_autoptr(DiaCase) edited = dia_case_edit(heart, &inputs);
    g_assert_true(dia_case_add_es(&edited, dia_test_write_frame("emptier.nii", 0.9), NULL));

    const DiaRetouches *left = &edited->inputs.retouches;
    g_assert_cmpint(left->count, ==, 2);
    g_assert_cmpint(left->frames[1].frame, ==, edited->inputs.frames.early[0].frame);
    g_assert_cmpint(left->frames[1].strokes, ==, 12);
}

DIA_TEST(a_pin_compares_no_result_that_is_only_the_populations)
{
    DiaInputs inputs = dia_test_example()->inputs;
    dia_evidence_add_point(&inputs.evidence,
                           (DiaPoint){4, dia_filling_volume_ml(dia_test_example()->filling, 4)}, NULL);
    const DiaCase *heart = dia_test_case_with(dia_test_example(), &inputs);
    g_assert_cmpint(dia_case_basis(heart), ==, DIA_BASIS_MEASURED);
    heart->estimate->provenance[DIA_RESULT_UNLOADED] = DIA_PROVENANCE_TYPICAL;
    dia_inputs_pin_case(&inputs, "Pin", heart);
    DiaDifference rows[DIA_MAX_DIFFERENCES];
    int count = dia_pin_estimated_differences(inputs.pins, heart, rows);
    g_assert_cmpint(count, >, 0);
    for (int i = 0; i < count; i++)
        g_assert_cmpstr(rows[i].label, !=, dia_results[DIA_RESULT_UNLOADED].label);
}

DIA_TEST(a_long_label_is_cut_between_characters)
{
    g_autoptr(GString) text = g_string_new("a\n");
    while (text->len < DIA_LABEL_SIZE + 10)
        g_string_append(text, "心");
    char label[DIA_LABEL_SIZE];
    dia_label_set(label, text->str);
    g_assert_true(g_utf8_validate(label, -1, NULL));
    g_assert_true(g_str_has_prefix(label, "a 心"));
}

DIA_TEST(swapped_height_and_weight_are_refused)
{
    GError *error = NULL;
    g_assert_false(dia_patient_check(&(DiaPatient){.height_cm = 80, .weight_kg = 180}, &error));
    dia_test_assert_refusal(&error, "swapped");
    g_assert_true(dia_patient_check(&(DiaPatient){.height_cm = 160, .weight_kg = 200}, NULL));
    g_assert_true(dia_patient_check(&(DiaPatient){.height_cm = NAN, .weight_kg = 200}, NULL));
}
