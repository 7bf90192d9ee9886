/* A part of the Patient page. It shows the document of the panel that it stands in, and is refreshed at most
 * once a frame, and only while it is on screen. */
#pragma once

#include "app/document.h"
#include "app/widgets/number-row.h"
#include "app/widgets/parameter-row.h"
#include "app/widgets/template.h"

#define DIA_TYPE_PANEL (dia_panel_get_type())
G_DECLARE_DERIVABLE_TYPE(DiaPanel, dia_panel, DIA, PANEL, AdwBin)

struct _DiaPanelClass {
    AdwBinClass parent;
    /* Once, when the panel learns its document; may be NULL. */
    void (*attached)(DiaPanel *self, DiaDocument *document);
    /* Controls show the inputs, and views show the case, whose results may be a moment older. */
    void (*refresh)(DiaPanel *self, const DiaInputs *inputs, const DiaCase *shown);
    gboolean follows_moment; /* also refresh when the pressure on show changes */
    gboolean follows_frame;  /* and when the frame does: at once, so that all views show the same one */
};

/* For the outermost panel. */
void dia_panel_set_document(gpointer panel, DiaDocument *document);

DiaDocument *dia_panel_document(gpointer panel);
const DiaCase *dia_panel_shown(gpointer panel);
void dia_panel_queue_refresh(gpointer panel);

/* A copy of the current inputs, to change and give to dia_panel_edit(). That ignores whatever controls
 * signal while they are being refreshed. */
DiaInputs dia_panel_inputs(gpointer panel);
void dia_panel_edit(gpointer panel, const DiaInputs *inputs);

/* Ties a number row or a parameter row to a double of DiaInputs, a switch to a gboolean, or a combo row or a
 * drop-down list to an enum. */
#define dia_panel_bind(panel, control, field)                                                                \
    dia_panel_bind_offset(panel, control, G_STRUCT_OFFSET(DiaInputs, field))
void dia_panel_bind_offset(gpointer panel, gpointer control, glong offset);

typedef void (*DiaSliderFunc)(gpointer panel, DiaParameterRow *slider, int index);

/* Appends a slider for each parameter, a drag of which is one step to undo. With `lock_toggled`, they have
 * locks. Either function may be NULL. */
void dia_panel_add_sliders(gpointer panel, GtkBox *box, const DiaParameter *parameters, int count,
                           DiaParameterRow **sliders, DiaSliderFunc moved, DiaSliderFunc lock_toggled);

/* For a list's rows: a flat button that calls `clicked` with the panel and this index. */
GtkWidget *dia_panel_button(gpointer panel, const char *icon, const char *name,
                            void (*clicked)(gpointer panel, int index), int index);

/* Adds or removes rows at the list's end until it has this many. The others keep the keyboard's focus. */
void dia_panel_fill_list(gpointer panel, GtkListBox *list, int count,
                         GtkWidget *(*new_row)(gpointer panel, int index));
