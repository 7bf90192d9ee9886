/* One frame of a label map, cleaned as the fitted frame was and checked against it. */
#pragma once

#include "segmentation/ventricle.h"

/* What keeps a frame from being measured. */
typedef enum {
    DIA_FAULT_NONE,
    DIA_FAULT_EMPTY,
    DIA_FAULT_NO_VENTRICLE,
    DIA_FAULT_UNDRAWN, /* slices at one end */
    DIA_FAULT_FOREIGN, /* of another heart, or out of place */
    DIA_FAULT_SPIKE,   /* its volume is far from those of the frames to each side */
    DIA_FAULT_COUNT,
} DiaFault;

typedef struct {
    DiaFault fault;
    DiaImage *tissue;   /* NULL with a fault */
    DiaVolumes volumes; /* the wall's is NaN where it is not drawn all round */
    DiaMessages warnings;
} DiaFrameTissue;

/* How far one tissue reaches along the axis. */
typedef struct {
    double low_mm, high_mm;
    double apical_share; /* the last slice's area, of the greatest */
} DiaExtent;

/* What the other frames are compared with. */
typedef struct {
    const DiaVentricle *ventricle;
    DiaFitSettings settings;                /* for them */
    DiaVec3 base_mm;                        /* as it was set in the fitted frame */
    DiaExtent uncut[DIA_TISSUE_WALL + 1];   /* [tissue], before the base is cut */
    double kept_share[DIA_TISSUE_WALL + 1]; /* [tissue], by that cut */
} DiaFrameGuide;

DiaFrameGuide dia_frame_guide(const DiaVentricle *ventricle, const DiaFitSettings *settings);

DiaFrameTissue dia_frame_tissue(const DiaFrameGuide *guide, int frame);

void dia_frame_tissue_clear(DiaFrameTissue *frame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DiaFrameTissue, dia_frame_tissue_clear)

/* A translated sentence. */
DiaMessage *dia_fault_message(DiaFault fault);
