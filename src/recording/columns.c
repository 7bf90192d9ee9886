#include "recording/columns.h"

#include "base/error.h"
#include "base/units.h"
#include "io/cell.h"

#include <math.h>

/* The likeliest first. */
#define PRESSURE_NAMES                                                                                       \
    "lv pressure", "left ventricular pressure", "lvp", "plv", "lv p", "pressure lv", "ventricular pressure", \
        "pressure", "press", "pres", "p", "lvedp", "edp", "end diastolic pressure", "filling pressure",      \
        "cavity pressure", "druck", "pression", "presión", "压力"
#define VOLUME_NAMES                                                                                         \
    "lv volume", "left ventricular volume", "lvv", "vlv", "lv vol", "volume lv", "ventricular volume",       \
        "total volume", "vtot", "volume", "vol", "v", "lvedv", "edv", "end diastolic volume",                \
        "cavity volume", "volumen", "容积", "体积"
#define TIME_NAMES "time", "t", "elapsed time", "timestamp", "zeit", "temps", "tiempo", "时间"
#define ECG_NAMES "ecg", "ekg", "ecg catheter", "ecg ii", "ecg i", "ecg 1", "lead ii", "ii"

GStrv dia_channel_names(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const char *const *name = DIA_NAMES(PRESSURE_NAMES, VOLUME_NAMES, TIME_NAMES); *name; name++) {
        g_autofree char *zeroth = g_strconcat(*name, " 0", NULL), *first = g_strconcat(*name, " 1", NULL);
        g_autofree char *of_beat = g_strconcat("beat 1 ", *name, NULL);
        g_strv_builder_add_many(names, *name, zeroth, first, of_beat, NULL);
    }
    return g_strv_builder_end(names);
}

typedef struct {
    const char *name;
    double factor;
} Unit;

typedef struct {
    const char *word;
    const char *const *names;
    const Unit *units; /* the first is for a column that names none */
} Quantity;

static const Quantity pressure = {
    "pressure",
    DIA_NAMES(PRESSURE_NAMES, "mmhg", "kpa"),
    (const Unit[]){{"", 1},
                   {"mmhg", 1},
                   {"torr", 1},
                   {"kpa", 1 / DIA_KPA_PER_MMHG},
                   {"pa", 0.001 / DIA_KPA_PER_MMHG},
                   {"cmh2o", 0.0980665 / DIA_KPA_PER_MMHG},
                   {NULL}},
};
static const Quantity volume = {
    "volume",
    DIA_NAMES(VOLUME_NAMES, "ml"),
    (const Unit[]){{"", 1},
                   {"ml", 1},
                   {"cc", 1},
                   {"cm3", 1},
                   {"l", 1000},
                   {"ul", 1e-3},
                   {"μl", 1e-3},
                   {"mm3", 1e-3},
                   {NULL}},
};
static const Quantity elapsed = {
    "time",
    DIA_NAMES(TIME_NAMES, "seconds", "ms"),
    (const Unit[]){{"", NAN},
                   {"s", 1},
                   {"sec", 1},
                   {"seconds", 1},
                   {"ms", 1e-3},
                   {"msec", 1e-3},
                   {"us", 1e-6},
                   {"μs", 1e-6},
                   {"min", 60},
                   {NULL}},
};

/* NULL for a unit that is not this quantity's. A header may be nothing but its unit. */
static const Unit *unit_of(const DiaTable *table, int column, const Quantity *quantity)
{
    for (const Unit *unit = quantity->units + 1; unit->name; unit++)
        if (g_ascii_strcasecmp(dia_table_header(table, column), unit->name) == 0)
            return unit;
    for (const Unit *unit = quantity->units; unit->name; unit++)
        if (g_str_equal(dia_table_unit(table, column), unit->name))
            return unit;
    return NULL;
}

/* "Beat 2 pressure (mmHg)" and "p_2" are "pressure" and "p". */
static char *unnumbered(const char *header)
{
    g_auto(DiaHeading) heading = dia_heading_parse(header);
    GString *name = g_string_new(NULL);
    for (const char *at = heading.stem; *at; at++)
        if (!g_ascii_isdigit(*at))
            g_string_append_c(name, *at);
    for (const char *const *word = DIA_NAMES("beat", "loop", "cycle"); *word; word++)
        g_string_replace(name, *word, "", 1);
    return g_string_free(name, FALSE);
}

/* All the columns with the likeliest name that any has, whatever their numbers. */
static GArray *find_numbered(GPtrArray *headers, const Quantity *quantity)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(int));
    for (const char *const *name = quantity->names; *name && found->len == 0; name++) {
        g_autofree char *key = dia_cell_key(*name);
        for (int column = 0; column < (int)headers->len; column++)
            if (g_str_equal(headers->pdata[column], key))
                g_array_append_val(found, column);
    }
    return found;
}

static void find_side_by_side(const DiaTable *table, GArray *sets)
{
    g_autoptr(GPtrArray) headers = g_ptr_array_new_with_free_func(g_free);
    for (int column = 0; column < dia_table_columns(table); column++)
        g_ptr_array_add(headers, unnumbered(dia_table_header(table, column)));
    g_autoptr(GArray) pressures = find_numbered(headers, &pressure);
    g_autoptr(GArray) volumes = find_numbered(headers, &volume);
    g_autoptr(GArray) times = find_numbered(headers, &elapsed);
    /* Beside a plain "LVP", "V1" is a lead of the ECG or a segment of the catheter. */
    if (pressures->len != volumes->len || (pressures->len == 1 && dia_table_find(table, pressure.names) >= 0))
        return;
    for (guint i = 0; i < pressures->len; i++) {
        int time = times->len ? g_array_index(times, int, times->len == pressures->len ? i : 0) : -1;
        DiaChannels set = {.pressure.index = g_array_index(pressures, int, i),
                           .volume.index = g_array_index(volumes, int, i),
                           .time.index = time,
                           .ecg.index = -1,
                           .volume_time.index = -1};
        g_array_append_val(sets, set);
    }
}

/* It is in one of this quantity's units, or its name ends with the word; and it is not the right heart's. */
static gboolean may_hold(const DiaTable *table, int column, const Quantity *quantity)
{
    g_autofree char *name = unnumbered(dia_table_header(table, column));
    return unit_of(table, column, quantity) &&
           (*dia_table_unit(table, column) || g_str_has_suffix(name, quantity->word)) &&
           !g_str_has_prefix(name, "rv") && !g_str_has_suffix(name, "rv") && !g_str_has_prefix(name, "right");
}

/* 0 for a column without two different numbers. */
static double standard_deviation(const DiaTable *table, int column)
{
    double count = 0, mean = 0, squares = 0, value;
    for (gsize row = 0; row < dia_table_rows(table); row++) {
        if (!dia_table_number(table, row, column, &value, NULL) || isnan(value))
            continue;
        double before = mean;
        mean += (value - before) / ++count;
        squares += (value - before) * (value - mean);
    }
    return sqrt(squares / MAX(count, 1));
}

/* Of the columns that may hold it, the one that swings most, or −1. The left ventricle's
 * pressure swings more than any other in the heart, and its volume more than that of a catheter's segment. */
static int find_by_swing(const DiaTable *table, const Quantity *quantity)
{
    int found = -1;
    double most = 0;
    for (int column = 0; column < dia_table_columns(table); column++) {
        double swing = may_hold(table, column, quantity)
                           ? unit_of(table, column, quantity)->factor * standard_deviation(table, column)
                           : 0;
        if (swing > most) {
            most = swing;
            found = column;
        }
    }
    return found;
}

static gboolean find_one(const DiaTable *table, const Quantity *quantity, DiaColumn *column, GError **error)
{
    gboolean named = dia_table_find(table, quantity->names) >= 0;
    column->index = named ? dia_table_require(table, quantity->names, error) : find_by_swing(table, quantity);
    return !named || column->index >= 0;
}

static gboolean is_time(const DiaTable *table, int column)
{
    if (column < 0)
        return FALSE;
    g_autofree char *name = unnumbered(dia_table_header(table, column));
    return g_str_has_prefix(name, elapsed.word) || g_strv_contains(elapsed.names, name) ||
           may_hold(table, column, &elapsed);
}

/* A catheter's pressure and a scan's volumes are pasted side by side, each after its own times. */
static void find_times(const DiaTable *table, DiaChannels *set)
{
    if (is_time(table, set->pressure.index - 1) && is_time(table, set->volume.index - 1)) {
        set->time.index = set->pressure.index - 1;
        set->volume_time.index = set->volume.index - 1;
        return;
    }
    set->time.index = dia_table_find(table, elapsed.names);
    for (int column = 0; set->time.index < 0 && column < dia_table_columns(table); column++)
        set->time.index = is_time(table, column) ? column : -1;
}

/* A channel that was not connected. */
static gboolean is_empty(const DiaTable *table, int column)
{
    for (gsize row = 0; row < dia_table_rows(table); row++)
        if (!dia_cell_is_missing(dia_table_text(table, row, column)))
            return FALSE;
    return TRUE;
}

static gboolean set_factor(const DiaTable *table, const Quantity *quantity, DiaColumn *column, GError **error)
{
    if (column->index < 0)
        return TRUE;
    const Unit *unit = unit_of(table, column->index, quantity);
    column->factor = unit ? unit->factor : NAN;
    return unit || dia_fail(error, DIA_ERROR_INPUT,
                            _("The column “%s” is in “%s”: give pressure in mmHg or kPa, and volume in mL."),
                            dia_table_header(table, column->index), dia_table_unit(table, column->index));
}

static gboolean set_factors(const DiaTable *table, DiaChannels *set, GError **error)
{
    if (set->pressure.index < 0)
        return dia_fail(error, DIA_ERROR_INPUT,
                        _("There is no pressure column for the left ventricle: head it “LVP (mmHg)”."));
    if (!set_factor(table, &elapsed, &set->time, NULL))
        set->time.index = -1;
    if (!set_factor(table, &elapsed, &set->volume_time, NULL))
        set->volume_time.factor = set->time.factor;
    return set_factor(table, &pressure, &set->pressure, error) &&
           set_factor(table, &volume, &set->volume, error);
}

GArray *dia_channels_find(const DiaTable *table, const char *path, GError **error)
{
    g_autoptr(GArray) sets = g_array_new(FALSE, FALSE, sizeof(DiaChannels));
    find_side_by_side(table, sets);
    if (sets->len == 0) {
        DiaChannels set = {.ecg.index = dia_table_find(table, DIA_NAMES(ECG_NAMES)), .volume_time.index = -1};
        if (!find_one(table, &pressure, &set.pressure, error) ||
            !find_one(table, &volume, &set.volume, error))
            return NULL;
        if (is_empty(table, set.volume.index))
            set.volume.index = -1;
        find_times(table, &set);
        g_array_append_val(sets, set);
    }
    for (guint i = 0; i < sets->len; i++) {
        if (!set_factors(table, &g_array_index(sets, DiaChannels, i), error)) {
            dia_error_name_file(error, path);
            return NULL;
        }
    }
    return g_steal_pointer(&sets);
}
