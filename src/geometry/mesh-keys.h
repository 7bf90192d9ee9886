/* Finds which points, edges or faces of a mesh are the same. A key is `words` 64-bit words. GHashTable takes
 * several times as long, which was most of the time of reading a mesh. */
#pragma once

#include <glib.h>

/* For each key, the index of the first that equals it. */
guint32 *dia_keys_first_equal(const void *keys, int words, gsize count);

/* For each key, whether it is the first of an odd number of equal ones. */
guint8 *dia_keys_unpaired(const void *keys, int words, gsize count);
