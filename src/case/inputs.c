#include "case/inputs.h"

#include "base/error.h"
#include "io/cell.h"

#include <string.h>

#define MOST_KG_PER_M2 120 /* body-mass index */

const char *const dia_sex_names[3] = {"", "male", "female"};
const char *const dia_basis_names[DIA_BASIS_COUNT] = {"", "assumed", "population", "measured", "what_if"};

const char *dia_basis_label(DiaBasis basis)
{
    static const char *const labels[DIA_BASIS_COUNT] = {
        N_("No curve"), N_("Assumed material, not measured"), N_("Population-typical, not measured"),
        N_("Estimated for this patient"), N_("What-if, not measured")};
    return _(labels[basis]);
}

void dia_inputs_init(DiaInputs *inputs)
{
    *inputs = (DiaInputs){.frames = DIA_FRAMES_UNNAMED,
                          .shape = dia_shape_ideal,
                          .material = dia_material_sets[DIA_SET_GAO].material,
                          .fibres = dia_fibres_default,
                          .dragged = DIA_NOTHING_DRAGGED,
                          .what_if = {1, 1},
                          .patient = {.age_years = NAN, .height_cm = NAN, .weight_kg = NAN}};
    dia_evidence_init(&inputs->evidence);
}

gboolean dia_numbers_same(const double *one, const double *other, int count)
{
    for (int i = 0; i < count; i++)
        if (one[i] != other[i] && !(isnan(one[i]) && isnan(other[i])))
            return FALSE;
    return TRUE;
}

static gboolean points_same(DiaPoint one, DiaPoint other)
{
    return dia_numbers_same(&one.pressure_mmhg, &other.pressure_mmhg, 1) &&
           dia_numbers_same(&one.volume_ml, &other.volume_ml, 1);
}

gboolean dia_dragged_any(const DiaDragged *dragged)
{
    return dragged->count > 0 || !isnan(dragged->end_diastole.volume_ml);
}

gboolean dia_dragged_equal(const DiaDragged *one, const DiaDragged *other)
{
    for (int i = 0; i < one->count && i < other->count; i++)
        if (!points_same(one->points[i], other->points[i]))
            return FALSE;
    return one->count == other->count && points_same(one->end_diastole, other->end_diastole);
}

gboolean dia_evidence_has_points(const DiaEvidence *evidence)
{
    return evidence->point_count > 0 || evidence->trace.count > 0 || !isnan(evidence->diastasis.volume_ml);
}

static gboolean patients_equal(const DiaPatient *one, const DiaPatient *other)
{
    return g_str_equal(one->label, other->label) && one->sex == other->sex &&
           dia_numbers_same(&one->age_years, &other->age_years, 1) &&
           dia_numbers_same(&one->height_cm, &other->height_cm, 1) &&
           dia_numbers_same(&one->weight_kg, &other->weight_kg, 1);
}

static gboolean pins_equal(const DiaInputs *one, const DiaInputs *other)
{
    for (int i = 0; i < one->pin_count && i < other->pin_count; i++) {
        const DiaPin *a = &one->pins[i], *b = &other->pins[i];
        if (!g_str_equal(a->label, b->label) ||
            !dia_numbers_same(a->measured, b->measured, DIA_NORMAL_COUNT) ||
            !dia_numbers_same(a->outcome.volume_ml, b->outcome.volume_ml, DIA_CURVE_POINTS) ||
            !dia_numbers_same(a->outcome.beat.pressure_mmhg, b->outcome.beat.pressure_mmhg, DIA_PV_POINTS))
            return FALSE;
    }
    return one->pin_count == other->pin_count;
}

gboolean dia_inputs_equal(const DiaInputs *one, const DiaInputs *other)
{
    return one->segmentation == other->segmentation && one->grey == other->grey &&
           one->synthetic == other->synthetic && dia_frames_equal(&one->frames, &other->frames) &&
           dia_fit_settings_equal(&one->fit, &other->fit) && one->shape_by_hand == other->shape_by_hand &&
           dia_numbers_same(one->shape.values, other->shape.values, DIA_SHAPE_COUNT) &&
           dia_evidence_equal(&one->evidence, &other->evidence) &&
           dia_dragged_equal(&one->dragged, &other->dragged) &&
           one->material_by_hand == other->material_by_hand &&
           dia_numbers_same(one->material.values, other->material.values, DIA_MATERIAL_COUNT) &&
           dia_numbers_same(one->fibres.values, other->fibres.values, DIA_FIBRES_COUNT) &&
           one->what_if.thickness == other->what_if.thickness &&
           one->what_if.stiffness == other->what_if.stiffness &&
           patients_equal(&one->patient, &other->patient) &&
           dia_signature_equal(&one->signature, &other->signature) && pins_equal(one, other);
}

void dia_inputs_unpin(DiaInputs *inputs, int pin)
{
    g_return_if_fail(pin >= 0 && pin < inputs->pin_count);
    inputs->pin_count--;
    memmove(inputs->pins + pin, inputs->pins + pin + 1, (inputs->pin_count - pin) * sizeof(DiaPin));
}

DiaPin *dia_inputs_pin(DiaInputs *inputs, const char *label, const DiaOutcome *outcome)
{
    if (inputs->pin_count == DIA_MAX_PINS)
        dia_inputs_unpin(inputs, 0);
    DiaPin *pin = &inputs->pins[inputs->pin_count++];
    dia_label_set(pin->label, label);
    pin->outcome = *outcome;
    for (int i = 0; i < DIA_NORMAL_COUNT; i++)
        pin->measured[i] = NAN;
    return pin;
}

gboolean dia_sex_parse(const char *text, DiaSex *sex, GError **error)
{
    static const char *const spellings[3][10] = {
        [DIA_SEX_UNKNOWN] = {"", "unknown", "other", "o", "u", "na"},
        [DIA_SEX_MALE] = {"male", "m", "man", "männlich", "男"},
        [DIA_SEX_FEMALE] = {"female", "f", "woman", "w", "weiblich", "女"},
    };
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *lower = dia_cell_key(valid);
    for (DiaSex each = DIA_SEX_UNKNOWN; each <= DIA_SEX_FEMALE; each++) {
        if (g_strv_contains(spellings[each], lower)) {
            *sex = each;
            return TRUE;
        }
    }
    return dia_fail(error, DIA_ERROR_INPUT, _("The sex must be male or female, not “%s”."), valid);
}

gboolean dia_patient_check(const DiaPatient *patient, GError **error)
{
    if (patient->age_years < 0 || patient->age_years > 125)
        return dia_fail(error, DIA_ERROR_INPUT, _("An age of %g years is not possible."), patient->age_years);
    if (patient->height_cm < 30 || patient->height_cm > 275)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("A height of %g cm is not possible; give it in centimetres."), patient->height_cm);
    if (patient->weight_kg < 1 || patient->weight_kg > 500)
        return dia_fail(error, DIA_ERROR_INPUT, _("A weight of %g kg is not possible; give it in kilograms."),
                        patient->weight_kg);
    if (patient->weight_kg / pow(patient->height_cm / 100, 2) > MOST_KG_PER_M2)
        return dia_fail(error, DIA_ERROR_INPUT, _("Nobody of %g cm weighs %g kg; are the two swapped?"),
                        patient->height_cm, patient->weight_kg);
    return TRUE;
}

double dia_inputs_heart_rate(const DiaInputs *inputs)
{
    if (!isnan(inputs->evidence.heart_rate_bpm))
        return inputs->evidence.heart_rate_bpm;
    return inputs->segmentation
               ? dia_acquisition_heart_rate(dia_image_acquisition(inputs->segmentation, inputs->grey))
               : NAN;
}
