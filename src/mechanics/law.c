#include "mechanics/law.h"

#include "base/error.h"
#include "base/number.h"

#define ENTRY(name) &dia_law_##name,
const DiaLawKind *const dia_laws[] = {DIA_LAWS(ENTRY) NULL};

DiaLaw dia_law(const DiaLawKind *kind, const double *parameters)
{
    DiaLaw law = {kind, .bulk_kpa = DIA_BULK_KPA};
    for (int i = 0; kind->parameters[i]; i++)
        law.parameters[i] = parameters[i];
    return law;
}

static const DiaLawKind *find_kind(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const DiaLawKind *const *kind = dia_laws; *kind; kind++) {
        if (g_ascii_strcasecmp(name, (*kind)->name) == 0)
            return *kind;
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", (*kind)->name);
    }
    return dia_fail_null(error, DIA_ERROR_USAGE, _("There is no law “%s”; the laws are %s."), name,
                         names->str);
}

gboolean dia_law_parse(const char *name, const char *parameters, DiaLaw *law, GError **error)
{
    const DiaLawKind *kind = find_kind(name, error);
    if (!kind)
        return FALSE;
    *law = dia_law(kind, kind->defaults);
    int count = (int)g_strv_length((char **)kind->parameters);
    if (parameters && !dia_number_parse_list(parameters, law->parameters, count, error))
        return FALSE;
    for (int i = 0; i < count; i++)
        if (law->parameters[i] <= 0)
            return dia_fail(error, DIA_ERROR_INPUT, _("The parameter %s is %g, but must be above zero."),
                            kind->parameters[i], law->parameters[i]);
    return TRUE;
}
