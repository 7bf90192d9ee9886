/* Where each picture of a DICOM file lies, when it was taken, and what it shows. */
#pragma once

#include "image/dicom/file.h"

/* The ways in which files give a picture's place in the beat, the most trusted first. */
typedef enum {
    DIA_WHEN_INDEX, /* its temporal position */
    DIA_WHEN_PERCENT,
    DIA_WHEN_TRIGGER_MS,
    DIA_WHEN_DIMENSION, /* its index along the dimension that is time */
    DIA_WHEN_COUNT,
} DiaWhen;

/* The rank from which pictures are phase, real or imaginary parts. */
#define DIA_RANK_NO_MAGNITUDE 10000

/* One picture. What the file lacks is 0. */
typedef struct {
    int columns, rows;
    DiaVec3 position_mm, step_mm[2]; /* LPS: the first pixel, and the steps along a row and down a column */
    double spacing_mm;               /* between slices as the header has it, or else their thickness */
    double when[DIA_WHEN_COUNT];
    double clock, instance;         /* the time of day as HHMMSS.F, and the file's number */
    double beat_ms, stated_beat_ms; /* as measured, and as the scan was planned */
    int rank; /* the lowest shows anatomy best: an original magnitude picture of the first echo */
    double slope, intercept;
    int segment;
    guint file, picture; /* which file, and which of its pictures */
    int at[3], frame;    /* where its first pixel goes: set by dia_planes_stack(), and by phases.h */
} DiaPlane;

/* A DiaPlane for each of the data set's pictures. */
GArray *dia_planes_read(DiaDataset *dataset, GError **error);

/* How far one lies above the other, across the other's plane. */
static inline double dia_plane_rise_mm(const DiaPlane *plane, const DiaPlane *from)
{
    DiaVec3 across = dia_vec3_cross(from->step_mm[0], from->step_mm[1]);
    return dia_vec3_dot(dia_vec3_sub(plane->position_mm, from->position_mm), across) /
           fmax(dia_vec3_length(across), 1e-12);
}

#define DIA_SAME_PLACE_MM 0.2

/* Of two that are parallel. */
static inline gboolean dia_planes_share_place(const DiaPlane *a, const DiaPlane *b)
{
    return fabs(dia_plane_rise_mm(a, b)) <= DIA_SAME_PLACE_MM;
}

static inline int dia_compare_doubles(double a, double b)
{
    return (a > b) - (a < b);
}
