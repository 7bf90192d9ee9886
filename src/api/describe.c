/* The commands' tables, for other languages to build on. */
#include "api/diastole.h"

#include "commands/commands.h"

static json_t *describe_options(const DiaCommand *command)
{
    static const char *const kinds[] = {
        [DIA_OPTION_FLAG] = "flag",       [DIA_OPTION_NUMBER] = "number", [DIA_OPTION_WHOLE] = "whole",
        [DIA_OPTION_NUMBERS] = "numbers", [DIA_OPTION_RATIO] = "ratio",   [DIA_OPTION_NAME] = "name",
        [DIA_OPTION_TEXT] = "text",       [DIA_OPTION_FILE] = "file",     [DIA_OPTION_OUTPUT] = "output",
        [DIA_OPTION_LABELS] = "labels",   [DIA_OPTION_NAMES] = "names",   [DIA_OPTION_SETTINGS] = "settings",
        [DIA_OPTION_POINTS] = "points",
    };
    json_t *options = json_object();
    const DiaOption *option = NULL;
    for (guint i = 0; (option = dia_command_option(command, i)); i++)
        json_object_set_new(options, option->name,
                            json_pack("{ss ss? ss}", "kind", kinds[option->kind], "placeholder",
                                      option->placeholder, "help", option->help));
    return options;
}

static gpointer describe(gpointer unused)
{
    json_t *all = json_object();
    for (int i = 0; dia_commands[i]; i++) {
        const DiaCommand *command = dia_commands[i];
        json_object_set_new(all, command->name,
                            json_pack("{ss ss sI sI so}", "summary", command->summary, "arguments",
                                      command->arguments ?: "", "least", (json_int_t)command->least_arguments,
                                      "most", (json_int_t)command->most_arguments, "options",
                                      describe_options(command)));
    }
    return all;
}

const DiastoleValue *diastole_commands(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, describe, NULL);
}

const char *diastole_version(void)
{
    return DIA_VERSION;
}
