#include "fit/symmetric.h"

#include "base/error.h"
#include "fit/symmetric-cost.h"

#define LOOSE_VOLUME_SD 0.03
#define USUAL_COST 0.13 /* about that of the most symmetric real hearts */
#define MOST_LEAN 0.8   /* tangent of the angle from the first estimate of the axis */
#define MOST_STACK_LEAN 0.25

static void start(DiaSymmetricProblem *problem, int unknown, double value, double low, double high)
{
    problem->x[unknown] = CLAMP(value, low, high);
    problem->low[unknown] = low;
    problem->high[unknown] = high;
}

static void start_shape(DiaSymmetricProblem *problem)
{
    const DiaVolumes *volumes = &problem->ventricle->volumes;
    double radius = problem->outline.radius_mm, height = problem->outline.height_mm,
           size = problem->samples->size;
    double thickness =
        0.85 * radius * (1 - sqrt(volumes->cavity_ml / (volumes->cavity_ml + volumes->wall_ml)));
    start(problem, RB, 0.98 * radius, 0.7 * radius, 1.3 * radius);
    start(problem, Z, 0.76 * height, 0.45 * height, 1.15 * height);
    start(problem, L, thickness, fmin(2 * size, 0.8 * thickness), fmax(25, 1.2 * thickness));
    start(problem, H, APEX_RATIO * thickness, fmin(2 * size, 0.6 * thickness), fmax(20, 0.8 * thickness));
    start(problem, E, 0.85, 0.3, 1);
    start(problem, PHI0, -20, -60, -2);
    for (int i = 0; i < DIA_SHAPE_COUNT; i++) {
        double value = problem->settings->locked_shape.values[i];
        if (problem->settings->locked[i])
            start(problem, i, value, value, value);
    }
    /* What is locked may leave room only for a thinner apex. */
    for (DiaShape shape = dia_symmetric_shape(problem->x);
         !dia_shape_check(&shape, NULL) && shape.h > problem->low[H]; problem->x[H] = shape.h)
        shape.h = fmax(0.8 * shape.h, problem->low[H]);
}

static void start_placement(DiaSymmetricProblem *problem)
{
    const DiaFitSettings *settings = problem->settings;
    const DiaPlacement *stack = &problem->samples->stack;
    const DiaVec3 *axes = problem->outline.base.axes;
    double reach = problem->outline.radius_mm,
           rise = stack->slices && !settings->base.set ? stack->spacing_mm / 2 : reach;
    for (int i = 0; i < 2; i++) {
        start(problem, BASE + i, 0, -2 * reach, 2 * reach);
        double most = stack->slices && !settings->no_alignment ? reach : 0;
        double lean = most > 0 && !settings->apex.set ? MOST_STACK_LEAN : MOST_LEAN;
        start(problem, LEAN + i, 0, -lean, lean);
        for (int slice = 0; slice < MAX(stack->slices, 1); slice++)
            start(problem, SHIFTS + 2 * slice + i, dia_vec3_dot(problem->outline.shift_mm[slice], axes[i]),
                  -most, most);
    }
    start(problem, BASE + 2, 0, -rise, rise);
}

/* The other slices stay where they were found. Left free, they would all follow the one that was moved. */
static void fix_shifts(DiaSymmetricProblem *problem)
{
    const DiaPlacement *stack = &problem->samples->stack;
    for (int n = 0; n < problem->settings->shift_count; n++) {
        const DiaSliceShift *given = problem->settings->shifts + n;
        for (int i = 0; i < 2; i++)
            problem->x[SHIFTS + 2 * dia_placement_slice(stack, given->in_slice_mm) + i] =
                dia_vec3_dot(given->shift_mm, problem->outline.base.axes[i]);
    }
    for (int k = SHIFTS; k < SHIFTS + 2 * stack->slices; k++)
        problem->low[k] = problem->high[k] = problem->x[k];
}

/* A wide blur finds the wall from afar, and a narrow one comes close to counting voxels. */
static void descend(DiaSymmetricProblem *problem)
{
    const DiaSamples *samples = problem->samples;
    DiaLeastSquares solver = dia_symmetric_squares(problem);
    problem->blur_mm = fmax(4 * samples->size, samples->width_mm);
    problem->doubt = 1;
    problem->volume_sd = LOOSE_VOLUME_SD;
    dia_least_squares(&solver, problem->x, 1e-3, 20);
    problem->blur_mm = fmax(1.2 * samples->size, 0.7 * samples->width_mm);

    const gboolean *locked = problem->settings->locked;
    if (!locked[RB] && !locked[Z])
        problem->volume_sd = VOLUME_SD;
    double cost = dia_least_squares(&solver, problem->x, 3e-5, 40);
    if (cost < USUAL_COST) {
        problem->doubt = pow(cost / USUAL_COST, 4) + 0.01;
        dia_least_squares(&solver, problem->x, 1e-6, 40);
    }
}

gboolean dia_symmetric_fit(const DiaVentricle *ventricle, const DiaFitSettings *settings, DiaSymmetric *fit,
                           GError **error)
{
    g_auto(DiaSamples) samples = dia_samples(ventricle);
    DiaSymmetricProblem problem = {ventricle, settings, &samples, dia_outline(ventricle, &samples)};
    start_shape(&problem);
    start_placement(&problem);
    const DiaShape first = dia_symmetric_shape(problem.x);
    gboolean any_locked = FALSE;
    for (int i = 0; i < DIA_SHAPE_COUNT; i++)
        any_locked |= settings->locked[i];
    if (!dia_shape_check(&first, any_locked ? error : NULL))
        return any_locked ? FALSE
                          : dia_fail(error, DIA_ERROR_INPUT,
                                     _("Found no ventricle: the labels do not have the shape of one."));
    descend(&problem);
    if (samples.stack.slices && settings->shift_count) {
        fix_shifts(&problem);
        descend(&problem);
    }
    *fit = (DiaSymmetric){.shape = dia_symmetric_shape(problem.x),
                          .placement = dia_symmetric_placement(&problem),
                          .low = dia_symmetric_shape(problem.low),
                          .high = dia_symmetric_shape(problem.high),
                          .apex_measured = problem.outline.capped};
    return TRUE;
}
