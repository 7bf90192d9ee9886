/* The order of a raster's axes. */
#pragma once

#include "image/image.h"

/* The voxels of an array with these sizes and strides, in elements of `element` bytes, in the order of an
 * image's: [layer][frame][k][j][i], where i has the first size. */
gpointer dia_gather(const void *voxels, gsize element, const gsize size[5], const gsize stride[5],
                    GError **error);

/* Where a header does not say what its fourth axis is: the image with time last, or with one label for each
 * frame if the frames are really segments. `fourth_spacing_mm` is the header's. */
DiaImage *dia_image_settle_axes(const DiaImage *image, double fourth_spacing_mm, GError **error);
