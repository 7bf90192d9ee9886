/* DICOM's files and pixels. dicom.h lists the other parts of the reader. */
#include "image/dicom.h"

#include "image/formats.h"

#include <stdio.h>
#include <string.h>

#define PREAMBLE_BYTES 128

extern const DiaFormat dia_format_dicom;

double dia_dicom_number(DiaDatasetItem *item, guint32 tag, double otherwise)
{
    g_autofree char *text = dia_dataset_text(item, tag);
    double value = 0;
    return dia_text_numbers(text, &value, 1) && fabs(value) <= G_MAXINT ? value : otherwise;
}

gboolean dia_dicom_is_segmentation(DiaDataset *dataset)
{
    return dia_dataset_item(dia_dataset_root(dataset), TAG_SEGMENTS, NULL) != NULL;
}

static gboolean recognise_dicom(const DiaSource *source)
{
    return source->size >= PREAMBLE_BYTES + 4 && memcmp(source->data + PREAMBLE_BYTES, "DICM", 4) == 0;
}

/* Files from before part 10 of the standard, and from some archives, have no preamble. */
gboolean dia_dicom_is_likely(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FALSE;
    if (dia_format_has_suffix(&dia_format_dicom, path))
        return TRUE;
    guint8 start[PREAMBLE_BYTES + 4];
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FALSE;
    gsize size = fread(start, 1, sizeof start, file);
    fclose(file);
    return recognise_dicom(&(DiaSource){.data = start, .size = size});
}

DiaDataset *dia_dicom_parse(const DiaSource *source, gboolean with_pixels, GError **error)
{
    DiaDataset *dataset = dia_dataset_parse(source->data, source->size, with_pixels);
    if (!dataset)
        (void)(recognise_dicom(source) ? dia_fail_truncated(error) : dia_fail_damaged(error, "DICOM"));
    return dataset;
}

gboolean dia_image_is_series_slice(const char *path)
{
    g_autoptr(DiaSource) source = dia_dicom_is_likely(path) ? dia_source_open(path, NULL) : NULL;
    g_autoptr(DiaDataset) dataset = source ? dia_dicom_parse(source, FALSE, NULL) : NULL;
    return dataset && !dia_dicom_is_segmentation(dataset);
}

gboolean dia_dicom_pixels(DiaDataset *dataset, const DiaPlane *plane, gsize pictures, DiaPixels *pixels,
                          GError **error)
{
    int bits = dia_dicom_number(dia_dataset_root(dataset), TAG_BITS_ALLOCATED, 0);
    gsize picture_bits = (gsize)plane->columns * plane->rows * bits, size = 0;
    if ((bits != 1 && bits != 8 && bits != 16 && bits != 32) ||
        (double)picture_bits * pictures / 8 > G_MAXUINT32)
        return dia_fail_damaged(error, "DICOM");
    const char *compression = NULL;
    const guint8 *data = dia_dataset_pixels(dataset, &size, &compression);
    if (compression)
        return dia_fail(
            error, DIA_ERROR_INPUT,
            _("The pictures are compressed as “%s”, which is not read; export them uncompressed."),
            compression);
    if (!data)
        return dia_fail_undecodable(error);
    if (8 * size < picture_bits * pictures)
        return dia_fail_truncated(error);
    /* Single bits run on from picture to picture, and the whole is padded to an even number of bytes. Only a
     * writer that wrongly starts each picture on a byte makes more. */
    gsize padded_bytes = (picture_bits + 7) / 8;
    if (size > (picture_bits * pictures + 15) / 16 * 2 && size >= padded_bytes * pictures)
        picture_bits = 8 * padded_bytes;
    *pixels = (DiaPixels){data, bits, picture_bits};
    return TRUE;
}

static DiaImage *read_dicom(const DiaSource *source, GError **error)
{
    g_autoptr(DiaDataset) dataset = dia_dicom_parse(source, TRUE, error);
    if (!dataset)
        return NULL;
    if (dia_dicom_is_segmentation(dataset))
        return dia_dicom_read_segmentation(dataset, error);
    g_clear_pointer(&dataset, dia_dataset_free);
    return dia_dicom_read_series(source, error);
}

const DiaFormat dia_format_dicom = {"DICOM", "dcm dicom ima", recognise_dicom, read_dicom};
