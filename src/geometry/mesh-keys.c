#include "geometry/mesh-keys.h"

#include "base/simd.h"

#include <string.h>

DIA_INLINE guint64 hash(const char *key, int words)
{
    guint64 mixed = 0;
    for (int i = 0; i < words; i++) {
        guint64 word;
        memcpy(&word, key + i * sizeof word, sizeof word);
        mixed ^= word;
        mixed = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15;
    }
    return (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> 32;
}

/* Open addressing. A slot holds one more than a key's index, or 0. */
DIA_INLINE void match(const char *keys, int words, gsize count, guint32 *first)
{
    gsize size = words * sizeof(guint64), slot_count = count + count / 2 + 1;
    g_autofree guint32 *slots = g_new0(guint32, slot_count);
    for (gsize i = 0; i < count; i++) {
        gsize at = hash(keys + i * size, words) * slot_count >> 32;
        while (slots[at] && memcmp(keys + (slots[at] - 1) * size, keys + i * size, size) != 0)
            at = at + 1 < slot_count ? at + 1 : 0;
        if (!slots[at])
            slots[at] = i + 1;
        first[i] = slots[at] - 1;
    }
}

guint32 *dia_keys_first_equal(const void *keys, int words, gsize count)
{
    guint32 *first = g_new(guint32, count);
    /* With a constant size, the comparison is inlined. */
    if (words == 1)
        match(keys, 1, count, first);
    else if (words == 2)
        match(keys, 2, count, first);
    else
        match(keys, words, count, first);
    return first;
}

guint8 *dia_keys_unpaired(const void *keys, int words, gsize count)
{
    g_autofree guint32 *first = dia_keys_first_equal(keys, words, count);
    guint8 *unpaired = g_malloc0(count);
    for (gsize i = 0; i < count; i++)
        unpaired[first[i]] ^= 1;
    return unpaired;
}
