/* The inside of a surface that may have openings. */
#include "geometry/crossings.h"
#include "geometry/mesh-keys.h"
#include "geometry/mesh.h"

#define MAX_LAYERS 200

typedef struct {
    DiaCrossings crossings;
    gint64 budget; /* of lines crossed */
} Filling;

static void cross(Filling *filling, const DiaVec3 *a, const DiaVec3 *b, const DiaVec3 *c)
{
    if (filling->budget > 0)
        filling->budget -= dia_crossings_add(&filling->crossings, a, b, c, 1);
}

/* The corners, with one index for points that coincide, as where pieces meet. */
static guint32 *weld(const DiaMesh *mesh, const DiaVec3 *points)
{
    g_autofree guint32 *first = dia_keys_first_equal(points, 3, mesh->points->len);
    guint32 *corners = g_memdup2(mesh->triangles->data, mesh->triangles->len * sizeof(guint32[3]));
    for (gsize i = 0; i < 3 * (gsize)mesh->triangles->len; i++)
        corners[i] = first[corners[i]];
    return corners;
}

static guint64 scrambled(guint32 point)
{
    guint64 mixed = (point + (guint64)1) * 0x9e3779b97f4a7c15;
    return (mixed ^ mixed >> 32) * 0xbf58476d1ce4e5b9;
}

/* Pairs of points, for each edge that an odd number of triangles share. About a point on no rim, each
 * neighbour comes up an even number of times and so cancels: only the few edges between other points need be
 * matched. */
static GArray *find_open_edges(const guint32 *corners, gsize corner_count, guint point_count)
{
    g_autofree guint64 *on_rim = g_new0(guint64, point_count);
    for (gsize i = 0; i < corner_count; i += 3)
        for (int side = 0; side < 3; side++)
            on_rim[corners[i + side]] ^=
                scrambled(corners[i + (side + 1) % 3]) ^ scrambled(corners[i + (side + 2) % 3]);
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(guint32[2]));
    for (gsize i = 0; i < corner_count; i += 3)
        for (int side = 0; side < 3; side++) {
            guint32 a = corners[i + side], b = corners[i + (side + 1) % 3];
            if (a != b && on_rim[a] && on_rim[b])
                g_array_append_vals(ends, (guint32[]){MIN(a, b), MAX(a, b)}, 1);
        }
    g_autofree guint8 *open = dia_keys_unpaired(ends->data, 1, ends->len);
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (gsize i = 0; i < ends->len; i++)
        if (open[i])
            g_array_append_vals(edges, (const guint32 *)ends->data + 2 * i, 2);
    return edges;
}

static guint32 find_root(guint32 *parent, guint32 point)
{
    while (parent[point] != point)
        point = parent[point] = parent[parent[point]];
    return point;
}

/* Closes each rim with a fan from its centre, and returns how many there were. */
static int cross_lids(Filling *filling, const DiaVec3 *points, guint point_count, const GArray *edges)
{
    const guint32 *ends = (const guint32 *)edges->data;
    g_autofree guint32 *parent = g_new(guint32, point_count);
    for (guint i = 0; i < point_count; i++)
        parent[i] = i;
    for (guint i = 0; i < edges->len; i += 2) {
        guint32 root = find_root(parent, ends[i]);
        parent[root] = find_root(parent, ends[i + 1]);
    }
    g_autofree DiaVec3 *moments = g_new0(DiaVec3, point_count);
    g_autofree double *lengths = g_new0(double, point_count);
    int rims = 0;
    for (guint i = 0; i < edges->len; i += 2) {
        guint32 rim = find_root(parent, ends[i]);
        double length = dia_vec3_length(dia_vec3_sub(points[ends[i]], points[ends[i + 1]])) + 1e-9;
        moments[rim] =
            dia_vec3_add_scaled(moments[rim], length / 2, dia_vec3_add(points[ends[i]], points[ends[i + 1]]));
        rims += lengths[rim] == 0;
        lengths[rim] += length;
    }
    for (guint i = 0; i < edges->len; i += 2) {
        guint32 rim = find_root(parent, ends[i]);
        DiaVec3 centre = dia_vec3_scale(moments[rim], 1 / lengths[rim]);
        cross(filling, &centre, &points[ends[i]], &points[ends[i + 1]]);
    }
    return rims;
}

int dia_mesh_fill(const DiaMesh *mesh, const DiaGrid *grid, guint8 *inside)
{
    gsize corner_count = 3 * (gsize)mesh->triangles->len, lines = (gsize)grid->size[0] * grid->size[2];
    Filling filling = {.crossings = dia_crossings(grid, 2, inside),
                       .budget = MAX_LAYERS * lines + 16 * corner_count};
    g_autofree DiaVec3 *points = g_new(DiaVec3, mesh->points->len);
    for (guint i = 0; i < mesh->points->len; i++) {
        DiaVec3 index = dia_crossings_point(&filling.crossings, g_array_index(mesh->points, DiaVec3, i));
        points[i] = dia_vec3_add(index, (DiaVec3){0}); /* which turns −0 into 0, for the hash */
    }
    g_autofree guint32 *corners = weld(mesh, points);
    g_autoptr(GArray) edges = find_open_edges(corners, corner_count, mesh->points->len);
    for (gsize i = 0; i < corner_count; i += 3)
        cross(&filling, &points[corners[i]], &points[corners[i + 1]], &points[corners[i + 2]]);
    int lids = cross_lids(&filling, points, mesh->points->len, edges);
    dia_crossings_fill(&filling.crossings);
    return filling.budget > 0 ? lids : -1;
}
