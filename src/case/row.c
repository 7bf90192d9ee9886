#include "case/row.h"

#include "base/i18n.h"

int dia_row_decimals(double value)
{
    return value == 0 || !isfinite(value) ? 0 : (int)CLAMP(1 - floor(log10(fabs(value) / 0.995)), 0, 5);
}

static double rounded(double value, int decimals)
{
    return round(value * pow(10, decimals)) / pow(10, decimals);
}

const char *dia_row_text(char text[DIA_ROW_TEXT_SIZE], double value, int decimals)
{
    value = rounded(value, decimals);
    g_snprintf(text, DIA_ROW_TEXT_SIZE, "%s%.*f", value < 0 ? "−" : "", decimals, fabs(value));
    return text;
}

void dia_row_set_number(DiaRow *row, double value, int decimals)
{
    row->number = value;
    if (isfinite(value))
        dia_row_text(row->value, value, decimals);
    else
        g_strlcpy(row->value, "–", sizeof row->value);
}

void dia_row_judge(DiaRow *row, DiaNormalRange normal, int decimals)
{
    if (isnan(normal.low + normal.high + row->number))
        return;
    char low[DIA_ROW_TEXT_SIZE], high[DIA_ROW_TEXT_SIZE];
    dia_row_text(low, normal.low, decimals);
    dia_row_text(high, normal.high, decimals);
    if (normal.low == 0)
        g_snprintf(row->normal, sizeof row->normal, "≤ %s", high);
    else
        g_snprintf(row->normal, sizeof row->normal, normal.low < 0 ? _("%s to %s") : "%s–%s", low, high);
    row->normal_low = normal.low;
    row->normal_high = normal.high;
    if (row->scale_low == row->scale_high)
        row->scale_high = normal.low + 1.5 * normal.high;
    double shown = rounded(row->number, decimals);
    row->standing = shown < rounded(normal.low, decimals)    ? DIA_BELOW
                    : shown > rounded(normal.high, decimals) ? DIA_ABOVE
                                                             : DIA_WITHIN;
    /* A strain is negative, and one that is nearer to zero is called reduced. */
    const char *const notes[2][2] = {{_("below normal"), _("above normal")}, {_("increased"), _("reduced")}};
    if (dia_row_is_abnormal(row) && !*row->note)
        g_strlcpy(row->note, notes[normal.high < 0][row->standing == DIA_ABOVE], sizeof row->note);
}

double dia_row_place(const DiaRow *row, double value)
{
    double share = CLAMP((value - row->scale_low) / (row->scale_high - row->scale_low), 0, 1);
    return row->scale_high > 0 ? share : 1 - share;
}

gboolean dia_row_is_raised(const DiaRow *row)
{
    return (row->standing == DIA_ABOVE) == (row->normal_high > 0);
}
