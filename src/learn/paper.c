#include "learn/paper.h"

#include <math.h>

enum {
    COLUMN_QUADRATIC = DIA_QUERY_PARAMETERS,
    COLUMN_POWER = COLUMN_QUADRATIC + 3,
    COLUMN_UNLOADED = COLUMN_POWER + 2,
    COLUMN_RATIOS, /* v / v0 at each quarter of the protocol's pressure */
};

#define QUARTERS 4

static const char *const columns[] = {
    "rb", "z",     "l",    "h",   "e",          "phi0",      "a",          "b",         "af", "bf",
    "as", "bs",    "afs",  "bfs", "helix_endo", "helix_epi", "sheet_endo", "sheet_epi", "d",  "q",
    "c",  "alpha", "beta", "v0",  "ratio2",     "ratio4",    "ratio6",     "ratio8",    NULL,
};

const DiaParameter *dia_query_parameter(int index)
{
    int material = index - DIA_SHAPE_COUNT, fibres = material - DIA_MATERIAL_COUNT;
    return fibres >= 0     ? &dia_fibres_parameters[fibres]
           : material >= 0 ? &dia_material_parameters[material]
                           : &dia_shape_parameters[index];
}

double *dia_query_value(DiaQuery *query, int index)
{
    int material = index - DIA_SHAPE_COUNT, fibres = material - DIA_MATERIAL_COUNT;
    return fibres >= 0     ? &query->fibres.values[fibres]
           : material >= 0 ? &query->material.values[material]
                           : &query->shape.values[index];
}

void dia_query_values(const DiaQuery *query, double *values)
{
    for (int i = 0; i < DIA_QUERY_PARAMETERS; i++)
        values[i] = *dia_query_value((DiaQuery *)query, i);
}

int dia_query_index(const char *name)
{
    for (int i = 0; i < DIA_QUERY_PARAMETERS; i++)
        if (g_ascii_strcasecmp(dia_query_parameter(i)->name, name) == 0)
            return i;
    return -1;
}

DiaQuery dia_query_default(void)
{
    return (DiaQuery){.shape = dia_shape_ideal,
                      .material = dia_material_sets[DIA_SET_GAO].material,
                      .fibres = dia_fibres_default,
                      .quadratic = {NAN, NAN, NAN}};
}

DiaProtocolCurve dia_protocol_curve(const DiaFilling *filling)
{
    DiaProtocolCurve curve;
    dia_filling_curve(filling, DIA_PROTOCOL_MMHG, DIA_PROTOCOL_STEPS, curve.pressure_mmhg, curve.volume_ml);
    curve.quadratic = dia_quadratic_fit(curve.pressure_mmhg, curve.volume_ml, DIA_PROTOCOL_STEPS + 1);
    curve.power = dia_power_law_fit(curve.pressure_mmhg, curve.volume_ml, DIA_PROTOCOL_STEPS + 1);
    return curve;
}

DiaFilling *dia_protocol_solve(const DiaQuery *query, GError **error)
{
    if (!dia_shape_check(&query->shape, error) || !dia_material_check(&query->material, error))
        return NULL;
    g_autoptr(DiaWall) wall = dia_wall_from_shape(&query->shape);
    DiaFillingProblem problem = {.wall = wall,
                                 .imaged_mmhg = query->imaged_mmhg,
                                 .tissue = dia_tissue_muscle(&query->material),
                                 .fibres = query->fibres,
                                 .max_mmhg = DIA_PROTOCOL_MMHG};
    return dia_filling_solve(&problem, NULL, error);
}

double dia_quadratic_gap(const DiaQuadratic *curve, const DiaQuadratic *truth)
{
    double largest = 0;
    for (int i = 1; i <= QUARTERS; i++) {
        double mmhg = DIA_PROTOCOL_MMHG * i / QUARTERS;
        double gap = fabs(dia_quadratic_volume_ml(curve, mmhg) / dia_quadratic_volume_ml(truth, mmhg) - 1);
        largest = isnan(gap) ? INFINITY : MAX(largest, gap);
    }
    return largest;
}

static void describe(const DiaQuery *query, double *row)
{
    dia_query_values(query, row);
    row[COLUMN_QUADRATIC] = query->quadratic.d;
    row[COLUMN_QUADRATIC + 1] = query->quadratic.q;
    row[COLUMN_QUADRATIC + 2] = query->quadratic.c;
    row[COLUMN_UNLOADED] = dia_shape_cavity_ml(&query->shape);
}

static gboolean solve(const DiaSpace *space, const double *shares, DiaRandom *random, double *row,
                      GError **error)
{
    DiaQuery query = dia_query_default();
    for (int i = 0; i < space->axis_count; i++)
        *dia_query_value(&query, dia_query_index(space->axes[i].name)) =
            dia_range_value(&space->axes[i], shares[i]);
    describe(&query, row);
    g_autoptr(DiaFilling) filling = dia_protocol_solve(&query, error);
    if (!filling)
        return FALSE;

    DiaProtocolCurve curve = dia_protocol_curve(filling);
    query.quadratic = curve.quadratic;
    describe(&query, row);
    row[COLUMN_POWER] = curve.power.alpha;
    row[COLUMN_POWER + 1] = curve.power.beta;
    for (int i = 0; i < QUARTERS; i++)
        row[COLUMN_RATIOS + i] =
            dia_filling_volume_ml(filling, DIA_PROTOCOL_MMHG * (i + 1) / QUARTERS) / curve.volume_ml[0];
    return TRUE;
}

gboolean dia_space_is_papers(const DiaSpace *space)
{
    return space->solve == solve;
}

/* The shapes are mean ± 3 SD of fits to the 20 healthy hearts of ACDC (Bernard et al. 2018). */
// clang-format off
#define SHARED_AXES                                                                                          \
    {"rb", 26.7, 41.6}, {"z", 33, 84}, {"l", 4.9, 11}, {"h", 2, 6.8}, {"e", 0.58, 1}, {"phi0", -59, -2},     \
    {"a", 0.10, 0.26}, {"b", 1.0, 4.2}, {"af", 1.5, 5.18}
// clang-format on

const DiaSpace dia_space_a1 = {"A1", 10, {SHARED_AXES, {"bf", 1.0, 4.46}}, columns, solve, describe};
const DiaSpace dia_space_a2 = {"A2", 10, {SHARED_AXES, {"as", 0.17, 1.21}}, columns, solve, describe};
const DiaSpace dia_space_a3 = {"A3", 9, {SHARED_AXES}, columns, solve, describe};
