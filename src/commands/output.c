/* What a command's output may replace: an earlier one of its kind, and nothing else. */
#include "commands/call.h"

#include "image/formats.h"
#include "io/file.h"

#include <string.h>

#define HEAD_BYTES 16384

/* Empty for a file that is missing. */
static GString *read_head(const char *path, gboolean unpack)
{
    GString *head = g_string_set_size(g_string_new(NULL), HEAD_BYTES);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInputStream) packed =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_file_read(file, NULL, NULL) : NULL;
    g_autoptr(GZlibDecompressor) gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    gsize size = 0;
    if (packed) {
        g_autoptr(GInputStream) stream =
            unpack ? g_converter_input_stream_new(G_INPUT_STREAM(packed), G_CONVERTER(gzip))
                   : g_object_ref(G_INPUT_STREAM(packed));
        g_input_stream_read_all(stream, head->str, HEAD_BYTES, &size, NULL, NULL);
    }
    return g_string_truncate(head, size);
}

/* Our meshes and masks say so in their headers. The word alone would not do: it is also a phase of the beat.
 */
static gboolean is_ours(const GString *head)
{
    g_autoptr(GRegex) mark = g_regex_new("Diastole('s model| \\d+\\.\\d+\\.\\d\\S*;)", G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(mark, head->str, (gssize)head->len, 0, 0, NULL, NULL);
}

static gboolean has_scan_suffix(const char *path)
{
    return dia_image_has_known_suffix(path) || dia_file_has_suffix(path, ".img") ||
           dia_file_has_suffix(path, ".img.gz") || dia_file_has_suffix(path, ".raw");
}

/* For a file whose name does not tell. Our tables start with a remark, or with names and commas. */
static gboolean holds_kind(const GString *head, const char *suffix)
{
    const char *text = head->str + strspn(head->str, " \r\n");
    if (strlen(head->str) < head->len)
        return FALSE;
    if (g_str_equal(suffix, ".json"))
        return *text == '{';
    return g_str_has_prefix(text, "# Diastole") ||
           g_regex_match_simple("^[\\w\" ]+(,[^,\\n]*)+\\n[^\\n]*,", text, G_REGEX_RAW, 0);
}

static const char *objection(const char *out, const char *suffix)
{
    g_autoptr(GString) head = read_head(out, FALSE);
    if (has_scan_suffix(out) && suffix)
        return _("This is the name of a scan or a mesh; choose another for the output.");
    if (head->len == 0)
        return NULL;
    if (has_scan_suffix(out)) {
        g_autoptr(GString) unpacked = read_head(out, TRUE);
        g_autoptr(DiaImage) scan = is_ours(head) || is_ours(unpacked) ? NULL : dia_image_read(out, NULL);
        return scan ? _("This is a scan or a mesh that Diastole did not write, so it is not replaced; choose "
                        "another name.")
                    : NULL;
    }
    return !suffix || dia_file_has_suffix(out, suffix) || holds_kind(head, suffix)
               ? NULL
               : _("This is another kind of file, so it is not replaced; choose another name.");
}

gboolean dia_output_check(const char *out, const char *suffix, const char *const *inputs, guint count,
                          GError **error)
{
    if (!out || !*out)
        return dia_fail(error, DIA_ERROR_USAGE, _("Name the file to write with --out."));
    for (guint i = 0; i < count; i++)
        if (!dia_file_check_distinct(inputs[i], out, error))
            return FALSE;
    const char *reason = objection(out, suffix);
    if (!reason)
        return dia_file_check_writable(out, error);
    g_set_error_literal(error, DIA_ERROR, DIA_ERROR_INPUT, reason);
    dia_error_name_file(error, out);
    return FALSE;
}
