#include "plot/recording.h"

#include "base/i18n.h"
#include "plot/chart.h"
#include "plot/figures.h"

#define MODEL_SERIES 1
#define MARGIN 0.15 /* of the filling pressures, above and below them */

/* One place for each sample, so that a hit's index is the trace's. */
typedef struct {
    int count;
    double x[DIA_MAX_TRACE], taken[DIA_MAX_TRACE], left_out[DIA_MAX_TRACE];
    double model[DIA_MAX_TRACE], low[DIA_MAX_TRACE], high[DIA_MAX_TRACE];
    gboolean modelled;
} Lines;

static Lines *find_lines(const DiaTrace *trace, const DiaRecorded *recorded)
{
    Lines *lines = g_new(Lines, 1);
    lines->count = trace->count;
    lines->modelled =
        recorded && recorded->count == trace->count &&
        memcmp(recorded->pressure_mmhg, trace->pressure_mmhg, trace->count * sizeof(double)) == 0;
    for (int index = 0; index < trace->cycle_count; index++) {
        const DiaCycle *cycle = &trace->cycles[index];
        gboolean taken = dia_trace_cycle_taken(trace, index);
        for (int i = cycle->first; i <= cycle->last; i++) {
            /* A NaN parts the lines of two beats that did not follow each other. */
            double parted = i == cycle->first && index > 0 && !cycle->joined ? NAN : 0;
            lines->x[i] = trace->time_s[i];
            lines->taken[i] = taken ? trace->pressure_mmhg[i] + parted : NAN;
            lines->left_out[i] = taken ? NAN : trace->pressure_mmhg[i] + parted;
            lines->model[i] = lines->modelled ? recorded->model_mmhg[i] + parted : NAN;
            lines->low[i] = lines->modelled ? recorded->model_low_mmhg[i] + parted : NAN;
            lines->high[i] = lines->modelled ? recorded->model_high_mmhg[i] + parted : NAN;
        }
    }
    return lines;
}

static DiaFigure *chart_of(const DiaTrace *trace, const Lines *lines, const DiaAxis *pressure,
                           gboolean listed)
{
    DiaAxis time =
        trace->timed ? (DiaAxis){_("Time"), "s", "time_s"} : (DiaAxis){_("Sample"), NULL, "sample"};
    DiaFigure *chart = dia_chart_new(NULL, &time, pressure);
    DiaLayer layer = {.count = lines->count, .x = lines->x, .unlisted = !listed, .series = MODEL_SERIES};
    DiaLayer band = layer, model = layer, taken = layer, left_out = layer;
    band.kind = DIA_LAYER_BAND;
    band.label = model.label = _("Model, with its 90% band");
    band.y_low = lines->low;
    band.y_high = lines->high;
    model.y = lines->model;
    taken.label = _("Recorded");
    taken.y = lines->taken;
    taken.series = DIA_SERIES_INK;
    left_out.label = _("Not used");
    left_out.y = lines->left_out;
    left_out.series = DIA_SERIES_MUTED;
    model.id = taken.id = left_out.id = DIA_MARK_TRACE;
    if (lines->modelled)
        dia_chart_add(chart, &band);
    dia_chart_add(chart, &taken);
    if (dia_trace_cycles_taken(trace) < trace->cycle_count)
        dia_chart_add(chart, &left_out);
    if (lines->modelled)
        dia_chart_add(chart, &model);
    return chart;
}

DiaFigure *dia_figure_recording(const DiaTrace *trace, const DiaRecorded *recorded)
{
    g_autofree Lines *lines = find_lines(trace, recorded);
    double least = INFINITY, most = -INFINITY;
    for (const DiaCycle *cycle = trace->cycles; cycle < trace->cycles + trace->cycle_count; cycle++) {
        most = fmax(most, trace->pressure_mmhg[cycle->last]);
        for (int i = cycle->filling; i <= cycle->last; i++)
            least = fmin(least, trace->pressure_mmhg[i]);
    }
    double margin = fmax(MARGIN * (most - least), 1);
    DiaFigure *whole =
        chart_of(trace, lines, &(DiaAxis){_("Pressure"), "mmHg", "pressure_mmhg", .zero = TRUE}, TRUE);
    DiaFigure *filling = chart_of(trace, lines,
                                  &(DiaAxis){_("Filling pressure"), "mmHg", "pressure_mmhg",
                                             .low = least - margin, .high = most + margin, .fixed = TRUE},
                                  FALSE);
    return dia_figure_grid((DiaFigure *[]){whole, filling}, 2, 1);
}
