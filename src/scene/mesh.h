/* Coloured triangles or lines, gathered so that one call draws them. {0} is empty. */
#pragma once

#include "geometry/surface.h"
#include "plot/theme.h"

typedef struct {
    float position_mm[3], normal[3], colour[4];
} DiaSceneVertex;

typedef struct {
    GArray *vertices; /* DiaSceneVertex */
    GArray *indices;  /* guint32 */
} DiaSceneMesh;

void dia_scene_mesh_clear(DiaSceneMesh *mesh);

static inline guint dia_scene_mesh_size(const DiaSceneMesh *mesh)
{
    return mesh->indices ? mesh->indices->len : 0;
}

/* Returns its index. */
guint32 dia_scene_mesh_add_vertex(DiaSceneMesh *mesh, DiaVec3 position_mm, DiaVec3 normal, DiaColour colour);

/* Two triangles on the corners, which run anticlockwise as seen from outside. */
void dia_scene_mesh_add_quad(DiaSceneMesh *mesh, guint32 a, guint32 b, guint32 c, guint32 d);

void dia_scene_mesh_add_line(DiaSceneMesh *mesh, DiaVec3 from_mm, DiaVec3 to_mm, DiaColour colour);

/* colours[i × stride] is that of vertex i. */
void dia_scene_mesh_add_surface(DiaSceneMesh *mesh, const DiaSurface *surface, const DiaColour *colours,
                                gsize stride);

/* points[rows][columns]. Its outside is where the way along a row, cross that down a column, points. */
void dia_scene_mesh_add_grid(DiaSceneMesh *mesh, const DiaVec3 *points, int rows, int columns,
                             DiaColour colour);
