/* From a raster's samples to codes, or to grey values if they are no labels. */
#pragma once

#include "image/raster.h"

typedef struct {
    gpointer data; /* codes, or floats if grey */
    gboolean grey;
    gboolean interpolated; /* grey only because some values lie between the labels */
    int values[DIA_IMAGE_CODES], count;
} DiaVoxels;

/* In the file's order. */
gboolean dia_voxels_read(const DiaRaster *raster, gsize count, DiaVoxels *voxels, GError **error);

/* Takes the data. Whole numbers that vary from voxel to voxel as in an 8-bit scan become grey here. */
DiaImage *dia_voxels_to_image(DiaVoxels *voxels, const DiaGrid *grid, int frames, DiaContent content,
                              GError **error);
