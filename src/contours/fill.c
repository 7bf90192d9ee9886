#include "contours/fill.h"

#include "contours/loft.h"

#include <string.h>

/* Where only the endocardium is drawn on the long axes, the epicardium closes this far beyond it. */
#define APICAL_WALL_MM 5.0

typedef struct {
    const DiaContourStack *stack;
    DiaFillFunc fill;
    gpointer data;
    double step_mm[3];
    guint8 *flips; /* [j][i]: whether a row goes in or out just before this voxel. Zeros between uses. */
    int first_row, end_row;
} Canvas;

/* Every range includes its lower end and not its upper, so a row through a corner counts once. */
static void cross(Canvas *canvas, const DiaVec3 *points, guint count, DiaVec3 shift)
{
    const int *size = canvas->stack->grid.size;
    const double *step = canvas->step_mm;
    for (const DiaVec3 *from = points + count - 1, *to = points; to < points + count; from = to++) {
        int j = dia_first_index((MIN(from->y, to->y) + shift.y) / step[1], size[1]);
        int end = dia_first_index((MAX(from->y, to->y) + shift.y) / step[1], size[1]);
        canvas->first_row = MIN(canvas->first_row, j);
        canvas->end_row = MAX(canvas->end_row, end);
        for (; j < end; j++) {
            double x = from->x + (j * step[1] - shift.y - from->y) / (to->y - from->y) * (to->x - from->x);
            int i = dia_first_index((x + shift.x) / step[0], size[0]);
            if (i < size[0])
                canvas->flips[(gsize)j * size[0] + i] ^= 1;
        }
    }
}

/* Shortens a run to what lies below the valve. */
static void stop_at_valve(const Canvas *canvas, const DiaValvePlane *valve, int j, int k, int *first,
                          int *end)
{
    const double *step = canvas->step_mm;
    while (*first < *end &&
           dia_valve_plane_rise_mm(valve, dia_vec3(*first * step[0], j * step[1], k * step[2])) > 0)
        ++*first;
    while (*first < *end &&
           dia_valve_plane_rise_mm(valve, dia_vec3((*end - 1) * step[0], j * step[1], k * step[2])) > 0)
        --*end;
}

/* Hands over what has been crossed, as layer k. The valve may be NULL. */
static void flush(Canvas *canvas, int k, int region, const DiaValvePlane *valve)
{
    const DiaGrid *grid = &canvas->stack->grid;
    for (int j = canvas->first_row; j < canvas->end_row; j++) {
        guint8 *row = canvas->flips + (gsize)j * grid->size[0], *row_end = row + grid->size[0];
        for (guint8 *in = row, *out; (in = memchr(in, 1, row_end - in)); in = out) {
            *in = 0;
            out = memchr(in, 1, row_end - in);
            if (out)
                *out = 0;
            else
                out = row_end;
            int first = in - row, end = out - row;
            if (valve)
                stop_at_valve(canvas, valve, j, k, &first, &end);
            if (first < end)
                canvas->fill(dia_grid_offset(grid, first, j, k), end - first, region, canvas->data);
        }
    }
    canvas->first_row = grid->size[1];
    canvas->end_row = 0;
}

/* A slice stands for the layers up to halfway to its neighbours, as in Simpson's rule. */
static int first_layer(const Canvas *canvas, int slice, int side)
{
    const DiaContourStack *stack = canvas->stack;
    int neighbour = slice + side;
    double gap_mm = stack->even || neighbour < 0 || neighbour == stack->slices
                        ? stack->spacing_mm
                        : fabs(stack->heights_mm[neighbour] - stack->heights_mm[slice]);
    /* Past rounding, so that a layer that lies exactly halfway goes to one slice. */
    return dia_first_index((stack->heights_mm[slice] + side * gap_mm / 2) / canvas->step_mm[2] - 0.2,
                           stack->grid.size[2]);
}

/* How far the septum at this height lies from where it is in the outline's own slice. */
static DiaVec3 septum_shift(const DiaLoft *epicardium, const DiaSliceOutline *outline, double height_mm)
{
    DiaRing own, here;
    if (!epicardium || !dia_loft_ring(epicardium, outline->points->z, &own) ||
        !dia_loft_ring(epicardium, height_mm, &here))
        return (DiaVec3){0};
    DiaVec3 toward = {0};
    for (guint i = 0; i < outline->count; i++)
        toward = dia_vec3_add(toward, dia_vec3_sub(outline->points[i], own.centre));
    int index = (int)lround((atan2(toward.y, toward.x) / (2 * G_PI) + 1) * DIA_RING_POINTS) % DIA_RING_POINTS;
    return dia_vec3_sub(dia_ring_point(&here, index), dia_ring_point(&own, index));
}

/* Given the left ventricle's epicardium, the outlines keep beside it. */
static void fill_slabs(Canvas *canvas, DiaOutlines outlines, const DiaLoft *epicardium)
{
    for (const DiaSliceOutline *first = outlines.first, *end; first < outlines.end; first = end) {
        end = first + 1;
        while (!canvas->stack->ventricles && end < outlines.end && end->region == first->region &&
               end->slice == first->slice)
            end++;
        if (first->slice < 0)
            continue;
        for (int k = first_layer(canvas, first->slice, -1); k < first_layer(canvas, first->slice, 1); k++) {
            for (const DiaSliceOutline *outline = first; outline < end; outline++)
                cross(canvas, outline->points, outline->count,
                      septum_shift(epicardium, outline, k * canvas->step_mm[2]));
            flush(canvas, k, first->region, NULL);
        }
    }
}

static void fill_loft(Canvas *canvas, const DiaLoft *loft, int region, const DiaValvePlane *valve)
{
    for (int k = 0; k < canvas->stack->grid.size[2]; k++) {
        DiaRing ring;
        DiaVec3 points[DIA_RING_POINTS];
        if (!dia_loft_ring(loft, k * canvas->step_mm[2], &ring))
            continue;
        for (int i = 0; i < DIA_RING_POINTS; i++)
            points[i] = dia_ring_point(&ring, i);
        cross(canvas, points, DIA_RING_POINTS, (DiaVec3){0});
        flush(canvas, k, region, valve);
    }
}

static void fill_lofted(Canvas *canvas, int frame)
{
    const DiaContourStack *stack = canvas->stack;
    g_auto(DiaLoft) inner =
        dia_loft(stack, dia_contour_stack_outlines(stack, frame, DIA_REGION_ENDOCARDIUM), 0);
    g_auto(DiaLoft) outer = dia_loft(stack, dia_contour_stack_outlines(stack, frame, DIA_REGION_EPICARDIUM),
                                     inner.apex_mm - APICAL_WALL_MM);
    DiaValvePlane valve =
        dia_valve_plane(&inner, dia_contour_stack_outlines(stack, frame, DIA_REGION_MITRAL_VALVE));
    dia_loft_mend_base(&inner, &valve);
    dia_loft_mend_base(&outer, &valve);
    fill_slabs(canvas, dia_contour_stack_outlines(stack, frame, DIA_REGION_RIGHT_VENTRICLE), &outer);
    fill_loft(canvas, &outer, DIA_REGION_EPICARDIUM, &valve);
    fill_loft(canvas, &inner, DIA_REGION_ENDOCARDIUM, &valve);
}

void dia_contour_stack_fill(const DiaContourStack *stack, int frame, DiaFillFunc fill, gpointer data)
{
    const DiaGrid *grid = &stack->grid;
    g_autofree guint8 *flips = g_malloc0_n(grid->size[0], grid->size[1]);
    Canvas canvas = {.stack = stack, .fill = fill, .data = data, .flips = flips, .first_row = grid->size[1]};
    for (int axis = 0; axis < 3; axis++)
        canvas.step_mm[axis] = dia_grid_spacing_mm(grid, axis);
    if (stack->lofted)
        fill_lofted(&canvas, frame);
    else if (!stack->ventricles)
        fill_slabs(&canvas, dia_contour_stack_outlines(stack, frame, 0), NULL);
    else
        for (DiaRegion region = DIA_REGION_RIGHT_VENTRICLE; region >= DIA_REGION_ENDOCARDIUM; region--)
            fill_slabs(&canvas, dia_contour_stack_outlines(stack, frame, region), NULL);
}
