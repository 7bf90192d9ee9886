#include "app/opening.h"

#include "base/error.h"
#include "case/open.h"
#include "image/formats.h"

#define MAX_PATIENTS_AT_ONCE 8

static void clear_opened(gpointer data)
{
    DiaOpened *opened = data;
    g_free(opened->path);
    g_free(opened->name);
    g_free(opened->study);
    g_clear_pointer(&opened->heart, dia_case_unref);
}

DiaOpening *dia_opening_new(const char *const *paths)
{
    DiaOpening *opening = g_new(DiaOpening, 1);
    *opening = (DiaOpening){.given = g_strdupv((char **)paths),
                            .opened = g_array_new(FALSE, FALSE, sizeof(DiaOpened)),
                            .failures = g_string_new("")};
    g_array_set_clear_func(opening->opened, clear_opened);
    return opening;
}

void dia_opening_free(DiaOpening *opening)
{
    g_strfreev(opening->given);
    g_array_unref(opening->opened);
    g_string_free(opening->failures, TRUE);
    g_free(opening);
}

gboolean dia_opening_is_table(const char *path)
{
    return dia_file_has_suffix(path, ".csv") || dia_file_has_suffix(path, ".tsv") ||
           (dia_file_has_suffix(path, ".txt") && !dia_image_is_contours(path));
}

gboolean dia_opening_is_grey(const DiaCase *heart)
{
    return heart->inputs.segmentation && dia_image_is_grey(heart->inputs.segmentation);
}

void dia_opening_note(DiaOpening *opening, const char *sentence)
{
    g_string_append_printf(opening->failures, "%s%s", opening->failures->len ? "\n" : "", sentence);
}

static void add(DiaOpening *opening, const char *path, const char *name, const char *study, DiaCase *heart)
{
    DiaOpened opened = {.path = g_strdup(path),
                        .name = g_filename_display_basename(name),
                        .study = g_strdup(study),
                        .heart = heart};
    g_array_append_val(opening->opened, opened);
}

static void read_patient(DiaOpening *opening, const DiaPatientFiles *files)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    add(opening, dia_patient_path(files), files->name, files->dicom,
        dia_case_read(files, TRUE, remarks, &failure));
    if (failure)
        dia_opening_note(opening, failure->message);
    for (guint i = 0; i < remarks->len; i++)
        dia_opening_note(opening, remarks->pdata[i]);
}

/* One file brings the rest of its patient along; several are all that is wanted. */
static GPtrArray *find_patients(DiaOpening *opening, const GPtrArray *images)
{
    if (images->len > 1)
        return dia_patients_among((const char *const *)images->pdata);
    GPtrArray *patients = g_ptr_array_new_with_free_func((GDestroyNotify)dia_patient_files_free);
    g_autoptr(GError) failure = NULL;
    DiaPatientFiles *files = images->len ? dia_patient_find(images->pdata[0], &failure) : NULL;
    opening->is_cohort = !opening->given[1] && g_error_matches(failure, DIA_ERROR, DIA_ERROR_LIMIT);
    if (files)
        g_ptr_array_add(patients, files);
    else if (failure && !opening->is_cohort)
        dia_opening_note(opening, failure->message);
    return patients;
}

gpointer dia_opening_read(gpointer input, DiaProgress *progress, GError **error)
{
    DiaOpening *opening = input;
    g_autoptr(GPtrArray) images = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (char **path = opening->given; *path; path++) {
        if (dia_opening_is_table(*path))
            add(opening, *path, *path, NULL, NULL);
        else
            g_ptr_array_add(images, *path);
    }
    dia_progress_report(progress, _("Reading"), 0);
    g_autoptr(GPtrArray) patients = find_patients(opening, images);
    if (patients->len > MAX_PATIENTS_AT_ONCE) {
        dia_opening_note(
            opening,
            _("These are too many patients to open at once. Drop their folder for a table of them all."));
        return NULL;
    }
    for (guint i = 0; i < patients->len && !dia_progress_cancelled(progress, error); i++) {
        dia_progress_report(progress, _("Reading"), (double)i / patients->len);
        read_patient(opening, patients->pdata[i]);
    }
    return NULL;
}
