#include "segmentation/rim.h"

#include "segmentation/tally.h"

#define RIM_SECTORS 48
/* The last tenth of a cavity's length holds a tenth of it or more under a lid, and 3% at an ellipsoid's end.
 */
#define END_LENGTH 0.1
#define FLAT_END_SHARE 0.06
#define MOST_END_SHARE 0.25 /* a plane with more cuts through the cavity */
#define LEAST_LID_COSINE 0.7

/* The faces where a tissue ends in the direction of the base, across the array axis nearest to that. */
typedef struct {
    guint8 below, above;
    gboolean rising;
    GArray *centres;
} Tops;

static void add_top(const DiaFace *face, gpointer data)
{
    Tops *tops = data;
    guint8 below = tops->rising ? face->before : face->after,
           above = tops->rising ? face->after : face->before;
    if (below == tops->below && above == tops->above)
        g_array_append_val(tops->centres, face->centre_mm);
}

/* Moves the pose's plane z = 0 to that of least squares through the points, and returns their RMS distance
 * from where it was. Points of NaN are skipped. */
static double fit_plane(DiaPose *pose, const DiaVec3 *points, int count)
{
    DiaVec3 rows[3] = {0}, right = {0};
    double squares = 0;
    for (int n = 0; n < count; n++) {
        if (isnan(points[n].z))
            continue;
        DiaVec3 terms = dia_vec3(points[n].x, points[n].y, 1);
        for (int i = 0; i < 3; i++)
            rows[i] = dia_vec3_add_scaled(rows[i], terms.at[i], terms);
        right = dia_vec3_add_scaled(right, points[n].z, terms);
        squares += points[n].z * points[n].z;
    }
    double determinant = dia_vec3_dot(rows[0], dia_vec3_cross(rows[1], rows[2]));
    if (!(determinant > 1e-6 * rows[0].x * rows[1].y * rows[2].z))
        return INFINITY;
    DiaVec3 plane;
    for (int i = 0; i < 3; i++)
        plane.at[i] = dia_vec3_dot(right, dia_vec3_cross(rows[(i + 1) % 3], rows[(i + 2) % 3])) / determinant;
    DiaVec3 normal =
        dia_vec3_sub(dia_pose_to_patient(pose, dia_vec3(-plane.x, -plane.y, 1)), pose->origin_mm);
    *pose = dia_pose_about(dia_pose_to_patient(pose, dia_vec3(0, 0, plane.z)), dia_vec3_unit(normal),
                           pose->axes[0]);
    return sqrt(squares / rows[2].z);
}

/* Through the highest point in each sector, but for those that dip further than this. Counts the others. */
static double fit_highest(DiaPose *pose, const GArray *centres, double dip_mm, int *kept)
{
    DiaVec3 highest[RIM_SECTORS];
    for (int i = 0; i < RIM_SECTORS; i++)
        highest[i].z = NAN;
    for (guint n = 0; n < centres->len; n++) {
        DiaVec3 point = dia_pose_to_wall(pose, g_array_index(centres, DiaVec3, n));
        if (point.z <= -dip_mm)
            continue;
        int sector = (int)(RIM_SECTORS * (1 + atan2(point.y, point.x) / (2 * G_PI))) % RIM_SECTORS;
        if (!(highest[sector].z >= point.z))
            highest[sector] = point;
    }
    *kept = 0;
    for (int i = 0; i < RIM_SECTORS; i++)
        *kept += !isnan(highest[i].z);
    return fit_plane(pose, highest, RIM_SECTORS);
}

static void fit_near(DiaPose *pose, const GArray *centres, double reach_mm)
{
    g_autofree DiaVec3 *near = g_new(DiaVec3, centres->len);
    for (guint n = 0; n < centres->len; n++) {
        near[n] = dia_pose_to_wall(pose, g_array_index(centres, DiaVec3, n));
        near[n].z = fabs(near[n].z) < reach_mm ? near[n].z : NAN;
    }
    fit_plane(pose, near, (int)centres->len);
}

static DiaRim top_of(const DiaMap *map, DiaTissue below, DiaTissue above, DiaVec3 centre_mm, DiaVec3 to_base)
{
    g_autoptr(GArray) centres = g_array_new(FALSE, FALSE, sizeof(DiaVec3));
    int axis = dia_nearest_axis(&map->grid, to_base);
    Tops tops = {.below = below,
                 .above = above,
                 .rising = dia_vec3_dot(dia_slice_normal(&map->grid, axis), to_base) > 0,
                 .centres = centres};
    dia_map_visit_faces_across(map, axis, add_top, &tops);
    DiaPose pose = dia_pose_about(centre_mm, to_base, (DiaVec3){0});
    double roughness = INFINITY;
    int kept = 0;
    /* Later rounds pass over notches, such as the outflow tract's. */
    for (int round = 0; round < 10; round++)
        roughness = fit_highest(
            &pose, centres,
            round < 4 ? INFINITY : fmax(roughness, dia_voxel_extent_mm(&map->grid, pose.axes[2])), &kept);
    /* The highest faces stand up to half a voxel above an oblique plane; all of its faces are unbiased. */
    double step = fabs(dia_vec3_dot(map->grid.step_mm[axis], pose.axes[2]));
    gboolean flat = roughness < 0.5 * step && kept > 0.65 * RIM_SECTORS;
    for (int round = 0; flat && round < 3; round++)
        fit_near(&pose, centres, (round ? 0.6 : 1.1) * step);
    return (DiaRim){pose.origin_mm, pose.axes[2], flat};
}

DiaRim dia_rim(const DiaMap *map, DiaVec3 centre_mm, DiaVec3 to_base)
{
    return top_of(map, DIA_TISSUE_WALL, DIA_TISSUE_NONE, centre_mm, to_base);
}

static gboolean ends_flat(const DiaMap *map, DiaRim plane)
{
    const guint cavity = 1 << DIA_TISSUE_CAVITY;
    double top_mm = dia_vec3_dot(plane.centre_mm, plane.normal);
    double length_mm = top_mm - dia_map_heights(map, cavity, plane.normal).low_mm;
    double end_ml = dia_grid_voxel_ml(&map->grid) *
                    (double)dia_map_count_above(map, cavity, plane.normal, top_mm - END_LENGTH * length_mm);
    double share = end_ml / dia_map_ml(map, DIA_TISSUE_CAVITY);
    return share > FLAT_END_SHARE && share < MOST_END_SHARE;
}

gsize dia_rim_clear_lid(DiaMap *map, DiaVec3 along)
{
    DiaVec3 centre_mm = dia_map_centre(map, 1 << DIA_TISSUE_CAVITY);
    DiaRim planes[2];
    gboolean flat[2];
    for (int i = 0; i < 2; i++) {
        planes[i] =
            top_of(map, DIA_TISSUE_CAVITY, DIA_TISSUE_WALL, centre_mm, dia_vec3_scale(along, 1 - 2 * i));
        flat[i] = fabs(dia_vec3_dot(planes[i].normal, along)) > LEAST_LID_COSINE && ends_flat(map, planes[i]);
    }
    if (flat[0] == flat[1])
        return 0;
    /* Under a lid that lies along the voxels, the wall's last ring is just half a voxel down, and it stays.
     */
    DiaRim lid = planes[flat[1]];
    double depth_mm = (0.5 - 1e-6) * dia_voxel_extent_mm(&map->grid, lid.normal);
    return dia_map_clear_above(map, 1 << DIA_TISSUE_WALL, lid.normal,
                               dia_vec3_dot(lid.centre_mm, lid.normal) - depth_mm);
}
