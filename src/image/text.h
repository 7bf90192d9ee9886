/* A cursor over text that need not end in NUL, for headers and ASCII data. It ignores the locale. */
#pragma once

#include <glib.h>

typedef struct {
    const char *at, *end;
} DiaText;

DiaText dia_text(const void *data, gsize size);

static inline gsize dia_text_size(DiaText text)
{
    return text.end - text.at;
}

/* Takes the next line, without its ending, which may be LF, CR or both. FALSE at the end. */
gboolean dia_text_line(DiaText *text, DiaText *line);

/* Takes the next run of anything but white space; it is empty at the end. */
DiaText dia_text_word(DiaText *text);

/* Whatever the letter case. */
gboolean dia_text_is(DiaText word, const char *expected);

/* Takes the next word as a number, which may be NaN or infinite. Programs that run in a German or French
 * locale often write a decimal comma by mistake, so that counts as a point. */
gboolean dia_text_number(DiaText *text, double *value);

/* The first `most` numbers of a string, which may be NULL. Returns how many there were. */
int dia_text_numbers(const char *string, double *values, int most);

/* A copy without white space at either end. */
char *dia_text_dup(DiaText text);
