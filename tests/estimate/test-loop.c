/* The loop from a cine and a cuff. The benchmarks loop_* have the surveys. */
#include "beating.h"
#include "io/json.h"
#include "support/test.h"

#define JOULES_PER_MMHG_ML 1.33322e-4

static DiaHeart usual_heart(void)
{
    return (DiaHeart){dia_shape_ideal, 150, TRUE};
}

static DiaEvidence with_cuff(double esv_ml)
{
    DiaEvidence evidence;
    dia_evidence_init(&evidence);
    evidence.cuff = (DiaCuff){120, 80};
    evidence.esv_ml = esv_ml;
    evidence.heart_rate_bpm = 65;
    return evidence;
}

static DiaEstimate *run(DiaHeart heart, const DiaEvidence *evidence)
{
    g_autoptr(GError) error = NULL;
    DiaEstimate *estimate = dia_estimate_run(&heart, evidence, NULL, &error);
    g_assert_no_error(error);
    return estimate;
}

static double value(const DiaEstimate *estimate, DiaBeatResult result)
{
    g_assert_true(estimate->beat.known);
    return estimate->beat.results[result].value;
}

static gboolean holds(DiaInterval interval, double truth)
{
    return interval.low <= truth && truth <= interval.high;
}

static double width(DiaInterval interval)
{
    return log(interval.high / interval.low);
}

/* The rules of thumb: work is the stroke times about 100 mmHg less the filling pressure, and end-systolic
 * pressure is 0.9 of the cuff's systolic. */
DIA_TEST(a_healthy_loop_follows_the_textbook)
{
    DiaEvidence evidence = with_cuff(60);
    g_autoptr(DiaEstimate) estimate = run(usual_heart(), &evidence);
    const DiaBeatEstimate *beat = &estimate->beat;
    assert_relative(value(estimate, DIA_BEAT_RESULT_STROKE_WORK), 90 * (105 - 8) * JOULES_PER_MMHG_ML, 0.06);
    assert_relative(value(estimate, DIA_BEAT_RESULT_EA), 0.9 * 120 / 90, 0.06);
    assert_relative(beat->volume_ml[0], 150, 0.005);
    assert_relative(beat->volume_ml[DIA_PV_LIMB], 60, 0.01);
    double area = 0;
    for (int i = 1; i < DIA_PV_POINTS; i++) {
        area += (beat->volume_ml[i - 1] - beat->volume_ml[i]) *
                (beat->pressure_mmhg[i - 1] + beat->pressure_mmhg[i]) / 2;
        g_assert_cmpfloat(beat->pressure_low_mmhg[i], <, beat->pressure_mmhg[i]);
        g_assert_cmpfloat(beat->pressure_high_mmhg[i], >, beat->pressure_mmhg[i]);
    }
    assert_relative(value(estimate, DIA_BEAT_RESULT_STROKE_WORK), area * JOULES_PER_MMHG_ML, 1e-3);
    g_assert_null(estimate->flags[DIA_FLAG_BEAT_UNSOLVED]);
    g_assert_null(estimate->flags[DIA_FLAG_BOUND]);
}

DIA_TEST(the_loop_is_the_patient_s_and_the_stiffness_is_not)
{
    DiaEvidence evidence = with_cuff(60);
    g_autoptr(DiaEstimate) estimate = run(usual_heart(), &evidence);
    g_assert_true(estimate->population);
    for (int i = 0; i < DIA_RESULT_COUNT; i++)
        g_assert_cmpint(estimate->provenance[i], ==, DIA_PROVENANCE_TYPICAL);
    for (int i = 0; i < DIA_BEAT_RESULT_COUNT; i++)
        g_assert_cmpint(estimate->beat.provenance[i], ==,
                        i < DIA_BEAT_RESULT_TIME_TO_PEAK ? DIA_PROVENANCE_ESTIMATED : DIA_PROVENANCE_TYPICAL);
    evidence.e_over_e_prime = 9;
    g_autoptr(DiaEstimate) echo = run(usual_heart(), &evidence);
    g_assert_cmpint(echo->provenance[DIA_RESULT_BETA], ==, DIA_PROVENANCE_TYPICAL);
}

static DiaCuff at_the_arm(const DiaBeatSummary *beat)
{
    return (DiaCuff){beat->diastolic_mmhg + 1.3 * (beat->systolic_mmhg - beat->diastolic_mmhg),
                     beat->diastolic_mmhg};
}

/* With the truth's own wall, material and pressures, only the circulation is left to find. */
DIA_TEST(a_known_wall_gives_back_its_tension)
{
    const DiaMaterial *material = &dia_material_sets[DIA_SET_GAO].material;
    g_autoptr(DiaWall) wall = dia_wall_from_shape(&dia_shape_ideal);
    g_autoptr(DiaFilling) filling = dia_filling_solve(
        &(DiaFillingProblem){wall, 10, dia_tissue_muscle(material), dia_fibres_default, 30}, NULL, NULL);
    for (int tension_kpa = 45; tension_kpa <= 90; tension_kpa += 45) {
        DiaBeatStart start = {filling, dia_circulation_default, dia_wall_cavity_ml(wall)};
        start.circulation.tension_kpa = tension_kpa;
        g_autoptr(DiaHeartbeat) truth = dia_heartbeat_new(&start, NULL, NULL);
        const DiaBeatSummary *beat = &truth->beat.summary;
        DiaEvidence evidence = with_cuff(beat->esv_ml);
        evidence.cuff = at_the_arm(beat);
        evidence.edp_mmhg = 10;
        evidence.outside_mmhg = 0;
        memcpy(evidence.locked, material->values, sizeof evidence.locked);
        g_autoptr(DiaEstimate) estimate = run((DiaHeart){dia_shape_ideal}, &evidence);
        assert_relative(value(estimate, DIA_BEAT_RESULT_TENSION), tension_kpa, 0.03);
        assert_relative(value(estimate, DIA_BEAT_RESULT_STROKE_WORK), beat->stroke_work_j, 0.03);
        assert_relative(value(estimate, DIA_BEAT_RESULT_EES), beat->ees_mmhg_ml, 0.05);
    }
}

DIA_TEST(intervals_hold_simulated_patients)
{
    int held = 0, tried = 0;
    for (int sample = 0; sample < 12; sample++) {
        DiaRandom random = dia_random_stream(3, sample);
        g_autoptr(DiaBeatingPatient) patient = dia_beating_patient(&random);
        g_autoptr(DiaEstimate) estimate = dia_estimate_quick(&patient->heart, &patient->evidence, NULL, NULL);
        for (int i = 0; estimate && i < DIA_BEAT_RESULT_COUNT; i++, tried++)
            held += holds(estimate->beat.results[i], patient->results[i]);
    }
    g_assert_cmpint(tried, >=, 10 * DIA_BEAT_RESULT_COUNT);
    g_assert_cmpfloat_with_epsilon((double)held / tried, 0.9, 0.09);
}

static DiaEstimate *from_cine(const DiaHeartbeat *healthy, double systole, double atrial_contraction)
{
    DiaBeatSettings settings = healthy->settings;
    settings.circulation.systole = systole;
    settings.circulation.atrial_contraction = atrial_contraction;
    g_autoptr(DiaHeartbeat) truth = dia_heartbeat_change(healthy, &settings, NULL, NULL);
    DiaEvidence evidence = with_cuff(truth->beat.summary.esv_ml);
    evidence.cuff = at_the_arm(&truth->beat.summary);
    evidence.heart_rate_bpm = settings.circulation.heart_rate;
    for (evidence.cine_count = 0; evidence.cine_count < 25; evidence.cine_count++)
        evidence.cine_ml[evidence.cine_count] =
            truth->beat.volume_ml[evidence.cine_count * DIA_BEAT_STEPS / 25];
    return run((DiaHeart){dia_shape_ideal, truth->beat.summary.edv_ml, TRUE}, &evidence);
}

DIA_TEST(a_whole_cine_tells_the_timing_and_the_atrium_s_share)
{
    g_autoptr(DiaHeartbeat) healthy = dia_heartbeat_healthy(NULL, NULL);
    g_autoptr(DiaEstimate) brief = from_cine(healthy, 0.85, 1.6), slow = from_cine(healthy, 1.15, 0.1);
    double usual_ms = 160 + 170 * 60 / 65.0;
    DiaInterval early = brief->beat.results[DIA_BEAT_RESULT_TIME_TO_PEAK],
                late = slow->beat.results[DIA_BEAT_RESULT_TIME_TO_PEAK];
    g_assert_true(holds(early, 0.85 * usual_ms) && !holds(early, 1.15 * usual_ms));
    g_assert_true(holds(late, 1.15 * usual_ms) && !holds(late, 0.85 * usual_ms));
    g_assert_cmpfloat(value(brief, DIA_BEAT_RESULT_ATRIAL_SHARE), >,
                      1.5 * value(slow, DIA_BEAT_RESULT_ATRIAL_SHARE));
    g_assert_cmpint(brief->beat.provenance[DIA_BEAT_RESULT_ATRIAL_SHARE], ==, DIA_PROVENANCE_ESTIMATED);
    g_assert_true(brief->population);
}

DIA_TEST(a_cine_of_two_beats_tells_no_timing)
{
    DiaEvidence evidence = with_cuff(60);
    for (evidence.cine_count = 0; evidence.cine_count < 30; evidence.cine_count++)
        evidence.cine_ml[evidence.cine_count] = 105 + 45 * cos(evidence.cine_count * 4 * G_PI / 30);
    g_autoptr(DiaEstimate) estimate = run(usual_heart(), &evidence);
    g_assert_nonnull(estimate->flags[DIA_FLAG_CINE]);
    g_assert_cmpint(estimate->beat.provenance[DIA_BEAT_RESULT_TAU], ==, DIA_PROVENANCE_TYPICAL);
    assert_relative(value(estimate, DIA_BEAT_RESULT_STROKE_WORK), 90 * (105 - 8) * JOULES_PER_MMHG_ML, 0.1);
}

DIA_TEST(a_vigorous_ventricle_has_a_bound_and_no_wild_number)
{
    for (int fitted = FALSE; fitted <= TRUE; fitted++) {
        for (int esv_ml = 38; esv_ml > 10; esv_ml -= 12) {
            DiaEvidence evidence = with_cuff(esv_ml);
            g_autoptr(DiaEstimate) estimate = run((DiaHeart){dia_shape_ideal, 150, fitted}, &evidence);
            g_assert_true(estimate->beat.lower_bound[DIA_BEAT_RESULT_TENSION]);
            g_assert_cmpfloat(width(estimate->beat.results[DIA_BEAT_RESULT_TENSION]), >, log(2));
            g_assert_cmpfloat(value(estimate, DIA_BEAT_RESULT_TENSION), <, 250);
            assert_relative(value(estimate, DIA_BEAT_RESULT_STROKE_WORK),
                            (150 - esv_ml) * 100 * JOULES_PER_MMHG_ML, 0.08);
        }
    }
}

/* Work is the stroke times the pressure, however fast the heart and however weak the usual muscle. */
DIA_TEST(a_hard_beat_keeps_its_stroke_work)
{
    const struct {
        double esv_ml, heart_rate_bpm, edp_mmhg;
        DiaCuff cuff;
    } hearts[] = {{90, 180, 12, {120, 80}}, {130, 170, 18, {120, 80}}, {135, 90, 3, {190, 150}}};
    for (gsize i = 0; i < G_N_ELEMENTS(hearts); i++) {
        DiaEvidence evidence = with_cuff(hearts[i].esv_ml);
        evidence.heart_rate_bpm = hearts[i].heart_rate_bpm;
        evidence.edp_mmhg = hearts[i].edp_mmhg;
        evidence.cuff = hearts[i].cuff;
        g_autoptr(DiaEstimate) estimate = run(usual_heart(), &evidence);
        double height_mmhg = 0.9 * hearts[i].cuff.systolic_mmhg - hearts[i].edp_mmhg;
        assert_relative(value(estimate, DIA_BEAT_RESULT_STROKE_WORK),
                        (150 - hearts[i].esv_ml) * height_mmhg * JOULES_PER_MMHG_ML, 0.12);
    }
}

/* Each mmHg across the valve is work that no cuff sees. */
DIA_TEST(an_aortic_gradient_adds_work_and_tension)
{
    DiaEvidence evidence = with_cuff(70);
    g_autoptr(DiaEstimate) open = run(usual_heart(), &evidence);
    evidence.aortic_gradient_mmhg = 40;
    g_autoptr(DiaEstimate) narrow = run(usual_heart(), &evidence);
    assert_relative(value(narrow, DIA_BEAT_RESULT_STROKE_WORK) - value(open, DIA_BEAT_RESULT_STROKE_WORK),
                    80 * 40 * JOULES_PER_MMHG_ML, 0.25);
    g_assert_cmpfloat(value(narrow, DIA_BEAT_RESULT_TENSION), >, value(open, DIA_BEAT_RESULT_TENSION));
}

DIA_TEST(a_failing_ventricle_is_taken_to_fill_at_a_higher_pressure)
{
    DiaEvidence evidence = with_cuff(120);
    g_assert_cmpfloat(dia_evidence_edp_mmhg(&evidence), ==, 12);
    evidence.ejection_fraction = 0.2;
    g_assert_cmpfloat(dia_evidence_edp_mmhg(&evidence), ==, 18);
    evidence.edp_mmhg = 9;
    g_assert_cmpfloat(dia_evidence_edp_mmhg(&evidence), ==, 9);
}

DIA_TEST(a_move_starts_from_the_checked_loop)
{
    DiaHeart heart = usual_heart();
    DiaEvidence evidence = with_cuff(60);
    g_autoptr(DiaEstimate) checked = run(heart, &evidence);
    g_autoptr(DiaEstimate) still = dia_estimate_quick(&heart, &evidence, checked, NULL);
    for (DiaBeatResult i = 0; i < DIA_BEAT_RESULT_COUNT; i++)
        assert_relative(value(still, i), value(checked, i), 0.005);
    evidence.cuff = (DiaCuff){150, 100};
    g_autoptr(DiaEstimate) moved = dia_estimate_quick(&heart, &evidence, still, NULL),
                           again = run(heart, &evidence);
    for (DiaBeatResult i = 0; i < DIA_BEAT_RESULT_COUNT; i++)
        assert_relative(value(moved, i), value(again, i), 0.06);
}

DIA_TEST(a_move_of_the_shape_starts_from_the_checked_loop)
{
    DiaHeart heart = usual_heart();
    DiaEvidence evidence = with_cuff(55);
    g_autoptr(DiaEstimate) checked = run(heart, &evidence);
    heart.shape.l *= 1.02;
    g_autoptr(DiaEstimate) moved = dia_estimate_quick(&heart, &evidence, checked, NULL);
    g_autoptr(DiaEstimate) again = run(heart, &evidence);
    for (DiaBeatResult i = 0; i < DIA_BEAT_RESULT_TIME_TO_PEAK; i++)
        assert_relative(value(moved, i), value(again, i), 0.02);
}

DIA_TEST(what_makes_no_loop_says_why)
{
    DiaEvidence evidence = with_cuff(NAN);
    g_autoptr(DiaEstimate) estimate = run(usual_heart(), &evidence);
    g_assert_false(estimate->beat.known);
    g_assert_nonnull(strstr(estimate->flags[DIA_FLAG_NO_BEAT]->text, "end-systole"));
    evidence.esv_ml = 149;
    g_autoptr(GError) error = NULL;
    g_assert_null(dia_estimate_run(&(DiaHeart){dia_shape_ideal}, &evidence, NULL, &error));
    dia_test_assert_refusal(&error, "clearly below");
}

DIA_TEST(a_wall_too_thin_for_its_pressure_has_no_loop)
{
    DiaEvidence evidence = with_cuff(180);
    evidence.cuff = (DiaCuff){280, 180};
    evidence.edp_mmhg = 1;
    DiaShape thin = dia_shape_ideal;
    thin.l = thin.h = 2;
    g_autoptr(DiaEstimate) estimate = run((DiaHeart){thin}, &evidence);
    g_assert_false(estimate->beat.known);
    g_assert_nonnull(strstr(estimate->flags[DIA_FLAG_NO_BEAT]->text, "No plausible muscle"));
}

DIA_TEST(a_loop_reads_back)
{
    DiaEvidence evidence = with_cuff(35);
    g_autoptr(DiaEstimate) estimate = run(usual_heart(), &evidence);
    g_autoptr(json_t) json = dia_estimate_to_json(estimate, TRUE);
    g_autoptr(DiaEstimate) read = dia_estimate_from_json(json, NULL);
    g_assert_cmpmem(read->beat.results, sizeof read->beat.results, estimate->beat.results,
                    sizeof read->beat.results);
    g_autoptr(json_t) again = dia_estimate_to_json(read, TRUE);
    g_assert_true(json_equal(json, again));
}
