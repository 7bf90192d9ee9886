/* A struct's numbers under their keys in a JSON object. A table of them ends with a NULL key. */
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct {
    const char *key;
    gsize offset;
    gsize count; /* of an array; 0 for one number, which is null where it is NaN */
} DiaJsonField;

/* For a member whose name is its key. */
#define DIA_JSON_FIELD(type, member, length)                                                                 \
    {                                                                                                        \
        .key = #member, .offset = offsetof(type, member), .count = (length)                                  \
    }

void dia_json_fields_write(json_t *json, const DiaJsonField *fields, gconstpointer from);

/* A number that is missing becomes NaN. FALSE unless every array is whole. */
gboolean dia_json_fields_read(const json_t *json, const DiaJsonField *fields, gpointer to);
