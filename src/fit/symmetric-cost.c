/* The cost is about twice the share of the wall that is missed. A prior that is off by one of its standard
 * deviations costs PRIOR². */
#include "fit/symmetric-cost.h"

#include "base/units.h"
#include "fit/overlap.h"

#define PRIOR 0.03
/* A wall with the image's volumes may yet hide some of its muscle between thick slices, at the apex, and be
 * too thin in them. So its volumes as the slices see them are held too. */
#define SLICED_VOLUME_SD 0.005
#define LEAN_SD 0.06 /* shifts can stand in for a lean, so that of a stack is barely seen */
#define SHIFT_SD_MM 10.0
#define CAVITY_WEIGHT 0.7
#define LANDMARK_SD_MM 8.0 /* times that of the volumes, so that both tighten together */
#define MOST_BATCHES 64    /* that are summed in single precision */

DiaShape dia_symmetric_shape(const double *x)
{
    return (DiaShape){{x[RB], x[Z], x[L], x[H], x[E], x[PHI0]}};
}

static DiaVec3 in_plane(const DiaSymmetricProblem *problem, const double *xy)
{
    const DiaVec3 *axes = problem->outline.base.axes;
    return dia_vec3_add_scaled(dia_vec3_scale(axes[0], xy[0]), xy[1], axes[1]);
}

/* From the samples' centre. */
static DiaPose base_of(const DiaSymmetricProblem *problem, const double *x)
{
    const DiaPose *start = &problem->outline.base;
    return dia_pose_about(dia_pose_to_patient(start, dia_vec3(x[BASE], x[BASE + 1], x[BASE + 2])),
                          dia_vec3_unit(dia_vec3_add(start->axes[2], in_plane(problem, x + LEAN))),
                          start->axes[0]);
}

/* The slopes of each DiaSlope in the unknowns, with one slice's shift last. */
typedef double Chain[DIA_SLOPES][SHIFTS + 2];

static void set_chain(const DiaSymmetricProblem *problem, const double *x, const DiaPose *base, Chain chain)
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

static void add_slice(DiaSquares *squares, int slice, Chain chain, double sums[][DIA_ROW_SIZE], double weight)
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

static void add_to_excess(Excess *excess, int slice, Chain chain, const double *sums)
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
    const DiaSymmetricProblem *problem = data;
    const DiaSamples *samples = problem->samples;
    const DiaPose base = base_of(problem, x);
    DiaOverlap model = {.shape = dia_symmetric_shape(x),
                        .pose = base,
                        .blur_mm = problem->blur_mm,
                        .base_blur_mm = fmax(problem->blur_mm, DIA_BASE_BLUR * samples->stack.spacing_mm),
                        .cavity_weight = CAVITY_WEIGHT};
    Chain chain = {{0}};
    set_chain(problem, x, &base, chain);
    const DiaSampleBatch *batch = &g_array_index(samples->batches, DiaSampleBatch, 0),
                         *end = batch + samples->batches->len;
    const DiaVolumes *volumes = &problem->ventricle->volumes;
    double block_ml = dia_grid_voxel_ml(&samples->blocks);
    Excess wall = {0}, cavity = {0};
    while (batch < end) {
        int slice = batch->slice, count = 1;
        while (batch + count < end && batch[count].slice == slice && count < MOST_BATCHES)
            count++;
        model.pose.origin_mm = dia_vec3_add(base.origin_mm, in_plane(problem, &x[SHIFTS + 2 * slice]));
        DiaOverlapSums sums = dia_overlap_sums(&model, batch, count);
        add_slice(squares, slice, chain, sums.products, block_ml / volumes->wall_ml);
        add_to_excess(&wall, slice, chain, sums.wall);
        add_to_excess(&cavity, slice, chain, sums.cavity);
        batch += count;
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
static DiaVec3 seen_from(const DiaSymmetricProblem *problem, const DiaPose *base, const DiaLandmark *landmark)
{
    return dia_pose_to_wall(base, dia_vec3_sub(landmark->point_mm, problem->samples->centre_mm));
}

/* A preference that gives way where the image insists. */
static double nudge(double deviations)
{
    return 3 * tanh(deviations / 3);
}

/* Without a cap h is not measured, and thick slices measure it roughly. */
static double apex_ratio_sd(const DiaSymmetricProblem *problem)
{
    if (!problem->outline.capped)
        return 0.05;
    return (problem->samples->stack.slices ? 0.3 : 1) / problem->doubt;
}

/* In standard deviations. Returns how many there are. */
static int prior_residuals(const DiaSymmetricProblem *problem, const double *x, double *residuals)
{
    const DiaFitSettings *settings = problem->settings;
    const DiaSamples *samples = problem->samples;
    const DiaShape shape = dia_symmetric_shape(x);
    const DiaPose base = base_of(problem, x);
    gboolean stack = samples->stack.slices > 0;
    double landmark_sd_mm = LANDMARK_SD_MM * problem->volume_sd * samples->size, *next = residuals;
    *next++ = (dia_shape_cavity_ml(&shape) / problem->ventricle->volumes.cavity_ml - 1) / problem->volume_sd;
    if (!settings->locked[L]) /* or only a distorted shape could have this volume too */
        *next++ = (dia_shape_wall_ml(&shape) / problem->ventricle->volumes.wall_ml - 1) / problem->volume_sd;
    *next++ = (x[H] / x[L] - APEX_RATIO) / apex_ratio_sd(problem);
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
    const DiaSymmetricProblem *problem = data;
    const DiaShape shape = dia_symmetric_shape(x);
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

DiaLeastSquares dia_symmetric_squares(DiaSymmetricProblem *problem)
{
    int count = SHIFTS + 2 * MAX(problem->samples->stack.slices, 1);
    return (DiaLeastSquares){count, problem->low, problem->high, add_mismatch, add_priors, problem};
}

DiaPlacement dia_symmetric_placement(const DiaSymmetricProblem *problem)
{
    const DiaShape shape = dia_symmetric_shape(problem->x);
    DiaPlacement placement = problem->samples->stack;
    placement.pose = base_of(problem, problem->x);
    placement.pose.origin_mm =
        dia_vec3_add(problem->samples->centre_mm,
                     dia_pose_to_patient(&placement.pose, dia_vec3(0, 0, -dia_shape_base_z_mm(&shape))));
    for (int slice = 0; slice < placement.slices; slice++)
        placement.shift_mm[slice] = in_plane(problem, &problem->x[SHIFTS + 2 * slice]);
    return placement;
}
