#include "plot/beat-figures.h"

#include "base/i18n.h"
#include "circulation/measure.h"
#include "plot/chart-private.h"

#define HEADROOM 1.25
#define SUCTION_SHARE 0.04 /* of the pressure axis, below zero */
#define RELATION_POINTS 96
#define TRACE_POINTS 240
#define STARLING_MMHG 40
#define STARLING_STROKE_SHARE 0.5 /* of the volume axis */

/* The axes start with room for most of an adult's diseases, so that those do not move them. */
#define ADULT_ML 250
#define USUAL_MMHG 200
#define USUAL_CM_S 150

enum {
    VENTRICLE_SERIES,
    AORTA_SERIES,
    ATRIUM_SERIES,
};

static void hold(double *end, double needed, double headroom)
{
    if (!(needed > *end))
        return;
    double step = pow(10, floor(log10(needed))) / (needed < 3 * pow(10, floor(log10(needed))) ? 10 : 2);
    *end = ceil(headroom * needed / step) * step;
}

void dia_beat_axes_hold(DiaBeatAxes *axes, const DiaBeat *beat)
{
    const DiaBeatSummary *s = &beat->summary;
    if (!axes->volume_ml)
        *axes = (DiaBeatAxes){.volume_ml = ADULT_ML * beat->circulation.body_size,
                              .pressure_mmhg = USUAL_MMHG,
                              .inflow_cm_s = USUAL_CM_S};
    hold(&axes->volume_ml, 1.02 * s->edv_ml, HEADROOM);
    hold(&axes->pressure_mmhg, 1.02 * fmax(s->peak_mmhg, s->systolic_mmhg), HEADROOM);
    hold(&axes->inflow_cm_s, 1.02 * fmax(s->e_cm_s, s->a_cm_s), HEADROOM);
    for (int i = 0; i < DIA_BEAT_STEPS; i++)
        if (beat->mitral_ml_s[i] > 0)
            hold(&axes->filling_mmhg, 1.2 * fmax(beat->atrial_mmhg[i], s->edp_mmhg), HEADROOM);
    hold(&axes->time_s, dia_circulation_period_s(&beat->circulation), 1.15);
}

static DiaAxis up_to(const char *label, const char *unit, const char *name, double low, double high)
{
    return (DiaAxis){.label = label, .unit = unit, .name = name, .low = low, .high = high, .fixed = TRUE};
}

static DiaAxis pressure_axis(double high)
{
    return up_to(_("Pressure"), "mmHg", "pressure_mmhg", -SUCTION_SHARE * high, high);
}

static DiaAxis volume_axis(const DiaBeatPlot *plot)
{
    return up_to(_("Volume"), "mL", "volume_ml", 0, plot->axes.volume_ml);
}

static DiaFigure *new_chart(const DiaBeatPlot *plot, DiaAxis x, DiaAxis y)
{
    DiaFigure *chart = dia_chart_new(NULL, &x, &y);
    dia_chart_set_caveat(chart, plot->caveat);
    return chart;
}

/* For a line of the ghost that is one of several. */
static DiaLayer faint_layer(const DiaBeatPlot *plot, int series)
{
    return (DiaLayer){.label = plot->ghost_label, .series = series, .faint = TRUE, .unlisted = TRUE};
}

/* The wall's curve at one tension, where it has been solved. */
static void add_relation(DiaFigure *chart, const DiaBeatPlot *plot, const DiaHeartbeat *heartbeat,
                         double tension_kpa, DiaLayer layer)
{
    DiaChamber chamber = dia_heartbeat_chamber(heartbeat);
    double volume_ml[RELATION_POINTS], pressure_mmhg[RELATION_POINTS];
    for (int i = 0; i < RELATION_POINTS; i++) {
        volume_ml[i] = plot->axes.volume_ml * (i + 1) / RELATION_POINTS;
        gboolean known = dia_state_surface_covers(
            heartbeat->surface, dia_heartbeat_enclosed_ml(heartbeat, volume_ml[i]), tension_kpa);
        pressure_mmhg[i] = known ? chamber.pressure_mmhg(chamber.wall, volume_ml[i], tension_kpa) : NAN;
    }
    layer.count = RELATION_POINTS;
    layer.x = volume_ml;
    layer.y = pressure_mmhg;
    dia_chart_add(chart, &layer);
}

static void add_loop(DiaFigure *chart, const DiaBeat *beat, DiaLayer layer)
{
    layer.count = DIA_BEAT_SAMPLES;
    layer.x = beat->volume_ml;
    layer.y = beat->pressure_mmhg;
    dia_chart_add(chart, &layer);
}

static void add_corners(DiaFigure *chart, const DiaBeat *beat)
{
    double volume_ml[DIA_CORNER_COUNT], pressure_mmhg[DIA_CORNER_COUNT];
    for (int corner = 0; corner < DIA_CORNER_COUNT; corner++) {
        DiaLoopPoint point = dia_beat_corner(beat, corner);
        volume_ml[corner] = point.volume_ml;
        pressure_mmhg[corner] = point.pressure_mmhg;
    }
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_POINTS, NULL, DIA_CORNER_COUNT, volume_ml, pressure_mmhg,
                                     .hollow = TRUE, .emphasised = TRUE, .draggable = TRUE});
}

static DiaFigure *loop_figure(const DiaBeatPlot *plot)
{
    DiaFigure *chart = new_chart(plot, volume_axis(plot), pressure_axis(plot->axes.pressure_mmhg));
    const DiaHeartbeat *now = plot->heartbeat, *ghost = plot->ghost;
    if (ghost) {
        add_relation(chart, plot, ghost, 0, faint_layer(plot, ATRIUM_SERIES));
        add_relation(chart, plot, ghost, ghost->settings.circulation.tension_kpa,
                     faint_layer(plot, AORTA_SERIES));
        add_loop(chart, &ghost->beat,
                 (DiaLayer){.label = plot->ghost_label, .series = DIA_SERIES_MUTED, .emphasised = TRUE});
    }
    add_relation(chart, plot, now, now->settings.circulation.tension_kpa,
                 (DiaLayer){.label = _("ESPVR"), .series = AORTA_SERIES});
    add_relation(chart, plot, now, 0, (DiaLayer){.label = _("EDPVR"), .series = ATRIUM_SERIES});
    add_loop(chart, &now->beat, (DiaLayer){.label = plot->label, .emphasised = TRUE, .unlisted = TRUE});
    if (plot->draggable)
        add_corners(chart, &now->beat);
    return chart;
}

static DiaFigure *time_chart(const DiaBeatPlot *plot, DiaAxis y)
{
    return new_chart(plot, up_to(_("Time"), "s", "time_s", 0, plot->axes.time_s), y);
}

static void add_trace(DiaFigure *chart, const DiaBeatPlot *plot, const DiaBeat *beat, const double *samples,
                      DiaLayer layer)
{
    double time_s[TRACE_POINTS], values[TRACE_POINTS];
    for (int i = 0; i < TRACE_POINTS; i++) {
        time_s[i] = plot->axes.time_s * i / (TRACE_POINTS - 1);
        values[i] = dia_beat_at(beat, samples, time_s[i]);
    }
    layer.count = TRACE_POINTS;
    layer.x = time_s;
    layer.y = values;
    dia_chart_add(chart, &layer);
}

static DiaLayer ghost_layer(const DiaBeatPlot *plot)
{
    return (DiaLayer){.label = plot->ghost_label, .series = DIA_SERIES_MUTED, .unlisted = TRUE};
}

static void add_pressures(DiaFigure *chart, const DiaBeatPlot *plot, gboolean aorta)
{
    const DiaBeat *beat = &plot->heartbeat->beat;
    if (plot->ghost) {
        const DiaBeat *was = &plot->ghost->beat;
        add_trace(chart, plot, was, was->pressure_mmhg, ghost_layer(plot));
        add_trace(chart, plot, was, was->atrial_mmhg, faint_layer(plot, ATRIUM_SERIES));
        if (aorta)
            add_trace(chart, plot, was, was->aortic_mmhg, faint_layer(plot, AORTA_SERIES));
    }
    add_trace(chart, plot, beat, beat->pressure_mmhg,
              (DiaLayer){.label = _("Ventricle"), .emphasised = TRUE});
    if (aorta)
        add_trace(chart, plot, beat, beat->aortic_mmhg,
                  (DiaLayer){.label = _("Aorta"), .series = AORTA_SERIES});
    add_trace(chart, plot, beat, beat->atrial_mmhg,
              (DiaLayer){.label = _("Atrium"), .series = ATRIUM_SERIES, .emphasised = !aorta});
}

static DiaFigure *pressures_figure(const DiaBeatPlot *plot)
{
    DiaFigure *chart = time_chart(plot, pressure_axis(plot->axes.pressure_mmhg));
    add_pressures(chart, plot, TRUE);
    return chart;
}

static DiaFigure *diastole_figure(const DiaBeatPlot *plot)
{
    DiaFigure *chart = time_chart(plot, pressure_axis(plot->axes.filling_mmhg ?: plot->axes.pressure_mmhg));
    add_pressures(chart, plot, FALSE);
    return chart;
}

static DiaFigure *volume_figure(const DiaBeatPlot *plot)
{
    DiaFigure *chart = time_chart(plot, volume_axis(plot));
    const DiaBeat *beat = &plot->heartbeat->beat;
    if (plot->ghost)
        add_trace(chart, plot, &plot->ghost->beat, plot->ghost->beat.volume_ml, ghost_layer(plot));
    add_trace(chart, plot, beat, beat->volume_ml,
              (DiaLayer){.label = plot->label, .emphasised = TRUE, .unlisted = TRUE});
    return chart;
}

static void add_inflow(DiaFigure *chart, const DiaBeatPlot *plot, const DiaBeat *beat, DiaLayer layer)
{
    double forward_cm_s[DIA_BEAT_SAMPLES];
    for (int i = 0; i < DIA_BEAT_SAMPLES; i++)
        forward_cm_s[i] = fmax(beat->mitral_ml_s[i], 0) / beat->circulation.mitral_area_cm2;
    add_trace(chart, plot, beat, forward_cm_s, layer);
}

static DiaFigure *inflow_figure(const DiaBeatPlot *plot)
{
    DiaFigure *chart =
        time_chart(plot, up_to(_("Mitral inflow"), "cm/s", "inflow_cm_s", 0, plot->axes.inflow_cm_s));
    if (plot->ghost)
        add_inflow(chart, plot, &plot->ghost->beat, ghost_layer(plot));
    const DiaBeatSummary *s = &plot->heartbeat->beat.summary;
    add_inflow(chart, plot, &plot->heartbeat->beat,
               (DiaLayer){.label = plot->label, .emphasised = TRUE, .unlisted = TRUE});
    g_autofree char *note = isnan(s->a_cm_s) ? g_strdup_printf(_("One wave, %.0f"), s->e_cm_s)
                                             : g_strdup_printf(_("E %.0f, A %.0f"), s->e_cm_s, s->a_cm_s);
    /* In the legend, since the cursor sweeps every corner. */
    if (!isnan(s->e_cm_s))
        dia_chart_add(chart, &(DiaLayer){.label = note, .emphasised = TRUE});
    return chart;
}

static void add_starling(DiaFigure *chart, const DiaStarlingCurve *curve, const DiaBeatSummary *now,
                         DiaLayer layer)
{
    layer.count = DIA_STARLING_POINTS;
    layer.x = curve->edp_mmhg;
    layer.y = curve->stroke_ml;
    dia_chart_add(chart, &layer);
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_POINTS, layer.label, 1, &now->edp_mmhg, &now->stroke_ml,
                                     .series = layer.series, .emphasised = TRUE});
}

static DiaFigure *starling_figure(const DiaBeatPlot *plot)
{
    DiaFigure *chart = new_chart(
        plot, up_to(_("End-diastolic pressure"), "mmHg", "edp_mmhg", 0, STARLING_MMHG),
        up_to(_("Stroke volume"), "mL", "stroke_ml", 0, STARLING_STROKE_SHARE * plot->axes.volume_ml));
    if (plot->ghost)
        add_starling(chart, plot->ghost_starling, &plot->ghost->beat.summary,
                     (DiaLayer){.label = plot->ghost_label, .series = DIA_SERIES_MUTED});
    add_starling(chart, plot->starling, &plot->heartbeat->beat.summary,
                 (DiaLayer){.label = plot->label, .emphasised = TRUE});
    return chart;
}

const DiaBeatFigureKind dia_beat_figures[DIA_BEAT_FIGURE_COUNT] = {
    {"loop", N_("Pressure–volume loop"), loop_figure},
    {"pressures", N_("Pressures"), pressures_figure, .over_time = TRUE},
    {"inflow", N_("Mitral inflow"), inflow_figure, .over_time = TRUE},
    {"volume", N_("Volume"), volume_figure, .over_time = TRUE},
    {"diastole", N_("Filling pressures"), diastole_figure, .over_time = TRUE},
    {"starling", N_("Frank–Starling curve"), starling_figure},
};

int dia_beat_figure_find(const char *name)
{
    for (int figure = 0; figure < DIA_BEAT_FIGURE_COUNT; figure++)
        if (g_ascii_strcasecmp(name, dia_beat_figures[figure].name) == 0)
            return figure;
    return -1;
}

void dia_beat_figure_scales(const DiaFigure *figure, const DiaCanvas *canvas, DiaScale *x, DiaScale *y)
{
    DiaChartLayout layout = dia_chart_lay_out((const DiaChart *)figure, canvas);
    *x = layout.x;
    *y = layout.y;
}
