#include "case/summary.h"

#include "case/end-systole.h"
#include "case/findings.h"
#include "io/json.h"
#include "io/table.h"

#define DIGITS 6

static void set_number(json_t *row, const char *prefix, const char *name, const char *suffix, double value)
{
    g_autofree char *key = g_strconcat(prefix, name, suffix, NULL);
    json_object_set_new(row, key, dia_json_number(value));
}

static void set_interval(json_t *row, const char *prefix, const char *name, DiaInterval interval)
{
    set_number(row, prefix, name, "", interval.value);
    set_number(row, prefix, name, "_low", interval.low);
    set_number(row, prefix, name, "_high", interval.high);
}

static void set_provenance(json_t *row, const char *name, DiaProvenance provenance)
{
    g_autofree char *key = g_strconcat(name, "_provenance", NULL);
    json_object_set_new(row, key, json_string(dia_provenance_names[provenance]));
}

static void add_anatomy(json_t *row, const DiaCase *heart)
{
    DiaShape shape = heart ? dia_case_heart(heart).shape : dia_shape_ideal;
    for (int i = 0; i < DIA_SHAPE_COUNT; i++)
        set_number(row, "", dia_shape_parameters[i].name, "", heart ? shape.values[i] : NAN);
    const DiaScore *score = heart && heart->fit ? &dia_fit_best(heart->fit)->score : NULL;
    set_number(row, "", "dice_wall", "", score ? score->dice_wall : NAN);
    set_number(row, "", "dice_cavity", "", score ? score->dice_cavity : NAN);
    DiaVolumes volumes = heart ? dia_case_volumes(heart) : (DiaVolumes){NAN, NAN};
    set_number(row, "", "cavity_ml", "", volumes.cavity_ml);
    set_number(row, "", "wall_ml", "", volumes.wall_ml);
    set_number(row, "", "mass_g", "", dia_mass_g(volumes.wall_ml));
    for (int i = 0; i < DIA_INDEXED_COUNT; i++)
        set_number(row, "", dia_indexed[i].name, "",
                   heart ? dia_case_quantity(heart, dia_indexed[i].quantity, TRUE) : NAN);
}

/* Segments count from 1, as the AHA numbers them. A cine's curves have no place in a row. */
static void add_function(json_t *row, const DiaFunction *function)
{
    g_autoptr(json_t) all = dia_function_to_json(function);
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        if (g_strv_contains(DIA_NAMES("volume_ml", "slope_ml_beat"), key) || json_is_object(value) ||
            !isnan(dia_json_to_number(json_object_get(row, key))))
            continue;
        for (gsize i = 0; i < json_array_size(value); i++) {
            g_autofree char *segment = g_strdup_printf("_%zu", i + 1);
            set_number(row, "", key, segment, dia_json_to_number(json_array_get(value, i)));
        }
        if (!json_is_array(value))
            json_object_set(row, key, value);
    }
}

static void add_results(json_t *row, const DiaCase *heart, DiaBasis basis)
{
    const DiaInterval unknown = {NAN, NAN, NAN};
    gboolean applies = heart && dia_case_basis(heart) == basis;
    DiaOutcome outcome = applies ? dia_case_outcome(heart) : (DiaOutcome){0};
    const DiaEstimate *estimate = applies && basis != DIA_BASIS_ASSUMED ? heart->estimate : NULL;
    g_autofree char *prefix =
        basis == DIA_BASIS_MEASURED ? g_strdup("") : g_strconcat(dia_basis_names[basis], "_", NULL);
    for (int i = 0; i < DIA_RESULT_COUNT; i++)
        set_interval(row, prefix, dia_results[i].name, applies ? outcome.results[i] : unknown);
    if (basis == DIA_BASIS_MEASURED)
        set_interval(row, prefix, DIA_INDEXED_CAPACITY, applies ? dia_case_indexed_capacity(heart) : unknown);
    for (int i = 0; i < DIA_FREE_COUNT; i++) {
        const char *name = dia_material_parameters[i].name;
        DiaInterval given = {applies ? outcome.material.values[i] : NAN, NAN, NAN};
        set_interval(row, prefix, name, estimate ? estimate->parameters[i] : given);
        if (basis == DIA_BASIS_MEASURED)
            set_number(row, prefix, name, "_determined", estimate ? (double)estimate->determined[i] : NAN);
    }
}

static void add_beat(json_t *row, const DiaBeatEstimate *beat)
{
    for (int i = 0; i < DIA_BEAT_RESULT_COUNT; i++) {
        /* The population's timing would be averaged with patients' own. */
        gboolean own = beat && beat->provenance[i] != DIA_PROVENANCE_TYPICAL;
        set_interval(row, json_object_get(row, dia_beat_results[i].name) ? "beat_" : "",
                     dia_beat_results[i].name, own ? beat->results[i] : (DiaInterval){NAN, NAN, NAN});
    }
    set_provenance(row, "beat", beat ? beat->provenance[DIA_BEAT_RESULT_TENSION] : DIA_PROVENANCE_NONE);
    set_number(row, "", "tension_is_lower_bound", "",
               beat ? (double)beat->lower_bound[DIA_BEAT_RESULT_TENSION] : NAN);
}

static json_t *flag_names(const DiaCase *heart)
{
    g_autoptr(GString) names = g_string_new(NULL);
    if (heart->inputs.synthetic)
        g_string_append(names, "synthetic ");
    if (dia_case_is_end_systolic(heart))
        g_string_append(names, "end_systolic ");
    if (dia_case_looks_end_systolic(heart))
        g_string_append(names, "phase_doubtful ");
    if (heart->fit && heart->fit->poor)
        g_string_append(names, "poor_fit ");
    for (DiaFlag flag = 0; flag < DIA_FLAG_COUNT; flag++)
        if (dia_case_flag(heart, flag))
            g_string_append_printf(names, "%s ", dia_flag_names[flag]);
    return json_string(g_strchomp(names->str));
}

static json_t *all_warnings(const DiaCase *heart)
{
    g_autoptr(GPtrArray) warnings = dia_case_warnings(heart);
    g_ptr_array_add(warnings, NULL);
    g_autofree char *text = g_strjoinv(" ", (char **)warnings->pdata);
    return json_string(text);
}

json_t *dia_case_summary(const DiaCase *heart, const DiaBasis *bases)
{
    json_t *row = json_object();
    add_anatomy(row, heart && dia_case_has_anatomy(heart) ? heart : NULL);
    add_function(row, heart ? heart->function : NULL);
    DiaBasis basis = heart ? dia_case_basis(heart) : DIA_BASIS_NONE;
    double imaged_mmhg = NAN;
    if (basis == DIA_BASIS_ASSUMED)
        imaged_mmhg = dia_filling_problem(heart->filling)->imaged_mmhg;
    else if (basis != DIA_BASIS_NONE)
        imaged_mmhg = heart->estimate->stated.pressure_mmhg;
    set_number(row, "", "imaged_edp_mmhg", "",
               basis != DIA_BASIS_NONE && dia_evidence_has_edp(&heart->inputs.evidence)
                   ? dia_evidence_edp_mmhg(&heart->inputs.evidence)
                   : NAN);
    set_number(row, "", "imaged_mmhg", "", imaged_mmhg);
    json_object_set_new(row, "evidence", json_string(dia_basis_names[basis]));
    for (; *bases != DIA_BASIS_NONE; bases++)
        add_results(row, heart, *bases);
    for (DiaResult i = 0; i < DIA_RESULT_COUNT; i++)
        set_provenance(row, dia_results[i].name, heart ? dia_case_provenance(heart, i) : DIA_PROVENANCE_NONE);
    add_beat(row, heart ? dia_case_beat(heart) : NULL);
    json_object_set_new(row, "flags", heart ? flag_names(heart) : json_string(""));
    json_object_set_new(row, "warnings", heart ? all_warnings(heart) : json_string(""));
    return row;
}

void dia_summary_add_values(GString *csv, const json_t *summary)
{
    for (void *at = json_object_iter((json_t *)summary); at;
         at = json_object_iter_next((json_t *)summary, at)) {
        const json_t *value = json_object_iter_value(at);
        if (json_is_string(value))
            dia_csv_add_text(csv, json_string_value(value));
        else
            dia_csv_add_number(csv, dia_json_to_number(value), DIGITS);
    }
}
