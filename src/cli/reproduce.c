#include "study/reproduce.h"
#include "cli/cli.h"

static gboolean run(DiaCli *cli, GError **error)
{
    g_autofree char *out = NULL, *hearts = NULL, *fits = NULL;
    gboolean quick = FALSE;
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, N_("Write the figures and tables into this folder"),
         "DIR"},
        {"quick", 0, 0, G_OPTION_ARG_NONE, &quick, N_("Fewer folds, widths and hearts"), NULL},
        {"hearts", 0, 0, G_OPTION_ARG_FILENAME, &hearts,
         N_("Fit these label maps, in place of synthetic ones"), "DIR|CSV"},
        {"ranges", 0, 0, G_OPTION_ARG_FILENAME, &fits,
         N_("Take the ranges of shapes from this table of fits"), "CSV"},
        G_OPTION_ENTRY_NULL,
    };
    dia_cli_add_options(cli, entries);
    if (!dia_cli_parse(cli, 0, 0, error))
        return FALSE;
    if (!out || !*out)
        return dia_fail(error, DIA_ERROR_USAGE, _("Give --out with a folder for the results."));
    DiaStudySettings settings = {out, hearts, fits, quick ? dia_study_quick : dia_study_full, cli->seed};
    g_autoptr(json_t) result = dia_reproduce(&settings, &cli->progress, error);
    if (!result)
        return FALSE;

    json_array_extend(cli->warnings, json_object_get(result, "warnings"));
    if (!hearts)
        dia_cli_warn(cli, _("The fitted hearts are synthetic: give --hearts with a folder of label maps to "
                            "use real ones."));
    dia_cli_set(cli, "tables", json_incref(json_object_get(result, "tables")));
    dia_cli_set(cli, "figures", json_incref(json_object_get(result, "figures")));
    g_autofree char *summary = dia_reproduce_summary(result);
    g_string_append(cli->summary, summary);
    return TRUE;
}

const DiaCommand dia_command_reproduce = {"reproduce", N_("--out DIR [--quick]"),
                                          N_("Run the whole published study again"), run};
