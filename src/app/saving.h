/* Writes figures, tables and the like off the main loop, and says in a toast how it went. A save outlives its
 * window, and the program waits for it before it ends. */
#pragma once

#include <gtk/gtk.h>

typedef gboolean (*DiaWriteFunc)(gpointer data, const char *path, GError **error);

/* Takes the data, which must not point at any widget. */
void dia_save(gpointer widget, const char *path, DiaWriteFunc write, gpointer data, GDestroyNotify free_data);

void dia_toast_saved(gpointer widget, const char *path);
