#include "hearts.h"

#include "app/patient/attachments.h"
#include "app/widgets/parameter-row.h"
#include "app/widgets/plot-view.h"
#include "case/case-file.h"
#include "case/frames.h"
#include "case/results.h"
#include "image/formats.h"
#include "image/resample.h"
#include "plot/figures.h"
#include "plot/slice.h"
#include "synthetic/synthetic.h"

#include <locale.h>

static double chamber_stiffness(DiaWindow *window)
{
    return dia_case_outcome(dia_test_heart(window)).results[DIA_RESULT_CHAMBER_STIFFNESS].value;
}

static void act_and_finish(DiaWindow *window, const char *action, const char *text)
{
    dia_test_act(window, action, text);
    dia_test_finish(window);
}

static void type_and_finish(DiaWindow *window, const char *id, const char *text)
{
    dia_test_type(window, id, text);
    dia_test_finish(window);
}

static void slide(DiaWindow *window, const char *name, double value)
{
    dia_parameter_row_edit(dia_test_find(window, name), value);
    dia_test_finish(window);
}

static void lock(DiaWindow *window, const char *name)
{
    gtk_toggle_button_set_active(dia_test_find_type(dia_test_find(window, name), GTK_TYPE_TOGGLE_BUTTON, 0),
                                 TRUE);
    dia_test_finish(window);
}

/* At this pressure inside a ventricle whose LVEDP is 12 mmHg. A share of it is outside the wall too. */
static double filled_ml(DiaWindow *window, double mmhg)
{
    const DiaCase *heart = dia_test_heart(window);
    return dia_filling_volume_ml(heart->filling, mmhg / 12 * dia_case_end_diastole_mmhg(heart));
}

DIA_TEST(no_curve_without_a_pressure_and_no_claim_without_a_second_point)
{
    DiaWindow *window = dia_test_window_with_heart(NULL);
    DiaSynthetic truth = dia_synthetic(0);
    g_autoptr(DiaWall) wall = dia_synthetic_wall(&truth);
    assert_relative(dia_shape_cavity_ml(&dia_test_heart(window)->fit->shape), dia_wall_cavity_ml(wall), 0.08);
    g_assert_true(dia_test_shows(window, "Mass"));
    g_assert_null(dia_test_heart(window)->filling);

    act_and_finish(window, "patient.step", "loop");
    dia_test_click(window, "Enter the LVEDP");
    type_and_finish(window, "edp", "twelve");
    g_assert_true(dia_test_shows(window, "not a number"));
    type_and_finish(window, "edp", "12");
    g_assert_true(dia_test_shows(window, "Typical of the population"));
    g_assert_true(dia_test_heart(window)->estimate->checked);
    double imaged_ml = dia_case_volumes(dia_test_heart(window)).cavity_ml;
    assert_relative(filled_ml(window, 12), imaged_ml, 0.01);

    dia_test_expand(window, "diastasis");
    g_autofree char *early = g_strdup_printf("%.0f", 0.8 * imaged_ml);
    type_and_finish(window, "diastasis_volume", early);
    g_assert_true(dia_test_shows(window, "lacks a pressure"));
    type_and_finish(window, "diastasis_pressure", "4");
    g_assert_cmpint(dia_case_basis(dia_test_heart(window)), ==, DIA_BASIS_MEASURED);
    g_assert_false(dia_test_shows(window, "Typical of the population"));

    type_and_finish(window, "echo", "10");
    assert_relative(dia_evidence_edp_mmhg(&dia_test_heart(window)->inputs.evidence), 1.24 * 10 + 1.9, 1e-9);
    dia_test_close(window);
}

DIA_TEST(correct_the_fit_and_undo)
{
    DiaWindow *window = dia_test_window_with_heart(NULL);
    g_autoptr(DiaFit) fitted = dia_fit_ref(dia_test_heart(window)->fit);
    double thicker = fitted->shape.l + 3;
    dia_test_step(window, "anatomy");
    dia_test_expand(window, "shape_row");
    slide(window, "l", thicker);
    g_assert_cmpfloat(dia_test_heart(window)->fit->shape.rb, ==, fitted->shape.rb);
    g_assert_cmpfloat(dia_test_heart(window)->fit->symmetric.score.dice_wall, <,
                      fitted->symmetric.score.dice_wall);

    lock(window, "l");
    dia_test_click(window, "Fit Again");
    dia_test_finish(window);
    assert_relative(dia_test_heart(window)->fit->shape.l, thicker, 1e-9);
    g_assert_cmpfloat(dia_test_heart(window)->fit->shape.rb, >, fitted->shape.rb);

    for (int step = 0; step < 3; step++)
        act_and_finish(window, "patient.undo", NULL);
    g_assert_cmpfloat(dia_parameter_row_get_value(dia_test_find(window, "l")), ==, fitted->shape.l);
    g_assert_false(dia_history_is_modified(dia_document_history(dia_window_document(window))));

    dia_test_expand(window, "images");
    AdwComboRow *right = dia_test_find(window, "right");
    g_assert_cmpuint(adw_combo_row_get_selected(right), ==, DIA_SYNTHETIC_RIGHT_VENTRICLE);
    AdwEntryRow *more = dia_test_find(window, "more_wall");
    gtk_editable_set_text(GTK_EDITABLE(more), "9");
    g_signal_emit_by_name(more, "apply");
    dia_test_finish(window);
    g_assert_cmpint(dia_test_heart(window)->inputs.fit.labels.wall[1], ==, 9);
    act_and_finish(window, "patient.undo", NULL);

    dia_test_expand(window, "method");
    gtk_switch_set_active(dia_test_find(window, "align"), FALSE);
    dia_test_finish(window);
    g_assert_cmpfloat(dia_test_heart(window)->fit->symmetric.score.dice_wall, <,
                      fitted->symmetric.score.dice_wall);
    dia_test_close(window);
}

DIA_TEST(ideal_ventricle_follows_its_sliders)
{
    DiaWindow *window = dia_test_window();
    act_and_finish(window, "win.ideal", NULL);
    assert_relative(dia_filling_volume_ml(dia_test_heart(window)->filling, 0),
                    dia_shape_cavity_ml(&dia_shape_ideal), 1e-3);
    double soft_ml = dia_filling_volume_ml(dia_test_heart(window)->filling, 8);

    slide(window, "filled_to", 20);
    g_assert_cmpfloat(dia_document_pressure_mmhg(dia_window_document(window)), ==, 20);
    g_assert_false(dia_history_can_undo(dia_document_history(dia_window_document(window))));

    slide(window, "l", 50);
    g_assert_true(dia_test_shows(window, dia_case_error(dia_test_heart(window))->message));
    dia_test_click(dia_test_find(window, "trouble"), "Undo");
    dia_test_step(window, "loop");
    dia_test_expand(window, "by_hand");
    g_assert_false(gtk_widget_get_visible(dia_test_find(window, "trouble")));

    /* With every a doubled, stress doubles at each stretch, but for the bulk modulus. */
    dia_test_expand(window, "what_if");
    dia_parameter_row_edit(dia_test_find(dia_test_find(window, "what_if"), "stiffness"), 2);
    dia_test_finish(window);
    assert_relative(dia_test_heart(window)->what_if_mmhg, 16.0, 0.03);
    g_assert_true(dia_test_shows(window, "At 8.0 mmHg that wall holds"));

    slide(window, "a", 2);
    g_assert_cmpfloat(dia_filling_volume_ml(dia_test_heart(window)->filling, 8), <, 0.9 * soft_ml);
    dia_test_close(window);
}

DIA_TEST(a_drag_of_the_curve_is_one_step_and_no_measurement)
{
    DiaWindow *window = dia_test_window_with_heart("12");
    double before = chamber_stiffness(window), imaged_ml = dia_case_volumes(dia_test_heart(window)).cavity_ml;
    act_and_finish(window, "patient.pin", NULL);
    DiaPlotView *curve = dia_test_find(window, "curve");
    DiaHit hit = {.found = TRUE, .id = DIA_MARK_END_DIASTOLE, .pointer_x = imaged_ml};
    g_signal_emit_by_name(curve, "drag-begin", &hit);
    for (int mmhg = 13; mmhg <= 20; mmhg++) {
        hit.pointer_y = mmhg;
        g_signal_emit_by_name(curve, "drag-update", &hit);
    }
    dia_test_finish(window);
    g_assert_cmpfloat(chamber_stiffness(window), >, before);
    g_signal_emit_by_name(curve, "drag-end", &hit);
    dia_test_finish(window);
    g_assert_true(dia_test_heart(window)->estimate->checked);
    assert_relative(dia_filling_volume_ml(dia_test_heart(window)->filling, 20), imaged_ml, 0.01);
    g_assert_true(dia_test_shows(window, dia_basis_label(DIA_BASIS_WHAT_IF)));
    g_assert_true(dia_test_shows(window, "Pin 1"));
    g_assert_cmpfloat(dia_test_heart(window)->inputs.evidence.edp_mmhg, ==, 12);

    act_and_finish(window, "patient.undo", NULL);
    g_assert_cmpfloat(chamber_stiffness(window), ==, before);
    act_and_finish(window, "patient.redo", NULL);
    dia_test_click(window, "Discard the Dragged Points");
    dia_test_finish(window);
    assert_relative(chamber_stiffness(window), before, 1e-6);

    dia_test_step(window, "loop");
    dia_test_expand(window, "by_hand");
    g_assert_true(dia_test_shows(window, "not determined"));
    lock(window, "b");
    slide(window, "b", 6);
    g_assert_true(dia_test_heart(window)->estimate->locked[1]);
    assert_relative(dia_case_outcome(dia_test_heart(window)).material.b, 6.0, 1e-9);
    dia_test_close(window);
}

DIA_TEST(recording_is_calibrated_and_every_figure_opens)
{
    DiaWindow *window = dia_test_window_with_heart("12");
    g_autoptr(GString) table = g_string_new("Pressure (mmHg),Volume (mL)\n");
    for (int mmhg = 1; mmhg <= 12; mmhg++)
        g_string_append_printf(table, "%d,%.1f\n", mmhg, filled_ml(window, mmhg) + 40);
    dia_test_open(window, dia_test_write_text("loop.csv", table->str));
    dia_test_expand(window, "recording");
    dia_test_click(window, "Calibrate the Recording");
    dia_test_finish(window);
    double offset_ml = dia_test_heart(window)->estimate->catheter_offset_ml;
    g_assert_cmpfloat_with_epsilon(offset_ml, -40, 0.5);
    g_autofree char *offset = g_strdup_printf("by %.3g mL", offset_ml);
    g_assert_true(dia_test_shows(window, offset));
    g_signal_emit_by_name(dia_test_find(window, "plot"), "activated",
                          &(DiaHit){.id = DIA_MARK_TRACE, .index = 2});
    dia_test_finish(window);
    g_assert_true(dia_test_shows(window, "11 points"));

    dia_test_step(window, "function");
    adw_combo_row_set_selected(dia_test_find(window, "sex"), DIA_SEX_FEMALE);
    type_and_finish(window, "height", "1.62");
    g_assert_true(isnan(dia_test_heart(window)->inputs.patient.height_cm));
    type_and_finish(window, "height", "162");
    type_and_finish(window, "weight", "60");
    g_assert_true(dia_test_shows(window, "50–98"));

    const char *const rows[][2] = {
        {"muscle", "stress_stretch"}, {"parameters", "trade_off"}, {"depth", "through_wall"}};
    dia_test_step(window, "loop");
    dia_test_expand(window, "evidence");
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_assert_null(dia_plot_view_get_figure(dia_test_find(window, rows[i][1])));
        dia_test_expand(window, rows[i][0]);
        g_assert_nonnull(dia_plot_view_get_figure(dia_test_find(window, rows[i][1])));
    }
    dia_test_close(window);
}

DIA_TEST(frames_give_end_diastole_and_diastasis)
{
    DiaSynthetic heart = dia_synthetic(0);
    g_autoptr(DiaImage) full = dia_synthetic_labels(&heart);
    heart.shape = dia_shape_scaled(&heart.shape, 0.9);
    g_autoptr(DiaImage) smaller = dia_synthetic_labels(&heart);
    g_autoptr(DiaImage) early = dia_image_resample(smaller, &full->grid);
    gsize count = dia_grid_count(&full->grid);
    guint8 *voxels = g_malloc(2 * count);
    memcpy(voxels, early->codes, count);
    memcpy(voxels + count, full->codes, count);
    g_autoptr(DiaImage) cine = dia_image_new_labels(&full->grid, 2, voxels);
    g_assert_true(dia_image_write_nifti(cine, dia_test_scratch("cine.nii"), NULL));

    DiaWindow *window = dia_test_window();
    dia_test_open(window, dia_test_scratch("cine.nii"));
    const DiaVentricle *ventricle = dia_test_heart(window)->fit->ventricle;
    g_assert_cmpint(ventricle->frame, ==, 1);
    g_assert_true(dia_test_shows(window, "Ejection fraction"));
    dia_test_step(window, "loop");
    dia_attach(dia_window_document(window), DIA_ATTACH_DIASTASIS, dia_test_scratch("cine.nii"));
    dia_test_expand(window, "diastasis");
    g_assert_true(dia_test_shows(window, "several frames") &&
                  isnan(dia_test_heart(window)->inputs.evidence.diastasis.volume_ml));
    type_and_finish(window, "diastasis_frame", "3");
    g_assert_true(dia_test_shows(window, "No frame of this number"));
    type_and_finish(window, "diastasis_frame", "1");
    g_assert_cmpint(dia_test_heart(window)->inputs.frames.early_count, ==, 1);
    g_assert_cmpint(dia_test_heart(window)->inputs.frames.early[0].frame, ==, 0);

    dia_test_step(window, "anatomy");
    dia_test_expand(window, "images");
    type_and_finish(window, "frame", "1");
    g_assert_cmpint(dia_test_heart(window)->fit->ventricle->frame, ==, 0);
    dia_test_close(window);
}

DIA_TEST(fields_take_a_decimal_comma)
{
    DiaWindow *window = dia_test_window();
    const char *make_locale[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-15", dia_test_scratch("de_DE"),
                                 NULL};
    g_assert_true(g_spawn_sync(NULL, (char **)make_locale, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                               NULL, NULL));
    g_setenv("LOCPATH", g_get_user_cache_dir(), TRUE);
    g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE"));
    g_unsetenv("LOCPATH");
    act_and_finish(window, "win.ideal", NULL);
    act_and_finish(window, "patient.pressure", NULL);
    type_and_finish(window, "edp", "12,5");
    g_assert_cmpfloat(dia_test_heart(window)->inputs.evidence.edp_mmhg, ==, 12.5);
    type_and_finish(window, "edp", "9.5");
    g_assert_cmpfloat(dia_test_heart(window)->inputs.evidence.edp_mmhg, ==, 9.5);
    act_and_finish(window, "patient.undo", NULL);
    g_assert_cmpstr(gtk_editable_get_text(dia_test_find_type(dia_test_find(window, "edp"), GTK_TYPE_TEXT, 0)),
                    ==, "12,5");
    dia_test_close(window);
    setlocale(LC_NUMERIC, "C");
}

static const char *file_of_labels(const char *name, int value, int other)
{
    DiaSynthetic heart = dia_synthetic(0);
    g_autoptr(DiaImage) labels = dia_synthetic_labels(&heart);
    int code = dia_image_find_label(labels, value), second = other ? dia_image_find_label(labels, other) : -1;
    guint8 *values = g_malloc(dia_grid_count(&labels->grid));
    for (gsize i = 0; i < dia_grid_count(&labels->grid); i++)
        values[i] = labels->codes[i] == second ? 2 : labels->codes[i] == code;
    g_autoptr(DiaImage) mask = dia_image_new_labels(&labels->grid, 1, values);
    const char *path = dia_test_scratch(name);
    g_assert_true(dia_image_write_nifti(mask, path, NULL));
    return path;
}

static DiaVolumes attach(DiaWindow *window, DiaAttachment what, const char *path)
{
    dia_attach(dia_window_document(window), what, path);
    dia_test_finish(window);
    return dia_case_volumes(dia_test_heart(window));
}

DIA_TEST(cavity_wall_and_diastasis_come_from_files_of_their_own)
{
    DiaWindow *window = dia_test_window_with_heart(NULL);
    DiaVolumes whole = dia_case_volumes(dia_test_heart(window));
    const char *cavity = file_of_labels("cavity.nii", DIA_SYNTHETIC_CAVITY, 0);
    const char *wall = file_of_labels("wall.nii", DIA_SYNTHETIC_WALL, 0);

    for (int first = 0; first < 2; first++) {
        dia_window_open(window, (const char *[]){first ? wall : cavity, first ? cavity : wall, NULL});
        dia_test_finish(window);
        g_assert_null(dia_test_other_window(window, DIA_TYPE_WINDOW));
        g_assert_cmpint(dia_test_heart(window)->inputs.segmentation->label_count, ==, 3);
        assert_relative(dia_case_volumes(dia_test_heart(window)).cavity_ml, whole.cavity_ml, 1e-3);
    }

    /* Names that do not say that the two belong together. */
    cavity = file_of_labels("one.nii", DIA_SYNTHETIC_CAVITY, 0);
    wall = file_of_labels("other.nii", DIA_SYNTHETIC_WALL, 0);
    dia_test_open(window, cavity);
    g_assert_true(dia_test_shows(window, "Myocardium from another file"));
    DiaVolumes joined = attach(window, DIA_ATTACH_WALL, wall);
    assert_relative(joined.cavity_ml, whole.cavity_ml, 1e-3);
    assert_relative(joined.wall_ml, whole.wall_ml, 1e-3);
    attach(window, DIA_ATTACH_DIASTASIS, dia_test_write_heart("early.nii", 0));
    assert_relative(dia_case_early_ml(dia_test_heart(window), 0), whole.cavity_ml, 1e-3);
    dia_test_close(window);

    window = dia_test_window();
    dia_test_open(window, wall);
    assert_relative(attach(window, DIA_ATTACH_CAVITY, cavity).cavity_ml, whole.cavity_ml, 1e-3);
    dia_test_close(window);
}

DIA_TEST(an_unloaded_ventricle_shows_the_papers_instant_answer)
{
    DiaWindow *window = dia_test_window();
    act_and_finish(window, "win.ideal", NULL);
    dia_test_step(window, "loop");
    type_and_finish(window, "edp", "0");
    const char *curve = dia_test_write_text("curve.csv", "mmHg,mL\n1.5,205\n3,250\n8,330\n");
    attach(window, DIA_ATTACH_RECORDING, curve);
    dia_test_expand(window, "parameters");
    dia_test_finish(window);
    g_assert_true(dia_test_shows(window, "NN9 answers at once"));
    dia_test_close(window);
}

static DiaHit mark_of(DiaPlotView *view, gsize mark)
{
    DiaCanvas canvas = dia_plot_view_get_canvas(view);
    return dia_figure_mark(dia_plot_view_get_figure(view), &canvas, mark);
}

DIA_TEST(the_user_orients_the_bullseye_where_no_right_ventricle_is_labelled)
{
    DiaWindow *window = dia_test_window();
    dia_test_open(window, file_of_labels("left.nii", DIA_SYNTHETIC_CAVITY, DIA_SYNTHETIC_WALL));
    dia_test_step(window, "anatomy");
    gtk_switch_set_active(dia_test_find(window, "patient_specific"), TRUE);
    dia_test_step(window, "function");
    DiaPlotView *bullseye = dia_test_find(window, "bullseye");
    g_assert_nonnull(strstr(mark_of(bullseye, 0).text, "Not oriented"));

    dia_test_click(window, "Mark the Septum");
    dia_test_finish(window);
    DiaPlotView *short_axis = dia_test_find(window, "short_axis");
    DiaHit septum = mark_of(short_axis, 1);
    g_assert_cmpint(septum.id, ==, DIA_HANDLE_SEPTUM);
    septum.pointer_y += 20;
    g_signal_emit_by_name(short_axis, "drag-end", &septum);
    dia_test_finish(window);
    g_assert_false(dia_test_shows(window, "Mark the Septum"));

    /* Segments 1 and 4 are basal anterior and basal inferior. */
    gtk_drop_down_set_selected(dia_test_find(window, "anterior"), DIA_ANTERIOR_ABOVE);
    dia_test_finish(window);
    double above_mm = mark_of(bullseye, 0).y, below_mm = mark_of(bullseye, 3).y;
    g_assert_cmpfloat(fabs(above_mm - below_mm), >, 0.05);
    gtk_drop_down_set_selected(dia_test_find(window, "anterior"), DIA_ANTERIOR_BELOW);
    dia_test_finish(window);
    assert_relative(mark_of(bullseye, 0).y, below_mm, 1e-9);
    assert_relative(mark_of(bullseye, 3).y, above_mm, 1e-9);
    g_assert_true(g_str_has_suffix(mark_of(bullseye, 0).text, "mm"));

    gtk_drop_down_set_selected(dia_test_find(window, "quantity"), DIA_BULLSEYE_FIBRE_STRESS);
    act_and_finish(window, "file.save-to", dia_test_scratch("case.diastole"));
    g_assert_true(dia_test_shows(window, "need a filling pressure"));
    g_autoptr(DiaCase) saved = dia_case_load(dia_test_scratch("case.diastole"), NULL);
    g_assert_cmpint(saved->inputs.fit.anterior, ==, DIA_ANTERIOR_BELOW);
    dia_test_close(window);
}
