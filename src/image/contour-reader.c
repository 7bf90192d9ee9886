#include "image/contour-reader.h"

#include "base/parallel.h"
#include "contours/fill.h"
#include "image/build.h"
#include "image/raster.h"

#include <string.h>

DiaContourName dia_contour_named(DiaText name)
{
    static const struct {
        const char *name;
        DiaContourName means;
    } names[] = {
        {"SAX_LV_ENDOCARDIAL", {DIA_REGION_ENDOCARDIUM}},
        {"saendocardialContour", {DIA_REGION_ENDOCARDIUM}},
        {"saendocardialOpenContour", {DIA_REGION_ENDOCARDIUM}},
        {"SAX_LV_EPICARDIAL", {DIA_REGION_EPICARDIUM}},
        {"saepicardialContour", {DIA_REGION_EPICARDIUM}},
        {"saepicardialOpenContour", {DIA_REGION_EPICARDIUM}},
        {"SAX_RV_ENDOCARDIAL", {DIA_REGION_RIGHT_VENTRICLE}},
        {"SAX_RV_FREEWALL", {DIA_REGION_RIGHT_VENTRICLE}},
        {"SAX_RV_SEPTUM", {DIA_REGION_RIGHT_VENTRICLE, .septum = TRUE}},
        {"sarvendocardialContour", {DIA_REGION_RIGHT_VENTRICLE}},
        {"sarvendocardialOpenContour", {DIA_REGION_RIGHT_VENTRICLE}},
        {"LAX_LV_ENDOCARDIAL", {DIA_REGION_ENDOCARDIUM, TRUE}},
        {"laendocardialContour", {DIA_REGION_ENDOCARDIUM, TRUE}},
        {"LAX_LV_EPICARDIAL", {DIA_REGION_EPICARDIUM, TRUE}},
        {"laepicardialContour", {DIA_REGION_EPICARDIUM, TRUE}},
        {"LAX_RV_SEPTUM", {0, TRUE, .septum = TRUE}},
        {"MITRAL_VALVE", {DIA_REGION_MITRAL_VALVE, TRUE}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (dia_text_is(name, names[i].name))
            return names[i].means;
    return (DiaContourName){0};
}

typedef struct {
    const DiaContourStack *stack;
    guint8 *codes;
    DiaPainter *painter;
    gsize frame_offset;
} Filling;

static void cover(gsize offset, gsize count, int region, gpointer codes)
{
    memset((guint8 *)codes + offset, region, count);
}

static void fill_frame(gsize frame, gpointer data)
{
    const Filling *job = data;
    dia_contour_stack_fill(job->stack, frame, cover, job->codes + frame * dia_grid_count(&job->stack->grid));
}

static DiaImage *fill_ventricles(const DiaContourStack *stack, GError **error)
{
    static const DiaLabel labels[] = {{DIA_REGION_ENDOCARDIUM, "LV cavity"},
                                      {DIA_REGION_EPICARDIUM, "LV myocardium"},
                                      {DIA_REGION_RIGHT_VENTRICLE, "RV cavity"}};
    Filling job = {stack, dia_image_allocate(dia_grid_count(&stack->grid), stack->frames, error)};
    if (!job.codes)
        return NULL;
    dia_parallel_for(stack->frames, fill_frame, &job);
    int highest = 0;
    for (guint i = 0; i < stack->outlines->len; i++) {
        const DiaSliceOutline *outline = &g_array_index(stack->outlines, DiaSliceOutline, i);
        highest = outline->slice < 0 ? highest : MAX(highest, outline->region);
    }
    DiaImage *image = dia_image_new_uncounted(&stack->grid, stack->frames, job.codes, labels, highest);
    dia_image_count(image, NULL);
    return image;
}

static void paint(gsize offset, gsize count, int region, gpointer data)
{
    const Filling *job = data;
    dia_painter_paint(job->painter, job->frame_offset + offset, count, region);
}

static DiaImage *fill_segments(const DiaContourStack *stack, const DiaSegments *segments, GError **error)
{
    g_autoptr(DiaPainter) painter = dia_painter_new(&stack->grid, stack->frames, segments, error);
    for (int frame = 0; painter && frame < stack->frames; frame++)
        dia_contour_stack_fill(
            stack, frame, paint,
            &(Filling){.painter = painter, .frame_offset = frame * dia_grid_count(&stack->grid)});
    return painter ? dia_painter_finish(painter, error) : NULL;
}

DiaImage *dia_image_from_contours(const DiaContours *contours, const DiaSegments *segments,
                                  DiaAcquisition timing, GError **error)
{
    g_auto(DiaContourStack) stack = {0};
    if (!dia_contour_stack_init(&stack, contours, error) ||
        !dia_image_check_grid(&stack.grid, stack.frames, error) ||
        !dia_grid_to_patient(&stack.grid, 1, FALSE, error))
        return NULL;
    DiaImage *image = segments ? fill_segments(&stack, segments, error) : fill_ventricles(&stack, error);
    if (!image)
        return NULL;
    image->acquisition = timing;
    image->acquisition.frame_ms *= stack.frames == contours->frames;
    if (stack.lofted && stack.even) {
        image->acquisition.slice_mm = stack.spacing_mm;
        image->acquisition.on_slice_mm =
            dia_grid_point(&stack.grid, 0, 0, stack.heights_mm[0] / dia_grid_spacing_mm(&stack.grid, 2));
    }
    dia_messages_extend(&image->warnings, &stack.warnings);
    return image;
}
