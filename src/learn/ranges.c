#include "learn/ranges.h"

#include "base/error.h"
#include "io/table.h"

#include <math.h>
#include <string.h>

#define LEAST_HEARTS 3
#define SPREAD_SD 3
#define SHRINK 0.02 /* of the way to the mean, at each try */

/* Three SD can reach past any ventricle. No range passes these, the bounds of a fit, unless a heart does. */
static const DiaShape usual_low = {{10, 15, 2, 2, 0.3, -60}}, usual_high = {{200, 400, 25, 20, 1, -2}};

/* Moves toward the mean those sides of the corner that alone would make it exist, or else all of them. */
static gboolean repair_corner(DiaShapeRanges *ranges, int corner)
{
    double *sides[DIA_SHAPE_COUNT];
    DiaShape shape;
    for (int i = 0; i < DIA_SHAPE_COUNT; i++) {
        sides[i] = &(corner >> i & 1 ? &ranges->high : &ranges->low)->values[i];
        shape.values[i] = *sides[i];
    }
    if (dia_shape_check(&shape, NULL))
        return FALSE;
    int culprits = 0;
    for (int i = 0; i < DIA_SHAPE_COUNT; i++) {
        DiaShape trial = shape;
        trial.values[i] = ranges->mean.values[i];
        culprits |= dia_shape_check(&trial, NULL) << i;
    }
    for (int i = 0; i < DIA_SHAPE_COUNT; i++)
        if (!culprits || culprits >> i & 1)
            *sides[i] += SHRINK * (ranges->mean.values[i] - *sides[i]);
    return TRUE;
}

gboolean dia_shape_ranges(const DiaShape *shapes, gsize count, DiaShapeRanges *ranges, GError **error)
{
    if (count < LEAST_HEARTS)
        return dia_fail(error, DIA_ERROR_INPUT, _("Ranges need at least %d fitted hearts, and not %zu."),
                        LEAST_HEARTS, count);
    *ranges = (DiaShapeRanges){count};
    for (int i = 0; i < DIA_SHAPE_COUNT; i++) {
        double sum = 0, squares = 0, least = usual_low.values[i], most = usual_high.values[i];
        for (gsize heart = 0; heart < count; heart++) {
            sum += shapes[heart].values[i];
            least = fmin(least, shapes[heart].values[i]);
            most = fmax(most, shapes[heart].values[i]);
        }
        double mean = ranges->mean.values[i] = CLAMP(sum / count, least, most);
        for (gsize heart = 0; heart < count; heart++)
            squares += pow(shapes[heart].values[i] - mean, 2);
        double sd = ranges->sd.values[i] = sqrt(squares / (count - 1));
        ranges->low.values[i] = fmax(mean - SPREAD_SD * sd, least);
        ranges->high.values[i] = fmin(mean + SPREAD_SD * sd, most);
    }
    if (!dia_shape_check(&ranges->mean, NULL))
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("These hearts differ so much that their mean shape cannot exist."));
    for (gboolean repaired = TRUE; repaired;) {
        repaired = FALSE;
        for (int corner = 0; corner < 1 << DIA_SHAPE_COUNT; corner++)
            repaired |= repair_corner(ranges, corner);
    }
    return TRUE;
}

/* What turns the column's unit into the parameter's; NaN if nothing does. */
static double unit_factor(const DiaParameter *parameter, const char *unit)
{
    static const struct {
        const char *ours, *theirs;
        double factor;
    } units[] = {{"mm", "mm", 1}, {"mm", "cm", 10},    {"mm", "m", 1000},
                 {"°", "deg", 1}, {"°", "degrees", 1}, {"°", "rad", 180 / G_PI}};
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_str_equal(units[i].ours, parameter->unit) && g_str_equal(units[i].theirs, unit))
            return units[i].factor;
    return *unit && *parameter->unit ? NAN : 1;
}

static gboolean read_shapes(const DiaTable *table, const char *path, GArray *shapes, GError **error)
{
    g_array_set_size(shapes, dia_table_rows(table));
    for (int i = 0; i < DIA_SHAPE_COUNT; i++) {
        const DiaParameter *parameter = &dia_shape_parameters[i];
        int column = dia_table_require(table, DIA_NAMES(parameter->name), error);
        if (column < 0)
            return FALSE;
        double factor = unit_factor(parameter, dia_table_unit(table, column));
        if (isnan(factor)) {
            (void)dia_fail(error, DIA_ERROR_INPUT, _("“%s” is in %s, but must be in %s."), parameter->name,
                           dia_table_unit(table, column), parameter->unit);
            dia_error_name_file(error, path);
            return FALSE;
        }
        for (gsize row = 0; row < shapes->len; row++) {
            double *value = &g_array_index(shapes, DiaShape, row).values[i];
            if (!dia_table_number(table, row, column, value, error))
                return FALSE;
            *value *= factor;
        }
    }
    return TRUE;
}

gboolean dia_flags_rule_out_shape(const char *flags)
{
    return strstr(flags, "poor_fit") || strstr(flags, "end_systolic") || strstr(flags, "mid_cycle");
}

static gboolean summarise(const DiaTable *table, DiaShape *shapes, DiaShapeRanges *ranges, GError **error)
{
    gsize fitted = 0;
    int flags = dia_table_find(table, DIA_NAMES("flags"));
    for (gsize row = 0; row < dia_table_rows(table); row++) {
        const DiaShape *shape = &shapes[row];
        if (isnan(shape->rb + shape->z + shape->l + shape->h + shape->e + shape->phi0) ||
            dia_flags_rule_out_shape(dia_table_text(table, row, flags)))
            continue;
        if (!dia_shape_check(shape, error)) {
            g_prefix_error(error, _("Line %zu: "), dia_table_line(table, row));
            return FALSE;
        }
        shapes[fitted++] = *shape;
    }
    if (!dia_shape_ranges(shapes, fitted, ranges, error))
        return FALSE;
    ranges->skipped = dia_table_rows(table) - fitted;
    return TRUE;
}

gboolean dia_shape_ranges_read(const char *path, DiaShapeRanges *ranges, GError **error)
{
    const char *names[DIA_SHAPE_COUNT + 1] = {NULL};
    for (int i = 0; i < DIA_SHAPE_COUNT; i++)
        names[i] = dia_shape_parameters[i].name;
    g_autoptr(DiaTable) table = dia_table_read(path, names, error);
    g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(DiaShape));
    if (!table || !read_shapes(table, path, shapes, error))
        return FALSE;
    if (summarise(table, (DiaShape *)shapes->data, ranges, error))
        return TRUE;
    dia_error_name_file(error, path);
    return FALSE;
}

void dia_shape_ranges_apply(const DiaShapeRanges *ranges, DiaSpace *space)
{
    for (int i = 0; i < DIA_SHAPE_COUNT; i++)
        dia_space_set_range(
            space, (DiaRange){dia_shape_parameters[i].name, ranges->low.values[i], ranges->high.values[i]},
            NULL);
}

json_t *dia_shape_ranges_to_json(const DiaShapeRanges *ranges)
{
    json_t *object = json_object();
    for (int i = 0; i < DIA_SHAPE_COUNT; i++)
        json_object_set_new(object, dia_shape_parameters[i].name,
                            json_pack("{sf sf sf sf}", "mean", ranges->mean.values[i], "sd",
                                      ranges->sd.values[i], "low", ranges->low.values[i], "high",
                                      ranges->high.values[i]));
    return object;
}
