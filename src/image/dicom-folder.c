/* Which of a folder's DICOM files make up one series. */
#include "base/parallel.h"
#include "image/dicom.h"

#include <string.h>

#define MAX_FILES 50000
/* A CD has DICOM/patient/study/series, and may be in a folder of its own. */
#define FOLDER_DEPTH 6

typedef struct {
    GArray *files; /* DiaDicomFile */
    int visited;
} Scan;

/* Files from `first` up to but without `end`. */
typedef struct {
    guint first, end;
} Range;

static void file_clear(gpointer data)
{
    DiaDicomFile *file = data;
    g_free(file->path);
    g_free(file->series);
    g_free(file->instance);
    g_free(file->protocol);
    g_clear_pointer(&file->planes, g_array_unref);
    g_clear_error(&file->error);
}

static GArray *files_new(void)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(DiaDicomFile));
    g_array_set_clear_func(files, file_clear);
    return files;
}

static DiaDicomFile *file_at(const Scan *scan, guint index)
{
    return &g_array_index(scan->files, DiaDicomFile, index);
}

static char *text_or_empty(DiaDatasetItem *root, guint32 tag)
{
    char *text = dia_dataset_text(root, tag);
    return text ? text : g_strdup("");
}

static void describe_file(const DiaSource *source, DiaDicomFile *file)
{
    g_autoptr(DiaDataset) dataset = dia_dicom_parse(source, FALSE, &file->error);
    if (dataset && dia_dicom_is_segmentation(dataset))
        (void)dia_fail(&file->error, DIA_ERROR_INPUT,
                       _("This is a segmentation: open the file itself, not its folder."));
    if (file->error || !(file->planes = dia_planes_read(dataset, &file->error)))
        return;
    DiaDatasetItem *root = dia_dataset_root(dataset);
    file->series = text_or_empty(root, TAG_SERIES_UID);
    file->instance = text_or_empty(root, TAG_INSTANCE_UID);
    file->series_number = dia_dicom_number(root, TAG_SERIES_NUMBER, 0);
    file->instance_number = dia_dicom_number(root, TAG_INSTANCE_NUMBER, 0);
    g_autofree char *study = dia_dataset_text(root, TAG_STUDY_UID);
    g_autofree char *description = text_or_empty(root, TAG_SERIES_DESCRIPTION);
    GString *protocol = g_string_new(study);
    for (const char *c = description; *c; c++)
        if (!g_ascii_isdigit(*c))
            g_string_append_c(protocol, *c);
    file->protocol = g_string_free(protocol, FALSE);
}

static void read_header(gsize index, gpointer scan)
{
    DiaDicomFile *file = file_at(scan, index);
    if (file->planes || !dia_dicom_is_likely(file->path))
        return;
    g_autoptr(DiaSource) source = dia_source_open(file->path, &file->error);
    if (source) {
        describe_file(source, file);
        dia_error_name_file(&file->error, file->path);
    }
}

/* Links to folders are not followed, since they may lead in circles. */
static void list_folder(Scan *scan, const char *folder, int depth, const char *except)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir)) && scan->visited++ < MAX_FILES;) {
        if (*name == '.' || g_strcmp0(name, except) == 0)
            continue;
        DiaDicomFile file = {g_build_filename(folder, name, NULL)};
        g_array_append_val(scan->files, file);
        if (depth > 1 && !g_file_test(file.path, G_FILE_TEST_IS_SYMLINK))
            list_folder(scan, file.path, depth - 1, NULL);
    }
}

/* By protocol and then by series, so that each is one range. Files without planes come last, and of those the
 * ones with an error first. */
static int compare_files(const void *first, const void *second)
{
    const DiaDicomFile *a = first, *b = second;
    int order = !a->planes - !b->planes;
    order = order ? order : !a->error - !b->error;
    order = order ? order : g_strcmp0(a->protocol, b->protocol);
    order = order ? order : g_strcmp0(a->series, b->series);
    return order ? order : strcmp(a->path, b->path);
}

static gboolean scan_folder(Scan *scan, const char *folder, int depth, const char *except, GError **error)
{
    list_folder(scan, folder, depth, except);
    if (scan->visited > MAX_FILES)
        return dia_fail(error, DIA_ERROR_LIMIT,
                        _("The folder has more than %d files; put the series in a folder of its own."),
                        MAX_FILES);
    dia_parallel_for(scan->files->len, read_header, scan);
    g_array_sort(scan->files, compare_files);
    return TRUE;
}

static gboolean are_akin(const DiaDicomFile *a, const DiaDicomFile *b, gboolean same_series)
{
    return g_strcmp0(a->protocol, b->protocol) == 0 && (!same_series || g_strcmp0(a->series, b->series) == 0);
}

/* The files of this one's series, or of its protocol. */
static Range range_around(const Scan *scan, guint index, gboolean same_series)
{
    Range range = {index, index};
    while (range.first > 0 && are_akin(file_at(scan, range.first - 1), file_at(scan, index), same_series))
        range.first--;
    while (range.end < scan->files->len &&
           are_akin(file_at(scan, range.end), file_at(scan, index), same_series))
        range.end++;
    return range;
}

/* One that most of the planes are parallel to, by Boyer and Moore's vote. A series may begin with scouts. */
static DiaPlane usual_plane(const GArray *planes)
{
    const DiaPlane *all = (const DiaPlane *)planes->data, *usual = all;
    for (int i = 0, lead = 0; i < (int)planes->len; i++) {
        usual = lead ? usual : &all[i];
        lead += dia_planes_are_parallel(usual, &all[i]) ? 1 : -1;
    }
    return *usual;
}

/* The range's planes that are parallel to the model, or if that is NULL to most. */
static GArray *select_planes(const Scan *scan, Range range, const DiaPlane *model)
{
    GArray *planes = g_array_new(FALSE, FALSE, sizeof(DiaPlane));
    for (guint i = range.first; i < range.end; i++) {
        GArray *own = file_at(scan, i)->planes;
        for (guint picture = 0; picture < own->len; picture++)
            g_array_index(own, DiaPlane, picture).file = i;
        g_array_append_vals(planes, own->data, own->len);
    }
    DiaPlane chosen = model ? *model : usual_plane(planes), *all = (DiaPlane *)planes->data;
    guint kept = 0;
    for (guint i = 0; i < planes->len; i++)
        if (dia_planes_are_parallel(&chosen, &all[i]))
            all[kept++] = all[i];
    return g_array_set_size(planes, kept);
}

/* Some scanners give each slice of a cine stack a series of its own. Those make a stack with their protocol.
 */
static gboolean is_one_slice(const GArray *planes)
{
    const DiaPlane *all = (const DiaPlane *)planes->data;
    for (guint i = 1; i < planes->len; i++)
        if (dia_vec3_length(dia_vec3_sub(all[i].position_mm, all->position_mm)) > 0.1)
            return FALSE;
    return TRUE;
}

DiaImage *dia_dicom_read_series(const DiaSource *source, GError **error)
{
    g_autoptr(GArray) files = files_new();
    Scan scan = {g_array_append_vals(files, &(DiaDicomFile){g_strdup(source->name)}, 1)};
    describe_file(source, file_at(&scan, 0));
    const GArray *own = file_at(&scan, 0)->planes;
    if (!own) {
        g_propagate_error(error, g_steal_pointer(&file_at(&scan, 0)->error));
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(source->name), *name = g_path_get_basename(source->name);
    if (source->on_disk && !scan_folder(&scan, folder, 1, name, error))
        return NULL;
    guint index = 0;
    while (file_at(&scan, index)->planes != own)
        index++;
    DiaPlane model = usual_plane(own);
    g_autoptr(GArray) series = select_planes(&scan, range_around(&scan, index, TRUE), &model);
    g_autoptr(GArray) planes = is_one_slice(series)
                                   ? select_planes(&scan, range_around(&scan, index, FALSE), &model)
                                   : g_array_ref(series);
    return dia_dicom_read_stack(file_at(&scan, 0), planes, source, error);
}

static void keep_larger(GArray **largest, GArray *planes)
{
    if (*largest && planes->len <= (*largest)->len)
        return;
    g_clear_pointer(largest, g_array_unref);
    *largest = g_array_ref(planes);
}

DiaImage *dia_dicom_read_folder(const char *path, GError **error)
{
    g_autoptr(GArray) files = files_new(), largest = NULL;
    Scan scan = {files};
    if (!scan_folder(&scan, path, FOLDER_DEPTH, NULL, error))
        return NULL;
    for (Range series = {0}, protocol = {0}; series.end < files->len && file_at(&scan, series.end)->planes;) {
        series = range_around(&scan, series.end, TRUE);
        g_autoptr(GArray) planes = select_planes(&scan, series, NULL);
        keep_larger(&largest, planes);
        if (series.first >= protocol.end && is_one_slice(planes)) {
            protocol = range_around(&scan, series.first, FALSE);
            g_autoptr(GArray) stack = select_planes(&scan, protocol, NULL);
            keep_larger(&largest, stack);
        }
    }
    if (largest)
        return dia_dicom_read_stack(file_at(&scan, 0), largest, NULL, error);
    if (files->len == 0 || !file_at(&scan, 0)->error)
        return dia_fail_null(error, DIA_ERROR_INPUT, _("This is a folder, and it holds no DICOM series."));
    g_propagate_error(error, g_steal_pointer(&file_at(&scan, 0)->error));
    return NULL;
}
