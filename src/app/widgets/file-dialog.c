#include "app/widgets/file-dialog.h"

#include "app/widgets/toast.h"
#include "base/i18n.h"
#include "io/file.h"

typedef struct {
    GWeakRef owner;
    DiaFileChosen chosen; /* or */
    DiaFilesChosen several;
    GPtrArray *suffixes; /* that a name to save under may have; the first is added if it has none */
} Pending;

static char *last_folder;

static void add_filter(GtkFileChooser *chooser, const char *label, const char *suffixes)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, label);
    g_auto(GStrv) each = g_strsplit(suffixes, " ", 0);
    for (int i = 0; each[i]; i++)
        gtk_file_filter_add_suffix(filter, each[i]);
    if (!each[0])
        gtk_file_filter_add_pattern(filter, "*");
    gtk_file_chooser_add_filter(chooser, filter);
}

static void list_suffixes(GPtrArray *suffixes, const DiaFileType *types, const char *name)
{
    for (const DiaFileType *type = types; type->label; type++) {
        g_auto(GStrv) each = g_strsplit(type->suffixes, " ", 0);
        for (int i = 0; each[i]; i++) {
            char *suffix = g_strconcat(".", each[i], NULL);
            g_ptr_array_insert(suffixes, dia_file_has_suffix(name, suffix) ? 0 : -1, suffix);
        }
    }
}

static gboolean lacks_suffix(const char *path, const GPtrArray *suffixes)
{
    for (guint i = 0; i < suffixes->len; i++)
        if (dia_file_has_suffix(path, suffixes->pdata[i]))
            return FALSE;
    return suffixes->len > 0;
}

void dia_file_dialog_start_beside(const char *path)
{
    g_free(last_folder);
    last_folder = g_path_get_dirname(path);
}

static void accept_file(GtkWidget *owner, const Pending *pending, const char *path)
{
    if (!lacks_suffix(path, pending->suffixes)) {
        pending->chosen(owner, path);
        return;
    }
    /* The dialog asked about replacing the bare name only. */
    g_autofree char *completed = g_strconcat(path, pending->suffixes->pdata[0], NULL);
    g_autofree char *name = g_filename_display_basename(completed);
    if (g_file_test(completed, G_FILE_TEST_EXISTS))
        dia_toast(owner, _("Nothing was saved: “%s” exists. Type its whole name to replace it."), name);
    else
        pending->chosen(owner, completed);
}

static void accept_files(GtkWidget *owner, const Pending *pending, GListModel *files)
{
    g_autoptr(GStrvBuilder) local = g_strv_builder_new();
    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        if (g_file_peek_path(file))
            g_strv_builder_add(local, g_file_peek_path(file));
    }
    g_auto(GStrv) paths = g_strv_builder_end(local);
    if (!paths[0]) {
        dia_toast(owner, _("Choose a place on this computer."));
        return;
    }
    dia_file_dialog_start_beside(paths[0]);
    if (pending->several)
        pending->several(owner, (const char *const *)paths);
    else
        accept_file(owner, pending, paths[0]);
}

static void on_response(GtkNativeDialog *dialog, int response, Pending *pending)
{
    g_autoptr(GtkWidget) owner = g_weak_ref_get(&pending->owner);
    if (response == GTK_RESPONSE_ACCEPT && owner && gtk_widget_get_root(owner)) {
        g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(dialog));
        accept_files(owner, pending, files);
    }
    g_weak_ref_clear(&pending->owner);
    g_ptr_array_unref(pending->suffixes);
    g_free(pending);
    g_object_unref(dialog);
}

/* The name is NULL unless it is to save. */
static void ask(gpointer owner, GtkFileChooserAction action, const char *title, const char *name,
                const DiaFileType *types, Pending callbacks)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(owner));
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(title, window, action, NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    gtk_file_chooser_set_select_multiple(chooser, callbacks.several != NULL);
    for (const DiaFileType *type = types; type && type->label; type++)
        add_filter(chooser, _(type->label), type->suffixes);
    if (action == GTK_FILE_CHOOSER_ACTION_OPEN)
        add_filter(chooser, _("All files"), "");
    if (last_folder) {
        g_autoptr(GFile) folder = g_file_new_for_path(last_folder);
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    }

    Pending *pending = g_memdup2(&callbacks, sizeof callbacks);
    g_weak_ref_init(&pending->owner, owner);
    pending->suffixes = g_ptr_array_new_with_free_func(g_free);
    if (name) {
        gtk_file_chooser_set_current_name(chooser, name);
        list_suffixes(pending->suffixes, types, name);
    }
    g_signal_connect(dialog, "response", G_CALLBACK(on_response), pending);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

void dia_file_dialog_open(gpointer owner, const char *title, const DiaFileType *types, DiaFileChosen chosen)
{
    ask(owner, GTK_FILE_CHOOSER_ACTION_OPEN, title, NULL, types, (Pending){.chosen = chosen});
}

void dia_file_dialog_open_several(gpointer owner, const char *title, const DiaFileType *types,
                                  DiaFilesChosen chosen)
{
    ask(owner, GTK_FILE_CHOOSER_ACTION_OPEN, title, NULL, types, (Pending){.several = chosen});
}

void dia_file_dialog_folder(gpointer owner, const char *title, DiaFileChosen chosen)
{
    ask(owner, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, title, NULL, NULL, (Pending){.chosen = chosen});
}

void dia_file_dialog_save(gpointer owner, const char *title, const char *name, const DiaFileType *types,
                          DiaFileChosen chosen)
{
    ask(owner, GTK_FILE_CHOOSER_ACTION_SAVE, title, name, types, (Pending){.chosen = chosen});
}
