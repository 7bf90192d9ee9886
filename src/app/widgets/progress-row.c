#include "app/widgets/progress-row.h"

#include "app/widgets/template.h"

#include <math.h>

#define NOTICEABLE_MS 400

struct _DiaProgressRow {
    AdwBin parent;
    GtkRevealer *revealer;
    GtkLabel *stage;
    GtkProgressBar *bar;
    DiaWorker *worker;
    guint reveal_source;
    char *timed_stage;
    gint64 stage_began;
    double first_fraction; /* a resumed job starts part of the way */
};

G_DEFINE_FINAL_TYPE(DiaProgressRow, dia_progress_row, ADW_TYPE_BIN)

static guint cancelled_signal;

static void reveal(gpointer data)
{
    DiaProgressRow *self = data;
    self->reveal_source = 0;
    gtk_revealer_set_reveal_child(self->revealer, TRUE);
}

static void on_busy(DiaProgressRow *self)
{
    g_clear_handle_id(&self->reveal_source, g_source_remove);
    if (dia_worker_is_busy(self->worker))
        self->reveal_source = g_timeout_add_once(NOTICEABLE_MS, reveal, self);
    else
        gtk_revealer_set_reveal_child(self->revealer, FALSE);
}

static char *describe(const char *stage, double seconds_left)
{
    int seconds = (int)ceil(fmin(seconds_left, 1e6)), minutes = (seconds + 30) / 60;
    if (seconds < 90)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%s · about %d second left", "%s · about %d seconds left", seconds),
            stage, seconds);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s · about %d minute left", "%s · about %d minutes left", minutes),
        stage, minutes);
}

static void on_progress(DiaProgressRow *self)
{
    const char *stage = dia_worker_stage(self->worker);
    double fraction = dia_worker_fraction(self->worker);
    if (g_strcmp0(stage, self->timed_stage) != 0 || fraction < gtk_progress_bar_get_fraction(self->bar)) {
        g_free(self->timed_stage);
        self->timed_stage = g_strdup(stage);
        self->stage_began = g_get_monotonic_time();
        self->first_fraction = fraction;
    }
    double seconds = (g_get_monotonic_time() - self->stage_began) / 1e6,
           gained = fraction - self->first_fraction;
    g_autofree char *timed =
        seconds > 1 && gained > 0 && fraction < 1 ? describe(stage, seconds * (1 - fraction) / gained) : NULL;
    gtk_label_set_label(self->stage, timed ? timed : *stage ? stage : _("Working"));
    gtk_progress_bar_set_fraction(self->bar, fraction);
}

static void on_cancel(DiaProgressRow *self)
{
    dia_worker_cancel(self->worker);
    g_signal_emit(self, cancelled_signal, 0);
}

void dia_progress_row_watch(DiaProgressRow *self, DiaWorker *worker)
{
    self->worker = g_object_ref(worker);
    g_signal_connect_object(worker, "progressed", G_CALLBACK(on_progress), self, G_CONNECT_SWAPPED);
    on_progress(self);
    g_signal_connect_object(worker, "busy-changed", G_CALLBACK(on_busy), self, G_CONNECT_SWAPPED);
    on_busy(self);
}

static void dispose(GObject *object)
{
    DiaProgressRow *self = DIA_PROGRESS_ROW(object);
    g_clear_handle_id(&self->reveal_source, g_source_remove);
    g_clear_object(&self->worker);
    g_clear_pointer(&self->timed_stage, g_free);
    G_OBJECT_CLASS(dia_progress_row_parent_class)->dispose(object);
}

static void dia_progress_row_class_init(DiaProgressRowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    cancelled_signal = dia_signal_new(class, "cancelled", 0);
    dia_template(class, "progress-row");
    dia_template_child(class, DiaProgressRow, revealer);
    dia_template_child(class, DiaProgressRow, stage);
    dia_template_child(class, DiaProgressRow, bar);
    dia_template_callback(class, on_cancel);
}

static void dia_progress_row_init(DiaProgressRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
