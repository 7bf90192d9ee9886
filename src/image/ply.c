/* Stanford's PLY, ASCII or binary: elements, each a table of properties, of which some are lists. */
#include "image/mesh-reader.h"

#define MAX_PROPERTIES 256

typedef struct {
    DiaSampleType type, count_type; /* only a list has the latter */
    int axis;                       /* 0 to 2 for a point's x, y and z; otherwise −1 */
    gboolean corners;
} Property;

typedef struct {
    DiaText name;
    double count;
    int first, end; /* its properties */
} Element;

typedef struct {
    Element elements[MAX_PROPERTIES];
    Property properties[MAX_PROPERTIES];
    int element_count, property_count;
    DiaNumbers numbers;
    GArray *list; /* guint32: the latest that was read */
} Ply;

static DiaSampleType type_named(DiaText word)
{
    static DiaSampleNames types = {
        [DIA_SAMPLE_INT8] = "char|int8",        [DIA_SAMPLE_UINT8] = "uchar|uint8",
        [DIA_SAMPLE_INT16] = "short|int16",     [DIA_SAMPLE_UINT16] = "ushort|uint16",
        [DIA_SAMPLE_INT32] = "int|int32",       [DIA_SAMPLE_UINT32] = "uint|uint32",
        [DIA_SAMPLE_INT64] = "int64",           [DIA_SAMPLE_UINT64] = "uint64",
        [DIA_SAMPLE_FLOAT32] = "float|float32", [DIA_SAMPLE_FLOAT64] = "double|float64",
    };
    g_autofree char *name = dia_text_dup(word);
    return dia_sample_type(types, name);
}

static gboolean add_property(Ply *ply, DiaText line)
{
    if (ply->element_count == 0 || ply->property_count == MAX_PROPERTIES)
        return FALSE;
    Element *element = &ply->elements[ply->element_count - 1];
    Property *property = &ply->properties[ply->property_count];
    element->end = ++ply->property_count;
    DiaText word = dia_text_word(&line);
    gboolean list = dia_text_is(word, "list");
    if (list) {
        property->count_type = type_named(dia_text_word(&line));
        word = dia_text_word(&line);
    }
    property->type = type_named(word);
    DiaText name = dia_text_word(&line);
    property->axis = dia_text_is(name, "x")   ? 0
                     : dia_text_is(name, "y") ? 1
                     : dia_text_is(name, "z") ? 2
                                              : -1;
    property->corners = dia_text_is(element->name, "face") &&
                        (dia_text_is(name, "vertex_indices") || dia_text_is(name, "vertex_index"));
    return property->type && (!list || property->count_type);
}

static gboolean add_element(Ply *ply, DiaText line)
{
    if (ply->element_count == MAX_PROPERTIES)
        return FALSE;
    Element *element = &ply->elements[ply->element_count++];
    *element = (Element){dia_text_word(&line), 0, ply->property_count, ply->property_count};
    return dia_text_number(&line, &element->count);
}

static gboolean read_header(Ply *ply, GError **error)
{
    DiaText line;
    if (!dia_text_line(&ply->numbers.rest, &line) || !dia_text_is(dia_text_word(&line), "ply"))
        return dia_fail_damaged(error, "PLY");
    while (dia_text_line(&ply->numbers.rest, &line)) {
        DiaText word = dia_text_word(&line);
        if (dia_text_is(word, "end_header"))
            return TRUE;
        if ((dia_text_is(word, "element") && !add_element(ply, line)) ||
            (dia_text_is(word, "property") && !add_property(ply, line)))
            return dia_fail_damaged(error, "PLY");
        if (dia_text_is(word, "format")) {
            DiaText encoding = dia_text_word(&line);
            ply->numbers.binary = !dia_text_is(encoding, "ascii");
            ply->numbers.big_endian = dia_text_is(encoding, "binary_big_endian");
        }
    }
    return dia_fail_truncated(error);
}

static gboolean read_list(Ply *ply, const Property *property, DiaMesh *mesh, GError **error)
{
    double count = 0;
    if (!dia_numbers_take(&ply->numbers, property->count_type, &count, 1, error) ||
        !dia_mesh_check_count(count, ply->numbers.rest, error) ||
        !dia_numbers_take_indices(&ply->numbers, property->type, count, g_array_set_size(ply->list, 0),
                                  error))
        return FALSE;
    if (property->corners)
        dia_mesh_add_polygon(mesh, (const guint32 *)ply->list->data, ply->list->len);
    return dia_mesh_check_limit(mesh->triangles->len, error);
}

static gboolean read_element(Ply *ply, const Element *element, DiaMesh *mesh, GError **error)
{
    if (element->first == element->end)
        return TRUE;
    if (!dia_mesh_check_count(element->count, ply->numbers.rest, error))
        return FALSE;
    gboolean is_point = dia_text_is(element->name, "vertex");
    for (gsize row = 0; row < element->count; row++) {
        DiaVec3 point = {0};
        for (const Property *property = ply->properties + element->first;
             property < ply->properties + element->end; property++) {
            double unused, *value = property->axis < 0 ? &unused : &point.at[property->axis];
            if (!(property->count_type ? read_list(ply, property, mesh, error)
                                       : dia_numbers_take(&ply->numbers, property->type, value, 1, error)))
                return FALSE;
        }
        if (is_point)
            g_array_append_val(mesh->points, point);
    }
    return dia_mesh_check_limit(mesh->points->len, error);
}

static DiaImage *read_ply(const DiaSource *source, GError **error)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(guint32));
    Ply ply = {.numbers = {dia_source_text(source)}, .list = list};
    if (!read_header(&ply, error))
        return NULL;
    g_autoptr(DiaMesh) mesh = dia_mesh_new();
    for (int i = 0; i < ply.element_count; i++)
        if (!read_element(&ply, &ply.elements[i], mesh, error))
            return NULL;
    return dia_image_from_mesh(mesh, dia_mesh_says_lps(source), error);
}

const DiaFormat dia_format_ply = {.name = "PLY", .suffixes = "ply", .read = read_ply};
