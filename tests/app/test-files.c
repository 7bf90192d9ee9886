#include "hearts.h"

#include "app/beat/beat-panel.h"
#include "app/guide-window.h"
#include "app/recent.h"
#include "app/recovery.h"
#include "case/case-file.h"
#include "case/results.h"
#include "image/formats.h"
#include "synthetic/synthetic.h"

static gboolean exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static int count_files(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    int count = 0;
    while (dir && g_dir_read_name(dir))
        count++;
    return count;
}

static gboolean is_modified(DiaWindow *window)
{
    return dia_history_is_modified(dia_document_history(dia_window_document(window)));
}

static void answer(DiaWindow *window, const char *button)
{
    GtkWindow *dialog = NULL;
    dia_test_wait_until((dialog = dia_test_other_window(window, ADW_TYPE_MESSAGE_DIALOG)));
    dia_test_click(dialog, button);
}

static void drop(DiaWindow *window, const char *first, const char *second)
{
    g_auto(GValue) files = G_VALUE_INIT;
    g_value_init(&files, GDK_TYPE_FILE_LIST);
    g_value_take_boxed(&files, g_slist_append(g_slist_append(NULL, g_file_new_for_path(first)),
                                              g_file_new_for_path(second)));
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(window));
    gboolean taken = FALSE;
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(controller))
            g_signal_emit_by_name(controller, "drop", &files, 0.0, 0.0, &taken);
    }
    g_assert_true(taken);
}

DIA_TEST(bad_files_get_a_sentence_and_lose_nothing)
{
    dia_test_write_grey("scan.nii", 0);
    const char *cut = dia_test_write_heart("cut.nii", 0);
    g_assert_cmpint(truncate(cut, 1000), ==, 0);
    const char *paths[] = {dia_test_scratch("missing <b>.nii"), dia_test_write_text("empty.nii", ""), cut,
                           dia_test_scratch("scan.nii")};

    DiaWindow *window = dia_test_window();
    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        dia_test_open(window, paths[i]);
        g_assert_true(dia_test_shows(window, strrchr(paths[i], '/') + 1));
        g_assert_true(dia_test_shows(window, "Open a Heart"));
    }
    g_assert_true(dia_test_shows(window, "grey image, not a segmentation"));

    drop(window, dia_test_scratch("scan.nii"), dia_test_write_heart("heart.nii", 0));
    dia_test_finish(window);
    g_assert_nonnull(dia_test_heart(window)->underlay);
    g_assert_false(is_modified(window));
    dia_test_open(window, cut);
    g_assert_true(dia_test_shows(window, "cut.nii"));
    g_assert_nonnull(dia_test_heart(window)->underlay);
    dia_test_close(window);
}

DIA_TEST(save_report_export_and_reopen)
{
    DiaWindow *window = dia_test_window_with_heart("14");
    DiaOutcome outcome = dia_case_outcome(dia_test_heart(window));
    dia_test_act(window, "file.save-to", dia_test_scratch("absent/case.diastole"));
    dia_test_finish(window);
    g_assert_true(dia_test_shows(dia_test_find(window, "notice"), "case.diastole"));
    dia_test_act(window, "file.save-to", dia_test_scratch("heart.nii"));
    dia_test_finish(window);
    g_assert_true(is_modified(window));

    const char *saved = dia_test_scratch("my_case.diastole"), *report = dia_test_scratch("report.pdf");
    dia_test_act(window, "file.save-to", saved);
    dia_test_act(window, "file.export-to", report);
    dia_test_act(window, "file.export-to", dia_test_scratch("wall.vtu"));
    dia_test_finish(window);
    g_assert_false(is_modified(window));
    g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "my_case – Diastole");
    g_assert_true(exists(dia_test_scratch("wall.vtu")));
    g_autofree char *pdf = NULL;
    g_assert_true(g_file_get_contents(report, &pdf, NULL, NULL) && g_str_has_prefix(pdf, "%PDF"));
    dia_test_close(window);

    GMenuModel *menu = dia_recent_menu();
    g_autoptr(GMenuModel) files = g_menu_model_get_item_link(menu, 0, G_MENU_LINK_SECTION);
    g_autofree char *newest = NULL;
    g_assert_cmpint(g_menu_model_get_n_items(files), ==, 2);
    g_menu_model_get_item_attribute(files, 0, G_MENU_ATTRIBUTE_TARGET, "^ay", &newest);
    g_assert_cmpstr(newest, ==, saved);

    window = dia_test_window();
    dia_test_act(window, "win.open-path", newest);
    dia_test_finish(window);
    DiaOutcome reopened = dia_case_outcome(dia_test_heart(window));
    for (int i = 0; i < DIA_RESULT_COUNT; i++)
        assert_relative(reopened.results[i].value, outcome.results[i].value, 1e-9);
    g_assert_false(is_modified(window));
    dia_test_close(window);
}

DIA_TEST(changes_are_never_lost_unasked)
{
    const char *saved = dia_test_scratch("case.diastole");
    DiaWindow *window = dia_test_window_with_heart("14");
    dia_test_open(window, dia_test_write_heart("other.nii", 1));
    g_assert_cmpfloat(dia_test_heart(window)->inputs.evidence.edp_mmhg, ==, 14);
    dia_test_close(dia_test_other_window(window, DIA_TYPE_WINDOW));

    gtk_window_close(GTK_WINDOW(window));
    answer(window, "Cancel");
    dia_test_act(window, "file.save-to", saved);
    dia_test_finish(window);

    dia_test_type(window, "edp", "16");
    g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
    gtk_window_close(GTK_WINDOW(window));
    answer(window, "Save");
    dia_test_wait_until(!window);
    dia_test_settle();
    g_autoptr(DiaCase) heart = dia_case_load(saved, NULL);
    g_assert_cmpfloat(heart->inputs.evidence.edp_mmhg, ==, 16);
    g_assert_false(dia_recovery_is_needed());
}

DIA_TEST(discarding_leaves_no_copy)
{
    DiaWindow *window = dia_test_window();
    dia_test_act(window, "win.ideal", NULL);
    dia_test_finish(window);
    dia_test_type(window, "l", "9");
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "diastole", "recovery", NULL);
    dia_test_wait_until(count_files(folder) == 2 && dia_jobs_running() == 0);
    g_assert_false(dia_recovery_is_needed());

    g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
    gtk_window_close(GTK_WINDOW(window));
    answer(window, "Discard");
    dia_test_wait_until(!window);
    dia_test_settle();
    g_assert_cmpint(count_files(folder), ==, 0);
}

DIA_TEST(a_copy_that_cannot_be_recovered_is_kept)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "diastole", "recovery", NULL);
    g_autofree char *copy = g_build_filename(folder, "cut.diastole", NULL);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(copy, "PK", -1, NULL));
    DiaWindow *window = dia_test_window();
    dia_window_recover(window);
    dia_test_finish(window);
    g_assert_true(dia_test_shows(window, "could not be recovered"));
    dia_test_close(window);
    g_assert_true(exists(copy));
}

DIA_TEST(a_folder_is_a_cohort_and_every_page_opens)
{
    dia_test_write_heart("hearts/first.nii", 1);
    dia_test_write_heart("hearts/second.nii", 2);
    DiaWindow *window = dia_test_window();
    dia_test_open(window, dia_test_scratch("hearts"));
    GtkWidget *table = NULL;
    dia_test_wait_until((table = dia_test_find_type(window, GTK_TYPE_COLUMN_VIEW, 0)) &&
                        dia_test_shows(table, "first"));
    g_signal_emit_by_name(table, "activate", 0);
    dia_test_finish(window);
    g_assert_true(dia_test_shows(window, "Left Ventricle"));

    dia_test_act(window, "patient.pressure", NULL);
    dia_test_act(window, "win.page", "learn");
    dia_test_act(window, "win.page", "lab");
    dia_test_act(window, "app.help", NULL);
    GtkWindow *guide = NULL;
    dia_test_wait_until((guide = dia_test_other_window(window, DIA_TYPE_GUIDE_WINDOW)));
    g_assert_true(dia_test_shows(guide, "Open a patient"));
    g_assert_false(dia_test_shows(guide, "**"));
    for (int i = 0; dia_test_find_type(guide, GTK_TYPE_PICTURE, i); i++)
        g_assert_nonnull(gtk_picture_get_paintable(dia_test_find_type(guide, GTK_TYPE_PICTURE, i)));
    dia_test_close(guide);
    dia_test_close(window);
}

/* It is on show, and still being computed. */
static DiaWindow *window_with_example(void)
{
    DiaWindow *window = dia_test_window();
    dia_window_open_example(window);
    dia_test_wait_until(*dia_document_name(dia_window_document(window)));
    return window;
}

/* The window is closed as each of its jobs starts. */
DIA_TEST(closing_in_the_middle_of_each_job)
{
    const char *path = dia_test_write_heart("heart.nii", 0), *saved = dia_test_scratch("case.diastole");
    DiaWindow *window = dia_test_window();
    dia_window_open(window, (const char *[]){path, NULL});
    g_assert_cmpint(dia_jobs_running(), ==, 1);
    dia_test_close(window);

    window = window_with_example();
    int computing = dia_jobs_running();
    g_assert_cmpint(computing, >, 0);
    dia_test_act(window, "file.export-to", dia_test_scratch("report.pdf"));
    dia_test_act(window, "file.export-to", dia_test_scratch("wall.pvd"));
    dia_window_open(window,
                    (const char *[]){dia_test_write_text("curve.csv", "P,V\n2,100\n6,120\n9,130\n"), NULL});
    g_assert_cmpint(dia_jobs_running(), ==, computing + 2);
    dia_test_close(window);
    g_assert_false(exists(dia_test_scratch("wall.pvd")));

    window = window_with_example();
    dia_test_act(window, "file.save-to", saved);
    g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
    gtk_window_close(GTK_WINDOW(window));
    g_assert_nonnull(window);
    dia_test_wait_until(!window);
    g_assert_true(exists(saved));
    dia_test_settle();
}

DIA_TEST(a_failed_recovery_copy_is_shown)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "diastole", NULL);
    g_autofree char *in_the_way = g_build_filename(folder, "recovery", NULL);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(in_the_way, "", -1, NULL));
    DiaWindow *window = dia_test_window_with_heart("12");
    dia_test_wait_until(dia_test_shows(window, "No recovery copy could be made"));
    dia_test_close(window);
    g_assert_cmpint(remove(in_the_way), ==, 0);
}

DIA_TEST(cancelling_3d_keeps_the_symmetric_result)
{
    DiaWindow *window = dia_test_window_with_heart("12");
    double before = dia_test_heart(window)->estimate->results[DIA_RESULT_WALL_STRESS].value;
    dia_test_step(window, "anatomy");
    GtkSwitch *patient_specific = dia_test_find(window, "patient_specific");
    gtk_switch_set_active(patient_specific, TRUE);
    g_assert_true(dia_worker_is_busy(dia_document_worker(dia_window_document(window))));
    g_signal_emit_by_name(dia_test_find_type(dia_test_find(window, "progress"), GTK_TYPE_BUTTON, 0),
                          "clicked");
    dia_test_finish(window);
    g_assert_false(gtk_switch_get_active(patient_specific));
    assert_relative(dia_test_heart(window)->estimate->results[DIA_RESULT_WALL_STRESS].value, before, 1e-6);

    gtk_switch_set_active(patient_specific, TRUE);
    dia_test_wait_until(dia_test_heart(window)->fit && dia_test_heart(window)->fit->patient_specific.wall);
    dia_test_close(window);
}

DIA_TEST(closing_waits_for_a_report_and_stays_if_it_fails)
{
    DiaWindow *window = window_with_example();
    g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
    dia_test_act(window, "file.export-to", dia_test_scratch("absent/report.pdf"));
    gtk_window_close(GTK_WINDOW(window));
    dia_test_settle();
    g_assert_true(window && dia_test_shows(window, "report.pdf"));

    dia_test_act(window, "file.export-to", dia_test_scratch("wall.pvd"));
    gtk_window_close(GTK_WINDOW(window));
    dia_test_wait_until(!window);
    g_assert_true(exists(dia_test_scratch("wall.pvd")));
    dia_test_settle();
}

static GtkEditable *field_of(DiaWindow *window, const char *id)
{
    return dia_test_find_type(dia_test_find(window, id), GTK_TYPE_TEXT, 0);
}

DIA_TEST(nothing_typed_for_one_heart_reaches_the_next)
{
    DiaWindow *window = dia_test_window_with_heart(NULL);
    dia_test_act(window, "patient.pressure", NULL);
    dia_test_expand(window, "points");
    dia_test_type(window, "volume", "110");
    dia_test_type(window, "echo", "high");
    dia_test_open(window, dia_test_write_heart("second.nii", 1));
    g_assert_cmpstr(gtk_editable_get_text(field_of(window, "volume")), ==, "");
    g_assert_cmpstr(gtk_editable_get_text(field_of(window, "echo")), ==, "");

    dia_test_act(window, "patient.pressure", NULL);
    gtk_editable_set_text(field_of(window, "edp"), "17"); /* and no Enter */
    dia_test_open(window, dia_test_write_heart("third.nii", 2));
    g_assert_cmpstr(dia_document_name(dia_window_document(window)), ==, "second");
    g_assert_cmpfloat(dia_test_heart(window)->inputs.evidence.edp_mmhg, ==, 17);
    DiaWindow *other = dia_test_other_window(window, DIA_TYPE_WINDOW);
    g_assert_true(isnan(dia_test_heart(other)->inputs.evidence.edp_mmhg));
    dia_test_close(other);
    dia_test_close(window);
}

static char *exported_wall(DiaWindow *window)
{
    dia_test_act(window, "file.export-to", dia_test_scratch("wall.stl"));
    dia_test_wait_until(exists(dia_test_scratch("wall.stl")));
    g_autofree char *bytes = NULL;
    gsize size;
    g_assert_true(g_file_get_contents(dia_test_scratch("wall.stl"), &bytes, &size, NULL));
    g_assert_cmpint(remove(dia_test_scratch("wall.stl")), ==, 0);
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)bytes, size);
}

DIA_TEST(playing_the_filling_changes_no_export)
{
    DiaWindow *window = dia_test_window_with_heart("12");
    DiaDocument *document = dia_window_document(window);
    g_autofree char *at_rest = exported_wall(window);
    double full_mmhg = dia_document_pressure_mmhg(document);
    dia_test_click(window, "Play or Stop the Filling");
    dia_test_wait_until(dia_document_pressure_mmhg(document) < 0.8 * full_mmhg);
    g_autofree char *playing = exported_wall(window);
    g_assert_cmpstr(playing, ==, at_rest);
    dia_test_act(window, "win.page", "lab");
    g_assert_cmpfloat(dia_document_pressure_mmhg(document), ==, full_mmhg);
    dia_test_close(window);
}

DIA_TEST(a_lesson_file_opens_on_the_learn_page_and_its_mistakes_are_shown_whole)
{
    DiaWindow *window = dia_test_window();
    dia_test_open(window,
                  dia_test_write_text("a.lesson", "[Lesson]\nFormat=1\nTitle=T\n[Step 1]\nText=Mine"));
    g_assert_true(dia_test_shows(window, "Mine"));
    dia_test_open(
        window, dia_test_write_text("<b>.lesson", "[Lesson]\nFormat=1\nTitle=T\n[Step 1]\nText=A\ntext =B"));
    g_assert_true(dia_test_shows(window, "<b>.lesson: The section [Step 1] has the key text twice."));
    dia_test_close(window);
}

DIA_TEST(every_window_lists_the_recent_files_unless_the_desktop_forbids_it)
{
    DiaWindow *window = dia_test_window(), *other = dia_test_window();
    GMenuModel *menu = adw_split_button_get_menu_model(dia_test_find(other, "open_button"));
    for (int allowed = 0; allowed < 2; allowed++) {
        g_object_set(gtk_settings_get_default(), "gtk-recent-files-enabled", allowed, NULL);
        dia_test_open(window, dia_test_write_heart("heart.nii", 0));
        g_autoptr(GMenuModel) files = g_menu_model_get_item_link(menu, 0, G_MENU_LINK_SECTION);
        g_assert_cmpint(g_menu_model_get_n_items(files), ==, allowed);
    }
    dia_test_close(other);
    dia_test_close(window);
}

DIA_TEST(a_file_that_drops_off_the_recent_list_leaves_no_trace)
{
    dia_test_gtk();
    dia_recent_add("/scans/a/long/way/down/smith.nii");
    for (char path[] = "/0.nii"; path[1] <= '9'; path[1]++)
        dia_recent_add(path);
    g_autofree char *list = g_build_filename(g_get_user_state_dir(), "diastole", "recent.uris", NULL);
    g_assert_true(g_str_has_suffix(dia_test_read_text(list), "file:///1.nii\r\nfile:///0.nii"));
}

/* The name that the one recovery copy bears, or "". */
static const char *name_of_copy(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "diastole", "recovery", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".lock"))
            return dia_test_read_text(path);
    }
    return "";
}

static void load_and_edit(DiaDocument *document, const char *name)
{
    g_autoptr(DiaCase) heart = dia_case_ref(dia_document_current(document));
    DiaInputs inputs = heart->inputs;
    inputs.shape.l += 1;
    dia_document_load(document, heart, name, NULL);
    dia_document_edit(document, &inputs);
    dia_test_wait_until(dia_jobs_running() == 0 && g_str_has_prefix(name_of_copy(), name));
}

DIA_TEST(a_recovery_copy_has_only_its_own_hearts_name)
{
    dia_test_gtk();
    g_autoptr(DiaDocument) document = dia_document_new();
    DiaRecovery *recovery = dia_recovery_new(document);
    load_and_edit(document, "Mrs Smith");
    load_and_edit(document, "Mr Li");
    g_assert_cmpstr(name_of_copy(), ==, "Mr Li");
    dia_recovery_free(recovery);
    dia_test_settle();
}

DIA_TEST(a_dropped_grey_image_gives_a_bare_mask_its_voxel_size)
{
    DiaSynthetic heart = dia_synthetic(0);
    g_autoptr(DiaImage) labels = dia_synthetic_labels(&heart);
    const int *size = labels->grid.size;
    DiaGrid unsized = dia_grid(size[0], size[1], size[2], dia_vec3(1, 1, 1));
    g_autoptr(DiaImage) mask =
        dia_image_new_labels(&unsized, 1, g_memdup2(labels->codes, dia_grid_count(&unsized)));
    g_assert_true(dia_image_write_nifti(mask, dia_test_scratch("one.nii"), NULL));
    DiaWindow *window = dia_test_window();
    dia_test_open(window, dia_test_scratch("one.nii"));
    dia_test_open(window, dia_test_write_grey("other.nii", 0));
    g_autoptr(DiaWall) wall = dia_synthetic_wall(&heart);
    assert_relative(dia_case_volumes(dia_test_heart(window)).cavity_ml, dia_wall_cavity_ml(wall), 0.08);
    dia_test_close(window);
}

DIA_TEST(what_if_never_shows_the_last_patient)
{
    DiaWindow *window = window_with_example();
    dia_test_step(window, "what-if");
    DiaBeatPanel *panel = dia_test_find_type(window, DIA_TYPE_BEAT_PANEL, 0);
    dia_test_wait_until(dia_beat_panel_heartbeat(panel));
    dia_test_act(window, "win.ideal", NULL);
    dia_test_act(window, "patient.step", "what-if");
    g_assert_null(dia_beat_panel_heartbeat(panel));
    dia_test_wait_until(dia_beat_panel_heartbeat(panel));
    dia_test_close(window);
}

DIA_TEST(a_recording_waits_for_the_heart_that_is_being_read)
{
    DiaWindow *window = dia_test_window();
    dia_window_open(window, (const char *[]){dia_test_write_heart("heart.nii", 0), NULL});
    dia_test_open(window, dia_test_write_text("curve.csv", "mmHg,mL\n2,100\n6,120\n9,130\n"));
    g_assert_cmpint(dia_test_heart(window)->inputs.evidence.trace.count, ==, 3);
    dia_test_close(window);
}
