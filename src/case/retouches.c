#include "case/retouches.h"

#include "geometry/voxelise.h"
#include "io/json.h"

#define MOST_COUNTED 1000000

static const char *const keys[4] = {
    [DIA_TISSUE_CAVITY] = "cavity_ml", [DIA_TISSUE_WALL] = "wall_ml", [DIA_TISSUE_RIGHT_VENTRICLE] = "rv_ml"};

gboolean dia_retouches_add(DiaRetouches *retouches, const DiaRetouch *more)
{
    DiaRetouch *at = retouches->frames, *end = at + retouches->count;
    while (at < end && at->frame < more->frame)
        at++;
    if (at == end || at->frame != more->frame) {
        if (retouches->count == DIA_MAX_RETOUCHED_FRAMES)
            return FALSE;
        memmove(at + 1, at, (end - at) * sizeof *at);
        *at = (DiaRetouch){.frame = more->frame};
        retouches->count++;
    }
    at->strokes = MIN(at->strokes + more->strokes, MOST_COUNTED);
    for (int tissue = DIA_TISSUE_CAVITY; tissue <= DIA_TISSUE_RIGHT_VENTRICLE; tissue++)
        at->gained_ml[tissue] += more->gained_ml[tissue];
    return TRUE;
}

void dia_retouches_drop_frame(DiaRetouches *retouches, int frame)
{
    int kept = 0;
    for (int i = 0; i < retouches->count; i++) {
        DiaRetouch each = retouches->frames[i];
        if (each.frame == frame)
            continue;
        each.frame -= each.frame > frame;
        retouches->frames[kept++] = each;
    }
    retouches->count = kept;
}

json_t *dia_retouches_to_json(const DiaRetouches *retouches)
{
    json_t *array = json_array();
    for (const DiaRetouch *each = retouches->frames; each < retouches->frames + retouches->count; each++) {
        json_t *json = json_pack("{s:i,s:i}", "frame", each->frame, "strokes", each->strokes);
        for (int tissue = DIA_TISSUE_CAVITY; tissue <= DIA_TISSUE_RIGHT_VENTRICLE; tissue++)
            json_object_set_new(json, keys[tissue], dia_json_number(each->gained_ml[tissue]));
        json_array_append_new(array, json);
    }
    return array;
}

static int count_at(const json_t *json, const char *key)
{
    json_int_t count = json_integer_value(json_object_get(json, key));
    return (int)CLAMP(count, 0, MOST_COUNTED);
}

DiaRetouches dia_retouches_from_json(const json_t *json)
{
    DiaRetouches retouches = {0};
    for (gsize i = 0; i < json_array_size(json); i++) {
        const json_t *item = json_array_get(json, i);
        DiaRetouch each = {count_at(item, "frame"), count_at(item, "strokes")};
        for (int tissue = DIA_TISSUE_CAVITY; tissue <= DIA_TISSUE_RIGHT_VENTRICLE; tissue++)
            each.gained_ml[tissue] = json_number_value(json_object_get(item, keys[tissue]));
        dia_retouches_add(&retouches, &each);
    }
    return retouches;
}
