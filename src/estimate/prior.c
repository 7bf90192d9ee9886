/* Two correlated log-normal pairs, (a, af) and (b, bf), cut to what muscle can be. Each parameter's cut
 * distribution is tabulated against a standard normal score, and the scores of a pair are correlated. */
#include "estimate/prior.h"

#include "numerics/root.h"

#include <math.h>

#define CORRELATION 0.7
#define SCORE_CORRELATION 0.665 /* what cutting leaves of it */
#define REACH 6.0               /* of the table, in scores */
#define ENTRIES 193
#define SLICES 1000

enum {
    A,
    B,
    AF,
    BF,
};

typedef struct {
    double median, log_sd, low, high;
    int partner; /* with which it is correlated */
} CutLogNormal;

/* The exponents are set so that the stiffness constant of the filling curve has the median and the spread
 * that were measured in living people: see docs/recordings.md, and the benchmark recording_prior. */
static const CutLogNormal priors[DIA_FREE_COUNT] = {
    [A] = {.median = 0.18, .log_sd = 0.8, .low = 0.05, .high = 10, .partner = AF},
    [B] = {.median = 4.6, .log_sd = 0.7, .low = 0.5, .high = 15, .partner = BF},
    [AF] = {.median = 3.34, .log_sd = 0.8, .low = 0.1, .high = 30, .partner = A},
    [BF] = {.median = 4.8, .log_sd = 0.7, .low = 0.5, .high = 20, .partner = B},
};

static double table[DIA_FREE_COUNT][ENTRIES];

static int partner(int parameter)
{
    return priors[parameter].partner;
}

static double normal_below(double score)
{
    return erfc(-score / G_SQRT2) / 2;
}

static double uncut_score(int parameter, double value)
{
    return log(value / priors[parameter].median) / priors[parameter].log_sd;
}

static void tabulate(int parameter)
{
    const CutLogNormal *own = &priors[parameter], *other = &priors[partner(parameter)];
    double low = uncut_score(parameter, own->low), width = (uncut_score(parameter, own->high) - low) / SLICES;
    double other_low = uncut_score(partner(parameter), other->low);
    double other_high = uncut_score(partner(parameter), other->high);
    double apart = sqrt(1 - CORRELATION * CORRELATION), below[SLICES + 1] = {0};
    for (int i = 0; i < SLICES; i++) {
        double score = low + (i + 0.5) * width;
        double kept = normal_below((other_high - CORRELATION * score) / apart) -
                      normal_below((other_low - CORRELATION * score) / apart);
        below[i + 1] = below[i] + exp(-score * score / 2) * kept;
    }
    for (int entry = 0, i = 0; entry < ENTRIES; entry++) {
        double wanted = below[SLICES] * normal_below(REACH * (2.0 * entry / (ENTRIES - 1) - 1));
        while (i < SLICES - 1 && below[i + 1] < wanted)
            i++;
        double score = low + width * (i + (wanted - below[i]) / (below[i + 1] - below[i]));
        table[parameter][entry] = log(priors[parameter].median) + priors[parameter].log_sd * score;
    }
}

static double look_up(int parameter, double score, double *slope)
{
    double per_score = (ENTRIES - 1) / (2 * REACH);
    double place = fmin(fmax((score + REACH) * per_score, 0), ENTRIES - 1);
    int entry = MIN((int)place, ENTRIES - 2);
    double rise = table[parameter][entry + 1] - table[parameter][entry];
    *slope = rise * per_score;
    return table[parameter][entry] + (place - entry) * rise;
}

typedef struct {
    int parameter;
    double log_value;
} Sought;

static double excess_at(double score, gconstpointer data)
{
    const Sought *sought = data;
    double slope;
    return look_up(sought->parameter, score, &slope) - sought->log_value;
}

/* A value locked far out in a tail draws its partner only so far. */
static double score_of(int parameter, double log_value)
{
    return dia_root(excess_at, &(Sought){parameter, log_value}, -2.5, 2.5, 1e-8);
}

DiaMaterialPrior dia_material_prior(const double *locked)
{
    static gsize tabulated;
    if (g_once_init_enter(&tabulated)) {
        for (int i = 0; i < DIA_FREE_COUNT; i++)
            tabulate(i);
        g_once_init_leave(&tabulated, 1);
    }
    DiaMaterialPrior prior = {0};
    double apart = sqrt(1 - SCORE_CORRELATION * SCORE_CORRELATION);
    for (int i = 0; i < DIA_FREE_COUNT; i++) {
        int other = partner(i);
        prior.locked_log[i] = isnan(locked[i]) ? NAN : log(fmax(locked[i], 1e-6));
        if (!isnan(locked[i]))
            continue;
        prior.mix[i][i] = isnan(locked[other]) && i < other ? 1 : apart;
        if (!isnan(locked[other]))
            prior.shift[i] = SCORE_CORRELATION * score_of(other, log(locked[other]));
        else if (i > other)
            prior.mix[i][other] = SCORE_CORRELATION;
    }
    return prior;
}

void dia_material_prior_map(const DiaMaterialPrior *prior, const double *normals, double *logs,
                            double slopes[DIA_FREE_COUNT][DIA_FREE_COUNT])
{
    for (int i = 0; i < DIA_FREE_COUNT; i++) {
        double score = prior->shift[i], slope = 0;
        for (int j = 0; j < DIA_FREE_COUNT; j++)
            score += prior->mix[i][j] * normals[j];
        logs[i] = isnan(prior->locked_log[i]) ? look_up(i, score, &slope) : prior->locked_log[i];
        for (int j = 0; j < DIA_FREE_COUNT; j++)
            slopes[i][j] = slope * prior->mix[i][j];
    }
}

double dia_material_prior_spread(const DiaMaterialPrior *prior, int parameter)
{
    const double *mix = prior->mix[parameter];
    double sd = hypot(mix[parameter], mix[partner(parameter)]), centre = prior->shift[parameter], slope;
    return (look_up(parameter, centre + sd, &slope) - look_up(parameter, centre - sd, &slope)) / 2;
}

DiaMaterial dia_prior_material(const double *logs)
{
    DiaMaterial material = dia_material_sets[DIA_SET_GAO].material;
    for (int i = 0; i < DIA_FREE_COUNT; i++)
        material.values[i] = exp(logs[i]);
    return material;
}

DiaMaterial dia_prior_draw(DiaRandom *random)
{
    for (;;) {
        double scores[DIA_FREE_COUNT], logs[DIA_FREE_COUNT];
        gboolean inside = TRUE;
        for (int i = 0; i < DIA_FREE_COUNT; i++) {
            scores[i] = dia_random_normal(random);
            if (i > partner(i))
                scores[i] =
                    CORRELATION * scores[partner(i)] + sqrt(1 - CORRELATION * CORRELATION) * scores[i];
            logs[i] = log(priors[i].median) + priors[i].log_sd * scores[i];
            inside &= logs[i] >= log(priors[i].low) && logs[i] <= log(priors[i].high);
        }
        if (inside)
            return dia_prior_material(logs);
    }
}
