#include "study/verify.h"

#include "commands/call.h"

#define NAME_WIDTH 58

static gboolean run(DiaCall *call, GError **error)
{
    g_autoptr(GArray) checks = dia_verify(&call->progress, error);
    if (!checks)
        return FALSE;
    json_t *list = json_array();
    guint failed = 0;
    for (guint i = 0; i < checks->len; i++) {
        const DiaCheck *check = &g_array_index(checks, DiaCheck, i);
        json_array_append_new(list, json_pack("{s:s, s:f, s:o, s:f, s:b}", "name", check->name, "expected",
                                              check->expected, "found", dia_json_number(check->found),
                                              "tolerance", check->tolerance, "passed", check->passed));
        g_autofree char *name = dia_padded(check->name, NAME_WIDTH);
        dia_call_say(call, "%s %11.6g %9.6g ± %-8.2g %s", name, check->found, check->expected,
                     check->tolerance, check->passed ? _("passed") : _("FAILED"));
        failed += !check->passed;
    }
    dia_call_set(call, "checks", list);
    call->shown_despite_failure = TRUE;
    return failed == 0 ||
           dia_fail(error, DIA_ERROR_NO_SOLUTION, _("Checks that failed: %u of %u."), failed, checks->len);
}

const DiaCommand dia_command_verify = {
    .name = "verify",
    .summary = N_("Check the solver against known answers"),
    .run = run,
};
