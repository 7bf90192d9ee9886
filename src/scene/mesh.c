#include "scene/mesh.h"

void dia_scene_mesh_clear(DiaSceneMesh *mesh)
{
    g_clear_pointer(&mesh->vertices, g_array_unref);
    g_clear_pointer(&mesh->indices, g_array_unref);
}

guint32 dia_scene_mesh_add_vertex(DiaSceneMesh *mesh, DiaVec3 position_mm, DiaVec3 normal, DiaColour colour)
{
    if (!mesh->vertices)
        *mesh = (DiaSceneMesh){g_array_new(FALSE, FALSE, sizeof(DiaSceneVertex)),
                               g_array_new(FALSE, FALSE, sizeof(guint32))};
    DiaSceneVertex vertex = {{position_mm.x, position_mm.y, position_mm.z},
                             {normal.x, normal.y, normal.z},
                             {colour.red, colour.green, colour.blue, colour.alpha}};
    g_array_append_val(mesh->vertices, vertex);
    return mesh->vertices->len - 1;
}

void dia_scene_mesh_add_quad(DiaSceneMesh *mesh, guint32 a, guint32 b, guint32 c, guint32 d)
{
    g_array_append_vals(mesh->indices, (guint32[]){a, b, c, a, c, d}, 6);
}

void dia_scene_mesh_add_line(DiaSceneMesh *mesh, DiaVec3 from_mm, DiaVec3 to_mm, DiaColour colour)
{
    guint32 from = dia_scene_mesh_add_vertex(mesh, from_mm, (DiaVec3){0}, colour);
    guint32 to = dia_scene_mesh_add_vertex(mesh, to_mm, (DiaVec3){0}, colour);
    g_array_append_vals(mesh->indices, (guint32[]){from, to}, 2);
}

static DiaVec3 widened(const float *values)
{
    return dia_vec3(values[0], values[1], values[2]);
}

void dia_scene_mesh_add_surface(DiaSceneMesh *mesh, const DiaSurface *surface, const DiaColour *colours,
                                gsize stride)
{
    guint32 first = mesh->vertices ? mesh->vertices->len : 0;
    for (gsize i = 0; i < surface->vertex_count; i++)
        dia_scene_mesh_add_vertex(mesh, widened(surface->vertices[i].position_mm),
                                  widened(surface->vertices[i].normal), colours[i * stride]);
    for (gsize i = 0; i < surface->triangle_count; i++) {
        const guint32 *corners = surface->triangles[i];
        g_array_append_vals(mesh->indices,
                            (guint32[]){first + corners[0], first + corners[1], first + corners[2]}, 3);
    }
}

void dia_scene_mesh_add_grid(DiaSceneMesh *mesh, const DiaVec3 *points, int rows, int columns,
                             DiaColour colour)
{
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            const DiaVec3 *at = points + (gsize)row * columns + column;
            DiaVec3 along = dia_vec3_sub(at[column + 1 < columns], at[-(column > 0)]);
            DiaVec3 down = dia_vec3_sub(at[row + 1 < rows ? columns : 0], at[row > 0 ? -columns : 0]);
            DiaVec3 normal = dia_vec3_cross(along, down);
            guint32 last = dia_scene_mesh_add_vertex(
                mesh, *at, dia_vec3_scale(normal, 1 / (dia_vec3_length(normal) + 1e-12)), colour);
            if (row && column)
                dia_scene_mesh_add_quad(mesh, last - columns - 1, last - columns, last, last - 1);
        }
}
