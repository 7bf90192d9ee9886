/* The one wall type. Six-parameter, unloaded, deformed and patient-specific walls are all maps from material
 * coordinates to mm: piecewise polynomial along the meridian and through the depth, Fourier about the axis.
 * The axis is z, the apex is toward −z, and the base is flat. Where the wall lies in an image is a DiaPose.
 *
 * A wall is counted, and does not change once it is shared. */
#pragma once

#include "base/vec3.h"
#include "model/basis.h"
#include "model/shape.h"

typedef struct {
    double meridian;  /* 0 apex, 1 base */
    double depth;     /* 0 endocardium, 1 epicardium */
    double angle_rad; /* anticlockwise seen from the base, 0 toward +x */
} DiaWallCoord;

#define DIA_MAX_ELEMENTS 40

/* One direction's elements, each with order + 1 nodes. */
typedef struct {
    int order, elements;
    double breaks[DIA_MAX_ELEMENTS + 1]; /* rising from 0 to 1 */
} DiaDivision;

/* Breaks at (i / elements)^grading, so a grading above 1 gives smaller elements toward 0. */
DiaDivision dia_division(int order, int elements, double grading);
int dia_division_nodes(const DiaDivision *division);

/* The element that holds x, and where in it x lies, from 0 to 1. */
int dia_division_locate(const DiaDivision *division, double x, double *local);

typedef struct {
    DiaDivision meridian, depth;
    int harmonics; /* 0 when symmetric */
} DiaWallLayout;

/* How many numbers a wall of this layout has. */
gsize dia_wall_layout_size(const DiaWallLayout *layout);

typedef struct {
    DiaWallLayout layout;
    /* [mode][meridian node][depth node][radial, circumferential, axial], in the frame that turns with
     * angle_rad. Modes are in the order of dia_fourier(). */
    double points[];
} DiaWall;

DiaWall *dia_wall_new(const DiaWallLayout *layout); /* all points zero */
DiaWall *dia_wall_from_points(const DiaWallLayout *layout, const double *points);
DiaWall *dia_wall_ref(const DiaWall *wall);
void dia_wall_unref(DiaWall *wall);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaWall, dia_wall_unref)

/* The shape must exist. */
DiaWall *dia_wall_from_shape(const DiaShape *shape);

typedef DiaVec3 (*DiaWallFunc)(DiaWallCoord at, gconstpointer data);

/* Interpolates any map. For the solver, it must give one point at meridian 0 whatever the angle; and at
 * meridian 1, points of one z whose polar angle is angle_rad. */
DiaWall *dia_wall_from_function(const DiaWallLayout *layout, DiaWallFunc position, gconstpointer data);

/* The wall's points on another layout: points[dia_wall_layout_size(layout)]. */
void dia_wall_resample(const DiaWall *wall, const DiaWallLayout *layout, double *points);
DiaWall *dia_wall_resampled(const DiaWall *wall, const DiaWallLayout *layout);

/* The same wall with more harmonics, which are zero, or without its highest ones. */
DiaWall *dia_wall_with_harmonics(const DiaWall *wall, int harmonics);

/* Scaled until its cavity holds this. */
DiaWall *dia_wall_holding(const DiaWall *wall, double cavity_ml);

typedef struct {
    DiaVec3 position;
    DiaVec3 d_angle, d_meridian, d_depth; /* derivatives, right-handed in this order */
} DiaWallPoint;

/* Tangents at the very apex are taken just beside it, so that they never vanish. */
DiaWallPoint dia_wall_sample(const DiaWall *wall, DiaWallCoord at);

/* The unit normal of the layer through this point, toward the epicardium. */
DiaVec3 dia_wall_point_normal(const DiaWallPoint *point);

double dia_wall_cavity_ml(const DiaWall *wall);
double dia_wall_muscle_ml(const DiaWall *wall);

/* From the middle of the base to the end of the cavity. */
double dia_wall_cavity_length_mm(const DiaWall *wall);
