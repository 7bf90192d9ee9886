/* DICOM as a format: each kind of file goes to its own reader. The parts are in dicom/, and each uses only
 * those before it: dcmtk, jpeg2000, file, planes, lattice, phases, segmentation, folder, stacks, grey,
 * choice, pictures. */
#include "image/dicom/segmentation.h"
#include "image/series.h"

extern const DiaFormat dia_format_structure_set;

static DiaImage *read_dicom(const DiaSource *source, GError **error)
{
    g_autoptr(DiaDataset) dataset = dia_dicom_parse(source, TRUE, error);
    if (!dataset)
        return NULL;
    if (dia_dicom_kind(dataset) == DIA_DICOM_SEGMENTATION)
        return dia_dicom_read_segmentation(dataset, error);
    gboolean contours = dia_dicom_kind(dataset) == DIA_DICOM_STRUCTURE_SET;
    g_clear_pointer(&dataset, dia_dataset_free);
    return contours ? dia_format_read(&dia_format_structure_set, source, error)
                    : dia_series_read_source(source, error);
}

const DiaFormat dia_format_dicom = {
    .name = "DICOM", .suffixes = DIA_DICOM_SUFFIXES, .recognise = dia_dicom_recognise, .read = read_dicom};
