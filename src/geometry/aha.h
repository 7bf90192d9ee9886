/* The 17 segments of Cerqueira et al., Circulation 105:539, 2002, numbered from 0 here. */
#pragma once

#include "model/pose.h"
#include "model/wall.h"

#define DIA_AHA_SEGMENTS 17

/* Where the anterior wall is on a short axis that is seen from the apex, with the septum on the left. */
typedef enum {
    DIA_ANTERIOR_UNKNOWN,
    DIA_ANTERIOR_ABOVE,
    DIA_ANTERIOR_BELOW, /* the image is mirrored */
} DiaAnterior;

typedef struct {
    double septum_rad; /* the wall's angle at the middle of the septum; NaN if unknown, which counts as 0 */
    DiaAnterior anterior; /* unknown counts as above */
} DiaOrientation;

/* Unless it is given, the anterior side is known only if the heart lies in the patient's frame as hearts do.
 * Many files have lost their orientation, and may have been mirrored with it. */
DiaOrientation dia_orientation(const DiaPose *pose, double septum_rad, DiaAnterior given);

typedef struct {
    const char *label;                    /* to be translated */
    int ring;                             /* 0 basal, 1 mid-cavity, 2 apical, 3 the apex */
    double middle_degrees, width_degrees; /* 0 at the septum, 90 anterior */
} DiaAhaSegment;

extern const DiaAhaSegment dia_aha_segments[DIA_AHA_SEGMENTS];

int dia_aha_segment_at(int ring, double degrees);

/* Points at half depth that cover the wall, each within one segment. */
typedef struct {
    gsize count;
    DiaWallCoord *at;
    int *segment;
    double *area_mm2, *thickness_mm;
} DiaAhaSamples;

DiaAhaSamples *dia_aha_samples_new(const DiaWall *wall, const DiaOrientation *orientation);
void dia_aha_samples_free(DiaAhaSamples *samples);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaAhaSamples, dia_aha_samples_free)

/* Each segment's mean by area of values[samples->count]. */
void dia_aha_means(const DiaAhaSamples *samples, const double *values, double means[DIA_AHA_SEGMENTS]);
