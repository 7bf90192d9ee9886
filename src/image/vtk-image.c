/* STRUCTURED_POINTS, in which ITK-SNAP and VTK can save a segmentation. It has no orientation. */
#include "image/raster.h"
#include "image/vtk.h"

static gboolean describe_line(DiaNumbers *numbers, DiaText keyword, DiaText line, DiaRaster *raster,
                              double spacing[3], GError **error)
{
    DiaNumbers own = {line};
    if (dia_text_is(keyword, "DIMENSIONS"))
        return dia_numbers_take(&own, DIA_SAMPLE_FLOAT64, raster->size, 3, error);
    if (dia_text_is(keyword, "ORIGIN"))
        return dia_numbers_take(&own, DIA_SAMPLE_FLOAT64, raster->origin.at, 3, error);
    if (dia_text_is(keyword, "SPACING") || dia_text_is(keyword, "ASPECT_RATIO"))
        return dia_numbers_take(&own, DIA_SAMPLE_FLOAT64, spacing, 3, error);
    return !dia_text_is(keyword, "FIELD") || dia_vtk_skip_field(numbers, line, error);
}

/* VTK writes the cells' arrays before the points'. Passes over them if only the points have active scalars.
 */
static gboolean skip_to_point_scalars(DiaNumbers *numbers)
{
    DiaNumbers ahead = *numbers;
    DiaText line;
    if (!dia_text_is(dia_vtk_next_keyword(&ahead.rest, &line), "FIELD") ||
        !dia_vtk_skip_field(&ahead, line, NULL) ||
        !dia_text_is(dia_vtk_next_keyword(&ahead.rest, &line), "POINT_DATA"))
        return FALSE;
    DiaText rest = ahead.rest, array = dia_vtk_next_keyword(&rest, &line);
    if (!dia_text_is(array, "SCALARS") && !dia_text_is(array, "COLOR_SCALARS"))
        return FALSE;
    *numbers = ahead;
    return TRUE;
}

/* Reads up to the data. They belong to the points of the lattice, or to the cells between those. */
static gboolean describe_lattice(DiaNumbers *numbers, DiaRaster *raster, GError **error)
{
    double spacing[3] = {0};
    DiaText keyword, line;
    while (keyword = dia_vtk_next_keyword(&numbers->rest, &line),
           !dia_text_is(keyword, "POINT_DATA") && !dia_text_is(keyword, "CELL_DATA")) {
        if (dia_text_size(keyword) == 0)
            return dia_fail_truncated(error);
        if (!describe_line(numbers, keyword, line, raster, spacing, error))
            return FALSE;
    }
    gboolean of_cells = dia_text_is(keyword, "CELL_DATA") && !skip_to_point_scalars(numbers);
    raster->axes = 3;
    for (int axis = 0; axis < 3; axis++) {
        raster->step[axis].at[axis] = spacing[axis];
        if (of_cells && raster->size[axis] > 1) {
            raster->size[axis]--;
            raster->origin.at[axis] += spacing[axis] / 2;
        }
    }
    return TRUE;
}

/* The first array. VTK writes bytes as colours, which as text run from 0 to 1. */
static gboolean describe_samples(DiaNumbers *numbers, DiaRaster *raster, GError **error)
{
    DiaText line, keyword = dia_vtk_next_keyword(&numbers->rest, &line);
    double components = 1;
    dia_text_word(&line);
    if (dia_text_is(keyword, "COLOR_SCALARS")) {
        dia_text_number(&line, &components);
        raster->type = DIA_SAMPLE_UINT8;
        raster->slope = numbers->binary ? 0 : G_MAXUINT8;
    } else if (dia_text_is(keyword, "FIELD")) {
        dia_vtk_next_keyword(&numbers->rest, &line);
        dia_text_number(&line, &components);
        dia_text_word(&line);
        raster->type = dia_vtk_type(dia_text_word(&line));
    } else if (dia_text_is(keyword, "SCALARS")) {
        raster->type = dia_vtk_type(dia_text_word(&line));
        dia_text_number(&line, &components);
        if (!dia_text_is(dia_vtk_next_keyword(&numbers->rest, &line), "LOOKUP_TABLE"))
            return dia_fail_field(error, "LOOKUP_TABLE");
    }
    if (!raster->type)
        return dia_fail_field(error, "SCALARS");
    return components == 1 || dia_fail_colour(error);
}

DiaImage *dia_vtk_read_image(const DiaSource *source, DiaNumbers numbers, GError **error)
{
    g_auto(DiaRaster) raster = dia_raster();
    if (!describe_lattice(&numbers, &raster, error) || !describe_samples(&numbers, &raster, error))
        return NULL;
    raster.lps = raster.big_endian = TRUE;
    raster.encoding = numbers.binary ? DIA_ENCODING_RAW : DIA_ENCODING_ASCII;
    raster.offset = source->size - dia_text_size(numbers.rest);
    g_ptr_array_add(raster.sources, dia_source_ref(source));
    return dia_raster_read(&raster, error);
}
