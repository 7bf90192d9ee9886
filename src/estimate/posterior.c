#include "estimate/posterior.h"

#include "base/parallel.h"
#include "estimate/descent.h"
#include "estimate/klotz.h"

#include <cblas.h>

#define MATERIAL ((1u << DIA_FREE_COUNT) - 1)
#define EVERYTHING ((1u << DIA_UNKNOWN_COUNT) - 1)
#define END_DIASTOLE (1u << DIA_SETTING_MMHG | 1u << DIA_UNKNOWN_VOLUME)
#define POINTS_THAT_MOVE_END_DIASTOLE 3
#define MISFIT_THAT_MOVES_END_DIASTOLE 2.0

#define TAIL 0.05
#define BEST_STEPS 60
#define MEMBER_STEPS 14

/* Shares of the end-diastolic volume: how closely Klotz's curve is matched, and how hearts scatter about it.
 */
#define KLOTZ_SD 0.01
#define KLOTZ_SCATTER 0.05
#define KLOTZ_FADES_MMHG 1.5
#define BATCHES_PER_KLOTZ_BATCH 4

/* Each member's draws: its unknowns, then these. */
enum {
    DRAW_STRESS = DIA_UNKNOWN_COUNT,
    DRAW_KLOTZ,
    DRAW_POINTS, /* two for each */
};

/* As pressure goes to zero, Klotz's curve would have the ventricle 40% fuller than unloaded for nothing. So
 * it fades there, and leaves the prior. */
static void aim_at_klotz(DiaCopy *copy, DiaPoint end_diastole, double softer)
{
    dia_klotz_points(end_diastole, softer, copy->points);
    copy->count = end_diastole.pressure_mmhg > 0 ? DIA_KLOTZ_POINTS : 0;
    copy->sd_ml =
        KLOTZ_SD * end_diastole.volume_ml * (1 + pow(KLOTZ_FADES_MMHG / end_diastole.pressure_mmhg, 4));
    copy->sd_mmhg = 0;
}

static void aim_at_points(DiaCopy *copy, const DiaProblem *problem, double widening)
{
    copy->count = problem->count;
    copy->sd_ml = widening * problem->sd_ml;
    copy->sd_mmhg = widening * problem->sd_mmhg;
    memcpy(copy->points, problem->points, problem->count * sizeof *copy->points);
}

typedef struct {
    const DiaProblem *problem;
    const DiaEmulator *emulator;
    DiaSpline spline;
    double widening; /* of the points' errors */
} Search;

/* What is not free is held at `held`, or at zero if that is NULL. */
static DiaMember find_mode(const Search *search, guint free, const double *held)
{
    DiaMember member = {0};
    DiaCopy copy = {.member = &member};
    for (int i = 0; held && i < DIA_UNKNOWN_COUNT; i++)
        copy.centre[i] = free >> i & 1 ? 0 : held[i];
    if (search->problem->count)
        aim_at_points(&copy, search->problem, search->widening);
    else
        aim_at_klotz(&copy, search->problem->stated, 0);
    dia_descend(search->problem, search->emulator, &search->spline, free, BEST_STEPS, &copy, 1);
    return member;
}

/* What χ² exceeds once in a thousand times, by Wilson and Hilferty's cube. */
static double misfit_limit(int points)
{
    double variance = 2.0 / (9 * points);
    return points * pow(1 - variance + 3.09 * sqrt(variance), 3);
}

/* Points that scatter more than their errors allow are given the errors that they show, by degrees. */
static Search start_search(const DiaProblem *problem, const DiaEmulator *emulator, DiaMember *mode)
{
    Search search = {problem, emulator, dia_spline(dia_emulator_top_mmhg(emulator)), 1};
    *mode = find_mode(&search, problem->count ? EVERYTHING : MATERIAL, NULL);
    if (problem->count == 0)
        return search;
    /* A rare material is still an explanation. */
    double misfit = mode->misfit;
    for (int i = 0; i < DIA_FREE_COUNT; i++)
        misfit -= mode->unknowns[i] * mode->unknowns[i];
    double excess = misfit / misfit_limit(problem->count) - 1;
    if (excess > 0)
        search.widening += fmin(excess, 1) * (sqrt(misfit / problem->count) - 1);
    return search;
}

/* The image stands, and the catheter's offset is whatever the points need. */
static DiaMember best_with_offset(Search search)
{
    DiaProblem loose = *search.problem;
    loose.sds[DIA_UNKNOWN_OFFSET] = loose.stated.volume_ml;
    search.problem = &loose;
    return find_mode(&search, MATERIAL | 1u << DIA_UNKNOWN_OFFSET, NULL);
}

DiaMember dia_posterior_best(const DiaProblem *problem, const DiaEmulator *emulator)
{
    DiaMember mode;
    Search search = start_search(problem, emulator, &mode);
    if (problem->count == 0)
        return mode;
    if (problem->sds[DIA_UNKNOWN_OFFSET] > 0)
        return best_with_offset(search);
    DiaMember moved = find_mode(&search, MATERIAL | END_DIASTOLE, NULL);
    if (problem->count >= POINTS_THAT_MOVE_END_DIASTOLE)
        return moved;
    DiaMember held = find_mode(&search, MATERIAL, NULL);
    double share = (held.misfit - moved.misfit) / MISFIT_THAT_MOVES_END_DIASTOLE - 1;
    if (share <= 0)
        return held;
    for (int i = 0; i < DIA_UNKNOWN_COUNT; i++)
        moved.unknowns[i] *= fmin(share, 1);
    return find_mode(&search, MATERIAL, moved.unknowns);
}

/* draws[kind][pair], to be used with both signs. The kinds are made exactly uncorrelated and of unit
 * variance, which takes most of the sampling error out of the intervals. */
static double *draw_normals(int kinds, int pairs)
{
    double *draws = g_new(double, kinds *pairs);
    for (int kind = 0; kind < kinds; kind++) {
        double *own = draws + kind * pairs;
        DiaRandom random = dia_random_stream(1, kind);
        for (int i = 0; i < pairs; i++)
            own[i] = dia_random_normal(&random);
        for (const double *other = draws; other < own && 2 * (other - draws) < pairs * pairs; other += pairs)
            cblas_daxpy(pairs, -cblas_ddot(pairs, own, 1, other, 1) / pairs, other, 1, own, 1);
        cblas_dscal(pairs, sqrt(pairs) / cblas_dnrm2(pairs, own, 1), own, 1);
    }
    return draws;
}

typedef struct {
    const DiaProblem *problem;
    const DiaEmulator *emulator;
    DiaPosterior *posterior;
    const double *draws;
    double widening;
} Sampling;

static double draw(const Sampling *sampling, int kind, int member)
{
    return (member % 2 ? -1 : 1) * sampling->draws[kind * (sampling->posterior->count / 2) + member / 2];
}

static void perturb_points(const Sampling *sampling, int member, DiaCopy *copy)
{
    aim_at_points(copy, sampling->problem, sampling->widening);
    for (int i = 0; i < copy->count; i++) {
        copy->points[i].volume_ml += copy->sd_ml * draw(sampling, DRAW_POINTS + 2 * i, member);
        copy->points[i].pressure_mmhg += copy->sd_mmhg * draw(sampling, DRAW_POINTS + 2 * i + 1, member);
    }
}

static void perturb_klotz(const Sampling *sampling, int member, DiaCopy *copy)
{
    const DiaProblem *problem = sampling->problem;
    DiaPoint end_diastole = {
        dia_problem_setting(problem, copy->centre).at[DIA_SETTING_MMHG],
        problem->stated.volume_ml * exp(problem->sds[DIA_UNKNOWN_VOLUME] * copy->centre[DIA_UNKNOWN_VOLUME]),
    };
    aim_at_klotz(copy, end_diastole, KLOTZ_SCATTER * draw(sampling, DRAW_KLOTZ, member));
}

/* Without measured points the members are the population: mostly the prior itself, and some about Klotz's
 * curve, since the two do not agree at every pressure. */
static void sample_batch(gsize batch, gpointer data)
{
    const Sampling *sampling = data;
    const DiaProblem *problem = sampling->problem;
    DiaPosterior *posterior = sampling->posterior;
    guint free = problem->count ? EVERYTHING : batch % BATCHES_PER_KLOTZ_BATCH == 0 ? MATERIAL : 0;
    int first = (int)batch * DIA_EMULATOR_BATCH;
    DiaCopy copies[DIA_EMULATOR_BATCH];
    for (int i = 0; i < DIA_EMULATOR_BATCH; i++) {
        copies[i] = (DiaCopy){.member = &posterior->members[first + i]};
        *copies[i].member = posterior->mode;
        for (int unknown = 0; unknown < DIA_UNKNOWN_COUNT; unknown++)
            copies[i].centre[unknown] = draw(sampling, unknown, first + i);
        if (free)
            (problem->count ? perturb_points : perturb_klotz)(sampling, first + i, &copies[i]);
    }
    dia_descend(problem, sampling->emulator, &posterior->spline, free, MEMBER_STEPS, copies,
                DIA_EMULATOR_BATCH);
    for (int i = 0; i < DIA_EMULATOR_BATCH; i++)
        copies[i].member->wall_stress_kpa *= exp(problem->stress_sd * draw(sampling, DRAW_STRESS, first + i));
}

DiaPosterior *dia_posterior_sample(const DiaProblem *problem, const DiaEmulator *emulator, int count)
{
    DiaPosterior *posterior = g_malloc(sizeof *posterior + count * sizeof *posterior->members);
    Search search = start_search(problem, emulator, &posterior->mode);
    posterior->count = count;
    posterior->spline = search.spline;
    /* A population's interval holds all of the prior's, wherever the members about Klotz's curve fall. */
    posterior->tail = problem->count ? TAIL : TAIL * (1 - 1.0 / BATCHES_PER_KLOTZ_BATCH);
    posterior->unexplained = search.widening > 1;
    g_autofree double *draws = draw_normals(DRAW_POINTS + 2 * problem->count, count / 2);
    Sampling sampling = {problem, emulator, posterior, draws, search.widening};
    dia_parallel_for(count / DIA_EMULATOR_BATCH, sample_batch, &sampling);
    return posterior;
}
