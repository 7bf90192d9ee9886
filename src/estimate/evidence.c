#include "estimate/evidence.h"

#include "base/error.h"
#include "base/number.h"
#include "estimate/outside.h"
#include "model/material.h"

#include <math.h>

#define DEFAULT_SD_MMHG 1.0
#define ECHO_SD_MMHG 5.0
#define DEFAULT_SD_ML 5.0
#define LEAST_RECORDED_MMHG 1.0 /* at end-diastole; less has a wrong zero */
#define MOST_MMHG 100.0
#define MOST_ML 5000.0

/* Of people who are sent for a scan: nine in ten lie between 6 and 23 mmHg. A failing ventricle fills at
 * more: 18 to 22 mmHg at an ejection fraction of 0.37, against 10 in controls (Bortone et al. 1989). */
#define PRESERVED_EDP_MMHG 12.0
#define PRESERVED_EJECTION 0.55
#define FAILING_EDP_MMHG 18.0
#define FAILING_EJECTION 0.3
#define POPULATION_EDP_SD 0.4 /* of the pressure */

const char *const dia_e_prime_site_names[DIA_E_PRIME_SITES] = {"lateral", "septal", "mean"};

void dia_evidence_init(DiaEvidence *evidence)
{
    *evidence = (DiaEvidence){
        .edp_mmhg = NAN,
        .e_over_e_prime = NAN,
        .pressure_sd_mmhg = NAN,
        .outside_mmhg = NAN,
        .volume_sd_ml = NAN,
        .edv_ml = NAN,
        .diastasis = {NAN, NAN},
        .locked = {NAN, NAN, NAN, NAN},
        .cuff = {NAN, NAN},
        .esv_ml = NAN,
        .heart_rate_bpm = NAN,
        .aortic_gradient_mmhg = NAN,
        .ejection_fraction = NAN,
        .wall_growth_ml = NAN,
    };
}

static double given_or(double value, double otherwise)
{
    return isnan(value) ? otherwise : value;
}

gboolean dia_evidence_has_cuff(const DiaEvidence *evidence)
{
    return !isnan(evidence->cuff.systolic_mmhg + evidence->cuff.diastolic_mmhg);
}

/* Typed, or else that of recorded beats at rest. */
static double measured_edp_mmhg(const DiaEvidence *evidence)
{
    if (!isnan(evidence->edp_mmhg))
        return evidence->edp_mmhg;
    double mmhg = dia_trace_rest(&evidence->trace).edp_mmhg;
    return mmhg >= LEAST_RECORDED_MMHG ? mmhg : NAN;
}

gboolean dia_evidence_has_edp(const DiaEvidence *evidence)
{
    return !isnan(evidence->e_over_e_prime) || !isnan(measured_edp_mmhg(evidence));
}

gboolean dia_evidence_uses_echo(const DiaEvidence *evidence)
{
    return !isnan(evidence->e_over_e_prime) && isnan(measured_edp_mmhg(evidence));
}

/* Nagueh et al. 1997 is for the lateral annulus. The septum moves more slowly, so the other sites are scaled
 * by the values above which the guidelines call the pressure raised. */
static double echo_mmhg(const DiaEvidence *evidence)
{
    static const double raised[DIA_E_PRIME_SITES] = {
        [DIA_E_PRIME_LATERAL] = 13, [DIA_E_PRIME_SEPTAL] = 15, [DIA_E_PRIME_MEAN] = 14};
    return 1.24 * evidence->e_over_e_prime * (raised[DIA_E_PRIME_LATERAL] / raised[evidence->e_prime_site]) +
           1.9;
}

static double population_edp_mmhg(const DiaEvidence *evidence)
{
    double failing = (PRESERVED_EJECTION - given_or(evidence->ejection_fraction, PRESERVED_EJECTION)) /
                     (PRESERVED_EJECTION - FAILING_EJECTION);
    return PRESERVED_EDP_MMHG + CLAMP(failing, 0, 1) * (FAILING_EDP_MMHG - PRESERVED_EDP_MMHG);
}

double dia_evidence_edp_mmhg(const DiaEvidence *evidence)
{
    if (!dia_evidence_has_edp(evidence) && dia_evidence_has_cuff(evidence))
        return population_edp_mmhg(evidence);
    return given_or(measured_edp_mmhg(evidence), echo_mmhg(evidence));
}

double dia_evidence_pressure_sd_mmhg(const DiaEvidence *evidence)
{
    return given_or(evidence->pressure_sd_mmhg, DEFAULT_SD_MMHG);
}

double dia_evidence_edp_sd_mmhg(const DiaEvidence *evidence)
{
    if (!dia_evidence_has_edp(evidence))
        return POPULATION_EDP_SD * population_edp_mmhg(evidence);
    return fmax(dia_evidence_pressure_sd_mmhg(evidence), dia_evidence_uses_echo(evidence) ? ECHO_SD_MMHG : 0);
}

double dia_evidence_transmural_mmhg(const DiaEvidence *evidence)
{
    double edp_mmhg = dia_evidence_edp_mmhg(evidence);
    return edp_mmhg - given_or(evidence->outside_mmhg, DIA_OUTSIDE_SHARE * edp_mmhg);
}

double dia_evidence_inside_mmhg(const DiaEvidence *evidence, double transmural_mmhg)
{
    return given_or(transmural_mmhg + evidence->outside_mmhg, transmural_mmhg / (1 - DIA_OUTSIDE_SHARE));
}

double dia_evidence_volume_sd_ml(const DiaEvidence *evidence)
{
    return given_or(evidence->volume_sd_ml, DEFAULT_SD_ML);
}

/* What is not given passes. */
static gboolean check_range(const char *what, double value, double low, double high, const char *unit,
                            GError **error)
{
    return !(value < low || value > high) ||
           dia_fail(error, DIA_ERROR_INPUT, _("%s is %g, but must be between %g and %g%s."), what, value, low,
                    high, unit);
}

static gboolean check_point(DiaPoint point, GError **error)
{
    return check_range(_("A point’s pressure"), point.pressure_mmhg, -20, MOST_MMHG, " mmHg", error) &&
           check_range(_("A point’s volume"), point.volume_ml, 0.001, MOST_ML, " mL", error);
}

static gboolean check_points(const DiaEvidence *evidence, GError **error)
{
    for (int i = 0; i < evidence->point_count; i++)
        if (!check_point(evidence->points[i], error))
            return FALSE;
    const DiaTrace *trace = &evidence->trace;
    for (int i = 0; i < trace->count; i++)
        if (trace->kind == DIA_TRACE_LIMB && trace->taken[i] &&
            !check_point((DiaPoint){trace->pressure_mmhg[i], trace->volume_ml[i]}, error))
            return FALSE;
    return check_point(evidence->diastasis, error);
}

static gboolean check_cuff(DiaCuff cuff, GError **error)
{
    return check_range(_("The cuff’s systolic pressure"), cuff.systolic_mmhg, 50, 280, " mmHg", error) &&
           check_range(_("The cuff’s diastolic pressure"), cuff.diastolic_mmhg, 25, 180, " mmHg", error) &&
           (!(cuff.systolic_mmhg < cuff.diastolic_mmhg + 10) ||
            dia_fail(error, DIA_ERROR_INPUT,
                     _("A cuff pressure of %g/%g cannot be: the systolic comes first, and is at least 10 "
                       "mmHg higher."),
                     cuff.systolic_mmhg, cuff.diastolic_mmhg));
}

static gboolean check_beat(const DiaEvidence *evidence, GError **error)
{
    return check_cuff(evidence->cuff, error) &&
           check_range(_("The end-systolic volume"), evidence->esv_ml, 0.001, MOST_ML, " mL", error) &&
           check_range(_("The heart rate"), evidence->heart_rate_bpm, 20, 800, "", error) &&
           check_range(_("The aortic gradient"), evidence->aortic_gradient_mmhg, 0, 120, " mmHg", error);
}

gboolean dia_evidence_check_ranges(const DiaEvidence *evidence, GError **error)
{
    for (int i = 0; i < DIA_FREE_COUNT; i++)
        if (!isnan(evidence->locked[i]) &&
            !dia_parameters_check(&dia_material_parameters[i], &evidence->locked[i], 1, error))
            return FALSE;
    if (!check_range(_("The end-diastolic pressure"), evidence->edp_mmhg, 0, MOST_MMHG, " mmHg", error) ||
        !check_range("E/e′", evidence->e_over_e_prime, 1, 60, "", error) ||
        !check_range(_("The SD of pressure"), evidence->pressure_sd_mmhg, 0, 20, " mmHg", error) ||
        !check_range(_("The outside pressure"), evidence->outside_mmhg, -20, MOST_MMHG, " mmHg", error) ||
        !check_range(_("The SD of volume"), evidence->volume_sd_ml, 0, 100, " mL", error) ||
        !check_range(_("The end-diastolic volume"), evidence->edv_ml, 0.001, MOST_ML, " mL", error) ||
        !check_points(evidence, error) || !check_beat(evidence, error))
        return FALSE;
    return !(dia_evidence_transmural_mmhg(evidence) < 0) ||
           dia_fail(
               error, DIA_ERROR_INPUT,
               _("The outside pressure, %g mmHg, is above the end-diastolic pressure, %g mmHg, so nothing "
                 "would fill the ventricle."),
               evidence->outside_mmhg, dia_evidence_edp_mmhg(evidence));
}

gboolean dia_evidence_check(const DiaEvidence *evidence, GError **error)
{
    if (isnan(dia_evidence_edp_mmhg(evidence)))
        return dia_fail(
            error, DIA_ERROR_USAGE,
            _("Give a cuff pressure, the end-diastolic pressure or E/e′: an image alone has no pressures."));
    return dia_evidence_check_ranges(evidence, error);
}

gboolean dia_point_parse(const char *text, DiaPoint *point, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "@", 2);
    if (g_strv_length(parts) != 2 || !dia_number_parse(parts[0], &point->volume_ml) ||
        !dia_number_parse(parts[1], &point->pressure_mmhg))
        return dia_fail(error, DIA_ERROR_USAGE,
                        _("A point is a volume in mL at a pressure in mmHg, such as 110@4.5, not “%s”."),
                        text);
    return check_point(*point, error);
}

gboolean dia_cuff_parse(const char *text, DiaCuff *cuff, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    if (g_strv_length(parts) != 2 || !dia_number_parse(g_strstrip(parts[0]), &cuff->systolic_mmhg) ||
        !dia_number_parse(g_strstrip(parts[1]), &cuff->diastolic_mmhg))
        return dia_fail(error, DIA_ERROR_USAGE,
                        _("A cuff pressure is systolic over diastolic in mmHg, such as 120/80, not “%s”."),
                        text);
    return check_cuff(*cuff, error);
}

gboolean dia_e_prime_site_parse(const char *text, DiaEPrimeSite *site, GError **error)
{
    static const char *const other_names[DIA_E_PRIME_SITES] = {"lat", "medial", "average"};
    for (DiaEPrimeSite each = 0; each < DIA_E_PRIME_SITES; each++)
        if (g_ascii_strcasecmp(text, dia_e_prime_site_names[each]) == 0 ||
            g_ascii_strcasecmp(text, other_names[each]) == 0) {
            *site = each;
            return TRUE;
        }
    return dia_fail(error, DIA_ERROR_USAGE, _("The site of e′ is lateral, septal or mean, not “%s”."), text);
}

gboolean dia_evidence_add_point(DiaEvidence *evidence, DiaPoint point, GError **error)
{
    if (evidence->point_count == DIA_MAX_TYPED_POINTS)
        return dia_fail(error, DIA_ERROR_LIMIT, _("At most %d points can be typed: give more in a CSV file."),
                        DIA_MAX_TYPED_POINTS);
    evidence->points[evidence->point_count++] = point;
    return TRUE;
}

G_GNUC_PRINTF(2, 3) static void add_sentence(GString *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append(text, text->len ? " " : "");
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
}

static void describe_beat(GString *text, const DiaEvidence *evidence)
{
    if (!dia_evidence_has_cuff(evidence))
        return;
    add_sentence(text, _("Cuff pressure %.0f/%.0f mmHg."), evidence->cuff.systolic_mmhg,
                 evidence->cuff.diastolic_mmhg);
    if (!isnan(evidence->heart_rate_bpm))
        add_sentence(text, _("Heart rate %.0f a minute."), evidence->heart_rate_bpm);
    if (!isnan(evidence->esv_ml))
        add_sentence(text, _("End-systolic volume %.3g mL."), evidence->esv_ml);
    if (!isnan(evidence->aortic_gradient_mmhg))
        add_sentence(text, _("Mean aortic gradient %.0f mmHg."), evidence->aortic_gradient_mmhg);
}

char *dia_evidence_describe(const DiaEvidence *evidence)
{
    static const char *const ratios[DIA_E_PRIME_SITES] = {N_("a lateral E/e′"), N_("a septal E/e′"),
                                                          N_("a mean E/e′")};
    GString *text = g_string_new(NULL);
    describe_beat(text, evidence);
    double edp = dia_evidence_edp_mmhg(evidence), sd = dia_evidence_edp_sd_mmhg(evidence);
    if (isnan(edp))
        add_sentence(text, _("No pressure is given."));
    else if (!dia_evidence_has_edp(evidence))
        add_sentence(text, _("End-diastolic pressure is not known."));
    else if (dia_evidence_uses_echo(evidence))
        add_sentence(text, _("End-diastolic pressure %.3g ± %g mmHg, from %s of %.3g."), edp, sd,
                     _(ratios[evidence->e_prime_site]), evidence->e_over_e_prime);
    else if (isnan(evidence->edp_mmhg))
        add_sentence(text, _("End-diastolic pressure %.3g ± %g mmHg, from the recording."), edp, sd);
    else if (dia_evidence_transmural_mmhg(evidence) == 0)
        add_sentence(text, _("The ventricle is taken as unloaded."));
    else
        add_sentence(text, _("End-diastolic pressure %.3g ± %g mmHg."), edp, sd);
    if (isnan(evidence->outside_mmhg) && edp > 0)
        add_sentence(text, _("The pressure outside the ventricle is not known; it is usually about a third "
                             "of that inside."));
    else if (given_or(evidence->outside_mmhg, 0) != 0)
        add_sentence(text, _("An outside pressure of %.3g mmHg is subtracted."), evidence->outside_mmhg);
    if (!isnan(evidence->edv_ml))
        add_sentence(text, _("The end-diastolic volume is set to %.4g mL."), evidence->edv_ml);
    if (!isnan(evidence->diastasis.volume_ml + evidence->diastasis.pressure_mmhg))
        add_sentence(text, _("Diastasis is %.4g mL at %.3g mmHg."), evidence->diastasis.volume_ml,
                     evidence->diastasis.pressure_mmhg);
    if (evidence->point_count)
        add_sentence(text, _("Typed points: %d."), evidence->point_count);
    if (evidence->trace.count) {
        g_autofree char *trace = dia_trace_describe(&evidence->trace);
        add_sentence(text, "%s", trace);
        if (!dia_trace_has_volumes(&evidence->trace))
            add_sentence(
                text, "%s",
                evidence->cine_count
                    ? _("It is paired with the cine’s volumes by the R wave.")
                    : _("It tells of stiffness only with a column of volumes, or with a whole cine."));
        else if (evidence->calibrate)
            add_sentence(text, _("Its volumes are calibrated to the image."));
    }
    for (int i = 0; i < DIA_FREE_COUNT; i++)
        if (!isnan(evidence->locked[i]))
            add_sentence(text, _("The parameter %s is locked at %.3g."), dia_material_parameters[i].symbol,
                         evidence->locked[i]);
    return g_string_free(text, FALSE);
}
