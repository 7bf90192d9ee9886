#include "image/store.h"

#include "image/build.h"

#include <isa-l/igzip_lib.h>
#include <string.h>

static gboolean are_short(const float *grey, gsize count)
{
    for (gsize i = 0; i < count; i++)
        if (!(fabsf(grey[i]) <= G_MAXINT16) || grey[i] != (gint16)grey[i])
            return FALSE;
    return TRUE;
}

DiaSampleType dia_image_sample_type(const DiaImage *image)
{
    if (dia_image_is_grey(image))
        return are_short(image->grey, dia_grid_count(&image->grid) * image->frames) ? DIA_SAMPLE_INT16
                                                                                    : DIA_SAMPLE_FLOAT32;
    gboolean small = image->labels[1].value >= 0 && image->labels[image->label_count - 1].value <= G_MAXUINT8;
    return small ? DIA_SAMPLE_UINT8 : DIA_SAMPLE_INT32;
}

void dia_image_store(const DiaImage *image, const gboolean *wanted, DiaSampleType type, gsize stride,
                     guint8 *out)
{
    gsize count = dia_grid_count(&image->grid) * image->frames;
    if (dia_image_is_grey(image)) {
        for (gsize i = 0; type == DIA_SAMPLE_INT16 && i < count; i++)
            memcpy(out + i * sizeof(gint16), &(gint16){image->grey[i]}, sizeof(gint16));
        if (type == DIA_SAMPLE_FLOAT32)
            memcpy(out, image->grey, count * sizeof(float));
        return;
    }
    gint32 values[DIA_IMAGE_CODES] = {0};
    for (int code = 1; code < image->code_count; code++)
        for (int label = 1; label < image->label_count; label++)
            if (dia_image_code_has(image, code, label) && (!wanted || wanted[label]))
                values[code] = image->labels[label].value;
    for (gsize i = 0; (i += dia_count_zeros(image->codes + i, count - i)) < count;)
        for (; i < count && image->codes[i]; i++)
            if (type == DIA_SAMPLE_UINT8)
                out[i * stride] = values[image->codes[i]];
            else
                memcpy(out + i * stride * sizeof(gint32), &values[image->codes[i]], sizeof(gint32));
}

void dia_append_gzip(GByteArray *out, const guint8 *data, gsize size)
{
    g_autofree struct isal_zstream *state = g_new(struct isal_zstream, 1);
    g_autofree guint8 *workspace = g_malloc(ISAL_DEF_LVL2_DEFAULT);
    isal_deflate_init(state);
    state->gzip_flag = IGZIP_GZIP;
    state->level = 2;
    state->level_buf = workspace;
    state->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
    state->next_in = (guint8 *)data;
    while (state->internal_state.state != ZSTATE_END) {
        guint8 piece[65536];
        gsize left = data + size - state->next_in;
        state->avail_in = MIN(left, 1 << 30);
        state->end_of_stream = state->avail_in == left;
        state->next_out = piece;
        state->avail_out = sizeof piece;
        isal_deflate(state); /* which fails only for a wrong level or workspace */
        g_byte_array_append(out, piece, sizeof piece - state->avail_out);
    }
}
