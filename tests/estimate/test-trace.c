#include "base/random.h"
#include "estimate/trace.h"
#include "support/test.h"

#define PER_BEAT 400
#define MOST_BEATS 12

typedef struct {
    int count;
    double mmhg[MOST_BEATS * PER_BEAT], ml[MOST_BEATS * PER_BEAT];
} Samples;

static double passive_mmhg(double ml)
{
    return 0.6 * exp(0.035 * (ml - 60));
}

static double ease(double share)
{
    return (1 - cos(G_PI * CLAMP(share, 0, 1))) / 2;
}

/* From end-systole: relaxation, early filling that outruns it, diastasis, the atrial kick, contraction and
 * ejection. End-diastole is at 0.7 of the beat. */
static void add_beat(Samples *samples, double edv_ml, double peak_mmhg)
{
    for (int i = 0; i < PER_BEAT; i++) {
        double t = (double)i / PER_BEAT;
        double filled = 0.65 * ease((t - 0.1) / 0.2) + 0.1 * CLAMP((t - 0.3) / 0.25, 0, 1) +
                        0.25 * ease((t - 0.55) / 0.15) - ease((t - 0.77) / 0.23);
        double ml = 65 + (edv_ml - 65) * filled;
        samples->ml[samples->count] = ml;
        samples->mmhg[samples->count++] =
            passive_mmhg(ml) + peak_mmhg * (t < 0.7 ? exp(-t / 0.04) : ease((t - 0.7) / 0.09));
    }
}

static void add_noise(Samples *samples, guint64 seed)
{
    DiaRandom random = dia_random_stream(seed, 0);
    for (int i = 0; i < samples->count; i++) {
        samples->mmhg[i] += 0.1 * dia_random_normal(&random);
        samples->ml[i] += 0.7 * dia_random_normal(&random);
    }
}

static void assert_passive(const DiaTrace *trace, double tolerance_mmhg)
{
    for (int i = 0; i < trace->count; i++)
        if (trace->taken[i])
            g_assert_cmpfloat_with_epsilon(trace->pressure_mmhg[i], passive_mmhg(trace->volume_ml[i]),
                                           tolerance_mmhg);
}

DIA_TEST(a_loop_gives_diastasis_onward_wherever_it_starts)
{
    for (int start = 0; start < PER_BEAT; start += 7) {
        g_autofree Samples *samples = g_new0(Samples, 1);
        add_beat(samples, 145, 110);
        add_beat(samples, 145, 110);
        if (start % 2)
            add_noise(samples, start);
        DiaTrace trace;
        g_assert_true(
            dia_trace_from_samples(samples->mmhg + start, samples->ml + start, PER_BEAT, &trace, NULL));
        g_assert_cmpint(trace.kind, ==, DIA_TRACE_LOOP);
        assert_passive(&trace, 1.5);
        double least = INFINITY, most = 0;
        for (int i = 0; i < trace.count; i++)
            if (trace.taken[i]) {
                least = fmin(least, trace.volume_ml[i]);
                most = fmax(most, trace.volume_ml[i]);
            }
        g_assert_cmpfloat_with_epsilon(least, 115, 6);
        g_assert_cmpfloat_with_epsilon(most, 145, 2.5);
    }
}

DIA_TEST(falling_beats_give_each_end_diastole)
{
    for (int start = 0; start < PER_BEAT; start += 13) {
        g_autofree Samples *samples = g_new0(Samples, 1);
        for (int beat = 0; beat < MOST_BEATS; beat++)
            add_beat(samples, 150 - 4.5 * beat, 130 - 7 * beat);
        if (start % 2)
            add_noise(samples, start);
        DiaTrace trace;
        g_assert_true(dia_trace_from_samples(samples->mmhg + start, samples->ml + start,
                                             samples->count - start, &trace, NULL));
        g_assert_cmpint(trace.kind, ==, DIA_TRACE_BEATS);
        g_assert_cmpint(trace.count, ==, DIA_MAX_TRACE);
        g_assert_cmpint(dia_trace_taken(&trace), ==, MOST_BEATS - (start >= 0.7 * PER_BEAT));
        assert_passive(&trace, 1.5);
    }
}

DIA_TEST(slow_relaxation_is_waited_out)
{
    g_autofree Samples *samples = g_new0(Samples, 1);
    add_beat(samples, 145, 110);
    for (int i = 0; i < 0.7 * PER_BEAT; i++)
        samples->mmhg[i] = passive_mmhg(samples->ml[i]) + 110 * exp(-i / (0.09 * PER_BEAT));
    DiaTrace trace;
    g_assert_true(dia_trace_from_samples(samples->mmhg, samples->ml, PER_BEAT, &trace, NULL));
    g_assert_cmpint(dia_trace_taken(&trace), >, 40);
    assert_passive(&trace, 0.6);
}

DIA_TEST(a_loop_may_run_backward_but_not_be_sorted)
{
    g_autofree Samples *forward = g_new0(Samples, 1), *other = g_new0(Samples, 1);
    add_beat(forward, 145, 110);
    for (int i = 0; i < PER_BEAT; i++) {
        other->mmhg[i] = forward->mmhg[PER_BEAT - 1 - i];
        other->ml[i] = forward->ml[PER_BEAT - 1 - i];
    }
    DiaTrace expected, found;
    g_assert_true(dia_trace_from_samples(forward->mmhg, forward->ml, PER_BEAT, &expected, NULL));
    g_assert_true(dia_trace_from_samples(other->mmhg, other->ml, PER_BEAT, &found, NULL));
    for (int i = 0; i < PER_BEAT; i++)
        g_assert_cmpint(found.taken[i], ==, expected.taken[PER_BEAT - 1 - i]);

    for (int i = 0; i < PER_BEAT; i++) {
        int rank = 0;
        for (int j = 0; j < PER_BEAT; j++)
            rank += forward->ml[j] < forward->ml[i] || (forward->ml[j] == forward->ml[i] && j < i);
        other->mmhg[rank] = forward->mmhg[i];
        other->ml[rank] = forward->ml[i];
    }
    g_autoptr(GError) error = NULL;
    g_assert_false(dia_trace_from_samples(other->mmhg, other->ml, PER_BEAT, &found, &error));
    dia_test_assert_refusal(&error, "do not sort");
}

DIA_TEST(steady_beats_are_one_loop)
{
    g_autofree Samples *samples = g_new0(Samples, 1);
    for (int beat = 0; beat < 3; beat++)
        add_beat(samples, 145, 110);
    DiaTrace trace;
    g_assert_true(dia_trace_from_samples(samples->mmhg, samples->ml, samples->count, &trace, NULL));
    g_assert_cmpint(trace.kind, ==, DIA_TRACE_LOOP);
    g_assert_cmpint(dia_trace_taken(&trace), >, 100);
    assert_passive(&trace, 0.6);
}

DIA_TEST(a_noisy_filling_curve_is_not_a_beat)
{
    for (int seed = 0; seed < 50; seed++) {
        DiaRandom random = dia_random_stream(seed, 0);
        double mmhg[200], ml[200];
        for (int i = 0; i < 200; i++) {
            ml[i] = 70 + 50 * sqrt(i / 200.0) + 3 * dia_random_normal(&random);
            mmhg[i] = 5 * i / 200.0 + dia_random_normal(&random);
        }
        DiaTrace trace;
        g_assert_true(dia_trace_from_samples(mmhg, ml, 200, &trace, NULL));
        g_assert_cmpint(trace.kind, ==, DIA_TRACE_LIMB);
    }
}

DIA_TEST(a_loop_in_the_wrong_unit_is_refused)
{
    const double factors[] = {0.1333, 7.5};
    for (int f = 0; f < 2; f++) {
        g_autofree Samples *samples = g_new0(Samples, 1);
        add_beat(samples, 145, 110);
        for (int i = 0; i < samples->count; i++)
            samples->mmhg[i] *= factors[f];
        DiaTrace trace;
        g_autoptr(GError) error = NULL;
        g_assert_false(dia_trace_from_samples(samples->mmhg, samples->ml, samples->count, &trace, &error));
        dia_test_assert_refusal(&error, "unit");
    }
}

/* A stiff heart's whole filling may be no more than the noise. */
DIA_TEST(a_noisy_limb_is_never_a_loop)
{
    for (int seed = 0; seed < 300; seed++) {
        DiaRandom random = dia_random_stream(seed, 0);
        double mmhg[60], ml[60];
        int count = 2 + seed % 59;
        for (int i = 0; i < count; i++) {
            mmhg[i] = 30.0 * i / count + dia_random_normal(&random);
            ml[i] = 80 + 12.0 * i / count + 5 * dia_random_normal(&random);
        }
        DiaTrace trace;
        g_assert_true(dia_trace_from_samples(mmhg, ml, count, &trace, NULL));
        g_assert_cmpint(dia_trace_taken(&trace), ==, count);
    }
}

static gboolean read_text(const char *text, DiaTrace *trace, GError **error)
{
    const char *path = dia_test_scratch("curve.csv");
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    return dia_trace_read(path, trace, error);
}

DIA_TEST(columns_are_found_as_people_name_them)
{
    const char *const files[] = {
        "pressure,volume\n0,80\n7.5,130\n15,150\n",
        "V,P\n80,0\n130,7.5\n150,15\n",
        "Time (s);LV Volume [ml];LVP [mm Hg]\n0;80;0\n0,1;130;7,5\n0,2;150;15\n",
        "Filling\n\npressure_kpa,volume_ml\n0,80\n1,130\n2,150\n",
        "kPa,mL\n0,80\n1,130\n2,150\n",
        "Catheter 1 (Pa),Conductance (L)\n0,0.08\n1000,0.13\n2000,0.15\n",
        "EDP,EDV\n0,80\n,\n7.5,130\n9,NA\n15,150\n",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        DiaTrace trace;
        g_autoptr(GError) error = NULL;
        read_text(files[i], &trace, &error);
        g_assert_no_error(error);
        g_assert_cmpint(dia_trace_taken(&trace), ==, 3);
        assert_relative(trace.pressure_mmhg[1], 7.5, 1e-3);
        assert_relative(trace.volume_ml[1], 130.0, 1e-12);
    }
}

DIA_TEST(wrong_files_say_what_is_wrong)
{
    const char *const files[][2] = {
        {"time,volume\n0,80\n1,130\n", "no pressure column"},
        {"pressure,time\n0,80\n1,130\n", "no volume column"},
        {"pressure,volume\n0,150\n7.5,130\n15,80\n", "falls"},
        {"pressure,volume\n0,150\n15,80\n", "falls"},
        {"pressure (kPa),volume\n0,80\n7.5,130\n15,150\n", "unit"},
        {"pressure,volume\n0,80\n1000,130\n2000,150\n", "unit"},
        {"pressure (psi),volume\n0,80\n0.1,130\n", "psi"},
        {"pressure,volume (mL/m2)\n0,40\n7,70\n", "mL"},
        {"pressure,volume\n80,0\n130,7.5\n150,15\n", "swapped"},
        {"pressure,volume\n0,80\n7.5,lots\n", "lots"},
        {"pressure,volume\n0,\n,130\n", "No row"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        DiaTrace trace;
        g_autoptr(GError) error = NULL;
        g_assert_false(read_text(files[i][0], &trace, &error));
        g_assert_nonnull(strstr(error->message, "curve.csv"));
        dia_test_assert_refusal(&error, files[i][1]);
    }
}
