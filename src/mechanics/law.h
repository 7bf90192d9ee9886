/* A material law is one pointwise function over a batch of points. It knows nothing of meshes. */
#pragma once

#include "mechanics/lanes.h"
#include "model/material.h"

#define DIA_LAW_MAX_PARAMETERS 8

/* Matrices are by rows. The columns of F are the images of the fibre, the sheet and their normal. */
typedef struct {
    DiaLanes energy;        /* kPa, without the volumetric term */
    DiaLanes stress[9];     /* first Piola–Kirchhoff: d energy / dF */
    DiaLanes tangent[9][9]; /* d stress / dF, if asked for */
} DiaResponse;

typedef struct {
    const char *name;  /* for --law */
    const char *title; /* its authors */
    void (*respond)(const double *parameters, const DiaLanes f[9], gboolean tangent, DiaResponse *response);
    const double *defaults;
    const char *parameters[DIA_LAW_MAX_PARAMETERS + 1]; /* their names, and then NULL */
} DiaLawKind;

/* Every law. LAW(x) is dia_law_x, in a file of its own. */
#define DIA_LAWS(LAW)                                                                                        \
    LAW(holzapfel_ogden)                                                                                     \
    LAW(guccione)

#define DIA_DECLARE_LAW(name) extern const DiaLawKind dia_law_##name;
DIA_LAWS(DIA_DECLARE_LAW)

extern const DiaLawKind *const dia_laws[]; /* ends with NULL */

typedef struct DiaLaw {
    const DiaLawKind *kind;
    double parameters[DIA_LAW_MAX_PARAMETERS];
    double bulk_kpa; /* K in the volumetric term K/2 (J − 1)², which the elements add */
} DiaLaw;

/* With the muscle's bulk modulus. */
DiaLaw dia_law(const DiaLawKind *kind, const double *parameters);

/* A law by its name, with these parameters between commas or, for NULL, its defaults. */
gboolean dia_law_parse(const char *name, const char *parameters, DiaLaw *law, GError **error);
