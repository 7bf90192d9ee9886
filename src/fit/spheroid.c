#include "fit/spheroid.h"

DiaSpheroidPlace dia_spheroid_place(double t, double cos_angle, double sin_angle)
{
    int span = MIN((int)(t * DIA_SPHEROID_SPANS), DIA_SPHEROID_SPANS - 1);
    float u = (float)(t * DIA_SPHEROID_SPANS - span), v = 1 - u;
    DiaSpheroidPlace place = {
        span * DIA_SPHEROID_MODES,
        {v * v * v / 6, (4 + u * u * (3 * u - 6)) / 6, (4 + v * v * (3 * v - 6)) / 6, u * u * u / 6},
        {1}};
    /* Harmonics fade toward the apex with powers of the distance from the axis, so that it stays smooth. */
    double side = sqrt(1 - t * t), fade = 1, c = 1, s = 0;
    for (int m = 1; m <= DIA_SPHEROID_HARMONICS; m++) {
        double next = c * cos_angle - s * sin_angle;
        s = s * cos_angle + c * sin_angle;
        c = next;
        fade *= m <= 3 ? side : 1;
        place.modes[2 * m - 1] = (float)(fade * c);
        place.modes[2 * m] = (float)(fade * s);
    }
    return place;
}

static DiaVec3 centre_line(const DiaSpheroid *spheroid, double z)
{
    return dia_vec3_scale(dia_vec3_add_scaled(spheroid->lean, z, spheroid->bend), z);
}

DiaSpheroidPlace dia_spheroid_locate(const DiaSpheroid *spheroid, DiaVec3 point_mm, double *t, double *r)
{
    double z = fmin(point_mm.z, 0), f = spheroid->focus_mm;
    DiaVec3 point = dia_vec3_sub(point_mm, centre_line(spheroid, z));
    double squared = point.x * point.x + point.y * point.y + 1e-12, rho = sqrt(squared);
    double length = (sqrt(squared + (z + f) * (z + f)) + sqrt(squared + (z - f) * (z - f))) / 2;
    *t = fmin(-z / length, 1);
    *r = sqrt(fmax(length * length - f * f, 0));
    return dia_spheroid_place(*t, point.x / rho, point.y / rho);
}

double dia_spheroid_stretch(const DiaSpheroid *spheroid, double t, double r)
{
    double f = spheroid->focus_mm;
    return sqrt(1 - f * f * t * t / (f * f + r * r));
}

static DiaVec3 on_meridian(const DiaSpheroid *spheroid, double t, double r)
{
    return dia_vec3(r * sqrt(1 - t * t), 0, -t * hypot(spheroid->focus_mm, r));
}

/* Beyond the apex both radii can be zero, so this halves on which side a point is, and seeks no root. */
static double radius_on_shape(const DiaSpheroid *spheroid, const DiaShape *shape, int surface, double t)
{
    double inside = 0, outside = 3 * (shape->rb + shape->z), base = dia_shape_base_z_mm(shape);
    for (int i = 0; i < 30; i++) {
        double r = (inside + outside) / 2;
        DiaVec3 point = on_meridian(spheroid, t, r);
        if (point.x < dia_shape_radius_mm(shape, surface, point.z + base))
            inside = r;
        else
            outside = r;
    }
    return inside;
}

void dia_spheroid_follow(DiaSpheroid *spheroid, const DiaShape *shape)
{
    double(*terms)[DIA_SPHEROID_KNOTS][DIA_SPHEROID_MODES] = (gpointer)spheroid->terms;
    const int last = DIA_SPHEROID_KNOTS - 1;
    for (int surface = 0; surface < 2; surface++) {
        for (int knot = 1; knot < last; knot++)
            terms[surface][knot][0] =
                radius_on_shape(spheroid, shape, surface, (knot - 1.0) / DIA_SPHEROID_SPANS);
        terms[surface][0][0] = 2 * terms[surface][1][0] - terms[surface][2][0];
        terms[surface][last][0] = 2 * terms[surface][last - 1][0] - terms[surface][last - 2][0];
    }
}

static DiaVec3 wall_position(DiaWallCoord at, gconstpointer data)
{
    const DiaSpheroid *spheroid = data;
    double t = sin((1 - at.meridian) * G_PI / 2), c = cos(at.angle_rad), s = sin(at.angle_rad);
    DiaSpheroidPlace place = dia_spheroid_place(t, c, s);
    DiaVec3 point =
        on_meridian(spheroid, t,
                    dia_spheroid_radius(&place, spheroid->terms + (at.depth > 0.5 ? DIA_SPHEROID_TERMS : 0)));
    return dia_vec3_add(dia_vec3(c * point.x, s * point.x, point.z), centre_line(spheroid, point.z));
}

/* Linear in depth, so that it has nodes on the two surfaces only. */
DiaWall *dia_spheroid_wall(const DiaSpheroid *spheroid)
{
    DiaWallLayout layout = {dia_division(6, 4, 1), dia_division(1, 1, 1), DIA_SPHEROID_HARMONICS};
    return dia_wall_from_function(&layout, wall_position, spheroid);
}
