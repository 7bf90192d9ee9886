#include "case/frames.h"
#include "case/results.h"
#include "commands/heart-options.h"
#include "commands/rows.h"

static void say_points(DiaCall *call, const DiaEstimate *estimate)
{
    if (estimate->point_count == 0)
        return;
    g_autoptr(GString) points = g_string_new(NULL);
    for (int i = 0; i < estimate->point_count; i++)
        g_string_append_printf(points, "%s%.4g@%.3g", i ? "  " : "", estimate->points[i].volume_ml,
                               estimate->points[i].pressure_mmhg);
    dia_call_say(call, _("Points used, in mL at mmHg across the wall: %s"), points->str);
}

static void say_checks(DiaCall *call, const DiaEstimate *estimate)
{
    if (!isnan(estimate->network_gap_ml))
        dia_call_say(call, _("Solved by finite elements; the network’s curve differs by at most %.2g mL."),
                     estimate->network_gap_ml);
    if (!isnan(estimate->instant[0]))
        dia_call_say(call, _("The paper’s network NN9 gives a = %.3g kPa, b = %.3g and af = %.3g kPa."),
                     estimate->instant[0], estimate->instant[1], estimate->instant[2]);
    if (!estimate->patient_specific)
        return;
    dia_call_say(call, _("The heart’s own 3D wall, against the symmetric shape:"));
    for (int i = 0; i < DIA_RESULT_COUNT; i++)
        if (estimate->symmetric[i] > 0)
            dia_call_say(call, "  %s: %+.1f%%", _(dia_results[i].label),
                         100 * (estimate->results[i].value / estimate->symmetric[i] - 1));
}

static void say_section(DiaCall *call, const DiaCase *heart, DiaGroup group, const char *title)
{
    if (dia_call_say_rows(call, heart, group, title))
        dia_call_say(call, "%s", "");
}

static gboolean run(DiaCall *call, GError **error)
{
    g_autoptr(DiaCase) heart = dia_call_heart(call, DIA_NEED_ESTIMATE, error);
    if (!heart)
        return FALSE;
    json_object_update_new(call->result, dia_case_to_json(heart));

    dia_call_say_function(call, heart);
    say_section(call, heart, DIA_GROUP_FIT, _("Fit of the model"));
    DiaEvidence measured = dia_case_measured_evidence(heart);
    g_autofree char *evidence = dia_evidence_describe(&measured);
    dia_call_say(call, "%s", evidence);
    gboolean assumed = dia_case_basis(heart) == DIA_BASIS_ASSUMED;
    if (!assumed)
        say_points(call, heart->estimate);
    dia_call_say(call, "%s", "");
    g_autofree char *recording = g_strdup_printf(_("%s, with 90%% intervals"), _("The recording"));
    say_section(call, heart, DIA_GROUP_RECORDING, recording);
    if (dia_case_beat(heart)) {
        dia_call_say(call, _("The beat, with 90%% intervals: %s"),
                     dia_provenance_label(dia_case_beat(heart)->provenance[DIA_BEAT_RESULT_TENSION]));
        dia_call_say_rows(call, heart, DIA_GROUP_BEAT, NULL);
        dia_call_say(call, "%s", "");
    }
    dia_call_say(call, assumed ? _("Filling: %s") : _("Filling, with 90%% intervals: %s"),
                 dia_basis_label(dia_case_basis(heart)));
    dia_call_say_rows(call, heart, DIA_GROUP_STIFFNESS, NULL);
    dia_call_say_rows(call, heart, DIA_GROUP_MATERIAL, NULL);
    dia_call_say(call, "%s", "");
    if (!assumed)
        say_checks(call, heart->estimate);
    return TRUE;
}

const DiaCommand dia_command_estimate = {
    .name = "estimate",
    .arguments = N_("HEART [--cuff 120/80] [--edp P | --e-over-e-prime X]"),
    .summary = N_("Estimate a heart’s loop, contractility and stiffness, with intervals"),
    .most_arguments = 1,
    .options = {DIA_FILLING_OPTIONS},
    .run = run,
};
