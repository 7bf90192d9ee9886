/* The plots that a lesson can ask for. */
#include "base/i18n.h"
#include "plot/chart.h"
#include "plot/figures.h"
#include "study/trial.h"

#define CURVE_STEPS 60

typedef struct {
    double pressure_mmhg[CURVE_STEPS + 1], volume_ml[CURVE_STEPS + 1];
} Curve;

static DiaPlottedCurve plotted(Curve *curve, const DiaFilling *filling, double max_mmhg, const char *label)
{
    for (int i = 0; i <= CURVE_STEPS; i++) { /* closer together at the start, where the curve turns fastest */
        curve->pressure_mmhg[i] = max_mmhg * pow((double)i / CURVE_STEPS, 2);
        curve->volume_ml[i] = dia_filling_volume_ml(filling, curve->pressure_mmhg[i]);
    }
    return (DiaPlottedCurve){label, CURVE_STEPS + 1, curve->pressure_mmhg, curve->volume_ml};
}

static DiaFigure *filling(const DiaTrial *trial)
{
    const DiaStep *step = trial->step;
    Curve now, before;
    DiaPlottedCurve reference =
        plotted(&before, trial->reference, step->max_mmhg, trial->step->reference_title ?: _("At the start"));
    DiaPoint shown = {trial->knobs.pressure_mmhg,
                      dia_filling_volume_ml(trial->filling, trial->knobs.pressure_mmhg)};
    DiaFigure *chart = dia_figure_filling(&(DiaFillingPlot){
        .caveat = _("An illustration, not a patient"),
        .curve = plotted(&now, trial->filling, step->max_mmhg, step->title ?: _("This heart")),
        .other_count = trial->filling != trial->reference,
        .others = &reference,
        .shown = &shown,
    });
    double volumes_ml[DIA_MAX_LISTED];
    for (int i = 0; i < step->measured_count; i++)
        volumes_ml[i] = dia_filling_volume_ml(trial->hidden, step->measured_mmhg[i]);
    if (step->measured_count)
        dia_chart_add(chart, &(DiaLayer){DIA_LAYER_POINTS, _("The hidden heart"), step->measured_count,
                                         volumes_ml, step->measured_mmhg, .series = 2});
    return chart;
}

static DiaFigure *stress_stretch(const DiaTrial *trial)
{
    DiaFigure *chart = dia_figure_stress_stretch(NULL, dia_filling_material(trial->filling), NULL);
    if (trial->filling != trial->reference)
        dia_stress_stretch_add(chart, dia_filling_material(trial->reference),
                               trial->step->reference_title ?: _("At the start"));
    return chart;
}

static DiaFigure *through_wall(const DiaTrial *trial)
{
    g_autoptr(DiaState) state = dia_filling_state(trial->filling, trial->knobs.pressure_mmhg);
    return dia_figure_through_wall(
        state, trial->step->field < 0 ? DIA_FIELD_FIBRE_STRESS : trial->step->field, NULL);
}

static DiaFigure *network(const DiaTrial *trial)
{
    const DiaLessonNetwork *network = trial->network;
    const DiaBounds *trained = &trial->lesson->trained;
    const DiaParameter *knob = dia_knob_parameter(trained->index);
    DiaFigure *chart = dia_chart_new(NULL, &(DiaAxis){_(knob->label), knob->unit, knob->name},
                                     &(DiaAxis){_("Volume"), "mL", "volume_ml", .zero = TRUE});
    double guessed_ml[DIA_SWEEP_POINTS], here = trial->knobs.values[trained->index];
    for (int i = 0; i < DIA_SWEEP_POINTS; i++)
        guessed_ml[i] = dia_lesson_network_ml(network, network->sweep[i]);
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_X_SPAN, _("Trained here"), 1, .x_low = &trained->low,
                                     .x_high = &trained->high, .series = 2});
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, _("Solver"), DIA_SWEEP_POINTS, network->sweep,
                                     network->solved_ml, .emphasised = TRUE});
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, _("Network"), DIA_SWEEP_POINTS, network->sweep,
                                     guessed_ml, .series = 1, .emphasised = TRUE, .overflows = TRUE});
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_X_SPAN, NULL, 1, &here, .series = DIA_SERIES_MUTED});
    return chart;
}

static DiaFigure *loss(const DiaTrial *trial)
{
    const DiaLessonNetwork *network = trial->network;
    double epochs[DIA_LESSON_EPOCHS];
    for (int i = 0; i < network->epochs; i++)
        epochs[i] = i + 1;
    DiaFigure *chart =
        dia_chart_new(NULL, &(DiaAxis){_("Epoch"), NULL, "epoch", .high = DIA_LESSON_EPOCHS},
                      &(DiaAxis){_("Training error"), NULL, "loss", .log = TRUE, .low = 0.001, .high = 0.3});
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, NULL, network->epochs, epochs, network->loss});
    return chart;
}

const DiaLessonPlot dia_lesson_plots[] = {
    {"filling", N_("Filling curve"), filling},
    {"stress-stretch", N_("Stress and stretch"), stress_stretch},
    {"through-wall", N_("Through the wall"), through_wall},
    {"network", N_("Network and solver"), network, DIA_NEEDS_NETWORK},
    {"loss", N_("Training error"), loss, DIA_NEEDS_NETWORK},
};

int dia_lesson_plot_find(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(dia_lesson_plots); i++)
        if (g_ascii_strcasecmp(name, dia_lesson_plots[i].name) == 0)
            return (int)i;
    return -1;
}
