/* Sorting. */
#pragma once

#include <glib.h>

/* Ascending. None may be NaN. */
void dia_sort_numbers(double *values, gsize count);

/* The value that sorting would put at this rank, found in linear time. It reorders the values. */
double dia_select_rank(double *values, int count, int rank);

/* For qsort() and g_ptr_array_sort() over strings. By bytes, so that the order is the same in any locale. */
int dia_compare_names(const void *one, const void *other);
