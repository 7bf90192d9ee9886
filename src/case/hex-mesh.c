/* The wall is a unit disc, whose radius is the meridian coordinate, times the depth. The disc is a rounded
 * square with rings around it. */
#include "case/hex-mesh.h"

#define SIDE 16 /* cells along the square */
#define RINGS 28
#define LAYERS 6
#define HALF_WIDTH 0.2 /* of the square: its cells are then as long as those of the rings */

enum {
    AROUND = 4 * SIDE,
    SQUARE_NODES = (SIDE + 1) * (SIDE + 1),
    LAYER_NODES = SQUARE_NODES + RINGS * AROUND,
    LAYER_CELLS = SIDE * SIDE + RINGS * AROUND,
};

static int square_node(int i, int j)
{
    return j * (SIDE + 1) + i;
}

/* Ring 0 is the edge of the square. Steps go anticlockwise from its corner at −45°. */
static int ring_node(int ring, int step)
{
    step %= AROUND;
    if (ring > 0)
        return SQUARE_NODES + (ring - 1) * AROUND + step;
    int along = step % SIDE;
    const int sides[] = {square_node(SIDE, along), square_node(SIDE - along, SIDE),
                         square_node(0, SIDE - along), square_node(along, 0)};
    return sides[step / SIDE];
}

static void place_disc(DiaVec3 *disc)
{
    for (int j = 0; j <= SIDE; j++) {
        for (int i = 0; i <= SIDE; i++) {
            double u = 2.0 * i / SIDE - 1, v = 2.0 * j / SIDE - 1;
            disc[square_node(i, j)] =
                dia_vec3(HALF_WIDTH * u * sqrt(1 - v * v / 4), HALF_WIDTH * v * sqrt(1 - u * u / 4), 0);
        }
    }
    for (int step = 0; step < AROUND; step++) {
        double angle = 2 * G_PI * step / AROUND - G_PI / 4;
        DiaVec3 inner = disc[ring_node(0, step)];
        DiaVec3 outward = dia_vec3_sub(dia_vec3(cos(angle), sin(angle), 0), inner);
        for (int ring = 1; ring <= RINGS; ring++)
            disc[ring_node(ring, step)] = dia_vec3_add_scaled(inner, (double)ring / RINGS, outward);
    }
}

/* Clockwise in the disc, which with the depth is right-handed in the wall. */
static void quad_of(int cell, int quad[4])
{
    gboolean in_square = cell < SIDE * SIDE;
    int row = in_square ? cell / SIDE : (cell - SIDE * SIDE) % AROUND;
    int column = in_square ? cell % SIDE : (cell - SIDE * SIDE) / AROUND;
    int (*node)(int, int) = in_square ? square_node : ring_node;
    quad[0] = node(column, row);
    quad[1] = node(column, row + 1);
    quad[2] = node(column + 1, row + 1);
    quad[3] = node(column + 1, row);
}

static DiaWallCoord wall_coord(DiaVec3 in_disc, double layer)
{
    return (DiaWallCoord){fmin(hypot(in_disc.x, in_disc.y), 1), layer / LAYERS, atan2(in_disc.y, in_disc.x)};
}

DiaHexMesh *dia_hex_mesh_new(void)
{
    DiaHexMesh *mesh = g_new(DiaHexMesh, 1);
    *mesh = (DiaHexMesh){(LAYERS + 1) * LAYER_NODES, LAYERS * LAYER_CELLS, LAYER_NODES, LAYER_CELLS};
    mesh->nodes = g_new(DiaWallCoord, mesh->node_count);
    mesh->centres = g_new(DiaWallCoord, mesh->cell_count);
    mesh->cells = g_malloc_n(mesh->cell_count, sizeof *mesh->cells);

    g_autofree DiaVec3 *disc = g_new(DiaVec3, LAYER_NODES);
    place_disc(disc);
    for (int node = 0; node < mesh->node_count; node++) {
        int layer = node / LAYER_NODES;
        mesh->nodes[node] = wall_coord(disc[node % LAYER_NODES], layer);
    }
    for (int cell = 0; cell < mesh->cell_count; cell++) {
        int layer = cell / LAYER_CELLS, quad[4];
        quad_of(cell % LAYER_CELLS, quad);
        DiaVec3 centre = {0};
        for (int corner = 0; corner < 4; corner++) {
            mesh->cells[cell][corner] = layer * LAYER_NODES + quad[corner];
            mesh->cells[cell][corner + 4] = (layer + 1) * LAYER_NODES + quad[corner];
            centre = dia_vec3_add_scaled(centre, 0.25, disc[quad[corner]]);
        }
        mesh->centres[cell] = wall_coord(centre, layer + 0.5);
    }
    return mesh;
}

void dia_hex_mesh_free(DiaHexMesh *mesh)
{
    g_free(mesh->nodes);
    g_free(mesh->centres);
    g_free(mesh->cells);
    g_free(mesh);
}

gboolean dia_hex_mesh_on_base(const DiaHexMesh *mesh, int node)
{
    return node % mesh->layer_nodes >= mesh->layer_nodes - AROUND;
}

int dia_hex_mesh_turned(const DiaHexMesh *mesh, int node)
{
    int in_layer = node % mesh->layer_nodes, in_rings = in_layer - SQUARE_NODES;
    return node - in_layer +
           (in_rings < 0 ? square_node(SIDE - in_layer / (SIDE + 1), in_layer % (SIDE + 1))
                         : ring_node(1 + in_rings / AROUND, in_rings + SIDE));
}
