/* The libFuzzer target for every reader. The suffix of the program's own name chooses which: reader.nii. */
#include "image/formats.h"
#include "image/resample.h"
#include "io/table.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *input_path;

/* Each input goes into a folder beside the program, with data files for detached headers to name. */
int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    const char *program = (*argv)[0];
    g_autofree char *folder = g_strconcat(program, ".input", NULL);
    g_mkdir_with_parents(folder, 0700);
    input_path = g_strconcat(folder, "/input", strrchr(program, '.'), NULL);
    for (int i = 0; i < 3; i++) {
        g_autofree char *path = g_strdup_printf("%s/%d.raw", folder, i);
        g_file_set_contents(path, (const char[64]){1, 2, 2}, 64, NULL);
    }
    return 0;
}

/* Whatever is read must also survive a saved case. */
static void check_round_trip(const DiaImage *image)
{
    g_autoptr(GBytes) bytes = dia_image_to_bytes(image);
    g_autoptr(GError) error = NULL;
    g_autoptr(DiaImage) again = dia_image_from_bytes(bytes, "saved.nrrd", &error);
    g_assert_no_error(error);
    g_assert_cmpmem(again->grid.size, sizeof again->grid.size, image->grid.size, sizeof image->grid.size);
    g_assert_cmpint(again->frames, ==, image->frames);
    g_assert_cmpint(again->label_count, ==, image->label_count);
    for (int label = 1; label < image->label_count; label++) {
        g_assert_cmpint(again->labels[label].value, ==, image->labels[label].value);
        g_assert_cmpuint(again->counts[0][label], ==, image->counts[0][label]);
    }
}

static gboolean read_image(const char *path, GError **error)
{
    g_autoptr(DiaImage) image = dia_image_read(path, error);
    if (!image)
        return FALSE;
    g_assert_cmpfloat(dia_grid_voxel_ml(&image->grid), >, 0);
    if (!image->mesh) {
        g_autoptr(DiaImage) filled = dia_image_fill_missing_slices(image);
        check_round_trip(filled);
    }
    return TRUE;
}

static gboolean read_table(const char *path, GError **error)
{
    g_autoptr(DiaTable) table = dia_table_read(path, DIA_NAMES("pressure", "volume"), error);
    for (gsize row = 0; table && row < dia_table_rows(table); row++)
        for (int column = 0; column < dia_table_columns(table); column++)
            if (!dia_table_number(table, row, column, &(double){0}, error))
                return FALSE;
    return table != NULL;
}

/* Any other suffix is an image's. */
static const struct {
    const char *suffix;
    gboolean (*read)(const char *path, GError **error);
} readers[] = {
    {".csv", read_table},
    {"", read_image},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* GLib 2.74 would leave the end of a longer, earlier input in place. */
    g_unlink(input_path);
    g_file_set_contents_full(input_path, size ? (const char *)data : "", size, G_FILE_SET_CONTENTS_NONE, 0600,
                             NULL);
    gsize i = 0;
    while (!g_str_has_suffix(input_path, readers[i].suffix))
        i++;
    g_autoptr(GError) error = NULL;
    gboolean read = readers[i].read(input_path, &error);
    g_assert_true(read ? !error : error && g_utf8_validate(error->message, -1, NULL));
    return 0;
}
