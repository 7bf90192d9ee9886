/* Reads the files that were opened together, as patients. */
#pragma once

#include "case/case.h"

/* A patient or a table. */
typedef struct {
    char *path; /* of the patient's first map, or of the table */
    char *name;
    char *study;    /* the folder of the patient's DICOM pictures, or NULL */
    DiaCase *heart; /* NULL for a table, or a file that could not be read */
} DiaOpened;

typedef struct {
    GStrv given;
    gboolean is_cohort; /* it is a folder of several patients, and nothing was read */
    GArray *opened;     /* DiaOpened */
    GString *failures;  /* a line for each, and for each file that a patient lacks */
} DiaOpening;

DiaOpening *dia_opening_new(const char *const *paths);
void dia_opening_free(DiaOpening *opening);

/* A job's work, which fills in the opening that is its input. */
gpointer dia_opening_read(gpointer input, DiaProgress *progress, GError **error);

/* Adds a line to the failures. */
void dia_opening_note(DiaOpening *opening, const char *sentence);

gboolean dia_opening_is_table(const char *path);

/* Whether what was read is a grey image, and so no heart at all. */
gboolean dia_opening_is_grey(const DiaCase *heart);
