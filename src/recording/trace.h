/* What a catheter recorded: a filling curve, or beats over time. A plain value, of about 100 kB. */
#pragma once

#include <glib.h>
#include <jansson.h>

#define DIA_MAX_READINGS 100000000

/* Neighbouring samples of a longer recording are averaged when it is read. */
#define DIA_MAX_TRACE 3200
#define DIA_MAX_CYCLES 40

typedef enum {
    DIA_TRACE_LIMB,      /* a filling curve: passive points, in any order */
    DIA_TRACE_DIASTOLES, /* beats without their contractions */
    DIA_TRACE_BEATS,
} DiaTraceKind;

/* One beat, from just after an end-diastole to the next. The numbers are samples. */
typedef struct {
    int first, filling, last; /* it starts to fill about where its pressure falls to the end-diastolic */
    gboolean whole;           /* it starts with its contraction, and not later */
    gboolean joined;          /* it follows the one before without a break */
} DiaCycle;

typedef struct {
    DiaTraceKind kind;
    int count;                                                     /* 0 for no recording */
    double pressure_mmhg[DIA_MAX_TRACE], volume_ml[DIA_MAX_TRACE]; /* the volumes may all be NaN */
    double time_s[DIA_MAX_TRACE];                                  /* rising; in rows unless `timed` */
    int row[DIA_MAX_TRACE];      /* where each stood among the file's samples, from 1 */
    guint8 taken[DIA_MAX_TRACE]; /* 1 for those that tell of filling; the user may change these */
    gboolean timed;
    double r_wave_lead_s; /* how long before end-diastole the R wave comes; 0 without an ECG */
    int cycle_count;      /* none in a limb */
    DiaCycle cycles[DIA_MAX_CYCLES];
    int cycles_found; /* in the file, which may be more */
} DiaTrace;

/* From a table: a CSV, a catheter's own export, or LabChart's. */
gboolean dia_trace_read(const char *path, DiaTrace *trace, GError **error);

typedef struct {
    double time_s; /* NaN where the recording has none, like the volume and the ECG */
    double pressure_mmhg, volume_ml, ecg;
    int row;
    gboolean after_break;
} DiaReading;

/* From readings in the order recorded: finds the kind and the beats. */
gboolean dia_trace_from_readings(const DiaReading *given, gsize count, DiaTrace *trace, GError **error);

/* The same, for readings that are only pressures and volumes. */
gboolean dia_trace_from_samples(const double *pressure_mmhg, const double *volume_ml, gsize count,
                                DiaTrace *trace, GError **error);

gboolean dia_trace_has_volumes(const DiaTrace *trace);
gboolean dia_trace_equal(const DiaTrace *one, const DiaTrace *other);

int dia_trace_taken(const DiaTrace *trace);
gboolean dia_trace_cycle_taken(const DiaTrace *trace, int cycle);
int dia_trace_cycles_taken(const DiaTrace *trace);
void dia_trace_take_cycle(DiaTrace *trace, int cycle, gboolean taken);

/* The beat that this sample belongs to, or −1. */
int dia_trace_cycle_of(const DiaTrace *trace, int sample);

/* The sample of this beat after which the pressure falls most, before it fills. */
int dia_trace_steepest_fall(const DiaTrace *trace, const DiaCycle *cycle);

/* Takes only these of the file's samples, such as "3,10-25". */
gboolean dia_trace_take_rows(DiaTrace *trace, const char *text, GError **error);

/* The mean of the beats at rest: those taken whose end-diastolic pressure is near the highest. That leaves
 * out an occlusion, and the dips of breathing. What the recording does not show is NaN. */
typedef struct {
    guint64 cycles; /* a bit for each */
    double edp_mmhg, edv_ml;
    double least_mmhg, least_ml;
    double period_s, stroke_work_j;
} DiaRest;

DiaRest dia_trace_rest(const DiaTrace *trace);

/* In translated sentences: what the recording is, and what is taken of it. */
char *dia_trace_describe(const DiaTrace *trace);

/* As a case stores it; null for no recording. */
json_t *dia_trace_to_json(const DiaTrace *trace);
gboolean dia_trace_from_json(const json_t *json, DiaTrace *trace);
