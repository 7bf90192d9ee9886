#include "base/order.h"

#include <stdlib.h>
#include <string.h>

static int compare_numbers(const void *one, const void *other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

void dia_sort_numbers(double *values, gsize count)
{
    if (count > 1)
        qsort(values, count, sizeof *values, compare_numbers);
}

/* Hoare 1961. */
double dia_select_rank(double *values, int count, int rank)
{
    for (int low = 0, high = count - 1; low < high;) {
        double pivot = values[rank];
        int i = low, j = high;
        while (i <= j) {
            while (values[i] < pivot)
                i++;
            while (pivot < values[j])
                j--;
            if (i <= j) {
                double swapped = values[i];
                values[i++] = values[j];
                values[j--] = swapped;
            }
        }
        low = j < rank ? i : low;
        high = rank < i ? j : high;
    }
    return values[rank];
}

int dia_compare_names(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}
