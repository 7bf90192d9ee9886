#include "estimate/estimate.h"
#include "estimate/prior.h"
#include "io/json.h"
#include "mechanics/filling.h"
#include "support/test.h"

static const DiaMaterial stiff = {{0.4, 6, 6, 7, 0.69, 1.11, 0.31, 2.58}};
static const DiaShape tiny = {{17.5, 33, 3.5, 2.5, 0.85, -22}};

/* Across the wall. */
static DiaEvidence at_pressure(double edp_mmhg)
{
    DiaEvidence evidence;
    dia_evidence_init(&evidence);
    evidence.edp_mmhg = edp_mmhg;
    evidence.outside_mmhg = 0;
    return evidence;
}

static DiaEstimate *run(const DiaHeart *heart, const DiaEvidence *evidence)
{
    g_autoptr(GError) error = NULL;
    DiaEstimate *estimate = dia_estimate_run(heart, evidence, NULL, &error);
    g_assert_no_error(error);
    return estimate;
}

static DiaFilling *solve(const DiaShape *shape, const DiaMaterial *material, double edp_mmhg)
{
    g_autoptr(DiaWall) wall = dia_wall_from_shape(shape);
    DiaFillingProblem problem = {wall, edp_mmhg, dia_tissue_muscle(material), dia_fibres_default, 30};
    return dia_filling_solve(&problem, NULL, NULL);
}

/* Ten points of the true curve, said to be good to 0.7% of the volume, at exact pressures. */
static DiaEvidence measured(const DiaFilling *truth, double last_mmhg)
{
    DiaEvidence evidence = at_pressure(dia_filling_problem(truth)->imaged_mmhg);
    evidence.pressure_sd_mmhg = 0;
    evidence.volume_sd_ml = 0.007 * dia_filling_volume_ml(truth, evidence.edp_mmhg);
    for (int i = 1; i <= 10; i++)
        dia_evidence_add_point(
            &evidence, (DiaPoint){last_mmhg * i / 10, dia_filling_volume_ml(truth, last_mmhg * i / 10)},
            NULL);
    return evidence;
}

static gboolean holds(DiaInterval interval, double truth)
{
    return interval.low <= truth && truth <= interval.high;
}

static double ratio(DiaInterval interval)
{
    return interval.high / interval.low;
}

DIA_TEST(a_pressure_alone_is_population_typical)
{
    DiaHeart heart = {dia_shape_ideal, 160, TRUE};
    for (int edp = 5; edp <= 30; edp += 5) {
        DiaEvidence evidence = at_pressure(edp);
        g_autoptr(DiaEstimate) estimate = run(&heart, &evidence);
        g_assert_true(estimate->population && estimate->checked && estimate->in_range);
        g_assert_nonnull(estimate->flags[DIA_FLAG_POPULATION]);
        assert_relative(dia_filling_volume_ml(estimate->filling, edp), 160.0, 0.002);
        DiaInterval stiffness = estimate->results[DIA_RESULT_CHAMBER_STIFFNESS];
        g_assert_cmpfloat_with_epsilon(log(stiffness.value / stiffness.low) / log(ratio(stiffness)), 0.5,
                                       0.1);
        g_assert_cmpfloat(ratio(estimate->results[DIA_RESULT_CHAMBER_STIFFNESS]), >, 1.8);
        g_assert_cmpfloat(estimate->network_gap_ml, <, 3);
        for (int i = 0; i < DIA_FREE_COUNT; i++)
            g_assert_false(estimate->determined[i]);
    }
}

DIA_TEST(the_population_has_a_curve_at_any_pressure_that_people_have)
{
    DiaHeart heart = {dia_shape_ideal};
    const double pressures[] = {0, 0.01, 0.5, 2, 35};
    for (gsize i = 0; i < G_N_ELEMENTS(pressures); i++) {
        DiaEvidence evidence = at_pressure(pressures[i]);
        g_autoptr(DiaEstimate) estimate = run(&heart, &evidence);
        g_assert_cmpint(estimate->in_range, ==, pressures[i] <= 30);
        assert_relative(dia_filling_volume_ml(estimate->filling, pressures[i]), 148.0, 0.003);
        if (pressures[i] < 0.1)
            assert_relative(estimate->material.af, 3.34, 0.1);
    }
    DiaEvidence evidence = at_pressure(60);
    g_autoptr(GError) error = NULL;
    g_assert_null(dia_estimate_run(&heart, &evidence, NULL, &error));
    dia_test_assert_refusal(&error, "add a measured point");
}

static void assert_recovers(const DiaShape *shape, gboolean in_range)
{
    g_autoptr(DiaFilling) truth = solve(shape, &stiff, 15);
    g_autoptr(DiaState) state = dia_filling_state(truth, 15);
    DiaEvidence evidence = measured(truth, 15);
    g_autoptr(DiaEstimate) estimate = run(&(DiaHeart){*shape}, &evidence);
    g_assert_false(estimate->population);
    g_assert_cmpint(estimate->in_range, ==, in_range);
    g_assert_cmpint(estimate->flags[DIA_FLAG_OUT_OF_RANGE] == NULL, ==, in_range);
    g_assert_cmpint(isfinite(estimate->network_gap_ml) != 0, ==, in_range);
    const DiaInterval *results = estimate->results;
    assert_relative(results[DIA_RESULT_CHAMBER_STIFFNESS].value, dia_filling_stiffness(truth, 15), 0.04);
    g_assert_cmpfloat(ratio(results[DIA_RESULT_CHAMBER_STIFFNESS]), <, 1.25);
    g_assert_true(holds(results[DIA_RESULT_CHAMBER_STIFFNESS], dia_filling_stiffness(truth, 15)));
    g_assert_true(holds(results[DIA_RESULT_UNLOADED], dia_filling_volume_ml(truth, 0)));
    g_assert_true(holds(results[DIA_RESULT_VOLUME_AT_30], dia_filling_volume_ml(truth, 30)));
    g_assert_true(holds(results[DIA_RESULT_FIBRE_STRESS], dia_material_fibre_stress_kpa(&stiff, 1.1)));
    g_assert_true(holds(results[DIA_RESULT_WALL_STRESS], dia_state_wall_stress_kpa(state)));
}

DIA_TEST(a_whole_curve_recovers_the_truth)
{
    assert_recovers(&dia_shape_ideal, TRUE);
}

DIA_TEST(finite_elements_alone_recover_the_truth)
{
    assert_recovers(&tiny, FALSE);
    assert_recovers(&(DiaShape){{36, 38, 8, 6, 0.9, -35}}, FALSE);
}

/* Half the size is out of range only by its volume, so the two paths must give the same intervals. */
DIA_TEST(both_paths_agree)
{
    DiaEvidence large = at_pressure(12), small = large;
    dia_evidence_add_point(&large, (DiaPoint){4, 120}, NULL);
    dia_evidence_add_point(&small, (DiaPoint){4, 15}, NULL);
    small.volume_sd_ml = 5.0 / 8;
    g_autoptr(DiaEstimate) network = run(&(DiaHeart){dia_shape_ideal, .fitted = TRUE}, &large);
    g_autoptr(DiaEstimate) alone = run(&(DiaHeart){tiny, .fitted = TRUE}, &small);
    const double scales[DIA_RESULT_COUNT] = {8, 1.0 / 8, 8, 1, 1, 1, 1.0 / 8};
    for (int i = 0; i < DIA_RESULT_COUNT; i++) {
        assert_relative(alone->results[i].value * scales[i], network->results[i].value, 0.03);
        assert_relative(alone->results[i].low * scales[i], network->results[i].low, 0.04);
        assert_relative(alone->results[i].high * scales[i], network->results[i].high, 0.04);
    }
}

DIA_TEST(intervals_hold_the_truth_nine_times_in_ten)
{
    int held = 0, tried = 0;
    for (int patient = 0; patient < 80; patient++) {
        DiaRandom random = dia_random_stream(5, patient);
        DiaMaterial material = dia_prior_draw(&random);
        double edp = dia_random_between(&random, 8, 25);
        g_autoptr(DiaFilling) truth = solve(&dia_shape_ideal, &material, edp);
        DiaEvidence evidence = at_pressure(edp + dia_random_normal(&random));
        evidence.diastasis.pressure_mmhg = edp / 3 + dia_random_normal(&random);
        evidence.diastasis.volume_ml = dia_filling_volume_ml(truth, edp / 3) + 5 * dia_random_normal(&random);
        g_autoptr(DiaEstimate) estimate =
            dia_estimate_quick(&(DiaHeart){dia_shape_ideal}, &evidence, NULL, NULL);
        held += holds(estimate->results[DIA_RESULT_CHAMBER_STIFFNESS], dia_filling_stiffness(truth, edp)) +
                holds(estimate->results[DIA_RESULT_UNLOADED], dia_filling_volume_ml(truth, 0)) +
                holds(estimate->parameters[1], material.b);
        tried += 3;
    }
    g_assert_cmpfloat_with_epsilon((double)held / tried, 0.9, 0.06);
}

DIA_TEST(errors_widen_the_intervals)
{
    g_autoptr(DiaFilling) truth = solve(&dia_shape_ideal, &stiff, 15);
    DiaEvidence evidence = measured(truth, 15);
    g_autoptr(DiaEstimate) exact = run(&(DiaHeart){dia_shape_ideal}, &evidence);
    g_autoptr(DiaEstimate) fitted = run(&(DiaHeart){dia_shape_ideal, .fitted = TRUE}, &evidence);
    evidence.pressure_sd_mmhg = 1;
    g_autoptr(DiaEstimate) rough = run(&(DiaHeart){dia_shape_ideal}, &evidence);
    g_assert_cmpfloat(ratio(fitted->results[DIA_RESULT_WALL_STRESS]), >,
                      1.2 * ratio(exact->results[DIA_RESULT_WALL_STRESS]));
    g_assert_cmpfloat(ratio(rough->results[DIA_RESULT_CHAMBER_STIFFNESS]), >,
                      1.1 * ratio(exact->results[DIA_RESULT_CHAMBER_STIFFNESS]));
}

DIA_TEST(locking_three_determines_the_fourth)
{
    g_autoptr(DiaFilling) truth = solve(&dia_shape_ideal, &stiff, 15);
    DiaEvidence evidence = measured(truth, 15);
    g_autoptr(DiaEstimate) free = run(&(DiaHeart){dia_shape_ideal}, &evidence);
    g_assert_false(free->determined[0] && free->determined[1] && free->determined[2] && free->determined[3]);
    evidence.locked[0] = stiff.a;
    evidence.locked[1] = stiff.b;
    evidence.locked[3] = stiff.bf;
    g_autoptr(DiaEstimate) locked = run(&(DiaHeart){dia_shape_ideal}, &evidence);
    g_assert_true(locked->locked[0] && !locked->determined[0] && locked->determined[2]);
    assert_relative(locked->parameters[1].low, stiff.b, 1e-12);
    assert_relative(locked->parameters[1].high, stiff.b, 1e-12);
    assert_relative(locked->material.af, stiff.af, 0.02);
}

DIA_TEST(impossible_points_are_flagged)
{
    DiaEvidence evidence = at_pressure(12);
    dia_evidence_add_point(&evidence, (DiaPoint){3, 190}, NULL);
    g_autoptr(DiaEstimate) estimate = run(&(DiaHeart){dia_shape_ideal}, &evidence);
    g_assert_nonnull(strstr(estimate->flags[DIA_FLAG_UNEXPLAINED]->text, "fall as the pressure rises"));
    for (int i = 0; i < DIA_FREE_COUNT; i++)
        g_assert_false(estimate->determined[i]);
}

DIA_TEST(a_point_beside_end_diastole_measures_nothing_unless_it_is_precise)
{
    DiaEvidence near = at_pressure(12), far = near;
    near.diastasis = (DiaPoint){11, 146};
    far.diastasis = (DiaPoint){4, 140};
    g_autoptr(DiaEstimate) weak = run(&(DiaHeart){dia_shape_ideal}, &near);
    g_autoptr(DiaEstimate) useful = run(&(DiaHeart){dia_shape_ideal}, &far);
    g_assert_nonnull(weak->flags[DIA_FLAG_NARROW]);
    g_assert_true(weak->population);
    g_assert_null(useful->flags[DIA_FLAG_NARROW]);
    g_assert_false(useful->population);

    near.volume_sd_ml = 0.2;
    near.pressure_sd_mmhg = 0;
    g_autoptr(DiaEstimate) precise = run(&(DiaHeart){dia_shape_ideal}, &near);
    g_assert_false(precise->population);
    g_assert_true(holds(precise->results[DIA_RESULT_CHAMBER_STIFFNESS], 0.52));
}

DIA_TEST(end_diastole_measured_again_tells_no_stiffness)
{
    DiaEvidence evidence = at_pressure(4);
    for (int i = 0; i < 16; i++)
        dia_evidence_add_point(&evidence, (DiaPoint){4, 150}, NULL);
    g_autoptr(DiaEstimate) estimate = run(&(DiaHeart){dia_shape_ideal, 150, TRUE}, &evidence);
    g_assert_true(estimate->population);
}

DIA_TEST(a_rare_material_is_found_and_not_flagged)
{
    const DiaMaterial rare[] = {{{4, 10, 25, 15, 0.69, 1.11, 0.31, 2.58}},
                                {{0.06, 0.8, 0.5, 1, 0.69, 1.11, 0.31, 2.58}}};
    for (gsize i = 0; i < G_N_ELEMENTS(rare); i++) {
        g_autoptr(DiaFilling) truth = solve(&dia_shape_ideal, &rare[i], 20);
        DiaEvidence evidence = measured(truth, 20);
        g_autoptr(DiaEstimate) estimate = run(&(DiaHeart){dia_shape_ideal}, &evidence);
        g_assert_null(estimate->flags[DIA_FLAG_UNEXPLAINED]);
        assert_relative(estimate->results[DIA_RESULT_CHAMBER_STIFFNESS].value,
                        dia_filling_stiffness(truth, 20), 0.1);
    }
}

DIA_TEST(an_unusual_shape_and_echo_are_flagged)
{
    DiaEvidence evidence = at_pressure(NAN);
    evidence.e_over_e_prime = 10;
    g_autoptr(DiaEstimate) healthy = run(&(DiaHeart){dia_shape_ideal}, &evidence);
    g_autoptr(DiaEstimate) thick = run(&(DiaHeart){{{38, 66, 15, 6, 0.8, -20}}}, &evidence);
    assert_relative(healthy->stated.pressure_mmhg, 14.3, 1e-12);
    g_assert_nonnull(strstr(healthy->flags[DIA_FLAG_ECHO]->text, "± 5 mmHg"));
    g_assert_cmpfloat(ratio(healthy->results[DIA_RESULT_WALL_STRESS]), >, 3);
    g_assert_null(healthy->flags[DIA_FLAG_UNUSUAL_SHAPE]);
    g_assert_nonnull(strstr(thick->flags[DIA_FLAG_UNUSUAL_SHAPE]->text, "Wall thickness 15"));

    DiaHeart blunt = {{{35, 66, 9, 9, 0.85, -22}}};
    for (; blunt.fitted <= TRUE; blunt.fitted++) {
        g_autoptr(DiaEstimate) estimate = run(&blunt, &evidence);
        g_assert_cmpint(estimate->flags[DIA_FLAG_UNUSUAL_SHAPE] == NULL, ==, blunt.fitted);
    }
}

DIA_TEST(an_outside_pressure_is_subtracted_from_every_pressure)
{
    DiaEvidence across = at_pressure(12), inside = at_pressure(15);
    inside.outside_mmhg = 3;
    across.diastasis = (DiaPoint){4, 120};
    inside.diastasis = (DiaPoint){7, 120};
    g_autoptr(DiaEstimate) one = run(&(DiaHeart){dia_shape_ideal}, &across);
    g_autoptr(DiaEstimate) other = run(&(DiaHeart){dia_shape_ideal}, &inside);
    g_assert_cmpmem(one->results, sizeof one->results, other->results, sizeof other->results);
}

static DiaEvidence traced(const DiaFilling *truth, double offset_ml, double per_mmhg)
{
    double mmhg[16], ml[16];
    dia_filling_curve(truth, 15, 15, mmhg, ml);
    for (int i = 0; i < 16; i++) {
        mmhg[i] *= per_mmhg;
        ml[i] += offset_ml;
    }
    DiaEvidence evidence = at_pressure(15);
    evidence.volume_sd_ml = 2;
    g_assert_true(dia_trace_from_samples(mmhg, ml, 16, &evidence.trace, NULL));
    return evidence;
}

DIA_TEST(a_catheter_offset_is_found_and_calibrated)
{
    g_autoptr(DiaFilling) truth = solve(&dia_shape_ideal, &stiff, 15);
    DiaHeart heart = {dia_shape_ideal, .fitted = TRUE};
    DiaEvidence right = traced(truth, 0, 1), offset = traced(truth, 30, 1);
    g_autoptr(DiaEstimate) agreeing = run(&heart, &right);
    g_autoptr(DiaEstimate) raw = run(&heart, &offset);
    offset.calibrate = TRUE;
    g_autoptr(DiaEstimate) calibrated = run(&heart, &offset);
    g_assert_null(agreeing->flags[DIA_FLAG_CATHETER]);
    g_assert_nonnull(raw->flags[DIA_FLAG_CATHETER]);
    assert_relative(raw->catheter_offset_ml, -30.0, 0.02);
    g_assert_null(calibrated->flags[DIA_FLAG_CATHETER]);
    g_assert_null(calibrated->flags[DIA_FLAG_UNEXPLAINED]);
    assert_relative(calibrated->results[DIA_RESULT_CHAMBER_STIFFNESS].value, dia_filling_stiffness(truth, 15),
                    0.1);
}

DIA_TEST(an_uncalibrated_offset_leaves_the_image_and_widens_the_intervals)
{
    g_autoptr(DiaFilling) truth = solve(&dia_shape_ideal, &stiff, 15);
    for (int i = 0; i < 8; i++) {
        double offset_ml = (const double[]){-40, -15, 15, 40}[i / 2];
        DiaHeart heart = {dia_shape_ideal, .fitted = i % 2};
        DiaEvidence evidence = traced(truth, offset_ml, 1);
        g_autoptr(DiaEstimate) estimate = run(&heart, &evidence);
        g_assert_nonnull(estimate->flags[DIA_FLAG_CATHETER]);
        g_assert_null(estimate->flags[DIA_FLAG_UNEXPLAINED]);
        DiaInterval capacity = estimate->results[DIA_RESULT_VOLUME_AT_30];
        assert_relative(capacity.value, dia_filling_volume_ml(truth, 30), 0.02);
        g_assert_cmpint(holds(capacity, dia_filling_volume_ml(truth, 30) + offset_ml), ==, heart.fitted);
        assert_relative(estimate->results[DIA_RESULT_CHAMBER_STIFFNESS].value,
                        dia_filling_stiffness(truth, 15), 0.1);
    }
}

DIA_TEST(a_true_curve_that_stops_short_of_the_image_is_not_offset)
{
    const double spans[][3] = {{0, 0.32, 8}, {20, 2, 12}}; /* imaged at, from, to */
    const DiaMaterial soft = {{0.1, 2, 1, 2, 0.69, 1.11, 0.31, 2.58}};
    for (gsize i = 0; i < G_N_ELEMENTS(spans); i++) {
        g_autoptr(DiaFilling) truth = solve(&dia_shape_ideal, &soft, spans[i][0]);
        double mmhg[6], ml[6];
        for (int k = 0; k < 6; k++)
            ml[k] = dia_filling_volume_ml(truth, mmhg[k] = spans[i][1] + (spans[i][2] - spans[i][1]) * k / 5);
        DiaEvidence evidence = at_pressure(spans[i][0]);
        evidence.volume_sd_ml = 0.5;
        evidence.pressure_sd_mmhg = 0;
        g_assert_true(dia_trace_from_samples(mmhg, ml, 6, &evidence.trace, NULL));
        g_autoptr(DiaEstimate) estimate = run(&(DiaHeart){dia_shape_ideal}, &evidence);
        g_assert_null(estimate->flags[DIA_FLAG_CATHETER]);
    }
}

DIA_TEST(litres_read_as_millilitres_are_refused)
{
    g_autoptr(DiaFilling) truth = solve(&dia_shape_ideal, &stiff, 15);
    DiaEvidence evidence = traced(truth, 0, 1);
    for (int i = 0; i < evidence.trace.count; i++)
        evidence.trace.volume_ml[i] /= 1000;
    g_autoptr(GError) error = NULL;
    g_assert_null(dia_estimate_run(&(DiaHeart){dia_shape_ideal}, &evidence, NULL, &error));
    dia_test_assert_refusal(&error, "unit of its volumes");
}

DIA_TEST(kilopascals_read_as_mmhg_are_refused)
{
    g_autoptr(DiaFilling) truth = solve(&dia_shape_ideal, &stiff, 15);
    DiaEvidence evidence = traced(truth, 0, 0.1333);
    g_autoptr(GError) error = NULL;
    g_assert_null(dia_estimate_run(&(DiaHeart){dia_shape_ideal}, &evidence, NULL, &error));
    dia_test_assert_refusal(&error, "kPa");
}

DIA_TEST(a_drag_moves_steadily_from_the_checked_result)
{
    const DiaHeart hearts[] = {{dia_shape_ideal, .fitted = TRUE}, {{{36, 38, 8, 6, 0.9, -35}}, 148, TRUE}};
    for (gsize i = 0; i < G_N_ELEMENTS(hearts); i++) {
        DiaEvidence evidence = at_pressure(12);
        dia_evidence_add_point(&evidence, (DiaPoint){4, 120}, NULL);
        g_autoptr(DiaEstimate) last = run(&hearts[i], &evidence);
        for (int move = 0; move < 8; move++) {
            evidence.points[0].volume_ml += 0.25;
            DiaEstimate *next = dia_estimate_quick(&hearts[i], &evidence, last, NULL);
            DiaInterval from = last->results[DIA_RESULT_CHAMBER_STIFFNESS];
            DiaInterval to = next->results[DIA_RESULT_CHAMBER_STIFFNESS];
            g_assert_false(next->checked);
            g_assert_cmpfloat(to.value, >, from.value);
            assert_relative(to.value, from.value, 0.015);
            assert_relative(to.low, from.low, move ? 0.02 : 0.06);
            assert_relative(to.high, from.high, move ? 0.02 : 0.06);
            dia_estimate_unref(last);
            last = next;
        }
    }
    DiaEvidence evidence = at_pressure(12);
    g_autoptr(GError) error = NULL;
    g_assert_null(dia_estimate_quick(&hearts[1], &evidence, NULL, &error));
    dia_test_assert_refusal(&error, "equator to apex");
}

DIA_TEST(nn9_answers_for_an_unloaded_ventricle)
{
    DiaMaterial material = dia_material_sets[DIA_SET_GAO].material;
    DiaShape shape = {{32, 58, 8, 5, 0.85, -22}};
    g_autoptr(DiaFilling) truth = solve(&shape, &material, 0);
    DiaEvidence evidence = measured(truth, 8);
    g_autoptr(DiaEstimate) estimate = run(&(DiaHeart){shape}, &evidence);
    assert_relative(estimate->instant[1], material.b, 0.25);
    assert_relative(estimate->instant[2], material.af, 0.25);
    g_assert_cmpfloat(estimate->results[DIA_RESULT_WALL_STRESS].high, ==, 0);
}

DIA_TEST(json_reads_back)
{
    DiaHeart heart = {dia_shape_ideal, 160, TRUE};
    DiaEvidence evidence = at_pressure(12);
    evidence.diastasis = (DiaPoint){4, 120};
    g_autoptr(DiaEstimate) estimate = run(&heart, &evidence);
    g_autoptr(json_t) json = dia_estimate_to_json(estimate, TRUE);
    g_autoptr(DiaEstimate) read = dia_estimate_from_json(json, NULL);
    g_autoptr(json_t) again = dia_estimate_to_json(read, TRUE);
    g_assert_true(json_equal(json, again));
    g_autoptr(DiaFilling) filling = dia_estimate_filling(read, &heart, NULL, NULL);
    assert_relative(dia_filling_volume_ml(filling, 0), estimate->volume_ml[0], 1e-6);

    json_object_del(json, "volume_ml");
    g_autoptr(GError) error = NULL;
    g_assert_null(dia_estimate_from_json(json, &error));
    dia_test_assert_refusal(&error, "damaged");
}

DIA_TEST(a_cancelled_estimate_says_so)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    DiaEvidence evidence = at_pressure(12);
    g_autoptr(GError) error = NULL;
    g_assert_null(dia_estimate_run(&(DiaHeart){tiny}, &evidence, &(DiaProgress){cancellable}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}
