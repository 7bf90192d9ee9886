#include "app/patient/panel.h"

#include "app/widgets/lazy-bin.h"

typedef struct {
    DiaPanel *panel;
    gpointer control;
    glong offset;
} Binding;

typedef struct {
    DiaDocument *document;
    GPtrArray *bindings;
    gboolean stale, refreshing;
    guint tick;
} DiaPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(DiaPanel, dia_panel, ADW_TYPE_BIN)

static gboolean is_list(gpointer control)
{
    return ADW_IS_COMBO_ROW(control) || GTK_IS_DROP_DOWN(control);
}

static void show_binding(const Binding *binding, const DiaInputs *inputs)
{
    const void *field = G_STRUCT_MEMBER_P(inputs, binding->offset);
    if (GTK_IS_SWITCH(binding->control))
        gtk_switch_set_active(binding->control, *(const gboolean *)field);
    else if (is_list(binding->control))
        g_object_set(binding->control, "selected", *(const guint *)field, NULL);
    else if (DIA_IS_NUMBER_ROW(binding->control))
        dia_number_row_set_value(binding->control, *(const double *)field);
    else
        dia_parameter_row_set_value(binding->control, *(const double *)field);
}

static void on_bound_changed(Binding *binding)
{
    DiaInputs inputs = dia_panel_inputs(binding->panel);
    void *field = G_STRUCT_MEMBER_P(&inputs, binding->offset);
    if (GTK_IS_SWITCH(binding->control))
        *(gboolean *)field = gtk_switch_get_active(binding->control);
    else if (is_list(binding->control))
        g_object_get(binding->control, "selected", field, NULL);
    else if (DIA_IS_NUMBER_ROW(binding->control))
        *(double *)field = dia_number_row_get_value(binding->control);
    else
        *(double *)field = dia_parameter_row_get_value(binding->control);
    dia_panel_edit(binding->panel, &inputs);
}

static const char *signal_of(gpointer control)
{
    if (GTK_IS_SWITCH(control))
        return "notify::active";
    return is_list(control) ? "notify::selected" : "changed";
}

void dia_panel_bind_offset(gpointer panel, gpointer control, glong offset)
{
    DiaPanelPrivate *priv = dia_panel_get_instance_private(panel);
    Binding *binding = g_memdup2(&(Binding){panel, control, offset}, sizeof(Binding));
    g_ptr_array_add(priv->bindings, binding);
    g_signal_connect_swapped(control, signal_of(control), G_CALLBACK(on_bound_changed), binding);
}

static void refresh(DiaPanel *self)
{
    DiaPanelPrivate *priv = dia_panel_get_instance_private(self);
    priv->stale = FALSE;
    priv->refreshing = TRUE;
    const DiaInputs *inputs = &dia_document_current(priv->document)->inputs;
    for (guint i = 0; i < priv->bindings->len; i++)
        show_binding(priv->bindings->pdata[i], inputs);
    DIA_PANEL_GET_CLASS(self)->refresh(self, inputs, dia_document_shown(priv->document));
    priv->refreshing = FALSE;
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    DiaPanelPrivate *priv = dia_panel_get_instance_private(DIA_PANEL(widget));
    priv->tick = 0;
    if (priv->stale)
        refresh(DIA_PANEL(widget));
    return G_SOURCE_REMOVE;
}

void dia_panel_queue_refresh(gpointer panel)
{
    DiaPanelPrivate *priv = dia_panel_get_instance_private(panel);
    priv->stale = TRUE;
    if (!priv->tick && gtk_widget_get_mapped(panel))
        priv->tick = gtk_widget_add_tick_callback(panel, on_frame, NULL, NULL);
}

static void refresh_now(DiaPanel *self)
{
    DiaPanelPrivate *priv = dia_panel_get_instance_private(self);
    if (gtk_widget_get_mapped(GTK_WIDGET(self)) && !priv->refreshing)
        refresh(self);
    else
        dia_panel_queue_refresh(self);
}

void dia_panel_set_document(gpointer panel, DiaDocument *document)
{
    DiaPanelPrivate *priv = dia_panel_get_instance_private(panel);
    priv->document = g_object_ref(document);
    priv->stale = TRUE;
    g_signal_connect_object(document, "changed", G_CALLBACK(dia_panel_queue_refresh), panel,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "step-changed", G_CALLBACK(dia_panel_queue_refresh), panel,
                            G_CONNECT_SWAPPED);
    if (DIA_PANEL_GET_CLASS(panel)->attached)
        DIA_PANEL_GET_CLASS(panel)->attached(panel, document);
    if (DIA_PANEL_GET_CLASS(panel)->follows_frame)
        g_signal_connect_object(document, "frame-changed", G_CALLBACK(refresh_now), panel, G_CONNECT_SWAPPED);
    if (DIA_PANEL_GET_CLASS(panel)->follows_moment)
        g_signal_connect_object(document, "moment-changed", G_CALLBACK(dia_panel_queue_refresh), panel,
                                G_CONNECT_SWAPPED);
}

DiaDocument *dia_panel_document(gpointer panel)
{
    DiaPanelPrivate *priv = dia_panel_get_instance_private(panel);
    return priv->document;
}

const DiaCase *dia_panel_shown(gpointer panel)
{
    return dia_document_shown(dia_panel_document(panel));
}

DiaInputs dia_panel_inputs(gpointer panel)
{
    return dia_document_current(dia_panel_document(panel))->inputs;
}

void dia_panel_edit(gpointer panel, const DiaInputs *inputs)
{
    DiaPanelPrivate *priv = dia_panel_get_instance_private(panel);
    if (!priv->refreshing)
        dia_document_edit(priv->document, inputs);
}

typedef struct {
    gpointer panel;
    GCallback function;
    int index;
} Indexed;

static void free_indexed(gpointer indexed, GClosure *closure)
{
    g_free(indexed);
}

static void connect_indexed(gpointer control, const char *signal, GCallback relay, Indexed indexed)
{
    if (indexed.function)
        g_signal_connect_data(control, signal, relay, g_memdup2(&indexed, sizeof indexed), free_indexed, 0);
}

static void relay_slider(DiaParameterRow *slider, const Indexed *indexed)
{
    ((DiaSliderFunc)indexed->function)(indexed->panel, slider, indexed->index);
}

static void relay_button(GtkButton *button, const Indexed *indexed)
{
    ((void (*)(gpointer, int))indexed->function)(indexed->panel, indexed->index);
}

static void on_drag_begin(DiaPanel *self)
{
    dia_document_begin_drag(dia_panel_document(self));
}

static void on_drag_end(DiaPanel *self)
{
    dia_document_end_drag(dia_panel_document(self));
}

void dia_panel_add_sliders(gpointer panel, GtkBox *box, const DiaParameter *parameters, int count,
                           DiaParameterRow **sliders, DiaSliderFunc moved, DiaSliderFunc lock_toggled)
{
    for (int i = 0; i < count; i++) {
        GtkWidget *slider = dia_parameter_row_new(&parameters[i], parameters[i].slider_low);
        sliders[i] = DIA_PARAMETER_ROW(slider);
        dia_parameter_row_set_lockable(sliders[i], lock_toggled != NULL);
        g_signal_connect_swapped(slider, "drag-begin", G_CALLBACK(on_drag_begin), panel);
        g_signal_connect_swapped(slider, "drag-end", G_CALLBACK(on_drag_end), panel);
        connect_indexed(slider, "changed", G_CALLBACK(relay_slider), (Indexed){panel, G_CALLBACK(moved), i});
        connect_indexed(slider, "lock-toggled", G_CALLBACK(relay_slider),
                        (Indexed){panel, G_CALLBACK(lock_toggled), i});
        gtk_box_append(box, slider);
    }
}

GtkWidget *dia_panel_button(gpointer panel, const char *icon, const char *name,
                            void (*clicked)(gpointer panel, int index), int index)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", name, "valign",
                                     GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);
    dia_accessible_name(button, name);
    connect_indexed(button, "clicked", G_CALLBACK(relay_button),
                    (Indexed){panel, G_CALLBACK(clicked), index});
    return button;
}

void dia_panel_fill_list(gpointer panel, GtkListBox *list, int count,
                         GtkWidget *(*new_row)(gpointer panel, int index))
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, count));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
    for (int i = 0; i < count; i++)
        if (!gtk_list_box_get_row_at_index(list, i))
            gtk_list_box_append(list, new_row(panel, i));
}

static void root(GtkWidget *widget)
{
    if (!dia_panel_document(widget))
        dia_panel_set_document(widget, dia_panel_document(gtk_widget_get_ancestor(
                                           gtk_widget_get_parent(widget), DIA_TYPE_PANEL)));
    GTK_WIDGET_CLASS(dia_panel_parent_class)->root(widget);
}

static void map(GtkWidget *widget)
{
    DiaPanelPrivate *priv = dia_panel_get_instance_private(DIA_PANEL(widget));
    if (priv->stale)
        refresh(DIA_PANEL(widget));
    GTK_WIDGET_CLASS(dia_panel_parent_class)->map(widget);
}

static void finalize(GObject *object)
{
    DiaPanelPrivate *priv = dia_panel_get_instance_private(DIA_PANEL(object));
    g_clear_object(&priv->document);
    g_ptr_array_unref(priv->bindings);
    G_OBJECT_CLASS(dia_panel_parent_class)->finalize(object);
}

static void dia_panel_class_init(DiaPanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->root = root;
    GTK_WIDGET_CLASS(class)->map = map;
    g_type_ensure(DIA_TYPE_LAZY_BIN);
    g_type_ensure(DIA_TYPE_NUMBER_ROW);
}

static void dia_panel_init(DiaPanel *self)
{
    DiaPanelPrivate *priv = dia_panel_get_instance_private(self);
    priv->bindings = g_ptr_array_new_with_free_func(g_free);
}
