#include "segmentation/anterior.h"

#include "segmentation/tally.h"

#define LEAST_CORRELATION 0.1 /* of the right ventricle's angle about the left with its height */

typedef struct {
    DiaVec3 centre_mm, to_base, to_septum, above;
    double count, height, angle, height_squared, angle_squared, product; /* sums */
} Winding;

static void add_voxel(guint8 *code, DiaVec3 centre_mm, gpointer data)
{
    Winding *sums = data;
    DiaVec3 from = dia_vec3_sub(centre_mm, sums->centre_mm);
    double height = dia_vec3_dot(from, sums->to_base);
    double angle = atan2(dia_vec3_dot(from, sums->above), dia_vec3_dot(from, sums->to_septum));
    sums->count++;
    sums->height += height;
    sums->angle += angle;
    sums->height_squared += height * height;
    sums->angle_squared += angle * angle;
    sums->product += height * angle;
}

DiaAnterior dia_map_anterior(const DiaMap *map, DiaVec3 to_base, DiaVec3 right_mm)
{
    Winding sums = {.centre_mm = dia_map_centre(map, DIA_HEART), .to_base = to_base};
    sums.above = dia_vec3_unit(dia_vec3_cross(to_base, dia_vec3_sub(right_mm, sums.centre_mm)));
    sums.to_septum = dia_vec3_cross(sums.above, to_base);
    dia_map_visit(map, 1 << DIA_TISSUE_RIGHT_VENTRICLE, add_voxel, &sums);
    double correlation = (sums.count * sums.product - sums.height * sums.angle) /
                         sqrt((sums.count * sums.height_squared - sums.height * sums.height) *
                              (sums.count * sums.angle_squared - sums.angle * sums.angle));
    if (!(fabs(correlation) >= LEAST_CORRELATION))
        return DIA_ANTERIOR_UNKNOWN;
    return correlation > 0 ? DIA_ANTERIOR_ABOVE : DIA_ANTERIOR_BELOW;
}
