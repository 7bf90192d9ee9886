#include "geometry/mesh.h"

DiaMesh *dia_mesh_new(void)
{
    DiaMesh *mesh = g_atomic_rc_box_new0(DiaMesh);
    mesh->points = g_array_new(FALSE, FALSE, sizeof(DiaVec3));
    mesh->triangles = g_array_new(FALSE, FALSE, sizeof(guint32[3]));
    return mesh;
}

DiaMesh *dia_mesh_ref(DiaMesh *mesh)
{
    return g_atomic_rc_box_acquire(mesh);
}

static void mesh_clear(gpointer data)
{
    DiaMesh *mesh = data;
    g_array_unref(mesh->points);
    g_array_unref(mesh->triangles);
}

void dia_mesh_unref(DiaMesh *mesh)
{
    g_atomic_rc_box_release_full(mesh, mesh_clear);
}

void dia_mesh_add_polygon(DiaMesh *mesh, const guint32 *corners, gsize count)
{
    for (gsize i = 2; i < count; i++)
        g_array_append_vals(mesh->triangles, (guint32[]){corners[0], corners[i - 1], corners[i]}, 1);
}

void dia_mesh_bounds(const DiaMesh *mesh, DiaVec3 *low_mm, DiaVec3 *high_mm)
{
    *low_mm = dia_vec3(INFINITY, INFINITY, INFINITY);
    *high_mm = dia_vec3_scale(*low_mm, -1);
    for (gsize i = 0; i < 3 * (gsize)mesh->triangles->len; i++) {
        DiaVec3 point = g_array_index(mesh->points, DiaVec3, ((const guint32 *)mesh->triangles->data)[i]);
        for (int axis = 0; axis < 3; axis++) {
            low_mm->at[axis] = MIN(low_mm->at[axis], point.at[axis]);
            high_mm->at[axis] = MAX(high_mm->at[axis], point.at[axis]);
        }
    }
}
