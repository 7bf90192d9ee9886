#include "case/pins.h"

#include "base/i18n.h"
#include "case/findings.h"

static gboolean has_pin(const DiaInputs *inputs, const char *label)
{
    for (int i = 0; i < inputs->pin_count; i++)
        if (g_str_equal(label, inputs->pins[i].label))
            return TRUE;
    return FALSE;
}

static double measured(const DiaCase *heart, DiaNormal quantity)
{
    return dia_case_has_anatomy(heart) ? dia_case_quantity(heart, quantity, FALSE) : NAN;
}

/* Without the results that are only the population's, which a measured curve may have too. */
static DiaOutcome own_outcome(const DiaCase *heart)
{
    DiaOutcome outcome = dia_case_outcome(heart);
    for (DiaResult i = 0; i < DIA_RESULT_COUNT; i++)
        if (dia_case_provenance(heart, i) == DIA_PROVENANCE_TYPICAL)
            outcome.results[i] = (DiaInterval){NAN, NAN, NAN};
    return outcome;
}

void dia_inputs_pin_case(DiaInputs *inputs, const char *stem, const DiaCase *heart)
{
    char label[DIA_LABEL_SIZE];
    int number = 1;
    do
        g_snprintf(label, sizeof label, "%s %d", stem, number++);
    while (has_pin(inputs, label));
    DiaOutcome outcome = own_outcome(heart);
    DiaPin *pin = dia_inputs_pin(inputs, label, &outcome);
    for (DiaNormal quantity = 0; quantity < DIA_NORMAL_COUNT; quantity++)
        pin->measured[quantity] = measured(heart, quantity);
}

/* The change is that of the rounded numbers, so that the row adds up. */
static DiaDifference difference_of(const char *label, const char *help, const char *unit, double pinned,
                                   double now)
{
    DiaDifference row = {label, help, unit, .now = "–"};
    int decimals = g_str_equal(unit, "%") ? 0 : dia_row_decimals(fmax(fabs(pinned), fabs(now)));
    double scale = pow(10, decimals);
    pinned = round(scale * pinned) / scale;
    now = round(scale * now) / scale;
    dia_row_text(row.pinned, pinned, decimals);
    if (isnan(now))
        return row;
    char change[DIA_ROW_TEXT_SIZE];
    dia_row_text(row.now, now, decimals);
    g_snprintf(row.change, sizeof row.change, "%s%s", now > pinned ? "+" : "",
               dia_row_text(change, now - pinned, decimals));
    row.changed = now != pinned;
    return row;
}

int dia_pin_measured_differences(const DiaPin *pin, const DiaCase *heart, DiaDifference *rows)
{
    if (!dia_case_has_anatomy(heart))
        return 0;
    DiaInputs unsized = heart->inputs;
    unsized.patient.height_cm = NAN; /* for the names and units of what is not indexed */
    g_autoptr(DiaCase) named = dia_case_edit(heart, &unsized);
    int count = 0;
    for (DiaNormal quantity = 0; quantity < DIA_NORMAL_COUNT; quantity++) {
        DiaRow row = dia_case_quantity_row(named, quantity);
        if (!isnan(pin->measured[quantity]) && !row.doubtful)
            rows[count++] = difference_of(row.symbol ?: row.label, row.help, row.unit,
                                          pin->measured[quantity], measured(heart, quantity));
    }
    return count;
}

static double own_beat(const DiaBeatEstimate *beat, DiaBeatResult result)
{
    return beat && beat->known && beat->provenance[result] == DIA_PROVENANCE_ESTIMATED &&
                   !beat->lower_bound[result]
               ? beat->results[result].value
               : NAN;
}

static double own_stiffness(const DiaOutcome *outcome, DiaResult result)
{
    return outcome->basis == DIA_BASIS_POPULATION ? NAN : outcome->results[result].value;
}

static int add_estimated(DiaDifference *row, const DiaResultInfo *info, double pinned, double now)
{
    if (isnan(pinned))
        return 0;
    *row = difference_of(_(info->label), _(info->help), info->unit, pinned, now);
    return 1;
}

int dia_pin_estimated_differences(const DiaPin *pin, const DiaCase *heart, DiaDifference *rows)
{
    DiaOutcome now = own_outcome(heart);
    int count = 0;
    for (DiaBeatResult i = 0; i < DIA_BEAT_RESULT_COUNT; i++)
        count += add_estimated(rows + count, &dia_beat_results[i], own_beat(&pin->outcome.beat, i),
                               own_beat(dia_case_beat(heart), i));
    for (DiaResult i = 0; i < DIA_RESULT_COUNT; i++)
        count += add_estimated(rows + count, &dia_results[i], own_stiffness(&pin->outcome, i),
                               own_stiffness(&now, i));
    return count;
}
