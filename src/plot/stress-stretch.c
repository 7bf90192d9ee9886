/* The muscle's stress against its stretch along the fibres. */
#include "base/i18n.h"
#include "plot/chart.h"
#include "plot/figures.h"

#define LAST_STRETCH 1.2

static void add_material(DiaFigure *chart, const DiaMaterial *material, const char *label, int series)
{
    double stretch[DIA_STRETCH_POINTS], stress_kpa[DIA_STRETCH_POINTS];
    for (int i = 0; i < DIA_STRETCH_POINTS; i++) {
        stretch[i] = 1 + (LAST_STRETCH - 1) * i / (DIA_STRETCH_POINTS - 1);
        stress_kpa[i] = dia_material_fibre_stress_kpa(material, stretch[i]);
    }
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, label, DIA_STRETCH_POINTS, stretch, stress_kpa,
                                     .series = series, .emphasised = series == 0});
}

DiaFigure *dia_figure_stress_stretch(const DiaEstimate *estimate, const DiaMaterial *material,
                                     const char *caveat)
{
    DiaFigure *chart = dia_chart_new(NULL, &(DiaAxis){_("Fibre stretch"), NULL, "stretch"},
                                     &(DiaAxis){_("Fibre stress"), "kPa", "stress_kpa", .zero = TRUE});
    dia_chart_set_caveat(chart, caveat);
    if (estimate) {
        /* The band grows exponentially, and would flatten the curve. */
        dia_chart_add(chart, &(DiaLayer){DIA_LAYER_BAND, _("90% interval"), DIA_STRETCH_POINTS,
                                         estimate->stretch, .y_low = estimate->stress_low_kpa,
                                         .y_high = estimate->stress_high_kpa, .overflows = TRUE});
        dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, _("Estimate"), DIA_STRETCH_POINTS, estimate->stretch,
                                         estimate->stress_kpa, .emphasised = TRUE});
    }
    if (material)
        add_material(chart, material, estimate ? _("Set by hand") : NULL, estimate != NULL);
    return chart;
}

void dia_stress_stretch_add(DiaFigure *chart, const DiaMaterial *material, const char *label)
{
    add_material(chart, material, label, 1);
}
