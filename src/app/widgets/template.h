/* Short forms for a widget whose children are laid out in ui/NAME.ui. */
#pragma once

#include "base/i18n.h"

#include <adwaita.h>

#define DIA_RESOURCES "/org/diastole/Diastole/"

#define dia_template(class, name)                                                                            \
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), DIA_RESOURCES name ".ui")
#define dia_template_child(class, Type, id)                                                                  \
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), Type, id)
#define dia_template_callback(class, function)                                                               \
    gtk_widget_class_bind_template_callback(GTK_WIDGET_CLASS(class), function)

/* A signal that returns nothing. The number of its arguments follows, and then their types. */
#define dia_signal_new(class, name, ...)                                                                     \
    g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,        \
                 __VA_ARGS__)

/* The name that screen readers speak. */
static inline void dia_accessible_name(gpointer widget, const char *name)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static inline void dia_show_if(gpointer widget, gboolean visible)
{
    gtk_widget_set_visible(widget, visible);
}

/* NULL and "" hide the label. */
static inline void dia_show_text(GtkLabel *label, const char *text)
{
    gtk_label_set_label(label, text ?: "");
    dia_show_if(label, text && *text);
}

static inline void dia_empty_grid(GtkGrid *grid)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(grid)));)
        gtk_grid_remove(grid, child);
}

static inline void dia_style_if(gpointer widget, const char *css_class, gboolean applies)
{
    if (applies)
        gtk_widget_add_css_class(widget, css_class);
    else
        gtk_widget_remove_css_class(widget, css_class);
}

/* A row's "title" or "subtitle". libadwaita would lay the row out again even for the same text. */
static inline void dia_row_set_text(gpointer row, const char *property, const char *text)
{
    g_autofree char *before = NULL;
    g_object_get(row, property, &before, NULL);
    if (g_strcmp0(before, text) != 0)
        g_object_set(row, property, text, NULL);
}
