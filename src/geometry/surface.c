#include "geometry/surface.h"

enum {
    ANGLE,
    MERIDIAN,
    DEPTH
}; /* right-handed in this order */

static DiaVertex vertex_at(DiaVec3 position_mm, DiaVec3 normal)
{
    return (DiaVertex){.position_mm = {position_mm.x, position_mm.y, position_mm.z},
                       .normal = {normal.x, normal.y, normal.z}};
}

/* Empty, with room for so many. */
static DiaSurface *surface_new(gsize most_triangles)
{
    DiaSurface *surface = g_atomic_rc_box_new0(DiaSurface);
    surface->triangles = g_malloc_n(most_triangles, sizeof *surface->triangles);
    return surface;
}

static void clear(gpointer data)
{
    DiaSurface *surface = data;
    g_free(surface->vertices);
    g_free(surface->triangles);
    g_free(surface->coords);
}

void dia_surface_unref(DiaSurface *surface)
{
    if (surface)
        g_atomic_rc_box_release_full(surface, clear);
}

static void add_triangle(DiaSurface *surface, guint32 a, guint32 b, guint32 c)
{
    guint32 *triangle = surface->triangles[surface->triangle_count++];
    triangle[0] = a;
    triangle[1] = b;
    triangle[2] = c;
}

/* A face of the box of wall coordinates. Its normal is the tangent along u, cross that along v. */
typedef struct {
    int u, v;
    gboolean far; /* at the high end of the third coordinate */
} Face;

static void add_wall_vertex(DiaSurface *surface, const DiaWall *wall, const DiaTessellation *t, Face face,
                            const int step[3])
{
    int turn = t->cut_rad > 0 ? step[ANGLE] : step[ANGLE] % t->around;
    DiaWallCoord at = {t->off_apex + (1 - t->off_apex - t->off_base) * step[MERIDIAN] / t->along,
                       (1 - t->off_epicardium) * ((double)step[DEPTH] / t->through),
                       t->cut_from_rad + t->cut_rad + (2 * G_PI - t->cut_rad) * turn / t->around};
    DiaWallPoint point = dia_wall_sample(wall, at);
    DiaVec3 tangents[] = {point.d_angle, point.d_meridian, point.d_depth};
    if (at.meridian == 0) /* one apex to the last bit, whatever the angle */
        point.position = dia_wall_sample(wall, (DiaWallCoord){0, at.depth, 0}).position;
    surface->coords[surface->vertex_count] = at;
    surface->vertices[surface->vertex_count++] =
        vertex_at(point.position, dia_vec3_unit(dia_vec3_cross(tangents[face.u], tangents[face.v])));
}

static void add_face(DiaSurface *surface, const DiaWall *wall, const DiaTessellation *t, Face face)
{
    const int steps[] = {t->around, t->along, t->through};
    int step[3], third = 3 - face.u - face.v, row = steps[face.u] + 1;
    step[third] = face.far ? steps[third] : 0;
    for (step[face.v] = 0; step[face.v] <= steps[face.v]; step[face.v]++)
        for (step[face.u] = 0; step[face.u] <= steps[face.u]; step[face.u]++) {
            guint32 last = surface->vertex_count;
            add_wall_vertex(surface, wall, t, face, step);
            if (step[face.u] == 0 || step[face.v] == 0)
                continue;
            /* Beside the apex, one side of the quadrilateral has no length. */
            gboolean at_apex = third == DEPTH && step[MERIDIAN] == 1 && t->off_apex == 0;
            if (!(at_apex && face.v == MERIDIAN))
                add_triangle(surface, last - row - 1, last - row, last);
            if (!(at_apex && face.u == MERIDIAN))
                add_triangle(surface, last - row - 1, last, last - 1);
        }
}

DiaSurface *dia_surface_from_wall(const DiaWall *wall, const DiaTessellation *tessellation)
{
    static const Face faces[] = {{ANGLE, MERIDIAN, TRUE},
                                 {MERIDIAN, ANGLE, FALSE},
                                 {DEPTH, ANGLE, TRUE},
                                 {MERIDIAN, DEPTH, TRUE},
                                 {DEPTH, MERIDIAN, FALSE}};
    gsize around = tessellation->around + 1, along = tessellation->along + 1,
          through = tessellation->through + 1;
    gsize most = 2 * around * along + through * around + 2 * along * through;
    DiaSurface *surface = surface_new(2 * most);
    surface->vertices = g_new(DiaVertex, most);
    surface->coords = g_new(DiaWallCoord, most);
    for (int i = 0; i < (tessellation->cut_rad > 0 ? 5 : 3); i++)
        add_face(surface, wall, tessellation, faces[i]);
    return surface;
}

/* The faces between one layer of voxels and the layer before it. */
typedef struct {
    const DiaGrid *grid;
    int axis, u, v, layer;
    gint8 *facing; /* [v][u]: 1 along the axis, −1 against it, 0 for no face */
} Sheet;

static void find_faces(const Sheet *sheet, const guint8 *voxels)
{
    const int *size = sheet->grid->size;
    const gsize stride[] = {1, size[0], (gsize)size[0] * size[1]};
    for (int v = 0; v < size[sheet->v]; v++)
        for (int u = 0; u < size[sheet->u]; u++) {
            gsize at = sheet->layer * stride[sheet->axis] + u * stride[sheet->u] + v * stride[sheet->v];
            gboolean before = sheet->layer > 0 && voxels[at - stride[sheet->axis]];
            gboolean after = sheet->layer < size[sheet->axis] && voxels[at];
            sheet->facing[v * size[sheet->u] + u] = (gint8)(before - after);
        }
}

static void add_rectangle(GArray *vertices, const Sheet *sheet, int facing, int u, int v, int width,
                          int height)
{
    const DiaVec3 *step = sheet->grid->step_mm;
    DiaVec3 normal = dia_vec3_unit(dia_vec3_cross(step[sheet->u], step[sheet->v]));
    gboolean reversed = facing * dia_vec3_dot(normal, step[sheet->axis]) < 0;
    for (int i = 0; i < 4; i++) {
        int corner = reversed ? 3 - i : i;
        double index[3];
        index[sheet->axis] = sheet->layer - 0.5;
        index[sheet->u] = u - 0.5 + (corner == 1 || corner == 2 ? width : 0);
        index[sheet->v] = v - 0.5 + (corner >= 2 ? height : 0);
        DiaVertex vertex = vertex_at(dia_grid_point(sheet->grid, index[0], index[1], index[2]),
                                     dia_vec3_scale(normal, reversed ? -1 : 1));
        g_array_append_val(vertices, vertex);
    }
}

/* Greedily: each rectangle is made as wide as it can be, then as high. */
static void merge_faces(GArray *vertices, const Sheet *sheet)
{
    int columns = sheet->grid->size[sheet->u], rows = sheet->grid->size[sheet->v];
    for (int v = 0; v < rows; v++)
        for (int u = 0; u < columns; u++) {
            gint8 *first = &sheet->facing[v * columns + u];
            if (!*first)
                continue;
            int width = 1, height = 1;
            while (u + width < columns && first[width] == *first)
                width++;
            while (v + height < rows && memcmp(first + height * columns, first, width) == 0)
                height++;
            add_rectangle(vertices, sheet, *first > 0 ? 1 : -1, u, v, width, height);
            for (int row = 0; row < height; row++)
                memset(first + row * columns, 0, width);
        }
}

DiaSurface *dia_surface_from_voxels(const DiaGrid *grid, const guint8 *voxels)
{
    GArray *vertices = g_array_new(FALSE, FALSE, sizeof(DiaVertex));
    for (int axis = 0; axis < 3; axis++) {
        Sheet sheet = {grid, axis, (axis + 1) % 3, (axis + 2) % 3};
        sheet.facing = g_new(gint8, (gsize)grid->size[sheet.u] * grid->size[sheet.v]);
        for (sheet.layer = 0; sheet.layer <= grid->size[axis]; sheet.layer++) {
            find_faces(&sheet, voxels);
            merge_faces(vertices, &sheet);
        }
        g_free(sheet.facing);
    }
    DiaSurface *surface = surface_new(vertices->len / 2);
    surface->vertex_count = vertices->len;
    surface->vertices = (DiaVertex *)g_array_free(vertices, FALSE);
    for (guint32 first = 0; first < surface->vertex_count; first += 4) {
        add_triangle(surface, first, first + 1, first + 2);
        add_triangle(surface, first, first + 2, first + 3);
    }
    return surface;
}
