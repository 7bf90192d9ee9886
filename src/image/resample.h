/* New images from old ones. Each keeps its voxels' places in the patient, its codes and its warnings. */
#pragma once

#include "image/image.h"

/* The voxels from `first` up to but without `end`. Outside the image is 0. */
DiaImage *dia_image_crop(const DiaImage *image, const int first[3], const int end[3]);

/* On another grid: the nearest code, or linear grey. Outside the image is 0. */
DiaImage *dia_image_resample(const DiaImage *image, const DiaGrid *grid);

/* One frame of a grey image on a part of a label map's grid. Where the two have the same size but lie apart,
 * a tool has lost the position of one, and they are matched voxel by voxel, with a warning. Fails if they
 * have nothing in common. */
DiaImage *dia_image_underlay(const DiaImage *grey, int frame, const DiaGrid *labels, const DiaGrid *part,
                             GError **error);

/* One map from two files: 1 is whatever `cavity` labels, and 2 whatever else `wall` labels. So `wall` may be
 * all that lies inside the epicardium. */
DiaImage *dia_image_combine(const DiaImage *cavity, const DiaImage *wall, GError **error);

/* Where a whole slice is empty between two that show the same structures, interpolates it and adds a warning.
 * Otherwise a new reference to the same image. */
DiaImage *dia_image_fill_missing_slices(const DiaImage *image);

/* Reads one frame at points in the patient. */
typedef struct {
    const DiaImage *image;
    int frame;
    DiaGridInverse inverse;
} DiaSampler;

DiaSampler dia_sampler(const DiaImage *image, int frame);

/* Of the nearest voxel; 0 outside. */
guint8 dia_sampler_code(const DiaSampler *sampler, DiaVec3 point_mm);

/* Linear between voxels; NaN outside. */
float dia_sampler_grey(const DiaSampler *sampler, DiaVec3 point_mm);
