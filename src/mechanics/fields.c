#include "mechanics/fields.h"

#include "base/i18n.h"
#include "base/units.h"
#include "mechanics/element.h"
#include "mechanics/stress.h"

#define MIDWALL_RINGS 8

const DiaFieldInfo dia_fields[DIA_FIELD_COUNT] = {
    [DIA_FIELD_DISPLACEMENT] = {"displacement_mm", N_("Displacement"), "mm"},
    [DIA_FIELD_TWIST] = {"twist_deg", N_("Twist"), "°"},
    [DIA_FIELD_FIBRE_STRETCH] = {"fibre_stretch", N_("Fibre stretch"), ""},
    [DIA_FIELD_FIBRE_STRESS] = {"fibre_stress_kpa", N_("Fibre stress"), "kPa"},
    [DIA_FIELD_VON_MISES] = {"von_mises_kpa", N_("Von Mises stress"), "kPa"},
};

struct DiaState {
    DiaFilling *filling;
    DiaWall *wall;
    DiaStressField *stress;
};

DiaState *dia_state_new(const DiaFilling *filling, double pressure_mmhg)
{
    g_autofree double *unknowns = g_new(double, filling->track.size);
    dia_filling_state(filling, pressure_mmhg, unknowns);
    DiaWall *wall = dia_wall_from_points(&filling->unloaded->layout, unknowns);
    DiaState *state = g_new(DiaState, 1);
    *state = (DiaState){dia_filling_ref(filling), wall, dia_stress_field_new(filling, wall, unknowns)};
    return state;
}

void dia_state_free(DiaState *state)
{
    dia_filling_unref(state->filling);
    dia_wall_unref(state->wall);
    g_free(state->stress);
    g_free(state);
}

const DiaWall *dia_state_wall(const DiaState *state)
{
    return state->wall;
}

/* The fibre is a fixed blend of the tangents along the angle and the meridian, before and after. */
static DiaVec3 deformed_fibre(const DiaFibres *fibres, double depth, const DiaWallPoint *before,
                              const DiaWallPoint *after)
{
    DiaVec3 local = dia_fibres_local(fibres, depth).fibre;
    double girth = dia_vec3_length(before->d_angle);
    double lean = dia_vec3_dot(before->d_meridian, before->d_angle) / (girth * girth);
    double by_meridian =
        local.y / dia_vec3_length(dia_vec3_add_scaled(before->d_meridian, -lean, before->d_angle));
    return dia_vec3_unit(dia_vec3_add_scaled(dia_vec3_scale(after->d_meridian, by_meridian),
                                             local.x / girth - lean * by_meridian, after->d_angle));
}

/* How far the ring's tangent has turned about the axis, which has a meaning even where the apex is off the
 * axis. */
static double twist_degrees(DiaVec3 from, DiaVec3 to)
{
    return atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y) / DIA_RADIANS_PER_DEGREE;
}

void dia_state_sample(const DiaState *state, const DiaWallCoord *at, gsize count, DiaFieldSample *samples)
{
    for (gsize i = 0; i < count; i++) {
        DiaWallPoint before = dia_wall_sample(state->filling->unloaded, at[i]),
                     after = dia_wall_sample(state->wall, at[i]);
        DiaVec3 displacement = dia_vec3_sub(after.position, before.position);
        DiaStress stress = dia_stress_field_at(state->stress, at[i]);
        samples[i] = (DiaFieldSample){
            .position = after.position,
            .displacement = displacement,
            .normal = dia_wall_point_normal(&after),
            .fibre = deformed_fibre(&state->filling->problem.fibres, at[i].depth, &before, &after),
            .values = {[DIA_FIELD_DISPLACEMENT] = dia_vec3_length(displacement),
                       [DIA_FIELD_TWIST] = twist_degrees(before.d_angle, after.d_angle),
                       [DIA_FIELD_FIBRE_STRETCH] = stress.fibre_stretch,
                       [DIA_FIELD_FIBRE_STRESS] = stress.fibre_kpa,
                       [DIA_FIELD_VON_MISES] = stress.von_mises_kpa},
        };
    }
}

double dia_state_midwall_stress_kpa(const DiaState *state)
{
    const DiaGauss *gauss = dia_gauss(MIDWALL_RINGS);
    int angles = dia_element_angles(state->wall->layout.harmonics);
    double stress = 0, total = 0;
    for (int angle = 0; angle < angles; angle++) {
        for (int i = 0; i < MIDWALL_RINGS; i++) {
            DiaWallCoord at = {(1 + gauss->points[i]) / 3, 0.5, 2 * G_PI * angle / angles};
            DiaWallPoint point = dia_wall_sample(state->wall, at);
            double area =
                gauss->weights[i] * dia_vec3_length(dia_vec3_cross(point.d_angle, point.d_meridian));
            stress += area * dia_stress_field_at(state->stress, at).fibre_kpa;
            total += area;
        }
    }
    return stress / total;
}
