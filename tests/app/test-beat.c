#include "app/beat/beat-panel.h"
#include "app/beat/transport.h"
#include "app/widgets/parameter-row.h"
#include "app/widgets/plot-view.h"
#include "io/table.h"
#include "patient.h"

static const DiaHeartbeat *shown(DiaBeatPanel *panel)
{
    return dia_beat_panel_heartbeat(panel);
}

static const char *cell(DiaBeatPanel *panel, const char *name)
{
    return gtk_inscription_get_text(dia_test_find(panel, name));
}

static DiaBeatPanel *healthy_panel(void)
{
    dia_test_gtk();
    DiaBeatPanel *panel = g_object_new(DIA_TYPE_BEAT_PANEL, NULL);
    dia_beat_view_set_playing(dia_beat_panel_view(panel), FALSE);
    dia_test_show(panel);
    dia_beat_panel_set_case(panel, NULL);
    dia_test_wait_until(shown(panel));
    dia_test_paint(panel);
    return panel;
}

static double volume_at_middle_ml(DiaBeatPanel *panel)
{
    DiaPlotView *loop = dia_test_find(panel, "loop");
    DiaCanvas canvas = dia_plot_view_get_canvas(loop);
    DiaScale x, y;
    dia_beat_figure_scales(dia_plot_view_get_figure(loop), &canvas, &x, &y);
    return (x.low + x.high) / 2;
}

DIA_TEST(sliders_change_the_beat_on_axes_that_hold_still)
{
    DiaBeatPanel *panel = healthy_panel();
    g_assert_cmpstr(cell(panel, "edv_ml"), ==, "148");
    double middle_ml = volume_at_middle_ml(panel);
    for (int tenths = 11; tenths <= 30; tenths++) /* faster than they can be solved: the last must stand */
        dia_parameter_row_edit(dia_test_find(panel, "stiffness"), tenths / 10.0);
    dia_test_wait_until(shown(panel)->settings.wall.stiffness == 3);
    g_assert_cmpfloat(g_ascii_strtod(cell(panel, "edv_ml"), NULL), <, 140);
    g_assert_cmpfloat(volume_at_middle_ml(panel), ==, middle_ml);

    const DiaStateSurface *surface = shown(panel)->surface;
    dia_parameter_row_edit(dia_test_find(panel, "tension"), 6);
    dia_test_wait_until(dia_test_shows(panel, "No heart could sustain this"));
    g_assert_true(shown(panel)->surface == surface);
    dia_parameter_row_edit(dia_test_find(panel, "thickness"), 4);
    dia_parameter_row_edit(dia_test_find(panel, "dilation"), 0.3);
    dia_test_wait_until(dia_test_shows(panel, "close the cavity"));
    g_assert_cmpstr(cell(panel, "edv_ml"), ==, "–");

    dia_test_click(panel, "Reset");
    g_assert_cmpstr(cell(panel, "edv_ml"), ==, "148");
    g_assert_false(dia_test_shows(panel, "No heart"));
    dia_test_close(panel);
}

DIA_TEST(a_dragged_corner_moves_the_sliders)
{
    DiaBeatPanel *panel = healthy_panel();
    DiaHit hit = {.index = DIA_CORNER_END_SYSTOLE, .pointer_x = 90, .pointer_y = 100};
    g_signal_emit_by_name(dia_test_find(panel, "loop"), "drag-update", &hit);
    dia_test_wait_until(g_str_equal(cell(panel, "esv_ml"), "90"));
    g_assert_cmpfloat(dia_parameter_row_get_value(dia_test_find(panel, "tension")), <, 70);
    g_assert_cmpstr(cell(panel, "edv_ml"), ==, "148");
    dia_test_close(panel);
}

DIA_TEST(two_presets_beat_side_by_side_and_export)
{
    DiaBeatPanel *panel = healthy_panel();
    GtkDropDown *disease = dia_test_find(panel, "disease");
    gtk_drop_down_set_selected(disease, dia_beat_preset_find("hfpef", NULL) - dia_beat_presets);
    dia_test_wait_until(shown(panel)->settings.wall.stiffness > 1);
    dia_test_click(panel, "Keep");
    gtk_drop_down_set_selected(disease, dia_beat_preset_find("hfref", NULL) - dia_beat_presets);
    gtk_check_button_set_active(dia_test_find(panel, "exercise"), TRUE);
    dia_test_wait_until(shown(panel)->settings.circulation.heart_rate > 120);
    dia_test_click(panel, "Two Hearts Side by Side");
    dia_test_paint(panel);
    g_assert_true(dia_test_shows(panel, "preserved EF") && dia_test_shows(panel, "reduced EF + Exercise"));

    const char *path = dia_test_scratch("beat.csv");
    dia_beat_panel_export(panel, path);
    dia_test_settle();
    g_autoptr(DiaTable) table = dia_table_read(path, DIA_NAMES("volume"), NULL);
    assert_relative(dia_table_value(table, 100, "volume"), shown(panel)->beat.volume_ml[100], 1e-5);
    dia_test_close(panel);
}

DIA_TEST(the_traces_can_be_chosen)
{
    DiaBeatPanel *panel = healthy_panel();
    dia_test_act(panel, "beat.traces", "diastole inflow");
    dia_test_paint(panel);
    g_assert_nonnull(dia_plot_view_get_figure(dia_test_find(panel, "diastole")));
    dia_test_close(panel);
}

DIA_TEST(play_runs_on_from_beat_to_beat_for_a_second_heart)
{
    dia_test_gtk();
    DiaTransport *transport = g_object_new(DIA_TYPE_TRANSPORT, NULL);
    dia_test_show(transport);
    dia_transport_set_period(transport, 0.05);
    dia_transport_set_playing(transport, TRUE);
    dia_test_wait_until(dia_transport_get_time_s(transport) > 0.1);
    dia_transport_scrub(transport, 0.5);
    assert_relative(dia_transport_get_time_s(transport), 0.025, 1e-12);
    dia_test_close(transport);
}

DIA_TEST(one_cursor_plays_and_scrubs)
{
    DiaBeatPanel *panel = healthy_panel();
    DiaBeatView *view = dia_beat_panel_view(panel);
    dia_test_click(panel, "Play");
    dia_test_wait_until(dia_beat_view_phase(view) > 0);
    g_signal_emit_by_name(gtk_widget_get_parent(dia_test_find(panel, "pressures")), "scrubbed", 0.38);
    dia_test_paint(panel);
    g_assert_cmpstr(cell(panel, "phase"), ==, "Isovolumic relaxation");
    g_autoptr(DiaWall) wall = dia_beat_view_wall(view);
    assert_relative(dia_wall_cavity_ml(wall), shown(panel)->beat.summary.esv_ml, 0.005);
    dia_test_close(panel);
}

/* It is the last thing that the plot draws. */
static double cursor_x(GtkWidget *plot)
{
    GtkSnapshot *snapshot = gtk_snapshot_new();
    GTK_WIDGET_GET_CLASS(plot)->snapshot(plot, snapshot);
    g_autoptr(GskRenderNode) all = gtk_snapshot_free_to_node(snapshot);
    graphene_rect_t bounds;
    gsk_render_node_get_bounds(gsk_container_node_get_child(all, gsk_container_node_get_n_children(all) - 1),
                               &bounds);
    return bounds.origin.x;
}

DIA_TEST(the_cursor_follows_a_zoom)
{
    DiaBeatPanel *panel = healthy_panel();
    DiaPlotView *view = dia_test_find(panel, "pressures");
    GtkWidget *plot = gtk_widget_get_parent(GTK_WIDGET(view));
    g_signal_emit_by_name(plot, "scrubbed", 0.25);
    dia_test_paint(panel);
    double before = cursor_x(plot);
    dia_test_press(view, 0, GDK_KEY_plus, 0);
    dia_test_paint(panel);
    DiaCanvas canvas = dia_plot_view_get_canvas(view);
    double x = cursor_x(plot);
    g_assert_cmpfloat(x, <, before - 2);
    DiaHit under = dia_figure_probe(dia_plot_view_get_figure(view), &canvas, x, canvas.height / 2);
    g_assert_cmpfloat_with_epsilon(under.pointer_x, 0.25, 0.005);
    dia_test_close(panel);
}

DIA_TEST(the_page_starts_from_the_open_patient)
{
    DiaWindow *window = dia_test_window();
    dia_window_open_example(window);
    dia_test_finish(window);
    dia_test_act(window, "win.page", "beat");
    DiaBeatPanel *panel = dia_test_find_type(dia_test_find(window, "beat_bin"), DIA_TYPE_BEAT_PANEL, 0);
    dia_test_wait_until(shown(panel));
    assert_relative(shown(panel)->beat.summary.edv_ml, dia_case_volumes(dia_test_heart(window)).cavity_ml,
                    0.005);
    dia_test_click(panel, "Healthy");
    dia_test_wait_until(g_str_equal(cell(panel, "edv_ml"), "148"));
    dia_test_close(window);
}
