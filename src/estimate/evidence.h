/* What is known of one heart's filling. A plain value: copy it by assignment, and edit its fields. */
#pragma once

#include "recording/trace.h"

#include <jansson.h>
#include <math.h>

/* The parameters that are estimated, a, b, af and bf: the first of DiaMaterial and dia_material_parameters.
 */
#define DIA_FREE_COUNT 4

#define DIA_MAX_TYPED_POINTS 32

typedef struct {
    double pressure_mmhg, volume_ml;
} DiaPoint;

/* Where on the mitral annulus e′ was taken. */
typedef enum {
    DIA_E_PRIME_LATERAL,
    DIA_E_PRIME_SEPTAL,
    DIA_E_PRIME_MEAN,
    DIA_E_PRIME_SITES,
} DiaEPrimeSite;

/* In files and options: "lateral", "septal" and "mean". */
extern const char *const dia_e_prime_site_names[DIA_E_PRIME_SITES];

typedef struct {
    double systolic_mmhg, diastolic_mmhg;
} DiaCuff;

#define DIA_MAX_CINE_VOLUMES 32

/* What is not given is NaN. Pressures are as measured, before the outside pressure is subtracted. */
typedef struct {
    double edp_mmhg;       /* at which the heart was imaged; 0 takes it as unloaded */
    double e_over_e_prime; /* used where edp_mmhg is not given */
    DiaEPrimeSite e_prime_site;
    double pressure_sd_mmhg; /* of every pressure; 1 unless given, and at least 5 for one from E/e′ */
    double outside_mmhg;     /* from the pericardium and the right heart; exact if it is given */
    double volume_sd_ml;     /* of every volume; 5 unless given */
    double edv_ml;           /* a what-if: the heart is scaled to this in place of its own cavity volume */
    DiaPoint diastasis;      /* from an earlier frame; it counts once both numbers are given */
    int point_count;
    DiaPoint points[DIA_MAX_TYPED_POINTS]; /* typed or dragged */
    int across_count; /* the last so many were dragged, and so are across the wall. Not stored. */
    DiaTrace trace;
    gboolean calibrate;            /* shift the trace's volumes to meet the image at end-diastole */
    double locked[DIA_FREE_COUNT]; /* NaN leaves a parameter free */

    /* The beat, which needs the first two. */
    DiaCuff cuff;
    double esv_ml;
    double heart_rate_bpm;
    double aortic_gradient_mmhg; /* echo's mean, across the valve or the outflow tract */

    /* From the frames, and not stored. */
    double ejection_fraction;             /* which tells what an unknown filling pressure is likely to be */
    double wall_growth_ml;                /* by which the wall as drawn is larger at end-systole */
    int cine_count;                       /* 0 without a whole cine */
    double cine_ml[DIA_MAX_CINE_VOLUMES]; /* evenly over one beat, from end-diastole */
} DiaEvidence;

/* Nothing given. */
void dia_evidence_init(DiaEvidence *evidence);

gboolean dia_evidence_equal(const DiaEvidence *one, const DiaEvidence *other);

/* Refuses impossible numbers. What is not given passes. */
gboolean dia_evidence_check_ranges(const DiaEvidence *evidence, GError **error);

/* Refuses a missing pressure too. Estimating does this itself. */
gboolean dia_evidence_check(const DiaEvidence *evidence, GError **error);

/* Whether there is a cuff pressure; a beat needs an end-systolic volume too. */
gboolean dia_evidence_has_cuff(const DiaEvidence *evidence);

/* Whether end-diastolic pressure was typed, or comes from recorded beats or from E/e′. */
gboolean dia_evidence_has_edp(const DiaEvidence *evidence);

/* Whether the last of those is its source. */
gboolean dia_evidence_uses_echo(const DiaEvidence *evidence);

static inline gboolean dia_evidence_has_measured_edp(const DiaEvidence *evidence)
{
    return dia_evidence_has_edp(evidence) && !dia_evidence_uses_echo(evidence);
}

/* Typed, recorded, from E/e′ or, with only a cuff, the population's; before the outside pressure is
 * subtracted. NaN if none of the three is given. */
double dia_evidence_edp_mmhg(const DiaEvidence *evidence);
double dia_evidence_edp_sd_mmhg(const DiaEvidence *evidence);

/* Across the wall at end-diastole, with the usual outside pressure unless one is given; and the reverse. */
double dia_evidence_transmural_mmhg(const DiaEvidence *evidence);
double dia_evidence_inside_mmhg(const DiaEvidence *evidence, double transmural_mmhg);

/* Of the points, with the defaults filled in. */
double dia_evidence_pressure_sd_mmhg(const DiaEvidence *evidence);
double dia_evidence_volume_sd_ml(const DiaEvidence *evidence);

/* "VOLUME@PRESSURE" */
gboolean dia_point_parse(const char *text, DiaPoint *point, GError **error);

/* "120/80" */
gboolean dia_cuff_parse(const char *text, DiaCuff *cuff, GError **error);

/* One of dia_e_prime_site_names, or "medial" or "average", in any letter case. */
gboolean dia_e_prime_site_parse(const char *text, DiaEPrimeSite *site, GError **error);

/* Refuses one more than DIA_MAX_TYPED_POINTS. */
gboolean dia_evidence_add_point(DiaEvidence *evidence, DiaPoint point, GError **error);

/* What the result rests on, in translated sentences. */
char *dia_evidence_describe(const DiaEvidence *evidence);

json_t *dia_evidence_to_json(const DiaEvidence *evidence);
gboolean dia_evidence_from_json(const json_t *json, DiaEvidence *evidence, GError **error);

json_t *dia_points_to_json(const DiaPoint *points, int count);

/* How many were read; −1 if they are damaged or too many. */
int dia_points_from_json(const json_t *array, DiaPoint *points, int most);
