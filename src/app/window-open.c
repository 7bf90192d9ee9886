/* Opening: from the file dialog, the recent files, a drop and the command line. */
#include "app/window-private.h"

#include "app/cohort/cohort-view.h"
#include "app/lab/lab-page.h"
#include "app/learn/learn-page.h"
#include "app/opening.h"
#include "app/patient/attachments.h"
#include "app/patient/patient-page.h"
#include "app/recent.h"
#include "app/widgets/toast.h"
#include "app/widgets/typing.h"
#include "base/error.h"
#include "case/case-file.h"
#include "io/file.h"

#define EXAMPLE_MMHG 12.0
#define EXAMPLE_CUFF ((DiaCuff){120, 80})

static DiaWindow *another_window(DiaWindow *self)
{
    return g_object_new(G_OBJECT_TYPE(self), "application", gtk_window_get_application(GTK_WINDOW(self)),
                        NULL);
}

void dia_window_show_error(DiaWindow *self, const char *sentence)
{
    dia_notice_show(self->notice, sentence);
    adw_view_stack_set_visible_child_name(self->pages, "patient");
}

/* In this window or, if that would lose changes, in a new one. Returns which. */
static DiaWindow *show_heart(DiaWindow *self, const DiaCase *heart, const char *name, const char *path)
{
    dia_typing_finish(self); /* or it would be taken for the new heart's */
    if (dia_history_is_modified(dia_document_history(self->document)) || dia_outputs_is_saving(self->outputs))
        self = another_window(self);
    self->has_heart = TRUE;
    dia_document_load(self->document, heart, name, path);
    if (!adw_bin_get_child(self->patient_bin)) {
        DiaPatientPage *page = dia_patient_page_new(self->document);
        adw_bin_set_child(self->patient_bin, GTK_WIDGET(page));
        gtk_widget_insert_action_group(GTK_WIDGET(self), "patient", dia_patient_page_actions(page));
    }
    adw_view_stack_set_visible_child_name(self->pages, "patient");
    gtk_window_present(GTK_WINDOW(self));
    return self;
}

static DiaWindow *show_file(DiaWindow *self, const DiaCase *heart, const char *patient, const char *path)
{
    g_autofree char *name = dia_document_name_for(patient);
    DiaWindow *window =
        show_heart(self, heart, name, dia_file_has_suffix(path, DIA_CASE_SUFFIX) ? path : NULL);
    dia_recent_add(path);
    dia_file_dialog_start_beside(path);
    return window;
}

static void on_heart_activated(DiaWindow *self, const DiaCase *heart, const char *patient, const char *path)
{
    dia_notice_hide(self->notice);
    show_file(self, heart, patient, path);
}

static void on_ranges_requested(DiaWindow *self, const GArray *shapes)
{
    adw_view_stack_set_visible_child_name(self->pages, "lab");
    dia_lab_page_use_shapes(dia_lazy_bin_child(self->lab_bin), (const DiaShape *)shapes->data, shapes->len);
}

/* A folder, or a CSV list. */
static void open_cohort(gpointer window, const char *path)
{
    DiaWindow *self = window;
    gboolean first = !adw_view_stack_page_get_visible(self->cohort_page);
    DiaCohortView *view = dia_lazy_bin_child(self->cohort_bin);
    if (first) {
        g_signal_connect_swapped(view, "heart-activated", G_CALLBACK(on_heart_activated), self);
        g_signal_connect_swapped(view, "ranges-requested", G_CALLBACK(on_ranges_requested), self);
    }
    adw_view_stack_page_set_visible(self->cohort_page, TRUE);
    adw_view_stack_set_visible_child_name(self->pages, "cohort");
    dia_cohort_view_open(view, path);
}

/* The window of the heart that was opened, if it was the only one; this one if none was. */
static DiaWindow *show_hearts(DiaWindow *self, const DiaOpening *opening)
{
    DiaWindow *window = self;
    int count = 0;
    for (guint i = 0; i < opening->opened->len; i++) {
        const DiaOpened *opened = &g_array_index(opening->opened, DiaOpened, i);
        if (!opened->heart || dia_opening_is_grey(opened->heart))
            continue;
        if (count++ > 0)
            window = another_window(self);
        window = show_file(window, opened->heart, opened->name, opened->path);
        dia_document_set_study(window->document, opened->study);
    }
    /* What came with a heart that could not be read belongs to no other. */
    return count > 1 || (count == 0 && opening->failures->len > 0) ? NULL : window;
}

/* Gives a grey image or a recording to the window's heart. */
static gboolean attach(DiaWindow *window, const char *path, const DiaCase *grey, GError **error)
{
    const DiaCase *heart = window && window->has_heart ? dia_document_current(window->document) : NULL;
    if (grey && !(heart && heart->inputs.segmentation))
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("This is a grey image, not a segmentation. Open one heart’s segmentation "
                          "first, and then this to see it underneath."));
    if (!heart)
        return dia_fail(error, DIA_ERROR_INPUT, _("Open one heart first, and then its recording."));
    if (grey) {
        dia_attach_grey(window->document, grey->inputs.segmentation);
        dia_toast(window, _("This is a grey image, so it now lies under the open segmentation."));
    } else {
        dia_attach(window->document, DIA_ATTACH_RECORDING, path);
    }
    return TRUE;
}

static void on_read(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    DiaOpening *opening = input;
    if (opening->is_cohort) {
        open_cohort(owner, opening->given[0]);
        return;
    }
    DiaWindow *window = show_hearts(owner, opening);
    for (guint i = 0; i < opening->opened->len; i++) {
        const DiaOpened *opened = &g_array_index(opening->opened, DiaOpened, i);
        gboolean attaches =
            opened->heart ? dia_opening_is_grey(opened->heart) : dia_opening_is_table(opened->path);
        g_autoptr(GError) failure = NULL;
        if (attaches && !attach(window, opened->path, opened->heart, &failure)) {
            dia_error_name_file(&failure, opened->path);
            dia_opening_note(opening, failure->message);
        }
    }
    if (opening->failures->len > 0)
        dia_window_show_error(owner, opening->failures->str);
}

void dia_window_open(DiaWindow *self, const char *const *paths)
{
    static const DiaJobKind job = {
        .work = dia_opening_read, .done = on_read, .free_input = (GDestroyNotify)dia_opening_free};
    guint count = g_strv_length((char **)paths);
    gboolean expects_heart = self->has_heart || dia_worker_is_busy(self->opener);
    dia_notice_hide(self->notice);
    if (count == 1 && dia_opening_is_table(paths[0]) && !expects_heart) {
        open_cohort(self, paths[0]);
        return;
    }
    if (count == 1 && dia_file_has_suffix(paths[0], ".lesson")) {
        adw_view_stack_set_visible_child_name(self->pages, "learn");
        dia_learn_page_open(dia_lazy_bin_child(self->learn_bin), paths[0]);
        return;
    }
    dia_worker_queue(self->opener, &job, dia_opening_new(paths));
}

static gpointer read_example(gpointer input, DiaProgress *progress, GError **error)
{
    g_autoptr(DiaCase) bundled = dia_case_new_example();
    DiaInputs inputs = bundled->inputs;
    inputs.evidence.edp_mmhg = EXAMPLE_MMHG; /* as made up as the rest of it */
    inputs.evidence.cuff = EXAMPLE_CUFF;
    return dia_case_new(&inputs);
}

static void on_example(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    g_autoptr(DiaCase) example = result;
    show_heart(owner, example, _("Synthetic example"), NULL);
}

void dia_window_open_example(DiaWindow *self)
{
    static const DiaJobKind job = {
        .work = read_example, .done = on_example, .free_result = (GDestroyNotify)dia_case_unref};
    dia_notice_hide(self->notice);
    dia_worker_queue(self->opener, &job, NULL);
}

typedef struct {
    char *path, *name;
} Recovered;

static void recovered_free(gpointer data)
{
    Recovered *recovered = data;
    g_free(recovered->path);
    g_free(recovered->name);
    g_free(recovered);
}

static gpointer read_recovered(gpointer input, DiaProgress *progress, GError **error)
{
    return dia_case_load(((const Recovered *)input)->path, error);
}

static void on_recovered(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    g_autoptr(DiaCase) heart = result;
    if (!heart) {
        g_autofree char *path = g_filename_display_name(((const Recovered *)input)->path);
        g_autofree char *text = g_strdup_printf(
            _("Unsaved changes could not be recovered, and are kept in %s until you delete it.\n%s"), path,
            error->message);
        dia_window_show_error(owner, text);
        return;
    }
    DiaWindow *window = show_heart(owner, heart, ((const Recovered *)input)->name, NULL);
    dia_document_mark_saved(window->document, NULL, NULL);
    dia_recovery_adopt(window->recovery);
    dia_notice_show(window->notice,
                    _("This case was recovered: Diastole ended before its changes were saved."));
    dia_notice_offer(window->notice, _("Save…"), "file.save");
}

void dia_window_recover(DiaWindow *self)
{
    static const DiaJobKind job = {.work = read_recovered,
                                   .done = on_recovered,
                                   .free_input = recovered_free,
                                   .free_result = (GDestroyNotify)dia_case_unref};
    char *name = NULL;
    const char *path = dia_recovery_claim(self->recovery, &name);
    if (path)
        dia_worker_queue(self->opener, &job,
                         g_memdup2(&(Recovered){g_strdup(path), name}, sizeof(Recovered)));
}

static void ask_for_heart(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *images = dia_image_suffix_list();
    g_autofree char *suffixes = g_strjoin(" ", images, &DIA_CASE_SUFFIX[1], NULL);
    dia_file_dialog_open_several(self, _("Open a Heart"),
                                 DIA_FILE_TYPE(N_("Segmentations and cases"), suffixes),
                                 (DiaFilesChosen)dia_window_open);
}

static void ask_for_folder(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dia_file_dialog_folder(self, _("Open a Folder of Hearts"), open_cohort);
}

static void ask_for_list(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dia_file_dialog_open(self, _("Open a List of Hearts"), DIA_FILE_TYPE(N_("Tables"), "csv tsv txt"),
                         open_cohort);
}

static void open_path(GSimpleAction *action, GVariant *path, gpointer self)
{
    dia_window_open(self, (const char *[]){g_variant_get_bytestring(path), NULL});
}

static void open_example(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dia_window_open_example(self);
}

static void open_ideal(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    DiaWindow *self = window;
    DiaInputs inputs;
    dia_inputs_init(&inputs);
    g_autoptr(DiaCase) heart = dia_case_new(&inputs);
    dia_notice_hide(self->notice);
    show_heart(self, heart, _("Ideal ventricle"), NULL);
}

static void clear_recent(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dia_recent_clear();
}

static gboolean on_drop(DiaWindow *self, const GValue *value)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (const GSList *file = g_value_get_boxed(value); file; file = file->next) {
        if (!g_file_peek_path(file->data)) {
            dia_window_show_error(self, _("Only files on this computer can be opened."));
            return FALSE;
        }
        g_ptr_array_add(paths, g_file_get_path(file->data));
    }
    dia_window_open(self, (const char *const *)paths->pdata);
    return TRUE;
}

void dia_window_add_open_actions(DiaWindow *self)
{
    static const GActionEntry actions[] = {
        {"open", ask_for_heart},        {"open-folder", ask_for_folder}, {"open-list", ask_for_list},
        {"open-path", open_path, "ay"}, {"example", open_example},       {"ideal", open_ideal},
        {"clear-recent", clear_recent},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
}
