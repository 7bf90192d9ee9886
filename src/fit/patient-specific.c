#include "fit/patient-specific.h"

#include "fit/patient-specific-cost.h"
#include "numerics/least-squares.h"
#include "segmentation/rim.h"

#define LEVELS 12
#define FOCUS_DEPTH 0.45     /* inside the cavity's apex, in the cavity's radii */
#define LEAST_THICKNESS 0.4  /* of the symmetric wall's */
#define LEAST_SQUARENESS 0.3 /* the volume spanned by the wall's three unit tangents */
#define MOST_OVAL 1.2
#define ATTEMPTS 4

/* Of the symmetric wall. */
static DiaVec3 middle_of_base(const DiaFit *fit)
{
    return dia_pose_to_patient(&fit->symmetric.placement.pose,
                               dia_vec3(0, 0, dia_shape_base_z_mm(&fit->shape)));
}

DiaPose dia_fit_base_plane(const DiaFit *fit, const DiaFitSettings *settings)
{
    const DiaVentricle *ventricle = fit->ventricle;
    const DiaPose *pose = &fit->symmetric.placement.pose;
    DiaVec3 point = middle_of_base(fit);
    if (settings->base.set || ventricle->stack_axis >= 0)
        return dia_pose_about(settings->base.set ? settings->base.point_mm : point, ventricle->to_base,
                              pose->axes[0]);
    const DiaMap map = dia_map_of(ventricle->tissue);
    DiaRim rim = dia_rim(&map, pose->origin_mm, ventricle->to_base);
    if (rim.flat && dia_vec3_dot(rim.normal, pose->axes[2]) > 0.8)
        return dia_pose_about(rim.centre_mm, rim.normal, pose->axes[0]);
    return dia_pose_about(point, pose->axes[2], pose->axes[0]);
}

/* A wall alone that stands on an axis of its file's own frame was built about that axis, as finite-element
 * meshes are. The supports depend on where the axis meets the base, so it is kept. */
static gboolean pin_to_own_axis(const DiaFit *fit, DiaPose *base)
{
    DiaVec3 middle = middle_of_base(fit);
    for (int axis = 0; axis < 3 && !fit->ventricle->labels.cavity && fit->ventricle->stack_axis < 0; axis++) {
        double cosine = base->axes[2].at[axis];
        DiaVec3 foot = {0};
        foot.at[axis] = dia_vec3_dot(base->origin_mm, base->axes[2]) / cosine;
        if (fabs(cosine) > 0.9999 &&
            dia_vec3_length(dia_vec3_sub(foot, middle)) < 0.4 * (fit->shape.rb - fit->shape.l)) {
            base->origin_mm = foot;
            return TRUE;
        }
    }
    return FALSE;
}

/* Moves the pose, unless it is pinned, onto the parabola through the cavity's centres, and gives the spheroid
 * the rest of it. Each level counts by its radius, so that the narrow apex is still heard. Returns the
 * cavity's depth. */
static double follow_centres(const DiaSamples *samples, double length_mm, gboolean pinned,
                             DiaPlacement *placement, DiaSpheroid *spheroid)
{
    DiaVec3 moments[LEVELS] = {0};
    double amounts[LEVELS] = {0}, depth = 0;
    for (guint b = 0; b < samples->batches->len; b++) {
        const DiaSampleBatch *batch = &g_array_index(samples->batches, DiaSampleBatch, b);
        for (int n = 0; n < batch->count; n++) {
            DiaVec3 at = dia_sample_in_pose(samples, batch, n, placement);
            if (batch->cavity[n] == 0 || at.z > 0)
                continue;
            int level = (int)fmin(-at.z / length_mm * LEVELS, LEVELS - 1);
            moments[level] = dia_vec3_add_scaled(moments[level], batch->cavity[n], at);
            amounts[level] += batch->cavity[n];
            depth = fmax(depth, -at.z);
        }
    }
    const double ridges[3] = {pinned ? 1e9 : 1e-6, 1e-3, 1e-2};
    double line[2][3];
    for (int k = 0; k < 2; k++) {
        DiaSquares parabola = DIA_SQUARES(3);
        for (int i = 0; i < 3; i++)
            dia_squares_add(&parabola, 0, i, 1, &(const double){sqrt(ridges[i])});
        for (int level = 0; level < LEVELS; level++) {
            if (amounts[level] == 0)
                continue;
            DiaVec3 centre = dia_vec3_scale(moments[level], 1 / amounts[level]);
            double weight = pow(amounts[level], 0.25), z = centre.z / length_mm;
            dia_squares_add(&parabola, weight * centre.at[k], 0, 3,
                            (const double[]){weight, weight * z, weight * z * z});
        }
        dia_squares_solve(&parabola);
        memcpy(line[k], parabola.gradient, sizeof line[k]);
    }
    placement->pose.origin_mm = dia_pose_to_patient(&placement->pose, dia_vec3(line[0][0], line[1][0], 0));
    spheroid->lean = dia_vec3_scale(dia_vec3(line[0][1], line[1][1], 0), 1 / length_mm);
    spheroid->bend = dia_vec3_scale(dia_vec3(line[0][2], line[1][2], 0), 1 / (length_mm * length_mm));
    return depth;
}

/* Whether the map is one to one, and its cells square and thick enough for finite elements. */
static gboolean is_sound(const DiaWall *wall, double least_thickness_mm)
{
    const int rings = 24, angles = 36;
    for (int n = 0; n < 2 * rings * angles; n++) {
        int ring = n / 2 / angles;
        DiaWallPoint point = dia_wall_sample(
            wall, (DiaWallCoord){(ring + 0.1) / (rings - 0.9), n % 2, 2 * G_PI * (n / 2 % angles) / angles});
        DiaVec3 across = dia_vec3_cross(dia_vec3_unit(point.d_angle), dia_vec3_unit(point.d_meridian));
        double thickness = dia_vec3_dot(across, point.d_depth);
        if (!(thickness > fmax(LEAST_SQUARENESS * dia_vec3_length(point.d_depth), least_thickness_mm / 2)))
            return FALSE;
    }
    return TRUE;
}

static double cavity_length_mm(const DiaShape *shape)
{
    return dia_shape_base_z_mm(shape) + shape->z - shape->h;
}

/* Pressure rounds a wall, so one that is oval under pressure is far more so unloaded, and folds flat if it is
 * also thin and long. In the chest the right ventricle holds it, which the model lacks. */
static double most_oval_mm(const DiaShape *shape)
{
    return MOST_OVAL * shape->l * (shape->rb - shape->l / 2) / cavity_length_mm(shape);
}

gboolean dia_patient_specific_is_rounded(const DiaFit *fit)
{
    const int rings = 4, angles = 16;
    double amplitude_mm = 0;
    for (int ring = 0; ring < rings; ring++) {
        /* Half of the radius's second harmonic is in the part of x + iy that turns backward. */
        DiaVec3 sum = {0};
        for (int a = 0; a < angles; a++) {
            double angle = 2 * G_PI * a / angles, c = cos(angle), s = sin(angle);
            DiaVec3 at =
                dia_wall_sample(fit->patient_specific.wall, (DiaWallCoord){0.6 + 0.1 * ring, 0.5, angle})
                    .position;
            sum = dia_vec3_add(sum, dia_vec3(at.x * c - at.y * s, at.x * s + at.y * c, 0));
        }
        amplitude_mm += 2 * dia_vec3_length(sum) / (angles * rings);
    }
    return amplitude_mm > 0.9 * most_oval_mm(&fit->shape);
}

DiaFittedWall dia_patient_specific_fit(const DiaFit *fit, const DiaFitSettings *settings)
{
    const DiaShape *shape = &fit->shape;
    g_auto(DiaSamples) samples = dia_samples(fit->ventricle);
    DiaFittedWall fitted = {.placement = fit->symmetric.placement, .septum_rad = fit->symmetric.septum_rad};
    fitted.placement.pose = dia_fit_base_plane(fit, settings);
    DiaSpheroid start = {0};
    double length = cavity_length_mm(shape);
    double depth = follow_centres(&samples, length, pin_to_own_axis(fit, &fitted.placement.pose),
                                  &fitted.placement, &start);
    start.focus_mm =
        fmax(fmin(length, depth + samples.stack.spacing_mm / 2) - FOCUS_DEPTH * (shape->rb - shape->l), 0);
    dia_spheroid_follow(&start, shape);

    DiaSurfaceGoal goal = {.samples = &samples,
                           .placement = &fitted.placement,
                           .volumes = fit->ventricle->volumes,
                           .apex_measured = fit->apex_measured,
                           .least_thickness_mm =
                               fmin(LEAST_THICKNESS * shape->l, fmin(0.7 * shape->h, 3 * samples.size)),
                           .most_oval_mm = most_oval_mm(shape),
                           .stiffness = fit->ventricle->stack_axis < 0 ? 0.5 : 1};
    for (int attempt = 0; attempt < ATTEMPTS && !fitted.wall; attempt++) {
        DiaSpheroid spheroid = start;
        dia_spheroid_fit(&spheroid, &goal);
        fitted.wall = dia_spheroid_wall(&spheroid);
        if (!is_sound(fitted.wall, goal.least_thickness_mm))
            g_clear_pointer(&fitted.wall, dia_wall_unref);
        goal.stiffness *= 3;
    }
    return fitted;
}
