#include "app/beat/cursor-plot.h"

#include "app/widgets/drawing.h"
#include "app/widgets/template.h"
#include "circulation/measure.h"

#define DOT_RADIUS 4.5F /* in the theme's units, like the next */
#define RULE_WIDTH 1.5F

struct _DiaCursorPlot {
    GtkWidget parent;
    DiaPlotView *view;
    DiaBeatFigure kind;
    double time_s, volume_ml, pressure_mmhg;

    gboolean placed; /* the scales are those of the figure, on these axes, at this size of type and widget */
    DiaScale x, y;
    DiaFigure *axes;
    double font_size, width, height;
};

G_DEFINE_FINAL_TYPE(DiaCursorPlot, dia_cursor_plot, GTK_TYPE_WIDGET)

static guint scrubbed_signal;

static gboolean place(DiaCursorPlot *self, const DiaCanvas *canvas)
{
    const DiaFigure *figure = dia_plot_view_get_figure(self->view);
    if (figure &&
        (!self->placed || self->axes != canvas->axes_of || self->font_size != canvas->theme->font_size ||
         self->width != canvas->width || self->height != canvas->height))
        dia_beat_figure_scales(figure, canvas, &self->x, &self->y);
    dia_figure_unref(self->axes);
    self->axes = canvas->axes_of ? dia_figure_ref(canvas->axes_of) : NULL;
    self->font_size = canvas->theme->font_size;
    self->width = canvas->width;
    self->height = canvas->height;
    return self->placed = figure != NULL;
}

/* A zoomed figure shows only a part of the beat. */
static gboolean spans(const DiaCursorPlot *self, const DiaScale *scale, double value)
{
    return !self->axes || (value >= scale->low && value <= scale->high);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DiaCursorPlot *self = DIA_CURSOR_PLOT(widget);
    gtk_widget_snapshot_child(widget, GTK_WIDGET(self->view), snapshot);
    DiaCanvas canvas = dia_plot_view_get_canvas(self->view);
    if (!place(self, &canvas))
        return;
    DiaColour ink = canvas.theme->text;
    GdkRGBA colour = {(float)ink.red, (float)ink.green, (float)ink.blue, 1};
    float unit = (float)dia_theme_unit(canvas.theme);
    if (dia_beat_figures[self->kind].over_time && spans(self, &self->x, self->time_s)) {
        colour.alpha = 0.6F;
        gtk_snapshot_append_color(snapshot, &colour,
                                  &GRAPHENE_RECT_INIT(round(dia_scale_place(&self->x, self->time_s)),
                                                      self->y.to, roundf(RULE_WIDTH * unit),
                                                      self->y.from - self->y.to));
    } else if (self->kind == DIA_BEAT_FIGURE_LOOP && spans(self, &self->x, self->volume_ml) &&
               spans(self, &self->y, self->pressure_mmhg)) {
        float radius = DOT_RADIUS * unit;
        GskRoundedRect dot;
        gsk_rounded_rect_init_from_rect(
            &dot,
            &GRAPHENE_RECT_INIT(dia_scale_place(&self->x, self->volume_ml) - radius,
                                dia_scale_place(&self->y, self->pressure_mmhg) - radius, 2 * radius,
                                2 * radius),
            radius);
        gtk_snapshot_push_rounded_clip(snapshot, &dot);
        gtk_snapshot_append_color(snapshot, &colour, &dot.bounds);
        gtk_snapshot_pop(snapshot);
    }
}

void dia_cursor_plot_show(DiaCursorPlot *self, DiaBeatFigure kind, const DiaBeatPlot *plot)
{
    if (kind != self->kind) {
        g_object_set(self->view, "title", _(dia_beat_figures[kind].title), "name",
                     dia_beat_figures[kind].name, NULL);
        self->kind = kind;
    }
    self->placed = FALSE;
    dia_plot_view_take_figure(self->view, plot ? dia_beat_figures[kind].make(plot) : NULL);
}

void dia_cursor_plot_set_moment(DiaCursorPlot *self, const DiaBeat *beat, double time_s)
{
    self->time_s = time_s;
    self->volume_ml = dia_beat_at(beat, beat->volume_ml, time_s);
    self->pressure_mmhg = dia_beat_at(beat, beat->pressure_mmhg, time_s);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

DiaPlotView *dia_cursor_plot_view(DiaCursorPlot *self)
{
    return self->view;
}

static void on_pointer(DiaCursorPlot *self, double unused_x, double unused_y, GtkGesture *gesture)
{
    double x = 0, y = 0;
    if (self->placed && dia_beat_figures[self->kind].over_time &&
        gtk_gesture_get_point(gesture, NULL, &x, &y) && y >= self->y.to)
        g_signal_emit(self, scrubbed_signal, 0, fmax(dia_scale_value(&self->x, x), 0));
}

static void dispose(GObject *object)
{
    dia_drawing_unparent_children(object);
    g_clear_pointer(&DIA_CURSOR_PLOT(object)->axes, dia_figure_unref);
    G_OBJECT_CLASS(dia_cursor_plot_parent_class)->dispose(object);
}

static void dia_cursor_plot_class_init(DiaCursorPlotClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(class), GTK_TYPE_BIN_LAYOUT);
    scrubbed_signal = dia_signal_new(class, "scrubbed", 1, G_TYPE_DOUBLE);
}

static void dia_cursor_plot_init(DiaCursorPlot *self)
{
    self->view = DIA_PLOT_VIEW(dia_plot_view_new(_(dia_beat_figures[self->kind].title)));
    gtk_widget_set_name(GTK_WIDGET(self->view), dia_beat_figures[self->kind].name);
    gtk_widget_set_parent(GTK_WIDGET(self->view), GTK_WIDGET(self));
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_pointer), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_pointer), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
}
