/* The numbers of the step on show, under the warnings that qualify them. */
#include "app/patient/panels.h"
#include "app/widgets/row-table.h"
#include "case/describe.h"
#include "case/end-systole.h"
#include "case/figure.h"
#include "case/findings.h"

#define STEP(name) (1 << DIA_STEP_##name)

static const struct {
    DiaGroup group;
    const char *title;
    guint steps;
} sections[] = {
    {DIA_GROUP_ANATOMY, N_("Left Ventricle"), STEP(ANATOMY) | STEP(FUNCTION)},
    {DIA_GROUP_WALL, N_("Wall"), STEP(FUNCTION)},
    {DIA_GROUP_RIGHT, N_("Right Ventricle"), STEP(ANATOMY) | STEP(FUNCTION)},
    {DIA_GROUP_RATES, N_("Flow"), STEP(FUNCTION)},
    {DIA_GROUP_FIT, N_("Fit of the Model"), STEP(ANATOMY)},
    {DIA_GROUP_BEAT, N_("The Beat"), STEP(LOOP)},
    {DIA_GROUP_STIFFNESS, N_("Stiffness"), STEP(LOOP)},
    {DIA_GROUP_RECORDING, N_("The Recording"), STEP(LOOP)},
};

struct _DiaResultsPanel {
    DiaPanel parent;
    GtkWidget *which_phase, *calibrate, *corrections, *pins, *details;
    GtkLabel *impression, *ranges, *waiting;
    GtkBox *groups;
    DiaRowTable *tables[G_N_ELEMENTS(sections)];
};

G_DEFINE_FINAL_TYPE(DiaResultsPanel, dia_results_panel, DIA_TYPE_PANEL)

static void on_calibrate(DiaResultsPanel *self)
{
    DiaInputs inputs = dia_panel_inputs(self);
    inputs.evidence.calibrate = TRUE;
    dia_panel_edit(self, &inputs);
}

static void on_end_diastole(DiaResultsPanel *self)
{
    DiaInputs inputs = dia_panel_inputs(self);
    inputs.fit.frame_set = TRUE;
    inputs.fit.frame = dia_document_frame(dia_panel_document(self));
    dia_panel_edit(self, &inputs);
}

static void on_end_systole(DiaResultsPanel *self)
{
    DiaInputs inputs = dia_panel_inputs(self);
    inputs.frames.named_es = dia_document_frame(dia_panel_document(self));
    dia_panel_edit(self, &inputs);
}

static void show_findings(DiaResultsPanel *self, const DiaCase *shown, DiaStep step)
{
    gboolean abnormal = FALSE, measured = shown->function && step == DIA_STEP_FUNCTION;
    g_autofree char *impression = measured ? dia_case_impression(shown, &abnormal) : NULL;
    dia_show_text(self->impression, impression);
    dia_style_if(self->impression, "abnormal", abnormal);
    dia_show_text(self->ranges, measured ? dia_case_normal_basis(shown) : "");
}

/* Of a stiffness that is the population's, the table itself says so, and what it lacks. */
static void show_basis(DiaRowTable *table, const DiaCase *shown)
{
    const char *caveat = dia_case_basis(shown) == DIA_BASIS_POPULATION ? NULL : dia_case_caveat(shown),
               *doubt = dia_case_doubt(shown);
    g_autofree char *both = caveat && doubt ? g_strdup_printf("%s (%s)", caveat, doubt) : NULL;
    dia_row_table_set_remark(table, both ?: caveat ?: doubt);
}

/* A shape alone has only its filling to show, in every step. */
static gboolean shows(gsize section, DiaStep step, const DiaCase *shown)
{
    return sections[section].steps >> step & 1 ||
           (!shown->inputs.segmentation && sections[section].group == DIA_GROUP_STIFFNESS);
}

static void refresh(DiaPanel *panel, const DiaInputs *inputs, const DiaCase *shown)
{
    DiaResultsPanel *self = DIA_RESULTS_PANEL(panel);
    DiaStep step = dia_document_step(dia_panel_document(self));
    show_findings(self, shown, step);
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++) {
        if (!shows(i, step, shown)) {
            dia_show_if(self->tables[i], FALSE);
            continue;
        }
        dia_row_table_show(self->tables[i], shown, sections[i].group);
        if (sections[i].group == DIA_GROUP_STIFFNESS)
            show_basis(self->tables[i], shown);
    }
    dia_show_if(self->waiting, step == DIA_STEP_LOOP && dia_case_basis(shown) == DIA_BASIS_NONE);
    dia_show_if(self->which_phase, dia_case_looks_end_systolic(shown));
    dia_show_if(self->calibrate, shown->estimate && shown->estimate->flags[DIA_FLAG_CATHETER] &&
                                     !shown->inputs.evidence.calibrate);
    dia_show_if(self->corrections, step != DIA_STEP_LOOP);
    dia_show_if(self->pins, inputs->pin_count > 0);
    dia_show_if(self->details, step == DIA_STEP_LOOP);
}

static void dia_results_panel_class_init(DiaResultsPanelClass *class)
{
    DIA_PANEL_CLASS(class)->refresh = refresh;
    g_type_ensure(dia_flags_panel_get_type());
    g_type_ensure(dia_corrections_panel_get_type());
    g_type_ensure(dia_pins_panel_get_type());
    g_type_ensure(dia_details_panel_get_type());
    dia_template(class, "results-panel");
    dia_template_child(class, DiaResultsPanel, impression);
    dia_template_child(class, DiaResultsPanel, ranges);
    dia_template_child(class, DiaResultsPanel, waiting);
    dia_template_child(class, DiaResultsPanel, which_phase);
    dia_template_child(class, DiaResultsPanel, calibrate);
    dia_template_child(class, DiaResultsPanel, groups);
    dia_template_child(class, DiaResultsPanel, corrections);
    dia_template_child(class, DiaResultsPanel, pins);
    dia_template_child(class, DiaResultsPanel, details);
    dia_template_callback(class, on_calibrate);
    dia_template_callback(class, on_end_diastole);
    dia_template_callback(class, on_end_systole);
}

static void dia_results_panel_init(DiaResultsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++) {
        self->tables[i] = dia_row_table_new(_(sections[i].title));
        gtk_widget_add_css_class(GTK_WIDGET(self->tables[i]), "block");
        gtk_box_append(self->groups, GTK_WIDGET(self->tables[i]));
    }
}
