#include "image/dicom/file.h"

#include "image/build.h"
#include "image/dicom/jpeg2000.h"
#include "io/file.h"

#include <string.h>

#define PREAMBLE_BYTES 128

double dia_dicom_number(DiaDatasetItem *item, guint32 tag, double otherwise)
{
    g_autofree char *text = dia_dataset_text(item, tag);
    double value = 0;
    return dia_text_numbers(text, &value, 1) && fabs(value) <= G_MAXINT ? value : otherwise;
}

char *dia_dicom_study(DiaDataset *dataset)
{
    g_autofree char *study = dia_dataset_text(dia_dataset_root(dataset), TAG_STUDY_UID);
    g_autofree char *patient = dia_dataset_text(dia_dataset_root(dataset), TAG_PATIENT_ID);
    return g_strconcat(study ? study : "", patient, NULL);
}

DiaDicomKind dia_dicom_kind(DiaDataset *dataset)
{
    DiaDatasetItem *root = dia_dataset_root(dataset);
    return dia_dataset_item(root, TAG_SEGMENTS, NULL)  ? DIA_DICOM_SEGMENTATION
           : dia_dataset_item(root, TAG_REGIONS, NULL) ? DIA_DICOM_STRUCTURE_SET
                                                       : DIA_DICOM_PICTURES;
}

gboolean dia_dicom_recognise(const DiaSource *source)
{
    return source->size >= PREAMBLE_BYTES + 4 && memcmp(source->data + PREAMBLE_BYTES, "DICM", 4) == 0;
}

/* Files from before part 10 of the standard, and from some archives, have no preamble. */
gboolean dia_dicom_is_likely(const char *path)
{
    if (dia_format_has_suffix(&(DiaFormat){.suffixes = DIA_DICOM_SUFFIXES}, path))
        return g_file_test(path, G_FILE_TEST_IS_REGULAR);
    guint8 start[PREAMBLE_BYTES + 4];
    return dia_dicom_recognise(&(DiaSource){.data = start, .size = dia_file_peek(path, start, sizeof start)});
}

DiaDataset *dia_dicom_parse(const DiaSource *source, gboolean with_pixels, GError **error)
{
    DiaDataset *dataset = dia_dataset_parse(source->data, source->size, with_pixels);
    if (!dataset)
        (void)(dia_dicom_recognise(source) ? dia_fail_truncated(error) : dia_fail_damaged(error, "DICOM"));
    return dataset;
}

DiaDicomKind dia_dicom_kind_of_file(const char *path)
{
    g_autoptr(DiaSource) source = dia_dicom_is_likely(path) ? dia_source_open(path, NULL) : NULL;
    g_autoptr(DiaDataset) dataset = source ? dia_dicom_parse(source, FALSE, NULL) : NULL;
    return dataset ? dia_dicom_kind(dataset) : DIA_DICOM_NONE;
}

void dia_pixels_clear(DiaPixels *pixels)
{
    g_clear_pointer(&pixels->decoded, g_free);
}

static gboolean decode_jpeg2000(DiaDataset *dataset, int columns, int rows, gsize pictures, int bits,
                                DiaPixels *pixels, GError **error)
{
    g_autoptr(GPtrArray) fragments = dia_dataset_fragments(dataset);
    if (fragments->len < pictures)
        return dia_fail_truncated(error);
    bits = MAX(bits, 8);
    gsize picture_bytes = (gsize)columns * rows * bits / 8;
    if (!dia_image_check_size((const double[]){columns, rows, ceil((double)pictures / DIA_IMAGE_MAX_FRAMES)},
                              MIN(pictures, DIA_IMAGE_MAX_FRAMES), error) ||
        !(pixels->decoded = dia_image_allocate(pictures, picture_bytes, error)))
        return FALSE;
    *pixels = (DiaPixels){pixels->decoded, bits, 8 * picture_bytes, pixels->decoded};
    return dia_jpeg2000_decode(fragments, columns, rows, pictures, bits / 8, pixels->decoded) ||
           dia_fail_undecodable(error);
}

gboolean dia_dicom_pixels(DiaDataset *dataset, int columns, int rows, gsize pictures, DiaPixels *pixels,
                          GError **error)
{
    int bits = dia_dicom_number(dia_dataset_root(dataset), TAG_BITS_ALLOCATED, 0);
    gsize picture_bits = (gsize)columns * rows * bits, size = 0;
    if ((bits != 1 && bits != 8 && bits != 16 && bits != 32) ||
        (double)picture_bits * pictures / 8 > G_MAXUINT32)
        return dia_fail_damaged(error, "DICOM");
    if (dia_jpeg2000_is_syntax(dia_dataset_transfer_syntax(dataset)))
        return decode_jpeg2000(dataset, columns, rows, pictures, bits, pixels, error);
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
