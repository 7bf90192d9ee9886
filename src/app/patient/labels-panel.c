/* Which labels and frame are the ventricle, and the images that go with them. */
#include "app/patient/attachments.h"
#include "app/patient/panels.h"
#include "app/patient/series-dialog.h"
#include "app/widgets/toast.h"

struct _DiaLabelsPanel {
    DiaPanel parent;
    AdwComboRow *cavity, *wall, *right, *anterior;
    GtkEditable *more_wall;
    GtkWidget *remove_grey;
    DiaNumberRow *frame;
    DiaImage *listed; /* whose labels the three lists hold, in its order after a first item for none */
    DiaLabelChoice chosen;
};

G_DEFINE_FINAL_TYPE(DiaLabelsPanel, dia_labels_panel, DIA_TYPE_PANEL)

static void edit_labels(DiaLabelsPanel *self, DiaLabelChoice labels)
{
    DiaInputs inputs = dia_panel_inputs(self);
    inputs.fit.labels = labels;
    dia_panel_edit(self, &inputs);
}

/* A label has one role, so choosing one that is taken swaps the two. */
static void on_label_chosen(DiaLabelsPanel *self, GParamSpec *spec, AdwComboRow *row)
{
    guint selected = adw_combo_row_get_selected(row);
    if (selected == GTK_INVALID_LIST_POSITION)
        return;
    DiaLabelChoice labels = self->chosen;
    int *role = row == self->cavity ? &labels.cavity
                : row == self->wall ? &labels.wall[0]
                                    : &labels.right_ventricle;
    int value = selected ? self->listed->labels[selected].value : 0, before = *role;
    int *roles[] = {&labels.cavity, &labels.wall[0], &labels.right_ventricle};
    for (gsize i = 0; i < G_N_ELEMENTS(roles); i++)
        if (value && *roles[i] == value)
            *roles[i] = before;
    *role = value;

    DiaLabelChoice distinct = {labels.cavity, labels.right_ventricle, labels.wall[0] != 0, {labels.wall[0]}};
    for (int i = 1; labels.wall[0] && i < labels.wall_count; i++)
        if (labels.wall[i] != value)
            distinct.wall[distinct.wall_count++] = labels.wall[i];
    edit_labels(self, distinct);
}

static void on_more_wall(DiaLabelsPanel *self)
{
    DiaLabelChoice labels = {self->chosen.cavity,
                             self->chosen.right_ventricle,
                             self->chosen.wall_count > 0,
                             {self->chosen.wall[0]}};
    g_auto(GStrv) words = g_strsplit_set(gtk_editable_get_text(self->more_wall), ",; ", 0);
    gboolean valid = TRUE;
    for (char **word = words; *word && valid; word++) {
        gint64 value = 0;
        if (!**word)
            continue;
        valid = g_ascii_string_to_signed(*word, 10, G_MININT, G_MAXINT, &value, NULL) && value != 0 &&
                labels.wall_count < DIA_MAX_WALL_LABELS;
        if (valid)
            labels.wall[labels.wall_count++] = (int)value;
    }
    dia_style_if(self->more_wall, "error", !valid);
    if (valid)
        edit_labels(self, labels);
    else
        dia_toast(self, _("Type the labels as whole numbers, with commas between them."));
}

/* Frames are counted from 1; NaN takes the one with the largest cavity. */
static void on_frame_typed(DiaLabelsPanel *self)
{
    DiaInputs inputs = dia_panel_inputs(self);
    double number = dia_number_row_get_value(self->frame);
    if (!isnan(number) && (number != floor(number) || number < 1 || number > inputs.segmentation->frames)) {
        dia_number_row_refuse(self->frame, _("There is no frame of this number."));
        return;
    }
    inputs.fit.frame_set = !isnan(number);
    inputs.fit.frame = isnan(number) ? 0 : (int)number - 1;
    dia_panel_edit(self, &inputs);
}

static void on_open_grey(DiaLabelsPanel *self)
{
    dia_attach_ask(self, DIA_ATTACH_GREY);
}

static void on_open_wall(DiaLabelsPanel *self)
{
    dia_attach_ask(self, DIA_ATTACH_WALL);
}

static void on_open_cavity(DiaLabelsPanel *self)
{
    dia_attach_ask(self, DIA_ATTACH_CAVITY);
}

static void on_remove_grey(DiaLabelsPanel *self)
{
    DiaInputs inputs = dia_panel_inputs(self);
    inputs.grey = NULL;
    dia_panel_edit(self, &inputs);
}

static void list_labels(DiaLabelsPanel *self, const DiaImage *image)
{
    g_clear_pointer(&self->listed, dia_image_unref);
    self->listed = dia_image_ref(image);
    self->chosen = (DiaLabelChoice){0};
    gtk_editable_set_text(self->more_wall, "");
    dia_style_if(self->more_wall, "error", FALSE);
    g_autoptr(GtkStringList) names = gtk_string_list_new((const char *[]){_("Not set"), NULL});
    for (int i = 1; i < image->label_count; i++) {
        const DiaLabel *label = &image->labels[i];
        gtk_string_list_take(names, label->name ? g_strdup_printf("%d %s", label->value, label->name)
                                                : g_strdup_printf(_("Label %d"), label->value));
    }
    adw_combo_row_set_model(self->cavity, G_LIST_MODEL(names));
    adw_combo_row_set_model(self->wall, G_LIST_MODEL(names));
    adw_combo_row_set_model(self->right, G_LIST_MODEL(names));
}

static void show_labels(DiaLabelsPanel *self, const DiaLabelChoice *labels)
{
    adw_combo_row_set_selected(self->cavity, dia_image_find_label(self->listed, labels->cavity));
    adw_combo_row_set_selected(self->wall, dia_image_find_label(self->listed, labels->wall[0]));
    adw_combo_row_set_selected(self->right, dia_image_find_label(self->listed, labels->right_ventricle));
    if (memcmp(labels, &self->chosen, sizeof *labels) == 0)
        return;
    self->chosen = *labels;
    g_autoptr(GString) more = g_string_new("");
    for (int i = 1; i < labels->wall_count; i++)
        g_string_append_printf(more, "%s%d", i > 1 ? ", " : "", labels->wall[i]);
    gtk_editable_set_text(self->more_wall, more->str);
}

static void refresh(DiaPanel *panel, const DiaInputs *inputs, const DiaCase *shown)
{
    DiaLabelsPanel *self = DIA_LABELS_PANEL(panel);
    if (!inputs->segmentation)
        return;
    if (self->listed != inputs->segmentation)
        list_labels(self, inputs->segmentation);
    const DiaFit *fit = dia_document_current(dia_panel_document(self))->automatic;
    const DiaVentricle *ventricle = fit ? fit->ventricle : NULL;
    show_labels(self, ventricle ? &ventricle->labels : &inputs->fit.labels);

    gboolean cine = inputs->segmentation->frames > 1;
    dia_show_if(self->frame, cine);
    dia_show_if(self->remove_grey, inputs->grey != NULL);
    dia_number_row_set_value(self->frame, inputs->fit.frame_set ? inputs->fit.frame + 1.0 : NAN);
    dia_number_row_set_implied(self->frame, ventricle ? ventricle->frame + 1.0 : NAN);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&DIA_LABELS_PANEL(object)->listed, dia_image_unref);
    G_OBJECT_CLASS(dia_labels_panel_parent_class)->finalize(object);
}

static void dia_labels_panel_class_init(DiaLabelsPanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    DIA_PANEL_CLASS(class)->refresh = refresh;
    dia_template(class, "labels-panel");
    dia_template_child(class, DiaLabelsPanel, cavity);
    dia_template_child(class, DiaLabelsPanel, wall);
    dia_template_child(class, DiaLabelsPanel, right);
    dia_template_child(class, DiaLabelsPanel, more_wall);
    dia_template_child(class, DiaLabelsPanel, remove_grey);
    dia_template_child(class, DiaLabelsPanel, anterior);
    dia_template_child(class, DiaLabelsPanel, frame);
    dia_template_callback(class, on_more_wall);
    dia_template_callback(class, on_frame_typed);
    dia_template_callback(class, dia_series_dialog_ask);
    dia_template_callback(class, on_open_grey);
    dia_template_callback(class, on_open_wall);
    dia_template_callback(class, on_open_cavity);
    dia_template_callback(class, on_remove_grey);
}

static void dia_labels_panel_init(DiaLabelsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_swapped(self->cavity, "notify::selected", G_CALLBACK(on_label_chosen), self);
    g_signal_connect_swapped(self->wall, "notify::selected", G_CALLBACK(on_label_chosen), self);
    dia_panel_bind(self, self->anterior, fit.anterior);
    g_signal_connect_swapped(self->right, "notify::selected", G_CALLBACK(on_label_chosen), self);
}
