/* What DICOM segmentations and series share: pictures, each with its own place, that make up a stack. */
#pragma once

#include "image/dcmtk.h"
#include "image/reader.h"

/* Tags and their meaning are those of DICOM PS3.6 and PS3.3. */
enum {
    TAG_INSTANCE_UID = 0x00080018,
    TAG_SERIES_DESCRIPTION = 0x0008103e,
    TAG_SLICE_THICKNESS = 0x00180050,
    TAG_SPACING_BETWEEN_SLICES = 0x00180088,
    TAG_TRIGGER_TIME = 0x00181060,
    TAG_CARDIAC_SYNCHRONIZATION = 0x00189118,
    TAG_STUDY_UID = 0x0020000d,
    TAG_SERIES_UID = 0x0020000e,
    TAG_SERIES_NUMBER = 0x00200011,
    TAG_INSTANCE_NUMBER = 0x00200013,
    TAG_POSITION = 0x00200032,
    TAG_ORIENTATION = 0x00200037,
    TAG_FRAME_CONTENT = 0x00209111,
    TAG_PLANE_POSITION = 0x00209113,
    TAG_PLANE_ORIENTATION = 0x00209116,
    TAG_TEMPORAL_POSITION_INDEX = 0x00209128,
    TAG_NOMINAL_TRIGGER_DELAY = 0x00209153,
    TAG_SAMPLES_PER_PIXEL = 0x00280002,
    TAG_PHOTOMETRIC = 0x00280004,
    TAG_NUMBER_OF_FRAMES = 0x00280008,
    TAG_ROWS = 0x00280010,
    TAG_COLUMNS = 0x00280011,
    TAG_PIXEL_SPACING = 0x00280030,
    TAG_BITS_ALLOCATED = 0x00280100,
    TAG_BITS_STORED = 0x00280101,
    TAG_PIXEL_REPRESENTATION = 0x00280103,
    TAG_RESCALE_INTERCEPT = 0x00281052,
    TAG_RESCALE_SLOPE = 0x00281053,
    TAG_PIXEL_MEASURES = 0x00289110,
    TAG_PIXEL_VALUE_TRANSFORMATION = 0x00289145,
    TAG_SEGMENTATION_TYPE = 0x00620001,
    TAG_SEGMENTS = 0x00620002,
    TAG_SEGMENT_NUMBER = 0x00620004,
    TAG_SEGMENT_LABEL = 0x00620005,
    TAG_SEGMENT_IDENTIFICATION = 0x0062000a,
    TAG_REFERENCED_SEGMENT = 0x0062000b,
    TAG_MAXIMUM_FRACTION = 0x0062000e,
    TAG_SHARED_GROUPS = 0x52009229,
    TAG_PER_FRAME_GROUPS = 0x52009230,
};

/* One picture. */
typedef struct {
    int columns, rows;
    DiaVec3 position_mm, step_mm[2]; /* LPS: the first pixel, and the steps along a row and down a column */
    double spacing_mm;               /* between slices as the header has it, or else their thickness; or 0 */
    double phase, time_ms;           /* its temporal position index and its trigger delay; 0 where absent */
    double slope, intercept;
    int segment;
    guint file, picture; /* which file, and which of its pictures */
    int at[3], frame;    /* where its first pixel goes: set by dia_planes_stack(), and by the caller */
} DiaPlane;

/* One file of a series, less its pixels. */
typedef struct {
    char *path;
    char *series, *instance; /* their UIDs; empty where absent */
    char *protocol;          /* the study's UID, and the series' description less its digits */
    double series_number, instance_number;
    GArray *planes;
    GError *error; /* why it has no planes */
} DiaDicomFile;

/* dicom.c */

double dia_dicom_number(DiaDatasetItem *item, guint32 tag, double otherwise);
gboolean dia_dicom_is_segmentation(DiaDataset *dataset);

/* By its name or its first bytes. */
gboolean dia_dicom_is_likely(const char *path);
DiaDataset *dia_dicom_parse(const DiaSource *source, gboolean with_pixels, GError **error);

typedef struct {
    const guint8 *data; /* the data set owns them */
    int bits;
    gsize picture_bits; /* from the start of one picture to the next */
} DiaPixels;

/* Fails unless there are enough for this many pictures like the plane. */
gboolean dia_dicom_pixels(DiaDataset *dataset, const DiaPlane *plane, gsize pictures, DiaPixels *pixels,
                          GError **error);

/* dicom-planes.c */

/* A DiaPlane for each of the data set's pictures. */
GArray *dia_planes_read(DiaDataset *dataset, GError **error);

/* The same size, pixel spacing and orientation. */
gboolean dia_planes_are_parallel(const DiaPlane *a, const DiaPlane *b);

/* Finds the grid that holds all the planes, with room for slices that are left out, and each plane's place.
 */
gboolean dia_planes_stack(GArray *planes, DiaGrid *grid, GError **error);

/* dicom-folder.c */

/* The series of which this file is a part. */
DiaImage *dia_dicom_read_series(const DiaSource *source, GError **error);

/* The largest series in a folder and the folders in it. */
DiaImage *dia_dicom_read_folder(const char *path, GError **error);

/* dicom-series.c and dicom-seg.c */

/* The planes index the files. `given`, which may be NULL, is one of those that is open already. */
DiaImage *dia_dicom_read_stack(const DiaDicomFile *files, GArray *planes, const DiaSource *given,
                               GError **error);
DiaImage *dia_dicom_read_segmentation(DiaDataset *dataset, GError **error);

static inline int dia_compare_doubles(double a, double b)
{
    return (a > b) - (a < b);
}
