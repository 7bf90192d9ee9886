/* From where the 3D view looks at a scene. */
#pragma once

#include "plot/scene.h"

/* What is in view at zoom 1. All zero until something has been framed. */
typedef struct {
    DiaVec3 centre_mm;
    double radius_mm, reach_mm; /* half the height and half the width, at least */
    double segmentation_z_mm;   /* where its middle was; NaN if there was none */
} DiaFraming;

typedef struct {
    DiaFraming framing;
    double azimuth_rad, elevation_rad, zoom;
} DiaCamera;

/* Into the cut-away, from a little above. */
#define DIA_FIRST_CAMERA                                                                                     \
    ((DiaCamera){.azimuth_rad = DIA_CUT_TOWARD_RAD + 0.2, .elevation_rad = 0.36, .zoom = 1})

/* The first time, frames the scene with room for it to fill. Then it holds still, so that a change of size
 * can be seen, unless the scene outgrows it. The filling and the segmentation may be NULL. */
void dia_framing_update(DiaFraming *framing, const DiaScene *scene, const DiaFilling *filling,
                        const DiaSurface *segmentation);
