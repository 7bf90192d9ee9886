#include "cohort/headings.h"

#include "base/error.h"
#include "base/units.h"
#include "io/cell.h"

#include <math.h>
#include <string.h>

DIA_WARNING(column_not_used,
            "The column “%s” looks like a measurement, but was not used. If it should be, call it “%s”.");
DIA_NOTE(columns_passed_on, "These columns are only passed on: %s.");

typedef struct {
    const char *names; /* with a space before and after each */
    double factor;
} Unit;

static const Unit pressures[] = {
    {" mmhg torr ", 1}, {" kpa ", 1 / DIA_KPA_PER_MMHG}, {" cmh2o ", 0.735559}, {0}};
static const Unit volumes[] = {{" ml cc cm3 ", 1}, {0}};
static const Unit heights[] = {{" cm centimetres centimeters ", 1},
                               {" m metres meters ", 100},
                               {" mm ", 0.1},
                               {" in inch inches ", 2.54},
                               {0}};
static const Unit weights[] = {
    {" kg kgs kilograms ", 1}, {" g grams ", 0.001}, {" lb lbs pound pounds ", 0.45359237}, {0}};
static const Unit ages[] = {{" years year yrs yr y ", 1}, {" months ", 1 / 12.0}, {0}};
static const Unit rates[] = {{" bpm min 1min beatsmin beatsperminute ", 1}, {0}};

/* Words about a measurement that leave it the one that we want. "Exercise" and "follow-up" do not. */
#define HARMLESS                                                                                             \
    " baseline rest resting at atscan mri cmr invasive cath catheter measured echo body brachial lv ratio "  \
    "in "

#define ECHO(site)                                                                                           \
    "e/e' " site, site " e/e'", "e over e prime " site, site " e over e prime", "e/e prime " site,           \
        site " e/e prime"

/* Of two columns that answer, that with the earlier name is taken. */
static const struct {
    const char *names[24];
    const Unit *units;
    const char *stems; /* a regular expression for headings that may have been meant for it */
} columns[DIA_COLUMN_COUNT] = {
    [DIA_COLUMN_FILE] = {{"file", "path", "file name", "file path", "segmentation", "mask", "heart", "image",
                          "case", "folder", "patient", "patient id", "subject", "subject id",
                          "participant id", "external code", "eid", "id", "name"}},
    [DIA_COLUMN_CAVITY] = {{"cavity", "cavity label", "cavity file"}},
    [DIA_COLUMN_WALL] = {{"wall", "wall label", "wall labels", "wall file"}},
    [DIA_COLUMN_ES] = {{"es", "es file", "end systole", "es frame"}},
    [DIA_COLUMN_EARLY] = {{"early"}},
    [DIA_COLUMN_PV] = {{"pv", "pv file"}},
    [DIA_COLUMN_FRAME] = {{"frame"}},
    [DIA_COLUMN_POINTS] = {{"point", "points"}},
    [DIA_COLUMN_CALIBRATE] = {{"calibrate"}},
    [DIA_COLUMN_SEX] = {{"sex", "gender"}},
    [DIA_COLUMN_CUFF] = {{"cuff", "cuff pressure", "blood pressure", "bp", "nibp"},
                         pressures,
                         "cuff|bloodpressure|\\b[sd]?bp"},
    [DIA_COLUMN_EDP] = {{"edp", "end diastolic pressure", "left ventricular end diastolic pressure",
                         "pressure"},
                        pressures,
                        "edp|press|mmhg|pcwp|wedge"},
    [DIA_COLUMN_LATERAL_E] = {{ECHO("lateral"), ECHO("lat"), "e over e prime", "e/e prime", "e/e'"},
                              NULL,
                              "e ?[/:] ?e|eovere|eeprime|\\be_e"},
    [DIA_COLUMN_SEPTAL_E] = {{ECHO("septal"), ECHO("medial"), ECHO("sep")}},
    [DIA_COLUMN_MEAN_E] = {{ECHO("mean"), ECHO("average"), ECHO("avg")}},
    [DIA_COLUMN_EDP_SD] = {{"edp sd"}, pressures},
    [DIA_COLUMN_OUTSIDE] = {{"outside", "outside pressure", "pericardial pressure"}, pressures},
    [DIA_COLUMN_VOLUME_SD] = {{"volume sd"}, volumes},
    [DIA_COLUMN_SYSTOLIC] = {{"sbp", "systolic blood pressure", "systolic bp", "bp systolic",
                              "cuff systolic"},
                             pressures},
    [DIA_COLUMN_DIASTOLIC] = {{"dbp", "diastolic blood pressure", "diastolic bp", "bp diastolic",
                               "cuff diastolic"},
                              pressures},
    [DIA_COLUMN_HEART_RATE] = {{"heart rate", "hr", "pulse", "pulse rate"}, rates, "heartrate|\\bhr"},
    [DIA_COLUMN_GRADIENT] = {{"aortic gradient", "gradient", "mean gradient", "mean aortic gradient"},
                             pressures},
    [DIA_COLUMN_ESV] = {{"esv", "end systolic volume"}, volumes},
    [DIA_COLUMN_AGE] = {{"age"}, ages},
    [DIA_COLUMN_HEIGHT] = {{"height"}, heights, "height"},
    [DIA_COLUMN_WEIGHT] = {{"weight"}, weights, "weight"},
};

GStrv dia_headings_names(void)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (DiaListColumn column = 0; column < DIA_COLUMN_COUNT; column++)
        g_strv_builder_addv(builder, (const char **)columns[column].names);
    g_strv_builder_add(builder, "lvedp");
    return g_strv_builder_end(builder);
}

static gboolean is_among(const char *word, gsize length, const char *words)
{
    g_autofree char *spaced = g_strdup_printf(" %.*s ", (int)length, word);
    return strstr(words, spaced) != NULL;
}

static double unit_factor(const Unit *units, const char *word, gsize length)
{
    for (; units && units->names; units++)
        if (is_among(word, length, units->names))
            return units->factor;
    return NAN;
}

/* Whether the text is all harmless words and units, as "baselineinkpa" is. The last unit sets the factor. */
static gboolean is_qualifier(const char *text, const Unit *units, double *factor)
{
    for (gsize length = strlen(text); length > 0; length--) {
        double own = unit_factor(units, text, length);
        if ((!isnan(own) || is_among(text, length, HARMLESS)) && is_qualifier(text + length, units, factor)) {
            *factor = isnan(*factor) ? own : *factor;
            return TRUE;
        }
    }
    return !*text;
}

/* The factor is NaN where the heading has no unit. "Cavity (mL)" is somebody's measurement, and no label. */
static gboolean answers_to(const char *key, const char *name, DiaListColumn column, double *factor)
{
    g_autofree char *wanted = dia_cell_key(name);
    *factor = NAN;
    if (column < DIA_COLUMN_SEX)
        return g_str_equal(key, wanted);
    if (column == DIA_COLUMN_SEX && g_str_has_prefix(key, wanted) &&
        is_among(key + strlen(wanted), strlen(key + strlen(wanted)), " mf fm "))
        return TRUE;
    for (const char *at = key; (at = strstr(at, wanted)); at++) {
        g_autofree char *before = g_strndup(key, at - key);
        if (is_qualifier(before, NULL, factor) &&
            is_qualifier(at + strlen(wanted), columns[column].units, factor))
            return TRUE;
    }
    return FALSE;
}

typedef struct {
    const DiaTable *table;
    GStrv keys; /* of its headings */
    int *at;
    double *factors;
} Matching;

/* The unit may also stand in a row of its own, or in the cells. */
static gboolean take_unit(const Matching *matching, DiaListColumn column, double factor, GError **error)
{
    const Unit *units = columns[column].units;
    const char *unit = dia_table_unit(matching->table, matching->at[column]);
    g_autofree char *familiar = dia_cell_unit(unit);
    if (isnan(factor))
        factor = units && familiar ? unit_factor(units, unit, strlen(unit)) : 1;
    matching->factors[column] = factor;
    return !isnan(factor) || dia_fail(error, DIA_ERROR_INPUT, _("The unit of the column “%s” is not known."),
                                      dia_table_header(matching->table, matching->at[column]));
}

/* A heading such as "EDP (psi)" is this column's, whatever is wrong with its unit. */
static gboolean has_foreign_unit(const DiaTable *table, int place, const char *name)
{
    g_autofree char *familiar = dia_cell_unit(dia_table_unit(table, place));
    return familiar && dia_table_find(table, DIA_NAMES(name)) == place;
}

static gboolean match_column(const Matching *matching, DiaListColumn column, GError **error)
{
    int *found = &matching->at[column];
    double factor = NAN, own = NAN;
    *found = -1;
    for (const char *const *name = columns[column].names; *name && *found < 0; name++) {
        for (int place = 0; matching->keys[place]; place++) {
            if (!answers_to(matching->keys[place], *name, column, &own) &&
                !(columns[column].units && has_foreign_unit(matching->table, place, *name)))
                continue;
            if (*found >= 0)
                return dia_fail(error, DIA_ERROR_INPUT,
                                _("Two columns, “%s” and “%s”, could be “%s”: rename one."),
                                dia_table_header(matching->table, *found),
                                dia_table_header(matching->table, place), columns[column].names[0]);
            *found = place;
            factor = own;
        }
    }
    return *found < 0 || take_unit(matching, column, factor, error);
}

static void name_unused(const Matching *matching, DiaMessages *messages)
{
    g_autoptr(GString) others = g_string_new(NULL);
    for (int place = 0; matching->keys[place]; place++) {
        const char *heading = dia_table_header(matching->table, place), *meant = NULL;
        g_autofree char *both = g_strjoin(" ", heading, matching->keys[place], NULL);
        gboolean used = !*heading;
        for (DiaListColumn column = 0; column < DIA_COLUMN_COUNT; column++) {
            used |= matching->at[column] == place;
            if (!meant && columns[column].stems &&
                g_regex_match_simple(columns[column].stems, both, G_REGEX_CASELESS, 0))
                meant = columns[column].names[0];
        }
        if (!used && meant)
            dia_say(messages, column_not_used, heading, meant);
        else if (!used)
            g_string_append_printf(others, "%s“%s”", others->len ? ", " : "", heading);
    }
    if (others->len)
        dia_say(messages, columns_passed_on, others->str);
}

gboolean dia_headings_match(const DiaTable *table, int at[DIA_COLUMN_COUNT], double factors[DIA_COLUMN_COUNT],
                            DiaMessages *messages, GError **error)
{
    g_auto(GStrv) keys = g_new0(char *, dia_table_columns(table) + 1);
    for (int place = 0; place < dia_table_columns(table); place++) {
        keys[place] = dia_cell_key(dia_table_header(table, place));
        keys[place][MIN(strlen(keys[place]), 60)] = '\0'; /* longer than any that is ours */
        keys[place][g_utf8_validate(keys[place], -1, NULL) ? strlen(keys[place]) : 0] = '\0';
    }
    Matching matching = {table, keys, at, factors};
    for (DiaListColumn column = 0; column < DIA_COLUMN_COUNT; column++)
        if (!match_column(&matching, column, error))
            return FALSE;
    name_unused(&matching, messages);
    return TRUE;
}
