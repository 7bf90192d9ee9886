#include "app/widgets/plot-view.h"

#include "app/widgets/drawing.h"
#include "app/widgets/figure-menu.h"
#include "app/widgets/plot-tooltip.h"
#include "app/widgets/template.h"
#include "plot/chart.h"

#define DRAG_THRESHOLD 3 /* pixels */
#define KEY_STEP 4
#define ZOOM_STEP 1.25

struct _DiaPlotView {
    GtkWidget parent;
    GtkWidget *placeholder, *menu;
    char *title;
    DiaFigure *figure;

    GskRenderNode *drawn;          /* the figure, kept while only the tooltip changes */
    int drawn_width, drawn_height; /* in the screen's pixels */
    DiaTheme theme;

    DiaHit shown; /* by pointer or keyboard */
    gssize mark;  /* the keyboard's; −1 for none */
    DiaHit grabbed;
    DiaFigure *held; /* during a drag, the figure that it began on */
    DiaFigure *axes; /* while it is zoomed */
    double zoom_steps, pointer_x, pointer_y, panned_x, panned_y;
};

G_DEFINE_FINAL_TYPE(DiaPlotView, dia_plot_view, GTK_TYPE_WIDGET)

enum {
    ACTIVATED,
    DRAG_BEGIN,
    DRAG_UPDATE,
    DRAG_END,
    DESCRIBE,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

enum {
    PROP_TITLE = 1,
    PROP_PLACEHOLDER
};

DiaCanvas dia_plot_view_get_canvas(DiaPlotView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    DiaTheme theme = dia_drawing_theme(widget);
    if (theme.font_size != self->theme.font_size || theme.font_family != self->theme.font_family ||
        theme.text.red != self->theme.text.red)
        g_clear_pointer(&self->drawn, gsk_render_node_unref);
    self->theme = theme;
    return (DiaCanvas){&self->theme, gtk_widget_get_width(widget), gtk_widget_get_height(widget),
                       self->axes ?: self->held};
}

static void draw(DiaPlotView *self, const DiaCanvas *canvas, int scale)
{
    self->drawn_width = (int)canvas->width * scale;
    self->drawn_height = (int)canvas->height * scale;
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, self->drawn_width, self->drawn_height);
    cairo_surface_set_device_scale(image, scale, scale);
    cairo_t *cr = cairo_create(image);
    dia_figure_draw(self->figure, cr, canvas);
    cairo_destroy(cr);
    self->drawn = dia_drawing_node(GTK_WIDGET(self), image, canvas->width, canvas->height);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DiaPlotView *self = DIA_PLOT_VIEW(widget);
    DiaCanvas canvas = dia_plot_view_get_canvas(self);
    int scale = gtk_widget_get_scale_factor(widget);
    if (self->drawn_width != canvas.width * scale || self->drawn_height != canvas.height * scale)
        g_clear_pointer(&self->drawn, gsk_render_node_unref);
    if (self->figure && canvas.width > 0 && canvas.height > 0) {
        if (!self->drawn)
            draw(self, &canvas, scale);
        gtk_snapshot_append_node(snapshot, self->drawn);
        if (self->shown.found && *self->shown.text && !self->held)
            dia_plot_tooltip_snapshot(&self->shown, snapshot, &canvas);
    }
    GTK_WIDGET_CLASS(dia_plot_view_parent_class)->snapshot(widget, snapshot);
}

static void show_hit(DiaPlotView *self, DiaHit hit)
{
    g_autofree char *text = NULL;
    if (hit.found)
        g_signal_emit(self, signals[DESCRIBE], 0, &hit, &text);
    if (text)
        dia_hit_describe(&hit, "%s", text);
    if (*hit.text || *self->shown.text)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    if (hit.draggable != self->shown.draggable)
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), hit.draggable ? "grab" : NULL);
    self->shown = hit;
}

static DiaHit probe(DiaPlotView *self, double x, double y)
{
    DiaCanvas canvas = dia_plot_view_get_canvas(self);
    return self->figure ? dia_figure_probe(self->figure, &canvas, x, y) : (DiaHit){0};
}

static void show_mark(DiaPlotView *self, gssize mark)
{
    DiaCanvas canvas = dia_plot_view_get_canvas(self);
    self->mark = self->figure ? MIN(mark, (gssize)dia_figure_mark_count(self->figure) - 1) : -1;
    show_hit(self, self->mark >= 0 ? dia_figure_mark(self->figure, &canvas, self->mark) : (DiaHit){0});
    const char *whole = self->figure ? dia_figure_description(self->figure)
                                     : gtk_label_get_text(GTK_LABEL(self->placeholder));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   self->shown.found ? self->shown.text : whole, -1);
}

static void redraw(DiaPlotView *self)
{
    g_clear_pointer(&self->drawn, gsk_render_node_unref);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void reset_zoom(DiaPlotView *self)
{
    g_clear_pointer(&self->axes, dia_figure_unref);
    redraw(self);
}

/* About the pointer. Zooming out ends at the whole chart. */
static gboolean zoom(DiaPlotView *self, double steps, double dx, double dy)
{
    DiaCanvas canvas = dia_plot_view_get_canvas(self);
    DiaFigure *axes = self->figure ? dia_chart_zoom(self->figure, &canvas, pow(ZOOM_STEP, steps),
                                                    self->pointer_x, self->pointer_y, dx, dy)
                                   : NULL;
    if (!axes)
        return GDK_EVENT_PROPAGATE;
    self->zoom_steps = self->axes ? self->zoom_steps + steps : steps;
    reset_zoom(self);
    self->axes = axes;
    if (self->zoom_steps <= 0)
        reset_zoom(self);
    show_mark(self, self->mark);
    return GDK_EVENT_STOP;
}

static gboolean on_scroll(DiaPlotView *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
    return gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll)) & GDK_CONTROL_MASK &&
           zoom(self, -dia_drawing_scroll_steps(scroll, dy), 0, 0);
}

static void on_motion(DiaPlotView *self, double x, double y)
{
    self->pointer_x = x;
    self->pointer_y = y;
    if (self->held)
        return;
    self->mark = -1;
    show_hit(self, probe(self, x, y));
}

static void on_leave(DiaPlotView *self)
{
    if (!self->held)
        show_mark(self, -1);
}

static void drag_by(DiaPlotView *self, double dx, double dy)
{
    if (!self->held) {
        self->held = dia_figure_ref(self->figure);
        self->grabbed.pointer_x = self->grabbed.x;
        self->grabbed.pointer_y = self->grabbed.y;
        g_signal_emit(self, signals[DRAG_BEGIN], 0, &self->grabbed);
    }
    DiaCanvas canvas = dia_plot_view_get_canvas(self);
    DiaHit now = dia_figure_probe(self->figure ?: self->held, &canvas,
                                  CLAMP(self->grabbed.canvas_x + dx, 0, canvas.width),
                                  CLAMP(self->grabbed.canvas_y + dy, 0, canvas.height));
    self->grabbed.pointer_x = now.pointer_x;
    self->grabbed.pointer_y = now.pointer_y;
    g_signal_emit(self, signals[DRAG_UPDATE], 0, &self->grabbed);
}

static void drop(DiaPlotView *self)
{
    g_clear_pointer(&self->held, dia_figure_unref);
    redraw(self);
    g_signal_emit(self, signals[DRAG_END], 0, &self->grabbed);
}

static void on_press(DiaPlotView *self, double x, double y)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    gboolean on_menu = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET(self);
    self->panned_x = self->panned_y = 0;
    self->grabbed = on_menu ? (DiaHit){0} : probe(self, x, y);
}

static void on_drag(DiaPlotView *self, double dx, double dy, GtkGesture *gesture)
{
    if (self->axes && !self->grabbed.draggable) {
        zoom(self, 0, dx - self->panned_x, dy - self->panned_y);
        self->panned_x = dx;
        self->panned_y = dy;
    }
    if (!self->figure || !self->grabbed.draggable || (!self->held && hypot(dx, dy) < DRAG_THRESHOLD))
        return;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    drag_by(self, dx, dy);
}

static void on_release(DiaPlotView *self, double dx, double dy)
{
    if (self->held) {
        drop(self);
        show_mark(self, -1);
    } else if (self->grabbed.found && hypot(dx, dy) < DRAG_THRESHOLD) {
        g_signal_emit(self, signals[ACTIVATED], 0, &self->grabbed);
    }
}

static void open_menu(DiaPlotView *self)
{
    if (self->figure)
        gtk_menu_button_popup(GTK_MENU_BUTTON(self->menu));
}

static gboolean on_key(DiaPlotView *self, guint key, guint code, GdkModifierType state)
{
    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    gssize count = self->figure ? (gssize)dia_figure_mark_count(self->figure) : 0;
    gboolean shift = state & GDK_SHIFT_MASK;
    if (!gtk_widget_is_focus(GTK_WIDGET(self)) || state & (GDK_CONTROL_MASK | GDK_ALT_MASK) || self->held)
        return GDK_EVENT_PROPAGATE;
    if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && shift)) {
        open_menu(self);
    } else if (shift && (dx || dy) && self->shown.draggable) {
        self->grabbed = self->shown;
        drag_by(self, KEY_STEP * dx, KEY_STEP * dy);
        drop(self);
    } else if (shift && (dx || dy) && self->axes) {
        zoom(self, 0, 4 * KEY_STEP * dx, 4 * KEY_STEP * dy);
    } else if (dia_drawing_zoom_key(key)) {
        self->pointer_x =
            self->shown.found ? self->shown.canvas_x : gtk_widget_get_width(GTK_WIDGET(self)) / 2.0;
        self->pointer_y =
            self->shown.found ? self->shown.canvas_y : gtk_widget_get_height(GTK_WIDGET(self)) / 2.0;
        return zoom(self, dia_drawing_zoom_key(key), 0, 0);
    } else if (key == GDK_KEY_0 && self->axes) {
        reset_zoom(self);
    } else if (dx && count) {
        show_mark(self, self->mark < 0 ? (dx > 0 ? 0 : count - 1) : (self->mark + dx + count) % count);
    } else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space) &&
               self->shown.found) {
        DiaHit hit = self->shown;
        g_signal_emit(self, signals[ACTIVATED], 0, &hit);
    } else {
        return GDK_EVENT_PROPAGATE;
    }
    return GDK_EVENT_STOP;
}

GtkWidget *dia_plot_view_new(const char *title)
{
    return g_object_new(DIA_TYPE_PLOT_VIEW, "title", title, NULL);
}

void dia_plot_view_set_figure(DiaPlotView *self, const DiaFigure *figure)
{
    DiaFigure *previous = self->figure;
    self->figure = figure ? dia_figure_ref(figure) : NULL;
    /* Another kind of chart has other axes. */
    if (!figure || !previous || !dia_charts_alike(figure, previous))
        g_clear_pointer(&self->axes, dia_figure_unref);
    dia_figure_unref(previous);
    redraw(self);
    gtk_widget_set_visible(self->placeholder, !figure);
    gtk_widget_set_visible(self->menu, figure != NULL);
    if (!self->held)
        show_mark(self, self->mark);
}

void dia_plot_view_take_figure(DiaPlotView *self, DiaFigure *figure)
{
    dia_plot_view_set_figure(self, figure);
    dia_figure_unref(figure);
}

const DiaFigure *dia_plot_view_get_figure(DiaPlotView *self)
{
    return self->figure;
}

void dia_plot_view_set_placeholder(DiaPlotView *self, const char *text)
{
    gtk_label_set_label(GTK_LABEL(self->placeholder), text ?: "");
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    DiaPlotView *self = DIA_PLOT_VIEW(object);
    if (id == PROP_PLACEHOLDER) {
        dia_plot_view_set_placeholder(self, g_value_get_string(value));
        return;
    }
    g_free(self->title);
    self->title = g_value_dup_string(value);
    dia_accessible_name(self, self->title ?: "");
}

static void dispose(GObject *object)
{
    DiaPlotView *self = DIA_PLOT_VIEW(object);
    dia_drawing_unparent_children(self);
    g_clear_pointer(&self->title, g_free);
    g_clear_pointer(&self->figure, dia_figure_unref);
    g_clear_pointer(&self->held, dia_figure_unref);
    g_clear_pointer(&self->axes, dia_figure_unref);
    g_clear_pointer(&self->drawn, gsk_render_node_unref);
    G_OBJECT_CLASS(dia_plot_view_parent_class)->dispose(object);
}

void dia_plot_view_save(DiaPlotView *self, const char *path)
{
    dia_figure_menu_write(GTK_WIDGET(self), self->figure, path);
}

static void on_save(GtkWidget *self, const char *action, GVariant *suffix)
{
    dia_figure_menu_ask(self, DIA_PLOT_VIEW(self)->title, g_variant_get_string(suffix, NULL),
                        (DiaFileChosen)dia_plot_view_save);
}

static void dia_plot_view_class_init(DiaPlotViewClass *class)
{
    GObjectClass *object = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    object->dispose = dispose;
    object->set_property = set_property;
    widget->snapshot = snapshot;
    g_object_class_install_property(object, PROP_TITLE,
                                    g_param_spec_string("title", NULL, NULL, NULL, G_PARAM_WRITABLE));
    g_object_class_install_property(object, PROP_PLACEHOLDER,
                                    g_param_spec_string("placeholder", NULL, NULL, NULL, G_PARAM_WRITABLE));
    signals[ACTIVATED] = dia_signal_new(class, "activated", 1, G_TYPE_POINTER);
    signals[DRAG_BEGIN] = dia_signal_new(class, "drag-begin", 1, G_TYPE_POINTER);
    signals[DRAG_UPDATE] = dia_signal_new(class, "drag-update", 1, G_TYPE_POINTER);
    signals[DRAG_END] = dia_signal_new(class, "drag-end", 1, G_TYPE_POINTER);
    signals[DESCRIBE] =
        g_signal_new("describe", DIA_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_first_wins,
                     NULL, NULL, G_TYPE_STRING, 1, G_TYPE_POINTER);
    gtk_widget_class_install_action(widget, "figure.save", "s", on_save);
    gtk_widget_class_set_layout_manager_type(widget, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_css_name(widget, "plotview");
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_IMG);
}

static void add_controllers(DiaPlotView *self)
{
    gpointer motion = gtk_event_controller_motion_new(), drag = gtk_gesture_drag_new();
    gpointer secondary = gtk_gesture_click_new(), keys = gtk_event_controller_key_new();
    gpointer focus = gtk_event_controller_focus_new();
    gpointer scroll = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
    gtk_gesture_single_set_button(secondary, GDK_BUTTON_SECONDARY);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_press), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_release), self);
    g_signal_connect_swapped(secondary, "released", G_CALLBACK(open_menu), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gpointer controllers[] = {motion, drag, secondary, keys, focus, scroll};
    for (gsize i = 0; i < G_N_ELEMENTS(controllers); i++)
        gtk_widget_add_controller(GTK_WIDGET(self), controllers[i]);
}

static void dia_plot_view_init(DiaPlotView *self)
{
    self->mark = -1;
    self->placeholder =
        g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER, "max-width-chars", 30,
                     "can-target", FALSE, "margin-start", 12, "margin-end", 12, NULL);
    gtk_widget_add_css_class(self->placeholder, "dim-label");
    gtk_widget_set_parent(self->placeholder, GTK_WIDGET(self));
    self->menu = dia_figure_menu_new();
    gtk_widget_set_visible(self->menu, FALSE);
    gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    add_controllers(self);
}
