#include "image/dicom/planes.h"

#include "image/build.h"

#include <string.h>

#define MAX_DIMENSIONS 6
/* Parts of a picture's rank. The echo's number is added, or its time in tenths of a millisecond. */
#define RANK_DERIVED 1000

typedef struct {
    DiaDatasetItem *own, *shared, *root;
    int time_dimension; /* the place of time among its dimension indices, from 1; or 0 */
} Picture;

/* A file of many pictures keeps an attribute in a group, for each picture or for all. Others have it at the
 * top. */
static char *find_text(const Picture *picture, guint32 group, guint32 tag)
{
    char *text = dia_dataset_text(dia_dataset_item(picture->own, group, NULL), tag);
    text = text ? text : dia_dataset_text(dia_dataset_item(picture->shared, group, NULL), tag);
    return text ? text : dia_dataset_text(picture->root, tag);
}

/* Leaves the values as they are unless it finds all. */
static gboolean find_numbers(const Picture *picture, guint32 group, guint32 tag, double *values, int count)
{
    g_autofree char *text = find_text(picture, group, tag);
    double found[MAX_DIMENSIONS];
    gboolean sound = dia_text_numbers(text, found, count) == count;
    for (int at = 0; sound && at < count; at++)
        sound = fabs(found[at]) < 1e9;
    if (sound)
        memcpy(values, found, count * sizeof(double));
    return sound;
}

/* Of the first of two tags that is there; otherwise 0. */
static double find_either(const Picture *picture, guint32 group, guint32 tag, guint32 older_tag)
{
    double value = 0;
    if (!find_numbers(picture, group, tag, &value, 1))
        find_numbers(picture, group, older_tag, &value, 1);
    return value;
}

static int find_time_dimension(DiaDatasetItem *root)
{
    DiaDatasetItem *item = NULL;
    for (int place = 1; place <= MAX_DIMENSIONS && (item = dia_dataset_item(root, TAG_DIMENSIONS, item));
         place++) {
        guint32 tag = dia_dataset_pointer(item, TAG_DIMENSION_POINTER);
        if (tag == TAG_TEMPORAL_POSITION_INDEX || tag == TAG_PERCENT_OF_BEAT ||
            tag == TAG_NOMINAL_TRIGGER_DELAY || tag == TAG_TRIGGER_TIME)
            return place;
    }
    return 0;
}

static void read_times(const Picture *picture, DiaPlane *plane)
{
    double *when = plane->when, indices[MAX_DIMENSIONS];
    when[DIA_WHEN_INDEX] =
        find_either(picture, TAG_FRAME_CONTENT, TAG_TEMPORAL_POSITION_INDEX, TAG_TEMPORAL_POSITION);
    find_numbers(picture, TAG_CARDIAC_SYNCHRONIZATION, TAG_PERCENT_OF_BEAT, &when[DIA_WHEN_PERCENT], 1);
    when[DIA_WHEN_TRIGGER_MS] =
        find_either(picture, TAG_CARDIAC_SYNCHRONIZATION, TAG_NOMINAL_TRIGGER_DELAY, TAG_TRIGGER_TIME);
    if (picture->time_dimension && find_numbers(picture, TAG_FRAME_CONTENT, TAG_DIMENSION_INDEX_VALUES,
                                                indices, picture->time_dimension))
        when[DIA_WHEN_DIMENSION] = indices[picture->time_dimension - 1];
    plane->beat_ms =
        find_either(picture, TAG_CARDIAC_SYNCHRONIZATION, TAG_NOMINAL_RR_INTERVAL, TAG_NOMINAL_INTERVAL);
    /* Enhanced files state an interval in place of the rate (PS3.3 C.7.6.18.1). */
    double rate = dia_dicom_number(picture->root, TAG_HEART_RATE, 0);
    plane->stated_beat_ms =
        rate > 0 ? 60000 / rate : dia_dicom_number(picture->root, TAG_SPECIFIED_RR_INTERVAL, 0);
    plane->instance = dia_dicom_number(picture->root, TAG_INSTANCE_NUMBER, 0);

    const gsize date = strlen("YYYYMMDD");
    g_autofree char *dated = find_text(picture, TAG_FRAME_CONTENT, TAG_FRAME_ACQUISITION_TIME);
    plane->clock = dated && strlen(dated) > date && g_ascii_isdigit(dated[date])
                       ? g_ascii_strtod(dated + date, NULL)
                       : dia_dicom_number(picture->root, TAG_ACQUISITION_TIME, 0);
}

/* Siemens and Philips write the kind among the image's types, the standard in an attribute of its own, and GE
 * in a private one, where 0 is magnitude. */
static gboolean is_magnitude(const Picture *picture, char *const *types)
{
    static const char *const others[] = {"P", "R", "I", "PHASE", "REAL", "IMAGINARY", "VELOCITY", NULL};
    g_autofree char *component = find_text(picture, TAG_MR_FRAME_TYPE, TAG_COMPLEX_COMPONENT);
    if (component && g_strv_contains(others, component))
        return FALSE;
    for (char *const *type = types; *type; type++)
        if (g_strv_contains(others, *type))
            return FALSE;
    g_autofree char *creator = dia_dataset_text(picture->root, TAG_GE_CREATOR);
    return g_strcmp0(creator, "GEMS_PARM_01") != 0 ||
           dia_dicom_number(picture->root, TAG_GE_IMAGE_TYPE, 0) == 0;
}

static void read_rank(const Picture *picture, DiaPlane *plane)
{
    g_autofree char *text = find_text(picture, TAG_MR_FRAME_TYPE, TAG_FRAME_TYPE);
    text = text ? text : dia_dataset_text(picture->root, TAG_IMAGE_TYPE);
    g_auto(GStrv) types = g_strsplit(text ? text : "", " ", -1);
    double echo_ms = 0;
    find_numbers(picture, TAG_MR_ECHO, TAG_EFFECTIVE_ECHO_TIME, &echo_ms, 1);
    double echo = echo_ms > 0 ? round(10 * echo_ms) : dia_dicom_number(picture->root, TAG_ECHO_NUMBER, 0);
    plane->rank = DIA_RANK_NO_MAGNITUDE * !is_magnitude(picture, types) +
                  RANK_DERIVED * (g_strcmp0(types[0], "DERIVED") == 0) +
                  (int)CLAMP(echo, 0, RANK_DERIVED - 1);
}

static gpointer refuse_place(GError **error)
{
    return dia_fail_null(error, DIA_ERROR_INPUT,
                         _("This DICOM file does not say where its pictures lie in the patient."));
}

static gboolean read_plane(const Picture *picture, DiaPlane *plane)
{
    double cosines[6], pixel_mm[2], segment = 0;
    if (!find_numbers(picture, TAG_PLANE_POSITION, TAG_POSITION, plane->position_mm.at, 3) ||
        !find_numbers(picture, TAG_PLANE_ORIENTATION, TAG_ORIENTATION, cosines, 6) ||
        !find_numbers(picture, TAG_PIXEL_MEASURES, TAG_PIXEL_SPACING, pixel_mm, 2))
        return FALSE;
    /* Pixel Spacing gives the distance between rows first. */
    for (int axis = 0; axis < 2; axis++)
        plane->step_mm[axis] = dia_vec3_scale(
            dia_vec3(cosines[3 * axis], cosines[3 * axis + 1], cosines[3 * axis + 2]), pixel_mm[1 - axis]);
    if (!find_numbers(picture, TAG_PIXEL_MEASURES, TAG_SPACING_BETWEEN_SLICES, &plane->spacing_mm, 1) ||
        plane->spacing_mm == 0)
        find_numbers(picture, TAG_PIXEL_MEASURES, TAG_SLICE_THICKNESS, &plane->spacing_mm, 1);
    plane->spacing_mm = fabs(plane->spacing_mm);
    read_times(picture, plane);
    read_rank(picture, plane);
    find_numbers(picture, TAG_PIXEL_VALUE_TRANSFORMATION, TAG_RESCALE_SLOPE, &plane->slope, 1);
    find_numbers(picture, TAG_PIXEL_VALUE_TRANSFORMATION, TAG_RESCALE_INTERCEPT, &plane->intercept, 1);
    find_numbers(picture, TAG_SEGMENT_IDENTIFICATION, TAG_REFERENCED_SEGMENT, &segment, 1);
    plane->segment = segment;
    return TRUE;
}

static gboolean check_pictures(DiaDatasetItem *root, const double size[3], GError **error)
{
    if (size[0] == 0 || size[1] == 0)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("This DICOM file holds no image, segmentation or contours."));
    if (dia_dicom_number(root, TAG_SAMPLES_PER_PIXEL, 1) != 1)
        return dia_fail_colour(error);
    return dia_image_check_size(size, 1, error);
}

GArray *dia_planes_read(DiaDataset *dataset, GError **error)
{
    DiaDatasetItem *root = dia_dataset_root(dataset);
    const double size[] = {dia_dicom_number(root, TAG_COLUMNS, 0), dia_dicom_number(root, TAG_ROWS, 0), 1};
    if (!check_pictures(root, size, error))
        return NULL;
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(DiaPlane));
    Picture picture = {NULL, dia_dataset_item(root, TAG_SHARED_GROUPS, NULL), root,
                       find_time_dimension(root)};
    guint count = fmax(dia_dicom_number(root, TAG_NUMBER_OF_FRAMES, 1), 1);
    for (guint i = 0; i < count; i++) {
        picture.own = dia_dataset_item(root, TAG_PER_FRAME_GROUPS, picture.own);
        DiaPlane plane = {size[0], size[1], .slope = 1, .picture = i};
        if ((!picture.own && count > 1) || !read_plane(&picture, &plane))
            return refuse_place(error);
        g_array_append_val(planes, plane);
    }
    return g_steal_pointer(&planes);
}
