#include "truth.h"

DiaImage *dia_synthetic_pair(const DiaSynthetic *heart)
{
    DiaSynthetic systole = *heart;
    systole.contraction = 1;
    g_autoptr(DiaImage) ed = dia_synthetic_labels(heart), es = dia_synthetic_labels(&systole);
    gsize count = dia_grid_count(&ed->grid);
    guint8 *values = g_malloc(2 * count);
    memcpy(values, ed->codes, count);
    memcpy(values + count, es->codes, count);
    return dia_image_new_labels(&ed->grid, 2, values);
}

static double worst_segment_mm(const DiaWall *wall, double septum_rad, const double *measured_mm)
{
    double true_mm[DIA_AHA_SEGMENTS], worst = 0;
    g_autoptr(DiaAhaSamples) samples =
        dia_aha_samples_new(wall, &(DiaOrientation){septum_rad, DIA_ANTERIOR_ABOVE});
    dia_aha_means(samples, samples->thickness_mm, true_mm);
    for (int i = 0; i < DIA_AHA_SEGMENTS - 1; i++)
        worst = isnan(measured_mm[i]) ? INFINITY : fmax(worst, fabs(measured_mm[i] - true_mm[i]));
    return worst;
}

/* Each point's own strain at half depth, as a mean by area over the 16 segments. */
static double true_strain(const DiaWall *before, const DiaWall *after, double depth, gboolean around)
{
    g_autoptr(DiaAhaSamples) samples = dia_aha_samples_new(before, &(DiaOrientation){0});
    double sum = 0, area = 0;
    for (gsize i = 0; i < samples->count; i++) {
        DiaWallCoord moved = {samples->at[i].meridian, depth, samples->at[i].angle_rad};
        DiaWallPoint a = dia_wall_sample(before, samples->at[i]), b = dia_wall_sample(after, moved);
        double stretch = around ? dia_vec3_length(b.d_angle) / dia_vec3_length(a.d_angle)
                                : dia_vec3_length(b.d_meridian) / dia_vec3_length(a.d_meridian);
        double weight = samples->segment[i] < DIA_AHA_SEGMENTS - 1 ? samples->area_mm2[i] : 0;
        sum += weight * (stretch - 1);
        area += weight;
    }
    return sum / area;
}

DiaFunctionMiss dia_function_miss(const DiaSynthetic *heart)
{
    DiaSynthetic systole = *heart;
    systole.contraction = 1;
    g_autoptr(DiaWall) ed = dia_synthetic_wall(heart), es = dia_synthetic_wall(&systole);
    g_autoptr(DiaImage) image = dia_synthetic_pair(heart);
    g_autoptr(DiaFit) fit = dia_fit(image, NULL, NULL);
    g_autoptr(DiaCine) cine = dia_cine_fit(fit, NULL, NULL);
    g_autoptr(DiaFunction) function = dia_function_measure(cine, NAN);
    /* Segments are counted from the middle of the right ventricle. */
    DiaPose pose = dia_synthetic_placement(heart).pose;
    DiaVec3 right = dia_pose_to_wall(&pose, fit->ventricle->right_ventricle.point_mm);
    double septum_rad = atan2(right.y, right.x);
    double depth = dia_synthetic_depth(&systole, 0.5);
    return (DiaFunctionMiss){worst_segment_mm(ed, septum_rad, function->thickness_mm),
                             worst_segment_mm(es, septum_rad, function->es_thickness_mm),
                             function->circumferential_strain - true_strain(ed, es, depth, TRUE),
                             function->longitudinal_strain - true_strain(ed, es, depth, FALSE)};
}
