/* Where a wall lies in an image: its pose, and how far breathing moved each slice from there. */
#pragma once

#include "model/pose.h"

#define DIA_MAX_SLICES 64

typedef struct {
    DiaPose pose;
    int slices; /* 0 unless the image is a stack of thick slices */
    /* Slice i is centred on the plane point · normal = first_mm + i spacing_mm. */
    DiaVec3 normal;
    double first_mm, spacing_mm;
    DiaVec3 shift_mm[DIA_MAX_SLICES]; /* in its plane: where the slice shows the heart, less where it is */
} DiaPlacement;

/* The slice that holds this point, or the nearest one; 0 if there are none. */
int dia_placement_slice(const DiaPlacement *placement, DiaVec3 point_mm);

/* The pose of the wall as the slice that holds this point shows it. */
DiaPose dia_placement_pose_at(const DiaPlacement *placement, DiaVec3 point_mm);

/* With this z, and an x as near as it can be to the one given, which may be zero. */
DiaPose dia_pose_about(DiaVec3 origin_mm, DiaVec3 z, DiaVec3 x);
