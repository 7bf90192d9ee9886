#include "image/text.h"

#include "io/decimal.h"

#include <string.h>

#define LOOK_AHEAD_BYTES 256

DiaText dia_text(const void *data, gsize size)
{
    return (DiaText){data, (const char *)data + size};
}

/* The first LF or CR, or the end. It looks a little way at a time, since a text may have only one kind. */
static const char *find_line_end(DiaText text)
{
    while (text.at < text.end) {
        gsize size = MIN(dia_text_size(text), LOOK_AHEAD_BYTES);
        const char *feed = memchr(text.at, '\n', size);
        const char *carriage_return = memchr(text.at, '\r', feed ? (gsize)(feed - text.at) : size);
        if (carriage_return || feed)
            return carriage_return ? carriage_return : feed;
        text.at += size;
    }
    return text.end;
}

gboolean dia_text_line(DiaText *text, DiaText *line)
{
    if (text->at == text->end)
        return FALSE;
    *line = (DiaText){text->at, find_line_end(*text)};
    text->at = line->end;
    text->at += text->at < text->end && *text->at == '\r';
    text->at += text->at < text->end && *text->at == '\n';
    return TRUE;
}

static gboolean is_space(char c)
{
    return (guchar)c <= ' ';
}

DiaText dia_text_word(DiaText *text)
{
    while (text->at < text->end && is_space(*text->at))
        text->at++;
    const char *start = text->at;
    while (text->at < text->end && !is_space(*text->at))
        text->at++;
    return (DiaText){start, text->at};
}

gboolean dia_text_is(DiaText word, const char *expected)
{
    gsize size = dia_text_size(word);
    return size == strlen(expected) && g_ascii_strncasecmp(word.at, expected, size) == 0;
}

gboolean dia_text_number(DiaText *text, double *value)
{
    DiaText word = dia_text_word(text);
    const char *stop = dia_decimal_parse(word.at, word.end, value);
    char spelled[64];
    gsize size = dia_text_size(word);
    if (stop == word.end || *stop != ',' || size > sizeof spelled)
        return size > 0 && stop == word.end;
    memcpy(spelled, word.at, size);
    spelled[stop - word.at] = '.';
    return dia_decimal_parse(spelled, spelled + size, value) == spelled + size;
}

int dia_text_numbers(const char *string, double *values, int most)
{
    if (!string)
        return 0;
    DiaText text = dia_text(string, strlen(string));
    int count = 0;
    for (double value = 0; count < most && dia_text_number(&text, &value);)
        values[count++] = value;
    return count;
}

char *dia_text_dup(DiaText text)
{
    return g_strstrip(g_strndup(text.at, dia_text_size(text)));
}
