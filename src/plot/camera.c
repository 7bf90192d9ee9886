#include "plot/camera.h"

typedef struct {
    DiaVec3 low, high;
} Box;

static void include(Box *box, const DiaSurface *surface)
{
    for (gsize i = 0; surface && i < surface->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++) {
            box->low.at[axis] = fmin(box->low.at[axis], surface->vertices[i].position_mm[axis]);
            box->high.at[axis] = fmax(box->high.at[axis], surface->vertices[i].position_mm[axis]);
        }
}

/* Each fit has its own origin along the axis, and the camera stays with the heart. */
static void follow_segmentation(DiaFraming *framing, const Box *box)
{
    double middle_mm = (box->low.z + box->high.z) / 2, shift_mm = middle_mm - framing->segmentation_z_mm;
    framing->centre_mm.z += isnan(shift_mm) ? 0 : shift_mm;
    framing->segmentation_z_mm = middle_mm;
}

void dia_framing_update(DiaFraming *framing, const DiaScene *scene, const DiaFilling *filling,
                        const DiaSurface *segmentation)
{
    Box box = {dia_vec3(NAN, NAN, NAN), dia_vec3(NAN, NAN, NAN)};
    include(&box, segmentation);
    follow_segmentation(framing, &box);
    include(&box, scene->wall);
    if (!framing->radius_mm && filling) {
        DiaScene full = dia_scene_new(&(DiaSceneRequest){NULL, filling, DIA_MAX_MMHG, DIA_NO_FIELD});
        include(&box, full.wall);
        dia_scene_clear(&full);
    }
    double reach = fmax(fmax(-box.low.x, box.high.x), fmax(-box.low.y, box.high.y));
    double radius = hypot(reach, (box.high.z - box.low.z) / 2);
    if (isnan(radius))
        return;
    if (!framing->radius_mm) {
        /* Seen from above, the base's far rim is the top. */
        framing->centre_mm = dia_vec3(0, 0, (box.low.z + box.high.z) / 2 + 0.09 * radius);
        framing->radius_mm = 1.03 * radius;
        framing->reach_mm = 1.25 * reach;
    }
    double furthest = fmax(box.high.z - framing->centre_mm.z, framing->centre_mm.z - box.low.z);
    framing->radius_mm = fmax(framing->radius_mm, 0.9 * hypot(reach, furthest));
    framing->reach_mm = fmax(framing->reach_mm, 1.05 * reach);
}
