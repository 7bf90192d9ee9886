/* What the readers of contours share. */
#pragma once

#include "contours/contours.h"
#include "image/painter.h"
#include "image/reader.h"

/* One label map with a frame for each that is drawn. Of ventricles, 1 is the cavity, 2 the wall and 3 the
 * right ventricle, and `segments` is NULL. Otherwise the regions count the segments from 1. */
DiaImage *dia_image_from_contours(const DiaContours *contours, const DiaSegments *segments,
                                  DiaAcquisition timing, GError **error);

typedef struct {
    DiaRegion region; /* 0 for what is not used */
    gboolean long_axis;
    gboolean septum; /* the right ventricle's side of it, which is the left one's epicardium too */
} DiaContourName;

/* By biv-me's name or cvi42's. */
DiaContourName dia_contour_named(DiaText name);
