/* For each pin, a table of its differences from the present result, in the numbers of the step on show. */
#include "app/patient/panels.h"
#include "app/widgets/tooltip.h"
#include "case/pins.h"

enum {
    NAME,
    PINNED,
    NOW,
    CHANGE,
    COLUMN_COUNT
};

struct _DiaPinsPanel {
    DiaPanel parent;
    GtkListBox *list;
    struct {
        GtkEditable *label;
        GtkLabel *remark;
        GtkGrid *table;
    } cards[DIA_MAX_PINS];
};

G_DEFINE_FINAL_TYPE(DiaPinsPanel, dia_pins_panel, DIA_TYPE_PANEL)

static void on_unpin(gpointer self, int index)
{
    DiaInputs inputs = dia_panel_inputs(self);
    if (index >= inputs.pin_count)
        return;
    dia_inputs_unpin(&inputs, index);
    dia_panel_edit(self, &inputs);
}

static void on_renamed(DiaPinsPanel *self, GParamSpec *spec, GtkEditableLabel *label)
{
    DiaInputs inputs = dia_panel_inputs(self);
    const char *text = gtk_editable_get_text(GTK_EDITABLE(label));
    if (gtk_editable_label_get_editing(label))
        return;
    for (int i = 0; i < inputs.pin_count; i++)
        if (self->cards[i].label == GTK_EDITABLE(label) && *text)
            dia_label_set(inputs.pins[i].label, text);
    dia_panel_edit(self, &inputs);
    dia_panel_queue_refresh(self);
}

static GtkWidget *new_card(gpointer panel, int index)
{
    DiaPinsPanel *self = panel;
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(DIA_RESOURCES "pin-card.ui");
    self->cards[index].label = GTK_EDITABLE(gtk_builder_get_object(builder, "pin_label"));
    self->cards[index].remark = GTK_LABEL(gtk_builder_get_object(builder, "remark"));
    self->cards[index].table = GTK_GRID(gtk_builder_get_object(builder, "differences"));
    g_signal_connect_object(self->cards[index].label, "notify::editing", G_CALLBACK(on_renamed), self,
                            G_CONNECT_SWAPPED);
    gtk_box_append(GTK_BOX(gtk_builder_get_object(builder, "header")),
                   dia_panel_button(self, "edit-delete-symbolic", _("Remove This Pin"), on_unpin, index));
    return g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "focusable", FALSE, "child",
                        gtk_builder_get_object(builder, "card"), NULL);
}

static GtkWidget *set_cell(GtkGrid *table, int column, int row, const char *text)
{
    GtkWidget *cell = gtk_grid_get_child_at(table, column, row);
    if (!cell) {
        cell = column == NAME ? g_object_new(GTK_TYPE_LABEL, "xalign", 0.f, "hexpand", TRUE, "wrap", TRUE,
                                             "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL)
                              : g_object_new(GTK_TYPE_LABEL, "xalign", 1.f, NULL);
        gtk_grid_attach(table, cell, column, row, 1, 1);
    }
    gtk_label_set_label(GTK_LABEL(cell), text);
    return cell;
}

static void show_differences(GtkGrid *table, const DiaDifference *rows, int count)
{
    const char *headings[COLUMN_COUNT] = {"", C_("column", "Pin"), C_("column", "Now"),
                                          C_("column", "Change")};
    for (int column = 0; column < COLUMN_COUNT; column++)
        gtk_widget_add_css_class(set_cell(table, column, 0, headings[column]), "dim-label");
    for (int i = 0; i < count; i++) {
        g_autoptr(GString) name = g_string_new(rows[i].label);
        g_string_append_printf(name, "%s%s", *rows[i].unit ? ", " : "", rows[i].unit);
        g_string_replace(name, "/", "/\u2060", 0); /* no line break inside a unit */
        dia_tooltip_set(set_cell(table, NAME, i + 1, name->str), rows[i].help);
        set_cell(table, PINNED, i + 1, rows[i].pinned);
        set_cell(table, NOW, i + 1, rows[i].now);
        dia_style_if(set_cell(table, CHANGE, i + 1, rows[i].change), "changed", rows[i].changed);
    }
    while (gtk_grid_get_child_at(table, NAME, count + 1))
        gtk_grid_remove_row(table, count + 1);
}

static const char *remark_on(const DiaPin *pin, gboolean estimated, int count)
{
    DiaBasis basis = pin->outcome.basis;
    if (!estimated)
        return count ? "" : _("This pin holds no measurements of the images.");
    if (basis == DIA_BASIS_NONE)
        return _(
            "This pin has no pressures. To compare loops, save its scan as a case with a cuff pressure.");
    return basis == DIA_BASIS_MEASURED || (basis == DIA_BASIS_POPULATION && count) ? ""
                                                                                   : dia_basis_label(basis);
}

static void refresh(DiaPanel *panel, const DiaInputs *inputs, const DiaCase *shown)
{
    DiaPinsPanel *self = DIA_PINS_PANEL(panel);
    gboolean estimated =
        dia_document_step(dia_panel_document(self)) == DIA_STEP_LOOP || !inputs->segmentation;
    dia_panel_fill_list(self, self->list, inputs->pin_count, new_card);
    for (int i = 0; i < inputs->pin_count; i++) {
        const DiaPin *pin = &inputs->pins[i];
        DiaDifference rows[DIA_MAX_DIFFERENCES];
        int count =
            (estimated ? dia_pin_estimated_differences : dia_pin_measured_differences)(pin, shown, rows);
        if (!gtk_editable_label_get_editing(GTK_EDITABLE_LABEL(self->cards[i].label)) &&
            !g_str_equal(gtk_editable_get_text(self->cards[i].label), pin->label))
            gtk_editable_set_text(self->cards[i].label, pin->label);
        dia_show_text(self->cards[i].remark, remark_on(pin, estimated, count));
        show_differences(self->cards[i].table, rows, count);
        dia_show_if(self->cards[i].table, count > 0);
    }
}

static void dia_pins_panel_class_init(DiaPinsPanelClass *class)
{
    DIA_PANEL_CLASS(class)->refresh = refresh;
    dia_template(class, "pins-panel");
    dia_template_child(class, DiaPinsPanel, list);
}

static void dia_pins_panel_init(DiaPinsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
