#include "image/dicom/phases.h"

#include "base/order.h"
#include "image/build.h"

#include <string.h>

/* From a mouse's to a slow human's. */
#define SHORTEST_BEAT_MS 60.0
#define LONGEST_BEAT_MS 2500.0
/* Two passes over a slice start at the same delay, to within this. */
#define SAME_DELAY_MS 3.0
/* The most by which the beat of one breath-hold differs from the others'. */
#define BEAT_RATIO 1.5

static double trigger_ms(const DiaPlane *plane)
{
    return plane->when[DIA_WHEN_TRIGGER_MS];
}

static int compare_when(const DiaPlane *a, const DiaPlane *b)
{
    int order = 0;
    for (int key = 0; key < DIA_WHEN_COUNT && !order; key++)
        order = dia_compare_doubles(a->when[key], b->when[key]);
    return order;
}

static int compare_as_numbered(const void *first, const void *second)
{
    const DiaPlane *a = first, *b = second;
    int order = a->rank - b->rank;
    order = order ? order : dia_compare_doubles(a->instance, b->instance);
    order = order ? order : dia_compare_doubles(a->file, b->file);
    return order ? order : dia_compare_doubles(a->picture, b->picture);
}

static int compare_in_time(const void *first, const void *second)
{
    const DiaPlane *a = first, *b = second;
    int order = compare_when(a, b);
    order = order ? order : dia_compare_doubles(a->clock, b->clock);
    return order ? order : compare_as_numbered(a, b);
}

/* A slice that was scanned again within its series runs through the beat several times, each at its own heart
 * rate. Returns the length of one pass. */
static int count_in_pass(const DiaPlane *planes, int count)
{
    int length = 1;
    while (length < count && trigger_ms(&planes[length]) > trigger_ms(&planes[length - 1]))
        length++;
    if (length < 3 || count % length != 0)
        return count;
    for (int i = length; i < count; i++)
        if (i % length ? trigger_ms(&planes[i]) <= trigger_ms(&planes[i - 1])
                       : fabs(trigger_ms(&planes[i]) - trigger_ms(planes)) > SAME_DELAY_MS)
            return count;
    return length;
}

static gboolean is_copy(const DiaPlane *a, const DiaPlane *b)
{
    return a->instance && a->instance == b->instance && a->clock == b->clock && a->picture == b->picture;
}

int dia_phases_order(DiaPlane *planes, int count)
{
    qsort(planes, count, sizeof *planes, compare_as_numbered);
    while (planes[count - 1].rank != planes->rank)
        count--;
    int pass = count_in_pass(planes, count);
    memmove(planes, planes + count - pass, pass * sizeof *planes);
    qsort(planes, pass, sizeof *planes, compare_in_time);

    /* Where the file gives times, each is shown once, by its latest picture. */
    gboolean timed = compare_when(planes, &planes[pass - 1]) != 0;
    int kept = 0;
    for (int i = 0; i < pass; i++)
        if (i + 1 == pass ||
            (timed ? compare_when(&planes[i], &planes[i + 1]) != 0 : !is_copy(&planes[i], &planes[i + 1])))
            planes[kept++] = planes[i];
    return kept;
}

int dia_phases_stand_in(const DiaPlane *own, int count, const DiaPlane *full, int frames, int frame)
{
    int key = 0;
    while (key < DIA_WHEN_COUNT && own[count - 1].when[key] <= own->when[key])
        key++;
    /* A slice may have been made with another number of phases, which its indices then count. */
    if (key == DIA_WHEN_INDEX && trigger_ms(&own[count - 1]) > trigger_ms(own))
        key = DIA_WHEN_TRIGGER_MS;
    if (count == frames || key == DIA_WHEN_COUNT)
        return (int)((gint64)frame * count / frames);
    double wanted = full[frame].when[key];
    if (key == DIA_WHEN_TRIGGER_MS && own->beat_ms > 0 && full->beat_ms > 0)
        wanted *= own->beat_ms / full->beat_ms;
    int at = 0;
    while (at + 1 < count && own[at].when[key] + own[at + 1].when[key] < 2 * wanted)
        at++;
    return at;
}

static int compare_places(const DiaPlane *a, const DiaPlane *b)
{
    int order = dia_compare_doubles(a->segment, b->segment);
    for (int axis = 0; axis < 3 && !order; axis++)
        order = a->at[axis] - b->at[axis];
    return order;
}

static int compare_frames_and_places(const void *first, const void *second)
{
    const DiaPlane *a = first, *b = second;
    return a->frame != b->frame ? a->frame - b->frame : compare_places(a, b);
}

/* The most pictures that one segment has of one place in one frame. */
static int count_repeats(GArray *planes)
{
    g_array_sort(planes, compare_frames_and_places);
    const DiaPlane *all = (const DiaPlane *)planes->data;
    int most = 1;
    for (int i = 1, run = 1; i < (int)planes->len; i++) {
        run = compare_frames_and_places(&all[i - 1], &all[i]) == 0 ? run + 1 : 1;
        most = MAX(most, run);
    }
    return most;
}

static int compare_by_key(const void *first, const void *second, gpointer key)
{
    return dia_compare_doubles(((const DiaPlane *)first)->when[GPOINTER_TO_INT(key)],
                               ((const DiaPlane *)second)->when[GPOINTER_TO_INT(key)]);
}

/* Sorts them, and gives each value of the key a frame. Returns how many there are. */
static int rank_by(DiaPlane *planes, int count, DiaWhen key)
{
    g_qsort_with_data(planes, count, sizeof *planes, compare_by_key, GINT_TO_POINTER(key));
    planes->frame = 0;
    for (int i = 1; i < count; i++)
        planes[i].frame = planes[i - 1].frame + (planes[i].when[key] != planes[i - 1].when[key]);
    return planes[count - 1].frame + 1;
}

static int compare_slices(const void *a, const void *b)
{
    int order = ((const DiaPlane *)a)->at[2] - ((const DiaPlane *)b)->at[2];
    return order ? order : ((const DiaPlane *)a)->frame - ((const DiaPlane *)b)->frame;
}

/* The planes from this one on that share its slice. */
static int count_in_slice(const DiaPlane *first, const DiaPlane *end)
{
    int count = 1;
    while (first + count < end && first[count].at[2] == first->at[2])
        count++;
    return count;
}

/* Gives each of a slice's ranked planes the frame whose usual time, stretched, is nearest. Returns the mean
 * miss, or infinity if two times would share a frame. */
static double match_times(DiaPlane *own, int count, DiaWhen key, const double *usual, int frames,
                          double stretch)
{
    double miss = 0;
    for (int i = 0, frame = 0; i < count; i++) {
        while (frame + 1 < frames && stretch * (usual[frame] + usual[frame + 1]) < 2 * own[i].when[key])
            frame++;
        if (i && own[i].when[key] != own[i - 1].when[key] && frame == own[i - 1].frame)
            return INFINITY;
        own[i].frame = frame;
        miss += fabs(own[i].when[key] - stretch * usual[frame]) / count;
    }
    return miss;
}

/* A slice at the base is empty in systole. Its times are the others' at another heart rate: the one that
 * suits them, and of those that suit equally the nearest. */
static void place_in_beat(DiaPlane *own, int count, DiaWhen key, const double *usual, int frames)
{
    double step = (usual[frames - 1] - usual[0]) / (frames - 1), best = 1, least = INFINITY;
    for (int last = -1; last < frames; last++) {
        double stretch = last < 0 ? 1 : own[count - 1].when[key] / usual[last];
        if (!(stretch < BEAT_RATIO && stretch > 1 / BEAT_RATIO))
            continue;
        double cost = match_times(own, count, key, usual, frames, stretch) + 0.1 * step * fabs(log(stretch));
        if (cost < least) {
            least = cost;
            best = stretch;
        }
    }
    match_times(own, count, key, usual, frames, best);
}

static int number_slice_by_slice(GArray *planes, DiaWhen key)
{
    g_array_sort(planes, compare_slices);
    DiaPlane *all = (DiaPlane *)planes->data, *end = all + planes->len;
    int frames = 0, full = 0;
    for (DiaPlane *own = all; own < end; own += count_in_slice(own, end)) {
        int times = rank_by(own, count_in_slice(own, end), key);
        frames = MAX(frames, times);
    }
    if (frames < 2 || frames > DIA_IMAGE_MAX_FRAMES)
        return frames;
    g_autofree double *usual = g_new0(double, frames);
    for (DiaPlane *own = all; own < end; own += count_in_slice(own, end)) {
        int count = count_in_slice(own, end);
        if (own[count - 1].frame + 1 < frames)
            continue;
        full++;
        for (int i = 0; i < count; i++)
            if (i == 0 || own[i].frame != own[i - 1].frame)
                usual[own[i].frame] += (own[i].when[key] - usual[own[i].frame]) / full;
    }
    for (DiaPlane *own = all; own < end; own += count_in_slice(own, end))
        if (own[count_in_slice(own, end) - 1].frame + 1 < frames)
            place_in_beat(own, count_in_slice(own, end), key, usual, frames);
    return frames;
}

int dia_phases_number(GArray *planes)
{
    DiaPlane *all = (DiaPlane *)planes->data;
    int frames = rank_by(all, planes->len, DIA_WHEN_INDEX), repeats = count_repeats(planes);
    if (repeats == 1)
        return frames;
    /* Any other key may differ from slice to slice. One that all share has no more values than there are
     * frames.
     */
    for (DiaWhen key = DIA_WHEN_INDEX + 1; key < DIA_WHEN_COUNT; key++)
        if (rank_by(all, planes->len, key) == repeats && count_repeats(planes) == 1)
            return repeats;
    for (DiaWhen key = DIA_WHEN_INDEX + 1; key < DIA_WHEN_COUNT; key++)
        if ((frames = number_slice_by_slice(planes, key)) && count_repeats(planes) == 1)
            return frames;
    return 0;
}

static gboolean could_be_beat(double time_ms)
{
    return time_ms >= SHORTEST_BEAT_MS && time_ms <= LONGEST_BEAT_MS;
}

static double median(GArray *values)
{
    double *all = (double *)values->data;
    dia_sort_numbers(all, values->len);
    return values->len ? (all[(values->len - 1) / 2] + all[values->len / 2]) / 2 : 0;
}

DiaAcquisition dia_phases_timing(GArray *planes, int frames)
{
    g_array_sort(planes, compare_slices);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) beats = g_array_new(FALSE, FALSE, sizeof(double));
    const DiaPlane *all = (const DiaPlane *)planes->data, *end = all + planes->len;
    for (const DiaPlane *own = all; own < end; own += count_in_slice(own, end)) {
        const DiaPlane *last = own + count_in_slice(own, end) - 1;
        double step_ms = frames >= DIA_FEWEST_CINE_FRAMES && last->frame > own->frame
                             ? (trigger_ms(last) - trigger_ms(own)) / (last->frame - own->frame)
                             : 0;
        if (step_ms > 0)
            g_array_append_val(steps, step_ms);
        /* The stated heart rate comes last, since on some scanners it is what was typed in beforehand. */
        const double told_ms[] = {own->beat_ms, step_ms * frames, own->stated_beat_ms};
        for (gsize i = 0; i < G_N_ELEMENTS(told_ms); i++)
            if (could_be_beat(told_ms[i])) {
                g_array_append_val(beats, told_ms[i]);
                break;
            }
    }
    return (DiaAcquisition){.frame_ms = median(steps), .beat_ms = median(beats)};
}
