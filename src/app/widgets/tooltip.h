/* Tooltips for widgets that come by the dozen. GTK's own setter waits for the display to say where the
 * pointer is. */
#pragma once

#include <gtk/gtk.h>

/* NULL and "" are none. */
void dia_tooltip_set(gpointer widget, const char *text);
const char *dia_tooltip_get(gpointer widget);
