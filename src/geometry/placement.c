#include "geometry/placement.h"

int dia_placement_slice(const DiaPlacement *placement, DiaVec3 point_mm)
{
    if (placement->slices == 0)
        return 0;
    double slice = (dia_vec3_dot(point_mm, placement->normal) - placement->first_mm) / placement->spacing_mm;
    return (int)fmin(fmax(slice + 0.5, 0), placement->slices - 1);
}

DiaPose dia_placement_pose_at(const DiaPlacement *placement, DiaVec3 point_mm)
{
    DiaPose pose = placement->pose;
    pose.origin_mm =
        dia_vec3_add(pose.origin_mm, placement->shift_mm[dia_placement_slice(placement, point_mm)]);
    return pose;
}

DiaPose dia_pose_about(DiaVec3 origin_mm, DiaVec3 z, DiaVec3 x)
{
    DiaVec3 y = dia_vec3_cross(z, x);
    if (dia_vec3_length(y) < 1e-6)
        y = dia_vec3_cross(z, fabs(z.x) < 0.8 ? dia_vec3(1, 0, 0) : dia_vec3(0, 1, 0));
    y = dia_vec3_unit(y);
    return (DiaPose){origin_mm, {dia_vec3_cross(y, z), y, z}};
}
