/* The cost is about twice the share of the wall that is missed. A prior that is off by one of its standard
 * deviations costs PRIOR². */
#include "fit/symmetric.h"

#include "base/error.h"
#include "base/units.h"
#include "fit/least-squares.h"
#include "fit/outline.h"
#include "fit/overlap.h"

#define PRIOR 0.03
#define VOLUME_SD 0.003 /* relative */
/* A wall with the image's volumes may yet hide some of its muscle between thick slices, at the apex, and be
 * too thin in them. So its volumes as the slices see them are held too. */
#define SLICED_VOLUME_SD 0.005
#define LOOSE_VOLUME_SD 0.03
#define LEAN_SD 0.06 /* shifts can stand in for a lean, so that of a stack is barely seen */
#define SHIFT_SD_MM 10.0
#define USUAL_COST 0.13 /* about that of the most symmetric real hearts */
#define CAVITY_WEIGHT 0.7
#define LANDMARK_SD_MM 8.0 /* times that of the volumes, so that both tighten together */
#define APEX_RATIO 0.75    /* h / l in a typical heart */
#define MOST_LEAN 0.8      /* tangent of the angle from the first estimate of the axis */
#define MOST_STACK_LEAN 0.25

/* The unknowns: the shape; the middle of the base and the lean of the axis, in the outline's frame; and each
 * slice's shift, in that frame too. */
enum {
    RB,
    Z,
    L,
    H,
    E,
    PHI0,
    BASE,
    LEAN = BASE + 3,
    SHIFTS = LEAN + 2,
    MOST_UNKNOWNS = SHIFTS + 2 * DIA_MAX_SLICES
};

typedef struct {
    const DiaVentricle *ventricle;
    const DiaFitSettings *settings;
    const DiaSamples *samples;
    DiaOutline outline;
    double blur_mm, volume_sd;
    double
        doubt; /* how much the usual shapes count: 1 for a real heart, toward 0 for one that fits exactly */
    double x[MOST_UNKNOWNS], low[MOST_UNKNOWNS], high[MOST_UNKNOWNS];
} Problem;

static DiaShape shape_of(const double *x)
{
    return (DiaShape){{x[RB], x[Z], x[L], x[H], x[E], x[PHI0]}};
}

static DiaVec3 in_plane(const Problem *problem, const double *xy)
{
    const DiaVec3 *axes = problem->outline.base.axes;
    return dia_vec3_add_scaled(dia_vec3_scale(axes[0], xy[0]), xy[1], axes[1]);
}

/* From the samples' centre. */
static DiaPose base_of(const Problem *problem, const double *x)
{
    const DiaPose *start = &problem->outline.base;
    return dia_pose_about(dia_pose_to_patient(start, dia_vec3(x[BASE], x[BASE + 1], x[BASE + 2])),
                          dia_vec3_unit(dia_vec3_add(start->axes[2], in_plane(problem, x + LEAN))),
                          start->axes[0]);
}

/* The slopes of each DiaSlope in the unknowns, with one slice's shift last. */
typedef double Chain[DIA_SLOPES][SHIFTS + 2];

static void set_chain(const Problem *problem, const double *x, const DiaPose *base, Chain chain)
{
    const DiaVec3 *start = problem->outline.base.axes;
    double phi0 = x[PHI0] * DIA_RADIANS_PER_DEGREE;
    chain[DIA_SLOPE_INNER_RADIUS][RB] = chain[DIA_SLOPE_OUTER_RADIUS][RB] = 1;
    chain[DIA_SLOPE_INNER_LENGTH][Z] = chain[DIA_SLOPE_OUTER_LENGTH][Z] = 1;
    chain[DIA_SLOPE_INNER_RADIUS][L] = chain[DIA_SLOPE_INNER_LENGTH][H] = -1;
    chain[DIA_SLOPE_ROUNDNESS][E] = 1;
    chain[DIA_SLOPE_BASE_Z][Z] = -sin(phi0);
    chain[DIA_SLOPE_BASE_Z][H] = sin(phi0);
    chain[DIA_SLOPE_BASE_Z][PHI0] = (x[H] - x[Z]) * cos(phi0) * DIA_RADIANS_PER_DEGREE;
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 3; k++) {
            double cosine = dia_vec3_dot(base->axes[i], start[k]);
            chain[DIA_SLOPE_MOVE + i][BASE + k] = cosine;
            if (k < 2)
                chain[DIA_SLOPE_MOVE + i][SHIFTS + k] = cosine;
            if (k < 2 && i < 2)
                chain[DIA_SLOPE_LEAN + i][LEAN + k] = cosine * dia_vec3_dot(base->axes[2], start[2]);
        }
    }
}

static void add_slice(DiaSquares *squares, int slice, Chain chain, DiaOverlapSums sums, double weight)
{
    squares->cost += weight * sums[DIA_ROW_RESIDUAL][DIA_ROW_RESIDUAL];
    for (int a = 0; a < SHIFTS + 2; a++) {
        int row = a < SHIFTS ? a : a + 2 * slice;
        double products[DIA_SLOPES + 1] = {0};
        for (int i = 0; i < DIA_SLOPES; i++)
            for (int j = 0; j <= DIA_SLOPES; j++)
                products[j] += weight * chain[i][a] * sums[i][j];
        squares->gradient[row] += products[DIA_ROW_RESIDUAL];
        for (int b = 0; b < SHIFTS + 2; b++)
            for (int j = 0; j < DIA_SLOPES; j++)
                squares->hessian[row * squares->count + (b < SHIFTS ? b : b + 2 * slice)] +=
                    products[j] * chain[j][b];
    }
}

/* How much more of one tissue the model has than the image, summed over the slices. */
typedef struct {
    double blocks, slopes[MOST_UNKNOWNS];
} Excess;

static void add_to_excess(Excess *excess, int slice, Chain chain, const float *sums)
{
    excess->blocks += sums[DIA_ROW_RESIDUAL];
    for (int a = 0; a < SHIFTS + 2; a++)
        for (int i = 0; i < DIA_SLOPES; i++)
            excess->slopes[a < SHIFTS ? a : a + 2 * slice] += chain[i][a] * sums[i];
}

static void add_excess(DiaSquares *squares, Excess *excess, double weight)
{
    for (int i = 0; i < squares->count; i++)
        excess->slopes[i] *= weight;
    dia_squares_add(squares, weight * excess->blocks, 0, squares->count, excess->slopes);
}

static void add_mismatch(const double *x, DiaSquares *squares, gpointer data)
{
    const Problem *problem = data;
    const DiaSamples *samples = problem->samples;
    const DiaPose base = base_of(problem, x);
    DiaOverlap model = {shape_of(x), base, problem->blur_mm,
                        fmax(problem->blur_mm, DIA_BASE_BLUR * samples->stack.spacing_mm), CAVITY_WEIGHT};
    Chain chain = {{0}};
    set_chain(problem, x, &base, chain);
    const DiaSampleBatch *batch = &g_array_index(samples->batches, DiaSampleBatch, 0),
                         *end = batch + samples->batches->len;
    const DiaVolumes *volumes = &problem->ventricle->volumes;
    double block_ml = dia_grid_voxel_ml(&samples->blocks);
    Excess wall = {0}, cavity = {0};
    while (batch < end) {
        int slice = batch->slice;
        DiaOverlapSums sums = {{0}};
        model.pose.origin_mm = dia_vec3_add(base.origin_mm, in_plane(problem, &x[SHIFTS + 2 * slice]));
        for (int count = 0; batch < end && batch->slice == slice && count < 32; count++)
            dia_overlap_add(&model, batch++, sums);
        add_slice(squares, slice, chain, sums, block_ml / volumes->wall_ml);
        add_to_excess(&wall, slice, chain, sums[DIA_ROW_WALL]);
        add_to_excess(&cavity, slice, chain, sums[DIA_ROW_CAVITY]);
    }
    if (!samples->stack.slices || problem->volume_sd > VOLUME_SD)
        return;
    double weight = PRIOR / SLICED_VOLUME_SD * block_ml;
    if (!problem->settings->locked[L])
        add_excess(squares, &wall, weight / volumes->wall_ml);
    add_excess(squares, &cavity, weight / (CAVITY_WEIGHT * volumes->cavity_ml));
}

#define MOST_PRIORS 20

/* How far a landmark is from the pose, in its frame. */
static DiaVec3 seen_from(const Problem *problem, const DiaPose *base, const DiaLandmark *landmark)
{
    return dia_pose_to_wall(base, dia_vec3_sub(landmark->point_mm, problem->samples->centre_mm));
}

/* A preference that gives way where the image insists. */
static double nudge(double deviations)
{
    return 3 * tanh(deviations / 3);
}

/* In standard deviations. Returns how many there are. */
static int prior_residuals(const Problem *problem, const double *x, double *residuals)
{
    const DiaFitSettings *settings = problem->settings;
    const DiaSamples *samples = problem->samples;
    const DiaShape shape = shape_of(x);
    const DiaPose base = base_of(problem, x);
    gboolean stack = samples->stack.slices > 0;
    double landmark_sd_mm = LANDMARK_SD_MM * problem->volume_sd * samples->size, *next = residuals;
    *next++ = (dia_shape_cavity_ml(&shape) / problem->ventricle->volumes.cavity_ml - 1) / problem->volume_sd;
    if (!settings->locked[L]) /* or only a distorted shape could have this volume too */
        *next++ = (dia_shape_wall_ml(&shape) / problem->ventricle->volumes.wall_ml - 1) / problem->volume_sd;
    *next++ =
        (x[H] / x[L] - APEX_RATIO) / (!problem->outline.capped ? 0.05 : (stack ? 0.3 : 1) / problem->doubt);
    /* Length, roundness and base angle trade off, so the usual ones are preferred where they fit as well. */
    *next++ = problem->doubt * (x[E] - 0.85) / 0.3;
    *next++ = problem->doubt * (x[PHI0] + 22) / 12;
    *next++ = problem->doubt * nudge(fmin(x[E] - 0.58, 0) / 0.03);
    *next++ = problem->doubt * nudge(fmin(x[Z] / x[RB] - 1.24, 0) / 0.03);
    *next++ = problem->doubt * nudge(fmax(x[H] / x[Z] - 0.19, 0) / 0.01);
    for (int i = 0; i < 2; i++)
        *next++ = x[LEAN + i] / (stack && !settings->no_alignment ? LEAN_SD : 1);
    if (settings->base.set)
        *next++ = seen_from(problem, &base, &settings->base).z / landmark_sd_mm;
    else if (stack)
        *next++ = x[BASE + 2] / (0.15 * samples->stack.spacing_mm);
    if (settings->apex.set) {
        DiaVec3 apex = seen_from(problem, &base, &settings->apex);
        apex.z += dia_shape_base_z_mm(&shape) + shape.z;
        for (int i = 0; i < 3; i++)
            *next++ = apex.at[i] / landmark_sd_mm;
    }
    return (int)(next - residuals);
}

static void add_priors(const double *x, DiaSquares *squares, gpointer data)
{
    const Problem *problem = data;
    const DiaShape shape = shape_of(x);
    if (!dia_shape_check(&shape, NULL)) {
        squares->cost = INFINITY;
        return;
    }
    const double step = 1e-6;
    double residuals[MOST_PRIORS], slopes[MOST_PRIORS][SHIFTS];
    int count = prior_residuals(problem, x, residuals);
    for (int k = 0; k < SHIFTS; k++) {
        double moved[SHIFTS], changed[MOST_PRIORS];
        memcpy(moved, x, sizeof moved);
        moved[k] += step;
        prior_residuals(problem, moved, changed);
        for (int i = 0; i < count; i++)
            slopes[i][k] = PRIOR * (changed[i] - residuals[i]) / step;
    }
    for (int i = 0; i < count; i++)
        dia_squares_add(squares, PRIOR * residuals[i], 0, SHIFTS, slopes[i]);
    double slope = PRIOR / (SHIFT_SD_MM * problem->samples->size);
    for (int k = SHIFTS; k < squares->count; k++)
        dia_squares_add(squares, slope * x[k], k, 1, &slope);
}

static void start(Problem *problem, int unknown, double value, double low, double high)
{
    problem->x[unknown] = CLAMP(value, low, high);
    problem->low[unknown] = low;
    problem->high[unknown] = high;
}

static void start_shape(Problem *problem)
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
    for (DiaShape shape = shape_of(problem->x); !dia_shape_check(&shape, NULL) && shape.h > problem->low[H];
         problem->x[H] = shape.h)
        shape.h = fmax(0.8 * shape.h, problem->low[H]);
}

static void start_placement(Problem *problem)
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
static void fix_shifts(Problem *problem)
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
static void descend(Problem *problem)
{
    const DiaSamples *samples = problem->samples;
    DiaLeastSquares solver = {SHIFTS + 2 * MAX(samples->stack.slices, 1),
                              problem->low,
                              problem->high,
                              add_mismatch,
                              add_priors,
                              problem};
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

static DiaPlacement placement_of(const Problem *problem)
{
    const DiaShape shape = shape_of(problem->x);
    DiaPlacement placement = problem->samples->stack;
    placement.pose = base_of(problem, problem->x);
    placement.pose.origin_mm =
        dia_vec3_add(problem->samples->centre_mm,
                     dia_pose_to_patient(&placement.pose, dia_vec3(0, 0, -dia_shape_base_z_mm(&shape))));
    for (int slice = 0; slice < placement.slices; slice++)
        placement.shift_mm[slice] = in_plane(problem, &problem->x[SHIFTS + 2 * slice]);
    return placement;
}

gboolean dia_symmetric_fit(const DiaVentricle *ventricle, const DiaFitSettings *settings, DiaSymmetric *fit,
                           GError **error)
{
    g_auto(DiaSamples) samples = dia_samples(ventricle);
    Problem problem = {ventricle, settings, &samples, dia_outline(ventricle, &samples)};
    start_shape(&problem);
    start_placement(&problem);
    const DiaShape first = shape_of(problem.x);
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
    *fit = (DiaSymmetric){shape_of(problem.x), placement_of(&problem), shape_of(problem.low),
                          shape_of(problem.high), problem.outline.capped};
    return TRUE;
}
