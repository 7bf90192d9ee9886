#include "circulation/settings.h"

#include "base/error.h"

const DiaParameter *dia_beat_setting(int index)
{
    return index < DIA_REMODELLING_COUNT ? &dia_remodelling_parameters[index]
                                         : &dia_circulation_parameters[index - DIA_REMODELLING_COUNT];
}

static int find_name(const char *name, const char *(*name_at)(int), GError **error)
{
    g_autofree char *wanted = g_strdelimit(g_strstrip(g_strdup(name)), "-", '_');
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; name_at(i); i++) {
        if (g_ascii_strcasecmp(wanted, name_at(i)) == 0)
            return i;
        g_string_append_printf(names, "%s%s", i ? ", " : "", name_at(i));
    }
    (void)dia_fail(error, DIA_ERROR_USAGE, _("“%s” is not one of these: %s."), name, names->str);
    return -1;
}

static const char *setting_name(int index)
{
    return index < DIA_BEAT_SETTING_COUNT ? dia_beat_setting(index)->name : NULL;
}

int dia_beat_setting_find(const char *name, GError **error)
{
    return find_name(name, setting_name, error);
}

gboolean dia_beat_settings_equal(const DiaBeatSettings *one, const DiaBeatSettings *other)
{
    for (int i = 0; i < DIA_BEAT_SETTING_COUNT; i++)
        if (one->values[i] != other->values[i])
            return FALSE;
    return TRUE;
}

/* The circulation has no reflexes, so each preset includes the body's answer: the blood that the kidneys keep
 * or the veins give up, and the rate. */
const DiaBeatPreset dia_beat_presets[] = {
    {"exercise",
     N_("Exercise"),
     N_("A faster, stronger heart, open arteries, and veins that give up their blood"),
     {{"heart_rate", 1.9},
      {"tension", 1.45},
      {"tau", 0.65},
      {"systole", 0.9},
      {"resistance", 0.55},
      {"compliance", 0.65},
      {"blood", 1.27},
      {"right_contraction", 1.6},
      {"lung_resistance", 0.7}}},
    {"hypertension",
     N_("Hypertension"),
     N_("Narrow, stiff arteries, and a thick wall that relaxes slowly"),
     {{"resistance", 1.5},
      {"compliance", 0.65},
      {"thickness", 1.2},
      {"tau", 1.7},
      {"atrial_contraction", 2.4}}},
    {"slow_relaxation",
     N_("Slow relaxation"),
     N_("The mildest diastolic dysfunction: the atrium makes up for a weak E wave"),
     {{"tau", 1.9}, {"atrial_contraction", 2.2}, {"stiffness", 1.2}}},
    {"hfpef",
     N_("Heart failure, preserved EF"),
     N_("Stiff muscle that relaxes slowly, with retained fluid"),
     {{"stiffness", 3.5},
      {"tau", 1.6},
      {"atrial_contraction", 1.5},
      {"blood", 1.25},
      {"thickness", 1.1},
      {"compliance", 0.8},
      {"resistance", 1.1}}},
    {"restriction",
     N_("Restrictive filling"),
     N_("Very stiff muscle, a stiff and failing atrium, and much retained fluid"),
     {{"stiffness", 7},
      {"tau", 1.4},
      {"blood", 1.35},
      {"atrial_stiffness", 1.6},
      {"atrial_contraction", 0.6}}},
    {"hfref",
     N_("Heart failure, reduced EF"),
     N_("Weak muscle around a dilated cavity, with retained fluid"),
     {{"tension", 0.52},
      {"dilation", 1.12},
      {"tau", 1.4},
      {"blood", 1.32},
      {"heart_rate", 1.15},
      {"resistance", 1.1}}},
    {"aortic_stenosis",
     N_("Aortic stenosis"),
     N_("A severely narrowed aortic valve, and a thick wall that relaxes slowly"),
     {{"aortic_area", 0.2},
      {"thickness", 1.3},
      {"blood", 1.05},
      {"systole", 1.1},
      {"tau", 1.7},
      {"atrial_contraction", 2.5}}},
    {"aortic_regurgitation",
     N_("Aortic regurgitation"),
     N_("A severe leak of the aortic valve, and a ventricle that has grown to hold it"),
     {{"aortic_leak", 1, .added = 0.3}, {"dilation", 1.22}, {"thickness", 1.25}, {"blood", 1.2}}},
    {"mitral_stenosis",
     N_("Mitral stenosis"),
     N_("A severely narrowed mitral valve, with retained fluid"),
     {{"mitral_area", 0.2}, {"blood", 1.25}, {"heart_rate", 1.15}}},
    {"mitral_regurgitation",
     N_("Mitral regurgitation"),
     N_("A severe leak of the mitral valve, and a ventricle that has grown to hold it"),
     {{"mitral_leak", 1, .added = 0.45}, {"dilation", 1.1}, {"blood", 1.2}}},
    {"haemorrhage",
     N_("Blood loss"),
     N_("Less blood, a fast heart and narrowed arteries"),
     {{"blood", 0.58}, {"heart_rate", 1.6}, {"tension", 1.5}, {"tau", 0.8}, {"resistance", 1.15}}},
    {NULL},
};

static const char *preset_name(int index)
{
    return dia_beat_presets[index].name;
}

const DiaBeatPreset *dia_beat_preset_find(const char *name, GError **error)
{
    int index = find_name(name, preset_name, error);
    return index < 0 ? NULL : &dia_beat_presets[index];
}

void dia_beat_preset_apply(const DiaBeatPreset *preset, DiaBeatSettings *settings)
{
    for (int i = 0; i < DIA_MAX_PRESET_CHANGES && preset->changes[i].setting; i++) {
        double *value = &settings->values[dia_beat_setting_find(preset->changes[i].setting, NULL)];
        *value =
            *value * preset->changes[i].factor + preset->changes[i].added * settings->circulation.body_size;
    }
}

char *dia_beat_presets_label(const DiaBeatPreset *const *presets, int count)
{
    GString *label = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        if (presets[i])
            g_string_append_printf(label, "%s%s", label->len ? " + " : "", _(presets[i]->label));
    return g_string_free(label, label->len == 0);
}
