#include "app/scene/viewport.h"

#include "app/saving.h"
#include "app/scene/gl-thread.h"
#include "app/scene/orbit.h"
#include "app/scene/shot.h"
#include "app/widgets/drawing.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/template.h"
#include "app/widgets/worker.h"

#include <adwaita.h>

#define SETTLE_MS 150
#define LIST_EMS 1.8

struct _DiaViewport {
    GtkWidget parent;
    GtkWidget *area, *problem, *legend, *controls;
    GtkDropDown *fields;

    DiaShot shot; /* what is to be seen */
    DiaOrbit orbit;
    DiaWorker *worker; /* NULL without OpenGL */
    GskRenderNode *picture;
    guint pictures_shown;
    DiaColourRange range; /* the picture's */
    gboolean stale;       /* no picture of the shot has been asked for yet */
    guint settle;         /* a timeout, while the picture is jagged */
    DiaViewport *partner; /* which shares its view, or NULL */
};

G_DEFINE_FINAL_TYPE(DiaViewport, dia_viewport, GTK_TYPE_WIDGET)

/* Each DiaShow's property is one more than it. */
#define PROP_FIELD (DIA_SHOW_COUNT + 1)

static const struct {
    const char *name;
    gboolean initially;
} switches[DIA_SHOW_COUNT] = {
    [DIA_SHOW_CUT_AWAY] = {"cut-away", TRUE},
    [DIA_SHOW_FIBRES] = {"fibres"},
    [DIA_SHOW_RIGHT_VENTRICLE] = {"right-ventricle", TRUE},
    [DIA_SHOW_CONTOURS] = {"contours"},
    [DIA_SHOW_VOXELS] = {"voxels"},
    [DIA_SHOW_SHORT_AXIS] = {"short-axis"},
    [DIA_SHOW_LONG_AXIS] = {"long-axis"},
};

static void do_without_opengl(DiaViewport *self, const GError *error)
{
    g_autofree char *text = g_strdup_printf(
        "%s\n%s", _("The 3D view needs OpenGL. Everything else works without it."), error->message);
    gtk_label_set_label(GTK_LABEL(self->problem), text);
    dia_show_if(self->problem, TRUE);
    dia_show_if(self->controls, FALSE);
    dia_show_if(self->area, FALSE);
    dia_worker_close(&self->worker);
}

static void draw_legend(GtkDrawingArea *legend, cairo_t *cr, int width, int height, gpointer data)
{
    DiaTheme theme = dia_drawing_theme(data);
    const DiaColourRange *range = &DIA_VIEWPORT(data)->range;
    if (range->label)
        dia_colour_bar_draw(cr, &theme, range, 0, 0, width);
}

static void show_legend(DiaViewport *self, const DiaColourRange *range)
{
    DiaTheme theme = dia_drawing_theme(GTK_WIDGET(self));
    dia_show_if(self->legend, range->label != NULL);
    /* GTK 4.8 forgets a size request that is made while the widget is hidden. */
    gtk_drawing_area_set_content_width(GTK_DRAWING_AREA(self->legend), DIA_LEGEND_EMS * theme.font_size);
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self->legend), ceil(dia_colour_bar_height(&theme)));
    if (range->label && (range->label != self->range.label || range->low != self->range.low ||
                         range->high != self->range.high)) {
        dia_accessible_name(self->legend, range->label);
        gtk_widget_queue_draw(self->legend);
    }
    self->range = *range;
}

static void ask_for_picture(DiaViewport *self, gboolean jagged);

/* The picture is asked for in the next frame: so once for many changes, and never while it is hidden. */
static void queue_picture(DiaViewport *self)
{
    self->stale = TRUE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* After the user has turned the view, or set a switch. */
static void change_view(gpointer viewport)
{
    DiaViewport *self = viewport;
    queue_picture(self);
    if (!self->partner)
        return;
    DiaShot *theirs = &self->partner->shot;
    DiaFraming framing = theirs->view.camera.framing;
    theirs->view.camera = self->shot.view.camera;
    theirs->view.camera.framing = framing;
    theirs->scene.field = self->shot.scene.field;
    memcpy(theirs->scene.shows, self->shot.scene.shows, sizeof theirs->scene.shows);
    queue_picture(self->partner);
}

/* Partners take whichever scales are wider. */
static void share_scales(DiaViewport *self)
{
    const DiaFraming *own = &self->shot.view.camera.framing;
    const DiaColourRange *range = &self->shot.scene.previous;
    DiaFraming *framing = &self->partner->shot.view.camera.framing;
    DiaColourRange *theirs = &self->partner->shot.scene.previous;
    if (framing->radius_mm && (own->radius_mm > framing->radius_mm || own->reach_mm > framing->reach_mm)) {
        framing->radius_mm = fmax(framing->radius_mm, own->radius_mm);
        framing->reach_mm = fmax(framing->reach_mm, own->reach_mm);
        queue_picture(self->partner);
    }
    if (range->label && range->label == theirs->label &&
        (range->low < theirs->low || range->high > theirs->high)) {
        *theirs =
            dia_colour_range(range->label, fmin(range->low, theirs->low), fmax(range->high, theirs->high));
        queue_picture(self->partner);
    }
}

static void on_settled(gpointer self)
{
    DIA_VIEWPORT(self)->settle = 0;
    ask_for_picture(self, FALSE);
}

static gpointer take_picture(gpointer shot, DiaProgress *progress, GError **error)
{
    return dia_shot_take(shot, error);
}

static void on_picture(gpointer owner, gpointer input, gpointer picture, const GError *error)
{
    DiaViewport *self = owner;
    const DiaShot *taken = input;
    if (error) {
        do_without_opengl(self, error);
        return;
    }
    int scale = gtk_widget_get_scale_factor(owner);
    cairo_surface_set_device_scale(picture, scale, scale);
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    self->picture = dia_drawing_node(owner, picture, (double)taken->view.width / scale,
                                     (double)taken->view.height / scale);
    self->pictures_shown++;
    self->shot.view.camera.framing = taken->view.camera.framing;
    self->shot.scene.previous = taken->scene.previous;
    if (self->partner) {
        share_scales(self);
        share_scales(self->partner);
    }
    show_legend(self, &taken->scene.previous);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (self->stale)
        ask_for_picture(self, dia_gl_is_software());
    else if (taken->view.jagged)
        self->settle = g_timeout_add_once(SETTLE_MS, on_settled, self);
}

/* One at a time, since each starts from the framing and the colours of the last. */
static void ask_for_picture(DiaViewport *self, gboolean jagged)
{
    static const DiaJobKind job = {.work = take_picture,
                                   .done = on_picture,
                                   .free_input = (GDestroyNotify)dia_shot_free,
                                   .free_result = (GDestroyNotify)cairo_surface_destroy};
    if (!self->worker || dia_worker_is_busy(self->worker) || !self->shot.view.width ||
        !self->shot.view.height)
        return;
    g_clear_handle_id(&self->settle, g_source_remove);
    self->stale = FALSE;
    self->shot.view.jagged = jagged;
    self->shot.scene.range_only_grows = self->partner != NULL;
    dia_worker_request(self->worker, &job, dia_shot_copy(&self->shot));
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DiaViewport *self = DIA_VIEWPORT(widget);
    /* The list of fields would cover the base. Partners leave it the same room, to keep one scale. */
    int top = gtk_widget_get_visible(GTK_WIDGET(self->fields)) ? (int)(LIST_EMS * dia_drawing_em(widget)) : 0;
    int width = gtk_widget_get_width(widget), height = MAX(gtk_widget_get_height(widget) - top, 0);
    int scale = gtk_widget_get_scale_factor(widget);
    DiaRendering *view = &self->shot.view;
    DiaTheme theme = dia_drawing_theme(widget);
    theme.font_size *= scale;
    self->stale |= view->width != scale * width || view->height != scale * height ||
                   view->theme.text.red != theme.text.red;
    *view = (DiaRendering){view->camera, scale * width, scale * height, theme};
    if (self->stale)
        ask_for_picture(self, dia_gl_is_software());
    if (self->picture) { /* which is of another size for a moment after a resize */
        graphene_rect_t bounds;
        gsk_render_node_get_bounds(self->picture, &bounds);
        float zoom = (float)height / bounds.size.height;
        gtk_snapshot_save(snapshot);
        gtk_snapshot_translate(snapshot,
                               &GRAPHENE_POINT_INIT(roundf((width - zoom * bounds.size.width) / 2), top));
        gtk_snapshot_scale(snapshot, zoom, zoom);
        gtk_snapshot_append_node(snapshot, self->picture);
        gtk_snapshot_restore(snapshot);
    }
    GTK_WIDGET_CLASS(dia_viewport_parent_class)->snapshot(widget, snapshot);
}

static void show(DiaViewport *self, const DiaSceneRequest *scene)
{
    dia_scene_request_hold(scene);
    dia_scene_request_release(&self->shot.scene);
    self->shot.scene = *scene;
    gboolean solved = scene->subject.filling || scene->subject.states;
    dia_show_if(self->fields, solved);
    for (DiaShow shown = DIA_SHOW_FIBRES; shown < DIA_SHOW_COUNT; shown++) {
        g_autofree char *action = g_strconcat("viewport.", switches[shown].name, NULL);
        gboolean imaged = scene->patient.fit && (shown < DIA_SHOW_SHORT_AXIS || scene->patient.grey);
        gtk_widget_action_set_enabled(GTK_WIDGET(self), action, shown == DIA_SHOW_FIBRES ? solved : imaged);
    }
}

static void show_subject(DiaViewport *self, DiaSubject subject)
{
    DiaSceneRequest scene = self->shot.scene;
    scene.subject = subject;
    show(self, &scene);
    queue_picture(self);
}

void dia_viewport_set_wall(DiaViewport *self, const DiaWall *wall)
{
    show_subject(self, (DiaSubject){.wall = wall});
}

void dia_viewport_set_filling(DiaViewport *self, const DiaFilling *filling, double pressure_mmhg)
{
    const DiaSubject *shown = &self->shot.scene.subject;
    if (!filling || filling != shown->filling || pressure_mmhg != shown->pressure_mmhg)
        show_subject(self, (DiaSubject){.filling = filling, .pressure_mmhg = pressure_mmhg});
}

void dia_viewport_set_beat(DiaViewport *self, const DiaStateSurface *states, DiaWallLoad now,
                           const DiaWallLoad extremes[2])
{
    show_subject(self, (DiaSubject){.states = states, .load = now, .extremes = {extremes[0], extremes[1]}});
}

void dia_viewport_set_patient(DiaViewport *self, const DiaSlice *slice)
{
    DiaSceneRequest scene = self->shot.scene;
    scene.patient = slice ? *slice : (DiaSlice){0};
    if (scene.shows[DIA_SHOW_SHORT_AXIS] || scene.shows[DIA_SHOW_LONG_AXIS] ||
        scene.patient.fit != self->shot.scene.patient.fit)
        queue_picture(self);
    show(self, &scene);
}

void dia_viewport_link(DiaViewport *self, DiaViewport *leader)
{
    self->partner = leader;
    leader->partner = self;
    dia_show_if(self->controls, FALSE);
    change_view(leader);
}

void dia_viewport_reset_camera(DiaViewport *self)
{
    if (self->worker)
        dia_worker_cancel(self->worker); /* or its framing would come back */
    self->shot.view.camera = DIA_FIRST_CAMERA;
    self->shot.scene.previous = (DiaColourRange){0};
    change_view(self);
}

void dia_viewport_set_caveat(DiaViewport *self, const char *caveat)
{
    self->shot.caveat = g_intern_string(caveat);
}

guint dia_viewport_pictures_shown(DiaViewport *self)
{
    return self->pictures_shown;
}

void dia_viewport_save(DiaViewport *self, const char *png_path)
{
    dia_save(self, png_path, (DiaWriteFunc)dia_shot_save, dia_shot_copy(&self->shot),
             (GDestroyNotify)dia_shot_free);
}

static void on_save(GtkWidget *self, const char *action, GVariant *parameter)
{
    g_autofree char *name = g_strconcat(_("Ventricle"), ".png", NULL);
    dia_file_dialog_save(self, _("Save the Figure"), name, DIA_FILE_TYPE(N_("PNG pictures"), "png"),
                         (DiaFileChosen)dia_viewport_save);
}

static void on_reset(GtkWidget *self, const char *action, GVariant *parameter)
{
    dia_viewport_reset_camera(DIA_VIEWPORT(self));
}

static void on_field_chosen(DiaViewport *self)
{
    int field = (int)gtk_drop_down_get_selected(self->fields) - 1;
    if (field != self->shot.scene.field)
        g_object_set(self, "field", field, NULL);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    DiaViewport *self = DIA_VIEWPORT(object);
    if (id == PROP_FIELD) {
        self->shot.scene.field = g_value_get_int(value);
        gtk_drop_down_set_selected(self->fields, self->shot.scene.field + 1);
    } else {
        self->shot.scene.shows[id - 1] = g_value_get_boolean(value);
    }
    change_view(self);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (id == PROP_FIELD)
        g_value_set_int(value, DIA_VIEWPORT(object)->shot.scene.field);
    else
        g_value_set_boolean(value, DIA_VIEWPORT(object)->shot.scene.shows[id - 1]);
}

static void dispose(GObject *object)
{
    DiaViewport *self = DIA_VIEWPORT(object);
    if (self->partner)
        self->partner->partner = NULL;
    self->partner = NULL;
    g_clear_handle_id(&self->settle, g_source_remove);
    dia_worker_close(&self->worker);
    gtk_widget_dispose_template(GTK_WIDGET(self), DIA_TYPE_VIEWPORT);
    dia_scene_request_release(&self->shot.scene);
    self->shot.scene = (DiaSceneRequest){0};
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    G_OBJECT_CLASS(dia_viewport_parent_class)->dispose(object);
}

static void dia_viewport_class_init(DiaViewportClass *class)
{
    GObjectClass *object = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    object->dispose = dispose;
    object->set_property = set_property;
    object->get_property = get_property;
    widget->snapshot = snapshot;
    for (DiaShow shown = 0; shown < DIA_SHOW_COUNT; shown++)
        dia_drawing_install_switch(widget, shown + 1, "viewport", switches[shown].name,
                                   switches[shown].initially);
    g_object_class_install_property(object, PROP_FIELD,
                                    g_param_spec_int("field", NULL, NULL, DIA_NO_FIELD, DIA_FIELD_COUNT - 1,
                                                     DIA_NO_FIELD, G_PARAM_READWRITE));
    gtk_widget_class_install_action(widget, "viewport.reset", NULL, on_reset);
    gtk_widget_class_install_action(widget, "viewport.save", NULL, on_save);
    gtk_widget_class_set_layout_manager_type(widget, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_css_name(widget, "wallview");
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_GROUP);
    dia_template(class, "viewport");
    dia_template_child(class, DiaViewport, area);
    dia_template_child(class, DiaViewport, problem);
    dia_template_child(class, DiaViewport, legend);
    dia_template_child(class, DiaViewport, fields);
    dia_template_child(class, DiaViewport, controls);
}

static void dia_viewport_init(DiaViewport *self)
{
    self->shot = (DiaShot){.scene.field = DIA_NO_FIELD, .view.camera = DIA_FIRST_CAMERA};
    for (DiaShow shown = 0; shown < DIA_SHOW_COUNT; shown++)
        self->shot.scene.shows[shown] = switches[shown].initially;
    gtk_widget_init_template(GTK_WIDGET(self)); /* its menu reads those switches */
    self->orbit = (DiaOrbit){.view = &self->shot.view, .moved = change_view, .owner = self};
    dia_orbit_attach(&self->orbit, self->area);
    g_autoptr(GtkStringList) names = gtk_string_list_new((const char *[]){_("Plain wall"), NULL});
    for (int field = 0; field < DIA_FIELD_COUNT; field++)
        gtk_string_list_append(names, _(dia_fields[field].label));
    gtk_drop_down_set_model(self->fields, G_LIST_MODEL(names));
    g_signal_connect_swapped(self->fields, "notify::selected", G_CALLBACK(on_field_chosen), self);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(queue_picture), self,
                            G_CONNECT_SWAPPED);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->legend), draw_legend, self, NULL);
    dia_accessible_name(self, _("3D view of the ventricle"));
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    g_autoptr(GError) error = NULL;
    if (dia_gl_start(&error))
        self->worker = dia_worker_new(self);
    else
        do_without_opengl(self, error);
}
