#include "app/beat/beat-panel.h"

#include "app/beat/beat-controls.h"
#include "app/beat/beat-table.h"
#include "app/saving.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/progress-row.h"
#include "app/widgets/template.h"
#include "case/export-beat.h"
#include "case/heartbeat.h"

/* One job, or the wish for one. */
typedef struct {
    DiaCase *heart;     /* this and the next are its own, or NULL */
    DiaHeartbeat *from; /* NULL to start from the heart */
    DiaBeatSettings settings;
    gboolean dragged; /* in place of the settings */
    DiaCorner corner;
    DiaLoopPoint to;
} Request;

struct _DiaBeatPanel {
    GtkBox parent;
    AdwBin *header;
    DiaBeatControls *controls;
    DiaBeatView *view;
    DiaBeatTable *table;
    DiaProgressRow *progress;
    GtkLabel *warnings, *notes;
    GtkWidget *buttons;

    DiaWorker *worker;
    DiaCase *heart;
    DiaHeartbeat *base, *ghost, *now;
    char *ghost_label;
    Request wish;
    gboolean waiting; /* the wish has yet to be sent */
    gboolean failed;  /* `now` is the last that worked, and not what the sliders say */
};

G_DEFINE_FINAL_TYPE(DiaBeatPanel, dia_beat_panel, GTK_TYPE_BOX)

static void replace(DiaHeartbeat **place, const DiaHeartbeat *heartbeat)
{
    g_autoptr(DiaHeartbeat) previous = *place;
    *place = heartbeat ? dia_heartbeat_ref(heartbeat) : NULL;
}

static void show_messages(DiaBeatPanel *self, const GError *error)
{
    g_auto(DiaMessages) messages = {0};
    if (self->now && !error) {
        dia_messages_extend(&messages, &self->now->warnings);
        dia_messages_extend(&messages, &self->now->assumptions);
    }
    g_autoptr(GString) warnings = g_string_new(error ? error->message : NULL), notes = g_string_new(NULL);
    for (guint i = 0; i < messages.count; i++) {
        GString *text = messages.items[i]->severity == DIA_SEVERITY_NOTE ? notes : warnings;
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "", messages.items[i]->text);
    }
    if (self->now && self->now == self->base)
        g_string_append_printf(notes, "%s%s", notes->len ? "\n" : "",
                               _("Move a slider, or drag a corner of the loop."));
    dia_show_text(self->warnings, warnings->str);
    dia_show_text(self->notes, notes->str);
}

static char *label_of_now(DiaBeatPanel *self, const char *unnamed)
{
    if (self->now == self->base)
        return g_strdup(self->heart ? _("This patient") : _("Healthy"));
    return dia_beat_controls_label(self->controls) ?: g_strdup(unnamed);
}

static void show(DiaBeatPanel *self, const GError *error)
{
    self->failed = error != NULL;
    const DiaHeartbeat *ghost = self->ghost == self->now ? NULL : self->ghost;
    g_autofree char *label = label_of_now(self, _("What if"));
    if (!error || !self->now)
        dia_beat_view_show(self->view, &(DiaBeatPlot){.heartbeat = self->now,
                                                      .ghost = ghost,
                                                      .label = label,
                                                      .ghost_label = self->ghost_label,
                                                      .caveat = dia_case_heartbeat_caveat(self->heart),
                                                      .draggable = TRUE});
    gtk_widget_set_opacity(GTK_WIDGET(self->view), error ? 0.35 : 1);
    dia_beat_table_show(self->table, self->now && !error ? &self->now->beat : NULL,
                        ghost ? &ghost->beat : NULL);
    show_messages(self, error);
    gtk_widget_set_sensitive(GTK_WIDGET(self->controls), self->base != NULL);
    gtk_widget_set_sensitive(self->buttons, self->base != NULL);
}

static void keep(DiaBeatPanel *self)
{
    replace(&self->ghost, self->now);
    g_free(self->ghost_label);
    self->ghost_label = label_of_now(self, _("Kept"));
    show(self, NULL);
}

static void reset(DiaBeatPanel *self)
{
    dia_worker_cancel(self->worker);
    self->waiting = FALSE;
    replace(&self->now, self->base);
    dia_beat_controls_start(self->controls, &self->base->settings);
    dia_beat_view_reset(self->view);
    keep(self);
}

static void free_request(gpointer data)
{
    Request *request = data;
    g_clear_pointer(&request->heart, dia_case_unref);
    dia_heartbeat_unref(request->from);
    g_free(request);
}

static gpointer solve(gpointer input, DiaProgress *progress, GError **error)
{
    const Request *request = input;
    if (!request->from)
        return request->heart ? dia_case_heartbeat(request->heart, NULL, progress, error)
                              : dia_heartbeat_healthy(progress, error);
    return request->dragged
               ? dia_heartbeat_move_corner(request->from, request->corner, request->to, progress, error)
               : dia_heartbeat_change(request->from, &request->settings, progress, error);
}

static void send_wish(DiaBeatPanel *self);

static void on_solved(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    DiaBeatPanel *self = owner;
    const Request *request = input;
    g_autoptr(DiaHeartbeat) heartbeat = result;
    if (heartbeat && !request->from) {
        replace(&self->base, heartbeat);
        reset(self);
        return;
    }
    if (heartbeat)
        replace(&self->now, heartbeat);
    if (heartbeat && request->dragged && (!self->waiting || self->wish.dragged))
        dia_beat_controls_set(self->controls, &heartbeat->settings);
    if (self->waiting)
        send_wish(self);
    if (heartbeat || !request->dragged) /* a corner just stops where it can go no further */
        show(self, error);
}

static const DiaJobKind job = {.work = solve,
                               .done = on_solved,
                               .free_input = free_request,
                               .free_result = (GDestroyNotify)dia_heartbeat_unref};

/* Each job starts from the last one's result, whose surface it may need, so none is queued behind another. */
static void send_wish(DiaBeatPanel *self)
{
    self->waiting = dia_worker_is_busy(self->worker);
    if (self->waiting)
        return;
    gboolean same_wall = dia_remodelling_equal(&self->wish.settings.wall, &self->base->settings.wall);
    Request *request = g_memdup2(&self->wish, sizeof self->wish);
    request->from = dia_heartbeat_ref(same_wall && !request->dragged ? self->base : self->now);
    dia_worker_queue(self->worker, &job, request);
}

static void on_controls(DiaBeatPanel *self)
{
    if (!self->base)
        return;
    self->wish = (Request){.settings = *dia_beat_controls_get(self->controls)};
    if (!dia_beat_settings_equal(&self->wish.settings, &self->base->settings)) {
        send_wish(self);
        return;
    }
    dia_worker_cancel(self->worker);
    self->waiting = FALSE;
    replace(&self->now, self->base);
    show(self, NULL);
}

static void on_corner(DiaBeatPanel *self, const DiaHit *hit)
{
    self->wish = (Request){.dragged = TRUE, .corner = hit->index, .to = {hit->pointer_x, hit->pointer_y}};
    if (self->base)
        send_wish(self);
}

static void on_keep(DiaBeatPanel *self)
{
    if (!self->failed)
        keep(self);
}

/* The two figures after the loop, by name, with a space between them. */
static void on_traces(DiaBeatPanel *self, GVariant *names, GSimpleAction *action)
{
    g_auto(GStrv) traces = g_strsplit(g_variant_get_string(names, NULL), " ", 2);
    DiaBeatFigure figures[] = {DIA_BEAT_FIGURE_LOOP, dia_beat_figure_find(traces[0]),
                               dia_beat_figure_find(traces[1])};
    g_simple_action_set_state(action, names);
    dia_beat_view_set_figures(self->view, figures, G_N_ELEMENTS(figures));
    if (!self->failed)
        show(self, NULL);
}

static void forget(DiaBeatPanel *self)
{
    g_clear_pointer(&self->heart, dia_case_unref);
    g_clear_pointer(&self->ghost_label, g_free);
    replace(&self->base, NULL);
    replace(&self->ghost, NULL);
    replace(&self->now, NULL);
    self->waiting = FALSE;
}

void dia_beat_panel_clear(DiaBeatPanel *self)
{
    dia_worker_cancel(self->worker);
    forget(self);
    show(self, NULL);
}

void dia_beat_panel_set_case(DiaBeatPanel *self, const DiaCase *heart)
{
    dia_beat_panel_clear(self);
    self->heart = heart ? dia_case_ref(heart) : NULL;
    Request request = {.heart = heart ? dia_case_ref(heart) : NULL};
    dia_worker_queue(self->worker, &job, g_memdup2(&request, sizeof request));
}

static void on_cancelled(DiaBeatPanel *self)
{
    self->waiting = FALSE;
    if (self->now)
        dia_beat_controls_set(self->controls, &self->now->settings);
    show(self, NULL);
}

static gboolean write_beat(gpointer data, const char *path, GError **error)
{
    const Request *request = data;
    return dia_heartbeat_export(request->from, request->heart, path, error);
}

void dia_beat_panel_export(DiaBeatPanel *self, const char *path)
{
    if (!self->now)
        return;
    Request request = {self->heart ? dia_case_ref(self->heart) : NULL, dia_heartbeat_ref(self->now)};
    dia_save(self, path, write_beat, g_memdup2(&request, sizeof request), free_request);
}

static void on_export(DiaBeatPanel *self)
{
    static const DiaFileType types[] = {{N_("The beat (CSV)"), "csv"},
                                        {N_("Beating wall for ParaView"), "pvd"},
                                        {N_("The beat (JSON)"), "json"},
                                        {0}};
    if (!self->failed)
        dia_file_dialog_save(self, _("Export the Beat"), "beat.csv", types,
                             (DiaFileChosen)dia_beat_panel_export);
}

void dia_beat_panel_set_header(DiaBeatPanel *self, GtkWidget *header)
{
    adw_bin_set_child(self->header, header);
}

DiaBeatView *dia_beat_panel_view(DiaBeatPanel *self)
{
    return self->view;
}

const DiaHeartbeat *dia_beat_panel_heartbeat(DiaBeatPanel *self)
{
    return self->failed ? NULL : self->now;
}

static void dispose(GObject *object)
{
    DiaBeatPanel *self = DIA_BEAT_PANEL(object);
    dia_worker_close(&self->worker);
    forget(self);
    G_OBJECT_CLASS(dia_beat_panel_parent_class)->dispose(object);
}

static void dia_beat_panel_class_init(DiaBeatPanelClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(DIA_TYPE_BEAT_CONTROLS);
    g_type_ensure(DIA_TYPE_BEAT_TABLE);
    g_type_ensure(DIA_TYPE_BEAT_VIEW);
    g_type_ensure(DIA_TYPE_PROGRESS_ROW);
    dia_template(class, "beat-panel");
    dia_template_child(class, DiaBeatPanel, header);
    dia_template_child(class, DiaBeatPanel, controls);
    dia_template_child(class, DiaBeatPanel, view);
    dia_template_child(class, DiaBeatPanel, table);
    dia_template_child(class, DiaBeatPanel, progress);
    dia_template_child(class, DiaBeatPanel, warnings);
    dia_template_child(class, DiaBeatPanel, notes);
    dia_template_child(class, DiaBeatPanel, buttons);
    dia_template_callback(class, on_controls);
    dia_template_callback(class, on_corner);
    dia_template_callback(class, on_cancelled);
    dia_template_callback(class, on_keep);
    dia_template_callback(class, on_export);
    dia_template_callback(class, reset);
}

static void dia_beat_panel_init(DiaBeatPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->worker = dia_worker_new(self);
    dia_progress_row_watch(self->progress, self->worker);
    g_autoptr(GSimpleAction) traces = g_simple_action_new_stateful("traces", G_VARIANT_TYPE_STRING,
                                                                   g_variant_new_string("pressures inflow"));
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_signal_connect_swapped(traces, "change-state", G_CALLBACK(on_traces), self);
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(traces));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "beat", G_ACTION_GROUP(actions));
}
