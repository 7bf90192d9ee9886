/* MetaImage (.mha, and .mhd with its data beside it), after ITK's MetaIO documentation. */
#include "image/raster.h"

#include <string.h>

#define MAX_HEADER_BYTES (1 << 20)

/* The first of these synonyms that the header has. */
static const char *field(GHashTable *fields, const char *names)
{
    g_auto(GStrv) choices = g_strsplit(names, " ", -1);
    const char *value = NULL;
    for (char **name = choices; *name && !value; name++)
        value = g_hash_table_lookup(fields, *name);
    return value;
}

static gboolean flag(GHashTable *fields, const char *names, gboolean otherwise)
{
    const char *value = field(fields, names);
    return value ? g_ascii_toupper(*value) == 'T' || *value == '1' : otherwise;
}

/* ElementDataFile ends the header. */
static gboolean read_header(DiaText *text, GHashTable *fields, GError **error)
{
    const char *start = text->at;
    for (DiaText line; text->at - start < MAX_HEADER_BYTES && dia_text_line(text, &line);) {
        const char *equals = memchr(line.at, '=', dia_text_size(line));
        if (equals)
            g_hash_table_insert(fields, dia_text_dup((DiaText){line.at, equals}),
                                dia_text_dup((DiaText){equals + 1, line.end}));
        if (g_hash_table_contains(fields, "ElementDataFile"))
            return TRUE;
    }
    return field(fields, "NDims ObjectType") ? dia_fail_truncated(error)
                                             : dia_fail_damaged(error, "MetaImage");
}

static gboolean take_numbers(GHashTable *fields, const char *names, double *values, int count, GError **error)
{
    g_autofree char *name = g_strndup(names, strcspn(names, " "));
    return dia_field_numbers(name, field(fields, names), values, count, error);
}

/* Channels come first, as they run fastest. ITK stores time in them when it is given a vector image. */
static gboolean describe_sizes(GHashTable *fields, DiaRaster *raster, GError **error)
{
    double dimension = 0;
    dia_text_numbers(field(fields, "NDims"), &dimension, 1);
    raster->axes = 1 + dia_text_numbers(field(fields, "DimSize"), raster->size + 1, DIA_RASTER_AXES - 1);
    if (raster->axes == 1 || raster->axes != 1 + dimension)
        return dia_fail_field(error, "DimSize");
    raster->size[0] = 1;
    raster->role[0] = DIA_AXIS_FRAME;
    return take_numbers(fields, "ElementNumberOfChannels", raster->size, 1, error);
}

static gboolean describe_axes(GHashTable *fields, DiaRaster *raster, GError **error)
{
    int axes = raster->axes - 1;
    double spacing[DIA_RASTER_AXES] = {0}, matrix[DIA_RASTER_AXES * DIA_RASTER_AXES] = {0};
    for (int axis = 0; axis < axes; axis++)
        matrix[axis * axes + axis] = 1;
    /* ElementSize is the slices' thickness, and stands in only where their spacing is not given. */
    if (!take_numbers(fields, "ElementSpacing ElementSize", spacing, axes, error) ||
        !take_numbers(fields, "Offset Position Origin", raster->origin.at, MIN(axes, 3), error) ||
        !take_numbers(fields, "TransformMatrix Rotation Orientation", matrix, axes * axes, error))
        return FALSE;
    for (int axis = 0, spatial = 0; axis < axes; axis++) {
        DiaVec3 direction = {0};
        memcpy(direction.at, matrix + axis * axes, MIN(axes, 3) * sizeof(double));
        if (spatial < 3 && (axes <= 3 || dia_vec3_length(direction) != 0)) {
            raster->step[spatial++] = dia_vec3_scale(direction, spacing[axis]);
        } else {
            raster->role[axis + 1] = DIA_AXIS_FRAME;
            raster->frame_spacing = spacing[axis];
        }
    }
    raster->lps = raster->frames_in_doubt = TRUE;
    const char *unit = field(fields, "DistanceUnits");
    raster->mm_per_unit = g_strcmp0(unit, "cm") == 0 ? 10 : g_strcmp0(unit, "um") == 0 ? 0.001 : 0;
    return TRUE;
}

static gboolean describe_samples(GHashTable *fields, DiaRaster *raster, GError **error)
{
    static DiaSampleNames types = {
        [DIA_SAMPLE_INT8] = "met_char",          [DIA_SAMPLE_UINT8] = "met_uchar",
        [DIA_SAMPLE_INT16] = "met_short",        [DIA_SAMPLE_UINT16] = "met_ushort",
        [DIA_SAMPLE_INT32] = "met_int|met_long", [DIA_SAMPLE_UINT32] = "met_uint|met_ulong",
        [DIA_SAMPLE_INT64] = "met_long_long",    [DIA_SAMPLE_UINT64] = "met_ulong_long",
        [DIA_SAMPLE_FLOAT32] = "met_float",      [DIA_SAMPLE_FLOAT64] = "met_double",
    };
    if (!(raster->type = dia_sample_type(types, field(fields, "ElementType"))))
        return dia_fail_field(error, "ElementType");
    raster->big_endian = flag(fields, "BinaryDataByteOrderMSB ElementByteOrderMSB", FALSE);
    raster->encoding = !flag(fields, "BinaryData", TRUE)       ? DIA_ENCODING_ASCII
                       : flag(fields, "CompressedData", FALSE) ? DIA_ENCODING_DEFLATE
                                                               : DIA_ENCODING_RAW;
    double skip = 0;
    dia_text_numbers(field(fields, "HeaderSize"), &skip, 1);
    if (!(skip >= -1 && skip < 1e15))
        return dia_fail_field(error, "HeaderSize");
    raster->offset = fmax(skip, 0);
    raster->skip = skip < 0 ? -1 : 0;
    return TRUE;
}

static gboolean find_data(const DiaSource *source, const char *name, DiaText rest, DiaRaster *raster,
                          GError **error)
{
    if (g_ascii_strcasecmp(name, "LOCAL") == 0) {
        g_ptr_array_add(raster->sources, dia_source_ref(source));
        raster->offset = MAX(raster->offset, source->size - dia_text_size(rest));
        return TRUE;
    }
    gboolean listed = g_str_equal(name, "LIST") || g_str_has_prefix(name, "LIST ");
    return dia_source_open_named(source, listed ? rest : dia_text(name, strlen(name)), raster->sources,
                                 error);
}

static DiaImage *read_metaimage(const DiaSource *source, GError **error)
{
    g_autoptr(GHashTable) fields = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(DiaRaster) raster = dia_raster();
    DiaText text = dia_source_text(source);
    gboolean described = read_header(&text, fields, error) && describe_sizes(fields, &raster, error) &&
                         describe_axes(fields, &raster, error) && describe_samples(fields, &raster, error) &&
                         find_data(source, field(fields, "ElementDataFile"), text, &raster, error);
    return described ? dia_raster_read(&raster, error) : NULL;
}

const DiaFormat dia_format_metaimage = {.name = "MetaImage", .suffixes = "mha mhd", .read = read_metaimage};
