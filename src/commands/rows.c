#include "commands/rows.h"

#include "case/findings.h"

#define LABEL_COLUMNS 32

gboolean dia_call_say_rows(DiaCall *call, const DiaCase *heart, DiaGroup group, const char *title)
{
    DiaRow rows[DIA_MAX_ROWS];
    int count = dia_case_rows(heart, group, rows);
    if (count > 0 && title)
        dia_call_say(call, "%s", title);
    for (const DiaRow *row = rows; row < rows + count; row++) {
        g_autoptr(GString) line = g_string_new(NULL);
        g_autofree char *label = dia_padded(row->indexed ? "" : row->label, LABEL_COLUMNS);
        g_string_printf(line, "  %s %s %s", label, row->value, row->unit);
        g_string_truncate(line, *row->value ? strlen(g_strchomp(line->str)) : line->len - 3);
        if (*row->range)
            g_string_append_printf(line, "  (%s)", row->range);
        if (*row->normal)
            g_string_append_printf(g_string_append(line, "  "), _("normal %s"), row->normal);
        if (*row->note)
            g_string_append_printf(line, "%s%s", *row->normal ? ": " : "  ", row->note);
        else if (group == DIA_GROUP_STIFFNESS && row->provenance != rows->provenance &&
                 !dia_case_stiffness_is_own(heart))
            g_string_append_printf(line, "  %s", dia_provenance_label(row->provenance));
        dia_call_say(call, "%s", line->str);
    }
    return count > 0;
}

void dia_call_say_function(DiaCall *call, const DiaCase *heart)
{
    const char *const titles[] = {[DIA_GROUP_ANATOMY] = heart->inputs.synthetic
                                                            ? _("Left ventricle (a synthetic heart)")
                                                            : _("Left ventricle"),
                                  [DIA_GROUP_RIGHT] = _("Right ventricle"),
                                  [DIA_GROUP_WALL] = _("Wall"),
                                  [DIA_GROUP_RATES] = _("Flow")};
    g_autofree char *impression = dia_case_impression(heart, NULL);
    if (*impression)
        dia_call_say(call, "%s\n", impression);
    for (DiaGroup group = DIA_GROUP_ANATOMY; group <= DIA_GROUP_RATES; group++)
        dia_call_say_rows(call, heart, group, titles[group]);
    if (*dia_case_normal_basis(heart))
        dia_call_say(call, "%s", dia_case_normal_basis(heart));
    dia_call_say(call, "%s", "");
}
