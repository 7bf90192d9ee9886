/* A field from endocardium to epicardium. */
#include "base/i18n.h"
#include "plot/chart.h"
#include "plot/figures.h"

#define DEPTHS 21
#define ANGLES 8

static void add_level(DiaFigure *chart, const DiaState *state, DiaField field, double meridian,
                      const char *label, int series)
{
    int angles = dia_state_wall(state)->layout.harmonics ? ANGLES : 1;
    DiaWallCoord at[DEPTHS * ANGLES];
    DiaFieldSample samples[DEPTHS * ANGLES];
    double percent[DEPTHS], means[DEPTHS] = {0};
    for (int depth = 0; depth < DEPTHS; depth++) {
        percent[depth] = 100.0 * depth / (DEPTHS - 1);
        for (int turn = 0; turn < angles; turn++)
            at[depth * angles + turn] =
                (DiaWallCoord){meridian, percent[depth] / 100, 2 * G_PI * turn / angles};
    }
    dia_state_sample(state, at, DEPTHS * angles, samples);
    for (int i = 0; i < DEPTHS * angles; i++)
        means[i / angles] += samples[i].values[field] / angles;
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, label, DEPTHS, percent, means, .series = series,
                                     .emphasised = series == 0});
}

DiaFigure *dia_figure_through_wall(const DiaState *state, DiaField field, const char *caveat)
{
    const DiaFieldInfo *info = &dia_fields[field];
    DiaFigure *chart = dia_chart_new(
        NULL, &(DiaAxis){_("From inner to outer surface"), "%", "depth_percent"},
        &(DiaAxis){_(info->label), info->unit, info->name, .zero = field != DIA_FIELD_FIBRE_STRETCH});
    dia_chart_set_caveat(chart, caveat);
    add_level(chart, state, field, 5.0 / 6, _("Near the base"), 1);
    add_level(chart, state, field, 0.5, _("Halfway"), 0);
    add_level(chart, state, field, 1.0 / 6, _("Near the apex"), 2);
    return chart;
}
