/* How soon the window is there, and how many frames a second it gives during each kind of drag. */
#include "watch.h"

#include "app/scene/viewport.h"
#include "app/widgets/parameter-row.h"
#include "app/widgets/plot-view.h"
#include "plot/figures.h"

#include <time.h>

#define DRAG_SECONDS 2.0
#define MOUSE_MS 8
#define TARGET_FRAME_SECONDS (1 / 25.0)
#define CINE_FRAME_SECONDS (1 / 30.0)

static DiaWindow *example_window(void)
{
    DiaWindow *window = dia_window_new(dia_test_gtk());
    dia_window_open_example(window);
    dia_test_finish(window);
    return window;
}

/* In a new process, for the next. */
DIA_BENCH(first_frame)
{
    DiaWindow *window = example_window();
    dia_bench_note("painted at %" G_GINT64_FORMAT, g_get_monotonic_time());
    dia_test_close(window);
}

DIA_BENCH(launch)
{
    g_autofree char *program = dia_bench_built("diastole-window-bench");
    double times[5], unused;
    for (gsize i = 0; i < G_N_ELEMENTS(times); i++) {
        gint64 start = g_get_monotonic_time();
        g_autofree char *out = dia_bench_spawn((const char *[]){program, "first_frame", NULL}, &unused);
        times[i] =
            (g_ascii_strtoll(strstr(out, "painted at") + strlen("painted at"), NULL, 10) - start) / 1e6;
    }
    dia_bench_time("launch to the example, fitted and estimated",
                   dia_bench_quantile(times, G_N_ELEMENTS(times), 0.5), 1);
}

typedef struct {
    DiaDocument *document;
    DiaFilling *filling;
    double pressure_mmhg;
    DiaViewport *viewport;
    guint picture;
    int results, pictures; /* the frames that showed a new one */
} Counter;

static void count_frame(Counter *counter)
{
    const DiaFilling *filling = dia_document_shown(counter->document)->filling;
    double pressure_mmhg = dia_document_pressure_mmhg(counter->document);
    counter->pictures += counter->picture != dia_viewport_pictures_shown(counter->viewport);
    counter->picture = dia_viewport_pictures_shown(counter->viewport);
    counter->results += filling && (filling != counter->filling || pressure_mmhg != counter->pressure_mmhg);
    g_clear_pointer(&counter->filling, dia_filling_unref);
    counter->filling = filling ? dia_filling_ref(filling) : NULL;
    counter->pressure_mmhg = pressure_mmhg;
}

/* It sleeps as the program's own does. Polling would make every frame a little late. */
static void run_main_loop(guint milliseconds)
{
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
    g_timeout_add_once(milliseconds, (GSourceOnceFunc)g_main_loop_quit, loop);
    g_main_loop_run(loop);
}

/* Moves a slider, or the curve's end-diastolic point, as often as a mouse reports. */
static void drag(DiaWindow *window, const char *what, const char *id, double from, double to)
{
    gpointer control = dia_test_find(window, id);
    Counter counter = {dia_window_document(window), .viewport = dia_test_find(window, "viewport")};
    GdkFrameClock *frames = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    gulong counting = g_signal_connect_swapped(frames, "after-paint", G_CALLBACK(count_frame), &counter);
    gulong release = g_signal_handler_find(
        control, G_SIGNAL_MATCH_ID, g_signal_lookup("drag-end", G_OBJECT_TYPE(control)), 0, NULL, NULL, NULL);
    DiaHit hit = {.id = DIA_MARK_END_DIASTOLE,
                  .pointer_x = dia_case_volumes(dia_test_heart(window)).cavity_ml};
    if (release)
        g_signal_handler_block(control, release);
    if (DIA_IS_PLOT_VIEW(control))
        g_signal_emit_by_name(control, "drag-begin", &hit);
    clock_t processor = clock();
    double start = dia_bench_seconds(), elapsed;
    while ((elapsed = dia_bench_seconds() - start) < DRAG_SECONDS) {
        hit.pointer_y = from + (to - from) * elapsed / DRAG_SECONDS;
        if (DIA_IS_PLOT_VIEW(control))
            g_signal_emit_by_name(control, "drag-update", &hit);
        else
            dia_parameter_row_edit(control, hit.pointer_y);
        run_main_loop(MOUSE_MS);
    }
    g_signal_handler_disconnect(frames, counting);
    g_clear_pointer(&counter.filling, dia_filling_unref);
    int shown = MIN(counter.results, counter.pictures);
    g_autofree char *row =
        g_strdup_printf("a frame, dragging %s (%.0f/s, %.0f ms CPU)", what, shown / elapsed,
                        1e3 * (clock() - processor) / CLOCKS_PER_SEC / shown);
    dia_bench_time(row, elapsed / shown, TARGET_FRAME_SECONDS);
    dia_document_end_drag(counter.document);
    dia_document_undo(counter.document);
    dia_test_finish(window);
}

DIA_BENCH(dragging)
{
    DiaWindow *window = example_window();
    dia_bench_note("renderer: %s", G_OBJECT_TYPE_NAME(gtk_native_get_renderer(GTK_NATIVE(window))));
    dia_test_step(window, "anatomy");
    dia_test_expand(window, "shape_row");
    drag(window, "a shape", "l", 6, 12);
    g_object_set(dia_test_find(window, "slices"), "misses", TRUE, NULL);
    drag(window, "it with misses", "l", 6, 12);
    g_object_set(dia_test_find(window, "slices"), "misses", FALSE, NULL);
    dia_test_step(window, "loop");
    drag(window, "the pressure", "filled_to", 0, 30);
    drag(window, "the cuff", "systolic", 100, 170);
    drag(window, "the curve", "curve", 8, 20);
    dia_test_expand(window, "by_hand");
    drag(window, "a material", "a", 0.1, 1);
    gtk_switch_set_active(dia_test_find(window, "patient_specific"), TRUE);
    dia_test_finish(window);
    drag(window, "3D's pressure", "filled_to", 0, 30);
    dia_test_close(window);
}

typedef struct {
    DiaPlotView *slice;
    DiaViewport *viewport;
    DiaFigure *figure;
    guint picture;
    int slices, walls; /* the frames that showed a new one */
} CineCounter;

static void count_cine_frame(CineCounter *counter)
{
    const DiaFigure *figure = dia_plot_view_get_figure(counter->slice);
    counter->walls += counter->picture != dia_viewport_pictures_shown(counter->viewport);
    counter->picture = dia_viewport_pictures_shown(counter->viewport);
    counter->slices += figure != counter->figure;
    dia_figure_unref(counter->figure);
    counter->figure = dia_figure_ref(figure);
}

/* 50 frames over their grey images, at a heart rate that asks for more than the screen can show. */
DIA_BENCH(cine)
{
    g_autofree char *labels = dia_watch_cine_file("cine.nii.gz", FALSE);
    g_autofree char *grey = dia_watch_cine_file("cine_image.nii.gz", TRUE);
    DiaWindow *window = dia_watch_window();
    dia_test_open(window, labels);
    g_assert_nonnull(dia_test_heart(window)->underlay);
    DiaDocument *document = dia_window_document(window);
    DiaInputs inputs = dia_document_current(document)->inputs;
    inputs.evidence.heart_rate_bpm = 150;
    dia_document_edit(document, &inputs);
    dia_test_finish(window);
    CineCounter counter = {dia_test_find(window, "short_axis"), dia_test_find(window, "viewport")};
    GdkFrameClock *frames = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    gulong counting = g_signal_connect_swapped(frames, "after-paint", G_CALLBACK(count_cine_frame), &counter);
    clock_t processor = clock();
    dia_test_act(window, "patient.play", NULL);
    run_main_loop((guint)(1e3 * DRAG_SECONDS));
    dia_test_act(window, "patient.play", NULL);
    g_signal_handler_disconnect(frames, counting);
    int shown = MIN(counter.slices, counter.walls);
    dia_bench_note("%.0f slices and %.0f walls a second, %.0f ms CPU a frame", counter.slices / DRAG_SECONDS,
                   counter.walls / DRAG_SECONDS, 1e3 * (clock() - processor) / CLOCKS_PER_SEC / shown);
    dia_bench_time("a frame of a cine of 50, with slices, 3D wall and volume curve", DRAG_SECONDS / shown,
                   CINE_FRAME_SECONDS);
    dia_figure_unref(counter.figure);
    dia_test_close(window);
}
