/* What a curve can tell of the material, and how much NN9 saves in finding it. Both use NN9's test rows. */
#include "study/reproduce-parts.h"

#include "base/i18n.h"
#include "learn/paper.h"
#include "learn/score.h"
#include "numerics/least-squares.h"
#include "plot/chart.h"

#include <lapacke.h>
#include <math.h>

#define POINTS DIA_PROTOCOL_STEPS
#define FREED 3 /* a, b and af */
#define MOST_SOLVES 40

static DiaQuery query_of(const DiaDataset *dataset, gsize row)
{
    DiaQuery query = dia_query_default();
    const double *values = dia_dataset_row(dataset, row), *curve = values + dia_dataset_column(dataset, "d");
    for (int i = 0; i < DIA_QUERY_PARAMETERS; i++)
        *dia_query_value(&query, i) = values[i];
    query.quadratic = (DiaQuadratic){curve[0], curve[1], curve[2]};
    return query;
}

/* v / v0 at each pressure of the protocol, and its slope in the logarithm of each parameter. */
typedef struct {
    double ratios[POINTS], slopes[DIA_MATERIAL_COUNT][POINTS];
} Response;

static gboolean respond(const DiaQuery *query, Response *response)
{
    g_autoptr(DiaWall) wall = dia_wall_from_shape(&query->shape);
    DiaFillingProblem problem = {.wall = wall,
                                 .tissue = dia_tissue_muscle(&query->material),
                                 .fibres = query->fibres,
                                 .max_mmhg = DIA_PROTOCOL_MMHG,
                                 .derivatives = TRUE};
    g_autoptr(DiaFilling) filling = dia_filling_solve(&problem, NULL, NULL);
    for (int i = 0; filling && i < POINTS; i++) {
        double mmhg = DIA_PROTOCOL_MMHG * (i + 1) / POINTS, unloaded = dia_filling_volume_ml(filling, 0);
        response->ratios[i] = dia_filling_volume_ml(filling, mmhg) / unloaded;
        for (int j = 0; j < DIA_MATERIAL_COUNT; j++)
            response->slopes[j][i] = dia_filling_derivative_ml(filling, j, mmhg) / unloaded;
    }
    return filling != NULL;
}

/* Each case fills a column of values[quantity][case], which starts as NaN. */
typedef struct {
    const DiaStudy *study;
    gsize cases;
    double *values;
} Cases;

static Cases cases_new(const DiaStudy *study, int quantities)
{
    Cases cases = {study, MIN((gsize)study->settings->size.cases, study->nn9_test->rows)};
    cases.values = g_new(double, quantities *cases.cases);
    for (gsize i = 0; i < quantities * cases.cases; i++)
        cases.values[i] = NAN;
    return cases;
}

static DiaSpread spread_of(const Cases *cases, int quantity)
{
    return dia_spread(cases->values + quantity * cases->cases, cases->cases);
}

enum {
    AT_FIRST_STEP = 0,
    AT_LAST_STEP = DIA_MATERIAL_COUNT,
    SINGULAR = 2 * DIA_MATERIAL_COUNT,
    SENSITIVITIES = SINGULAR + FREED
};

static void measure_sensitivity(gsize index, gpointer data)
{
    Cases *cases = data;
    DiaQuery query = query_of(cases->study->nn9_test, index);
    Response response;
    if (!respond(&query, &response))
        return;
    double *values = cases->values + index, singular[FREED], unused[FREED];
    for (int j = 0; j < DIA_MATERIAL_COUNT; j++) {
        values[(AT_FIRST_STEP + j) * cases->cases] = response.slopes[j][0] / response.ratios[0];
        values[(AT_LAST_STEP + j) * cases->cases] =
            response.slopes[j][POINTS - 1] / response.ratios[POINTS - 1];
    }
    /* Divided by the root of the count, they are root mean squares along the curve. */
    if (LAPACKE_dgesvd(LAPACK_COL_MAJOR, 'N', 'N', POINTS, FREED, response.slopes[0], POINTS, singular, NULL,
                       1, NULL, 1, unused) == 0)
        for (int j = 0; j < FREED; j++)
            values[(SINGULAR + j) * cases->cases] = singular[j] / sqrt(POINTS);
}

gboolean dia_study_sensitivity(DiaStudy *study, GError **error)
{
    Cases cases = cases_new(study, SENSITIVITIES);
    g_autofree double *values = cases.values;
    if (!dia_study_for_each(study, _("Measuring sensitivity"), cases.cases, measure_sensitivity, &cases,
                            error))
        return FALSE;
    const char *names[DIA_MATERIAL_COUNT + 1] = {NULL};
    double places[DIA_MATERIAL_COUNT], falls[DIA_MATERIAL_COUNT];
    for (int j = 0; j < DIA_MATERIAL_COUNT; j++) {
        double last = spread_of(&cases, AT_LAST_STEP + j).median;
        names[j] = dia_material_parameters[j].name;
        places[j] = j;
        falls[j] = -last;
        dia_study_add_row(study, "sensitivity",
                          json_pack("{ss so so}", "parameter", names[j], "at_first_step",
                                    dia_json_number(spread_of(&cases, AT_FIRST_STEP + j).median), "at_8_mmhg",
                                    dia_json_number(last)));
    }
    for (int j = 0; j < FREED; j++)
        dia_study_add_row(study, "singular_values",
                          json_pack("{si so}", "rank", j + 1, "median",
                                    dia_json_number(spread_of(&cases, SINGULAR + j).median)));
    DiaFigure *chart = dia_chart_new(_("Volume lost at 8 mmHg when a parameter rises by 1%"),
                                     &(DiaAxis){_("Parameter"), NULL, "parameter", .categories = names},
                                     &(DiaAxis){_("Volume lost"), "%", "volume_percent", .zero = TRUE});
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_BARS, NULL, DIA_MATERIAL_COUNT, places, falls});
    dia_study_add_figure(study, "sensitivity", chart);
    return TRUE;
}

/* Root mean square, as a share of the volume. */
static double misfit(const Response *response, const Response *truth)
{
    double sum = 0;
    for (int i = 0; i < POINTS; i++)
        sum += pow(response->ratios[i] / truth->ratios[i] - 1, 2);
    return sqrt(sum / POINTS);
}

/* Levenberg–Marquardt, with a damping that falls with the misfit (Fan and Yuan 2005). */
static void improve(DiaMaterial *material, const Response *response, const Response *truth)
{
    DiaSquares squares = DIA_SQUARES(FREED);
    for (int j = 0; j < FREED; j++)
        squares.hessian[j * FREED + j] = POINTS * pow(misfit(response, truth), 2);
    for (int i = 0; i < POINTS; i++) {
        double slopes[FREED];
        for (int j = 0; j < FREED; j++)
            slopes[j] = response->slopes[j][i];
        dia_squares_add(&squares, truth->ratios[i] - response->ratios[i], 0, FREED, slopes);
    }
    if (dia_squares_solve(&squares))
        for (int j = 0; j < FREED; j++)
            material->values[j] *= exp(CLAMP(squares.gradient[j], -1, 1));
}

static const double tolerances[] = {1e-3, 1e-4};
static const char *const start_names[] = {"NN9", "cold"};
#define TOLERANCES ((int)G_N_ELEMENTS(tolerances))

static void count_solves(gsize index, gpointer data)
{
    Cases *cases = data;
    DiaQuery query = query_of(cases->study->nn9_test, index);
    Response truth, response;
    if (!respond(&query, &truth))
        return;
    DiaMaterial starts[] = {dia_study_ask_nn9(cases->study, &query), dia_material_sets[DIA_SET_GAO].material};
    for (gsize start = 0; start < G_N_ELEMENTS(starts); start++) {
        query.material = starts[start];
        for (int solves = 1, met = 0; solves <= MOST_SOLVES && met < TOLERANCES && respond(&query, &response);
             solves++) {
            while (met < TOLERANCES && misfit(&response, &truth) <= tolerances[met])
                cases->values[(start * TOLERANCES + met++) * cases->cases + index] = solves;
            improve(&query.material, &response, &truth);
        }
    }
}

gboolean dia_study_starts(DiaStudy *study, GError **error)
{
    int quantities = G_N_ELEMENTS(start_names) * TOLERANCES;
    Cases cases = cases_new(study, quantities);
    g_autofree double *values = cases.values;
    if (!dia_study_for_each(study, _("Fitting materials"), cases.cases, count_solves, &cases, error))
        return FALSE;
    for (int quantity = 0; quantity < quantities; quantity++) {
        double sum = 0;
        int converged = 0;
        for (const double *solves = values + quantity * cases.cases;
             solves < values + (quantity + 1) * cases.cases; solves++) {
            converged += !isnan(*solves);
            sum += isnan(*solves) ? 0 : *solves;
        }
        dia_study_add_row(study, "starts",
                          json_pack("{ss sf si si so}", "start", start_names[quantity / TOLERANCES],
                                    "tolerance", tolerances[quantity % TOLERANCES], "cases", (int)cases.cases,
                                    "converged", converged, "mean_solves", dia_json_number(sum / converged)));
    }
    return TRUE;
}
