/* Who the patient is, as far as normal ranges need it. */
#include "app/patient/panels.h"

struct _DiaPersonPanel {
    DiaPanel parent;
    AdwComboRow *sex;
    DiaNumberRow *age, *height, *weight;
};

G_DEFINE_FINAL_TYPE(DiaPersonPanel, dia_person_panel, DIA_TYPE_PANEL)

static void on_body_size(DiaPersonPanel *self, DiaNumberRow *row)
{
    DiaInputs inputs = dia_panel_inputs(self);
    DiaPatient *patient = &inputs.patient;
    double value = dia_number_row_get_value(row);
    if (row == self->age)
        patient->age_years = value;
    else if (row == self->height)
        patient->height_cm = value;
    else
        patient->weight_kg = value;
    g_autoptr(GError) error = NULL;
    if (dia_patient_check(patient, &error))
        dia_panel_edit(self, &inputs);
    else
        dia_number_row_refuse(row, error->message);
}

static void refresh(DiaPanel *panel, const DiaInputs *inputs, const DiaCase *shown)
{
    DiaPersonPanel *self = DIA_PERSON_PANEL(panel);
    const DiaPatient *patient = &inputs->patient;
    dia_number_row_set_value(self->age, patient->age_years);
    dia_number_row_set_value(self->height, patient->height_cm);
    dia_number_row_set_value(self->weight, patient->weight_kg);
}

static void dia_person_panel_class_init(DiaPersonPanelClass *class)
{
    DIA_PANEL_CLASS(class)->refresh = refresh;
    dia_template(class, "person-panel");
    dia_template_child(class, DiaPersonPanel, sex);
    dia_template_child(class, DiaPersonPanel, age);
    dia_template_child(class, DiaPersonPanel, height);
    dia_template_child(class, DiaPersonPanel, weight);
}

static void dia_person_panel_init(DiaPersonPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    dia_panel_bind(self, self->sex, patient.sex);
    g_signal_connect_swapped(self->age, "changed", G_CALLBACK(on_body_size), self);
    g_signal_connect_swapped(self->height, "changed", G_CALLBACK(on_body_size), self);
    g_signal_connect_swapped(self->weight, "changed", G_CALLBACK(on_body_size), self);
}
