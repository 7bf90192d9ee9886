/* What-ifs on one beating heart: the sliders, the view, and the table of what changed. It wants a page's
 * width.
 */
#pragma once

#include "app/beat/beat-view.h"
#include "case/case.h"

#define DIA_TYPE_BEAT_PANEL (dia_beat_panel_get_type())
G_DECLARE_FINAL_TYPE(DiaBeatPanel, dia_beat_panel, DIA, BEAT_PANEL, GtkBox)

/* Starts again from this heart, or with NULL from a healthy one. The work is done on a thread. */
void dia_beat_panel_set_case(DiaBeatPanel *self, const DiaCase *heart);

/* Shows no heart. */
void dia_beat_panel_clear(DiaBeatPanel *self);

/* Above the sliders. */
void dia_beat_panel_set_header(DiaBeatPanel *self, GtkWidget *header);

DiaBeatView *dia_beat_panel_view(DiaBeatPanel *self);

/* The one on show, or NULL. */
const DiaHeartbeat *dia_beat_panel_heartbeat(DiaBeatPanel *self);

/* As .csv, .pvd or .json, by the suffix. */
void dia_beat_panel_export(DiaBeatPanel *self, const char *path);
