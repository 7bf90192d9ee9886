#include "patient/walk.h"

#include "base/error.h"
#include "base/order.h"
#include "base/parallel.h"
#include "image/formats.h"
#include "io/file.h"

#include <string.h>

#define PICTURES_DEPTH 5 /* a CD has DICOM/patient/study/series */
#define PROBES 4         /* files of a folder that are opened to see whether it has pictures */

DiaWalk dia_walk_new(const char *root)
{
    return (DiaWalk){.root = g_strdup(root),
                     .names = g_ptr_array_new_with_free_func((GDestroyNotify)dia_name_free),
                     .pictures = g_ptr_array_new_with_free_func((GDestroyNotify)dia_name_free),
                     .alone = g_ptr_array_new_with_free_func(g_free),
                     .asked = g_hash_table_new(g_str_hash, g_str_equal),
                     .leads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void dia_walk_clear(DiaWalk *walk)
{
    g_free(walk->root);
    g_ptr_array_unref(walk->names);
    g_ptr_array_unref(walk->pictures);
    g_ptr_array_unref(walk->alone);
    g_hash_table_unref(walk->asked);
    g_hash_table_unref(walk->leads);
}

gsize dia_walk_skip(const DiaWalk *walk)
{
    g_autofree char *inside = g_build_filename(walk->root, "x", NULL);
    return strlen(inside) - 1;
}

const DiaName *dia_walk_ask(DiaWalk *walk, const char *path)
{
    DiaName *name = g_hash_table_lookup(walk->asked, path);
    if (name)
        return name;
    name = dia_name_new(path, dia_walk_skip(walk), g_file_test(path, G_FILE_TEST_IS_DIR));
    name->asked = TRUE;
    g_ptr_array_add(walk->names, name);
    g_hash_table_insert(walk->asked, name->file.path, name);
    g_autofree char *key = dia_name_key(name, DIA_WORD_MAYBE_PHASE);
    for (gsize length = 0; length <= strlen(key); length++)
        if (length == 0 || strchr("/", key[length]))
            g_hash_table_add(walk->leads, g_strndup(key, length));
    return name;
}

static void add_name(DiaWalk *walk, const char *path, gsize skip, gboolean folder)
{
    if (!g_hash_table_contains(walk->asked, path))
        g_ptr_array_add(walk->names, dia_name_new(path, skip, folder));
}

/* Sorted, and without hidden ones. */
static GPtrArray *list_paths(const char *folder, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    if (!entries)
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *entry; (entry = g_dir_read_name(entries));)
        if (*entry != '.')
            g_ptr_array_add(paths, g_build_filename(folder, entry, NULL));
    g_ptr_array_sort(paths, dia_compare_names);
    return paths;
}

/* Links to folders are not followed, since they may lead in circles. */
static gboolean is_own_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

static gboolean has_pictures(const char *folder, int depth)
{
    g_autoptr(GPtrArray) paths = list_paths(folder, NULL);
    for (guint i = 0; paths && i < MIN(paths->len, PROBES); i++)
        if (is_own_folder(paths->pdata[i]) ? depth > 0 && has_pictures(paths->pdata[i], depth - 1)
                                           : dia_image_is_series_slice(paths->pdata[i]))
            return TRUE;
    return FALSE;
}

static gboolean has_dicom_suffix(const char *path)
{
    return dia_file_has_suffix(path, ".dcm") || dia_file_has_suffix(path, ".dicom") ||
           dia_file_has_suffix(path, ".ima");
}

typedef struct {
    GPtrArray *paths;
    guint8 *is_picture;
} Headers;

static void read_header(gsize index, gpointer data)
{
    const Headers *headers = data;
    headers->is_picture[index] = dia_image_is_series_slice(headers->paths->pdata[index]);
}

/* Only its header tells a segmentation from the pictures about it. Returns whether there are any of those.
 * Structure sets of one heart, a file for each phase, are read by their folder. */
static gboolean add_dicom(DiaWalk *walk, const char *folder, GPtrArray *paths, gsize skip)
{
    g_autofree guint8 *is_picture = g_new0(guint8, paths->len);
    dia_parallel_for(paths->len, read_header, &(Headers){paths, is_picture});
    guint contours = 0;
    for (guint i = 0; i < paths->len; i++)
        contours += !is_picture[i] && dia_image_is_contours(paths->pdata[i]);
    gboolean phases = contours > 1 &&
                      (g_hash_table_size(walk->asked) == 0 || g_hash_table_contains(walk->asked, folder)) &&
                      dia_image_is_contours(folder);
    if (phases)
        add_name(walk, folder, skip, TRUE);
    for (guint i = 0; i < paths->len; i++)
        if (!is_picture[i] && !(phases && dia_image_is_contours(paths->pdata[i])))
            add_name(walk, paths->pdata[i], skip, FALSE);
    return paths->len > 0 && memchr(is_picture, TRUE, paths->len);
}

static gboolean may_be_frame(const char *path, gsize skip)
{
    g_autoptr(DiaName) name = dia_name_new(path, skip, FALSE);
    return name->file.phase || name->hint == DIA_WORD_MAP;
}

static gboolean is_lead(const DiaWalk *walk, const char *folder, gsize skip)
{
    g_autoptr(DiaName) name = dia_name_new(folder, skip, TRUE);
    g_autofree char *key = dia_name_key(name, DIA_WORD_MAYBE_PHASE);
    return g_hash_table_contains(walk->leads, key);
}

static gboolean add_folder(DiaWalk *walk, const char *folder, GQueue *waiting, GError **error)
{
    g_autoptr(GPtrArray) paths = list_paths(folder, error), dicom = g_ptr_array_new();
    gsize skip = dia_walk_skip(walk);
    g_autoptr(DiaName) own = dia_name_new(folder, skip, TRUE);
    gboolean whole = g_hash_table_size(walk->asked) == 0, pictures = FALSE, contours = FALSE;
    for (guint i = 0, probes = 0; paths && i < paths->len; i++) {
        char *path = paths->pdata[i];
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (is_own_folder(path) && (whole || is_lead(walk, path, skip)))
                g_queue_push_tail(waiting, g_strdup(path));
            else if (own->hint == DIA_WORD_GREY && !pictures && probes++ < PROBES)
                pictures = has_pictures(path, PICTURES_DEPTH);
        } else if (dia_file_has_suffix(path, DIA_CASE_SUFFIX)) {
            g_ptr_array_add(walk->alone, g_strdup(path));
        } else if (dia_file_has_suffix(path, ".txt")) {
            contours = contours || dia_image_is_contours(path);
        } else if (!dia_image_has_known_suffix(path) ||
                   (!whole && has_dicom_suffix(path) && !may_be_frame(path, skip))) {
            pictures = pictures || (probes++ < PROBES && dia_image_is_series_slice(path));
        } else if (has_dicom_suffix(path)) {
            g_ptr_array_add(dicom, path);
        } else {
            add_name(walk, path, skip, FALSE);
        }
    }
    if (contours)
        add_name(walk, folder, skip, TRUE);
    if (add_dicom(walk, folder, dicom, skip) || pictures)
        g_ptr_array_add(walk->pictures, g_steal_pointer(&own));
    return paths != NULL;
}

gboolean dia_walk_run(DiaWalk *walk, GError **error)
{
    GQueue waiting = G_QUEUE_INIT;
    gboolean readable = add_folder(walk, walk->root, &waiting, error);
    while (!g_queue_is_empty(&waiting) && walk->names->len <= DIA_PATIENT_MAX_FILES) {
        g_autofree char *folder = g_queue_pop_head(&waiting);
        if (!add_folder(walk, folder, &waiting, NULL))
            g_ptr_array_add(walk->alone, g_steal_pointer(&folder));
    }
    g_queue_clear_full(&waiting, g_free);
    if (walk->names->len <= DIA_PATIENT_MAX_FILES)
        return readable;
    (void)dia_fail(error, DIA_ERROR_LIMIT, _("It has more than the limit of %d files."),
                   DIA_PATIENT_MAX_FILES);
    dia_error_name_file(error, walk->root);
    return FALSE;
}
