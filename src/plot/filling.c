/* The filling curve: pressure against volume. */
#include "base/i18n.h"
#include "plot/figures.h"
#include "plot/pressure-volume.h"

#define NORMAL_TOP_MMHG 30.0
#define MOST_ERROR_BARS 30
#define MEASURED_SERIES DIA_SERIES_INK
#define MARKED_SERIES 1

static void add_band(DiaFigure *chart, const DiaPlottedCurve *curve, gboolean overflows)
{
    if (curve->count && curve->volume_low_ml && !isnan(curve->volume_low_ml[curve->count - 1]))
        dia_chart_add(chart, &(DiaLayer){DIA_LAYER_BAND, _("90% interval"), curve->count,
                                         .y = curve->pressure_mmhg, .x_low = curve->volume_low_ml,
                                         .x_high = curve->volume_high_ml, .overflows = overflows});
}

static void add_normal_band(DiaFigure *chart, const DiaFillingPlot *plot)
{
    if (!(plot->normal_edv_ml.low > 0) || plot->curve.count == 0)
        return;
    double mmhg[DIA_CURVE_POINTS], low_ml[DIA_CURVE_POINTS], high_ml[DIA_CURVE_POINTS];
    for (int i = 0; i < DIA_CURVE_POINTS; i++) {
        mmhg[i] = NORMAL_TOP_MMHG * i / (DIA_CURVE_POINTS - 1);
        DiaNormalRange normal = dia_normal_filling_ml(plot->normal_edv_ml, mmhg[i]);
        low_ml[i] = normal.low;
        high_ml[i] = normal.high;
    }
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_BAND, _("Healthy adults"), DIA_CURVE_POINTS, .y = mmhg,
                                     .x_low = low_ml, .x_high = high_ml, .series = DIA_SERIES_MUTED});
}

static void add_line(DiaFigure *chart, const DiaPlottedCurve *curve, DiaLayer layer)
{
    layer.kind = DIA_LAYER_LINE;
    layer.label = curve->label;
    layer.count = curve->count;
    layer.x = curve->volume_ml;
    layer.y = curve->pressure_mmhg;
    if (curve->count)
        dia_chart_add(chart, &layer);
}

/* Error bars reach one SD each way; SDs of 0 draw none. */
static void add_points(DiaFigure *chart, const DiaPoint *points, int count, DiaPoint sd, DiaLayer layer)
{
    if (!points || !count)
        return;
    g_autofree double *numbers = g_new(double, 6 * count);
    double *ml = numbers, *low_ml = ml + count, *high_ml = low_ml + count;
    double *mmhg = high_ml + count, *low_mmhg = mmhg + count, *high_mmhg = low_mmhg + count;
    gboolean any = FALSE;
    for (int i = 0; i < count; i++) {
        ml[i] = points[i].volume_ml;
        low_ml[i] = ml[i] - sd.volume_ml;
        high_ml[i] = ml[i] + sd.volume_ml;
        mmhg[i] = points[i].pressure_mmhg;
        low_mmhg[i] = mmhg[i] - sd.pressure_mmhg;
        high_mmhg[i] = mmhg[i] + sd.pressure_mmhg;
        any |= !isnan(ml[i] + mmhg[i]);
    }
    layer.kind = DIA_LAYER_POINTS;
    layer.count = count;
    layer.x = ml;
    layer.y = mmhg;
    if (sd.volume_ml > 0) {
        layer.x_low = low_ml;
        layer.x_high = high_ml;
        layer.y_low = low_mmhg;
        layer.y_high = high_mmhg;
    }
    if (any)
        dia_chart_add(chart, &layer);
}

static DiaPoint place(const DiaFillingPlot *plot, DiaPoint measured, int sample)
{
    return plot->as_measured ? measured
                             : dia_estimate_place(plot->estimate, plot->evidence, measured, sample);
}

/* Each layer has a place for every point, so that a hit's index is the trace's. */
static void add_trace(DiaFigure *chart, const DiaFillingPlot *plot, DiaPoint sd)
{
    const DiaTrace *trace = &plot->evidence->trace;
    gboolean few = dia_trace_taken(trace) <= MOST_ERROR_BARS;
    for (int taken = 0; taken <= 1; taken++) {
        DiaPoint points[DIA_MAX_TRACE];
        for (int i = 0; i < trace->count; i++)
            points[i] = trace->taken[i] != taken
                            ? (DiaPoint){NAN, NAN}
                            : place(plot, (DiaPoint){trace->pressure_mmhg[i], trace->volume_ml[i]}, i);
        add_points(chart, points, trace->count, taken && few ? sd : (DiaPoint){0},
                   (DiaLayer){.label = taken ? _("Measured") : _("Not used"),
                              .hollow = !taken,
                              .id = DIA_MARK_TRACE,
                              .series = taken ? MEASURED_SERIES : DIA_SERIES_MUTED,
                              .overflows = !taken});
    }
}

static void add_loops(DiaFigure *chart, const DiaTrace *trace)
{
    for (int taken = 0; taken <= 1; taken++) {
        double mmhg[DIA_MAX_TRACE];
        for (int cycle = 0; cycle < trace->cycle_count; cycle++) {
            const DiaCycle *beat = &trace->cycles[cycle];
            gboolean own = dia_trace_cycle_taken(trace, cycle) == taken;
            for (int i = beat->first; i <= beat->last; i++)
                mmhg[i] = own && (i > beat->first || beat->joined) ? trace->pressure_mmhg[i] : NAN;
        }
        dia_chart_add(chart,
                      &(DiaLayer){DIA_LAYER_LINE, taken ? _("Recorded") : _("Not used"), trace->count,
                                  .x = trace->volume_ml, .y = mmhg, .id = DIA_MARK_TRACE, .unlisted = TRUE,
                                  .series = taken ? MEASURED_SERIES : DIA_SERIES_MUTED});
    }
}

/* Thousands of samples, most of them still relaxing, would hide the curve. Their passive part is shown. */
static void add_passive_points(DiaFigure *chart, const DiaEstimate *estimate)
{
    const DiaRecorded *recorded = estimate ? estimate->recorded : NULL;
    if (recorded && recorded->count > 0 && !isnan(recorded->volume_ml[0]))
        add_points(chart, estimate->points, DIA_LIMB_KNOTS, (DiaPoint){0},
                   (DiaLayer){.label = _("Recorded, less relaxation"), .series = MEASURED_SERIES});
}

static void add_evidence(DiaFigure *chart, const DiaFillingPlot *plot)
{
    const DiaEvidence *evidence = plot->evidence;
    DiaPoint sd = {dia_evidence_pressure_sd_mmhg(evidence), dia_evidence_volume_sd_ml(evidence)};
    if (evidence->trace.cycle_count == 0)
        add_trace(chart, plot, sd);
    else if (!plot->as_measured)
        add_passive_points(chart, plot->estimate);
    else if (dia_trace_has_volumes(&evidence->trace))
        add_loops(chart, &evidence->trace);
    DiaPoint points[DIA_MAX_TYPED_POINTS + 1];
    for (int i = 0; i <= evidence->point_count; i++)
        points[i] = place(plot, i < evidence->point_count ? evidence->points[i] : evidence->diastasis, -1);
    add_points(chart, points, evidence->point_count + 1, sd,
               (DiaLayer){.label = _("Measured"), .series = MEASURED_SERIES, .id = DIA_MARK_TYPED});
}

DiaFigure *dia_figure_filling(const DiaFillingPlot *plot)
{
    DiaAxis volume = plot->normal_edv_ml.low > 0 ? dia_volume_axis(plot->normal_edv_ml.high)
                                                 : (DiaAxis){_("Volume"), "mL", "volume_ml"};
    DiaFigure *chart = dia_chart_new(
        NULL, &volume,
        &(DiaAxis){plot->evidence && !plot->as_measured ? _("Pressure across the wall") : _("Pressure"),
                   "mmHg", "pressure_mmhg", .zero = TRUE});
    dia_chart_set_caveat(chart, plot->caveat);
    add_normal_band(chart, plot);
    add_band(chart, &plot->curve, volume.high > 0);
    for (int i = 0; i < plot->other_count; i++)
        add_line(chart, &plot->others[i], (DiaLayer){.series = dia_other_series(i)});
    add_line(chart, &plot->curve,
             (DiaLayer){.emphasised = TRUE,
                        .draggable = plot->draggable,
                        .unlisted = !plot->other_count,
                        .id = DIA_MARK_CURVE});
    if (plot->evidence)
        add_evidence(chart, plot);
    add_points(
        chart, plot->shown, 1, (DiaPoint){0},
        (DiaLayer){.label = _("Shown in 3D"), .series = DIA_SERIES_INK, .hollow = TRUE, .emphasised = TRUE});
    add_points(chart, plot->dragged, plot->dragged_count, (DiaPoint){0},
               (DiaLayer){.label = _("Dragged"),
                          .series = 3,
                          .emphasised = TRUE,
                          .draggable = plot->draggable,
                          .id = DIA_MARK_DRAGGED});
    add_points(chart, plot->end_diastole, 1, (DiaPoint){0},
               (DiaLayer){.label = plot->end_diastole_label ?: _("End-diastole"),
                          .series = MARKED_SERIES,
                          .emphasised = TRUE,
                          .draggable = plot->draggable,
                          .id = DIA_MARK_END_DIASTOLE});
    return chart;
}
