/* What is known of the heart's filling: its pressure, and any further points. */
#include "app/patient/attachments.h"
#include "app/patient/panels.h"
#include "case/frames.h"

struct _DiaFillingPanel {
    DiaPanel parent;
    GtkLabel *hint;
    AdwComboRow *site;
    DiaNumberRow *edp, *echo, *gradient, *diastasis_frame, *diastasis_volume, *diastasis_pressure;
    DiaNumberRow *pressure_sd, *volume_sd, *outside;
    AdwExpanderRow *diastasis, *points, *recording;
};

G_DEFINE_FINAL_TYPE(DiaFillingPanel, dia_filling_panel, DIA_TYPE_PANEL)

void dia_filling_panel_ask_pressure(DiaFillingPanel *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->edp));
}

/* The pressure is typed or comes from echo, so giving one clears the other. */
static void on_pressure(DiaFillingPanel *self, DiaNumberRow *row)
{
    DiaInputs inputs = dia_panel_inputs(self);
    double value = dia_number_row_get_value(row);
    inputs.evidence.edp_mmhg = row == self->edp ? value : NAN;
    inputs.dragged.end_diastole = DIA_NOTHING_DRAGGED.end_diastole; /* which would stand in its place */
    inputs.evidence.e_over_e_prime = row == self->echo ? value : NAN;
    dia_panel_edit(self, &inputs);
}

static void on_diastasis_frame(DiaFillingPanel *self)
{
    const DiaCine *cine = dia_panel_shown(self)->cine;
    double frame = dia_number_row_get_value(self->diastasis_frame);
    if (!isnan(frame) && !(cine && frame == floor(frame) && frame >= 1 && frame <= cine->count &&
                           cine->frames[(int)frame - 1].tissue)) {
        dia_number_row_refuse(self->diastasis_frame, _("No frame of this number shows the left ventricle."));
        return;
    }
    g_autoptr(DiaCase) heart = dia_case_ref(dia_document_current(dia_panel_document(self)));
    if (isnan(frame))
        dia_case_clear_early(&heart);
    DiaInputs inputs = heart->inputs;
    if (!isnan(frame)) {
        inputs.frames.early[0] =
            (DiaEarly){(int)frame - 1, dia_number_row_get_value(self->diastasis_pressure)};
        inputs.frames.early_count = MAX(inputs.frames.early_count, 1);
        inputs.evidence.diastasis = (DiaPoint){NAN, NAN};
    }
    dia_panel_edit(self, &inputs);
}

static void on_diastasis_pressure(DiaFillingPanel *self)
{
    DiaInputs inputs = dia_panel_inputs(self);
    double mmhg = dia_number_row_get_value(self->diastasis_pressure);
    const DiaFunction *function = dia_panel_shown(self)->function;
    if (!inputs.frames.early_count && isnan(inputs.evidence.diastasis.volume_ml) && function &&
        function->curve.diastasis_frame != DIA_NO_FRAME)
        inputs.frames.early[inputs.frames.early_count++].frame = DIA_NO_FRAME; /* the one that was found */
    if (inputs.frames.early_count)
        inputs.frames.early[0].pressure_mmhg = mmhg;
    else
        inputs.evidence.diastasis.pressure_mmhg = mmhg;
    dia_panel_edit(self, &inputs);
}

static void on_open_early(DiaFillingPanel *self)
{
    dia_attach_ask(self, DIA_ATTACH_DIASTASIS);
}

static void show_diastasis(DiaFillingPanel *self, const DiaInputs *inputs, const DiaCase *shown)
{
    const DiaEarly *early = inputs->frames.early_count ? inputs->frames.early : NULL;
    DiaPoint point = inputs->evidence.diastasis;
    if (early)
        point = (DiaPoint){early->pressure_mmhg,
                           shown->inputs.frames.early_count ? dia_case_early_ml(shown, 0) : NAN};
    dia_show_if(self->diastasis_frame, inputs->segmentation && inputs->segmentation->frames > 1);
    int found = shown->function ? shown->function->curve.diastasis_frame : DIA_NO_FRAME;
    dia_number_row_set_implied(self->diastasis_frame, found == DIA_NO_FRAME ? NAN : found + 1.0);
    dia_show_if(self->diastasis_volume, !early);
    dia_number_row_set_value(self->diastasis_frame,
                             early && early->frame != DIA_NO_FRAME ? early->frame + 1.0 : NAN);
    dia_number_row_set_value(self->diastasis_pressure, point.pressure_mmhg);

    g_autofree char *whole = g_strdup_printf(_("%.4g mL at %.3g mmHg"), point.volume_ml, point.pressure_mmhg);
    const char *with_pressure = isnan(point.volume_ml) ? _("Not used: it lacks a volume") : whole;
    const char *without = isnan(point.volume_ml) ? "" : _("Not used: it lacks a pressure");
    dia_row_set_text(self->diastasis, "subtitle", isnan(point.pressure_mmhg) ? without : with_pressure);
}

static void show_count(AdwExpanderRow *row, int beats, int points)
{
    g_autofree char *text =
        beats ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%d beat", "%d beats", beats), beats)
              : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%d point", "%d points", points), points);
    dia_row_set_text(row, "subtitle", points > 0 ? text : "");
}

static void refresh(DiaPanel *panel, const DiaInputs *inputs, const DiaCase *shown)
{
    DiaFillingPanel *self = DIA_FILLING_PANEL(panel);
    const DiaEvidence *evidence = &inputs->evidence;
    dia_show_if(self->hint, !inputs->segmentation);
    dia_show_if(self->site, !isnan(evidence->e_over_e_prime));
    dia_number_row_set_value(self->edp, evidence->edp_mmhg);
    dia_number_row_set_value(self->echo, evidence->e_over_e_prime);
    dia_number_row_set_implied(self->edp,
                               dia_evidence_has_edp(evidence) ? dia_evidence_edp_mmhg(evidence) : NAN);
    dia_number_row_set_implied(self->pressure_sd, dia_evidence_edp_sd_mmhg(evidence));
    dia_number_row_set_implied(self->outside, shown->estimate ? shown->estimate->outside_mmhg.value : NAN);
    dia_number_row_set_implied(self->volume_sd, dia_evidence_volume_sd_ml(evidence));
    show_diastasis(self, inputs, shown);
    show_count(self->points, 0, evidence->point_count);
    show_count(self->recording, dia_trace_cycles_taken(&evidence->trace), dia_trace_taken(&evidence->trace));
}

static void dia_filling_panel_class_init(DiaFillingPanelClass *class)
{
    DIA_PANEL_CLASS(class)->refresh = refresh;
    g_type_ensure(dia_points_panel_get_type());
    g_type_ensure(dia_stiffness_panel_get_type());
    g_type_ensure(dia_trace_panel_get_type());
    dia_template(class, "filling-panel");
    dia_template_child(class, DiaFillingPanel, hint);
    dia_template_child(class, DiaFillingPanel, edp);
    dia_template_child(class, DiaFillingPanel, echo);
    dia_template_child(class, DiaFillingPanel, site);
    dia_template_child(class, DiaFillingPanel, gradient);
    dia_template_child(class, DiaFillingPanel, diastasis_frame);
    dia_template_child(class, DiaFillingPanel, diastasis_volume);
    dia_template_child(class, DiaFillingPanel, diastasis_pressure);
    dia_template_child(class, DiaFillingPanel, pressure_sd);
    dia_template_child(class, DiaFillingPanel, volume_sd);
    dia_template_child(class, DiaFillingPanel, outside);
    dia_template_child(class, DiaFillingPanel, diastasis);
    dia_template_child(class, DiaFillingPanel, points);
    dia_template_child(class, DiaFillingPanel, recording);
    dia_template_callback(class, on_diastasis_frame);
    dia_template_callback(class, on_open_early);
}

static void dia_filling_panel_init(DiaFillingPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_swapped(self->edp, "changed", G_CALLBACK(on_pressure), self);
    g_signal_connect_swapped(self->echo, "changed", G_CALLBACK(on_pressure), self);
    dia_panel_bind(self, self->site, evidence.e_prime_site);
    dia_panel_bind(self, self->outside, evidence.outside_mmhg);
    dia_panel_bind(self, self->gradient, evidence.aortic_gradient_mmhg);
    dia_panel_bind(self, self->diastasis_volume, evidence.diastasis.volume_ml);
    g_signal_connect_swapped(self->diastasis_pressure, "changed", G_CALLBACK(on_diastasis_pressure), self);
    dia_panel_bind(self, self->pressure_sd, evidence.pressure_sd_mmhg);
    dia_panel_bind(self, self->volume_sd, evidence.volume_sd_ml);
}
