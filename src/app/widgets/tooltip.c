#include "app/widgets/tooltip.h"

#define TEXT_KEY "dia-tooltip"

const char *dia_tooltip_get(gpointer widget)
{
    return g_object_get_data(widget, TEXT_KEY);
}

static gboolean on_query(GObject *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
    const char *text = dia_tooltip_get(widget);
    gtk_tooltip_set_text(tooltip, text);
    return text && *text;
}

void dia_tooltip_set(gpointer widget, const char *text)
{
    if (!gtk_widget_get_has_tooltip(widget)) {
        gtk_widget_set_has_tooltip(widget, TRUE);
        g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_query), NULL);
    }
    g_object_set_data_full(widget, TEXT_KEY, g_strdup(text), g_free);
}
