#include "estimate/design.h"

#include "base/error.h"
#include "base/parallel.h"
#include "estimate/mode.h"

#define MOST_SOLVES 96
#define MOST_SEARCHES 6
#define DESIGN_SAMPLES (4 * DIA_EMULATOR_BATCH)
#define DESIGN_SOLVES 12
#define DESIGN_ROUNDS 2
#define RETREATS 3

/* Solves that are gathered for an emulator. */
typedef struct {
    DiaSolving solving;
    DiaRefined *refined;
    int count;
    DiaSolved solves[MOST_SOLVES];
    DiaSample wanted[DESIGN_SOLVES];
    gboolean succeeded[DESIGN_SOLVES];
} Design;

static void rebuild(Design *design)
{
    g_clear_pointer(&design->refined->emulator, dia_emulator_unref);
    design->refined->emulator = dia_emulator_from_solves(
        &design->solving.problem->shape, design->solving.problem->top_mmhg, design->solves, design->count);
}

static gboolean try_as_best(Design *design, const double *scores, GError **error)
{
    DiaSample sample = dia_sample_from_scores(&design->solving.problem->prior, scores);
    DiaFilling *filling =
        dia_sample_solve(&design->solving, &sample, NULL, &design->solves[design->count], error);
    if (!filling)
        return FALSE;
    design->count++;
    dia_refined_clear(design->refined);
    *design->refined = (DiaRefined){.best = sample, .filling = filling};
    rebuild(design);
    return TRUE;
}

/* A flat heart may have no unloaded shape unless it is stiffer than most. */
static gboolean start(Design *design, GError **error)
{
    for (int stiffer = 0; stiffer <= RETREATS; stiffer++) {
        double scores[DIA_UNKNOWN_COUNT] = {stiffer, 0.5 * stiffer};
        if (try_as_best(design, scores, stiffer == RETREATS ? error : NULL))
            return TRUE;
    }
    return FALSE;
}

static void solve_wanted(gsize index, gpointer data)
{
    Design *design = data;
    g_autoptr(DiaFilling) filling = dia_sample_solve(&design->solving, &design->wanted[index], NULL,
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
    const DiaSample *centre = &design->refined->best;
    const double steps[DIA_SETTING_COUNT] = {
        0.9, 0.6, 0.9, 0.6, 0.4 * centre->setting.at[DIA_UNKNOWN_EDP] + 0.1, 0.15};
    int count = 0;
    for (int i = 0; i < DIA_SETTING_COUNT; i++)
        for (int side = -1; side <= 1; side += 2) {
            DiaSample moved = *centre;
            moved.setting.at[i] += side * steps[i];
            if (moved.setting.at[DIA_UNKNOWN_EDP] >= 0 &&
                (i != DIA_UNKNOWN_THICKNESS || design->solving.problem->prior.of[i].sd > 0))
                design->wanted[count++] = moved;
        }
    add_wanted(design, count);
}

/* Solves the emulator's best estimate until the two agree. Where a solve fails, it goes part of the way. */
static void search(Design *design)
{
    DiaRefined *refined = design->refined;
    for (int round = 0; round < MOST_SEARCHES; round++) {
        DiaSample best = dia_best_estimate(design->solving.problem, refined->emulator);
        if (dia_refined_agrees(design->solving.problem, &best, refined))
            return;
        for (int retreat = 0; !try_as_best(design, best.scores, NULL); retreat++) {
            if (retreat == RETREATS)
                return;
            for (int i = 0; i < DIA_UNKNOWN_COUNT; i++)
                best.scores[i] = (best.scores[i] + refined->best.scores[i]) / 2;
        }
    }
}

/* Adds the samples of the posterior that are farthest from any solve. */
static void add_spread(Design *design)
{
    g_autofree DiaPosterior *posterior =
        dia_posterior_sample(design->solving.problem, design->refined->emulator, DESIGN_SAMPLES);
    for (int pick = 0; pick < DESIGN_SOLVES; pick++) {
        double farthest = -1;
        for (int i = 0; i < DESIGN_SAMPLES; i++) {
            const DiaSetting *setting = &posterior->samples[i].setting;
            double nearest = INFINITY;
            for (int j = 0; j < design->count; j++)
                nearest = fmin(nearest, dia_setting_distance(setting, &design->solves[j].setting));
            for (int j = 0; j < pick; j++)
                nearest = fmin(nearest, dia_setting_distance(setting, &design->wanted[j].setting));
            if (nearest > farthest) {
                farthest = nearest;
                design->wanted[pick] = posterior->samples[i];
            }
        }
    }
    add_wanted(design, DESIGN_SOLVES);
}

G_STATIC_ASSERT(2 * DIA_SETTING_COUNT <= DESIGN_SOLVES);
G_STATIC_ASSERT(1 + (DESIGN_ROUNDS + 1) * (DESIGN_SOLVES + MOST_SEARCHES) <= MOST_SOLVES);

gboolean dia_refine_by_solves(const DiaProblem *problem, DiaRefined *refined, DiaProgress *progress,
                              GError **error)
{
    g_autofree Design *design = g_new0(Design, 1);
    design->solving = (DiaSolving){.problem = problem, .knots_mmhg = problem->top_mmhg, .progress = progress};
    design->refined = refined;
    if (!start(design, error))
        return FALSE;
    for (int round = 0; round <= DESIGN_ROUNDS; round++) {
        dia_progress_report(progress, _("Estimating by finite elements"), round / (DESIGN_ROUNDS + 1.0));
        if (round == 0)
            add_star(design);
        else
            add_spread(design);
        search(design);
        if (dia_progress_cancelled(progress, error))
            return FALSE;
    }
    refined->best = dia_sample_at(&problem->prior, refined->emulator, refined->best.scores);
    return TRUE;
}
