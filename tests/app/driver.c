#include "driver.h"

#include "app/application.h"
#include "app/widgets/tooltip.h"
#include "app/widgets/worker.h"

#include <dlfcn.h>
#include <string.h>

/* Long enough for a sanitized build on a busy machine. */
#define PATIENCE_SECONDS 90

/* Before the test framework hides the system's folders, where GTK's own schemas and file types are. */
__attribute__((constructor)) static void prepare_environment(void)
{
    g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
    g_setenv("GTK_A11Y", "test", TRUE);
    g_setenv("GIO_USE_VFS", "local", TRUE);
    g_setenv("GSK_RENDERER", "cairo", FALSE);
    g_setenv("GDK_BACKEND", "x11", TRUE);
    g_setenv("ADW_DISABLE_PORTAL", "1", TRUE);
    g_setenv("MESA_SHADER_CACHE_DISABLE", "true", TRUE);
    g_setenv("GSETTINGS_SCHEMA_DIR", "/usr/share/glib-2.0/schemas", TRUE);
    g_content_type_set_mime_dirs((const char *[]){"/usr/share/mime", NULL});
}

#ifdef __SANITIZE_ADDRESS__
/* Mesa unloads a driver after probing it, and what the driver's globals held would then count as lost. */
__attribute__((visibility("default"))) int dlclose(void *library)
{
    return 0;
}

/* GLib drops its first table of quarks on purpose when it outgrows it. The table's stack shows g_malloc()
 * alone, so a suppression would hide every other leak: a pointer to it is kept instead. */
#define FIRST_QUARK_TABLE_BYTES (2048 * sizeof(char *))

void __sanitizer_malloc_hook(const volatile void *block, size_t size);

void __sanitizer_malloc_hook(const volatile void *block, size_t size)
{
    static const volatile void *volatile quark_table;
    if (size == FIRST_QUARK_TABLE_BYTES && !quark_table)
        quark_table = block;
}
#endif

GtkApplication *dia_test_gtk(void)
{
    static GApplication *application;
    if (application)
        return GTK_APPLICATION(application);
    application = G_APPLICATION(dia_application_new());
    g_application_set_flags(application, G_APPLICATION_NON_UNIQUE);
    g_assert_true(g_application_register(application, NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE, NULL);
    gtk_icon_theme_add_search_path(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                   "/usr/share/icons");
    return GTK_APPLICATION(application);
}

void dia_test_turn(gint64 started, const char *awaited)
{
    if (g_get_monotonic_time() - started > PATIENCE_SECONDS * G_TIME_SPAN_SECOND)
        g_error("This never came true: %s", awaited);
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(2000);
}

void dia_test_settle(void)
{
    dia_test_wait_until(dia_jobs_running() == 0 && !g_main_context_pending(NULL));
}

static void set_flag(gboolean *flag)
{
    *flag = TRUE;
}

void dia_test_paint(gpointer widget)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(widget));
    dia_test_wait_until(gtk_widget_get_mapped(window) && gtk_widget_get_width(window) > 0);
    GdkFrameClock *clock = gtk_widget_get_frame_clock(window);
    gboolean painted = FALSE;
    gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(set_flag), &painted);
    gtk_widget_queue_draw(window);
    dia_test_wait_until(painted);
    g_signal_handler_disconnect(clock, handler);
}

GtkWindow *dia_test_show(gpointer widget)
{
    GtkWindow *window = GTK_WINDOW(gtk_window_new());
    GtkWidget *overlay = adw_toast_overlay_new();
    adw_toast_overlay_set_child(ADW_TOAST_OVERLAY(overlay), widget);
    gtk_window_set_child(window, overlay);
    gtk_window_set_default_size(window, 1024, 700);
    gtk_window_present(window);
    dia_test_paint(window);
    return window;
}

void dia_test_close(gpointer widget)
{
    gpointer window = gtk_widget_get_root(widget);
    g_object_add_weak_pointer(window, &window);
    gtk_window_destroy(window);
    dia_test_settle();
    g_assert_null(window);
}

typedef gboolean (*Match)(GtkWidget *widget, gconstpointer data);

static GtkWidget *search(GtkWidget *widget, Match match, gconstpointer data, int *skip)
{
    if (match(widget, data) && (*skip)-- == 0)
        return widget;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        GtkWidget *found = search(child, match, data, skip);
        if (found)
            return found;
    }
    return NULL;
}

static gboolean has_id(GtkWidget *widget, gconstpointer id)
{
    return g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), id) == 0 ||
           g_str_equal(gtk_widget_get_name(widget), id);
}

static gboolean has_type(GtkWidget *widget, gconstpointer type)
{
    return G_TYPE_CHECK_INSTANCE_TYPE(widget, *(const GType *)type);
}

static gboolean has_words(GtkWidget *widget, gconstpointer words)
{
    const char *text = GTK_IS_LABEL(widget)         ? gtk_label_get_text(GTK_LABEL(widget))
                       : GTK_IS_INSCRIPTION(widget) ? gtk_inscription_get_text(GTK_INSCRIPTION(widget))
                                                    : NULL;
    return text && gtk_widget_get_mapped(widget) && strstr(text, words);
}

static gboolean is_label(GtkWidget *widget, gconstpointer text)
{
    return GTK_IS_LABEL(widget) && g_str_equal(gtk_label_get_text(GTK_LABEL(widget)), text);
}

static gboolean is_button(GtkWidget *widget, gconstpointer label)
{
    return GTK_IS_BUTTON(widget) && gtk_widget_get_mapped(widget) &&
           (g_strcmp0(dia_tooltip_get(widget) ?: gtk_widget_get_tooltip_text(widget), label) == 0 ||
            search(widget, is_label, label, &(int){0}));
}

gpointer dia_test_find(gpointer root, const char *id)
{
    GtkWidget *found = search(root, has_id, id, &(int){0});
    if (!found)
        g_error("There is no widget “%s”", id);
    return found;
}

gpointer dia_test_find_type(gpointer root, GType type, int nth)
{
    return search(root, has_type, &type, &nth);
}

gboolean dia_test_shows(gpointer root, const char *words)
{
    return search(root, has_words, words, &(int){0}) != NULL;
}

void dia_test_click(gpointer root, const char *label)
{
    GtkWidget *button = NULL;
    dia_test_wait_until((button = search(root, is_button, label, &(int){0})));
    g_assert_true(gtk_widget_is_sensitive(button));
    g_signal_emit_by_name(button, "clicked");
}

gpointer dia_test_controller(gpointer widget, GType type, int nth)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (G_OBJECT_TYPE(controller) == type && nth-- == 0)
            return controller;
    }
    g_assert_not_reached();
}

void dia_test_press(gpointer widget, int nth, guint key, GdkModifierType state)
{
    gboolean handled = FALSE;
    gtk_widget_grab_focus(widget);
    g_signal_emit_by_name(dia_test_controller(widget, GTK_TYPE_EVENT_CONTROLLER_KEY, nth), "key-pressed", key,
                          0, state, &handled);
    g_assert_true(handled);
}
