/* The circulation alone, around a wall in closed form. */
#include "base/random.h"
#include "base/units.h"
#include "circulation/activation.h"
#include "circulation/aim.h"
#include "circulation/measure.h"
#include "circulation/valve.h"
#include "support/test.h"

#define ELASTANCE_PER_KPA 0.028
#define EMPTY_ML 15

/* A time-varying elastance over an exponential filling curve. */
static double elastance_mmhg(gconstpointer wall, double volume_ml, double tension_kpa)
{
    double size = *(const double *)wall, ml = volume_ml / size;
    return ELASTANCE_PER_KPA * tension_kpa * (ml - EMPTY_ML) + 0.45 * (exp(fmin(0.04 * (ml - 70), 5)) - 1) +
           0.01 * (ml - 70) + 2 * fmax(ml - 195, 0);
}

static const double adult = 1;
static const DiaChamber chamber = {elastance_mmhg, &adult};

static DiaBeat *solved(const DiaCirculation *circulation, int division)
{
    DiaBeat *beat = g_new0(DiaBeat, 1);
    g_autoptr(GError) error = NULL;
    dia_beat_solve_finer(&chamber, circulation, division, beat, &error);
    g_assert_no_error(error);
    return beat;
}

static DiaCirculation any_sliders(DiaRandom *random)
{
    DiaCirculation circulation = dia_circulation_default;
    for (int i = 0; i < DIA_CIRCULATION_BODY_SIZE; i++)
        if (dia_random_uniform(random) < 0.6)
            circulation.values[i] = dia_random_between(random, dia_circulation_parameters[i].slider_low,
                                                       dia_circulation_parameters[i].slider_high);
    return circulation;
}

static double integral(const DiaBeat *beat, const double *samples)
{
    double sum = 0;
    for (int i = 0; i < DIA_BEAT_STEPS; i++)
        sum += samples[i] * beat->time_s[1];
    return sum;
}

DIA_TEST(any_sliders_conserve_blood_and_forget_their_start)
{
    g_autofree DiaBeat *warm = g_new0(DiaBeat, 1);
    for (int sample = 0; sample < 300; sample++) {
        DiaRandom random = dia_random_stream(17, sample);
        DiaCirculation circulation = any_sliders(&random);
        g_autofree DiaBeat *cold = solved(&circulation, 1);
        g_assert_true(dia_beat_solve(&chamber, &circulation, warm, NULL));
        assert_relative(warm->summary.edv_ml, cold->summary.edv_ml, 1e-5);
        assert_relative(warm->summary.systolic_mmhg, cold->summary.systolic_mmhg, 1e-5);
        g_assert_cmpfloat(fabs(cold->blood_error), <, 1e-12);
        assert_relative(integral(cold, cold->mitral_ml_s), integral(cold, cold->aortic_ml_s), 1e-5);

        /* Ohm's law holds of the means, whatever the waves. */
        const DiaBeatSummary *s = &cold->summary;
        assert_relative(s->mean_arterial_mmhg - s->venous_mmhg,
                        (circulation.resistance + circulation.impedance) * s->output_l_min * 1000 / 60, 1e-3);
    }
}

DIA_TEST(the_time_step_does_not_matter)
{
    const DiaBeatMeasure measures[] = {DIA_BEAT_EDV,       DIA_BEAT_ESV,         DIA_BEAT_SYSTOLIC,
                                       DIA_BEAT_DIASTOLIC, DIA_BEAT_MEAN_ATRIAL, DIA_BEAT_STROKE_WORK};
    for (int sample = 0; sample < 30; sample++) {
        DiaRandom random = dia_random_stream(18, sample);
        DiaCirculation circulation = sample ? any_sliders(&random) : dia_circulation_default;
        g_autofree DiaBeat *usual = solved(&circulation, 1), *fine = solved(&circulation, 8);
        for (gsize i = 0; i < G_N_ELEMENTS(measures); i++)
            assert_relative(usual->summary.values[measures[i]], fine->summary.values[measures[i]],
                            sample ? 5e-3 : 1e-3);
    }
}

DIA_TEST(diastole_decays_as_a_windkessel)
{
    g_autofree DiaBeat *beat = solved(&dia_circulation_default, 1);
    const DiaCirculation *c = &beat->circulation;
    double veins = beat->summary.venous_mmhg;
    assert_relative((dia_beat_at(beat, beat->aortic_mmhg, 0.9) - veins) /
                        (dia_beat_at(beat, beat->aortic_mmhg, 0.5) - veins),
                    exp(-0.4 / (c->resistance * c->compliance)), 0.005);
}

DIA_TEST(work_is_the_area_of_the_loop)
{
    g_autofree DiaBeat *beat = solved(&dia_circulation_default, 1);
    double area = 0;
    for (int i = 0; i < DIA_BEAT_STEPS; i++)
        area +=
            beat->volume_ml[i] * beat->pressure_mmhg[i + 1] - beat->volume_ml[i + 1] * beat->pressure_mmhg[i];
    assert_relative(beat->summary.stroke_work_j, area / 2 * 133.322e-6, 1e-3);
    assert_relative(beat->summary.ees_mmhg_ml, ELASTANCE_PER_KPA * beat->circulation.tension_kpa, 0.02);
}

DIA_TEST(a_valve_reaches_the_velocity_of_bernoulli)
{
    DiaValve valve = {0.8, 0.2, DIA_AORTIC_INERTIA};
    double forward = 0, backward = 0;
    for (int step = 0; step < 200; step++) {
        forward = dia_valve_step(&valve, forward, 64, 0, 0.002);
        backward = dia_valve_step(&valve, backward, -100, 0, 0.002);
    }
    assert_relative(dia_valve_flow_ml_s(&valve, forward), 0.8 * 400, 1e-6);
    assert_relative(dia_valve_flow_ml_s(&valve, backward), -0.2 * 500, 1e-6);
}

DIA_TEST(activation_carries_over_and_falls_with_tau)
{
    DiaCirculation c = dia_circulation_default;
    assert_relative(dia_activation_ventricle(&c, 0.5) / dia_activation_ventricle(&c, 0.5 + c.tau_ms / 1000),
                    G_E, 1e-3);
    c.heart_rate = 180;
    c.tau_ms = 90;
    g_assert_cmpfloat(dia_activation_ventricle(&c, 0), >, 0.3);
    assert_relative(dia_activation_ventricle(&c, 0), dia_activation_ventricle(&c, 60 / c.heart_rate), 1e-12);
}

DIA_TEST(a_smaller_body_has_the_same_pressures)
{
    const double size = 0.01;
    DiaCirculation small = dia_circulation_scaled(&dia_circulation_default, size);
    g_autofree DiaBeat *large = solved(&dia_circulation_default, 1), *beat = g_new0(DiaBeat, 1);
    g_assert_true(dia_beat_solve(&(DiaChamber){elastance_mmhg, &size}, &small, beat, NULL));
    assert_relative(beat->summary.systolic_mmhg, large->summary.systolic_mmhg, 1e-6);
    assert_relative(beat->summary.stroke_ml, size * large->summary.stroke_ml, 1e-6);
}

DIA_TEST(aiming_recovers_a_circulation)
{
    DiaCirculation truth = dia_circulation_default;
    truth.blood_ml = 1400;
    truth.tension_kpa = 50;
    truth.resistance = 1.6;
    truth.compliance = 0.8;
    g_autofree DiaBeat *seen = solved(&truth, 1), *beat = g_new0(DiaBeat, 1);
    DiaAim aims[] = {{DIA_CIRCULATION_BLOOD, DIA_BEAT_EDV, seen->summary.edv_ml},
                     {DIA_CIRCULATION_TENSION, DIA_BEAT_ESV, seen->summary.esv_ml},
                     {DIA_CIRCULATION_RESISTANCE, DIA_BEAT_DIASTOLIC, seen->summary.diastolic_mmhg},
                     {DIA_CIRCULATION_COMPLIANCE, DIA_BEAT_SYSTOLIC, seen->summary.systolic_mmhg}};
    g_assert_true(dia_beat_aim(&chamber, &dia_circulation_default, aims, 4, beat, NULL));
    for (int i = 0; i < 4; i++) {
        assert_relative(beat->summary.values[aims[i].measure], aims[i].value, 1e-4);
        assert_relative(beat->circulation.values[aims[i].parameter], truth.values[aims[i].parameter], 1e-3);
    }

    DiaAim beyond = {DIA_CIRCULATION_TENSION, DIA_BEAT_ESV, EMPTY_ML, 20, 120};
    g_assert_true(dia_beat_aim(&chamber, &dia_circulation_default, &beyond, 1, beat, NULL));
    g_assert_cmpfloat(beat->summary.esv_ml, >, 1.001 * EMPTY_ML);
    assert_relative(beat->circulation.tension_kpa, 120, 1e-9);
}
