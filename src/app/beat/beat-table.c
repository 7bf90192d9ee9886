#include "app/beat/beat-table.h"

#include "app/widgets/template.h"
#include "app/widgets/tooltip.h"
#include "circulation/measure.h"

#include <math.h>

#define MOVED 0.03 /* of the value */

typedef struct {
    const char *heading; /* above it, or NULL */
    DiaBeatMeasure measure;
    const char *brief; /* in place of its label, or NULL */
} Line;

static const Line lines[] = {
    {N_("Pumping"), DIA_BEAT_EDV, N_("LVEDV")},
    {NULL, DIA_BEAT_ESV, N_("LVESV")},
    {NULL, DIA_BEAT_STROKE},
    {NULL, DIA_BEAT_EJECTION_FRACTION},
    {NULL, DIA_BEAT_OUTPUT},
    {NULL, DIA_BEAT_STROKE_WORK},
    {NULL, DIA_BEAT_EES, N_("Ees")},
    {NULL, DIA_BEAT_EA, N_("Ea")},
    {N_("Pressures"), DIA_BEAT_SYSTOLIC, N_("Systolic")},
    {NULL, DIA_BEAT_DIASTOLIC, N_("Diastolic")},
    {NULL, DIA_BEAT_EDP, N_("LVEDP")},
    {NULL, DIA_BEAT_MEAN_ATRIAL, N_("Left atrium")},
    {NULL, DIA_BEAT_PULMONARY, N_("Pulmonary")},
    {N_("Simulated Doppler"), DIA_BEAT_E},
    {NULL, DIA_BEAT_E_OVER_A},
    {NULL, DIA_BEAT_DECELERATION, N_("Deceleration")},
    {NULL, DIA_BEAT_RELAXATION_TIME, N_("IVRT")},
    {NULL, DIA_BEAT_EJECTION_TIME},
    {NULL, DIA_BEAT_AORTIC_GRADIENT, N_("Aortic Δp")},
    {NULL, DIA_BEAT_MITRAL_GRADIENT, N_("Mitral Δp")},
    {NULL, DIA_BEAT_REGURGITANT_FRACTION, N_("Regurgitation")},
};

/* Unlike labels, inscriptions change their text without the window being laid out again. */
struct _DiaBeatTable {
    GtkGrid parent;
    GtkInscription *was[G_N_ELEMENTS(lines)], *now[G_N_ELEMENTS(lines)], *arrows[G_N_ELEMENTS(lines)];
    GtkInscription *was_title;
};

G_DEFINE_FINAL_TYPE(DiaBeatTable, dia_beat_table, GTK_TYPE_GRID)

static const char *arrow(double now, double was)
{
    return !(fabs(now - was) > MOVED * fabs(was)) ? "" : now > was ? "▲" : "▼";
}

void dia_beat_table_show(DiaBeatTable *self, const DiaBeat *beat, const DiaBeat *ghost)
{
    gtk_inscription_set_text(self->was_title, ghost ? C_("column of a table", "Was") : "");
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        DiaBeatMeasure measure = lines[i].measure;
        g_autofree char *now = beat ? dia_beat_measure_text(beat, measure) : g_strdup("–");
        g_autofree char *was = ghost ? dia_beat_measure_text(ghost, measure) : g_strdup("");
        gtk_inscription_set_text(self->now[i], now);
        gtk_inscription_set_text(self->was[i], was);
        gtk_inscription_set_text(self->arrows[i],
                                 beat && ghost && !g_str_equal(now, was)
                                     ? arrow(beat->summary.values[measure], ghost->summary.values[measure])
                                     : "");
    }
}

static GtkInscription *add_cell(DiaBeatTable *self, int column, int row, int characters,
                                const char *css_class)
{
    GtkWidget *cell =
        g_object_new(GTK_TYPE_INSCRIPTION, "min-chars", characters, "nat-chars", characters, "xalign", 1.0,
                     "css-classes", (const char *[]){"numeric", css_class, NULL}, NULL);
    gtk_grid_attach(GTK_GRID(self), cell, column, row, 1, 1);
    return GTK_INSCRIPTION(cell);
}

static void add_name(DiaBeatTable *self, int row, const DiaBeatMeasureInfo *info, const char *brief)
{
    g_autofree char *markup = g_markup_printf_escaped("%s <span alpha='60%%' size='smaller'>%s</span>",
                                                      _(brief ?: info->label), info->unit);
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "xalign", 0.0,
                                   "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    dia_tooltip_set(name, _(info->label));
    gtk_grid_attach(GTK_GRID(self), name, 0, row, 1, 1);
}

static void dia_beat_table_class_init(DiaBeatTableClass *class) {}

static void dia_beat_table_init(DiaBeatTable *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "beat-table");
    gtk_grid_set_column_spacing(GTK_GRID(self), 2);
    self->was_title = add_cell(self, 1, 0, 4, "dim-label");
    for (int i = 0, row = 0; i < (int)G_N_ELEMENTS(lines); i++, row++) {
        const DiaBeatMeasureInfo *info = &dia_beat_measures[lines[i].measure];
        if (lines[i].heading)
            gtk_grid_attach(GTK_GRID(self),
                            g_object_new(GTK_TYPE_LABEL, "label", _(lines[i].heading), "xalign", 0.0,
                                         "margin-top", i ? 8 : 0, "css-classes",
                                         (const char *[]){"heading", NULL}, NULL),
                            0, row++, 1, 1);
        add_name(self, row, info, lines[i].brief);
        self->was[i] = add_cell(self, 1, row, 4, "dim-label");
        self->now[i] = add_cell(self, 2, row, 4, "value");
        self->arrows[i] = add_cell(self, 3, row, 2, "accent");
        gtk_widget_set_name(GTK_WIDGET(self->now[i]), info->name);
        gtk_accessible_update_property(GTK_ACCESSIBLE(self->now[i]), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       _(info->label), -1);
    }
}
