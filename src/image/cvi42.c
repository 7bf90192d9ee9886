/* cvi42's XML workspace. It is nested items with keys: ImageStates, a picture's UID, Contours, a contour's
 * name, and then its Points, in pixels divided by its SubpixelResolution. Only the DICOM files say where that
 * is. */
#include "image/contour-reader.h"
#include "image/dicom/pictures.h"
#include "image/xml.h"
#include "io/file.h"

#include <string.h>

#define LONGEST_NUMBER 64
/* Follows the UID of a file of many pictures, with the picture's number from 0. */
#define PICTURE_MARK "multi"

/* How far below ImageStates an element is. */
enum {
    AT_STATES,
    AT_PICTURE,
    AT_CONTOURS,
    AT_CONTOUR,
    AT_FIELD
};

typedef struct {
    char *uid;
    guint number;
    DiaContourName name;
    double subpixels;
    guint first, count; /* of the points */
    const DiaPicture *picture;
} Drawn;

typedef struct {
    XML_Parser parser;
    GArray *drawn, *points; /* DiaVec3: column and row */
    int depth, states_depth,
        passed_depth; /* the last two are 0 outside ImageStates, and outside what is passed over */
    char *picture_key;
    Drawn contour;
    gboolean in_points;
    DiaVec3 point;
    GString *text;
    GError *error;
} Workspace;

static void drawn_clear(gpointer drawn)
{
    g_free(((Drawn *)drawn)->uid);
}

static void workspace_clear(Workspace *workspace)
{
    g_array_unref(workspace->drawn);
    g_array_unref(workspace->points);
    g_free(workspace->picture_key);
    g_string_free(workspace->text, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Workspace, workspace_clear)

/* Further pieces of a contour have four digits after its name. */
static DiaContourName name_of(const char *key)
{
    gsize length = strlen(key);
    while (length > 0 && g_ascii_isdigit(key[length - 1]))
        length--;
    return dia_contour_named(dia_text(key, length));
}

/* Returns whether what is inside matters. */
static gboolean enter(Workspace *workspace, int level, const char *key)
{
    switch (level) {
    case AT_PICTURE:
        g_free(workspace->picture_key);
        workspace->picture_key = g_strdup(key);
        return TRUE;
    case AT_CONTOURS:
        return g_str_equal(key, "Contours");
    case AT_CONTOUR:
        workspace->contour = (Drawn){.name = name_of(key), .subpixels = 1, .first = workspace->points->len};
        return workspace->contour.name.region != 0;
    case AT_FIELD:
        workspace->in_points = g_str_equal(key, "Points");
        return workspace->in_points || g_str_equal(key, "SubpixelResolution");
    default:
        return TRUE;
    }
}

static void on_start(void *data, const char *element, const char **attributes)
{
    Workspace *workspace = data;
    const char *key = dia_xml_attribute(attributes, "Hash:key");
    workspace->depth++;
    g_string_truncate(workspace->text, 0);
    if (!workspace->states_depth && g_strcmp0(key, "ImageStates") == 0)
        workspace->states_depth = workspace->depth;
    else if (workspace->states_depth && !workspace->passed_depth &&
             !enter(workspace, workspace->depth - workspace->states_depth, key ? key : ""))
        workspace->passed_depth = workspace->depth;
}

static void on_text(void *data, const char *text, int length)
{
    Workspace *workspace = data;
    if (workspace->states_depth && !workspace->passed_depth && workspace->text->len < LONGEST_NUMBER)
        g_string_append_len(workspace->text, text, MIN(length, LONGEST_NUMBER));
}

static void finish_contour(Workspace *workspace)
{
    Drawn contour = workspace->contour;
    const char *mark = strstr(workspace->picture_key, PICTURE_MARK);
    contour.uid = g_strndup(workspace->picture_key,
                            mark ? (gsize)(mark - workspace->picture_key) : strlen(workspace->picture_key));
    contour.number = mark ? g_ascii_strtoull(mark + strlen(PICTURE_MARK), NULL, 10) : 0;
    contour.count = workspace->points->len - contour.first;
    g_array_append_val(workspace->drawn, contour);
}

static void leave(Workspace *workspace, int level, const char *element)
{
    double number = NAN;
    dia_text_numbers(workspace->text->str, &number, 1);
    if (level == AT_STATES)
        workspace->states_depth = 0;
    else if (level == AT_CONTOUR)
        finish_contour(workspace);
    else if (level == AT_FIELD && !workspace->in_points)
        workspace->contour.subpixels = number;
    else if (level == AT_FIELD + 1 && workspace->in_points)
        g_array_append_val(workspace->points, workspace->point);
    else if (g_str_equal(element, "Point:x") || g_str_equal(element, "Point:y"))
        workspace->point.at[g_str_equal(element, "Point:y")] = number;
    if (!workspace->error &&
        !dia_contours_check_limits(0, workspace->drawn->len, workspace->points->len, &workspace->error))
        XML_StopParser(workspace->parser, XML_FALSE);
}

static void on_end(void *data, const char *element)
{
    Workspace *workspace = data;
    if (workspace->states_depth && !workspace->passed_depth)
        leave(workspace, workspace->depth - workspace->states_depth, element);
    if (workspace->passed_depth == workspace->depth)
        workspace->passed_depth = 0;
    workspace->depth--;
}

static gboolean parse(Workspace *workspace, const DiaSource *source, GError **error)
{
    if (dia_file_has_suffix(source->name, ".cvi42ws"))
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("This is cvi42’s binary workspace; export it as an XML workspace (.cvi42wsx)."));
    g_auto(XML_Parser) parser = workspace->parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, workspace);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    if (!dia_xml_parse(parser, source, "cvi42", error))
        return FALSE;
    if (workspace->error)
        g_propagate_error(error, workspace->error);
    return !workspace->error;
}

/* A workspace also has contours on late enhancement and on maps, under the same names. The cine is the stack
 * that has most. */
static const DiaStack *find_cine(const Workspace *workspace, const DiaPictures *pictures)
{
    const DiaStack *stacks = (const DiaStack *)pictures->stacks.stacks->data, *best = NULL;
    g_autofree double *votes = g_new0(double, pictures->stacks.stacks->len + 1);
    for (guint i = 0; i < workspace->drawn->len; i++) {
        const Drawn *drawn = &g_array_index(workspace->drawn, Drawn, i);
        if (!drawn->picture || drawn->name.long_axis)
            continue;
        const DiaStack *stack = drawn->picture->stack;
        votes[stack - stacks] += stack->frames > 1 ? DIA_CONTOURS_MAX_OUTLINES : 1;
        best = !best || votes[stack - stacks] > votes[best - stacks] ? stack : best;
    }
    return best;
}

static gboolean has_slice_of(const DiaStack *stack, const DiaPicture *picture)
{
    for (guint i = 0; i < stack->slices->len; i++)
        if (dia_stack_slice(stack, i)->planes == picture->plane - picture->phase)
            return TRUE;
    return FALSE;
}

/* Of a slice that was scanned twice, the reader may have drawn on the first. */
static gboolean is_on_cine(const Drawn *drawn, const DiaStack *cine)
{
    const DiaPicture *picture = drawn->picture;
    if (drawn->name.long_axis)
        return (picture->phases > 1) == (cine->frames > 1);
    for (guint i = 0; !has_slice_of(cine, picture) && i < cine->slices->len; i++)
        if (has_slice_of(picture->stack, &(DiaPicture){.plane = dia_stack_slice(cine, i)->planes}))
            return TRUE;
    return has_slice_of(cine, picture);
}

static gboolean add_drawn(DiaContours *contours, const Drawn *drawn, DiaVec3 *points, GError **error)
{
    const DiaPlane *plane = drawn->picture->plane;
    for (DiaVec3 *point = points; point < points + drawn->count; point++) {
        DiaVec3 place = plane->position_mm;
        for (int axis = 0; axis < 2; axis++)
            place = dia_vec3_add_scaled(place, (point->at[axis] + 0.5) / drawn->subpixels - 0.5,
                                        plane->step_mm[axis]);
        *point = place;
    }
    DiaOutline outline = {drawn->name.region, dia_picture_frame(drawn->picture, contours->frames),
                          drawn->name.long_axis, .count = drawn->count};
    return dia_contours_add(contours, outline, points, error);
}

DIA_COUNTED_WARNING(contours_without_pictures,
                    "%d contour is on a picture that is not among the DICOM files, and was left out.",
                    "%d contours are on pictures that are not among the DICOM files, and were left out.");

static DiaImage *place_contours(Workspace *workspace, const DiaPictures *pictures, GError **error)
{
    Drawn *all = (Drawn *)workspace->drawn->data;
    int lost = 0;
    for (guint i = 0; i < workspace->drawn->len; i++)
        lost += !(all[i].picture = dia_pictures_find(pictures, all[i].uid, all[i].number));
    const DiaStack *cine = find_cine(workspace, pictures);
    if (!cine)
        return dia_fail_null(
            error, DIA_ERROR_INPUT,
            _("A workspace does not say where its contours lie. Put the study’s DICOM files in its "
              "folder, or in a folder within that."));
    g_auto(DiaContours) contours = dia_contours(TRUE);
    const DiaPlane *plane = dia_stack_slice(cine, 0)->planes;
    contours.frames = cine->frames;
    contours.on_pixel_mm = dia_vec3_turn_about_z(plane->position_mm);
    for (int axis = 0; axis < 2; axis++)
        contours.pixel_mm[axis] = dia_vec3_turn_about_z(plane->step_mm[axis]);
    for (guint i = 0; i < workspace->drawn->len; i++)
        if (all[i].picture && all[i].count && is_on_cine(&all[i], cine) &&
            !add_drawn(&contours, &all[i], &g_array_index(workspace->points, DiaVec3, all[i].first), error))
            return NULL;
    DiaImage *image = dia_image_from_contours(&contours, NULL, dia_stack_timing(cine), error);
    if (image && lost)
        dia_say(&image->warnings, contours_without_pictures, lost);
    return image;
}

static DiaImage *read_workspace(const GPtrArray *sources, GError **error)
{
    const DiaSource *source = sources->pdata[0];
    g_auto(Workspace) workspace = {.drawn = g_array_new(FALSE, FALSE, sizeof(Drawn)),
                                   .points = g_array_new(FALSE, FALSE, sizeof(DiaVec3)),
                                   .text = g_string_new(NULL)};
    g_array_set_clear_func(workspace.drawn, drawn_clear);
    if (!parse(&workspace, source, error))
        return NULL;
    gboolean any = FALSE;
    for (guint i = 0; i < workspace.drawn->len; i++)
        any |= !g_array_index(workspace.drawn, Drawn, i).name.long_axis;
    if (!any)
        return dia_fail_null(error, DIA_ERROR_INPUT, _("There are no short-axis contours here."));
    g_auto(DiaPictures) pictures = dia_pictures_about(source);
    return place_contours(&workspace, &pictures, error);
}

static gboolean recognise_workspace(const DiaSource *source)
{
    return dia_file_has_suffix(source->name, ".cvi42wsx") ||
           g_strstr_len((const char *)source->data, MIN(source->size, DIA_PEEK_BYTES), "circlecvi.com/") !=
               NULL;
}

const DiaFormat dia_format_cvi42 = {.name = "cvi42 workspace",
                                    .suffixes = "cvi42wsx cvi42ws",
                                    .recognise = recognise_workspace,
                                    .read_contours = read_workspace};
