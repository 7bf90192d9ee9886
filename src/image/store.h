/* What the writers of images share: from codes back to the values that files hold. */
#pragma once

#include "image/image.h"
#include "image/sample.h"

/* uint8 or int32 for labels, and int16 or float32 for grey, whichever is enough. */
DiaSampleType dia_image_sample_type(const DiaImage *image);

/* Stores every voxel as that type, `stride` samples apart, over zeros. Of the labels that are `wanted` (NULL:
 * all), a voxel gets the highest value that it has. */
void dia_image_store(const DiaImage *image, const gboolean *wanted, DiaSampleType type, gsize stride,
                     guint8 *out);

/* Appends the data in gzip's format. */
void dia_append_gzip(GByteArray *out, const guint8 *data, gsize size);
