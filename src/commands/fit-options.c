#include "commands/fit-options.h"

#include "base/number.h"
#include "segmentation/segmentation.h"

const DiaOption dia_fit_options[] = {
    {"--cavity", DIA_OPTION_LABELS, "N|FILE", N_("The cavity's label, or its own file")},
    {"--wall", DIA_OPTION_LABELS, "N,…|FILE", N_("The wall's labels, or its own file")},
    {"--frame", DIA_OPTION_WHOLE, "K", N_("Fit this frame, counted from 0 (default: the largest cavity)")},
    {"--objective", DIA_OPTION_NAME, "volumes|paper",
     N_("Hold both volumes (default), or use the paper's overlap alone")},
    {"--3d", DIA_OPTION_FLAG, NULL, N_("Use the patient's own 3D wall")},
    {"--no-align", DIA_OPTION_FLAG, NULL, N_("Leave the slices where they are")},
    {"--flip", DIA_OPTION_FLAG, NULL, N_("The apex is at the other end")},
    {"--base", DIA_OPTION_NUMBERS, "X,Y,Z", N_("A point of the base plane, in mm (RAS)")},
    {"--apex", DIA_OPTION_NUMBERS, "X,Y,Z", N_("The epicardial apex, in mm (RAS)")},
    {"--lock", DIA_OPTION_SETTINGS, "NAME=VALUE", N_("Fix one of rb, z, l, h, e and phi0")},
    {0},
};

static gboolean apply_objective(const char *text, DiaFitSettings *settings, GError **error)
{
    if (!text)
        return TRUE;
    settings->objective = g_str_equal(text, "paper") ? DIA_OBJECTIVE_PAPER : DIA_OBJECTIVE_VOLUMES;
    return g_str_equal(text, "paper") || g_str_equal(text, "volumes") ||
           dia_fail(error, DIA_ERROR_USAGE, _("--objective is volumes or paper, not “%s”."), text);
}

static gboolean apply_landmark(const DiaCall *call, const char *option, DiaLandmark *landmark, GError **error)
{
    const char *text = dia_call_text(call, option);
    landmark->set |= text != NULL;
    return !text || dia_number_parse_list(text, landmark->point_mm.at, 3, NULL) ||
           dia_fail(error, DIA_ERROR_USAGE, _("%s needs a point such as 12.5,-30,4, not “%s”."), option,
                    text);
}

static gboolean apply_lock(const char *text, DiaFitSettings *settings, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    for (int i = 0; i < DIA_SHAPE_COUNT && g_strv_length(parts) == 2; i++) {
        if (g_ascii_strcasecmp(parts[0], dia_shape_parameters[i].name) == 0 &&
            dia_number_parse(parts[1], settings->locked_shape.values + i)) {
            settings->locked[i] = TRUE;
            return TRUE;
        }
    }
    return dia_fail(error, DIA_ERROR_USAGE,
                    _("--lock needs one of rb, z, l, h, e and phi0 and its value, such as h=5, not “%s”."),
                    text);
}

gboolean dia_fit_options_apply(const DiaCall *call, DiaFitSettings *settings, GError **error)
{
    settings->frame_set |= dia_call_given(call, "--frame");
    settings->flip |= dia_call_given(call, "--flip");
    settings->no_alignment |= dia_call_given(call, "--no-align");
    settings->patient_specific |= dia_call_given(call, "--3d");
    for (const char *const *lock = dia_call_texts(call, "--lock"); *lock; lock++)
        if (!apply_lock(*lock, settings, error))
            return FALSE;
    return dia_segmentation_labels(dia_call_text(call, "--cavity"), dia_call_text(call, "--wall"),
                                   &settings->labels, error) &&
           dia_call_integer(call, "--frame", 0, G_MAXINT, &settings->frame, error) &&
           apply_objective(dia_call_text(call, "--objective"), settings, error) &&
           apply_landmark(call, "--base", &settings->base, error) &&
           apply_landmark(call, "--apex", &settings->apex, error);
}
