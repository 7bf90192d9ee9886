#include "app/beat/beat-page.h"

#include "app/beat/beat-panel.h"
#include "app/widgets/template.h"

struct _DiaBeatPage {
    AdwBin parent;
    DiaBeatPanel *panel;
    GtkToggleButton *patient;
    DiaCase *heart;
};

G_DEFINE_FINAL_TYPE(DiaBeatPage, dia_beat_page, ADW_TYPE_BIN)

static void start(DiaBeatPage *self)
{
    dia_beat_panel_set_case(self->panel, gtk_toggle_button_get_active(self->patient) ? self->heart : NULL);
}

void dia_beat_page_offer(DiaBeatPage *self, const DiaCase *heart)
{
    if (self->heart && dia_inputs_equal(&heart->inputs, &self->heart->inputs))
        return;
    g_autoptr(DiaCase) previous = self->heart;
    self->heart = dia_case_ref(heart);
    gtk_widget_set_sensitive(GTK_WIDGET(self->patient), TRUE);
    if (gtk_toggle_button_get_active(self->patient))
        start(self);
    else if (!previous)
        gtk_toggle_button_set_active(self->patient, TRUE);
}

static void dispose(GObject *object)
{
    g_clear_pointer(&DIA_BEAT_PAGE(object)->heart, dia_case_unref);
    G_OBJECT_CLASS(dia_beat_page_parent_class)->dispose(object);
}

static void dia_beat_page_class_init(DiaBeatPageClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void dia_beat_page_init(DiaBeatPage *self)
{
    GtkWidget *healthy = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _("Healthy"), "active", TRUE, NULL);
    self->patient =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _("This patient"), "group", healthy, "sensitive", FALSE,
                     "tooltip-text", _("The heart that is open on the Patient page"), NULL);
    GtkBox *choice = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "css-classes",
                                  (const char *[]){"linked", NULL}, NULL);
    gtk_box_append(choice, healthy);
    gtk_box_append(choice, GTK_WIDGET(self->patient));
    g_signal_connect_swapped(self->patient, "toggled", G_CALLBACK(start), self);
    self->panel = g_object_new(DIA_TYPE_BEAT_PANEL, NULL);
    dia_beat_panel_set_header(self->panel, GTK_WIDGET(choice));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->panel));
    start(self);
}
