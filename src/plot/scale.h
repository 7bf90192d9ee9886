/* A range of values laid along a line, with round numbers to mark on it. */
#pragma once

#include "plot/text.h"

#include <math.h>

#define DIA_MAX_TICKS 32

typedef struct {
    double low, high;
    gboolean log;
    double from, to; /* where low and high lie on the canvas */
    int tick_count;
    double ticks[DIA_MAX_TICKS];
} DiaScale;

/* The greatest of 1, 2 or 5 times a power of ten that is no larger. */
double dia_round_below(double value);

/* Chooses at most about this many ticks. If `widen`, the range grows to end on round numbers. */
void dia_scale_choose_ticks(DiaScale *scale, int wanted, gboolean integer, gboolean widen);

const char *dia_scale_tick_text(const DiaScale *scale, int tick, char text[DIA_NUMBER_TEXT_SIZE]);

/* 0 at low and 1 at high. */
static inline double dia_scale_share(const DiaScale *scale, double value)
{
    return scale->log ? log(value / scale->low) / log(scale->high / scale->low)
                      : (value - scale->low) / (scale->high - scale->low);
}

/* NaN for what has no place. Far values are brought in, since cairo's coordinates are of fixed size. */
static inline double dia_scale_place(const DiaScale *scale, double value)
{
    double share = dia_scale_share(scale, value);
    return isfinite(share) ? scale->from + CLAMP(share, -100, 100) * (scale->to - scale->from) : NAN;
}

static inline double dia_scale_value(const DiaScale *scale, double place)
{
    double share = (place - scale->from) / (scale->to - scale->from);
    return scale->log ? scale->low * pow(scale->high / scale->low, share)
                      : scale->low + share * (scale->high - scale->low);
}
