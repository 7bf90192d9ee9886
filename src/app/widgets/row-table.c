#include "app/widgets/row-table.h"

#include "app/widgets/gauge.h"
#include "app/widgets/template.h"
#include "app/widgets/tooltip.h"

typedef struct {
    GtkWidget *box;
    GtkLabel *label, *value, *detail, *help;
    DiaGauge *gauge;
} Line;

struct _DiaRowTable {
    GtkBox parent;
    GtkWidget *header, *explain;
    GtkLabel *title, *provenance, *remark;
    GtkBox *body;
    Line lines[DIA_MAX_ROWS];
};

G_DEFINE_FINAL_TYPE(DiaRowTable, dia_row_table, GTK_TYPE_BOX)

/* Breaking inside words too would make it several times dearer to measure. */
static GtkLabel *new_text(float align, const char *style, const char *other_style)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "xalign", align, "hexpand", TRUE, "wrap", TRUE, "max-width-chars", 1,
                     "justify", align > 0 ? GTK_JUSTIFY_RIGHT : GTK_JUSTIFY_LEFT, NULL);
    gtk_widget_set_css_classes(label, (const char *[]){style, other_style, NULL});
    return GTK_LABEL(label);
}

static GtkWidget *side_by_side(gpointer left, gpointer right)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    gtk_box_append(GTK_BOX(box), left);
    gtk_box_append(GTK_BOX(box), right);
    return box;
}

static void add_line(DiaRowTable *self, int index)
{
    Line line = {
        .box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
        .label = new_text(0, NULL, NULL),
        .value = g_object_new(GTK_TYPE_LABEL, "xalign", 1.f, NULL),
        .detail = new_text(1, "caption", "dim-label"),
        .help = new_text(0, "caption", NULL),
        .gauge = g_object_new(DIA_TYPE_GAUGE, "valign", GTK_ALIGN_START, "margin-top", 2, NULL),
    };
    g_object_bind_property(self->explain, "active", line.help, "visible", G_BINDING_SYNC_CREATE);
    gtk_box_append(GTK_BOX(line.box), side_by_side(line.label, line.value));
    gtk_box_append(GTK_BOX(line.box), side_by_side(line.gauge, line.detail));
    gtk_box_append(GTK_BOX(line.box), GTK_WIDGET(line.help));
    gtk_box_append(self->body, line.box);
    self->lines[index] = line;
}

static void append(GString *text, const char *part)
{
    if (*part)
        g_string_append_printf(text, "%s%s", text->len ? " · " : "", part);
}

static char *detail_of(const DiaRow *row, gboolean with_provenance)
{
    GString *detail = g_string_new("");
    /* xgettext:c-format; a 90% interval, such as 0.98–1.6 */
    g_autofree char *interval = g_strdup_printf(_("90%%: %s"), row->range);
    g_autofree char *normal = g_strdup_printf(_("normal %s"), row->normal);
    append(detail, *row->normal && row->symbol && !row->indexed ? row->symbol : "");
    append(detail, *row->range ? interval : "");
    append(detail, dia_row_is_abnormal(row) ? "" : row->note);
    append(detail, *row->normal ? normal : "");
    if (with_provenance && row->provenance != DIA_PROVENANCE_NONE)
        g_string_append_printf(detail, "%s%s", detail->len ? "\n" : "",
                               dia_provenance_label(row->provenance));
    return g_string_free(detail, FALSE);
}

/* A line may break between two parts, and never inside a range. */
static void show_detail(GtkLabel *label, const char *text)
{
    if (g_str_equal(text, gtk_label_get_label(label)))
        return;
    g_autoptr(PangoAttrList) whole = pango_attr_list_new();
    for (const char *dash = text; (dash = strstr(dash, "–")); dash++) {
        const char *start = g_strrstr_len(text, dash - text, "· "), *end = dash + strcspn(dash, " \n");
        PangoAttribute *unbroken = pango_attr_allow_breaks_new(FALSE);
        unbroken->start_index = start ? start + strlen("· ") - text : 0;
        unbroken->end_index = end - text;
        pango_attr_list_insert(whole, unbroken);
    }
    gtk_label_set_label(label, text);
    gtk_label_set_attributes(label, whole);
}

/* The abbreviation of a row that is judged stands with its range, where there is room for it. */
static char *label_of(const DiaRow *row)
{
    if (row->indexed)
        return g_strdup(row->symbol ?: _("Per body surface"));
    gboolean in_label = !*row->normal && row->provenance != DIA_PROVENANCE_MEASURED;
    return g_strjoin(" ", row->label, in_label ? row->symbol : NULL, NULL);
}

static void show_line(const Line *line, const DiaRow *row, gboolean with_provenance)
{
    const char *arrow = !dia_row_is_abnormal(row) ? "" : dia_row_is_raised(row) ? "▲ " : "▼ ";
    g_autofree char *value =
        g_strconcat(arrow, row->value, *row->unit && *row->value ? " " : "", row->unit, NULL);
    g_autofree char *detail = detail_of(row, with_provenance);
    g_autofree char *label = label_of(row);
    gtk_accessible_update_property(GTK_ACCESSIBLE(line->value), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   row->note, -1);
    dia_style_if(line->box, "abnormal", dia_row_is_abnormal(row));
    dia_style_if(line->box, "indexed", row->indexed);
    dia_style_if(line->value, "value", *row->value);
    if (row->standing != DIA_UNJUDGED)
        dia_gauge_set(line->gauge, row);
    gtk_label_set_label(line->label, label);
    gtk_label_set_label(line->value, value);
    show_detail(line->detail, detail);
    gtk_label_set_label(line->help, row->help);
    dia_show_if(line->detail, *detail);
    dia_show_if(line->gauge, row->standing != DIA_UNJUDGED);
    dia_style_if(line->value, "dim-label", row->doubtful || !*row->value);
    dia_tooltip_set(line->box, row->help);
}

void dia_row_table_show(DiaRowTable *self, const DiaCase *heart, DiaGroup group)
{
    DiaRow rows[DIA_MAX_ROWS];
    int count = dia_case_rows(heart, group, rows);
    dia_show_if(self, count > 0);
    /* The commonest provenance is said once, and only the exceptions on their rows. */
    int votes[DIA_PROVENANCE_COUNT] = {0};
    DiaProvenance usual = DIA_PROVENANCE_NONE;
    for (int i = 0; i < count; i++)
        if (++votes[rows[i].provenance] > votes[usual])
            usual = rows[i].provenance;
    gtk_label_set_label(self->provenance, dia_provenance_label(usual));
    dia_show_if(self->provenance, usual != DIA_PROVENANCE_NONE);
    dia_style_if(self->provenance, "warning", usual >= DIA_PROVENANCE_TYPICAL);
    dia_style_if(self->provenance, "dim-label", usual < DIA_PROVENANCE_TYPICAL);
    for (int i = 0; i < count; i++) {
        if (!self->lines[i].box)
            add_line(self, i);
        show_line(&self->lines[i], &rows[i], rows[i].provenance != usual);
    }
    for (int i = 0; i < DIA_MAX_ROWS && self->lines[i].box; i++)
        dia_show_if(self->lines[i].box, i < count);
}

void dia_row_table_set_remark(DiaRowTable *self, const char *text)
{
    dia_show_text(self->remark, text);
}

DiaRowTable *dia_row_table_new(const char *title)
{
    DiaRowTable *self = g_object_new(DIA_TYPE_ROW_TABLE, NULL);
    gtk_label_set_label(self->title, title);
    gtk_widget_set_visible(self->header, TRUE);
    gtk_widget_add_css_class(GTK_WIDGET(self->body), "card");
    gtk_widget_set_overflow(GTK_WIDGET(self->body), GTK_OVERFLOW_HIDDEN);
    return self;
}

static void dia_row_table_class_init(DiaRowTableClass *class)
{
    dia_template(class, "row-table");
    dia_template_child(class, DiaRowTable, header);
    dia_template_child(class, DiaRowTable, title);
    dia_template_child(class, DiaRowTable, explain);
    dia_template_child(class, DiaRowTable, provenance);
    dia_template_child(class, DiaRowTable, remark);
    dia_template_child(class, DiaRowTable, body);
}

static void dia_row_table_init(DiaRowTable *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    /* GTK 4.8 would remember of a table that was hidden while empty that its height ignores its width. */
    add_line(self, 0);
}
