/* Everything that solving on one mesh needs. A solver owns its scratch memory: use one per thread. */
#pragma once

#include "base/progress.h"
#include "mechanics/anderson.h"
#include "mechanics/path.h"
#include "mechanics/system.h"

typedef struct {
    DiaWallLayout layout;
    DiaSystem *system;
    DiaEquations equations;
    DiaNewton *newton;
    DiaPath *path;
    DiaAnderson *anderson;
    double *scratch; /* [DIA_SOLVER_SCRATCH][equations.size] */
} DiaSolver;

#define DIA_SOLVER_SCRATCH 10

DiaSolver *dia_solver_new(const DiaWallLayout *layout);
void dia_solver_free(DiaSolver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaSolver, dia_solver_free)

/* Starts the path again, at zero pressure. */
gboolean dia_solver_start(DiaSolver *solver, const double *unloaded, double tolerance, GError **error);

/* Steps on to this pressure. The error says why not, and gives the pressure reached. */
gboolean dia_solver_advance(DiaSolver *solver, double pressure_mmhg, DiaProgress *progress, GError **error);

/* The unknowns at the last station. */
const double *dia_solver_state(const DiaSolver *solver);

/* A solution, with the tangent factored there or, if not `afresh`, wherever Newton's method left it. Valid
 * until the solver next solves anything. */
typedef struct {
    const double *unloaded, *state;
    double pressure_mmhg;
    const double *leftover; /* the correction that Newton's method did not need to make */
} DiaEquilibrium;

DiaEquilibrium dia_solver_linearise(DiaSolver *solver, const double *unloaded, const double *state,
                                    double pressure_mmhg, gboolean afresh);

/* The state after a very slight change of the unloaded wall or of the system's law, to first order. */
void dia_solver_respond(DiaSolver *solver, const DiaEquilibrium *equilibrium, const double *unloaded,
                        double *state);
