#include "estimate/json-fields.h"

#include "io/json.h"

void dia_json_fields_write(json_t *json, const DiaJsonField *fields, gconstpointer from)
{
    for (const DiaJsonField *field = fields; field->key; field++) {
        const double *values = G_STRUCT_MEMBER_P(from, field->offset);
        json_object_set_new(json, field->key,
                            field->count ? dia_json_numbers(values, field->count) : dia_json_number(*values));
    }
}

gboolean dia_json_fields_read(const json_t *json, const DiaJsonField *fields, gpointer to)
{
    for (const DiaJsonField *field = fields; field->key; field++) {
        double *values = G_STRUCT_MEMBER_P(to, field->offset);
        if (field->count == 0)
            *values = dia_json_to_number(json_object_get(json, field->key));
        else if (!dia_json_to_numbers(json_object_get(json, field->key), values, field->count))
            return FALSE;
    }
    return TRUE;
}
