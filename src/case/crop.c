#include "case/crop.h"

#include "case/segment-names.h"
#include "image/resample.h"

#include <string.h>

#define MARGIN_MM 35.0

typedef struct {
    int first[3], end[3];
} Box;

static Box widened(Box box, const DiaGrid *grid)
{
    for (int axis = 0; axis < 3; axis++) {
        int margin = (int)fmin(ceil(MARGIN_MM / dia_grid_spacing_mm(grid, axis)), grid->size[axis]);
        box.first[axis] = MAX(box.first[axis] - margin, 0);
        box.end[axis] = MIN(box.end[axis] + margin, grid->size[axis]);
    }
    return box;
}

static Box label_box(const DiaImage *image)
{
    const int *size = image->grid.size;
    Box box;
    if (dia_image_is_grey(image) || !dia_image_bounds(image, -1, NULL, box.first, box.end))
        return (Box){{0}, {size[0], size[1], size[2]}};
    return widened(box, &image->grid);
}

static Box ventricle_box(const DiaVentricle *ventricle)
{
    const DiaImage *image = ventricle->image;
    const DiaLabelChoice *labels = &ventricle->labels;
    guint8 wanted[DIA_IMAGE_CODES] = {0};
    for (int i = 0; i < labels->wall_count; i++) {
        int label = dia_image_find_label(image, labels->wall[i]);
        for (int code = 1; label && code < image->code_count; code++)
            wanted[code] |= dia_image_code_has(image, code, label);
    }
    Box box;
    return dia_image_bounds(image, -1, wanted, box.first, box.end) ? widened(box, &image->grid)
                                                                   : label_box(image);
}

DiaImage *dia_case_crop_segmentation(const DiaCase *heart)
{
    Box box = label_box(heart->inputs.segmentation);
    DiaImage *part = dia_image_crop(heart->inputs.segmentation, box.first, box.end);
    for (DiaLabel *label = part->labels; label < part->labels + part->label_count; label++) {
        g_autofree char *given = label->name;
        label->name = g_strdup(dia_segment_name_without_identity(given));
    }
    return part;
}

DiaImage *dia_case_crop_grey(const DiaCase *heart, int frame, GError **error)
{
    const DiaImage *labels = heart->inputs.segmentation, *grey = heart->inputs.grey;
    Box box = heart->automatic ? ventricle_box(heart->automatic->ventricle) : label_box(labels);
    DiaGrid part = dia_grid_part(&labels->grid, box.first, box.end);

    /* A cine that the segmentation does not follow frame by frame starts at end-diastole. */
    if (grey->frames != labels->frames)
        frame = 0;
    if (frame >= 0)
        return dia_image_underlay(grey, frame, &labels->grid, &part, error);
    gsize count = dia_grid_count(&part);
    g_autofree float *frames = g_new(float, count * grey->frames);
    for (int i = 0; i < grey->frames; i++) {
        g_autoptr(DiaImage) one = dia_image_underlay(grey, i, &labels->grid, &part, error);
        if (!one)
            return NULL;
        memcpy(frames + i * count, one->grey, count * sizeof *frames);
    }
    return dia_image_new_grey(&part, grey->frames, g_steal_pointer(&frames));
}
