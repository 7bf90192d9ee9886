#include "circulation/heartbeat-private.h"

#include "base/error.h"
#include "circulation/measure.h"
#include "circulation/review.h"

#include <math.h>

#define TENSION_HEADROOM 1.1
#define WIDE_RELAXED_MMHG 150
#define WIDE_LEAST_SHARE 0.7
/* Of the volume, at the moments that are checked; others may have a little more. */
#define MOST_ERROR 0.0042

double dia_end_diastolic_ml(const DiaFilling *filling)
{
    return dia_filling_volume_ml(filling, dia_filling_problem(filling)->imaged_mmhg ?: DIA_USUAL_EDP_MMHG);
}

DiaHeartbeat *dia_heartbeat_ref(const DiaHeartbeat *heartbeat)
{
    return g_atomic_rc_box_acquire((DiaHeartbeat *)heartbeat);
}

static void clear(gpointer data)
{
    DiaHeartbeat *heartbeat = data;
    dia_filling_unref(heartbeat->original);
    g_clear_pointer(&heartbeat->surface, dia_state_surface_unref);
    dia_messages_clear(&heartbeat->assumptions);
    dia_messages_clear(&heartbeat->warnings);
}

void dia_heartbeat_unref(DiaHeartbeat *heartbeat)
{
    if (heartbeat)
        g_atomic_rc_box_release_full(heartbeat, clear);
}

double dia_heartbeat_enclosed_ml(const DiaHeartbeat *heartbeat, double blood_ml)
{
    return blood_ml + heartbeat->trabecular_share * (heartbeat->open_ml - blood_ml);
}

static double chamber_mmhg(gconstpointer data, double volume_ml, double tension_kpa)
{
    const DiaHeartbeat *heartbeat = data;
    return heartbeat->outside_mmhg +
           dia_state_surface_pressure(heartbeat->surface, dia_heartbeat_enclosed_ml(heartbeat, volume_ml),
                                      tension_kpa)
               .mmhg;
}

DiaChamber dia_heartbeat_chamber(const DiaHeartbeat *heartbeat)
{
    return (DiaChamber){chamber_mmhg, heartbeat};
}

gboolean dia_heartbeat_covers(const DiaHeartbeat *heartbeat, const DiaBeat *beat)
{
    for (int i = 0; i < DIA_BEAT_STEPS; i++)
        if (!dia_state_surface_covers(heartbeat->surface,
                                      dia_heartbeat_enclosed_ml(heartbeat, beat->volume_ml[i]),
                                      beat->tension_kpa[i]))
            return FALSE;
    return TRUE;
}

/* The wall that its settings make: that of the surface that it has, if any. */
static DiaFilling *filling_of(const DiaHeartbeat *heartbeat, DiaProgress *progress, GError **error)
{
    if (heartbeat->surface)
        return dia_filling_ref(dia_state_surface_filling(heartbeat->surface));
    if (dia_remodelling_equal(&heartbeat->settings.wall, &DIA_NOT_REMODELLED))
        return dia_filling_ref(heartbeat->original);
    return dia_filling_remodelled(heartbeat->original, &heartbeat->settings.wall, 0, progress, error);
}

static gboolean solve_surface(DiaHeartbeat *heartbeat, DiaProgress *progress, GError **error)
{
    g_autoptr(DiaFilling) filling = filling_of(heartbeat, progress, error);
    g_clear_pointer(&heartbeat->surface, dia_state_surface_unref);
    heartbeat->surface =
        filling ? dia_state_surface_solve(filling, &heartbeat->range, progress, error) : NULL;
    return heartbeat->surface != NULL;
}

static gboolean solve_beat(DiaHeartbeat *heartbeat, const DiaAim *aims, int count, GError **error)
{
    DiaChamber chamber = dia_heartbeat_chamber(heartbeat);
    DiaCirculation *circulation = &heartbeat->settings.circulation;
    if (count ? !dia_beat_aim(&chamber, circulation, aims, count, &heartbeat->beat, error)
              : !dia_beat_solve(&chamber, circulation, &heartbeat->beat, error))
        return FALSE;
    *circulation = heartbeat->beat.circulation;
    for (int i = 0; i < DIA_BEAT_SAMPLES; i++)
        heartbeat->beat.wall_mmhg[i] -= heartbeat->outside_mmhg;
    return TRUE;
}

static gboolean overfills(const DiaHeartbeat *heartbeat)
{
    return !dia_state_surface_covers(heartbeat->surface,
                                     dia_heartbeat_enclosed_ml(heartbeat, heartbeat->beat.summary.edv_ml), 0);
}

/* A beat that strays from the usual range of states gets one wider surface before it is refused. */
gboolean dia_heartbeat_solve(DiaHeartbeat *heartbeat, const DiaAim *aims, int count, DiaProgress *progress,
                             GError **error)
{
    const DiaCirculation *circulation = &heartbeat->settings.circulation;
    if (!dia_parameters_check(dia_circulation_parameters, circulation->values, DIA_CIRCULATION_COUNT, error))
        return FALSE;
    gboolean too_strong = circulation->tension_kpa > heartbeat->range.max_tension_kpa;
    if (too_strong || !heartbeat->surface) {
        heartbeat->range.max_tension_kpa =
            fmax(dia_circulation_parameters[DIA_CIRCULATION_TENSION].slider_high,
                 circulation->tension_kpa * TENSION_HEADROOM);
        if (!solve_surface(heartbeat, progress, error))
            return FALSE;
    }
    if (!solve_beat(heartbeat, aims, count, error))
        return FALSE;
    if (dia_heartbeat_covers(heartbeat, &heartbeat->beat))
        return TRUE;
    heartbeat->range.max_relaxed_mmhg = WIDE_RELAXED_MMHG;
    if (!overfills(heartbeat))
        heartbeat->range.min_ml =
            WIDE_LEAST_SHARE * fmax(dia_heartbeat_enclosed_ml(heartbeat, heartbeat->beat.summary.esv_ml),
                                    0.05 * heartbeat->beat.summary.edv_ml);
    if (!solve_surface(heartbeat, progress, error) || !solve_beat(heartbeat, aims, count, error))
        return FALSE;
    return dia_heartbeat_covers(heartbeat, &heartbeat->beat) ||
           dia_fail(
               error, DIA_ERROR_NO_SOLUTION, "%s",
               overfills(heartbeat)
                   ? _("No heart could sustain this: the ventricle would fill beyond what its wall can bear.")
                   : _("No heart could sustain this: the ventricle would empty until its wall collapses."));
}

/* A beat is furthest from a direct solve as it starts to fill: the wall is then soft, and the last of the
 * tension holds it in. */
static gboolean is_coarse(const DiaHeartbeat *heartbeat)
{
    const DiaBeat *beat = &heartbeat->beat;
    if (heartbeat->range.fine || isnan(beat->mitral_opens_s))
        return FALSE;
    static const double shares[] = {0.83, 0.96, 1.04, 1.09}; /* of the unloaded volume */
    double unloaded_ml = dia_filling_volume_ml(dia_state_surface_filling(heartbeat->surface), 0);
    gsize next = 0;
    for (int i = (int)(beat->mitral_opens_s / beat->time_s[1]); i < DIA_BEAT_STEPS; i++) {
        double volume_ml = dia_heartbeat_enclosed_ml(heartbeat, beat->volume_ml[i]);
        gsize before = next;
        while (next < G_N_ELEMENTS(shares) && volume_ml >= shares[next] * unloaded_ml)
            next++;
        if (next > before &&
            dia_state_surface_error(heartbeat->surface, volume_ml, beat->tension_kpa[i]) > MOST_ERROR)
            return TRUE;
    }
    return FALSE;
}

gboolean dia_heartbeat_refine(DiaHeartbeat *heartbeat, const DiaAim *aims, int count, DiaProgress *progress,
                              GError **error)
{
    if (!is_coarse(heartbeat))
        return TRUE;
    heartbeat->range.fine = TRUE;
    return solve_surface(heartbeat, progress, error) &&
           dia_heartbeat_solve(heartbeat, aims, count, progress, error);
}

DiaHeartbeat *dia_heartbeat_aim(const DiaHeartbeat *from, const DiaBeatSettings *settings, const DiaAim *aims,
                                int count, DiaProgress *progress, GError **error)
{
    g_autoptr(DiaHeartbeat) heartbeat = g_atomic_rc_box_new0(DiaHeartbeat);
    heartbeat->original = dia_filling_ref(from->original);
    heartbeat->settings = *settings;
    heartbeat->beat = from->beat;
    dia_messages_extend(&heartbeat->assumptions, &from->assumptions);
    heartbeat->trabecular_share = from->trabecular_share;
    heartbeat->outside_mmhg = from->outside_mmhg;
    heartbeat->open_ml = dia_end_diastolic_ml(from->original) * pow(settings->wall.dilation, 3);
    if (dia_remodelling_equal(&settings->wall, &from->settings.wall)) {
        heartbeat->surface = dia_state_surface_ref(from->surface);
        heartbeat->range = from->range;
    }
    if (!dia_heartbeat_solve(heartbeat, aims, count, progress, error) ||
        !dia_heartbeat_refine(heartbeat, aims, count, progress, error))
        return NULL;
    dia_beat_review(&heartbeat->beat, &heartbeat->warnings);
    return g_steal_pointer(&heartbeat);
}

DiaHeartbeat *dia_heartbeat_change(const DiaHeartbeat *from, const DiaBeatSettings *settings,
                                   DiaProgress *progress, GError **error)
{
    return dia_heartbeat_aim(from, settings, NULL, 0, progress, error);
}

static double enclosed_at_ml(const DiaHeartbeat *heartbeat, double time_s)
{
    return dia_heartbeat_enclosed_ml(heartbeat,
                                     dia_beat_at(&heartbeat->beat, heartbeat->beat.volume_ml, time_s));
}

DiaWall *dia_heartbeat_wall(const DiaHeartbeat *heartbeat, double time_s)
{
    return dia_state_surface_wall(heartbeat->surface, enclosed_at_ml(heartbeat, time_s),
                                  dia_beat_at(&heartbeat->beat, heartbeat->beat.tension_kpa, time_s));
}

DiaState *dia_heartbeat_state(const DiaHeartbeat *heartbeat, double time_s)
{
    return dia_state_surface_state(heartbeat->surface, enclosed_at_ml(heartbeat, time_s),
                                   dia_beat_at(&heartbeat->beat, heartbeat->beat.tension_kpa, time_s));
}
