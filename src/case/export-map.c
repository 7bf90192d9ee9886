/* The label map as it now stands, with whatever was redrawn by hand. */
#include "base/error.h"
#include "case/exporter.h"
#include "image/formats.h"

gboolean dia_export_map(const DiaExport *source, const char *path, GError **error)
{
    const DiaImage *map = source->heart->inputs.segmentation;
    if (!map)
        return dia_fail(error, DIA_ERROR_INPUT, _("A shape alone has no segmentation to export."));
    DiaImage described = *map;
    described.description = source->origin;
    return dia_image_write_nifti(&described, path, error);
}
