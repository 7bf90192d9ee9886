/* The left ventricle's volume through the beat, and its slope. */
#include "base/i18n.h"
#include "plot/chart.h"
#include "plot/figures.h"

#define LEAST_TOP_ML 250.0 /* the axes hold still from heart to heart, unless one outgrows them */
#define LEAST_SLOPE_ML_S 600.0
#define SMALL_HEART_ML 20.0

static void mark(DiaFigure *chart, const char *label, int frame, double y, int series)
{
    if (frame != DIA_NO_FRAME)
        dia_chart_add(chart, &(DiaLayer){DIA_LAYER_POINTS, label, 1, &(double){frame + 1}, &y,
                                         .series = series, .emphasised = TRUE});
}

static DiaFigure *new_chart(const DiaFunction *function, const DiaAxis *y, const double *values,
                            int cursor_frame)
{
    int count = function->curve.count;
    DiaFigure *chart = dia_chart_new(NULL, &(DiaAxis){_("Frame"), NULL, "frame", .integer = TRUE}, y);
    g_autofree double *numbers = g_new(double, count);
    for (int i = 0; i < count; i++)
        numbers[i] = i + 1;
    if (cursor_frame != DIA_NO_FRAME)
        dia_chart_add(chart, &(DiaLayer){DIA_LAYER_X_SPAN, NULL, 1, &(double){cursor_frame + 1},
                                         .series = DIA_SERIES_INK});
    if (count)
        dia_chart_add(chart, &(DiaLayer){DIA_LAYER_LINE, y->label, count, numbers, values, .unlisted = TRUE});
    return chart;
}

DiaFigure *dia_figure_volume_curve(const DiaFunction *function, int cursor_frame)
{
    const DiaVolumeCurve *curve = &function->curve;
    DiaAxis volume = {_("LV volume"), "mL", "volume_ml", .zero = TRUE,
                      .high = function->left.edv_ml > SMALL_HEART_ML ? LEAST_TOP_ML : 0};
    DiaFigure *chart = new_chart(function, &volume, curve->volume_ml, cursor_frame);
    mark(chart, _("End-diastole"), function->ed_frame, function->left.edv_ml, 0);
    mark(chart, _("End-systole"), function->es_frame, function->left.esv_ml, 1);
    if (curve->diastasis_frame != DIA_NO_FRAME)
        mark(chart, _("Diastasis"), curve->diastasis_frame, curve->volume_ml[curve->diastasis_frame], 2);
    return chart;
}

DiaFigure *dia_figure_volume_slope(const DiaFunction *function, int cursor_frame)
{
    const DiaVolumeCurve *curve = &function->curve;
    gboolean timed = !isnan(function->heart_rate_bpm);
    double most = function->left.edv_ml > SMALL_HEART_ML ? LEAST_SLOPE_ML_S : 0;
    DiaAxis axis = {"dV/dt", timed ? "mL/s" : _("mL/beat"), timed ? "slope_ml_s" : "slope_ml_beat",
                    .low = -most, .high = most};
    g_autofree double *slopes = g_new(double, curve->count);
    for (int i = 0; i < curve->count; i++)
        slopes[i] = curve->slope_ml_rr[i] * (timed ? function->heart_rate_bpm / 60 : 1);
    DiaFigure *chart = new_chart(function, &axis, slopes, cursor_frame);
    dia_chart_add(chart,
                  &(DiaLayer){DIA_LAYER_Y_RULES, NULL, 1, .y = &(double){0}, .series = DIA_SERIES_MUTED});
    const int peaks[] = {curve->ejection_frame, curve->early_frame, curve->atrial_frame};
    const char *labels[] = {_("Ejection"), _("Early filling"), _("Atrial filling")};
    for (int i = 0; i < 3; i++)
        if (peaks[i] != DIA_NO_FRAME)
            mark(chart, labels[i], peaks[i], slopes[peaks[i]], i + 1);
    return chart;
}
