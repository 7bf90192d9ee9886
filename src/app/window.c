#include "app/window-private.h"

#include "app/beat/beat-page.h"
#include "app/beat/beat-view.h"
#include "app/cohort/cohort-view.h"
#include "app/lab/lab-page.h"
#include "app/learn/learn-page.h"
#include "app/recent.h"
#include "app/verify-dialog.h"
#include "app/widgets/save-question.h"
#include "app/widgets/template.h"
#include "app/widgets/typing.h"

G_DEFINE_FINAL_TYPE(DiaWindow, dia_window, ADW_TYPE_APPLICATION_WINDOW)

static gboolean is_modified(DiaWindow *self)
{
    return dia_history_is_modified(dia_document_history(self->document));
}

static gboolean shows_page(DiaWindow *self, const char *name)
{
    return g_strcmp0(adw_view_stack_get_visible_child_name(self->pages), name) == 0;
}

static gboolean is_presenting(void)
{
    GApplication *application = g_application_get_default();
    g_autoptr(GVariant) state =
        application ? g_action_group_get_action_state(G_ACTION_GROUP(application), "presentation") : NULL;
    return state && g_variant_get_boolean(state);
}

static void update_state(DiaWindow *self)
{
    dia_show_if(self->header_bar, !(shows_page(self, "learn") && is_presenting()));
    if (shows_page(self, "beat") && self->has_heart)
        dia_beat_page_offer(dia_lazy_bin_child(self->beat_bin), dia_document_shown(self->document));
    gboolean shows_heart = self->has_heart && shows_page(self, "patient");
    const char *without = dia_worker_is_busy(self->opener) ? "blank" : "welcome";
    gtk_stack_set_visible_child_name(self->patient_stack, self->has_heart ? "heart" : without);
    dia_show_if(self->history_buttons, shows_heart);
    dia_show_if(self->file_buttons, shows_heart);
    /* Or a file named after this heart could get the one that is being read. */
    dia_outputs_set_enabled(self->outputs, shows_heart && !dia_worker_is_busy(self->opener));
    g_autofree char *title = self->has_heart
                                 ? g_strdup_printf("%s%s – Diastole", is_modified(self) ? "• " : "",
                                                   dia_document_name(self->document))
                                 : g_strdup("Diastole");
    if (g_strcmp0(title, gtk_window_get_title(GTK_WINDOW(self))) != 0)
        gtk_window_set_title(GTK_WINDOW(self), title);
}

static void on_page_changed(DiaWindow *self)
{
    if (!self->document)
        return;
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    if (focus && !gtk_widget_get_mapped(focus))
        gtk_window_set_focus(GTK_WINDOW(self), NULL);
    update_state(self);
}

static void show_page(GSimpleAction *action, GVariant *name, gpointer self)
{
    adw_view_stack_set_visible_child_name(DIA_WINDOW(self)->pages, g_variant_get_string(name, NULL));
}

// NOLINTNEXTLINE(misc-no-recursion)
static DiaBeatView *beat_on_show(GtkWidget *widget)
{
    DiaBeatView *found = DIA_IS_BEAT_VIEW(widget) ? DIA_BEAT_VIEW(widget) : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = gtk_widget_get_mapped(child) ? beat_on_show(child) : NULL;
    return found;
}

/* A simulated beat on any page, or else the patient's cine or filling. */
static void play(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    DiaBeatView *view = beat_on_show(self);
    if (view)
        dia_beat_view_toggle_play(view);
    else
        gtk_widget_activate_action(self, "patient.play", NULL);
}

static void verify(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gtk_window_present(g_object_new(DIA_TYPE_VERIFY_DIALOG, "transient-for", self, NULL));
}

static void on_saved(DiaWindow *self, const char *path)
{
    dia_notice_hide(self->notice);
    dia_recent_add(path);
}

static void on_close_response(DiaWindow *self, const char *response)
{
    if (g_str_equal(response, "discard"))
        gtk_window_destroy(GTK_WINDOW(self));
    else if (g_str_equal(response, "save"))
        dia_outputs_save_and_close(self->outputs);
}

static gboolean close_request(GtkWindow *window)
{
    DiaWindow *self = DIA_WINDOW(window);
    dia_typing_finish(self);
    if (dia_outputs_close_after_writing(self->outputs)) {
        adw_view_stack_set_visible_child_name(self->pages, "patient"); /* which shows how far that is */
        return TRUE;
    }
    if (!is_modified(self))
        return GTK_WINDOW_CLASS(dia_window_parent_class)->close_request(window);
    adw_view_stack_set_visible_child_name(self->pages, "patient");
    g_autofree char *body = g_strdup_printf(_("“%s” has changes that will be lost unless it is saved."),
                                            dia_document_name(self->document));
    dia_save_question_ask(self, _("Save Changes?"), body, G_CALLBACK(on_close_response));
    return TRUE;
}

/* GTK gives the focus to a button inside each drop-down, and leaves that button without a name. */
static void on_focus_moved(GtkWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    if (focus && GTK_IS_DROP_DOWN(gtk_widget_get_parent(focus)))
        gtk_accessible_update_relation(GTK_ACCESSIBLE(focus), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                       gtk_widget_get_parent(focus), NULL, -1);
}

DiaWindow *dia_window_new(GtkApplication *application)
{
    return g_object_new(DIA_TYPE_WINDOW, "application", application, NULL);
}

DiaDocument *dia_window_document(DiaWindow *self)
{
    return self->document;
}

static void dispose(GObject *object)
{
    DiaWindow *self = DIA_WINDOW(object);
    dia_worker_close(&self->opener);
    g_clear_pointer(&self->recovery, dia_recovery_free);
    if (self->document) {
        g_signal_handlers_disconnect_by_data(self->document, self);
        g_clear_object(&self->document);
    }
    G_OBJECT_CLASS(dia_window_parent_class)->dispose(object);
}

static void dia_window_class_init(DiaWindowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WINDOW_CLASS(class)->close_request = close_request;
    g_type_ensure(DIA_TYPE_BEAT_PAGE);
    g_type_ensure(DIA_TYPE_COHORT_VIEW);
    g_type_ensure(DIA_TYPE_LAB_PAGE);
    g_type_ensure(DIA_TYPE_LAZY_BIN);
    g_type_ensure(DIA_TYPE_LEARN_PAGE);
    g_type_ensure(DIA_TYPE_NOTICE);
    g_type_ensure(DIA_TYPE_OUTPUTS);
    g_type_ensure(DIA_TYPE_PROGRESS_ROW);
    dia_template(class, "window");
    dia_template_child(class, DiaWindow, open_button);
    dia_template_child(class, DiaWindow, history_buttons);
    dia_template_child(class, DiaWindow, file_buttons);
    dia_template_child(class, DiaWindow, pages);
    dia_template_child(class, DiaWindow, cohort_page);
    dia_template_child(class, DiaWindow, patient_stack);
    dia_template_child(class, DiaWindow, patient_bin);
    dia_template_child(class, DiaWindow, cohort_bin);
    dia_template_child(class, DiaWindow, lab_bin);
    dia_template_child(class, DiaWindow, learn_bin);
    dia_template_child(class, DiaWindow, beat_bin);
    dia_template_child(class, DiaWindow, header_bar);
    dia_template_child(class, DiaWindow, notice);
    dia_template_child(class, DiaWindow, opening);
    dia_template_child(class, DiaWindow, outputs);
    dia_template_callback(class, on_page_changed);
    dia_template_callback(class, on_saved);
}

static void dia_window_init(DiaWindow *self)
{
    static const GActionEntry actions[] = {{"page", show_page, "s"}, {"play", play}, {"verify", verify}};
    gtk_widget_init_template(GTK_WIDGET(self));
    dia_accessible_name(gtk_widget_get_last_child(GTK_WIDGET(self->open_button)), _("Recent Files"));
    g_signal_connect(self, "notify::focus-widget", G_CALLBACK(on_focus_moved), NULL);
    self->document = dia_document_new();
    self->recovery = dia_recovery_new(self->document);
    self->opener = dia_worker_new(self);
    dia_progress_row_watch(self->opening, self->opener);
    dia_outputs_set_document(self->outputs, self->document);
    g_signal_connect_swapped(self->document, "changed", G_CALLBACK(update_state), self);
    g_signal_connect_swapped(self->document, "failed", G_CALLBACK(dia_window_show_error), self);
    g_signal_connect_swapped(self->opener, "busy-changed", G_CALLBACK(update_state), self);
    if (g_application_get_default())
        g_signal_connect_object(g_application_get_default(), "action-state-changed::presentation",
                                G_CALLBACK(on_page_changed), self, G_CONNECT_SWAPPED);

    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "file", dia_outputs_actions(self->outputs));
    dia_window_add_open_actions(self);
    adw_split_button_set_menu_model(self->open_button, dia_recent_menu());
    update_state(self);
}
