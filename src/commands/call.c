#include "commands/call.h"

#include "base/number.h"
#include "base/parallel.h"
#include "commands/heart-cache.h"

static const DiaOption common[] = {
    {"--threads", DIA_OPTION_WHOLE, "N", N_("Use this many threads (default: every core)")},
    {"--seed", DIA_OPTION_WHOLE, "N", N_("Seed of the random numbers (default: 1)")},
};

const DiaOption *dia_command_option(const DiaCommand *command, guint index)
{
    for (int table = 0; table < DIA_MAX_OPTION_TABLES && command->options[table]; table++)
        for (const DiaOption *option = command->options[table]; option->name; option++)
            if (index-- == 0)
                return option;
    return index < G_N_ELEMENTS(common) ? common + index : NULL;
}

const DiaOption *dia_command_find_option(const DiaCommand *command, const char *name)
{
    const DiaOption *option = NULL;
    for (guint i = 0; (option = dia_command_option(command, i)) && !g_str_equal(option->name, name);)
        i++;
    return option;
}

DiaCall *dia_call_new(const DiaCommand *command)
{
    DiaCall *call = g_new(DiaCall, 1);
    *call = (DiaCall){
        .command = command,
        .arguments = g_new0(char *, 1),
        .hearts = dia_heart_cache_new(),
        .given = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        .result = json_object(),
        .warnings = json_array(),
        .notes = json_array(),
        .remarks = g_ptr_array_new_with_free_func(g_free),
    };
    return call;
}

static void copy_texts(gpointer name, gpointer data, gpointer given)
{
    const GPtrArray *texts = data;
    GPtrArray *copy = g_ptr_array_new_null_terminated(texts->len, g_free, TRUE);
    for (guint i = 0; i < texts->len; i++)
        g_ptr_array_add(copy, g_strdup(texts->pdata[i]));
    g_hash_table_insert(given, name, copy);
}

DiaCall *dia_call_copy(const DiaCall *call)
{
    DiaCall *copy = dia_call_new(call->command);
    for (char **argument = call->arguments; *argument; argument++)
        dia_call_add_argument(copy, *argument);
    copy->image = call->image ? dia_image_ref(call->image) : NULL;
    dia_heart_cache_unref(copy->hearts);
    copy->hearts = dia_heart_cache_ref(call->hearts);
    g_hash_table_foreach(call->given, copy_texts, copy->given);
    return copy;
}

void dia_call_free(DiaCall *call)
{
    g_strfreev(call->arguments);
    g_clear_pointer(&call->image, dia_image_unref);
    if (call->summary)
        g_string_free(call->summary, TRUE);
    g_clear_object(&call->progress.cancellable);
    dia_heart_cache_unref(call->hearts);
    g_hash_table_unref(call->given);
    json_decref(call->result);
    json_decref(call->warnings);
    json_decref(call->notes);
    g_ptr_array_unref(call->remarks);
    g_free(call);
}

void dia_call_add_argument(DiaCall *call, const char *text)
{
    guint count = g_strv_length(call->arguments);
    call->arguments = g_renew(char *, call->arguments, count + 2);
    call->arguments[count] = g_strdup(text);
    call->arguments[count + 1] = NULL;
}

void dia_call_take_image(DiaCall *call, DiaImage *image)
{
    g_clear_pointer(&call->image, dia_image_unref);
    call->image = image;
    dia_heart_cache_unref(call->hearts);
    call->hearts = dia_heart_cache_new();
}

void dia_call_give(DiaCall *call, const DiaOption *option, const char *text)
{
    gboolean repeats = option->kind >= DIA_OPTION_NAMES;
    GPtrArray *texts = repeats ? g_hash_table_lookup(call->given, option->name) : NULL;
    if (!texts) {
        texts = g_ptr_array_new_null_terminated(1, g_free, TRUE);
        g_hash_table_insert(call->given, (char *)option->name, texts);
    }
    g_ptr_array_add(texts, g_strdup(text));
}

const char *const *dia_call_texts(const DiaCall *call, const char *option)
{
    static const char *const none[] = {NULL};
    const GPtrArray *texts = g_hash_table_lookup(call->given, option);
    return texts ? (const char *const *)texts->pdata : none;
}

const char *dia_call_text(const DiaCall *call, const char *option)
{
    return dia_call_texts(call, option)[0];
}

gboolean dia_call_given(const DiaCall *call, const char *option)
{
    return dia_call_text(call, option) != NULL;
}

gboolean dia_option_number(const char *option, const char *text, double *value, GError **error)
{
    return dia_number_parse(text, value) ||
           dia_fail(error, DIA_ERROR_USAGE, _("%s needs a number such as 12.5, not “%s”."), option, text);
}

gboolean dia_call_number(const DiaCall *call, const char *option, double *value, GError **error)
{
    const char *text = dia_call_text(call, option);
    return !text || dia_option_number(option, text, value, error);
}

static gboolean read_whole(const DiaCall *call, const char *option, gint64 least, gint64 most, gint64 *value,
                           GError **error)
{
    const char *text = dia_call_text(call, option);
    if (!text || g_ascii_string_to_signed(text, 10, least, most, value, NULL))
        return TRUE;
    return dia_fail(error, DIA_ERROR_USAGE, _("%s needs a whole number from %lld to %lld, not “%s”."), option,
                    (long long)least, (long long)most, text);
}

gboolean dia_call_integer(const DiaCall *call, const char *option, int least, int most, int *value,
                          GError **error)
{
    gint64 whole = *value;
    if (!read_whole(call, option, least, most, &whole, error))
        return FALSE;
    *value = (int)whole;
    return TRUE;
}

static gboolean check_arguments(const DiaCall *call, GError **error)
{
    const DiaCommand *command = call->command;
    guint count = g_strv_length(call->arguments);
    if (count < command->least_arguments)
        return dia_fail(error, DIA_ERROR_USAGE, _("Usage: diastole-cli %s %s"), command->name,
                        _(command->arguments));
    return count <= command->most_arguments ||
           dia_fail(error, DIA_ERROR_USAGE, _("“%s” is one argument too many."),
                    call->arguments[command->most_arguments]);
}

gboolean dia_call_run(DiaCall *call, GError **error)
{
    gint64 start = g_get_monotonic_time(), seed = 1;
    int threads = 0;
    if (!check_arguments(call, error) ||
        !dia_call_integer(call, "--threads", 0, DIA_MAX_THREADS, &threads, error) ||
        !read_whole(call, "--seed", G_MININT64, G_MAXINT64, &seed, error))
        return FALSE;
    call->seed = (guint64)seed;
    dia_parallel_set_threads(threads);
    gboolean done = call->command->run(call, error);
    json_object_set(call->result, "warnings", call->warnings);
    json_object_set(call->result, "notes", call->notes);
    dia_call_set(call, "seconds", json_real((double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC));
    return done;
}

void dia_call_set(DiaCall *call, const char *key, json_t *value)
{
    json_object_set_new(call->result, key, value);
}

void dia_call_say(DiaCall *call, const char *format, ...)
{
    if (!call->summary)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(call->summary, format, arguments);
    va_end(arguments);
    g_string_append_c(call->summary, '\n');
}

char *dia_padded(const char *text, int columns)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        columns -= g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1;
    return g_strdup_printf("%s%*s", text, MAX(columns, 0), "");
}

void dia_call_warn(DiaCall *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *sentence = g_utf8_make_valid(raw, -1);
    json_array_append_new(call->warnings, json_string(sentence));
}

void dia_call_pass_on(DiaCall *call, const DiaMessages *messages)
{
    for (guint i = 0; i < messages->count; i++) {
        const DiaMessage *message = messages->items[i];
        json_array_append_new(message->severity == DIA_SEVERITY_NOTE ? call->notes : call->warnings,
                              json_string(message->text));
    }
}
