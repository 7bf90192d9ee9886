/* Gauss–Newton on one copy of the inverse problem, for a batch of copies in step. */
#pragma once

#include "estimate/posterior.h"

typedef struct {
    double centre[DIA_UNKNOWN_COUNT]; /* of its prior; an unknown that is held stays here */
    int count;
    DiaPoint points[DIA_MAX_USED_POINTS];
    double sd_ml, sd_mmhg;
    DiaMember *member; /* starts from its unknowns, and receives the answer */
} DiaCopy;

/* Bit i of `free` frees unknown i. At most DIA_EMULATOR_BATCH copies. */
void dia_descend(const DiaProblem *problem, const DiaEmulator *emulator, const DiaSpline *spline, guint free,
                 int most_steps, const DiaCopy *copies, int count);

/* The member with these unknowns. */
DiaMember dia_member_at(const DiaProblem *problem, const DiaEmulator *emulator, const double *unknowns);

/* The setting for these unknowns. */
DiaSetting dia_problem_setting(const DiaProblem *problem, const double *unknowns);
