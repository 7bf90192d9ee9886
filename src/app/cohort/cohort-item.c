#include "app/cohort/cohort-item.h"

#include "base/i18n.h"
#include "cohort/row.h"
#include "io/json.h"
#include "learn/ranges.h"

static const struct {
    const char *name, *label;
} flags[] = {
    {"poor_fit", N_("poor fit")},
    {"end_systolic", N_("end-systolic")},
    {"phase_doubtful", N_("end-diastole?")},
    {"unexplained", N_("points unexplained")},
    {"catheter", N_("catheter offset")},
    {"out_of_range", N_("outside the network’s range")},
    {"klotz_range", N_("outside the population’s range")},
    {"unusual_shape", N_("unusual shape")},
    {"echo", N_("pressure from echo")},
    {"contradiction", N_("contradictory evidence")},
    {"no_beat", N_("no loop")},
    {"beat_unsolved", N_("no loop")},
    {"lower_bound", N_("contractility is a lower bound")},
    {"no_3d", N_("no 3D result")},
    {"synthetic", N_("synthetic")},
};

G_DEFINE_FINAL_TYPE(DiaCohortItem, dia_cohort_item, G_TYPE_OBJECT)

static void finalize(GObject *object)
{
    DiaCohortItem *item = DIA_COHORT_ITEM(object);
    g_free(item->line);
    g_free(item->name);
    g_free(item->name_key);
    g_free(item->flags);
    g_free(item->warnings);
    g_clear_pointer(&item->result, dia_cohort_result_unref);
    G_OBJECT_CLASS(dia_cohort_item_parent_class)->finalize(object);
}

static void dia_cohort_item_class_init(DiaCohortItemClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void dia_cohort_item_init(DiaCohortItem *item) {}

static const char *text_at(const json_t *row, const char *key)
{
    return json_string_value(json_object_get(row, key));
}

static void set_flags(DiaCohortItem *item, const json_t *row)
{
    g_auto(GStrv) raised = g_strsplit(text_at(row, "flags"), " ", -1);
    GString *text = g_string_new(text_at(row, "error"));
    for (gsize i = 0; i < G_N_ELEMENTS(flags) && !item->failed; i++)
        if (g_strv_contains((const char *const *)raised, flags[i].name))
            g_string_append_printf(text, "%s%s", item->flag_count++ ? ", " : "", _(flags[i].label));
    if (item->failed) {
        g_string_prepend(text, "⚠ ");
        item->flag_count = G_MAXINT;
    }
    item->flags = g_string_free(text, FALSE);
    item->warnings = g_strdup(text_at(row, item->failed ? "error" : "warnings"));
    item->sound_fit =
        !dia_flags_rule_out_shape(text_at(row, "flags")) &&
        dia_parameters_from_json(dia_shape_parameters, row, item->shape.values, DIA_SHAPE_COUNT, NULL);
}

/* A warning that has no flag of its own must still be seen. */
static void add_anatomy_warning(DiaCohortItem *item, const DiaCase *run)
{
    const DiaMessages *lists[] = {run->fit ? &run->fit->warnings : NULL,
                                  run->cine ? &run->cine->warnings : NULL};
    for (gsize list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (guint i = 0; lists[list] && i < lists[list]->count && !*item->flags; i++) {
            if (lists[list]->items[i]->severity == DIA_SEVERITY_WARNING) {
                g_free(item->flags);
                item->flags = g_strdup(lists[list]->items[i]->text);
                item->flag_count++;
            }
        }
    }
}

DiaCohortItem *dia_cohort_item_new(const DiaCohort *cohort, const GArray *measures, gsize patient,
                                   DiaProgress *progress)
{
    g_autoptr(DiaCase) run = NULL;
    g_autoptr(json_t) row = dia_cohort_row(cohort, patient, &run, progress);
    if (dia_progress_cancelled(progress, NULL))
        return NULL;
    DiaCohortItem *item = g_object_new(DIA_TYPE_COHORT_ITEM, NULL);
    item->patient = patient;
    if (!row)
        return item;
    item->line = dia_cohort_line(cohort, patient, row);
    item->failed = dia_cohort_row_failed(row);
    item->name = g_filename_display_name(dia_cohort_name(cohort, patient));
    item->name_key = g_utf8_collate_key_for_filename(item->name, -1);
    item->result = dia_cohort_result_new(cohort, measures, patient, row, run);
    set_flags(item, row);
    if (run)
        add_anatomy_warning(item, run);
    return item;
}
