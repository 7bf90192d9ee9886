#include "study/verify.h"

#include "base/error.h"
#include "base/units.h"
#include "io/table.h"
#include "mechanics/exact.h"
#include "mechanics/fields.h"
#include "mechanics/inflation.h"
#include "mechanics/resolution.h"
#include "model/curve.h"

#define INCOMPRESSIBLE_KPA 1e6

G_GNUC_PRINTF(5, 6)
static void add_check(GArray *checks, double expected, double found, double tolerance, const char *format,
                      ...)
{
    va_list arguments;
    va_start(arguments, format);
    DiaCheck check = {g_strdup_vprintf(format, arguments), expected, found, tolerance,
                      fabs(found - expected) <= tolerance};
    va_end(arguments);
    g_array_append_val(checks, check);
}

/* A solve that fails gives NaN, and so fails its checks. */
static double volume_ml(const DiaFilling *filling, double pressure_mmhg)
{
    return filling ? dia_filling_volume_ml(filling, pressure_mmhg) : NAN;
}

static DiaFieldSample sample(const DiaFilling *filling, double pressure_mmhg, double meridian, double depth)
{
    DiaFieldSample found = {.position = {{NAN, NAN, NAN}}, .values = {NAN, NAN, NAN, NAN, NAN}};
    g_autoptr(DiaState) state = filling ? dia_state_new(filling, pressure_mmhg) : NULL;
    if (state)
        dia_state_sample(state, &(DiaWallCoord){meridian, depth, 0}, 1, &found);
    return found;
}

static DiaFilling *inflate(const DiaShape *shape, double pressure_mmhg, DiaLaw law, DiaInflation inflation)
{
    g_autoptr(DiaWall) wall = dia_wall_from_shape(shape);
    DiaFillingProblem problem = {
        .wall = wall, .fibres = dia_fibres_default, .max_mmhg = pressure_mmhg, .law = &law};
    return dia_inflate(&problem, &inflation, NULL, NULL);
}

static void check_sphere(GArray *checks)
{
    const double inner = 20, outer = 30, swollen = 26;
    DiaMaterial matrix = {{1, 2.6, 0, 1, 0, 1, 0, 1}};
    DiaLaw law = dia_law(&dia_law_holzapfel_ogden, matrix.values);
    law.bulk_kpa = INCOMPRESSIBLE_KPA;
    double mmhg = dia_exact_sphere_mmhg(&matrix, inner, outer, swollen);
    double exact_ml = 2 * G_PI / 3 * pow(swollen, 3) / DIA_MM3_PER_ML;
    DiaShape shape = {{outer, outer, outer - inner, outer - inner, 1, 0}};
    g_autoptr(DiaFilling) filling = inflate(&shape, mmhg, law, (DiaInflation){DIA_BASE_SLIDES});
    add_check(checks, exact_ml, volume_ml(filling, mmhg), 1e-3 * exact_ml, _("Thick sphere: volume, mL"));

    /* At any depth, the hoop stress less the radial is 2 (d energy / dI1) (s² − s⁻⁴). */
    double middle = (inner + outer) / 2, s = cbrt(1 + (pow(swollen, 3) - pow(inner, 3)) / pow(middle, 3));
    double stress = matrix.a * exp(matrix.b * (2 * s * s + pow(s, -4) - 3)) * (s * s - pow(s, -4));
    add_check(checks, stress, sample(filling, mmhg, 0.5, 0.5).values[DIA_FIELD_VON_MISES], 0.02 * stress,
              _("Thick sphere: von Mises stress at mid-wall, kPa"));
}

/* Problem 2 of Land et al., Proc. R. Soc. A 471:20150641, 2015. The apex's heights are known to one decimal.
 */
static void check_land(GArray *checks)
{
    DiaShape shape = {{10, 20, 3, 3, 1, -asin(5.0 / 17) / DIA_RADIANS_PER_DEGREE}};
    DiaLaw law = {&dia_law_guccione, {10, 1, 1, 1}, INCOMPRESSIBLE_KPA};
    double mmhg = 10 / DIA_KPA_PER_MMHG;
    g_autoptr(DiaFilling) filling =
        inflate(&shape, mmhg, law, (DiaInflation){DIA_BASE_FIXED, TRUE, DIA_RESOLUTION_FINE});
    add_check(checks, -26.6, sample(filling, mmhg, 0, 0).position.z, 0.1,
              _("Land’s problem 2: inner apex, mm"));
    add_check(checks, -28.3, sample(filling, mmhg, 0, 1).position.z, 0.1,
              _("Land’s problem 2: outer apex, mm"));
}

static DiaTable *read_reference(const char *name)
{
    g_autofree char *path = g_strconcat("/org/diastole/Diastole/reference/", name, NULL);
    g_autoptr(GBytes) text = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    return dia_table_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), name, NULL, NULL);
}

static void read_ventricle(const DiaTable *table, gsize row, DiaShape *shape, DiaMaterial *material)
{
    for (int i = 0; i < DIA_SHAPE_COUNT; i++)
        shape->values[i] = dia_table_value(table, row, dia_shape_parameters[i].name);
    for (int i = 0; i < DIA_MATERIAL_COUNT; i++)
        material->values[i] = dia_table_value(table, row, dia_material_parameters[i].name);
}

static DiaFilling *solve_row(const DiaTable *table, gsize row, double imaged_mmhg, double max_mmhg)
{
    DiaShape shape;
    DiaFillingProblem problem = {
        .imaged_mmhg = imaged_mmhg, .fibres = dia_fibres_default, .max_mmhg = max_mmhg};
    read_ventricle(table, row, &shape, &problem.material);
    g_autoptr(DiaWall) wall = dia_wall_from_shape(&shape);
    problem.wall = wall;
    return dia_filling_solve(&problem, NULL, NULL);
}

static void check_reference_fillings(GArray *checks)
{
    static const int steps[] = {0, 1, 5, 15, 25};
    g_autoptr(DiaTable) table = read_reference("filling.csv");
    for (gsize row = 0; row < dia_table_rows(table); row++) {
        double mmhg = dia_table_value(table, row, "mmhg"), expected = 1, found = 1;
        g_autoptr(DiaFilling) filling = solve_row(table, row, 0, mmhg);
        for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
            g_autofree char *column = g_strdup_printf("volume_step%d_ml", steps[i]);
            double truth = dia_table_value(table, row, column),
                   ours = volume_ml(filling, mmhg * steps[i] / DIA_PROTOCOL_STEPS);
            if (!(fabs(ours / truth - 1) < fabs(found / expected - 1))) {
                expected = truth;
                found = ours;
            }
        }
        add_check(checks, expected, found, 1e-3 * expected,
                  _("Reference filling %d: worst of five volumes, mL"), (int)row + 1);
    }
}

static void check_reference_unloadings(GArray *checks)
{
    g_autoptr(DiaTable) table = read_reference("unloading.csv");
    for (gsize row = 0; row < dia_table_rows(table); row++) {
        g_autoptr(DiaFilling) filling =
            solve_row(table, row, dia_table_value(table, row, "imaged_at_mmhg"), 30);
        double unloaded = dia_table_value(table, row, "unloaded_ml"),
               full = dia_table_value(table, row, "volume_at_30_mmhg_ml");
        add_check(checks, unloaded, volume_ml(filling, 0), 3e-3 * unloaded,
                  _("Reference unloading %d: unloaded volume, mL"), (int)row + 1);
        add_check(checks, full, volume_ml(filling, 30), 3e-3 * full,
                  _("Reference unloading %d: volume at 30 mmHg, mL"), (int)row + 1);
    }
}

static void check_laws(GArray *checks)
{
    for (const DiaLawKind *const *kind = dia_laws; *kind; kind++) {
        DiaLaw law = dia_law(*kind, (*kind)->defaults);
        double stress = NAN, tangent = NAN;
        dia_exact_law_errors(&law, 1, &stress, &tangent);
        add_check(checks, 0, stress, 1e-7, _("%s stress against differences, relative"), (*kind)->title);
        add_check(checks, 0, tangent, 1e-7, _("%s tangent against differences, relative"), (*kind)->title);
    }
}

/* On the softest reference row, which has the most to gain. Each mesh must halve the error that was allowed
 * before. */
static void check_convergence(GArray *checks)
{
    const gsize row = 8;
    g_autoptr(DiaTable) table = read_reference("filling.csv");
    DiaShape shape;
    DiaMaterial material;
    read_ventricle(table, row, &shape, &material);
    double mmhg = dia_table_value(table, row, "mmhg"),
           expected = dia_table_value(table, row, "volume_step25_ml");
    for (int level = 0; level < DIA_RESOLUTION_LEVELS; level++) {
        DiaLaw law = dia_law(&dia_law_holzapfel_ogden, material.values);
        g_autoptr(DiaFilling) filling =
            inflate(&shape, mmhg, law, (DiaInflation){DIA_BASE_SLIDES, TRUE, level});
        add_check(checks, expected, volume_ml(filling, mmhg), ldexp(1e-3, -level) * expected,
                  _("Convergence, mesh %d of %d: volume, mL"), level + 1, DIA_RESOLUTION_LEVELS);
    }
}

static void clear_check(gpointer check)
{
    g_free(((DiaCheck *)check)->name);
}

GArray *dia_verify(DiaProgress *progress, GError **error)
{
    static void (*const groups[])(GArray *) = {
        check_sphere, check_land,        check_reference_fillings, check_reference_unloadings,
        check_laws,   check_convergence,
    };
    g_autoptr(GArray) checks = g_array_new(FALSE, FALSE, sizeof(DiaCheck));
    g_array_set_clear_func(checks, clear_check);
    gsize count = G_N_ELEMENTS(groups);
    for (gsize i = 0; i < count; i++) {
        if (dia_progress_cancelled(progress, error))
            return NULL;
        dia_progress_report(progress, _("Verifying the solver"), (double)i / count);
        groups[i](checks);
    }
    return g_steal_pointer(&checks);
}
