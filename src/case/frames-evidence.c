/* The evidence that a case's frames give. */
#include "base/error.h"
#include "case/frames.h"

/* Of the stroke volume. The muscle has not relaxed before this much has come in. */
#define LEAST_FILLED 0.15

/* A dragged point has no error of measurement, so the curve should pass close to it. */
#define DRAGGED_SD_ML 1.0
#define DRAGGED_SD_MMHG 0.1

gboolean dia_evidence_add_early(DiaEvidence *evidence, DiaPoint point, GError **error)
{
    if (!isnan(evidence->diastasis.volume_ml))
        return dia_evidence_add_point(evidence, point, error);
    evidence->diastasis = point;
    return TRUE;
}

static int early_frame(const DiaCase *heart, int index)
{
    int frame = heart->inputs.frames.early[index].frame;
    if (!heart->function)
        return DIA_NO_FRAME;
    return frame == DIA_NO_FRAME ? heart->function->curve.diastasis_frame : frame;
}

double dia_case_early_ml(const DiaCase *heart, int index)
{
    int frame = early_frame(heart, index);
    return frame == DIA_NO_FRAME || frame >= heart->cine->count
               ? NAN
               : heart->cine->frames[frame].volumes.cavity_ml;
}

gboolean dia_case_early_is_end_systolic(const DiaCase *heart, int index)
{
    double early_ml = dia_case_early_ml(heart, index), esv_ml = heart->inputs.evidence.esv_ml;
    if (isnan(early_ml))
        return FALSE;
    esv_ml = isnan(esv_ml) ? heart->function->left.esv_ml : esv_ml;
    return isnan(esv_ml) ? early_frame(heart, index) == heart->inputs.frames.named_es
                         : early_ml < esv_ml + LEAST_FILLED * (heart->function->left.edv_ml - esv_ml);
}

/* At even times from end-diastole, between the nearest frames that are usable. */
static void add_cine(DiaEvidence *evidence, const DiaFunction *function)
{
    const DiaVolumeCurve *curve = &function->curve;
    int frames = curve->count;
    evidence->cine_count = function->ed_frame < frames ? MIN(frames, DIA_MAX_CINE_VOLUMES) : 0;
    for (int i = 0; i < evidence->cine_count; i++) {
        double place = function->ed_frame + (double)i * frames / evidence->cine_count;
        int before = (int)place, after = before + 1;
        while (before > function->ed_frame && isnan(curve->volume_ml[before % frames]))
            before--;
        while (after < function->ed_frame + frames && isnan(curve->volume_ml[after % frames]))
            after++;
        double from_ml = curve->volume_ml[before % frames], to_ml = curve->volume_ml[after % frames];
        evidence->cine_ml[i] = from_ml + (to_ml - from_ml) * (place - before) / (after - before);
    }
}

static void add_beat(DiaEvidence *evidence, const DiaCase *heart)
{
    const DiaFunction *function = heart->function;
    evidence->heart_rate_bpm = dia_inputs_heart_rate(&heart->inputs);
    if (!function || function->ed_frame == DIA_NO_FRAME || function->es_frame == DIA_NO_FRAME)
        return;
    add_cine(evidence, function);
    if (!isnan(evidence->esv_ml))
        return;
    const DiaFrame *frames = heart->cine->frames;
    evidence->esv_ml = function->left.esv_ml;
    evidence->wall_growth_ml =
        frames[function->es_frame].volumes.wall_ml - frames[function->ed_frame].volumes.wall_ml;
}

DiaEvidence dia_case_measured_evidence(const DiaCase *heart)
{
    const DiaFrames *frames = &heart->inputs.frames;
    DiaEvidence evidence = heart->inputs.evidence;
    for (int i = 0; i < frames->early_count; i++) {
        DiaPoint point = {frames->early[i].pressure_mmhg, dia_case_early_ml(heart, i)};
        if (!isnan(point.pressure_mmhg + point.volume_ml) && !dia_case_early_is_end_systolic(heart, i))
            dia_evidence_add_early(&evidence, point, NULL);
    }
    add_beat(&evidence, heart);
    if (dia_case_has_anatomy(heart))
        evidence.ejection_fraction = 1 - evidence.esv_ml / dia_case_volumes(heart).cavity_ml;
    return evidence;
}

DiaEvidence dia_case_evidence(const DiaCase *heart)
{
    const DiaDragged *dragged = &heart->inputs.dragged;
    DiaEvidence evidence = dia_case_measured_evidence(heart);
    if (!isnan(dragged->end_diastole.volume_ml)) {
        evidence.edv_ml = dragged->end_diastole.volume_ml;
        evidence.edp_mmhg = dia_evidence_inside_mmhg(&evidence, dragged->end_diastole.pressure_mmhg);
    }
    if (dragged->count == 0)
        return evidence;
    if (!heart->inputs.segmentation && isnan(dia_evidence_edp_mmhg(&evidence)))
        evidence.edp_mmhg = evidence.outside_mmhg = 0;
    if (!dia_evidence_has_points(&evidence)) {
        evidence.outside_mmhg = dia_evidence_edp_mmhg(&evidence) - dia_evidence_transmural_mmhg(&evidence);
        evidence.volume_sd_ml = DRAGGED_SD_ML;
        evidence.pressure_sd_mmhg = DRAGGED_SD_MMHG;
    }
    for (int i = 0; i < dragged->count; i++)
        evidence.across_count += dia_evidence_add_point(&evidence, dragged->points[i], NULL);
    return evidence;
}

static gboolean check_early(const DiaCase *heart, int index, GError **error)
{
    int frame = early_frame(heart, index);
    double early_ml = dia_case_early_ml(heart, index);
    if (frame == DIA_NO_FRAME || frame >= heart->cine->count)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("These frames show no diastasis, so give a map or a frame's number for it."));
    if (isnan(early_ml))
        return dia_fail(error, DIA_ERROR_INPUT, _("The frame at diastasis cannot be used. %s"),
                        heart->cine->frames[frame].why_not->text);
    return early_ml < heart->function->left.edv_ml ||
           dia_fail(error, DIA_ERROR_INPUT,
                    _("The frame at diastasis holds %.4g mL, which is no less than end-diastole."), early_ml);
}

gboolean dia_case_check_early(const DiaCase *heart, GError **error)
{
    const DiaFrames *frames = &heart->inputs.frames;
    if (heart->inputs.evidence.point_count + frames->early_count > DIA_MAX_TYPED_POINTS &&
        frames->early_count > 1)
        return dia_fail(error, DIA_ERROR_LIMIT, _("Points and early frames may come to at most %d."),
                        DIA_MAX_TYPED_POINTS);
    for (int i = 0; i < frames->early_count; i++)
        if (!isnan(frames->early[i].pressure_mmhg) && !check_early(heart, i, error))
            return FALSE;
    return TRUE;
}
