/* How many frames a second the Beat page gives while the heart beats and a slider moves. */
#include "watch.h"

#include "app/beat/beat-panel.h"
#include "app/widgets/parameter-row.h"

#include <time.h>

#define DRAG_SECONDS 3.0
#define MOUSE_MS 8
#define TARGET_FRAME_SECONDS (1 / 30.0)

typedef struct {
    DiaBeatPanel *panel;
    DiaBeatSettings settings;
    guint picture;
    int beats, pictures; /* the frames that showed a new one */
} Counter;

static void count_frame(Counter *counter)
{
    const DiaHeartbeat *heartbeat = dia_beat_panel_heartbeat(counter->panel);
    DiaViewport *viewport = dia_beat_view_viewport(dia_beat_panel_view(counter->panel));
    counter->pictures += counter->picture != dia_viewport_pictures_shown(viewport);
    counter->picture = dia_viewport_pictures_shown(viewport);
    counter->beats += !dia_beat_settings_equal(&heartbeat->settings, &counter->settings);
    counter->settings = heartbeat->settings;
}

/* With no slider, it only plays. */
static void play(DiaBeatPanel *panel, const char *what, const char *slider, double from, double to)
{
    Counter counter = {panel};
    GdkFrameClock *frames = gtk_widget_get_frame_clock(GTK_WIDGET(panel));
    gulong counting = g_signal_connect_swapped(frames, "after-paint", G_CALLBACK(count_frame), &counter);
    DiaParameterRow *row = slider ? dia_test_find(panel, slider) : NULL;
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
    clock_t processor = clock();
    double start = dia_bench_seconds(), elapsed;
    while ((elapsed = dia_bench_seconds() - start) < DRAG_SECONDS) {
        if (row)
            dia_parameter_row_edit(row, from + (to - from) * elapsed / DRAG_SECONDS);
        g_timeout_add_once(MOUSE_MS, (GSourceOnceFunc)g_main_loop_quit, loop);
        g_main_loop_run(loop);
    }
    g_signal_handler_disconnect(frames, counting);
    int shown = slider ? MIN(counter.beats, counter.pictures) : counter.pictures;
    g_autofree char *name = g_strdup_printf("a frame, %s (%.0f/s, %.0f ms CPU)", what, shown / elapsed,
                                            1e3 * (double)(clock() - processor) / CLOCKS_PER_SEC / shown);
    dia_bench_time(name, elapsed / shown, TARGET_FRAME_SECONDS);
}

DIA_BENCH(beating)
{
    DiaWindow *window = dia_watch_window();
    dia_test_act(window, "win.page", "beat");
    DiaBeatPanel *panel = dia_test_find_type(dia_test_find(window, "beat_bin"), DIA_TYPE_BEAT_PANEL, 0);
    DiaViewport *viewport = dia_beat_view_viewport(dia_beat_panel_view(panel));
    dia_test_wait_until(dia_beat_panel_heartbeat(panel) && dia_viewport_pictures_shown(viewport));
    dia_beat_view_set_playing(dia_beat_panel_view(panel), TRUE);
    play(panel, "beating", NULL, 0, 0);
    play(panel, "and moving resistance", "resistance", 0.6, 1.6);
    play(panel, "and moving stiffness", "stiffness", 0.5, 4);
    g_object_set(viewport, "field", DIA_FIELD_FIBRE_STRESS, NULL);
    play(panel, "in colour, moving tension", "tension", 60, 130);
    dia_test_close(window);
}
