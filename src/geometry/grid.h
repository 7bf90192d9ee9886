/* A lattice of voxels in the patient's frame (RAS, mm). It may be oblique, skewed or mirrored. */
#pragma once

#include "base/vec3.h"

#include <glib.h>

typedef struct {
    int size[3];
    DiaVec3 origin_mm;  /* the centre of voxel (0, 0, 0) */
    DiaVec3 step_mm[3]; /* from a voxel to its neighbour along each array axis */
} DiaGrid;

/* Along the patient's axes, with the first voxel at zero. */
DiaGrid dia_grid(int nx, int ny, int nz, DiaVec3 spacing_mm);

static inline gsize dia_grid_count(const DiaGrid *grid)
{
    return (gsize)grid->size[0] * grid->size[1] * grid->size[2];
}

/* The first axis runs fastest. */
static inline gsize dia_grid_offset(const DiaGrid *grid, int i, int j, int k)
{
    return ((gsize)k * grid->size[1] + j) * grid->size[0] + i;
}

/* Voxel centres have whole indices. */
static inline DiaVec3 dia_grid_point(const DiaGrid *grid, double i, double j, double k)
{
    DiaVec3 point = dia_vec3_add_scaled(grid->origin_mm, i, grid->step_mm[0]);
    return dia_vec3_add_scaled(dia_vec3_add_scaled(point, j, grid->step_mm[1]), k, grid->step_mm[2]);
}

static inline double dia_grid_spacing_mm(const DiaGrid *grid, int axis)
{
    return dia_vec3_length(grid->step_mm[axis]);
}

double dia_grid_voxel_ml(const DiaGrid *grid);

/* The same voxels in the same places, to a hundredth of a voxel. */
gboolean dia_grid_equal(const DiaGrid *a, const DiaGrid *b);

/* The voxels from `first` up to but without `end`, which may reach outside the grid. */
DiaGrid dia_grid_part(const DiaGrid *grid, const int first[3], const int end[3]);

/* The map from patient points to indices. */
typedef struct {
    DiaVec3 origin_mm, per_mm[3];
} DiaGridInverse;

DiaGridInverse dia_grid_inverse(const DiaGrid *grid);

static inline DiaVec3 dia_grid_index(const DiaGridInverse *inverse, DiaVec3 point_mm)
{
    DiaVec3 from = dia_vec3_sub(point_mm, inverse->origin_mm);
    return dia_vec3(dia_vec3_dot(inverse->per_mm[0], from), dia_vec3_dot(inverse->per_mm[1], from),
                    dia_vec3_dot(inverse->per_mm[2], from));
}

/* The least whole number that is not below x, kept within 0 … size. */
static inline int dia_first_index(double x, int size)
{
    if (!(x > 0))
        return 0;
    if (x >= size)
        return size;
    int whole = (int)x;
    return whole + (whole < x);
}
