#include "mechanics/filling.h"

#include "base/error.h"
#include "mechanics/inflation.h"

static gboolean check_pressure(double pressure_mmhg, GError **error)
{
    return (pressure_mmhg >= 0 && pressure_mmhg <= DIA_MAX_MMHG) ||
           dia_fail(error, DIA_ERROR_INPUT, _("The pressure is %g mmHg, but must be between 0 and %g mmHg."),
                    pressure_mmhg, DIA_MAX_MMHG);
}

DiaFilling *dia_filling_solve(const DiaFillingProblem *problem, DiaProgress *progress, GError **error)
{
    if (!check_pressure(problem->imaged_mmhg, error) || !check_pressure(problem->max_mmhg, error) ||
        !dia_material_check(&problem->material, error) ||
        !dia_parameters_check(dia_fibres_parameters, problem->fibres.values, DIA_FIBRES_COUNT, error))
        return NULL;
    return dia_inflate(problem, &(DiaInflation){DIA_BASE_SLIDES}, progress, error);
}

DiaFilling *dia_filling_ref(const DiaFilling *filling)
{
    return g_atomic_rc_box_acquire((DiaFilling *)filling);
}

static void clear_filling(gpointer data)
{
    DiaFilling *filling = data;
    dia_wall_unref((DiaWall *)filling->problem.wall);
    dia_wall_unref(filling->unloaded);
    dia_track_clear(&filling->track);
    g_free(filling->derivatives);
}

void dia_filling_unref(DiaFilling *filling)
{
    g_atomic_rc_box_release_full(filling, clear_filling);
}

const DiaFillingProblem *dia_filling_problem(const DiaFilling *filling)
{
    return &filling->problem;
}

const DiaLaw *dia_filling_law(const DiaFilling *filling)
{
    return &filling->law;
}

const DiaWall *dia_filling_unloaded(const DiaFilling *filling)
{
    return filling->unloaded;
}

static double level_at(const DiaFilling *filling, double pressure_mmhg)
{
    return dia_track_level(&filling->track, CLAMP(pressure_mmhg, 0, filling->problem.max_mmhg));
}

double dia_filling_volume_ml(const DiaFilling *filling, double pressure_mmhg)
{
    return dia_track_volume(&filling->track, level_at(filling, pressure_mmhg), NULL);
}

double dia_filling_pressure_mmhg(const DiaFilling *filling, double volume_ml)
{
    const DiaTrack *track = &filling->track;
    const DiaStation *first = track->stations, *last = first + track->count - 1;
    if (!(volume_ml >= first->volume && volume_ml <= last->volume))
        return NAN;
    double low = 0, high = last->level;
    for (int i = 0; i < 48; i++) {
        double middle = (low + high) / 2;
        *(dia_track_volume(track, middle, NULL) < volume_ml ? &low : &high) = middle;
    }
    return dia_track_load(track, low);
}

double dia_filling_stiffness(const DiaFilling *filling, double pressure_mmhg)
{
    double level = level_at(filling, pressure_mmhg), rate = 0;
    dia_track_volume(&filling->track, level, &rate);
    return filling->track.load_scale * exp(level) / rate;
}

void dia_filling_curve(const DiaFilling *filling, double last_mmhg, int steps, double *pressure_mmhg,
                       double *volume_ml)
{
    for (int i = 0; i <= steps; i++) {
        pressure_mmhg[i] = last_mmhg * i / steps;
        volume_ml[i] = dia_filling_volume_ml(filling, pressure_mmhg[i]);
    }
}

void dia_filling_state(const DiaFilling *filling, double pressure_mmhg, double *state)
{
    dia_track_state(&filling->track, level_at(filling, pressure_mmhg), state, NULL);
}

DiaWall *dia_filling_wall(const DiaFilling *filling, double pressure_mmhg)
{
    g_autofree double *state = g_new(double, filling->track.size);
    dia_filling_state(filling, pressure_mmhg, state);
    return dia_wall_from_points(&filling->unloaded->layout, state);
}
