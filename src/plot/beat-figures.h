/* The figures of a beat. Each shows it against a ghost: what it was, or another heart. */
#pragma once

#include "circulation/corners.h"
#include "circulation/starling.h"
#include "plot/figure.h"
#include "plot/scale.h"

/* The ends of the axes, which hold still so that a change can be seen. Start from zeros. */
typedef struct {
    double volume_ml, pressure_mmhg, time_s, inflow_cm_s, filling_mmhg;
} DiaBeatAxes;

/* Leaves each axis as it is unless the beat outgrows it. */
void dia_beat_axes_hold(DiaBeatAxes *axes, const DiaBeat *beat);

typedef struct {
    const DiaHeartbeat *heartbeat, *ghost; /* the ghost may be NULL */
    const char *label, *ghost_label;
    const char *caveat; /* may be NULL */
    DiaBeatAxes axes;
    gboolean draggable;                                /* the loop's corners: a hit's index is a DiaCorner */
    const DiaStarlingCurve *starling, *ghost_starling; /* for that figure alone */
} DiaBeatPlot;

typedef enum {
    DIA_BEAT_FIGURE_LOOP,      /* between the wall's curves at rest and at peak tension */
    DIA_BEAT_FIGURE_PRESSURES, /* this and the next three repeat the beat to fill their time axis */
    DIA_BEAT_FIGURE_INFLOW,    /* the velocity through the mitral valve, as Doppler shows it */
    DIA_BEAT_FIGURE_VOLUME,
    DIA_BEAT_FIGURE_DIASTOLE, /* the ventricle's and the atrium's pressures, enlarged */
    DIA_BEAT_FIGURE_STARLING,
    DIA_BEAT_FIGURE_COUNT,
} DiaBeatFigure;

typedef struct {
    const char *name;
    const char *title; /* to be translated */
    DiaFigure *(*make)(const DiaBeatPlot *plot);
    gboolean over_time;
} DiaBeatFigureKind;

extern const DiaBeatFigureKind dia_beat_figures[DIA_BEAT_FIGURE_COUNT];

/* In any letter case; −1 if there is none of this name. */
int dia_beat_figure_find(const char *name);

/* Where one of them has its axes on a canvas, for a cursor that moves without drawing it again. */
void dia_beat_figure_scales(const DiaFigure *figure, const DiaCanvas *canvas, DiaScale *x, DiaScale *y);
