#include "mechanics/filling.h"

#include "mechanics/derivatives.h"
#include "mechanics/resolution.h"
#include "numerics/root.h"

#include <math.h>

struct DiaFilling {
    DiaFillingProblem problem; /* owns its wall */
    DiaSolution *curve;        /* its t is the size of the pressure */
    DiaSolution *unloading;    /* the passive filling that landed on the image; that may be the curve */

    /* [station]: d volume / d log(parameter); NULL unless asked for. */
    double (*derivatives)[DIA_MAX_TISSUE_PARAMETERS];
};

static void find_derivatives(DiaFilling *filling)
{
    const DiaSolution *curve = filling->curve;
    const DiaWallLayout *layout = &curve->body.unloaded->layout;
    g_autoptr(DiaNudges) nudges =
        dia_nudges_new(filling->unloading, filling->problem.wall, filling->problem.imaged_mmhg);
    dia_nudges_resample(nudges, layout);
    g_autoptr(DiaSolver) solver = dia_solver_acquire(layout, &curve->body);
    dia_system_set_loading(solver->system, &curve->loading);
    filling->derivatives = g_malloc_n(curve->track.count, sizeof *filling->derivatives);
    for (int station = 0; station < curve->track.count; station++)
        dia_nudges_slopes(nudges, solver, dia_track_unknowns(&curve->track, station),
                          curve->track.stations[station].t, filling->derivatives[station]);
}

static gboolean solve(DiaFilling *filling, const DiaFillingProblem *problem, DiaProgress *progress,
                      GError **error)
{
    gboolean passive = problem->tension_kpa == 0 && problem->max_mmhg >= 0;
    DiaAnalysis analysis = {
        .body = {.unloaded = problem->wall, .tissue = problem->tissue, .fibres = problem->fibres},
        .loading = DIA_LOADING_PASSIVE,
        .end = passive ? problem->max_mmhg : 0,
        .imaged_mmhg = problem->imaged_mmhg,
        .near = problem->near ? problem->near->unloading : NULL,
        .fine = problem->fine,
        .stress = problem->stress,
        .progress = progress};
    if (!(filling->unloading = dia_analysis_run(&analysis, error)))
        return FALSE;
    if (passive) {
        filling->curve = dia_solution_ref(filling->unloading);
        return TRUE;
    }
    if (problem->imaged_mmhg > 0) {
        analysis.body = filling->unloading->body;
        analysis.first_level = dia_resolution_level(&analysis.body.unloaded->layout);
    }
    analysis.loading = (DiaLoading){.start.tension_kpa = problem->tension_kpa,
                                    .rate.pressure_mmhg = problem->max_mmhg < 0 ? -1 : 1};
    analysis.end = fabs(problem->max_mmhg);
    analysis.imaged_mmhg = 0;
    analysis.near = NULL;
    filling->curve = dia_analysis_run(&analysis, error);
    return filling->curve != NULL;
}

/* 1 for filling, and −1 for suction. */
static double direction(const DiaFilling *filling)
{
    return filling->curve->loading.rate.pressure_mmhg;
}

DiaFilling *dia_filling_solve(const DiaFillingProblem *problem, DiaProgress *progress, GError **error)
{
    if (!dia_check_pressure(problem->imaged_mmhg, 0, error) ||
        !dia_check_pressure(problem->max_mmhg, DIA_MIN_MMHG, error))
        return NULL;
    g_autoptr(DiaFilling) filling = g_atomic_rc_box_new0(DiaFilling);
    filling->problem = *problem;
    filling->problem.wall = dia_wall_ref(problem->wall);
    filling->problem.near = NULL;
    if (!solve(filling, problem, progress, error))
        return NULL;
    filling->problem.max_mmhg = direction(filling) * filling->curve->end;
    if (problem->derivatives)
        find_derivatives(filling);
    return g_steal_pointer(&filling);
}

DiaFilling *dia_filling_ref(const DiaFilling *filling)
{
    return g_atomic_rc_box_acquire((DiaFilling *)filling);
}

static void clear_filling(gpointer data)
{
    DiaFilling *filling = data;
    dia_wall_unref((DiaWall *)filling->problem.wall);
    g_clear_pointer(&filling->curve, dia_solution_unref);
    g_clear_pointer(&filling->unloading, dia_solution_unref);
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

const DiaBody *dia_filling_body(const DiaFilling *filling)
{
    return &filling->curve->body;
}

const DiaMaterial *dia_filling_material(const DiaFilling *filling)
{
    return dia_tissue_material(&filling->problem.tissue);
}

const DiaWall *dia_filling_unloaded(const DiaFilling *filling)
{
    return filling->curve->body.unloaded;
}

static double t_at(const DiaFilling *filling, double pressure_mmhg)
{
    double t = direction(filling) * pressure_mmhg;
    return CLAMP(t, 0, filling->curve->end);
}

double dia_filling_volume_ml(const DiaFilling *filling, double pressure_mmhg)
{
    return dia_solution_volume_ml(filling->curve, t_at(filling, pressure_mmhg));
}

DiaState *dia_filling_state(const DiaFilling *filling, double pressure_mmhg)
{
    return dia_solution_state(filling->curve, t_at(filling, pressure_mmhg));
}

typedef struct {
    const DiaTrack *track;
    double volume_ml;
} Target;

static double excess_ml(double level, gconstpointer data)
{
    const Target *target = data;
    return dia_track_volume(target->track, level, NULL) - target->volume_ml;
}

double dia_filling_pressure_mmhg(const DiaFilling *filling, double volume_ml)
{
    const DiaTrack *track = &filling->curve->track;
    const DiaStation *first = track->stations, *last = first + track->count - 1;
    if (!((volume_ml - first->volume) * (volume_ml - last->volume) <= 0))
        return NAN;
    Target target = {.track = track, .volume_ml = volume_ml};
    return direction(filling) *
           dia_track_parameter(track, dia_root(excess_ml, &target, 0, last->level, 1e-13));
}

double dia_filling_stiffness(const DiaFilling *filling, double pressure_mmhg)
{
    const DiaTrack *track = &filling->curve->track;
    double level = dia_track_level(track, t_at(filling, pressure_mmhg)), rate = 0;
    dia_track_volume(track, level, &rate);
    return direction(filling) * track->scale * exp(level) / rate;
}

void dia_filling_curve(const DiaFilling *filling, double last_mmhg, int steps, double *pressure_mmhg,
                       double *volume_ml)
{
    for (int i = 0; i <= steps; i++) {
        pressure_mmhg[i] = i ? last_mmhg * i / steps : 0;
        volume_ml[i] = dia_filling_volume_ml(filling, pressure_mmhg[i]);
    }
}

/* As a shift of the curve along its level, which is smoother, by the cubic through the four nearest stations.
 */
double dia_filling_derivative_ml(const DiaFilling *filling, int parameter, double pressure_mmhg)
{
    g_return_val_if_fail(filling->derivatives, NAN);
    const DiaTrack *track = &filling->curve->track;
    double level = dia_track_level(track, t_at(filling, pressure_mmhg)), sum = 0, rate = 0;
    dia_track_volume(track, level, &rate);
    int count = MIN(track->count, 4),
        first = CLAMP(dia_track_interval(track, level) - 1, 0, track->count - count);
    for (int i = first; i < first + count; i++) {
        double term = filling->derivatives[i][parameter] / track->stations[i].volume_rate;
        for (int j = first; j < first + count; j++)
            if (j != i)
                term *= (level - track->stations[j].level) /
                        (track->stations[i].level - track->stations[j].level);
        sum += term;
    }
    return sum * rate;
}
