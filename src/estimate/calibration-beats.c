/* Beats say themselves where diastole ends. */
#include "base/error.h"
#include "estimate/calibration.h"

#define CINE_GAIN_LOG_SD 0.06 /* between the stroke volumes of the scan and of the recording */

DIA_WARNING(
    catheter_filling_differs,
    "The recording ends diastole with %.4g mL at %.3g mmHg, and the image has %.4g mL at %.3g mmHg, so they "
    "are taken as two different fillings: check that they belong together.");

DIA_WARNING(catheter_stroke_differs,
            "The recording ejects %.3g mL and the image %.3g mL: check that they belong together, and the "
            "catheter’s gain. The intervals of filling allow for both.");

/* An imaged stroke volume measures the gain. Where the two disagree it is sought half way, unless the image
 * is declared right. */
static void calibrate_gain(const DiaCalibration *self, const DiaRest *rest)
{
    DiaCatheter *catheter = &self->problem->catheter;
    DiaMarginal *gain = &self->problem->prior.of[DIA_UNKNOWN_CATHETER_GAIN];
    double stroke_ml = self->stated.volume_ml - self->evidence->esv_ml,
           recorded_ml = rest->edv_ml - rest->least_ml;
    if (!(stroke_ml > 0) || gain->sd == 0 || self->evidence->trace.kind != DIA_TRACE_BEATS)
        return;
    double usual = pow(gain->sd / gain->median, 2);
    double imaged = pow(CINE_GAIN_LOG_SD, 2) + pow(self->problem->image_sd_ml / stroke_ml, 2);
    double miss = log(stroke_ml / recorded_ml / gain->median), weight = usual / (usual + imaged);
    if (fabs(miss) < DIA_DISAGREEING_SDS * sqrt(usual + imaged)) {
        *gain = dia_log_normal(gain->median * exp(weight * miss), sqrt(weight * imaged));
    } else if (self->evidence->calibrate) {
        *gain = dia_log_normal(stroke_ml / recorded_ml, sqrt(imaged));
    } else {
        *gain = dia_log_normal(gain->median * exp(miss / 2), hypot(sqrt(weight * imaged), miss / 3));
        if (!catheter->contradiction)
            catheter->contradiction = dia_message(catheter_stroke_differs, recorded_ml, stroke_ml);
    }
}

gboolean dia_calibrate_beats(DiaProblem *problem, const DiaEvidence *evidence, const DiaRest *rest,
                             gboolean own_volumes, GError **error)
{
    DiaCalibration self = dia_calibration_begin(problem, evidence);
    DiaPoint stated = self.stated, recorded = self.recorded = (DiaPoint){rest->edp_mmhg, rest->edv_ml};
    self.least_mmhg = rest->least_mmhg;
    if (evidence->trace.kind == DIA_TRACE_BEATS
            ? !dia_calibration_check_units(&self, stated, 0, error)
            : !dia_calibration_check_units(&self, recorded, rest->edv_ml - rest->least_ml, error))
        return FALSE;
    double offset_ml = stated.volume_ml - recorded.volume_ml,
           filling_sd_ml = DIA_FILLING_SHARE_SD * stated.volume_ml;
    gboolean by_pressure = dia_calibration_pressures_differ(&self, 0);
    gboolean by_volume = fabs(offset_ml) > DIA_DISAGREEING_SDS * hypot(problem->image_sd_ml, filling_sd_ml);
    if (own_volumes)
        problem->catheter.offset_ml = offset_ml;
    if (own_volumes && by_pressure && by_volume && !evidence->calibrate &&
        offset_ml * (stated.pressure_mmhg - recorded.pressure_mmhg) > 0) {
        problem->catheter.disagreement =
            dia_message(catheter_filling_differs, recorded.volume_ml, recorded.pressure_mmhg,
                        stated.volume_ml, stated.pressure_mmhg);
        /* The pressure outside differs between two fillings as well. */
        double outside_mmhg = (isnan(evidence->outside_mmhg) ? DIA_OUTSIDE_SHARE : 0) *
                              (recorded.pressure_mmhg - stated.pressure_mmhg);
        dia_calibration_set_pressure_priors(&self, 0, outside_mmhg, 0);
        DiaMarginal *zero = &problem->prior.of[DIA_UNKNOWN_CATHETER_ZERO];
        zero->sd = hypot(zero->sd, outside_mmhg);
        dia_calibration_leave_untied(&self);
        return TRUE;
    }
    dia_calibration_judge_pressures(&self, by_pressure);
    if (isnan(offset_ml))
        return TRUE;
    dia_calibration_tie(&self, self.volume_errors * filling_sd_ml, own_volumes && by_volume);
    if (own_volumes)
        calibrate_gain(&self, rest);
    else
        problem->prior.of[DIA_UNKNOWN_CATHETER_GAIN] = dia_log_normal(
            1, hypot(CINE_GAIN_LOG_SD, problem->image_sd_ml / (rest->edv_ml - rest->least_ml)));
    return TRUE;
}
