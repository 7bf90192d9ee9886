#include "app/widgets/number-row.h"

#include "app/widgets/template.h"
#include "app/widgets/typing.h"

#include <math.h>

struct _DiaNumberRow {
    AdwActionRow parent;
    GtkEntry *entry;
    GtkLabel *unit;
    double value, previous;
    char *accepted_text; /* the value as it was shown or typed */
};

G_DEFINE_FINAL_TYPE(DiaNumberRow, dia_number_row, ADW_TYPE_ACTION_ROW)

enum {
    PROP_UNIT = 1,
    PROP_PLACEHOLDER
};

static guint changed_signal;

static char *format(double value)
{
    return isnan(value) ? g_strdup("") : g_strdup_printf("%.4g", value);
}

static void show_complaint(DiaNumberRow *self, const char *reason)
{
    g_autofree char *markup = g_markup_escape_text(reason, -1);
    adw_action_row_set_subtitle(ADW_ACTION_ROW(self), markup);
    dia_style_if(self->entry, "error", *reason);
}

static void accept(DiaNumberRow *self, double value, char *text)
{
    g_free(self->accepted_text);
    self->accepted_text = text;
    self->previous = self->value;
    self->value = value;
    show_complaint(self, "");
}

void dia_number_row_set_value(DiaNumberRow *self, double value)
{
    if (value == self->value || (isnan(value) && isnan(self->value)))
        return;
    accept(self, value, format(value));
    gtk_editable_set_text(GTK_EDITABLE(self->entry), self->accepted_text);
}

void dia_number_row_clear(DiaNumberRow *self)
{
    accept(self, NAN, g_strdup(""));
    gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
}

double dia_number_row_get_value(DiaNumberRow *self)
{
    return self->value;
}

void dia_number_row_set_implied(DiaNumberRow *self, double value)
{
    g_autofree char *text = format(value);
    if (g_strcmp0(text, gtk_entry_get_placeholder_text(self->entry)) != 0)
        gtk_entry_set_placeholder_text(self->entry, text);
}

void dia_number_row_refuse(DiaNumberRow *self, const char *reason)
{
    accept(self, self->previous, format(self->previous));
    show_complaint(self, reason);
}

static void commit(DiaNumberRow *self)
{
    double value;
    if (!dia_typed_number(GTK_EDITABLE(self->entry), &value)) {
        show_complaint(self, _("This is not a number."));
        return;
    }
    char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry))));
    gboolean changed = !g_str_equal(text, self->accepted_text);
    accept(self, changed ? value : self->value, text);
    if (changed)
        g_signal_emit(self, changed_signal, 0);
}

static gboolean grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(DIA_NUMBER_ROW(widget)->entry));
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    DiaNumberRow *self = DIA_NUMBER_ROW(object);
    if (id == PROP_UNIT)
        gtk_label_set_label(self->unit, g_value_get_string(value));
    else
        gtk_entry_set_placeholder_text(self->entry, g_value_get_string(value));
}

static void finalize(GObject *object)
{
    g_free(DIA_NUMBER_ROW(object)->accepted_text);
    G_OBJECT_CLASS(dia_number_row_parent_class)->finalize(object);
}

static void dia_number_row_class_init(DiaNumberRowClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->set_property = set_property;
    object_class->finalize = finalize;
    GTK_WIDGET_CLASS(class)->grab_focus = grab_focus;
    GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
    g_object_class_install_property(object_class, PROP_UNIT,
                                    g_param_spec_string("unit", NULL, NULL, "", flags));
    g_object_class_install_property(object_class, PROP_PLACEHOLDER,
                                    g_param_spec_string("placeholder", NULL, NULL, "", flags));
    changed_signal = dia_signal_new(class, "changed", 0);
    dia_template(class, "number-row");
    dia_template_child(class, DiaNumberRow, entry);
    dia_template_child(class, DiaNumberRow, unit);
    dia_template_callback(class, commit);
}

static void dia_number_row_init(DiaNumberRow *self)
{
    self->value = NAN;
    self->accepted_text = g_strdup("");
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_accessible_update_relation(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY,
                                   self->unit, NULL, -1);
}
