/* One kind of evidence. To add one, write observe-NAME.c like observe-points.c, and name it in
 * DIA_OBSERVATIONS. Unknowns that it brings, such as an instrument's zero, go in unknowns.h. */
#pragma once

#include "estimate/residuals.h"
#include "estimate/sample.h"

/* In the order in which they are prepared. */
#define DIA_OBSERVATIONS(X) X(beats) X(points) X(end_systole) X(cuff) X(cine)

typedef struct DiaProblem DiaProblem;
typedef struct DiaObservation DiaObservation;

/* The wall is fitted to its filling, and then the beat to that wall. So the stiffness owes nothing to the
 * beat's priors, which are little more than guesses; the benchmark loop_cine shows how little that loses. */
typedef enum {
    DIA_ROUND_FILLING,
    DIA_ROUND_BEAT,
} DiaRound;

/* An observation that this heart has. */
typedef struct {
    const DiaObservation *kind;
    DiaRound round;
    DiaUnknowns unknowns; /* that it can tell of; empty where the evidence has nothing of this kind */
    int draws;            /* of noise, for each sample */
    int memory;           /* numbers that a sample keeps from one step to the next */
    int measurements;     /* by which its scatter is judged; 0 keeps its errors as they are */
    gpointer data;        /* the kind's own, freed by g_free() */
} DiaObserved;

typedef struct {
    const DiaProblem *problem;
    const DiaObserved *observed;
    const double *noise; /* [draws]: standard normal, added to the data in their SDs; zero for the mode */
    double *memory;      /* [memory]: NaN at first */
    double widening;     /* a factor on its SDs, above 1 where the data scatter more than they allow */
} DiaComparison;

struct DiaObservation {
    /* Fills in `observed`, and sets the priors of its own unknowns in the problem. */
    gboolean (*prepare)(DiaProblem *problem, const DiaEvidence *evidence, DiaObserved *observed,
                        GError **error);

    /* Adds a residual for each measurement. It runs some thousands of times for an estimate, on any thread.
     */
    void (*compare)(const DiaComparison *comparison, const DiaTrial *trial, DiaResiduals *residuals);
};

#define DIA_DECLARE_OBSERVATION(name) extern const DiaObservation dia_observation_##name;
DIA_OBSERVATIONS(DIA_DECLARE_OBSERVATION)
