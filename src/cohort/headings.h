/* What the headings of a cohort's list mean, however people word them. */
#pragma once

#include "base/message.h"
#include "io/table.h"

typedef enum {
    DIA_COLUMN_FILE,
    DIA_COLUMN_CAVITY,
    DIA_COLUMN_WALL,
    DIA_COLUMN_ES,
    DIA_COLUMN_EARLY,
    DIA_COLUMN_PV, /* those so far may name files */
    DIA_COLUMN_FRAME,
    DIA_COLUMN_POINTS,
    DIA_COLUMN_CALIBRATE,
    DIA_COLUMN_SEX,
    DIA_COLUMN_CUFF,
    DIA_COLUMN_EDP,      /* numbers from here on */
    DIA_COLUMN_SEPTAL_E, /* of these three, the last that a row has counts */
    DIA_COLUMN_LATERAL_E,
    DIA_COLUMN_MEAN_E,
    DIA_COLUMN_EDP_SD,
    DIA_COLUMN_OUTSIDE,
    DIA_COLUMN_VOLUME_SD,
    DIA_COLUMN_SYSTOLIC,
    DIA_COLUMN_DIASTOLIC,
    DIA_COLUMN_HEART_RATE,
    DIA_COLUMN_GRADIENT,
    DIA_COLUMN_ESV,
    DIA_COLUMN_AGE,
    DIA_COLUMN_HEIGHT,
    DIA_COLUMN_WEIGHT,
    DIA_COLUMN_COUNT,
} DiaListColumn;

/* Every name that a column may have, for dia_table_read(). */
GStrv dia_headings_names(void);

/* Sets each column's place in the table, or −1, and the factor to our unit. Says which were not used. */
gboolean dia_headings_match(const DiaTable *table, int at[DIA_COLUMN_COUNT], double factors[DIA_COLUMN_COUNT],
                            DiaMessages *messages, GError **error);
