#include "learn/beat-space.h"

#include "base/error.h"
#include "circulation/measure.h"
#include "learn/paper.h"

#include <math.h>
#include <string.h>

#define COLUMN_CIRCULATION DIA_QUERY_PARAMETERS
#define COLUMN_SUMMARY (COLUMN_CIRCULATION + DIA_CIRCULATION_COUNT)
#define SUMMARY_COLUMNS 21

/* The summary is without the E and A waves, which fuse in a fast heart. */
// clang-format off
static const char *const columns[] = {
    "rb", "z", "l", "h", "e", "phi0", "a", "b", "af", "bf", "as", "bs", "afs", "bfs",
    "helix_endo", "helix_epi", "sheet_endo", "sheet_epi",
    "tension", "tau", "heart_rate", "blood", "resistance", "compliance", "aortic_area", "aortic_leak",
    "mitral_area", "mitral_leak", "atrial_contraction", "atrial_stiffness", "atrial_lead", "systole",
    "impedance", "lung_resistance", "right_contraction", "body_size",
    "output_l_min", "stroke_ml", "mean_arterial_mmhg", "esp_mmhg", "peak_mmhg", "ees_mmhg_ml", "ea_mmhg_ml",
    "ejection_ms", "isovolumic_relaxation_ms", "aortic_gradient_mmhg", "mitral_gradient_mmhg",
    "regurgitant_fraction", "mean_pulmonary_mmhg", "diastolic_mmhg", "stroke_work_j",
    "edv_ml", "esv_ml", "ejection_fraction", "edp_mmhg", "systolic_mmhg", "mean_atrial_mmhg",
    NULL,
};
// clang-format on

G_STATIC_ASSERT(G_N_ELEMENTS(columns) == COLUMN_SUMMARY + SUMMARY_COLUMNS + 1);

DiaHeartbeat *dia_beat_space_solve(const double *row, GError **error)
{
    DiaQuery query = dia_query_default();
    for (int i = 0; i < DIA_QUERY_PARAMETERS; i++)
        *dia_query_value(&query, i) = row[i];
    g_autoptr(DiaFilling) filling = dia_protocol_solve(&query, error);
    if (!filling)
        return NULL;
    DiaBeatStart start = {.filling = filling};
    memcpy(start.circulation.values, row + COLUMN_CIRCULATION, sizeof start.circulation);
    return dia_heartbeat_new(&start, NULL, error);
}

double dia_space_usual(int index)
{
    DiaQuery query = dia_query_default();
    return index < DIA_QUERY_PARAMETERS ? *dia_query_value(&query, index)
                                        : dia_circulation_default.values[index - DIA_QUERY_PARAMETERS];
}

static gboolean solve(const DiaSpace *space, const double *shares, DiaRandom *random, double *row,
                      GError **error)
{
    for (int i = 0; i < COLUMN_SUMMARY; i++)
        row[i] = dia_space_usual(i);
    for (int i = 0; i < space->axis_count; i++)
        row[dia_space_column(space, space->axes[i].name)] = dia_range_value(&space->axes[i], shares[i]);
    g_autoptr(DiaHeartbeat) heartbeat = dia_beat_space_solve(row, error);
    if (!heartbeat)
        return FALSE;
    if (isnan(heartbeat->beat.summary.ejection_ms + heartbeat->beat.summary.isovolumic_relaxation_ms))
        return dia_fail(error, DIA_ERROR_NO_SOLUTION,
                        _("No heart could sustain this: its valves never shut."));
    for (int measure = 0; measure < DIA_BEAT_MEASURE_COUNT; measure++) {
        int column = dia_space_column(space, dia_beat_measures[measure].name);
        if (column >= 0)
            row[column] = heartbeat->beat.summary.values[measure];
    }
    return TRUE;
}

gboolean dia_space_beats(const DiaSpace *space)
{
    return space->solve == solve;
}

/* Unloaded shapes and materials about the healthy heart's, from weak to strong and from dry to congested. */
// clang-format off
const DiaSpace dia_space_beat = {"beat", 16, {
    {"rb", 27, 34}, {"z", 52, 68}, {"l", 7, 12}, {"h", 4, 8}, {"e", 0.75, 0.95}, {"phi0", -35, -15},
    {"a", 0.08, 0.4, TRUE}, {"b", 7, 11}, {"af", 1, 5, TRUE}, {"bf", 8, 13},
    {"tension", 50, 110}, {"tau", 25, 60}, {"heart_rate", 50, 110}, {"blood", 850, 1400},
    {"resistance", 0.7, 1.4}, {"compliance", 0.9, 2},
}, columns, solve, dia_query_values};

const DiaRecipe dia_recipe_beat = {
    "beat", "beat", "rb,z,l,h,e,phi0,a,b,af,bf,tension,tau,heart_rate,blood,resistance,compliance",
    "edv_ml,esv_ml,edp_mmhg,systolic_mmhg,diastolic_mmhg,mean_atrial_mmhg,stroke_work_j",
    TRUE, {2, {30, 30}, DIA_ACTIVATION_RELU}, {1000, 64, 5e-3, DIA_LOSS_ABSOLUTE}};
// clang-format on
