/* DICOM's RT Structure Set (PS3.3 A.19): named regions, each with closed outlines in the patient's frame. It
 * has no time of its own. That comes from a file for each phase, from the pictures that outlines refer to, or
 * from "ED" and "ES" in the regions' names. */
#include "image/contour-reader.h"
#include "image/dicom/pictures.h"

#include <string.h>

#define SOP_CLASS "1.2.840.10008.5.1.4.1.1.481.3"
#define MAX_REGIONS (2 * DIA_IMAGE_CODES)

typedef struct {
    char *uid;
    guint number;
} Reference;

typedef struct {
    DiaContours contours;
    DiaSegments segments;
    GArray *references; /* Reference, for each outline */
} Structures;

static void reference_clear(gpointer reference)
{
    g_free(((Reference *)reference)->uid);
}

static void structures_clear(Structures *structures)
{
    dia_contours_clear(&structures->contours);
    dia_segments_clear(&structures->segments);
    g_array_unref(structures->references);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Structures, structures_clear)

static gboolean recognise_structure_set(const DiaSource *source)
{
    gsize size = MIN(source->size, DIA_PEEK_BYTES), length = strlen(SOP_CLASS);
    for (gsize at = 0; at + length <= size; at++)
        if (memcmp(source->data + at, SOP_CLASS, length) == 0)
            return TRUE;
    return FALSE;
}

/* Takes ED or ES out of the name, and returns 0 or 1 for it; otherwise −1. */
static int take_phase(char *name)
{
    for (char *at = name; at[0] && at[1]; at++) {
        gboolean alone = (at == name || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[2]);
        if (!alone || (g_ascii_strncasecmp(at, "ED", 2) != 0 && g_ascii_strncasecmp(at, "ES", 2) != 0))
            continue;
        int phase = g_ascii_toupper(at[1]) == 'S';
        char *from = at - (at > name), *rest = at + 2 + (at == name && at[2]);
        memmove(from, rest, strlen(rest) + 1);
        return phase;
    }
    return -1;
}

/* Takes the name. Regions of one name are one segment, which keeps its number unless another has that. */
static int find_segment(DiaSegments *segments, char *name, int number)
{
    for (int i = 0; i < segments->count; i++)
        if (*name ? g_str_equal(segments->labels[i].name, name) : segments->labels[i].value == number) {
            g_free(name);
            return i + 1;
        }
    for (number = MAX(number, 1) % G_MAXINT16; !number || dia_segments_find(segments, number);)
        number++;
    segments->labels[segments->count++] = (DiaLabel){number, name};
    return segments->count;
}

static gboolean add_outline(Structures *structures, DiaDatasetItem *item, DiaOutline outline, GError **error)
{
    g_autofree char *type = dia_dataset_text(item, TAG_CONTOUR_TYPE),
                    *data = dia_dataset_text(item, TAG_CONTOUR_DATA);
    if (!data || (type && !g_str_has_prefix(type, "CLOSED")))
        return TRUE;
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    DiaText text = dia_text(data, strlen(data));
    for (double number; dia_text_number(&text, &number);)
        g_array_append_val(numbers, number);
    if (dia_text_size(text) > 0 || numbers->len % 3 != 0)
        return dia_fail_undecodable(error);
    outline.count = numbers->len / 3;
    if (!dia_contours_add(&structures->contours, outline, (const DiaVec3 *)numbers->data, error))
        return FALSE;
    if (structures->references->len < structures->contours.outlines->len) {
        DiaDatasetItem *picture = dia_dataset_item(item, TAG_CONTOUR_IMAGES, NULL);
        Reference reference = {dia_dataset_text(picture, TAG_REFERENCED_INSTANCE),
                               fmax(dia_dicom_number(picture, TAG_REFERENCED_FRAME, 1), 1) - 1};
        g_array_append_val(structures->references, reference);
    }
    return TRUE;
}

static char *region_name(DiaDatasetItem *root, int number)
{
    char *name = NULL;
    for (DiaDatasetItem *item = NULL; !name && (item = dia_dataset_item(root, TAG_REGIONS, item));)
        if (dia_dicom_number(item, TAG_REGION_NUMBER, 0) == number)
            name = dia_dataset_text(item, TAG_REGION_NAME);
    return name ? name : g_strdup("");
}

/* `frame` is the file's place among several, or −1. */
static gboolean add_file(Structures *structures, const DiaSource *source, int frame, GError **error)
{
    g_autoptr(DiaDataset) dataset = dia_dicom_parse(source, TRUE, error);
    if (!dataset)
        return FALSE;
    DiaDatasetItem *root = dia_dataset_root(dataset);
    int regions = 0;
    for (DiaDatasetItem *region = NULL; (region = dia_dataset_item(root, TAG_REGION_CONTOURS, region));) {
        if (++regions > MAX_REGIONS || structures->segments.count == DIA_IMAGE_CODES - 1)
            return dia_fail_segment_count(error);
        if (!dia_dataset_item(region, TAG_CONTOURS, NULL))
            continue;
        int number = dia_dicom_number(region, TAG_REFERENCED_REGION, 0);
        char *name = region_name(root, number);
        int phase = take_phase(name);
        DiaOutline outline = {find_segment(&structures->segments, name, number),
                              frame >= 0 ? frame : MAX(phase, 0)};
        for (DiaDatasetItem *item = NULL; (item = dia_dataset_item(region, TAG_CONTOURS, item));)
            if (!add_outline(structures, item, outline, error))
                return FALSE;
    }
    return TRUE;
}

/* Whether one region has outlines in one plane that refer to different pictures. */
static gboolean mixes_phases(const Structures *structures)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const DiaVec3 *points = (const DiaVec3 *)structures->contours.points->data;
    const DiaOutline *all = (const DiaOutline *)structures->contours.outlines->data;
    DiaVec3 normal = {0};
    for (guint i = 0; i < structures->references->len; i++) {
        Reference *own = &g_array_index(structures->references, Reference, i);
        normal = i ? normal : dia_vec3_unit(dia_outline_area_mm2(points, all->count));
        double height_mm = dia_vec3_dot(normal, dia_vec3_sub(points[all[i].first], *points));
        char *place = g_strdup_printf("%d %d %ld", all[i].region, all[i].frame, lround(4 * height_mm));
        const Reference *other = g_hash_table_lookup(seen, place);
        g_hash_table_insert(seen, place, own);
        if (other && (g_strcmp0(other->uid, own->uid) != 0 || other->number != own->number))
            return TRUE;
    }
    return FALSE;
}

/* FALSE, with nothing changed, unless all are found in a cine. */
static gboolean time_by_pictures(Structures *structures, const DiaSource *source, DiaAcquisition *timing)
{
    g_auto(DiaPictures) pictures = dia_pictures_about(source);
    guint count = structures->references->len;
    g_autofree const DiaPicture **found = g_new(const DiaPicture *, count + 1);
    gboolean several = FALSE;
    for (guint i = 0; i < count; i++) {
        const Reference *reference = &g_array_index(structures->references, Reference, i);
        if (!(found[i] = dia_pictures_find(&pictures, reference->uid, reference->number)))
            return FALSE;
        several |= found[i]->phase != found[0]->phase;
    }
    if (!several || found[0]->stack->frames > DIA_CONTOURS_MAX_FRAMES)
        return FALSE;
    int frames = structures->contours.frames = found[0]->stack->frames;
    for (guint i = 0; i < count; i++)
        g_array_index(structures->contours.outlines, DiaOutline, i).frame =
            dia_picture_frame(found[i], frames);
    *timing = dia_stack_timing(found[0]->stack);
    return TRUE;
}

static DiaImage *read_structure_sets(const GPtrArray *sources, GError **error)
{
    g_auto(Structures) structures = {.contours = dia_contours(FALSE),
                                     .references = g_array_new(FALSE, FALSE, sizeof(Reference))};
    g_array_set_clear_func(structures.references, reference_clear);
    for (guint i = 0; i < sources->len; i++) {
        const DiaSource *source = sources->pdata[i];
        if (add_file(&structures, source, sources->len > 1 ? (int)i : -1, error))
            continue;
        if (sources->len > 1)
            dia_error_name_file(error, source->name);
        return NULL;
    }
    DiaAcquisition timing = {0};
    gboolean mixed = mixes_phases(&structures);
    if ((mixed || sources->len > 1) && !time_by_pictures(&structures, sources->pdata[0], &timing) && mixed)
        return dia_fail_null(
            error, DIA_ERROR_INPUT,
            _("These contours are of several phases, and only their pictures say which. Put the "
              "study’s DICOM files in their folder, or in a folder within that."));
    return dia_image_from_contours(&structures.contours, &structures.segments, timing, error);
}

static char *study_of(const char *path)
{
    g_autoptr(DiaSource) source = dia_source_open(path, NULL);
    g_autoptr(DiaDataset) dataset = source ? dia_dicom_parse(source, FALSE, NULL) : NULL;
    return dataset ? dia_dicom_study(dataset) : NULL;
}

/* A damaged file is taken along, so that reading says what is wrong with it. */
static gboolean belong_together(const GPtrArray *paths)
{
    g_autofree char *first = NULL;
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *study = study_of(paths->pdata[i]);
        if (first && study && !g_str_equal(first, study))
            return FALSE;
        first = first ? first : g_steal_pointer(&study);
    }
    return TRUE;
}

const DiaFormat dia_format_structure_set = {.name = "DICOM RT Structure Set",
                                            .suffixes = "",
                                            .recognise = recognise_structure_set,
                                            .read_contours = read_structure_sets,
                                            .belong_together = belong_together};
