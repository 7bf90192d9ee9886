#include "app/report-window.h"

#include "app/widgets/drawing.h"
#include "app/widgets/template.h"
#include "case/report.h"

#define PAGE_PIXELS 700 /* across */

struct _DiaReportWindow {
    AdwWindow parent;
    GtkEditable *identifier, *date, *reader;
    GtkTextBuffer *comment;
    GtkBox *pages;
    GtkLabel *problem;
    GtkWidget *save;

    DiaDocument *document;
    DiaWorker *worker;
    guint typed; /* a bit for each field that the user has touched */
};

G_DEFINE_FINAL_TYPE(DiaReportWindow, dia_report_window, ADW_TYPE_WINDOW)

enum {
    IDENTIFIER = 1,
    DATE = 2,
    READER = 4,
    COMMENT = 8,
    ALL_FIELDS = 15
};

static char last_reader[DIA_LABEL_SIZE]; /* proposed for the next patient, until the program ends */

static DiaInputs inputs_with(DiaReportWindow *self, guint fields, GError **error)
{
    DiaInputs inputs = dia_document_current(self->document)->inputs;
    g_autofree char *comment = NULL;
    g_object_get(self->comment, "text", &comment, NULL);
    if (fields & IDENTIFIER)
        dia_label_set(inputs.patient.label, gtk_editable_get_text(self->identifier));
    if (fields & DATE)
        dia_label_set(inputs.signature.date, gtk_editable_get_text(self->date));
    if (fields & READER)
        dia_label_set(inputs.signature.reader, gtk_editable_get_text(self->reader));
    if (fields & COMMENT)
        dia_comment_set(inputs.signature.comment, comment, error);
    return inputs;
}

typedef struct {
    DiaCase *heart;
    int scale;
} Preview;

static void preview_free(gpointer data)
{
    dia_case_unref(((Preview *)data)->heart);
    g_free(data);
}

static GdkTexture *draw_page(const DiaReport *report, int page, int width)
{
    double scale = width / DIA_PAGE_WIDTH;
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, (int)(scale * DIA_PAGE_HEIGHT));
    cairo_t *cr = cairo_create(image);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    cairo_scale(cr, scale, scale);
    dia_report_draw(report, page, cr);
    cairo_destroy(cr);
    return dia_drawing_texture(image);
}

static gpointer draw_pages(gpointer input, DiaProgress *progress, GError **error)
{
    const Preview *preview = input;
    g_autoptr(DiaCase) run = dia_case_run(preview->heart, DIA_STAGE_LAST, progress, error);
    if (run && !dia_case_has_anatomy(run))
        g_propagate_error(error, g_error_copy(dia_case_error(run)));
    if (*error)
        return NULL;
    g_autoptr(DiaReport) report = dia_report_new(run);
    GPtrArray *pages = g_ptr_array_new_with_free_func(g_object_unref);
    for (int page = 0; page < dia_report_pages(report); page++)
        g_ptr_array_add(pages, draw_page(report, page, PAGE_PIXELS * preview->scale));
    return pages;
}

static GtkWidget *add_page(DiaReportWindow *self, guint number)
{
    g_autofree char *name = g_strdup_printf(_("Page %u of the report"), number);
    GtkWidget *picture = g_object_new(GTK_TYPE_PICTURE, "alternative-text", name, "focusable", TRUE,
                                      "width-request", PAGE_PIXELS, "height-request",
                                      (int)(PAGE_PIXELS / DIA_PAGE_WIDTH * DIA_PAGE_HEIGHT), NULL);
    dia_accessible_name(picture, name);
    gtk_box_append(self->pages, picture);
    return picture;
}

static void show_problem(DiaReportWindow *self, const GError *error)
{
    dia_show_text(self->problem, error ? error->message : NULL);
    gtk_widget_set_sensitive(self->save, !error);
}

static void on_drawn(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    DiaReportWindow *self = owner;
    g_autoptr(GPtrArray) pages = result;
    guint count = pages ? pages->len : 0;
    show_problem(self, error);
    GtkWidget *picture = gtk_widget_get_first_child(GTK_WIDGET(self->pages));
    for (guint i = 0; i < count || picture; i++, picture = gtk_widget_get_next_sibling(picture)) {
        picture = picture ?: add_page(self, i + 1);
        gtk_picture_set_paintable(GTK_PICTURE(picture), i < count ? pages->pdata[i] : NULL);
        dia_show_if(picture, i < count);
    }
}

static void preview(DiaReportWindow *self)
{
    static const DiaJobKind job = {.work = draw_pages,
                                   .done = on_drawn,
                                   .free_input = preview_free,
                                   .free_result = (GDestroyNotify)g_ptr_array_unref};
    if (!self->worker)
        return;
    g_autoptr(GError) error = NULL;
    DiaInputs inputs = inputs_with(self, ALL_FIELDS, &error);
    if (error) {
        dia_worker_cancel(self->worker);
        show_problem(self, error);
        return;
    }
    Preview request = {dia_case_edit(dia_document_current(self->document), &inputs),
                       gtk_widget_get_scale_factor(GTK_WIDGET(self))};
    dia_worker_request(self->worker, &job, g_memdup2(&request, sizeof request));
}

static void on_typed(DiaReportWindow *self, gpointer field)
{
    self->typed |= field == self->identifier ? IDENTIFIER
                   : field == self->date     ? DATE
                   : field == self->reader   ? READER
                                             : COMMENT;
    preview(self);
}

static void on_save(DiaReportWindow *self)
{
    g_autoptr(DiaReportWindow) kept = g_object_ref(self);
    self->typed = ALL_FIELDS;
    dia_label_set(last_reader, gtk_editable_get_text(self->reader));
    gtk_window_close(GTK_WINDOW(kept));
    g_signal_emit_by_name(kept, "confirmed");
}

/* What was typed is kept even without a PDF. */
static gboolean close_request(GtkWindow *window)
{
    DiaReportWindow *self = DIA_REPORT_WINDOW(window);
    DiaInputs inputs = inputs_with(self, self->typed, NULL);
    dia_document_edit(self->document, &inputs);
    return GTK_WINDOW_CLASS(dia_report_window_parent_class)->close_request(window);
}

GtkWindow *dia_report_window_new(GtkWindow *parent, DiaDocument *document)
{
    DiaReportWindow *self = g_object_new(DIA_TYPE_REPORT_WINDOW, "transient-for", parent, "default-height",
                                         MAX(gtk_widget_get_height(GTK_WIDGET(parent)) - 30, 500), NULL);
    const DiaInputs *inputs = &dia_document_current(document)->inputs;
    const DiaSignature *signature = &inputs->signature;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *today = g_date_time_format(now, "%F");
    self->document = g_object_ref(document);
    gtk_editable_set_text(self->identifier,
                          *inputs->patient.label ? inputs->patient.label : dia_document_name(document));
    gtk_editable_set_text(self->date, *signature->date ? signature->date : today);
    gtk_editable_set_text(self->reader, *signature->reader ? signature->reader : last_reader);
    gtk_text_buffer_set_text(self->comment, signature->comment, -1);
    self->typed = 0;
    self->worker = dia_worker_new(self);
    g_signal_connect_object(document, "loaded", G_CALLBACK(gtk_window_destroy), self, G_CONNECT_SWAPPED);
    preview(self);
    return GTK_WINDOW(self);
}

static void dispose(GObject *object)
{
    dia_worker_close(&DIA_REPORT_WINDOW(object)->worker);
    g_clear_object(&DIA_REPORT_WINDOW(object)->document);
    G_OBJECT_CLASS(dia_report_window_parent_class)->dispose(object);
}

static void dia_report_window_class_init(DiaReportWindowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WINDOW_CLASS(class)->close_request = close_request;
    dia_signal_new(class, "confirmed", 0);
    gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close", NULL);
    dia_template(class, "report-window");
    dia_template_child(class, DiaReportWindow, identifier);
    dia_template_child(class, DiaReportWindow, date);
    dia_template_child(class, DiaReportWindow, reader);
    dia_template_child(class, DiaReportWindow, comment);
    dia_template_child(class, DiaReportWindow, pages);
    dia_template_child(class, DiaReportWindow, problem);
    dia_template_child(class, DiaReportWindow, save);
    dia_template_callback(class, on_typed);
    dia_template_callback(class, on_save);
}

static void dia_report_window_init(DiaReportWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
