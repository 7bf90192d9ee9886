/* What is wrong with a catheter's numbers: its zero, and the offset and gain of its volumes. */
#pragma once

#include "base/message.h"
#include "estimate/outside.h"

#define DIA_CATHETER_UNKNOWNS                                                                                \
    (DIA_UNKNOWN(CATHETER_ZERO) | DIA_UNKNOWN(CATHETER_OFFSET) | DIA_UNKNOWN(CATHETER_GAIN))

/* The usual errors, as SDs. docs/recordings.md has the sources. */
#define DIA_ZERO_SD_MMHG 2.0    /* of every pressure from one catheter */
#define DIA_ZERO_DRIFT_MMHG 1.5 /* between the recording and the stated pressure */
#define DIA_GAIN_LOG_SD 0.12
#define DIA_OFFSET_SHARE_SD 0.08 /* of the end-diastolic volume */
/* By which resting end-diastole differs between the scan and the recording. */
#define DIA_FILLING_SHARE_SD 0.025

/* true volume = pivot + offset + gain × (reading − pivot) + tied × (the true end-diastolic − the imaged) */
typedef struct {
    double pivot_ml, imaged_ml;
    gboolean tied;    /* the image sets the level of its volumes */
    double offset_ml; /* image minus recording at end-diastole; NaN if they cannot be compared */
    DiaMessage *disagreement, *contradiction; /* of the volumes and of the pressures; or NULL */
} DiaCatheter;

/* The true pressure inside the ventricle, and the true volume. */
static inline DiaPoint dia_catheter_correct(const DiaCatheter *catheter, const double *values,
                                            DiaPoint reading)
{
    return (DiaPoint){reading.pressure_mmhg - values[DIA_UNKNOWN_CATHETER_ZERO],
                      catheter->pivot_ml + values[DIA_UNKNOWN_CATHETER_OFFSET] +
                          values[DIA_UNKNOWN_CATHETER_GAIN] * (reading.volume_ml - catheter->pivot_ml) +
                          catheter->tied * (values[DIA_UNKNOWN_EDV] - catheter->imaged_ml)};
}

/* Adds the slopes of those two, times these weights. */
static inline void dia_catheter_slopes(const DiaCatheter *catheter, DiaPoint reading, double per_mmhg,
                                       double per_ml, double *slopes)
{
    slopes[DIA_UNKNOWN_CATHETER_ZERO] -= per_mmhg;
    slopes[DIA_UNKNOWN_CATHETER_OFFSET] += per_ml;
    slopes[DIA_UNKNOWN_CATHETER_GAIN] += per_ml * (reading.volume_ml - catheter->pivot_ml);
    slopes[DIA_UNKNOWN_EDV] += per_ml * catheter->tied;
}
