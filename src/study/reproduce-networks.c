/* NN1 … NN9: a search for widths, then training at those widths with our transforms and with none. */
#include "study/reproduce-parts.h"

#include "base/i18n.h"
#include "learn/score.h"
#include "study/learning-figures.h"

#include <math.h>

#define NETWORKS 9

static const char *const variant_names[] = {"transformed", "paper"};

typedef struct {
    DiaModel *model;
    DiaDataset *test;
    DiaEpoch *losses;
    int epochs;
} Variant;

typedef struct {
    DiaSearch search;
    Variant variants[G_N_ELEMENTS(variant_names)];
    GError *error;
} Network;

typedef struct {
    DiaStudy *study;
    Network networks[NETWORKS];
} Job;

static gboolean train_variant(const DiaStudy *study, DiaRecipe recipe, Network *network, Variant *variant)
{
    const DiaStudySize *size = &study->settings->size;
    DiaProgress quiet = {study->progress ? study->progress->cancellable : NULL};
    const DiaDataset *dataset = study->datasets[0];
    for (int i = 1; !g_str_equal(dataset->space.name, recipe.space); i++)
        dataset = study->datasets[i];
    recipe.schedule.epochs = variant->epochs = ceil(recipe.schedule.epochs * size->epoch_share);
    recipe.pairs = recipe.forward ? size->pairs : 0;
    g_autoptr(DiaTraining) training =
        dia_training_new(dataset, &recipe, study->settings->seed, &quiet, &network->error);
    if (!training)
        return FALSE;

    const DiaTask *task = dia_training_task(training);
    if (!dia_search_done(&network->search)) {
        network->search = dia_search_new(&recipe, size->folds, size->width_stride, size->search_effort);
        if (!dia_search_finish(&network->search, task, &quiet, &network->error))
            return FALSE;
    }
    dia_training_restart(training, &network->search.architecture);
    variant->losses = g_new(DiaEpoch, variant->epochs);
    if (!dia_training_finish(training, variant->losses, &quiet, &network->error))
        return FALSE;
    variant->model = dia_training_model(training);
    variant->test = dia_dataset_ref(task->test);
    return TRUE;
}

/* The inverse networks take longest, so they go first. */
static void train_network(gsize order, gpointer data)
{
    Job *job = data;
    Network *network = &job->networks[NETWORKS - 1 - order];
    DiaRecipe recipe = *dia_recipes[NETWORKS - 1 - order], paper = recipe;
    paper.automatic = FALSE;
    if (train_variant(job->study, recipe, network, &network->variants[0]))
        train_variant(job->study, paper, network, &network->variants[1]);
}

static gboolean report_variant(DiaStudy *study, const Variant *variant, const char *scaling, GError **error)
{
    const DiaModel *model = variant->model;
    const DiaEpoch *last = &variant->losses[variant->epochs - 1];
    DiaSpread curve = dia_model_curve_error(model, variant->test);
    dia_study_add_row(study, "training",
                      json_pack("{ss ss sI sf sf so so}", "network", model->name, "scaling", scaling, "steps",
                                (json_int_t)model->steps, "training_error", last->training,
                                "validation_error", last->validation, "curve_error_median",
                                dia_json_number(curve.median), "curve_error_99",
                                dia_json_number(curve.worst_percent)));
    for (int i = 0; i < model->output_count; i++)
        dia_study_add_row(study, "scores",
                          json_pack("{ss ss ss so so so so}", "network", model->name, "scaling", scaling,
                                    "output", model->outputs[i].range.name, "nmae",
                                    dia_json_number(model->test[i].nmae), "r2",
                                    dia_json_number(model->test[i].r2), "nmae_on_pairs",
                                    dia_json_number(model->test_pairs[i].nmae), "r2_on_pairs",
                                    dia_json_number(model->test_pairs[i].r2)));

    g_autofree char *name = g_strjoin("-", model->name, scaling, NULL),
                    *path = dia_study_path(study, name, "json");
    g_autofree char *scatter = g_strconcat(name, "-scatter", NULL), *loss = g_strconcat(name, "-loss", NULL);
    dia_study_add_figure(study, scatter, dia_figure_predictions(model, variant->test));
    dia_study_add_figure(study, loss,
                         dia_figure_loss(model->name, variant->losses, variant->epochs, variant->epochs));
    return dia_model_save(model, path, error);
}

static gboolean report_network(DiaStudy *study, Network *network, GError **error)
{
    if (network->error) {
        g_propagate_error(error, g_steal_pointer(&network->error));
        return FALSE;
    }
    const char *name = network->variants[0].model->name;
    const int *widths = network->search.architecture.widths;
    dia_study_add_row(study, "widths",
                      json_pack("{ss si si}", "network", name, "first", widths[0], "second", widths[1]));
    g_autofree char *figure = g_strconcat(name, "-widths", NULL);
    dia_study_add_figure(study, figure, dia_figure_widths(name, &network->search));
    return report_variant(study, &network->variants[0], variant_names[0], error) &&
           report_variant(study, &network->variants[1], variant_names[1], error);
}

gboolean dia_study_networks(DiaStudy *study, GError **error)
{
    g_autofree Job *job = g_new0(Job, 1);
    job->study = study;
    gboolean done =
        dia_study_for_each(study, _("Searching and training"), NETWORKS, train_network, job, error);
    for (int i = 0; i < NETWORKS && done; i++)
        done = report_network(study, &job->networks[i], error);
    study->nn9 = g_steal_pointer(&job->networks[NETWORKS - 1].variants[0].model);
    study->nn9_test = g_steal_pointer(&job->networks[NETWORKS - 1].variants[0].test);

    for (Network *network = job->networks; network < job->networks + NETWORKS; network++) {
        g_clear_error(&network->error);
        for (gsize i = 0; i < G_N_ELEMENTS(network->variants); i++) {
            g_clear_pointer(&network->variants[i].model, dia_model_unref);
            g_clear_pointer(&network->variants[i].test, dia_dataset_unref);
            g_free(network->variants[i].losses);
        }
    }
    return done;
}

DiaMaterial dia_study_ask_nn9(const DiaStudy *study, const DiaQuery *query)
{
    const DiaShape *s = &query->shape;
    const DiaQuadratic *curve = &query->quadratic;
    DiaMaterial material = query->material;
    dia_model_evaluate(study->nn9,
                       (double[]){s->rb, s->z, s->l, s->h, s->e, s->phi0, curve->d, curve->q, curve->c}, 1,
                       material.values);
    return material;
}
