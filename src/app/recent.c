#include "app/recent.h"

#include "base/i18n.h"

#include <glib/gstdio.h>

#define MAX_RECENT 10

static char *list_path(void)
{
    return g_build_filename(g_get_user_state_dir(), "diastole", "recent.uris", NULL);
}

/* A text/uri-list, newest first. */
static GStrv read_uris(void)
{
    g_autofree char *path = list_path(), *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return g_uri_list_extract_uris(text ? text : "");
}

void dia_recent_add(const char *path)
{
    gboolean wanted = TRUE; /* as the desktop's privacy settings say */
    g_object_get(gtk_settings_get_default(), "gtk-recent-files-enabled", &wanted, NULL);
    if (!wanted)
        return;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autofree char *uri = g_file_get_uri(file);
    g_auto(GStrv) uris = read_uris();
    g_autoptr(GString) text = g_string_new(uri);
    for (int i = 0, kept = 1; uris[i] && kept < MAX_RECENT; i++) {
        if (g_str_equal(uris[i], uri))
            continue;
        g_string_append_printf(text, "\r\n%s", uris[i]);
        kept++;
    }
    g_autofree char *list = list_path();
    g_autofree char *folder = g_path_get_dirname(list);
    g_mkdir_with_parents(folder, 0700);
    g_unlink(list); /* GLib 2.74 would leave the end of a longer list, unless it waited for the disk */
    g_file_set_contents_full(list, text->str, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    dia_recent_menu();
}

void dia_recent_clear(void)
{
    g_autofree char *path = list_path();
    g_unlink(path);
    dia_recent_menu();
}

static GMenuItem *item_for(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *folder_name = g_filename_display_basename(folder);
    g_autofree char *name = g_filename_display_basename(path);
    g_autoptr(GString) label = g_string_new("");
    g_string_printf(label, "%s (%s)", name, folder_name);
    g_string_replace(label, "_", "__", 0); /* one alone would mark a mnemonic */
    GMenuItem *item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target_value(item, "win.open-path", g_variant_new_bytestring(path));
    return item;
}

GMenuModel *dia_recent_menu(void)
{
    g_autoptr(GMenu) files = g_menu_new();
    g_auto(GStrv) uris = read_uris();
    for (int i = 0; uris[i]; i++) {
        g_autofree char *path = g_filename_from_uri(uris[i], NULL, NULL);
        g_autoptr(GMenuItem) item = path ? item_for(path) : NULL;
        if (item)
            g_menu_append_item(files, item);
    }
    static GMenu *menu;
    if (!menu)
        menu = g_menu_new();
    g_menu_remove_all(menu);
    g_menu_append_section(menu, uris[0] ? NULL : _("No Recent Files"), G_MENU_MODEL(files));
    g_menu_append(menu, _("_Clear Recent Files"), "win.clear-recent");
    return G_MENU_MODEL(menu);
}
