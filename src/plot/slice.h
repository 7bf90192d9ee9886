/* A slice through the image, with the contours of its segmentation and of the model. It fills its canvas. */
#pragma once

#include "fit/fit.h"
#include "plot/figure.h"
#include "segmentation/stroke.h"

typedef enum {
    DIA_SLICE_SHORT_AXIS,   /* the septum on the left and anterior up; a stack's own slices, as acquired */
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

/* In mm from the slice's middle, to the right and up. */
typedef struct {
    double x, y;
} DiaSlicePlace;

/* What the user's hand is doing on one slice. All zero is nothing. */
typedef struct {
    double zoom; /* 0 is 1 */
    DiaSlicePlace pan;
    gboolean measured; /* the ruler lies between these */
    DiaSlicePlace ruler[2];
    double cursor_mm; /* the radius of a ring here, if it is not 0 */
    DiaSlicePlace cursor;
} DiaSliceLook;

typedef struct {
    const DiaFit *fit;
    const DiaImage *grey; /* from dia_image_underlay(); may be NULL */
    DiaSliceKind kind;
    int level;                  /* of the short axis, from 0 at the base; it may be one beyond each end */
    double turn_rad;            /* of the long axes, about the wall's own */
    double grey_low, grey_high; /* both 0 for the image's own window */
    gboolean labels;            /* tint the voxels, as is always done without a grey image */
    gboolean hide_outlines;     /* of the segmentation */
    gboolean hide_contours;     /* of the model */
    gboolean misses;            /* where model and image differ, in place of the labels */
    gboolean handles;
    gboolean bare;  /* its title alone, as one of many */
    DiaHit dragged; /* a handle to show at its pointer; all zero for none */

    int frame;               /* of the grey image */
    const char *phase;       /* static, to follow the title; or NULL */
    const DiaFit *anchor;    /* whose planes to show, so that they hold still from frame to frame; or NULL */
    const DiaWall *wall;     /* to draw in place of the fitted one, from the same apex; or NULL */
    const DiaStroke *stroke; /* one that is being drawn; or NULL */
    DiaSliceLook look;
} DiaSlice;

static inline const DiaFit *dia_slice_anchor(const DiaSlice *slice)
{
    return slice->anchor ?: slice->fit;
}

/* For keeping a copy: these take and give back a reference to all that it points at, but for the stroke. */
void dia_slice_hold(const DiaSlice *slice);
void dia_slice_release(const DiaSlice *slice);

int dia_slice_levels(const DiaFit *fit);

/* The level at the middle of the cavity. */
int dia_slice_middle_level(const DiaFit *fit);

/* The previous figure, which may be NULL, lends its pixels if they have not changed. */
DiaFigure *dia_figure_slice(const DiaSlice *slice, const DiaFigure *previous);

/* Every short axis, from base to apex. A hit's panel is its level. */
DiaFigure *dia_figure_mosaic(const DiaSlice *slice);

/* What the slices' colours and lines mean, on as many lines as the canvas has room for. */
DiaFigure *dia_figure_slice_legend(const DiaSlice *slice);

/* The level through a point of a long-axis slice. */
int dia_slice_level_at(const DiaSlice *slice, double x_mm, double y_mm);

/* The level of another fit that shows the same short axis. */
int dia_slice_level_in(const DiaSlice *slice, const DiaFit *other);

DiaVec3 dia_slice_point_mm(const DiaSlice *slice, DiaSlicePlace place);

/* A stroke that starts here, and pushes whatever tissue lies here unless the caller sets another. FALSE on a
 * long axis through thick slices, where there are no voxels to paint. */
gboolean dia_slice_begin_stroke(const DiaSlice *slice, DiaSlicePlace place, double radius_mm,
                                DiaStroke *stroke);

/* Writes what slice->dragged asks for into the settings. */
void dia_slice_correct(const DiaSlice *slice, DiaFitSettings *settings);
