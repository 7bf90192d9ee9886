#include "image/source.h"

#include "base/system.h"
#include "image/build.h"
#include "image/reader.h"
#include "io/file.h"

#include <glib/gstdio.h>
#include <string.h>

/* Larger files are mapped, so that they never take memory all at once. */
#define COPY_LIMIT_BYTES (8 << 20)
#define RELEASE_BYTES (4 << 20)

DiaSource *dia_source_new(GBytes *bytes, const char *name)
{
    DiaSource *source = g_rc_box_new0(DiaSource);
    source->name = g_strdup(name);
    source->bytes = g_bytes_ref(bytes);
    source->size = g_bytes_get_size(bytes);
    source->data = source->size ? g_bytes_get_data(bytes, NULL) : (const guint8 *)"";
    return source;
}

static GBytes *map_file(const char *path, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (!file)
        dia_error_name_file(error, path);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

DiaSource *dia_source_open(const char *path, GError **error)
{
    GStatBuf status;
    gboolean large =
        g_stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > COPY_LIMIT_BYTES;
    g_autoptr(GBytes) bytes = large ? map_file(path, error) : dia_file_read(path, COPY_LIMIT_BYTES, error);
    if (!bytes)
        return NULL;
    DiaSource *source = dia_source_new(bytes, path);
    source->on_disk = TRUE;
    source->mapped = large;
    return source;
}

DiaSource *dia_source_ref(const DiaSource *source)
{
    return g_rc_box_acquire((DiaSource *)source);
}

static void source_clear(gpointer data)
{
    DiaSource *source = data;
    g_free(source->name);
    g_bytes_unref(source->bytes);
}

void dia_source_unref(DiaSource *source)
{
    g_rc_box_release_full(source, source_clear);
}

DiaText dia_source_text(const DiaSource *source)
{
    gsize mark = source->size >= 3 && memcmp(source->data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return dia_text(source->data + mark, source->size - mark);
}

void dia_source_release(const DiaSource *source, gsize passed, gsize *released)
{
    passed -= passed % RELEASE_BYTES;
    if (source->mapped && passed > *released)
        dia_system_release_pages(source->data + *released, passed - *released);
    *released = passed;
}

static gboolean is_under(const char *path, const char *folder)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFile) parent = g_file_new_for_path(folder);
    return g_file_has_prefix(file, parent);
}

static char *find_folder(const DiaSource *header, GError **error)
{
    g_autofree char *real = header->on_disk ? dia_system_real_path(header->name) : NULL;
    return real ? g_path_get_dirname(real)
                : dia_fail_null(error, DIA_ERROR_INPUT,
                                _("This is only a header, and its data file is not at hand."));
}

static DiaSource *open_in(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(name, folder);
    g_autofree char *real = is_under(path, folder) ? dia_system_real_path(path) : NULL;
    if (!is_under(real ? real : path, folder))
        return dia_fail_null(
            error, DIA_ERROR_INPUT,
            _("The header names a data file outside its own folder, which is not read; put the "
              "two side by side."));
    return dia_source_open(path, error);
}

/* The name as the folder spells it, or NULL. On Windows and on CDs, letter case makes no difference. */
static char *find_spelling(const char *folder, const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, folder);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_strdup(name);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *entry; dir && (entry = g_dir_read_name(dir));)
        if (g_ascii_strcasecmp(entry, name) == 0)
            return g_strdup(entry);
    return NULL;
}

DiaSource *dia_source_open_beside(const DiaSource *header, const char *const *names, GError **error)
{
    g_autofree char *folder = find_folder(header, error), *found = NULL;
    for (const char *const *name = names; folder && *name && !found; name++)
        found = find_spelling(folder, *name);
    return folder ? open_in(folder, found ? found : names[0], error) : NULL;
}

static gboolean add_beside(const DiaSource *header, const char *name, GPtrArray *sources, GError **error)
{
    if (sources->len == DIA_IMAGE_MAX_SIDE)
        return dia_fail_data_files(error);
    /* Searching the folder for each file of a long list would take time that grows with its square. */
    g_autofree char *folder = find_folder(header, error);
    DiaSource *source = !folder        ? NULL
                        : sources->len ? open_in(folder, name, error)
                                       : dia_source_open_beside(header, (const char *[]){name, NULL}, error);
    if (source)
        g_ptr_array_add(sources, source);
    return source != NULL;
}

static gboolean add_line(const DiaSource *header, DiaText line, GPtrArray *sources, GError **error)
{
    g_autofree char *name = dia_text_dup(line);
    g_autofree char *pattern = dia_text_dup(dia_text_word(&line));
    g_autofree char *range = dia_text_dup(line);
    double first_last_step[3];
    if (dia_text_numbers(range, first_last_step, 3) < 3 ||
        !g_regex_match_simple("^[^%]*%0?[0-9]?d[^%]*$", pattern, G_REGEX_RAW, 0))
        return !*name || add_beside(header, name, sources, error);
    double first = first_last_step[0], last = first_last_step[1], step = first_last_step[2];
    if (!(fabs(first) < G_MAXINT && fabs(last) < G_MAXINT && fabs(step) >= 1 && fabs(step) < G_MAXINT))
        return dia_fail_data_files(error);
    for (int i = 0; i <= (last - first) / step; i++) {
        g_autofree char *numbered = g_strdup_printf(pattern, (int)(first + i * step));
        if (!add_beside(header, numbered, sources, error))
            return FALSE;
    }
    return TRUE;
}

gboolean dia_source_open_named(const DiaSource *header, DiaText names, GPtrArray *sources, GError **error)
{
    for (DiaText line; dia_text_line(&names, &line);)
        if (!add_line(header, line, sources, error))
            return FALSE;
    return TRUE;
}
