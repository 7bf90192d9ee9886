/* Every file that reading a path opens. */
#include "patient/files.h"

#include "base/order.h"
#include "io/file.h"

#include <string.h>

#define HEADER_LIMIT_BYTES (1 << 20)

/* In any letter case, as the readers look for them. */
static void add_with_prefix(GPtrArray *paths, const char *folder, const char *prefix)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    guint first = paths->len;
    for (const char *entry; entries && (entry = g_dir_read_name(entries));)
        if (*entry != '.' && g_ascii_strncasecmp(entry, prefix, strlen(prefix)) == 0)
            g_ptr_array_add(paths, g_build_filename(folder, entry, NULL));
    qsort(paths->pdata + first, paths->len - first, sizeof(char *), dia_compare_names);
}

/* The name may be that of a numbered run, such as "slice%03d.raw 1 10 1". */
static void add_data_file(GPtrArray *paths, const char *header, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(header), *path = g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_ptr_array_add(paths, g_steal_pointer(&path));
        return;
    }
    g_autofree char *own_folder = g_path_get_dirname(path), *prefix = g_path_get_basename(path);
    add_with_prefix(paths, own_folder, g_strdelimit(prefix, "%", '\0'));
}

/* NRRD and MetaImage name them in one field, or after it with one on each line. */
static void add_named_in(GPtrArray *paths, const char *header)
{
    g_autoptr(GBytes) bytes = dia_file_read(header, HEADER_LIMIT_BYTES, NULL);
    g_autoptr(GRegex) field = g_regex_new("^(?:ElementDataFile|data ?file) *[=:] *(.*\\S)([^\\0]*)",
                                          G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!bytes || !g_regex_match(field, g_bytes_get_data(bytes, NULL), 0, &match))
        return;
    g_autofree char *value = g_match_info_fetch(match, 1), *rest = g_match_info_fetch(match, 2);
    gboolean listed = g_str_equal(value, "LIST") || g_str_has_prefix(value, "LIST ");
    g_auto(GStrv) names = g_strsplit(listed ? rest : value, "\n", -1);
    for (char **name = names; *name; name++)
        if (*g_strstrip(*name) && !g_str_equal(*name, "LOCAL"))
            add_data_file(paths, header, *name);
}

/* The other file of a NIfTI pair, which may be compressed or not. */
static void add_partner(GPtrArray *paths, const char *path, const char *suffix)
{
    g_autofree char *name = g_path_get_basename(path);
    gsize stem = strlen(name) - strlen(suffix) - (dia_file_has_suffix(name, ".gz") ? strlen(".gz") : 0);
    g_autofree char *partner = g_strdup_printf("%.*s%s", (int)stem, name, suffix);
    add_data_file(paths, path, partner);
}

void dia_patient_add_sources(GPtrArray *paths, const char *path)
{
    g_ptr_array_add(paths, g_strdup(path));
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        add_with_prefix(paths, path, "");
    } else if (dia_file_has_suffix(path, ".hdr") || dia_file_has_suffix(path, ".hdr.gz")) {
        add_partner(paths, path, ".img");
    } else if (dia_file_has_suffix(path, ".img") || dia_file_has_suffix(path, ".img.gz")) {
        add_partner(paths, path, ".hdr");
    } else if (dia_file_has_suffix(path, ".mhd") || dia_file_has_suffix(path, ".mha") ||
               dia_file_has_suffix(path, ".nhdr") || dia_file_has_suffix(path, ".nrrd")) {
        add_named_in(paths, path);
    }
}
