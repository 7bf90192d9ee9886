/* Slices that were skipped in the middle of a stack. */
#include "image/build.h"
#include "image/resample.h"

#include <string.h>

/* Further than this between two labelled slices, they are separate things. */
#define WIDEST_GAP_MM 41.0

/* The slices across one axis, within the image's box. */
typedef struct {
    guint8 *corner;
    int count, width, height;
    gsize slice_stride, x_stride, y_stride;
} Stack;

static Stack stack_across(const DiaImage *image, guint8 *codes, int axis)
{
    const gsize strides[] = {1, image->grid.size[0], (gsize)image->grid.size[0] * image->grid.size[1]};
    int x = axis == 0, y = axis == 2 ? 1 : 2;
    return (Stack){codes + dia_grid_offset(&image->grid, image->first[0], image->first[1], image->first[2]),
                   image->end[axis] - image->first[axis],
                   image->end[x] - image->first[x],
                   image->end[y] - image->first[y],
                   strides[axis],
                   strides[x],
                   strides[y]};
}

static guint8 *voxel(const Stack *stack, int slice, int x, int y)
{
    return stack->corner + slice * stack->slice_stride + x * stack->x_stride + y * stack->y_stride;
}

/* How many places are labelled in both slices, counting no further than `enough`. */
static gsize count_shared(const Stack *stack, int a, int b, gsize enough)
{
    gsize count = 0;
    for (int y = 0; y < stack->height && count < enough; y++)
        for (int x = 0; x < stack->width; x++)
            count += *voxel(stack, a, x, y) && *voxel(stack, b, x, y);
    return count;
}

/* Two cuts through one ventricle cover each other well, and neither is a speck beside the other. */
static gboolean show_the_same(const Stack *stack, int a, int b)
{
    gsize first = count_shared(stack, a, a, G_MAXSIZE), second = count_shared(stack, b, b, G_MAXSIZE);
    return MIN(first, second) >= 25 && 10 * MIN(first, second) > MAX(first, second) &&
           2 * count_shared(stack, a, b, G_MAXSIZE) > MIN(first, second);
}

/* Adds `weight` times the chamfer distance from each place to the nearest whose membership is not `inside`.
 */
static void add_distance(const Stack *stack, int slice, const guint8 *member, gboolean inside, float weight,
                         float *sum)
{
    int width = stack->width + 4, height = stack->height + 4, count = width * height;
    g_autofree float *distance = g_new0(float, count);
    for (int i = 0; i < count; i++) {
        int x = i % width - 2, y = i / width - 2;
        gboolean is_member =
            x >= 0 && y >= 0 && x < stack->width && y < stack->height && member[*voxel(stack, slice, x, y)];
        distance[i] = is_member == inside ? width + height : -0.5f;
    }
    for (int way = 1; way >= -1; way -= 2)
        for (int n = width + 1; n < count - width - 1; n++) {
            float *at = distance + (way > 0 ? n : count - 1 - n), *row_before = at - way * width;
            *at = MIN(*at, MIN(MIN(at[-way], row_before[0]) + 1,
                               MIN(row_before[-1], row_before[1]) + (float)G_SQRT2));
        }
    for (int y = 0; y < stack->height; y++)
        for (int x = 0; x < stack->width; x++)
            sum[y * stack->width + x] += weight * MAX(distance[(y + 2) * width + x + 2], 0);
}

/* The mean squared distance of a code's places from their centre, over their number: least for a disc. */
static double spread(const Stack *stack, int slice, int code)
{
    double count = 0, x_sum = 0, y_sum = 0, squares = 0;
    for (int y = 0; y < stack->height; y++)
        for (int x = 0; x < stack->width; x++)
            if (*voxel(stack, slice, x, y) == code) {
                count++;
                x_sum += x;
                y_sum += y;
                squares += x * x + y * y;
            }
    return count ? (squares - (x_sum * x_sum + y_sum * y_sum) / count) / (count * count) : INFINITY;
}

/* Shape-based interpolation (Raya and Udupa 1990) of signed distances. Two rings of different size would
 * cancel, so codes are added from the most compact outward, and each step interpolates all so far: the
 * cavity, then cavity and wall. */
static void interpolate(const Stack *stack, int code_count, int below, int above, int slice)
{
    double spreads[DIA_IMAGE_CODES];
    for (int code = 1; code < code_count; code++) {
        double first = spread(stack, below, code), second = spread(stack, above, code);
        spreads[code] = isfinite(first + second) ? (first + second) / 2 : fmin(first, second);
    }
    guint8 member[DIA_IMAGE_CODES] = {0};
    float share = (float)(slice - below) / (above - below);
    for (;;) {
        int next = 0;
        for (int code = 1; code < code_count; code++)
            if (!member[code] && isfinite(spreads[code]) && (!next || spreads[code] < spreads[next]))
                next = code;
        if (!next)
            return;
        member[next] = TRUE;
        g_autofree float *depth = g_new0(float, (gsize)stack->width * stack->height);
        for (int inside = 0; inside < 2; inside++) {
            add_distance(stack, below, member, inside, (inside ? 1 : -1) * (1 - share), depth);
            add_distance(stack, above, member, inside, (inside ? 1 : -1) * share, depth);
        }
        for (int y = 0; y < stack->height; y++)
            for (int x = 0; x < stack->width; x++) {
                /* Halfway between two slices, many places tie: give them out like a chessboard. */
                float threshold = (x + y) % 2 ? 1e-3f : -1e-3f;
                if (depth[y * stack->width + x] > threshold && !*voxel(stack, slice, x, y))
                    *voxel(stack, slice, x, y) = next;
            }
    }
}

/* Counts the missing slices, and fills them in `filled` unless that is NULL. */
static int visit_gaps(const DiaImage *image, guint8 *filled)
{
    int missing = 0;
    for (int at = 0; at < 3 * image->frames; at++) {
        int axis = at % 3;
        Stack stack = stack_across(
            image, (filled ? filled : image->codes) + at / 3 * dia_grid_count(&image->grid), axis);
        for (int slice = 0, below = -1; slice < stack.count; slice++) {
            if (!count_shared(&stack, slice, slice, 1))
                continue;
            gboolean gap = below >= 0 && slice - below > 1 && slice - below <= 3 &&
                           (slice - below) * dia_grid_spacing_mm(&image->grid, axis) <= WIDEST_GAP_MM &&
                           show_the_same(&stack, below, slice);
            for (int between = below + 1; gap && between < slice; between++, missing++)
                if (filled)
                    interpolate(&stack, image->code_count, below, slice, between);
            below = slice;
        }
    }
    return missing;
}

DiaImage *dia_image_fill_missing_slices(const DiaImage *image)
{
    if (dia_image_is_grey(image) || image->end[0] == 0 || image->mesh || !visit_gaps(image, NULL))
        return dia_image_ref(image);
    guint8 *codes = g_memdup2(image->codes, dia_grid_count(&image->grid) * image->frames);
    int missing = visit_gaps(image, codes);
    DiaImage *filled = dia_image_new_like(image, &image->grid, image->frames, codes);
    dia_image_warn_of_missing_slices(filled, missing);
    return filled;
}
