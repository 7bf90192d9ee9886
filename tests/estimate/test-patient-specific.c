#include "estimate/refine.h"
#include "support/test.h"

static const DiaMaterial stiff = {{0.6, 5, 6, 6, 0.69, 1.11, 0.31, 2.58}};

/* The ideal ventricle, with its wall thicker on one side by this share and thinner on the other. */
static DiaVec3 uneven(DiaWallCoord at, gconstpointer data)
{
    const DiaWall *wall = ((const gconstpointer *)data)[0];
    double share = *(const double *)((const gconstpointer *)data)[1];
    DiaVec3 inner = dia_wall_sample(wall, (DiaWallCoord){at.meridian, 0, at.angle_rad}).position;
    DiaVec3 outward = dia_vec3_sub(dia_wall_sample(wall, at).position, inner);
    return dia_vec3_add_scaled(inner, 1 + share * sin(G_PI / 2 * at.meridian) * cos(at.angle_rad), outward);
}

static DiaWall *uneven_wall(double share)
{
    g_autoptr(DiaWall) even = dia_wall_from_shape(&dia_shape_ideal);
    DiaWallLayout layout = even->layout;
    layout.harmonics = 1;
    return dia_wall_from_function(&layout, uneven, (gconstpointer[]){even, &share});
}

DIA_TEST(the_own_wall_removes_the_shape_s_bias)
{
    g_autoptr(DiaWall) wall = uneven_wall(0.6);
    g_autoptr(DiaFilling) truth = dia_fill_imaged(wall, (DiaPoint){12, 148}, &stiff, 30, NULL, NULL, NULL);
    DiaEvidence evidence;
    dia_evidence_init(&evidence);
    evidence.edp_mmhg = 12;
    evidence.outside_mmhg = 0;
    evidence.pressure_sd_mmhg = 0;
    evidence.volume_sd_ml = 0.3;
    memcpy(evidence.locked, (double[]){stiff.a, stiff.b, NAN, stiff.bf}, sizeof evidence.locked);
    dia_evidence_add_point(&evidence, (DiaPoint){2, dia_filling_volume_ml(truth, 2)}, NULL);

    DiaHeart heart = {dia_shape_ideal, 148, TRUE, wall};
    g_autoptr(DiaEstimate) estimate = dia_estimate_run(&heart, &evidence, NULL, NULL);
    double stress_kpa = dia_material_fibre_stress_kpa(&stiff, 1.1);
    g_assert_true(estimate->patient_specific);
    g_assert_cmpint(dia_filling_unloaded(estimate->filling)->layout.harmonics, >, 0);
    double bias_kpa = fabs(estimate->symmetric[DIA_RESULT_FIBRE_STRESS] - stress_kpa);
    g_assert_cmpfloat_with_epsilon(estimate->results[DIA_RESULT_FIBRE_STRESS].value, stress_kpa,
                                   bias_kpa / 3);
    assert_relative(dia_filling_volume_ml(estimate->filling, 2), evidence.points[0].volume_ml, 0.002);

    heart.patient_specific = NULL;
    g_autoptr(DiaEstimate) symmetric = dia_estimate_run(&heart, &evidence, NULL, NULL);
    DiaInterval own = estimate->results[DIA_RESULT_UNLOADED], plain = symmetric->results[DIA_RESULT_UNLOADED];
    g_assert_cmpfloat(own.high / own.low, >, plain.high / plain.low);
    g_assert_true(own.low < plain.value && plain.value < own.high);

    g_autoptr(DiaEstimate) quick = dia_estimate_quick(&heart, &evidence, estimate, NULL);
    g_assert_false(quick->patient_specific);
    g_assert_cmpfloat_with_epsilon(quick->results[DIA_RESULT_FIBRE_STRESS].value,
                                   symmetric->results[DIA_RESULT_FIBRE_STRESS].value, bias_kpa / 3);
}

DIA_TEST(a_wall_that_cannot_be_solved_keeps_the_symmetric_result)
{
    g_autoptr(DiaWall) crossed = uneven_wall(2);
    DiaEvidence evidence;
    dia_evidence_init(&evidence);
    evidence.edp_mmhg = 12;
    evidence.outside_mmhg = 0;
    g_autoptr(DiaEstimate) symmetric =
        dia_estimate_run(&(DiaHeart){dia_shape_ideal, 148, TRUE}, &evidence, NULL, NULL);
    g_autoptr(DiaEstimate) kept =
        dia_estimate_run(&(DiaHeart){dia_shape_ideal, 148, TRUE, crossed}, &evidence, NULL, NULL);
    g_assert_false(kept->patient_specific);
    g_assert_nonnull(kept->flags[DIA_FLAG_NO_3D]);
    g_assert_cmpmem(kept->results, sizeof kept->results, symmetric->results, sizeof symmetric->results);
}
