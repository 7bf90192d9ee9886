/* NIfTI-1 and -2, and Analyze 7.5, from which they grew. nifti1.h is the specification. */
#include "image/build.h"
#include "image/raster.h"
#include "io/file.h"

#include <nifti2_io.h>

#define VERSION_1_BYTES ((int)sizeof(nifti_1_header))
#define VERSION_2_BYTES ((int)sizeof(nifti_2_header))
#define EXTENSION_FLAG_BYTES 4
#define MAX_EXTENSION_BYTES (1 << 20)

DIA_WARNING(mirrored_forms,
            "The header’s sform and qform are mirror images; the sform was used, so check left and right.");
DIA_WARNING(two_voxel_sizes, "The header gives two voxel sizes, %.4g × %.4g × %.4g in pixdim and %.4g × %.4g "
                             "× %.4g in the sform; pixdim was used, so check the volumes.");

/* What we need of either version. */
typedef struct {
    const char *format;
    gboolean big_endian, detached, analyze;
    int bytes, datatype, units, qform_code, sform_code;
    double dim[8], pixdim[8], offset, slope, intercept, quaternion[6], srow[3][4];
} Header;

/* The two versions give their fields the same names. */
#define COPY_FIELDS(header, from)                                                                            \
    do {                                                                                                     \
        *(header) = (Header){.datatype = (from).datatype,                                                    \
                             .units = XYZT_TO_SPACE((from).xyzt_units),                                      \
                             .qform_code = (from).qform_code,                                                \
                             .sform_code = (from).sform_code,                                                \
                             .offset = (from).vox_offset,                                                    \
                             .slope = (from).scl_slope,                                                      \
                             .intercept = (from).scl_inter,                                                  \
                             .detached = (from).magic[1] != '+',                                             \
                             .quaternion = {(from).quatern_b, (from).quatern_c, (from).quatern_d,            \
                                            (from).qoffset_x, (from).qoffset_y, (from).qoffset_z}};          \
        for (int i = 0; i < 8; i++) {                                                                        \
            (header)->dim[i] = (from).dim[i];                                                                \
            (header)->pixdim[i] = (from).pixdim[i];                                                          \
        }                                                                                                    \
        for (int i = 0; i < 4; i++) {                                                                        \
            (header)->srow[0][i] = (from).srow_x[i];                                                         \
            (header)->srow[1][i] = (from).srow_y[i];                                                         \
            (header)->srow[2][i] = (from).srow_z[i];                                                         \
        }                                                                                                    \
    } while (0)

static DiaEncoding encoding_of(const DiaSource *source)
{
    return dia_is_gzip(source->data, source->size) ? DIA_ENCODING_DEFLATE : DIA_ENCODING_RAW;
}

static gboolean read_header(const DiaSource *source, Header *header, GError **error)
{
    union {
        gint32 size;
        nifti_1_header one;
        nifti_2_header two;
        guint8 bytes[VERSION_2_BYTES];
    } raw;
    g_autoptr(DiaStream) stream = dia_stream_new(source, 0, encoding_of(source));
    if (!dia_stream_read(stream, &raw, sizeof raw.size, error))
        return FALSE;
    gboolean swap = raw.size != VERSION_1_BYTES && raw.size != VERSION_2_BYTES;
    int bytes = swap ? (int)GUINT32_SWAP_LE_BE(raw.size) : raw.size;
    if (bytes != VERSION_1_BYTES && bytes != VERSION_2_BYTES)
        return dia_fail_damaged(error, "NIfTI");
    if (!dia_stream_read(stream, raw.bytes + sizeof raw.size, bytes - sizeof raw.size, error))
        return FALSE;
    if (swap)
        swap_nifti_header(&raw, bytes == VERSION_1_BYTES ? 1 : 2);
    if (bytes == VERSION_2_BYTES)
        COPY_FIELDS(header, raw.two);
    else
        COPY_FIELDS(header, raw.one);
    header->bytes = bytes;
    header->big_endian = swap != (G_BYTE_ORDER == G_BIG_ENDIAN);
    header->format = bytes == VERSION_2_BYTES ? "NIfTI-2" : "NIfTI-1";
    if (bytes == VERSION_1_BYTES && !NIFTI_VERSION(raw.one)) {
        header->format = "Analyze 7.5";
        header->analyze = header->detached = TRUE;
        header->qform_code = header->sform_code = header->units = 0;
    }
    return TRUE;
}

static void take_matrix(DiaRaster *raster, const double *rows)
{
    raster->origin = dia_vec3(rows[3], rows[7], rows[11]);
    for (int axis = 0; axis < 3; axis++)
        raster->step[axis] = dia_vec3(rows[axis], rows[4 + axis], rows[8 + axis]);
}

static double signed_volume(const DiaVec3 step[3])
{
    return dia_vec3_dot(dia_vec3_cross(step[0], step[1]), step[2]);
}

static void place_by_pixdim(const Header *header, const double spacing[3], DiaRaster *raster)
{
    const double *q = header->qform_code > 0 ? header->quaternion : (const double[6]){0};
    double handedness = header->qform_code > 0 && header->pixdim[0] < 0 ? -1 : 1;
    nifti_dmat44 matrix = nifti_quatern_to_dmat44(q[0], q[1], q[2], q[3], q[4], q[5], 1, 1, 1, handedness);
    take_matrix(raster, (const double *)&matrix);
    for (int axis = 0; axis < 3; axis++)
        raster->step[axis] = dia_vec3_scale(raster->step[axis], spacing[axis]);
    /* Analyze's first axis runs to the patient's left. */
    if (header->analyze)
        raster->step[0].x *= -1;
}

static DiaMessage *check_handedness(const Header *header, const DiaRaster *by_sform)
{
    if (header->qform_code <= 0 || (signed_volume(by_sform->step) < 0) == (header->pixdim[0] < 0))
        return NULL;
    return dia_message(mirrored_forms);
}

/* The sform and pixdim each give a spacing, and many writers fill in only one, leaving ones in the other.
 * Where both are filled in and differ, pixdim is the scanner's and the sform may lead to a template. Returns
 * a warning, or NULL. */
static DiaMessage *place(const Header *header, DiaRaster *raster)
{
    double spacing[3], sform[3];
    gboolean has_sform = header->sform_code > 0, plain_sform = TRUE, plain_pixdim = TRUE, agree = TRUE;
    take_matrix(raster, (const double *)&header->srow);
    for (int axis = 0; axis < 3; axis++) {
        spacing[axis] = isfinite(header->pixdim[axis + 1]) ? fabs(header->pixdim[axis + 1]) : 0;
        sform[axis] = dia_vec3_length(raster->step[axis]);
        has_sform &= isfinite(sform[axis]) && sform[axis] > 0;
        plain_sform &= fabs(sform[axis] - 1) < 1e-2;
        plain_pixdim &= spacing[axis] == 1 || spacing[axis] == 0;
        agree &= spacing[axis] == 0 || fabs(sform[axis] / spacing[axis] - 1) < 1e-2;
    }
    /* Only the voxel's volume agrees where the stack leans, or where the axes were reordered without pixdim.
     */
    agree |= !plain_sform &&
             fabs(fabs(signed_volume(raster->step)) / (spacing[0] * spacing[1] * spacing[2]) - 1) < 1e-3;
    if (has_sform && (agree || plain_pixdim))
        return check_handedness(header, raster);
    if (!has_sform || header->qform_code > 0)
        place_by_pixdim(header, spacing, raster);
    else
        for (int axis = 0; axis < 3; axis++)
            raster->step[axis] = dia_vec3_scale(raster->step[axis], spacing[axis] / sform[axis]);
    if (!has_sform || plain_sform)
        return NULL;
    return dia_message(two_voxel_sizes, spacing[0], spacing[1], spacing[2], sform[0], sform[1], sform[2]);
}

/* The other file of a .hdr and .img pair, which may be compressed or not. */
static DiaSource *open_partner(const DiaSource *source, const char *suffix, GError **error)
{
    g_autofree char *stem = g_path_get_basename(source->name);
    if (dia_file_has_suffix(stem, ".gz"))
        *strrchr(stem, '.') = 0;
    if (dia_file_has_suffix(stem, ".hdr") || dia_file_has_suffix(stem, ".img"))
        *strrchr(stem, '.') = 0;
    g_autofree char *plain = g_strconcat(stem, suffix, NULL), *packed = g_strconcat(plain, ".gz", NULL);
    return dia_source_open_beside(source, (const char *[]){plain, packed, NULL}, error);
}

static gboolean describe(const Header *header, DiaRaster *raster, GError **error)
{
    if (header->dim[0] < 1 || header->dim[0] > DIA_RASTER_AXES)
        return dia_fail_field(error, "dim");
    if (!(header->offset >= 0 && header->offset < 1e15))
        return dia_fail_field(error, "vox_offset");
    if (header->datatype == DT_RGB24 || header->datatype == DT_RGBA32)
        return dia_fail_colour(error);
    if (!(raster->type = dia_sample_type(dia_sample_names, nifti_datatype_string(header->datatype))))
        return dia_fail_field(error, "datatype");
    raster->axes = header->dim[0];
    for (int axis = 0; axis < raster->axes; axis++) {
        /* Some writers leave 0 for an axis that they do not use. */
        raster->size[axis] = axis >= 3 && header->dim[axis + 1] == 0 ? 1 : header->dim[axis + 1];
        raster->role[axis] = axis < 3 ? DIA_AXIS_SPACE : DIA_AXIS_FRAME;
    }
    raster->frames_in_doubt = TRUE;
    raster->frame_spacing = header->pixdim[4];
    raster->mm_per_unit = header->units == NIFTI_UNITS_METER    ? 1000
                          : header->units == NIFTI_UNITS_MM     ? 1
                          : header->units == NIFTI_UNITS_MICRON ? 0.001
                                                                : 0;
    raster->big_endian = header->big_endian;
    raster->slope = isfinite(header->slope) ? header->slope : 0;
    raster->intercept = isfinite(header->intercept) ? header->intercept : 0;
    raster->skip =
        header->detached ? header->offset : fmax(header->offset, header->bytes + EXTENSION_FLAG_BYTES);
    return TRUE;
}

/* TotalSegmentator names its labels in an extension, as Caret's XML:
 * <Label Key="3" …><![CDATA[name]]></Label> */
static void name_labels(const DiaSource *source, const Header *header, DiaImage *image)
{
    if (header->detached || header->offset <= header->bytes + EXTENSION_FLAG_BYTES ||
        header->offset > MAX_EXTENSION_BYTES)
        return;
    gsize size = header->offset;
    g_autofree char *bytes = g_malloc(size);
    g_autoptr(DiaStream) stream = dia_stream_new(source, 0, encoding_of(source));
    if (!dia_stream_read(stream, bytes, size, NULL))
        return;
    g_autoptr(GRegex) entry =
        g_regex_new("<Label Key=.(\\d{1,9})[^<>]*><!\\[CDATA\\[([^]<]{1,200})]]>", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match_full(entry, bytes, size, 0, 0, &match, NULL); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *value = g_match_info_fetch(match, 1), *name = g_match_info_fetch(match, 2);
        int label = dia_image_find_label(image, g_ascii_strtoll(value, NULL, 10));
        if (label && !image->labels[label].name)
            image->labels[label].name = g_utf8_make_valid(name, -1);
    }
}

static DiaImage *read_nifti(const DiaSource *given, GError **error)
{
    gboolean given_data =
        dia_file_has_suffix(given->name, ".img") || dia_file_has_suffix(given->name, ".img.gz");
    g_autoptr(DiaSource) source = given_data ? open_partner(given, ".hdr", error) : dia_source_ref(given);
    Header header = {0};
    g_auto(DiaRaster) raster = dia_raster();
    if (!source || !read_header(source, &header, error) || !describe(&header, &raster, error))
        return NULL;
    DiaSource *data =
        header.detached && !given_data ? open_partner(source, ".img", error) : dia_source_ref(given);
    if (!data)
        return NULL;
    g_ptr_array_add(raster.sources, data);
    /* A bare .img may begin with any two bytes. */
    raster.encoding =
        header.detached && !dia_file_has_suffix(data->name, ".gz") ? DIA_ENCODING_RAW : encoding_of(data);
    g_autoptr(DiaMessage) warning = place(&header, &raster);
    DiaImage *image = dia_raster_read(&raster, error);
    if (!image)
        return NULL;
    image->format = header.format;
    name_labels(source, &header, image);
    dia_messages_add(&image->warnings, warning);
    return image;
}

static gboolean recognise_nifti(const DiaSource *source)
{
    Header header;
    return read_header(source, &header, NULL);
}

const DiaFormat dia_format_nifti = {.name = "NIfTI",
                                    .suffixes = "nii nii.gz hdr hdr.gz img img.gz",
                                    .recognise = recognise_nifti,
                                    .read = read_nifti};
