#include "app/beat/transport.h"

#include "app/widgets/drawing.h"
#include "app/widgets/template.h"

#include <math.h>

#define LONGEST_FRAME_S 0.1 /* after a stall, it goes on from where it was */

static const double speeds[] = {1, 0.5, 0.2};

struct _DiaTransport {
    GtkBox parent;
    GtkButton *play;
    GtkRange *slider;
    GtkInscription *caption;
    GtkDropDown *speed;
    gboolean playing;
    double period_s, phase;
    double beats; /* whole ones, played at this period without a pause */
    guint tick;
    gint64 last_frame;
};

G_DEFINE_FINAL_TYPE(DiaTransport, dia_transport, GTK_TYPE_BOX)

static guint moved_signal;

static void move_to(DiaTransport *self, double phase)
{
    self->phase = phase;
    gtk_range_set_value(self->slider, phase);
    g_signal_emit(self, moved_signal, 0);
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    DiaTransport *self = DIA_TRANSPORT(widget);
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    double passed_s = fmin((double)(now - self->last_frame) / G_USEC_PER_SEC, LONGEST_FRAME_S);
    self->last_frame = now;
    double phase = self->phase + passed_s * speeds[gtk_drop_down_get_selected(self->speed)] / self->period_s;
    self->beats += floor(phase);
    move_to(self, phase - floor(phase));
    return G_SOURCE_CONTINUE;
}

/* An animation of a page that is hidden would keep the window drawing. */
static void update_tick(DiaTransport *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    gboolean runs = self->playing && self->period_s > 0 && gtk_widget_get_mapped(widget);
    if (runs && !self->tick) {
        self->last_frame = gdk_frame_clock_get_frame_time(gtk_widget_get_frame_clock(widget));
        self->tick = gtk_widget_add_tick_callback(widget, on_frame, NULL, NULL);
    } else if (!runs && self->tick) {
        gtk_widget_remove_tick_callback(widget, self->tick);
        self->tick = 0;
    }
}

void dia_transport_set_playing(DiaTransport *self, gboolean playing)
{
    self->playing = playing;
    self->beats = 0;
    gtk_button_set_icon_name(self->play,
                             playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->play), playing ? _("Pause") : _("Play"));
    dia_accessible_name(self->play, playing ? _("Pause") : _("Play"));
    update_tick(self);
}

void dia_transport_set_period(DiaTransport *self, double period_s)
{
    if (period_s != self->period_s)
        self->beats = 0;
    self->period_s = period_s;
    update_tick(self);
}

double dia_transport_get_phase(DiaTransport *self)
{
    return self->phase;
}

double dia_transport_get_time_s(DiaTransport *self)
{
    return (self->beats + self->phase) * self->period_s;
}

void dia_transport_scrub(DiaTransport *self, double phase)
{
    if (self->playing)
        dia_transport_set_playing(self, FALSE);
    move_to(self, phase);
}

void dia_transport_set_caption(DiaTransport *self, const char *caption)
{
    gtk_inscription_set_text(self->caption, caption);
}

void dia_transport_toggle(DiaTransport *self)
{
    dia_transport_set_playing(self, !self->playing);
    move_to(self, self->phase);
}

static gboolean on_slide(DiaTransport *self, GtkScrollType scroll, double phase)
{
    dia_transport_scrub(self, CLAMP(phase, 0, 1));
    return GDK_EVENT_STOP;
}

static void dia_transport_class_init(DiaTransportClass *class)
{
    moved_signal = dia_signal_new(class, "moved", 0);
}

static void dia_transport_init(DiaTransport *self)
{
    self->play = g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, NULL);
    self->slider = GTK_RANGE(gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.005));
    g_object_set(self->slider, "hexpand", TRUE, "has-origin", FALSE, "name", "moment", NULL);
    dia_accessible_name(self->slider, _("Moment in the beat"));
    dia_drawing_ignore_wheel(GTK_WIDGET(self->slider));
    self->caption = g_object_new(GTK_TYPE_INSCRIPTION, "min-chars", 8, "nat-chars", 21, "text-overflow",
                                 GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "name", "phase", NULL);
    self->speed = GTK_DROP_DOWN(gtk_drop_down_new_from_strings((const char *[]){"1×", "½×", "⅕×", NULL}));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->speed), _("Speed"));
    dia_accessible_name(self->speed, _("Speed"));
    gpointer parts[] = {self->play, self->slider, self->caption, self->speed};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        gtk_box_append(GTK_BOX(self), parts[i]);
    gtk_box_set_spacing(GTK_BOX(self), 6);
    g_signal_connect_swapped(self->play, "clicked", G_CALLBACK(dia_transport_toggle), self);
    g_signal_connect_swapped(self->slider, "change-value", G_CALLBACK(on_slide), self);
    g_signal_connect_after(self, "map", G_CALLBACK(update_tick), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(update_tick), NULL);
    gboolean animates = TRUE;
    g_object_get(gtk_settings_get_default(), "gtk-enable-animations", &animates, NULL);
    dia_transport_set_playing(self, animates);
}
