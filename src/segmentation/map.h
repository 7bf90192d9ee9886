/* Voxels that are still being worked on, and ways to walk over them. The outermost layer is always 0. */
#pragma once

#include "geometry/voxelise.h"
#include "image/image.h"

#include <string.h>

#define DIA_TISSUES 4
#define DIA_HEART (1 << DIA_TISSUE_CAVITY | 1 << DIA_TISSUE_WALL) /* as a mask */

/* While a map is cleaned, one more code marks every label that is no DiaTissue. */
#define DIA_TISSUE_OTHER DIA_TISSUES
#define DIA_CODES (DIA_TISSUES + 1)

typedef struct {
    DiaGrid grid;
    guint8 *codes;
} DiaMap;

void dia_map_clear(DiaMap *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DiaMap, dia_map_clear)

/* The box of one frame's wanted codes (NULL: any but the background) with a layer around it, each code
 * changed by the table. It has no codes if there are none. */
DiaMap dia_map_cut(const DiaImage *image, int frame, const guint8 wanted[DIA_IMAGE_CODES],
                   const guint8 table[DIA_IMAGE_CODES]);

/* Borrows the voxels of an image that was made from a map. */
static inline DiaMap dia_map_of(const DiaImage *image)
{
    return (DiaMap){.grid = image->grid, .codes = image->codes};
}

/* Takes the codes, which stay as they are: 1 … count − 1 are the labels of those values. */
DiaImage *dia_map_to_image(DiaMap *map, int count);

/* The first offset, from one up to another, whose code differs from that `stride` further on; else `end`. */
static inline gsize dia_next_change(const guint8 *codes, gsize stride, gsize at, gsize end)
{
    for (guint64 here, there; at + sizeof here <= end; at += sizeof here) {
        memcpy(&here, codes + at, sizeof here);
        memcpy(&there, codes + at + stride, sizeof there);
        if (here != there)
            return at + __builtin_ctzll(GUINT64_FROM_LE(here ^ there)) / 8;
    }
    while (at < end && codes[at] == codes[at + stride])
        at++;
    return at;
}

/* The inverse of dia_grid_offset(). */
static inline void dia_voxel_at(const DiaGrid *grid, gsize offset, int at[3])
{
    guint row = offset / grid->size[0];
    at[0] = (int)(offset % grid->size[0]);
    at[1] = (int)(row % grid->size[1]);
    at[2] = (int)(row / grid->size[1]);
}

/* Between two voxels of different codes. */
typedef struct {
    guint8 before, after;
    int axis;
    DiaVec3 centre_mm;
    DiaVec3 normal; /* from before to after */
    double area_mm2;
} DiaFace;

typedef void (*DiaFaceFunc)(const DiaFace *face, gpointer data);

/* Those across one array axis, or across all. */
void dia_map_visit_faces_across(const DiaMap *map, int axis, DiaFaceFunc visit, gpointer data);
void dia_map_visit_faces(const DiaMap *map, DiaFaceFunc visit, gpointer data);

/* Changes the code of the voxel whose centre this is. */
typedef void (*DiaVoxelFunc)(guint8 *code, DiaVec3 centre_mm, gpointer data);

/* Those whose code is a bit of the mask, short of the outermost layer. For sums, tally.h is far quicker. */
void dia_map_visit(const DiaMap *map, guint mask, DiaVoxelFunc visit, gpointer data);

double dia_map_ml(const DiaMap *map, guint8 code);

/* A point's height is its product with a direction of unit length. */
typedef struct {
    double low_mm, high_mm;
} DiaHeights;

/* Of the centres of all its voxels. */
DiaHeights dia_grid_heights(const DiaGrid *grid, DiaVec3 up);

/* The array axis across thick slices, or −1. The grid is that of the labels' box. */
int dia_thick_axis(const DiaGrid *grid);

double dia_finest_spacing_mm(const DiaGrid *grid);

/* How far one voxel reaches along a direction of unit length. */
double dia_voxel_extent_mm(const DiaGrid *grid, DiaVec3 direction);

/* The normal of the slices across an array axis, toward rising indices. */
DiaVec3 dia_slice_normal(const DiaGrid *grid, int axis);

/* The array axis whose slices are most nearly perpendicular to a direction. */
int dia_nearest_axis(const DiaGrid *grid, DiaVec3 direction);

/* Where a part of a grid starts in it. */
void dia_part_corner(const DiaGrid *grid, const DiaGrid *part, int corner[3]);
