#include "estimate/calibration.h"

#include "base/error.h"

#define LEAST_DISAGREEING_MMHG 3.5
#define MOST_SUCTION_MMHG 1.0 /* of a resting ventricle */
#define MOST_RATIO 4          /* of the two volumes at end-diastole; more is a wrong unit */

/* A beat whose lowest pressure is above both of these has hardly relaxed. */
#define HIGH_LEAST_MMHG 14.0
#define HIGH_LEAST_SHARE 0.7 /* of the end-diastolic */

/* A share of the cavity, at which the usual errors hold. A smaller stated SD shrinks them. */
#define USUAL_VOLUME_SD 0.035

/* With this share of a gap as the SD of each source, a 90% interval reaches both. */
#define EACH_SOURCE 0.8

DIA_WARNING(
    catheter_volume_differs,
    "At end-diastole the recording has %.4g mL and the image %.4g mL, so the result follows the image and "
    "its intervals allow for both: catheter volumes are often offset, so calibrate them to the image.");
DIA_WARNING(
    catheter_pressure_differs,
    "The recording ends diastole at %.3g mmHg, but the end-diastolic pressure is given as %.3g mmHg: check "
    "that pressure and the catheter’s zero. The intervals allow for both.");
DIA_WARNING(
    catheter_zero_low,
    "The recording fills at pressures down to %.2g mmHg, lower than a resting ventricle sucks: check the "
    "catheter’s zero. The intervals allow for a wrong one.");
DIA_WARNING(
    catheter_zero_high,
    "The recording’s pressure never falls below %.3g mmHg: the catheter’s zero is probably too high, unless "
    "the heart is pressed from outside. The intervals allow for both.");

double dia_least_filling_mmhg(const DiaEvidence *evidence)
{
    return fmin(evidence->outside_mmhg, 0) - MOST_SUCTION_MMHG -
           1.5 * dia_evidence_pressure_sd_mmhg(evidence);
}

DiaCalibration dia_calibration_begin(DiaProblem *problem, const DiaEvidence *evidence)
{
    double edv = problem->stated.volume_ml;
    problem->catheter.pivot_ml = problem->catheter.imaged_ml = edv;
    return (DiaCalibration){
        .problem = problem,
        .evidence = evidence,
        .stated = {dia_evidence_edp_mmhg(evidence), edv},
        .pressure_errors = fmin(evidence->pressure_sd_mmhg, 1),
        .volume_errors = fmin(evidence->volume_sd_ml / (USUAL_VOLUME_SD * edv), 1),
    };
}

gboolean dia_calibration_pressures_differ(const DiaCalibration *self, double recorded_sd_mmhg)
{
    double sd_mmhg = hypot(dia_evidence_edp_sd_mmhg(self->evidence), recorded_sd_mmhg);
    return fabs(self->recorded.pressure_mmhg - self->stated.pressure_mmhg) >
           fmax(DIA_DISAGREEING_SDS * sd_mmhg, LEAST_DISAGREEING_MMHG);
}

void dia_calibration_set_pressure_priors(const DiaCalibration *self, double stated_mmhg, double recorded_mmhg,
                                         double doubt_mmhg)
{
    DiaProblem *problem = self->problem;
    if (self->stated.pressure_mmhg > 0)
        dia_outside_set_priors(&problem->outside, &problem->prior, self->stated.pressure_mmhg - stated_mmhg,
                               hypot(dia_evidence_edp_sd_mmhg(self->evidence), doubt_mmhg),
                               self->pressure_errors * DIA_ZERO_SD_MMHG);
    problem->prior.of[DIA_UNKNOWN_CATHETER_ZERO] =
        dia_normal(recorded_mmhg, hypot(self->pressure_errors * DIA_ZERO_DRIFT_MMHG, doubt_mmhg));
}

/* Nothing says which is wrong, so the truth is sought half way. */
void dia_calibration_judge_pressures(const DiaCalibration *self, gboolean differ)
{
    double stated = self->stated.pressure_mmhg, recorded = self->recorded.pressure_mmhg;
    double least = self->least_mmhg;
    DiaMessage **contradiction = &self->problem->catheter.contradiction;
    if (differ) {
        *contradiction = dia_message(catheter_pressure_differs, recorded, stated);
        dia_calibration_set_pressure_priors(self, (stated - fmax(recorded, 0)) / 2, (recorded - stated) / 2,
                                            EACH_SOURCE * fabs(stated - recorded));
    } else if (least < dia_least_filling_mmhg(self->evidence)) {
        *contradiction = dia_message(catheter_zero_low, least);
        dia_calibration_set_pressure_priors(self, least / 2, least * 3 / 4, -EACH_SOURCE * least);
    } else if (least > HIGH_LEAST_MMHG && least > HIGH_LEAST_SHARE * recorded &&
               isnan(self->evidence->outside_mmhg) && self->evidence->trace.kind != DIA_TRACE_LIMB) {
        *contradiction = dia_message(catheter_zero_high, least);
        dia_calibration_set_pressure_priors(self, least / 4, least / 4, EACH_SOURCE * least / 2);
    } else {
        dia_calibration_set_pressure_priors(self, 0, 0, 0);
    }
}

/* A recording in kPa that is read as mmHg reaches the imaged volume at about a seventh of the imaged
 * pressure. */
gboolean dia_calibration_check_units(const DiaCalibration *self, DiaPoint top, double span_ml, GError **error)
{
    DiaPoint stated = self->stated;
    double recorded_ml = self->recorded.volume_ml;
    if (recorded_ml > MOST_RATIO * stated.volume_ml || stated.volume_ml > MOST_RATIO * recorded_ml)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("At end-diastole the measured curve has %.3g mL and the image %.3g mL: check the "
                          "unit of its volumes, and name it in the column’s header."),
                        recorded_ml, stated.volume_ml);
    if (stated.pressure_mmhg < 4 || top.volume_ml < 0.97 * stated.volume_ml ||
        span_ml < 0.1 * stated.volume_ml || top.pressure_mmhg > fmin(stated.pressure_mmhg / 3, 5) ||
        self->least_mmhg < -1)
        return TRUE;
    return dia_fail(error, DIA_ERROR_INPUT,
                    _("The measured curve reaches the imaged volume at %.2g mmHg, but the end-diastolic "
                      "pressure is %.3g mmHg: if its pressures are in kPa, say so in the column’s header."),
                    top.pressure_mmhg, stated.pressure_mmhg);
}

/* A gain is applied to whole volumes, so it is half to blame for a miss. */
void dia_calibration_tie(const DiaCalibration *self, double sd_ml, gboolean differ)
{
    DiaProblem *problem = self->problem;
    DiaCatheter *catheter = &problem->catheter;
    double image_ml = self->stated.volume_ml, recorded_ml = self->recorded.volume_ml;
    double miss = log(image_ml / recorded_ml), errors = self->volume_errors;
    catheter->tied = TRUE;
    catheter->pivot_ml = recorded_ml;
    problem->prior.of[DIA_UNKNOWN_CATHETER_OFFSET] = dia_normal(image_ml - recorded_ml, sd_ml);
    problem->prior.of[DIA_UNKNOWN_CATHETER_GAIN] =
        dia_log_normal(exp(errors * miss / 2), errors * hypot(DIA_GAIN_LOG_SD, miss / 3));
    if (!differ || self->evidence->calibrate)
        return;
    catheter->disagreement = dia_message(catheter_volume_differs, recorded_ml, image_ml);
    double image_log_sd = problem->prior.of[DIA_UNKNOWN_EDV].sd / image_ml;
    if (image_log_sd > 0) /* a typed shape is exact */
        problem->prior.of[DIA_UNKNOWN_EDV] =
            dia_log_normal(image_ml, fmax(image_log_sd, EACH_SOURCE * fabs(miss)));
}

void dia_calibration_leave_untied(const DiaCalibration *self)
{
    DiaMarginal *priors = self->problem->prior.of;
    priors[DIA_UNKNOWN_CATHETER_OFFSET] =
        dia_normal(0, self->volume_errors * DIA_OFFSET_SHARE_SD * self->stated.volume_ml);
    priors[DIA_UNKNOWN_CATHETER_GAIN] = dia_log_normal(1, self->volume_errors * DIA_GAIN_LOG_SD);
}
