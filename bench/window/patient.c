/* Each action of the Patient page, on a heart and on one with ten times the voxels and recorded points. */
#include "watch.h"

#include "app/report-window.h"
#include "app/scene/viewport.h"
#include "app/widgets/plot-view.h"
#include "plot/slice.h"

static void open_path(DiaWindow *window, const char *path, const char *name)
{
    dia_watch_start();
    dia_test_act(window, "win.open-path", path);
    dia_watch(window, name);
}

static void write_to(DiaWindow *window, const char *action, const char *file, const char *name)
{
    g_autofree char *path = dia_bench_scratch(file);
    dia_test_act(window, action, path);
    dia_watch(window, name);
}

static void expand(DiaWindow *window, const char *id, const char *name)
{
    adw_expander_row_set_expanded(dia_test_find(window, id), TRUE);
    dia_watch(window, name);
    adw_expander_row_set_expanded(dia_test_find(window, id), FALSE);
}

static void show_step(DiaWindow *window, const char *step, const char *name)
{
    dia_test_act(window, "patient.step", step);
    dia_watch(window, name);
}

static void use_the_viewer(DiaWindow *window)
{
    gpointer slices = dia_test_find(window, "slices"), view = dia_test_find(window, "short_axis");
    g_object_set(slices, "mosaic", TRUE, NULL);
    dia_watch(window, "show the mosaic");
    g_object_set(slices, "tool", "brush", NULL);
    g_object_set(dia_test_find(window, "tiles"), "filled", 'S', NULL);
    dia_watch(window, "fill the window with a slice");
    dia_test_press(view, 0, GDK_KEY_Return, 0);
    for (int mm = 0; mm < 30; mm++)
        dia_test_press(view, 0, GDK_KEY_Right, GDK_SHIFT_MASK);
    dia_test_press(view, 0, GDK_KEY_Return, 0);
    dia_watch(window, "push a contour");
    dia_test_act(window, "patient.undo", NULL);
    g_object_set(dia_test_find(window, "tiles"), "filled", 0, NULL);
    dia_watch(window, "show all views");
}

static void correct_anatomy(DiaWindow *window)
{
    show_step(window, "anatomy", "show Anatomy");
    use_the_viewer(window);
    gpointer slices = dia_test_find(window, "slices");
    g_object_set(slices, "misses", TRUE, "tool", "handles", NULL);
    dia_watch(window, "show where the fit misses");
    adw_expander_row_set_expanded(dia_test_find(window, "shape_row"), TRUE);
    dia_watch(window, "show the shape's sliders");
    dia_test_type(window, "l", "9");
    dia_watch(window, "type a thickness");
    dia_test_act(window, "patient.fit", NULL);
    dia_watch(window, "fit again");
    DiaPlotView *view = dia_test_find(window, "four_chamber");
    DiaCanvas canvas = dia_plot_view_get_canvas(view);
    DiaHit base = dia_figure_mark(dia_plot_view_get_figure(view), &canvas, 0);
    base.pointer_y -= 8;
    g_signal_emit_by_name(view, "drag-end", &base);
    dia_watch(window, "move the base plane");
    dia_test_act(window, "patient.undo", NULL);
    dia_watch(window, "undo");
    g_object_set(slices, "misses", FALSE, "tool", "move", NULL);
    expand(window, "images", "show the labels");
}

static char *recording_file(const DiaFilling *filling, int rows)
{
    g_autoptr(GString) table = g_string_new("mmHg,mL\n");
    for (int row = 1; row <= rows; row++)
        g_string_append_printf(table, "%d.0e-3,%d.0e-3\n", 12000 * row / rows,
                               (int)(1e3 * dia_filling_volume_ml(filling, 12.0 * row / rows)));
    char *path = dia_bench_scratch("curve.csv");
    g_file_set_contents(path, table->str, -1, NULL);
    return path;
}

static void estimate(DiaWindow *window, gboolean large)
{
    dia_test_act(window, "patient.pressure", NULL);
    dia_watch(window, "show Loop and Stiffness");
    dia_test_type(window, "edp", "12");
    dia_watch(window, "type a pressure");
    g_autofree char *esv = g_strdup_printf("%.0f", 0.4 * dia_case_volumes(dia_test_heart(window)).cavity_ml);
    dia_test_type(window, "esv", esv);
    dia_test_type(window, "systolic", "120");
    dia_test_type(window, "diastolic", "80");
    dia_watch(window, "type a cuff pressure");
    show_step(window, "what-if", "show What If");
    show_step(window, "loop", "leave What If");
    dia_test_act(window, "patient.pin", NULL);
    dia_watch(window, "pin");
    g_autofree char *recording = recording_file(dia_test_heart(window)->filling, large ? 1000 : 100);
    open_path(window, recording, "open a recording");
    adw_expander_row_set_expanded(dia_test_find(window, "by_hand"), TRUE);
    dia_watch(window, "show the muscle's sliders");
    dia_test_expand(window, "what_if");
    dia_test_type(window, "thickness", "1.2");
    dia_watch(window, "ask what if");
    gtk_switch_set_active(dia_test_find(window, "patient_specific"), TRUE);
    dia_watch(window, "estimate in 3D");
}

static void look(DiaWindow *window)
{
    g_object_set(dia_test_find(window, "viewport"), "field", DIA_FIELD_FIBRE_STRESS, "fibres", TRUE, NULL);
    dia_watch(window, "colour the wall");
    expand(window, "muscle", "plot the muscle");
    expand(window, "parameters", "plot the parameters");
    expand(window, "depth", "plot through the wall");
    show_step(window, "function", "show Function");
    show_step(window, "loop", "show the loop again");
}

static void write_files(DiaWindow *window)
{
    write_to(window, "file.save-to", "case.diastole", "save");
    dia_test_act(window, "file.report", NULL);
    dia_watch(window, "preview the report");
    gtk_window_close(dia_test_other_window(window, DIA_TYPE_REPORT_WINDOW));
    write_to(window, "file.export-to", "report.pdf", "report");
    write_to(window, "file.export-to", "wall.vtu", "export");
    g_autofree char *picture = dia_bench_scratch("picture.png"), *saved = dia_bench_scratch("case.diastole");
    dia_plot_view_save(dia_test_find(window, "curve"), picture);
    dia_watch(window, "save a figure");
    dia_viewport_save(dia_test_find(window, "viewport"), picture);
    dia_watch(window, "save the 3D view");
    open_path(window, saved, "reopen in 3D");
}

DIA_BENCH(patient)
{
    for (int large = 0; large < 2; large++) {
        g_autofree char *heart = dia_watch_heart_file("heart.nii.gz", large, FALSE);
        g_autofree char *grey = dia_watch_heart_file("grey.nii.gz", large, TRUE);
        DiaWindow *window = dia_watch_window();
        open_path(window, heart, "open a window's first heart");
        open_path(window, heart, "open and fit");
        open_path(window, grey, "open the grey image");
        correct_anatomy(window);
        estimate(window, large);
        look(window);
        write_files(window);
        dia_test_close(window);
    }
    dia_watch_report();
}
