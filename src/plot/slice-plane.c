/* Where slices and their handles lie in the patient. */
#include "image/resample.h"
#include "plot/slice-private.h"
#include "segmentation/map.h"

#define FINE_LEVELS 21            /* where the image is not a stack */
#define FIELD_RADII 1.62          /* half the view, in radii of a ball as large as the ventricle */
#define RIGHT_VENTRICLE_SHARE 0.2 /* of half the view, by which a short axis makes room for it */
#define ADULT_HALF_MM 76.0        /* adults share one scale, so that a dilated heart looks dilated */
#define MOST_HALVES 2.4           /* how far from the middle an image is sampled */
#define MOST_PIXELS 640

static const DiaPlacement *placement_of(const DiaFit *fit)
{
    return &dia_fit_best(fit)->placement;
}

static DiaVec3 wall_point(const DiaFit *fit, double meridian, double depth)
{
    return dia_wall_sample(dia_fit_best(fit)->wall, (DiaWallCoord){meridian, depth, 0}).position;
}

static DiaVec3 axis_point(const DiaFit *fit, double z_mm)
{
    return dia_pose_to_patient(&placement_of(fit)->pose, dia_vec3(0, 0, z_mm));
}

/* The slices that the scanner took. A fine map that was made from their contours still knows them. */
typedef struct {
    int count; /* 0 where there are none */
    DiaVec3 normal;
    double first_mm, spacing_mm;
} Stack;

static Stack stack_of(const DiaFit *fit)
{
    const DiaPlacement *placement = placement_of(fit);
    const DiaAcquisition *scan = &fit->ventricle->image->acquisition;
    DiaVec3 normal = dia_slice_normal(&fit->ventricle->image->grid, 2);
    if (placement->slices || !(scan->slice_mm > 0) ||
        fabs(dia_vec3_dot(normal, placement->pose.axes[2])) < 0.7)
        return (Stack){placement->slices, placement->normal, placement->first_mm, placement->spacing_mm};
    double own_mm = dia_vec3_dot(scan->on_slice_mm, normal), ends[2];
    for (int end = 0; end < 2; end++)
        ends[end] =
            (dia_vec3_dot(axis_point(fit, wall_point(fit, end, 1).z), normal) - own_mm) / scan->slice_mm;
    double first = ceil(fmin(ends[0], ends[1])), count = floor(fmax(ends[0], ends[1])) - first + 1;
    return (Stack){count >= 2 && count <= DIA_MAX_SLICES ? (int)count : 0, normal,
                   own_mm + first * scan->slice_mm, scan->slice_mm};
}

int dia_slice_levels(const DiaFit *fit)
{
    return stack_of(fit).count ?: FINE_LEVELS;
}

/* Where a level crosses the wall's axis. */
static double level_z_mm(const DiaFit *fit, int level)
{
    const DiaPose *pose = &placement_of(fit)->pose;
    Stack stack = stack_of(fit);
    level = CLAMP(level, -1, stack.count ?: FINE_LEVELS);
    if (!stack.count) {
        double base = wall_point(fit, 1, 1).z;
        return base + (wall_point(fit, 0, 1).z - base) * (level + 0.5) / FINE_LEVELS;
    }
    double rise = dia_vec3_dot(stack.normal, pose->axes[2]);
    int slice = rise > 0 ? stack.count - 1 - level : level;
    return (stack.first_mm + slice * stack.spacing_mm - dia_vec3_dot(pose->origin_mm, stack.normal)) / rise;
}

static DiaVec3 short_axis_normal(const DiaFit *fit)
{
    Stack stack = stack_of(fit);
    DiaVec3 axis = placement_of(fit)->pose.axes[2];
    return stack.count ? dia_vec3_scale(stack.normal, copysign(1, dia_vec3_dot(stack.normal, axis))) : axis;
}

static int level_through(const DiaFit *fit, DiaVec3 point_mm)
{
    DiaVec3 normal = short_axis_normal(fit);
    double first = dia_vec3_dot(axis_point(fit, level_z_mm(fit, 0)), normal);
    double step = dia_vec3_dot(axis_point(fit, level_z_mm(fit, 1)), normal) - first;
    return (int)fmin(fmax(round((dia_vec3_dot(point_mm, normal) - first) / step), 0),
                     dia_slice_levels(fit) - 1);
}

int dia_slice_middle_level(const DiaFit *fit)
{
    return level_through(fit, axis_point(fit, (wall_point(fit, 0, 0).z + wall_point(fit, 1, 0).z) / 2));
}

int dia_slice_level_at(const DiaSlice *slice, double x_mm, double y_mm)
{
    DiaSlicePlane plane = dia_slice_plane(slice);
    return level_through(dia_slice_anchor(slice), dia_slice_point(&plane, x_mm, y_mm));
}

int dia_slice_level_in(const DiaSlice *slice, const DiaFit *other)
{
    const DiaFit *fit = dia_slice_anchor(slice);
    return level_through(other, axis_point(fit, level_z_mm(fit, slice->level)));
}

DiaVec3 dia_slice_point_mm(const DiaSlice *slice, DiaSlicePlace place)
{
    DiaSlicePlane plane = dia_slice_plane(slice);
    return dia_slice_point(&plane, place.x, place.y);
}

gboolean dia_slice_begin_stroke(const DiaSlice *slice, DiaSlicePlace place, double radius_mm,
                                DiaStroke *stroke)
{
    DiaSlicePlane plane = dia_slice_plane(slice);
    if (placement_of(slice->fit)->slices && !plane.acquired)
        return FALSE;
    DiaVec3 point_mm = dia_slice_point(&plane, place.x, place.y);
    DiaSampler tissues = dia_sampler(slice->fit->ventricle->tissue, 0);
    *stroke =
        (DiaStroke){.tissue = dia_sampler_code(&tissues, point_mm), .pushes = TRUE, .radius_mm = radius_mm};
    if (plane.acquired)
        stroke->normal = dia_vec3_cross(plane.right, plane.up);
    dia_stroke_extend(stroke, point_mm);
    return TRUE;
}

DiaVec3 dia_slice_as_shown(const DiaPlacement *placement, DiaVec3 point_mm, double place, int slice)
{
    point_mm = dia_vec3_add_scaled(point_mm, (slice - place) * placement->spacing_mm, placement->normal);
    return dia_vec3_add(point_mm, placement->shift_mm[CLAMP(slice, 0, placement->slices - 1)]);
}

double dia_slice_place_in_stack(const DiaPlacement *placement, DiaVec3 point_mm)
{
    return (dia_vec3_dot(point_mm, placement->normal) - placement->first_mm) / placement->spacing_mm;
}

DiaSliceRaster dia_slice_raster(const DiaSlicePlane *plane, const DiaGrid *grid, double per_voxel)
{
    DiaSlicePlace low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 8; corner++) {
        double index[3];
        for (int axis = 0; axis < 3; axis++)
            index[axis] = corner >> axis & 1 ? grid->size[axis] : -1;
        DiaSlicePlace place = dia_slice_place(plane, dia_grid_point(grid, index[0], index[1], index[2]));
        low = (DiaSlicePlace){fmin(low.x, place.x), fmin(low.y, place.y)};
        high = (DiaSlicePlace){fmax(high.x, place.x), fmax(high.y, place.y)};
    }
    double reach = MOST_HALVES * plane->half_mm, left = fmax(low.x, -reach), top = fmin(high.y, reach);
    double width = fmax(fmin(high.x, reach) - left, 0), height = fmax(top - fmax(low.y, -reach), 0);
    double pixel_mm = fmax(dia_finest_spacing_mm(grid) / per_voxel, fmax(width, height) / MOST_PIXELS);
    return (DiaSliceRaster){left, top, pixel_mm, (int)(width / pixel_mm) + 1, (int)(height / pixel_mm) + 1};
}

static DiaVec3 from_septum(const DiaFit *fit, double turn_rad)
{
    const DiaVec3 *axes = placement_of(fit)->pose.axes;
    double septum_rad = dia_fit_best(fit)->septum_rad,
           angle = (isnan(septum_rad) ? 0 : septum_rad) + turn_rad;
    return dia_vec3_add_scaled(dia_vec3_scale(axes[0], cos(angle)), sin(angle), axes[1]);
}

/* The field of view depends on the labels alone, so that it holds still while the model's shape is dragged.
 */
DiaSlicePlane dia_slice_plane(const DiaSlice *slice)
{
    const DiaFit *fit = dia_slice_anchor(slice);
    const DiaPlacement *placement = placement_of(fit);
    gboolean mirrored = dia_fit_orientation(fit).anterior == DIA_ANTERIOR_BELOW;
    const DiaVolumes *volumes = &fit->ventricle->volumes;
    DiaSlicePlane plane = {.half_mm = FIELD_RADII * 10 *
                                      cbrt((volumes->cavity_ml + volumes->wall_ml) * 3 / (4 * G_PI))};
    if (plane.half_mm > 0.6 * ADULT_HALF_MM)
        plane.half_mm = fmax(plane.half_mm, ADULT_HALF_MM);
    if (slice->kind == DIA_SLICE_SHORT_AXIS) {
        DiaVec3 normal = short_axis_normal(fit);
        plane.centre_mm = axis_point(fit, level_z_mm(fit, slice->level));
        plane.up = dia_vec3_unit(dia_vec3_cross(normal, from_septum(fit, 0)));
        plane.right = dia_vec3_cross(normal, plane.up);
        plane.up = dia_vec3_scale(plane.up, mirrored ? -1 : 1);
        if (fit->ventricle->right_ventricle.set)
            plane.aside_mm = RIGHT_VENTRICLE_SHARE * plane.half_mm;
        plane.acquired = placement->slices > 0;
        return plane;
    }
    const DiaImage *tissue = fit->ventricle->tissue;
    int first[3] = {0}, end[3] = {0};
    dia_image_bounds(tissue, 0, (guint8[DIA_IMAGE_CODES]){[DIA_TISSUE_WALL] = TRUE}, first, end);
    DiaVec3 middle = dia_grid_point(&tissue->grid, (first[0] + end[0] - 1) / 2.0,
                                    (first[1] + end[1] - 1) / 2.0, (first[2] + end[2] - 1) / 2.0);
    plane.centre_mm = axis_point(fit, dia_pose_to_wall(&placement->pose, middle).z);
    plane.up = placement->pose.axes[2];
    double turn_rad = slice->turn_rad + (slice->kind == DIA_SLICE_FOUR_CHAMBER ? G_PI : G_PI / 2);
    plane.right = from_septum(fit, mirrored ? -turn_rad : turn_rad);
    return plane;
}

static DiaVec3 handle_point(const DiaFit *fit, const DiaSlicePlane *plane, DiaHandle handle)
{
    const DiaPlacement *placement = placement_of(fit);
    if (handle == DIA_HANDLE_BASE)
        return axis_point(fit, wall_point(fit, 1, 1).z);
    if (handle == DIA_HANDLE_APEX)
        return dia_pose_to_patient(&placement->pose, wall_point(fit, 0, 1));
    if (handle == DIA_HANDLE_SHIFT)
        return dia_vec3_add(plane->centre_mm,
                            placement->shift_mm[dia_placement_slice(placement, plane->centre_mm)]);
    return dia_slice_point(plane, -0.68 * plane->half_mm, 0);
}

gboolean dia_slice_handle(const DiaSlice *slice, const DiaSlicePlane *plane, DiaHandle handle,
                          DiaSlicePlace *place)
{
    gboolean on_short_axis = handle == DIA_HANDLE_SHIFT || handle == DIA_HANDLE_SEPTUM;
    if (!slice->handles || on_short_axis != (slice->kind == DIA_SLICE_SHORT_AXIS) ||
        (handle == DIA_HANDLE_SHIFT && !plane->acquired))
        return FALSE;
    *place = dia_slice_place(plane, handle_point(slice->fit, plane, handle));
    if (slice->dragged.id == (int)handle)
        *place = (DiaSlicePlace){handle == DIA_HANDLE_BASE ? place->x : slice->dragged.pointer_x,
                                 slice->dragged.pointer_y};
    return TRUE;
}

void dia_slice_correct(const DiaSlice *slice, DiaFitSettings *settings)
{
    DiaSlicePlane plane = dia_slice_plane(slice);
    DiaHandle handle = slice->dragged.id;
    DiaSlicePlace to;
    if (handle == DIA_HANDLE_NONE || !dia_slice_handle(slice, &plane, handle, &to))
        return;
    /* The point moves in the plane, and stays as far from it as it was. */
    DiaVec3 point = handle_point(slice->fit, &plane, handle);
    DiaSlicePlace from = dia_slice_place(&plane, point);
    point =
        dia_vec3_add_scaled(dia_vec3_add_scaled(point, to.x - from.x, plane.right), to.y - from.y, plane.up);
    if (handle == DIA_HANDLE_SHIFT) {
        const DiaPlacement *placement = placement_of(slice->fit);
        DiaVec3 shift_mm = dia_vec3_sub(point, plane.centre_mm);
        dia_fit_settings_set_shift(settings, placement, dia_placement_slice(placement, plane.centre_mm),
                                   &shift_mm);
    } else if (handle == DIA_HANDLE_BASE) {
        settings->base = (DiaLandmark){TRUE, point};
    } else if (handle == DIA_HANDLE_APEX) {
        settings->apex = (DiaLandmark){TRUE, point};
    } else {
        settings->septum = (DiaLandmark){TRUE, point};
    }
}
