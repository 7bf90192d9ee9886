#include "app/cohort/cohort-columns.h"
#include "app/cohort/cohort-compare.h"
#include "app/cohort/cohort-view.h"
#include "app/widgets/plot-view.h"
#include "driver.h"
#include "io/table.h"
#include "support/hearts.h"

static const char *write_folder(int hearts)
{
    for (int i = 0; i < hearts; i++) {
        g_autofree char *name = g_strdup_printf("hearts/%02d <&>.nii", i);
        dia_test_write_heart(name, i);
    }
    return dia_test_scratch("hearts");
}

static DiaCohortView *show(const char *path)
{
    dia_test_gtk();
    DiaCohortView *view = g_object_new(DIA_TYPE_COHORT_VIEW, NULL);
    dia_test_show(view);
    dia_test_paint(view);
    dia_cohort_view_open(view, path);
    return view;
}

static GListModel *rows(DiaCohortView *view)
{
    return G_LIST_MODEL(gtk_column_view_get_model(dia_test_find(view, "table")));
}

static gsize heart_at(DiaCohortView *view, guint position)
{
    g_autoptr(DiaCohortItem) item = g_list_model_get_item(rows(view), position);
    return item->patient;
}

static void on_heart(DiaCohortView *view, DiaCase *heart, const char *name, const char *path,
                     DiaCase **opened)
{
    *opened = dia_case_ref(heart);
}

static void on_ranges(DiaCohortView *view, GArray *shapes, guint *count)
{
    *count = shapes->len;
}

static void sort_downward(DiaCohortView *view, guint column)
{
    g_assert_true(gtk_widget_activate_action(dia_test_find(view, "sort"), "table.sort", "(uu)", column,
                                             GTK_SORT_DESCENDING));
}

DIA_TEST(it_fills_sorts_opens_and_saves)
{
    const char *folder = write_folder(3);
    dia_test_write_text("hearts/01 bad.nii", "not an image");
    DiaCohortView *view = show(folder);
    GtkWidget *pressure = dia_test_find(view, "pressure");
    gtk_editable_set_text(GTK_EDITABLE(pressure), "12");
    g_signal_emit_by_name(pressure, "activate");
    dia_test_settle();
    dia_test_paint(view);
    g_assert_true(dia_test_shows(view, "3 patients done · 1 failed"));
    g_assert_true(dia_test_shows(view, "02"));
    sort_downward(view,
                  g_list_model_get_n_items(gtk_column_view_get_columns(dia_test_find(view, "table"))) - 1);
    g_assert_cmpuint(heart_at(view, 0), ==, 2);

    sort_downward(view, 2);
    g_assert_cmpuint(heart_at(view, 3), ==, 2);
    g_autoptr(DiaCase) opened = NULL;
    g_signal_connect(view, "heart-activated", G_CALLBACK(on_heart), &opened);
    g_signal_emit_by_name(dia_test_find(view, "table"), "activate", 0);
    dia_test_wait_until(opened);
    g_autoptr(DiaCohortItem) largest = g_list_model_get_item(rows(view), 0);
    g_assert_cmpfloat(opened->inputs.evidence.edp_mmhg, ==, 12);
    assert_relative(dia_case_volumes(dia_test_case_with(opened, &opened->inputs)).cavity_ml,
                    largest->result->values[1].value, 1e-9);

    guint shapes = 0;
    g_signal_connect(view, "ranges-requested", G_CALLBACK(on_ranges), &shapes);
    dia_test_click(view, "Use in the Lab");
    g_assert_cmpuint(shapes, ==, 3);

    dia_cohort_view_save(view, dia_test_scratch("window.csv"));
    dia_test_settle();
    dia_test_cli("cohort", folder, "--edp", "12", "--out", dia_test_scratch("terminal.csv"), NULL);
    g_assert_cmpstr(dia_test_read_text(dia_test_scratch("window.csv")), ==,
                    dia_test_read_text(dia_test_scratch("terminal.csv")));
    dia_test_close(view);
}

static const DiaFigure *go_to(DiaCohortView *view, const char *name)
{
    dia_test_click(view, name);
    dia_test_paint(view);
    dia_test_settle();
    dia_test_paint(view);
    return dia_plot_view_get_figure(dia_test_find(view, "plot"));
}

static DiaTable *save_numbers(DiaCohortView *view, const char *name)
{
    dia_cohort_compare_save(dia_test_find(view, "compare"), dia_test_scratch(name));
    dia_test_settle();
    DiaTable *table = dia_table_read(dia_test_scratch(name), NULL, NULL);
    g_test_queue_destroy((GDestroyNotify)dia_table_free, table);
    return table;
}

DIA_TEST(its_own_columns_group_the_patients_and_a_point_opens_one)
{
    write_folder(3);
    DiaCohortView *view =
        show(dia_test_write_text("hearts/list.csv", "file,Arm,age,ESV,PCWP\n00 <&>.nii,<b>old,80,60,\n"
                                                    "01 <&>.nii,young,20,50,\n02 <&>.nii,Young,30,70,\n"));
    dia_test_settle();
    dia_test_paint(view);
    g_assert_true(dia_test_shows(view, "<b>old"));
    g_assert_true(dia_test_shows(view, "“PCWP” looks like a measurement"));

    go_to(view, "Medians");
    g_assert_true(dia_test_shows(view, "young"));
    save_numbers(view, "medians.csv");
    g_assert_nonnull(
        strstr(dia_test_read_text(dia_test_scratch("medians.csv")), "\nage,,young,2,25,22.5,27.5\n"));

    g_assert_null(go_to(view, "Loops"));
    go_to(view, "Medians");
    const DiaFigure *boxes = go_to(view, "age");
    g_assert_cmpuint(dia_figure_mark_count(boxes), ==, 3);
    DiaTable *numbers = save_numbers(view, "boxes.csv");
    g_assert_cmpstr(dia_table_text(numbers, 2, 0), ==, "02");
    g_assert_cmpfloat(dia_table_value(numbers, 2, "age"), ==, 30);

    DiaPlotView *plot = dia_test_find(view, "plot");
    DiaCanvas canvas = dia_plot_view_get_canvas(plot);
    DiaHit mark = dia_figure_mark(boxes, &canvas, 2),
           hit = dia_figure_probe(boxes, &canvas, mark.canvas_x, mark.canvas_y);
    g_assert_true(g_str_has_prefix(hit.text, "02\n"));
    g_autoptr(DiaCase) opened = NULL;
    g_signal_connect(view, "heart-activated", G_CALLBACK(on_heart), &opened);
    g_signal_emit_by_name(plot, "activated", &hit);
    dia_test_wait_until(opened);
    g_assert_cmpfloat(opened->inputs.patient.age_years, ==, 30);
    g_assert_cmpuint(dia_figure_mark_count(go_to(view, "Scatter")), ==, 3);

    gtk_editable_set_text(dia_test_find(view, "cuff"), "120/80");
    dia_test_click(view, "Apply");
    dia_test_settle();
    g_assert_cmpuint(dia_figure_mark_count(go_to(view, "Loops")), ==, 3);
    g_assert_cmpuint(dia_table_rows(save_numbers(view, "loops.csv")), ==, (3 + 2) * (gsize)DIA_PV_POINTS);
    dia_cohort_compare_save(dia_test_find(view, "compare"), dia_test_scratch("loops.pdf"));
    dia_test_settle();
    g_assert_true(g_str_has_prefix(dia_test_read_text(dia_test_scratch("loops.pdf")), "%PDF"));
    g_assert_nonnull(strstr(dia_figure_description(go_to(view, "EDPVR")), "Population-typical"));
    dia_test_close(view);
}

static const char *write_long_list(void)
{
    dia_test_write_heart("heart.nii", 1);
    g_autoptr(GString) list = g_string_new("file\n");
    for (int i = 0; i < 5000; i++)
        g_string_append(list, "heart.nii\n");
    return dia_test_write_text("list.csv", list->str);
}

DIA_TEST(fifty_real_patients_fall_into_their_groups)
{
    const char *list = dia_test_data("hearts/acdc/patients.csv");
    if (!list)
        return;
    DiaCohortView *view = show(list);
    dia_test_settle();
    g_assert_true(dia_test_shows(view, "50 patients done"));
    g_assert_cmpuint(dia_figure_mark_count(go_to(view, "Box Plot")), ==, 50);
    DiaTable *numbers = save_numbers(view, "boxes.csv");
    for (gsize row = 0; row < 50; row++) {
        const char *group = dia_table_text(numbers, row, 1);
        if (g_str_equal(group, "DCM") || g_str_equal(group, "NOR"))
            g_assert_cmpint(dia_table_value(numbers, row, "ejection_fraction_percent") < 40, ==,
                            g_str_equal(group, "DCM"));
    }
    dia_test_close(view);
}

DIA_TEST(it_cancels_continues_and_closes_in_mid_job)
{
    DiaCohortView *view = show(write_long_list());
    dia_test_wait_until(g_list_model_get_n_items(rows(view)) > 0 && dia_test_shows(view, "Cancel"));
    dia_test_click(view, "Cancel");
    dia_test_settle();
    guint before = g_list_model_get_n_items(rows(view));
    dia_test_paint(view);
    dia_test_click(view, "Continue");
    dia_test_wait_until(g_list_model_get_n_items(rows(view)) > before);
    dia_test_close(view);
}

DIA_TEST(an_empty_folder_says_so)
{
    dia_test_write_text("a & b/notes.txt", "none");
    DiaCohortView *view = show(dia_test_scratch("a & b"));
    dia_test_wait_until(dia_test_shows(view, "a & b: There are no segmentations"));
    dia_test_close(view);
}

DIA_TEST(numbers_in_names_sort_as_numbers)
{
    dia_test_write_heart("hearts/heart10.nii", 1);
    dia_test_write_heart("hearts/heart9.nii", 2);
    DiaCohortView *view = show(dia_test_scratch("hearts"));
    dia_test_settle();
    g_autoptr(DiaCohortItem) first = g_list_model_get_item(rows(view), 0);
    g_assert_cmpstr(first->name, ==, "heart9");
    dia_test_close(view);
}

DIA_TEST(rows_that_arrive_above_the_first_stay_in_view)
{
    g_autoptr(GString) list = g_string_new("file\n");
    for (int i = 40; i > 0; i--) {
        g_autofree char *name = g_strdup_printf("%02d.nii", i);
        dia_test_write_text(name, "not an image");
        g_string_append_printf(list, "%s\n", name);
    }
    DiaCohortView *view = show(dia_test_write_text("list.csv", list->str));
    dia_test_settle();
    dia_test_paint(view);
    g_assert_cmpuint(g_list_model_get_n_items(rows(view)), ==, 40);
    g_assert_cmpfloat(gtk_adjustment_get_value(gtk_scrollable_get_vadjustment(dia_test_find(view, "table"))),
                      ==, 0);
    dia_test_close(view);
}

DIA_TEST(it_says_where_an_overwritten_table_was_kept_and_refuses_an_impossible_heart_rate)
{
    DiaCohortView *view = show(write_folder(2));
    dia_test_settle();
    dia_cohort_view_save(view, dia_test_scratch("table.csv"));
    dia_test_settle();
    dia_test_write_heart("others/heart.nii", 3);
    dia_cohort_view_open(view, dia_test_scratch("others"));
    dia_test_settle();
    dia_cohort_view_save(view, dia_test_scratch("table.csv"));
    dia_test_settle();
    g_assert_true(dia_test_shows(view, "kept as table-earlier.csv"));

    gtk_editable_set_text(dia_test_find(view, "heart_rate"), "-70");
    dia_test_click(view, "Apply");
    dia_test_settle();
    g_assert_true(dia_test_shows(gtk_widget_get_root(GTK_WIDGET(view)), "The heart rate"));
    gtk_editable_set_text(dia_test_find(view, "heart_rate"), "70");
    dia_test_click(view, "Apply");
    g_assert_cmpuint(g_list_model_get_n_items(rows(view)), ==, 0);
    dia_test_close(view);
}
