/* Samples of the posterior by randomised maximum likelihood: each fits its own noisy copy of the data, drawn
 * toward its own draw of the prior (Oliver, He and Reynolds 1996). That follows a narrow, curved posterior at
 * no extra cost, and with fixed draws it moves smoothly with the evidence. */
#pragma once

#include "estimate/problem.h"

typedef struct {
    const DiaEmulator *emulator; /* borrowed */
    DiaSample mode;
    double widening[DIA_MAX_OBSERVED]; /* as in DiaComparison */
    int count;
    DiaSample samples[];
} DiaPosterior;

/* `count` is a multiple of twice DIA_EMULATOR_BATCH. Free the result with g_free(). */
DiaPosterior *dia_posterior_sample(const DiaProblem *problem, const DiaEmulator *emulator, int count);

/* Whether the mode misses this observation by more than its errors, which were then widened. */
gboolean dia_posterior_unexplained(const DiaPosterior *posterior, const DiaProblem *problem,
                                   const DiaObservation *kind);
