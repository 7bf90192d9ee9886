#include "case/results.h"
#include "commands/heart-options.h"
#include "mechanics/filling.h"
#include "model/curve.h"

#define MAX_STEPS 10000

static const DiaOption options[] = {
    {"--material", DIA_OPTION_NUMBERS, N_("MATERIAL"),
     N_("a,b,af,bf,as,bs,afs,bfs, or a set’s name (default: gao, or typical with --imaged-at)")},
    {"--law", DIA_OPTION_NAME, N_("NAME"),
     N_("Use another law, such as guccione; --material then gives its parameters")},
    {"--mmhg", DIA_OPTION_NUMBER, "P", N_("Fill to this pressure, or suck to one below zero (default: 8)")},
    {"--tension", DIA_OPTION_NUMBER, N_("KPA"),
     N_("Contract the muscle with this active tension, in kPa (default: 0)")},
    {"--steps", DIA_OPTION_WHOLE, "N", N_("Give the volume at this many even steps (default: 25)")},
    {"--imaged-at", DIA_OPTION_NUMBER, "P",
     N_("The heart has its shape at this pressure, and is unloaded first")},
    {"--angles", DIA_OPTION_NUMBERS, N_("ANGLES"),
     N_("Fibre angle inside and outside, then sheet angle, then any outward tilt (default: "
        "60,-60,-45,45,0)")},
    {"--fine", DIA_OPTION_FLAG, NULL, N_("Use the finest mesh, for a converged answer")},
    {"--derivatives", DIA_OPTION_FLAG, NULL,
     N_("Also give the derivatives of the volumes in each parameter of the material")},
    {0},
};

/* Lays the options over the problem. */
static gboolean apply_options(const DiaCall *call, DiaFillingProblem *problem, GError **error)
{
    const char *angles = dia_call_text(call, "--angles"), *law = dia_call_text(call, "--law");
    const char *values = dia_call_text(call, "--material");
    problem->fine = dia_call_given(call, "--fine");
    problem->derivatives = dia_call_given(call, "--derivatives");
    if ((angles && !dia_fibres_parse(angles, &problem->fibres, error)) ||
        !dia_call_number(call, "--tension", &problem->tension_kpa, error))
        return FALSE;
    if (law && g_ascii_strcasecmp(law, dia_law_holzapfel_ogden.name) != 0)
        return dia_tissue_parse(law, values, &problem->tissue, error);
    DiaMaterial material = *dia_tissue_material(&problem->tissue);
    if (values && !dia_material_parse(values, &material, error))
        return FALSE;
    problem->tissue = dia_tissue_muscle(&material);
    return TRUE;
}

/* The heart as it is imaged at --imaged-at, or unloaded. This and the next give the problem a wall to own. */
static gboolean pose_imaged(DiaCall *call, const DiaCase *heart, DiaFillingProblem *problem, GError **error)
{
    double imaged_mmhg = 0;
    gboolean given = dia_call_given(call, "--imaged-at");
    if (!given && dia_case_is_image(heart))
        return dia_fail(
            error, DIA_ERROR_USAGE,
            _("An image shows the heart under pressure: give that in mmHg with --imaged-at, or 0 to take "
              "the heart as unloaded."));
    if (!given && heart->inputs.segmentation)
        dia_call_warn(call, _("The mesh is taken as unloaded; give --imaged-at if it is not."));
    if (!dia_call_number(call, "--imaged-at", &imaged_mmhg, error))
        return FALSE;
    *problem = dia_case_filling_problem(heart, imaged_mmhg);
    return TRUE;
}

/* A saved case with a pressure, as it was filled. */
static gboolean pose_saved(DiaCall *call, const DiaCase *heart, DiaFillingProblem *problem, GError **error)
{
    g_autoptr(DiaCase) filled = dia_case_complete(heart, DIA_STAGE_FILLING, &call->progress, error);
    if (!filled)
        return FALSE;
    const DiaFillingProblem *saved = dia_filling_problem(filled->filling);
    *problem = (DiaFillingProblem){.wall = dia_wall_ref(saved->wall),
                                   .imaged_mmhg = saved->imaged_mmhg,
                                   .tissue = saved->tissue,
                                   .fibres = heart->inputs.fibres};
    dia_call_warn(call,
                  _("The saved case gives the imaged pressure, %.3g mmHg, and the default material (%s)."),
                  saved->imaged_mmhg, dia_basis_label(dia_case_basis(filled)));
    return TRUE;
}

static void show_curve(DiaCall *call, const DiaFilling *filling, double last_mmhg, int steps)
{
    g_autofree double *pressures = g_new(double, steps + 1), *volumes = g_new(double, steps + 1);
    dia_filling_curve(filling, last_mmhg, steps, pressures, volumes);
    int fitted = last_mmhg > 0 ? steps + 1 : 0; /* neither description is one of suction */
    DiaQuadratic quadratic = dia_quadratic_fit(pressures, volumes, fitted);
    DiaPowerLaw power = dia_power_law_fit(pressures, volumes, fitted);
    dia_call_set(call, "pressure_mmhg", dia_json_numbers(pressures, steps + 1));
    dia_call_set(call, "volume_ml", dia_json_numbers(volumes, steps + 1));
    dia_call_set(call, "quadratic",
                 json_pack("{s:o, s:o, s:o}", "d", dia_json_number(quadratic.d), "q",
                           dia_json_number(quadratic.q), "c", dia_json_number(quadratic.c)));
    dia_call_set(
        call, "power",
        json_pack("{s:o, s:o}", "alpha", dia_json_number(power.alpha), "beta", dia_json_number(power.beta)));

    dia_call_say(call, "%10s %10s", "mmHg", "mL");
    for (int i = 0; i <= steps; i++)
        dia_call_say(call, "%10.2f %10.2f", pressures[i], volumes[i]);
    if (isnan(quadratic.d))
        return;
    dia_call_say(call, "\np = d v² + q v + c:       d = %.6g  q = %.6g  c = %.6g", quadratic.d, quadratic.q,
                 quadratic.c);
    dia_call_say(call, "p = α ((v − v₀) / v₀)^β:  α = %.6g  β = %.6g", power.alpha, power.beta);
}

/* For each unit of a parameter. The solver's are in its logarithm, so there is none where it is zero. */
static void show_derivatives(DiaCall *call, const DiaFilling *filling, double last_mmhg, int steps)
{
    const DiaTissueModel *tissue = &dia_filling_body(filling)->tissue;
    g_autofree double *slopes = g_new(double, steps + 1);
    json_t *all = json_object();
    dia_call_say(call, "%s", "");
    for (int i = 0; i < dia_tissue_passive_count(tissue); i++) {
        const char *name = dia_tissue_parameter(tissue, i)->name;
        for (int step = 0; step <= steps; step++)
            slopes[step] =
                dia_filling_derivative_ml(filling, i, last_mmhg * step / steps) / tissue->values[i];
        json_object_set_new(all, name, dia_json_numbers(slopes, steps + 1));
        if (isfinite(slopes[steps]))
            dia_call_say(call, "∂v/∂%-4s (%g mmHg) = %.6g", name, last_mmhg, slopes[steps]);
    }
    dia_call_set(call, "derivatives", all);
}

static void show_tissue(DiaCall *call, const DiaTissueModel *tissue, double tension_kpa)
{
    json_t *material = json_object();
    g_autoptr(GString) values = g_string_new(NULL);
    for (int i = 0; i < dia_tissue_passive_count(tissue); i++) {
        const char *name = dia_tissue_parameter(tissue, i)->name;
        json_object_set_new(material, name, dia_json_number(tissue->values[i]));
        g_string_append_printf(values, "  %s %g", name, tissue->values[i]);
    }
    dia_call_set(call, "law", json_string(tissue->law->name));
    dia_call_set(call, "material", material);
    dia_call_set(call, "tension_kpa", dia_json_number(tension_kpa));
    dia_call_say(call, "%s:%s", tissue->law->title, values->str);
    if (tension_kpa > 0)
        dia_call_say(call, _("Active tension: %g kPa"), tension_kpa);
}

static DiaFilling *solve(DiaCall *call, const DiaCase *heart, double last_mmhg, GError **error)
{
    DiaFillingProblem problem;
    gboolean saved =
        !dia_call_given(call, "--imaged-at") && !isnan(dia_evidence_edp_mmhg(&heart->inputs.evidence));
    if (saved ? !pose_saved(call, heart, &problem, error) : !pose_imaged(call, heart, &problem, error))
        return NULL;
    g_autoptr(DiaWall) wall = (DiaWall *)problem.wall;
    problem.max_mmhg = last_mmhg;
    if (!apply_options(call, &problem, error))
        return NULL;
    DiaFilling *filling = dia_filling_solve(&problem, &call->progress, error);
    if (!filling && call->arguments[0])
        dia_error_name_file(error, call->arguments[0]);
    return filling;
}

static gboolean run(DiaCall *call, GError **error)
{
    int steps = DIA_PROTOCOL_STEPS;
    double last_mmhg = DIA_PROTOCOL_MMHG;
    if (!dia_call_integer(call, "--steps", 1, MAX_STEPS, &steps, error) ||
        !dia_call_number(call, "--mmhg", &last_mmhg, error))
        return FALSE;
    if (last_mmhg == 0)
        return dia_fail(error, DIA_ERROR_USAGE, _("--mmhg must not be zero."));
    g_autoptr(DiaCase) heart = dia_call_heart(call, DIA_NEED_ANATOMY, error);
    g_autoptr(DiaFilling) filling = heart ? solve(call, heart, last_mmhg, error) : NULL;
    if (!filling)
        return FALSE;
    if (heart->inputs.synthetic)
        dia_call_say(call, "%s", _("This heart is synthetic."));
    dia_call_set(call, "synthetic", json_boolean(heart->inputs.synthetic));
    show_tissue(call, &dia_filling_body(filling)->tissue, dia_filling_problem(filling)->tension_kpa);
    show_curve(call, filling, last_mmhg, steps);
    if (dia_filling_problem(filling)->derivatives)
        show_derivatives(call, filling, last_mmhg, steps);
    return TRUE;
}

const DiaCommand dia_command_simulate = {
    .name = "simulate",
    .arguments = N_("HEART"),
    .summary = N_("Fill a ventricle by finite elements, and give its curve"),
    .most_arguments = 1,
    .options = {options, DIA_ANATOMY_OPTIONS},
    .run = run,
};
