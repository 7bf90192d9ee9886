#include "learn/predict.h"
#include "base/number.h"
#include "commands/call.h"

#include <math.h>

static const DiaOption options[] = {
    {"--network", DIA_OPTION_FILE, "NAME", N_("NN1 … NN9, clinic, or a model file")},
    {"--shape", DIA_OPTION_NUMBERS, "Rb,Z,l,h,e,phi0", N_("The ventricle")},
    {"--material", DIA_OPTION_NUMBERS, "a,b,af,bf,as,bs,afs,bfs", N_("Eight numbers, or a set's name")},
    {"--quadratic", DIA_OPTION_NUMBERS, "d,q,c", N_("The curve, for an inverse network")},
    {"--imaged-at", DIA_OPTION_NUMBER, "P", N_("Pressure at which it has this shape, in mmHg")},
    {"--angles", DIA_OPTION_NUMBERS, "60,-60,-45,45", N_("Fibre and sheet angles")},
    {"--data", DIA_OPTION_FILE, "CSV", N_("Or predict for each row of this table")},
    {"--out", DIA_OPTION_OUTPUT, "CSV", N_("And write the answers here")},
    {0},
};

static void warn_of_guesses(DiaCall *call, const DiaModel *model)
{
    for (int i = 0; i < model->output_count; i++)
        if (!dia_model_determines(model, i))
            dia_call_warn(
                call, _("The inputs do not determine %s (R² %.2f in testing), so its value is only a guess."),
                model->outputs[i].range.name, model->test[i].r2);
}

static gboolean predict_table(DiaCall *call, const DiaModel *model, const char *data, const char *out,
                              GError **error)
{
    DiaPredictionCount count;
    if (!dia_predict_table(model, data, out, &count, &call->progress, error))
        return FALSE;
    dia_call_set(call, "in_range", json_boolean(!count.refused));
    dia_call_set(call, "outputs", json_null());
    dia_call_set(call, "answered", json_integer(count.answered));
    dia_call_set(call, "refused", json_integer(count.refused));
    dia_call_say(call, _("Answered: %zu, not answered: %zu"), count.answered, count.refused);
    warn_of_guesses(call, model);
    if (count.refused)
        dia_call_warn(call,
                      g_dngettext(GETTEXT_PACKAGE, "%zu row has no answer: the column “reason” says why.",
                                  "%zu rows have no answer: the column “reason” says why.", count.refused),
                      count.refused);
    return TRUE;
}

static gboolean predict_one(DiaCall *call, const DiaModel *model, const DiaQuery *query, GError **error)
{
    DiaPrediction prediction;
    g_autoptr(GError) refusal = NULL;
    gboolean answered = dia_predict(model, query, &prediction, &refusal);
    if (!answered && !g_error_matches(refusal, DIA_ERROR, DIA_ERROR_NO_SOLUTION)) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return FALSE;
    }
    json_t *outputs = answered ? json_object() : json_null();
    dia_call_set(call, "in_range", json_boolean(answered));
    dia_call_set(call, "outputs", outputs);
    dia_call_set(call, "curve_gap", dia_json_number(prediction.curve_gap));
    dia_call_set(call, "test", dia_model_scores_to_json(model, model->test));
    if (!answered) {
        dia_call_say(call, _("No answer: this is outside the network's range."));
        dia_call_warn(call, "%s", refusal->message);
        return TRUE;
    }
    for (int i = 0; i < model->output_count; i++) {
        const char *name = model->outputs[i].range.name;
        json_object_set_new(outputs, name, dia_json_number(prediction.outputs[i]));
        dia_call_say(call, "%-10s %.7g", name, prediction.outputs[i]);
    }
    warn_of_guesses(call, model);
    if (!isnan(prediction.curve_gap))
        dia_call_say(call, _("Solved with these, the curve is within %.2f%% of the volumes given."),
                     100 * prediction.curve_gap);
    return TRUE;
}

static gboolean parse_quadratic(const char *text, DiaQuadratic *quadratic, GError **error)
{
    double values[3];
    if (!dia_number_parse_list(text, values, 3, error))
        return FALSE;
    *quadratic = (DiaQuadratic){values[0], values[1], values[2]};
    return TRUE;
}

static gboolean run(DiaCall *call, GError **error)
{
    const char *network = dia_call_text(call, "--network"), *shape = dia_call_text(call, "--shape");
    const char *material = dia_call_text(call, "--material"), *quadratic = dia_call_text(call, "--quadratic");
    const char *imaged = dia_call_text(call, "--imaged-at"), *angles = dia_call_text(call, "--angles");
    const char *data = dia_call_text(call, "--data"), *out = dia_call_text(call, "--out");
    gboolean one = shape || material || quadratic || imaged || angles;
    if (!network || (one ? data || out || !shape || (material && quadratic) : !data || !out))
        return dia_fail(
            error, DIA_ERROR_USAGE,
            _("Give --network, and either --shape with --material or --quadratic, or --data and --out."));
    DiaQuery query = dia_query_empty();
    if ((shape && !dia_shape_parse(shape, &query.shape, error)) ||
        (material && !dia_material_parse(material, &query.material, error)) ||
        (quadratic && !parse_quadratic(quadratic, &query.quadratic, error)) ||
        (angles && !dia_fibres_parse(angles, &query.fibres, error)) ||
        !dia_call_number(call, "--imaged-at", &query.imaged_mmhg, error))
        return FALSE;
    if (query.fibres.tilt != 0)
        return dia_fail(error, DIA_ERROR_USAGE,
                        _("The networks know no tilt of the fibres: use simulate for that."));
    if (out && !dia_output_check(out, ".csv", (const char *[]){data, network}, 2, error))
        return FALSE;
    g_autoptr(DiaModel) model = dia_model_load(network, error);
    return model &&
           (one ? predict_one(call, model, &query, error) : predict_table(call, model, data, out, error));
}

const DiaCommand dia_command_predict = {
    .name = "predict",
    .arguments = N_("--network NAME --shape SHAPE --material MATERIAL"),
    .summary = N_("Ask a trained network"),
    .options = {options},
    .run = run,
};
