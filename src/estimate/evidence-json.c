/* Evidence as a case stores it. What is not given is null. */
#include "base/error.h"
#include "estimate/evidence.h"
#include "estimate/json-fields.h"
#include "io/json.h"

static const DiaJsonField numbers[] = {
    {"edp_mmhg", offsetof(DiaEvidence, edp_mmhg)},
    {"e_over_e_prime", offsetof(DiaEvidence, e_over_e_prime)},
    {"pressure_sd_mmhg", offsetof(DiaEvidence, pressure_sd_mmhg)},
    {"outside_mmhg", offsetof(DiaEvidence, outside_mmhg)},
    {"volume_sd_ml", offsetof(DiaEvidence, volume_sd_ml)},
    {"edv_ml", offsetof(DiaEvidence, edv_ml)},
    {"diastasis_mmhg", offsetof(DiaEvidence, diastasis.pressure_mmhg)},
    {"diastasis_ml", offsetof(DiaEvidence, diastasis.volume_ml)},
    {"cuff_systolic_mmhg", offsetof(DiaEvidence, cuff.systolic_mmhg)},
    {"cuff_diastolic_mmhg", offsetof(DiaEvidence, cuff.diastolic_mmhg)},
    {"esv_ml", offsetof(DiaEvidence, esv_ml)},
    {"heart_rate_bpm", offsetof(DiaEvidence, heart_rate_bpm)},
    {"aortic_gradient_mmhg", offsetof(DiaEvidence, aortic_gradient_mmhg)},
    {"locked_a", offsetof(DiaEvidence, locked[0])},
    {"locked_b", offsetof(DiaEvidence, locked[1])},
    {"locked_af", offsetof(DiaEvidence, locked[2])},
    {"locked_bf", offsetof(DiaEvidence, locked[3])},
    {NULL},
};

static json_t *all_but_trace_to_json(const DiaEvidence *evidence)
{
    json_t *json = json_object();
    dia_json_fields_write(json, numbers, evidence);
    json_object_set_new(json, "points", dia_points_to_json(evidence->points, evidence->point_count));
    json_object_set_new(json, "e_prime_site", json_string(dia_e_prime_site_names[evidence->e_prime_site]));
    json_object_set_new(json, "calibrate", json_boolean(evidence->calibrate));
    return json;
}

json_t *dia_evidence_to_json(const DiaEvidence *evidence)
{
    json_t *json = all_but_trace_to_json(evidence);
    json_object_set_new(json, "trace", dia_trace_to_json(&evidence->trace));
    return json;
}

gboolean dia_evidence_equal(const DiaEvidence *one, const DiaEvidence *other)
{
    g_autoptr(json_t) first = all_but_trace_to_json(one);
    g_autoptr(json_t) second = all_but_trace_to_json(other);
    return json_equal(first, second) && dia_trace_equal(&one->trace, &other->trace);
}

json_t *dia_points_to_json(const DiaPoint *points, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(array,
                              json_pack("{so so}", "pressure_mmhg", dia_json_number(points[i].pressure_mmhg),
                                        "volume_ml", dia_json_number(points[i].volume_ml)));
    return array;
}

int dia_points_from_json(const json_t *array, DiaPoint *points, int most)
{
    if ((array && !json_is_array(array)) || json_array_size(array) > (gsize)most)
        return -1;
    for (gsize i = 0; i < json_array_size(array); i++)
        if (json_unpack(json_array_get(array, i), "{sF sF}", "pressure_mmhg", &points[i].pressure_mmhg,
                        "volume_ml", &points[i].volume_ml) != 0)
            return -1;
    return (int)json_array_size(array);
}

gboolean dia_evidence_from_json(const json_t *json, DiaEvidence *evidence, GError **error)
{
    DiaEvidence read;
    dia_evidence_init(&read);
    for (const DiaJsonField *field = numbers; field->key; field++) {
        const json_t *number = json_object_get(json, field->key);
        if (number && !json_is_null(number) && !json_is_number(number))
            return dia_fail(error, DIA_ERROR_INPUT, _("“%s” is missing or is not a number."), field->key);
    }
    dia_json_fields_read(json, numbers, &read);
    const char *site = json_string_value(json_object_get(json, "e_prime_site"));
    if (site && !dia_e_prime_site_parse(site, &read.e_prime_site, error))
        return FALSE;
    read.calibrate = json_is_true(json_object_get(json, "calibrate"));
    read.point_count =
        dia_points_from_json(json_object_get(json, "points"), read.points, DIA_MAX_TYPED_POINTS);
    if (!json_is_object(json) || read.point_count < 0 ||
        !dia_trace_from_json(json_object_get(json, "trace"), &read.trace))
        return dia_fail(error, DIA_ERROR_INPUT, _("The saved pressures and volumes are damaged."));
    *evidence = read;
    return TRUE;
}
