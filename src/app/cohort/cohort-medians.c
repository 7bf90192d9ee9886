#include "app/cohort/cohort-medians.h"

#include "app/widgets/template.h"
#include "app/widgets/tooltip.h"
#include "plot/text.h"

/* With its own count, where some of the group lack the measure. */
static char *cell_text(const DiaMeasure *measure, DiaQuartiles quartiles, guint patients)
{
    g_autofree char *median = dia_measure_format(measure, quartiles.median);
    g_autofree char *lower = dia_measure_format(measure, quartiles.lower);
    g_autofree char *upper = dia_measure_format(measure, quartiles.upper);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "<b>%s</b>", median);
    if (quartiles.count > 1)
        g_string_append_printf(text, " <small>(%s%s%s)</small>", lower, quartiles.lower < 0 ? " … " : "–",
                               upper);
    if (quartiles.count > 0 && quartiles.count < patients)
        g_string_append_printf(text, " <small>n = %zu</small>", quartiles.count);
    return g_string_free(text, FALSE);
}

GStrv dia_medians_texts(const DiaComparison *comparison, GArray *measures)
{
    GPtrArray *texts = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_ptr_array_add(texts, g_strdup(_("Median (quartiles)")));
    for (int group = 0; group < comparison->group_count; group++)
        g_ptr_array_add(texts, g_markup_printf_escaped("<b>%s</b> <small>n = %u</small>",
                                                       comparison->groups[group].name,
                                                       comparison->groups[group].results->len));
    for (guint i = 0; i < comparison->measures->len; i++) {
        const DiaMeasure *measure = dia_measure_at(comparison->measures, i);
        DiaQuartiles all[DIA_MAX_GROUPS + 1];
        gsize known = 0;
        for (int group = 0; group < comparison->group_count; group++)
            known += (all[group] = dia_comparison_quartiles(comparison, group, i)).count;
        if (known == 0)
            continue;
        g_array_append_val(measures, i);
        g_ptr_array_add(texts, dia_text_with_unit(measure->label, measure->unit));
        for (int group = 0; group < comparison->group_count; group++)
            g_ptr_array_add(texts, cell_text(measure, all[group], comparison->groups[group].results->len));
    }
    return (GStrv)g_ptr_array_free(texts, FALSE);
}

static GtkWidget *new_cell(int column, int row)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "use-markup", column > 0, NULL);
    gtk_widget_add_css_class(label, column > 0 ? "numeric" : row > 0 ? "body" : "dim-label");
    if (column > 0 || row == 0)
        return label;
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, NULL);
    dia_tooltip_set(button, _("Show as a box plot"));
    gtk_widget_add_css_class(button, "compact-row");
    return button;
}

/* Cells are kept, since the numbers change many times while a cohort runs. */
void dia_medians_show(GtkGrid *grid, const char *const *texts, const GArray *measures)
{
    int rows = (int)measures->len + 1, columns = (int)g_strv_length((char **)texts) / rows;
    while (gtk_grid_get_child_at(grid, 0, rows))
        gtk_grid_remove_row(grid, rows);
    while (gtk_grid_get_child_at(grid, columns, 0))
        gtk_grid_remove_column(grid, columns);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            GtkWidget *cell = gtk_grid_get_child_at(grid, column, row);
            if (!cell)
                gtk_grid_attach(grid, cell = new_cell(column, row), column, row, 1, 1);
            if (GTK_IS_BUTTON(cell)) {
                gtk_actionable_set_action_target(GTK_ACTIONABLE(cell), "u",
                                                 g_array_index(measures, guint, row - 1));
                gtk_actionable_set_action_name(GTK_ACTIONABLE(cell), "compare.boxes");
                cell = gtk_button_get_child(GTK_BUTTON(cell));
            }
            gtk_label_set_label(GTK_LABEL(cell), texts[row * columns + column]);
        }
    }
}
