#include "case/export.h"

#include "cli/heart-options.h"

static gboolean run(DiaCli *cli, GError **error)
{
    g_auto(DiaHeartOptions) options = {0};
    g_autofree char *out = NULL;
    g_autofree char *at = NULL;
    g_autofree char *suffixes = dia_export_suffixes();
    g_autofree char *help = g_strdup_printf(_("The name must end with one of these: %s."), suffixes);
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, help, N_("FILE")},
        {"mmhg", 0, 0, G_OPTION_ARG_STRING, &at, N_("Pressure of the wall or load (default: end-diastolic)"),
         "P"},
        G_OPTION_ENTRY_NULL,
    };
    dia_cli_add_options(cli, entries);
    dia_heart_options_add(&options, cli, DIA_NEED_FILLING);
    double pressure_mmhg = NAN;
    if (!dia_cli_parse(cli, 0, 1, error) || (out && !dia_export_check_path(out, error)) ||
        !dia_heart_options_check_output(&options, cli, out, error) ||
        !dia_cli_number("--mmhg", at, &pressure_mmhg, error))
        return FALSE;
    g_autoptr(DiaCase) heart = dia_heart_options_run(&options, cli, error);
    if (!heart || !dia_case_export(heart, pressure_mmhg, out, &cli->progress, error))
        return FALSE;
    dia_cli_say_written(cli, heart, out);
    return TRUE;
}

const DiaCommand dia_command_export = {"export", N_("HEART --edp P --out FILE"),
                                       N_("Write the wall, the curve or a finite-element model"), run};
