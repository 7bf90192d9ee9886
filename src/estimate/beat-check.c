#include "estimate/beat-check.h"

#include "base/error.h"
#include "circulation/aim.h"
#include "circulation/measure.h"
#include "estimate/mode.h"
#include "mechanics/state-surface.h"
#include "numerics/root.h"

#define ROUNDS 2
#define SECANT_SHARE 0.1 /* of the end-diastolic volume: over which the two walls are matched */
#define HEADROOM 1.5
#define LEAST_RANGE_KPA 80
#define MOST_RANGE_KPA 300
#define MOST_MISS 0.03 /* of a volume, as a share of the stroke, or of a pressure */

typedef struct {
    const DiaStateSurface *surface;
    double edv_ml, trabecular_share, outside_mmhg;
    double most_kpa;
} Wall;

static double enclosed_ml(const Wall *wall, double blood_ml)
{
    return blood_ml + wall->trabecular_share * (wall->edv_ml - blood_ml);
}

static double wall_mmhg(gconstpointer data, double blood_ml, double tension_kpa)
{
    const Wall *wall = data;
    return wall->outside_mmhg +
           dia_state_surface_pressure(wall->surface, enclosed_ml(wall, blood_ml), tension_kpa).mmhg;
}

typedef struct {
    const Wall *wall;
    double tension_kpa, mmhg;
} Borne;

static double excess_mmhg(double blood_ml, gconstpointer data)
{
    const Borne *borne = data;
    return wall_mmhg(borne->wall, blood_ml, borne->tension_kpa) - borne->mmhg;
}

/* The walls are matched where the solved one bears the end-systolic pressure, which it always does somewhere.
 */
static DiaOneFibreCorrection correct(const Wall *wall, const DiaSingleBeat *single,
                                     const DiaOneFibreHeart *heart)
{
    double best_kpa = single->walls.values[DIA_UNKNOWN_TENSION][0];
    Borne borne = {wall, fmin(best_kpa, wall->most_kpa), single->end_systolic_mmhg[0]};
    double ml = dia_root(excess_mmhg, &borne, 0, wall->edv_ml, 1e-4 * wall->edv_ml);
    DiaPoint states[2] = {{.volume_ml = ml}, {.volume_ml = ml + SECANT_SHARE * wall->edv_ml}};
    for (gsize i = 0; i < G_N_ELEMENTS(states); i++)
        states[i].pressure_mmhg = wall_mmhg(wall, states[i].volume_ml, borne.tension_kpa);
    return dia_one_fibre_correction(&single->walls, 0, heart, borne.tension_kpa / best_kpa, states);
}

/* The closed circulation is set to give the single beat's volumes and pressures. */
static gboolean beat_like(const DiaChamber *chamber, const DiaProblem *problem, const DiaSingleBeat *single,
                          DiaBeat *beat, GError **error)
{
    const Wall *wall = chamber->wall;
    DiaCirculation circulation = dia_pump_model_circulation(&problem->pump, &single->walls, 0);
    double gradient_mmhg = single->aortic_gradient_mmhg[0];
    const DiaAim aims[] = {
        {DIA_CIRCULATION_BLOOD, DIA_BEAT_EDV, wall->edv_ml},
        {DIA_CIRCULATION_TENSION, DIA_BEAT_ESV, single->esv_ml[0], 1, wall->most_kpa},
        {DIA_CIRCULATION_RESISTANCE, DIA_BEAT_DIASTOLIC, single->diastolic_mmhg[0]},
        {DIA_CIRCULATION_COMPLIANCE, DIA_BEAT_SYSTOLIC, single->systolic_mmhg[0]},
        {DIA_CIRCULATION_AORTIC_AREA, DIA_BEAT_AORTIC_GRADIENT, gradient_mmhg},
    };
    int count = G_N_ELEMENTS(aims) - (problem->prior.of[DIA_UNKNOWN_AORTIC_AREA].sd == 0);
    circulation.blood_ml += wall->edv_ml - circulation.body_size * dia_shape_cavity_ml(&dia_shape_ideal);
    if (!dia_beat_aim(chamber, &circulation, aims, count, beat, error))
        return FALSE;
    gboolean reached = TRUE;
    for (int i = 0; i < count; i++)
        reached &= fabs(beat->summary.values[aims[i].measure] - aims[i].value) <=
                   MOST_MISS * (i < 2 ? problem->pump.stroke_ml : aims[i].value);
    return (reached && isfinite(beat->summary.esp_mmhg)) ||
           dia_fail(error, DIA_ERROR_NO_SOLUTION,
                    _("No contractility gives this wall those volumes and pressures."));
}

static void read_wall(DiaBeatReading *reading, const Wall *wall, const DiaBeat *beat)
{
    g_autoptr(DiaState) state =
        dia_state_surface_state(wall->surface, enclosed_ml(wall, beat->summary.esv_ml),
                                dia_beat_at(beat, beat->tension_kpa, beat->aortic_shuts_s));
    g_autoptr(DiaWall) full = dia_state_surface_wall(wall->surface, wall->edv_ml, 0);
    reading->results[DIA_BEAT_RESULT_STRESS] = dia_state_wall_stress_kpa(state);
    reading->results[DIA_BEAT_RESULT_LENGTH_RATIO] =
        dia_wall_cavity_length_mm(dia_state_wall(state)) / dia_wall_cavity_length_mm(full);
}

static DiaSingleBeat *best_beat(const DiaProblem *problem, const DiaRefined *refined)
{
    return dia_single_beat_of_samples(&problem->pump, &refined->emulator->spline, &refined->best, 1);
}

gboolean dia_beat_check(DiaProblem *problem, DiaRefined *refined, DiaCheckedBeat *checked,
                        DiaProgress *progress, GError **error)
{
    const double *values = refined->best.values;
    DiaStateRange range = {.max_tension_kpa =
                               CLAMP(HEADROOM * values[DIA_UNKNOWN_TENSION], LEAST_RANGE_KPA, MOST_RANGE_KPA),
                           .max_relaxed_mmhg = HEADROOM * values[DIA_UNKNOWN_EDP] + 5};
    g_autoptr(DiaStateSurface) surface = dia_state_surface_solve(refined->filling, &range, progress, error);
    if (!surface)
        return FALSE;
    Wall wall = {.surface = surface,
                 .edv_ml = values[DIA_UNKNOWN_EDV],
                 .trabecular_share = values[DIA_UNKNOWN_TRABECULAE],
                 .outside_mmhg = dia_outside_pressures(&problem->outside, values).outside_mmhg,
                 .most_kpa = range.max_tension_kpa};
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(DiaSingleBeat) single = best_beat(problem, refined);
        problem->pump.heart.correction = correct(&wall, single, &problem->pump.heart);
        refined->best = dia_best_beat(problem, refined->emulator, &refined->best);
        wall.trabecular_share = values[DIA_UNKNOWN_TRABECULAE];
    }
    g_autoptr(DiaSingleBeat) single = best_beat(problem, refined);
    g_autofree DiaBeat *beat = g_new0(DiaBeat, 1);
    DiaChamber chamber = {wall_mmhg, &wall};
    if (!beat_like(&chamber, problem, single, beat, error))
        return FALSE;
    dia_beat_reading_of_beat(&checked->reading, beat, &chamber);
    read_wall(&checked->reading, &wall, beat);
    checked->circulation = beat->circulation;
    checked->solved = TRUE;
    return TRUE;
}
