#include "app/learn/learn-page.h"
#include "app/learn/lesson-list.h"
#include "app/widgets/parameter-row.h"
#include "driver.h"
#include "study/lesson.h"

static DiaLearnPage *show_page(void)
{
    dia_test_gtk();
    DiaLearnPage *page = g_object_new(DIA_TYPE_LEARN_PAGE, NULL);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), &(GActionEntry){"presentation", .state = "false"},
                                    1, NULL);
    gtk_widget_insert_action_group(GTK_WIDGET(page), "app", G_ACTION_GROUP(actions));
    dia_test_show(page);
    dia_test_wait_until(dia_test_shows(page, "74"));
    return page;
}

static void choose_lesson(DiaLearnPage *page, const char *title)
{
    GtkDropDown *chooser = dia_test_find(page, "chooser");
    guint position = 0;
    while (!strstr(dia_lesson_list_get(chooser, position)->title, title))
        position++;
    gtk_drop_down_set_selected(chooser, position);
}

static guint lesson_count(DiaLearnPage *page)
{
    return g_list_model_get_n_items(gtk_drop_down_get_model(dia_test_find(page, "chooser")));
}

static void choose(DiaLearnPage *page, int choice)
{
    gtk_check_button_set_active(dia_test_find_type(page, GTK_TYPE_CHECK_BUTTON, choice), TRUE);
    dia_test_click(page, "Check");
}

DIA_TEST(a_student_works_through_a_lesson)
{
    DiaLearnPage *page = show_page();
    dia_parameter_row_edit(dia_test_find(page, "pressure_mmhg"), 20);
    g_autoptr(DiaLesson) lesson = dia_lesson_bundled("1-bending");
    g_autoptr(DiaFilling) filling = dia_knobs_solve(&lesson->heart, 30, NULL, NULL);
    g_autofree char *volume = g_strdup_printf("%.0f\u00a0mL", dia_filling_volume_ml(filling, 20));
    dia_test_wait_until(dia_test_shows(page, volume));
    choose(page, 0);
    g_assert_true(dia_test_shows(page, "Not yet") && dia_test_shows(page, "Subtract the volume"));
    choose(page, 2);
    g_assert_true(dia_test_shows(page, "That’s right") && !dia_test_shows(page, "Subtract the volume"));

    dia_test_click(page, "Next");
    dia_test_settle();
    dia_test_click(page, "Check");
    g_assert_true(dia_test_shows(page, "Not yet"));
    dia_test_click(page, "Show Me"); /* which checks before the solver has caught up */
    dia_test_wait_until(dia_test_shows(page, "That’s right"));

    dia_test_click(page, "Next");
    dia_test_click(page, "Next Lesson");
    dia_test_wait_until(dia_test_shows(page, "Which costs more volume"));
    dia_test_close(page);
}

DIA_TEST(closes_while_the_network_trains)
{
    DiaLearnPage *page = show_page();
    choose_lesson(page, "A network");
    dia_test_wait_until(!dia_test_shows(page, "Solving the examples"));
    dia_test_click(page, "Next");
    dia_test_click(page, "Train Again");
    dia_test_close(page);
}

DIA_TEST(presenting_stays_on_the_lesson_and_hides_the_rest)
{
    DiaLearnPage *page = show_page();
    dia_test_click(page, "Next");
    dia_test_click(page, "Presentation Mode");
    g_assert_true(dia_test_shows(page, "Step 2 of 3") && dia_test_shows(page, "Why the filling curve bends"));
    g_assert_false(gtk_widget_get_visible(dia_test_find(page, "chooser")));
    dia_test_click(page, "Presentation Mode");
    g_assert_true(dia_test_shows(page, "Step 2 of 3") &&
                  gtk_widget_get_visible(dia_test_find(page, "chooser")));
    dia_test_close(page);
}

DIA_TEST(a_lesson_on_the_beat)
{
    DiaLearnPage *page = show_page();
    choose_lesson(page, "Frank–Starling");
    dia_test_click(page, "Next");
    dia_test_wait_until(dia_test_shows(page, "85\u00a0mL"));
    dia_test_click(page, "Check");
    dia_test_click(page, "Show Me");
    dia_test_wait_until(dia_test_shows(page, "That’s right") && dia_test_shows(page, "At the start: 85"));
    choose_lesson(page, "Why the filling curve bends");
    dia_test_wait_until(dia_test_shows(page, "74"));
    dia_test_close(page);
}

DIA_TEST(opens_and_rereads_a_teachers_file)
{
    DiaLearnPage *page = show_page();
    guint bundled = lesson_count(page);
    const char *path = dia_test_scratch("mine.lesson");
    const char *texts[] = {"Text=<b>First</b>", "Text=Second\nSliders=l 5 40", "Txt=Third"};
    const char *shown[] = {"<b>First</b>", "Second", "“Txt” is not a name"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *file = g_strconcat("[Lesson]\nFormat=1\nTitle=Mine\n[Step 1]\n", texts[i], NULL);
        g_assert_true(g_file_set_contents(path, file, -1, NULL));
        dia_learn_page_open(page, path);
        dia_test_wait_until(dia_test_shows(gtk_widget_get_root(GTK_WIDGET(page)), shown[i]));
    }
    g_assert_cmpuint(lesson_count(page), ==, bundled + 1);
    dia_parameter_row_edit(dia_test_find(page, "l"), 39);
    dia_test_wait_until(dia_test_shows(page, "cannot exist"));
    dia_parameter_row_edit(dia_test_find(page, "l"), 7);
    dia_test_wait_until(dia_test_shows(page, "148") && !dia_test_shows(page, "cannot exist"));
    dia_test_close(page);
}
