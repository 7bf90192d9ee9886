/* One result as people read it. */
#pragma once

#include "estimate/estimate.h"
#include "function/normal.h"

#define DIA_ROW_TEXT_SIZE 96

typedef enum {
    DIA_UNJUDGED, /* there is no normal range */
    DIA_WITHIN,
    DIA_BELOW,
    DIA_ABOVE,
} DiaStanding;

/* All is plain text, translated and in the user's locale, and "" where there is none. */
typedef struct {
    const char *label, *help, *unit;
    char value[DIA_ROW_TEXT_SIZE];
    char range[DIA_ROW_TEXT_SIZE];  /* "0.98–1.6": the 90% interval */
    char note[DIA_ROW_TEXT_SIZE];   /* "not determined", "locked", "above normal"… */
    gboolean doubtful;              /* the data do not determine the value: show it faintly */
    const char *symbol;             /* "LVEDV", or a parameter's; else NULL */
    DiaProvenance provenance;       /* show dia_provenance_label() */
    char normal[DIA_ROW_TEXT_SIZE]; /* the normal range */
    gboolean indexed;               /* the row before it, per m² of body surface */

    /* For a bar, unless the standing is DIA_UNJUDGED. Its scale is the same for every patient. */
    DiaStanding standing;
    double number, normal_low, normal_high;
    double scale_low, scale_high;
} DiaRow;

/* For two significant digits, zeros included, and never fewer than the whole number. */
int dia_row_decimals(double value);

/* Rounded, and with a true minus sign. Returns the text. */
const char *dia_row_text(char text[DIA_ROW_TEXT_SIZE], double value, int decimals);

void dia_row_set_number(DiaRow *row, double value, int decimals);

/* Sets the normal range and, by the numbers as they are shown, the standing and its note. A range of NaN does
 * nothing. A row without a scale gets one about the range. */
void dia_row_judge(DiaRow *row, DiaNormalRange normal, int decimals);

/* Where a value lies on the row's bar, from 0 to 1, and whether an abnormal one is too large. A strain goes
 * by its size. */
double dia_row_place(const DiaRow *row, double value);
gboolean dia_row_is_raised(const DiaRow *row);

static inline gboolean dia_row_is_abnormal(const DiaRow *row)
{
    return row->standing == DIA_BELOW || row->standing == DIA_ABOVE;
}
