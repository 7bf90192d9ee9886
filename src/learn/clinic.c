#include "learn/clinic.h"

#include "base/error.h"
#include "base/units.h"
#include "learn/paper.h"
#include "mechanics/filling.h"

#define MOST_APEX_SHARE 0.2 /* h over Z */
#define LEAST_STRESS_MMHG 0.02

/* Roughly even in log(pressure + 0.3), in which the curve is nearly straight. */
const double dia_clinic_knots_mmhg[DIA_CLINIC_KNOTS] = {0, 0.2, 0.5, 1, 1.8, 3, 5, 8, 12, 17, 23, 30};

#define OUTPUT_COLUMNS(wrap)                                                                                 \
    wrap("v_0") wrap("v_0_2") wrap("v_0_5") wrap("v_1") wrap("v_1_8") wrap("v_3") wrap("v_5") wrap("v_8")    \
        wrap("v_12") wrap("v_17") wrap("v_23") wrap("v_30")
#define AS_COLUMN(name) name,
#define AS_LOGARITHM(name) "log(" name "),"

enum {
    AXIS_CAVITY = DIA_CLINIC_INPUTS,
    AXIS_COUNT,
};

enum {
    COLUMN_SHAPE,
    COLUMN_MATERIAL = COLUMN_SHAPE + DIA_SHAPE_COUNT,
    COLUMN_MMHG = COLUMN_MATERIAL + DIA_MATERIAL_COUNT, /* then the three ratios */
    COLUMN_CAVITY = COLUMN_MMHG + 4,
    COLUMN_FITS,
    COLUMN_OUTPUTS = COLUMN_FITS + 5,
};

/* clang-format off */
static const char *const columns[] = {
    "rb", "z", "l", "h", "e", "phi0",
    "a", "b", "af", "bf", "as", "bs", "afs", "bfs",
    "imaged_mmhg", "z_rb", "l_rb", "h_l", "cavity_ml",
    "d", "q", "c", "alpha", "beta",
    OUTPUT_COLUMNS(AS_COLUMN) "stress_ratio", NULL,
};
/* clang-format on */

void dia_clinic_inputs(const DiaShape *shape, const DiaMaterial *material, double imaged_mmhg, double *inputs)
{
    memcpy(inputs, material->values, DIA_CLINIC_MMHG * sizeof *inputs);
    inputs[DIA_CLINIC_MMHG] = imaged_mmhg;
    inputs[DIA_CLINIC_Z_RB] = shape->z / shape->rb;
    inputs[DIA_CLINIC_L_RB] = shape->l / shape->rb;
    inputs[DIA_CLINIC_H_L] = shape->h / shape->l;
    inputs[DIA_CLINIC_E] = shape->e;
    inputs[DIA_CLINIC_PHI0] = shape->phi0;
}

void dia_clinic_outputs(const DiaFilling *filling, double top_mmhg, double *outputs)
{
    double imaged_mmhg = dia_filling_problem(filling)->imaged_mmhg;
    for (int i = 0; i < DIA_CLINIC_KNOTS; i++)
        outputs[i] =
            dia_filling_volume_ml(filling, dia_clinic_knots_mmhg[i] * top_mmhg / DIA_CLINIC_TOP_MMHG) /
            dia_filling_volume_ml(filling, imaged_mmhg);
    /* At zero pressure the ratio is its limit. */
    double mmhg = fmax(imaged_mmhg, LEAST_STRESS_MMHG);
    g_autoptr(DiaState) state = dia_filling_state(filling, mmhg);
    outputs[DIA_CLINIC_KNOTS] = fmax(dia_state_wall_stress_kpa(state) / (mmhg * DIA_KPA_PER_MMHG), 0.01);
}

static void describe(const DiaQuery *query, double *row)
{
    double inputs[DIA_CLINIC_INPUTS];
    dia_clinic_inputs(&query->shape, &query->material, query->imaged_mmhg, inputs);
    memcpy(row + COLUMN_SHAPE, query->shape.values, sizeof query->shape);
    memcpy(row + COLUMN_MATERIAL, query->material.values, sizeof query->material);
    memcpy(row + COLUMN_MMHG, inputs + DIA_CLINIC_MMHG, (COLUMN_CAVITY - COLUMN_MMHG) * sizeof *row);
    row[COLUMN_CAVITY] = dia_shape_cavity_ml(&query->shape);
}

static DiaShape shape_at(const DiaRange *axes, const double *shares)
{
    DiaShape shape = {
        .rb = 30,
        .z = 30 * dia_range_value(&axes[DIA_CLINIC_Z_RB], shares[DIA_CLINIC_Z_RB]),
        .l = 30 * dia_range_value(&axes[DIA_CLINIC_L_RB], shares[DIA_CLINIC_L_RB]),
        .e = dia_range_value(&axes[DIA_CLINIC_E], shares[DIA_CLINIC_E]),
        .phi0 = dia_range_value(&axes[DIA_CLINIC_PHI0], shares[DIA_CLINIC_PHI0]),
    };
    DiaRange apex = axes[DIA_CLINIC_H_L];
    apex.high = fmin(apex.high, MOST_APEX_SHARE * shape.z / shape.l);
    shape.h = shape.l * dia_range_value(&apex, shares[DIA_CLINIC_H_L]);
    double cavity_ml = dia_range_value(&axes[AXIS_CAVITY], shares[AXIS_CAVITY]);
    return dia_shape_scaled(&shape, cbrt(cavity_ml / dia_shape_cavity_ml(&shape)));
}

/* In one corner of the ranges the surfaces cross. A sample that falls there is drawn again. */
static DiaShape existing_shape(const DiaRange *axes, const double *shares, DiaRandom *random)
{
    DiaShape shape = shape_at(axes, shares);
    for (int attempt = 0; attempt < 100 && !dia_shape_check(&shape, NULL); attempt++) {
        double others[AXIS_COUNT];
        for (int i = 0; i < AXIS_COUNT; i++)
            others[i] = dia_random_uniform(random);
        shape = shape_at(axes, others);
    }
    return shape;
}

DiaShape dia_clinic_random_shape(DiaRandom *random)
{
    double shares[AXIS_COUNT];
    for (int i = 0; i < AXIS_COUNT; i++)
        shares[i] = dia_random_uniform(random);
    return existing_shape(dia_space_clinic.axes, shares, random);
}

static gboolean solve(const DiaSpace *space, const double *shares, DiaRandom *random, double *row,
                      GError **error)
{
    /* The curve changes fastest with the imaged pressure near zero, so samples are denser there. */
    DiaQuery query = {
        .shape = existing_shape(space->axes, shares, random),
        .material = dia_material_sets[DIA_SET_GAO].material,
        .imaged_mmhg = dia_range_value(&space->axes[DIA_CLINIC_MMHG], pow(shares[DIA_CLINIC_MMHG], 1.6)),
    };
    for (int i = 0; i < DIA_CLINIC_MMHG; i++)
        query.material.values[i] = dia_range_value(&space->axes[i], shares[i]);
    describe(&query, row);
    if (!dia_shape_check(&query.shape, error))
        return FALSE;

    g_autoptr(DiaWall) wall = dia_wall_from_shape(&query.shape);
    DiaFillingProblem problem = {.wall = wall,
                                 .imaged_mmhg = query.imaged_mmhg,
                                 .tissue = dia_tissue_muscle(&query.material),
                                 .fibres = dia_fibres_default,
                                 .max_mmhg = DIA_CLINIC_TOP_MMHG};
    g_autoptr(DiaFilling) filling = dia_filling_solve(&problem, NULL, error);
    if (!filling)
        return FALSE;
    DiaProtocolCurve curve = dia_protocol_curve(filling);
    const double fits[] = {curve.quadratic.d, curve.quadratic.q, curve.quadratic.c, curve.power.alpha,
                           curve.power.beta};
    memcpy(row + COLUMN_FITS, fits, sizeof fits);
    dia_clinic_outputs(filling, DIA_CLINIC_TOP_MMHG, row + COLUMN_OUTPUTS);
    return TRUE;
}

const DiaSpace dia_space_clinic = {
    .name = "clinic",
    .axis_count = AXIS_COUNT,
    .axes =
        {
            {"a", 0.05, 10, TRUE},
            {"b", 0.5, 15, TRUE},
            {"af", 0.1, 30, TRUE},
            {"bf", 0.5, 20, TRUE},
            [DIA_CLINIC_MMHG] = {"imaged_mmhg", 0, DIA_CLINIC_TOP_MMHG},
            [DIA_CLINIC_Z_RB] = {"z_rb", 1.2, 2.5},
            [DIA_CLINIC_L_RB] = {"l_rb", 0.1, 0.45, TRUE},
            [DIA_CLINIC_H_L] = {"h_l", 0.2, 1.2},
            [DIA_CLINIC_E] = {"e", 0.55, 1},
            [DIA_CLINIC_PHI0] = {"phi0", -60, -2},
            [AXIS_CAVITY] = {"cavity_ml", 40, 500, TRUE},
        },
    .columns = columns,
    .solve = solve,
    .describe = describe,
};

/* Smooth layers, because the estimator differentiates the network. */
const DiaRecipe dia_recipe_clinic = {
    .name = "clinic",
    .space = "clinic",
    .inputs = "log(a),log(b),log(af),log(bf),asinh(imaged_mmhg/0.3),z_rb,log(l_rb),h_l,e,phi0",
    .outputs = OUTPUT_COLUMNS(AS_LOGARITHM) "log(stress_ratio)",
    .architecture = {4, {64, 64, 64, 64}, DIA_ACTIVATION_SILU},
    .schedule = {.epochs = 2000, .batch = 64, .rate = 0.004, .loss = DIA_LOSS_ABSOLUTE},
};

char *dia_clinic_excess(const DiaShape *shape, const DiaMaterial *material, double imaged_mmhg)
{
    const char *const names[AXIS_COUNT + 1] = {_("the matrix stiffness in kPa"),
                                               _("the matrix stiffening"),
                                               _("the fibre stiffness in kPa"),
                                               _("the fibre stiffening"),
                                               _("the pressure in mmHg"),
                                               _("the distance from equator to apex over the outer radius"),
                                               _("the wall’s thickness over its outer radius"),
                                               _("the apex’s thickness over the wall’s"),
                                               _("the fullness of the apex"),
                                               _("the level of the base in degrees"),
                                               _("the LV volume in mL"),
                                               _("the apex’s thickness over its distance from the equator")};
    double values[AXIS_COUNT + 1];
    dia_clinic_inputs(shape, material, imaged_mmhg, values);
    values[AXIS_CAVITY] = dia_shape_cavity_ml(shape);
    values[AXIS_COUNT] = shape->h / shape->z;
    for (int i = 0; i <= AXIS_COUNT; i++) {
        DiaRange range = i < AXIS_COUNT ? dia_space_clinic.axes[i] : (DiaRange){.high = MOST_APEX_SHARE};
        double rounding = 1e-9 * (range.high - range.low);
        if (values[i] < range.low - rounding || values[i] > range.high + rounding)
            return g_strdup_printf(_("%s is %.3g, not %g to %g"), names[i], values[i], range.low, range.high);
    }
    return NULL;
}
