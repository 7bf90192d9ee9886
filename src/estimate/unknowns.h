/* What an estimate does not know. Each unknown is a standard normal score, which its prior maps to a value.
 */
#pragma once

#include "estimate/prior.h"

typedef enum {
    /* The emulator's settings. The first are the logarithms of a, b, af and bf. */
    DIA_UNKNOWN_MATERIAL,
    DIA_UNKNOWN_EDP = DIA_FREE_COUNT, /* across the wall, mmHg */
    DIA_UNKNOWN_THICKNESS,            /* log of a factor on the wall, about the same cavity */
    DIA_SETTING_COUNT,

    DIA_UNKNOWN_EDV = DIA_SETTING_COUNT, /* mL */

    /* Model discrepancy: a factor on how far the curve has moved from end-diastole, how that changes with
     * pressure, and what it gains near zero pressure, where a patient-specific wall unloads further. */
    DIA_UNKNOWN_CURVE_GAIN,
    DIA_UNKNOWN_CURVE_BEND,
    DIA_UNKNOWN_CURVE_TOE,

    DIA_UNKNOWN_OUTSIDE,           /* mmHg: see DiaOutside */
    DIA_UNKNOWN_OUTSIDE_FOLLOWING, /* the share of a change of pressure that is outside the wall */

    DIA_UNKNOWN_CATHETER_ZERO,   /* by which it reads too high, mmHg */
    DIA_UNKNOWN_CATHETER_OFFSET, /* added to its volumes, mL */
    DIA_UNKNOWN_CATHETER_GAIN,   /* a factor on their changes */

    DIA_UNKNOWN_STRESS_GAIN, /* model discrepancy, as a factor on wall stress */

    /* The rest are exact unless the heart beats. First the muscle: see one-fibre.h. */
    DIA_UNKNOWN_TENSION, /* kPa */
    DIA_UNKNOWN_LENGTH_SLOPE,
    DIA_UNKNOWN_ACTIVE_GAIN, /* this and the next three are model discrepancy, mostly of the fibres */
    DIA_UNKNOWN_SLACK,
    DIA_UNKNOWN_LENGTHENING, /* added to the cavity's length ratio */
    DIA_UNKNOWN_SYSTOLIC_STRESS_GAIN,
    DIA_UNKNOWN_TRABECULAE, /* the share of the drawn stroke volume that is their closing */

    DIA_UNKNOWN_RESISTANCE, /* these two as in DiaCirculation */
    DIA_UNKNOWN_COMPLIANCE,
    DIA_UNKNOWN_IMPEDANCE_TIME, /* aortic impedance times compliance, s */
    DIA_UNKNOWN_ARTERIAL_START, /* mmHg at end-diastole, like the next */
    DIA_UNKNOWN_LUNG_VEINS_START,

    /* Factors on the usual circulation's. */
    DIA_UNKNOWN_AORTIC_AREA,
    DIA_UNKNOWN_SYSTOLE,
    DIA_UNKNOWN_TAU,
    DIA_UNKNOWN_MITRAL_AREA,
    DIA_UNKNOWN_ATRIAL_CONTRACTION,
    DIA_UNKNOWN_ATRIAL_STIFFNESS,
    DIA_UNKNOWN_ATRIAL_LEAD,

    DIA_UNKNOWN_FRAME_LAG, /* from the start of contraction to the cine's fullest frame, s */
    DIA_UNKNOWN_COUNT,
} DiaUnknown;

/* How the best estimate treats an unknown. The posterior's samples free them all alike. */
typedef enum {
    DIA_ROLE_FITTED,
    DIA_ROLE_STATED,      /* stays as it was given, unless the evidence speaks against it */
    DIA_ROLE_DISCREPANCY, /* stays at its median, since finite elements could not solve another value */
} DiaRole;

/* value = max(median + sd (exp(skew score) − 1) / skew, least). An SD of zero makes it exact. */
typedef struct {
    double median, sd, skew, least;
} DiaMarginal;

DiaMarginal dia_normal(double mean, double sd);
DiaMarginal dia_log_normal(double median, double log_sd);

typedef struct {
    DiaMaterialPrior material;
    DiaMarginal of[DIA_UNKNOWN_COUNT]; /* past the material's */
} DiaPrior;

/* The table's: the population's, where nothing is known of the heart. `locked` is as in DiaEvidence. */
DiaPrior dia_prior(const double *locked);

/* Makes the beat's unknowns uncertain too. */
void dia_prior_add_beat(DiaPrior *prior);

/* d value / d score */
typedef struct {
    double material[DIA_FREE_COUNT][DIA_FREE_COUNT]; /* [parameter][score] */
    double of[DIA_UNKNOWN_COUNT];
} DiaPriorSlopes;

void dia_prior_map(const DiaPrior *prior, const double *scores, double *values, DiaPriorSlopes *slopes);

/* A set of unknowns. */
typedef guint64 DiaUnknowns;
#define DIA_UNKNOWN(name) ((DiaUnknowns)1 << DIA_UNKNOWN_##name)
#define DIA_MATERIAL_UNKNOWNS (((DiaUnknowns)1 << DIA_FREE_COUNT) - 1)
G_STATIC_ASSERT(DIA_UNKNOWN_COUNT <= 64);

static inline gboolean dia_unknowns_have(DiaUnknowns set, int unknown)
{
    return (set >> unknown & 1) != 0;
}

DiaUnknowns dia_unknowns_in_role(DiaRole role);

/* Those that are neither exact nor locked. */
DiaUnknowns dia_prior_uncertain(const DiaPrior *prior);
