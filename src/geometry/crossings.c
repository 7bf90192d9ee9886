#include "geometry/crossings.h"

#include "base/simd.h"

DiaCrossings dia_crossings(const DiaGrid *grid, int across, guint8 *voxels)
{
    /* Lines never run along the first array axis, so that whole rows are combined at once. */
    int along = across == 1 ? 2 : 1;
    DiaCrossings crossings = {.inverse = dia_grid_inverse(grid), .axis = {along, 3 - along - across, across}};
    gsize strides[3] = {1, grid->size[0], (gsize)grid->size[0] * grid->size[1]};
    for (int i = 0; i < 3; i++) {
        crossings.size[i] = grid->size[crossings.axis[i]];
        crossings.stride[i] = strides[crossings.axis[i]];
    }
    crossings.voxels = voxels;
    return crossings;
}

DiaVec3 dia_crossings_point(const DiaCrossings *crossings, DiaVec3 point_mm)
{
    DiaVec3 index = dia_grid_index(&crossings->inverse, point_mm);
    const int *axis = crossings->axis;
    return dia_vec3(index.at[axis[0]], index.at[axis[1]], index.at[axis[2]]);
}

static gsize flip_segment(const DiaCrossings *crossings, int k, DiaVec3 a, DiaVec3 b, guint8 bit)
{
    const int *size = crossings->size;
    const gsize *stride = crossings->stride;
    DiaVec3 shift = crossings->shifts ? crossings->shifts[k] : (DiaVec3){0};
    DiaVec3 low = dia_vec3_add(a.y < b.y ? a : b, shift), high = dia_vec3_add(a.y < b.y ? b : a, shift);
    int first = dia_first_index(low.y, size[1]), end = dia_first_index(high.y, size[1]);
    for (int j = first; j < end; j++) {
        int i = dia_first_index(low.x + (j - low.y) / (high.y - low.y) * (high.x - low.x), size[0]);
        if (i < size[0])
            crossings->voxels[i * stride[0] + j * stride[1] + k * stride[2]] ^= bit;
    }
    return MAX(end - first, 0);
}

/* Always from the lower end, so that the two triangles of an edge agree to the last bit and leave no crack.
 */
static inline DiaVec3 cut(const DiaVec3 *low, const DiaVec3 *high, int k)
{
    return dia_vec3_add_scaled(*low, (k - low->z) / (high->z - low->z), dia_vec3_sub(*high, *low));
}

/* Every range includes its lower end and not its upper, so a line through an edge or a corner counts once. */
gsize dia_crossings_add(const DiaCrossings *crossings, const DiaVec3 *a, const DiaVec3 *b, const DiaVec3 *c,
                        guint8 bit)
{
    const DiaVec3 *lower = a->z < b->z ? a : b, *upper = a->z < b->z ? b : a;
    const DiaVec3 *low = c->z < lower->z ? c : lower, *high = c->z >= upper->z ? c : upper;
    const DiaVec3 *middle = low == c ? lower : high == c ? upper : c;
    int end = dia_first_index(high->z, crossings->size[2]);
    gsize lines = 0;
    for (int k = dia_first_index(low->z, crossings->size[2]); k < end; k++)
        lines += flip_segment(crossings, k, cut(low, high, k),
                              k < middle->z ? cut(low, middle, k) : cut(middle, high, k), bit);
    return lines;
}

DIA_DISPATCHED(void, dia_crossings_fill, (const DiaCrossings *crossings), (crossings))
{
    const int *size = crossings->size;
    gsize row = crossings->stride[0], block = row * size[0], count = (gsize)size[0] * size[1] * size[2];
    for (guint8 *start = crossings->voxels, *end = start + count; start < end; start += block) {
        for (guint8 *line = start + row; line < start + block; line += row) {
            const guint8 *before = line - row;
#pragma omp simd
            for (gsize i = 0; i < row; i++)
                line[i] ^= before[i];
        }
    }
}
