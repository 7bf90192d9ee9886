/* A fixed-point iteration: move the unloaded wall by what the filled wall misses the image by, and solve
 * again. The problem has no length of its own, so each iterate is scaled to the imaged volume exactly. That
 * leaves only the shape to iterate on, and no ramp in pressure is needed. */
#include "mechanics/unload.h"

#include "base/error.h"
#include "base/units.h"
#include "mechanics/tangle.h"
#include "mechanics/vector.h"

#include <complex.h>
#include <string.h>

/* In units of the cube root of the cavity's volume, which is about 50 mm. */
#define LANDED 6e-4
#define STALLED 1e-3     /* past this a finer mesh is tried, */
#define NEAR_ENOUGH 1e-2 /* and past this the wall is refused */
#define FIRST_MOVE 0.05

#define RELAXATION 0.7
#define MAX_ITERATIONS 120
#define MAX_ATTEMPTS 6
#define GROWTH 1.5
#define SETTLED 5e-5
#define LINEAR_ITERATIONS 12
#define PATIENCE 15

typedef struct {
    DiaSolver *solver;
    const double *imaged;
    double imaged_ml, length_mm;
    double *unloaded, *filled; /* points; and all the unknowns */
    double *residual;          /* what the filled wall misses by */
    double *spare;             /* the rest of the solver's scratch */
} Unloading;

/* Turns the labels of one ring of nodes by an angle, so that f(θ) becomes f(θ + angle). */
static void shift_ring(const DiaWallLayout *layout, double *ring, int stride, double complex turn)
{
    double complex phase = 1;
    for (int k = 1; k <= layout->harmonics; k++) {
        phase *= turn;
        for (int j = 0; j < 3; j++) {
            double *cosine = ring + (2 * k - 1) * stride + j, *sine = cosine + stride;
            double complex shifted = phase * (*cosine - I * *sine);
            *cosine = creal(shifted);
            *sine = -cimag(shifted);
        }
    }
}

/* The mean twist of a ring of nodes. The apex has none of its own, and takes that of the ring beside it. */
static double complex ring_twist(const DiaWallLayout *layout, const double *imaged, const double *filled,
                                 int at)
{
    int line = 3 * dia_division_nodes(&layout->depth);
    at += at < line ? line : 0;
    double complex twist = (filled[at] + I * filled[at + 1]) * (imaged[at] - I * imaged[at + 1]);
    return twist / sqrt(creal(twist) * creal(twist) + cimag(twist) * cimag(twist));
}

static int mode_stride(const DiaSolver *solver)
{
    return solver->equations.lengths / (2 * solver->layout.harmonics + 1);
}

/* The filled wall less the imaged one, which is first relabelled and seen from the twisted rings. */
static double find_residual(const DiaSolver *solver, const double *imaged, const double *filled,
                            double *residual)
{
    int stride = mode_stride(solver), lengths = solver->equations.lengths;
    double largest = 0;
    memcpy(residual, imaged, lengths * sizeof *residual);
    for (int at = 0; at < stride; at += 3) {
        double complex twist = ring_twist(&solver->layout, imaged, filled, at);
        double square = 0;
        shift_ring(&solver->layout, residual + at, stride, twist);
        for (int i = at; i < lengths; i += stride) {
            double complex untwisted = (filled[i] + I * filled[i + 1]) * conj(twist);
            double *miss = residual + i;
            miss[0] = creal(untwisted) - miss[0];
            miss[1] = cimag(untwisted) - miss[1];
            miss[2] = filled[i + 2] - miss[2];
            square += (i == at ? 1 : 0.5) * (miss[0] * miss[0] + miss[1] * miss[1] + miss[2] * miss[2]);
        }
        largest = fmax(largest, square);
    }
    return sqrt(largest);
}

static gboolean check_miss(double miss_mm, double volume_ml, double pressure_mmhg, GError **error)
{
    return miss_mm <= NEAR_ENOUGH * dia_cube_side_mm(volume_ml) ||
           dia_fail(error, DIA_ERROR_NO_SOLUTION,
                    _("No unloaded shape exists at %g mmHg: muscle this soft collapses or tangles, and the "
                      "nearest shape misses the imaged wall by %.1f mm."),
                    pressure_mmhg, miss_mm);
}

gboolean dia_unload_check(const DiaSolver *solver, const double *imaged, gboolean *stalled, GError **error)
{
    const DiaStation *last = dia_path_last(solver->path);
    double miss_mm = find_residual(solver, imaged, dia_solver_state(solver), solver->scratch);
    *stalled = miss_mm > STALLED * dia_cube_side_mm(last->volume);
    return check_miss(miss_mm, last->volume, last->t, error);
}

/* About the centre of the base. */
static void rescale(const Unloading *unloading, double factor, double *points)
{
    int stride = mode_stride(unloading->solver);
    dia_scale(unloading->solver->equations.lengths, factor, points);
    for (int i = 2; i < stride; i += 3)
        points[i] += (1 - factor) * unloading->imaged[stride - 1];
}

/* Scales both walls until the filled one has the imaged volume, and finds the residual. */
static double compare(const Unloading *unloading)
{
    const DiaEquations *equations = &unloading->solver->equations;
    double factor = cbrt(unloading->imaged_ml / equations->volume(equations->data, unloading->filled));
    rescale(unloading, factor, unloading->unloaded);
    rescale(unloading, factor, unloading->filled);
    return find_residual(unloading->solver, unloading->imaged, unloading->filled, unloading->residual);
}

/* Blends the iterates, and moves the unloaded wall against the blend's residual. */
static void propose(const Unloading *unloading)
{
    DiaSolver *solver = unloading->solver;
    dia_anderson_blend(solver->anderson, unloading->residual, unloading->unloaded);
    dia_add_scaled(solver->equations.lengths, unloading->unloaded, -RELAXATION, unloading->residual,
                   unloading->unloaded);
}

static Unloading begin(DiaSolver *solver, const double *imaged, const double *unloaded, const double *filled)
{
    const DiaEquations *equations = &solver->equations;
    Unloading unloading = {solver, imaged, equations->volume(equations->data, imaged)};
    unloading.length_mm = dia_cube_side_mm(unloading.imaged_ml);
    gsize size = equations->size;
    unloading.unloaded = solver->scratch;
    unloading.filled = solver->scratch + size;
    unloading.residual = solver->scratch + 2 * size;
    unloading.spare = solver->scratch + 3 * size;
    memcpy(unloading.unloaded, unloaded, equations->lengths * sizeof *unloaded);
    memcpy(unloading.filled, filled, size * sizeof *filled);
    dia_anderson_reset(solver->anderson);
    return unloading;
}

/* Goes toward the proposal, no further than `reach`, and solves there, starting from the linear response. The
 * reach shrinks until that succeeds, and grows when it does at once. */
static gboolean move_and_solve(const Unloading *unloading, double pressure_mmhg, double tolerance_mm,
                               gboolean first, double *reach_mm)
{
    DiaSolver *solver = unloading->solver;
    const DiaEquations *equations = &solver->equations;
    int size = equations->size, lengths = equations->lengths;
    double *from = unloading->spare, *move = from + size, *start = move + size, *response = start + size;
    memcpy(from, unloading->unloaded, lengths * sizeof *from);
    memcpy(start, unloading->filled, size * sizeof *start);
    propose(unloading);
    dia_add_scaled(lengths, unloading->unloaded, -1, from, move);
    double length = dia_largest_length(equations, move), nudge = 1e-5;

    DiaEquilibrium equilibrium = dia_solver_linearise(solver, from, start, pressure_mmhg, first);
    dia_add_scaled(lengths, from, nudge, move, unloading->unloaded);
    dia_solver_respond(solver, &equilibrium, unloading->unloaded, response);
    dia_add_scaled(size, response, -1, start, response);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        double share = fmin(1, *reach_mm / length);
        dia_add_scaled(lengths, from, share, move, unloading->unloaded);
        dia_add_scaled(size, start, share / nudge, response, unloading->filled);
        dia_system_set_unloaded(solver->system, unloading->unloaded);
        if (dia_newton_solve(solver->newton, pressure_mmhg, tolerance_mm, unloading->filled, NULL) ==
            DIA_SOLVED) {
            *reach_mm *= attempt == 0 && share < 1 ? GROWTH : 1;
            return TRUE;
        }
        *reach_mm = 0.4 * share * length;
    }
    return FALSE;
}

gboolean dia_unload(DiaSolver *solver, const double *imaged, double pressure_mmhg, const double *filled,
                    double *unloaded, DiaProgress *progress, GError **error)
{
    const DiaEquations *equations = &solver->equations;
    Unloading unloading = begin(solver, imaged, unloaded, filled);
    double best = INFINITY, reach = FIRST_MOVE * unloading.length_mm;
    for (int iteration = 0, improved = 0; iteration < MAX_ITERATIONS && iteration - improved < PATIENCE;
         iteration++) {
        if (dia_progress_cancelled(progress, error))
            return FALSE;
        double miss = compare(&unloading);
        if (miss < best && dia_tangle_check(&solver->layout, unloading.unloaded, NULL)) {
            improved = miss < 0.95 * best ? iteration : improved;
            best = miss;
            memcpy(unloaded, unloading.unloaded, equations->lengths * sizeof *unloaded);
        }
        if (miss <= LANDED * unloading.length_mm || reach < SETTLED * unloading.length_mm ||
            !move_and_solve(&unloading, pressure_mmhg, SETTLED * unloading.length_mm, iteration == 0, &reach))
            break;
    }
    return check_miss(best, unloading.imaged_ml, pressure_mmhg, error);
}

void dia_unload_nearby(DiaSolver *solver, const DiaEquilibrium *landed, const double *imaged, double *nearby)
{
    const DiaEquations *equations = &solver->equations;
    Unloading unloading = begin(solver, imaged, landed->unloaded, landed->state);
    unloading.imaged_ml = equations->volume(equations->data, landed->state);
    double *old_residual = unloading.spare;
    find_residual(solver, imaged, landed->state, old_residual);
    double first = 0;
    for (int iteration = 0; iteration < LINEAR_ITERATIONS; iteration++) {
        if (iteration > 0)
            propose(&unloading);
        dia_solver_respond(solver, landed, unloading.unloaded, unloading.filled);
        compare(&unloading);
        dia_add_scaled(equations->lengths, unloading.residual, -1, old_residual, unloading.residual);
        double miss = dia_largest_length(equations, unloading.residual);
        first = fmax(first, miss);
        if (miss <= 0.01 * first)
            break;
    }
    memcpy(nearby, unloading.unloaded, equations->lengths * sizeof *nearby);
}
