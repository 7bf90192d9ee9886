#include "app/widgets/save-question.h"

#include "base/i18n.h"

#define ASKING_KEY "dia-save-question"

static void on_response(GtkWindow *dialog, const char *response, GObject *window)
{
    gtk_window_set_transient_for(dialog, NULL); /* or it would outlive the parent that it still points at */
    g_object_set_data(window, ASKING_KEY, NULL);
}

void dia_save_question_ask(gpointer owner, const char *heading, const char *body, GCallback answered)
{
    gpointer window = gtk_widget_get_root(owner);
    if (g_object_get_data(window, ASKING_KEY))
        return;
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(window, heading, body));
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "discard", _("_Discard"), "save",
                                     _("_Save"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    g_object_set_data(window, ASKING_KEY, dialog);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_response), window, 0);
    g_signal_connect_object(dialog, "response", answered, owner, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}
