/* A heart's first beat: what is not known of its circulation is chosen to suit it. */
#include "circulation/heartbeat-private.h"

#include "circulation/review.h"

#include <math.h>

#define RESTING_MEAN_MMHG 100 /* the most, in the arteries */
#define USUAL_MEAN_MMHG 93.0
#define MISSED 0.005
#define LEAST_ASSUMED_KPA 10
#define SMALL_ADULT_ML 90
#define LEAST_MEAN_MMHG 85
#define MOST_RESIZINGS 6

DIA_NOTE(beat_small_body, "This ventricle is too small for an average adult, so the circulation was scaled "
                          "to %.2g times that size. Its timing was not.");
DIA_NOTE(beat_tension_lowered,
         "Healthy muscle in so large a ventricle would pump more than a resting body takes, "
         "so a contractility of %.0f kPa was assumed.");
DIA_NOTE(beat_tension_fitted,
         "The contractility is that which empties the ventricle as imaged, against an assumed "
         "mean pressure of %.0f mmHg.");
DIA_WARNING(beat_esv_missed,
            "No contractility empties this ventricle to the imaged %.3g mL; it empties to %.3g mL.");
DIA_WARNING(beat_edv_missed,
            "No volume of blood makes this heart end diastole at %.3g mL; it ends at %.3g mL.");

DiaBeatStart dia_beat_start_assumed(const DiaFilling *filling)
{
    double edv_ml = dia_end_diastolic_ml(filling);
    return (DiaBeatStart){
        .filling = filling,
        .circulation = dia_circulation_scaled(&dia_circulation_default, fmin(edv_ml / SMALL_ADULT_ML, 1)),
        .edv_ml = edv_ml,
        .size_assumed = TRUE,
        .tension_assumed = TRUE};
}

/* Shrinks the body until this ventricle, with healthy muscle at a resting rate, keeps its pressure up. */
static gboolean choose_size(DiaHeartbeat *heartbeat, DiaAim filling, DiaProgress *progress, GError **error)
{
    DiaCirculation *circulation = &heartbeat->settings.circulation, given = *circulation;
    circulation->tension_kpa = dia_circulation_default.tension_kpa;
    circulation->heart_rate = dia_circulation_default.heart_rate;
    for (int round = 0; round < MOST_RESIZINGS; round++) {
        if (!dia_heartbeat_solve(heartbeat, &filling, 1, progress, error))
            return FALSE;
        double share = heartbeat->beat.summary.mean_arterial_mmhg / LEAST_MEAN_MMHG;
        if (share > 1 - MISSED)
            break;
        *circulation = dia_circulation_scaled(circulation, fmax(share, 0.5));
    }
    circulation->tension_kpa = given.tension_kpa;
    circulation->heart_rate = given.heart_rate;
    if (circulation->body_size < 1)
        dia_say(&heartbeat->assumptions, beat_small_body, circulation->body_size);
    return TRUE;
}

static gboolean lower_tension(DiaHeartbeat *heartbeat, DiaAim filling, DiaProgress *progress, GError **error)
{
    DiaAim aims[] = {filling,
                     {DIA_CIRCULATION_TENSION, DIA_BEAT_MEAN_ARTERIAL, RESTING_MEAN_MMHG,
                      .low = LEAST_ASSUMED_KPA, .high = heartbeat->settings.circulation.tension_kpa}};
    if (!dia_heartbeat_solve(heartbeat, aims, G_N_ELEMENTS(aims), progress, error))
        return FALSE;
    dia_say(&heartbeat->assumptions, beat_tension_lowered, heartbeat->settings.circulation.tension_kpa);
    return TRUE;
}

static gboolean empty_as_imaged(DiaHeartbeat *heartbeat, DiaAim filling, double esv_ml, DiaProgress *progress,
                                GError **error)
{
    DiaAim aims[] = {filling,
                     {DIA_CIRCULATION_RESISTANCE, DIA_BEAT_MEAN_ARTERIAL, USUAL_MEAN_MMHG},
                     {DIA_CIRCULATION_TENSION, DIA_BEAT_ESV, esv_ml, .low = LEAST_ASSUMED_KPA,
                      .high = heartbeat->range.max_tension_kpa}};
    if (!dia_heartbeat_solve(heartbeat, aims, G_N_ELEMENTS(aims), progress, error))
        return FALSE;
    if (fabs(heartbeat->beat.summary.esv_ml / esv_ml - 1) < MISSED) {
        dia_say(&heartbeat->assumptions, beat_tension_fitted, USUAL_MEAN_MMHG);
        return TRUE;
    }
    /* The compromise between the three is dropped for the two that can be met. */
    if (!dia_heartbeat_solve(heartbeat, aims, 2, progress, error))
        return FALSE;
    dia_say(&heartbeat->assumptions, beat_esv_missed, esv_ml, heartbeat->beat.summary.esv_ml);
    return TRUE;
}

static gboolean choose_tension(DiaHeartbeat *heartbeat, const DiaBeatStart *start, DiaAim filling,
                               DiaProgress *progress, GError **error)
{
    if (start->esv_ml > 0)
        return empty_as_imaged(heartbeat, filling, start->esv_ml, progress, error);
    return heartbeat->beat.summary.mean_arterial_mmhg <= RESTING_MEAN_MMHG ||
           lower_tension(heartbeat, filling, progress, error);
}

DiaHeartbeat *dia_heartbeat_new(const DiaBeatStart *start, DiaProgress *progress, GError **error)
{
    g_autoptr(DiaHeartbeat) heartbeat = g_atomic_rc_box_new0(DiaHeartbeat);
    heartbeat->original = dia_filling_ref(start->filling);
    heartbeat->settings = (DiaBeatSettings){{DIA_NOT_REMODELLED, start->circulation}};
    heartbeat->trabecular_share = start->trabecular_share;
    heartbeat->outside_mmhg = start->outside_mmhg;
    heartbeat->open_ml = dia_end_diastolic_ml(start->filling);
    if (start->messages)
        dia_messages_extend(&heartbeat->assumptions, start->messages);
    const DiaBeatSummary *summary = &heartbeat->beat.summary;
    DiaAim filling = {DIA_CIRCULATION_BLOOD, DIA_BEAT_EDV, start->edv_ml};
    if ((start->size_assumed && !choose_size(heartbeat, filling, progress, error)) ||
        !dia_heartbeat_solve(heartbeat, &filling, start->edv_ml > 0, progress, error) ||
        (start->tension_assumed && start->edv_ml > 0 &&
         !choose_tension(heartbeat, start, filling, progress, error)) ||
        !dia_heartbeat_refine(heartbeat, &filling, start->edv_ml > 0, progress, error))
        return NULL;
    if (start->edv_ml > 0 && fabs(summary->edv_ml / start->edv_ml - 1) > MISSED)
        dia_say(&heartbeat->assumptions, beat_edv_missed, start->edv_ml, summary->edv_ml);
    dia_beat_review(&heartbeat->beat, &heartbeat->warnings);
    return g_steal_pointer(&heartbeat);
}

DiaHeartbeat *dia_heartbeat_healthy(DiaProgress *progress, GError **error)
{
    g_autoptr(DiaWall) wall = dia_wall_from_shape(&dia_shape_ideal);
    g_autoptr(DiaFilling) filling = dia_filling_solve(
        &(DiaFillingProblem){.wall = wall,
                             .imaged_mmhg = DIA_USUAL_EDP_MMHG,
                             .tissue = dia_tissue_muscle(&dia_material_sets[DIA_SET_TYPICAL].material),
                             .fibres = dia_fibres_default},
        progress, error);
    if (!filling)
        return NULL;
    DiaBeatStart start = dia_beat_start_assumed(filling);
    return dia_heartbeat_new(&start, progress, error);
}
