#include "segmentation/stroke.h"

#include "image/build.h"
#include "segmentation/labels.h"
#include "segmentation/map.h"

#define SPACING_RADII 0.2 /* between the points that are kept */

void dia_stroke_extend(DiaStroke *stroke, DiaVec3 point_mm)
{
    if (stroke->count > 0 && dia_vec3_length(dia_vec3_sub(point_mm, stroke->points_mm[stroke->count - 1])) <
                                 SPACING_RADII * stroke->radius_mm)
        return;
    if (stroke->count == DIA_STROKE_POINTS) {
        stroke->count /= 2;
        for (int i = 1; i < stroke->count; i++)
            stroke->points_mm[i] = stroke->points_mm[2 * i + 1];
    }
    stroke->points_mm[stroke->count++] = point_mm;
}

static gboolean replaces(const DiaStroke *stroke, int tissue)
{
    if (tissue == (int)stroke->tissue)
        return FALSE;
    if (!stroke->pushes)
        return stroke->tissue != DIA_TISSUE_NONE || tissue != DIA_TISSUE_OTHER;
    switch (stroke->tissue) {
    case DIA_TISSUE_CAVITY:
        return tissue == DIA_TISSUE_WALL;
    case DIA_TISSUE_NONE:
        return tissue == DIA_TISSUE_WALL || tissue == DIA_TISSUE_RIGHT_VENTRICLE;
    case DIA_TISSUE_RIGHT_VENTRICLE:
        return tissue != DIA_TISSUE_CAVITY;
    default:
        return TRUE;
    }
}

typedef struct {
    const DiaGrid *grid;
    guint8 *codes;
    const guint8 *tissues; /* of each code */
    guint8 paint;          /* the code of the stroke's tissue */
    gssize gained[DIA_CODES];
    gsize changed;
} Canvas;

static gboolean reaches(const DiaStroke *stroke, DiaVec3 from, DiaVec3 to, double half_slice_mm,
                        DiaVec3 point)
{
    DiaVec3 along = dia_vec3_sub(to, from), offset = dia_vec3_sub(point, from);
    double share = dia_vec3_dot(offset, along) / fmax(dia_vec3_dot(along, along), 1e-12);
    offset = dia_vec3_add_scaled(offset, -CLAMP(share, 0, 1), along);
    double depth = dia_vec3_dot(offset, stroke->normal);
    return fabs(depth) <= half_slice_mm &&
           dia_vec3_dot(offset, offset) - depth * depth <= stroke->radius_mm * stroke->radius_mm;
}

static void paint_between(Canvas *canvas, const DiaStroke *stroke, DiaVec3 from, DiaVec3 to)
{
    const DiaGrid *grid = canvas->grid;
    DiaGridInverse inverse = dia_grid_inverse(grid);
    DiaVec3 a = dia_grid_index(&inverse, from), b = dia_grid_index(&inverse, to);
    double half_slice_mm = 0;
    int first[3], end[3];
    for (int axis = 0; axis < 3; axis++) {
        double reach = stroke->radius_mm * dia_vec3_length(inverse.per_mm[axis]) + 1;
        first[axis] = (int)fmin(fmax(fmin(a.at[axis], b.at[axis]) - reach, 0), grid->size[axis]);
        end[axis] = (int)fmin(fmax(fmax(a.at[axis], b.at[axis]) + reach + 1, 0), grid->size[axis]);
        half_slice_mm = fmax(half_slice_mm, fabs(dia_vec3_dot(grid->step_mm[axis], stroke->normal)) / 2);
    }
    for (int k = first[2]; k < end[2]; k++)
        for (int j = first[1]; j < end[1]; j++)
            for (int i = first[0]; i < end[0]; i++) {
                guint8 *code = &canvas->codes[dia_grid_offset(grid, i, j, k)];
                if (*code == canvas->paint || !replaces(stroke, canvas->tissues[*code]) ||
                    !reaches(stroke, from, to, half_slice_mm, dia_grid_point(grid, i, j, k)))
                    continue;
                canvas->gained[canvas->tissues[*code]]--;
                canvas->gained[stroke->tissue]++;
                canvas->changed++;
                *code = canvas->paint;
            }
}

/* Returns the voxels of all frames. */
static guint8 *paint(Canvas *canvas, const DiaStroke *stroke, const DiaImage *map, int frame)
{
    gsize count = dia_grid_count(&map->grid);
    guint8 *codes = g_memdup2(map->codes, count * map->frames);
    canvas->grid = &map->grid;
    canvas->codes = codes + frame * count;
    for (int i = 0; i < stroke->count; i++)
        paint_between(canvas, stroke, stroke->points_mm[MAX(i - 1, 0)], stroke->points_mm[i]);
    return codes;
}

DiaImage *dia_stroke_preview(const DiaStroke *stroke, const DiaVentricle *ventricle)
{
    static const guint8 themselves[DIA_IMAGE_CODES] = {0, 1, 2, 3};
    Canvas canvas = {.tissues = themselves, .paint = stroke->tissue};
    const DiaImage *tissue = ventricle->tissue;
    return dia_image_new_labels(&tissue->grid, 1, paint(&canvas, stroke, tissue, 0));
}

DiaImage *dia_stroke_paint(const DiaStroke *stroke, const DiaImage *map, int frame,
                           const DiaLabelChoice *labels, double gained_ml[4])
{
    guint8 tissues[DIA_IMAGE_CODES];
    dia_labels_tissues(map, labels, DIA_TISSUE_OTHER, tissues);

    /* In a map of the wall alone, the cavity is the background that the wall encloses. */
    const int values[DIA_TISSUES] = {0, labels->cavity, labels->wall[0], labels->right_ventricle};
    Canvas canvas = {.tissues = tissues, .paint = dia_image_find_label(map, values[stroke->tissue])};
    if (stroke->tissue == DIA_TISSUE_RIGHT_VENTRICLE && !canvas.paint)
        return NULL;
    g_autofree guint8 *codes = paint(&canvas, stroke, map, frame);
    if (!canvas.changed)
        return NULL;
    for (int tissue = 0; tissue < DIA_TISSUES; tissue++)
        gained_ml[tissue] += canvas.gained[tissue] * dia_grid_voxel_ml(&map->grid);
    return dia_image_new_like(map, &map->grid, map->frames, g_steal_pointer(&codes));
}
