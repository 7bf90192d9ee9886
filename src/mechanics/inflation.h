/* A filling with any supports and mesh, and what a DiaFilling holds. For this folder, and for benchmarks. */
#pragma once

#include "mechanics/filling.h"
#include "mechanics/solver.h"

struct DiaFilling {
    DiaFillingProblem problem; /* owns its wall */
    DiaLaw law;
    DiaWall *unloaded;          /* on the mesh that was used */
    gboolean unloading_stalled; /* near the image, but not on it */
    DiaTrack track;

    /* [station]: d volume / d log(parameter); NULL unless asked for. */
    double (*derivatives)[DIA_MATERIAL_COUNT];
};

typedef struct {
    DiaSupports supports;
    gboolean one_mesh; /* use this level of mesh alone, whatever its error */
    int level;
} DiaInflation;

DiaFilling *dia_inflate(const DiaFillingProblem *problem, const DiaInflation *inflation,
                        DiaProgress *progress, GError **error);

/* The unknowns at any pressure: state[filling->track.size]. */
void dia_filling_state(const DiaFilling *filling, double pressure_mmhg, double *state);
