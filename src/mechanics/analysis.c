/* The stages of one solve: choose a mesh, unload, load, and refine if that was not good enough. */
#include "mechanics/analysis.h"

#include "base/error.h"
#include "base/units.h"
#include "mechanics/resolution.h"
#include "mechanics/solver.h"
#include "mechanics/tangle.h"
#include "mechanics/unload.h"

#include <math.h>
#include <string.h>

/* Relative errors of the volume: between stations, */
#define TOLERANCE 1e-4
#define FINE_TOLERANCE 2e-5 /* with tension too, where the curve has a knee as the fibres go taut */
/* and from the mesh. */
#define MESH_ERROR 6e-4
#define UNLOADED_MESH_ERROR 1.2e-3
#define TOLERABLE_MESH_ERROR 1e-2 /* when every finer mesh fails */

#define RAMP_STEPS 2
#define CARRIED 2e-4 /* Newton's tolerance after a change of mesh, relative to the size of the cavity */

DiaSolution *dia_solution_ref(const DiaSolution *solution)
{
    return g_atomic_rc_box_acquire((DiaSolution *)solution);
}

static void clear_solution(gpointer data)
{
    DiaSolution *solution = data;
    dia_wall_unref((DiaWall *)solution->body.unloaded);
    dia_track_clear(&solution->track);
}

void dia_solution_unref(DiaSolution *solution)
{
    g_atomic_rc_box_release_full(solution, clear_solution);
}

static double *unknowns_at(const DiaSolution *solution, double t)
{
    double *unknowns = g_new(double, solution->track.size);
    dia_track_state(&solution->track, dia_track_level(&solution->track, t), unknowns, NULL);
    return unknowns;
}

double dia_solution_volume_ml(const DiaSolution *solution, double t)
{
    return dia_track_volume(&solution->track, dia_track_level(&solution->track, t), NULL);
}

DiaState *dia_solution_state(const DiaSolution *solution, double t)
{
    g_autofree double *unknowns = unknowns_at(solution, t);
    DiaLoad load = dia_loading_at(&solution->loading, t);
    if (load.control == DIA_VOLUME_CONTROL)
        load.pressure_mmhg = unknowns[solution->track.size - 1];
    else
        load.volume_ml = dia_solution_volume_ml(solution, t);
    return dia_state_from_unknowns(&solution->body, unknowns, load);
}

/* Carries a solution's state at one t over to the solver's mesh, and solves there. NULL if that fails. */
static double *carry_over(const DiaSolution *from, double t, DiaSolver *solver)
{
    g_autofree double *coarse = unknowns_at(from, t), *state = g_new(double, solver->equations.size);
    dia_solver_carry(solver, &from->body.unloaded->layout, coarse, from->track.size, state);
    dia_wall_resample(from->body.unloaded, &solver->layout, solver->scratch);
    dia_system_set_unloaded(solver->system, solver->scratch);
    dia_system_set_loading(solver->system, &from->loading);
    double length_mm = dia_cube_side_mm(dia_solution_volume_ml(from, t));
    return dia_newton_solve(solver->newton, t, CARRIED * length_mm, state, NULL) == DIA_SOLVED
               ? g_steal_pointer(&state)
               : NULL;
}

/* Where unloading starts: from a nearby answer, such as the coarser mesh's, if there is one. */
typedef struct {
    const DiaSolution *near;
    double *filled; /* its state at the imaged pressure on the new mesh; NULL if it would not carry over */
} Guess;

static gboolean fill_roughly(const DiaAnalysis *analysis, DiaSolver *solver, const double *unloaded)
{
    return dia_solver_start(solver, unloaded, &analysis->loading, DIA_ROUGH_TOLERANCE, analysis->progress,
                            NULL) &&
           dia_solver_advance(solver, analysis->imaged_mmhg, analysis->progress, NULL);
}

/* Takes the imaged wall as the first guess of the unloaded one. */
static gboolean unload_from_image(const DiaAnalysis *analysis, DiaSolver *solver, const double *imaged,
                                  double *unloaded, GError **error)
{
    DiaProgress *progress = analysis->progress;
    memcpy(unloaded, imaged, solver->equations.lengths * sizeof *unloaded);
    for (int attempt = 0;; attempt++) {
        if (!dia_solver_start(solver, unloaded, &analysis->loading, DIA_ROUGH_TOLERANCE, progress, error))
            return FALSE;
        gboolean last = attempt == RAMP_STEPS;
        if (dia_solver_advance(solver, analysis->imaged_mmhg, progress, last ? error : NULL))
            return dia_unload(solver, imaged, analysis->imaged_mmhg, dia_solver_state(solver), unloaded,
                              progress, error);
        /* The guess gives way where the true wall may not: unload from a little below there for a better one.
         */
        const DiaTrack *track = dia_path_track(solver->path);
        int station = dia_track_interval(track, 0.9 * dia_path_last(solver->path)->level);
        if (last || !dia_unload(solver, imaged, track->stations[station].t,
                                dia_track_unknowns(track, station), unloaded, progress, error))
            return FALSE;
    }
}

static gboolean unload(const DiaAnalysis *analysis, DiaSolver *solver, const Guess *guess,
                       const double *imaged, double *unloaded, GError **error)
{
    double mmhg = analysis->imaged_mmhg;
    if (guess->filled) {
        dia_wall_resample(guess->near->body.unloaded, &solver->layout, unloaded);
        dia_system_set_loading(solver->system, &analysis->loading);
        if (dia_unload(solver, imaged, mmhg, guess->filled, unloaded, analysis->progress, NULL))
            return TRUE;
    }
    /* Carrying a state over can crush one of the new mesh's points, which filling on that mesh does not. */
    if (guess->near) {
        dia_wall_resample(guess->near->body.unloaded, &solver->layout, unloaded);
        if (fill_roughly(analysis, solver, unloaded))
            return dia_unload(solver, imaged, mmhg, dia_solver_state(solver), unloaded, analysis->progress,
                              error);
    }
    return unload_from_image(analysis, solver, imaged, unloaded, error);
}

static DiaSolution *solve_on_mesh(const DiaAnalysis *analysis, DiaSolver *solver, const Guess *guess,
                                  GError **error)
{
    const DiaWallLayout *layout = &solver->layout;
    DiaProgress *progress = analysis->progress;
    gboolean loaded = analysis->imaged_mmhg > 0, stalled = FALSE;
    double tolerance = analysis->fine || analysis->loading.start.tension_kpa > 0 ? FINE_TOLERANCE : TOLERANCE;
    g_autoptr(DiaWall) imaged = dia_wall_resampled(analysis->body.unloaded, layout);
    g_autoptr(DiaWall) unloaded = loaded ? dia_wall_new(layout) : dia_wall_ref(imaged);
    if ((loaded && !unload(analysis, solver, guess, imaged->points, unloaded->points, error)) ||
        !dia_solver_start(solver, unloaded->points, &analysis->loading, tolerance, progress, error) ||
        !dia_solver_advance(solver, analysis->imaged_mmhg, progress, error) ||
        (loaded && !dia_unload_check(solver, imaged->points, &stalled, error)) ||
        !dia_solver_advance(solver, analysis->end, progress, error) ||
        !dia_tangle_check(layout, unloaded->points, error) ||
        !dia_tangle_check(layout, dia_solver_state(solver), error))
        return NULL;

    DiaSolution *solution = g_atomic_rc_box_new(DiaSolution);
    *solution = (DiaSolution){.body = analysis->body,
                              .loading = analysis->loading,
                              .end = dia_path_last(solver->path)->t,
                              .unloading_stalled = stalled};
    solution->body.unloaded = g_steal_pointer(&unloaded);
    dia_track_copy(dia_path_track(solver->path), &solution->track);
    return solution;
}

/* The relative change of the volume, at the same pressure, in a state that was just carried over. */
static double change_on_mesh(const DiaSolution *solution, double t, const DiaSolver *finer,
                             const double *state)
{
    if (!state)
        return INFINITY;
    const DiaEquations *equations = &finer->equations;
    double volume_ml = dia_solution_volume_ml(solution, t);
    if (solution->loading.start.control == DIA_PRESSURE_CONTROL)
        return fabs(equations->volume(equations->data, state) / volume_ml - 1);
    g_autofree double *coarse = unknowns_at(solution, t);
    double change_mmhg = state[equations->size - 1] - coarse[solution->track.size - 1];
    return fabs(change_mmhg * dia_system_compliance(finer->system) / volume_ml);
}

static gboolean holds_at(const DiaSolution *solution, double t, DiaSolver *finer, double allowed)
{
    g_autofree double *state = carry_over(solution, t, finer);
    return change_on_mesh(solution, t, finer, state) <= allowed;
}

/* Whether the next mesh changes the volume by no more than is allowed: at the imaged pressure, which fixes
 * the unloaded volume, and whose state is left in `filled`; at the start, if that bears a load; and at the
 * end, unless that is near. */
static gboolean holds_on_next_mesh(const DiaAnalysis *analysis, const DiaSolution *solution, double allowed,
                                   double **filled)
{
    DiaWallLayout layout =
        dia_resolution_symmetric(dia_resolution_level(&solution->body.unloaded->layout) + 1);
    g_autoptr(DiaSolver) finer = dia_solver_acquire(&layout, &analysis->body);
    if (analysis->imaged_mmhg > 0) {
        *filled = carry_over(solution, analysis->imaged_mmhg, finer);
        if (!(change_on_mesh(solution, analysis->imaged_mmhg, finer, *filled) <= allowed))
            return FALSE;
    }
    const DiaLoad *start = &solution->loading.start;
    gboolean at_rest =
        start->tension_kpa == 0 && start->pressure_mmhg == 0 && start->control == DIA_PRESSURE_CONTROL;
    return (at_rest || holds_at(solution, 0, finer, allowed)) &&
           (solution->end <= 2 * analysis->imaged_mmhg || holds_at(solution, solution->end, finer, allowed));
}

/* Climbs the ladder until the wall lands on the image and a finer mesh changes nothing. A mesh that fails is
 * passed over, since an instability of one mesh is seldom one of the next. */
static DiaSolution *solve_symmetric(const DiaAnalysis *analysis, GError **error)
{
    gboolean fine = analysis->fine;
    int first = MAX(analysis->first_level, analysis->stress ? DIA_RESOLUTION_STRESS : 0);
    int last = analysis->one_mesh ? first : MAX(first, fine ? DIA_RESOLUTION_FINE : DIA_RESOLUTION_FINE - 1);
    double enough = analysis->imaged_mmhg > 0 ? UNLOADED_MESH_ERROR : MESH_ERROR;
    g_autoptr(DiaSolution) best = NULL;
    g_autoptr(GError) failure = NULL;
    g_autofree double *filled = NULL;
    for (int level = first; level <= last; level++) {
        g_clear_error(&failure);
        DiaWallLayout layout = dia_resolution_symmetric(level);
        g_autoptr(DiaSolver) solver = dia_solver_acquire(&layout, &analysis->body);
        g_autoptr(DiaSolution) solution =
            solve_on_mesh(analysis, solver, &(Guess){.near = best, .filled = filled}, &failure);
        g_clear_pointer(&filled, g_free);
        if (dia_progress_cancelled(analysis->progress, error))
            return NULL;
        if (!solution)
            continue;
        if (level == last || (holds_on_next_mesh(analysis, solution, fine ? 0 : enough, &filled) && !fine &&
                              !solution->unloading_stalled))
            return g_steal_pointer(&solution);
        g_clear_pointer(&best, dia_solution_unref);
        best = g_steal_pointer(&solution);
    }
    if (best && holds_on_next_mesh(analysis, best, fine ? enough : TOLERABLE_MESH_ERROR, &filled))
        return g_steal_pointer(&best);
    /* The finest mesh holds about half of the contractions that the others cannot. */
    if (analysis->loading.start.tension_kpa > 0 && !analysis->one_mesh && last < DIA_RESOLUTION_FINE) {
        DiaAnalysis finest = *analysis;
        finest.first_level = DIA_RESOLUTION_FINE;
        return solve_symmetric(&finest, error);
    }
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}

static DiaSolution *solve_patient_specific(const DiaAnalysis *analysis, GError **error)
{
    DiaWallLayout layout =
        dia_resolution_patient_specific(analysis->body.unloaded->layout.harmonics, analysis->fine);
    g_autoptr(DiaSolver) solver = dia_solver_acquire(&layout, &analysis->body);
    /* Where unloading stalls depends on where it starts, and the answer must not. */
    const DiaSolution *near = analysis->near;
    if (near && !near->unloading_stalled && analysis->imaged_mmhg > 0) {
        g_autofree double *filled = carry_over(near, analysis->imaged_mmhg, solver);
        g_autoptr(DiaSolution) solution =
            solve_on_mesh(analysis, solver, &(Guess){.near = near, .filled = filled}, NULL);
        if (solution && !solution->unloading_stalled)
            return g_steal_pointer(&solution);
    }
    return solve_on_mesh(analysis, solver, &(Guess){0}, error);
}

gboolean dia_check_load(DiaLoad load, GError **error)
{
    if (!(load.tension_kpa >= 0 && load.tension_kpa <= DIA_MAX_TENSION_KPA))
        return dia_fail(error, DIA_ERROR_INPUT, _("The tension is %g kPa, but must be between 0 and %g kPa."),
                        load.tension_kpa, DIA_MAX_TENSION_KPA);
    if (load.control == DIA_VOLUME_CONTROL)
        return (load.volume_ml > 0 && isfinite(load.volume_ml)) ||
               dia_fail(error, DIA_ERROR_INPUT, _("The volume is %g mL, but must be above zero."),
                        load.volume_ml);
    return dia_check_pressure(load.pressure_mmhg, DIA_MIN_MMHG, error);
}

gboolean dia_check_pressure(double pressure_mmhg, double lowest_mmhg, GError **error)
{
    return (pressure_mmhg >= lowest_mmhg && pressure_mmhg <= DIA_MAX_MMHG) ||
           dia_fail(error, DIA_ERROR_INPUT, _("The pressure is %g mmHg, but must be between %g and %g mmHg."),
                    pressure_mmhg, lowest_mmhg, DIA_MAX_MMHG);
}

DiaSolution *dia_analysis_run(const DiaAnalysis *analysis, GError **error)
{
    const DiaBody *body = &analysis->body;
    if (!dia_check_load(analysis->loading.start, error) || !dia_tissue_check(&body->tissue, error) ||
        !dia_parameters_check(dia_fibres_parameters, body->fibres.values, DIA_FIBRES_COUNT, error))
        return NULL;
    return body->unloaded->layout.harmonics > 0 ? solve_patient_specific(analysis, error)
                                                : solve_symmetric(analysis, error);
}

DiaState *dia_state_solve(const DiaBody *body, DiaLoad load, gboolean fine, DiaProgress *progress,
                          GError **error)
{
    DiaAnalysis analysis = {.body = *body,
                            .loading = {.start = load, .rate = {.pressure_mmhg = 1, .volume_ml = 1}},
                            .fine = fine,
                            .stress = TRUE,
                            .progress = progress};
    g_autoptr(DiaSolution) solution = dia_analysis_run(&analysis, error);
    return solution ? dia_solution_state(solution, 0) : NULL;
}
