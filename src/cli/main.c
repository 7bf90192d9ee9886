/* diastole-cli: finds the command, runs it, prints what it gives. */
#include "base/init.h"
#include "base/system.h"
#include "commands/commands.h"

#include <errno.h>

static void print_usage(FILE *stream)
{
    fprintf(stream, "%s\n\n", _("Usage: diastole-cli COMMAND [OPTION…]"));
    for (int i = 0; dia_commands[i]; i++)
        fprintf(stream, "  %-10s %s\n", dia_commands[i]->name, _(dia_commands[i]->summary));
    fprintf(stream, "\n%s\n", _("“diastole-cli COMMAND --help” lists a command’s options."));
}

static void draw_progress(const char *stage, double fraction, gpointer data)
{
    fprintf(stderr, "\r%s %3.0f%%\033[K", stage, 100 * fraction);
}

/* A file's name may hold line ends, or a terminal's escape codes. */
static void print_line(const char *format, const char *text)
{
    g_autofree char *line = g_strdup(text);
    for (char *c = line; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = '?';
    fprintf(stderr, format, line);
}

static int print_result(DiaCall *call)
{
    for (gsize i = 0; i < json_array_size(call->warnings); i++)
        print_line(_("Warning: %s\n"), json_string_value(json_array_get(call->warnings, i)));
    if (call->summary) {
        for (gsize i = 0; i < json_array_size(call->notes); i++)
            dia_call_say(call, _("Note: %s"), json_string_value(json_array_get(call->notes, i)));
        fputs(call->summary->str, stdout);
    } else {
        json_dumpf(call->result, stdout, JSON_REAL_PRECISION(12));
        putchar('\n');
    }
    if (fflush(stdout) == 0 && !ferror(stdout))
        return 0;
    print_line(_("The result cannot be printed: %s.\n"), g_strerror(errno));
    return 1;
}

typedef struct {
    gboolean flag;
    GStrv texts;
} Parsed;

/* Numbers stay text: GLib would read 12.5 by the locale, and 010 as 8. Its "file names" are any bytes. */
static void add_entry(GOptionContext *context, const DiaOption *option, Parsed *parsed)
{
    GOptionEntry entries[2] = {{.long_name = option->name + strlen("--"),
                                .arg = G_OPTION_ARG_STRING_ARRAY,
                                .arg_data = &parsed->texts,
                                .description = option->help,
                                .arg_description = option->placeholder}};
    DiaOptionKind kind = option->kind;
    if (kind == DIA_OPTION_TEXT || kind == DIA_OPTION_FILE || kind == DIA_OPTION_OUTPUT ||
        kind == DIA_OPTION_LABELS || kind == DIA_OPTION_POINTS)
        entries->arg = G_OPTION_ARG_FILENAME_ARRAY;
    if (kind == DIA_OPTION_FLAG) {
        entries->arg = G_OPTION_ARG_NONE;
        entries->arg_data = &parsed->flag;
    }
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

static gboolean parse(DiaCall *call, char **words, GError **error)
{
    const DiaCommand *command = call->command;
    g_autoptr(GOptionContext) context =
        g_option_context_new(command->arguments ? _(command->arguments) : NULL);
    g_autofree char *description = command->describe ? command->describe() : NULL;
    g_option_context_set_summary(context, _(command->summary));
    g_option_context_set_description(context, description);

    guint count = 0;
    while (dia_command_option(command, count))
        count++;
    g_autofree Parsed *parsed = g_new0(Parsed, count);
    for (guint i = 0; i < count; i++)
        add_entry(context, dia_command_option(command, i), parsed + i);
    gboolean json = FALSE;
    g_auto(GStrv) arguments = NULL;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print one JSON object"), NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments, NULL, NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    g_auto(GStrv) rest = g_strdupv(words);

    gboolean sound = g_option_context_parse_strv(context, &rest, error);
    for (int k = 0; arguments && arguments[k]; k++)
        dia_call_add_argument(call, arguments[k]);

    for (guint i = 0; i < count; i++) {
        g_auto(GStrv) texts = parsed[i].texts;
        if (parsed[i].flag)
            dia_call_give(call, dia_command_option(command, i), "");
        for (int k = 0; texts && texts[k]; k++)
            dia_call_give(call, dia_command_option(command, i), texts[k]);
    }
    call->summary = json ? NULL : g_string_new(NULL);
    return sound;
}

static int refuse(const GError *error)
{
    print_line("%s\n", error->message);
    return error->domain == G_OPTION_ERROR || g_error_matches(error, DIA_ERROR, DIA_ERROR_USAGE) ? 2 : 1;
}

static int run(char **words)
{
    g_autoptr(GError) error = NULL;
    const DiaCommand *command = dia_command_find(words[0], &error);
    if (!command)
        return refuse(error);
    g_autofree char *program = g_strconcat("diastole-cli ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(DiaCall) call = dia_call_new(command);
    call->progress.notify = dia_system_is_terminal(stderr) ? draw_progress : NULL;
    gboolean done = parse(call, words, &error) && dia_call_run(call, &error);
    if (call->progress.notified_at)
        fputs("\r\033[K", stderr);
    for (guint i = 0; i < call->remarks->len; i++)
        print_line("%s\n", call->remarks->pdata[i]);
    int status = done || call->shown_despite_failure ? print_result(call) : 1;
    return done ? status : refuse(error);
}

int main(int argc, char **argv)
{
    g_auto(GStrv) words = dia_system_start(argv);
    dia_init();
    if (argc < 2) {
        print_usage(stderr);
        return 2;
    }
    if (g_str_equal(words[1], "--help") || g_str_equal(words[1], "-h") || g_str_equal(words[1], "help")) {
        print_usage(stdout);
        return 0;
    }
    if (g_str_equal(words[1], "--version")) {
        puts("diastole-cli " DIA_VERSION);
        return 0;
    }
    return run(words + 1);
}
