#include "plot/scale.h"

#define ROUNDING 1e-9

double dia_round_below(double value)
{
    double decade = pow(10, floor(log10(value)));
    if (value >= 5 * decade)
        return 5 * decade;
    return value >= 2 * decade ? 2 * decade : decade;
}

/* The least of 1, 2, 5, 10, 20 … that is no smaller. Their reciprocals are the same series. */
static double round_step(double step)
{
    double decade = pow(10, floor(log10(step))), share = step / decade * (1 - ROUNDING);
    return decade * (10 / dia_round_below(10 / share));
}

static void add_tick(DiaScale *scale, double value)
{
    double share = dia_scale_share(scale, value);
    if (share >= -ROUNDING && share <= 1 + ROUNDING && scale->tick_count < DIA_MAX_TICKS)
        scale->ticks[scale->tick_count++] = value;
}

static void even_ticks(DiaScale *scale, int wanted, gboolean integer, gboolean widen)
{
    double step = round_step((scale->high - scale->low) / wanted);
    if (integer)
        step = fmax(step, 1);
    if (widen) { /* to half steps, so that little of the axis is empty */
        scale->low = floor(2 * scale->low / step + ROUNDING) * step / 2;
        scale->high = ceil(2 * scale->high / step - ROUNDING) * step / 2;
    }
    double first = floor(scale->low / step);
    for (int i = 0; i <= wanted + 3; i++)
        add_tick(scale, (first + i) * step);
}

static void decade_ticks(DiaScale *scale, int wanted)
{
    static const double fine[] = {1, 2, 5}, coarse[] = {1, 3};
    double decades = log10(scale->high) - log10(scale->low);
    int within = 3 * decades <= wanted + 1 ? 3 : 2 * decades <= wanted + 1 ? 2 : 1;
    int stride = MAX((int)ceil(decades / wanted), 1);
    for (int power = (int)floor(log10(scale->low) / stride) * stride; power <= log10(scale->high) + ROUNDING;
         power += stride)
        for (int i = 0; i < within; i++)
            add_tick(scale, pow(10, power) * (within == 3 ? fine : coarse)[i]);
}

void dia_scale_choose_ticks(DiaScale *scale, int wanted, gboolean integer, gboolean widen)
{
    wanted = CLAMP(wanted, 3, 12);
    if (!(scale->high - scale->low > 1e-11 * fabs(scale->high))) {
        double middle = scale->low, half = scale->log ? middle / 2 : middle ? fabs(middle) / 10 : 1;
        scale->low = middle - half;
        scale->high = middle + half;
    }
    if (scale->log && widen) {
        double margin = pow(scale->high / scale->low, 0.03);
        scale->low /= margin;
        scale->high *= margin;
    }
    do { /* one number alone gives no scale */
        scale->tick_count = 0;
        if (scale->log && scale->high >= 8 * scale->low)
            decade_ticks(scale, wanted);
        else
            even_ticks(scale, wanted, integer, widen && !scale->log);
    } while (scale->tick_count < 2 && ++wanted <= 12);
}

const char *dia_scale_tick_text(const DiaScale *scale, int tick, char text[DIA_NUMBER_TEXT_SIZE])
{
    return dia_text_of_number(text, scale->ticks[tick], 12);
}
