#include "hearts.h"

#include "app/verify-dialog.h"
#include "app/widgets/lazy-bin.h"
#include "app/widgets/row-table.h"
#include "config.h"

static GtkWindow *open_dialog(DiaWindow *window, const char *action, GType type)
{
    GtkWindow *dialog = NULL;
    dia_test_act(window, action, NULL);
    dia_test_wait_until((dialog = dia_test_other_window(window, type)));
    return dialog;
}

DIA_TEST(verify_lists_its_checks_and_may_be_closed_early)
{
    DiaWindow *window = dia_test_window();
    dia_test_close(open_dialog(window, "win.verify", DIA_TYPE_VERIFY_DIALOG));

    GtkWindow *dialog = open_dialog(window, "win.verify", DIA_TYPE_VERIFY_DIALOG);
    dia_test_settle();
    g_assert_true(dia_test_shows(dialog, "Every Check Passed"));
    g_assert_true(dia_test_shows(dialog, "Expected"));
    dia_test_close(dialog);
    dia_test_close(window);
}

DIA_TEST(about_names_the_version)
{
    DiaWindow *window = dia_test_window();
    GtkWindow *about = open_dialog(window, "app.about", ADW_TYPE_ABOUT_WINDOW);
    g_assert_true(dia_test_shows(about, DIA_VERSION));
    dia_test_close(about);
    dia_test_close(window);
}

static void assert_fits(DiaWindow *window)
{
    GtkRequisition least;
    dia_test_finish(window);
    gtk_widget_get_preferred_size(GTK_WIDGET(window), &least, NULL);
    g_assert_cmpint(least.width, <=, 1024);
    g_assert_cmpint(least.height, <=, 700);
}

/* With a cohort, for the fullest header, and with both side panes unfolded. */
static DiaWindow *visit_every_page(void)
{
    DiaWindow *window = dia_test_window();
    dia_test_write_heart("heart.nii", 1);
    dia_test_open(window, dia_test_write_text("list.csv", "file\nheart.nii\n"));
    assert_fits(window);
    dia_window_open_example(window);
    dia_test_finish(window);
    dia_test_act(window, "win.page", "lab");
    for (const char *const *step = (const char *[]){"dataset", "train", "results", "ranges", NULL}; *step;
         step++) {
        dia_test_act(dia_test_find(dia_test_find(window, "lab_bin"), "steps"), "lab.step", *step);
        assert_fits(window);
    }
    for (const char *const *page = (const char *[]){"lab", "learn", "beat", "patient", NULL}; *page; page++) {
        dia_test_act(window, "win.page", *page);
        assert_fits(window);
    }
    for (const char *const *step = (const char *[]){"anatomy", "loop", "what-if", "function", NULL}; *step;
         step++) {
        dia_test_step(window, *step);
        assert_fits(window);
    }
    return window;
}

DIA_TEST(every_page_fits_the_smallest_window_and_presentation_enlarges_it)
{
    DiaWindow *window = visit_every_page();
    GtkWidget *name = dia_test_find(dia_test_find(window, "patient_bin"), "name");
    int usual = gtk_widget_get_height(name);
    dia_test_act(window, "app.presentation", NULL);
    dia_test_wait_until(gtk_widget_get_height(name) > 1.2 * usual);
    dia_test_act(window, "app.presentation", NULL);
    dia_test_wait_until(gtk_widget_get_height(name) == usual);
    dia_test_close(window);
}

/* Otherwise, on Wayland, a table of results had blank lines at its foot. */
DIA_TEST(what_fills_later_says_from_the_start_that_its_height_follows_its_width)
{
    dia_test_gtk();
    const GType types[] = {DIA_TYPE_ROW_TABLE, DIA_TYPE_LAZY_BIN};
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        g_autoptr(GtkWidget) widget = g_object_ref_sink(g_object_new(types[i], NULL));
        g_assert_cmpint(gtk_widget_get_request_mode(widget), ==, GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH);
    }
}
