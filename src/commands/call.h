/* One call of a command, whether from the command line, from C or from Python: the options that were given,
 * and a result that is JSON, with a summary for people. Any thread may run its own.
 */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "image/image.h"
#include "io/json.h"

/* Every value is given as text. The kind says how other languages spell theirs. */
typedef enum {
    DIA_OPTION_FLAG,
    DIA_OPTION_NUMBER,
    DIA_OPTION_WHOLE,
    DIA_OPTION_NUMBERS, /* 1,2,3, or a name */
    DIA_OPTION_RATIO,   /* 120/80 */
    DIA_OPTION_NAME,
    DIA_OPTION_TEXT, /* the user's own words */
    DIA_OPTION_FILE,
    DIA_OPTION_OUTPUT, /* a file that is written */
    DIA_OPTION_LABELS, /* 1,2, or a file */
    /* These may be repeated. */
    DIA_OPTION_NAMES,
    DIA_OPTION_SETTINGS, /* NAME=NUMBER */
    DIA_OPTION_POINTS,   /* WHAT@PRESSURE */
} DiaOptionKind;

/* A table of these ends with {0}. */
typedef struct {
    const char *name; /* with its dashes */
    DiaOptionKind kind;
    const char *placeholder, *help; /* both to be translated */
} DiaOption;

#define DIA_MAX_OPTION_TABLES 8
#define DIA_MAX_THREADS 1024

typedef struct DiaCall DiaCall;

typedef struct {
    const char *name;
    const char *arguments, *summary; /* for the help, and to be translated; the first may be NULL */
    guint least_arguments, most_arguments;
    const DiaOption *options[DIA_MAX_OPTION_TABLES]; /* beside --threads and --seed */
    char *(*describe)(void);                         /* more help, translated; may be NULL */
    gboolean (*run)(DiaCall *call, GError **error);
} DiaCommand;

/* Counts through all that the command takes. NULL after the last. */
const DiaOption *dia_command_option(const DiaCommand *command, guint index);

/* NULL if it takes none of this name. */
const DiaOption *dia_command_find_option(const DiaCommand *command, const char *name);

struct DiaCall {
    const DiaCommand *command;

    /* The caller may set these, and the call frees them. */
    GString *summary; /* NULL where nobody reads it */
    DiaProgress progress;

    GStrv arguments;              /* those that are not options; never NULL */
    DiaImage *image;              /* the heart, in place of a file */
    struct DiaHeartCache *hearts; /* shared with its copies */
    GHashTable *given;            /* an option's name → its texts */
    guint64 seed;

    json_t *result, *warnings, *notes;
    GPtrArray *remarks;             /* sentences that name files, which no result keeps */
    gboolean shown_despite_failure; /* the result says what failed */
};

DiaCall *dia_call_new(const DiaCommand *command);

/* With its arguments, image and options. */
DiaCall *dia_call_copy(const DiaCall *call);

void dia_call_free(DiaCall *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaCall, dia_call_free)

void dia_call_add_argument(DiaCall *call, const char *text);

/* Takes the image, which may be NULL. */
void dia_call_take_image(DiaCall *call, DiaImage *image);

/* The option is one of the command's. This replaces an earlier text, unless the option may be repeated. */
void dia_call_give(DiaCall *call, const DiaOption *option, const char *text);

/* Once. The result then has `warnings`, `notes` and `seconds` too. Wrong usage is DIA_ERROR_USAGE. */
gboolean dia_call_run(DiaCall *call, GError **error);

/* The rest is for the commands. An option that a command does not take is one that was not given. */

gboolean dia_call_given(const DiaCall *call, const char *option);

/* NULL if it was not given. */
const char *dia_call_text(const DiaCall *call, const char *option);

/* Of an option that may be repeated; empty if it was not given. */
const char *const *dia_call_texts(const DiaCall *call, const char *option);

/* These leave the value alone if the option was not given. */
gboolean dia_call_number(const DiaCall *call, const char *option, double *value, GError **error);
gboolean dia_call_integer(const DiaCall *call, const char *option, int least, int most, int *value,
                          GError **error);

/* For a number within an option's text. */
gboolean dia_option_number(const char *option, const char *text, double *value, GError **error);

/* Before any work: requires --out, that it can be written, and that it replaces none of these inputs, any of
 * which may be NULL, nor a scan or another kind of file. The suffix, ".csv" or ".json", says what is written;
 * with NULL the name's own does. */
gboolean dia_output_check(const char *out, const char *suffix, const char *const *inputs, guint count,
                          GError **error);

/* Takes the value. */
void dia_call_set(DiaCall *call, const char *key, json_t *value);

/* Adds a line to the summary. */
void dia_call_say(DiaCall *call, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The text and enough spaces to fill this many columns of a terminal. */
char *dia_padded(const char *text, int columns);

/* One sentence, for the result's warnings. */
void dia_call_warn(DiaCall *call, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* To its warnings and its notes. */
void dia_call_pass_on(DiaCall *call, const DiaMessages *messages);
