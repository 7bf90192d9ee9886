#include "io/file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/xattr.h>

#define MAX_LINKS 40
#define ACCESS_LIST "system.posix_acl_access"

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

gboolean dia_file_fail_to_write(const char *path, int cause, GError **error)
{
    (void)dia_fail(error, DIA_ERROR_INPUT, _("The file cannot be written: %s."), g_strerror(cause));
    dia_error_name_file(error, path);
    return FALSE;
}

/* Unlike realpath(), this also follows a link to a file that is yet to be made. */
static char *follow_links(const char *path)
{
    char *target = g_strdup(path);
    for (int i = 0; i < MAX_LINKS; i++) {
        g_autofree char *link = g_file_read_link(target, NULL), *folder = g_path_get_dirname(target);
        if (!link)
            break;
        g_free(target);
        target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return target;
}

gboolean dia_file_check_writable(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        (void)dia_fail(error, DIA_ERROR_INPUT, _("This is a folder or a device, not a file."));
        dia_error_name_file(error, path);
        return FALSE;
    }
    g_autofree char *target = follow_links(path), *folder = g_path_get_dirname(target);
    return ((g_access(path, W_OK) == 0 || errno == ENOENT) && g_access(folder, W_OK) == 0) ||
           dia_file_fail_to_write(path, errno, error);
}

/* As far as we may and the file system can: FAT, for one, has none of these. */
static void copy_permissions(const char *from, const GStatBuf *old, int to)
{
    gboolean same_group = fchown(to, old->st_uid, old->st_gid) == 0 || fchown(to, -1, old->st_gid) == 0;
    char list[4096];
    gssize size = getxattr(from, ACCESS_LIST, list, sizeof list);
    if (size > 0)
        fsetxattr(to, ACCESS_LIST, list, size, 0);
    else
        fremovexattr(to, ACCESS_LIST);
    fchmod(to, old->st_mode & (same_group ? 0777 : 0707));
}

static gboolean write_all(int file, const char *data, gsize size)
{
    for (gsize done = 0; done < size;) {
        gssize written = write(file, data + done, size - done);
        if (written < 0 && errno != EINTR)
            return FALSE;
        done += MAX(written, 0);
    }
    return TRUE;
}

static gboolean give_name(int file, const char *path)
{
    g_autofree char *self = g_strdup_printf("/proc/self/fd/%d", file);
    return linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* The new file has no name until it is whole, so a kill leaves nothing behind. FAT and network drives cannot
 * do that, and there it has the hidden `draft` from the start. Returns errno, or 0. */
static int replace(const char *target, const char *folder, const char *draft, const void *data, gsize size)
{
    GStatBuf old;
    gboolean exists = g_stat(target, &old) == 0;
    int mode = exists ? 0600 : 0666, flags = O_WRONLY | O_CLOEXEC;
    int file = g_file_test("/proc/self/fd", G_FILE_TEST_IS_DIR) ? open(folder, flags | O_TMPFILE, mode) : -1;
    gboolean nameless = file >= 0;
    if (!nameless && (file = open(draft, flags | O_CREAT | O_EXCL, mode)) < 0)
        return errno;
    if (exists)
        copy_permissions(target, &old, file);
    /* Network drives report a full disk only when they are synchronised. */
    gboolean whole = write_all(file, data, size) && ((nameless && !exists) || fsync(file) == 0);
    /* A link cannot replace a file, so that takes two steps. */
    gboolean done = whole && ((nameless && give_name(file, target)) ||
                              ((!nameless || give_name(file, draft)) && g_rename(draft, target) == 0));
    int cause = done ? 0 : errno;
    close(file);
    if (!done)
        g_unlink(draft);
    return cause;
}

gboolean dia_file_write(const char *path, const void *data, gsize size, GError **error)
{
    if (!dia_file_check_writable(path, error))
        return FALSE;
    g_autofree char *target = follow_links(path), *folder = g_path_get_dirname(target);
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *draft = g_strdup_printf("%s/.diastole-%s", folder, unique);
    int cause = replace(target, folder, draft, data, size);
    return cause == 0 || dia_file_fail_to_write(path, cause, error);
}

gboolean dia_file_has_suffix(const char *path, const char *suffix)
{
    gsize length = strlen(path), suffix_length = strlen(suffix);
    return length >= suffix_length && g_ascii_strcasecmp(path + length - suffix_length, suffix) == 0;
}

gboolean dia_file_check_distinct(const char *input, const char *output, GError **error)
{
    GStatBuf in, out;
    if (!input || !output || g_stat(input, &in) != 0 || g_stat(output, &out) != 0 ||
        in.st_dev != out.st_dev || in.st_ino != out.st_ino)
        return TRUE;
    (void)dia_fail(error, DIA_ERROR_INPUT,
                   _("This file is an input, so write the output under another name."));
    dia_error_name_file(error, output);
    return FALSE;
}
