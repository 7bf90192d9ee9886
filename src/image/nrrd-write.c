/* The NRRD that saved cases hold. 3D Slicer opens it as a segmentation. */
#include "base/number.h"
#include "image/build.h"
#include "image/formats.h"
#include "image/nrrd-slicer.h"
#include "image/store.h"

/* Puts each label in the first layer where it overlaps no other, and returns the number of layers. */
static int assign_layers(const DiaImage *image, int layer_of[DIA_IMAGE_CODES])
{
    int layers = 1;
    for (int label = 1; label < image->label_count; label++) {
        gboolean blocked[DIA_IMAGE_CODES] = {0};
        for (int code = image->label_count; code < image->code_count; code++)
            for (int other = 1; dia_image_code_has(image, code, label) && other < label; other++)
                blocked[layer_of[other]] |= dia_image_code_has(image, code, other);
        while (blocked[layer_of[label]])
            layer_of[label]++;
        layers = MAX(layers, layer_of[label] + 1);
    }
    return layers;
}

static void append_vector(GString *header, DiaVec3 vector)
{
    for (int i = 0; i < 3; i++) {
        g_string_append(header, i ? "," : " (");
        dia_number_append(header, vector.at[i], 17);
    }
    g_string_append_c(header, ')');
}

static void append_text(GString *header, const char *key_format, int index, const char *text)
{
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\n", "\\n", 0);
    g_strdelimit(escaped->str, "\r", ' '); /* which has no escape, and would end the line */
    g_string_append_printf(header, key_format, index);
    g_string_append_printf(header, ":=%s\n", escaped->str);
}

static void append_fields(GString *header, const DiaImage *image, DiaSampleType type, int layers)
{
    const DiaGrid *grid = &image->grid;
    static DiaSampleNames types = {[DIA_SAMPLE_UINT8] = "uint8",
                                   [DIA_SAMPLE_INT16] = "int16",
                                   [DIA_SAMPLE_INT32] = "int32",
                                   [DIA_SAMPLE_FLOAT32] = "float"};
    gboolean layered = layers > 1, timed = image->frames > 1;
    g_string_append_printf(
        header, "NRRD0004\ntype: %s\ndimension: %d\nspace: right-anterior-superior\nsizes:", types[type],
        3 + layered + timed);
    const int sizes[] = {layers, grid->size[0], grid->size[1], grid->size[2], image->frames};
    for (int axis = !layered; axis < 4 + timed; axis++)
        g_string_append_printf(header, " %d", sizes[axis]);
    g_string_append_printf(header, "\nkinds: %sdomain domain domain%s\nspace directions:%s",
                           layered ? "list " : "", timed ? " time" : "", layered ? " none" : "");
    for (int axis = 0; axis < 3; axis++)
        append_vector(header, grid->step_mm[axis]);
    g_string_append_printf(header, "%s\nspace origin:", timed ? " none" : "");
    append_vector(header, grid->origin_mm);
    g_string_append_printf(header, "\nendian: %s\nencoding: gzip\n",
                           G_BYTE_ORDER == G_BIG_ENDIAN ? "big" : "little");
}

static void append_numbers(GString *header, const char *key, const double *values, int count)
{
    g_string_append_printf(header, "%s:=", key);
    for (int i = 0; i < count; i++) {
        dia_number_append(header, values[i], 17);
        g_string_append_c(header, i + 1 < count ? ' ' : '\n');
    }
}

static void append_own_pairs(GString *header, const DiaImage *image)
{
    const DiaAcquisition *taken = &image->acquisition;
    append_numbers(header, DIA_NRRD_ACQUISITION_KEY,
                   (const double[]){taken->frame_ms, taken->beat_ms, taken->slice_mm, taken->on_slice_mm.x,
                                    taken->on_slice_mm.y, taken->on_slice_mm.z},
                   6);
    if (!dia_image_is_grey(image))
        return;
    append_numbers(header, DIA_NRRD_WINDOW_KEY, (const double[]){image->grey_low, image->grey_high}, 2);
    g_string_append(header, DIA_NRRD_CONTENT_KEY ":=grey\n");
}

GBytes *dia_image_to_bytes(const DiaImage *image, GError **error)
{
    int layer_of[DIA_IMAGE_CODES] = {0}, layers = assign_layers(image, layer_of);
    if (!dia_image_check_grid(&image->grid, image->frames * layers, error))
        return NULL;
    DiaSampleType type = dia_image_sample_type(image);
    g_autoptr(GString) header = g_string_new(NULL);
    append_fields(header, image, type, layers);
    for (int i = 0; i + 1 < image->label_count; i++) {
        const DiaLabel *label = &image->labels[i + 1];
        g_string_append_printf(header,
                               "Segment%d_ID:=Segment_%d\nSegment%d_LabelValue:=%d\nSegment%d_Layer:=%d\n", i,
                               i + 1, i, label->value, i, layer_of[i + 1]);
        if (label->name)
            append_text(header, "Segment%d_Name", i, label->name);
    }
    append_own_pairs(header, image);
    g_string_append_c(header, '\n');

    gsize size = dia_grid_count(&image->grid) * image->frames * layers * dia_sample_size(type);
    g_autofree guint8 *samples = g_malloc0(size);
    for (int layer = 0; layer < layers; layer++) {
        gboolean wanted[DIA_IMAGE_CODES];
        for (int label = 0; label < DIA_IMAGE_CODES; label++)
            wanted[label] = layer_of[label] == layer;
        dia_image_store(image, wanted, type, layers, samples + layer * dia_sample_size(type));
    }
    GByteArray *file = g_byte_array_append(g_byte_array_new(), (const guint8 *)header->str, header->len);
    dia_append_gzip(file, samples, size);
    return g_byte_array_free_to_bytes(file);
}
