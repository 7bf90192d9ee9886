#include "commands/heart-options.h"

#include "case/case-file.h"
#include "case/frames.h"
#include "case/results.h"
#include "commands/heart-cache.h"
#include "image/formats.h"
#include "image/underlay.h"
#include "io/file.h"
#include "segmentation/segmentation.h"

const DiaOption dia_anatomy_options[] = {
    {"--shape", DIA_OPTION_NUMBERS, "Rb,Z,l,h,e,phi0", N_("Take this shape in place of a file")},
    {"--es", DIA_OPTION_FILE, N_("FILE"), N_("Add this map of end-systole")},
    {"--example", DIA_OPTION_FLAG, NULL, N_("Take the synthetic example heart")},
    {0},
};

const DiaOption dia_patient_options[] = {
    {"--sex", DIA_OPTION_NAME, "male|female", N_("For the normal ranges")},
    {"--age", DIA_OPTION_NUMBER, N_("YEARS"), N_("The patient’s age")},
    {"--height", DIA_OPTION_NUMBER, "CM", N_("For volume and mass per body surface")},
    {"--weight", DIA_OPTION_NUMBER, "KG", N_("For volume and mass per body surface")},
    {"--label", DIA_OPTION_TEXT, N_("TEXT"), N_("Name the case in reports and saved files")},
    {"--grey", DIA_OPTION_FILE, N_("FILE"), N_("The grey image under the segmentation")},
    {"--series", DIA_OPTION_WHOLE, N_("NUMBER"),
     N_("Take this DICOM series as the grey image, not the one that fits best")},
    {"--save", DIA_OPTION_OUTPUT, N_("FILE.diastole"), N_("Also save the case")},
    {0},
};

const DiaOption dia_filling_options[] = {
    {"--material", DIA_OPTION_NUMBERS, N_("MATERIAL"),
     N_("Assume this material: a,b,af,bf,as,bs,afs,bfs or a set’s name; “estimated” undoes that")},
    {"--angles", DIA_OPTION_NUMBERS, "60,-60,-45,45",
     N_("Helix and sheet angles at the endocardium and the epicardium")},
    {0},
};

/* `fit` takes a later frame of a patient by itself, as does whoever says what the file's frames are. */
static gboolean is_meant_alone(const DiaCall *call, DiaNeed need, const DiaPatientFiles *files,
                               const char *path)
{
    g_autoptr(DiaPatientFiles) own = dia_patient_files_new(path);
    const DiaPatientFile *file = dia_patient_file(own->maps, 0);
    gboolean later = file->phase == DIA_PHASE_END_SYSTOLE ||
                     (!file->phase && file->number > dia_patient_file(files->maps, 0)->number);
    return !g_file_test(path, G_FILE_TEST_IS_DIR) && files->maps->len > 1 &&
           (dia_call_given(call, "--es") || dia_call_given(call, "--frame") ||
            (later && need == DIA_NEED_FUNCTION));
}

static DiaCase *open_patient(DiaCall *call, DiaNeed need, const char *path, GError **error)
{
    g_autoptr(DiaPatientFiles) files = dia_patient_find(path, error);
    if (!files)
        return NULL;
    if (is_meant_alone(call, need, files, path)) {
        guint all = files->maps->len;
        dia_patient_keep_moment(files, path);
        if (files->maps->len < all && !dia_patient_file(files->maps, 0)->phase &&
            !dia_call_given(call, "--es") && !dia_call_given(call, "--frame"))
            dia_call_warn(call, _("Only this frame was taken, and it may not be end-diastole. For all "
                                  "of the patient’s frames, name the first."));
    }
    gboolean with_grey =
        !dia_call_given(call, "--grey") && (dia_call_given(call, "--save") || need == DIA_NEED_REPORT);
    return dia_case_read(files, with_grey, call->remarks, error);
}

static DiaCase *open_heart(DiaCall *call, DiaNeed need, const char *path, GError **error)
{
    const char *cavity = dia_call_text(call, "--cavity"), *wall = dia_call_text(call, "--wall");
    const char *shape = dia_call_text(call, "--shape");
    gboolean example = dia_call_given(call, "--example");
    gboolean saved = path && dia_file_has_suffix(path, DIA_CASE_SUFFIX);
    gboolean in_parts = dia_segmentation_is_file(cavity) || dia_segmentation_is_file(wall);
    if (saved + ((path && !saved) || in_parts) + (shape != NULL) + example + (call->image != NULL) != 1)
        return dia_fail_null(
            error, DIA_ERROR_USAGE,
            _("Give one heart: a segmentation, a mesh, a saved case, --shape or --example."));
    if (call->image)
        return dia_case_new_for_image(call->image);
    if (example)
        return dia_case_new_example();
    if (saved)
        return dia_case_load(path, error);
    if (in_parts)
        return dia_case_open_parts(path, cavity, wall, error);
    if (path)
        return open_patient(call, need, path, error);
    DiaInputs inputs;
    dia_inputs_init(&inputs);
    return dia_shape_parse(shape, &inputs.shape, error) ? dia_case_new(&inputs) : NULL;
}

static gboolean apply_patient(const DiaCall *call, DiaPatient *patient, GError **error)
{
    if (dia_call_given(call, "--label"))
        dia_label_set(patient->label, dia_call_text(call, "--label"));
    return (!dia_call_given(call, "--sex") ||
            dia_sex_parse(dia_call_text(call, "--sex"), &patient->sex, error)) &&
           dia_call_number(call, "--age", &patient->age_years, error) &&
           dia_call_number(call, "--height", &patient->height_cm, error) &&
           dia_call_number(call, "--weight", &patient->weight_kg, error) && dia_patient_check(patient, error);
}

static gboolean apply_signature(const DiaCall *call, DiaSignature *signature, GError **error)
{
    if (dia_call_given(call, "--date"))
        dia_label_set(signature->date, dia_call_text(call, "--date"));
    if (dia_call_given(call, "--reader"))
        dia_label_set(signature->reader, dia_call_text(call, "--reader"));
    return !dia_call_given(call, "--comment") ||
           dia_comment_set(signature->comment, dia_call_text(call, "--comment"), error);
}

/* A typed shape can be filled from unloaded, and a report can do without filling, unless points were given.
 */
static gboolean needs_pressure(DiaNeed need, const DiaInputs *inputs)
{
    if (inputs->frames.early_count > 0 || dia_evidence_has_points(&inputs->evidence))
        return TRUE;
    gboolean unloaded = !inputs->segmentation && (need == DIA_NEED_FILLING || inputs->material_by_hand);
    return need != DIA_NEED_REPORT && !unloaded;
}

static gboolean apply_filling(const DiaCall *call, DiaNeed need, DiaInputs *inputs, GError **error)
{
    const char *material = dia_call_text(call, "--material"), *angles = dia_call_text(call, "--angles");
    if (material)
        inputs->material_by_hand = g_ascii_strcasecmp(material, "estimated") != 0;
    if (!dia_evidence_options_apply(call, &inputs->evidence, error) ||
        (material && inputs->material_by_hand && !dia_material_parse(material, &inputs->material, error)) ||
        (angles && !dia_fibres_parse(angles, &inputs->fibres, error)))
        return FALSE;
    return !isnan(dia_evidence_edp_mmhg(&inputs->evidence)) || !needs_pressure(need, inputs) ||
           dia_fail(error, DIA_ERROR_USAGE, _("Give a pressure: --cuff, --edp or --e-over-e-prime."));
}

static gboolean add_frames(const DiaCall *call, DiaCase **heart, GError **error)
{
    if (dia_call_given(call, "--early"))
        dia_case_clear_early(heart);
    for (const char *const *early = dia_call_texts(call, "--early"); *early; early++)
        if (!dia_case_add_early(heart, *early, error))
            return FALSE;
    return !dia_call_given(call, "--es") || dia_case_add_es(heart, dia_call_text(call, "--es"), error);
}

/* All that open_heart() and add_frames() read. */
static char *describe_source(const DiaCall *call)
{
    static const char *const options[] = {"--shape", "--example", "--cavity", "--wall", "--es",
                                          "--frame", "--early",   "--grey",   "--save"};
    GString *source = g_string_new(call->arguments[0]);
    for (gsize i = 0; i < G_N_ELEMENTS(options); i++)
        for (const char *const *text = dia_call_texts(call, options[i]); *text; text++)
            g_string_append_printf(source, "\n%s %s", options[i], *text);
    return g_string_free(source, FALSE);
}

/* --series alone chooses within the patient's own folder. */
static DiaImage *read_grey(const DiaCall *call, const char *heart, const DiaInputs *inputs, GError **error)
{
    int series = 0;
    if (!dia_call_given(call, "--grey") && !(heart && g_file_test(heart, G_FILE_TEST_IS_DIR)))
        return dia_fail_null(error, DIA_ERROR_USAGE, _("With --series, name the DICOM folder after --grey."));
    return dia_call_integer(call, "--series", 1, G_MAXINT, &series, error)
               ? dia_image_read_under(dia_call_given(call, "--grey") ? dia_call_text(call, "--grey") : heart,
                                      inputs->segmentation, series, error)
               : NULL;
}

static DiaCase *apply_options(const DiaCall *call, DiaNeed need, const char *path, const DiaCase *opened,
                              GError **error)
{
    DiaInputs inputs = opened->inputs;
    g_autoptr(DiaImage) grey = NULL;
    if (!dia_fit_options_apply(call, &inputs.fit, error) || !apply_patient(call, &inputs.patient, error) ||
        !apply_signature(call, &inputs.signature, error) ||
        (need == DIA_NEED_FUNCTION && !dia_evidence_options_apply(call, &inputs.evidence, error)) ||
        (need >= DIA_NEED_ESTIMATE && !apply_filling(call, need, &inputs, error)) ||
        ((dia_call_given(call, "--grey") || dia_call_given(call, "--series")) &&
         !(inputs.grey = grey = read_grey(call, path, &inputs, error))))
        return NULL;
    g_autoptr(DiaImage) sized =
        grey && inputs.segmentation ? dia_image_sized_by_grey(inputs.segmentation, grey) : NULL;
    inputs.segmentation = sized ? sized : inputs.segmentation;
    return dia_case_edit(opened, &inputs);
}

static DiaCase *run_heart(DiaCall *call, DiaNeed need, const DiaCase *heart, GError **error)
{
    const DiaStage last[] = {[DIA_NEED_ANATOMY] = DIA_STAGE_SHAPE,
                             [DIA_NEED_FUNCTION] = DIA_STAGE_SHAPE,
                             [DIA_NEED_ESTIMATE] = dia_case_answering_stage(heart),
                             [DIA_NEED_FILLING] = DIA_STAGE_LAST,
                             [DIA_NEED_REPORT] = DIA_STAGE_LAST};
    if (need == DIA_NEED_FUNCTION && !heart->inputs.segmentation)
        return dia_fail_null(error, DIA_ERROR_USAGE, _("A typed shape has no image to fit."));
    g_autoptr(DiaCase) run = dia_case_complete(heart, last[need], &call->progress, error);
    if (run && need == DIA_NEED_ESTIMATE && dia_case_basis(run) == DIA_BASIS_NONE)
        return dia_fail_null(
            error, DIA_ERROR_INPUT,
            _("A ventricle taken as unloaded says nothing of its stiffness; give --point or --pv."));
    return g_steal_pointer(&run);
}

DiaCase *dia_call_heart(DiaCall *call, DiaNeed need, GError **error)
{
    const char *path = call->arguments[0], *saved_path = dia_call_text(call, "--save"),
               *wall = dia_call_text(call, "--wall");
    if (saved_path && !dia_file_has_suffix(saved_path, DIA_CASE_SUFFIX))
        return dia_fail_null(error, DIA_ERROR_USAGE, _("The name after --save must end with %s."),
                             DIA_CASE_SUFFIX);
    if (saved_path && !dia_call_check_heart_output(call, saved_path, error))
        return NULL;
    g_autofree char *source = describe_source(call);
    g_autoptr(DiaCase) opened = NULL;
    g_autoptr(DiaCase) earlier = NULL;
    if (!dia_heart_cache_find(call->hearts, source, &opened, &earlier) &&
        !((opened = open_heart(call, need, path, error)) && add_frames(call, &opened, error)))
        return NULL;
    g_autoptr(DiaCase) given = apply_options(call, need, path, opened, error);
    if (!given)
        return NULL;
    g_autoptr(DiaCase) resumed = earlier ? dia_case_merge(given, earlier) : dia_case_ref(given);
    g_autoptr(DiaCase) heart = run_heart(call, need, resumed, error);
    if (!heart) {
        if (path || dia_segmentation_is_file(wall))
            dia_error_name_file(error, path ? path : wall);
        return NULL;
    }
    if (!earlier && json_array_size(call->warnings) == 0) /* a warning of the opening is for every call */
        dia_heart_cache_keep(call->hearts, source, opened, heart);
    if (saved_path && !dia_case_save(heart, saved_path, error))
        return NULL;
    DiaFitSettings plain = {.patient_specific = heart->inputs.fit.patient_specific};
    if (!heart->inputs.segmentation &&
        (dia_call_given(call, "--grey") || !dia_fit_settings_equal(&heart->inputs.fit, &plain)))
        dia_call_warn(call,
                      _("A typed shape has no image, so --grey and the options of the fit were not used."));
    g_auto(DiaMessages) messages = dia_case_messages(heart);
    dia_call_pass_on(call, &messages);
    return g_steal_pointer(&heart);
}

gboolean dia_call_check_heart_output(const DiaCall *call, const char *out, GError **error)
{
    const char *heart = call->arguments[0];
    for (const char *const *text = dia_call_texts(call, "--early"); *text; text++) {
        g_autofree char *early = dia_early_path(*text);
        if (!dia_output_check(out, NULL, (const char *[]){early}, 1, error))
            return FALSE;
    }
    gboolean cases = heart && out && dia_file_has_suffix(heart, DIA_CASE_SUFFIX) &&
                     dia_file_has_suffix(out, DIA_CASE_SUFFIX);
    const char *inputs[] = {cases ? NULL : heart,          dia_call_text(call, "--cavity"),
                            dia_call_text(call, "--wall"), dia_call_text(call, "--grey"),
                            dia_call_text(call, "--pv"),   dia_call_text(call, "--es")};
    return dia_output_check(out, NULL, inputs, G_N_ELEMENTS(inputs), error);
}

void dia_call_say_written(DiaCall *call, const DiaCase *heart, const char *path)
{
    g_autofree char *name = g_filename_display_name(path);
    DiaBasis basis = dia_case_basis(heart);
    dia_call_set(call, "out", json_string(name));
    dia_call_set(call, "evidence", json_string(dia_basis_names[basis]));
    dia_call_say(call, _("Wrote %s (%s)."), name, dia_basis_label(basis));
}
