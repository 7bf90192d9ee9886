/* STL, binary or ASCII: a list of triangles, each with its own three points. */
#include "image/mesh-reader.h"

#include <string.h>

#define HEADER_BYTES 80
#define FIRST_FACET 84
#define FACET_BYTES 50
#define NORMAL_BYTES 12

static gboolean read_binary(DiaMesh *mesh, const DiaSource *source, double facets, GError **error)
{
    if (!dia_mesh_check_limit(facets, error))
        return FALSE;
    if (FIRST_FACET + facets * FACET_BYTES > source->size)
        return dia_fail_truncated(error);
    DiaVec3 *points = (DiaVec3 *)g_array_set_size(mesh->points, 3 * facets)->data;
    for (gsize i = 0; i < facets; i++)
        dia_samples_load(DIA_SAMPLE_FLOAT32, FALSE,
                         source->data + FIRST_FACET + i * FACET_BYTES + NORMAL_BYTES, 9,
                         (double *)(points + 3 * i));
    return TRUE;
}

static gboolean read_ascii(DiaMesh *mesh, DiaText text, GError **error)
{
    gboolean ended = FALSE;
    for (DiaText line; dia_text_line(&text, &line);) {
        DiaText word = dia_text_word(&line);
        if (dia_text_size(word) > 0)
            ended = dia_text_is(word, "endsolid") ||
                    (dia_text_is(word, "end") && dia_text_is(dia_text_word(&line), "solid"));
        if (!dia_text_is(word, "vertex"))
            continue;
        DiaVec3 point;
        if (!dia_numbers_take(&(DiaNumbers){line}, DIA_SAMPLE_FLOAT64, point.at, 3, error) ||
            !dia_mesh_check_limit(mesh->points->len / 3.0, error))
            return FALSE;
        g_array_append_val(mesh->points, point);
    }
    return (ended && mesh->points->len % 3 == 0) || dia_fail_truncated(error);
}

static DiaImage *read_stl(const DiaSource *source, GError **error)
{
    double facets = 0;
    if (source->size >= FIRST_FACET)
        dia_samples_load(DIA_SAMPLE_UINT32, FALSE, source->data + HEADER_BYTES, 1, &facets);
    /* Binary files often begin with "solid" too, but have a zero byte in their count or their first facet. */
    DiaText text = dia_text(source->data, source->size), start = text;
    gboolean ascii = dia_text_is(dia_text_word(&start), "solid") &&
                     !memchr(text.at, 0, MIN(source->size, FIRST_FACET + FACET_BYTES));
    if (!ascii && source->size < FIRST_FACET) {
        dia_fail_damaged(error, "STL");
        return NULL;
    }
    g_autoptr(DiaMesh) mesh = dia_mesh_new();
    if (!(ascii ? read_ascii(mesh, text, error) : read_binary(mesh, source, facets, error)))
        return NULL;
    guint32 *corners = (guint32 *)g_array_set_size(mesh->triangles, mesh->points->len / 3)->data;
    for (guint32 i = 0; i < mesh->points->len; i++)
        corners[i] = i;
    return dia_image_from_mesh(mesh, source, error);
}

const DiaFormat dia_format_stl = {"STL", "stl", NULL, read_stl};
