#include "segmentation/cavity.h"

#include "segmentation/regions.h"
#include "segmentation/rim.h"
#include "segmentation/tally.h"

#define NEVER 2.0          /* as a share */
#define KNOB_DEPTH 0.25    /* of the cavity's radius there */
#define KNOB_VOXELS 3.0    /* and at least this deep */
#define KNOB_STEEPNESS 0.4 /* its depth over its width: nearly a half disc's */

/* To the middle of the wall, which leaves room for error; across a gap, from one end's lining to the other's.
 * The level has a hit. */
static void set_cavity_limits(const DiaLevel *level, double limit_mm[DIA_SPOKES])
{
    gboolean hit[DIA_SPOKES];
    for (int i = 0; i < DIA_SPOKES; i++) {
        limit_mm[i] = level->spokes[i].inner;
        hit[i] = limit_mm[i] > 0;
    }
    dia_spokes_bridge(limit_mm, hit);
    for (int i = 0; i < DIA_SPOKES; i++)
        if (hit[i])
            limit_mm[i] = (level->spokes[i].inner + level->spokes[i].outer) / 2;
}

/* The level as it is seen from the middle of what another's spokes show. */
static DiaLevel seen_from(const DiaLevels *levels, const DiaLevel *level, const DiaLevel *guide)
{
    DiaLevel trial = {.centre = dia_vec3(guide->centre.x, guide->centre.y, level->centre.z)};
    if (guide->hits < DIA_SPOKES / 2)
        return trial;
    double limit_mm[DIA_SPOKES];
    set_cavity_limits(guide, limit_mm);
    for (int i = 0; i < DIA_SPOKES; i++)
        trial.centre =
            dia_vec3_add_scaled(trial.centre, 2 * limit_mm[i] / DIA_SPOKES, dia_spoke_direction(i));
    dia_level_cast(levels, &trial);
    return trial;
}

/* A level's wall may be so uneven that its centre is off the cavity's, or in the muscle. */
static void recentre(const DiaLevels *levels, DiaLevel *level, const DiaLevel *neighbour)
{
    DiaLevel trial = level->hits < DIA_SPOKES ? seen_from(levels, level, neighbour) : *level;
    if (trial.hits >= DIA_SPOKES / 2)
        *level = trial;
}

/* Where the wall goes round both ventricles, a level's centre may be in the right one. So the left is
 * followed up and down from its middle. */
static void follow_left(const DiaLevels *levels, DiaVec3 middle_mm)
{
    DiaVec3 middle = dia_pose_to_wall(&levels->pose, middle_mm);
    int start = dia_levels_index(levels, middle);
    DiaLevel *at = levels->at;
    at[start].centre = dia_vec3(middle.x, middle.y, at[start].centre.z);
    dia_level_cast(levels, at + start);
    at[start] = seen_from(levels, at + start, at + start);
    for (int way = -1; way <= 1; way += 2) {
        for (int i = start + way; i >= 0 && i < levels->count; i += way) {
            at[i] = seen_from(levels, at + i, at + i - way);
            at[i] = seen_from(levels, at + i, at + i);
        }
    }
}

static DiaVec3 middle_of(const DiaRays *rays)
{
    return dia_rays_find_middle(rays, dia_map_centre(rays->map, 1 << DIA_TISSUE_WALL),
                                dia_map_ml(rays->map, DIA_TISSUE_WALL));
}

static void centre_on_cavity(const DiaLevels *levels)
{
    int hits = 0, twice = 0;
    for (const DiaLevel *level = levels->at; level < levels->at + levels->count; level++) {
        hits += level->hits;
        for (int i = 0; i < DIA_SPOKES; i++)
            twice += level->spokes[i].again > 0;
    }
    if (twice >= DIA_BOTH_VENTRICLES * hits) {
        follow_left(levels, middle_of(&levels->rays));
        return;
    }
    for (int i = levels->count / 2; i > 0; i--)
        recentre(levels, levels->at + i - 1, levels->at + i);
    for (int i = levels->count / 2 + 1; i < levels->count; i++)
        recentre(levels, levels->at + i, levels->at + i - 1);
}

/* As short-axis slices are, but for one or two at the base. */
static gboolean are_rings(const DiaLevels *levels)
{
    int rings = 0, others = 0;
    for (const DiaLevel *level = levels->at; level < levels->at + levels->count; level++) {
        rings += level->hits >= DIA_SPOKES - 2;
        others += level->hits > 0 && level->hits < DIA_SPOKES - 2;
    }
    return rings > 2 * others;
}

/* Unlike a right ventricle's crescent. */
static gboolean goes_round(const DiaLevels *levels)
{
    int hits = 0, spokes = 0;
    for (const DiaLevel *level = levels->at; level < levels->at + levels->count; level++) {
        hits += level->hits;
        spokes += level->hits ? DIA_SPOKES : 0;
    }
    return hits > 0.75 * spokes;
}

static DiaLevels levels_below_rim(const DiaMap *map)
{
    DiaRays rays = dia_rays(map, NULL);
    DiaVec3 centre = middle_of(&rays), up = dia_rays_look_around(&rays, centre).way_out;
    if (dia_vec3_length(up) == 0) /* a closed shell, which any direction cuts into rings */
        return dia_levels(map, 2, dia_slice_normal(&map->grid, 2), DIA_TISSUE_WALL);
    DiaRim rim = dia_rim(map, centre, dia_vec3_unit(up));
    double spacing = dia_voxel_extent_mm(&map->grid, rim.normal);
    DiaLevels levels = dia_levels_below(map, dia_vec3_add_scaled(rim.centre_mm, -spacing, rim.normal),
                                        rim.normal, spacing, DIA_TISSUE_WALL);
    levels.top_mm = spacing;
    return levels;
}

void dia_cavity_enclose(DiaMap *map)
{
    int thick = dia_thick_axis(&map->grid);
    g_auto(DiaLevels) levels = {0};
    if (thick >= 0) {
        levels = dia_levels(map, thick, dia_slice_normal(&map->grid, thick), DIA_TISSUE_WALL);
        centre_on_cavity(&levels);
    }
    if (!are_rings(&levels)) {
        dia_levels_clear(&levels);
        levels = levels_below_rim(map);
        centre_on_cavity(&levels);
    }
    if (!goes_round(&levels))
        return;
    /* By the usual convention, a slice has a cavity if wall goes at least half way round it. */
    for (DiaLevel *level = levels.at; level < levels.at + levels.count; level++)
        if (level->hits >= DIA_SPOKES / 2)
            set_cavity_limits(level, level->limit_mm);
    dia_levels_paint(&levels, ~(1u << DIA_TISSUE_WALL), TRUE, DIA_TISSUE_CAVITY);
}

/* Makes cavity of each region that has more than these shares of its surface against the cavity. */
static gsize absorb_regions(DiaMap *map, int skipped_axis, double hole, double wall, double other)
{
    const double shares[DIA_CODES] = {[DIA_TISSUE_NONE] = hole,
                                      [DIA_TISSUE_CAVITY] = NEVER,
                                      [DIA_TISSUE_WALL] = wall,
                                      [DIA_TISSUE_RIGHT_VENTRICLE] = other,
                                      [DIA_TISSUE_OTHER] = other};
    g_auto(DiaRegions) found = dia_regions_find(map, skipped_axis);
    for (DiaRegion *region = found.regions; region < found.regions + found.count; region++)
        if (!region->outermost && dia_region_share(region, DIA_TISSUE_CAVITY) > shares[region->kind])
            region->becomes = DIA_TISSUE_CAVITY;
    return dia_regions_paint(&found, map);
}

/* Sets the limits over each dent in the cavity's outline that is too deep and narrow to be the wall's own
 * curve. Tells whether there is one. */
static gboolean mark_knobs(DiaLevel *level, double voxel_mm)
{
    double inner[DIA_SPOKES], hull[DIA_SPOKES];
    for (int i = 0; i < DIA_SPOKES; i++)
        inner[i] = level->spokes[i].inner;
    dia_spokes_hull(inner, hull);
    gboolean any = FALSE;
    for (int from = 0; from < DIA_SPOKES; from++) {
        if (hull[from] > inner[from])
            continue;
        int to = from + 1;
        double depth = 0;
        for (; hull[dia_spoke(to)] > inner[dia_spoke(to)]; to++)
            depth = fmax(depth, hull[dia_spoke(to)] - inner[dia_spoke(to)]);
        double width =
            dia_vec3_length(dia_vec3_add_scaled(dia_vec3_scale(dia_spoke_direction(from), hull[from]),
                                                -hull[dia_spoke(to)], dia_spoke_direction(to)));
        if (depth < fmax(fmax(KNOB_DEPTH * hull[from], KNOB_VOXELS * voxel_mm), KNOB_STEEPNESS * width))
            continue;
        for (int i = from; i <= to; i++)
            level->limit_mm[dia_spoke(i)] =
                ((to - i) * hull[from] + (i - from) * hull[dia_spoke(to)]) / (to - from);
        any = TRUE;
    }
    return any;
}

gsize dia_cavity_absorb_knobs(DiaLevels *levels)
{
    double voxel_mm = dia_finest_spacing_mm(&levels->rays.map->grid);
    gboolean any = FALSE;
    for (DiaLevel *level = levels->at; level < levels->at + levels->count; level++)
        any |= level->hits == DIA_SPOKES && mark_knobs(level, voxel_mm);
    return any ? dia_levels_paint(levels, 1 << DIA_TISSUE_WALL, TRUE, DIA_TISSUE_CAVITY) : 0;
}

gsize dia_cavity_absorb_islands(DiaMap *map, const DiaLongAxis *axis, gboolean wall_alone)
{
    double hole = wall_alone ? 0.1 : 0.4;
    /* With the wall's label, it stands free only within a short-axis slice. */
    gsize count = absorb_regions(map, axis->stack_axis, hole, axis->stack_axis < 0 ? NEVER : 0.9, 0.55);
    if (axis->stack_axis < 0)
        count += absorb_regions(map, dia_nearest_axis(&map->grid, axis->to_base), NEVER, 0.9, NEVER);
    return count;
}
