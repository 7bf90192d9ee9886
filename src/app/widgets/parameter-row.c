#include "app/widgets/parameter-row.h"

#include "app/widgets/drawing.h"
#include "app/widgets/template.h"
#include "app/widgets/toast.h"
#include "app/widgets/tooltip.h"
#include "app/widgets/typing.h"
#include "plot/text.h"

#include <math.h>

#define DIGITS 3

struct _DiaParameterRow {
    GtkWidget parent;
    GtkLabel *label, *symbol, *note, *unit;
    GtkRange *slider;
    GtkEditable *field;
    GtkWidget *reset;
    GtkToggleButton *lock;

    DiaParameter parameter;
    double value, default_value;
    char shown[DIA_NUMBER_TEXT_SIZE]; /* the field's text until the user types */
    gboolean held, dragging;          /* a press becomes a drag with its first change */
};

G_DEFINE_FINAL_TYPE(DiaParameterRow, dia_parameter_row, GTK_TYPE_WIDGET)

enum {
    DRAG_BEGIN,
    CHANGED,
    DRAG_END,
    LOCK_TOGGLED,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

static double share_of(const DiaParameter *parameter, double value)
{
    double low = parameter->slider_low, high = parameter->slider_high;
    double share = parameter->logarithmic ? log(value / low) / log(high / low) : (value - low) / (high - low);
    return fmin(fmax(share, 0), 1);
}

/* Rounded, so that the field shows all of it. */
static double value_at(const DiaParameter *parameter, double share)
{
    double low = parameter->slider_low, high = parameter->slider_high;
    double value = parameter->logarithmic ? low * pow(high / low, share) : low + share * (high - low);
    double steps = pow(10, DIGITS - 1 - floor(log10(parameter->logarithmic ? value : high - low)));
    return CLAMP(round(value * steps) / steps, low, high);
}

static void show_value(DiaParameterRow *self)
{
    *self->shown = 0;
    if (!isnan(self->value))
        dia_text_of_number(self->shown, self->value,
                           fabs(self->value) >= 10 ? DIGITS + (fabs(self->value) >= 100) : DIGITS);
    if (!g_str_equal(gtk_editable_get_text(self->field), self->shown))
        gtk_editable_set_text(self->field, self->shown);
    gtk_range_set_value(self->slider, share_of(&self->parameter, self->value));
    g_autofree char *spoken = g_strjoin(" ", self->shown, self->parameter.unit, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->slider), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, spoken,
                                   -1);
    gtk_widget_set_sensitive(self->reset, !isnan(self->default_value) && self->value != self->default_value);
}

static void end_drag(DiaParameterRow *self)
{
    gboolean was_dragging = self->dragging;
    self->held = self->dragging = FALSE;
    if (was_dragging)
        g_signal_emit(self, signals[DRAG_END], 0);
}

void dia_parameter_row_edit(DiaParameterRow *self, double value)
{
    gboolean changed = value != self->value && !(isnan(value) && isnan(self->value));
    if (changed && !self->dragging) {
        self->dragging = TRUE;
        g_signal_emit(self, signals[DRAG_BEGIN], 0);
    }
    self->value = value;
    show_value(self);
    if (changed)
        g_signal_emit(self, signals[CHANGED], 0);
    if (!self->held)
        end_drag(self);
}

static gboolean on_slide(DiaParameterRow *self, GtkScrollType scroll, double share)
{
    dia_parameter_row_edit(self, value_at(&self->parameter, CLAMP(share, 0, 1)));
    return GDK_EVENT_STOP;
}

/* GtkRange claims its gestures, so only the raw events tell when it is held. */
static gboolean on_slider_event(DiaParameterRow *self, GdkEvent *unused, GtkEventController *controller)
{
    GdkEventType type = gdk_event_get_event_type(gtk_event_controller_get_current_event(controller));
    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
        self->held = TRUE;
    else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL ||
             type == GDK_GRAB_BROKEN)
        end_drag(self);
    return GDK_EVENT_PROPAGATE;
}

static void take_typed(DiaParameterRow *self)
{
    if (!self->field || g_str_equal(gtk_editable_get_text(self->field), self->shown))
        return;
    double value;
    g_autoptr(GError) error = NULL;
    gboolean is_number = dia_typed_number(self->field, &value);
    if (!is_number)
        dia_toast(self, _("“%s” is not a number."), gtk_editable_get_text(self->field));
    else if (!isnan(value) && !dia_parameters_check(&self->parameter, &value, 1, &error))
        dia_toast(self, "%s", error->message);
    dia_parameter_row_edit(self, is_number && !error && !isnan(value) ? value : self->value);
}

static void on_reset(DiaParameterRow *self)
{
    if (gtk_widget_has_focus(self->reset)) /* which is about to vanish */
        gtk_widget_grab_focus(GTK_WIDGET(self->slider));
    dia_parameter_row_edit(self, self->default_value);
}

static void show_lock(DiaParameterRow *self)
{
    gtk_button_set_icon_name(GTK_BUTTON(self->lock), dia_parameter_row_get_locked(self)
                                                         ? "changes-prevent-symbolic"
                                                         : "changes-allow-symbolic");
}

static void on_lock_toggled(DiaParameterRow *self)
{
    show_lock(self);
    g_signal_emit(self, signals[LOCK_TOGGLED], 0);
}

static void name_button(gpointer button, const char *format, const char *label)
{
    g_autofree char *name = g_strdup_printf(format, label);
    dia_tooltip_set(button, name);
    dia_accessible_name(button, name);
}

GtkWidget *dia_parameter_row_new(const DiaParameter *parameter, double value)
{
    DiaParameterRow *self = g_object_new(DIA_TYPE_PARAMETER_ROW, "name", parameter->name, NULL);
    self->parameter = *parameter;
    self->value = self->default_value = value;

    const char *label = _(parameter->label);
    g_autofree char *name = dia_text_with_unit(label, parameter->unit);
    gtk_label_set_label(self->label, label);
    gtk_label_set_label(self->symbol, parameter->symbol ?: "");
    gtk_label_set_label(self->unit, parameter->unit ?: "");
    if (parameter->help && *parameter->help)
        dia_tooltip_set(self->label, _(parameter->help));
    dia_accessible_name(self, label);
    dia_accessible_name(self->slider, name);
    dia_accessible_name(self->field, name);
    name_button(self->reset, _("Reset “%s”"), label);
    name_button(self->lock, _("Lock “%s” at this value"), label);
    show_value(self);
    return GTK_WIDGET(self);
}

void dia_parameter_row_set_value(DiaParameterRow *self, double value)
{
    /* The same value again leaves what the user is typing. */
    if ((self->held && self->dragging) || value == self->value || (isnan(value) && isnan(self->value)))
        return;
    self->value = value;
    show_value(self);
}

double dia_parameter_row_get_value(DiaParameterRow *self)
{
    return self->value;
}

void dia_parameter_row_set_default(DiaParameterRow *self, double value)
{
    self->default_value = value;
    gtk_widget_set_sensitive(self->reset, !isnan(value) && self->value != value);
}

void dia_parameter_row_set_ends(DiaParameterRow *self, double low, double high)
{
    self->parameter.slider_low = low;
    self->parameter.slider_high = high;
    show_value(self);
}

void dia_parameter_row_set_note(DiaParameterRow *self, const char *note)
{
    gtk_label_set_label(self->note, note ?: "");
    if (note && *note) /* and its line stays, or sliders would jump under the pointer as notes come and go */
        gtk_widget_set_visible(GTK_WIDGET(self->note), TRUE);
}

void dia_parameter_row_set_lockable(DiaParameterRow *self, gboolean lockable)
{
    gtk_widget_set_visible(GTK_WIDGET(self->lock), lockable);
}

void dia_parameter_row_set_locked(DiaParameterRow *self, gboolean locked)
{
    g_signal_handlers_block_by_func(self->lock, on_lock_toggled, self);
    gtk_toggle_button_set_active(self->lock, locked);
    g_signal_handlers_unblock_by_func(self->lock, on_lock_toggled, self);
    show_lock(self);
}

gboolean dia_parameter_row_get_locked(DiaParameterRow *self)
{
    return gtk_toggle_button_get_active(self->lock);
}

static void unmap(GtkWidget *widget)
{
    end_drag(DIA_PARAMETER_ROW(widget));
    GTK_WIDGET_CLASS(dia_parameter_row_parent_class)->unmap(widget);
}

static void dispose(GObject *object)
{
    gtk_widget_dispose_template(GTK_WIDGET(object), DIA_TYPE_PARAMETER_ROW);
    dia_drawing_unparent_children(object);
    G_OBJECT_CLASS(dia_parameter_row_parent_class)->dispose(object);
}

static void dia_parameter_row_class_init(DiaParameterRowClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget->unmap = unmap;
    const char *names[SIGNAL_COUNT] = {"drag-begin", "changed", "drag-end", "lock-toggled"};
    for (int i = 0; i < SIGNAL_COUNT; i++)
        signals[i] = dia_signal_new(class, names[i], 0);
    gtk_widget_class_set_css_name(widget, "parameterrow");
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_GROUP);
    dia_template(class, "parameter-row");
    dia_template_child(class, DiaParameterRow, label);
    dia_template_child(class, DiaParameterRow, symbol);
    dia_template_child(class, DiaParameterRow, note);
    dia_template_child(class, DiaParameterRow, unit);
    dia_template_child(class, DiaParameterRow, slider);
    dia_template_child(class, DiaParameterRow, field);
    dia_template_child(class, DiaParameterRow, reset);
    dia_template_child(class, DiaParameterRow, lock);
    dia_template_callback(class, on_slide);
    dia_template_callback(class, on_slider_event);
    dia_template_callback(class, take_typed);
    dia_template_callback(class, on_reset);
    dia_template_callback(class, on_lock_toggled);
}

static void dia_parameter_row_init(DiaParameterRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    dia_drawing_ignore_wheel(GTK_WIDGET(self->slider));
}
