/* One heart's stiffness, with intervals: the door to this folder. docs/estimating.md has the method.
 * An estimate is counted, never changes, and may be read on any thread. Its pressures are across the wall. */
#pragma once

#include "base/message.h"
#include "estimate/beat-estimate.h"
#include "estimate/evidence.h"
#include "estimate/heart.h"
#include "estimate/recorded.h"
#include "mechanics/filling.h"

typedef enum {
    DIA_RESULT_UNLOADED,
    DIA_RESULT_CHAMBER_STIFFNESS,
    DIA_RESULT_VOLUME_AT_30,
    DIA_RESULT_FIBRE_STRESS, /* at stretch 1.1 */
    DIA_RESULT_WALL_STRESS,
    DIA_RESULT_BETA,
    DIA_RESULT_BETA_PER_ML,
    DIA_RESULT_COUNT,
} DiaResult;

extern const DiaResultInfo dia_results[DIA_RESULT_COUNT];

/* The stiffness constants are those of the curves P = α V^β and P = α exp(β V) through these two pressures.
 */
#define DIA_BETA_LOW_MMHG 5.0
#define DIA_BETA_HIGH_MMHG 20.0

/* Either of the two, from the volumes there. */
double dia_result_beta(DiaResult result, double low_ml, double high_ml);

typedef enum {
    DIA_FLAG_POPULATION,    /* no measured point: says which measurement would sharpen the result */
    DIA_FLAG_KLOTZ_RANGE,   /* only in cases saved by version 0.2 */
    DIA_FLAG_ECHO,          /* the pressure is from E/e′ */
    DIA_FLAG_UNUSUAL_SHAPE, /* outside the healthy range */
    DIA_FLAG_OUT_OF_RANGE,  /* outside the network's range */
    DIA_FLAG_UNEXPLAINED,   /* no material explains the points */
    DIA_FLAG_NARROW,        /* the points are too close to end-diastole to tell anything */
    DIA_FLAG_CATHETER,      /* the trace misses the image at end-diastole: offer DiaEvidence.calibrate */
    DIA_FLAG_CONTRADICTION, /* measured pressures disagree, or have a wrong zero */
    DIA_FLAG_NO_3D,         /* the 3D solve failed, and the symmetric result stands */
    DIA_FLAG_NO_BEAT,       /* there is a cuff, but no loop; this and the rest are of the beat */
    DIA_FLAG_BEAT_UNSOLVED, /* finite elements could not check the loop */
    DIA_FLAG_BOUND,         /* contractility is a lower bound */
    DIA_FLAG_CINE,          /* the beat does not follow the cine's curve */
    DIA_FLAG_HEART_RATE,    /* it is assumed */
    DIA_FLAG_COUNT,
} DiaFlag;

/* In files: "population", "klotz_range" … */
extern const char *const dia_flag_names[DIA_FLAG_COUNT];

#define DIA_CURVE_POINTS 61
#define DIA_STRETCH_POINTS 21
#define DIA_SHOWN_SAMPLES 256
#define DIA_MAX_USED_POINTS 80

typedef struct {
    gboolean population;       /* not a measurement: show dia_estimate_label() wherever a number is shown */
    gboolean in_range;         /* of the network */
    gboolean checked;          /* by finite elements; FALSE from dia_estimate_quick() */
    gboolean patient_specific; /* corrected by 3D solves */

    DiaInterval results[DIA_RESULT_COUNT];
    DiaProvenance provenance[DIA_RESULT_COUNT];
    DiaInterval parameters[DIA_FREE_COUNT];
    gboolean determined[DIA_FREE_COUNT], locked[DIA_FREE_COUNT];

    /* The best estimate. Measured points may move its end-diastole within the errors of `stated`. */
    DiaMaterial material;
    DiaPoint end_diastole, stated;

    /* Even pressures from 0 to 30 mmHg, or further to pass every point. */
    double pressure_mmhg[DIA_CURVE_POINTS], volume_ml[DIA_CURVE_POINTS];
    double volume_low_ml[DIA_CURVE_POINTS], volume_high_ml[DIA_CURVE_POINTS];

    /* The muscle along its fibres, from stretch 1 to 1.2. */
    double stretch[DIA_STRETCH_POINTS], stress_kpa[DIA_STRETCH_POINTS];
    double stress_low_kpa[DIA_STRETCH_POINTS], stress_high_kpa[DIA_STRETCH_POINTS];

    /* The measured points as they were used: across the wall, calibrated, and grouped if many. */
    int point_count;
    DiaPoint points[DIA_MAX_USED_POINTS];
    double point_sd_ml, point_sd_mmhg;
    double catheter_offset_ml; /* image minus trace at end-diastole; NaN without a trace that reaches it */

    DiaInterval outside_mmhg; /* at end-diastole */
    double borne;          /* the share of a change of pressure that the wall bears; the rest is outside it */
    DiaRecorded *recorded; /* NULL without a recording */

    /* Materials that the evidence allows, for the plot of how parameters trade off. */
    double samples[DIA_FREE_COUNT][DIA_SHOWN_SAMPLES];

    DiaBeatEstimate beat;

    double network_gap_ml;              /* greatest, against finite elements; NaN unless both were used */
    double symmetric[DIA_RESULT_COUNT]; /* the values before the 3D correction; NaN unless patient-specific */
    double instant[3];                  /* NN9's a, b, af for an unloaded ventricle in its range; else NaN */

    DiaMessage *flags[DIA_FLAG_COUNT]; /* NULL where the flag is not raised */

    DiaFilling *filling; /* of the best estimate; NULL if quick or read from JSON */

    /* Private. */
    struct DiaEmulator *emulator;
    struct DiaBeatCorrection *beat_correction;
} DiaEstimate;

/* Samples the posterior and checks it by finite elements: tens of milliseconds, or seconds if
 * patient-specific. The same inputs always give the same result. */
DiaEstimate *dia_estimate_run(const DiaHeart *heart, const DiaEvidence *evidence, DiaProgress *progress,
                              GError **error);

/* For each move of a drag: a few milliseconds, no finite elements, and continuous in its inputs. It is of the
 * symmetric shape, and keeps what the solves of `previous` (may be NULL) taught about that. Outside the
 * network's range and without such solves, it fails with DIA_ERROR_NO_SOLUTION: use dia_estimate_run(). */
DiaEstimate *dia_estimate_quick(const DiaHeart *heart, const DiaEvidence *evidence,
                                const DiaEstimate *previous, GError **error);

/* Empty, for the estimator and for readers to fill. */
DiaEstimate *dia_estimate_new(void);
DiaEstimate *dia_estimate_ref(const DiaEstimate *estimate);
void dia_estimate_unref(DiaEstimate *estimate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaEstimate, dia_estimate_unref)

/* A reference to estimate->filling or, where there is none, a new solve of the best estimate. */
DiaFilling *dia_estimate_filling(const DiaEstimate *estimate, const DiaHeart *heart, DiaProgress *progress,
                                 GError **error);

/* Where a measurement lies on the estimate's curve: across the wall and, if it is this sample of the trace
 * (else −1), calibrated. The estimate may be NULL. */
DiaPoint dia_estimate_place(const DiaEstimate *estimate, const DiaEvidence *evidence, DiaPoint measured,
                            int sample);

/* One of its arrays of volumes, at any pressure. */
double dia_estimate_along_curve(const DiaEstimate *estimate, const double *values, double pressure_mmhg);

/* That of its stiffness's provenance. */
const char *dia_estimate_label(const DiaEstimate *estimate);

/* The object that `estimate --json` prints. Only with the samples can it be read back. */
json_t *dia_estimate_to_json(const DiaEstimate *estimate, gboolean with_samples);
DiaEstimate *dia_estimate_from_json(const json_t *json, GError **error);
