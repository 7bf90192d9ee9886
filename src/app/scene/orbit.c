#include "app/scene/orbit.h"

#include "app/widgets/drawing.h"

#define RADIANS_PER_PIXEL 0.008
#define KEY_STEP 15 /* as if so many pixels */
#define ZOOM_STEP 1.12
#define LEAST_ZOOM 0.3
#define MOST_ZOOM 8

static void grab(DiaOrbit *orbit, GdkModifierType keys)
{
    orbit->panning = (keys & GDK_SHIFT_MASK) != 0;
    orbit->grabbed = orbit->view->camera;
}

static void on_press(DiaOrbit *orbit, double x, double y, GtkEventController *gesture)
{
    gtk_widget_grab_focus(orbit->area);
    grab(orbit, gtk_event_controller_get_current_event_state(gesture));
}

static DiaVec3 panned_mm(const DiaOrbit *orbit, double dx, double dy)
{
    DiaVec3 eye[3];
    dia_camera_axes(&orbit->grabbed, eye);
    double per_mm = dia_camera_pixels_per_mm(&orbit->grabbed, orbit->view->width, orbit->view->height) /
                    gtk_widget_get_scale_factor(orbit->area);
    return dia_vec3_add_scaled(dia_vec3_add_scaled(orbit->grabbed.pan_mm, -dx / per_mm, eye[0]), dy / per_mm,
                               eye[1]);
}

static void drag(DiaOrbit *orbit, double dx, double dy)
{
    DiaCamera *camera = &orbit->view->camera;
    if (orbit->panning) {
        camera->pan_mm = panned_mm(orbit, dx, dy);
    } else {
        camera->azimuth_rad = orbit->grabbed.azimuth_rad - RADIANS_PER_PIXEL * dx;
        camera->elevation_rad =
            CLAMP(orbit->grabbed.elevation_rad + RADIANS_PER_PIXEL * dy, -G_PI / 2, G_PI / 2);
    }
    orbit->moved(orbit->owner);
}

static void zoom(DiaOrbit *orbit, double steps)
{
    DiaCamera *camera = &orbit->view->camera;
    camera->zoom = CLAMP(camera->zoom * pow(ZOOM_STEP, steps), LEAST_ZOOM, MOST_ZOOM);
    orbit->moved(orbit->owner);
}

static gboolean on_scroll(DiaOrbit *orbit, double dx, double dy, GtkEventControllerScroll *controller)
{
    zoom(orbit, -dia_drawing_scroll_steps(controller, dy));
    return GDK_EVENT_STOP;
}

static gboolean on_key(DiaOrbit *orbit, guint key, guint code, GdkModifierType state)
{
    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return GDK_EVENT_PROPAGATE;
    if (dx || dy) {
        grab(orbit, state);
        drag(orbit, KEY_STEP * dx, KEY_STEP * dy);
    } else if (dia_drawing_zoom_key(key)) {
        zoom(orbit, dia_drawing_zoom_key(key));
    } else {
        return key == GDK_KEY_Home && gtk_widget_activate_action(orbit->area, "viewport.reset", NULL);
    }
    return GDK_EVENT_STOP;
}

void dia_orbit_attach(DiaOrbit *orbit, GtkWidget *area)
{
    gpointer gesture = gtk_gesture_drag_new(), keys = gtk_event_controller_key_new();
    gpointer scroll = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    orbit->area = area;
    g_signal_connect_swapped(gesture, "drag-begin", G_CALLBACK(on_press), orbit);
    g_signal_connect_swapped(gesture, "drag-update", G_CALLBACK(drag), orbit);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), orbit);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), orbit);
    gtk_widget_add_controller(area, gesture);
    gtk_widget_add_controller(area, scroll);
    gtk_widget_add_controller(area, keys);
}
