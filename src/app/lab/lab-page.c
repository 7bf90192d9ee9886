#include "app/lab/lab-page.h"

#include "app/lab/lab-steps.h"
#include "app/widgets/save-question.h"
#include "app/widgets/template.h"

struct _DiaLabPage {
    AdwBin parent;
    GtkStack *steps;
    DiaLabRanges *ranges;
    DiaLabDataset *dataset;
    DiaLabTrain *train;
    DiaLabResults *results;
    gboolean discarding, closes_when_saved;
};

G_DEFINE_FINAL_TYPE(DiaLabPage, dia_lab_page, ADW_TYPE_BIN)

static void on_ranges(DiaLabPage *self)
{
    dia_lab_dataset_set_space(self->dataset, dia_lab_ranges_get_space(self->ranges));
}

static void on_dataset(DiaLabPage *self)
{
    dia_lab_train_set_dataset(self->train, dia_lab_dataset_get(self->dataset));
}

static void on_trained(DiaLabPage *self)
{
    dia_lab_results_show(self->results, dia_lab_train_get(self->train));
}

static void show_step(GtkWidget *widget, const char *action, GVariant *name)
{
    GtkStack *steps = DIA_LAB_PAGE(widget)->steps;
    gtk_stack_set_visible_child_name(steps, g_variant_get_string(name, NULL));
    gtk_widget_child_focus(gtk_stack_get_visible_child(steps), GTK_DIR_TAB_FORWARD);
}

void dia_lab_page_use_shapes(DiaLabPage *self, const DiaShape *shapes, gsize count)
{
    gtk_stack_set_visible_child(self->steps, GTK_WIDGET(self->ranges));
    dia_lab_ranges_use_shapes(self->ranges, shapes, count);
}

static void close_window(DiaLabPage *self)
{
    gtk_window_close(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
}

static void on_saved(DiaLabPage *self)
{
    if (self->closes_when_saved)
        close_window(self);
}

static void save_and_close(gpointer page, const char *path)
{
    DiaLabPage *self = page;
    self->closes_when_saved = TRUE;
    dia_lab_results_save(self->results, path);
}

/* The window may have a question of its own, and stay open; this one is then asked again next time. */
static void on_answer(DiaLabPage *self, const char *response)
{
    self->discarding = g_str_equal(response, "discard");
    if (self->discarding)
        close_window(self);
    else if (g_str_equal(response, "save"))
        dia_lab_results_ask_to_save(self->results, self, save_and_close);
}

static gboolean on_close_request(DiaLabPage *self)
{
    gboolean discarding = self->discarding;
    self->discarding = self->closes_when_saved = FALSE;
    if (discarding || !dia_lab_results_is_unsaved(self->results))
        return FALSE;
    gtk_widget_activate_action(GTK_WIDGET(self), "win.page", "s", "lab");
    gtk_stack_set_visible_child(self->steps, GTK_WIDGET(self->results));
    dia_save_question_ask(self, _("Save the Network?"),
                          _("The network that was trained in the Lab will be lost unless it is saved."),
                          G_CALLBACK(on_answer));
    return TRUE;
}

static void root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dia_lab_page_parent_class)->root(widget);
    g_signal_connect_object(gtk_widget_get_root(widget), "close-request", G_CALLBACK(on_close_request),
                            widget, G_CONNECT_SWAPPED);
}

static void dia_lab_page_class_init(DiaLabPageClass *class)
{
    GTK_WIDGET_CLASS(class)->root = root;
    g_type_ensure(DIA_TYPE_LAB_RANGES);
    g_type_ensure(DIA_TYPE_LAB_DATASET);
    g_type_ensure(DIA_TYPE_LAB_TRAIN);
    g_type_ensure(DIA_TYPE_LAB_RESULTS);
    dia_template(class, "lab-page");
    dia_template_child(class, DiaLabPage, steps);
    dia_template_child(class, DiaLabPage, ranges);
    dia_template_child(class, DiaLabPage, dataset);
    dia_template_child(class, DiaLabPage, train);
    dia_template_child(class, DiaLabPage, results);
    dia_template_callback(class, on_ranges);
    dia_template_callback(class, on_dataset);
    dia_template_callback(class, on_trained);
    dia_template_callback(class, on_saved);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "lab.step", "s", show_step);
}

static void dia_lab_page_init(DiaLabPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    on_ranges(self);
}
