#include "app/learn/step-panel.h"

#include "app/widgets/drawing.h"
#include "app/widgets/parameter-row.h"
#include "app/widgets/template.h"

#define USUAL_PEAK_MMHG 15

struct _DiaStepPanel {
    GtkBox parent;
    DiaParameterRow *rows[DIA_MAX_LISTED], *pressure;
    GtkCheckButton *choices[DIA_MAX_LISTED];
    GtkToggleButton *play;
    GtkLabel *verdict, *reason;
    GtkWidget *show_me;

    const DiaTrial *trial;
    DiaKnobs knobs;
    gboolean check_waits; /* for the solver to catch up with the sliders */
    guint animation;
    gint64 animation_start;
};

G_DEFINE_FINAL_TYPE(DiaStepPanel, dia_step_panel, GTK_TYPE_BOX)

enum {
    CHANGED,
    ANSWERED,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

static GtkWidget *new_text(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text ?: "", "visible", text != NULL, "wrap", TRUE,
                        "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 30, "xalign", 0.0, NULL);
}

static GtkLabel *add_text(gpointer box, const char *text, const char *css_class)
{
    GtkWidget *label = new_text(text);
    if (css_class)
        gtk_widget_add_css_class(label, css_class);
    gtk_box_append(box, label);
    return GTK_LABEL(label);
}

static void on_slide(DiaStepPanel *self, DiaParameterRow *row)
{
    if (row == self->pressure)
        dia_step_panel_set_playing(self, FALSE);
    for (int i = 0; i < self->trial->step->slider_count; i++)
        if (self->rows[i] == row)
            self->knobs.values[self->trial->step->sliders[i].index] = dia_parameter_row_get_value(row);
    g_signal_emit(self, signals[CHANGED], 0);
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    DiaStepPanel *self = DIA_STEP_PANEL(widget);
    const DiaStep *step = self->trial->step;
    double peak_mmhg = step->start.pressure_mmhg ?: fmin(USUAL_PEAK_MMHG, step->max_mmhg);
    self->knobs.pressure_mmhg = peak_mmhg * dia_drawing_beat(g_get_monotonic_time() - self->animation_start);
    dia_parameter_row_set_value(self->pressure, round(10 * self->knobs.pressure_mmhg) / 10);
    g_signal_emit(self, signals[CHANGED], 0);
    return G_SOURCE_CONTINUE;
}

static void on_play(DiaStepPanel *self)
{
    if (gtk_toggle_button_get_active(self->play)) {
        self->animation_start = g_get_monotonic_time();
        self->animation = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_frame, NULL, NULL);
        return;
    }
    gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->animation);
    self->animation = 0;
    on_slide(self, self->pressure);
}

/* An animation of a page that is hidden would keep the window drawing. */
static void unmap(GtkWidget *widget)
{
    DiaStepPanel *self = DIA_STEP_PANEL(widget);
    if (self->animation) {
        g_signal_handlers_block_by_func(self->play, on_play, self);
        gtk_toggle_button_set_active(self->play, FALSE);
        g_signal_handlers_unblock_by_func(self->play, on_play, self);
        gtk_widget_remove_tick_callback(widget, self->animation);
        self->animation = 0;
    }
    GTK_WIDGET_CLASS(dia_step_panel_parent_class)->unmap(widget);
}

static void add_sliders(DiaStepPanel *self, const DiaStep *step)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    for (int i = 0; i < step->slider_count; i++) {
        const DiaBounds *slider = &step->sliders[i];
        DiaParameter parameter = *dia_knob_parameter(slider->index);
        parameter.low = parameter.slider_low = slider->low;
        parameter.high = parameter.slider_high = slider->high;
        parameter.logarithmic &= slider->low > 0;
        self->rows[i] =
            DIA_PARAMETER_ROW(dia_parameter_row_new(&parameter, step->start.values[slider->index]));
        g_signal_connect_swapped(self->rows[i], "changed", G_CALLBACK(on_slide), self);
        gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->rows[i]));
        if (&self->knobs.values[slider->index] == &self->knobs.pressure_mmhg)
            self->pressure = self->rows[i];
    }
    if (self->pressure) {
        self->play = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _("Animate the Filling"), "halign",
                                  GTK_ALIGN_START, NULL);
        g_signal_connect_swapped(self->play, "toggled", G_CALLBACK(on_play), self);
        gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->play));
    }
    gtk_box_append(GTK_BOX(self), box);
}

static void give_verdict(DiaStepPanel *self, const char *verdict, const char *reason, gboolean right)
{
    dia_show_text(self->verdict, verdict);
    dia_show_text(self->reason, reason);
    dia_style_if(self->verdict, "success", right);
    dia_style_if(self->verdict, "warning", !right);
    dia_show_if(self->show_me, !right && self->trial->step->has_solution);
    g_signal_emit(self, signals[ANSWERED], 0, right);
}

static void check(DiaStepPanel *self)
{
    const DiaStep *step = self->trial->step;
    int chosen = -1;
    for (int i = 0; i < step->choice_count; i++)
        if (gtk_check_button_get_active(self->choices[i]))
            chosen = i;
    self->check_waits = step->goal_count && dia_knobs_differ(&self->knobs, &self->trial->knobs);
    if (self->check_waits)
        return;
    if (step->choice_count && chosen < 0)
        give_verdict(self, _("Choose an answer first."), NULL, FALSE);
    else if (step->choice_count ? chosen == step->answer : dia_trial_meets_goals(self->trial))
        give_verdict(self, _("That’s right."), step->explanation, TRUE);
    else
        give_verdict(self, _("Not yet."), step->hint, FALSE);
}

static void on_show_me(DiaStepPanel *self)
{
    const DiaStep *step = self->trial->step;
    for (int i = 0; i < step->slider_count; i++)
        dia_parameter_row_edit(self->rows[i], step->solution.values[step->sliders[i].index]);
    check(self);
}

static GtkWidget *add_button(DiaStepPanel *self, GtkWidget *box, const char *label,
                             void (*clicked)(DiaStepPanel *))
{
    GtkWidget *button = gtk_button_new_with_label(label);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked), self);
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

static void add_question(DiaStepPanel *self, const DiaStep *step)
{
    GtkWidget *card = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                                   "css-classes", (const char *[]){"card", "lesson-question", NULL}, NULL);
    add_text(card, step->question, "heading");
    for (int i = 0; i < step->choice_count; i++) {
        GtkWidget *text = new_text(step->choices[i]);
        gtk_widget_set_margin_start(text, 4);
        self->choices[i] =
            g_object_new(GTK_TYPE_CHECK_BUTTON, "child", text, "group", self->choices[0], NULL);
        dia_accessible_name(self->choices[i], step->choices[i]);
        gtk_box_append(GTK_BOX(card), GTK_WIDGET(self->choices[i]));
    }
    GtkWidget *buttons = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    add_button(self, buttons, _("Check"), check);
    self->show_me = add_button(self, buttons, _("Show Me"), on_show_me);
    dia_show_if(self->show_me, FALSE);
    gtk_box_append(GTK_BOX(card), buttons);
    self->verdict = add_text(card, NULL, "heading");
    self->reason = add_text(card, NULL, NULL);
    gtk_box_append(GTK_BOX(self), card);
}

DiaStepPanel *dia_step_panel_new(const DiaTrial *trial)
{
    DiaStepPanel *self =
        g_object_new(DIA_TYPE_STEP_PANEL, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
    self->trial = trial;
    self->knobs = trial->step->start;
    add_text(self, trial->step->question ? trial->step->title : NULL, "title-4");
    add_text(self, trial->step->text, NULL);
    add_sliders(self, trial->step);
    if (trial->step->question)
        add_question(self, trial->step);
    return self;
}

void dia_step_panel_trial_changed(DiaStepPanel *self)
{
    if (self->check_waits)
        check(self);
}

const DiaKnobs *dia_step_panel_get_knobs(DiaStepPanel *self)
{
    return &self->knobs;
}

void dia_step_panel_set_playing(DiaStepPanel *self, gboolean playing)
{
    if (self->play)
        gtk_toggle_button_set_active(self->play, playing);
}

gboolean dia_step_panel_get_playing(DiaStepPanel *self)
{
    return self->animation != 0;
}

static void dia_step_panel_class_init(DiaStepPanelClass *class)
{
    GTK_WIDGET_CLASS(class)->unmap = unmap;
    signals[CHANGED] = dia_signal_new(class, "changed", 0);
    signals[ANSWERED] = dia_signal_new(class, "answered", 1, G_TYPE_BOOLEAN);
}

static void dia_step_panel_init(DiaStepPanel *self) {}
