#include "io/file.h"

#include "base/error.h"
#include "base/system.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

static GBytes *read_checked(const char *path, gsize limit_bytes, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return dia_fail_null(error, DIA_ERROR_INPUT, _("The file cannot be opened: %s."), g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return dia_fail_null(error, DIA_ERROR_INPUT, _("This is a folder or a device, not a file."));
    if (status.st_size == 0)
        return dia_fail_null(error, DIA_ERROR_INPUT, _("The file is empty."));
    if ((gsize)status.st_size > limit_bytes) {
        g_autofree char *limit = g_format_size_full(limit_bytes, G_FORMAT_SIZE_IEC_UNITS);
        return dia_fail_null(error, DIA_ERROR_LIMIT, _("The file is larger than the limit of %s."), limit);
    }
    char *contents = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &contents, &size, error) ? g_bytes_new_take(contents, size) : NULL;
}

GBytes *dia_file_read(const char *path, gsize limit_bytes, GError **error)
{
    GBytes *bytes = read_checked(path, limit_bytes, error);
    if (!bytes)
        dia_error_name_file(error, path);
    return bytes;
}

gsize dia_file_peek(const char *path, guint8 *start, gsize size)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_fopen(path, "rb") : NULL;
    if (!file)
        return 0;
    size = fread(start, 1, size, file);
    fclose(file);
    return size;
}

gboolean dia_file_fail_to_write(const char *path, int cause, GError **error)
{
    (void)dia_fail(error, DIA_ERROR_INPUT, _("The file cannot be written: %s."), g_strerror(cause));
    dia_error_name_file(error, path);
    return FALSE;
}

FILE *dia_file_open_checkpoint(const char *checkpoint, const char *path, GError **error)
{
    FILE *file = dia_system_open_locked(checkpoint);
    if (file)
        return file;
    if (errno != EWOULDBLOCK) {
        dia_file_fail_to_write(path, errno, error);
        return NULL;
    }
    g_autofree char *name = g_filename_display_name(path);
    return dia_fail_null(error, DIA_ERROR_INPUT, _("Another run is writing “%s”: give each its own file."),
                         name);
}

gboolean dia_file_check_writable(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        (void)dia_fail(error, DIA_ERROR_INPUT, _("This is a folder or a device, not a file."));
        dia_error_name_file(error, path);
        return FALSE;
    }
    g_autofree char *target = dia_system_file_to_replace(path), *folder = g_path_get_dirname(target);
    return ((g_access(path, W_OK) == 0 || errno == ENOENT) && g_access(folder, W_OK) == 0) ||
           dia_file_fail_to_write(path, errno, error);
}

gboolean dia_file_write(const char *path, const void *data, gsize size, GError **error)
{
    if (!dia_file_check_writable(path, error))
        return FALSE;
    int cause = dia_system_replace_file(path, data, size);
    return cause == 0 || dia_file_fail_to_write(path, cause, error);
}

gboolean dia_file_has_suffix(const char *path, const char *suffix)
{
    gsize length = strlen(path), suffix_length = strlen(suffix);
    return length >= suffix_length && g_ascii_strcasecmp(path + length - suffix_length, suffix) == 0;
}

/* The same through any link or spelling. NULL where there is no such file. */
static char *identity_of(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
    return info ? g_strdup(g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

gboolean dia_file_check_distinct(const char *input, const char *output, GError **error)
{
    if (!input || !output || !g_file_test(output, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autofree char *in = identity_of(input), *out = identity_of(output);
    if (!in || g_strcmp0(in, out) != 0)
        return TRUE;
    (void)dia_fail(error, DIA_ERROR_INPUT,
                   _("This file is an input, so write the output under another name."));
    dia_error_name_file(error, output);
    return FALSE;
}
