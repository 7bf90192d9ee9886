#include "mechanics/derivatives.h"

#include "mechanics/unload.h"

#include <string.h>

#define NUDGE 1e-6

static void nudge_law(const DiaFilling *filling, DiaSolver *solver, int parameter)
{
    DiaLaw law = filling->law;
    law.parameters[parameter] *= 1 + NUDGE;
    dia_system_set_law(solver->system, &law);
}

static DiaEquilibrium linearise(const DiaFilling *filling, DiaSolver *solver, int station)
{
    dia_system_set_law(solver->system, &filling->law);
    return dia_solver_linearise(solver, filling->unloaded->points,
                                dia_track_unknowns(&filling->track, station),
                                filling->track.stations[station].load, TRUE);
}

void dia_derivatives_find(DiaFilling *filling, DiaSolver *solver)
{
    const DiaEquations *equations = &solver->equations;
    const DiaTrack *track = &filling->track;
    gsize lengths = equations->lengths;
    g_autofree double *unloaded = g_new(double, DIA_MATERIAL_COUNT *lengths); /* one for each parameter */
    g_autofree double *state = g_new(double, equations->size);
    g_autofree double *imaged = g_new(double, lengths);
    dia_wall_resample(filling->problem.wall, &solver->layout, imaged);

    int imaged_at = 0;
    while (track->stations[imaged_at].load < filling->problem.imaged_mmhg)
        imaged_at++;
    DiaEquilibrium equilibrium = linearise(filling, solver, imaged_at);
    for (int parameter = 0; parameter < DIA_MATERIAL_COUNT; parameter++) {
        nudge_law(filling, solver, parameter);
        if (imaged_at > 0)
            dia_unload_nearby(solver, &equilibrium, imaged, unloaded + parameter * lengths);
        else
            memcpy(unloaded + parameter * lengths, equilibrium.unloaded, lengths * sizeof *unloaded);
    }

    filling->derivatives = g_malloc_n(track->count, sizeof *filling->derivatives);
    for (int station = 0; station < track->count; station++) {
        if (station > 0)
            equilibrium = linearise(filling, solver, station);
        for (int parameter = 0; parameter < DIA_MATERIAL_COUNT; parameter++) {
            const double *nudged = unloaded + parameter * lengths;
            if (station > 0) {
                nudge_law(filling, solver, parameter);
                dia_solver_respond(solver, &equilibrium, nudged, state);
                nudged = state;
            }
            filling->derivatives[station][parameter] =
                (equations->volume(equations->data, nudged) - track->stations[station].volume) / NUDGE;
        }
    }
}

/* The cubic through the four nearest stations. */
double dia_filling_derivative_ml(const DiaFilling *filling, int parameter, double pressure_mmhg)
{
    g_return_val_if_fail(filling->derivatives, NAN);
    const DiaTrack *track = &filling->track;
    double level = dia_track_level(track, CLAMP(pressure_mmhg, 0, filling->problem.max_mmhg)), sum = 0;
    int count = MIN(track->count, 4),
        first = CLAMP(dia_track_interval(track, level) - 1, 0, track->count - count);
    for (int i = first; i < first + count; i++) {
        double term = filling->derivatives[i][parameter];
        for (int j = first; j < first + count; j++)
            if (j != i)
                term *= (level - track->stations[j].level) /
                        (track->stations[i].level - track->stations[j].level);
        sum += term;
    }
    return sum;
}
