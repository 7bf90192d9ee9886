#include "segmentation/axis.h"

#include "segmentation/tally.h"

#define SPECK_SHARE 0.1      /* of the most wall that a slice has */
#define CLEAR_WIDENING 0.2   /* it is over 1 in most hearts */
#define LEAST_ELONGATION 1.2 /* in second moments */

/* The part of the cavity's surface that no wall covers. */
typedef struct {
    DiaVec3 area;        /* the sum of outward normals, which for any lid is that of the rim it spans */
    double facing[3][2]; /* [axis][down, up] */
    double covered, open;
    DiaVec3 moment; /* of what is open */
} Opening;

static void add_to_opening(const DiaFace *face, gpointer data)
{
    Opening *opening = data;
    gboolean up = face->before == DIA_TISSUE_CAVITY;
    if (!up && face->after != DIA_TISSUE_CAVITY)
        return;
    if ((up ? face->after : face->before) == DIA_TISSUE_WALL) {
        opening->covered += face->area_mm2;
        return;
    }
    opening->area = dia_vec3_add_scaled(opening->area, up ? face->area_mm2 : -face->area_mm2, face->normal);
    opening->facing[face->axis][up] += face->area_mm2;
    opening->open += face->area_mm2;
    opening->moment = dia_vec3_add_scaled(opening->moment, face->area_mm2, face->centre_mm);
}

static DiaVec3 spread_along(const DiaVec3 spread[3], DiaVec3 direction)
{
    return dia_vec3(dia_vec3_dot(spread[0], direction), dia_vec3_dot(spread[1], direction),
                    dia_vec3_dot(spread[2], direction));
}

/* Where the wall of a closed ventricle is longest, by power iteration. Its centre lies nearer the base. */
static DiaLongAxis axis_of_closed(const DiaMap *map)
{
    DiaVec3 centre = dia_map_centre(map, DIA_HEART), spread[3], longest = dia_vec3(0.48, 0.6, 0.64);
    dia_map_spread(map, DIA_HEART, centre, spread);
    for (int i = 0; i < 200; i++)
        longest = dia_vec3_unit(spread_along(spread, longest));
    double along = dia_vec3_dot(longest, spread_along(spread, longest));
    double across = (spread[0].x + spread[1].y + spread[2].z - along) / 2;
    DiaHeights ends = dia_map_heights(map, DIA_HEART, longest);
    double off_middle_mm = dia_vec3_dot(centre, longest) - (ends.low_mm + ends.high_mm) / 2;
    return (DiaLongAxis){.to_base = dia_vec3_scale(longest, copysign(1, off_middle_mm)),
                         .stack_axis = -1,
                         .doubtful = TRUE,
                         .round = along < LEAST_ELONGATION * across,
                         .closed = TRUE};
}

/* Where the codes of a mask lie among these slices, from −0.5 at the first to 0.5 at the last; 0 if there are
 * none. With `inner`, the ends count for little. */
static double balance(const DiaTally *slices, int count, guint mask, gboolean inner)
{
    double sum = 1e-9, moment = 0;
    for (int i = 0; i < count; i++) {
        double place = (i + 0.5) / count - 0.5, weight = inner ? 0.25 - place * place : 1;
        for (int code = 0; code < DIA_CODES; code++) {
            sum += (mask >> code & 1) * weight * slices[i].voxels[code];
            moment += (mask >> code & 1) * weight * slices[i].voxels[code] * place;
        }
    }
    return moment / sum;
}

/* How far the wall's centre is from the cavity's, in radii of the slice: 0 for an even ring. */
static double unevenness(const DiaTally *slice, double pixel_mm)
{
    if (slice->voxels[DIA_TISSUE_CAVITY] == 0)
        return 0;
    DiaVec3 offset =
        dia_vec3_sub(dia_tally_centre(slice, DIA_TISSUE_WALL), dia_tally_centre(slice, DIA_TISSUE_CAVITY));
    return dia_vec3_length(offset) / (pixel_mm * sqrt(dia_tally_heart(slice) / G_PI));
}

/* Positive if the base is toward rising indices. No one sign is enough in a stack that stops short of the
 * apex: the cavity narrows again under the valves, and an aneurysm widens it at the apex. */
static double widening(const DiaMap *map, int axis)
{
    g_autofree DiaTally *slices = dia_tally_slices(map, axis);
    const DiaTally *first = slices, *last = slices + map->grid.size[axis] - 1;
    double most_wall = 0;
    for (const DiaTally *slice = first; slice <= last; slice++)
        most_wall = fmax(most_wall, slice->voxels[DIA_TISSUE_WALL]);
    while (first->voxels[DIA_TISSUE_WALL] < SPECK_SHARE * most_wall)
        first++;
    while (last->voxels[DIA_TISSUE_WALL] < SPECK_SHARE * most_wall)
        last--;
    int count = (int)(last - first) + 1;
    double pixel_mm = dia_finest_spacing_mm(&map->grid);
    double bulk =
        balance(first, count, DIA_HEART, FALSE) + balance(first, count, 1 << DIA_TISSUE_WALL, FALSE);
    /* The right ventricle tapers sooner than the left, but is often left out of the basal slice. */
    double right = balance(first, count, 1 << DIA_TISSUE_RIGHT_VENTRICLE, TRUE);
    /* The outflow tract thins or opens the basal ring. */
    double outflow = unevenness(last, pixel_mm) - unevenness(first, pixel_mm);
    return 8 * bulk + 4 * right + outflow;
}

DiaLongAxis dia_long_axis(const DiaMap *map)
{
    Opening opening = {0};
    dia_map_visit_faces(map, add_to_opening, &opening);
    int thick = dia_thick_axis(&map->grid);
    if (thick >= 0 && map->grid.size[thick] <= DIA_MAX_SLICES) {
        DiaVec3 normal = dia_slice_normal(&map->grid, thick);
        double down = opening.facing[thick][0], up = opening.facing[thick][1];
        if (dia_vec3_length(dia_vec3_cross(opening.area, normal)) < 0.7 * fmax(down, up)) {
            /* The cavity's open ends say little, unless one of them is all but closed. */
            double sign = widening(map, thick) + 2 * pow((up - down) / (up + down), 3);
            return (DiaLongAxis){.to_base = dia_vec3_scale(normal, copysign(1, sign)),
                                 .stack_axis = thick,
                                 .doubtful = fabs(sign) < CLEAR_WIDENING};
        }
    }
    if (dia_vec3_length(opening.area) <= 0.015 * opening.covered)
        return axis_of_closed(map);
    /* The valves lean, so the way from the centre to them counts too. */
    DiaVec3 centre = dia_map_centre(map, 1 << DIA_TISSUE_CAVITY);
    DiaVec3 rising = dia_vec3_unit(dia_vec3_sub(dia_vec3_scale(opening.moment, 1 / opening.open), centre));
    return (DiaLongAxis){.to_base =
                             dia_vec3_unit(dia_vec3_add_scaled(dia_vec3_unit(opening.area), 0.5, rising)),
                         .stack_axis = -1};
}
