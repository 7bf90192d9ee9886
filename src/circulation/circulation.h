/* What drives a ventricle and what it pumps into. A plain value, whose numbers are described in one table.
 *
 *     lungs → left atrium → mitral valve → LEFT VENTRICLE → aortic valve → arteries → veins → right ventricle
 *
 * Pressures are in mmHg, volumes in mL and flows in mL/s. docs/beat.md has the equations. */
#pragma once

#include "model/parameter.h"

/* What feeds an adult's left atrium: mL/mmHg, and mmHg s/mL. */
#define DIA_LUNG_VEINS_COMPLIANCE 10
#define DIA_LUNG_VEINS_RESISTANCE 0.025

#define DIA_ATRIUM_EMPTY_ML 10
#define DIA_ATRIUM_PLATEAU_ML 15

typedef enum {
    DIA_CIRCULATION_TENSION,
    DIA_CIRCULATION_TAU,
    DIA_CIRCULATION_HEART_RATE,
    DIA_CIRCULATION_BLOOD,
    DIA_CIRCULATION_RESISTANCE,
    DIA_CIRCULATION_COMPLIANCE,
    DIA_CIRCULATION_AORTIC_AREA,
    DIA_CIRCULATION_AORTIC_LEAK,
    DIA_CIRCULATION_MITRAL_AREA,
    DIA_CIRCULATION_MITRAL_LEAK,
    DIA_CIRCULATION_ATRIAL_CONTRACTION,
    DIA_CIRCULATION_ATRIAL_STIFFNESS,
    DIA_CIRCULATION_ATRIAL_LEAD,
    DIA_CIRCULATION_SYSTOLE,
    DIA_CIRCULATION_IMPEDANCE,
    DIA_CIRCULATION_LUNG_RESISTANCE,
    DIA_CIRCULATION_RIGHT_CONTRACTION,
    DIA_CIRCULATION_BODY_SIZE,
    DIA_CIRCULATION_COUNT,
} DiaCirculationParameter;

typedef union {
    struct {
        double tension_kpa; /* the activation at its peak */
        double tau_ms;      /* of its fall */
        double heart_rate;  /* a minute */
        double blood_ml;    /* stressed: all in the chambers, and what stretches the vessels */
        double resistance;  /* systemic, mmHg s/mL */
        double compliance;  /* of the arteries, mL/mmHg */
        double aortic_area_cm2, aortic_leak_cm2; /* effective orifices, open and shut */
        double mitral_area_cm2, mitral_leak_cm2;
        double atrial_contraction, atrial_stiffness; /* see dia_atrium_elastance(): mmHg/mL */
        double atrial_lead_ms;                       /* before the ventricle, at a resting rate */
        double systole;                              /* factor on the time to peak activation */
        double impedance, lung_resistance;           /* mmHg s/mL */
        double right_contraction;                    /* the right ventricle's peak elastance, mmHg/mL */
        double body_size; /* scales the parts that have no parameter; 1 is an adult */
    };
    double values[DIA_CIRCULATION_COUNT];
} DiaCirculation;

extern const DiaParameter dia_circulation_parameters[DIA_CIRCULATION_COUNT];

/* A healthy adult's at rest. */
extern const DiaCirculation dia_circulation_default;

/* The same pressures and timing, with volumes and flows this many times as large. */
DiaCirculation dia_circulation_scaled(const DiaCirculation *circulation, double size);

/* Its row of the table, with the slider scaled to a body of this size. */
DiaParameter dia_circulation_slider(DiaCirculationParameter parameter, double body_size);

static inline double dia_circulation_period_s(const DiaCirculation *circulation)
{
    return 60 / circulation->heart_rate;
}

/* The atrium's pressure is this times what it holds beyond being empty. Its contraction levels off as it
 * fills, or a congested atrium would drive the ventricle to pressures that none reaches. */
static inline double dia_atrium_elastance(const DiaCirculation *circulation, double activation,
                                          double volume_ml)
{
    if (activation == 0)
        return circulation->atrial_stiffness;
    double held_ml = MAX(volume_ml / circulation->body_size - DIA_ATRIUM_EMPTY_ML, 0);
    return circulation->atrial_stiffness + activation * circulation->atrial_contraction *
                                               DIA_ATRIUM_PLATEAU_ML / (DIA_ATRIUM_PLATEAU_ML + held_ml);
}
