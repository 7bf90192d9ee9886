/* Writes a window's heart to files, off the main loop: the case, the report and the exports. Its actions are
 * "save", "save-as", "report" and "export", which ask for a file, and "save-to" and "export-to", which take a
 * path.
 *
 * It is the row that shows how far an export is. Signal "saved", void (*)(DiaOutputs *, const char *path,
 * gpointer). */
#pragma once

#include "app/document.h"

#include <adwaita.h>

#define DIA_TYPE_OUTPUTS (dia_outputs_get_type())
G_DECLARE_FINAL_TYPE(DiaOutputs, dia_outputs, DIA, OUTPUTS, AdwBin)

/* Call once. */
void dia_outputs_set_document(DiaOutputs *self, DiaDocument *document);

GActionGroup *dia_outputs_actions(DiaOutputs *self);
void dia_outputs_set_enabled(DiaOutputs *self, gboolean enabled);

/* Saves, asking where if need be, and closes the window once that has worked. */
void dia_outputs_save_and_close(DiaOutputs *self);

/* If a case, a report or an export is being written, the window is closed after that, and this is TRUE. */
gboolean dia_outputs_close_after_writing(DiaOutputs *self);

gboolean dia_outputs_is_saving(DiaOutputs *self);
