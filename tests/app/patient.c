#include "patient.h"

DiaWindow *dia_test_window(void)
{
    DiaWindow *window = dia_window_new(dia_test_gtk());
    gtk_window_set_default_size(GTK_WINDOW(window), 1024, 700);
    gtk_window_present(GTK_WINDOW(window));
    dia_test_paint(window);
    return window;
}

void dia_test_finish(DiaWindow *window)
{
    /* A frame shows what the jobs have brought, and may start those of the views. */
    do {
        dia_test_wait_until(dia_jobs_running() == 0);
        dia_test_paint(window);
    } while (dia_jobs_running() > 0);
}

void dia_test_open(DiaWindow *window, const char *path)
{
    dia_window_open(window, (const char *[]){path, NULL});
    dia_test_finish(window);
}

void dia_test_act(gpointer window, const char *action, const char *text)
{
    g_autoptr(GVariant) parameter = NULL;
    if (text)
        parameter = g_variant_ref_sink(g_path_is_absolute(text) ? g_variant_new_bytestring(text)
                                                                : g_variant_new_string(text));
    g_assert_true(gtk_widget_activate_action_variant(GTK_WIDGET(window), action, parameter));
}

void dia_test_type(DiaWindow *window, const char *id, const char *text)
{
    GtkEditable *field = dia_test_find_type(dia_test_find(window, id), GTK_TYPE_TEXT, 0);
    g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(field)));
    gtk_editable_set_text(field, text);
    g_signal_emit_by_name(field, "activate");
}

void dia_test_step(DiaWindow *window, const char *name)
{
    dia_test_act(window, "patient.step", name);
    gtk_toggle_button_set_active(dia_test_find(window, "show_inputs"), TRUE);
    gtk_toggle_button_set_active(dia_test_find(window, "show_results"), TRUE);
    dia_test_finish(window);
}

void dia_test_expand(DiaWindow *window, const char *id)
{
    adw_expander_row_set_expanded(dia_test_find(window, id), TRUE);
    dia_test_finish(window);
}

gpointer dia_test_other_window(gpointer window, GType type)
{
    GListModel *all = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(all); i-- > 0;) {
        g_autoptr(GtkWidget) other = g_list_model_get_item(all, i);
        if (other != window && G_TYPE_CHECK_INSTANCE_TYPE(other, type) && gtk_widget_get_mapped(other))
            return other;
    }
    return NULL;
}
