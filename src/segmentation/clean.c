#include "segmentation/clean.h"

#include "base/message.h"
#include "segmentation/cavity.h"
#include "segmentation/coverage.h"
#include "segmentation/labels.h"
#include "segmentation/rim.h"
#include "segmentation/septum.h"
#include "segmentation/slices.h"
#include "segmentation/strays.h"
#include "segmentation/tally.h"

#define SPECK_SHARE 0.003  /* of the largest part */
#define PIECE_SHARE 0.15   /* a part that is larger cannot be a stray island */
#define WORTH_SAYING 0.002 /* of the heart's volume */

DIA_WARNING(ends_alike,
            "The two ends of the ventricle look alike, so check that the apex was found at the right one.");
DIA_WARNING(cavity_beyond_rim,
            "%.3g mL of the blood pool’s label lies beyond the wall's rim, in the atrium or "
            "the aorta, and was left out.");
DIA_WARNING(wall_alone_labelled,
            "Only the wall is labelled, so the blood pool is taken as what the wall holds up to its rim.");
DIA_NOTE(papillary_as_cavity,
         "%.3g mL inside the endocardium, such as papillary muscle, is counted as blood.");
DIA_NOTE(lid_left_out, "%.3g mL of the wall’s label is a lid over the valves, and was left out.");
DIA_WARNING(wall_bulges, "The wall is far thicker on one side; if that is the right ventricle and not the "
                         "septum, the wall's volume is too large.");
DIA_WARNING(right_ventricle_cut_away,
            "The wall takes in the right ventricle, which was cut away; where the septum's far side is not "
            "drawn, it is assumed as thick as the wall to each side of it.");
DIA_WARNING(stray_labels, "%.3g mL of labels lies apart from the ventricle, and was left out.");

static DiaVolumes count_volumes(const DiaMap *map)
{
    return (DiaVolumes){dia_map_ml(map, DIA_TISSUE_CAVITY), dia_map_ml(map, DIA_TISSUE_WALL)};
}

static void drop_others(DiaMap *map)
{
    guint8 *codes = map->codes;
    for (gsize i = 0, count = dia_grid_count(&map->grid); i < count; i++)
        codes[i] = codes[i] == DIA_TISSUE_OTHER ? DIA_TISSUE_NONE : codes[i];
}

/* Leaves one piece of cavity and wall, and returns how many voxels lay apart. The rings of a wall alone may
 * not touch until its cavity is there. */
static gsize gather_heart(DiaCleaned *cleaned, gboolean wall_alone)
{
    DiaMap *map = &cleaned->map;
    int thick = dia_thick_axis(&map->grid);
    gsize stray = 0;
    if (thick >= 0 && !wall_alone) {
        dia_slices_fill_rings(map, thick);
        dia_slices_clear_incomplete(map, thick);
        stray = dia_slices_clear_lid(map, thick);
    }
    gboolean in_pieces = FALSE;
    stray += dia_strays_drop_islands(map, SPECK_SHARE, &in_pieces);
    if (in_pieces)
        dia_slices_interpolate(map, &cleaned->warnings);
    if (wall_alone)
        dia_cavity_enclose(map);
    if (in_pieces || wall_alone)
        stray += dia_strays_drop_islands(map, PIECE_SHARE, &cleaned->in_pieces);
    return stray;
}

static void heed_apex(DiaLongAxis *axis, const DiaMap *map, const DiaFitSettings *settings)
{
    if (settings->apex.set) {
        DiaVec3 rising = dia_vec3_sub(dia_map_centre(map, 1 << DIA_TISSUE_CAVITY), settings->apex.point_mm);
        if (axis->stack_axis < 0 && dia_vec3_length(rising) > 0)
            axis->to_base = dia_vec3_unit(rising);
        else if (dia_vec3_dot(rising, axis->to_base) < 0)
            axis->to_base = dia_vec3_scale(axis->to_base, -1);
    } else if (settings->flip) {
        axis->to_base = dia_vec3_scale(axis->to_base, -1);
    }
}

typedef struct {
    DiaVec3 point_mm, normal;
    double extent_mm, voxel_ml;
    double kept_ml[DIA_TISSUES];
} Cut;

/* A voxel that the plane passes through counts in part, so that volumes follow the plane smoothly. */
static void cut_voxel(guint8 *code, DiaVec3 centre_mm, gpointer data)
{
    Cut *cut = data;
    double below = dia_vec3_dot(dia_vec3_sub(cut->point_mm, centre_mm), cut->normal) / cut->extent_mm;
    cut->kept_ml[*code] += cut->voxel_ml * CLAMP(0.5 + below, 0, 1);
    if (below < 0)
        *code = DIA_TISSUE_NONE;
}

void dia_cleaned_cut_at_base(DiaCleaned *cleaned, DiaVec3 point_mm)
{
    const DiaGrid *grid = &cleaned->map.grid;
    Cut cut = {.point_mm = point_mm,
               .normal = cleaned->axis.to_base,
               .extent_mm = dia_voxel_extent_mm(grid, cleaned->axis.to_base),
               .voxel_ml = dia_grid_voxel_ml(grid)};
    dia_map_visit(&cleaned->map, DIA_HEART, cut_voxel, &cut);
    DiaVolumes left = count_volumes(&cleaned->map);
    gboolean lost = left.cavity_ml == 0 || (left.wall_ml == 0 && cleaned->volumes.wall_ml > 0);
    cleaned->volumes =
        lost ? left : (DiaVolumes){cut.kept_ml[DIA_TISSUE_CAVITY], cut.kept_ml[DIA_TISSUE_WALL]};
}

/* Of these voxels; 0 where they are too few to speak of. */
static double notable_ml(const DiaCleaned *cleaned, gsize voxels)
{
    double ml = (double)voxels * dia_grid_voxel_ml(&cleaned->map.grid);
    return ml > WORTH_SAYING * (cleaned->volumes.cavity_ml + cleaned->volumes.wall_ml) ? ml : 0;
}

static gboolean has_both(const DiaCleaned *cleaned)
{
    return cleaned->volumes.cavity_ml > 0 && cleaned->volumes.wall_ml > 0;
}

/* Strays mislead the search for the axis, yet how they are found depends on it. So thick slices are tried as
 * a short-axis stack first. Returns how many voxels were cleared. */
static gsize mend_and_find_axis(DiaMap *map, DiaLongAxis *axis)
{
    int thick = dia_thick_axis(&map->grid);
    if (thick >= 0) {
        g_auto(DiaMap) stack = {map->grid, g_memdup2(map->codes, dia_grid_count(&map->grid))};
        gsize stray = dia_strays_mend(&stack, thick);
        *axis = dia_long_axis(&stack);
        if (axis->stack_axis >= 0) {
            memcpy(map->codes, stack.codes, dia_grid_count(&map->grid));
            return stray;
        }
    }
    gsize stray = dia_strays_mend(map, -1);
    *axis = dia_long_axis(map);
    return stray;
}

static gsize orient(DiaCleaned *cleaned, const DiaFitSettings *settings)
{
    DiaMap *map = &cleaned->map;
    gsize stray = mend_and_find_axis(map, &cleaned->axis);
    gsize lid =
        cleaned->axis.closed && !cleaned->axis.round ? dia_rim_clear_lid(map, cleaned->axis.to_base) : 0;
    if (lid > 0) {
        dia_say(&cleaned->warnings, lid_left_out, (double)lid * dia_grid_voxel_ml(&map->grid));
        cleaned->axis = dia_long_axis(map);
    }
    heed_apex(&cleaned->axis, map, settings);
    if (cleaned->axis.doubtful && !settings->apex.set && !settings->flip)
        dia_say(&cleaned->warnings, ends_alike);
    return stray;
}

static DiaLevels levels_of(const DiaCleaned *cleaned)
{
    return dia_levels(&cleaned->map, cleaned->axis.stack_axis, cleaned->axis.to_base, DIA_TISSUE_CAVITY);
}

/* Returns the levels of the map as it leaves it. */
static DiaLevels settle_cavity(DiaCleaned *cleaned, const DiaFitSettings *settings)
{
    gboolean wall_alone = !settings->labels.cavity;
    double vessels_ml = wall_alone || settings->base.set
                            ? 0
                            : notable_ml(cleaned, dia_strays_cut_vessels(&cleaned->map, &cleaned->axis));
    if (vessels_ml > 0)
        dia_say(&cleaned->warnings, cavity_beyond_rim, vessels_ml);
    gsize islands = dia_cavity_absorb_islands(&cleaned->map, &cleaned->axis, wall_alone);
    DiaLevels levels = levels_of(cleaned);
    gsize knobs = dia_cavity_absorb_knobs(&levels);
    if (knobs > 0) {
        dia_levels_clear(&levels);
        levels = levels_of(cleaned);
    }
    double absorbed_ml = notable_ml(cleaned, islands + knobs);
    if (wall_alone)
        dia_say(&cleaned->warnings, wall_alone_labelled);
    else if (absorbed_ml > 0)
        dia_say(&cleaned->warnings, papillary_as_cavity, absorbed_ml);
    return levels;
}

static void settle_wall(DiaCleaned *cleaned, DiaLevels *levels)
{
    DiaWallExtent extent = dia_septum_trim(levels);
    if (extent == DIA_WALL_BULGES)
        dia_say(&cleaned->warnings, wall_bulges);
    if (extent == DIA_WALL_BOTH)
        dia_say(&cleaned->warnings, right_ventricle_cut_away);
}

/* Leaves no cavity or no wall if the map has no ventricle. */
static void clean(DiaCleaned *cleaned, const DiaFitSettings *settings)
{
    gsize stray = gather_heart(cleaned, !settings->labels.cavity);
    cleaned->volumes = count_volumes(&cleaned->map);
    if (!has_both(cleaned))
        return;
    double stray_ml = notable_ml(cleaned, stray + orient(cleaned, settings));
    if (stray_ml > 0)
        dia_say(&cleaned->warnings, stray_labels, stray_ml);
    g_auto(DiaLevels) levels = settle_cavity(cleaned, settings);
    settle_wall(cleaned, &levels);
    drop_others(&cleaned->map);
    cleaned->volumes = count_volumes(&cleaned->map);
    if (settings->base.set)
        dia_cleaned_cut_at_base(cleaned, settings->base.point_mm);
}

DiaCleaned dia_clean(const DiaImage *image, int frame, const DiaFitSettings *settings)
{
    guint8 wanted[DIA_IMAGE_CODES], tissues[DIA_IMAGE_CODES];
    dia_labels_tissues(image, &settings->labels, DIA_TISSUE_NONE, wanted);
    dia_labels_tissues(image, &settings->labels, DIA_TISSUE_OTHER, tissues);
    DiaCleaned cleaned = {.map = dia_map_cut(image, frame, wanted, tissues)};
    if (!cleaned.map.codes)
        return cleaned;
    cleaned.one_slice = dia_coverage_is_one_slice(&cleaned.map);
    if (!cleaned.one_slice)
        clean(&cleaned, settings);
    if (!has_both(&cleaned) || cleaned.in_pieces)
        dia_map_clear(&cleaned.map);
    else
        dia_coverage_review(&cleaned.map, &cleaned.axis, &image->grid, &cleaned.warnings);
    return cleaned;
}

void dia_cleaned_clear(DiaCleaned *cleaned)
{
    dia_map_clear(&cleaned->map);
    dia_messages_clear(&cleaned->warnings);
}
