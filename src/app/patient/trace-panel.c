/* A recorded pressure–volume curve: which of its points are taken, and its calibration. */
#include "app/patient/attachments.h"
#include "app/patient/panels.h"
#include "app/widgets/plot-view.h"
#include "plot/figures.h"

struct _DiaTracePanel {
    DiaPanel parent;
    GtkWidget *remove, *details, *points;
    GtkLabel *description;
    DiaPlotView *plot;
    AdwActionRow *calibration;
    GtkSwitch *calibrate;
};

G_DEFINE_FINAL_TYPE(DiaTracePanel, dia_trace_panel, DIA_TYPE_PANEL)

static void on_open(DiaTracePanel *self)
{
    dia_attach_ask(self, DIA_ATTACH_RECORDING);
}

static void on_remove(DiaTracePanel *self)
{
    DiaInputs inputs = dia_panel_inputs(self);
    inputs.evidence.trace = (DiaTrace){0};
    inputs.evidence.calibrate = FALSE;
    dia_panel_edit(self, &inputs);
}

void dia_trace_panel_toggle(gpointer panel, const DiaHit *hit)
{
    DiaInputs inputs = dia_panel_inputs(panel);
    if (hit->id != DIA_MARK_TRACE || hit->index >= (gsize)inputs.evidence.trace.count)
        return;
    DiaTrace *trace = &inputs.evidence.trace;
    int cycle = dia_trace_cycle_of(trace, (int)hit->index);
    if (cycle < 0)
        trace->taken[hit->index] ^= 1;
    else
        dia_trace_take_cycle(trace, cycle, !dia_trace_cycle_taken(trace, cycle));
    dia_panel_edit(panel, &inputs);
}

static void refresh(DiaPanel *panel, const DiaInputs *inputs, const DiaCase *shown)
{
    DiaTracePanel *self = DIA_TRACE_PANEL(panel);
    const DiaTrace *trace = &inputs->evidence.trace;
    dia_show_if(self->remove, trace->count > 0);
    dia_show_if(self->details, trace->count > 0);
    if (trace->count == 0)
        return;
    g_autofree char *description = dia_trace_describe(trace);
    gtk_label_set_label(self->description, description);

    dia_show_if(self->points, trace->kind == DIA_TRACE_LIMB);
    dia_show_if(self->plot, dia_trace_has_volumes(trace));
    dia_show_if(self->calibration, dia_trace_has_volumes(trace));
    DiaEvidence as_recorded;
    dia_evidence_init(&as_recorded);
    as_recorded.trace = *trace;
    dia_plot_view_take_figure(
        self->plot, dia_figure_filling(&(DiaFillingPlot){.evidence = &as_recorded, .as_measured = TRUE}));

    double offset_ml = shown->estimate ? shown->estimate->catheter_offset_ml : NAN;
    g_autofree char *offset = g_strdup_printf(_("Shifts its volumes by %+.3g mL"), offset_ml);
    dia_row_set_text(self->calibration, "subtitle", isnan(offset_ml) ? "" : offset);
}

static void dia_trace_panel_class_init(DiaTracePanelClass *class)
{
    DIA_PANEL_CLASS(class)->refresh = refresh;
    g_type_ensure(DIA_TYPE_PLOT_VIEW);
    dia_template(class, "trace-panel");
    dia_template_child(class, DiaTracePanel, remove);
    dia_template_child(class, DiaTracePanel, details);
    dia_template_child(class, DiaTracePanel, points);
    dia_template_child(class, DiaTracePanel, description);
    dia_template_child(class, DiaTracePanel, plot);
    dia_template_child(class, DiaTracePanel, calibration);
    dia_template_child(class, DiaTracePanel, calibrate);
    dia_template_callback(class, on_open);
    dia_template_callback(class, on_remove);
    dia_template_callback(class, dia_trace_panel_toggle);
}

static void dia_trace_panel_init(DiaTracePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    dia_panel_bind(self, self->calibrate, evidence.calibrate);
}
