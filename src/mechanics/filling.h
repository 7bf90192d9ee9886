/* Filling one ventricle at a fixed activation, which is usually none.
 *
 * One call unloads the wall, chooses a mesh and load steps, and solves. The result gives the volume and the
 * wall at any pressure up to the last without solving again. It is counted, never changes, and may be read
 * on any thread. A patient-specific wall takes some hundreds of times longer than a symmetric one. */
#pragma once

#include "base/progress.h"
#include "mechanics/state.h"

typedef struct DiaFilling DiaFilling;

typedef struct {
    const DiaWall *wall;
    double imaged_mmhg; /* the pressure at which the wall has this shape; 0 if it is unloaded */
    DiaTissueModel tissue;
    DiaFibres fibres;
    /* Solve from zero to this, and without tension to imaged_mmhg too. Below zero is suction. */
    double max_mmhg;
    gboolean fine;        /* a converged answer, some tens of times slower */
    gboolean stress;      /* the stress is to be reported, which needs a finer mesh than the volume */
    gboolean derivatives; /* prepare dia_filling_derivative_ml() */
    double tension_kpa;   /* the activation; the wall was imaged without any */
    /* Of nearly this problem, or NULL: a patient-specific wall is unloaded faster from it. */
    const DiaFilling *near;
} DiaFillingProblem;

/* Where no stable solution or no unloaded wall exists: DIA_ERROR_NO_SOLUTION, with the pressure reached. */
DiaFilling *dia_filling_solve(const DiaFillingProblem *problem, DiaProgress *progress, GError **error);
DiaFilling *dia_filling_ref(const DiaFilling *filling);
void dia_filling_unref(DiaFilling *filling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaFilling, dia_filling_unref)

/* What was solved. Its max_mmhg is the last pressure; below, other pressures are clamped to 0 … max_mmhg. */
const DiaFillingProblem *dia_filling_problem(const DiaFilling *filling);
const DiaBody *dia_filling_body(const DiaFilling *filling);
const DiaMaterial *dia_filling_material(const DiaFilling *filling); /* of heart muscle */
const DiaWall *dia_filling_unloaded(const DiaFilling *filling);

/* The deformed wall with its fields. It solves nothing. */
DiaState *dia_filling_state(const DiaFilling *filling, double pressure_mmhg);

double dia_filling_volume_ml(const DiaFilling *filling, double pressure_mmhg);

/* NaN for a volume that is not on the curve. */
double dia_filling_pressure_mmhg(const DiaFilling *filling, double volume_ml);

/* Chamber stiffness dP/dV, in mmHg/mL. */
double dia_filling_stiffness(const DiaFilling *filling, double pressure_mmhg);

/* steps + 1 even pressures from 0 to last_mmhg, and the volume at each. */
void dia_filling_curve(const DiaFilling *filling, double last_mmhg, int steps, double *pressure_mmhg,
                       double *volume_ml);

/* d volume / d log(tissue.values[parameter]) at this pressure. It includes the change of the unloaded wall.
 */
double dia_filling_derivative_ml(const DiaFilling *filling, int parameter, double pressure_mmhg);
