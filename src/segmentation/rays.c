#include "segmentation/rays.h"

#include "base/order.h"
#include "base/units.h"

#define DIRECTIONS 400
#define TRIALS 16
#define GOLDEN_ANGLE 2.399963229728653
#define LEAST_GAP_VOXELS 1.5 /* anything shorter is a step in the wall's edge, or a pinhole */

DiaRays dia_rays(const DiaMap *map, const guint8 kinds[DIA_IMAGE_CODES])
{
    static const guint8 tissues[DIA_IMAGE_CODES] = {
        [DIA_TISSUE_WALL] = DIA_RAY_WALL, [DIA_TISSUE_CAVITY] = DIA_RAY_INSIDE};
    return (DiaRays){map, kinds ? kinds : tissues, dia_grid_inverse(&map->grid)};
}

/* Through every voxel that a line touches (Amanatides and Woo 1987), so that it cannot slip between two that
 * meet at an edge. */
typedef struct {
    gssize offset;
    double at_mm, end_mm; /* where it entered that voxel, and where it leaves the map */
    double next_mm[3], every_mm[3];
    gssize stride[3];
} Walk;

static Walk walk_start(const DiaRays *rays, DiaVec3 from_mm, DiaVec3 direction)
{
    const DiaGrid *grid = &rays->map->grid;
    DiaVec3 index = dia_grid_index(&rays->inverse, from_mm);
    Walk walk = {.end_mm = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        if (!(index.at[axis] > -0.5 && index.at[axis] < grid->size[axis] - 0.5))
            return (Walk){0};
        double per_mm = dia_vec3_dot(rays->inverse.per_mm[axis], direction);
        int sign = per_mm < 0 ? -1 : 1, at = (int)(index.at[axis] + 0.5);
        int left = sign < 0 ? at : grid->size[axis] - 1 - at;
        gssize stride = (gssize)dia_grid_offset(grid, axis == 0, axis == 1, axis == 2);
        walk.offset += at * stride;
        walk.stride[axis] = sign * stride;
        walk.every_mm[axis] = 1 / MAX(fabs(per_mm), 1e-12);
        walk.next_mm[axis] = (0.5 + sign * (at - index.at[axis])) * walk.every_mm[axis];
        walk.end_mm = MIN(walk.end_mm, walk.next_mm[axis] + left * walk.every_mm[axis]);
    }
    walk.end_mm *= 1 - 1e-9; /* so that no rounding of the steps takes it outside */
    return walk;
}

static inline void walk_across(Walk *walk, int axis)
{
    walk->at_mm = walk->next_mm[axis];
    walk->next_mm[axis] += walk->every_mm[axis];
    walk->offset += walk->stride[axis];
}

/* On to the next voxel with another code. Each axis is a constant, so the walk stays in registers. */
static inline void walk_on(Walk *walk, const guint8 *codes)
{
    const double *next = walk->next_mm;
    guint8 code = codes[walk->offset];
    do {
        if (next[0] <= MIN(next[1], next[2]))
            walk_across(walk, 0);
        else if (next[1] <= next[2])
            walk_across(walk, 1);
        else
            walk_across(walk, 2);
    } while (walk->at_mm < walk->end_mm && codes[walk->offset] == code);
}

DiaCrossing dia_rays_cast(const DiaRays *rays, DiaVec3 from_mm, DiaVec3 direction)
{
    DiaCrossing crossing = {0};
    double gap_mm = 0, least_gap_mm = LEAST_GAP_VOXELS * dia_voxel_extent_mm(&rays->map->grid, direction);
    for (Walk walk = walk_start(rays, from_mm, direction); walk.at_mm < walk.end_mm;) {
        guint8 code = rays->map->codes[walk.offset];
        double entered_mm = walk.at_mm;
        walk_on(&walk, rays->map->codes);
        DiaRayKind kind = rays->kinds[code];
        if (kind == DIA_RAY_OUTSIDE && crossing.last > 0 && gap_mm < least_gap_mm) {
            gap_mm += walk.at_mm - entered_mm;
            crossing.beyond = code;
        }
        if (kind != DIA_RAY_WALL)
            continue;
        if (crossing.last == 0)
            crossing.inner = entered_mm;
        crossing.last = walk.at_mm;
        if (gap_mm < least_gap_mm) {
            crossing.outer = walk.at_mm;
            gap_mm = 0;
        } else if (crossing.again == 0) {
            crossing.again = entered_mm;
        }
    }
    return crossing;
}

/* One of so many, evenly spread. */
static DiaVec3 direction_of(int n, int count)
{
    double z = 1 - (2 * n + 1.0) / count, rho = sqrt(1 - z * z);
    return dia_vec3(rho * cos(n * GOLDEN_ANGLE), rho * sin(n * GOLDEN_ANGLE), z);
}

DiaSurroundings dia_rays_look_around(const DiaRays *rays, DiaVec3 from_mm)
{
    DiaSurroundings seen = {0};
    double inner_mm[DIRECTIONS], thickness_mm[DIRECTIONS];
    int hits = 0;
    for (int n = 0; n < DIRECTIONS; n++) {
        DiaVec3 direction = direction_of(n, DIRECTIONS);
        DiaCrossing crossing = dia_rays_cast(rays, from_mm, direction);
        if (crossing.inner == 0) {
            seen.way_out = dia_vec3_add_scaled(seen.way_out, 1.0 / DIRECTIONS, direction);
            continue;
        }
        seen.twice += (crossing.again > 0) / (double)DIRECTIONS;
        inner_mm[hits] = crossing.inner;
        thickness_mm[hits++] = crossing.outer - crossing.inner;
    }
    seen.escaping = 1 - (double)hits / DIRECTIONS;
    if (hits == 0)
        return seen;
    /* A speck sunk in the wall is round and thickly wrapped too, so thickness counts only as far as size
     * does. */
    double radius_mm = dia_select_rank(inner_mm, hits, hits * 2 / 3),
           nearest_mm = dia_select_rank(inner_mm, hits, hits / 8);
    seen.likeness = pow(nearest_mm / radius_mm, 3) *
                    pow(fmin(dia_select_rank(thickness_mm, hits, hits / 3), 0.4 * radius_mm), 2);
    return seen;
}

DiaVec3 dia_rays_find_middle(const DiaRays *rays, DiaVec3 centre_mm, double wall_ml)
{
    DiaSurroundings seen = dia_rays_look_around(rays, centre_mm);
    if (seen.escaping < 1 && seen.twice < DIA_BOTH_VENTRICLES)
        return centre_mm;
    DiaVec3 middle_mm = centre_mm;
    double best = 0, reach_mm = 0.4 * dia_cube_side_mm(wall_ml);
    for (int round = 0; round < 2; round++, reach_mm /= 2, centre_mm = middle_mm) {
        for (int n = 0; n < TRIALS; n++) {
            DiaVec3 trial = dia_vec3_add_scaled(centre_mm, reach_mm, direction_of(n, TRIALS));
            seen = dia_rays_look_around(rays, trial);
            double merit = pow(1 - seen.escaping, 4) * seen.likeness;
            middle_mm = merit > best ? trial : middle_mm;
            best = fmax(best, merit);
        }
    }
    return middle_mm;
}
