/* Adding maps to a case. */
#include "case/frames.h"

#include "base/error.h"
#include "base/number.h"
#include "case/end-systole.h"
#include "image/build.h"
#include "image/formats.h"
#include "patient/files.h"

#define FOUND_DIASTASIS "diastasis"

static void replace(DiaCase **heart, const DiaInputs *inputs)
{
    g_autoptr(DiaCase) old = *heart;
    *heart = dia_case_edit(old, inputs);
}

static DiaImage *frames_of(const DiaImage *image, int first, int count, int skipped)
{
    gsize voxels = dia_grid_count(&image->grid);
    guint8 *codes = g_malloc_n(count, voxels);
    for (int i = 0; i < count; i++)
        memcpy(codes + i * voxels, dia_image_codes(image, first + i + (first + i >= skipped)), voxels);
    return dia_image_new_like(image, &image->grid, count, codes);
}

static void renumber(int *frame, int dropped)
{
    *frame = *frame == dropped ? DIA_NO_FRAME : *frame - (*frame > dropped);
}

static gboolean is_loose(const DiaInputs *inputs, int frame)
{
    return frame != DIA_NO_FRAME && frame >= inputs->segmentation->frames - inputs->frames.loose &&
           frame != inputs->frames.named_ed && inputs->segmentation->frames > 1;
}

/* Of a loose frame that no early one refers to. */
static void drop_frame(DiaCase **heart, int frame)
{
    DiaInputs inputs = (*heart)->inputs;
    g_autoptr(DiaImage) rest = frames_of(inputs.segmentation, 0, inputs.segmentation->frames - 1, frame);
    inputs.segmentation = rest;
    inputs.frames.loose--;
    renumber(&inputs.frames.named_ed, frame);
    renumber(&inputs.frames.named_es, frame);
    for (int i = 0; i < inputs.frames.early_count; i++)
        renumber(&inputs.frames.early[i].frame, frame);
    dia_retouches_drop_frame(&inputs.retouches, frame);
    inputs.fit.frame_set &= inputs.fit.frame != frame;
    inputs.fit.frame = inputs.fit.frame_set ? inputs.fit.frame - (inputs.fit.frame > frame) : 0;
    replace(heart, &inputs);
}

/* Returns the number that the map's one frame has in the case, or DIA_NO_FRAME. */
static int append(DiaCase **heart, const DiaImage *map, const char *name, GError **error)
{
    DiaInputs inputs = (*heart)->inputs;
    const DiaImage *own = inputs.segmentation;
    g_autoptr(DiaImage) joined =
        dia_frames_join((const DiaImage *[]){own, map}, (const char *[]){NULL, name}, 2, error);
    if (!joined)
        return DIA_NO_FRAME;
    if (own->frames == 1) {
        inputs.frames.loose = 1;
        if (!dia_inputs_only_end_systole(&inputs)) {
            inputs.frames.named_ed = 0;
            inputs.frames.named_es = DIA_NO_FRAME;
        }
    }
    inputs.frames.loose++;
    inputs.segmentation = joined;
    replace(heart, &inputs);
    return joined->frames - 1;
}

static gboolean refuse(const char *path, const char *reason, GError **error)
{
    g_set_error_literal(error, DIA_ERROR, DIA_ERROR_INPUT, reason);
    dia_error_name_file(error, path);
    return FALSE;
}

/* For a typed shape, which has no frames for the map to join. */
static double cavity_ml(const DiaImage *map, int frame, const char *name, GError **error)
{
    g_autoptr(DiaVentricle) ventricle =
        dia_ventricle_find(map, &(DiaFitSettings){.frame_set = TRUE, .frame = frame}, error);
    if (!ventricle)
        dia_error_name_file(error, name);
    return ventricle ? ventricle->volumes.cavity_ml : NAN;
}

gboolean dia_case_add_es(DiaCase **heart, const char *path, GError **error)
{
    g_autoptr(DiaImage) map = dia_image_read(path, error);
    if (!map)
        return FALSE;
    if (map->frames > 1)
        return refuse(
            path, _("This file has several frames: open it as the heart, and end-systole is found."), error);
    if (!(*heart)->inputs.segmentation)
        return refuse(path, _("A typed shape has no image to which an end-systolic map could be added."),
                      error);
    g_autoptr(DiaCase) edited = dia_case_ref(*heart);
    int before = edited->inputs.frames.named_es;
    if (is_loose(&edited->inputs, before) && !dia_frames_is_early(&edited->inputs.frames, before))
        drop_frame(&edited, before);
    int frame = append(&edited, map, path, error);
    if (frame == DIA_NO_FRAME)
        return FALSE;
    DiaInputs inputs = edited->inputs;
    inputs.frames.named_es = frame;
    replace(heart, &inputs);
    return TRUE;
}

static gboolean has_room(const DiaInputs *inputs, GError **error)
{
    return inputs->frames.early_count < DIA_MAX_EARLY ||
           dia_fail(error, DIA_ERROR_LIMIT, _("A heart may have at most %d early frames."), DIA_MAX_EARLY);
}

static void name_early(DiaCase **heart, int frame, double pressure_mmhg)
{
    DiaInputs inputs = (*heart)->inputs;
    inputs.frames.early[inputs.frames.early_count++] = (DiaEarly){frame, pressure_mmhg};
    replace(heart, &inputs);
}

static gboolean has_frame(const DiaImage *own, const DiaImage *map, int frame)
{
    return frame < own->frames && dia_grid_equal(&own->grid, &map->grid) &&
           memcmp(dia_image_codes(own, frame), dia_image_codes(map, frame), dia_grid_count(&own->grid)) == 0;
}

static gboolean is_named_end_systolic(const char *path)
{
    g_autoptr(DiaPatientFiles) files = path ? dia_patient_files_new(path) : NULL;
    return files && dia_patient_file(files->maps, 0)->phase == DIA_PHASE_END_SYSTOLE;
}

gboolean dia_case_add_early_map(DiaCase **heart, const DiaImage *map, int frame, double pressure_mmhg,
                                const char *name, GError **error)
{
    DiaInputs inputs = (*heart)->inputs;
    if (!inputs.segmentation || dia_image_is_grey(map) || frame >= map->frames) {
        DiaPoint point = {pressure_mmhg, cavity_ml(map, frame, name, error)};
        if (isnan(point.volume_ml) || !dia_evidence_add_early(&inputs.evidence, point, error))
            return FALSE;
        replace(heart, &inputs);
        return TRUE;
    }
    if (!has_room(&inputs, error))
        return FALSE;
    if (!has_frame(inputs.segmentation, map, frame)) {
        g_autoptr(DiaImage) one = frames_of(map, frame, 1, G_MAXINT);
        if ((frame = append(heart, one, name, error)) == DIA_NO_FRAME)
            return FALSE;
    }
    name_early(heart, frame, pressure_mmhg);
    inputs = (*heart)->inputs;
    if (map->frames == 1 && inputs.frames.named_es == DIA_NO_FRAME && is_named_end_systolic(name)) {
        inputs.frames.named_es = frame;
        replace(heart, &inputs);
    }
    return TRUE;
}

gboolean dia_case_add_early(DiaCase **heart, const char *text, GError **error)
{
    g_autofree char *path = g_strdup(text);
    char *at = strrchr(path, '@');
    double pressure_mmhg = NAN;
    if (!at || at == path || !dia_number_parse(at + 1, &pressure_mmhg))
        return dia_fail(error, DIA_ERROR_USAGE,
                        _("An early frame is a file at a pressure in mmHg, such as diastasis.nii.gz@4."));
    *at = '\0';
    gboolean exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (!exists && g_ascii_strcasecmp(path, FOUND_DIASTASIS) == 0) {
        if (!has_room(&(*heart)->inputs, error))
            return FALSE;
        name_early(heart, DIA_NO_FRAME, pressure_mmhg);
        return TRUE;
    }
    char *colon = strrchr(path, ':');
    guint64 frame = 0;
    gboolean numbered =
        colon && !exists && g_ascii_string_to_unsigned(colon + 1, 10, 0, G_MAXINT, &frame, NULL);
    if (numbered)
        *colon = '\0';
    g_autoptr(DiaImage) map = dia_image_read(path, error);
    if (map && map->frames > 1 && !numbered)
        return refuse(path, _("This file has several frames: name the one at diastasis, as in FILE:12@4."),
                      error);
    return map && dia_case_add_early_map(heart, map, (int)frame, pressure_mmhg, path, error);
}

void dia_case_clear_early(DiaCase **heart)
{
    const DiaFrames before = (*heart)->inputs.frames;
    DiaInputs inputs = (*heart)->inputs;
    inputs.frames.early_count = 0;
    inputs.evidence.diastasis = (DiaPoint){NAN, NAN};
    replace(heart, &inputs);
    for (int frame = inputs.segmentation ? inputs.segmentation->frames - 1 : -1; frame >= 0; frame--)
        if (dia_frames_is_early(&before, frame) && frame != before.named_es &&
            is_loose(&(*heart)->inputs, frame))
            drop_frame(heart, frame);
}

char *dia_early_path(const char *text)
{
    char *path = g_strdup(text);
    for (const char *mark = "@:"; path && *mark; mark++)
        if (strrchr(path, *mark) && !g_file_test(path, G_FILE_TEST_EXISTS))
            *strrchr(path, *mark) = '\0';
    return path;
}
