/* Reads the numbers of large texts, several times faster than strtod() and whatever the locale. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns the end of the number that starts at `at`, or `at` if there is none. It may be NaN or infinite. */
const char *dia_decimal_parse(const char *at, const char *end, double *value);

G_END_DECLS
