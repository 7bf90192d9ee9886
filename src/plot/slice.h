/* A slice through the image, with its labels and the model's contours. */
#pragma once

#include "fit/fit.h"
#include "geometry/surface.h"
#include "plot/figure.h"

typedef enum {
    DIA_SLICE_SHORT_AXIS, /* seen from the apex, the septum on the left; a stack's own slices, as acquired */
    DIA_SLICE_FOUR_CHAMBER, /* the long axis through the septum, with the slices aligned */
    DIA_SLICE_TWO_CHAMBER,  /* the long axis at right angles to that */
    DIA_SLICE_COUNT,
} DiaSliceKind;

/* What the user can drag: the id of a DiaHit, whose x and y are mm on the slice. */
typedef enum {
    DIA_HANDLE_NONE,
    DIA_HANDLE_BASE,
    DIA_HANDLE_APEX,
    DIA_HANDLE_SHIFT,
    DIA_HANDLE_SEPTUM,
} DiaHandle;

typedef struct {
    const DiaFit *fit;
    const DiaImage *grey; /* one frame, from dia_image_underlay(); may be NULL */
    DiaSliceKind kind;
    int level;                  /* of the short axis, from 0 at the base; marked on the long axes */
    double turn_rad;            /* of the long axes, about the wall's own */
    double grey_low, grey_high; /* both 0 for the image's own window */
    gboolean hide_labels, hide_contours;
    gboolean misses; /* where model and image differ, in place of the labels */
    gboolean handles;
    DiaHit dragged; /* a handle to show at its pointer; all zero for none */
} DiaSlice;

int dia_slice_levels(const DiaFit *fit);

/* The level at the middle of the cavity. */
int dia_slice_middle_level(const DiaFit *fit);

/* The previous figure, which may be NULL, lends its pixels if they have not changed. */
DiaFigure *dia_figure_slice(const DiaSlice *slice, const DiaFigure *previous);

/* What the slices' colours and lines mean, on as many lines as the canvas has room for. */
DiaFigure *dia_figure_slice_legend(const DiaSlice *slice);

/* The level through a point of a long-axis slice. */
int dia_slice_level_at(const DiaSlice *slice, double x_mm, double y_mm);

/* Writes what slice->dragged asks for into the settings. */
void dia_slice_correct(const DiaSlice *slice, DiaFitSettings *settings);

/* The labelled wall as voxels in the wall's frame, with the slices aligned, for the 3D view.  */
DiaSurface *dia_ventricle_voxel_surface(const DiaVentricle *ventricle, const DiaPlacement *placement);
