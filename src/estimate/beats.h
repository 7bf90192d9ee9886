/* Heartbeats in a pressure–volume recording, and the samples of each that are passive filling. */
#pragma once

#include "estimate/trace.h"

#define DIA_MOST_FILLING_MMHG 60.0

typedef struct {
    double low, high;
} DiaSpan;

typedef struct {
    const double *mmhg, *ml;
    int count;
    DiaSpan pressure, volume;
    guint8 *taken;
    double contracting; /* the height above which the ventricle is in systole */
    gboolean backward;  /* the samples are in the reverse order of time */
} DiaRecording;

/* Of pressure with volume. */
double dia_recording_correlation(const DiaRecording *recording);

gboolean dia_recording_has_beats(const DiaRecording *recording);

/* Marks the samples in `taken`, which starts as zeros. */
gboolean dia_recording_take_passive(DiaRecording *recording, DiaTraceKind *kind, GError **error);
