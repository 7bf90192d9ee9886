/* The volume is controlled, since a relaxed wall is too soft for its pressure to be a good coordinate. Two
 * sweeps go out from the unloaded volume, each on a core of its own. A sweep solves one column after another,
 * and guesses each state from three solved neighbours, so that most take one factorisation. */
#include "mechanics/state-grid.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/units.h"
#include "mechanics/solver.h"
#include "mechanics/tangle.h"
#include "mechanics/vector.h"

#include <math.h>
#include <string.h>

#define EMPTYING_MMHG 30.0

/* From one row or column to the next, at most: in the logarithms of the tension, the volume and the pressure.
 */
#define TENSION_STEP 1.2
#define VOLUME_STEP 0.22
#define PRESSURE_STEP 1.0
#define SUCTION_STEP 2.0
#define FINE_SHARE 0.7 /* of the first two */

#define SETTLED 5e-5    /* Newton's tolerance, relative to the size of the cavity */
#define FIRST_MOVE 0.05 /* what the tension's scale would move the wall by, likewise */
#define FIRST_MMHG 0.3  /* and raise the pressure by, at most */
#define MAX_FAILURES 6
#define SMALLEST_SHARE 0.1 /* of the unloaded volume */
#define MIDDLE 16          /* the unloaded column, while the sweeps run */

typedef struct {
    DiaStateGrid *grid;
    DiaStateRange range;
    DiaProgress *progress;
    double length_mm;
    int first_column, last_column; /* each belongs to one sweep */
} Job;

typedef struct {
    Job *job;
    DiaStateGrid *grid;
    DiaSolver *solver;
} Sweep;

static void node_init(DiaGridNode *node, gsize size)
{
    node->unknowns = g_new0(double, 3 * size);
    node->per_ml = node->unknowns + size;
    node->per_kpa = node->per_ml + size;
}

static void node_clear(DiaGridNode *node)
{
    g_free(node->unknowns);
    *node = (DiaGridNode){0};
}

static void node_copy(const DiaGridNode *from, gsize size, DiaGridNode *to)
{
    memcpy(to->unknowns, from->unknowns, 3 * size * sizeof(double));
}

/* Turns the guess in a node into the equilibrium and its slopes. One that is not stable will do: it carries
 * the surface smoothly to the edge of those that are. */
static gboolean settle(const Sweep *sweep, DiaLoad load, DiaGridNode *node)
{
    DiaSolver *solver = sweep->solver;
    dia_system_set_loading(solver->system, &(DiaLoading){.start = load, .rate.volume_ml = 1});
    DiaSolveStatus status =
        dia_newton_solve(solver->newton, 0, SETTLED * sweep->job->length_mm, node->unknowns, node->per_ml);
    if (status != DIA_SOLVED && status != DIA_UNSTABLE)
        return FALSE;
    dia_system_set_loading(solver->system, &(DiaLoading){.start = load, .rate.tension_kpa = 1});
    return dia_newton_rate(solver->newton, 0, node->per_kpa);
}

/* Along the node's slopes. The wall moves with the logarithm of the tension, and the pressures in proportion.
 */
static void extrapolate(const Sweep *sweep, DiaLoad from, DiaLoad to, DiaGridNode *node)
{
    const DiaStateGrid *grid = sweep->grid;
    int lengths = sweep->solver->equations.lengths, rest = grid->size - lengths;
    double scale = from.tension_kpa + grid->tension_scale_kpa, change = to.tension_kpa - from.tension_kpa;
    dia_add_scaled(grid->size, node->unknowns, to.volume_ml - from.volume_ml, node->per_ml, node->unknowns);
    dia_add_scaled(lengths, node->unknowns, scale * log1p(change / scale), node->per_kpa, node->unknowns);
    dia_add_scaled(rest, node->unknowns + lengths, change, node->per_kpa + lengths, node->unknowns + lengths);
    dia_scale(lengths, scale / (scale + change), node->per_kpa);
}

/* From a solved node to another load, in as many steps as it takes. */
static gboolean walk(const Sweep *sweep, const DiaGridNode *start, DiaLoad from, DiaLoad to,
                     DiaGridNode *node)
{
    int size = sweep->grid->size;
    double *spare = sweep->solver->scratch;
    DiaGridNode reached = {.unknowns = spare, .per_ml = spare + size, .per_kpa = spare + 2 * size};
    DiaLoading line = dia_loading_between(from, to);
    node_copy(start, size, &reached);
    double done = 0, step = 1;
    for (int failures = 0; done < 1;) {
        double next = fmin(done + step, 1);
        node_copy(&reached, size, node);
        extrapolate(sweep, dia_loading_at(&line, done), dia_loading_at(&line, next), node);
        if (settle(sweep, dia_loading_at(&line, next), node)) {
            node_copy(node, size, &reached);
            step = 1.5 * (next - done);
            done = next;
        } else if (++failures > MAX_FAILURES) {
            return FALSE;
        } else {
            step = 0.4 * (next - done);
        }
    }
    return TRUE;
}

/* What changed from `corner` to `across` in the last column changes from `along` to this node too. */
static void complete_cell(const Sweep *sweep, const DiaGridNode *corner, const DiaGridNode *across,
                          const DiaGridNode *along, double change_ml, DiaGridNode *node)
{
    int size = sweep->grid->size;
    dia_add_scaled(3 * size, across->unknowns, -1, corner->unknowns, node->unknowns);
    dia_add_scaled(size, node->unknowns, change_ml, node->per_ml, node->unknowns);
    dia_add_scaled(3 * size, node->unknowns, 1, along->unknowns, node->unknowns);
}

/* The neighbours are in `last_column` and `last_row`, either of which may be this node's own. */
static void solve_node(const Sweep *sweep, int column, int row, int last_column, int last_row)
{
    DiaStateGrid *grid = sweep->grid;
    DiaGridNode *node = &grid->nodes[column][row];
    const DiaGridNode *along = &grid->nodes[column][last_row], *across = &grid->nodes[last_column][row],
                      *corner = &grid->nodes[last_column][last_row];
    gboolean has_along = along->unknowns != NULL, has_across = across->unknowns != NULL, solved = FALSE;
    if (dia_progress_cancelled(sweep->job->progress, NULL) || (row != last_row ? !has_along : !has_across))
        return;
    DiaLoad load = dia_grid_load(grid, column, row);
    node_init(node, grid->size);
    if (has_along && has_across) {
        complete_cell(sweep, corner, across, along, load.volume_ml - grid->volumes_ml[last_column], node);
        solved = settle(sweep, load, node);
    }
    if (!solved && has_along)
        solved = walk(sweep, along, dia_grid_load(grid, column, last_row), load, node);
    if (!solved && has_across)
        solved = walk(sweep, across, dia_grid_load(grid, last_column, row), load, node);
    if (!solved || !dia_tangle_check(&sweep->solver->layout, node->unknowns, NULL))
        node_clear(node);
}

/* Beyond its toe the relaxed curve is nearly an exponential, in filling and in suction. */
static double e_fold_ml(const DiaStateGrid *grid, int column)
{
    if (!grid->nodes[column][0].unknowns)
        return INFINITY;
    DiaWallPressure relaxed = dia_grid_pressure(grid, column, 0);
    return (fabs(relaxed.mmhg) + DIA_GRID_TOE_MMHG) / fmax(relaxed.per_ml, 1e-9);
}

static double step_share(const Job *job)
{
    return job->range.fine ? FINE_SHARE : 1;
}

/* Fibres go slack or taut about the unloaded volume, so the columns are closer there. */
static double volume_step(const Job *job, int column)
{
    return VOLUME_STEP * step_share(job) * (ABS(column - MIDDLE) == 1 ? 0.5 : 1);
}

/* Relaxed states first, and then up each column. */
static void sweep_filling(const Sweep *sweep)
{
    DiaStateGrid *grid = sweep->grid;
    double highest_mmhg = sweep->job->range.max_relaxed_mmhg;
    for (int column = MIDDLE + 1; column < DIA_GRID_COLUMNS; column++) {
        DiaWallPressure last = dia_grid_pressure(grid, column - 1, 0);
        if (last.mmhg >= highest_mmhg)
            return;
        double folds = fmin(PRESSURE_STEP,
                            0.15 + log((highest_mmhg + DIA_GRID_TOE_MMHG) / (last.mmhg + DIA_GRID_TOE_MMHG)));
        double volume_ml = grid->volumes_ml[column - 1];
        grid->volumes_ml[column] = volume_ml + fmin(folds * e_fold_ml(grid, column - 1),
                                                    volume_step(sweep->job, column) * volume_ml);
        solve_node(sweep, column, 0, column - 1, 0);
        if (!grid->nodes[column][0].unknowns)
            return;
        sweep->job->last_column = column;
        for (int row = 1; row < grid->rows; row++)
            solve_node(sweep, column, row, column > MIDDLE + 1 ? column - 1 : column, row - 1);
        dia_progress_report(
            sweep->job->progress, _("Contracting the ventricle"),
            fmin(log1p(fmax(dia_grid_pressure(grid, column, 0).mmhg, 0)) / log1p(highest_mmhg), 1));
    }
}

/* At the top of a smaller column. Where the straight way there fails, one through the row below may not. */
static gboolean enter_column(const Sweep *sweep, int column, int top)
{
    DiaStateGrid *grid = sweep->grid;
    solve_node(sweep, column, top, column + 1, top);
    if (dia_grid_solved(grid, column, top) || top == 0)
        return dia_grid_solved(grid, column, top);
    solve_node(sweep, column, top - 1, column + 1, top - 1);
    solve_node(sweep, column, top, column, top - 1);
    if (!dia_grid_solved(grid, column, top))
        node_clear(&grid->nodes[column][top - 1]);
    return dia_grid_solved(grid, column, top);
}

/* Up the unloaded column, and then down each smaller one, from the states that bear most pressure to those
 * that suck. */
static void sweep_emptying(const Sweep *sweep)
{
    DiaStateGrid *grid = sweep->grid;
    for (int row = 1; row < grid->rows; row++)
        solve_node(sweep, MIDDLE, row, MIDDLE, row - 1);
    double min_ml = sweep->job->range.min_ml,
           floor_ml = fmax(min_ml, SMALLEST_SHARE * grid->volumes_ml[MIDDLE]);
    for (int column = MIDDLE - 1, top = grid->rows - 1; column >= 0; column--) {
        while (!grid->nodes[column + 1][top].unknowns)
            top--;
        if (grid->volumes_ml[column + 1] <= floor_ml ||
            (min_ml == 0 && dia_grid_pressure(grid, column + 1, top).mmhg <= EMPTYING_MMHG))
            return;
        /* The pressure falls ever faster, so its tangent gives a volume that is small enough. */
        DiaWallPressure last = dia_grid_pressure(grid, column + 1, top);
        double volume_ml = grid->volumes_ml[column + 1];
        double enough_ml =
            min_ml > 0 ? min_ml : volume_ml - (last.mmhg - EMPTYING_MMHG) / fmax(last.per_ml, 1e-9);
        double step =
            fmin(volume_step(sweep->job, column), SUCTION_STEP * e_fold_ml(grid, column + 1) / volume_ml);
        grid->volumes_ml[column] =
            fmin(fmax(enough_ml, volume_ml * exp(-step)), volume_ml * exp(-VOLUME_STEP / 4));
        if (!enter_column(sweep, column, top))
            return;
        sweep->job->first_column = column;
        for (int row = top - 1; row >= 0; row--)
            if (!dia_grid_solved(grid, column, row))
                solve_node(sweep, column, row, column + 1, row + 1);
    }
}

static void run_sweep(gsize index, gpointer data)
{
    Job *job = data;
    const DiaBody *body = &job->grid->body;
    g_autoptr(DiaSolver) solver = dia_solver_acquire(&body->unloaded->layout, body);
    dia_system_set_unloaded(solver->system, body->unloaded->points);
    Sweep sweep = {.job = job, .grid = job->grid, .solver = solver};
    (index == 0 ? sweep_filling : sweep_emptying)(&sweep);
}

/* The state at rest. Its slope in the tension says how close the first rows must be. */
static gboolean start_grid(Job *job, GError **error)
{
    DiaStateGrid *grid = job->grid;
    const DiaWall *unloaded = grid->body.unloaded;
    g_autoptr(DiaSolver) solver = dia_solver_acquire(&unloaded->layout, &grid->body);
    const DiaEquations *equations = &solver->equations;
    DiaGridNode *rest = &grid->nodes[MIDDLE][0];
    node_init(rest, grid->size = equations->size);
    memcpy(rest->unknowns, unloaded->points, equations->lengths * sizeof(double));
    grid->volumes_ml[MIDDLE] = equations->volume(equations->data, rest->unknowns);
    job->length_mm = dia_cube_side_mm(grid->volumes_ml[MIDDLE]);

    /* The residual is linear in both loads, so a correction for one unit of each is the slope. */
    DiaLoad load = dia_grid_load(grid, MIDDLE, 0);
    dia_system_set_unloaded(solver->system, unloaded->points);
    dia_system_set_loading(solver->system, &(DiaLoading){.start = load, .rate.volume_ml = 1});
    if (!equations->correct(equations->data, rest->unknowns, 1, TRUE, rest->per_ml))
        return dia_fail(error, DIA_ERROR_NO_SOLUTION,
                        _("This wall folds over itself, so it cannot be filled."));
    dia_system_set_loading(solver->system, &(DiaLoading){.start = load, .rate.tension_kpa = 1});
    equations->correct(equations->data, rest->unknowns, 1, FALSE, rest->per_kpa);

    grid->tension_scale_kpa = fmin(FIRST_MOVE * job->length_mm / dia_largest_length(equations, rest->per_kpa),
                                   FIRST_MMHG / fabs(dia_grid_pressure(grid, MIDDLE, 0).per_kpa));
    double top = dia_grid_level(grid, job->range.max_tension_kpa);
    grid->rows = 1 + (int)fmin(fmax(ceil(top / (TENSION_STEP * step_share(job))), 2), DIA_GRID_ROWS - 1);
    for (int row = 1; row < grid->rows; row++)
        grid->tensions_kpa[row] = grid->tension_scale_kpa * expm1(top * row / (grid->rows - 1));
    grid->tensions_kpa[grid->rows - 1] = job->range.max_tension_kpa;
    return TRUE;
}

static void close_up(const Job *job)
{
    DiaStateGrid *grid = job->grid;
    int first = job->first_column;
    grid->columns = job->last_column - first + 1;
    grid->unloaded_column = MIDDLE - first;
    memmove(grid->volumes_ml, grid->volumes_ml + first, grid->columns * sizeof *grid->volumes_ml);
    memmove(grid->nodes, grid->nodes + first, grid->columns * sizeof *grid->nodes);
    memset(grid->nodes + grid->columns, 0, (DIA_GRID_COLUMNS - grid->columns) * sizeof *grid->nodes);
}

gboolean dia_state_grid_solve(DiaStateGrid *grid, const DiaFilling *filling, const DiaWallLayout *layout,
                              const DiaStateRange *range, DiaProgress *progress, GError **error)
{
    Job job = {
        .grid = grid, .range = *range, .progress = progress, .first_column = MIDDLE, .last_column = MIDDLE};
    *grid = (DiaStateGrid){.body = *dia_filling_body(filling)};
    grid->body.unloaded = dia_wall_resampled(dia_filling_unloaded(filling), layout);

    if (!start_grid(&job, error))
        return FALSE;
    dia_parallel_for(2, run_sweep, &job);
    close_up(&job);
    if (dia_progress_cancelled(progress, error))
        return FALSE;
    int column = grid->unloaded_column;
    return (grid->nodes[column][1].unknowns && grid->nodes[column + 1][1].unknowns) ||
           dia_fail(error, DIA_ERROR_NO_SOLUTION, _("This wall buckles as soon as it contracts."));
}

void dia_state_grid_clear(DiaStateGrid *grid)
{
    if (grid->body.unloaded)
        dia_wall_unref((DiaWall *)grid->body.unloaded);
    for (int column = 0; column < DIA_GRID_COLUMNS; column++)
        for (int row = 0; row < DIA_GRID_ROWS; row++)
            node_clear(&grid->nodes[column][row]);
}
