/* The columns of the cohort's table. */
#pragma once

#include "app/cohort/cohort-item.h"

#include <gtk/gtk.h>

/* Replaces the columns with those of this cohort, which may be NULL, and sorts by the first. */
void dia_cohort_columns_set(GtkColumnView *view, const DiaCohort *cohort, GArray *measures);

/* Gives the button a menu that sorts by any column on show, since the keyboard cannot reach their titles. */
void dia_cohort_columns_offer_sorting(GtkColumnView *view, GtkMenuButton *button);

/* A column of results is shown once some row has one. */
void dia_cohort_columns_reveal(GtkColumnView *view, const DiaCohortItem *item);
