/* Whole files, in and out. Errors name the file. */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

/* Refuses what is missing, unreadable, a folder, empty or larger than the limit. A NUL follows the bytes. */
GBytes *dia_file_read(const char *path, gsize limit_bytes, GError **error);

/* Copies as much of a file's start as fits, and returns how much that was: 0 for what is no readable file. */
gsize dia_file_peek(const char *path, guint8 *start, gsize size);

/* Replaces the file in one step: after a kill, a crash or a full disk, the old contents are whole. Its
 * permissions stay, and so do symbolic links to it. */
gboolean dia_file_write(const char *path, const void *data, gsize size, GError **error);

/* Refuses what dia_file_write() would: a folder, a read-only file, or a place that is missing or closed to
 * us. So a long job learns at the start that its result has nowhere to go. */
gboolean dia_file_check_writable(const char *path, GError **error);

/* Opens the checkpoint of a long job that will write `path`, to add to it. While it is open, a second job is
 * refused. */
FILE *dia_file_open_checkpoint(const char *checkpoint, const char *path, GError **error);

/* Sets the error from this value of errno, and is FALSE. */
gboolean dia_file_fail_to_write(const char *path, int cause, GError **error);

/* Whatever the letter case. The suffix is lower case, with its dot. */
gboolean dia_file_has_suffix(const char *path, const char *suffix);

/* Refuses an output that is the same file as the input, which may be NULL. */
gboolean dia_file_check_distinct(const char *input, const char *output, GError **error);
