#include "app/opening.h"

#include "base/i18n.h"
#include "case/case-file.h"
#include "image/resample.h"
#include "io/file.h"

static void unref_heart(gpointer heart)
{
    if (heart)
        dia_case_unref(heart);
}

DiaOpening *dia_opening_new(const char *const *paths)
{
    DiaOpening *opening = g_new(DiaOpening, 1);
    *opening = (DiaOpening){g_ptr_array_new_with_free_func(g_free),
                            g_ptr_array_new_with_free_func(unref_heart), g_string_new("")};
    for (; *paths; paths++)
        g_ptr_array_add(opening->paths, g_strdup(*paths));
    return opening;
}

void dia_opening_free(DiaOpening *opening)
{
    g_ptr_array_unref(opening->paths);
    g_ptr_array_unref(opening->hearts);
    g_string_free(opening->failures, TRUE);
    g_free(opening);
}

gboolean dia_opening_is_table(const char *path)
{
    return dia_file_has_suffix(path, ".csv") || dia_file_has_suffix(path, ".tsv") ||
           dia_file_has_suffix(path, ".txt");
}

gboolean dia_opening_is_grey(const DiaCase *heart)
{
    return heart->inputs.segmentation && dia_image_is_grey(heart->inputs.segmentation);
}

void dia_opening_note_failure(DiaOpening *opening, const GError *error)
{
    g_string_append_printf(opening->failures, "%s%s", opening->failures->len ? "\n" : "", error->message);
}

static const DiaInputs *inputs_at(const DiaOpening *opening, guint place)
{
    return &((const DiaCase *)opening->hearts->pdata[place])->inputs;
}

/* Counts the grey images, or the others, and gives the places of the first two. */
static int find_images(const DiaOpening *opening, gboolean grey, guint places[2])
{
    int count = 0;
    for (guint i = 0; i < opening->hearts->len; i++)
        if (opening->hearts->pdata[i] && dia_opening_is_grey(opening->hearts->pdata[i]) == grey &&
            count++ < 2)
            places[count - 1] = i;
    return count;
}

static void join(DiaOpening *opening, guint kept, guint part, const DiaInputs *inputs)
{
    g_autoptr(DiaCase) alone = opening->hearts->pdata[kept];
    opening->hearts->pdata[kept] = dia_case_edit(alone, inputs);
    g_ptr_array_remove_index(opening->hearts, part);
    g_ptr_array_remove_index(opening->paths, part);
}

static gboolean shows_ventricle(const DiaImage *image)
{
    g_autoptr(DiaVentricle) ventricle = dia_ventricle_find(image, NULL, NULL);
    return ventricle != NULL;
}

/* A cavity is a map of one label that shows no ventricle alone, but does with its wall. */
static void join_cavity_and_wall(DiaOpening *opening)
{
    guint maps[2];
    if (find_images(opening, FALSE, maps) != 2)
        return;
    for (int inner = 0; inner < 2; inner++) {
        const DiaImage *cavity = inputs_at(opening, maps[inner])->segmentation;
        DiaInputs inputs = *inputs_at(opening, maps[!inner]);
        if (cavity->label_count != 2 || inputs.segmentation->label_count != 2 || shows_ventricle(cavity))
            continue;
        g_autoptr(DiaImage) both = dia_image_combine(cavity, inputs.segmentation, NULL);
        if (both && shows_ventricle(both)) {
            inputs.segmentation = both;
            join(opening, maps[!inner], maps[inner], &inputs);
            return;
        }
    }
}

static void join_grey(DiaOpening *opening)
{
    guint maps[2], greys[2];
    if (find_images(opening, FALSE, maps) != 1 || find_images(opening, TRUE, greys) != 1)
        return;
    DiaInputs inputs = *inputs_at(opening, maps[0]);
    inputs.grey = inputs_at(opening, greys[0])->segmentation;
    join(opening, maps[0], greys[0], &inputs);
}

gpointer dia_opening_read(gpointer input, DiaProgress *progress, GError **error)
{
    DiaOpening *opening = input;
    gboolean any_saved = FALSE; /* to add to a saved case is to change it, which the window does */
    for (guint i = 0; i < opening->paths->len && !dia_progress_cancelled(progress, error); i++) {
        const char *path = opening->paths->pdata[i];
        dia_progress_report(progress, _("Reading"), (double)i / opening->paths->len);
        g_autoptr(GError) failure = NULL;
        g_ptr_array_add(opening->hearts, dia_opening_is_table(path) ? NULL : dia_case_open(path, &failure));
        if (failure)
            dia_opening_note_failure(opening, failure);
        any_saved |= dia_file_has_suffix(path, DIA_CASE_SUFFIX);
    }
    if (!any_saved && opening->failures->len == 0) {
        join_cavity_and_wall(opening);
        join_grey(opening);
    }
    return NULL;
}
