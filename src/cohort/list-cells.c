/* A list's cells that name no map. */
#include "cohort/list.h"

#include "base/error.h"
#include "segmentation/segmentation.h"

#define TALLEST_M 2.75

/* Where each column of numbers goes. */
static const gsize offsets[DIA_COLUMN_COUNT] = {
    [DIA_COLUMN_EDP] = offsetof(DiaInputs, evidence.edp_mmhg),
    [DIA_COLUMN_SEPTAL_E] = offsetof(DiaInputs, evidence.e_over_e_prime),
    [DIA_COLUMN_LATERAL_E] = offsetof(DiaInputs, evidence.e_over_e_prime),
    [DIA_COLUMN_MEAN_E] = offsetof(DiaInputs, evidence.e_over_e_prime),
    [DIA_COLUMN_SYSTOLIC] = offsetof(DiaInputs, evidence.cuff.systolic_mmhg),
    [DIA_COLUMN_DIASTOLIC] = offsetof(DiaInputs, evidence.cuff.diastolic_mmhg),
    [DIA_COLUMN_HEART_RATE] = offsetof(DiaInputs, evidence.heart_rate_bpm),
    [DIA_COLUMN_GRADIENT] = offsetof(DiaInputs, evidence.aortic_gradient_mmhg),
    [DIA_COLUMN_ESV] = offsetof(DiaInputs, evidence.esv_ml),
    [DIA_COLUMN_EDP_SD] = offsetof(DiaInputs, evidence.pressure_sd_mmhg),
    [DIA_COLUMN_OUTSIDE] = offsetof(DiaInputs, evidence.outside_mmhg),
    [DIA_COLUMN_VOLUME_SD] = offsetof(DiaInputs, evidence.volume_sd_ml),
    [DIA_COLUMN_AGE] = offsetof(DiaInputs, patient.age_years),
    [DIA_COLUMN_HEIGHT] = offsetof(DiaInputs, patient.height_cm),
    [DIA_COLUMN_WEIGHT] = offsetof(DiaInputs, patient.weight_kg),
};

static void apply_e_prime_site(const DiaCohortList *list, gsize row, DiaEvidence *evidence)
{
    static const DiaEPrimeSite sites[] = {DIA_E_PRIME_SEPTAL, DIA_E_PRIME_LATERAL, DIA_E_PRIME_MEAN};
    for (gsize i = 0; i < G_N_ELEMENTS(sites); i++) {
        if (dia_cohort_list_cell(list, row, DIA_COLUMN_SEPTAL_E + i)) {
            evidence->e_prime_site = sites[i];
            evidence->edp_mmhg = NAN;
        }
    }
}

/* Beside frames that show end-systole, a list's volume is somebody else's measurement, to compare with. */
static gboolean apply_numbers(const DiaCohortList *list, gsize row, DiaInputs *inputs, GError **error)
{
    apply_e_prime_site(list, row, &inputs->evidence);
    for (DiaListColumn column = 0; column < DIA_COLUMN_COUNT; column++) {
        if (column == DIA_COLUMN_ESV && inputs->segmentation &&
            inputs->segmentation->frames > 1 + inputs->frames.early_count)
            continue;
        double value = NAN;
        if (offsets[column] && !dia_table_number(list->table, row, list->at[column], &value, error))
            return FALSE;
        if (!isnan(value))
            G_STRUCT_MEMBER(double, inputs, offsets[column]) = value * list->factors[column];
    }
    /* Nobody is so short in centimetres. */
    if (inputs->patient.height_cm < TALLEST_M && !*dia_table_unit(list->table, list->at[DIA_COLUMN_HEIGHT]))
        inputs->patient.height_cm *= 100;
    return TRUE;
}

/* An empty cell leaves the frame as it is. */
static gboolean read_frame(const DiaCohortList *list, gsize row, DiaListColumn column, int *frame,
                           GError **error)
{
    double value = NAN;
    if (!dia_table_number(list->table, row, list->at[column], &value, error))
        return FALSE;
    if (isnan(value))
        return TRUE;
    if (value < 0 || value > G_MAXINT || value != floor(value))
        return dia_fail(error, DIA_ERROR_INPUT, _("The frame must be a whole number from 0, not %g."), value);
    *frame = (int)value;
    return TRUE;
}

/* A number for end-systole counts only in a cine, of which M&Ms' lists have them. */
static gboolean apply_frames(const DiaCohortList *list, gsize row, DiaInputs *inputs, GError **error)
{
    int es = DIA_NO_FRAME, count = inputs->segmentation ? inputs->segmentation->frames : 0;
    inputs->fit.frame_set |= dia_cohort_list_cell(list, row, DIA_COLUMN_FRAME) != NULL;
    if (!read_frame(list, row, DIA_COLUMN_FRAME, &inputs->fit.frame, error) ||
        (!dia_segmentation_is_file(dia_cohort_list_cell(list, row, DIA_COLUMN_ES)) &&
         !read_frame(list, row, DIA_COLUMN_ES, &es, error)))
        return FALSE;
    if (es != DIA_NO_FRAME && es < count - inputs->frames.loose && count > 1)
        inputs->frames.named_es = es;
    return TRUE;
}

static gboolean apply_cuff(const DiaCohortList *list, gsize row, DiaCuff *cuff, GError **error)
{
    const char *text = dia_cohort_list_cell(list, row, DIA_COLUMN_CUFF);
    if (!text || !dia_cuff_parse(text, cuff, error))
        return !text;
    cuff->systolic_mmhg *= list->factors[DIA_COLUMN_CUFF];
    cuff->diastolic_mmhg *= list->factors[DIA_COLUMN_CUFF];
    return TRUE;
}

/* Several points stand in one cell, with spaces or semicolons between them. */
static gboolean apply_points(const char *text, DiaEvidence *evidence, GError **error)
{
    g_autoptr(GRegex) spaced = g_regex_new("\\s*@\\s*", 0, 0, NULL);
    g_autofree char *tight = g_regex_replace_literal(spaced, text, -1, 0, "@", 0, NULL);
    g_auto(GStrv) parts = g_strsplit_set(tight, "; ", -1);
    evidence->point_count = 0;
    for (char **part = parts; *part; part++) {
        DiaPoint point;
        if (**part &&
            !(dia_point_parse(*part, &point, error) && dia_evidence_add_point(evidence, point, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean apply_calibrate(const char *text, DiaEvidence *evidence, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    evidence->calibrate = g_strv_contains(DIA_NAMES("1", "yes", "y", "true", "x"), lower);
    return evidence->calibrate || g_strv_contains(DIA_NAMES("0", "no", "n", "false"), lower) ||
           dia_fail(error, DIA_ERROR_INPUT, _("“calibrate” must be yes or no, not “%s”."), text);
}

gboolean dia_cohort_list_apply(const DiaCohortList *list, gsize row, DiaInputs *inputs, GError **error)
{
    DiaEvidence *evidence = &inputs->evidence;
    const char *sex = dia_cohort_list_cell(list, row, DIA_COLUMN_SEX);
    const char *points = dia_cohort_list_cell(list, row, DIA_COLUMN_POINTS);
    const char *calibrate = dia_cohort_list_cell(list, row, DIA_COLUMN_CALIBRATE);
    g_autofree char *cavity = dia_cohort_list_labels_or_path(list, row, DIA_COLUMN_CAVITY);
    g_autofree char *wall = dia_cohort_list_labels_or_path(list, row, DIA_COLUMN_WALL);
    g_autofree char *pv = dia_cohort_list_path(list, row, DIA_COLUMN_PV);
    return dia_segmentation_labels(cavity, wall, &inputs->fit.labels, error) &&
           apply_frames(list, row, inputs, error) && apply_numbers(list, row, inputs, error) &&
           apply_cuff(list, row, &evidence->cuff, error) && dia_patient_check(&inputs->patient, error) &&
           (!sex || dia_sex_parse(sex, &inputs->patient.sex, error)) &&
           (!points || apply_points(points, evidence, error)) &&
           (!calibrate || apply_calibrate(calibrate, evidence, error)) &&
           (!pv || dia_trace_read(pv, &evidence->trace, error));
}
