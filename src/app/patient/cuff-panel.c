/* What the loop needs beyond the images: a cuff pressure and the heart rate. */
#include "app/patient/attachments.h"
#include "app/patient/panels.h"

enum {
    SYSTOLIC,
    DIASTOLIC,
    HEART_RATE,
    SLIDER_COUNT
};

static const DiaParameter parameters[SLIDER_COUNT] = {
    {"systolic", "", N_("Systolic pressure"), N_("The cuff’s upper number, at the time of the scan"), "mmHg",
     50, 280, 80, 200},
    {"diastolic", "", N_("Diastolic pressure"), N_("The cuff’s lower number"), "mmHg", 25, 180, 40, 120},
    {"heart_rate", "", N_("Heart rate"), N_("During the scan; taken from the images where they tell it"),
     "/min", 20, 800, 40, 140},
};

struct _DiaCuffPanel {
    DiaPanel parent;
    GtkBox *sliders;
    GtkWidget *clear, *systole;
    DiaParameterRow *rows[SLIDER_COUNT];
    DiaNumberRow *esv;
    DiaCuff half; /* the one number that is typed while the other is not */
};

G_DEFINE_FINAL_TYPE(DiaCuffPanel, dia_cuff_panel, DIA_TYPE_PANEL)

static void focus_field(DiaParameterRow *row)
{
    gtk_widget_grab_focus(
        GTK_WIDGET(gtk_widget_get_template_child(GTK_WIDGET(row), DIA_TYPE_PARAMETER_ROW, "field")));
}

void dia_cuff_panel_ask(DiaCuffPanel *self)
{
    focus_field(self->rows[SYSTOLIC]);
}

static void on_moved(gpointer panel, DiaParameterRow *slider, int index)
{
    DiaCuffPanel *self = panel;
    DiaInputs inputs = dia_panel_inputs(self);
    DiaCuff cuff = dia_evidence_has_cuff(&inputs.evidence) ? inputs.evidence.cuff : self->half;
    double value = dia_parameter_row_get_value(slider);
    if (index == HEART_RATE) {
        inputs.evidence.heart_rate_bpm = NAN;
        if (value != dia_inputs_heart_rate(&inputs))
            inputs.evidence.heart_rate_bpm = value;
        dia_panel_edit(self, &inputs);
        return;
    }
    if (index == SYSTOLIC)
        cuff.systolic_mmhg = value;
    else
        cuff.diastolic_mmhg = value;
    if (isnan(cuff.systolic_mmhg + cuff.diastolic_mmhg)) {
        self->half = cuff;
        if (GTK_IS_TEXT(gtk_root_get_focus(gtk_widget_get_root(panel))))
            focus_field(self->rows[index == SYSTOLIC ? DIASTOLIC : SYSTOLIC]);
        return;
    }
    self->half = (DiaCuff){NAN, NAN};
    inputs.evidence.cuff = cuff;
    dia_panel_edit(self, &inputs);
}

static void forget_half(DiaCuffPanel *self)
{
    self->half = (DiaCuff){NAN, NAN};
}

static void on_clear(DiaCuffPanel *self)
{
    DiaInputs inputs = dia_panel_inputs(self);
    forget_half(self);
    inputs.evidence.cuff = self->half;
    inputs.evidence.heart_rate_bpm = NAN;
    dia_panel_edit(self, &inputs);
}

static void on_open_systole(DiaCuffPanel *self)
{
    dia_attach_ask(self, DIA_ATTACH_SYSTOLE);
}

static void refresh(DiaPanel *panel, const DiaInputs *inputs, const DiaCase *shown)
{
    DiaCuffPanel *self = DIA_CUFF_PANEL(panel);
    gboolean has_cuff = dia_evidence_has_cuff(&inputs->evidence);
    DiaCuff cuff = has_cuff ? inputs->evidence.cuff : self->half;
    DiaInputs untyped = *inputs;
    untyped.evidence.heart_rate_bpm = NAN;
    dia_parameter_row_set_value(self->rows[SYSTOLIC], cuff.systolic_mmhg);
    dia_parameter_row_set_value(self->rows[DIASTOLIC], cuff.diastolic_mmhg);
    dia_parameter_row_set_value(self->rows[HEART_RATE], dia_inputs_heart_rate(inputs));
    dia_parameter_row_set_default(self->rows[HEART_RATE], dia_inputs_heart_rate(&untyped));
    gtk_widget_set_sensitive(self->clear, has_cuff || !isnan(inputs->evidence.heart_rate_bpm));
    dia_show_if(self->systole,
                !shown->cine || shown->cine->es == DIA_NO_FRAME || !isnan(inputs->evidence.esv_ml));
}

static void on_attached(DiaPanel *self, DiaDocument *document)
{
    g_signal_connect_object(document, "loaded", G_CALLBACK(forget_half), self, G_CONNECT_SWAPPED);
}

static void dia_cuff_panel_class_init(DiaCuffPanelClass *class)
{
    DIA_PANEL_CLASS(class)->attached = on_attached;
    DIA_PANEL_CLASS(class)->refresh = refresh;
    dia_template(class, "cuff-panel");
    dia_template_child(class, DiaCuffPanel, sliders);
    dia_template_child(class, DiaCuffPanel, clear);
    dia_template_child(class, DiaCuffPanel, systole);
    dia_template_child(class, DiaCuffPanel, esv);
    dia_template_callback(class, on_clear);
    dia_template_callback(class, on_open_systole);
}

static void dia_cuff_panel_init(DiaCuffPanel *self)
{
    forget_half(self);
    gtk_widget_init_template(GTK_WIDGET(self));
    dia_panel_add_sliders(self, self->sliders, parameters, SLIDER_COUNT, self->rows, on_moved, NULL);
    for (int i = 0; i < SLIDER_COUNT; i++)
        dia_parameter_row_set_default(self->rows[i], NAN);
    dia_panel_bind(self, self->esv, evidence.esv_ml);
}
