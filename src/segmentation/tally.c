#include "segmentation/tally.h"

/* Voxels of one code along the first array axis. The empty layer about the map ends each within its row. */
typedef struct {
    gsize offset;
    int count;
    int at[3]; /* of the first */
    DiaVec3 first_mm;
} Run;

/* Start from all zero. */
static inline gboolean next_run(const DiaMap *map, guint mask, Run *run)
{
    const DiaGrid *grid = &map->grid;
    gsize last = dia_grid_count(grid) - 1;
    for (gsize from = run->offset + run->count, end; from < last; from = end) {
        end = dia_next_change(map->codes, 1, from, last) + 1;
        if (mask >> map->codes[from] & 1) {
            *run = (Run){.offset = from, .count = (int)(end - from)};
            dia_voxel_at(grid, from, run->at);
            run->first_mm = dia_grid_point(grid, run->at[0], run->at[1], run->at[2]);
            return TRUE;
        }
    }
    return FALSE;
}

/* Of its voxels from one up to another. */
static inline DiaVec3 middle_mm(const DiaMap *map, const Run *run, int from, int end)
{
    return dia_vec3_add_scaled(run->first_mm, (from + end - 1) / 2.0, map->grid.step_mm[0]);
}

DiaVec3 dia_map_centre(const DiaMap *map, guint mask)
{
    DiaVec3 moment_mm = {0};
    double voxels = 0;
    for (Run run = {0}; next_run(map, mask, &run); voxels += run.count)
        moment_mm = dia_vec3_add_scaled(moment_mm, run.count, middle_mm(map, &run, 0, run.count));
    return dia_vec3_scale(moment_mm, 1 / voxels);
}

/* About its own middle, a run of n voxels has the moment n (n² − 1) / 12 along itself. */
void dia_map_spread(const DiaMap *map, guint mask, DiaVec3 about_mm, DiaVec3 spread[3])
{
    DiaVec3 step = map->grid.step_mm[0];
    spread[0] = spread[1] = spread[2] = (DiaVec3){0};
    for (Run run = {0}; next_run(map, mask, &run);) {
        DiaVec3 offset = dia_vec3_sub(middle_mm(map, &run, 0, run.count), about_mm);
        double n = run.count, own = n * (n * n - 1) / 12;
        for (int i = 0; i < 3; i++)
            spread[i] = dia_vec3_add_scaled(dia_vec3_add_scaled(spread[i], n * offset.at[i], offset),
                                            own * step.at[i], step);
    }
}

DiaHeights dia_map_heights(const DiaMap *map, guint mask, DiaVec3 up)
{
    DiaHeights heights = {INFINITY, -INFINITY};
    double rise = dia_vec3_dot(map->grid.step_mm[0], up);
    for (Run run = {0}; next_run(map, mask, &run);) {
        double first = dia_vec3_dot(run.first_mm, up), last = first + (run.count - 1) * rise;
        heights.low_mm = MIN(heights.low_mm, MIN(first, last));
        heights.high_mm = MAX(heights.high_mm, MAX(first, last));
    }
    return heights;
}

static gsize above(const DiaMap *map, guint mask, DiaVec3 up, double height_mm, gboolean clear)
{
    gsize voxels = 0;
    double rise = dia_vec3_dot(map->grid.step_mm[0], up);
    for (Run run = {0}; next_run(map, mask, &run);) {
        double first = dia_vec3_dot(run.first_mm, up);
        if (first + (run.count - 1) * MAX(rise, 0) <= height_mm)
            continue;
        for (int i = 0; i < run.count; i++) {
            voxels += first + i * rise > height_mm;
            if (clear && first + i * rise > height_mm)
                map->codes[run.offset + i] = DIA_TISSUE_NONE;
        }
    }
    return voxels;
}

gsize dia_map_count_above(const DiaMap *map, guint mask, DiaVec3 up, double height_mm)
{
    return above(map, mask, up, height_mm, FALSE);
}

gsize dia_map_clear_above(DiaMap *map, guint mask, DiaVec3 up, double height_mm)
{
    return above(map, mask, up, height_mm, TRUE);
}

gsize dia_map_count_shared(const DiaMap *map, const DiaMap *other, guint mask)
{
    const int *size = other->grid.size;
    int corner[3];
    dia_part_corner(&other->grid, &map->grid, corner);
    gsize shared = 0;
    for (Run run = {0}; next_run(map, mask, &run);) {
        int first = corner[0] + run.at[0], j = corner[1] + run.at[1], k = corner[2] + run.at[2];
        if (j < 0 || j >= size[1] || k < 0 || k >= size[2])
            continue;
        const guint8 *row = other->codes + dia_grid_offset(&other->grid, 0, j, k);
        for (int i = MAX(first, 0); i < MIN(first + run.count, size[0]); i++)
            shared += mask >> row[i] & 1;
    }
    return shared;
}

DiaTally *dia_tally_layers(const DiaMap *map, guint mask, DiaLayers layers)
{
    DiaTally *tallies = g_new0(DiaTally, layers.count);
    double rise = dia_vec3_dot(map->grid.step_mm[0], layers.up) / layers.step_mm;
    for (Run run = {0}; next_run(map, mask, &run);) {
        guint8 code = map->codes[run.offset];
        double first = (dia_vec3_dot(run.first_mm, layers.up) - layers.first_mm) / layers.step_mm + 0.5;
        for (int from = 0, end; from < run.count; from = end) {
            double place = first + from * rise;
            int layer = (int)CLAMP(place, 0, layers.count - 1);
            double staying = rise == 0 ? INFINITY : (layer + (rise > 0) - place) / rise;
            end = staying < run.count - from ? from + (int)ceil(MAX(staying, 1)) : run.count;
            DiaTally *tally = tallies + layer;
            tally->voxels[code] += end - from;
            tally->moment_mm[code] =
                dia_vec3_add_scaled(tally->moment_mm[code], end - from, middle_mm(map, &run, from, end));
        }
    }
    return tallies;
}

DiaTally *dia_tally_slices(const DiaMap *map, int axis)
{
    const DiaGrid *grid = &map->grid;
    DiaVec3 normal = dia_slice_normal(grid, axis);
    return dia_tally_layers(map, ~(1u << DIA_TISSUE_NONE),
                            (DiaLayers){.up = normal,
                                        .first_mm = dia_vec3_dot(grid->origin_mm, normal),
                                        .step_mm = dia_vec3_dot(grid->step_mm[axis], normal),
                                        .count = grid->size[axis]});
}
