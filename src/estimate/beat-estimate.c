#include "estimate/beat-estimate.h"

#include "base/i18n.h"
#include "estimate/json-fields.h"
#include "io/json.h"

#include <math.h>

const DiaResultInfo dia_beat_results[DIA_BEAT_RESULT_COUNT] = {
    [DIA_BEAT_RESULT_STROKE_WORK] = {"stroke_work_j", N_("Stroke work"),
                                     N_("The area of the pressure–volume loop"), "J"},
    [DIA_BEAT_RESULT_TENSION] = {"tension_kpa", N_("Contractility"),
                                 N_("The fibres’ peak active tension at their unloaded length"), "kPa"},
    [DIA_BEAT_RESULT_EES] = {"ees_mmhg_ml", N_("End-systolic elastance"),
                             N_("Ees: the slope of the fully active ventricle’s pressure against its volume"),
                             "mmHg/mL"},
    [DIA_BEAT_RESULT_EA] = {"ea_mmhg_ml", N_("Arterial elastance"),
                            N_("Ea: end-systolic pressure over stroke volume"), "mmHg/mL"},
    [DIA_BEAT_RESULT_COUPLING] =
        {"coupling", N_("Coupling, Ea/Ees"),
         N_("The arteries’ load against the ventricle’s strength; it rises as the heart fails"), ""},
    [DIA_BEAT_RESULT_EFFICIENCY] = {"efficiency", N_("Efficiency"),
                                    N_("Stroke work as a share of the whole pressure–volume area"), ""},
    [DIA_BEAT_RESULT_STRESS] = {"systolic_stress_kpa", N_("End-systolic wall stress"),
                                N_("The fibre stress in the wall as the aortic valve shuts"), "kPa"},
    [DIA_BEAT_RESULT_LENGTH_RATIO] = {"length_ratio", N_("Length at end-systole"),
                                      N_("The model ventricle’s length, as a share of that at end-diastole"),
                                      ""},
    [DIA_BEAT_RESULT_TIME_TO_PEAK] = {"time_to_peak_ms", N_("Time to peak tension"),
                                      N_("From the start of contraction; about the length of systole"), "ms"},
    [DIA_BEAT_RESULT_TAU] = {"tau_ms", N_("Relaxation time"),
                             N_("The time constant with which the tension falls"), "ms"},
    [DIA_BEAT_RESULT_ATRIAL_SHARE] = {"atrial_share", N_("Atrial share of filling"),
                                      N_("What enters after the atrium starts to contract"), ""},
};

static const DiaJsonField fields[] = {
    DIA_JSON_FIELD(DiaBeatEstimate, volume_ml, DIA_PV_POINTS),
    DIA_JSON_FIELD(DiaBeatEstimate, pressure_mmhg, DIA_PV_POINTS),
    DIA_JSON_FIELD(DiaBeatEstimate, volume_low_ml, DIA_PV_POINTS),
    DIA_JSON_FIELD(DiaBeatEstimate, volume_high_ml, DIA_PV_POINTS),
    DIA_JSON_FIELD(DiaBeatEstimate, pressure_low_mmhg, DIA_PV_POINTS),
    DIA_JSON_FIELD(DiaBeatEstimate, pressure_high_mmhg, DIA_PV_POINTS),
    DIA_JSON_FIELD(DiaBeatEstimate, outside_mmhg, 0),
    DIA_JSON_FIELD(DiaBeatEstimate, trabecular_share, 0),
    {NULL},
};

json_t *dia_beat_estimate_to_json(const DiaBeatEstimate *beat)
{
    if (!beat->known)
        return json_null();
    json_t *json = json_object();
    for (int i = 0; i < DIA_BEAT_RESULT_COUNT; i++) {
        json_t *result = dia_interval_to_json(beat->results[i]);
        json_object_set_new(result, "provenance", json_string(dia_provenance_names[beat->provenance[i]]));
        json_object_set_new(result, "lower_bound", json_boolean(beat->lower_bound[i]));
        json_object_set_new(json, dia_beat_results[i].name, result);
    }
    dia_json_fields_write(json, fields, beat);
    json_object_set_new(
        json, "circulation",
        dia_parameters_to_json(dia_circulation_parameters, beat->circulation.values, DIA_CIRCULATION_COUNT));
    return json;
}

gboolean dia_beat_estimate_from_json(const json_t *json, DiaBeatEstimate *beat)
{
    *beat = (DiaBeatEstimate){0};
    if (!json || json_is_null(json))
        return TRUE;
    for (int i = 0; i < DIA_BEAT_RESULT_COUNT; i++) {
        const json_t *result = json_object_get(json, dia_beat_results[i].name);
        beat->results[i] = dia_interval_from_json(result);
        beat->provenance[i] =
            dia_provenance_from_name(json_string_value(json_object_get(result, "provenance")));
        beat->lower_bound[i] = json_is_true(json_object_get(result, "lower_bound"));
        if (isnan(beat->results[i].value))
            return FALSE;
    }
    beat->known = dia_json_fields_read(json, fields, beat) && isfinite(beat->outside_mmhg) &&
                  fabs(beat->trabecular_share) < 1 &&
                  dia_parameters_from_json(dia_circulation_parameters, json_object_get(json, "circulation"),
                                           beat->circulation.values, DIA_CIRCULATION_COUNT, NULL) &&
                  dia_parameters_check(dia_circulation_parameters, beat->circulation.values,
                                       DIA_CIRCULATION_COUNT, NULL);
    return beat->known;
}
