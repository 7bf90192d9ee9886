/* A model as JSON. docs/study.md describes the format. */
#include "learn/model.h"

#include "base/error.h"
#include "learn/coding.h"

#include <math.h>
#include <string.h>

#define FORMAT "diastole-network"
#define VERSION 1

static const char *const transform_names[DIA_TRANSFORM_COUNT + 1] = {"none", "log", "asinh", NULL};

static int index_of(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

/* Of everything but the checksum itself, however the file is indented or ordered. Unless it is told the
 * precision, jansson 2.14 spells a real with 17 digits, and later ones with as few as they can. */
static char *checksum(json_t *json)
{
    g_autoptr(json_t) rest = json_copy(json);
    json_object_del(rest, "sha256");
    g_autofree char *text = json_dumps(rest, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(17));
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

/* A layer is stored as a row of weights for each input, then a row of biases. */
static float *layer_value(const DiaNetwork *network, const DiaDense *layer, gsize index)
{
    gsize row = index / layer->outputs;
    return network->parameters + index % layer->outputs +
           (row < (gsize)layer->inputs ? layer->weights + row * layer->stride : layer->biases);
}

static json_t *layer_to_json(const DiaNetwork *network, const DiaDense *layer)
{
    gsize count = (gsize)(layer->inputs + 1) * layer->outputs;
    g_autofree guint32 *bits = g_new(guint32, count);
    for (gsize i = 0; i < count; i++) {
        memcpy(&bits[i], layer_value(network, layer, i), sizeof(float));
        bits[i] = GUINT32_TO_LE(bits[i]);
    }
    g_autofree char *text = g_base64_encode((const guchar *)bits, count * sizeof(float));
    return json_string(text);
}

static gboolean layer_from_json(const json_t *json, DiaNetwork *network, const DiaDense *layer)
{
    gsize size = 0, count = (gsize)(layer->inputs + 1) * layer->outputs;
    g_autofree guint32 *bits =
        json_is_string(json) ? (guint32 *)g_base64_decode(json_string_value(json), &size) : NULL;
    if (!bits || size != count * sizeof(float))
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        bits[i] = GUINT32_FROM_LE(bits[i]);
        if (!isfinite(*(float *)memcpy(layer_value(network, layer, i), &bits[i], sizeof(float))))
            return FALSE;
    }
    return TRUE;
}

static json_t *variables_to_json(const DiaVariable *variables, int count)
{
    json_t *array = json_array();
    for (const DiaVariable *v = variables; v < variables + count; v++)
        json_array_append_new(array,
                              json_pack("{ss sf sf ss sf sf sf}", "name", v->range.name, "low", v->range.low,
                                        "high", v->range.high, "transform", transform_names[v->transform],
                                        "knee", v->knee, "centre", v->centre, "half", v->half));
    return array;
}

static gboolean variables_from_json(json_t *array, DiaVariable *variables, int *count)
{
    if (json_array_size(array) < 1 || json_array_size(array) > DIA_MAX_VARIABLES)
        return FALSE;
    *count = json_array_size(array);
    for (int i = 0; i < *count; i++) {
        DiaVariable *v = &variables[i];
        const char *name, *transform;
        if (json_unpack(json_array_get(array, i), "{ss sF sF ss sF sF sF}", "name", &name, "low",
                        &v->range.low, "high", &v->range.high, "transform", &transform, "knee", &v->knee,
                        "centre", &v->centre, "half", &v->half) != 0 ||
            index_of(transform_names, transform) < 0 || v->half <= 0 || v->knee <= 0)
            return FALSE;
        v->range.name = g_intern_string(name);
        v->transform = index_of(transform_names, transform);
    }
    return TRUE;
}

json_t *dia_model_scores_to_json(const DiaModel *model, const DiaAccuracy *scores)
{
    json_t *object = json_object();
    for (int i = 0; i < model->output_count; i++)
        json_object_set_new(object, model->outputs[i].range.name,
                            json_pack("{so so}", "nmae", dia_json_number(scores[i].nmae), "r2",
                                      dia_json_number(scores[i].r2)));
    return object;
}

static void scores_from_json(const json_t *object, const DiaModel *model, DiaAccuracy *scores)
{
    for (int i = 0; i < model->output_count; i++) {
        const json_t *score = json_object_get(object, model->outputs[i].range.name);
        scores[i] = (DiaAccuracy){dia_json_to_number(json_object_get(score, "nmae")),
                                  dia_json_to_number(json_object_get(score, "r2"))};
    }
}

static json_t *network_to_json(const DiaNetwork *network)
{
    json_t *widths = json_array(), *layers = json_array();
    for (int i = 0; i < network->architecture.hidden; i++)
        json_array_append_new(widths, json_integer(network->architecture.widths[i]));
    for (int i = 0; i < network->layer_count; i++)
        json_array_append_new(layers, layer_to_json(network, &network->layers[i]));
    return json_pack("{so ss so}", "widths", widths, "activation",
                     dia_activation_names[network->architecture.activation], "layers", layers);
}

static gboolean network_from_json(json_t *json, DiaModel *model)
{
    json_t *widths, *layers;
    const char *activation;
    if (json_unpack(json, "{so ss so}", "widths", &widths, "activation", &activation, "layers", &layers) !=
            0 ||
        index_of(dia_activation_names, activation) < 0 || json_array_size(widths) > DIA_MAX_HIDDEN)
        return FALSE;
    DiaArchitecture architecture = {json_array_size(widths), {0}, index_of(dia_activation_names, activation)};
    for (int i = 0; i < architecture.hidden; i++) {
        json_int_t width = json_integer_value(json_array_get(widths, i));
        if (width < 1 || width > DIA_MAX_WIDTH)
            return FALSE;
        architecture.widths[i] = width;
    }
    model->network = dia_network_new(model->input_count, &architecture, model->output_count, 0);
    for (int i = 0; i < model->network->layer_count; i++)
        if (!layer_from_json(json_array_get(layers, i), model->network, &model->network->layers[i]))
            return FALSE;
    return TRUE;
}

gboolean dia_model_save(const DiaModel *model, const char *path, GError **error)
{
    int n = model->input_count;
    g_autoptr(json_t) json = json_pack(
        "{ss si ss sI sI sI so so so? so so sb so? so}", "format", FORMAT, "version", VERSION, "name",
        model->name, "seed", (json_int_t)model->seed, "steps", (json_int_t)model->steps, "test_rows",
        (json_int_t)model->test_rows, "test", dia_model_scores_to_json(model, model->test), "test_pairs",
        dia_model_scores_to_json(model, model->test_pairs), "space",
        model->space.name ? dia_space_to_json(&model->space) : NULL, "inputs",
        variables_to_json(model->inputs, n), "outputs",
        variables_to_json(model->outputs, model->output_count), "quadratic_coding", model->quadratic_coding,
        "whitening", model->whitening ? dia_json_numbers(model->whitening, n * (n + 1)) : NULL, "network",
        network_to_json(model->network));
    g_autofree char *sum = checksum(json);
    json_object_set_new(json, "sha256", json_string(sum));
    return dia_json_write(path, json, error);
}

static DiaModel *unpack_model(json_t *json)
{
    const char *name;
    json_int_t seed, steps, test_rows;
    json_t *space, *inputs, *outputs, *whitening, *network;
    int quadratic;
    if (json_unpack(json, "{ss sI sI sI so so so sb so so}", "name", &name, "seed", &seed, "steps", &steps,
                    "test_rows", &test_rows, "space", &space, "inputs", &inputs, "outputs", &outputs,
                    "quadratic_coding", &quadratic, "whitening", &whitening, "network", &network) != 0)
        return NULL;
    g_autoptr(DiaModel) model = dia_model_new(name);
    model->seed = seed;
    model->steps = steps;
    model->test_rows = test_rows;
    model->quadratic_coding = quadratic;
    if (!variables_from_json(inputs, model->inputs, &model->input_count) ||
        !variables_from_json(outputs, model->outputs, &model->output_count) ||
        !network_from_json(network, model) || (quadratic && !dia_coding_suits_quadratic(model)) ||
        (!json_is_null(space) && !dia_space_from_json(space, &model->space, NULL)))
        return NULL;
    if (!json_is_null(whitening)) {
        gsize size = (gsize)model->input_count * (model->input_count + 1);
        if (!dia_json_to_numbers(whitening, model->whitening = g_new(double, size), size))
            return NULL;
    }
    scores_from_json(json_object_get(json, "test"), model, model->test);
    scores_from_json(json_object_get(json, "test_pairs"), model, model->test_pairs);
    return g_steal_pointer(&model);
}

static DiaModel *model_from_json(json_t *json, GError **error)
{
    if (g_strcmp0(json_string_value(json_object_get(json, "format")), FORMAT) != 0)
        return dia_fail_null(error, DIA_ERROR_INPUT, _("This is not a network that Diastole trained."));
    if (json_number_value(json_object_get(json, "version")) > VERSION)
        return dia_fail_null(error, DIA_ERROR_INPUT, _("This network needs a newer version of Diastole."));
    g_autofree char *sum = checksum(json);
    DiaModel *model =
        g_strcmp0(json_string_value(json_object_get(json, "sha256")), sum) == 0 ? unpack_model(json) : NULL;
    return model ? model
                 : dia_fail_null(error, DIA_ERROR_INPUT,
                                 _("This network is damaged or has been edited: train it again."));
}

static GBytes *find_resource(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autofree char *path = g_strconcat("/org/diastole/Diastole/networks/", lower, ".json", NULL);
    return g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

const DiaModel *dia_model_bundled(const char *name, GError **error)
{
    static GMutex lock;
    static GData *models;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    DiaModel *model = g_datalist_get_data(&models, name);
    if (model)
        return model;
    g_autoptr(GBytes) text = find_resource(name);
    if (!text)
        return dia_fail_null(error, DIA_ERROR_INPUT, _("No bundled network is called “%s”."), name);
    g_autoptr(json_t) json = dia_json_parse(text, error);
    model = json ? model_from_json(json, error) : NULL;
    g_datalist_set_data(&models, name, model);
    return model;
}

DiaModel *dia_model_load(const char *name_or_path, GError **error)
{
    g_autoptr(GBytes) resource = find_resource(name_or_path);
    if (resource) {
        const DiaModel *bundled = dia_model_bundled(name_or_path, error);
        return bundled ? dia_model_ref(bundled) : NULL;
    }
    if (!g_file_test(name_or_path, G_FILE_TEST_EXISTS))
        return dia_fail_null(error, DIA_ERROR_INPUT,
                             _("“%s” is neither a file nor one of NN1 … NN9 and clinic."), name_or_path);
    g_autoptr(json_t) json = dia_json_read(name_or_path, error);
    if (!json)
        return NULL;
    DiaModel *model = model_from_json(json, error);
    if (!model)
        dia_error_name_file(error, name_or_path);
    return model;
}
