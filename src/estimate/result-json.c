/* An estimate as the command line prints it and a case stores it. */
#include "base/error.h"
#include "estimate/estimate.h"
#include "estimate/json-fields.h"
#include "io/json.h"

#define FIELD(member, count) DIA_JSON_FIELD(DiaEstimate, member, count)

static const DiaJsonField numbers[] = {
    FIELD(network_gap_ml, 0),
    FIELD(catheter_offset_ml, 0),
    {"wall_share", offsetof(DiaEstimate, borne)},
    FIELD(point_sd_ml, 0),
    FIELD(point_sd_mmhg, 0),
    {"stated_edp_mmhg", offsetof(DiaEstimate, stated.pressure_mmhg)},
    {"stated_edv_ml", offsetof(DiaEstimate, stated.volume_ml)},
    {"edp_mmhg", offsetof(DiaEstimate, end_diastole.pressure_mmhg)},
    {"edv_ml", offsetof(DiaEstimate, end_diastole.volume_ml)},
    {NULL},
};

static const DiaJsonField curves[] = {
    FIELD(pressure_mmhg, DIA_CURVE_POINTS),
    FIELD(volume_ml, DIA_CURVE_POINTS),
    FIELD(volume_low_ml, DIA_CURVE_POINTS),
    FIELD(volume_high_ml, DIA_CURVE_POINTS),
    FIELD(stretch, DIA_STRETCH_POINTS),
    FIELD(stress_kpa, DIA_STRETCH_POINTS),
    FIELD(stress_low_kpa, DIA_STRETCH_POINTS),
    FIELD(stress_high_kpa, DIA_STRETCH_POINTS),
    {NULL},
};

static gboolean interval_from_json(json_t *json, DiaInterval *interval)
{
    *interval = dia_interval_from_json(json);
    return !isnan(interval->value + interval->low + interval->high);
}

static json_t *material_to_json(const DiaEstimate *estimate, gboolean with_samples)
{
    json_t *material = json_object();
    for (int i = 0; i < DIA_FREE_COUNT; i++) {
        json_t *parameter = dia_interval_to_json(estimate->parameters[i]);
        json_object_set_new(parameter, "determined", json_boolean(estimate->determined[i]));
        json_object_set_new(parameter, "locked", json_boolean(estimate->locked[i]));
        if (with_samples)
            json_object_set_new(parameter, "samples",
                                dia_json_numbers(estimate->samples[i], DIA_SHOWN_SAMPLES));
        json_object_set_new(material, dia_material_parameters[i].name, parameter);
    }
    return material;
}

static gboolean material_from_json(const json_t *material, DiaEstimate *estimate)
{
    estimate->material = dia_material_sets[DIA_SET_GAO].material;
    for (int i = 0; i < DIA_FREE_COUNT; i++) {
        json_t *parameter = json_object_get(material, dia_material_parameters[i].name);
        if (!interval_from_json(parameter, &estimate->parameters[i]) ||
            !dia_json_to_numbers(json_object_get(parameter, "samples"), estimate->samples[i],
                                 DIA_SHOWN_SAMPLES))
            return FALSE;
        estimate->material.values[i] = estimate->parameters[i].value;
        estimate->determined[i] = json_is_true(json_object_get(parameter, "determined"));
        estimate->locked[i] = json_is_true(json_object_get(parameter, "locked"));
    }
    return dia_material_check(&estimate->material, NULL);
}

json_t *dia_estimate_to_json(const DiaEstimate *estimate, gboolean with_samples)
{
    json_t *json =
        json_pack("{ss sb sb sb}", "evidence", estimate->population ? "population" : "measured", "in_range",
                  estimate->in_range, "checked", estimate->checked, "lopsided", estimate->patient_specific);
    json_t *symmetric = estimate->patient_specific ? json_object() : json_null();
    for (int i = 0; i < DIA_RESULT_COUNT; i++) {
        json_t *result = dia_interval_to_json(estimate->results[i]);
        json_object_set_new(result, "provenance", json_string(dia_provenance_names[estimate->provenance[i]]));
        json_object_set_new(json, dia_results[i].name, result);
        if (estimate->patient_specific)
            json_object_set_new(symmetric, dia_results[i].name, dia_json_number(estimate->symmetric[i]));
    }
    json_object_set_new(json, "material", material_to_json(estimate, with_samples));
    json_object_set_new(json, "outside_mmhg", dia_interval_to_json(estimate->outside_mmhg));
    json_object_set_new(json, "recording", dia_recorded_to_json(estimate->recorded));
    json_object_set_new(json, "beat", dia_beat_estimate_to_json(&estimate->beat));
    json_object_set_new(json, "symmetric", symmetric);
    json_object_set_new(json, "nn9",
                        isnan(estimate->instant[0])
                            ? json_null()
                            : dia_parameters_to_json(dia_material_parameters, estimate->instant,
                                                     G_N_ELEMENTS(estimate->instant)));
    dia_json_fields_write(json, numbers, estimate);
    json_object_set_new(json, "points", dia_points_to_json(estimate->points, estimate->point_count));
    dia_json_fields_write(json, curves, estimate);
    json_t *flags = json_object();
    for (int i = 0; i < DIA_FLAG_COUNT; i++)
        if (estimate->flags[i])
            json_object_set_new(flags, dia_flag_names[i],
                                with_samples ? dia_message_to_json(estimate->flags[i])
                                             : json_string(estimate->flags[i]->text));
    json_object_set_new(json, "flags", flags);
    return json;
}

static gboolean read_fields(const json_t *json, DiaEstimate *estimate)
{
    if (!dia_json_fields_read(json, numbers, estimate) || !dia_json_fields_read(json, curves, estimate))
        return FALSE;
    estimate->in_range = json_is_true(json_object_get(json, "in_range"));
    estimate->checked = json_is_true(json_object_get(json, "checked"));
    estimate->patient_specific = json_is_true(json_object_get(json, "lopsided"));
    for (gsize i = 0; i < G_N_ELEMENTS(estimate->instant); i++)
        estimate->instant[i] = dia_json_to_number(
            json_object_get(json_object_get(json, "nn9"), dia_material_parameters[i].name));
    for (int i = 0; i < DIA_FLAG_COUNT; i++)
        estimate->flags[i] =
            dia_message_from_json(json_object_get(json_object_get(json, "flags"), dia_flag_names[i]));
    estimate->population = g_strcmp0(json_string_value(json_object_get(json, "evidence")), "measured") != 0;
    estimate->outside_mmhg = dia_interval_from_json(json_object_get(json, "outside_mmhg"));
    estimate->point_count =
        dia_points_from_json(json_object_get(json, "points"), estimate->points, DIA_MAX_USED_POINTS);
    double top_mmhg = estimate->pressure_mmhg[DIA_CURVE_POINTS - 1];
    return estimate->point_count >= 0 && estimate->end_diastole.volume_ml > 0 &&
           estimate->end_diastole.pressure_mmhg >= 0 && top_mmhg > 0 && top_mmhg <= DIA_MAX_MMHG;
}

/* Version 0.2 saved no provenance, and no β: its curve gives the value, but no interval. */
static gboolean read_results(const json_t *json, DiaEstimate *estimate)
{
    for (DiaResult i = 0; i < DIA_RESULT_COUNT; i++) {
        json_t *result = json_object_get(json, dia_results[i].name);
        estimate->symmetric[i] =
            dia_json_to_number(json_object_get(json_object_get(json, "symmetric"), dia_results[i].name));
        if (!interval_from_json(result, &estimate->results[i]) && i < DIA_RESULT_BETA)
            return FALSE;
        if (!result)
            estimate->results[i].value =
                dia_result_beta(i, dia_estimate_along_curve(estimate, estimate->volume_ml, DIA_BETA_LOW_MMHG),
                                dia_estimate_along_curve(estimate, estimate->volume_ml, DIA_BETA_HIGH_MMHG));
        estimate->provenance[i] =
            dia_provenance_from_name(json_string_value(json_object_get(result, "provenance")));
        gboolean typical = estimate->population && i != DIA_RESULT_WALL_STRESS;
        if (estimate->provenance[i] == DIA_PROVENANCE_NONE)
            estimate->provenance[i] = typical ? DIA_PROVENANCE_TYPICAL : DIA_PROVENANCE_ESTIMATED;
    }
    return TRUE;
}

DiaEstimate *dia_estimate_from_json(const json_t *json, GError **error)
{
    g_autoptr(DiaEstimate) estimate = dia_estimate_new();
    if (!read_fields(json, estimate) || !read_results(json, estimate) ||
        !dia_recorded_from_json(json_object_get(json, "recording"), &estimate->recorded) ||
        !dia_beat_estimate_from_json(json_object_get(json, "beat"), &estimate->beat) ||
        !material_from_json(json_object_get(json, "material"), estimate))
        return dia_fail_null(error, DIA_ERROR_INPUT, _("The saved estimate is damaged."));
    return g_steal_pointer(&estimate);
}
