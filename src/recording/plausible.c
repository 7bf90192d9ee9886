#include "recording/plausible.h"

#include "base/error.h"

#include <math.h>

#define LEAST_MMHG (-20.0)
#define LEAST_SYSTOLIC_MMHG 40.0
#define MOST_SYSTOLIC_MMHG 350.0
#define MOST_ML 5000.0
#define FEW_SHARE 0.1
#define LEAST_FOR_ARTEFACTS 100 /* a shorter table was typed, and its faults are for its author to mend */

static gboolean is_impossible(const DiaReading *reading)
{
    return reading->pressure_mmhg < LEAST_MMHG || reading->pressure_mmhg > MOST_SYSTOLIC_MMHG ||
           reading->volume_ml <= 0 || reading->volume_ml > MOST_ML;
}

/* On the line through the two nearest; NaN unless their times rise. */
static double time_from_neighbours(const DiaReading *readings, int count, int index)
{
    int first = CLAMP(index - 1, 0, count - 3), last = first + 2;
    first += first == index;
    last -= last == index;
    double step_s = (readings[last].time_s - readings[first].time_s) / (last - first);
    return step_s > 0 ? readings[first].time_s + step_s * (index - first) : NAN;
}

int dia_drop_artefacts(DiaReading *readings, int count)
{
    int impossible = 0, untimed = 0, kept = 0;
    for (int i = 0; i < count; i++) {
        if (isnan(readings[i].time_s) && count >= 3)
            readings[i].time_s = time_from_neighbours(readings, count, i);
        impossible += is_impossible(&readings[i]);
        untimed += !isfinite(readings[i].time_s);
    }
    gboolean drop_impossible = count >= LEAST_FOR_ARTEFACTS && impossible < FEW_SHARE * count;
    gboolean drop_untimed = untimed < FEW_SHARE * count, broken = FALSE;
    for (int i = 0; i < count; i++) {
        gboolean artefact = drop_impossible && is_impossible(&readings[i]);
        broken |= artefact || readings[i].after_break;
        if (artefact || (drop_untimed && !isfinite(readings[i].time_s)))
            continue;
        readings[kept] = readings[i];
        readings[kept++].after_break = broken;
        broken = FALSE;
    }
    return kept;
}

gboolean dia_check_levels(const DiaLevels *levels, GError **error)
{
    if (levels->volume.low <= 0 || levels->volume.high > MOST_ML)
        return dia_fail(
            error, DIA_ERROR_INPUT,
            _("The volumes run from %g to %g mL, which no ventricle holds: check their unit and the "
              "catheter’s offset, and that the columns are not swapped."),
            levels->volume.low, levels->volume.high);
    return levels->pressure.low >= LEAST_MMHG ||
           dia_fail(error, DIA_ERROR_INPUT,
                    _("The pressure falls to %g mmHg, which no ventricle reaches: check its zero."),
                    levels->pressure.low);
}

/* An artery's pressure beats too, but never falls so far. */
gboolean dia_check_beats(const DiaTrace *trace, GError **error)
{
    double peak = -INFINITY, least = INFINITY;
    for (int i = 0; i < trace->count; i++) {
        peak = fmax(peak, trace->pressure_mmhg[i]);
        least = fmin(least, trace->pressure_mmhg[i]);
    }
    if (peak > MOST_SYSTOLIC_MMHG || (trace->kind == DIA_TRACE_BEATS && peak < LEAST_SYSTOLIC_MMHG))
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("These beats peak at %.3g mmHg, which no left ventricle does: check the unit of "
                          "pressure, and name it in the header as mmHg or kPa."),
                        peak);
    return least < LEAST_SYSTOLIC_MMHG ||
           dia_fail(error, DIA_ERROR_INPUT,
                    _("The pressure of these beats never falls below %.3g mmHg: check that it is the left "
                      "ventricle’s, and not an artery’s."),
                    least);
}
