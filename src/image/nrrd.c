/* NRRD, attached or detached, after teem.sourceforge.net/nrrd/format.html. */
#include "image/nrrd-slicer.h"

#include <string.h>

#define MAX_HEADER_BYTES (4 << 20)

typedef struct {
    GHashTable *fields; /* by their names in lower case without spaces, which the format allows too */
    GHashTable *pairs;  /* key:=value */
    DiaText rest;       /* the data, or the list of data files */
} Header;

static void header_clear(Header *header)
{
    g_hash_table_unref(header->fields);
    g_hash_table_unref(header->pairs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Header, header_clear)

static const char *field(const Header *header, const char *name)
{
    return g_hash_table_lookup(header->fields, name);
}

static gboolean field_is(const Header *header, const char *name, const char *value)
{
    return field(header, name) && g_ascii_strcasecmp(field(header, name), value) == 0;
}

static gboolean lists_files(const Header *header)
{
    const char *files = field(header, "datafile");
    return files && (g_str_equal(files, "LIST") || g_str_has_prefix(files, "LIST "));
}

static gboolean recognise_nrrd(const DiaSource *source)
{
    return source->size >= 7 && memcmp(source->data, "NRRD000", 7) == 0;
}

static gboolean read_header(const DiaSource *source, Header *header, GError **error)
{
    DiaText line;
    if (!recognise_nrrd(source) || !dia_text_line(&header->rest, &line))
        return dia_fail_damaged(error, "NRRD");
    while (!lists_files(header) && dia_text_line(&header->rest, &line) && dia_text_size(line) > 0) {
        if (source->size - dia_text_size(header->rest) > MAX_HEADER_BYTES)
            return dia_fail_damaged(error, "NRRD");
        const char *colon = memchr(line.at, ':', dia_text_size(line));
        if (*line.at == '#' || !colon)
            continue;
        g_autofree char *name = dia_text_dup((DiaText){line.at, colon});
        if (colon + 1 < line.end && colon[1] == '=') {
            g_hash_table_insert(header->pairs, g_steal_pointer(&name),
                                dia_text_dup((DiaText){colon + 2, line.end}));
        } else {
            g_auto(GStrv) words = g_strsplit(name, " ", -1);
            g_autofree char *joined = g_strjoinv("", words);
            g_hash_table_insert(header->fields, g_ascii_strdown(joined, -1),
                                dia_text_dup((DiaText){colon + 1, line.end}));
        }
    }
    return field(header, "datafile") || dia_text_size(header->rest) > 0 || dia_fail_truncated(error);
}

static gboolean describe_samples(const Header *header, DiaRaster *raster, GError **error)
{
    static DiaSampleNames types = {
        [DIA_SAMPLE_INT8] = "signed char|int8|int8_t",
        [DIA_SAMPLE_UINT8] = "uchar|unsigned char|uint8|uint8_t",
        [DIA_SAMPLE_INT16] = "short|short int|signed short|signed short int|int16|int16_t",
        [DIA_SAMPLE_UINT16] = "ushort|unsigned short|unsigned short int|uint16|uint16_t",
        [DIA_SAMPLE_INT32] = "int|signed int|int32|int32_t",
        [DIA_SAMPLE_UINT32] = "uint|unsigned int|uint32|uint32_t",
        [DIA_SAMPLE_INT64] =
            "longlong|long long|long long int|signed long long|signed long long int|int64|int64_t",
        [DIA_SAMPLE_UINT64] = "ulonglong|unsigned long long|unsigned long long int|uint64|uint64_t",
        [DIA_SAMPLE_FLOAT32] = "float",
        [DIA_SAMPLE_FLOAT64] = "double",
    };
    static const struct {
        const char *name;
        DiaEncoding encoding;
    } encodings[] = {
        {"raw", DIA_ENCODING_RAW},     {"gzip", DIA_ENCODING_DEFLATE}, {"gz", DIA_ENCODING_DEFLATE},
        {"bzip2", DIA_ENCODING_BZIP2}, {"bz2", DIA_ENCODING_BZIP2},    {"hex", DIA_ENCODING_HEX},
        {"ascii", DIA_ENCODING_ASCII}, {"text", DIA_ENCODING_ASCII},   {"txt", DIA_ENCODING_ASCII}};
    if (!(raster->type = dia_sample_type(types, field(header, "type"))))
        return dia_fail_field(error, "type");
    gsize known = 0;
    while (known < G_N_ELEMENTS(encodings) && !field_is(header, "encoding", encodings[known].name))
        known++;
    if (known == G_N_ELEMENTS(encodings))
        return dia_fail_field(error, "encoding");
    raster->encoding = encodings[known].encoding;
    raster->big_endian = field_is(header, "endian", "big");

    double lines = 0, bytes = 0;
    dia_text_numbers(field(header, "lineskip"), &lines, 1);
    dia_text_numbers(field(header, "byteskip"), &bytes, 1);
    if (!(lines >= 0 && lines < 1e15))
        return dia_fail_field(error, "line skip");
    if (!(bytes >= 0 && bytes < 1e15) && !(bytes == -1 && raster->encoding == DIA_ENCODING_RAW))
        return dia_fail_field(error, "byte skip");
    raster->skip_lines = lines;
    raster->skip = bytes;
    return TRUE;
}

static DiaText field_text(const Header *header, const char *name)
{
    const char *value = field(header, name) ? field(header, name) : "";
    return dia_text(value, strlen(value));
}

/* Takes "(x,y,z)", or "none" as zeros. A fourth component is time. FALSE unless it has as many as the space.
 */
static gboolean take_vector(const Header *header, DiaText *text, double vector[4])
{
    memset(vector, 0, sizeof(double[4]));
    DiaText word = dia_text_word(text);
    if (dia_text_size(word) == 0 || *word.at != '(')
        return TRUE;
    const char *close = memchr(word.at, ')', text->end - word.at);
    text->at = close ? close + 1 : text->end;
    g_autofree char *numbers = g_strdelimit(dia_text_dup((DiaText){word.at, text->at}), "(,)", ' ');
    const char *space = field_text(header, "space").at;
    double found[5], expected = g_str_has_suffix(space, "time") || g_str_has_suffix(space, "ST") ? 4 : 3;
    dia_text_numbers(field(header, "spacedimension"), &expected, 1);
    int count = dia_text_numbers(numbers, found, 5);
    for (int i = 0; i < MIN(count, 4); i++)
        vector[i] = isnan(found[i]) ? 0 : found[i];
    return count == expected || (!*space && !field(header, "spacedimension") && count <= 4);
}

static gboolean is_spatial_kind(DiaText kind)
{
    return dia_text_size(kind) == 0 || dia_text_is(kind, "domain") || dia_text_is(kind, "space") ||
           dia_text_is(kind, "none") || dia_text_is(kind, "???");
}

static gboolean describe_sizes(const Header *header, DiaRaster *raster, GError **error)
{
    double dimension = 0;
    dia_text_numbers(field(header, "dimension"), &dimension, 1);
    raster->axes = dia_text_numbers(field(header, "sizes"), raster->size, DIA_RASTER_AXES);
    return (raster->axes > 0 && raster->axes == dimension) || dia_fail_field(error, "sizes");
}

/* An axis has a direction in space, or else, in older files, a spacing and a lower end. */
static gboolean describe_axes(const Header *header, DiaRaster *raster, GError **error)
{
    double spacings[DIA_RASTER_AXES] = {0}, mins[DIA_RASTER_AXES] = {0}, vector[4];
    if (!dia_field_numbers("spacings", field(header, "spacings"), spacings, raster->axes, error))
        return FALSE;
    int ends = dia_text_numbers(field(header, "axismins"), mins, raster->axes);
    DiaText directions = field_text(header, "spacedirections"), kinds = field_text(header, "kinds");
    DiaText centres = field_text(header, field(header, "centers") ? "centers" : "centerings");
    gboolean directed = dia_text_size(directions) > 0, layered = dia_slicer_has_layers(header->pairs);
    for (int axis = 0, spatial = 0; axis < raster->axes; axis++) {
        DiaText kind = dia_text_word(&kinds);
        double inset = dia_text_is(dia_text_word(&centres), "node") ? 0 : spacings[axis] / 2;
        if (!take_vector(header, &directions, vector))
            return dia_fail_field(error, "space directions");
        if (g_strstr_len(kind.at, dia_text_size(kind), "color"))
            return dia_fail_colour(error);
        DiaVec3 step = dia_vec3(vector[0], vector[1], vector[2]);
        if (spatial < 3 && directed && dia_vec3_length(step) != 0) {
            raster->step[spatial++] = step;
        } else if (spatial < 3 && !directed && is_spatial_kind(kind) && !isnan(spacings[axis])) {
            raster->step[spatial].at[spatial] = spacings[axis];
            raster->origin.at[spatial++] = axis < ends && !isnan(mins[axis]) ? mins[axis] + inset : 0;
        } else if (layered && !dia_text_is(kind, "time")) {
            raster->role[axis] = DIA_AXIS_LAYER;
            layered = FALSE;
        } else {
            raster->role[axis] = DIA_AXIS_FRAME;
            raster->frames_in_doubt = !dia_text_is(kind, "time");
            raster->frame_spacing = spacings[axis] > 0 ? spacings[axis] : vector[3];
        }
    }
    return TRUE;
}

static gboolean describe_space(const Header *header, DiaRaster *raster, GError **error)
{
    DiaText text = field_text(header, "spaceorigin");
    double origin[4];
    if (!take_vector(header, &text, origin))
        return dia_fail_field(error, "space origin");
    if (field(header, "spaceorigin"))
        raster->origin = dia_vec3(origin[0], origin[1], origin[2]);

    /* ITK and Slicer take a file that names no space to be LPS. */
    g_autofree char *space = g_ascii_strdown(field_text(header, "space").at, -1);
    gboolean las = g_str_has_prefix(space, "left-anterior") || g_str_has_prefix(space, "las");
    raster->lps = !g_str_has_prefix(space, "right-anterior") && !g_str_has_prefix(space, "ras");
    if (las) {
        raster->origin.y *= -1;
        for (int axis = 0; axis < 3; axis++)
            raster->step[axis].y *= -1;
    }

    static const struct {
        const char *quoted;
        double mm;
    } units[] = {{"\"mm\"", 1},     {"\"millimet", 1}, {"\"cm\"", 10},    {"\"centimet", 10},
                 {"\"m\"", 1000},   {"\"meter", 1000}, {"\"metre", 1000}, {"\"um\"", 0.001},
                 {"\"µm\"", 0.001}, {"\"micro", 0.001}};
    const char *stated = field_text(header, field(header, "spaceunits") ? "spaceunits" : "units").at;
    for (gsize i = 0; i < G_N_ELEMENTS(units) && !raster->mm_per_unit; i++)
        if (strstr(stated, units[i].quoted))
            raster->mm_per_unit = units[i].mm;
    return TRUE;
}

static gboolean find_data(const DiaSource *source, const Header *header, DiaRaster *raster, GError **error)
{
    if (!field(header, "datafile")) {
        g_ptr_array_add(raster->sources, dia_source_ref(source));
        raster->offset = source->size - dia_text_size(header->rest);
        return TRUE;
    }
    DiaText names = lists_files(header) ? header->rest : field_text(header, "datafile");
    return dia_source_open_named(source, names, raster->sources, error);
}

static DiaImage *read_nrrd(const DiaSource *source, GError **error)
{
    g_auto(Header) header = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                             dia_text(source->data, source->size)};
    g_auto(DiaRaster) raster = dia_raster();
    gboolean described = read_header(source, &header, error) && describe_samples(&header, &raster, error) &&
                         describe_sizes(&header, &raster, error) && describe_axes(&header, &raster, error) &&
                         describe_space(&header, &raster, error) &&
                         find_data(source, &header, &raster, error);
    return described ? dia_slicer_read(&raster, header.pairs, error) : NULL;
}

const DiaFormat dia_format_nrrd = {
    .name = "NRRD", .suffixes = "nrrd nhdr", .recognise = recognise_nrrd, .read = read_nrrd};
