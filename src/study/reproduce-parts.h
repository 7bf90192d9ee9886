/* What the parts of dia_reproduce() share. Only the thread that runs the study adds rows and figures. */
#pragma once

#include "base/parallel.h"
#include "cohort/cohort.h"
#include "learn/dataset.h"
#include "learn/model.h"
#include "plot/figure.h"
#include "study/reproduce.h"

#define DIA_STUDY_SPACES 3 /* A1, A2 and A3 */

typedef struct {
    const DiaStudySettings *settings;
    DiaProgress *progress;
    json_t *tables, *figures, *warnings;
    GPtrArray *drawings; /* the DiaFigure for each file name in `figures` */
    DiaCohort *cohort;   /* NULL for synthetic hearts */
    DiaDataset *datasets[DIA_STUDY_SPACES];
    DiaModel *nn9;
    DiaDataset *nn9_test;
} DiaStudy;

/* Takes the row, of text, numbers or null. Every row of a table has the same keys in the same order. */
void dia_study_add_row(DiaStudy *study, const char *table, json_t *row);

/* NAME.SUFFIX in the study's folder, in lower case. */
char *dia_study_path(const DiaStudy *study, const char *name, const char *suffix);

/* Takes the figure, which is saved as PDF and PNG at the end. */
void dia_study_add_figure(DiaStudy *study, const char *name, DiaFigure *figure);
gboolean dia_study_save_figures(DiaStudy *study, GError **error);

/* Refuses a file that one of the tables would replace. */
gboolean dia_study_check_tables_spare(const DiaStudy *study, const char *input, GError **error);

/* Each as a CSV file. */
gboolean dia_study_save_tables(const DiaStudy *study, GError **error);

/* Runs the body for 0 … count − 1 on all cores, and shows how many are done. Fails if cancelled. */
gboolean dia_study_for_each(DiaStudy *study, const char *stage, gsize count, DiaLoopBody body, gpointer data,
                            GError **error);

gboolean dia_study_networks(DiaStudy *study, GError **error);
gboolean dia_study_sensitivity(DiaStudy *study, GError **error);
gboolean dia_study_starts(DiaStudy *study, GError **error);
gboolean dia_study_list_hearts(DiaStudy *study, GError **error);
gboolean dia_study_hearts(DiaStudy *study, GError **error);

/* NN9's a, b and af for the query's shape and quadratic, whatever its ranges, in the query's material. */
DiaMaterial dia_study_ask_nn9(const DiaStudy *study, const DiaQuery *query);
