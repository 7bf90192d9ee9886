#include "recording/weiss.h"

#include "recording/regression.h"

#define ABOVE_END_DIASTOLE_MMHG 5.0
#define LEAST_SAMPLES 3
#define LEAST_FALL_MMHG 15.0

static double tau_of(const DiaTrace *trace, const DiaCycle *cycle, double zero_mmhg)
{
    const double *mmhg = trace->pressure_mmhg;
    int first = dia_trace_steepest_fall(trace, cycle), end = first;
    DiaRegression line = {0};
    for (; end < cycle->filling && mmhg[end] > mmhg[cycle->last] + ABOVE_END_DIASTOLE_MMHG; end++)
        dia_regression_add(&line, trace->time_s[end] - trace->time_s[first], log(mmhg[end] - zero_mmhg));
    if (line.count < LEAST_SAMPLES || mmhg[first] - mmhg[end - 1] < LEAST_FALL_MMHG)
        return NAN;
    return -1 / dia_regression_slope(&line);
}

double dia_weiss_tau_s(const DiaTrace *trace, guint64 cycles, double zero_mmhg)
{
    double sum_s = 0;
    int count = 0;
    for (int cycle = 0; trace->timed && cycle < trace->cycle_count; cycle++) {
        double tau_s = cycles >> cycle & 1 ? tau_of(trace, &trace->cycles[cycle], zero_mmhg) : NAN;
        sum_s += tau_s > 0 ? tau_s : 0;
        count += tau_s > 0;
    }
    return count ? sum_s / count : NAN;
}
