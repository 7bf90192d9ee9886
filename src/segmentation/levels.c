#include "segmentation/levels.h"

#include "segmentation/tally.h"

#define FINE_SPACING_MM 1.5
#define LEAST_FINE_LEVELS 30 /* over the map's diagonal, for small hearts */

DiaVec3 dia_spoke_direction(int spoke)
{
    static DiaVec3 directions[DIA_SPOKES];
    static gsize made;
    if (g_once_init_enter(&made)) {
        for (int i = 0; i < DIA_SPOKES; i++)
            directions[i] = dia_vec3(cos(2 * G_PI * i / DIA_SPOKES), sin(2 * G_PI * i / DIA_SPOKES), 0);
        g_once_init_leave(&made, TRUE);
    }
    return directions[dia_spoke(spoke)];
}

int dia_levels_index(const DiaLevels *levels, DiaVec3 point)
{
    return (int)CLAMP(0.5 - point.z / levels->spacing_mm, 0, levels->count - 1);
}

void dia_level_cast(const DiaLevels *levels, DiaLevel *level)
{
    DiaVec3 from = dia_pose_to_patient(&levels->pose, level->centre);
    level->hits = 0;
    for (int spoke = 0; spoke < DIA_SPOKES; spoke++) {
        DiaVec3 to =
            dia_pose_to_patient(&levels->pose, dia_vec3_add(level->centre, dia_spoke_direction(spoke)));
        level->spokes[spoke] = dia_rays_cast(&levels->rays, from, dia_vec3_sub(to, from));
        level->hits += level->spokes[spoke].inner > 0;
    }
}

DiaLevels dia_levels_below(const DiaMap *map, DiaVec3 first_mm, DiaVec3 up, double spacing_mm,
                           DiaTissue tissue)
{
    double top_mm = dia_vec3_dot(first_mm, up), depth_mm = top_mm - dia_grid_heights(&map->grid, up).low_mm;
    DiaLevels levels = {.rays = dia_rays(map, NULL),
                        .pose = dia_pose_about(first_mm, up, dia_vec3(1, 0, 0)),
                        .spacing_mm = spacing_mm,
                        .top_mm = INFINITY,
                        .count = 1 + (int)(fmax(depth_mm, 0) / spacing_mm + 0.5)};
    levels.at = g_new0(DiaLevel, levels.count);
    g_autofree DiaTally *tallies =
        dia_tally_layers(map, 1 << tissue, (DiaLayers){up, top_mm, -spacing_mm, levels.count});
    DiaVec3 centre = {0};
    for (int i = 0; i < levels.count; i++) {
        gboolean holds = tallies[i].voxels[tissue] > 0;
        if (holds)
            centre = dia_pose_to_wall(&levels.pose, dia_tally_centre(tallies + i, tissue));
        levels.at[i].centre = dia_vec3(centre.x, centre.y, -i * spacing_mm);
        if (holds)
            dia_level_cast(&levels, levels.at + i);
    }
    return levels;
}

DiaLevels dia_levels(const DiaMap *map, int stack_axis, DiaVec3 up, DiaTissue tissue)
{
    const DiaGrid *grid = &map->grid;
    double corner[3], height_mm = 0;
    for (int axis = 0; axis < 3; axis++) {
        double rise = dia_vec3_dot(grid->step_mm[axis], up);
        corner[axis] = rise > 0 ? grid->size[axis] - 1 : 0;
        height_mm += fabs(rise) * grid->size[axis];
    }
    double spacing_mm = stack_axis >= 0 ? fabs(dia_vec3_dot(grid->step_mm[stack_axis], up))
                                        : fmax(dia_voxel_extent_mm(grid, up),
                                               fmin(FINE_SPACING_MM, height_mm / LEAST_FINE_LEVELS));
    return dia_levels_below(map, dia_grid_point(grid, corner[0], corner[1], corner[2]), up, spacing_mm,
                            tissue);
}

void dia_levels_clear(DiaLevels *levels)
{
    g_clear_pointer(&levels->at, g_free);
}

typedef struct {
    const DiaLevels *levels;
    double (*ranges)[2]; /* [level]: the least and the greatest limit */
    gboolean within;
    DiaTissue tissue;
    gsize count;
} Painting;

static gboolean is_within(const Painting *painting, DiaVec3 centre_mm)
{
    DiaVec3 point = dia_pose_to_wall(&painting->levels->pose, centre_mm);
    int index = dia_levels_index(painting->levels, point);
    const DiaLevel *level = painting->levels->at + index;
    double x = point.x - level->centre.x, y = point.y - level->centre.y, rho = sqrt(x * x + y * y);
    if (point.z > painting->levels->top_mm || rho >= painting->ranges[index][1])
        return FALSE;
    if (rho < painting->ranges[index][0])
        return TRUE;
    double turn = DIA_SPOKES * (1 + atan2(y, x) / (2 * G_PI)), share = turn - floor(turn);
    return rho < (1 - share) * level->limit_mm[dia_spoke((int)turn)] +
                     share * level->limit_mm[dia_spoke((int)turn + 1)];
}

static void paint_voxel(guint8 *code, DiaVec3 centre_mm, gpointer data)
{
    Painting *painting = data;
    if (is_within(painting, centre_mm) == painting->within) {
        *code = painting->tissue;
        painting->count++;
    }
}

gsize dia_levels_paint(const DiaLevels *levels, guint mask, gboolean within, DiaTissue tissue)
{
    g_autofree double(*ranges)[2] = g_malloc_n(levels->count, sizeof *ranges);
    for (int i = 0; i < levels->count; i++) {
        const double *limits = levels->at[i].limit_mm;
        ranges[i][0] = ranges[i][1] = limits[0];
        for (int spoke = 1; spoke < DIA_SPOKES; spoke++) {
            ranges[i][0] = fmin(ranges[i][0], limits[spoke]);
            ranges[i][1] = fmax(ranges[i][1], limits[spoke]);
        }
    }
    Painting painting = {levels, ranges, within, tissue};
    dia_map_visit(levels->rays.map, mask, paint_voxel, &painting);
    return painting.count;
}

/* How many spokes away the nearest known one is, this way round. */
static int steps_to_known(const gboolean known[DIA_SPOKES], int spoke, int way)
{
    int steps = 1;
    while (!known[dia_spoke(spoke + way * steps)])
        steps++;
    return steps;
}

void dia_spokes_bridge(double values[DIA_SPOKES], const gboolean known[DIA_SPOKES])
{
    for (int spoke = 0; spoke < DIA_SPOKES; spoke++) {
        if (known[spoke])
            continue;
        int before = steps_to_known(known, spoke, -1), after = steps_to_known(known, spoke, 1);
        values[spoke] =
            (after * values[dia_spoke(spoke - before)] + before * values[dia_spoke(spoke + after)]) /
            (before + after);
    }
}

/* Where a spoke meets the chord between the nearest corners to each side; 0 if it does not. */
static double chord_radius(const double radii[DIA_SPOKES], const gboolean corner[DIA_SPOKES], int spoke)
{
    int before = steps_to_known(corner, spoke, -1), after = steps_to_known(corner, spoke, 1);
    if (2 * (before + after) >= DIA_SPOKES)
        return 0;
    return dia_spoke_direction(before + after).y /
           (dia_spoke_direction(after).y / radii[dia_spoke(spoke - before)] +
            dia_spoke_direction(before).y / radii[dia_spoke(spoke + after)]);
}

void dia_spokes_hull(const double radii[DIA_SPOKES], double hull[DIA_SPOKES])
{
    gboolean corner[DIA_SPOKES], changed = TRUE;
    for (int spoke = 0; spoke < DIA_SPOKES; spoke++)
        corner[spoke] = TRUE;
    while (changed) {
        changed = FALSE;
        for (int spoke = 0; spoke < DIA_SPOKES; spoke++) {
            if (corner[spoke] && chord_radius(radii, corner, spoke) > radii[spoke]) {
                corner[spoke] = FALSE;
                changed = TRUE;
            }
        }
    }
    for (int spoke = 0; spoke < DIA_SPOKES; spoke++)
        hull[spoke] = corner[spoke] ? radii[spoke] : chord_radius(radii, corner, spoke);
}
