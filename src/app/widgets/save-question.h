/* Asks whether to save what closing a window would lose. */
#pragma once

#include <adwaita.h>

/* Calls `answered` with the owner, a widget, and "save", "discard" or "close". Does nothing while the window
 * waits for another such answer. */
void dia_save_question_ask(gpointer owner, const char *heading, const char *body, GCallback answered);
