/* What the bundled lessons tell the student must be true of the solver. */
#include "lessons.h"

static void assert_solvable(const DiaLesson *lesson, const DiaStep *step, const DiaLessonNetwork *network)
{
    g_auto(DiaTrial) start = solved(lesson, step, step->start, network);
    DiaBeatPlot plot = dia_trial_beat_plot(&start);
    if (lesson->beats)
        dia_beat_axes_hold(&plot.axes, &start.heartbeat->beat);
    for (int i = 0; i < step->plot_count; i++) {
        g_autoptr(DiaFigure) figure = lesson->beats ? dia_beat_figures[step->plots[i]].make(&plot)
                                                    : dia_lesson_plots[step->plots[i]].make(&start);
        g_assert_cmpuint(dia_figure_mark_count(figure), >, 20);
    }
    if (!step->goal_count)
        return;
    g_assert_false(dia_trial_meets_goals(&start));
    for (int knob = 0; knob < DIA_KNOB_COUNT; knob++) {
        const DiaBounds *slider = slider_of(step, knob);
        assert_between(step->solution.values[knob], slider ? slider->low : step->start.values[knob],
                       slider ? slider->high : step->start.values[knob]);
    }
    g_auto(DiaTrial) solution = solved(lesson, step, step->solution, network);
    g_assert_true(dia_trial_meets_goals(&solution));
}

DIA_TEST(each_can_be_solved_and_no_slider_breaks_it)
{
    g_auto(GStrv) names = dia_lesson_names();
    for (char **name = names; *name; name++) {
        g_autoptr(DiaLesson) lesson = dia_lesson_bundled(*name);
        g_autoptr(DiaLessonNetwork) network =
            lesson->has_network ? dia_lesson_network_train(lesson, 1, NULL, NULL, NULL) : NULL;
        for (const DiaStep *step = lesson->steps; step < lesson->steps + lesson->step_count; step++) {
            g_test_message("%s, step %d", *name, (int)(step - lesson->steps) + 1);
            assert_solvable(lesson, step, network);
            for (int corner = 0; corner < 1 << step->slider_count; corner++) {
                DiaKnobs knobs = step->start;
                for (int i = 0; i < step->slider_count; i++)
                    knobs.values[step->sliders[i].index] =
                        corner >> i & 1 ? step->sliders[i].high : step->sliders[i].low;
                g_auto(DiaTrial) trial = solved(lesson, step, knobs, network);
                for (int i = 0; i < step->measure_count; i++)
                    g_assert_true(isfinite(dia_trial_measure(&trial, step->measures[i])));
            }
        }
    }
}

/* Whatever a teacher's lesson starts from, imaged or unloaded. */
DIA_TEST(a_thicker_or_stiffer_wall_holds_less_at_every_pressure)
{
    for (int imaged_mmhg = 0; imaged_mmhg <= 20; imaged_mmhg += 10) {
        DiaKnobs usual = dia_knobs_default();
        usual.imaged_mmhg = imaged_mmhg;
        DiaKnobs thick = usual, stiff = usual;
        thick.settings.wall.thickness = 1.3;
        stiff.settings.wall.stiffness = 1.5;
        g_autoptr(DiaFilling) before = dia_knobs_solve(&usual, 30, NULL, NULL),
                              thicker = dia_knobs_solve(&thick, 30, NULL, NULL),
                              stiffer = dia_knobs_solve(&stiff, 30, NULL, NULL);
        for (int mmhg = 5; mmhg <= 30; mmhg += 5) {
            double limit_ml = 0.98 * dia_filling_volume_ml(before, mmhg);
            g_assert_cmpfloat(dia_filling_volume_ml(thicker, mmhg), <, limit_ml);
            g_assert_cmpfloat(dia_filling_volume_ml(stiffer, mmhg), <, limit_ml);
        }
    }
}

DIA_TEST(bending)
{
    g_autoptr(DiaLesson) lesson = dia_lesson_bundled("1-bending");
    double empty = after(lesson, 1, "", "volume_ml"),
           at_10 = after(lesson, 1, "pressure_mmhg 10", "volume_ml");
    assert_between((after(lesson, 1, "pressure_mmhg 20", "volume_ml") - at_10) / (at_10 - empty), 0.05, 0.24);
    assert_answer(lesson, 1, "Less than a quarter");
    g_assert_cmpfloat(fmax(after(lesson, 2, "b 1", "volume_ml"), after(lesson, 2, "bf 1", "volume_ml")), <,
                      lesson->steps[1].goals[0].low);
    assert_relative(ratio(lesson, 3, "stiffness 2 pressure_mmhg 20", "volume_ml"), 1.0, 0.003);
    assert_answer(lesson, 3, "20 mmHg");
}

DIA_TEST(thick_or_stiff)
{
    g_autoptr(DiaLesson) lesson = dia_lesson_bundled("2-thick-or-stiff");
    g_assert_cmpfloat(ratio(lesson, 1, "stiffness 2", "volume_ml"), <, 0.9);
    g_assert_cmpfloat(ratio(lesson, 1, "thickness 2", "volume_ml"), <,
                      ratio(lesson, 1, "stiffness 2", "volume_ml") - 0.1);
    assert_relative(ratio(lesson, 1, "thickness 2", "fibre_stretch"),
                    ratio(lesson, 1, "stiffness 2", "fibre_stretch"), 0.02);
    g_assert_cmpfloat(ratio(lesson, 1, "thickness 2", "unloaded_ml"), <, 0.7);
    assert_relative(ratio(lesson, 1, "stiffness 2", "unloaded_ml"), 1.0, 1e-6);
    assert_answer(lesson, 1, "twice as thick");
    g_assert_cmpfloat(after(lesson, 2, "stiffness 2", "miss_ml"), >, 2);
    assert_relative(after(lesson, 3, "thickness 1.5", "volume_ml"),
                    after(lesson, 3, "stiffness 2.2", "volume_ml"), 0.01);
    g_assert_cmpfloat(after(lesson, 3, "stiffness 2.2", "wall_stress_kpa"), >,
                      1.3 * after(lesson, 3, "thickness 1.5", "wall_stress_kpa"));
    assert_answer(lesson, 3, "thin, stiff");
}

DIA_TEST(laplace)
{
    g_autoptr(DiaLesson) lesson = dia_lesson_bundled("3-laplace");
    assert_between(ratio(lesson, 1, "dilation 1.3", "wall_stress_kpa"), 1.27, 1.4);
    assert_between(ratio(lesson, 1, "dilation 1.3", "laplace_kpa"), 1.27, 1.4);
    g_assert_cmpfloat(ratio(lesson, 1, "dilation 1.3", "volume_ml"), >, 2);
    assert_answer(lesson, 1, "a third");
    assert_between(after(lesson, 1, "", "laplace_kpa"), 3.65, 3.75);
    assert_relative(after(lesson, 2, "thickness 1.3", "wall_stress_kpa"),
                    after(lesson, 1, "", "wall_stress_kpa"), 0.002);
    g_assert_cmpfloat(after(lesson, 3, "", "inner_stress_kpa"), >,
                      1.5 * after(lesson, 3, "", "outer_stress_kpa"));
    g_assert_cmpfloat(ratio(lesson, 3, "thickness 2", "inner_stress_kpa"), >,
                      1.3 * ratio(lesson, 3, "thickness 2", "outer_stress_kpa"));
    assert_answer(lesson, 3, "inner");
}

DIA_TEST(fibres)
{
    g_autoptr(DiaLesson) lesson = dia_lesson_bundled("4-fibres");
    const char *level = "helix_endo 0 helix_epi 0", *swapped = "helix_endo -60 helix_epi 60";
    assert_between(after(lesson, 1, level, "twist_degrees"), -0.1, 0.1);
    assert_relative(ratio(lesson, 2, swapped, "twist_degrees"), -1.0, 0.01);
    assert_relative(ratio(lesson, 2, swapped, "volume_ml"), 1.0, 0.001);
    assert_answer(lesson, 2, "reversed");
    assert_relative(ratio(lesson, 3, level, "volume_ml"), 1.0, 0.02);
    g_assert_cmpfloat(ratio(lesson, 3, level, "inner_stress_kpa"), >, 1.25);
    g_assert_cmpfloat(after(lesson, 3, level, "outer_stress_kpa"), <,
                      after(lesson, 3, level, "inner_stress_kpa") / 8);
    assert_answer(lesson, 3, "stress");
}

DIA_TEST(hidden_stiffness)
{
    g_autoptr(DiaLesson) lesson = dia_lesson_bundled("5-hidden-stiffness");
    g_assert_cmpfloat(
        fmin(after(lesson, 1, "stiffness 2.5", "miss_ml"), after(lesson, 1, "stiffness 3.5", "miss_ml")), >,
        2);
    const char *truth = "a 0.27 b 9.1 af 5";
    assert_between(after(lesson, 3, truth, "miss_ml"), 0, 1e-6);
    assert_between(after(lesson, 3, "", "miss_ml"), 0, 2);
    assert_relative(ratio(lesson, 3, truth, "chamber_stiffness"), 1.0, 0.04);
    assert_answer(lesson, 3, "slope");
}

DIA_TEST(network_is_right_inside_and_wrong_outside)
{
    g_autoptr(DiaLesson) lesson = dia_lesson_bundled("6-network");
    const DiaStep *last = &lesson->steps[2];
    g_autoptr(DiaFilling) stiff = dia_knobs_solve(&last->start, 10, NULL, NULL);
    for (guint64 seed = 1; seed <= 6; seed++) {
        g_autoptr(DiaLessonNetwork) network = dia_lesson_network_train(lesson, seed, NULL, NULL, NULL);
        int inside = 0;
        for (int i = 0; i < DIA_SWEEP_POINTS; i++)
            if (network->sweep[i] >= lesson->trained.low && network->sweep[i] <= lesson->trained.high &&
                ++inside)
                assert_relative(dia_lesson_network_ml(network, network->sweep[i]), network->solved_ml[i],
                                0.005);
        g_assert_cmpint(inside, >, 5);
        g_assert_cmpfloat(fabs(dia_lesson_network_ml(network, last->start.settings.wall.stiffness) /
                                   dia_filling_volume_ml(stiff, 10) -
                               1),
                          >, 0.2);
    }
}

DIA_TEST(presets)
{
    g_autoptr(DiaLesson) lesson = dia_lesson_bundled("presets");
    for (int i = 0; i < lesson->step_count; i++) {
        const DiaKnobs *knobs = &lesson->steps[i].start;
        DiaShape shape = dia_knobs_shape(knobs);
        g_autofree char *stated = g_strdup_printf("as imaged at %g mmHg", knobs->imaged_mmhg);
        g_assert_nonnull(strstr(lesson->steps[i].text, stated));
        assert_relative(after(lesson, i + 1, "", "volume_ml"), dia_shape_cavity_ml(&shape), 0.002);
    }
    double stiffness = after(lesson, 1, "", "chamber_stiffness");
    g_assert_cmpfloat(after(lesson, 2, "pressure_mmhg 10", "chamber_stiffness"), >, 1.1 * stiffness);
    g_assert_cmpfloat(after(lesson, 3, "", "wall_stress_kpa"), >,
                      2 * after(lesson, 1, "", "wall_stress_kpa"));
    g_assert_cmpfloat(after(lesson, 4, "pressure_mmhg 10", "chamber_stiffness"), >, 1.3 * stiffness);
}
