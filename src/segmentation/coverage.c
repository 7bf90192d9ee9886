#include "segmentation/coverage.h"

#include "segmentation/tally.h"

/* A ventricle's end slices overlap with a Dice of 0.4 in the median, and at most 0.71 in ACDC's 100 maps. */
#define ENDS_ALIKE 0.85
#define LEAST_PHASES 10

/* How far a straight edge lies inside the circle of its slice. A whole wall's flattest side gives under 1.5
 * mm in 95% of those maps, and at most 3.4. */
#define CUT_AT_BORDER_MM 3.5
#define CUT_ELSEWHERE_MM 5.0
#define WIDE_SLICE 0.3 /* of the widest one's area */

/* Of the cavity's widest area. With more, it goes on for over 10 mm as an ellipsoid's would, and so into
 * another slice. The wall says less, since at end-systole it is seldom drawn beyond the cavity. */
#define BLUNT_APEX 0.36

/* Translators: %s is a place, such as "on the septal side". */
DIA_WARNING(wall_cut_off,
            "The wall is cut off along a straight edge %s, as by a crop, to a depth of about %.0f mm. "
            "Its mass and what follows from it are too small: open the uncropped segmentation.");
DIA_WARNING(apex_missing, "The segmentation stops short of the apex: in its last slice the blood pool still "
                          "has %.0f%% of its greatest "
                          "area. The volumes are too small by the apical slices that are missing.");

static gboolean is_heart(const DiaMap *map, const int at[3])
{
    return DIA_HEART >> map->codes[dia_grid_offset(&map->grid, at[0], at[1], at[2])] & 1;
}

/* The slices across one axis, and those of them that hold the heart. */
typedef struct {
    DiaTally *slices;
    int first, last;
    double widest, widest_cavity;
} Profile;

static void profile_clear(Profile *profile)
{
    g_free(profile->slices);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Profile, profile_clear)

static Profile profile_across(const DiaMap *map, int axis)
{
    Profile profile = {.slices = dia_tally_slices(map, axis)};
    for (int i = 0; i < map->grid.size[axis]; i++) {
        double voxels = dia_tally_heart(profile.slices + i);
        profile.first = profile.widest == 0 ? i : profile.first;
        profile.last = voxels > 0 ? i : profile.last;
        profile.widest = fmax(profile.widest, voxels);
        profile.widest_cavity = fmax(profile.widest_cavity, profile.slices[i].voxels[DIA_TISSUE_CAVITY]);
    }
    return profile;
}

/* The heart's voxels on the line that runs along an axis through `at`. */
static int chord(const DiaMap *map, const int at[3], int along)
{
    int count = 0, on[3] = {at[0], at[1], at[2]};
    for (on[along] = 0; on[along] < map->grid.size[along]; on[along]++)
        count += is_heart(map, on);
    return count;
}

static double dice_of_ends(const DiaMap *map, const Profile *profile)
{
    double shared = 0;
    for (int j = 0; j < map->grid.size[1]; j++)
        for (int i = 0; i < map->grid.size[0]; i++)
            shared +=
                is_heart(map, (int[]){i, j, profile->first}) && is_heart(map, (int[]){i, j, profile->last});
    return 2 * shared /
           (dia_tally_heart(profile->slices + profile->first) +
            dia_tally_heart(profile->slices + profile->last));
}

/* A beat ends as it began, and a ventricle does not. */
gboolean dia_coverage_is_one_slice(const DiaMap *map)
{
    g_auto(Profile) profile = profile_across(map, 2);
    return profile.last - profile.first + 1 >= LEAST_PHASES &&
           fmin(dia_tally_heart(profile.slices + profile.first),
                dia_tally_heart(profile.slices + profile.last)) > WIDE_SLICE * profile.widest &&
           dice_of_ends(map, &profile) > ENDS_ALIKE;
}

/* Of the outermost layer of the heart across `side`: the greatest sagitta that its chords have in a circle of
 * their slice's area. */
static double cut_depth_mm(const DiaMap *map, const Profile *stack, int stack_axis, int side, int layer)
{
    int along = 3 - stack_axis - side, at[3] = {0};
    double along_mm = dia_grid_spacing_mm(&map->grid, along), deepest = 0;
    double pixel_mm2 = along_mm * dia_grid_spacing_mm(&map->grid, side);
    at[side] = layer;
    for (at[stack_axis] = stack->first; at[stack_axis] <= stack->last; at[stack_axis]++) {
        double voxels = dia_tally_heart(stack->slices + at[stack_axis]);
        double squared_mm2 = voxels * pixel_mm2 / G_PI, half_mm = chord(map, at, along) * along_mm / 2;
        if (voxels > WIDE_SLICE * stack->widest)
            deepest = fmax(deepest, sqrt(squared_mm2) - sqrt(fmax(squared_mm2 - half_mm * half_mm, 0)));
    }
    return deepest;
}

static const char *name_side(const DiaMap *map, DiaVec3 outward)
{
    DiaVec3 to_right =
        dia_vec3_sub(dia_map_centre(map, 1 << DIA_TISSUE_RIGHT_VENTRICLE), dia_map_centre(map, DIA_HEART));
    double facing = dia_vec3_dot(dia_vec3_unit(to_right), outward);
    if (isnan(facing))
        return N_("on one side");
    if (facing > 0.5)
        return N_("on the septal side");
    return facing < -0.5 ? N_("in the lateral free wall") : N_("in the anterior or inferior free wall");
}

static void review_side(const DiaMap *map, const Profile *stack, int stack_axis, int side,
                        const DiaGrid *whole, DiaMessages *warnings)
{
    DiaVec3 normal = dia_slice_normal(&map->grid, side);
    DiaHeights heart = dia_map_heights(map, DIA_HEART, normal);
    int corner[3];
    dia_part_corner(whole, &map->grid, corner);
    for (int way = -1; way <= 1; way += 2) {
        double edge_mm = (way < 0 ? heart.low_mm : heart.high_mm) - dia_vec3_dot(map->grid.origin_mm, normal);
        int layer = (int)lround(edge_mm / dia_vec3_dot(map->grid.step_mm[side], normal)),
            in_whole = corner[side] + layer;
        gboolean at_border = in_whole == 0 || in_whole == whole->size[side] - 1;
        double depth_mm = cut_depth_mm(map, stack, stack_axis, side, layer);
        if (depth_mm > (at_border ? CUT_AT_BORDER_MM : CUT_ELSEWHERE_MM))
            dia_say(warnings, wall_cut_off, name_side(map, dia_vec3_scale(normal, way)), depth_mm);
    }
}

void dia_coverage_review(const DiaMap *map, const DiaLongAxis *axis, const DiaGrid *whole,
                         DiaMessages *warnings)
{
    int across = axis->stack_axis >= 0 ? axis->stack_axis : dia_nearest_axis(&map->grid, axis->to_base);
    g_auto(Profile) stack = profile_across(map, across);
    for (int turn = 1; turn < 3; turn++)
        review_side(map, &stack, across, (across + turn) % 3, whole, warnings);
    gboolean rising = dia_vec3_dot(dia_slice_normal(&map->grid, across), axis->to_base) > 0;
    const DiaTally *last = stack.slices + (rising ? stack.first : stack.last);
    double share = last->voxels[DIA_TISSUE_CAVITY] / stack.widest_cavity;
    if (share > BLUNT_APEX)
        dia_say(warnings, apex_missing, 100 * share);
}
