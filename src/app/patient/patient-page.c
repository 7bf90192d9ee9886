#include "app/patient/patient-page.h"

#include "app/patient/attachments.h"
#include "app/patient/panels.h"
#include "app/widgets/drawing.h"
#include "app/widgets/lazy-bin.h"
#include "app/widgets/notice.h"
#include "app/widgets/progress-row.h"
#include "app/widgets/toast.h"
#include "app/widgets/typing.h"
#include "case/describe.h"
#include "case/pins.h"

/* In ems: below this, two side panes would leave the views too little room. */
#define NARROW_EMS 84

struct _DiaPatientPage {
    DiaPanel parent;
    GtkLabel *name, *origin, *flagged;
    GtkToggleButton *show_inputs, *show_results;
    GtkStack *inputs;
    GtkWidget *compare, *results;
    DiaLazyBin *beating, *cuff, *filling;
    DiaStagePanel *stage;
    DiaNotice *trouble;
    DiaProgressRow *progress;
    GSimpleActionGroup *actions;
    gboolean narrow, has_loop; /* when the panes were last folded */
    int pin_count;
    guint refold;
};

static const char *const step_names[DIA_STEP_COUNT] = {"anatomy", "function", "loop", "what-if"};

G_DEFINE_FINAL_TYPE(DiaPatientPage, dia_patient_page, DIA_TYPE_PANEL)

static void undo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dia_typing_finish(self);
    dia_document_undo(dia_panel_document(self));
}

static void redo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dia_document_redo(dia_panel_document(self));
}

static void resume(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dia_document_resume(dia_panel_document(self));
}

static void fit_again(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    DiaInputs inputs = dia_panel_inputs(self);
    inputs.shape_by_hand = FALSE;
    dia_panel_edit(self, &inputs);
}

static void pin(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    DiaInputs inputs = dia_panel_inputs(self);
    dia_inputs_pin_case(&inputs, C_("a pin’s name", "Pin"), dia_panel_shown(self));
    dia_panel_edit(self, &inputs);
}

static void pin_other(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dia_attach_ask(self, DIA_ATTACH_PIN);
}

static void play(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dia_stage_panel_toggle_play(DIA_PATIENT_PAGE(self)->stage);
}

static void step_frame(GSimpleAction *action, GVariant *steps, gpointer self)
{
    dia_document_step_frame(dia_panel_document(self), g_variant_get_int32(steps));
}

static void show_panes(DiaPatientPage *self)
{
    int filled;
    g_object_get(dia_stage_panel_tiles(self->stage), "filled", &filled, NULL);
    gboolean has_panes = !filled && dia_document_step(dia_panel_document(self)) != DIA_STEP_WHAT_IF;
    gtk_widget_set_sensitive(self->compare, has_panes);
    gtk_widget_set_sensitive(GTK_WIDGET(self->show_inputs), has_panes);
    gtk_widget_set_sensitive(GTK_WIDGET(self->show_results), has_panes);
    dia_show_if(self->inputs, has_panes && gtk_toggle_button_get_active(self->show_inputs));
    dia_show_if(self->results, has_panes && gtk_toggle_button_get_active(self->show_results));
}

/* A narrow window keeps the one pane that the step needs first. The user can always open the other. */
static void fold_panes(DiaPatientPage *self)
{
    const DiaCase *shown = dia_panel_shown(self);
    DiaStep step = dia_document_step(dia_panel_document(self));
    gboolean needs_inputs =
        step == DIA_STEP_LOOP ? !self->has_loop : !shown->inputs.segmentation || shown->errors[DIA_STAGE_FIT];
    gtk_toggle_button_set_active(self->show_inputs, !self->narrow || needs_inputs);
    gtk_toggle_button_set_active(self->show_results, !self->narrow || !needs_inputs);
    show_panes(self);
}

static void go_to(DiaPatientPage *self, DiaStep step)
{
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->actions), "step");
    g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_string(step_names[step]));
    dia_document_set_step(dia_panel_document(self), step);
    dia_show_if(self->stage, step != DIA_STEP_WHAT_IF);
    dia_show_if(self->beating, step == DIA_STEP_WHAT_IF);
    if (step != DIA_STEP_WHAT_IF)
        gtk_stack_set_visible_child_name(self->inputs, step_names[step]);
    fold_panes(self);
}

static void show_step(GSimpleAction *action, GVariant *name, gpointer self)
{
    dia_typing_finish(self);
    for (DiaStep step = 0; step < DIA_STEP_COUNT; step++)
        if (g_str_equal(step_names[step], g_variant_get_string(name, NULL)))
            go_to(self, step);
}

static void show_loop_inputs(DiaPatientPage *self)
{
    go_to(self, DIA_STEP_LOOP);
    g_object_set(dia_stage_panel_tiles(self->stage), "filled", 0, NULL);
    gtk_toggle_button_set_active(self->show_inputs, TRUE);
}

static void ask_cuff(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    show_loop_inputs(self);
    dia_cuff_panel_ask(dia_lazy_bin_child(DIA_PATIENT_PAGE(self)->cuff));
}

static void ask_pressure(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    show_loop_inputs(self);
    dia_filling_panel_ask_pressure(dia_lazy_bin_child(DIA_PATIENT_PAGE(self)->filling));
}

static void ask_septum(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dia_stage_panel_show_handles(DIA_PATIENT_PAGE(self)->stage);
    dia_toast(self, _("On the short axis, drag the outer handle to the middle of the septum."));
}

static const GActionEntry action_entries[] = {
    {"undo", undo},
    {"redo", redo},
    {"resume", resume},
    {"fit", fit_again},
    {"pin", pin},
    {"pin-other", pin_other},
    {"play", play},
    {"step-frame", step_frame, "i"},
    {"step", show_step, "s", "'anatomy'"},
    {"cuff", ask_cuff},
    {"pressure", ask_pressure},
    {"septum", ask_septum},
};

static void enable(DiaPatientPage *self, const char *name, gboolean enabled)
{
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->actions), name);
    g_simple_action_set_enabled(G_SIMPLE_ACTION(action), enabled && gtk_widget_get_mapped(GTK_WIDGET(self)));
}

static void update_actions(DiaPatientPage *self)
{
    DiaDocument *document = dia_panel_document(self);
    const DiaCase *shown = dia_document_shown(document);
    enable(self, "undo", dia_history_can_undo(dia_document_history(document)));
    enable(self, "redo", dia_history_can_redo(dia_document_history(document)));
    enable(self, "fit", dia_document_current(document)->inputs.shape_by_hand);
    enable(self, "pin", dia_case_has_anatomy(shown));
    enable(self, "pin-other", TRUE);
    enable(self, "play", TRUE);
    enable(self, "step-frame", TRUE);
    enable(self, "step", TRUE);
    enable(self, "cuff", TRUE);
    enable(self, "pressure", TRUE);
}

/* Only the 3D wall takes long, so cancelling goes back to the symmetric one. */
static void on_cancelled(DiaPatientPage *self)
{
    DiaInputs inputs = dia_panel_inputs(self);
    dia_document_stop(dia_panel_document(self));
    inputs.fit.patient_specific = FALSE;
    dia_panel_edit(self, &inputs);
}

/* Half a point, or a number that was refused, belongs to the last heart. */
static void clear_number_rows(GtkWidget *widget)
{
    if (DIA_IS_NUMBER_ROW(widget))
        dia_number_row_clear(DIA_NUMBER_ROW(widget));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        clear_number_rows(child);
}

static void on_loaded(DiaPatientPage *self)
{
    clear_number_rows(GTK_WIDGET(self));
    self->has_loop = FALSE;
    go_to(self, dia_panel_inputs(self).segmentation ? DIA_STEP_FUNCTION : DIA_STEP_ANATOMY);
}

static const char *origin_of(const DiaInputs *inputs, const DiaFit *fit)
{
    if (inputs->synthetic)
        return _("Made up: not a patient");
    if (!inputs->segmentation)
        return _("A shape alone, without an image");
    if (inputs->shape_by_hand)
        return _("Shape set by hand");
    return fit && fit->patient_specific.wall ? _("Patient-specific 3D wall") : "";
}

static void show_problem(DiaPatientPage *self, const DiaCase *shown)
{
    DiaDocument *document = dia_panel_document(self);
    const GError *error = dia_case_error(shown);
    if (error) {
        dia_notice_show(self->trouble, error->message);
        if (dia_history_can_undo(dia_document_history(document)))
            dia_notice_offer(self->trouble, _("Undo"), "patient.undo");
    } else if (!dia_case_is_done(shown) && !dia_worker_is_busy(dia_document_worker(document)) &&
               !dia_document_is_dragging(document)) {
        dia_notice_show(self->trouble, _("The computation was stopped."));
        dia_notice_offer(self->trouble, _("Continue"), "patient.resume");
    } else {
        dia_notice_hide(self->trouble);
    }
}

/* For when their pane is folded. */
static void count_warnings(DiaPatientPage *self, const DiaCase *shown)
{
    g_autoptr(GPtrArray) warnings = dia_case_flags(shown, DIA_SEVERITY_WARNING);
    g_autofree char *text = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u warning", "%u warnings", warnings->len), warnings->len);
    dia_show_text(self->flagged, warnings->len > 0 ? text : NULL);
}

static void refresh(DiaPanel *panel, const DiaInputs *inputs, const DiaCase *shown)
{
    DiaPatientPage *self = DIA_PATIENT_PAGE(panel);
    gtk_label_set_label(self->name, *inputs->patient.label ? inputs->patient.label
                                                           : dia_document_name(dia_panel_document(self)));
    dia_show_text(self->origin, origin_of(inputs, shown->fit));
    show_problem(self, shown);
    count_warnings(self, shown);
    DiaStep step = dia_document_step(dia_panel_document(self));
    if (shown->errors[DIA_STAGE_FIT] && step != DIA_STEP_ANATOMY)
        go_to(self, DIA_STEP_ANATOMY);
    gboolean has_loop = dia_case_basis(shown) != DIA_BASIS_NONE;
    if ((has_loop && !self->has_loop && step == DIA_STEP_LOOP) || inputs->pin_count > self->pin_count)
        gtk_toggle_button_set_active(self->show_results, TRUE);
    self->has_loop = has_loop;
    self->pin_count = inputs->pin_count;
}

static gboolean on_width_changed(gpointer data)
{
    DIA_PATIENT_PAGE(data)->refold = 0;
    fold_panes(data);
    return G_SOURCE_REMOVE;
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    DiaPatientPage *self = DIA_PATIENT_PAGE(widget);
    gtk_widget_allocate(adw_bin_get_child(ADW_BIN(self)), width, height, baseline, NULL);
    gboolean narrow = width < NARROW_EMS * dia_drawing_em(widget);
    if (narrow != self->narrow && !self->refold)
        self->refold = g_idle_add_full(G_PRIORITY_HIGH, on_width_changed, self, NULL); /* before any input */
    self->narrow = narrow;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *least, int *natural,
                    int *least_baseline, int *natural_baseline)
{
    gtk_widget_measure(adw_bin_get_child(ADW_BIN(widget)), orientation, -1, least, natural, NULL, NULL);
}

static void on_attached(DiaPanel *panel, DiaDocument *document)
{
    DiaPatientPage *self = DIA_PATIENT_PAGE(panel);
    dia_progress_row_watch(self->progress, dia_document_worker(document));
    g_signal_connect_object(document, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "changed", G_CALLBACK(update_actions), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(update_actions), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(update_actions), NULL);
    g_signal_connect_object(dia_stage_panel_tiles(self->stage), "notify::filled", G_CALLBACK(show_panes),
                            self, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->show_inputs, "toggled", G_CALLBACK(show_panes), self);
    g_signal_connect_swapped(self->show_results, "toggled", G_CALLBACK(show_panes), self);
    update_actions(self);
    on_loaded(self);
}

DiaPatientPage *dia_patient_page_new(DiaDocument *document)
{
    DiaPatientPage *self = g_object_new(DIA_TYPE_PATIENT_PAGE, NULL);
    dia_panel_set_document(self, document);
    return self;
}

GActionGroup *dia_patient_page_actions(DiaPatientPage *self)
{
    return G_ACTION_GROUP(self->actions);
}

static void dispose(GObject *object)
{
    g_clear_handle_id(&DIA_PATIENT_PAGE(object)->refold, g_source_remove);
    G_OBJECT_CLASS(dia_patient_page_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_object_unref(DIA_PATIENT_PAGE(object)->actions);
    G_OBJECT_CLASS(dia_patient_page_parent_class)->finalize(object);
}

static void dia_patient_page_class_init(DiaPatientPageClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->measure = measure;
    GTK_WIDGET_CLASS(class)->size_allocate = size_allocate;
    DIA_PANEL_CLASS(class)->attached = on_attached;
    DIA_PANEL_CLASS(class)->refresh = refresh;
    g_type_ensure(DIA_TYPE_NOTICE);
    g_type_ensure(DIA_TYPE_PROGRESS_ROW);
    g_type_ensure(dia_anatomy_panel_get_type());
    g_type_ensure(dia_beating_panel_get_type());
    g_type_ensure(dia_cuff_panel_get_type());
    g_type_ensure(dia_filling_panel_get_type());
    g_type_ensure(dia_person_panel_get_type());
    g_type_ensure(dia_stage_panel_get_type());
    g_type_ensure(dia_results_panel_get_type());
    dia_template(class, "patient-page");
    dia_template_child(class, DiaPatientPage, name);
    dia_template_child(class, DiaPatientPage, origin);
    dia_template_child(class, DiaPatientPage, flagged);
    dia_template_child(class, DiaPatientPage, show_inputs);
    dia_template_child(class, DiaPatientPage, show_results);
    dia_template_child(class, DiaPatientPage, inputs);
    dia_template_child(class, DiaPatientPage, compare);
    dia_template_child(class, DiaPatientPage, results);
    dia_template_child(class, DiaPatientPage, beating);
    dia_template_child(class, DiaPatientPage, cuff);
    dia_template_child(class, DiaPatientPage, filling);
    dia_template_child(class, DiaPatientPage, stage);
    dia_template_child(class, DiaPatientPage, trouble);
    dia_template_child(class, DiaPatientPage, progress);
    dia_template_callback(class, on_cancelled);
}

static void dia_patient_page_init(DiaPatientPage *self)
{
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), action_entries, G_N_ELEMENTS(action_entries),
                                    self);
    gtk_widget_set_layout_manager(GTK_WIDGET(self), NULL); /* it would keep the width from us */
    gtk_widget_init_template(GTK_WIDGET(self));
}
