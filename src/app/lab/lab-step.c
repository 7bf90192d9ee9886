#include "app/lab/lab-step.h"

#include "app/scene/viewport.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/progress-row.h"
#include "app/widgets/template.h"

guint dia_lab_step_class_init(GtkWidgetClass *class, const char *name)
{
    g_type_ensure(DIA_TYPE_PLOT_VIEW);
    g_type_ensure(DIA_TYPE_PROGRESS_ROW);
    g_type_ensure(DIA_TYPE_VIEWPORT);
    g_autofree char *path = g_strdup_printf(DIA_RESOURCES "lab-%s.ui", name);
    gtk_widget_class_set_template_from_resource(class, path);
    return dia_signal_new(class, "changed", 0);
}

void dia_lab_say(GtkLabel *status, const char *text)
{
    dia_show_text(status, text);
    gtk_widget_remove_css_class(GTK_WIDGET(status), "error");
}

void dia_lab_complain(GtkLabel *status, const GError *error)
{
    g_autofree char *text = g_utf8_make_valid(error->message, -1);
    dia_lab_say(status, text);
    gtk_widget_add_css_class(GTK_WIDGET(status), "error");
}

gboolean dia_lab_redraw_due(gint64 *last)
{
    gint64 now = g_get_monotonic_time();
    if (now - *last < G_USEC_PER_SEC / 10)
        return FALSE;
    *last = now;
    return TRUE;
}
