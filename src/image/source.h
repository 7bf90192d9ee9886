/* The bytes of one file, and of the data files that its header names. */
#pragma once

#include "image/text.h"

typedef struct {
    char *name;
    gboolean on_disk; /* the name is a path, with other files beside it */
    gboolean mapped;  /* the pages can be dropped once they are read */
    GBytes *bytes;
    const guint8 *data;
    gsize size;
} DiaSource;

/* Errors name the file. */
DiaSource *dia_source_open(const char *path, GError **error);
DiaSource *dia_source_new(GBytes *bytes, const char *name);
DiaSource *dia_source_ref(const DiaSource *source);
void dia_source_unref(DiaSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaSource, dia_source_unref)

/* Its bytes, less the byte-order mark that some editors put before a text. */
DiaText dia_source_text(const DiaSource *source);

/* Gives back the memory of a mapped file's bytes before `passed`, now and then. `released` starts as 0. */
void dia_source_release(const DiaSource *source, gsize passed, gsize *released);

/* The first of these files that lies beside the header, in any letter case. The names end with NULL. Refuses
 * anything outside the header's folder. */
DiaSource *dia_source_open_beside(const DiaSource *header, const char *const *names, GError **error);

/* Adds the files that a header names, one on each line. A line may also be a numbered run, such as
 * "slice%03d.raw FIRST LAST STEP". */
gboolean dia_source_open_named(const DiaSource *header, DiaText names, GPtrArray *sources, GError **error);
