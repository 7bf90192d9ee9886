/* The files opened last. Their names may be patients', so the list is our own, which only we show. */
#pragma once

#include <gtk/gtk.h>

void dia_recent_add(const char *path);
void dia_recent_clear(void);

/* Reads the list into the menu that all windows share: items for win.open-path, and one for win.clear-recent.
 */
GMenuModel *dia_recent_menu(void);
