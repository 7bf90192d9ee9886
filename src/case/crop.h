/* The parts of a case's images that matter: for the slices, and for a file that shows no more of the patient
 * than it must. */
#pragma once

#include "case/case.h"

/* All labels in all frames, with a margin, so that the user can still choose others; their names say only
 * what part they are. */
DiaImage *dia_case_crop_segmentation(const DiaCase *heart);

/* The grey image about the ventricle, or about all labels if none was found, on the segmentation's voxels:
 * under one of its frames, or (−1) under each. */
DiaImage *dia_case_crop_grey(const DiaCase *heart, int frame, GError **error);
