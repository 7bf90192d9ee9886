/* A patient's pressure–volume loop, with its band. */
#include "base/i18n.h"
#include "plot/figures.h"
#include "plot/pressure-volume.h"

#define AXIS_MMHG 160

/* A ring: each point moves outward and inward by its intervals. */
static void add_band(DiaFigure *chart, const DiaBeatEstimate *beat)
{
    double inner_ml[DIA_PV_POINTS], outer_ml[DIA_PV_POINTS], inner_mmhg[DIA_PV_POINTS],
        outer_mmhg[DIA_PV_POINTS];
    double edv_ml = beat->volume_ml[0], esv_ml = beat->volume_ml[DIA_PV_LIMB];
    for (int i = 0; i < DIA_PV_POINTS; i++) {
        double filled = (beat->volume_ml[i] - esv_ml) / (edv_ml - esv_ml);
        double across_ml = filled * (beat->volume_high_ml[i] - beat->volume_low_ml[i]);
        gboolean ejecting = i % (2 * DIA_PV_LIMB) < DIA_PV_LIMB;
        outer_ml[i] = beat->volume_low_ml[i] + across_ml;
        inner_ml[i] = beat->volume_high_ml[i] - across_ml;
        outer_mmhg[i] = ejecting ? beat->pressure_high_mmhg[i] : beat->pressure_low_mmhg[i];
        inner_mmhg[i] = ejecting ? beat->pressure_low_mmhg[i] : beat->pressure_high_mmhg[i];
    }
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_BAND, _("90% interval"), DIA_PV_POINTS, .x_low = inner_ml,
                                     .x_high = outer_ml, .y_low = inner_mmhg, .y_high = outer_mmhg});
}

static void add_loop(DiaFigure *chart, const DiaBeatEstimate *beat, DiaLayer layer)
{
    layer.kind = DIA_LAYER_LINE;
    layer.count = DIA_PV_POINTS;
    layer.x = beat->volume_ml;
    layer.y = beat->pressure_mmhg;
    dia_chart_add(chart, &layer);
}

DiaFigure *dia_figure_pv_loop(const DiaBeatEstimate *beat, const DiaPlottedLoop *others, int other_count)
{
    DiaAxis volume = dia_volume_axis(beat ? beat->volume_ml[0] : INFINITY);
    DiaFigure *chart =
        dia_chart_new(NULL, &volume,
                      &(DiaAxis){_("LV pressure"), "mmHg", "pressure_mmhg", .high = AXIS_MMHG, .zero = TRUE});
    if (beat)
        add_band(chart, beat);
    for (int i = 0; i < other_count; i++)
        if (others[i].beat->known)
            add_loop(chart, others[i].beat,
                     (DiaLayer){.label = others[i].label, .series = dia_other_series(i)});
    if (beat)
        add_loop(chart, beat,
                 (DiaLayer){.label = other_count ? C_("column", "Now") : _("Pressure–volume loop"),
                            .emphasised = TRUE,
                            .unlisted = !other_count});
    return chart;
}
