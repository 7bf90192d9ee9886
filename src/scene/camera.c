#include "scene/camera.h"

typedef struct {
    DiaVec3 low, high;
} Box;

static void include(Box *box, const DiaScene *scene)
{
    for (const DiaSceneMesh *mesh = scene->parts; mesh <= scene->parts + DIA_SCENE_RIGHT_VENTRICLE; mesh++)
        for (guint i = 0; mesh->vertices && i < mesh->vertices->len; i++)
            for (int axis = 0; axis < 3; axis++) {
                double mm = g_array_index(mesh->vertices, DiaSceneVertex, i).position_mm[axis];
                box->low.at[axis] = mm < box->low.at[axis] ? mm : box->low.at[axis];
                box->high.at[axis] = mm > box->high.at[axis] ? mm : box->high.at[axis];
            }
}

/* Each fit has its own origin along the axis, and the camera stays with the heart. */
static void follow_image(DiaFraming *framing, const DiaSlice *patient)
{
    const DiaFit *fit = dia_slice_anchor(patient);
    double middle_mm = NAN;
    if (fit) {
        const DiaGrid *grid = &fit->ventricle->tissue->grid;
        DiaVec3 middle = dia_grid_point(grid, grid->size[0] / 2.0, grid->size[1] / 2.0, grid->size[2] / 2.0);
        middle_mm = dia_pose_to_wall(&dia_fit_best(patient->fit ?: fit)->placement.pose, middle).z;
    }
    double shift_mm = middle_mm - framing->image_z_mm;
    framing->centre_mm.z += isnan(shift_mm) ? 0 : shift_mm;
    framing->image_z_mm = middle_mm;
}

void dia_framing_update(DiaFraming *framing, const DiaScene *scene, const DiaSceneRequest *request)
{
    Box box = {dia_vec3(INFINITY, INFINITY, INFINITY), dia_vec3(-INFINITY, -INFINITY, -INFINITY)};
    follow_image(framing, &request->patient);
    include(&box, scene);
    if (box.low.x > box.high.x)
        return;
    gboolean first = !framing->radius_mm;
    if (first) {
        DiaSceneRequest whole = {.subject = dia_subject_filled(&request->subject), .field = DIA_NO_FIELD};
        g_auto(DiaScene) filled = dia_scene_new(&whole);
        include(&box, &filled);
        framing->centre_mm = dia_vec3((box.low.x + box.high.x) / 2, 0, (box.low.z + box.high.z) / 2);
    }
    DiaVec3 below = dia_vec3_sub(framing->centre_mm, box.low),
            above = dia_vec3_sub(box.high, framing->centre_mm);
    double reach = fmax(fmax(below.x, above.x), fmax(below.y, above.y));
    double radius = hypot(fmin(below.y, reach), fmax(below.z, above.z));
    if (first) /* seen from above, the base's far rim is the top */
        framing->centre_mm.z += 0.09 * radius;
    framing->radius_mm = fmax(framing->radius_mm, (first ? 1.05 : 0.9) * radius);
    framing->reach_mm = fmax(framing->reach_mm, (first ? 1.25 : 1.05) * reach);
}

void dia_camera_axes(const DiaCamera *camera, DiaVec3 axes[3])
{
    double level = cos(camera->elevation_rad);
    axes[0] = dia_vec3(-sin(camera->azimuth_rad), cos(camera->azimuth_rad), 0);
    axes[2] = dia_vec3(level * cos(camera->azimuth_rad), level * sin(camera->azimuth_rad),
                       sin(camera->elevation_rad));
    axes[1] = dia_vec3_cross(axes[2], axes[0]);
}

double dia_camera_pixels_per_mm(const DiaCamera *camera, double width, double height)
{
    return camera->zoom * fmin(width / camera->framing.reach_mm, height / camera->framing.radius_mm) / 2;
}
