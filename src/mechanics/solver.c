#include "mechanics/solver.h"

#include "base/error.h"
#include "mechanics/vector.h"

DiaSolver *dia_solver_new(const DiaWallLayout *layout)
{
    DiaSolver *solver = g_new0(DiaSolver, 1);
    solver->layout = *layout;
    solver->system = dia_system_new(layout);
    solver->equations = dia_system_equations(solver->system);
    solver->newton = dia_newton_new(&solver->equations);
    solver->path = dia_path_new(&solver->equations);
    solver->anderson = dia_anderson_new(solver->equations.lengths, solver->equations.lengths);
    solver->scratch = g_new(double, (gsize)DIA_SOLVER_SCRATCH * solver->equations.size);
    return solver;
}

void dia_solver_free(DiaSolver *solver)
{
    g_free(solver->scratch);
    dia_anderson_free(solver->anderson);
    dia_path_free(solver->path);
    dia_newton_free(solver->newton);
    dia_system_free(solver->system);
    g_free(solver);
}

gboolean dia_solver_start(DiaSolver *solver, const double *unloaded, double tolerance, GError **error)
{
    dia_system_set_unloaded(solver->system, unloaded);
    return dia_path_start(solver->path, unloaded, tolerance) == DIA_SOLVED ||
           dia_fail(error, DIA_ERROR_NO_SOLUTION, _("This wall folds over itself, so it cannot be filled."));
}

static gboolean step(DiaSolver *solver, double pressure_mmhg, DiaProgress *progress, GError **error)
{
    if (dia_progress_cancelled(progress, error))
        return FALSE;
    DiaSolveStatus status = dia_path_step(solver->path, pressure_mmhg);
    double reached = dia_path_last(solver->path)->load;
    if (status == DIA_SOLVED) {
        const DiaTrack *track = dia_path_track(solver->path);
        dia_progress_report(progress, _("Filling the ventricle"),
                            dia_path_last(solver->path)->level / dia_track_level(track, pressure_mmhg));
        return TRUE;
    }
    return dia_fail(
        error, DIA_ERROR_NO_SOLUTION,
        _("There is no stable solution above %.3g mmHg: muscle this soft balloons or buckles in this wall."),
        reached);
}

gboolean dia_solver_advance(DiaSolver *solver, double pressure_mmhg, DiaProgress *progress, GError **error)
{
    while (dia_path_last(solver->path)->load < pressure_mmhg)
        if (!step(solver, pressure_mmhg, progress, error))
            return FALSE;
    return TRUE;
}

const double *dia_solver_state(const DiaSolver *solver)
{
    const DiaTrack *track = dia_path_track(solver->path);
    return dia_track_unknowns(track, track->count - 1);
}

DiaEquilibrium dia_solver_linearise(DiaSolver *solver, const double *unloaded, const double *state,
                                    double pressure_mmhg, gboolean afresh)
{
    const DiaEquations *equations = &solver->equations;
    double *leftover = solver->scratch + (gsize)(DIA_SOLVER_SCRATCH - 1) * equations->size;
    DiaEquilibrium equilibrium = {unloaded, state, pressure_mmhg, leftover};
    dia_system_set_unloaded(solver->system, unloaded);
    equations->correct(equations->data, equilibrium.state, equilibrium.pressure_mmhg, afresh, leftover);
    return equilibrium;
}

void dia_solver_respond(DiaSolver *solver, const DiaEquilibrium *equilibrium, const double *unloaded,
                        double *state)
{
    const DiaEquations *equations = &solver->equations;
    dia_system_set_unloaded(solver->system, unloaded);
    equations->correct(equations->data, equilibrium->state, equilibrium->pressure_mmhg, FALSE, state);
    dia_add_scaled(equations->size, state, -1, equilibrium->leftover, state);
    dia_add_scaled(equations->size, state, 1, equilibrium->state, state);
}
