#include "app/beat/beat-view.h"

#include "app/beat/cursor-plot.h"
#include "app/beat/transport.h"
#include "app/widgets/drawing.h"
#include "app/widgets/template.h"
#include "circulation/measure.h"

#define COLUMNS 6 /* which a row of one, two or three shares evenly */
#define LEAST_FIGURE_EMS 19

typedef struct {
    GtkWidget *frame;
    DiaViewport *viewport;
    GtkLabel *name;
    DiaHeartbeat *heartbeat;
} Stage;

struct _DiaBeatView {
    GtkBox parent;
    GtkGrid *grid;
    Stage now, ghost;
    AdwBin *images;
    DiaCursorPlot *plots[DIA_MAX_BEAT_FIGURES];
    DiaTransport *transport;
    GtkToggleButton *beside;

    int figure_count;
    DiaBeatFigure figures[DIA_MAX_BEAT_FIGURES];
    DiaBeatAxes axes;
    gboolean reframe;
    gboolean narrow; /* there is no room for three figures in a row */
};

G_DEFINE_FINAL_TYPE(DiaBeatView, dia_beat_view, GTK_TYPE_BOX)

static guint moment_signal, corner_signal;

static gboolean shows_two(DiaBeatView *self)
{
    return self->ghost.heartbeat && gtk_toggle_button_get_active(self->beside);
}

static void put(DiaBeatView *self, gpointer child, int row, int place, int in_row, int rows)
{
    GtkLayoutManager *layout = gtk_widget_get_layout_manager(GTK_WIDGET(self->grid));
    g_object_set(gtk_layout_manager_get_layout_child(layout, child), "row", row, "row-span", rows, "column",
                 place * COLUMNS / in_row, "column-span", COLUMNS / in_row, NULL);
}

/* The wall is on top, beside the ghost, or else the images, or else the first figure. The rest are below. */
static void arrange(DiaBeatView *self)
{
    gboolean images = adw_bin_get_child(self->images) && !shows_two(self), two = images || shows_two(self);
    int above = !two, shown = MIN(self->figure_count, above + (self->narrow ? 2 : 3)), below = shown - above;
    dia_show_if(self->images, images);
    dia_show_if(self->ghost.frame, shows_two(self));
    dia_show_if(self->now.name, shows_two(self));
    put(self, self->images, 0, 0, 2, 5);
    put(self, self->ghost.frame, 0, 0, 2, 5);
    put(self, self->now.frame, 0, two, 2, 5);
    for (int i = 0; i < DIA_MAX_BEAT_FIGURES; i++) {
        dia_show_if(self->plots[i], i < shown);
        if (i < above)
            put(self, self->plots[i], 0, 1, 2, 5);
        else if (i < shown)
            put(self, self->plots[i], 5, i - above, below, two ? 4 : 3);
    }
}

static double moment_s(DiaBeatView *self)
{
    return dia_transport_get_phase(self->transport) *
           dia_circulation_period_s(&self->now.heartbeat->beat.circulation);
}

static DiaWallLoad load_at(const DiaHeartbeat *heartbeat, double time_s)
{
    const DiaBeat *beat = &heartbeat->beat;
    return (DiaWallLoad){dia_heartbeat_enclosed_ml(heartbeat, dia_beat_at(beat, beat->volume_ml, time_s)),
                         dia_beat_at(beat, beat->tension_kpa, time_s)};
}

static void show_wall(DiaBeatView *self, const Stage *stage)
{
    const DiaHeartbeat *heartbeat = stage->heartbeat;
    const DiaBeat *beat = &heartbeat->beat;
    double ejecting_s = beat->aortic_opens_s + beat->summary.ejection_ms / 1000 * 0.8;
    DiaWallLoad extremes[] = {load_at(heartbeat, 0), load_at(heartbeat, isnan(ejecting_s) ? 0 : ejecting_s)};
    dia_viewport_set_beat(stage->viewport, heartbeat->surface,
                          load_at(heartbeat, dia_transport_get_time_s(self->transport)), extremes);
}

static void show_moment(DiaBeatView *self)
{
    const DiaHeartbeat *heartbeat = self->now.heartbeat;
    if (!heartbeat)
        return;
    double time_s = moment_s(self);
    show_wall(self, &self->now);
    if (shows_two(self))
        show_wall(self, &self->ghost);
    for (int i = 0; i < self->figure_count; i++)
        dia_cursor_plot_set_moment(self->plots[i], &heartbeat->beat, time_s);
    dia_transport_set_caption(self->transport, dia_beat_phase(&heartbeat->beat, time_s));
    g_signal_emit(self, moment_signal, 0);
}

static void set_stage(Stage *stage, const DiaHeartbeat *heartbeat, const char *name, const char *caveat)
{
    g_autoptr(DiaHeartbeat) previous = stage->heartbeat;
    stage->heartbeat = heartbeat ? dia_heartbeat_ref(heartbeat) : NULL;
    gtk_label_set_label(stage->name, name ?: "");
    dia_viewport_set_caveat(stage->viewport, caveat);
    if (previous && !heartbeat)
        dia_viewport_set_wall(stage->viewport, NULL);
}

void dia_beat_view_show(DiaBeatView *self, const DiaBeatPlot *plot)
{
    gboolean two = shows_two(self);
    set_stage(&self->now, plot->heartbeat, plot->label, plot->caveat);
    set_stage(&self->ghost, plot->heartbeat ? plot->ghost : NULL, plot->ghost_label, plot->caveat);
    gtk_widget_set_sensitive(GTK_WIDGET(self->beside), self->ghost.heartbeat != NULL);
    if (two != shows_two(self))
        arrange(self);
    if (self->ghost.heartbeat)
        dia_beat_axes_hold(&self->axes, &plot->ghost->beat);
    if (plot->heartbeat)
        dia_beat_axes_hold(&self->axes, &plot->heartbeat->beat);
    DiaBeatPlot held = *plot;
    held.axes = self->axes;
    for (int i = 0; i < self->figure_count; i++) {
        dia_cursor_plot_show(self->plots[i], self->figures[i], plot->heartbeat ? &held : NULL);
        held.caveat = NULL; /* once is enough */
    }
    dia_transport_set_period(
        self->transport, plot->heartbeat ? dia_circulation_period_s(&plot->heartbeat->beat.circulation) : 0);
    show_moment(self);
    if (self->reframe && plot->heartbeat)
        dia_viewport_reset_camera(self->now.viewport);
    self->reframe &= !plot->heartbeat;
}

void dia_beat_view_set_figures(DiaBeatView *self, const DiaBeatFigure *figures, int count)
{
    self->figure_count = count;
    memcpy(self->figures, figures, count * sizeof *figures);
    dia_beat_view_show(self, &(DiaBeatPlot){NULL});
    arrange(self);
}

void dia_beat_view_set_images(DiaBeatView *self, GtkWidget *images)
{
    adw_bin_set_child(self->images, images);
    arrange(self);
}

void dia_beat_view_set_beside(DiaBeatView *self, gboolean beside)
{
    gtk_toggle_button_set_active(self->beside, beside);
}

void dia_beat_view_reset(DiaBeatView *self)
{
    self->axes = (DiaBeatAxes){0};
    self->reframe = TRUE;
}

void dia_beat_view_set_playing(DiaBeatView *self, gboolean playing)
{
    dia_transport_set_playing(self->transport, playing);
}

void dia_beat_view_toggle_play(DiaBeatView *self)
{
    dia_transport_toggle(self->transport);
}

double dia_beat_view_phase(DiaBeatView *self)
{
    return dia_transport_get_phase(self->transport);
}

DiaWall *dia_beat_view_wall(DiaBeatView *self)
{
    const DiaHeartbeat *heartbeat = self->now.heartbeat;
    return heartbeat ? dia_heartbeat_wall(heartbeat, moment_s(self)) : NULL;
}

DiaViewport *dia_beat_view_viewport(DiaBeatView *self)
{
    return self->now.viewport;
}

static void on_beside(DiaBeatView *self)
{
    arrange(self);
    show_moment(self);
}

static gboolean rearrange(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    arrange(DIA_BEAT_VIEW(widget));
    return G_SOURCE_REMOVE;
}

/* This comes during a layout, which must end before another starts. */
static void on_resize(DiaBeatView *self, int width)
{
    gboolean narrow = width < 3 * LEAST_FIGURE_EMS * dia_drawing_theme(GTK_WIDGET(self)).font_size;
    if (narrow != self->narrow)
        gtk_widget_add_tick_callback(GTK_WIDGET(self), rearrange, NULL, NULL);
    self->narrow = narrow;
}

static void on_scrubbed(DiaBeatView *self, double time_s)
{
    if (self->now.heartbeat)
        dia_transport_scrub(
            self->transport,
            fmod(time_s / dia_circulation_period_s(&self->now.heartbeat->beat.circulation), 1));
}

static void on_corner(DiaBeatView *self, const DiaHit *hit)
{
    g_signal_emit(self, corner_signal, 0, hit);
}

static char *describe_corner(DiaBeatView *self, const DiaHit *hit)
{
    return hit->draggable ? g_strjoin("\n", dia_corner_help(hit->index), hit->text, NULL) : NULL;
}

static void dispose(GObject *object)
{
    DiaBeatView *self = DIA_BEAT_VIEW(object);
    g_clear_pointer(&self->now.heartbeat, dia_heartbeat_unref);
    g_clear_pointer(&self->ghost.heartbeat, dia_heartbeat_unref);
    G_OBJECT_CLASS(dia_beat_view_parent_class)->dispose(object);
}

static void dia_beat_view_class_init(DiaBeatViewClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    moment_signal = dia_signal_new(class, "moment-changed", 0);
    corner_signal = dia_signal_new(class, "corner-dragged", 1, G_TYPE_POINTER);
}

static void add_stage(DiaBeatView *self, Stage *stage)
{
    stage->viewport = g_object_new(DIA_TYPE_VIEWPORT, "vexpand", TRUE, NULL);
    stage->name = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                               (const char *[]){"heading", NULL}, NULL);
    stage->frame = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(stage->frame), GTK_WIDGET(stage->viewport));
    gtk_box_append(GTK_BOX(stage->frame), GTK_WIDGET(stage->name));
    gtk_grid_attach(self->grid, stage->frame, 0, 0, 1, 1);
}

static void add_plots(DiaBeatView *self)
{
    for (int i = 0; i < DIA_MAX_BEAT_FIGURES; i++) {
        self->plots[i] =
            g_object_new(DIA_TYPE_CURSOR_PLOT, "margin-top", 6, "margin-start", 4, "margin-end", 4, NULL);
        gtk_grid_attach(self->grid, GTK_WIDGET(self->plots[i]), 0, 0, 1, 1);
        DiaPlotView *view = dia_cursor_plot_view(self->plots[i]);
        g_signal_connect_swapped(self->plots[i], "scrubbed", G_CALLBACK(on_scrubbed), self);
        g_signal_connect_swapped(view, "drag-update", G_CALLBACK(on_corner), self);
        g_signal_connect_swapped(view, "describe", G_CALLBACK(describe_corner), self);
    }
}

static void dia_beat_view_init(DiaBeatView *self)
{
    self->grid = g_object_new(GTK_TYPE_GRID, "row-homogeneous", TRUE, "column-homogeneous", TRUE, "vexpand",
                              TRUE, NULL);
    add_stage(self, &self->now);
    add_stage(self, &self->ghost);
    dia_viewport_link(self->ghost.viewport, self->now.viewport);
    self->images = ADW_BIN(adw_bin_new());
    gtk_grid_attach(self->grid, GTK_WIDGET(self->images), 0, 0, 1, 1);
    add_plots(self);
    self->transport = g_object_new(DIA_TYPE_TRANSPORT, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->transport), "transport");
    self->beside = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "view-dual-symbolic", "tooltip-text",
                                _("Two Hearts Side by Side"), NULL);
    dia_accessible_name(self->beside, _("Two Hearts Side by Side"));
    gtk_box_append(GTK_BOX(self->transport), GTK_WIDGET(self->beside));
    g_signal_connect_swapped(self->transport, "moved", G_CALLBACK(show_moment), self);
    g_signal_connect_swapped(self->beside, "toggled", G_CALLBACK(on_beside), self);

    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "view");
    GtkWidget *ruler = gtk_drawing_area_new(); /* of no height: a box has no signal for its own size */
    g_signal_connect_swapped(ruler, "resize", G_CALLBACK(on_resize), self);
    gtk_box_append(GTK_BOX(self), ruler);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->grid));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->transport));
    dia_beat_view_set_figures(
        self,
        (const DiaBeatFigure[]){DIA_BEAT_FIGURE_LOOP, DIA_BEAT_FIGURE_PRESSURES, DIA_BEAT_FIGURE_INFLOW}, 3);
}
