#include "app/widgets/figure-menu.h"

#include "app/saving.h"
#include "app/widgets/template.h"
#include "app/widgets/toast.h"
#include "app/widgets/tooltip.h"
#include "plot/save.h"

static const struct {
    const char *item;
    DiaFileType type;
} formats[] = {
    {N_("Save as _PDF…"), {N_("PDF documents"), "pdf"}},
    {N_("Save as _SVG…"), {N_("SVG drawings"), "svg"}},
    {N_("Save as P_NG…"), {N_("PNG pictures"), "png"}},
    {N_("Save the Numbers as _CSV…"), {N_("CSV tables"), "csv"}},
};

static gboolean write_figure(gpointer figure, const char *path, GError **error)
{
    return dia_figure_save(figure, path, error);
}

void dia_figure_menu_write(GtkWidget *view, const DiaFigure *figure, const char *path)
{
    if (figure)
        dia_save(view, path, write_figure, dia_figure_ref(figure), (GDestroyNotify)dia_figure_unref);
    else
        dia_toast(view, _("Nothing was saved: the figure is no longer on show."));
}

void dia_figure_menu_ask(GtkWidget *view, const char *title, const char *suffix, DiaFileChosen chosen)
{
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (!g_str_equal(formats[i].type.suffixes, suffix))
            continue;
        g_autofree char *name = g_strdup_printf("%s.%s", title ?: _("Figure"), formats[i].type.suffixes);
        dia_file_dialog_save(view, _("Save the Figure"), g_strdelimit(name, "/", '-'),
                             (DiaFileType[]){formats[i].type, {0}}, chosen);
    }
}

/* Made when first asked for, since a window has many figures and must open fast. */
static void make_menu(GtkMenuButton *button, gpointer unused)
{
    if (gtk_menu_button_get_menu_model(button))
        return;
    g_autoptr(GMenu) menu = g_menu_new();
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *action = g_strconcat("figure.save::", formats[i].type.suffixes, NULL);
        g_menu_append(menu, _(formats[i].item), action);
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

GtkWidget *dia_figure_menu_new(void)
{
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "document-save-symbolic", "halign",
                                     GTK_ALIGN_END, "valign", GTK_ALIGN_START, NULL);
    dia_tooltip_set(button, _("Save the Figure"));
    dia_accessible_name(button, _("Save the Figure"));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), make_menu, NULL, NULL);
    return button;
}
