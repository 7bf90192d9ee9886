#include "app/beat/beat-controls.h"

#include "app/widgets/drawing.h"
#include "app/widgets/parameter-row.h"
#include "app/widgets/template.h"

#include <math.h>

#define MOST_IN_GROUP 6

static const struct {
    const char *title;
    gboolean open;
    const char *settings[MOST_IN_GROUP];
} groups[] = {
    {N_("Muscle"), TRUE, {"tension", "tau", "stiffness", "thickness", "dilation"}},
    {N_("Load"), TRUE, {"heart_rate", "blood", "resistance", "compliance"}},
    {N_("Valves"), FALSE, {"aortic_area", "aortic_leak", "mitral_area", "mitral_leak"}},
    {N_("Atrium and Right Heart"),
     FALSE,
     {"atrial_contraction", "atrial_stiffness", "lung_resistance", "right_contraction"}},
};

struct _DiaBeatControls {
    GtkBox parent;
    GtkDropDown *disease; /* its places are those of dia_beat_presets, with none in that of exercise */
    GtkCheckButton *exercise;
    DiaParameterRow *rows[DIA_BEAT_SETTING_COUNT]; /* NULL for a setting without a slider */
    GtkWidget *sections[DIA_BEAT_SETTING_COUNT];   /* the expander of each row */
    DiaBeatSettings base, settings;
    gboolean starting;
};

G_DEFINE_FINAL_TYPE(DiaBeatControls, dia_beat_controls, GTK_TYPE_BOX)

static guint changed_signal;

void dia_beat_controls_set(DiaBeatControls *self, const DiaBeatSettings *settings)
{
    self->settings = *settings;
    for (int i = 0; i < DIA_BEAT_SETTING_COUNT; i++)
        if (self->rows[i])
            dia_parameter_row_set_value(self->rows[i], settings->values[i]);
}

const DiaBeatSettings *dia_beat_controls_get(DiaBeatControls *self)
{
    return &self->settings;
}

void dia_beat_controls_start(DiaBeatControls *self, const DiaBeatSettings *base)
{
    self->starting = TRUE;
    gtk_drop_down_set_selected(self->disease, 0);
    gtk_check_button_set_active(self->exercise, FALSE);
    self->starting = FALSE;
    self->base = *base;
    dia_beat_controls_set(self, base);
    for (int i = 0; i < DIA_BEAT_SETTING_COUNT; i++)
        if (self->rows[i])
            dia_parameter_row_set_default(self->rows[i], base->values[i]);
    for (int i = 0; i < DIA_CIRCULATION_COUNT; i++) {
        DiaParameter slider = dia_circulation_slider(i, base->circulation.body_size);
        DiaParameterRow *row = self->rows[DIA_REMODELLING_COUNT + i];
        if (row)
            dia_parameter_row_set_ends(row, slider.slider_low, slider.slider_high);
    }
}

static const DiaBeatPreset *chosen_disease(DiaBeatControls *self)
{
    guint index = gtk_drop_down_get_selected(self->disease);
    return index == DIA_PRESET_EXERCISE ? NULL : &dia_beat_presets[index];
}

static DiaBeatSettings preset_settings(DiaBeatControls *self, gboolean exercise)
{
    DiaBeatSettings settings = self->base;
    if (chosen_disease(self))
        dia_beat_preset_apply(chosen_disease(self), &settings);
    if (exercise)
        dia_beat_preset_apply(&dia_beat_presets[DIA_PRESET_EXERCISE], &settings);
    return settings;
}

char *dia_beat_controls_label(DiaBeatControls *self)
{
    gboolean exercise = gtk_check_button_get_active(self->exercise);
    DiaBeatSettings preset = preset_settings(self, exercise);
    if (!dia_beat_settings_equal(&preset, &self->settings))
        return NULL;
    const DiaBeatPreset *presets[] = {chosen_disease(self),
                                      exercise ? &dia_beat_presets[DIA_PRESET_EXERCISE] : NULL};
    return dia_beat_presets_label(presets, G_N_ELEMENTS(presets));
}

/* A valve's disease would else move a slider that is out of sight. */
static void reveal_changes(DiaBeatControls *self)
{
    for (int i = 0; i < DIA_BEAT_SETTING_COUNT; i++)
        if (self->rows[i] && self->settings.values[i] != self->base.values[i])
            g_object_set(self->sections[i], "expanded", TRUE, NULL);
}

static void on_disease(DiaBeatControls *self)
{
    if (self->starting)
        return;
    const DiaBeatPreset *disease = chosen_disease(self);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->disease), disease ? _(disease->help) : NULL);
    DiaBeatSettings settings = preset_settings(self, gtk_check_button_get_active(self->exercise));
    dia_beat_controls_set(self, &settings);
    reveal_changes(self);
    g_signal_emit(self, changed_signal, 0);
}

/* What the user has moved stays moved, by the same factor. */
static void on_exercise(DiaBeatControls *self)
{
    if (self->starting)
        return;
    gboolean exercise = gtk_check_button_get_active(self->exercise);
    DiaBeatSettings before = preset_settings(self, !exercise), after = preset_settings(self, exercise);
    for (int i = 0; i < DIA_BEAT_SETTING_COUNT; i++) {
        double value = self->settings.values[i];
        after.values[i] =
            after.values[i] == before.values[i] ? value : after.values[i] * (value / before.values[i]);
    }
    dia_beat_controls_set(self, &after);
    g_signal_emit(self, changed_signal, 0);
}

static void on_slide(DiaBeatControls *self, DiaParameterRow *row)
{
    for (int i = 0; i < DIA_BEAT_SETTING_COUNT; i++)
        if (self->rows[i] == row)
            self->settings.values[i] = dia_parameter_row_get_value(row);
    g_signal_emit(self, changed_signal, 0);
}

static void add_group(DiaBeatControls *self, gsize group)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", _(groups[group].title), "css-classes",
                                    (const char *[]){"heading", NULL}, NULL);
    GtkWidget *section = g_object_new(GTK_TYPE_EXPANDER, "label-widget", title, "child", box, "expanded",
                                      groups[group].open, NULL);
    dia_accessible_name(section, _(groups[group].title));
    gtk_box_append(GTK_BOX(self), section);
    for (int i = 0; i < MOST_IN_GROUP && groups[group].settings[i]; i++) {
        int setting = dia_beat_setting_find(groups[group].settings[i], NULL);
        GtkWidget *row = dia_parameter_row_new(dia_beat_setting(setting), self->settings.values[setting]);
        g_signal_connect_swapped(row, "changed", G_CALLBACK(on_slide), self);
        gtk_box_append(GTK_BOX(box), row);
        self->rows[setting] = DIA_PARAMETER_ROW(row);
        self->sections[setting] = section;
    }
}

static void add_presets(DiaBeatControls *self)
{
    GtkStringList *names = gtk_string_list_new((const char *[]){_("No added disease"), NULL});
    for (const DiaBeatPreset *preset = dia_beat_presets + DIA_PRESET_EXERCISE + 1; preset->name; preset++)
        gtk_string_list_append(names, _(preset->label));
    self->disease = GTK_DROP_DOWN(gtk_drop_down_new(G_LIST_MODEL(names), NULL));
    dia_drawing_ellipsize_choice(self->disease);
    gtk_widget_set_name(GTK_WIDGET(self->disease), "disease");
    dia_accessible_name(self->disease, _("Disease"));
    const DiaBeatPreset *exercise = &dia_beat_presets[DIA_PRESET_EXERCISE];
    self->exercise = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _(exercise->label), "tooltip-text",
                                  _(exercise->help), "name", exercise->name, NULL);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->disease));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->exercise));
    g_signal_connect_swapped(self->disease, "notify::selected", G_CALLBACK(on_disease), self);
    g_signal_connect_swapped(self->exercise, "toggled", G_CALLBACK(on_exercise), self);
}

static void dispose(GObject *object)
{
    DIA_BEAT_CONTROLS(object)->starting = TRUE; /* the list empties as it goes */
    G_OBJECT_CLASS(dia_beat_controls_parent_class)->dispose(object);
}

static void dia_beat_controls_class_init(DiaBeatControlsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    changed_signal = dia_signal_new(class, "changed", 0);
}

static void dia_beat_controls_init(DiaBeatControls *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
    self->base = self->settings = (DiaBeatSettings){{DIA_NOT_REMODELLED, dia_circulation_default}};
    add_presets(self);
    for (gsize group = 0; group < G_N_ELEMENTS(groups); group++)
        add_group(self, group);
}
