#include "fit/cine.h"

#include "base/error.h"
#include "base/parallel.h"
#include "fit/frame-wall.h"
#include "fit/patient-specific.h"
#include "fit/roles.h"
#include "segmentation/labels.h"

#define POOR_CAVITY_DICE 0.75
#define LEAST_RIGHT_LENGTH 0.4 /* of end-diastole's; ACDC's 50 keep half or more */

DIA_WARNING(frames_fit_poorly,
            "The wall follows end-systole poorly (Dice %.2f for the blood pool), so check the "
            "strains against the pictures.");
DIA_WARNING(right_ventricle_copied, "The right ventricle is the same at end-systole as at end-diastole, as "
                                    "if it were copied, so it has no ejection fraction.");
DIA_WARNING(right_ventricle_undrawn,
            "The right ventricle is drawn in too few slices at end-systole, so it has no ejection fraction.");

static const DiaFitSettings automatic;

static void cine_clear(gpointer data)
{
    DiaCine *cine = data;
    for (DiaFrame *frame = cine->frames; frame < cine->frames + cine->count; frame++) {
        g_clear_pointer(&frame->why_not, dia_message_unref);
        g_clear_pointer(&frame->tissue, dia_image_unref);
        g_clear_pointer(&frame->wall, dia_wall_unref);
        dia_sections_clear(&frame->sections);
    }
    g_free(cine->frames);
    dia_fit_unref(cine->fit);
    dia_messages_clear(&cine->warnings);
}

DiaCine *dia_cine_ref(const DiaCine *cine)
{
    return g_atomic_rc_box_acquire((DiaCine *)cine);
}

void dia_cine_unref(DiaCine *cine)
{
    g_atomic_rc_box_release_full(cine, cine_clear);
}

static gboolean gives_way(const DiaVentricle *named, const DiaFitSettings *settings, const DiaFrames *frames,
                          int larger)
{
    DiaFrameGuide guide = dia_frame_guide(named, settings);
    g_auto(DiaFrameTissue) other = dia_frame_tissue(&guide, larger);
    return !other.fault && !dia_frames_is_early(frames, larger);
}

DiaFit *dia_fit_end_diastole(const DiaImage *image, const DiaFitSettings *settings, const DiaFrames *frames,
                             GError **error)
{
    g_autoptr(DiaFit) fit = dia_fit(image, settings, error);
    if (!fit || settings->frame_set || frames->named_ed == DIA_NO_FRAME ||
        frames->named_ed == fit->ventricle->frame)
        return g_steal_pointer(&fit);
    DiaFitSettings held = *settings;
    held.frame_set = TRUE;
    held.frame = frames->named_ed;
    g_autoptr(DiaFit) named = dia_fit(image, &held, NULL);
    if (named)
        return gives_way(named->ventricle, &held, frames, fit->ventricle->frame) ? g_steal_pointer(&fit)
                                                                                 : g_steal_pointer(&named);
    /* A cavity alone still gives its volume, and the cine then says that the fitted frame is another. */
    DiaFrameGuide guide = dia_frame_guide(fit->ventricle, settings);
    g_auto(DiaFrameTissue) tissue = dia_frame_tissue(&guide, frames->named_ed);
    if (!tissue.fault)
        return g_steal_pointer(&fit);
    return dia_fail_null(error, DIA_ERROR_INPUT,
                         _("The end-diastolic map is unreadable or shows no ventricle, and no other frame "
                           "was taken in its place."));
}

typedef struct {
    DiaCine *cine;
    DiaFrameGuide guide;
    DiaFrameTissue *tissues;
    DiaFrameSurfaces fitted; /* of the fitted frame, which has a wall */
} Job;

static void clean_frame(gsize index, gpointer data)
{
    Job *job = data;
    job->tissues[index] = dia_frame_tissue(&job->guide, (int)index);
}

static double right_ventricle_ml(const DiaImage *image, int frame, const DiaLabelChoice *labels)
{
    int label = dia_image_find_label(image, labels->right_ventricle);
    double ml = label ? dia_image_label_ml(image, label, frame) : 0;
    return ml > 0 ? ml : NAN;
}

/* In layers of voxels. */
static int right_ventricle_length(const DiaCine *cine, int frame)
{
    const DiaVentricle *ventricle = cine->fit->ventricle;
    guint8 wanted[DIA_IMAGE_CODES];
    dia_labels_tissues(ventricle->image, &ventricle->labels, DIA_TISSUE_NONE, wanted);
    for (int code = 0; code < DIA_IMAGE_CODES; code++)
        wanted[code] = wanted[code] == DIA_TISSUE_RIGHT_VENTRICLE;
    int first[3], end[3], axis = dia_nearest_axis(&ventricle->image->grid, ventricle->to_base);
    return dia_image_bounds(ventricle->image, frame, wanted, first, end) ? end[axis] - first[axis] : 0;
}

/* Whoever draws the left ventricle at end-systole may leave the right one as it was, or stop after a few
 * slices. */
static void review_right_ventricle(DiaCine *cine)
{
    double ed_ml = cine->frames[cine->ed].rv_ml, *es_ml = &cine->frames[cine->es].rv_ml;
    if (isnan(ed_ml + *es_ml))
        return;
    if (*es_ml == ed_ml)
        dia_say(&cine->warnings, right_ventricle_copied);
    else if (right_ventricle_length(cine, cine->es) <
             LEAST_RIGHT_LENGTH * right_ventricle_length(cine, cine->ed))
        dia_say(&cine->warnings, right_ventricle_undrawn);
    else
        return;
    *es_ml = NAN;
}

static DiaFrameSurfaces fit_frame(const Job *job, int index)
{
    const DiaCine *cine = job->cine;
    const DiaVentricle *ventricle = cine->fit->ventricle;
    const DiaFrameTissue *found = job->tissues + index;
    gboolean walled = !isnan(found->volumes.wall_ml);
    DiaFrame *frame = cine->frames + index;
    *frame = (DiaFrame){.state = walled ? DIA_FRAME_WHOLE : DIA_FRAME_CAVITY_ONLY,
                        .tissue = dia_image_ref(found->tissue),
                        .volumes = found->volumes,
                        .rv_ml = right_ventricle_ml(ventricle->image, index, &ventricle->labels),
                        .sections = dia_sections(found->tissue, &cine->placement)};
    DiaFrameSurfaces surfaces = dia_frame_surfaces(&frame->sections, frame->volumes);
    if (!walled)
        dia_frame_surfaces_clothe(&surfaces, &job->fitted);
    if (index == cine->ed || index == cine->es)
        dia_sections_square(&frame->sections, &surfaces);
    frame->wall = dia_frame_wall(&surfaces);
    frame->base_z_mm = surfaces.base_mm.z;
    DiaScore score = dia_score_overlap(frame->tissue, &ventricle->image->grid, frame->wall, &cine->placement);
    frame->dice_cavity = score.dice_cavity;
    frame->dice_wall = walled ? score.dice_wall : NAN;
    return surfaces;
}

static void fit_other_frame(gsize index, gpointer data)
{
    const Job *job = data;
    if (job->tissues[index].fault)
        job->cine->frames[index] = (DiaFrame){.state = DIA_FRAME_UNUSABLE,
                                              .why_not = dia_fault_message(job->tissues[index].fault),
                                              .volumes = {NAN, NAN},
                                              .rv_ml = NAN,
                                              .base_z_mm = NAN,
                                              .dice_wall = NAN,
                                              .dice_cavity = NAN};
    else if ((int)index != job->cine->fit->ventricle->frame)
        fit_frame(job, (int)index);
}

DiaCine *dia_cine_fit(const DiaFit *fit, const DiaFitSettings *settings, const DiaFrames *frames)
{
    const DiaImage *image = fit->ventricle->image;
    settings = settings ? settings : &automatic;
    DiaCine *cine = g_atomic_rc_box_new0(DiaCine);
    *cine = (DiaCine){.fit = dia_fit_ref(fit),
                      .count = image->frames,
                      .frames = g_new0(DiaFrame, image->frames),
                      .placement = fit->symmetric.placement,
                      .orientation = dia_fit_orientation(fit)};
    cine->placement.pose = dia_fit_base_plane(fit, settings);
    cine->slice_mm =
        fmax(dia_voxel_extent_mm(&image->grid, cine->placement.pose.axes[2]), image->acquisition.slice_mm);

    g_autofree DiaFrameTissue *tissues = g_new0(DiaFrameTissue, cine->count);
    Job job = {cine, dia_frame_guide(fit->ventricle, settings), tissues};
    dia_parallel_for(cine->count, clean_frame, &job);
    dia_roles_assign(cine, frames ? frames : &DIA_FRAMES_UNNAMED, tissues);
    job.fitted = fit_frame(&job, fit->ventricle->frame);
    dia_parallel_for(cine->count, fit_other_frame, &job);
    if (cine->es != DIA_NO_FRAME && cine->frames[cine->es].dice_cavity < POOR_CAVITY_DICE)
        dia_say(&cine->warnings, frames_fit_poorly, cine->frames[cine->es].dice_cavity);
    if (cine->es != DIA_NO_FRAME)
        review_right_ventricle(cine);
    for (int frame = 0; frame < cine->count; frame++)
        dia_frame_tissue_clear(tissues + frame);
    return cine;
}

DiaFit *dia_cine_frame_fit(const DiaCine *cine, int frame)
{
    const DiaFrame *shown = cine->frames + frame;
    if (shown->state == DIA_FRAME_UNUSABLE)
        return NULL;
    g_autoptr(DiaVentricle) ventricle =
        dia_ventricle_in_frame(cine->fit->ventricle, frame, shown->tissue, shown->volumes);
    const DiaFittedWall fitted = {.wall = shown->wall,
                                  .placement = cine->placement,
                                  .score = {.dice_wall = shown->dice_wall,
                                            .dice_cavity = shown->dice_cavity,
                                            .objective = NAN,
                                            .volumes = shown->volumes},
                                  .septum_rad = cine->orientation.septum_rad};
    return dia_fit_with_wall(cine->fit, ventricle, &fitted);
}
