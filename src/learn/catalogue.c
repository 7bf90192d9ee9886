#include "learn/catalogue.h"

#include "base/error.h"
#include "learn/beat-space.h"
#include "learn/clinic.h"
#include "learn/paper.h"

#include <math.h>

#define FORMAT "diastole-space"
#define VERSION 1

static const DiaSpace *const spaces[] = {
    &dia_space_a1, &dia_space_a2, &dia_space_a3, &dia_space_clinic, &dia_space_beat,
};

gboolean dia_space_find(const char *name, DiaSpace *space)
{
    for (gsize i = 0; i < G_N_ELEMENTS(spaces); i++) {
        if (g_ascii_strcasecmp(spaces[i]->name, name) == 0) {
            *space = *spaces[i];
            return TRUE;
        }
    }
    return FALSE;
}

const DiaParameter *dia_space_parameter(const DiaSpace *space, int index)
{
    if (index < DIA_QUERY_PARAMETERS)
        return dia_space_is_papers(space) || dia_space_beats(space) ? dia_query_parameter(index) : NULL;
    index -= DIA_QUERY_PARAMETERS;
    return dia_space_beats(space) && index < DIA_CIRCULATION_COUNT ? &dia_circulation_parameters[index]
                                                                   : NULL;
}

static const DiaParameter *find_parameter(const DiaSpace *space, const char *name)
{
    for (int i = 0; dia_space_parameter(space, i); i++)
        if (g_ascii_strcasecmp(dia_space_parameter(space, i)->name, name) == 0)
            return dia_space_parameter(space, i);
    return NULL;
}

gboolean dia_space_set_range(DiaSpace *space, DiaRange range, GError **error)
{
    int axis = dia_space_axis(space, range.name);
    const DiaParameter *parameter = find_parameter(space, range.name);
    if (axis >= 0) {
        range.name = space->axes[axis].name;
    } else if (parameter) {
        range.name = parameter->name;
        axis = space->axis_count++;
    } else {
        return dia_fail(error, DIA_ERROR_INPUT, _("The space %s has no parameter called “%s”."), space->name,
                        range.name);
    }
    space->axes[axis] = range;
    return TRUE;
}

gboolean dia_space_check(const DiaSpace *space, GError **error)
{
    gboolean varies = FALSE;
    for (const DiaRange *axis = space->axes; axis < space->axes + space->axis_count; axis++) {
        const DiaParameter *parameter = find_parameter(&dia_space_beat, axis->name); /* which has them all */
        if (!(axis->low <= axis->high))
            return dia_fail(error, DIA_ERROR_INPUT, _("The range of %s runs backward, from %g to %g."),
                            axis->name, axis->low, axis->high);
        if (axis->logarithmic && axis->low <= 0)
            return dia_fail(error, DIA_ERROR_INPUT, _("The logarithmic range of %s must start above zero."),
                            axis->name);
        if (parameter && !(dia_parameters_check(parameter, &axis->low, 1, error) &&
                           dia_parameters_check(parameter, &axis->high, 1, error)))
            return FALSE;
        varies |= axis->low < axis->high;
    }
    return varies ||
           dia_fail(error, DIA_ERROR_INPUT, _("Every parameter is fixed: give at least one a range."));
}

json_t *dia_space_to_json(const DiaSpace *space)
{
    json_t *ranges = json_object();
    for (const DiaRange *axis = space->axes; axis < space->axes + space->axis_count; axis++)
        json_object_set_new(ranges, axis->name,
                            json_pack("{sf sf so*}", "low", axis->low, "high", axis->high, "log",
                                      axis->logarithmic ? json_true() : NULL));
    return json_pack("{ss si ss so}", "format", FORMAT, "version", VERSION, "base", space->name, "ranges",
                     ranges);
}

/* Whatever the key's letter case. */
static json_t *member(const json_t *object, const char *wanted)
{
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object, key, value)
    {
        if (g_ascii_strcasecmp(key, wanted) == 0)
            return value;
    }
    return NULL;
}

static gboolean range_from_json(const json_t *json, DiaRange *range, GError **error)
{
    const json_t *log = member(json, "log");
    const json_t *low = json, *high = json;
    if (json_array_size(json) == 2) {
        low = json_array_get(json, 0);
        high = json_array_get(json, 1);
    } else if (json_is_object(json)) {
        low = member(json, "low");
        high = member(json, "high");
    }
    range->low = dia_json_to_number(low);
    range->high = dia_json_to_number(high);
    range->logarithmic = json_is_true(log);
    gboolean misspelt = json_object_size(json) > (log ? 3 : 2);
    return (!isnan(range->low + range->high) && (!log || json_is_boolean(log)) && !misspelt) ||
           dia_fail(error, DIA_ERROR_INPUT,
                    _("“%s” must be a number, a pair such as [1, 4], or {\"low\": 1, \"high\": 4, \"log\": "
                      "true}."),
                    range->name);
}

static gboolean names_a_parameter(const json_t *object)
{
    const DiaSpace *space = &dia_space_beat;
    for (int i = 0; dia_space_parameter(space, i); i++)
        if (member(object, dia_space_parameter(space, i)->name))
            return TRUE;
    return FALSE;
}

/* A3, unless the ranges have a parameter that only a beat has. */
static const char *usual_base(const json_t *ranges)
{
    for (int i = 0; i < DIA_CIRCULATION_COUNT; i++)
        if (member(ranges, dia_circulation_parameters[i].name))
            return dia_space_beat.name;
    return dia_space_a3.name;
}

gboolean dia_space_from_json(const json_t *json, DiaSpace *space, GError **error)
{
    const json_t *base = member(json, "base");
    json_t *ranges = member(json, "ranges"), *value;
    const char *name;
    if (json_number_value(member(json, "version")) > VERSION)
        return dia_fail(error, DIA_ERROR_INPUT, _("This space needs a newer version of Diastole."));
    if (!json_is_object(ranges) || names_a_parameter(json))
        return dia_fail(error, DIA_ERROR_INPUT, _("A space is JSON such as {\"ranges\": {\"bf\": [1, 4]}}."));
    if ((base && !json_is_string(base)) ||
        !dia_space_find(base ? json_string_value(base) : usual_base(ranges), space))
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("“base” must be the name of a built-in space, such as A3."));
    json_object_foreach(ranges, name, value)
    {
        DiaRange range = {name};
        if (!range_from_json(value, &range, error) || !dia_space_set_range(space, range, error))
            return FALSE;
    }
    return dia_space_check(space, error);
}

gboolean dia_space_load(const char *name_or_path, DiaSpace *space, GError **error)
{
    if (dia_space_find(name_or_path, space))
        return TRUE;
    if (!g_file_test(name_or_path, G_FILE_TEST_EXISTS))
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("“%s” is neither a file nor one of A1, A2, A3, clinic and beat."), name_or_path);
    g_autoptr(json_t) json = dia_json_read(name_or_path, error);
    if (!json)
        return FALSE;
    if (dia_space_from_json(json, space, error))
        return TRUE;
    dia_error_name_file(error, name_or_path);
    return FALSE;
}
