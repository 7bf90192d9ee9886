/* The 17-segment bull's-eye, and what the user must say to orient it where the file does not. */
#include "app/patient/panels.h"
#include "app/widgets/plot-view.h"
#include "case/figure.h"

struct _DiaSegmentsPanel {
    DiaPanel parent;
    GtkDropDown *quantity, *anterior;
    GtkStringList *quantities;
    DiaPlotView *bullseye;
    GtkWidget *septum, *sides;
};

G_DEFINE_FINAL_TYPE(DiaSegmentsPanel, dia_segments_panel, DIA_TYPE_PANEL)

static void refresh(DiaPanel *panel, const DiaInputs *inputs, const DiaCase *shown)
{
    DiaSegmentsPanel *self = DIA_SEGMENTS_PANEL(panel);
    if (!dia_case_has_anatomy(shown))
        return;
    dia_plot_view_take_figure(self->bullseye,
                              dia_case_bullseye(shown, gtk_drop_down_get_selected(self->quantity),
                                                dia_document_pressure_mmhg(dia_panel_document(self))));
    DiaOrientation orientation = dia_case_orientation(shown);
    gboolean has_septum = !isnan(orientation.septum_rad);
    dia_show_if(self->septum, shown->fit && !has_septum);
    dia_show_if(self->sides, has_septum && (!orientation.anterior || shown->inputs.fit.anterior));
}

static void dia_segments_panel_class_init(DiaSegmentsPanelClass *class)
{
    DIA_PANEL_CLASS(class)->refresh = refresh;
    DIA_PANEL_CLASS(class)->follows_moment = TRUE;
    g_type_ensure(DIA_TYPE_PLOT_VIEW);
    dia_template(class, "segments-panel");
    dia_template_child(class, DiaSegmentsPanel, quantity);
    dia_template_child(class, DiaSegmentsPanel, quantities);
    dia_template_child(class, DiaSegmentsPanel, anterior);
    dia_template_child(class, DiaSegmentsPanel, bullseye);
    dia_template_child(class, DiaSegmentsPanel, septum);
    dia_template_child(class, DiaSegmentsPanel, sides);
}

static void dia_segments_panel_init(DiaSegmentsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (DiaBullseye quantity = 0; quantity < DIA_BULLSEYE_COUNT; quantity++)
        gtk_string_list_append(self->quantities, dia_bullseye_label(quantity));
    g_signal_connect_swapped(self->quantity, "notify::selected", G_CALLBACK(dia_panel_queue_refresh), self);
    dia_panel_bind(self, self->anterior, fit.anterior);
}
