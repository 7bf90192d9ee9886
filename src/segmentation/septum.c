/* Across the long axis, the left ventricle's epicardium is round, however thick its septum. A right ventricle
 * stands out from that circle, and leaves a groove to each side. */
#include "segmentation/septum.h"

#include "base/order.h"
#include "numerics/least-squares.h"

/* Lengths are shares of the epicardium's radius. */
#define OFF_CIRCLE 0.07
#define SMALL_BULGE 0.3 /* which is a right ventricle if it has a groove */
#define LARGE_BULGE 0.8 /* which is one in any case */
#define GROOVE 0.12
/* Of the levels. A small right ventricle ends far above the apex, and its grooves sooner still. */
#define BULGING_SHARE 0.25
#define GROOVED_SHARE 0.15
#define HOLLOW_SHARE 0.07 /* of the spokes must cross a second cavity */
#define MARGIN_SPOKES 2   /* to each side of a bulge, where the two walls merge */
/* The quantile of a level's thickness that neither a scar nor the right ventricle reaches; and in its terms:
 */
#define USUAL 0.45
#define THICKEST_SEPTUM 3.0
#define SCAR 0.33

static double thickness_mm(const DiaCrossing *spoke)
{
    return spoke->outer - spoke->inner;
}

/* To where the wall last ends, so that a gap within it does not thin it. The level has a hit. */
static double thickness_quantile_mm(const DiaLevel *level, double share)
{
    double thicknesses[DIA_SPOKES];
    int count = 0;
    for (const DiaCrossing *spoke = level->spokes; spoke < level->spokes + DIA_SPOKES; spoke++)
        if (spoke->inner > 0)
            thicknesses[count++] = spoke->last - spoke->inner;
    return dia_select_rank(thicknesses, count, (int)(share * count));
}

typedef struct {
    double radius_mm;
    double beyond_mm[DIA_SPOKES]; /* how far each spoke's wall goes past it */
} Circle;

/* Least squares for |p|² = 2 p · centre + k over the outer ends of these spokes (Kåsa 1976). */
static void fit_circle(const DiaLevel *level, const gboolean used[DIA_SPOKES], Circle *circle)
{
    DiaSquares squares = DIA_SQUARES(3);
    for (int n = 0; n < DIA_SPOKES; n++) {
        DiaVec3 p = dia_vec3_scale(dia_spoke_direction(n), level->spokes[n].outer);
        if (used[n])
            dia_squares_add(&squares, dia_vec3_dot(p, p), 0, 3, (const double[]){2 * p.x, 2 * p.y, 1});
    }
    const double *x = squares.gradient;
    if (!dia_squares_solve(&squares) || !(x[2] > 0))
        return;
    circle->radius_mm = sqrt(x[0] * x[0] + x[1] * x[1] + x[2]);
    for (int n = 0; n < DIA_SPOKES; n++) {
        double along = dia_vec3_dot(dia_vec3(x[0], x[1], 0), dia_spoke_direction(n));
        circle->beyond_mm[n] = level->spokes[n].outer - along - sqrt(along * along + x[2]);
    }
}

/* Starts from the thinner half of the wall, and passes over a scar. */
static Circle epicardium(const DiaLevel *level)
{
    Circle circle = {INFINITY};
    double thin_mm = thickness_quantile_mm(level, 0.55), scar_mm = SCAR * thickness_quantile_mm(level, USUAL);
    for (int round = 0; round < 6; round++) {
        gboolean used[DIA_SPOKES];
        for (int n = 0; n < DIA_SPOKES; n++) {
            double thickness = thickness_mm(level->spokes + n);
            used[n] = level->spokes[n].inner > 0 && thickness > scar_mm &&
                      (round ? circle.beyond_mm[n] < OFF_CIRCLE * circle.radius_mm : thickness <= thin_mm);
        }
        fit_circle(level, used, &circle);
    }
    return circle;
}

/* Past a whole septum lies a cavity, and then more wall. Another label there may be a scar that was left out.
 */
static gboolean is_hollow(const DiaCrossing *spoke, double free_wall_mm)
{
    return spoke->again > 0 && spoke->beyond != DIA_TISSUE_OTHER &&
           thickness_mm(spoke) > 0.6 * free_wall_mm && spoke->last - spoke->inner > 1.5 * free_wall_mm;
}

/* Whether the septum's far side is drawn here. */
static gboolean is_drawn(const DiaCrossing *spoke)
{
    return spoke->inner > 0 && (spoke->again > 0 || spoke->beyond == DIA_TISSUE_RIGHT_VENTRICLE);
}

/* The depth of the deepest dent in the outline of a level whose spokes all meet wall. */
static double groove_mm(const DiaLevel *level)
{
    double outer[DIA_SPOKES], hull[DIA_SPOKES], deepest = 0;
    for (int n = 0; n < DIA_SPOKES; n++)
        outer[n] = level->spokes[n].outer;
    dia_spokes_hull(outer, hull);
    for (int n = 0; n < DIA_SPOKES; n++)
        deepest = fmax(deepest, hull[n] - outer[n]);
    return deepest;
}

/* What the levels with a whole ring of wall show. */
typedef struct {
    int rings, bulging, grooved, swollen; /* levels */
    int hollow;                           /* spokes */
    double usual_mm;                      /* the sum of their thicknesses */
} Signs;

static void add_signs(const DiaLevel *level, double voxel_mm, Signs *signs)
{
    Circle circle = epicardium(level);
    double usual_mm = thickness_quantile_mm(level, USUAL), free_wall_mm = thickness_quantile_mm(level, 0.3);
    double bulge_mm = 0;
    for (int n = 0; n < DIA_SPOKES; n++) {
        const DiaCrossing *spoke = level->spokes + n;
        signs->hollow += is_hollow(spoke, free_wall_mm);
        /* An oval cavity makes an oval epicardium, with no more wall. */
        bulge_mm = fmax(bulge_mm, fmin(circle.beyond_mm[n], thickness_mm(spoke) - usual_mm));
    }
    signs->rings++;
    signs->usual_mm += usual_mm;
    gboolean scarred = thickness_quantile_mm(level, 0.1) < SCAR * usual_mm; /* which dents the outline too */
    if (scarred || bulge_mm < SMALL_BULGE * circle.radius_mm)
        return;
    signs->bulging++;
    signs->grooved += groove_mm(level) > fmax(GROOVE * circle.radius_mm, 2 * voxel_mm);
    signs->swollen += bulge_mm > LARGE_BULGE * circle.radius_mm;
}

static DiaWallExtent wall_extent(const Signs *signs, gboolean right_labelled)
{
    if (signs->hollow > HOLLOW_SHARE * DIA_SPOKES * signs->rings)
        return DIA_WALL_BOTH;
    /* Where the right ventricle has a label of its own, a thick septum is just that. */
    if (right_labelled || signs->bulging <= BULGING_SHARE * signs->rings)
        return DIA_WALL_LEFT;
    return signs->grooved > GROOVED_SHARE * signs->rings || signs->swollen > BULGING_SHARE * signs->rings
               ? DIA_WALL_BOTH
               : DIA_WALL_BULGES;
}

/* Under a bulge, the thickness runs evenly from that at one side to that at the other. */
static void set_limits(DiaLevel *level, double usual_mm, double voxel_mm)
{
    Circle circle = epicardium(level);
    double thickness[DIA_SPOKES];
    gboolean known[DIA_SPOKES], any = FALSE;
    for (int n = 0; n < DIA_SPOKES; n++) {
        gboolean bulges = FALSE, too_thick = FALSE;
        for (int near = n - MARGIN_SPOKES; near <= n + MARGIN_SPOKES; near++) {
            bulges |= circle.beyond_mm[dia_spoke(near)] > OFF_CIRCLE * circle.radius_mm;
            too_thick |= thickness_mm(level->spokes + dia_spoke(near)) > THICKEST_SEPTUM * usual_mm;
        }
        known[n] = level->spokes[n].inner > 0 && !too_thick && (!bulges || is_drawn(level->spokes + n));
        thickness[n] = known[n] ? thickness_mm(level->spokes + n) : usual_mm;
        any |= known[n];
    }
    if (any)
        dia_spokes_bridge(thickness, known);
    for (int n = 0; n < DIA_SPOKES; n++)
        level->limit_mm[n] = level->spokes[n].inner + thickness[n] + (known[n] ? voxel_mm : 0);
}

DiaWallExtent dia_septum_trim(DiaLevels *levels)
{
    const DiaMap *map = levels->rays.map;
    double voxel_mm = fmax(dia_voxel_extent_mm(&map->grid, levels->pose.axes[0]),
                           dia_voxel_extent_mm(&map->grid, levels->pose.axes[1]));
    Signs signs = {0};
    for (const DiaLevel *level = levels->at; level < levels->at + levels->count; level++)
        if (level->hits == DIA_SPOKES)
            add_signs(level, voxel_mm, &signs);
    DiaWallExtent extent = wall_extent(&signs, dia_map_ml(map, DIA_TISSUE_RIGHT_VENTRICLE) > 0);
    if (extent != DIA_WALL_BOTH)
        return extent;
    const DiaLevel *above = NULL;
    for (DiaLevel *level = levels->at; level < levels->at + levels->count; level++) {
        if (level->hits >= DIA_SPOKES / 3) {
            set_limits(level, signs.usual_mm / signs.rings, voxel_mm);
            above = level;
        } else if (above && level - levels->at > levels->count / 2) { /* the apical cap */
            level->centre = above->centre;
            memcpy(level->limit_mm, above->limit_mm, sizeof level->limit_mm);
        }
    }
    dia_levels_paint(levels, 1 << DIA_TISSUE_WALL, FALSE, DIA_TISSUE_RIGHT_VENTRICLE);
    return extent;
}
