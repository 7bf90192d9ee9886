#include "image/formats.h"

#include "contours/contours.h"
#include "image/dicom/file.h"
#include "image/repeats.h"
#include "image/series.h"
#include "io/file.h"

#define MAX_FOLDER_FILES 50000

/* Where a folder holds several kinds of contours, the first is taken. */
#define EACH_FORMAT(X)                                                                                       \
    X(nifti)                                                                                                 \
    X(nrrd)                                                                                                  \
    X(metaimage)                                                                                             \
    X(dicom)                                                                                                 \
    X(stl)                                                                                                   \
    X(ply)                                                                                                   \
    X(obj)                                                                                                   \
    X(vtk)                                                                                                   \
    X(vtk_xml)                                                                                               \
    X(guide_points)                                                                                          \
    X(cvi42)                                                                                                 \
    X(structure_set)

#define DECLARE(name) extern const DiaFormat dia_format_##name;
#define LIST(name) &dia_format_##name,
EACH_FORMAT(DECLARE)
static const DiaFormat *const formats[] = {EACH_FORMAT(LIST)};

static const DiaFormat *format_by_suffix(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        if (dia_format_has_suffix(formats[i], name))
            return formats[i];
    return NULL;
}

static gpointer refuse_format(GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", formats[i]->name);
    return dia_fail_null(error, DIA_ERROR_INPUT, _("This file is in none of the formats that are read: %s."),
                         names->str);
}

static DiaImage *read_source(const DiaSource *source, GError **error)
{
    const DiaFormat *format = format_by_suffix(source->name);
    for (gsize i = 0; i < G_N_ELEMENTS(formats) && !format; i++)
        if (formats[i]->recognise && formats[i]->recognise(source))
            format = formats[i];
    DiaImage *image = format ? dia_format_read(format, source, error) : refuse_format(error);
    if (!image)
        dia_error_name_file(error, source->name);
    return image;
}

/* The place in the list of this file's format, or −1 unless it holds contours. */
static int find_contour_format(const char *path)
{
    guint8 start[DIA_PEEK_BYTES];
    DiaSource source = {
        .name = (char *)path, .data = start, .size = dia_file_peek(path, start, sizeof start)};
    for (gsize i = 0; source.size && i < G_N_ELEMENTS(formats); i++)
        if (formats[i]->read_contours && formats[i]->recognise(&source))
            return i;
    return -1;
}

/* So that 9 comes before 10. */
static int compare_paths(const void *first, const void *second)
{
    g_autofree char *a = g_filename_display_basename(*(char *const *)first);
    g_autofree char *b = g_filename_display_basename(*(char *const *)second);
    g_autofree char *key_a = g_utf8_collate_key_for_filename(a, -1),
                    *key_b = g_utf8_collate_key_for_filename(b, -1);
    return strcmp(key_a, key_b);
}

/* The format of the contours in the folder itself, and their paths in order. NULL if there are none, or if
 * they are of several patients. */
static const DiaFormat *list_contours(const char *folder, GPtrArray *paths)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    int first = G_MAXINT, seen = 0;
    for (const char *name; dir && seen++ < MAX_FOLDER_FILES && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        int own = *name == '.' ? -1 : find_contour_format(path);
        if (own < 0 || own > first)
            continue;
        if (own < first)
            g_ptr_array_set_size(paths, 0);
        first = own;
        g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    if (first == G_MAXINT)
        return NULL;
    const DiaFormat *format = formats[first];
    /* Too many are refused when they are read. */
    if (paths->len == 1 || paths->len > DIA_CONTOURS_MAX_FRAMES)
        return format;
    g_ptr_array_sort(paths, compare_paths);
    return format->belong_together && format->belong_together(paths) ? format : NULL;
}

static DiaImage *read_contours(const DiaFormat *format, const GPtrArray *paths, GError **error)
{
    if (!dia_contours_check_limits(paths->len, 0, 0, error))
        return NULL;
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)dia_source_unref);
    for (guint i = 0; i < paths->len; i++) {
        DiaSource *source = dia_source_open(paths->pdata[i], error);
        if (!source)
            return NULL;
        g_ptr_array_add(sources, source);
    }
    DiaImage *image = format->read_contours(sources, error);
    if (image)
        image->format = format->name;
    return image;
}

static DiaImage *read_file(const char *path, GError **error)
{
    g_autoptr(DiaSource) source = dia_source_open(path, error);
    g_autoptr(DiaImage) image = source ? read_source(source, error) : NULL;
    /* Each contour says where it lies, so none takes the place of another. */
    return image && find_contour_format(path) < 0 ? dia_image_without_repeats(image)
                                                  : g_steal_pointer(&image);
}

DiaImage *dia_image_read_under(const char *path, const DiaImage *segmentation, int series_number,
                               GError **error)
{
    if (!dia_series_are_at(path)) {
        g_autoptr(DiaImage) image = read_file(path, error);
        if (!image || !series_number)
            return g_steal_pointer(&image);
        (void)dia_fail(error, DIA_ERROR_USAGE, _("This is no DICOM series, so there is none to choose."));
        dia_error_name_file(error, path);
        return NULL;
    }
    g_autoptr(DiaSeriesList) list = dia_series_list(path, segmentation, error);
    guint index = 0;
    return list && dia_series_find(list, series_number, &index, error) ? dia_series_read(list, index, error)
                                                                       : NULL;
}

DiaImage *dia_image_read(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return read_file(path, error);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    const DiaFormat *contours = list_contours(path, paths);
    if (!contours && paths->len == 0)
        return dia_image_read_under(path, NULL, 0, error);
    DiaImage *image =
        contours
            ? read_contours(contours, paths, error)
            : dia_fail_null(error, DIA_ERROR_INPUT,
                            _("This folder holds the contours of several hearts; open one of its files."));
    if (!image)
        dia_error_name_file(error, path);
    return image;
}

gboolean dia_image_is_contours(const char *path)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    return find_contour_format(path) >= 0 || list_contours(path, paths);
}

gboolean dia_image_is_series_slice(const char *path)
{
    return dia_dicom_kind_of_file(path) == DIA_DICOM_PICTURES;
}

DiaImage *dia_image_from_bytes(GBytes *bytes, const char *name, GError **error)
{
    g_autoptr(DiaSource) source = dia_source_new(bytes, name);
    return read_source(source, error);
}

gboolean dia_image_has_known_suffix(const char *path)
{
    return format_by_suffix(path) && !dia_file_has_suffix(path, ".img") &&
           !dia_file_has_suffix(path, ".img.gz");
}

GStrv dia_image_suffixes(void)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        g_string_append_printf(all, "%s%s", i && *formats[i]->suffixes ? " " : "", formats[i]->suffixes);
    return g_strsplit(all->str, " ", -1);
}
