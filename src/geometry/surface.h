/* Triangles to look at or to export. A surface is counted, and does not change once it is shared. */
#pragma once

#include "geometry/grid.h"
#include "model/wall.h"

typedef struct {
    float position_mm[3], normal[3];
    float value; /* the caller's, such as a field */
} DiaVertex;

typedef struct {
    gsize vertex_count, triangle_count;
    DiaVertex *vertices;
    guint32 (*triangles)[3]; /* anticlockwise seen from outside */
    DiaWallCoord *coords;    /* where in the wall each vertex lies; NULL for voxels */
} DiaSurface;

void dia_surface_unref(DiaSurface *surface);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaSurface, dia_surface_unref)

typedef struct {
    int along, around, through;   /* steps from apex to base, about the axis, and across the wall */
    double cut_from_rad, cut_rad; /* a wedge to leave out, whose faces are capped; 0 wide for none */
    double off_apex, off_base, off_epicardium; /* shares of the wall to leave out; open toward the apex */
} DiaTessellation;

/* The wall's closed boundary: the epicardium, the endocardium, the base and the cut faces, in this order.
 * Vertices are repeated, at identical positions, along the edges between them. */
DiaSurface *dia_surface_from_wall(const DiaWall *wall, const DiaTessellation *tessellation);

/* The outer faces of the voxels that are not 0, with neighbouring faces merged. */
DiaSurface *dia_surface_from_voxels(const DiaGrid *grid, const guint8 *voxels);
