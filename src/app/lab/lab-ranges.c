#include "app/lab/lab-steps.h"

#include "app/lab/lab-step.h"
#include "app/lab/lab-words.h"
#include "app/saving.h"
#include "app/widgets/drawing.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/template.h"
#include "app/widgets/tooltip.h"
#include "base/error.h"
#include "learn/beat-space.h"
#include "learn/ranges.h"
#include "plot/text.h"
#include "study/learning-figures.h"

#define PARAMETERS (DIA_QUERY_PARAMETERS + DIA_CIRCULATION_COUNT)

static const DiaSpace *const bases[] = {&dia_space_a1, &dia_space_a2, &dia_space_a3, &dia_space_beat};

struct _DiaLabRanges {
    AdwBin parent;
    AdwComboRow *base;
    GtkStringList *spaces;
    GtkGrid *grid;
    GtkLabel *status;
    DiaPlotView *plot;
    GtkSpinButton *ends[PARAMETERS][2];
    int lines, circulation_line; /* of the grid; and the first that only a beat has */
    DiaWorker *worker;
    DiaSpace space;
    gboolean valid, showing;
};

G_DEFINE_FINAL_TYPE(DiaLabRanges, dia_lab_ranges, ADW_TYPE_BIN)

static guint changed_signal;

static DiaRange range_of(const DiaSpace *space, int parameter)
{
    const char *name = dia_space_parameter(space, parameter)->name;
    int axis = dia_space_axis(space, name);
    double value = dia_space_usual(parameter);
    return axis >= 0 ? space->axes[axis] : (DiaRange){name, value, value};
}

static void announce(DiaLabRanges *self, const char *status)
{
    g_autoptr(GError) error = NULL;
    self->valid = dia_space_check(&self->space, &error);
    dia_plot_view_take_figure(self->plot, self->valid ? dia_figure_space(&self->space) : NULL);
    if (error)
        dia_lab_complain(self->status, error);
    else
        dia_lab_say(self->status, status);
    g_signal_emit(self, changed_signal, 0);
}

static void on_end(DiaLabRanges *self, GtkSpinButton *spin)
{
    for (int i = 0; !self->showing && dia_space_parameter(&self->space, i); i++) {
        if (spin != self->ends[i][0] && spin != self->ends[i][1])
            continue;
        DiaRange range = range_of(&self->space, i);
        double *end = spin == self->ends[i][0] ? &range.low : &range.high,
               value = gtk_spin_button_get_value(spin);
        /* A field that loses the focus takes its own text, in which the end is rounded. */
        if (fabs(value - *end) <= 0.501 * pow(10, -(int)gtk_spin_button_get_digits(spin)))
            return;
        *end = value;
        dia_space_set_range(&self->space, range, NULL);
        announce(self, NULL);
    }
}

static GtkWidget *new_name(const DiaParameter *parameter)
{
    g_autofree char *symbol =
        dia_text_with_unit(*parameter->symbol ? parameter->symbol : parameter->name, parameter->unit);
    g_autofree char *markup = g_markup_printf_escaped("%s\n<small>%s</small>", _(parameter->label), symbol);
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "xalign", 0.0,
                                   "hexpand", TRUE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "width-chars", 14, "max-width-chars", 14, NULL);
    dia_tooltip_set(name, _(parameter->help));
    return name;
}

static void add_row(DiaLabRanges *self, int index, int line)
{
    const DiaParameter *parameter = dia_space_parameter(&dia_space_beat, index);
    gtk_grid_attach(self->grid, new_name(parameter), 0, line, 1, 1);
    gboolean fine = (parameter->slider_low > 0 && parameter->slider_low < 1) ||
                    parameter->slider_high - parameter->slider_low <= 2;
    for (int end = 0; end < 2; end++) {
        GtkWidget *spin = gtk_spin_button_new_with_range(parameter->low, parameter->high, fine ? 0.05 : 0.5);
        g_autofree char *spoken =
            g_strdup_printf(end ? _("%s, highest") : _("%s, lowest"), _(parameter->label));
        g_autofree char *id = g_strconcat(parameter->name, end ? "_high" : "_low", NULL);
        g_object_set(spin, "digits", fine ? 3 : 1, "width-chars", 5, "max-width-chars", 5, "name", id, NULL);
        dia_tooltip_set(spin, spoken);
        dia_accessible_name(spin, spoken);
        dia_drawing_ignore_wheel(spin);
        g_signal_connect_swapped(spin, "value-changed", G_CALLBACK(on_end), self);
        gtk_grid_attach(self->grid, spin, 1 + end, line, 1, 1);
        self->ends[index][end] = GTK_SPIN_BUTTON(spin);
    }
}

static const char *heading_above(int parameter)
{
    switch (parameter) {
    case 0:
        return _("Shape");
    case DIA_SHAPE_COUNT:
        return _("Material");
    case DIA_SHAPE_COUNT + DIA_MATERIAL_COUNT:
        return _("Fibres");
    case DIA_QUERY_PARAMETERS:
        return _("Circulation");
    default:
        return NULL;
    }
}

/* Only when a space needs them, since number fields are slow to make. */
static void add_rows(DiaLabRanges *self, const DiaSpace *space)
{
    for (int i = 0; dia_space_parameter(space, i); i++) {
        if (self->ends[i][0])
            continue;
        if (i == DIA_QUERY_PARAMETERS)
            self->circulation_line = self->lines;
        const char *heading = heading_above(i);
        if (heading) {
            GtkWidget *label =
                g_object_new(GTK_TYPE_LABEL, "label", heading, "xalign", 0.0, "margin-top", i ? 8 : 0, NULL);
            gtk_widget_add_css_class(label, "heading");
            gtk_grid_attach(self->grid, label, 0, self->lines++, 3, 1);
        }
        add_row(self, i, self->lines++);
    }
}

static void show_space(DiaLabRanges *self, const DiaSpace *space, const char *status)
{
    self->space = *space;
    self->showing = TRUE;
    for (guint i = 0; i < G_N_ELEMENTS(bases); i++)
        if (g_str_equal(bases[i]->name, space->name))
            adw_combo_row_set_selected(self->base, i);
    add_rows(self, space);
    for (int line = self->circulation_line; line < self->lines; line++)
        for (int column = 0; column < 3; column++)
            dia_show_if(gtk_grid_get_child_at(self->grid, column, line), dia_space_beats(space));
    for (int i = 0; dia_space_parameter(space, i); i++) {
        gtk_spin_button_set_value(self->ends[i][0], range_of(space, i).low);
        gtk_spin_button_set_value(self->ends[i][1], range_of(space, i).high);
    }
    self->showing = FALSE;
    announce(self, status);
}

/* The paper's spaces differ in their material alone, so between them the shapes stay as they are. */
static void on_base(DiaLabRanges *self)
{
    if (self->showing || !self->space.name)
        return;
    DiaSpace space = *bases[adw_combo_row_get_selected(self->base)];
    for (int i = 0; dia_space_is_papers(&space) && dia_space_is_papers(&self->space) && i < DIA_SHAPE_COUNT;
         i++)
        dia_space_set_range(&space, range_of(&self->space, i), NULL);
    show_space(self, &space, NULL);
}

static void on_reset(DiaLabRanges *self)
{
    show_space(self, bases[adw_combo_row_get_selected(self->base)], NULL);
}

static void use_ranges(DiaLabRanges *self, const DiaShapeRanges *ranges)
{
    DiaSpace space = self->space;
    dia_shape_ranges_apply(ranges, &space);
    g_autofree char *status =
        g_strdup_printf(_("The shapes are mean ± 3 SD of %zu fitted hearts."), ranges->hearts);
    show_space(self, &space, status);
}

void dia_lab_ranges_use_shapes(DiaLabRanges *self, const DiaShape *shapes, gsize count)
{
    DiaShapeRanges ranges;
    g_autoptr(GError) error = NULL;
    if (dia_shape_ranges(shapes, count, &ranges, &error))
        use_ranges(self, &ranges);
    else
        dia_lab_complain(self->status, error);
}

static gpointer read_fits(gpointer path, DiaProgress *progress, GError **error)
{
    DiaShapeRanges ranges;
    return dia_shape_ranges_read(path, &ranges, error) ? g_memdup2(&ranges, sizeof ranges) : NULL;
}

static void fits_read(gpointer owner, gpointer path, gpointer ranges, const GError *error)
{
    if (ranges)
        use_ranges(owner, ranges);
    else
        dia_lab_complain(DIA_LAB_RANGES(owner)->status, error);
    g_free(ranges);
}

void dia_lab_ranges_open_fits(DiaLabRanges *self, const char *path)
{
    static const DiaJobKind kind = {
        .work = read_fits, .done = fits_read, .free_input = g_free, .free_result = g_free};
    dia_worker_restart(self->worker, &kind, g_strdup(path));
}

static void on_fits(DiaLabRanges *self)
{
    dia_file_dialog_open(self, _("Open a Table of Fits"), DIA_FILE_TYPE(N_("Tables"), "csv tsv txt"),
                         (DiaFileChosen)dia_lab_ranges_open_fits);
}

static const DiaFileType space_types[] = {{N_("Sampling spaces"), "json"}, {NULL}};

static void open_space(gpointer owner, const char *path)
{
    DiaSpace space;
    g_autoptr(GError) error = NULL;
    if (dia_space_load(path, &space, &error) &&
        (dia_space_parameter(&space, 0) ||
         dia_fail(&error, DIA_ERROR_INPUT,
                  _("Only ranges based on one of the paper’s three materials, or on the beat, open here."))))
        show_space(owner, &space, NULL);
    else
        dia_lab_complain(DIA_LAB_RANGES(owner)->status, error);
}

static void on_open(DiaLabRanges *self)
{
    dia_file_dialog_open(self, _("Open Ranges"), space_types, open_space);
}

static gboolean write_space(gpointer space, const char *path, GError **error)
{
    g_autoptr(json_t) json = dia_space_to_json(space);
    return dia_space_check(space, error) && dia_json_write(path, json, error);
}

static void save_space(gpointer self, const char *path)
{
    dia_save(self, path, write_space, g_memdup2(&DIA_LAB_RANGES(self)->space, sizeof(DiaSpace)), g_free);
}

static void on_save(DiaLabRanges *self)
{
    dia_file_dialog_save(self, _("Save Ranges"), "space.json", space_types, save_space);
}

const DiaSpace *dia_lab_ranges_get_space(DiaLabRanges *self)
{
    return self->valid ? &self->space : NULL;
}

static void dispose(GObject *object)
{
    DiaLabRanges *self = DIA_LAB_RANGES(object);
    self->showing = TRUE; /* a number field commits its text as it loses the focus */
    dia_worker_close(&self->worker);
    G_OBJECT_CLASS(dia_lab_ranges_parent_class)->dispose(object);
}

static void dia_lab_ranges_class_init(DiaLabRangesClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    changed_signal = dia_lab_step_class_init(GTK_WIDGET_CLASS(class), "ranges");
    dia_template_child(class, DiaLabRanges, base);
    dia_template_child(class, DiaLabRanges, spaces);
    dia_template_child(class, DiaLabRanges, grid);
    dia_template_child(class, DiaLabRanges, status);
    dia_template_child(class, DiaLabRanges, plot);
    dia_template_callback(class, on_base);
    dia_template_callback(class, on_fits);
    dia_template_callback(class, on_open);
    dia_template_callback(class, on_save);
    dia_template_callback(class, on_reset);
}

static void dia_lab_ranges_init(DiaLabRanges *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->worker = dia_worker_new(self);
    for (gsize i = 0; i < G_N_ELEMENTS(bases); i++) {
        g_autofree char *title = dia_lab_space_title(bases[i]->name);
        gtk_string_list_append(self->spaces, title);
    }
    self->circulation_line = G_MAXINT;
    show_space(self, &dia_space_a3, NULL);
}
