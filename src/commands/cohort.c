#include "cohort/run.h"
#include "commands/evidence-options.h"
#include "commands/fit-options.h"
#include "segmentation/segmentation.h"

static const DiaOption options[] = {
    {"--out", DIA_OPTION_OUTPUT, N_("FILE.csv"), N_("Write the table here")},
    {"--edp", DIA_OPTION_NUMBER, "P",
     N_("End-diastolic pressure in mmHg, for hearts that have none of their own")},
    {"--edp-sd", DIA_OPTION_NUMBER, "P", N_("Standard deviation of the pressures")},
    {"--volume-sd", DIA_OPTION_NUMBER, "ML", N_("Standard deviation of the volumes")},
    {"--cuff", DIA_OPTION_RATIO, "120/80",
     N_("Cuff pressure in mmHg, for patients who have none of their own")},
    {"--heart-rate", DIA_OPTION_NUMBER, "N", N_("Beats a minute, for patients who have none of their own")},
    {"--shard", DIA_OPTION_RATIO, "I/N", N_("Do only part I of N, counted from 1")},
    {0},
};

static gboolean check_labels(const DiaCall *call, GError **error)
{
    return (!dia_segmentation_is_file(dia_call_text(call, "--cavity")) &&
            !dia_segmentation_is_file(dia_call_text(call, "--wall"))) ||
           dia_fail(error, DIA_ERROR_USAGE,
                    _("For a cohort, --cavity and --wall take labels; files go in the columns of a list."));
}

static gboolean read_options(DiaCall *call, DiaInputs *defaults, DiaShard *shard, GError **error)
{
    DiaEvidence *evidence = &defaults->evidence;
    return dia_output_check(dia_call_text(call, "--out"), ".csv", (const char **)call->arguments, 1, error) &&
           dia_shard_parse(dia_call_text(call, "--shard"), shard, error) && check_labels(call, error) &&
           dia_fit_options_apply(call, &defaults->fit, error) &&
           dia_evidence_options_apply(call, evidence, error) && dia_evidence_check_ranges(evidence, error);
}

static void report(DiaCall *call, const DiaCohortCounts *counts, const char *out)
{
    dia_call_set(call, "done", json_integer((json_int_t)counts->done));
    dia_call_set(call, "failed", json_integer((json_int_t)counts->failed));
    dia_call_set(call, "resumed", json_integer((json_int_t)counts->resumed));
    dia_call_set(call, "skipped", json_integer((json_int_t)counts->skipped));
    dia_call_set(call, "end_systolic", json_integer((json_int_t)counts->end_systolic));
    g_autofree char *name = g_filename_display_name(out);
    dia_call_say(call, _("Wrote %s. Done: %zu, of which from an earlier run: %zu. Failed: %zu."), name,
                 counts->done, counts->resumed, counts->failed);
    if (counts->failed)
        dia_call_warn(call,
                      g_dngettext(GETTEXT_PACKAGE, "%zu heart failed; the column “error” says why.",
                                  "%zu hearts failed; the column “error” says why.", counts->failed),
                      counts->failed);
    if (counts->skipped)
        dia_call_warn(call,
                      g_dngettext(GETTEXT_PACKAGE, "%zu grey image was left out.",
                                  "%zu grey images were left out.", counts->skipped),
                      counts->skipped);
    if (counts->end_systolic)
        dia_call_warn(call,
                      g_dngettext(GETTEXT_PACKAGE,
                                  "%zu patient has only an end-systolic map, which was only measured.",
                                  "%zu patients have only end-systolic maps, which were only measured.",
                                  counts->end_systolic),
                      counts->end_systolic);
    if (counts->without_curve)
        dia_call_warn(
            call,
            g_dngettext(
                GETTEXT_PACKAGE,
                "%zu heart has no pressure, so it was only fitted; give --edp or a column “edp”.",
                "%zu hearts have no pressure, so they were only fitted; give --edp or a column “edp”.",
                counts->without_curve),
            counts->without_curve);
}

static gboolean run(DiaCall *call, GError **error)
{
    const char *out = dia_call_text(call, "--out");
    DiaInputs defaults;
    dia_inputs_init(&defaults);
    DiaShard shard;
    if (!read_options(call, &defaults, &shard, error))
        return FALSE;
    g_autoptr(DiaCohort) cohort = dia_cohort_open(call->arguments[0], &defaults, error);
    DiaCohortCounts counts;
    g_auto(DiaMessages) messages = {0};
    if (!cohort || !dia_cohort_run(cohort, shard, out, &call->progress, &counts, &messages, error))
        return FALSE;
    dia_call_pass_on(call, dia_cohort_messages(cohort));
    dia_call_pass_on(call, &messages);
    report(call, &counts, out);
    return TRUE;
}

const DiaCommand dia_command_cohort = {
    .name = "cohort",
    .arguments = N_("DIR|LIST.csv --out FILE.csv"),
    .summary = N_("Fit and estimate many patients into one table"),
    .least_arguments = 1,
    .most_arguments = 1,
    .options = {options, dia_fit_options},
    .run = run,
};
