/* Decodes part of a file piece by piece, so that the whole of it is never in memory. */
#pragma once

#include "image/reader.h"

typedef enum {
    DIA_ENCODING_RAW,
    DIA_ENCODING_DEFLATE, /* in gzip's or zlib's wrapping */
    DIA_ENCODING_BZIP2,
    DIA_ENCODING_HEX,
    DIA_ENCODING_ASCII, /* numbers, which come out as doubles */
} DiaEncoding;

typedef struct DiaStream DiaStream;

/* The source outlives the stream. */
DiaStream *dia_stream_new(const DiaSource *source, gsize offset, DiaEncoding encoding);
void dia_stream_free(DiaStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaStream, dia_stream_free)

/* No stream gives more bytes than this, so a header that claims more can be refused unread. */
double dia_stream_capacity(const DiaStream *stream);

/* Exactly this many bytes, at most a gigabyte. */
gboolean dia_stream_read(DiaStream *stream, void *out, gsize size, GError **error);
gboolean dia_stream_skip(DiaStream *stream, gsize size, GError **error);

/* Reads on to the checksum that follows the data, if the encoding has one. */
gboolean dia_stream_finish(DiaStream *stream, GError **error);

gboolean dia_is_gzip(const guint8 *data, gsize size);
