/* biv-me's guide points: a table of x, y, z (LPS), contour type, slice, weight and frame, usually with a file
 * for each frame. SliceInfoFile.txt beside them tells how the pictures lie. */
#include "contours/tour.h"
#include "image/contour-reader.h"

#include <string.h>

#define SLICE_FILE "SliceInfoFile.txt"

typedef struct {
    DiaVec3 position_mm;
    DiaContourName name;
    int slice, frame;
} Point;

/* FALSE for a title, a header or an empty line. */
static gboolean parse_line(DiaText line, Point *point, double *weight)
{
    double slice = 0, frame = 0;
    for (int axis = 0; axis < 3; axis++)
        if (!dia_text_number(&line, &point->position_mm.at[axis]))
            return FALSE;
    point->name = dia_contour_named(dia_text_word(&line));
    if (!dia_text_number(&line, &slice) || !(fabs(slice) < G_MAXINT))
        return FALSE;
    *weight = 1;
    dia_text_number(&line, weight);
    dia_text_number(&line, &frame);
    point->slice = slice;
    point->frame = frame >= 0 ? MIN(frame, G_MAXINT / 2) : 0;
    return TRUE;
}

static gboolean is_header(DiaText line)
{
    return g_strstr_len(line.at, dia_text_size(line), "contour type") != NULL;
}

static gboolean has_digit(DiaText line)
{
    while (line.at < line.end && !g_ascii_isdigit(*line.at))
        line.at++;
    return line.at < line.end;
}

static gboolean recognise_guide_points(const DiaSource *source)
{
    DiaText text = dia_text(source->data, MIN(source->size, DIA_PEEK_BYTES));
    for (DiaText line; dia_text_line(&text, &line);) {
        Point point;
        if (is_header(line) || (parse_line(line, &point, &(double){0}) && point.name.region))
            return TRUE;
    }
    return FALSE;
}

static gboolean read_points(const DiaSource *source, GArray *points, GError **error)
{
    DiaText text = dia_source_text(source);
    gboolean begun = FALSE, headed = FALSE;
    guint number = 0;
    for (DiaText line; dia_text_line(&text, &line);) {
        Point point;
        double weight = 0;
        number++;
        if (!parse_line(line, &point, &weight)) {
            if (begun ? dia_text_size(dia_text_word(&line)) > 0 : headed && has_digit(line))
                return dia_fail(
                    error, DIA_ERROR_INPUT,
                    _("Line %u is no guide point, or is damaged or cut short. It should have x, y, z, the "
                      "contour type and the slice, in that order and with tabs between them."),
                    number);
            headed |= is_header(line);
            continue;
        }
        begun = TRUE;
        if (weight == 0 || (!point.name.region && !point.name.septum))
            continue;
        if (!dia_contours_check_limits(0, 0, points->len + 1, error))
            return FALSE;
        g_array_append_val(points, point);
    }
    return TRUE;
}

static int compare_points(const void *first, const void *second)
{
    const Point *a = first, *b = second;
    int order = a->frame - b->frame;
    order = order ? order : (a->slice > b->slice) - (a->slice < b->slice);
    return order ? order : a->name.long_axis - b->name.long_axis;
}

/* In a file of one frame, the column of frames holds stray numbers. It counts only if the short axes differ
 * in it.
 */
static void number_frames(GArray *points, int first_frame)
{
    Point *all = (Point *)points->data;
    int lowest = G_MAXINT, highest = 0;
    g_autoptr(GHashTable) frame_of_slice = g_hash_table_new(NULL, NULL);
    gboolean several = FALSE;
    for (guint i = 0; i < points->len; i++) {
        if (all[i].name.region != DIA_REGION_ENDOCARDIUM || all[i].name.long_axis)
            continue;
        gpointer slice = GINT_TO_POINTER(all[i].slice), frame = GINT_TO_POINTER(all[i].frame + 1);
        gpointer known = g_hash_table_lookup(frame_of_slice, slice);
        several |= known && known != frame;
        g_hash_table_insert(frame_of_slice, slice, frame);
        lowest = MIN(lowest, all[i].frame);
        highest = MAX(highest, all[i].frame);
    }
    for (guint i = 0; i < points->len; i++)
        all[i].frame = first_frame + (several ? CLAMP(all[i].frame, lowest, highest) - lowest : 0);
}

/* Of the points that one slice has in one frame. */
static gboolean add_slice(DiaContours *contours, const Point *first, const Point *end, GError **error)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(DiaVec3));
    for (DiaRegion region = DIA_REGION_ENDOCARDIUM; region <= DIA_REGION_MITRAL_VALVE; region++) {
        g_array_set_size(points, 0);
        gboolean drawn = FALSE;
        for (const Point *point = first; point < end; point++) {
            drawn |= point->name.region == region && !point->name.septum;
            if (point->name.region == region || (region == DIA_REGION_EPICARDIUM && point->name.septum))
                g_array_append_val(points, point->position_mm);
        }
        if (!drawn)
            continue;
        dia_points_join_up(points);
        DiaOutline outline = {region, first->frame, first->name.long_axis, .count = points->len};
        if (!dia_contours_add(contours, outline, (const DiaVec3 *)points->data, error))
            return FALSE;
    }
    return TRUE;
}

/* `short_axis` becomes the number of a short-axis slice. */
static gboolean add_file(DiaContours *contours, const DiaSource *source, int *short_axis, GError **error)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(Point));
    if (!read_points(source, points, error))
        return FALSE;
    number_frames(points, contours->frames++);
    g_array_sort(points, compare_points);
    const Point *all = (const Point *)points->data;
    for (guint first = 0, end = 0; first < points->len; first = end) {
        while (end < points->len && compare_points(&all[first], &all[end]) == 0)
            end++;
        *short_axis = all[first].name.long_axis ? *short_axis : all[first].slice;
        if (!add_slice(contours, all + first, all + end, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean numbers_after(const char *line, const char *key, double *values, int count)
{
    const char *at = strstr(line, key);
    return at && dia_text_numbers(at + strlen(key), values, count) == count;
}

/* It only lines the voxels up with the pictures, so it may be absent. */
static void read_slice_file(DiaContours *contours, const DiaSource *beside, int slice)
{
    g_autoptr(DiaSource) source = dia_source_open_beside(beside, (const char *[]){SLICE_FILE, NULL}, NULL);
    DiaText text = source ? dia_source_text(source) : dia_text("", 0);
    for (DiaText own; dia_text_line(&text, &own);) {
        g_autofree char *line = dia_text_dup(own);
        double number = 0, pixel_mm[2];
        DiaVec3 corner, cosines[2];
        if (!(numbers_after(line, "sliceID:", &number, 1) || numbers_after(line, "frameID:", &number, 1)) ||
            number != slice || !numbers_after(line, "ImagePositionPatient", corner.at, 3) ||
            !numbers_after(line, "ImageOrientationPatient", (double *)cosines, 6) ||
            !numbers_after(line, "PixelSpacing", pixel_mm, 2))
            continue;
        contours->on_pixel_mm = dia_vec3_turn_about_z(corner);
        for (int axis = 0; axis < 2; axis++)
            contours->pixel_mm[axis] =
                dia_vec3_turn_about_z(dia_vec3_scale(cosines[axis], pixel_mm[1 - axis]));
    }
}

static DiaImage *read_guide_points(const GPtrArray *sources, GError **error)
{
    g_auto(DiaContours) contours = dia_contours(TRUE);
    int short_axis = 0;
    for (guint i = 0; i < sources->len; i++) {
        const DiaSource *source = sources->pdata[i];
        if (add_file(&contours, source, &short_axis, error))
            continue;
        if (sources->len > 1)
            dia_error_name_file(error, source->name);
        return NULL;
    }
    read_slice_file(&contours, sources->pdata[0], short_axis);
    return dia_image_from_contours(&contours, NULL, (DiaAcquisition){0}, error);
}

/* biv-me numbers them as GPFile_000.txt. Other names may be other patients'. */
static gboolean belong_together(const GPtrArray *paths)
{
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        if (!g_regex_match_simple("(GP|frame|phase)", name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return FALSE;
    }
    return TRUE;
}

const DiaFormat dia_format_guide_points = {.name = "biv-me guide points",
                                           .suffixes = "",
                                           .recognise = recognise_guide_points,
                                           .read_contours = read_guide_points,
                                           .belong_together = belong_together};
