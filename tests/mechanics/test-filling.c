#include "base/error.h"
#include "base/random.h"
#include "base/units.h"
#include "mechanics/filling.h"
#include "mechanics/tangle.h"
#include "support/test.h"

static const DiaShape first_reference = {{30, 63.9, 10, 5, 0.8, -22.5}};

static DiaFillingProblem problem_for(const DiaShape *shape, double imaged_mmhg, double max_mmhg)
{
    DiaWall *wall = dia_wall_from_shape(shape);
    g_test_queue_destroy((GDestroyNotify)dia_wall_unref, wall);
    return (DiaFillingProblem){wall, imaged_mmhg, dia_tissue_muscle(&dia_material_sets[DIA_SET_GAO].material),
                               dia_fibres_default, max_mmhg};
}

static DiaFilling *solve(const DiaFillingProblem *problem)
{
    g_autoptr(GError) error = NULL;
    DiaFilling *filling = dia_filling_solve(problem, NULL, &error);
    g_assert_no_error(error);
    return filling;
}

DIA_TEST(wall_moves_as_in_the_reference)
{
    DiaFillingProblem problem = problem_for(&first_reference, 0, 8);
    g_autoptr(DiaFilling) filling = solve(&problem);
    g_autoptr(DiaState) filled_state = dia_filling_state(filling, 8);
    const DiaWall *filled = dia_state_wall(filled_state);
    g_assert_cmpfloat_with_epsilon(dia_wall_sample(filled, (DiaWallCoord){0, 0, 0}).position.z, -75.9, 0.15);
    g_assert_cmpfloat_with_epsilon(dia_wall_sample(filled, (DiaWallCoord){1, 0, 0}).position.x, 26.43, 0.1);
    assert_relative(dia_wall_cavity_ml(filled), 145.56, 1e-3);
    assert_relative(dia_wall_muscle_ml(filled), dia_shape_wall_ml(&first_reference), 3e-3);
}

DIA_TEST(interpolated_curve_is_the_solved_one)
{
    DiaFillingProblem problem = problem_for(&dia_shape_ideal, 0, 30);
    g_autoptr(DiaFilling) whole = solve(&problem);
    for (int i = 0; i < 5; i++) {
        double mmhg = problem.max_mmhg = 0.2 * pow(3, i);
        g_autoptr(DiaFilling) part = solve(&problem);
        double volume = dia_filling_volume_ml(part, mmhg);
        assert_relative(dia_filling_volume_ml(whole, mmhg), volume, 5e-4);
        assert_relative(dia_filling_stiffness(whole, mmhg), dia_filling_stiffness(part, mmhg), 1e-2);
        assert_relative(dia_filling_pressure_mmhg(whole, dia_filling_volume_ml(whole, mmhg)), mmhg, 1e-9);
        assert_relative(dia_filling_stiffness(part, mmhg),
                        1e-4 / (volume - dia_filling_volume_ml(part, mmhg - 1e-4)), 1e-3);
    }
    g_assert_true(isnan(dia_filling_pressure_mmhg(whole, 100)));
}

DIA_TEST(unloaded_wall_lands_on_the_image)
{
    DiaFillingProblem problem = problem_for(&dia_shape_ideal, 12, 12);
    g_autoptr(DiaFilling) imaged = solve(&problem);
    problem.wall = dia_filling_unloaded(imaged);
    problem.imaged_mmhg = 0;
    g_autoptr(DiaFilling) refilled = solve(&problem);
    g_autoptr(DiaState) landed_state = dia_filling_state(refilled, 12);
    const DiaWall *landed = dia_state_wall(landed_state);
    g_autoptr(DiaWall) image = dia_wall_from_shape(&dia_shape_ideal);
    for (int i = 0; i < 22; i++) {
        DiaWallCoord at = {i % 11 / 10.0, i >= 11, 0};
        DiaVec3 found = dia_wall_sample(landed, at).position, truth = dia_wall_sample(image, at).position;
        g_assert_cmpfloat(hypot(hypot(found.x, found.y) - truth.x, found.z - truth.z), <, 0.05);
    }
}

DIA_TEST(pressures_may_be_very_close_together)
{
    for (int digits = 3; digits <= 12; digits += 3) {
        DiaFillingProblem problem = problem_for(&first_reference, pow(10, -digits), 8);
        g_autoptr(DiaFilling) barely_loaded = solve(&problem);
        assert_relative(dia_filling_volume_ml(barely_loaded, 8), 145.56, 1e-3);
        assert_relative(dia_filling_volume_ml(barely_loaded, 0.32), 76.07, 1e-3);

        problem = problem_for(&dia_shape_ideal, 8, 8 + pow(10, -digits));
        g_autoptr(DiaFilling) barely_beyond = solve(&problem);
        assert_relative(dia_filling_volume_ml(barely_beyond, 0), 72.3, 3e-3);
    }
}

/* A central difference. Each solve ends at this pressure, since interpolation would drown the small slopes.
 */
static double slope_by_differences(DiaFillingProblem problem, int parameter, double mmhg)
{
    const double step = 0.05, value = problem.tissue.values[parameter];
    double slope = 0;
    problem.max_mmhg = mmhg;
    for (int side = -1; side <= 1; side += 2) {
        problem.tissue.values[parameter] = value * exp(side * step);
        g_autoptr(DiaFilling) filling = solve(&problem);
        slope += side * dia_filling_volume_ml(filling, mmhg) / (2 * step);
    }
    return slope;
}

/* Each parameter's slopes, however small, within a share of the largest of them. */
static void check_derivatives(DiaFillingProblem problem, int intervals, double share)
{
    DiaFillingProblem with_derivatives = problem;
    with_derivatives.derivatives = TRUE;
    g_autoptr(DiaFilling) filling = solve(&with_derivatives);
    for (int parameter = 0; parameter < DIA_MATERIAL_COUNT + (problem.tension_kpa > 0); parameter++) {
        double gap = 0, size = 0;
        for (int i = 0; i <= intervals; i++) {
            double mmhg = problem.max_mmhg * i / intervals,
                   slope = slope_by_differences(problem, parameter, mmhg);
            gap = fmax(gap, fabs(dia_filling_derivative_ml(filling, parameter, mmhg) - slope));
            size = fmax(size, fabs(slope));
        }
        g_assert_cmpfloat(gap, <, share * size);
    }
}

DIA_TEST(derivatives_match_differences)
{
    /* These sheets lie in the wall, where filling stretches them, so that as and bs matter. */
    DiaFillingProblem problem = problem_for(&dia_shape_ideal, 0, 20);
    problem.fibres.sheet_endo = 70;
    problem.fibres.sheet_epi = 90;
    problem.stress = TRUE;
    check_derivatives(problem, 3, 0.02);

    DiaFillingProblem contracting = problem;
    contracting.tension_kpa = 30;
    contracting.max_mmhg = 120;
    check_derivatives(contracting, 3, 0.03);

    problem.imaged_mmhg = 10;
    problem.fine = TRUE; /* or the tolerance of unloading would drown the differences */
    check_derivatives(problem, 1, 0.06);
}

/* The first wall is 4% off on the coarsest mesh. The second one's state does not survive being carried to the
 * third. */
DIA_TEST(mesh_refines_where_needed)
{
    const struct {
        DiaShape shape;
        DiaMaterial material;
        double imaged_mmhg;
    } hearts[] = {
        {{{35, 63, 12, 7.5, 0.74, -25}}, {{0.1, 1.8, 0.53, 4, 0.69, 1.11, 0.31, 2.58}}, 22},
        {{{31.44, 78.27, 13.72, 15.1, 0.896, -5.2}},
         {{0.056, 1.58, 3.15, 1.46, 0.69, 1.11, 0.31, 2.58}},
         18.3},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(hearts); i++) {
        DiaFillingProblem problem = problem_for(&hearts[i].shape, hearts[i].imaged_mmhg, 30);
        problem.tissue = dia_tissue_muscle(&hearts[i].material);
        g_autoptr(DiaFilling) by_default = solve(&problem);
        problem.fine = TRUE;
        g_autoptr(DiaFilling) fine = solve(&problem);
        assert_relative(dia_filling_volume_ml(by_default, 0), dia_filling_volume_ml(fine, 0), 3e-3);
    }
}

/* In a thin, soft wall the coarsest mesh has the volume right, and the stress 15% off. */
DIA_TEST(stress_is_converged_where_it_is_asked_for)
{
    DiaFillingProblem problem = problem_for(&(DiaShape){{35, 66, 5.5, 4, 0.85, -22}}, 25, 25);
    problem.tissue = dia_tissue_muscle(&(DiaMaterial){{0.06, 7.5, 0.33, 6, 0.69, 1.11, 0.31, 2.58}});
    problem.stress = TRUE;
    double stress_kpa[2];
    for (; problem.fine <= TRUE; problem.fine++) {
        g_autoptr(DiaFilling) filling = solve(&problem);
        g_autoptr(DiaState) state = dia_filling_state(filling, 25);
        stress_kpa[problem.fine] = dia_state_wall_stress_kpa(state);
    }
    assert_relative(stress_kpa[0], stress_kpa[1], 0.01);
}

/* In a thin sphere of matrix alone the stress is Laplace's, in every direction of the wall. */
DIA_TEST(thin_sphere_has_laplace_stress)
{
    DiaFillingProblem problem = problem_for(&(DiaShape){{30, 30, 0.3, 0.3, 1, 0}}, 0, 1);
    problem.tissue = dia_tissue_muscle(&(DiaMaterial){{5, 5, 0, 1, 0, 1, 0, 1}});
    g_autoptr(DiaFilling) filling = solve(&problem);
    g_autoptr(DiaState) state = dia_filling_state(filling, 1);
    const DiaWallCoord at[] = {{0.5, 0, 1}, {0.5, 1, 1}};
    DiaFieldSample samples[2];
    dia_state_sample(state, at, 2, samples);
    double inner = dia_vec3_length(samples[0].position), outer = dia_vec3_length(samples[1].position);
    assert_relative(dia_state_wall_stress_kpa(state),
                    DIA_KPA_PER_MMHG * inner * inner / (outer * outer - inner * inner), 0.01);
    assert_relative(samples[0].values[DIA_FIELD_FIBRE_STRETCH], inner / 29.7, 1e-3);
    assert_relative(samples[0].values[DIA_FIELD_DISPLACEMENT], inner - 29.7, 1e-3);
    DiaFibreFrame frame = dia_fibres_at(&problem.fibres, problem.wall, at[0]);
    assert_relative(dia_vec3_dot(samples[0].fibre, frame.fibre), 1, 1e-5);
}

DIA_TEST(mirrored_fibres_twist_the_other_way)
{
    double twists[2];
    for (int i = 0; i < 2; i++) {
        DiaFillingProblem problem = problem_for(&first_reference, 0, 8);
        problem.fibres = i ? (DiaFibres){{-60, 60, 0, 0}} : (DiaFibres){{60, -60, 0, 0}};
        g_autoptr(DiaFilling) filling = solve(&problem);
        g_autoptr(DiaState) state = dia_filling_state(filling, 8);
        DiaFieldSample sample;
        dia_state_sample(state, &(DiaWallCoord){0.3, 0, 0}, 1, &sample);
        twists[i] = sample.values[DIA_FIELD_TWIST];
        assert_relative(twists[i], atan2(sample.position.y, sample.position.x) / DIA_RADIANS_PER_DEGREE,
                        1e-9);
    }
    g_assert_cmpfloat(twists[0], >, 3);
    assert_relative(twists[1], -twists[0], 1e-4);
}

/* A thin neo-Hookean sphere bears at most 2 a (h / r) (s⁻¹ − s⁻⁷) at s = 7^(1/6): 0.94 mmHg here. */
DIA_TEST(ballooning_is_reported_with_its_pressure)
{
    DiaFillingProblem problem = problem_for(&(DiaShape){{30, 30, 0.3, 0.3, 1, 0}}, 0, 8);
    problem.tissue = dia_tissue_muscle(&(DiaMaterial){{10, 0.01, 0, 1, 0, 1, 0, 1}});
    g_autoptr(GError) error = NULL;
    g_assert_null(dia_filling_solve(&problem, NULL, &error));
    g_assert_error(error, DIA_ERROR, DIA_ERROR_NO_SOLUTION);
    dia_test_assert_refusal(&error, "no stable solution above 0.9");
}

DIA_TEST(wild_hearts_are_upright_or_refused)
{
    int solved = 0;
    for (int i = 0; i < 12; i++) {
        DiaRandom random = dia_random_stream(3, i);
        DiaShape shape;
        do
            for (int k = 0; k < DIA_SHAPE_COUNT; k++)
                shape.values[k] = dia_random_between(&random, dia_shape_parameters[k].slider_low,
                                                     dia_shape_parameters[k].slider_high);
        while (!dia_shape_check(&shape, NULL));
        DiaFillingProblem problem = problem_for(&shape, i % 2 * 10, 10);
        problem.tissue.values[0] = exp(dia_random_between(&random, -4, 1));
        g_autoptr(GError) error = NULL;
        g_autoptr(DiaFilling) filling = dia_filling_solve(&problem, NULL, &error);
        if (!filling) {
            g_assert_error(error, DIA_ERROR, DIA_ERROR_NO_SOLUTION);
            continue;
        }
        solved++;
        for (int mmhg = 0; mmhg <= 10; mmhg += 5) {
            g_autoptr(DiaState) state = dia_filling_state(filling, mmhg);
            const DiaWall *wall = dia_state_wall(state);
            assert_relative(dia_wall_muscle_ml(wall), dia_shape_wall_ml(&shape), 0.02);
            g_assert_cmpfloat(dia_filling_stiffness(filling, mmhg), >, 0);
        }
    }
    g_assert_cmpint(solved, >=, 10);
}

DIA_TEST(tangled_outline_is_refused)
{
    g_autoptr(DiaWall) wall = dia_wall_from_shape(&dia_shape_ideal);
    g_autoptr(GError) error = NULL;
    g_assert_true(dia_tangle_check(&wall->layout, wall->points, &error));
    wall->points[3 * 9 * dia_division_nodes(&wall->layout.depth)] += 20;
    g_assert_false(dia_tangle_check(&wall->layout, wall->points, &error));
    dia_test_assert_refusal(&error, "fold into itself");
}

DIA_TEST(zero_pressure_bad_input_and_cancelling)
{
    DiaFillingProblem problem = problem_for(&dia_shape_ideal, 0, 0);
    g_autoptr(DiaFilling) filling = solve(&problem);
    assert_relative(dia_filling_volume_ml(filling, 5), dia_shape_cavity_ml(&dia_shape_ideal), 1e-4);

    g_autoptr(GError) error = NULL;
    problem.max_mmhg = NAN;
    g_assert_null(dia_filling_solve(&problem, NULL, &error));
    dia_test_assert_refusal(&error, "between -30 and 300");

    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    problem.max_mmhg = problem.imaged_mmhg = 10;
    g_assert_null(dia_filling_solve(&problem, &(DiaProgress){cancellable}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}
