/* The record of contours that were redrawn by hand, which the label map itself does not show. */
#pragma once

#include <glib.h>
#include <jansson.h>

#define DIA_MAX_RETOUCHED_FRAMES 64

typedef struct {
    int frame, strokes;
    double gained_ml[4]; /* by DiaTissue */
} DiaRetouch;

/* A plain value, in order of frame. */
typedef struct {
    int count;
    DiaRetouch frames[DIA_MAX_RETOUCHED_FRAMES];
} DiaRetouches;

/* FALSE if there is no room for another frame. */
gboolean dia_retouches_add(DiaRetouches *retouches, const DiaRetouch *more);

/* For a map that loses this frame: the later ones move up. */
void dia_retouches_drop_frame(DiaRetouches *retouches, int frame);

json_t *dia_retouches_to_json(const DiaRetouches *retouches);

/* NULL gives none. */
DiaRetouches dia_retouches_from_json(const json_t *json);
