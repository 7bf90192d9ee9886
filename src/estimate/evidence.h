/* What is known of one heart's filling. A plain value: copy it by assignment, and edit its fields. */
#pragma once

#include "estimate/trace.h"

#include <jansson.h>
#include <math.h>

/* The parameters that are estimated, a, b, af and bf: the first of DiaMaterial and dia_material_parameters.
 */
#define DIA_FREE_COUNT 4

#define DIA_MAX_TYPED_POINTS 32

typedef struct {
    double pressure_mmhg, volume_ml;
} DiaPoint;

/* What is not given is NaN. Pressures are as measured, before the outside pressure is subtracted. */
typedef struct {
    double edp_mmhg;         /* at which the heart was imaged; 0 takes it as unloaded */
    double e_over_e_prime;   /* lateral; used where edp_mmhg is not given */
    double pressure_sd_mmhg; /* of every pressure; 1 unless given, and at least 5 for one from E/e′ */
    double outside_mmhg;     /* pericardial; 0 by default */
    double volume_sd_ml;     /* of every volume; 5 unless given */
    double edv_ml;           /* a what-if: the heart is scaled to this in place of its own cavity volume */
    DiaPoint diastasis;      /* from an earlier frame; it counts once both numbers are given */
    int point_count;
    DiaPoint points[DIA_MAX_TYPED_POINTS]; /* typed or dragged */
    DiaTrace trace;
    gboolean calibrate;            /* shift the trace's volumes to meet the image at end-diastole */
    double locked[DIA_FREE_COUNT]; /* NaN leaves a parameter free */
} DiaEvidence;

/* Nothing given. */
void dia_evidence_init(DiaEvidence *evidence);

gboolean dia_evidence_equal(const DiaEvidence *one, const DiaEvidence *other);

/* Refuses a missing pressure and impossible numbers. Estimating does this itself. */
gboolean dia_evidence_check(const DiaEvidence *evidence, GError **error);

/* Typed or from E/e′, before the outside pressure is subtracted. NaN if neither is given. */
double dia_evidence_edp_mmhg(const DiaEvidence *evidence);
double dia_evidence_edp_sd_mmhg(const DiaEvidence *evidence);

/* Across the wall at end-diastole: the imaged pressure of the model. */
double dia_evidence_transmural_mmhg(const DiaEvidence *evidence);

/* Of the points, with the defaults filled in. */
double dia_evidence_pressure_sd_mmhg(const DiaEvidence *evidence);
double dia_evidence_volume_sd_ml(const DiaEvidence *evidence);

/* "VOLUME@PRESSURE" */
gboolean dia_point_parse(const char *text, DiaPoint *point, GError **error);

/* Refuses one more than DIA_MAX_TYPED_POINTS. */
gboolean dia_evidence_add_point(DiaEvidence *evidence, DiaPoint point, GError **error);

/* What the result rests on, in translated sentences. */
char *dia_evidence_describe(const DiaEvidence *evidence);

json_t *dia_evidence_to_json(const DiaEvidence *evidence);
gboolean dia_evidence_from_json(const json_t *json, DiaEvidence *evidence, GError **error);

json_t *dia_points_to_json(const DiaPoint *points, int count);

/* How many were read; −1 if they are damaged or too many. */
int dia_points_from_json(const json_t *array, DiaPoint *points, int most);
