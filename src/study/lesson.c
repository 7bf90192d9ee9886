#include "study/lesson.h"

#include "base/error.h"
#include "base/order.h"
#include "io/file.h"
#include "mechanics/filling.h"
#include "study/lesson-check.h"
#include "study/lesson-entry.h"
#include "study/trial.h"

#include <string.h>

#define FOLDER "/org/diastole/Diastole/lessons/"
#define FORMAT 2
#define LIMIT_BYTES (256 << 10)
#define USUAL_MAX_MMHG 30

DiaLesson *dia_lesson_ref(const DiaLesson *lesson)
{
    return g_atomic_rc_box_acquire((DiaLesson *)lesson);
}

static void clear(gpointer data)
{
    DiaLesson *lesson = data;
    g_free(lesson->title);
    g_free(lesson->text);
    g_free(lesson->heart_title);
    for (DiaStep *step = lesson->steps; step < lesson->steps + lesson->step_count; step++) {
        char *texts[] = {step->title,       step->text,        step->question,
                         step->hint,        step->explanation, step->reference_title,
                         step->preset_title};
        for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
            g_free(texts[i]);
        for (int i = 0; i < DIA_MAX_LISTED; i++)
            g_free(step->choices[i]);
    }
}

void dia_lesson_unref(DiaLesson *lesson)
{
    if (lesson)
        g_atomic_rc_box_release_full(lesson, clear);
}

static gboolean read_pressures(const DiaEntry *entry, DiaStep *step, GError **error)
{
    g_auto(GStrv) items = dia_entry_list(entry, DIA_MAX_LISTED, error);
    for (step->measured_count = 0; items && items[step->measured_count]; step->measured_count++) {
        DiaKnobs knobs;
        if (!dia_knobs_set(&knobs, "pressure_mmhg", items[step->measured_count], error))
            return FALSE;
        step->measured_mmhg[step->measured_count] = knobs.pressure_mmhg;
    }
    return items != NULL;
}

static int find_field(const char *name)
{
    for (int field = 0; field < DIA_FIELD_COUNT; field++)
        if (g_ascii_strcasecmp(name, dia_fields[field].name) == 0)
            return field;
    return -1;
}

static gboolean read_step_entry(const DiaEntry *entry, DiaLesson *lesson, GError **error)
{
    DiaStep *step = &lesson->steps[lesson->step_count - 1];
    const char *text_keys[] = {"Title", "Text", "Question", "Hint", "Explanation"};
    char **texts[] = {&step->title, &step->text, &step->question, &step->hint, &step->explanation};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (dia_entry_is(entry, text_keys[i]))
            return dia_entry_text(entry, texts[i]);
    if (g_regex_match_simple("^choice[1-9]$", entry->key, G_REGEX_CASELESS, 0)) {
        int number = g_ascii_digit_value(entry->key[strlen("choice")]);
        step->choice_count = MAX(step->choice_count, number);
        return dia_entry_text(entry, &step->choices[number - 1]);
    }
    int count;
    if (dia_entry_is(entry, "Answer")) {
        step->answer = strlen(entry->value) == 1 ? g_ascii_digit_value(*entry->value) - 1 : -1;
        return TRUE;
    }
    if (dia_entry_is(entry, "Fibres"))
        return dia_entry_switch(entry, &step->fibres, error);
    if (lesson->beats && dia_entry_is(entry, "Beside"))
        return dia_entry_switch(entry, &step->beside, error);
    if (lesson->beats && dia_entry_is(entry, "Preset"))
        return dia_entry_presets(entry, &step->start, &step->preset_title, error);
    if (lesson->beats && dia_entry_is(entry, "Compare"))
        return dia_entry_presets(entry, &step->reference, &step->reference_title, error);
    if (dia_entry_is(entry, "Sliders"))
        return dia_entry_bounds(entry, TRUE, step->sliders, &step->slider_count, error);
    if (dia_entry_is(entry, "Goal"))
        return dia_entry_bounds(entry, FALSE, step->goals, &step->goal_count, error);
    if (dia_entry_is(entry, "Show"))
        return dia_entry_names(entry, dia_measure_find, DIA_MAX_LISTED, step->measures, &step->measure_count,
                               error);
    if (dia_entry_is(entry, "Plots"))
        return dia_entry_names(entry, lesson->beats ? dia_beat_figure_find : dia_lesson_plot_find,
                               DIA_MAX_STEP_PLOTS - !lesson->beats, step->plots, &step->plot_count, error);
    if (dia_entry_is(entry, "Field"))
        return dia_entry_names(entry, find_field, 1, &step->field, &count, error);
    if (dia_entry_is(entry, "Measured"))
        return read_pressures(entry, step, error);
    return dia_entry_is(entry, "Solution") || dia_entry_is(entry, "Hidden") ||
           dia_knobs_set(&step->start, entry->key, entry->value, error);
}

/* These two are changes to the step's start, so they are read once that is whole. */
static gboolean read_step_changes(const DiaEntry *entry, DiaLesson *lesson, GError **error)
{
    DiaStep *step = &lesson->steps[lesson->step_count - 1];
    if (dia_entry_is(entry, "Solution")) {
        step->has_solution = TRUE;
        return dia_entry_changes(entry, &step->solution, error);
    }
    return !dia_entry_is(entry, "Hidden") || dia_entry_changes(entry, &step->hidden, error);
}

static gboolean read_lesson_entry(const DiaEntry *entry, DiaLesson *lesson, GError **error)
{
    if (dia_entry_is(entry, "Title") || dia_entry_is(entry, "Text"))
        return dia_entry_text(entry, dia_entry_is(entry, "Title") ? &lesson->title : &lesson->text);
    if (dia_entry_is(entry, "Beat"))
        return dia_entry_switch(entry, &lesson->beats, error);
    if (dia_entry_is(entry, "Network")) {
        lesson->has_network = TRUE;
        return dia_bounds_parse(entry->value, TRUE, &lesson->trained, error);
    }
    return dia_entry_is(entry, "Format") || dia_lesson_refuse_name(entry->key, error);
}

static gboolean read_heart_entry(const DiaEntry *entry, DiaLesson *lesson, GError **error)
{
    if (!lesson->beats && dia_entry_is(entry, "AsImaged"))
        return dia_entry_switch(entry, &lesson->heart.as_imaged, error);
    return dia_entry_is(entry, "Title") ? dia_entry_text(entry, &lesson->heart_title)
                                        : dia_knobs_set(&lesson->heart, entry->key, entry->value, error);
}

/* A whole shape or material comes before the single values that amend it, wherever it is written. */
static int compare_keys(gconstpointer a, gconstpointer b, gpointer unused)
{
    return (dia_knob_find(*(char *const *)a) >= 0) - (dia_knob_find(*(char *const *)b) >= 0);
}

static gboolean read_section(DiaEntry entry, gboolean (*read)(const DiaEntry *, DiaLesson *, GError **),
                             DiaLesson *lesson, GError **error)
{
    g_auto(GStrv) keys = g_key_file_get_keys(entry.file, entry.section, NULL, NULL);
    if (keys)
        g_qsort_with_data(keys, (int)g_strv_length(keys), sizeof *keys, compare_keys, NULL);
    for (int i = 0; keys && keys[i]; i++) {
        if (strchr(keys[i], '['))
            continue; /* a translation */
        g_autofree char *value = g_key_file_get_string(entry.file, entry.section, keys[i], error);
        entry.key = keys[i];
        entry.value = value ? g_strstrip(value) : NULL;
        if (!value || (error && *error) || !read(&entry, lesson, error)) {
            g_prefix_error(error, "[%s] %s: ", entry.section, entry.key);
            return FALSE;
        }
    }
    return TRUE;
}

static void find_ranges(DiaLesson *lesson, DiaStep *step)
{
    int pressure = dia_knob_find("pressure_mmhg");
    step->max_mmhg = USUAL_MAX_MMHG;
    for (const DiaBounds *slider = step->sliders; slider < step->sliders + step->slider_count; slider++) {
        if (slider->index == pressure)
            step->max_mmhg = slider->high;
        if (slider->index == lesson->trained.index)
            lesson->tried = (DiaBounds){slider->index, fmin(lesson->tried.low, slider->low),
                                        fmax(lesson->tried.high, slider->high)};
    }
    step->max_mmhg = fmax(step->max_mmhg, fmax(step->start.pressure_mmhg, step->solution.pressure_mmhg));
    for (int i = 0; i < step->measured_count; i++)
        step->max_mmhg = fmax(step->max_mmhg, step->measured_mmhg[i]);
}

static gboolean read_step(DiaEntry entry, DiaLesson *lesson, GError **error)
{
    if (g_ascii_strncasecmp(entry.section, "Step", strlen("Step")) != 0)
        return dia_fail(error, DIA_ERROR_INPUT, _("A lesson has no section called [%s]."), entry.section);
    if (lesson->step_count == DIA_MAX_STEPS)
        return dia_fail(error, DIA_ERROR_LIMIT, _("The lesson has more steps than the limit of %d."),
                        DIA_MAX_STEPS);
    DiaStep *step = &lesson->steps[lesson->step_count++];
    *step = (DiaStep){.start = lesson->heart,
                      .measure_count = 1,
                      .measures = {dia_measure_find(lesson->beats ? "ejection_fraction" : "volume_ml")},
                      .plot_count = lesson->beats ? DIA_MAX_STEP_PLOTS : 1,
                      .plots = {0, 1, 2},
                      .field = -1,
                      .answer = -1,
                      .reference = lesson->heart};
    if (!read_section(entry, read_step_entry, lesson, error))
        return FALSE;
    step->solution = step->hidden = step->start;
    if (!step->reference_title && !(step->reference_title = g_strdup(lesson->heart_title)))
        step->reference = step->start;
    if (!read_section(entry, read_step_changes, lesson, error))
        return FALSE;
    find_ranges(lesson, step);
    if (dia_step_check(lesson, step, error))
        return TRUE;
    g_prefix_error(error, "[%s]: ", entry.section);
    return FALSE;
}

/* GKeyFile would keep the last of each, and a step or a choice that was copied but not renumbered would be
 * lost. */
static gboolean check_names_differ(const char *text, GError **error)
{
    g_auto(GStrv) lines = dia_lesson_split(text, "\n");
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *section = "";
    for (char **line = lines; *line; line++) {
        char *equals = **line == '[' || **line == '#' ? NULL : strchr(*line, '=');
        if (**line == '[')
            section = *line;
        else if (equals)
            *equals = 0;
        else
            continue;
        g_autofree char *name = g_strconcat(section, equals ? g_strchomp(*line) : "", NULL);
        if (g_hash_table_add(seen, g_ascii_strdown(name, -1)))
            continue;
        return equals ? dia_fail(error, DIA_ERROR_INPUT, _("The section %s has the key %s twice."), section,
                                 *line)
                      : dia_fail(error, DIA_ERROR_INPUT, _("The lesson has the section %s twice."), section);
    }
    return TRUE;
}

/* As the file spells it, or as given if it is not there. */
static const char *spelling(char **names, const char *name)
{
    for (; names && *names; names++)
        if (g_ascii_strcasecmp(*names, name) == 0)
            return *names;
    return name;
}

static gboolean read_format(DiaEntry head, int *format, GError **error)
{
    g_auto(GStrv) keys = g_key_file_get_keys(head.file, head.section, NULL, NULL);
    *format = g_key_file_get_integer(head.file, head.section, spelling(keys, "Format"), NULL);
    if (*format > FORMAT)
        return dia_fail(error, DIA_ERROR_INPUT, _("This lesson is for a newer version of Diastole."));
    return *format >= 1 || dia_fail(error, DIA_ERROR_INPUT,
                                    _("This is not a lesson: it needs a section [Lesson] with Format=2."));
}

static DiaLesson *parse(GBytes *bytes, gboolean bundled, GError **error)
{
    gsize size;
    const char *text = g_bytes_get_data(bytes, &size);
    gsize mark = g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_utf8_validate_len(text, size, NULL))
        return dia_fail_null(error, DIA_ERROR_INPUT, _("This is not a lesson: it is not text in UTF-8."));
    if (!check_names_differ(text + mark, error) ||
        !g_key_file_load_from_data(file, text + mark, size - mark, G_KEY_FILE_NONE, error))
        return NULL;

    g_auto(GStrv) sections = g_key_file_get_groups(file, NULL);
    DiaEntry head = {file, spelling(sections, "Lesson"), .bundled = bundled},
             heart = {file, spelling(sections, "Heart"), .bundled = bundled};
    g_autoptr(DiaLesson) lesson = g_atomic_rc_box_new0(DiaLesson);
    lesson->heart = dia_knobs_default();
    int format;
    if (!read_format(head, &format, error) || !read_section(head, read_lesson_entry, lesson, error))
        return NULL;
    lesson->heart.as_imaged = format == 1 && !lesson->beats; /* as all were then */
    if (!read_section(heart, read_heart_entry, lesson, error))
        return NULL;
    lesson->tried = lesson->trained;
    if (lesson->beats && lesson->has_network)
        return dia_fail_null(error, DIA_ERROR_INPUT, _("A lesson has either a Beat or a Network."));
    for (char **section = sections; *section; section++)
        if (*section != head.section && *section != heart.section &&
            !read_step((DiaEntry){file, *section, .bundled = bundled}, lesson, error))
            return NULL;
    if (!lesson->title || !lesson->step_count)
        return dia_fail_null(error, DIA_ERROR_INPUT,
                             _("A lesson needs a Title and at least one section [Step 1]."));
    return g_steal_pointer(&lesson);
}

DiaLesson *dia_lesson_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = dia_file_read(path, LIMIT_BYTES, error);
    DiaLesson *lesson = bytes ? parse(bytes, FALSE, error) : NULL;
    if (bytes && !lesson)
        dia_error_name_file(error, path);
    return lesson;
}

GStrv dia_lesson_names(void)
{
    GStrv names = g_resources_enumerate_children(FOLDER, 0, NULL);
    for (char **name = names; *name; name++)
        *strrchr(*name, '.') = 0;
    qsort(names, g_strv_length(names), sizeof *names, dia_compare_names);
    return names;
}

DiaLesson *dia_lesson_bundled(const char *name)
{
    g_autofree char *path = g_strconcat(FOLDER, name, ".lesson", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, &error);
    DiaLesson *lesson = bytes ? parse(bytes, TRUE, &error) : NULL;
    g_assert_no_error(error);
    return lesson;
}
