#include "estimate/unknowns.h"

#include "mechanics/tissue.h"

/* clang-format off */
#define NORMAL(mean, sd) {(mean), (sd), 0, -INFINITY}
#define LOG_NORMAL(median, log_sd) {(median), (median) * (log_sd), (log_sd), 0}
#define EXACT(value) NORMAL(value, 0)
/* clang-format on */

/* What depends on the heart or the evidence is exact here, and is set by problem.c or by its observation. */
static const struct {
    DiaRole role;
    DiaMarginal prior;
} table[DIA_UNKNOWN_COUNT] = {
    [DIA_UNKNOWN_EDP] = {DIA_ROLE_STATED, EXACT(0)},
    [DIA_UNKNOWN_THICKNESS] = {DIA_ROLE_DISCREPANCY, EXACT(0)},
    [DIA_UNKNOWN_EDV] = {DIA_ROLE_STATED, EXACT(0)},
    [DIA_UNKNOWN_CURVE_GAIN] = {DIA_ROLE_DISCREPANCY, EXACT(1)},
    [DIA_UNKNOWN_CURVE_BEND] = {DIA_ROLE_DISCREPANCY, EXACT(0)},
    [DIA_UNKNOWN_CURVE_TOE] = {DIA_ROLE_DISCREPANCY, EXACT(0)},
    [DIA_UNKNOWN_OUTSIDE] = {DIA_ROLE_STATED, EXACT(0)},
    [DIA_UNKNOWN_OUTSIDE_FOLLOWING] = {DIA_ROLE_FITTED, EXACT(0)},
    [DIA_UNKNOWN_CATHETER_ZERO] = {DIA_ROLE_FITTED, EXACT(0)},
    [DIA_UNKNOWN_CATHETER_OFFSET] = {DIA_ROLE_FITTED, EXACT(0)},
    [DIA_UNKNOWN_CATHETER_GAIN] = {DIA_ROLE_FITTED, EXACT(1)},
    [DIA_UNKNOWN_STRESS_GAIN] = {DIA_ROLE_DISCREPANCY, EXACT(1)},

    /* The discrepancies are those of fibres that are off by 10° at each surface: see the benchmark
       loop_coverage. */
    [DIA_UNKNOWN_TENSION] = {DIA_ROLE_FITTED, LOG_NORMAL(70, 0.6)},
    [DIA_UNKNOWN_LENGTH_SLOPE] = {DIA_ROLE_DISCREPANCY, LOG_NORMAL(DIA_LENGTH_DEPENDENCE, 0.2)},
    [DIA_UNKNOWN_ACTIVE_GAIN] = {DIA_ROLE_DISCREPANCY, LOG_NORMAL(1, 0.06)},
    [DIA_UNKNOWN_SLACK] = {DIA_ROLE_DISCREPANCY, NORMAL(0, 0.008)},
    [DIA_UNKNOWN_LENGTHENING] = {DIA_ROLE_DISCREPANCY, NORMAL(0, 0.031)},
    [DIA_UNKNOWN_SYSTOLIC_STRESS_GAIN] = {DIA_ROLE_DISCREPANCY, LOG_NORMAL(1, 0.12)},
    [DIA_UNKNOWN_TRABECULAE] = {DIA_ROLE_FITTED, EXACT(0)},
    [DIA_UNKNOWN_RESISTANCE] = {DIA_ROLE_FITTED, EXACT(1)},
    [DIA_UNKNOWN_COMPLIANCE] = {DIA_ROLE_FITTED, EXACT(1)},
    [DIA_UNKNOWN_IMPEDANCE_TIME] = {DIA_ROLE_FITTED, EXACT(0)},
    [DIA_UNKNOWN_ARTERIAL_START] = {DIA_ROLE_FITTED, EXACT(0)},
    [DIA_UNKNOWN_LUNG_VEINS_START] = {DIA_ROLE_FITTED, EXACT(0)},
    [DIA_UNKNOWN_AORTIC_AREA] = {DIA_ROLE_FITTED, EXACT(1)},
    [DIA_UNKNOWN_SYSTOLE] = {DIA_ROLE_FITTED, LOG_NORMAL(1, 0.12)},
    [DIA_UNKNOWN_TAU] = {DIA_ROLE_FITTED, LOG_NORMAL(1.1, 0.3)},
    [DIA_UNKNOWN_MITRAL_AREA] = {DIA_ROLE_FITTED, LOG_NORMAL(1, 0.25)},
    [DIA_UNKNOWN_ATRIAL_CONTRACTION] = {DIA_ROLE_FITTED, LOG_NORMAL(1, 0.6)},
    [DIA_UNKNOWN_ATRIAL_STIFFNESS] = {DIA_ROLE_FITTED, LOG_NORMAL(1, 0.4)},
    [DIA_UNKNOWN_ATRIAL_LEAD] = {DIA_ROLE_FITTED, LOG_NORMAL(1, 0.15)},
    [DIA_UNKNOWN_FRAME_LAG] = {DIA_ROLE_FITTED, NORMAL(0, 0.04)},
};

DiaMarginal dia_normal(double mean, double sd)
{
    return (DiaMarginal)NORMAL(mean, sd);
}

DiaMarginal dia_log_normal(double median, double log_sd)
{
    return (DiaMarginal)LOG_NORMAL(median, log_sd);
}

DiaPrior dia_prior(const double *locked)
{
    DiaPrior prior = {.material = dia_material_prior(locked)};
    for (int i = DIA_FREE_COUNT; i < DIA_UNKNOWN_COUNT; i++)
        prior.of[i] = i < DIA_UNKNOWN_TENSION ? table[i].prior : dia_normal(table[i].prior.median, 0);
    return prior;
}

void dia_prior_add_beat(DiaPrior *prior)
{
    for (int i = DIA_UNKNOWN_TENSION; i < DIA_UNKNOWN_COUNT; i++)
        prior->of[i] = table[i].prior;
}

void dia_prior_map(const DiaPrior *prior, const double *scores, double *values, DiaPriorSlopes *slopes)
{
    dia_material_prior_map(&prior->material, scores, values, slopes->material);
    for (int i = DIA_FREE_COUNT; i < DIA_UNKNOWN_COUNT; i++) {
        const DiaMarginal *own = &prior->of[i];
        double bent = own->skew * scores[i] == 0 ? scores[i] : (exp(own->skew * scores[i]) - 1) / own->skew;
        double value = own->median + own->sd * bent;
        values[i] = MAX(value, own->least);
        slopes->of[i] = value > own->least ? own->sd * (1 + own->skew * bent) : 0;
    }
}

DiaUnknowns dia_unknowns_in_role(DiaRole role)
{
    DiaUnknowns set = 0;
    for (int i = 0; i < DIA_UNKNOWN_COUNT; i++)
        set |= (DiaUnknowns)(table[i].role == role) << i;
    return set;
}

DiaUnknowns dia_prior_uncertain(const DiaPrior *prior)
{
    DiaUnknowns set = 0;
    for (int i = 0; i < DIA_UNKNOWN_COUNT; i++)
        if (i < DIA_FREE_COUNT ? isnan(prior->material.locked_log[i]) : prior->of[i].sd > 0)
            set |= (DiaUnknowns)1 << i;
    return set;
}
