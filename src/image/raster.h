/* A block of samples as a header describes it. NIfTI, NRRD and MetaImage differ only in their headers. */
#pragma once

#include "image/sample.h"
#include "image/stream.h"

#define DIA_RASTER_AXES 7

typedef enum {
    DIA_AXIS_SPACE,
    DIA_AXIS_FRAME,
    DIA_AXIS_LAYER, /* comes out as frames, with the layer running slowest */
} DiaAxisRole;

typedef enum {
    DIA_CONTENT_UNKNOWN,
    DIA_CONTENT_LABELS,
    DIA_CONTENT_GREY,
} DiaContent;

typedef struct {
    int axes;
    double size[DIA_RASTER_AXES]; /* the first runs fastest */
    DiaAxisRole role[DIA_RASTER_AXES];

    /* In the file's unit, for the axes of space in their order. A step that the file lacks is zero. */
    DiaVec3 origin, step[3];
    double mm_per_unit; /* 0 if unstated */
    gboolean lps;       /* x points left and y back, as in DICOM */

    /* Where the frames are time only because they come fourth, the voxels may show that they are slices. */
    gboolean frames_in_doubt;
    double frame_spacing; /* as the header has it, in the file's unit; 0 if it has none */

    DiaSampleType type;
    gboolean big_endian;
    double slope, intercept; /* a slope of 0 means no scaling */
    DiaContent content;

    GPtrArray *sources; /* DiaSource; each holds an equal share of the samples */
    DiaEncoding encoding;
    gsize offset;     /* in each source, before decoding */
    gsize skip_lines; /* after that */
    gint64 skip;      /* decoded bytes before the samples; −1 if they are the last bytes of the source */
} DiaRaster;

/* With an empty list of sources. */
DiaRaster dia_raster(void);
void dia_raster_clear(DiaRaster *raster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DiaRaster, dia_raster_clear)

DiaImage *dia_raster_read(const DiaRaster *raster, GError **error);

/* Scales the grid's origin and steps to millimetres, and turns them to RAS. Fills in steps that are zero, and
 * refuses those that no scan can have. */
gboolean dia_grid_to_patient(DiaGrid *grid, double mm_per_unit, gboolean lps, GError **error);
