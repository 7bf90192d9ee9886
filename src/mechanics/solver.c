#include "mechanics/solver.h"

#include "base/error.h"
#include "mechanics/element.h"
#include "mechanics/resolution.h"
#include "mechanics/vector.h"

#include <math.h>
#include <string.h>

static DiaSolver *solver_new(const DiaWallLayout *layout)
{
    DiaSolver *solver = g_new0(DiaSolver, 1);
    solver->layout = *layout;
    solver->system = dia_system_new(layout);
    solver->equations = dia_system_equations(solver->system);
    solver->newton = dia_newton_new(&solver->equations);
    solver->path = dia_path_new(&solver->equations);
    solver->anderson = dia_anderson_new(solver->equations.lengths);
    solver->scratch = g_new(double, (gsize)DIA_SOLVER_SCRATCH * solver->equations.size);
    return solver;
}

static void solver_free(DiaSolver *solver)
{
    g_free(solver->scratch);
    dia_anderson_free(solver->anderson);
    dia_path_free(solver->path);
    dia_newton_free(solver->newton);
    dia_system_free(solver->system);
    g_free(solver);
}

static void free_kept(gpointer data)
{
    DiaSolver **solvers = data;
    for (int level = 0; level < DIA_RESOLUTION_LEVELS; level++)
        g_clear_pointer(&solvers[level], solver_free);
    g_free(solvers);
}

static DiaSolver *kept_solver(const DiaWallLayout *layout, int level)
{
    static GPrivate kept = G_PRIVATE_INIT(free_kept);
    DiaSolver **solvers = g_private_get(&kept);
    if (!solvers)
        g_private_set(&kept, solvers = g_new0(DiaSolver *, DIA_RESOLUTION_LEVELS));
    if (!solvers[level])
        solvers[level] = solver_new(layout);
    return solvers[level];
}

DiaSolver *dia_solver_acquire(const DiaWallLayout *layout, const DiaBody *body)
{
    int level = dia_resolution_level(layout);
    DiaSolver *solver = level < 0 ? solver_new(layout) : kept_solver(layout, level);
    dia_system_set_tissue(solver->system, &body->tissue);
    dia_system_set_fibres(solver->system, &body->fibres);
    dia_system_set_supports(solver->system, body->supports);
    return solver;
}

void dia_solver_release(DiaSolver *solver)
{
    if (dia_resolution_level(&solver->layout) < 0)
        solver_free(solver);
}

void dia_solver_carry(const DiaSolver *solver, const DiaWallLayout *layout, const double *unknowns, int size,
                      double *carried)
{
    const DiaEquations *equations = &solver->equations;
    g_autoptr(DiaWall) wall = dia_wall_from_points(layout, unknowns);
    dia_wall_resample(wall, &solver->layout, carried);
    memset(carried + equations->lengths, 0, (equations->size - equations->lengths) * sizeof *carried);
    if (layout->meridian.elements == solver->layout.meridian.elements &&
        layout->harmonics == solver->layout.harmonics)
        dia_element_carry_pressures(layout, unknowns + dia_wall_layout_size(layout), &solver->layout,
                                    carried + equations->lengths);
    carried[equations->size - 1] = unknowns[size - 1];
}

static gboolean start_path(DiaSolver *solver, const double *state, gboolean at_rest,
                           const DiaLoading *loading, double tolerance, GError **error)
{
    dia_system_set_loading(solver->system, loading);
    return dia_path_start(solver->path, state, at_rest, tolerance) == DIA_SOLVED ||
           dia_fail(error, DIA_ERROR_NO_SOLUTION, _("This wall folds over itself, so it cannot be filled."));
}

gboolean dia_solver_start(DiaSolver *solver, const double *unloaded, const DiaLoading *loading,
                          double tolerance, DiaProgress *progress, GError **error)
{
    const DiaEquations *equations = &solver->equations;
    double *state = solver->scratch;
    memmove(state, unloaded, equations->lengths * sizeof *state);
    memset(state + equations->lengths, 0, (equations->size - equations->lengths) * sizeof *state);
    dia_system_set_unloaded(solver->system, state);

    const DiaLoad *start = &loading->start;
    gboolean by_volume = start->control == DIA_VOLUME_CONTROL;
    DiaLoad rest = {.volume_ml = by_volume ? equations->volume(equations->data, state) : 0};
    if (start->tension_kpa == 0 &&
        (by_volume ? fabs(start->volume_ml / rest.volume_ml - 1) < 1e-9 : start->pressure_mmhg == 0))
        return start_path(solver, state, TRUE, loading, tolerance, error);
    DiaLoading approach = dia_loading_between(rest, *start);
    return start_path(solver, state, TRUE, &approach, DIA_ROUGH_TOLERANCE, error) &&
           dia_solver_advance(solver, 1, progress, error) &&
           start_path(solver, dia_solver_state(solver), FALSE, loading, tolerance, error);
}

static gboolean explain_failure(const DiaSolver *solver, DiaSolveStatus status, GError **error)
{
    const DiaLoading *loading = dia_system_loading(solver->system);
    DiaLoad goal = dia_loading_at(loading, 1),
            reached = dia_loading_at(loading, dia_path_last(solver->path)->t);
    double mmhg = dia_solver_state(solver)[solver->equations.size - 1];
    if (goal.tension_kpa > 0 && status == DIA_INVERTED)
        return dia_fail(error, DIA_ERROR_NO_SOLUTION,
                        _("There is no solution beyond %.3g mmHg and a tension of %.3g kPa: the contraction "
                          "crushes part of this wall."),
                        mmhg, reached.tension_kpa);
    if (goal.tension_kpa > 0)
        return dia_fail(error, DIA_ERROR_NO_SOLUTION,
                        _("There is no stable solution beyond %.3g mmHg and a tension of %.3g kPa: this wall "
                          "buckles there."),
                        mmhg, reached.tension_kpa);
    if (mmhg < 0 || loading->rate.pressure_mmhg < 0)
        return dia_fail(error, DIA_ERROR_NO_SOLUTION,
                        _("There is no stable solution below %.3g mmHg: suction makes this wall buckle."),
                        mmhg);
    return dia_fail(
        error, DIA_ERROR_NO_SOLUTION,
        _("There is no stable solution above %.3g mmHg: muscle this soft balloons or buckles in this wall."),
        mmhg);
}

gboolean dia_solver_advance(DiaSolver *solver, double t, DiaProgress *progress, GError **error)
{
    while (dia_path_last(solver->path)->t < t) {
        if (dia_progress_cancelled(progress, error))
            return FALSE;
        DiaSolveStatus status = dia_path_step(solver->path, t);
        if (status != DIA_SOLVED)
            return explain_failure(solver, status, error);
        dia_progress_report(progress, _("Filling the ventricle"),
                            dia_path_last(solver->path)->level /
                                dia_track_level(dia_path_track(solver->path), t));
    }
    return TRUE;
}

const double *dia_solver_state(const DiaSolver *solver)
{
    const DiaTrack *track = dia_path_track(solver->path);
    return dia_track_unknowns(track, track->count - 1);
}

DiaEquilibrium dia_solver_linearise(DiaSolver *solver, const double *unloaded, const double *state, double t,
                                    gboolean afresh)
{
    const DiaEquations *equations = &solver->equations;
    double *leftover = solver->scratch + (gsize)(DIA_SOLVER_SCRATCH - 1) * equations->size;
    DiaEquilibrium equilibrium = {unloaded, state, t, leftover};
    dia_system_set_unloaded(solver->system, unloaded);
    equations->correct(equations->data, equilibrium.state, equilibrium.t, afresh, leftover);
    return equilibrium;
}

void dia_solver_respond(DiaSolver *solver, const DiaEquilibrium *equilibrium, const double *unloaded,
                        double *state)
{
    const DiaEquations *equations = &solver->equations;
    dia_system_set_unloaded(solver->system, unloaded);
    equations->correct(equations->data, equilibrium->state, equilibrium->t, FALSE, state);
    dia_add_scaled(equations->size, state, -1, equilibrium->leftover, state);
    dia_add_scaled(equations->size, state, 1, equilibrium->state, state);
}
