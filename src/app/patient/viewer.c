#include "app/patient/viewer-private.h"

#include "app/widgets/drawing.h"
#include "app/widgets/template.h"

enum {
    PROP_OUTLINES = 1,
    PROP_CONTOURS,
    PROP_LABELS,
    PROP_MISSES,
    PROP_MOSAIC,
    PROP_TOOL,
    PROP_BRUSHING,
};

static const char *const tool_names[] = {"move", "ruler", "brush", "handles"};

G_DEFINE_FINAL_TYPE(DiaViewer, dia_viewer, GTK_TYPE_BOX)

DiaPlotView *dia_viewer_view(DiaViewer *self, DiaView view)
{
    return self->views[view];
}

void dia_viewer_correct(DiaViewer *self, DiaFitSettings *settings)
{
    DiaSlice slice = dia_viewer_slice(self, self->held);
    slice.fit = slice.anchor;
    dia_slice_correct(&slice, settings);
}

static void reset_view(GtkWidget *widget, const char *action, GVariant *parameter)
{
    DiaViewer *self = DIA_VIEWER(widget);
    self->slice.level = self->slice.anchor ? dia_slice_middle_level(self->slice.anchor) : 0;
    self->slice.turn_rad = self->slice.grey_low = self->slice.grey_high = self->turn = 0;
    memset(self->looks, 0, sizeof self->looks);
    dia_viewer_cut(self);
}

/* Returns whether anything changed. */
static gboolean hold(DiaSlice *slice, const DiaFit *anchor, const DiaPicture *picture)
{
    DiaSlice before = *slice;
    DiaPicture shown = anchor && picture ? *picture : (DiaPicture){0};
    slice->anchor = anchor;
    slice->fit = shown.fit;
    slice->grey = shown.grey;
    slice->frame = shown.frame;
    slice->wall = shown.wall;
    slice->phase = shown.phase;
    dia_slice_hold(slice);
    gboolean changed = before.anchor != anchor || before.fit != shown.fit || before.grey != shown.grey ||
                       before.frame != shown.frame || before.wall != shown.wall;
    dia_slice_release(&before);
    return changed;
}

void dia_viewer_reset(DiaViewer *self)
{
    hold(&self->slice, NULL, NULL);
    hold(&self->systole, NULL, NULL);
    g_object_set(self, "tool", tool_names[DIA_TOOL_MOVE], "mosaic", FALSE, NULL);
    reset_view(GTK_WIDGET(self), NULL, NULL);
}

void dia_viewer_show(DiaViewer *self, const DiaFit *diastole, const DiaPicture *now,
                     const DiaPicture *systole)
{
    const DiaFit *anchor = self->slice.anchor;
    gboolean refitted = diastole != anchor;
    /* Each stroke moves the fit a little, and the image must not move under the brush. */
    if (anchor && diastole && self->tool == DIA_TOOL_BRUSH)
        diastole = anchor;
    if (diastole && diastole != anchor)
        self->slice.level =
            anchor ? dia_slice_level_in(&self->slice, diastole) : dia_slice_middle_level(diastole);
    gboolean changed = hold(&self->slice, diastole, now) | hold(&self->systole, diastole, systole);
    if (changed && self->drag != DIA_DRAG_TOOL)
        self->stroke.count = 0;
    if (refitted)
        gtk_widget_queue_draw(self->legend);
    gtk_widget_set_sensitive(GTK_WIDGET(self), diastole != NULL);
    if (changed)
        dia_viewer_cut(self);
}

void dia_viewer_drop_stroke(DiaViewer *self)
{
    if (self->drag != DIA_DRAG_TOOL)
        self->stroke.count = 0;
    dia_viewer_cut(self);
}

static void draw_legend(GtkDrawingArea *legend, cairo_t *cr, int width, int height, gpointer data)
{
    DiaViewer *self = data;
    if (!self->slice.fit)
        return;
    DiaTheme theme = dia_drawing_theme(data);
    g_autoptr(DiaFigure) figure = dia_figure_slice_legend(&self->slice);
    dia_figure_draw(figure, cr, &(DiaCanvas){&theme, width, height});
}

static void choose_tool(DiaViewer *self, const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(tool_names); i++)
        if (g_strcmp0(name, tool_names[i]) == 0)
            self->tool = i;
    self->drag = DIA_DRAG_NONE;
    self->stroke.count = 0;
    for (DiaView view = 0; view < DIA_VIEW_COUNT; view++) {
        self->looks[view].cursor_mm = 0;
        gboolean aims =
            view != DIA_VIEW_MOSAIC && (self->tool == DIA_TOOL_RULER || self->tool == DIA_TOOL_BRUSH);
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self->views[view]), aims ? "crosshair" : NULL);
    }
    g_object_notify(G_OBJECT(self), "brushing");
    if (self->tool != DIA_TOOL_MOVE && self->mosaic)
        g_object_set(self, "mosaic", FALSE, NULL);
}

static gboolean *switch_of(DiaViewer *self, guint id)
{
    gboolean *switches[] = {[PROP_OUTLINES] = &self->slice.hide_outlines,
                            [PROP_CONTOURS] = &self->slice.hide_contours,
                            [PROP_LABELS] = &self->slice.labels,
                            [PROP_MISSES] = &self->slice.misses,
                            [PROP_MOSAIC] = &self->mosaic};
    return switches[id];
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    DiaViewer *self = DIA_VIEWER(object);
    if (id == PROP_TOOL)
        choose_tool(self, g_value_get_string(value));
    else
        *switch_of(self, id) = g_value_get_boolean(value) != (id <= PROP_CONTOURS);
    gtk_widget_queue_draw(self->legend);
    dia_viewer_cut(self);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    DiaViewer *self = DIA_VIEWER(object);
    if (id == PROP_TOOL)
        g_value_set_string(value, tool_names[self->tool]);
    else if (id == PROP_BRUSHING)
        g_value_set_boolean(value, self->tool == DIA_TOOL_BRUSH);
    else
        g_value_set_boolean(value, *switch_of(self, id) != (id <= PROP_CONTOURS));
}

static void dispose(GObject *object)
{
    DiaViewer *self = DIA_VIEWER(object);
    dia_worker_close(&self->worker);
    hold(&self->slice, NULL, NULL);
    hold(&self->systole, NULL, NULL);
    for (DiaView view = 0; view < DIA_VIEW_COUNT; view++)
        g_clear_object(&self->views[view]);
    G_OBJECT_CLASS(dia_viewer_parent_class)->dispose(object);
}

static void dia_viewer_class_init(DiaViewerClass *class)
{
    GObjectClass *object = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    object->dispose = dispose;
    object->set_property = set_property;
    object->get_property = get_property;
    const char *names[] = {[PROP_OUTLINES] = "outlines", "contours", "labels", "misses", "mosaic"};
    for (guint id = PROP_OUTLINES; id <= PROP_MOSAIC; id++)
        dia_drawing_install_switch(widget, id, "slices", names[id], id <= PROP_CONTOURS);
    g_object_class_install_property(
        object, PROP_TOOL, g_param_spec_string("tool", NULL, NULL, tool_names[0], G_PARAM_READWRITE));
    g_object_class_install_property(object, PROP_BRUSHING,
                                    g_param_spec_boolean("brushing", NULL, NULL, FALSE, G_PARAM_READABLE));
    gtk_widget_class_install_property_action(widget, "slices.tool", "tool");
    gtk_widget_class_install_action(widget, "slices.reset", NULL, reset_view);
    dia_signal_new(class, "corrected", 0);
    dia_signal_new(class, "painted", 2, G_TYPE_POINTER, G_TYPE_INT);
    dia_template(class, "viewer");
    dia_template_child(class, DiaViewer, legend);
    dia_template_child(class, DiaViewer, paints);
    dia_template_child(class, DiaViewer, brush_mm);
}

static void dia_viewer_init(DiaViewer *self)
{
    static const char *const views[DIA_VIEW_COUNT][2] = {{"short_axis", N_("Short-axis slice")},
                                                         {"four_chamber", N_("First long-axis slice")},
                                                         {"two_chamber", N_("Second long-axis slice")},
                                                         {"mosaic", N_("All short-axis slices")},
                                                         {"systole", N_("Short-axis slice at end-systole")}};
    gtk_widget_init_template(GTK_WIDGET(self));
    self->worker = dia_worker_new(self);
    for (DiaView view = 0; view < DIA_VIEW_COUNT; view++) {
        self->views[view] = DIA_PLOT_VIEW(g_object_ref_sink(dia_plot_view_new(_(views[view][1]))));
        gtk_widget_set_name(GTK_WIDGET(self->views[view]), views[view][0]);
        g_signal_connect_object(self->views[view], "map", G_CALLBACK(dia_viewer_cut), self,
                                G_CONNECT_SWAPPED | G_CONNECT_AFTER);
        dia_viewer_add_tools(self, view);
    }
    gtk_widget_set_sensitive(GTK_WIDGET(self), FALSE);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->legend), draw_legend, self, NULL);
}
