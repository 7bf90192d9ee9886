/* VTK's legacy files up to version 5.1, ASCII or binary: surfaces, volume meshes, and images. */
#include "image/vtk.h"

#include <string.h>

#define SIGNATURE "# vtk DataFile"

typedef struct {
    DiaNumbers numbers;
    DiaMesh *mesh;
    DiaCells cells;
} Vtk;

static void vtk_clear(Vtk *vtk)
{
    dia_mesh_unref(vtk->mesh);
    dia_cells_clear(&vtk->cells);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Vtk, vtk_clear)

static gboolean read_indices(Vtk *vtk, DiaSampleType type, gsize count, GArray *indices, GError **error)
{
    return type ? dia_numbers_take_indices(&vtk->numbers, type, count, g_array_set_size(indices, 0), error)
                : dia_fail_damaged(error, "VTK");
}

static gboolean read_points(Vtk *vtk, DiaText line, GError **error)
{
    gsize count = 0;
    if (!dia_vtk_take_count(&vtk->numbers, &line, &count, error))
        return FALSE;
    DiaSampleType type = dia_vtk_type(dia_text_word(&line));
    if (!type)
        return dia_fail_field(error, "POINTS");
    GArray *points = g_array_set_size(vtk->mesh->points, count);
    return dia_numbers_take(&vtk->numbers, type, (double *)points->data, 3 * count, error);
}

/* Before version 5, each cell is its number of points and then those. This takes the numbers out. */
static gboolean find_starts(DiaCells *cells, gsize count, GError **error)
{
    guint32 *starts = (guint32 *)g_array_set_size(cells->starts, count + 1)->data;
    guint32 *corners = (guint32 *)cells->corners->data;
    starts[0] = 0;
    for (gsize i = 0; i < count; i++) {
        gsize at = starts[i] + i;
        if (at >= cells->corners->len || corners[at] >= cells->corners->len - at)
            return dia_fail_damaged(error, "VTK");
        starts[i + 1] = starts[i] + corners[at];
        memmove(corners + starts[i], corners + at + 1, corners[at] * sizeof *corners);
    }
    return TRUE;
}

static gboolean read_cells(Vtk *vtk, DiaText line, GError **error)
{
    DiaCells *cells = &vtk->cells;
    gsize count = 0;
    double total = -1;
    if (!dia_vtk_take_count(&vtk->numbers, &line, &count, error))
        return FALSE;
    dia_text_number(&line, &total);
    if (!(total >= 0 && total <= dia_text_size(vtk->numbers.rest)))
        return dia_fail_truncated(error);
    if (!dia_mesh_check_limit(total / DIA_CELL_MEAN_CORNERS, error))
        return FALSE;
    DiaText ahead = vtk->numbers.rest;
    if (!dia_text_is(dia_vtk_next_line(&ahead, &line), "OFFSETS"))
        return read_indices(vtk, DIA_SAMPLE_INT32, total, cells->corners, error) &&
               find_starts(cells, count, error);
    vtk->numbers.rest = ahead;
    if (!read_indices(vtk, dia_vtk_type(dia_text_word(&line)), count, cells->starts, error))
        return FALSE;
    if (!dia_text_is(dia_vtk_next_keyword(&vtk->numbers.rest, &line), "CONNECTIVITY"))
        return dia_fail_truncated(error);
    return read_indices(vtk, dia_vtk_type(dia_text_word(&line)), total, cells->corners, error);
}

static gboolean read_cell_types(Vtk *vtk, DiaText line, GError **error)
{
    gsize count = 0;
    gboolean read = dia_vtk_take_count(&vtk->numbers, &line, &count, error) &&
                    read_indices(vtk, DIA_SAMPLE_INT32, count, vtk->cells.types, error) &&
                    dia_cells_add_to_mesh(&vtk->cells, 0, vtk->mesh, error);
    g_array_set_size(vtk->cells.starts, 0);
    return read;
}

static gboolean read_section(Vtk *vtk, DiaText keyword, DiaText line, GError **error)
{
    if (dia_text_is(keyword, "POINTS"))
        return read_points(vtk, line, error);
    if (dia_text_is(keyword, "FIELD"))
        return dia_vtk_skip_field(&vtk->numbers, line, error);
    if (dia_text_is(keyword, "CELL_TYPES"))
        return read_cell_types(vtk, line, error);
    if (dia_text_is(keyword, "CELLS") || dia_text_is(keyword, "VERTICES") || dia_text_is(keyword, "LINES"))
        return read_cells(vtk, line, error);
    gboolean strips = dia_text_is(keyword, "TRIANGLE_STRIPS");
    if (strips || dia_text_is(keyword, "POLYGONS"))
        return read_cells(vtk, line, error) &&
               dia_cells_add_to_mesh(&vtk->cells, strips ? DIA_CELL_STRIP : DIA_CELL_POLYGON, vtk->mesh,
                                     error);
    return TRUE;
}

static DiaImage *read_mesh(const DiaSource *source, DiaNumbers numbers, GError **error)
{
    g_auto(Vtk) vtk = {numbers, dia_mesh_new(), dia_cells()};
    for (;;) {
        DiaText line, keyword = dia_vtk_next_keyword(&vtk.numbers.rest, &line);
        if (dia_text_size(keyword) == 0 || dia_text_is(keyword, "POINT_DATA") ||
            dia_text_is(keyword, "CELL_DATA"))
            return dia_image_from_mesh(vtk.mesh, dia_mesh_says_lps(source), error);
        if (!read_section(&vtk, keyword, line, error))
            return NULL;
    }
}

static gboolean recognise_vtk(const DiaSource *source)
{
    return source->size > strlen(SIGNATURE) &&
           dia_text_is(dia_text(source->data, strlen(SIGNATURE)), SIGNATURE);
}

static DiaImage *read_vtk(const DiaSource *source, GError **error)
{
    DiaNumbers numbers = {dia_text(source->data, source->size), .big_endian = TRUE};
    DiaText line;
    dia_text_line(&numbers.rest, &line);
    dia_text_line(&numbers.rest, &line);
    numbers.binary = dia_text_is(dia_vtk_next_line(&numbers.rest, &line), "BINARY");
    if (!recognise_vtk(source) || !dia_text_is(dia_vtk_next_line(&numbers.rest, &line), "DATASET")) {
        dia_fail_damaged(error, "VTK");
        return NULL;
    }
    DiaText kind = dia_text_word(&line);
    if (dia_text_is(kind, "POLYDATA") || dia_text_is(kind, "UNSTRUCTURED_GRID"))
        return read_mesh(source, numbers, error);
    if (dia_text_is(kind, "STRUCTURED_POINTS"))
        return dia_vtk_read_image(source, numbers, error);
    dia_fail_field(error, "DATASET");
    return NULL;
}

const DiaFormat dia_format_vtk = {
    .name = "VTK", .suffixes = "vtk", .recognise = recognise_vtk, .read = read_vtk};
