/* The heart in 3D. It carries its own controls and legend. Where there is no OpenGL it says so and does
 * nothing else.
 *
 * Properties: "cut-away", "fibres", "right-ventricle", "contours", "voxels", "short-axis" and "long-axis"
 * (booleans), and "field" (a DiaField, or −1 for plain). */
#pragma once

#include "scene/scene.h"

#include <gtk/gtk.h>

#define DIA_TYPE_VIEWPORT (dia_viewport_get_type())
G_DECLARE_FINAL_TYPE(DiaViewport, dia_viewport, DIA, VIEWPORT, GtkWidget)

/* Each of these replaces the wall on show, takes a reference, and is cheap enough to call at every move of a
 * slider. A NULL wall shows none. Only a filling has fields; its colours keep one scale up to end-diastole.
 */
void dia_viewport_set_wall(DiaViewport *self, const DiaWall *wall);
void dia_viewport_set_filling(DiaViewport *self, const DiaFilling *filling, double pressure_mmhg);

/* One moment of a beat. End-diastole and peak systole, the extremes, fix the colours' scale. */
void dia_viewport_set_beat(DiaViewport *self, const DiaStateSurface *states, DiaWallLoad now,
                           const DiaWallLoad extremes[2]);

/* The images about the wall: the slice's fit, anchor, grey image and frame, with the planes at its level and
 * turn. NULL for none. */
void dia_viewport_set_patient(DiaViewport *self, const DiaSlice *slice);

/* For two hearts side by side: they share the camera, the switches and the colours' scale, and `self` hides
 * its controls. Call once. */
void dia_viewport_link(DiaViewport *self, DiaViewport *leader);

/* Frames what is on show. The camera otherwise holds still, so that a change of size can be seen: call this
 * when another heart is opened. */
void dia_viewport_reset_camera(DiaViewport *self);

/* What qualifies the wall, such as "Population-typical, not measured", for saved pictures. May be NULL. */
void dia_viewport_set_caveat(DiaViewport *self, const char *caveat);

/* How many there have been. Each follows its change by a frame or two. */
guint dia_viewport_pictures_shown(DiaViewport *self);

void dia_viewport_save(DiaViewport *self, const char *png_path);
