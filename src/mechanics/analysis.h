/* Takes a body along any loading: it unloads the wall if that was imaged, and chooses a mesh and the steps.
 * Filling is one such protocol, and a single state another. */
#pragma once

#include "base/progress.h"
#include "mechanics/state.h"
#include "mechanics/track.h"

/* Counted, and never changed. */
typedef struct {
    DiaBody body; /* its unloaded wall is on the mesh that was used */
    DiaLoading loading;
    double end;
    gboolean unloading_stalled; /* near the image, but not on it */
    DiaTrack track;
} DiaSolution;

typedef struct {
    DiaBody body;
    DiaLoading loading;
    double end; /* t runs from 0 to this */

    /* Above zero, the body's wall is not unloaded but imaged at this pressure. The loading must then be
     * DIA_LOADING_PASSIVE, and runs at least this far. */
    double imaged_mmhg;
    const DiaSolution *near; /* this and the next two as in DiaFillingProblem */
    gboolean fine, stress;

    int first_level;   /* of the meshes for symmetric walls */
    gboolean one_mesh; /* use that level alone, whatever its error */
    DiaProgress *progress;
} DiaAnalysis;

/* Where no stable solution or no unloaded wall exists: DIA_ERROR_NO_SOLUTION, with the load reached. */
DiaSolution *dia_analysis_run(const DiaAnalysis *analysis, GError **error);
DiaSolution *dia_solution_ref(const DiaSolution *solution);
void dia_solution_unref(DiaSolution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaSolution, dia_solution_unref)

/* Interpolated between the solved states. */
double dia_solution_volume_ml(const DiaSolution *solution, double t);
DiaState *dia_solution_state(const DiaSolution *solution, double t);

/* One state, solved directly. */
DiaState *dia_state_solve(const DiaBody *body, DiaLoad load, gboolean fine, DiaProgress *progress,
                          GError **error);

gboolean dia_check_load(DiaLoad load, GError **error);
gboolean dia_check_pressure(double pressure_mmhg, double lowest_mmhg, GError **error);
