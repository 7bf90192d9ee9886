/* A surface or a volume mesh as a file gave it. Counted, and never changed once it has been read. */
#pragma once

#include "geometry/grid.h"

typedef struct {
    GArray *points;    /* DiaVec3, mm */
    GArray *triangles; /* guint32[3]: the surface, or the boundary of the cells */
    gboolean solid;    /* it was made of cells, so it is the wall itself */
} DiaMesh;

DiaMesh *dia_mesh_new(void);
DiaMesh *dia_mesh_ref(DiaMesh *mesh);
void dia_mesh_unref(DiaMesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaMesh, dia_mesh_unref)

/* Adds a polygon to the surface, as a fan of triangles. */
void dia_mesh_add_polygon(DiaMesh *mesh, const guint32 *corners, gsize count);

/* The box of the points that triangles use. */
void dia_mesh_bounds(const DiaMesh *mesh, DiaVec3 *low_mm, DiaVec3 *high_mm);

/* Sets to 1 the voxels, all 0 before, whose centres are inside the surface: those behind an odd number of its
 * triangles, once each opening has a lid. So a cup gives its contents, and two nested surfaces the wall
 * between them. Returns the number of lids, or −1 if the surface lies in hundreds of layers, as no organ's
 * does. */
int dia_mesh_fill(const DiaMesh *mesh, const DiaGrid *grid, guint8 *inside);
