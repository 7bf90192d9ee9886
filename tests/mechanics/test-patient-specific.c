#include "fit/fit.h"
#include "image/formats.h"
#include "io/table.h"
#include "mechanics/filling.h"
#include "support/test.h"

static DiaFilling *solve(const DiaWall *wall, double imaged_mmhg)
{
    DiaFillingProblem problem = {wall, imaged_mmhg,
                                 dia_tissue_muscle(&dia_material_sets[DIA_SET_GAO].material),
                                 dia_fibres_default, 8};
    g_autoptr(GError) error = NULL;
    DiaFilling *filling = dia_filling_solve(&problem, NULL, &error);
    g_assert_no_error(error);
    return filling;
}

DIA_TEST(symmetric_wall_agrees_with_its_section)
{
    g_autoptr(DiaWall) symmetric = dia_wall_from_shape(&dia_shape_ideal);
    g_autoptr(DiaWall) free_to_lean = dia_wall_with_harmonics(symmetric, 1);
    for (int imaged_mmhg = 0; imaged_mmhg <= 8; imaged_mmhg += 8) {
        g_autoptr(DiaFilling) section = solve(symmetric, imaged_mmhg);
        g_autoptr(DiaFilling) whole = solve(free_to_lean, imaged_mmhg);
        for (int mmhg = 0; mmhg <= 8; mmhg += 2)
            assert_relative(dia_filling_volume_ml(whole, mmhg), dia_filling_volume_ml(section, mmhg), 1e-3);
    }
}

DIA_TEST(a_nearby_filling_changes_only_the_speed)
{
    g_autoptr(DiaWall) symmetric = dia_wall_from_shape(&dia_shape_ideal);
    g_autoptr(DiaWall) wall = dia_wall_with_harmonics(symmetric, 1);
    g_autoptr(DiaFilling) near = solve(wall, 7);
    g_autoptr(DiaFilling) afresh = solve(wall, 8);
    DiaFillingProblem problem = *dia_filling_problem(afresh);
    problem.near = near;
    g_autoptr(DiaFilling) continued = dia_filling_solve(&problem, NULL, NULL);
    assert_relative(dia_filling_volume_ml(continued, 0), dia_filling_volume_ml(afresh, 0), 1e-3);
    g_assert_null(dia_filling_problem(continued)->near);
}

/* The ideal ventricle, leaning by a tenth toward this angle. */
static DiaVec3 leaning(DiaWallCoord at, gconstpointer data)
{
    g_autoptr(DiaWall) upright = dia_wall_from_shape(&dia_shape_ideal);
    DiaVec3 point = dia_wall_sample(upright, at).position;
    double toward = *(const double *)data, lean = 0.1 * (dia_shape_base_z_mm(&dia_shape_ideal) - point.z);
    return dia_vec3_add_scaled(point, lean, dia_vec3(cos(toward), sin(toward), 0));
}

DIA_TEST(turning_the_heart_turns_the_answer)
{
    DiaWallLayout layout = {dia_division(4, 3, 1), dia_division(2, 1, 1), 2};
    const double angles[] = {0, 1};
    DiaVec3 apices[2];
    double volumes[2];
    for (int i = 0; i < 2; i++) {
        g_autoptr(DiaWall) wall = dia_wall_from_function(&layout, leaning, &angles[i]);
        g_autoptr(DiaFilling) filling = solve(wall, 0);
        g_autoptr(DiaState) filled_state = dia_filling_state(filling, 8);
        const DiaWall *filled = dia_state_wall(filled_state);
        volumes[i] = dia_filling_volume_ml(filling, 8);
        apices[i] = dia_wall_sample(filled, (DiaWallCoord){0, 0, 0}).position;
        DiaVec3 from_behind = dia_wall_sample(filled, (DiaWallCoord){0, 0, 2}).position;
        g_assert_cmpfloat(dia_vec3_length(dia_vec3_sub(apices[i], from_behind)), <, 1e-3);
        assert_relative(dia_wall_cavity_ml(filled), volumes[i], 1e-4);
    }
    assert_relative(volumes[1], volumes[0], 1e-4);
    g_assert_cmpfloat_with_epsilon(atan2(apices[1].y, apices[1].x) - atan2(apices[0].y, apices[0].x), 1,
                                   0.01);
}

/* Dalton et al.'s case 4 has so soft a matrix that, without its fibres' tilt, the volume is a tenth too low.
 */
DIA_TEST(a_real_heart_fills_as_in_abaqus)
{
    const char *wall_path = dia_test_data("abaqus-heart/wall.vtk");
    if (!wall_path)
        return;
    g_autoptr(DiaImage) image = dia_image_read(wall_path, NULL);
    g_autoptr(DiaFit) fit = dia_fit(image, &(DiaFitSettings){.patient_specific = TRUE}, NULL);
    g_autoptr(DiaTable) cases = dia_table_read(dia_test_data("abaqus-heart/cases.csv"), NULL, NULL);
    const gsize row = 4;
    DiaMaterial material = {.bs = 1, .bfs = 1};
    for (int i = 0; i < 4; i++)
        material.values[i] = dia_table_value(cases, row, dia_material_parameters[i].name);
    DiaFillingProblem problem = {.wall = fit->patient_specific.wall,
                                 .tissue = dia_tissue_muscle(&material),
                                 .fibres = dia_fibres_default,
                                 .max_mmhg = 8};
    problem.fibres.tilt = 2;
    g_autoptr(DiaFilling) filling = dia_filling_solve(&problem, NULL, NULL);
    assert_relative(dia_filling_volume_ml(filling, 8), dia_table_value(cases, row, "volume_ml"), 0.03);
}
