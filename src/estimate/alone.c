#include "estimate/alone.h"

#include "base/error.h"
#include "base/parallel.h"
#include "estimate/descent.h"

#define MOST_SOLVES 96
#define MOST_SEARCHES 6
#define DESIGN_MEMBERS (4 * DIA_EMULATOR_BATCH)
#define DESIGN_SOLVES 12
#define DESIGN_ROUNDS 2
#define RETREATS 3

/* Solves that are gathered for an emulator. */
typedef struct {
    DiaSolving solving;
    DiaRefined *refined;
    int count;
    DiaSolved solves[MOST_SOLVES];
    DiaMember wanted[DESIGN_SOLVES];
    gboolean succeeded[DESIGN_SOLVES];
} Design;

/* Enough of a member to be solved. */
static DiaMember unsolved_member(const DiaProblem *problem, const double *unknowns)
{
    DiaMember member = {
        .setting = dia_problem_setting(problem, unknowns),
        .log_cavity_ml =
            log(problem->stated.volume_ml) + problem->sds[DIA_UNKNOWN_VOLUME] * unknowns[DIA_UNKNOWN_VOLUME],
    };
    memcpy(member.unknowns, unknowns, sizeof member.unknowns);
    return member;
}

static void rebuild(Design *design)
{
    g_clear_pointer(&design->refined->emulator, dia_emulator_unref);
    design->refined->emulator = dia_emulator_from_solves(
        &design->solving.problem->shape, design->solving.problem->top_mmhg, design->solves, design->count);
}

static gboolean try_as_best(Design *design, const double *unknowns, GError **error)
{
    DiaMember member = unsolved_member(design->solving.problem, unknowns);
    DiaFilling *filling =
        dia_member_solve(&design->solving, &member, NULL, &design->solves[design->count], error);
    if (!filling)
        return FALSE;
    design->count++;
    dia_refined_clear(design->refined);
    *design->refined = (DiaRefined){NULL, member, filling};
    rebuild(design);
    return TRUE;
}

/* A flat heart may have no unloaded shape unless it is stiffer than most. */
static gboolean start(Design *design, GError **error)
{
    for (int stiffer = 0; stiffer <= RETREATS; stiffer++) {
        double unknowns[DIA_UNKNOWN_COUNT] = {stiffer, 0.5 * stiffer};
        if (try_as_best(design, unknowns, stiffer == RETREATS ? error : NULL))
            return TRUE;
    }
    return FALSE;
}

static void solve_wanted(gsize index, gpointer data)
{
    Design *design = data;
    g_autoptr(DiaFilling) filling = dia_member_solve(&design->solving, &design->wanted[index], NULL,
                                                     &design->solves[design->count + index], NULL);
    design->succeeded[index] = filling != NULL;
}

static void add_wanted(Design *design, int count)
{
    dia_parallel_for(count, solve_wanted, design);
    int first = design->count;
    for (int i = 0; i < count; i++)
        if (design->succeeded[i])
            design->solves[design->count++] = design->solves[first + i];
    rebuild(design);
}

/* A step to either side along each setting, even of a pressure that is exact: a drag may change it. */
static void add_star(Design *design)
{
    const DiaMember *centre = &design->refined->best;
    const double steps[DIA_SETTING_COUNT] = {
        0.9, 0.6, 0.9, 0.6, 0.4 * centre->setting.at[DIA_SETTING_MMHG] + 0.1, 0.15};
    int count = 0;
    for (int i = 0; i < DIA_SETTING_COUNT; i++)
        for (int side = -1; side <= 1; side += 2) {
            DiaMember moved = *centre;
            moved.setting.at[i] += side * steps[i];
            if (moved.setting.at[DIA_SETTING_MMHG] >= 0 &&
                (i != DIA_SETTING_THICKNESS || design->solving.problem->sds[i] > 0))
                design->wanted[count++] = moved;
        }
    add_wanted(design, count);
}

/* Solves the emulator's best estimate until the two agree. Where a solve fails, it goes part of the way. */
static void search(Design *design)
{
    DiaRefined *refined = design->refined;
    for (int round = 0; round < MOST_SEARCHES; round++) {
        DiaMember best = dia_posterior_best(design->solving.problem, refined->emulator);
        if (dia_refined_agrees(design->solving.problem, &best, refined))
            return;
        for (int retreat = 0; !try_as_best(design, best.unknowns, NULL); retreat++) {
            if (retreat == RETREATS)
                return;
            for (int i = 0; i < DIA_UNKNOWN_COUNT; i++)
                best.unknowns[i] = (best.unknowns[i] + refined->best.unknowns[i]) / 2;
        }
    }
}

/* Adds the members of the posterior that are farthest from any solve. */
static void add_spread(Design *design)
{
    g_autofree DiaPosterior *posterior =
        dia_posterior_sample(design->solving.problem, design->refined->emulator, DESIGN_MEMBERS);
    for (int pick = 0; pick < DESIGN_SOLVES; pick++) {
        double farthest = -1;
        for (int i = 0; i < DESIGN_MEMBERS; i++) {
            const DiaSetting *setting = &posterior->members[i].setting;
            double nearest = INFINITY;
            for (int j = 0; j < design->count; j++)
                nearest = fmin(nearest, dia_setting_distance(setting, &design->solves[j].setting));
            for (int j = 0; j < pick; j++)
                nearest = fmin(nearest, dia_setting_distance(setting, &design->wanted[j].setting));
            if (nearest > farthest) {
                farthest = nearest;
                design->wanted[pick] = posterior->members[i];
            }
        }
    }
    add_wanted(design, DESIGN_SOLVES);
}

G_STATIC_ASSERT(2 * DIA_SETTING_COUNT <= DESIGN_SOLVES);
G_STATIC_ASSERT(1 + (DESIGN_ROUNDS + 1) * (DESIGN_SOLVES + MOST_SEARCHES) <= MOST_SOLVES);

gboolean dia_refine_alone(const DiaProblem *problem, DiaRefined *refined, DiaProgress *progress,
                          GError **error)
{
    g_autofree Design *design = g_new0(Design, 1);
    *design = (Design){{problem, NULL, problem->top_mmhg, progress}, refined};
    if (!start(design, error))
        return FALSE;
    for (int round = 0; round <= DESIGN_ROUNDS; round++) {
        dia_progress_report(progress, _("Estimating by finite elements"), round / (DESIGN_ROUNDS + 1.0));
        (round ? add_spread : add_star)(design);
        search(design);
        if (dia_progress_cancelled(progress, error))
            return FALSE;
    }
    refined->best = dia_member_at(problem, refined->emulator, refined->best.unknowns);
    return TRUE;
}
