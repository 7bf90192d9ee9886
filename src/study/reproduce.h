/* The whole study of Cai et al. 2022, and three experiments that it only mentions. */
#pragma once

#include "base/progress.h"
#include "io/json.h"

/* How much work each part gets. */
typedef struct {
    gsize samples;      /* of each space */
    double epoch_share; /* of each recipe's epochs */
    gsize pairs;        /* for each inverse network */
    int folds, width_stride;
    double search_effort;
    int cases;            /* ventricles in the experiments on sensitivity and on starting points */
    int synthetic_hearts; /* where the user gives none */
    int most_hearts;      /* of the user's */
} DiaStudySize;

extern const DiaStudySize dia_study_full, dia_study_quick;

typedef struct {
    const char *folder; /* for the figures, tables, datasets and networks; it is made if need be */
    const char *hearts; /* a cohort's folder or list, or NULL for synthetic hearts */
    const char *fits;   /* a table whose shape ranges replace the default ones, or NULL */
    DiaStudySize size;
    guint64 seed;
} DiaStudySettings;

/* {"tables": {name: [{column: value}]}, "figures": [file], "warnings": [sentence]} */
json_t *dia_reproduce(const DiaStudySettings *settings, DiaProgress *progress, GError **error);

/* The tables of that result, aligned under their titles. */
char *dia_reproduce_summary(const json_t *result);
