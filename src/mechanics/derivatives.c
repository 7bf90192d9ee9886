#include "mechanics/derivatives.h"

#include "mechanics/unload.h"

#define NUDGE 1e-6

static void nudge_tissue(const DiaNudges *nudges, DiaSolver *solver, int parameter)
{
    DiaTissueModel tissue = nudges->body.tissue;
    tissue.values[parameter] *= 1 + NUDGE;
    dia_system_set_tissue(solver->system, &tissue);
}

static void unload_each(DiaNudges *nudges, const DiaSolution *solution, const DiaWall *imaged,
                        double imaged_mmhg)
{
    const DiaWall *unloaded = solution->body.unloaded;
    g_autoptr(DiaSolver) solver = dia_solver_acquire(&unloaded->layout, &solution->body);
    g_autoptr(DiaWall) target = dia_wall_resampled(imaged, &unloaded->layout);
    int station = 0;
    while (solution->track.stations[station].t < imaged_mmhg)
        station++;
    dia_system_set_loading(solver->system, &solution->loading);
    DiaEquilibrium landed = dia_solver_linearise(
        solver, unloaded->points, dia_track_unknowns(&solution->track, station), imaged_mmhg, TRUE);
    for (int i = 0; i < dia_tissue_passive_count(&solution->body.tissue); i++) {
        nudge_tissue(nudges, solver, i);
        dia_unload_nearby(solver, &landed, target->points, nudges->unloaded[i]->points);
    }
}

DiaNudges *dia_nudges_new(const DiaSolution *solution, const DiaWall *imaged, double imaged_mmhg)
{
    const DiaWall *unloaded = solution->body.unloaded;
    int count = dia_tissue_count(&solution->body.tissue);
    DiaNudges *nudges = g_new(DiaNudges, 1);
    *nudges = (DiaNudges){.count = count, .body = solution->body};
    dia_wall_ref(unloaded);
    for (int i = 0; i < count; i++)
        nudges->unloaded[i] = dia_wall_from_points(&unloaded->layout, unloaded->points);
    if (imaged_mmhg > 0)
        unload_each(nudges, solution, imaged, imaged_mmhg);
    return nudges;
}

void dia_nudges_free(DiaNudges *nudges)
{
    dia_wall_unref((DiaWall *)nudges->body.unloaded);
    for (int i = 0; i < nudges->count; i++)
        dia_wall_unref(nudges->unloaded[i]);
    g_free(nudges);
}

void dia_nudges_resample(DiaNudges *nudges, const DiaWallLayout *layout)
{
    g_autoptr(DiaWall) base = (DiaWall *)nudges->body.unloaded;
    nudges->body.unloaded = dia_wall_resampled(base, layout);
    for (int i = 0; i < nudges->count; i++) {
        g_autoptr(DiaWall) coarse = nudges->unloaded[i];
        nudges->unloaded[i] = dia_wall_resampled(coarse, layout);
    }
}

void dia_nudges_slopes(const DiaNudges *nudges, DiaSolver *solver, const double *state, double t,
                       double *slopes)
{
    const DiaEquations *equations = &solver->equations;
    const double *unloaded = nudges->body.unloaded->points;
    double before = equations->volume(equations->data, state), *nudged = solver->scratch;
    DiaLoad load = dia_loading_at(dia_system_loading(solver->system), t);
    /* At rest no tangent knows which fibres will be taut, and the state is the unloaded wall itself. */
    if (load.pressure_mmhg == 0 && load.tension_kpa == 0) {
        for (int i = 0; i < nudges->count; i++)
            slopes[i] = (equations->volume(equations->data, nudges->unloaded[i]->points) - before) / NUDGE;
        return;
    }
    DiaEquilibrium equilibrium = dia_solver_linearise(solver, unloaded, state, t, TRUE);
    for (int i = 0; i < nudges->count; i++) {
        nudge_tissue(nudges, solver, i);
        dia_solver_respond(solver, &equilibrium, nudges->unloaded[i]->points, nudged);
        slopes[i] = (equations->volume(equations->data, nudged) - before) / NUDGE;
    }
    dia_system_set_tissue(solver->system, &nudges->body.tissue);
    dia_system_set_unloaded(solver->system, unloaded);
}
