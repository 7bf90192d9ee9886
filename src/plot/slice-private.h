/* What the files that make up a slice share. */
#pragma once

#include "geometry/aha.h"
#include "plot/slice.h"

/* A plane of the patient's space, with x to the right and y up. */
typedef struct {
    DiaVec3 centre_mm, right, up;
    double half_mm;    /* of the view's shorter side, before any zoom */
    double aside_mm;   /* how far to the right of the view's middle it lies, before any zoom */
    gboolean acquired; /* one of a stack's own slices, so breathing's shift is in it */
} DiaSlicePlane;

static inline DiaVec3 dia_slice_point(const DiaSlicePlane *plane, double x_mm, double y_mm)
{
    return dia_vec3_add_scaled(dia_vec3_add_scaled(plane->centre_mm, x_mm, plane->right), y_mm, plane->up);
}

static inline DiaSlicePlace dia_slice_place(const DiaSlicePlane *plane, DiaVec3 point_mm)
{
    DiaVec3 offset = dia_vec3_sub(point_mm, plane->centre_mm);
    return (DiaSlicePlace){dia_vec3_dot(offset, plane->right), dia_vec3_dot(offset, plane->up)};
}

/* slice-plane.c */
DiaSlicePlane dia_slice_plane(const DiaSlice *slice);

/* FALSE if this slice has no such handle. */
gboolean dia_slice_handle(const DiaSlice *slice, const DiaSlicePlane *plane, DiaHandle handle,
                          DiaSlicePlace *place);

/* Where a slice of a stack shows what lies at a point that is `place` slices along it. */
DiaVec3 dia_slice_as_shown(const DiaPlacement *placement, DiaVec3 point_mm, double place, int slice);
double dia_slice_place_in_stack(const DiaPlacement *placement, DiaVec3 point_mm);

/* Square pixels on the plane, which cover an image. */
typedef struct {
    double left_mm, top_mm, pixel_mm;
    int columns, rows;
} DiaSliceRaster;

/* With this many pixels to the image's finest spacing. */
DiaSliceRaster dia_slice_raster(const DiaSlicePlane *plane, const DiaGrid *grid, double per_voxel);

static inline DiaSlicePlace dia_raster_place(const DiaSliceRaster *raster, double column, double row)
{
    return (DiaSlicePlace){raster->left_mm + (column + 0.5) * raster->pixel_mm,
                           raster->top_mm - (row + 0.5) * raster->pixel_mm};
}

/* slice-pixels.c */
typedef struct {
    DiaSliceRaster raster;
    cairo_surface_t *surface; /* NULL for none */
} DiaSlicePixels;

DiaSlicePixels dia_slice_grey_pixels(const DiaSlice *slice, const DiaSlicePlane *plane);
DiaSlicePixels dia_slice_label_pixels(const DiaSlice *slice, const DiaSlicePlane *plane,
                                      const DiaImage *tissue);

/* slice-outlines.c: the segmentation's own contours. */
typedef enum {
    DIA_OUTLINE_RIGHT_VENTRICLE,
    DIA_OUTLINE_EPICARDIUM,
    DIA_OUTLINE_ENDOCARDIUM,
    DIA_OUTLINE_COUNT,
} DiaOutlineKind;

typedef struct {
    gboolean dotted;                   /* a long axis meets thick slices' contours only at points */
    GArray *places[DIA_OUTLINE_COUNT]; /* DiaSlicePlace; a NaN ends each closed line */
} DiaSliceOutlines;

/* In a g_atomic_rc_box, to be released with dia_slice_outlines_unref(). */
DiaSliceOutlines *dia_slice_outlines(const DiaSlice *slice, const DiaSlicePlane *plane,
                                     const DiaImage *tissue);
void dia_slice_outlines_unref(DiaSliceOutlines *outlines);

/* Slices are dark in either theme, as on a scanner's console. */
extern const DiaColour dia_slice_backdrop, dia_slice_contour_colour;
extern const DiaColour dia_tissue_colours[4], dia_miss_colours[3]; /* by DiaTissue and DiaMiss */
extern const DiaColour dia_outline_colours[DIA_OUTLINE_COUNT];

/* slice-marks.c: what is drawn over the picture. */
typedef struct {
    cairo_t *cr;
    const DiaTheme *theme;
    double width, height;
    double x, y, per_mm; /* where the slice's middle is on the canvas, and its scale */
} DiaSlicePen;

static inline void dia_pen_line_to(const DiaSlicePen *pen, DiaSlicePlace place)
{
    cairo_line_to(pen->cr, pen->x + pen->per_mm * place.x, pen->y - pen->per_mm * place.y);
}

/* Strokes the path as the model's contour: dashed, unless it is alone. */
void dia_slice_stroke_contour(cairo_t *cr, const DiaTheme *theme, gboolean alone);

void dia_slice_draw_outlines(const DiaSlicePen *pen, const DiaSliceOutlines *outlines);
void dia_slice_draw_crossings(const DiaSlicePen *pen, const DiaSlice *slice, const DiaSlicePlane *plane);
void dia_slice_draw_handle(const DiaSlicePen *pen, const DiaSlicePlane *plane, DiaHandle handle,
                           DiaSlicePlace place);
void dia_slice_draw_words(const DiaSlicePen *pen, const DiaSlice *slice, const char *title);
void dia_slice_draw_tools(const DiaSlicePen *pen, const DiaSliceLook *look);
