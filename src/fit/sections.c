#include "fit/sections.h"

#include "base/units.h"
#include "segmentation/tally.h"

#define FINE_SECTIONS 16 /* over the side of a cube as large as the heart: about 3.7 mm apart in an adult */

/* From the base down. In a fine image each takes a whole, odd number of layers of voxels, where those lie
 * across the axis. */
static DiaLayers layers_of(const DiaImage *tissue, const DiaPlacement *placement)
{
    const DiaGrid *grid = &tissue->grid;
    DiaVec3 up = placement->pose.axes[2];
    double voxel_mm = dia_voxel_extent_mm(grid, up);
    double heart_ml = dia_grid_voxel_ml(grid) *
                      (double)(tissue->counts[0][DIA_TISSUE_CAVITY] + tissue->counts[0][DIA_TISSUE_WALL]);
    double spacing_mm =
        placement->slices
            ? fabs(placement->spacing_mm)
            : voxel_mm * (1 + 2 * floor(dia_cube_side_mm(heart_ml) / FINE_SECTIONS / voxel_mm / 2));
    DiaHeights heights = dia_grid_heights(grid, up);
    return (DiaLayers){.up = up,
                       .first_mm = heights.high_mm,
                       .step_mm = -spacing_mm,
                       .count = 2 + (int)((heights.high_mm - heights.low_mm) / spacing_mm)};
}

static double tip_z_mm(const DiaMap *map, DiaTissue tissue, const DiaPlacement *placement)
{
    DiaVec3 up = placement->pose.axes[2];
    if (placement->slices)
        return NAN;
    return dia_map_heights(map, 1 << tissue, up).low_mm - dia_voxel_extent_mm(&map->grid, up) / 2 -
           dia_vec3_dot(placement->pose.origin_mm, up);
}

static void cast_spokes(const DiaMap *map, const DiaPose *pose, DiaVec3 from_mm, gboolean walled,
                        DiaSection *section)
{
    static const guint8 cavity_alone[DIA_IMAGE_CODES] = {[DIA_TISSUE_CAVITY] = DIA_RAY_WALL};
    DiaRays rays = dia_rays(map, walled ? NULL : cavity_alone);
    for (int spoke = 0; spoke < DIA_SPOKES; spoke++) {
        DiaVec3 way = dia_vec3_sub(dia_pose_to_patient(pose, dia_spoke_direction(spoke)), pose->origin_mm);
        DiaCrossing crossing = dia_rays_cast(&rays, from_mm, way);
        double inner_mm = walled ? crossing.inner : crossing.outer;
        section->radius_mm[0][spoke] = inner_mm > 0 && section->cavity_mm2 > 0 ? inner_mm : NAN;
        section->radius_mm[1][spoke] = walled && crossing.outer > 0 ? crossing.outer : NAN;
    }
}

DiaSections dia_sections(const DiaImage *tissue, const DiaPlacement *placement)
{
    const DiaMap map = dia_map_of(tissue);
    const DiaLayers layers = layers_of(tissue, placement);
    g_autofree DiaTally *tallies = dia_tally_layers(&map, DIA_HEART, layers);
    int first = 0, end = layers.count;
    while (dia_tally_heart(tallies + first) == 0)
        first++;
    while (dia_tally_heart(tallies + end - 1) == 0)
        end--;

    DiaSections sections = {.count = end - first,
                            .spacing_mm = -layers.step_mm,
                            .at = g_new0(DiaSection, end - first),
                            .tip_z_mm = {tip_z_mm(&map, DIA_TISSUE_CAVITY, placement),
                                         tip_z_mm(&map, DIA_TISSUE_WALL, placement)}};
    double voxel_mm2 = DIA_MM3_PER_ML * dia_grid_voxel_ml(&map.grid) / sections.spacing_mm;
    DiaVec3 centre = {0};
    for (int level = first; level < end; level++) {
        const DiaTally *tally = tallies + level;
        if (dia_tally_heart(tally) > 0)
            centre = dia_tally_centre(tally, tally->voxels[DIA_TISSUE_CAVITY] > 0 ? DIA_TISSUE_CAVITY
                                                                                  : DIA_TISSUE_WALL);
        centre = dia_vec3_add_scaled(
            centre, layers.first_mm + level * layers.step_mm - dia_vec3_dot(centre, layers.up), layers.up);
        DiaPose pose = dia_placement_pose_at(placement, centre);
        DiaSection *section = sections.at + level - first;
        section->centre_mm = dia_pose_to_wall(&pose, centre);
        section->cavity_mm2 = voxel_mm2 * tally->voxels[DIA_TISSUE_CAVITY];
        section->wall_mm2 = voxel_mm2 * tally->voxels[DIA_TISSUE_WALL];
        cast_spokes(&map, &pose, centre, tissue->counts[0][DIA_TISSUE_WALL] > 0, section);
    }
    return sections;
}

void dia_sections_clear(DiaSections *sections)
{
    g_clear_pointer(&sections->at, g_free);
}
