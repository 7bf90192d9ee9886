#include "study/reproduce-parts.h"

#include "base/i18n.h"

#include <stdatomic.h>

char *dia_study_path(const DiaStudy *study, const char *name, const char *suffix)
{
    g_autofree char *lower = g_ascii_strdown(name, -1), *file = g_strconcat(lower, ".", suffix, NULL);
    return g_build_filename(study->settings->folder, file, NULL);
}

void dia_study_add_figure(DiaStudy *study, const char *name, DiaFigure *figure)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    json_array_append_new(study->figures, json_sprintf("%s.pdf", lower));
    g_ptr_array_add(study->drawings, figure);
}

typedef struct {
    const DiaStudy *study;
    GError **errors; /* one for each figure */
} Saving;

static void save_figure(gsize index, gpointer data)
{
    const Saving *saving = data;
    const DiaStudy *study = saving->study;
    const char *file = json_string_value(json_array_get(study->figures, index));
    g_autofree char *name = g_strndup(file, strlen(file) - strlen(".pdf"));
    g_autofree char *pdf = dia_study_path(study, name, "pdf"), *png = dia_study_path(study, name, "png");
    if (dia_figure_save(study->drawings->pdata[index], pdf, &saving->errors[index]))
        dia_figure_save(study->drawings->pdata[index], png, &saving->errors[index]);
}

gboolean dia_study_save_figures(DiaStudy *study, GError **error)
{
    guint count = study->drawings->len;
    g_autofree GError **errors = g_new0(GError *, count);
    gboolean saved = dia_study_for_each(study, _("Drawing the figures"), count, save_figure,
                                        &(Saving){study, errors}, error);
    for (guint i = 0; i < count; i++) {
        if (errors[i]) {
            g_propagate_error(saved ? error : NULL, errors[i]);
            saved = FALSE;
        }
    }
    return saved;
}

typedef struct {
    DiaProgress *progress;
    const char *stage;
    gsize count;
    DiaLoopBody body;
    gpointer data;
    atomic_size_t done;
} Loop;

static void run_one(gsize index, gpointer data)
{
    Loop *loop = data;
    dia_progress_report(loop->progress, loop->stage, (double)loop->done / loop->count);
    if (!dia_progress_cancelled(loop->progress, NULL))
        loop->body(index, loop->data);
    loop->done++;
}

gboolean dia_study_for_each(DiaStudy *study, const char *stage, gsize count, DiaLoopBody body, gpointer data,
                            GError **error)
{
    dia_parallel_for(count, run_one, &(Loop){study->progress, stage, count, body, data});
    return !dia_progress_cancelled(study->progress, error);
}
