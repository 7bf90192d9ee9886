/* What the reader of every format needs. */
#pragma once

#include "base/error.h"
#include "image/image.h"
#include "image/source.h"

#define DIA_PEEK_BYTES 1024

/* A format is one file that defines `const DiaFormat dia_format_NAME`, and a line of the list in formats.c.
 */
typedef struct {
    const char *name;     /* also the image's format, unless the reader gives a more exact one */
    const char *suffixes; /* lower case, without the first dot, with spaces between */
    /* For a file with none of the known suffixes. May be NULL. */
    gboolean (*recognise)(const DiaSource *source);
    DiaImage *(*read)(const DiaSource *source, GError **error);

    /* Contours may have a file for each phase. Their formats have this in place of `read`, and must
     * `recognise` a file by its name and its first DIA_PEEK_BYTES. The sources are DiaSource, in order.
     * Errors name no file unless there are several. */
    DiaImage *(*read_contours)(const GPtrArray *sources, GError **error);
    /* Whether two or more of its files are one patient's. NULL if they never are. */
    gboolean (*belong_together)(const GPtrArray *paths);
} DiaFormat;

DiaImage *dia_format_read(const DiaFormat *format, const DiaSource *source, GError **error);
gboolean dia_format_has_suffix(const DiaFormat *format, const char *path);

/* The first `count` numbers of a header's field. One that is absent (NULL) leaves the values as they are. */
gboolean dia_field_numbers(const char *name, const char *text, double *values, int count, GError **error);

/* Each sets its error and is FALSE. */
gboolean dia_fail_truncated(GError **error);
gboolean dia_fail_undecodable(GError **error);
gboolean dia_fail_damaged(GError **error, const char *format_name);
gboolean dia_fail_field(GError **error, const char *field);
gboolean dia_fail_geometry(GError **error);
gboolean dia_fail_colour(GError **error);
gboolean dia_fail_data_files(GError **error);
