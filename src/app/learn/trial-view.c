#include "app/learn/trial-view.h"

#include "app/beat/beat-view.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/template.h"

#define MEASURES_IN_A_ROW 4
#define FILLING_PLOTS (DIA_MAX_STEP_PLOTS - 1)

struct _DiaTrialView {
    GtkBox parent;
    GtkWidget *filling_views;
    DiaViewport *viewport;
    DiaBeatView *beat; /* made when a lesson first needs it */
    GtkGrid *measures;
    GtkLabel *values[DIA_MAX_LISTED], *ghost_values[DIA_MAX_LISTED], *problem;
    DiaPlotView *plots[FILLING_PLOTS];
};

G_DEFINE_FINAL_TYPE(DiaTrialView, dia_trial_view, GTK_TYPE_BOX)

static void add_measure(DiaTrialView *self, int index, const char *label, gboolean beats)
{
    int column = index % MEASURES_IN_A_ROW, row = index / MEASURES_IN_A_ROW * 3;
    GtkWidget *caption =
        g_object_new(GTK_TYPE_LABEL, "label", label, "wrap", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "lines",
                     2, "max-width-chars", 1, "justify", GTK_JUSTIFY_CENTER, "yalign", 0.0, "css-classes",
                     (const char *[]){"dim-label", NULL}, NULL);
    self->values[index] = g_object_new(GTK_TYPE_LABEL, "label", "–", "ellipsize", PANGO_ELLIPSIZE_END,
                                       "css-classes", (const char *[]){"title-2", "numeric", NULL}, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->values[index]), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   label, -1);
    gtk_grid_attach(self->measures, GTK_WIDGET(self->values[index]), column, row, 1, 1);
    gtk_grid_attach(self->measures, caption, column, row + 1, 1, 1);
    self->ghost_values[index] =
        g_object_new(GTK_TYPE_LABEL, "visible", beats, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "css-classes",
                     (const char *[]){"dim-label", "caption", NULL}, NULL);
    gtk_grid_attach(self->measures, GTK_WIDGET(self->ghost_values[index]), column, row + 2, 1, 1);
}

static void start_beat(DiaTrialView *self, const DiaStep *step)
{
    if (!self->beat) {
        self->beat = g_object_new(DIA_TYPE_BEAT_VIEW, "vexpand", TRUE, NULL);
        gtk_box_prepend(GTK_BOX(self), GTK_WIDGET(self->beat));
    }
    DiaBeatFigure figures[DIA_MAX_STEP_PLOTS];
    for (int i = 0; i < step->plot_count; i++)
        figures[i] = step->plots[i];
    dia_beat_view_set_figures(self->beat, figures, step->plot_count);
    dia_beat_view_set_beside(self->beat, step->beside);
    dia_beat_view_reset(self->beat);
}

void dia_trial_view_start(DiaTrialView *self, const DiaTrial *trial)
{
    const DiaStep *step = trial->step;
    gboolean beats = trial->lesson->beats;
    if (beats)
        start_beat(self, step);
    if (self->beat)
        dia_show_if(self->beat, beats);
    dia_show_if(self->filling_views, !beats);
    g_object_set(beats ? dia_beat_view_viewport(self->beat) : self->viewport, "field", step->field, "fibres",
                 step->fibres, NULL);
    dia_empty_grid(self->measures);
    for (int i = 0; i < step->measure_count; i++)
        add_measure(self, i, _(dia_measure_info(step->measures[i]).label), beats);
    for (int i = 0; !beats && i < FILLING_PLOTS; i++) {
        dia_show_if(self->plots[i], i < step->plot_count);
        g_object_set(self->plots[i], "title", _(dia_lesson_plots[step->plots[i]].title), NULL);
    }
}

/* A unit that stands apart from its number is smaller. */
static void show_measure(GtkLabel *label, const char *text)
{
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    PangoAttribute *small = pango_attr_scale_new(0.65);
    small->start_index = (strstr(text, "\u00a0") ?: text + strlen(text)) - text;
    pango_attr_list_insert(attributes, small);
    gtk_label_set_label(label, text);
    gtk_label_set_attributes(label, attributes);
}

static void show_beat(DiaTrialView *self, const DiaTrial *trial)
{
    DiaBeatPlot plot = dia_trial_beat_plot(trial);
    dia_beat_view_show(self->beat, &plot);
    DiaTrial ghost = {trial->lesson, trial->step, trial->step->reference, .heartbeat = trial->ghost};
    for (int i = 0; i < trial->step->measure_count; i++) {
        g_autofree char *value = dia_trial_measure_text(&ghost, trial->step->measures[i]);
        g_autofree char *text = g_strdup_printf("%s: %s", plot.ghost_label, value);
        gtk_label_set_label(self->ghost_values[i], plot.ghost ? text : "");
    }
    if (trial->heartbeat && trial->heartbeat->warnings.count)
        dia_trial_view_set_problem(self, trial->heartbeat->warnings.items[0]->text);
}

void dia_trial_view_show(DiaTrialView *self, const DiaTrial *trial)
{
    const DiaStep *step = trial->step;
    for (int i = 0; i < step->measure_count; i++) {
        g_autofree char *text = dia_trial_measure_text(trial, step->measures[i]);
        show_measure(self->values[i], text);
    }
    if (trial->lesson->beats) {
        show_beat(self, trial);
        return;
    }
    dia_viewport_set_filling(self->viewport, trial->filling, trial->knobs.pressure_mmhg);
    for (int i = 0; i < step->plot_count; i++) {
        const DiaLessonPlot *plot = &dia_lesson_plots[step->plots[i]];
        gboolean waits = plot->needs == DIA_NEEDS_NETWORK && !trial->network;
        dia_plot_view_set_placeholder(self->plots[i], waits ? _("Solving the examples…") : NULL);
        dia_plot_view_take_figure(self->plots[i], trial->filling && !waits ? plot->make(trial) : NULL);
    }
}

void dia_trial_view_set_problem(DiaTrialView *self, const char *message)
{
    dia_show_text(self->problem, message);
}

void dia_trial_view_reset_camera(DiaTrialView *self)
{
    dia_viewport_set_wall(self->viewport, NULL);
    dia_viewport_reset_camera(self->viewport);
}

static void dia_trial_view_class_init(DiaTrialViewClass *class) {}

static void dia_trial_view_init(DiaTrialView *self)
{
    GtkBox *views = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "vexpand", TRUE, NULL);
    GtkBox *plots = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "homogeneous", TRUE,
                                 "spacing", 12, "margin-top", 12, "margin-end", 12, "margin-bottom", 6, NULL);
    self->viewport = g_object_new(DIA_TYPE_VIEWPORT, NULL);
    dia_viewport_set_caveat(self->viewport, _("An illustration, not a patient"));
    self->filling_views = GTK_WIDGET(views);
    for (int i = 0; i < FILLING_PLOTS; i++) {
        self->plots[i] = DIA_PLOT_VIEW(dia_plot_view_new(NULL));
        gtk_box_append(plots, GTK_WIDGET(self->plots[i]));
    }
    gtk_box_append(views, GTK_WIDGET(self->viewport));
    gtk_box_append(views, GTK_WIDGET(plots));
    self->problem = g_object_new(GTK_TYPE_LABEL, "visible", FALSE, "wrap", TRUE, "css-classes",
                                 (const char *[]){"warning", "lesson-bar", NULL}, NULL);
    self->measures = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 12,
                                  "css-classes", (const char *[]){"lesson-measures", NULL}, NULL);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "view");
    GtkWidget *parts[] = {GTK_WIDGET(views), GTK_WIDGET(self->problem),
                          gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), GTK_WIDGET(self->measures)};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        gtk_box_append(GTK_BOX(self), parts[i]);
}
