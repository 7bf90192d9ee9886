/* The pointer and the keys on a 3D view. Dragging or the arrows turn its camera about the heart, or with
 * Shift pan it; scrolling or + and − zoom; and Home activates "viewport.reset". */
#pragma once

#include "app/scene/renderer.h"

#include <gtk/gtk.h>

typedef struct {
    DiaRendering *view; /* whose camera it moves */
    void (*moved)(gpointer owner);
    gpointer owner;

    GtkWidget *area;
    DiaCamera grabbed;
    gboolean panning; /* rather than turning */
} DiaOrbit;

/* The first three fields must be set, and the orbit must outlive the area. */
void dia_orbit_attach(DiaOrbit *orbit, GtkWidget *area);
