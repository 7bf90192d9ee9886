#include "segmentation/ventricle.h"

#include "base/error.h"
#include "base/parallel.h"
#include "segmentation/anterior.h"
#include "segmentation/clean.h"
#include "segmentation/labels.h"
#include "segmentation/tally.h"

#define LEAST_WALL_VOXELS 100
#define MOST_HEART_ML 3000.0 /* cavity and wall together */
#define LEAST_SLICES 3
#define NEARLY_FULL 0.9 /* cleaning does not add more than this leaves to a cavity */

static void ventricle_clear(gpointer data)
{
    DiaVentricle *ventricle = data;
    g_clear_pointer(&ventricle->image, dia_image_unref);
    g_clear_pointer(&ventricle->tissue, dia_image_unref);
    dia_messages_clear(&ventricle->warnings);
}

DiaVentricle *dia_ventricle_ref(const DiaVentricle *ventricle)
{
    return g_atomic_rc_box_acquire((DiaVentricle *)ventricle);
}

void dia_ventricle_unref(DiaVentricle *ventricle)
{
    g_atomic_rc_box_release_full(ventricle, ventricle_clear);
}

static gboolean is_far(const DiaImage *image, const DiaLandmark *landmark)
{
    DiaVec3 corner = dia_grid_point(&image->grid, image->first[0], image->first[1], image->first[2]);
    DiaVec3 diagonal =
        dia_vec3_sub(dia_grid_point(&image->grid, image->end[0], image->end[1], image->end[2]), corner);
    DiaVec3 offset = dia_vec3_sub(landmark->point_mm, dia_vec3_add_scaled(corner, 0.5, diagonal));
    return landmark->set && !(dia_vec3_length(offset) < dia_vec3_length(diagonal));
}

static gboolean check_input(const DiaImage *image, const DiaFitSettings *settings, GError **error)
{
    if (dia_image_is_grey(image))
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("Found no ventricle: this is a grey image, so open its segmentation instead."));
    if (image->counts[dia_labels_fullest_frame(image)][0] == dia_grid_count(&image->grid))
        return dia_fail(error, DIA_ERROR_INPUT, _("Found no ventricle: the segmentation is empty."));
    if (is_far(image, &settings->apex) || is_far(image, &settings->base))
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("The point given for the apex or the base lies far from the heart."));
    if (settings->frame_set && (settings->frame < 0 || settings->frame >= image->frames))
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("There is no frame %d; the frames are numbered from 0 to %d."), settings->frame,
                        image->frames - 1);
    return TRUE;
}

typedef struct {
    const DiaImage *image;
    DiaFitSettings settings;
    double least_ml;               /* as drawn, of a frame that is worth cleaning */
    double *drawn_ml, *cleaned_ml; /* [frame]; the second is NaN until it has been cleaned */
} Cycle;

static void measure_frame(gsize frame, gpointer data)
{
    const Cycle *cycle = data;
    if (!isnan(cycle->cleaned_ml[frame]) ||
        (cycle->drawn_ml[frame] > 0 && cycle->drawn_ml[frame] < cycle->least_ml))
        return;
    g_auto(DiaCleaned) cleaned = dia_clean(cycle->image, (int)frame, &cycle->settings);
    cycle->cleaned_ml[frame] = cleaned.map.codes ? cleaned.volumes.cavity_ml : 0;
}

/* With a wall, and by its cavity once that is cleaned. The second round is for where strays made the first
 * frames seem the largest. A base that is set in one frame does not hold in the others, as the valves move.
 */
static int largest_frame(const DiaImage *image, const DiaLabelChoice *labels)
{
    g_autofree double *drawn_ml = g_new(double, image->frames), *cleaned_ml = g_new(double, image->frames);
    Cycle cycle = {
        .image = image, .settings.labels = *labels, .drawn_ml = drawn_ml, .cleaned_ml = cleaned_ml};
    int cavity = dia_image_find_label(image, labels->cavity), largest = 0;
    for (int frame = 0; frame < image->frames; frame++) {
        drawn_ml[frame] = cavity ? dia_image_label_ml(image, cavity, frame) : 0;
        cleaned_ml[frame] = NAN;
        cycle.least_ml = fmax(cycle.least_ml, NEARLY_FULL * drawn_ml[frame]);
    }
    for (int round = 0; round < 2; round++) {
        dia_parallel_for(image->frames, measure_frame, &cycle);
        for (int frame = image->frames - 1; frame >= 0; frame--)
            if (cleaned_ml[frame] >= cleaned_ml[largest] || isnan(cleaned_ml[largest]))
                largest = frame;
        cycle.least_ml = NEARLY_FULL * cleaned_ml[largest];
    }
    return largest;
}

void dia_ventricle_bounds(const DiaVentricle *ventricle, int first[3], int end[3])
{
    static const guint8 left[DIA_IMAGE_CODES] = {[DIA_TISSUE_CAVITY] = TRUE, [DIA_TISSUE_WALL] = TRUE};
    dia_image_bounds(ventricle->tissue, 0, left, first, end);
}

static gboolean has_shape(const DiaVentricle *ventricle)
{
    int first[3], end[3];
    dia_ventricle_bounds(ventricle, first, end);
    for (int axis = 0; axis < 3; axis++)
        if (end[axis] - first[axis] < LEAST_SLICES)
            return FALSE;
    return ventricle->tissue->counts[0][DIA_TISSUE_WALL] >= LEAST_WALL_VOXELS;
}

static gboolean take_frame(DiaVentricle *ventricle, const DiaFitSettings *settings, GError **error)
{
    g_auto(DiaCleaned) cleaned = dia_clean(ventricle->image, ventricle->frame, settings);
    if (cleaned.one_slice || (ventricle->image->grid.size[2] == 1 && ventricle->image->frames > 1))
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("This is one slice through time, and not a stack of slices: it ends as it begins. "
                          "A ventricle needs the slices from base to apex."));
    if (cleaned.in_pieces)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("Found no ventricle in one piece: too many slices are missing from the middle, or "
                          "two structures share its labels."));
    if (!cleaned.map.codes && settings->base.set)
        return dia_fail(error, DIA_ERROR_INPUT, _("The base plane leaves none of the ventricle below it."));
    if (!cleaned.map.codes && ventricle->image->frames == 1)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("Found no ventricle: no label forms a wall around a blood pool, and the left "
                          "ventricle's muscle must be segmented."));
    if (!cleaned.map.codes)
        return dia_fail(error, DIA_ERROR_INPUT, _("Found no ventricle in frame %d."), ventricle->frame);
    double heart_ml = cleaned.volumes.cavity_ml + cleaned.volumes.wall_ml;
    if (heart_ml > MOST_HEART_ML)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("Found no ventricle: the only hollow shape is far too large at %.0f mL, unless the "
                          "file's voxel size is wrong."),
                        heart_ml);
    if (cleaned.axis.round && !settings->apex.set)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("Found no ventricle: the labels form a closed ball, with neither base nor apex."));
    dia_messages_extend(&ventricle->warnings, &cleaned.warnings);
    ventricle->volumes = cleaned.volumes;
    ventricle->stack_axis = cleaned.axis.stack_axis;
    ventricle->to_base = cleaned.axis.to_base;

    DiaVec3 right = dia_map_centre(&cleaned.map, 1 << DIA_TISSUE_RIGHT_VENTRICLE);
    if (isfinite(right.x)) {
        ventricle->right_ventricle = (DiaLandmark){TRUE, right};
        ventricle->anterior = dia_map_anterior(&cleaned.map, ventricle->to_base, right);
    }
    ventricle->tissue = dia_map_to_image(&cleaned.map, DIA_TISSUES);
    return has_shape(ventricle) ||
           dia_fail(
               error, DIA_ERROR_INPUT,
               _("Found no ventricle: the labels cover too few slices or voxels to give one its shape."));
}

DiaVentricle *dia_ventricle_find(const DiaImage *image, const DiaFitSettings *settings, GError **error)
{
    DiaFitSettings complete = settings ? *settings : (DiaFitSettings){0};
    if (!check_input(image, &complete, error) ||
        !dia_labels_choose(image, dia_labels_fullest_frame(image), &complete.labels, error))
        return NULL;
    g_autoptr(DiaVentricle) ventricle = g_atomic_rc_box_new0(DiaVentricle);
    ventricle->image = dia_image_ref(image);
    ventricle->labels = complete.labels;
    if (complete.frame_set)
        ventricle->frame = complete.frame;
    else if (image->frames > 1)
        ventricle->frame = largest_frame(image, &complete.labels);
    return take_frame(ventricle, &complete, error) ? g_steal_pointer(&ventricle) : NULL;
}

DiaVentricle *dia_ventricle_in_frame(const DiaVentricle *ventricle, int frame, const DiaImage *tissue,
                                     DiaVolumes volumes)
{
    DiaVentricle *other = g_atomic_rc_box_new(DiaVentricle);
    *other = *ventricle;
    other->image = dia_image_ref(ventricle->image);
    other->frame = frame;
    other->tissue = dia_image_ref(tissue);
    other->volumes = volumes;
    other->warnings = (DiaMessages){0};
    return other;
}
