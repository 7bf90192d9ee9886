/* STL, binary or ASCII: a list of triangles, each with its own three points. */
#include "image/mesh-reader.h"

#include <string.h>

#define HEADER_BYTES 80
#define FIRST_FACET 84
#define FACET_BYTES 50
#define NORMAL_BYTES 12

/* Six triangles or so share each point, and to keep it once takes a fraction of the memory. The table is open
 * addressing: a slot holds one more than a point's index, or 0. */
typedef struct {
    DiaMesh *mesh;
    guint32 *slots;
    int bits;
} Welder;

static void welder_clear(Welder *welder)
{
    dia_mesh_unref(welder->mesh);
    g_free(welder->slots);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Welder, welder_clear)

static guint32 *find_slot(const Welder *welder, const DiaVec3 *point)
{
    guint64 words[3], mixed = 0;
    memcpy(words, point, sizeof words);
    for (int i = 0; i < 3; i++)
        mixed = (mixed ^ words[i] ^ words[i] >> 32) * 0x9e3779b97f4a7c15;
    const guint64(*known)[3] = (const guint64(*)[3])welder->mesh->points->data;
    gsize at = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> (64 - welder->bits);
    while (welder->slots[at] && memcmp(known + welder->slots[at] - 1, words, sizeof words) != 0)
        at = (at + 1) & (((gsize)1 << welder->bits) - 1);
    return &welder->slots[at];
}

static void make_room(Welder *welder, gsize points)
{
    if (welder->slots && 2 * points <= (gsize)1 << welder->bits)
        return;
    welder->bits = g_bit_storage(2 * points + 1024);
    g_free(welder->slots);
    welder->slots = g_new0(guint32, (gsize)1 << welder->bits);
    for (guint i = 0; i < welder->mesh->points->len; i++)
        *find_slot(welder, &g_array_index(welder->mesh->points, DiaVec3, i)) = i + 1;
}

static void add_triangle(Welder *welder, const DiaVec3 points[3])
{
    make_room(welder, welder->mesh->points->len + 3);
    guint32 corners[3];
    for (int i = 0; i < 3; i++) {
        guint32 *slot = find_slot(welder, &points[i]);
        if (!*slot)
            *slot = g_array_append_vals(welder->mesh->points, &points[i], 1)->len;
        corners[i] = *slot - 1;
    }
    g_array_append_vals(welder->mesh->triangles, corners, 1);
}

static gboolean read_binary(Welder *welder, const DiaSource *source, double facets, GError **error)
{
    if (!dia_mesh_check_limit(facets, error))
        return FALSE;
    if (FIRST_FACET + facets * FACET_BYTES > source->size)
        return dia_fail_truncated(error);
    make_room(welder, facets / 2);
    for (gsize at = FIRST_FACET, released = 0; at < FIRST_FACET + facets * FACET_BYTES; at += FACET_BYTES) {
        DiaVec3 points[3];
        dia_samples_load(DIA_SAMPLE_FLOAT32, FALSE, source->data + at + NORMAL_BYTES, 9, (double *)points);
        add_triangle(welder, points);
        dia_source_release(source, at, &released);
    }
    return TRUE;
}

static gboolean read_ascii(Welder *welder, const DiaSource *source, GError **error)
{
    DiaText text = dia_source_text(source);
    DiaVec3 points[3];
    gboolean ended = FALSE;
    gsize corner = 0, released = 0;
    for (DiaText line; dia_text_line(&text, &line);) {
        DiaText word = dia_text_word(&line);
        if (dia_text_size(word) > 0)
            ended = dia_text_is(word, "endsolid") ||
                    (dia_text_is(word, "end") && dia_text_is(dia_text_word(&line), "solid"));
        if (!dia_text_is(word, "vertex"))
            continue;
        if (!dia_numbers_take(&(DiaNumbers){line}, DIA_SAMPLE_FLOAT64, points[corner % 3].at, 3, error) ||
            !dia_mesh_check_limit(welder->mesh->triangles->len + 1, error))
            return FALSE;
        if (++corner % 3 == 0)
            add_triangle(welder, points);
        dia_source_release(source, source->size - dia_text_size(text), &released);
    }
    return (ended && corner % 3 == 0) || dia_fail_truncated(error);
}

static DiaImage *read_stl(const DiaSource *source, GError **error)
{
    double facets = 0;
    if (source->size >= FIRST_FACET)
        dia_samples_load(DIA_SAMPLE_UINT32, FALSE, source->data + HEADER_BYTES, 1, &facets);
    /* Binary files often begin with "solid" too, but have a zero byte in their count or their first facet. */
    DiaText start = dia_source_text(source);
    gboolean ascii = dia_text_is(dia_text_word(&start), "solid") &&
                     !memchr(source->data, 0, MIN(source->size, FIRST_FACET + FACET_BYTES));
    if (!ascii && source->size < FIRST_FACET) {
        dia_fail_damaged(error, "STL");
        return NULL;
    }
    g_auto(Welder) welder = {dia_mesh_new()};
    if (!(ascii ? read_ascii(&welder, source, error) : read_binary(&welder, source, facets, error)))
        return NULL;
    g_clear_pointer(&welder.slots, g_free);
    return dia_image_from_mesh(welder.mesh, dia_mesh_says_lps(source), error);
}

const DiaFormat dia_format_stl = {.name = "STL", .suffixes = "stl", .read = read_stl};
