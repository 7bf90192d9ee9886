#include "case/report.h"
#include "commands/heart-options.h"
#include "io/file.h"

static const DiaOption options[] = {
    {"--out", DIA_OPTION_OUTPUT, N_("FILE.pdf"), N_("Write the report here")},
    {"--date", DIA_OPTION_TEXT, N_("TEXT"), N_("The date of the report")},
    {"--reader", DIA_OPTION_TEXT, N_("TEXT"), N_("Who signs it")},
    {"--comment", DIA_OPTION_TEXT, N_("TEXT"), N_("The reader’s comment")},
    {0},
};

static gboolean run(DiaCall *call, GError **error)
{
    const char *out = dia_call_text(call, "--out");
    if (out && !dia_file_has_suffix(out, ".pdf"))
        return dia_fail(error, DIA_ERROR_USAGE, _("The name after --out must end with %s."), ".pdf");
    if (!dia_call_check_heart_output(call, out, error))
        return FALSE;
    g_autoptr(DiaCase) heart = dia_call_heart(call, DIA_NEED_REPORT, error);
    if (!heart || !dia_case_report(heart, out, &call->progress, error))
        return FALSE;
    dia_call_say_written(call, heart, out);
    return TRUE;
}

const DiaCommand dia_command_report = {
    .name = "report",
    .arguments = N_("HEART --out FILE.pdf"),
    .summary = N_("Write a report that can be signed"),
    .most_arguments = 1,
    .options = {options, DIA_FILLING_OPTIONS},
    .run = run,
};
