#include "fit/outline.h"

#include "base/units.h"
#include "segmentation/map.h"

/* One layer of blocks across the long axis. */
typedef struct {
    double cavity, wall; /* in blocks */
    DiaVec3 moment;
} Layer;

static double filled(const Layer *layer)
{
    return layer->cavity + layer->wall;
}

static GArray *layers_along(const DiaSamples *samples, DiaVec3 up, double spacing_mm, double *bottom_mm)
{
    DiaHeights heights = dia_grid_heights(&samples->blocks, up);
    *bottom_mm = heights.low_mm - dia_vec3_dot(samples->centre_mm, up) - spacing_mm / 2;
    GArray *layers = g_array_new(FALSE, TRUE, sizeof(Layer));
    g_array_set_size(layers, (guint)((heights.high_mm - heights.low_mm) / spacing_mm) + 2);
    for (guint b = 0; b < samples->batches->len; b++) {
        const DiaSampleBatch *batch = &g_array_index(samples->batches, DiaSampleBatch, b);
        for (int n = 0; n < batch->count; n++) {
            if (batch->cavity[n] + batch->wall[n] == 0)
                continue;
            DiaVec3 at = dia_vec3(batch->at_mm[0][n], batch->at_mm[1][n], batch->at_mm[2][n]);
            Layer *layer =
                &g_array_index(layers, Layer, (int)((dia_vec3_dot(at, up) - *bottom_mm) / spacing_mm));
            layer->cavity += batch->cavity[n];
            layer->wall += batch->wall[n];
            layer->moment = dia_vec3_add_scaled(layer->moment, batch->cavity[n] + batch->wall[n], at);
        }
    }
    return layers;
}

DiaOutline dia_outline(const DiaVentricle *ventricle, const DiaSamples *samples)
{
    DiaVec3 up = ventricle->to_base;
    gboolean stack = samples->stack.slices > 0;
    double spacing = stack ? samples->stack.spacing_mm : dia_voxel_extent_mm(&samples->blocks, up),
           bottom = 0;
    g_autoptr(GArray) array = layers_along(samples, up, spacing, &bottom);
    const Layer *layers = &g_array_index(array, Layer, 0);
    Layer all = {0};
    double widest = 0;
    for (guint i = 0; i < array->len; i++) {
        all = (Layer){all.cavity + layers[i].cavity, all.wall + layers[i].wall,
                      dia_vec3_add(all.moment, layers[i].moment)};
        widest = fmax(widest, filled(layers + i));
    }
    int apex = 0, top = (int)array->len - 1;
    while (filled(layers + apex) == 0)
        apex++;
    /* An uneven base ends where it is mostly gone. */
    while (filled(layers + top) <= (stack ? 0.05 : 0.35) * widest)
        top--;

    DiaVec3 centre = dia_vec3_scale(all.moment, 1 / filled(&all));
    DiaOutline outline = {
        dia_pose_about(
            dia_vec3_add_scaled(centre, bottom + (top + 1) * spacing - dia_vec3_dot(centre, up), up), up,
            dia_vec3(1, 0, 0)),
        .radius_mm = sqrt(widest * dia_grid_voxel_ml(&samples->blocks) * DIA_MM3_PER_ML / spacing / G_PI),
        .height_mm = (top + 1 - apex) * spacing,
        .capped = layers[apex].cavity <= (stack ? 0 : 0.05 * layers[apex].wall),
    };
    for (int i = apex; stack && i <= top; i++) {
        if (filled(layers + i) == 0)
            continue;
        DiaVec3 middle = dia_vec3_scale(layers[i].moment, 1 / filled(layers + i)),
                offset = dia_vec3_sub(middle, centre);
        outline.shift_mm[dia_placement_slice(&samples->stack, dia_vec3_add(middle, samples->centre_mm))] =
            dia_vec3_add_scaled(offset, -dia_vec3_dot(offset, up), up);
    }
    return outline;
}
