/* A recording is held against the image and the stated pressure, to say how wrong the catheter may be and to
 * name what contradicts itself. That sets the problem's catheter, and the priors that depend on it. */
#pragma once

#include "estimate/problem.h"

/* The curve is the problem's first points, in order of pressure. */
gboolean dia_calibrate_curve(DiaProblem *problem, const DiaEvidence *evidence, GError **error);

/* `own_volumes` is FALSE for a pressure that was paired with the cine. */
gboolean dia_calibrate_beats(DiaProblem *problem, const DiaEvidence *evidence, const DiaRest *rest,
                             gboolean own_volumes, GError **error);

/* Below this, a filling pressure is no measurement but a wrong zero. */
double dia_least_filling_mmhg(const DiaEvidence *evidence);

/* The steps that both take. */

#define DIA_DISAGREEING_SDS 2.5

typedef struct {
    DiaProblem *problem;
    const DiaEvidence *evidence;
    DiaPoint stated, recorded; /* end-diastole, inside the ventricle; `recorded` may have NaN */
    double least_mmhg;
    double pressure_errors, volume_errors; /* factors on the usual ones */
} DiaCalibration;

DiaCalibration dia_calibration_begin(DiaProblem *problem, const DiaEvidence *evidence);

/* `top` is the recording's fullest point, and `span_ml` how far it fills. */
gboolean dia_calibration_check_units(const DiaCalibration *self, DiaPoint top, double span_ml,
                                     GError **error);

gboolean dia_calibration_pressures_differ(const DiaCalibration *self, double recorded_sd_mmhg);

/* The stated pressure may be too high by `stated_mmhg`, and the recording's by `recorded_mmhg`. */
void dia_calibration_set_pressure_priors(const DiaCalibration *self, double stated_mmhg, double recorded_mmhg,
                                         double doubt_mmhg);

/* Finds those three, and names a contradiction. */
void dia_calibration_judge_pressures(const DiaCalibration *self, gboolean differ);

/* Either the image sets the level of the volumes, or they count themselves, to a catheter's usual errors. */
void dia_calibration_tie(const DiaCalibration *self, double sd_ml, gboolean differ);
void dia_calibration_leave_untied(const DiaCalibration *self);
