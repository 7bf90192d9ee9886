#include "commands/heart-options.h"
#include "commands/rows.h"
#include "image/formats.h"
#include "io/file.h"

static const DiaOption options[] = {
    {"--heart-rate", DIA_OPTION_NUMBER, "N", N_("Beats a minute, for rates in mL/s (default: the scan’s)")},
    {"--mask", DIA_OPTION_OUTPUT, "OUT.nii.gz", N_("Write the model on the input's grid: 1 cavity, 2 wall")},
    {0},
};

static void say_ventricle(DiaCall *call, const DiaVentricle *ventricle)
{
    g_autoptr(GString) wall = g_string_new(NULL);
    for (int i = 0; i < ventricle->labels.wall_count; i++)
        g_string_append_printf(wall, i ? ", %d" : "%d", ventricle->labels.wall[i]);
    if (ventricle->labels.cavity)
        dia_call_say(call, _("Labels: cavity %d; wall %s"), ventricle->labels.cavity, wall->str);
    else
        dia_call_say(call, _("Labels: wall %s"), wall->str);
    if (ventricle->image->frames > 1)
        dia_call_say(call, _("Frame: %d (of 0 to %d)"), ventricle->frame, ventricle->image->frames - 1);
    dia_call_say(call, _("Image: cavity %.4g mL, wall %.4g mL"), ventricle->volumes.cavity_ml,
                 ventricle->volumes.wall_ml);
}

static void say_score(DiaCall *call, const char *title, const DiaScore *score)
{
    dia_call_say(call, "%s", title);
    dia_call_say(call, _("  Cavity %.4g mL, Dice %.3f"), score->volumes.cavity_ml, score->dice_cavity);
    dia_call_say(call, _("  Wall %.4g mL, Dice %.3f"), score->volumes.wall_ml, score->dice_wall);
    dia_call_say(call, _("  The paper's objective G = %.3f"), score->objective);
}

static void say_fit(DiaCall *call, const DiaFit *fit)
{
    say_ventricle(call, fit->ventricle);
    say_score(call, _("Six-parameter model:"), &fit->symmetric.score);
    for (int i = 0; i < DIA_SHAPE_COUNT; i++) {
        const DiaParameter *parameter = dia_shape_parameters + i;
        dia_call_say(call, "  %-4s %7.2f %s\t%s", parameter->name, fit->shape.values[i], parameter->unit,
                     _(parameter->label));
    }
    if (fit->patient_specific.wall)
        say_score(call, _("3D wall:"), &fit->patient_specific.score);
}

static void say_frames(DiaCall *call, const DiaCine *cine)
{
    double wall = NAN, cavity = NAN;
    for (const DiaFrame *frame = cine->frames; frame < cine->frames + cine->count; frame++) {
        wall = fmin(wall, frame->dice_wall);
        cavity = fmin(cavity, frame->dice_cavity);
    }
    if (cine->count > 1)
        dia_call_say(call, _("Each frame’s own wall, at worst: Dice %.3f for the cavity, %.3f for the wall"),
                     cavity, wall);
}

static gboolean check_mask(const DiaCall *call, const char *mask, GError **error)
{
    if (!dia_file_has_suffix(mask, ".nii") && !dia_file_has_suffix(mask, ".nii.gz"))
        return dia_fail(error, DIA_ERROR_USAGE,
                        _("--mask needs a name that ends in .nii or .nii.gz, not “%s”."), mask);
    if (!dia_file_check_distinct(call->arguments[0], mask, NULL) ||
        !dia_file_check_distinct(dia_call_text(call, "--cavity"), mask, NULL) ||
        !dia_file_check_distinct(dia_call_text(call, "--wall"), mask, NULL) ||
        !dia_file_check_distinct(dia_call_text(call, "--es"), mask, NULL) ||
        !dia_file_check_distinct(dia_call_text(call, "--grey"), mask, NULL))
        return dia_fail(error, DIA_ERROR_USAGE,
                        _("--mask would replace the segmentation “%s”, so choose another name."), mask);
    return dia_output_check(mask, NULL, NULL, 0, error);
}

static gboolean run(DiaCall *call, GError **error)
{
    const char *mask_path = dia_call_text(call, "--mask");
    if (mask_path && !check_mask(call, mask_path, error))
        return FALSE;
    g_autoptr(DiaCase) heart = dia_call_heart(call, DIA_NEED_FUNCTION, error);
    if (!heart)
        return FALSE;
    g_autoptr(DiaImage) mask = mask_path ? dia_fit_mask(heart->fit) : NULL;
    if (mask && !dia_image_write_nifti(mask, mask_path, error))
        return FALSE;
    dia_call_say_function(call, heart);
    say_fit(call, heart->fit);
    say_frames(call, heart->cine);
    json_object_update_new(call->result, dia_case_fit_to_json(heart));
    dia_call_set(call, "function", dia_function_to_json(heart->function));
    return TRUE;
}

const DiaCommand dia_command_fit = {
    .name = "fit",
    .arguments = N_("HEART"),
    .summary = N_("Fit the left ventricle in every frame, and measure its function"),
    .most_arguments = 1,
    .options = {DIA_ANATOMY_OPTIONS, dia_patient_options, options},
    .run = run,
};
