/* VTK's XML files, which ParaView saves: volume meshes (.vtu), surfaces (.vtp) and images (.vti). */
#include "image/build.h"
#include "image/raster.h"
#include "image/vtk-xml-layout.h"
#include "image/vtk.h"

#include <string.h>

#define SIGNATURE_BYTES 512

static gboolean check_count(double count, GError **error)
{
    return count >= 0 ? dia_mesh_check_limit(count, error) : dia_fail_damaged(error, "VTK");
}

static gboolean read_indices(const DiaVtkStorage *storage, const DiaVtkArray *array, gsize count,
                             GArray *indices, GError **error)
{
    DiaNumbers numbers;
    g_autoptr(GBytes) bytes = dia_vtk_array_open(storage, array, count, &numbers, error);
    return bytes && dia_numbers_take_indices(&numbers, array->type, count, indices, error);
}

static gboolean read_points(const DiaVtkStorage *storage, const DiaVtkPiece *piece, DiaMesh *mesh,
                            GError **error)
{
    guint before = mesh->points->len;
    if (!check_count(piece->point_count, error) || !check_count(before + piece->point_count, error))
        return FALSE;
    gsize count = piece->point_count;
    if (count == 0)
        return TRUE;
    if (piece->points.components != 3)
        return dia_fail_field(error, "Points");
    DiaNumbers numbers;
    g_autoptr(GBytes) bytes = dia_vtk_array_open(storage, &piece->points, 3 * count, &numbers, error);
    return bytes && dia_numbers_take(&numbers, piece->points.type,
                                     (double *)g_array_set_size(mesh->points, before + count)->data +
                                         3 * (gsize)before,
                                     3 * count, error);
}

/* Adds one list of a piece's cells to those of the whole file. */
static gboolean read_cells(const DiaVtkStorage *storage, const DiaVtkPiece *piece, DiaVtkCellKind kind,
                           guint first_point, DiaCells *all, GError **error)
{
    const DiaVtkCells *own = &piece->cells[kind];
    guint first_cell = all->types->len, first_corner = all->corners->len;
    if (!check_count(own->count, error) || !check_count(first_cell + own->count, error))
        return FALSE;
    gsize count = own->count;
    if (count == 0)
        return TRUE;
    if (!read_indices(storage, &own->offsets, count, all->starts, error))
        return FALSE;
    guint32 *ends = &g_array_index(all->starts, guint32, first_cell + 1), corners = ends[count - 1];
    if (!dia_mesh_check_limit(((double)first_corner + corners) / DIA_CELL_MEAN_CORNERS, error) ||
        !read_indices(storage, &own->connectivity, corners, all->corners, error))
        return FALSE;
    for (gsize i = 0; i < count; i++)
        ends[i] = dia_mesh_index((double)ends[i] + first_corner);
    for (guint i = first_corner; first_point && i < all->corners->len; i++)
        g_array_index(all->corners, guint32, i) =
            dia_mesh_index((double)g_array_index(all->corners, guint32, i) + first_point);
    if (kind == DIA_VTK_CELLS)
        return read_indices(storage, &own->types, count, all->types, error);
    g_array_set_size(all->types, first_cell + count);
    for (guint i = first_cell; i < all->types->len; i++)
        g_array_index(all->types, guint32, i) = kind == DIA_VTK_STRIPS ? DIA_CELL_STRIP : DIA_CELL_POLYGON;
    return TRUE;
}

static gboolean is_lps(const DiaVtkLayout *layout)
{
    DiaNumbers numbers;
    double letters[3];
    g_autoptr(GBytes) bytes = dia_vtk_array_open(&layout->storage, &layout->space, 3, &numbers, NULL);
    return bytes && dia_numbers_take(&numbers, DIA_SAMPLE_UINT8, letters, 3, NULL) && letters[0] == 'L' &&
           letters[1] == 'P' && letters[2] == 'S';
}

static DiaImage *read_mesh(const DiaVtkLayout *layout, GError **error)
{
    g_autoptr(DiaMesh) mesh = dia_mesh_new();
    g_auto(DiaCells) cells = dia_cells();
    g_array_append_val(cells.starts, (guint32){0});
    for (guint i = 0; i < layout->pieces->len; i++) {
        const DiaVtkPiece *piece = &g_array_index(layout->pieces, DiaVtkPiece, i);
        guint first_point = mesh->points->len;
        if (!read_points(&layout->storage, piece, mesh, error))
            return NULL;
        for (DiaVtkCellKind kind = 0; kind < DIA_VTK_CELL_KINDS; kind++)
            if (!read_cells(&layout->storage, piece, kind, first_point, &cells, error))
                return NULL;
    }
    if (!dia_cells_add_to_mesh(&cells, 0, mesh, error))
        return NULL;
    dia_cells_clear(&cells);
    return dia_image_from_mesh(mesh, is_lps(layout), error);
}

/* Like the legacy kind, it is taken to be in ITK's frame, LPS. */
static DiaImage *read_image(const DiaVtkLayout *layout, const DiaSource *source, GError **error)
{
    const DiaVtkPiece *piece = (const DiaVtkPiece *)layout->pieces->data;
    if (layout->pieces->len > 1 || !piece->voxels.type) {
        dia_fail_field(error, piece->voxels.type ? "Piece" : "PointData");
        return NULL;
    }
    g_auto(DiaRaster) raster = dia_raster();
    raster.axes = 3;
    raster.origin = dia_vec3(layout->origin[0], layout->origin[1], layout->origin[2]);
    for (int axis = 0; axis < 3; axis++) {
        const double *column = layout->direction + axis, *extent = piece->extent + 2 * axis;
        gboolean between = piece->voxels_are_cells && extent[1] > extent[0];
        raster.size[axis] = extent[1] - extent[0] + !between;
        raster.step[axis] = dia_vec3_scale(dia_vec3(column[0], column[3], column[6]), layout->spacing[axis]);
        raster.origin = dia_vec3_add_scaled(raster.origin, extent[0] + 0.5 * between, raster.step[axis]);
    }
    if ((piece->voxels.components != 1 && !dia_fail_colour(error)) ||
        !dia_image_check_size(raster.size, 1, error))
        return NULL;
    DiaNumbers numbers;
    g_autoptr(GBytes) bytes = dia_vtk_array_open(
        &layout->storage, &piece->voxels, raster.size[0] * raster.size[1] * raster.size[2], &numbers, error);
    if (!bytes)
        return NULL;
    raster.lps = TRUE;
    raster.type = piece->voxels.type;
    raster.big_endian = numbers.big_endian;
    raster.encoding = numbers.binary ? DIA_ENCODING_RAW : DIA_ENCODING_ASCII;
    g_ptr_array_add(raster.sources, dia_source_new(bytes, source->name));
    return dia_raster_read(&raster, error);
}

static DiaImage *read_vtk_xml(const DiaSource *source, GError **error)
{
    g_auto(DiaVtkLayout) layout = {0};
    if (!dia_vtk_layout_read(source, &layout, error))
        return NULL;
    return layout.is_image ? read_image(&layout, source, error) : read_mesh(&layout, error);
}

static gboolean recognise_vtk_xml(const DiaSource *source)
{
    return g_strstr_len((const char *)source->data, MIN(source->size, SIGNATURE_BYTES), "<VTKFile") != NULL;
}

const DiaFormat dia_format_vtk_xml = {
    .name = "VTK XML", .suffixes = "vtu vtp vti", .recognise = recognise_vtk_xml, .read = read_vtk_xml};
