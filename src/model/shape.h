/* The six-parameter ventricle: two surfaces of revolution about z, apex toward −z, equator at z = 0.
 *
 *     rho(phi) = R [e cos(phi) + (1 − e)(1 − sin(phi))]        z(phi) = −L sin(phi)
 *
 * R and L are linear in depth: (Rb − l, Z − h) at the endocardium, (Rb, Z) at the epicardium. */
#pragma once

#include "model/parameter.h"

#define DIA_SHAPE_COUNT 6

typedef union {
    struct {
        double rb, z, l, h; /* mm */
        double e;           /* 0 a cone, 1 an ellipsoid */
        double phi0;        /* degrees; negative for a base above the equator */
    };
    double values[DIA_SHAPE_COUNT];
} DiaShape;

extern const DiaParameter dia_shape_parameters[DIA_SHAPE_COUNT];

/* A healthy adult's ventricle at end-diastole, 148 mL. */
extern const DiaShape dia_shape_ideal;

/* Says why, if no such shape exists. */
gboolean dia_shape_check(const DiaShape *shape, GError **error);

/* "Rb,Z,l,h,e,phi0", checked. */
gboolean dia_shape_parse(const char *text, DiaShape *shape, GError **error);

double dia_shape_base_z_mm(const DiaShape *shape);

/* The radius of the surface at this depth (0 endocardium, 1 epicardium) and height; 0 beyond its apex. */
double dia_shape_radius_mm(const DiaShape *shape, double depth, double z_mm);

double dia_shape_cavity_ml(const DiaShape *shape);
double dia_shape_wall_ml(const DiaShape *shape);

/* Every length times the factor. */
DiaShape dia_shape_scaled(const DiaShape *shape, double factor);

/* The same cavity in a wall that is this many times as thick. */
DiaShape dia_shape_thickened(const DiaShape *shape, double factor);
