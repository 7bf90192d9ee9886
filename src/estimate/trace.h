/* A measured pressure–volume recording, and which of its points are passive filling. A plain value. */
#pragma once

#include <glib.h>

/* A longer recording is thinned to this when it is read. */
#define DIA_MAX_TRACE 600

typedef enum {
    DIA_TRACE_LIMB,  /* a filling curve: every point is taken */
    DIA_TRACE_LOOP,  /* one beat: diastasis to end-diastole is taken */
    DIA_TRACE_BEATS, /* several beats: each end-diastolic point is taken */
} DiaTraceKind;

typedef struct {
    DiaTraceKind kind;
    int count;                                                     /* 0 for no recording */
    double pressure_mmhg[DIA_MAX_TRACE], volume_ml[DIA_MAX_TRACE]; /* in the order recorded */
    guint8 taken[DIA_MAX_TRACE];                                   /* 0 or 1; the user may change these */
} DiaTrace;

/* From a CSV with a pressure column and a volume column. */
gboolean dia_trace_read(const char *path, DiaTrace *trace, GError **error);

/* From samples in the order recorded: finds the kind, and takes the passive points. */
gboolean dia_trace_from_samples(const double *pressure_mmhg, const double *volume_ml, gsize count,
                                DiaTrace *trace, GError **error);

int dia_trace_taken(const DiaTrace *trace);

/* One translated sentence: what the recording is, and which points are taken. */
char *dia_trace_describe(const DiaTrace *trace);
