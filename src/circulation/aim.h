/* The beat run backward: which circulation gives these numbers? */
#pragma once

#include "circulation/beat.h"

#define DIA_MAX_AIMS 5

/* One parameter is set free, and one measure is asked for. */
typedef struct {
    DiaCirculationParameter parameter;
    DiaBeatMeasure measure;
    double value;
    double low, high; /* what the parameter may be; both 0 for all that is accepted */
} DiaAim;

/* Starts from this circulation, and leaves the nearest beat, with its own, in `beat`, which is as for
 * dia_beat_solve(). For a cine and a cuff: blood for EDV, tension for ESV, resistance for the diastolic and
 * compliance for the systolic. */
gboolean dia_beat_aim(const DiaChamber *chamber, const DiaCirculation *circulation, const DiaAim *aims,
                      int count, DiaBeat *beat, GError **error);
