/* The paper's spaces: an unloaded six-parameter ventricle, filled by its protocol. Any shape, material or
 * fibre parameter may be an axis; the others keep Gao's material and the default fibres. */
#pragma once

#include "learn/space.h"
#include "mechanics/filling.h"

extern const DiaSpace dia_space_a1, dia_space_a2, dia_space_a3;

gboolean dia_space_is_papers(const DiaSpace *space);

/* A query's shape, material and fibre parameters, numbered in that order. They are the first columns.
 * The last of the fibres' angles, their tilt, is not one: the paper has none. */
#define DIA_QUERY_PARAMETERS (DIA_SHAPE_COUNT + DIA_MATERIAL_COUNT + DIA_FIBRES_COUNT - 1)

const DiaParameter *dia_query_parameter(int index);
double *dia_query_value(DiaQuery *query, int index);
void dia_query_values(const DiaQuery *query, double *values);

/* −1 if no parameter has this name. */
int dia_query_index(const char *name);

/* The ideal shape, Gao's material and the default fibres; unloaded, and with no curve. */
DiaQuery dia_query_default(void);

typedef struct {
    double pressure_mmhg[DIA_PROTOCOL_STEPS + 1], volume_ml[DIA_PROTOCOL_STEPS + 1];
    DiaQuadratic quadratic;
    DiaPowerLaw power;
} DiaProtocolCurve;

DiaProtocolCurve dia_protocol_curve(const DiaFilling *filling);

/* Fills the query's ventricle to the protocol's pressure. */
DiaFilling *dia_protocol_solve(const DiaQuery *query, GError **error);

/* The largest difference in volume between two quadratics at 2, 4, 6 and 8 mmHg, as a share of the second's.
 * Infinite if either does not reach those pressures. */
double dia_quadratic_gap(const DiaQuadratic *curve, const DiaQuadratic *truth);
