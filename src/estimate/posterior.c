#include "estimate/posterior.h"

#include "base/parallel.h"
#include "estimate/mode.h"

#include <cblas.h>

#define MOST_STEPS 14
#define MOST_BEAT_STEPS 7
#define BEAT_SETTLED 0.1 /* the beat has no curved valleys, so its last step falls far short of this */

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
    DiaDescent filling, beat;
    DiaPosterior *posterior;
    int unknown_kinds, noise_kinds; /* of draws: the unknowns up to the last uncertain one, then the noise */
    const double *draws;
} Sampling;

static double draw(const Sampling *sampling, int kind, int sample)
{
    return (sample % 2 ? -1 : 1) * sampling->draws[kind * (sampling->posterior->count / 2) + sample / 2];
}

static void sample_batch(gsize batch, gpointer data)
{
    const Sampling *sampling = data;
    int first = (int)batch * DIA_EMULATOR_BATCH;
    DiaSample *samples = &sampling->posterior->samples[first];
    DiaPerturbation perturbations[DIA_EMULATOR_BATCH] = {0};
    g_autofree double *noise = g_new(double, DIA_EMULATOR_BATCH * sampling->noise_kinds + 1);
    for (int i = 0; i < DIA_EMULATOR_BATCH; i++) {
        double *own = noise + i * sampling->noise_kinds;
        for (int kind = 0; kind < sampling->unknown_kinds; kind++)
            perturbations[i].centre[kind] = draw(sampling, kind, first + i);
        for (int kind = 0; kind < sampling->noise_kinds; kind++)
            own[kind] = draw(sampling, sampling->unknown_kinds + kind, first + i);
        perturbations[i].noise = own;
        memcpy(samples[i].scores, sampling->posterior->mode.scores, sizeof samples[i].scores);
    }
    dia_descend(&sampling->filling, perturbations, samples, DIA_EMULATOR_BATCH);
    DiaUnknowns beating = dia_descent_unknowns(&sampling->beat);
    if (!beating)
        return;
    for (int i = 0; i < DIA_EMULATOR_BATCH; i++)
        for (int unknown = 0; unknown < DIA_UNKNOWN_COUNT; unknown++)
            if (dia_unknowns_have(beating, unknown))
                samples[i].scores[unknown] = sampling->posterior->mode.scores[unknown];
            else
                perturbations[i].centre[unknown] = samples[i].scores[unknown];
    dia_descend(&sampling->beat, perturbations, samples, DIA_EMULATOR_BATCH);
}

DiaPosterior *dia_posterior_sample(const DiaProblem *problem, const DiaEmulator *emulator, int count)
{
    DiaPosterior *posterior = g_malloc(sizeof *posterior + count * sizeof *posterior->samples);
    Sampling sampling = {.posterior = posterior};
    posterior->mode = dia_mode(problem, emulator, &sampling.filling);
    sampling.beat = sampling.filling;
    sampling.beat.round = DIA_ROUND_BEAT;
    if (dia_descent_unknowns(&sampling.beat))
        posterior->mode = dia_mode_with_beat(&sampling.beat, &posterior->mode);
    posterior->count = count;
    posterior->emulator = emulator;
    memcpy(posterior->widening, sampling.beat.widening, sizeof posterior->widening);

    sampling.filling.most_steps = MOST_STEPS;
    sampling.beat.most_steps = MOST_BEAT_STEPS;
    sampling.beat.settled = BEAT_SETTLED;
    for (DiaUnknowns rest = dia_prior_uncertain(&problem->prior); rest; rest >>= 1)
        sampling.unknown_kinds++;
    sampling.noise_kinds = dia_descent_draws(&sampling.filling);
    g_autofree double *draws = draw_normals(sampling.unknown_kinds + sampling.noise_kinds, count / 2);
    sampling.draws = draws;
    dia_parallel_for(count / DIA_EMULATOR_BATCH, sample_batch, &sampling);
    return posterior;
}

gboolean dia_posterior_unexplained(const DiaPosterior *posterior, const DiaProblem *problem,
                                   const DiaObservation *kind)
{
    int place = dia_problem_find(problem, kind);
    return place >= 0 && posterior->widening[place] > 1;
}
