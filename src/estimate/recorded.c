#include "estimate/recorded.h"

#include "base/i18n.h"
#include "estimate/json-fields.h"
#include "io/json.h"

const DiaResultInfo dia_recorded_results[DIA_RECORDED_RESULTS] = {
    [DIA_RECORDED_TAU] =
        {"tau_ms", N_("Relaxation time τ"),
         N_("The time constant with which the muscle’s tension dies away in the recorded beats"), "ms"},
    [DIA_RECORDED_TAU_WEISS] =
        {"tau_weiss_ms", N_("τ by Weiss’s method"),
         N_("The usual exponential fit to the fall of pressure: the one to compare with "
            "published limits. It depends on the catheter’s zero"),
         "ms"},
    [DIA_RECORDED_STROKE_WORK] = {"stroke_work_j", N_("Recorded stroke work"),
                                  N_("The area of the recorded loops at rest"), "J"},
    [DIA_RECORDED_EES] = {"ees_mmhg_ml", N_("Recorded end-systolic elastance"),
                          N_("The slope of the line through the ends of systole, as filling was reduced"),
                          "mmHg/mL"},
    [DIA_RECORDED_V0] = {"v0_ml", N_("Its volume intercept"),
                         N_("Where that line, extended, would reach zero pressure; it is often negative"),
                         "mL"},
};

static const DiaJsonField numbers[] = {
    DIA_JSON_FIELD(DiaRecorded, zero_mmhg, 0),
    DIA_JSON_FIELD(DiaRecorded, gain, 0),
    DIA_JSON_FIELD(DiaRecorded, offset_ml, 0),
    {NULL},
};

/* These have as many numbers as the recording, and null among them. */
static const DiaJsonField samples[] = {
    {"time_s", offsetof(DiaRecorded, time_s)},
    {"pressure_mmhg", offsetof(DiaRecorded, pressure_mmhg)},
    {"volume_ml", offsetof(DiaRecorded, volume_ml)},
    {"model_mmhg", offsetof(DiaRecorded, model_mmhg)},
    {"model_low_mmhg", offsetof(DiaRecorded, model_low_mmhg)},
    {"model_high_mmhg", offsetof(DiaRecorded, model_high_mmhg)},
};

DiaRecorded *dia_recorded_new(void)
{
    DiaRecorded *recorded = g_atomic_rc_box_new0(DiaRecorded);
    for (int i = 0; i < DIA_RECORDED_RESULTS; i++)
        recorded->results[i] = (DiaInterval){NAN, NAN, NAN};
    return recorded;
}

static void clear_recorded(gpointer data)
{
    DiaRecorded *recorded = data;
    g_clear_pointer(&recorded->beats, dia_fitted_beats_unref);
}

void dia_recorded_unref(DiaRecorded *recorded)
{
    g_atomic_rc_box_release_full(recorded, clear_recorded);
}

json_t *dia_recorded_to_json(const DiaRecorded *recorded)
{
    if (!recorded)
        return json_null();
    json_t *json = json_object();
    for (int i = 0; i < DIA_RECORDED_RESULTS; i++)
        json_object_set_new(json, dia_recorded_results[i].name,
                            isnan(recorded->results[i].value) ? json_null()
                                                              : dia_interval_to_json(recorded->results[i]));
    dia_json_fields_write(json, numbers, recorded);
    json_object_set_new(json, "baseline_mmhg",
                        dia_json_numbers(recorded->baseline_mmhg, recorded->cycle_count));
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++)
        json_object_set_new(
            json, samples[i].key,
            dia_json_numbers(G_STRUCT_MEMBER_P(recorded, samples[i].offset), recorded->count));
    return json;
}

/* How many, with NaN for null; −1 if there are too many. */
static int read_array(const json_t *array, double *values, int most)
{
    if (!json_is_array(array) || json_array_size(array) > (gsize)most)
        return -1;
    for (gsize i = 0; i < json_array_size(array); i++)
        values[i] = dia_json_to_number(json_array_get(array, i));
    return (int)json_array_size(array);
}

gboolean dia_recorded_from_json(const json_t *json, DiaRecorded **result)
{
    *result = NULL;
    if (!json || json_is_null(json))
        return TRUE;
    g_autoptr(DiaRecorded) recorded = dia_recorded_new();
    for (int i = 0; i < DIA_RECORDED_RESULTS; i++)
        recorded->results[i] = dia_interval_from_json(json_object_get(json, dia_recorded_results[i].name));
    dia_json_fields_read(json, numbers, recorded);
    recorded->cycle_count =
        read_array(json_object_get(json, "baseline_mmhg"), recorded->baseline_mmhg, DIA_MAX_CYCLES);
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
        int count = read_array(json_object_get(json, samples[i].key),
                               G_STRUCT_MEMBER_P(recorded, samples[i].offset), DIA_MAX_TRACE);
        if (count < 0 || (i > 0 && count != recorded->count))
            return FALSE;
        recorded->count = count;
    }
    if (recorded->cycle_count < 0 || isnan(recorded->zero_mmhg + recorded->gain + recorded->offset_ml))
        return FALSE;
    *result = g_steal_pointer(&recorded);
    return TRUE;
}
