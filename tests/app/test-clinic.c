/* A cardiologist's work, from files to a signed report. */
#include "hearts.h"

#include "app/beat/beat-view.h"
#include "app/patient/attachments.h"
#include "app/report-window.h"
#include "app/scene/viewport.h"
#include "app/widgets/plot-view.h"
#include "case/case-file.h"
#include "case/end-systole.h"
#include "case/results.h"
#include "image/formats.h"
#include "synthetic/synthetic.h"

static void write_frame(const DiaSynthetic *heart, const char *name)
{
    g_autoptr(DiaImage) labels = dia_synthetic_labels(heart);
    g_assert_true(dia_image_write_nifti(labels, dia_test_scratch(name), NULL));
}

/* NAME_ED.nii and NAME_ES.nii. Returns the first. */
static const char *write_pair(const char *name, double scale, double ejection_fraction)
{
    DiaSynthetic heart = dia_synthetic(0);
    g_autofree char *ed = g_strconcat(name, "_ED.nii", NULL), *es = g_strconcat(name, "_ES.nii", NULL);
    heart.shape = dia_shape_scaled(&heart.shape, scale);
    heart.ejection_fraction = ejection_fraction;
    write_frame(&heart, ed);
    heart.contraction = 1;
    write_frame(&heart, es);
    return dia_test_scratch(ed);
}

static void type_cuff(DiaWindow *window, const char *systolic)
{
    dia_test_step(window, "loop");
    dia_test_type(window, "systolic", systolic);
    dia_test_type(window, "diastolic", "80");
    dia_test_finish(window);
}

/* In the first pin's table. */
static double change_of(DiaWindow *window, const char *name)
{
    GtkGrid *table = dia_test_find(window, "differences");
    int row = 1;
    while (!g_str_has_prefix(gtk_label_get_label(GTK_LABEL(gtk_grid_get_child_at(table, 0, row))), name))
        row++;
    const char *text = gtk_label_get_label(GTK_LABEL(gtk_grid_get_child_at(table, 3, row)));
    return g_str_has_prefix(text, "−") ? -g_ascii_strtod(text + strlen("−"), NULL)
                                       : g_ascii_strtod(text, NULL);
}

static char *text_of_pdf(const char *path)
{
    char *text = NULL;
    g_assert_true(g_spawn_sync(NULL, (char *[]){"pdftotext", (char *)path, "-", NULL}, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, &text, NULL, NULL, NULL));
    return text;
}

DIA_TEST(a_failing_heart_is_compared_with_its_earlier_scan)
{
    DiaWindow *window = dia_test_window();
    dia_test_open(window, write_pair("now", 1.3, 0.25));
    g_assert_true(dia_test_shows(window, "Dilated left ventricle. Severely reduced ejection fraction."));
    g_assert_true(dia_test_shows(window, "Right Ventricle") &&
                  dia_test_shows(window, "Greatest wall thickness"));

    dia_attach(dia_window_document(window), DIA_ATTACH_PIN, dia_test_write_text("empty.nii", ""));
    dia_test_finish(window);
    g_assert_true(dia_test_shows(window, "empty.nii"));
    dia_attach(dia_window_document(window), DIA_ATTACH_PIN, write_pair("smith", 1, 0.6));
    dia_test_finish(window);
    g_assert_cmpint(dia_test_heart(window)->inputs.pin_count, ==, 1);
    g_assert_cmpstr(dia_test_heart(window)->inputs.pins[0].label, ==, "Other scan 1");
    g_assert_cmpfloat_with_epsilon(change_of(window, "LVEF"), 25 - 60, 4);
    double edv_ml = dia_case_volumes(dia_test_heart(window)).cavity_ml;
    assert_relative(change_of(window, "LVEDV"), edv_ml * (1 - pow(1.3, -3)), 0.05);

    GtkEditableLabel *label = dia_test_find(window, "pin_label");
    gtk_editable_label_start_editing(label);
    gtk_editable_set_text(GTK_EDITABLE(label), "<Last year>");
    gtk_editable_label_stop_editing(label, TRUE);
    dia_test_step(window, "loop");
    g_assert_true(dia_test_shows(window, "This pin has no pressures"));

    const char *saved = dia_test_scratch("case.diastole"), *report = dia_test_scratch("report.pdf");
    dia_test_act(window, "file.save-to", saved);
    dia_test_act(window, "file.export-to", report);
    dia_test_finish(window);
    g_autofree char *text = text_of_pdf(report);
    g_assert_true(strstr(text, "Compared with “<Last year>”") && !strstr(text, "smith"));
    dia_test_open(window, saved);
    g_assert_cmpfloat_with_epsilon(change_of(window, "LVEF"), 25 - 60, 4);
    dia_test_click(window, "Remove This Pin");
    dia_test_finish(window);
    g_assert_cmpint(dia_test_heart(window)->inputs.pin_count, ==, 0);
    dia_test_close(window);
}

DIA_TEST(a_pinned_loop_shows_the_work_of_a_higher_pressure_and_what_ifs_start_there)
{
    DiaWindow *window = dia_test_window();
    dia_test_open(window, write_pair("heart", 1, 0.6));
    type_cuff(window, "120");
    dia_test_act(window, "patient.pin", NULL);
    type_cuff(window, "170");
    g_assert_cmpfloat(change_of(window, "Stroke work"), >, 0.1);
    g_assert_false(dia_test_shows(dia_test_find(window, "differences"), "Chamber stiffness"));

    double edv_ml = dia_case_volumes(dia_test_heart(window)).cavity_ml;
    dia_test_step(window, "what-if");
    gpointer page = dia_test_find(window, "beating");
    g_autofree char *volume = g_strdup_printf("%.0f", edv_ml);
    dia_test_wait_until(dia_test_shows(page, volume));
    g_assert_nonnull(dia_plot_view_get_figure(dia_test_find(page, "short_axis")));
    DiaBeatView *beat = dia_test_find_type(page, DIA_TYPE_BEAT_VIEW, 0);
    dia_test_act(window, "win.play", NULL);
    dia_test_wait_until(dia_beat_view_phase(beat) > 0);
    dia_test_act(window, "win.play", NULL);
    dia_test_close(window);
}

static GtkWindow *open_report(DiaWindow *window)
{
    dia_test_act(window, "file.report", NULL);
    GtkWindow *report = NULL;
    dia_test_wait_until((report = dia_test_other_window(window, DIA_TYPE_REPORT_WINDOW)));
    dia_test_wait_until(dia_test_find_type(report, GTK_TYPE_PICTURE, 0));
    return report;
}

DIA_TEST(the_report_names_only_what_was_typed_or_confirmed)
{
    DiaWindow *window = dia_test_window();
    dia_test_open(window, write_pair("smith", 1, 0.6));
    GtkWindow *report = open_report(window);
    g_assert_cmpstr(gtk_editable_get_text(dia_test_find(report, "identifier")), ==, "smith");
    GtkRequisition least;
    gtk_widget_get_preferred_size(GTK_WIDGET(report), &least, NULL);
    g_assert_cmpint(least.width, <=, 1024);
    gtk_editable_set_text(dia_test_find(report, "reader"), "R & <b>");
    gtk_window_close(report);
    dia_test_finish(window);
    dia_test_act(window, "file.export-to", dia_test_scratch("report.pdf"));
    dia_test_finish(window);
    g_autofree char *text = text_of_pdf(dia_test_scratch("report.pdf"));
    g_assert_true(strstr(text, "R & <b>") && !strstr(text, "smith"));
    dia_test_close(window);
}

DIA_TEST(a_lone_map_that_looks_end_systolic_is_asked_about)
{
    DiaSynthetic heart = dia_synthetic(0);
    heart.contraction = 1;
    write_frame(&heart, "map.nii");
    DiaWindow *window = dia_test_window();
    dia_test_open(window, dia_test_scratch("map.nii"));
    g_assert_true(dia_test_shows(window, "Is this end-diastole?"));
    g_assert_true(dia_test_shows(window, "If this is end-diastole: "));
    dia_test_click(window, "End-Systole");
    dia_test_finish(window);
    g_assert_true(dia_case_is_end_systolic(dia_test_heart(window)));
    g_assert_false(dia_test_shows(window, "End-diastolic volume"));

    dia_test_act(window, "patient.undo", NULL);
    dia_test_finish(window);
    dia_test_click(window, "End-Diastole");
    dia_test_finish(window);
    g_assert_false(dia_test_shows(window, "Is this end-diastole?") || dia_test_shows(window, "If this is"));
    g_assert_true(dia_test_shows(window, "End-diastolic volume"));
    dia_test_close(window);
}

DIA_TEST(the_cine_moves_slice_wall_and_cursor_together)
{
    DiaWindow *window = dia_test_window();
    dia_window_open_example(window);
    dia_test_finish(window);
    DiaDocument *document = dia_window_document(window);
    DiaPlotView *slice = dia_test_find(window, "short_axis"), *volumes = dia_test_find(window, "volumes");
    DiaViewport *viewport = dia_test_find(window, "viewport");
    g_autoptr(DiaFigure) first_slice = dia_figure_ref(dia_plot_view_get_figure(slice));
    g_autoptr(DiaFigure) first_curve = dia_figure_ref(dia_plot_view_get_figure(volumes));
    guint pictures = dia_viewport_pictures_shown(viewport);
    int ed = dia_document_frame(document), es = dia_test_heart(window)->cine->es;
    dia_test_act(window, "win.play", NULL);
    dia_test_wait_until(dia_document_frame(document) != ed);
    dia_test_act(window, "win.play", NULL);
    dia_test_finish(window);
    g_assert_true(dia_plot_view_get_figure(slice) != first_slice);
    g_assert_true(dia_plot_view_get_figure(volumes) != first_curve);
    g_assert_true(dia_viewport_pictures_shown(viewport) > pictures || dia_test_shows(window, "needs OpenGL"));

    g_signal_emit_by_name(volumes, "activated", &(DiaHit){.found = TRUE, .x = es + 1});
    dia_test_finish(window);
    g_assert_true(dia_test_shows(dia_test_find(window, "cine"), "End-systole"));
    dia_test_close(window);
}

DIA_TEST(real_patients_show_their_diseases_from_opening_to_report)
{
    static const char *const findings[][2] = {
        {"hearts/acdc/patient001_ED.nii.gz", "Severely reduced ejection"},
        {"hearts/acdc/patient021_ES.nii.gz", "Thickened wall"},
        {"hearts/acdc/patient061_ED.nii.gz", "Normal left-ventricular"}};
    if (!dia_test_data(findings[0][0]))
        return;
    DiaWindow *window = dia_test_window();
    for (gsize i = 0; i < G_N_ELEMENTS(findings); i++) {
        dia_test_open(window, dia_test_data(findings[i][0]));
        g_assert_true(dia_test_shows(window, findings[i][1]));
        type_cuff(window, "120");
        dia_test_act(window, "file.export-to", dia_test_scratch("report.pdf"));
        dia_test_act(window, "file.save-to", dia_test_scratch("case.diastole"));
        dia_test_finish(window);
        g_autofree char *text = text_of_pdf(dia_test_scratch("report.pdf"));
        for (gsize other = 0; other < G_N_ELEMENTS(findings); other++)
            g_assert_cmpint(strstr(text, findings[other][1]) != NULL, ==, other == i);
        g_assert_nonnull(strstr(text, "Stroke work"));
    }
    dia_test_close(window);
}

DIA_TEST(a_real_study_is_reported_and_another_series_chosen)
{
    const char *study = dia_test_data("hearts/scanner");
    if (!study)
        return;
    DiaWindow *window = dia_test_window();
    dia_test_open(window, study);
    type_cuff(window, "120");
    dia_test_act(window, "file.export-to", dia_test_scratch("report.pdf"));
    dia_test_finish(window);
    g_autofree char *text = text_of_pdf(dia_test_scratch("report.pdf"));
    g_assert_true(strstr(text, "Peak ejection rate") && strstr(text, "Stroke work") &&
                  strstr(text, "DICOM series"));

    g_autoptr(DiaImage) stack = dia_image_ref(dia_test_heart(window)->inputs.grey);
    dia_test_step(window, "anatomy");
    dia_test_expand(window, "images");
    dia_test_click(window, "Choose a DICOM Series");
    GtkWindow *dialog = NULL;
    dia_test_wait_until((dialog = dia_test_other_window(window, ADW_TYPE_MESSAGE_DIALOG)));
    g_assert_true(dia_test_shows(dialog, "Covers the segmentation"));
    g_signal_emit_by_name(gtk_list_box_get_row_at_index(dia_test_find(dialog, "series"), 1), "activate");
    dia_test_finish(window);
    g_assert_true(dia_test_heart(window)->inputs.grey != stack);
    dia_test_act(window, "patient.undo", NULL);
    g_assert_true(dia_document_current(dia_window_document(window))->inputs.grey == stack);
    dia_test_close(window);
}
