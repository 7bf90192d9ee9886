#include "fit/fit.h"

#include "base/error.h"
#include "fit/paper.h"
#include "fit/patient-specific.h"
#include "fit/review.h"
#include "io/json.h"
#include "segmentation/map.h"

#define LEAST_DICE 0.4 /* the mean for wall and cavity; below it, the labels are of something else */

DIA_WARNING(no_smooth_3d_wall,
            "No smooth 3D wall follows these labels without folding, so the symmetric wall is kept.");

static void fit_clear(gpointer data)
{
    DiaFit *fit = data;
    dia_ventricle_unref(fit->ventricle);
    g_clear_pointer(&fit->symmetric.wall, dia_wall_unref);
    g_clear_pointer(&fit->patient_specific.wall, dia_wall_unref);
    dia_messages_clear(&fit->warnings);
}

DiaFit *dia_fit_ref(const DiaFit *fit)
{
    return g_atomic_rc_box_acquire((DiaFit *)fit);
}

void dia_fit_unref(DiaFit *fit)
{
    g_atomic_rc_box_release_full(fit, fit_clear);
}

DiaFit *dia_fit_new(const DiaVentricle *ventricle, const DiaShape *shape, const DiaPlacement *placement,
                    double septum_rad)
{
    DiaFit *fit = g_atomic_rc_box_new0(DiaFit);
    fit->ventricle = dia_ventricle_ref(ventricle);
    fit->shape = *shape;
    fit->symmetric = (DiaFittedWall){
        .wall = dia_wall_from_shape(shape), .placement = *placement, .septum_rad = septum_rad};
    fit->symmetric.score = dia_score(ventricle, fit->symmetric.wall, placement);

    return fit;
}

/* Turns the wall so that its angle 0 faces the right ventricle, and returns that angle; NaN if it cannot. */
static double face_septum(DiaPose *pose, const DiaVentricle *ventricle, const DiaFitSettings *settings)
{
    const DiaLandmark *septum = settings->septum.set ? &settings->septum : &ventricle->right_ventricle;
    if (!septum->set)
        return NAN;
    *pose = dia_pose_about(pose->origin_mm, pose->axes[2], dia_vec3_sub(septum->point_mm, pose->origin_mm));
    return 0;
}

static gboolean is_corrected(const DiaFitSettings *settings)
{
    DiaFitSettings plain = {.frame_set = settings->frame_set,
                            .frame = settings->frame,
                            .labels = settings->labels,
                            .anterior = settings->anterior,
                            .objective = settings->objective,
                            .patient_specific = settings->patient_specific};
    return !dia_fit_settings_equal(settings, &plain);
}

static void add_patient_specific(DiaFit *fit, const DiaFitSettings *settings)
{
    fit->patient_specific = dia_patient_specific_fit(fit, settings);
    if (fit->patient_specific.wall)
        fit->patient_specific.score =
            dia_score(fit->ventricle, fit->patient_specific.wall, &fit->patient_specific.placement);
    else
        dia_say(&fit->warnings, no_smooth_3d_wall);
}

DiaFit *dia_fit(const DiaImage *image, const DiaFitSettings *settings, GError **error)
{
    static const DiaFitSettings automatic;
    settings = settings ? settings : &automatic;
    g_autoptr(DiaVentricle) ventricle = dia_ventricle_find(image, settings, error);
    DiaSymmetric symmetric;
    if (!ventricle || !dia_symmetric_fit(ventricle, settings, &symmetric, error))
        return NULL;
    double septum_rad = face_septum(&symmetric.placement.pose, ventricle, settings);
    if (settings->objective == DIA_OBJECTIVE_PAPER)
        dia_paper_fit(ventricle, &symmetric);
    g_autoptr(DiaFit) fit = dia_fit_new(ventricle, &symmetric.shape, &symmetric.placement, septum_rad);
    fit->apex_measured = symmetric.apex_measured;
    fit->anterior = settings->anterior;
    const DiaScore *score = &fit->symmetric.score;

    if ((score->dice_wall + score->dice_cavity) / 2 < LEAST_DICE && !is_corrected(settings))
        return dia_fail_null(error, DIA_ERROR_INPUT,
                             _("Found no ventricle: the labels do not have the shape of one."));
    if (settings->patient_specific)
        add_patient_specific(fit, settings);
    dia_fit_review(fit);
    return g_steal_pointer(&fit);
}

DiaFit *dia_fit_with_shape(const DiaFit *fit, const DiaShape *shape)
{
    DiaFit *changed =
        dia_fit_new(fit->ventricle, shape, &fit->symmetric.placement, fit->symmetric.septum_rad);
    changed->apex_measured = fit->apex_measured;
    changed->anterior = fit->anterior;
    dia_fit_review(changed);
    return changed;
}

DiaFit *dia_fit_with_wall(const DiaFit *fit, const DiaVentricle *ventricle, const DiaFittedWall *fitted)
{
    DiaFit *other = g_atomic_rc_box_new(DiaFit);
    *other = *fit;
    other->ventricle = dia_ventricle_ref(ventricle);
    other->symmetric.wall = dia_wall_ref(fit->symmetric.wall);
    other->patient_specific = *fitted;
    other->patient_specific.wall = dia_wall_ref(fitted->wall);
    other->warnings = (DiaMessages){0};
    return other;
}

DiaImage *dia_fit_mask(const DiaFit *fit)
{
    const DiaFittedWall *best = dia_fit_best(fit);
    DiaMap mask = {fit->ventricle->image->grid};
    mask.codes = dia_wall_voxelise(best->wall, &best->placement, &mask.grid);
    DiaImage *image = dia_map_to_image(&mask, DIA_TISSUE_WALL + 1);
    image->description = "Diastole's model: 1 cavity, 2 wall";
    return image;
}

static json_t *volumes_to_json(const DiaVolumes *volumes)
{
    return json_pack("{so so}", "cavity_ml", dia_json_number(volumes->cavity_ml), "wall_ml",
                     dia_json_number(volumes->wall_ml));
}

static json_t *fitted_to_json(const DiaFittedWall *fitted)
{
    const DiaPose *pose = &fitted->placement.pose;
    json_t *shifts = json_array();
    for (int slice = 0; slice < fitted->placement.slices; slice++)
        json_array_append_new(shifts, dia_json_numbers(fitted->placement.shift_mm[slice].at, 3));
    return json_pack("{so so so so s{so s[ooo]} so}", "objective", dia_json_number(fitted->score.objective),
                     "dice_wall", dia_json_number(fitted->score.dice_wall), "dice_cavity",
                     dia_json_number(fitted->score.dice_cavity), "model",
                     volumes_to_json(&fitted->score.volumes), "pose", "origin_mm",
                     dia_json_numbers(pose->origin_mm.at, 3), "axes", dia_json_numbers(pose->axes[0].at, 3),
                     dia_json_numbers(pose->axes[1].at, 3), dia_json_numbers(pose->axes[2].at, 3),
                     "slice_shifts_mm", shifts);
}

json_t *dia_fit_to_json(const DiaFit *fit)
{
    const DiaVentricle *ventricle = fit->ventricle;
    json_t *json = json_pack("{so so}", "shape",
                             dia_parameters_to_json(dia_shape_parameters, fit->shape.values, DIA_SHAPE_COUNT),
                             "image", volumes_to_json(&ventricle->volumes));
    json_object_update_new(json, fitted_to_json(dia_fit_best(fit)));
    if (fit->patient_specific.wall)
        json_object_set_new(json, "symmetric", fitted_to_json(&fit->symmetric));
    json_object_update_new(
        json, json_pack("{so si sb sb}", "labels", dia_label_choice_to_json(&ventricle->labels), "frame",
                        ventricle->frame, "apex_measured", fit->apex_measured, "poor", fit->poor));
    return json;
}
