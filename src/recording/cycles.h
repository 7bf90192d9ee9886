/* Where beats begin and end among readings. Nothing here depends on the unit of time. */
#pragma once

#include "recording/trace.h"

#define DIA_LEAST_READINGS 8 /* of a beat, after its first */

typedef struct {
    double low, high;
} DiaSpan;

/* What a whole recording shows, by which each of its stretches is judged. */
typedef struct {
    DiaSpan pressure, volume;
    double contracting_mmhg, relaxed_mmhg; /* a beat passes above the first, and back below the second */
} DiaLevels;

DiaLevels dia_levels_measure(const DiaReading *readings, int count);

/* An array of int: the readings at which a contraction is first sure. */
GArray *dia_find_upstrokes(const DiaLevels *levels, const DiaReading *readings, int count);

typedef struct {
    DiaCycle cycle;  /* counted in `kept` */
    double r_lead_s; /* of the R wave before its end; NaN without an ECG */
} DiaFoundCycle;

/* Appends the beats of one unbroken stretch to `cycles`, and their readings to `kept`. Parts of a beat count
 * only where there is no whole one, and one loop may start anywhere. */
void dia_find_cycles(const DiaLevels *levels, const DiaReading *readings, int count, GArray *kept,
                     GArray *cycles);
