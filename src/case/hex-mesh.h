/* Eight-node hexahedra over the material coordinates of any wall. A square patch covers the apex, so that no
 * element is collapsed. */
#pragma once

#include "model/wall.h"

typedef struct {
    int node_count, cell_count;
    int layer_nodes, layer_cells; /* both are numbered layer by layer, from the endocardium outward */
    DiaWallCoord *nodes;
    DiaWallCoord *centres; /* of the cells */
    gint32 (*cells)[8];    /* in the order of VTK, Abaqus and FEBio; the first four face the cavity */
} DiaHexMesh;

DiaHexMesh *dia_hex_mesh_new(void);
void dia_hex_mesh_free(DiaHexMesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaHexMesh, dia_hex_mesh_free)

gboolean dia_hex_mesh_on_base(const DiaHexMesh *mesh, int node);

/* The mesh is the same after a quarter turn about the axis. This is the node that one takes this node to. */
int dia_hex_mesh_turned(const DiaHexMesh *mesh, int node);
