#include "app/learn/learn-page.h"

#include "app/learn/lesson-list.h"
#include "app/learn/step-panel.h"
#include "app/learn/trial-view.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/template.h"
#include "app/widgets/toast.h"
#include "app/widgets/worker.h"

/* Between pictures of the training, which would else be over too soon to see. */
#define WATCH_MICROSECONDS 40000

struct _DiaLearnPage {
    AdwBin parent;
    GtkDropDown *chooser;
    GtkToggleButton *present;
    GtkLabel *title, *introduction, *place;
    GtkScrolledWindow *scroller;
    int frames_to_scroll;
    GtkGrid *presets;
    AdwBin *step_bin;
    GtkWidget *open, *navigation, *back, *next, *train;
    DiaTrialView *view;
    DiaStepPanel *panel;

    DiaLesson *lesson;
    int step;
    DiaTrial trial; /* the last that was solved */
    DiaLessonNetwork *network;
    guint64 trainings;
    DiaWorker *solver, *trainer;
};

G_DEFINE_FINAL_TYPE(DiaLearnPage, dia_learn_page, ADW_TYPE_BIN)

static void show_trial(DiaLearnPage *self)
{
    self->trial.knobs.pressure_mmhg = dia_step_panel_get_knobs(self->panel)->pressure_mmhg;
    self->trial.network = self->network;
    dia_trial_view_show(self->view, &self->trial);
}

/* A job's trial holds a reference to its lesson. */
static void free_trial(gpointer data)
{
    dia_trial_clear(data);
    dia_lesson_unref((DiaLesson *)((DiaTrial *)data)->lesson);
    g_free(data);
}

static gpointer solve(gpointer trial, DiaProgress *progress, GError **error)
{
    return dia_trial_solve(trial, progress, error) ? trial : NULL;
}

static void on_solved(gpointer owner, gpointer trial, gpointer result, const GError *error)
{
    DiaLearnPage *self = owner;
    dia_trial_clear(&self->trial);
    self->trial = dia_trial_copy(trial);
    dia_trial_view_set_problem(self->view, error ? error->message : NULL);
    show_trial(self);
    dia_step_panel_trial_changed(self->panel);
}

static void request_solve(DiaLearnPage *self)
{
    static const DiaJobKind kind = {.work = solve, .done = on_solved, .free_input = free_trial};
    DiaTrial *trial = g_new(DiaTrial, 1);
    *trial = dia_trial_copy(&self->trial);
    trial->lesson = dia_lesson_ref(self->lesson);
    trial->knobs = *dia_step_panel_get_knobs(self->panel);
    trial->network = NULL;
    dia_worker_request(self->solver, &kind, trial);
}

static void on_knobs_changed(DiaLearnPage *self)
{
    if (dia_worker_is_busy(self->solver) ||
        dia_knobs_differ(&self->trial.knobs, dia_step_panel_get_knobs(self->panel)))
        request_solve(self);
    else
        show_trial(self);
}

typedef struct {
    DiaLesson *lesson;
    guint64 seed;
} Training;

static void free_training(gpointer data)
{
    dia_lesson_unref(((Training *)data)->lesson);
    g_free(data);
}

static void watch(DiaProgress *progress, DiaLessonNetwork *network)
{
    dia_job_post(progress, network);
    g_usleep(WATCH_MICROSECONDS);
}

static gpointer run_training(gpointer input, DiaProgress *progress, GError **error)
{
    return dia_lesson_network_train(((Training *)input)->lesson, ((Training *)input)->seed, watch, progress,
                                    error);
}

static void set_network(DiaLearnPage *self, DiaLessonNetwork *network)
{
    g_clear_pointer(&self->network, dia_lesson_network_free);
    self->trial.network = self->network = network;
}

static void on_epochs(gpointer self, gpointer update)
{
    set_network(self, dia_lesson_network_copy(update));
    show_trial(self);
}

static void on_trained(gpointer self, gpointer input, gpointer network, const GError *error)
{
    set_network(self, network);
    show_trial(self);
    if (error)
        dia_toast(self, "%s", error->message);
}

static void train(DiaLearnPage *self)
{
    static const DiaJobKind kind = {.work = run_training,
                                    .done = on_trained,
                                    .updated = on_epochs,
                                    .free_input = free_training,
                                    .free_result = (GDestroyNotify)dia_lesson_network_free,
                                    .free_update = (GDestroyNotify)dia_lesson_network_free};
    Training training = {dia_lesson_ref(self->lesson), ++self->trainings};
    dia_worker_restart(self->trainer, &kind, g_memdup2(&training, sizeof training));
}

/* The verdict is the last thing in the column, and has its size only after the next layout. */
static gboolean scroll_to_verdict(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    DiaLearnPage *self = DIA_LEARN_PAGE(widget);
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(self->scroller);
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_upper(scroll));
    return --self->frames_to_scroll > 0;
}

static void on_answered(DiaLearnPage *self, gboolean right)
{
    dia_style_if(self->next, "suggested-action", right);
    self->frames_to_scroll = 2;
    gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_verdict, NULL, NULL);
}

/* Steps that all have titles and ask nothing are chosen by name, not walked through. */
static gboolean has_presets(const DiaLesson *lesson)
{
    for (int i = 0; i < lesson->step_count; i++)
        if (!lesson->steps[i].title || lesson->steps[i].question)
            return FALSE;
    return TRUE;
}

static void show_place(DiaLearnPage *self)
{
    gboolean last = self->step == self->lesson->step_count - 1;
    g_autofree char *place = g_strdup_printf(_("Step %d of %d"), self->step + 1, self->lesson->step_count);
    gtk_label_set_label(self->place, place);
    gtk_button_set_label(GTK_BUTTON(self->next), last ? _("Next Lesson") : _("Next"));
    gtk_widget_remove_css_class(self->next, "suggested-action");
    gtk_widget_set_sensitive(self->back, self->step > 0);
    gtk_widget_set_sensitive(
        self->next,
        !last || dia_lesson_list_get(self->chooser, gtk_drop_down_get_selected(self->chooser) + 1));
    dia_show_if(self->introduction, self->lesson->text && (self->step == 0 || has_presets(self->lesson)));
}

static void start_step(DiaLearnPage *self, int index)
{
    gboolean playing = self->panel && dia_step_panel_get_playing(self->panel) && has_presets(self->lesson);
    const DiaStep *step = &self->lesson->steps[index];
    self->step = index;
    dia_worker_cancel(self->solver);
    dia_trial_clear(&self->trial);
    self->trial = (DiaTrial){self->lesson, step, step->start, .network = self->network};
    self->panel = dia_step_panel_new(&self->trial);
    g_signal_connect_swapped(self->panel, "changed", G_CALLBACK(on_knobs_changed), self);
    g_signal_connect_swapped(self->panel, "answered", G_CALLBACK(on_answered), self);
    adw_bin_set_child(self->step_bin, GTK_WIDGET(self->panel));
    dia_trial_view_start(self->view, &self->trial);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    show_place(self);
    request_solve(self);
    dia_step_panel_set_playing(self->panel, playing);
}

static void on_preset(DiaLearnPage *self, GtkToggleButton *button)
{
    int column, row;
    gtk_grid_query_child(self->presets, GTK_WIDGET(button), &column, &row, NULL, NULL);
    if (gtk_toggle_button_get_active(button))
        start_step(self, 2 * row + column);
}

static void list_presets(DiaLearnPage *self)
{
    dia_empty_grid(self->presets);
    gboolean any = has_presets(self->lesson);
    for (int i = 0; any && i < self->lesson->step_count; i++) {
        GtkWidget *button =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", self->lesson->steps[i].title, "active", i == 0,
                         "group", gtk_grid_get_child_at(self->presets, 0, 0), NULL);
        g_object_set(gtk_button_get_child(GTK_BUTTON(button)), "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                     NULL);
        g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_preset), self);
        gtk_grid_attach(self->presets, button, i % 2, i / 2, 1, 1);
    }
    dia_show_if(self->presets, any);
    dia_show_if(self->navigation, !any);
}

static void start_lesson(DiaLearnPage *self)
{
    const DiaLesson *chosen = dia_lesson_list_get(self->chooser, gtk_drop_down_get_selected(self->chooser));
    if (!chosen || chosen == self->lesson)
        return;
    g_autoptr(DiaLesson) previous = self->lesson;
    self->lesson = dia_lesson_ref(chosen);
    dia_worker_cancel(self->trainer);
    set_network(self, NULL);
    gtk_label_set_label(self->title, self->lesson->title);
    gtk_label_set_label(self->introduction, self->lesson->text ?: "");
    dia_show_if(self->train, self->lesson->has_network);
    list_presets(self);
    start_step(self, 0);
    dia_trial_view_reset_camera(self->view);
    if (self->lesson->has_network)
        train(self);
}

static void on_back(DiaLearnPage *self)
{
    start_step(self, self->step - 1);
}

static void on_next(DiaLearnPage *self)
{
    if (self->step + 1 < self->lesson->step_count)
        start_step(self, self->step + 1);
    else
        gtk_drop_down_set_selected(self->chooser, gtk_drop_down_get_selected(self->chooser) + 1);
}

/* The lesson stays, with its title, and the ways to others go. */
static void on_present(DiaLearnPage *self)
{
    gboolean presenting = gtk_toggle_button_get_active(self->present);
    dia_show_if(self->chooser, !presenting);
    dia_show_if(self->open, !presenting);
    dia_show_if(self->title, presenting);
    if (self->lesson && has_presets(self->lesson))
        dia_step_panel_set_playing(self->panel, presenting);
}

void dia_learn_page_open(DiaLearnPage *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    DiaLesson *lesson = dia_lesson_read(path, &error);
    if (!lesson) {
        dia_toast(self, "%s", error->message);
        return;
    }
    g_autofree char *whole_path = g_canonicalize_filename(path, NULL);
    gtk_drop_down_set_selected(self->chooser, dia_lesson_list_add(self->chooser, whole_path, lesson));
    start_lesson(self);
}

static void on_open(DiaLearnPage *self)
{
    dia_file_dialog_open(self, _("Open a Lesson File"), DIA_FILE_TYPE(N_("Lessons"), "lesson"),
                         (DiaFileChosen)dia_learn_page_open);
}

static void dispose(GObject *object)
{
    DiaLearnPage *self = DIA_LEARN_PAGE(object);
    dia_worker_close(&self->solver);
    dia_worker_close(&self->trainer);
    if (self->chooser)
        g_signal_handlers_disconnect_by_data(self->chooser, self);
    g_clear_pointer(&self->lesson, dia_lesson_unref);
    gtk_widget_dispose_template(GTK_WIDGET(self), DIA_TYPE_LEARN_PAGE);
    dia_trial_clear(&self->trial);
    set_network(self, NULL);
    G_OBJECT_CLASS(dia_learn_page_parent_class)->dispose(object);
}

static void dia_learn_page_class_init(DiaLearnPageClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(DIA_TYPE_TRIAL_VIEW);
    dia_template(class, "learn-page");
    dia_template_child(class, DiaLearnPage, chooser);
    dia_template_child(class, DiaLearnPage, title);
    dia_template_child(class, DiaLearnPage, open);
    dia_template_child(class, DiaLearnPage, present);
    dia_template_child(class, DiaLearnPage, introduction);
    dia_template_child(class, DiaLearnPage, place);
    dia_template_child(class, DiaLearnPage, scroller);
    dia_template_child(class, DiaLearnPage, presets);
    dia_template_child(class, DiaLearnPage, step_bin);
    dia_template_child(class, DiaLearnPage, navigation);
    dia_template_child(class, DiaLearnPage, back);
    dia_template_child(class, DiaLearnPage, next);
    dia_template_child(class, DiaLearnPage, train);
    dia_template_child(class, DiaLearnPage, view);
    dia_template_callback(class, on_open);
    dia_template_callback(class, on_present);
    dia_template_callback(class, on_back);
    dia_template_callback(class, on_next);
    dia_template_callback(class, train);
}

static void dia_learn_page_init(DiaLearnPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->solver = dia_worker_new(self);
    self->trainer = dia_worker_new(self);
    dia_lesson_list_init(self->chooser);
    g_signal_connect_swapped(self->chooser, "notify::selected", G_CALLBACK(start_lesson), self);
    start_lesson(self);
}
