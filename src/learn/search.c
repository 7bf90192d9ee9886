#include "learn/search.h"

#include "base/error.h"
#include "base/parallel.h"
#include "learn/score.h"

#include <math.h>
#include <stdatomic.h>

/* An error this close to the least, beyond its standard error, has stopped falling. */
#define PLATEAU 0.03
#define LEAST_EPOCHS 20

typedef struct {
    DiaAccuracy scores[DIA_MAX_VARIABLES];
    GError *error;
} Fold;

typedef struct {
    const DiaTask *task;
    const DiaArchitecture *architecture;
    const DiaSchedule *schedule;
    int count;
    DiaProgress *progress;
    const char *stage;
    double done_before, share; /* of the stage */
    Fold *folds;
    atomic_long epochs;
} Folding;

static void run_fold(gsize index, gpointer data)
{
    Folding *job = data;
    const DiaModel *coding = job->task->coding;
    Fold *fold = &job->folds[index];
    gsize rows = job->task->examples.count, first = rows * index / job->count,
          end = rows * (index + 1) / job->count;
    guint64 seed = coding->seed + 1 + index;
    g_autoptr(DiaNetwork) network =
        dia_network_new(coding->input_count, job->architecture, coding->output_count, seed);
    g_autoptr(DiaTrainer) trainer =
        dia_trainer_new(network, &job->task->examples, first, end, job->schedule, seed);
    for (int epoch = 0; epoch < job->schedule->epochs; epoch++) {
        double loss, done = (double)job->epochs++ / job->schedule->epochs / job->count;
        dia_progress_report(job->progress, job->stage, job->done_before + job->share * done);
        if (dia_progress_cancelled(job->progress, &fold->error) ||
            !dia_trainer_epoch(trainer, &loss, &fold->error))
            return;
    }

    g_autofree guint32 *held = g_new(guint32, end - first);
    for (gsize row = first; row < end; row++)
        held[row - first] = row;
    g_autoptr(DiaDataset) unseen =
        dia_dataset_select(job->task->rows, job->task->rows->names, held, end - first);
    g_autoptr(DiaModel) model = dia_model_with_network(coding, network);
    dia_model_score(model, unseen, fold->scores);
}

static void summarise(const Folding *job, DiaValidation *validation)
{
    int outputs = job->task->coding->output_count;
    double squares = 0;
    *validation = (DiaValidation){0};
    for (const Fold *fold = job->folds; fold < job->folds + job->count; fold++) {
        double error = 1;
        for (int i = 0; i < outputs; i++) {
            validation->scores[i].nmae += fold->scores[i].nmae / job->count;
            validation->scores[i].r2 += fold->scores[i].r2 / job->count;
            error *= pow(fold->scores[i].nmae, 1.0 / outputs);
        }
        validation->error += error / job->count;
        squares += error * error / job->count;
    }
    validation->standard_error =
        sqrt(fmax(squares - validation->error * validation->error, 0) / (job->count - 1));
}

static gboolean run_folds(Folding *job, DiaValidation *validation, GError **error)
{
    int most = MIN(DIA_MAX_FOLDS, job->task->examples.count / 2);
    if (job->count < 2 || job->count > most)
        return dia_fail(error, DIA_ERROR_USAGE, _("With this many rows, there can be from 2 to %d folds."),
                        most);
    g_autofree Fold *folds = job->folds = g_new0(Fold, job->count);
    dia_parallel_for(job->count, run_fold, job);
    gboolean failed = FALSE;
    for (int i = 0; i < job->count; i++) {
        if (folds[i].error)
            g_propagate_error(failed ? NULL : error, folds[i].error);
        failed |= folds[i].error != NULL;
    }
    if (!failed)
        summarise(job, validation);
    return !failed;
}

gboolean dia_cross_validate(const DiaTask *task, const DiaArchitecture *architecture,
                            const DiaSchedule *schedule, int folds, DiaValidation *validation,
                            DiaProgress *progress, GError **error)
{
    Folding job = {.task = task,
                   .architecture = architecture,
                   .schedule = schedule,
                   .count = folds,
                   .progress = progress,
                   .stage = _("Cross-validating"),
                   .share = 1};
    return run_folds(&job, validation, error);
}

DiaSearch dia_search_new(const DiaRecipe *recipe, int folds, int stride, double effort)
{
    DiaSearch search = {
        .architecture = {2, {DIA_SEARCH_WIDEST, DIA_SEARCH_WIDEST}, recipe->architecture.activation},
        .schedule = recipe->schedule,
        .folds = folds,
        .stride = stride};
    search.schedule.epochs =
        MIN(recipe->schedule.epochs, MAX(ceil(effort * recipe->schedule.epochs), LEAST_EPOCHS));
    return search;
}

static int choose_width(const DiaSearch *search)
{
    const double *errors = search->tried[search->layer].errors;
    int best = 0, chosen = 0;
    for (int i = 1; i < search->tried[search->layer].count; i++)
        if (errors[i] < errors[best] || isnan(errors[best]))
            best = i;
    double enough = (1 + PLATEAU) * errors[best] + search->tried[search->layer].standard_errors[best];
    while (chosen < best && !(errors[chosen] <= enough))
        chosen++;
    return search->tried[search->layer].widths[chosen];
}

gboolean dia_search_step(DiaSearch *search, const DiaTask *task, DiaProgress *progress, GError **error)
{
    int layer = search->layer, index = search->tried[layer].count;
    int widths = (DIA_SEARCH_WIDEST + search->stride - 1) / search->stride;
    int width = search->architecture.widths[layer] =
        DIA_SEARCH_WIDEST - (widths - 1 - index) * search->stride;
    Folding job = {.task = task,
                   .architecture = &search->architecture,
                   .schedule = &search->schedule,
                   .count = search->folds,
                   .progress = progress,
                   .stage = _("Searching"),
                   .done_before = (layer + (double)index / widths) / 2,
                   .share = 0.5 / widths};
    DiaValidation validation;
    if (!run_folds(&job, &validation, error))
        return FALSE;

    search->tried[layer].widths[index] = width;
    search->tried[layer].errors[index] = validation.error;
    search->tried[layer].standard_errors[index] = validation.standard_error;
    if (++search->tried[layer].count == widths) {
        search->architecture.widths[layer] = choose_width(search);
        search->layer++;
    }
    return TRUE;
}

gboolean dia_search_done(const DiaSearch *search)
{
    return search->layer == 2;
}

gboolean dia_search_finish(DiaSearch *search, const DiaTask *task, DiaProgress *progress, GError **error)
{
    while (!dia_search_done(search))
        if (!dia_search_step(search, task, progress, error))
            return FALSE;
    return TRUE;
}
