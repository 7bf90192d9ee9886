/* One group of a case's numbers under a title: each with its unit, its interval or normal range, and any
 * note. A button beside the title unfolds what each term means. */
#pragma once

#include "case/results.h"

#include <gtk/gtk.h>

#define DIA_TYPE_ROW_TABLE (dia_row_table_get_type())
G_DECLARE_FINAL_TYPE(DiaRowTable, dia_row_table, DIA, ROW_TABLE, GtkBox)

/* One that is made in a .ui file has no title. */
DiaRowTable *dia_row_table_new(const char *title);

/* It hides while the group has no rows. */
void dia_row_table_show(DiaRowTable *self, const DiaCase *heart, DiaGroup group);

/* A warning under the title, which qualifies all the rows; NULL for none. */
void dia_row_table_set_remark(DiaRowTable *self, const char *text);
