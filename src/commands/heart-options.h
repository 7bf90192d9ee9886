/* HEART: a patient's folder or one of their files, a saved case, --shape or --example, with the options of
 * `fit`. */
#pragma once

#include "case/case.h"
#include "commands/evidence-options.h"
#include "commands/fit-options.h"

typedef enum {
    DIA_NEED_ANATOMY,  /* see dia_case_wall() */
    DIA_NEED_FUNCTION, /* requires a segmentation */
    DIA_NEED_ESTIMATE, /* requires a pressure */
    DIA_NEED_FILLING,  /* so does this, but not of a shape alone */
    DIA_NEED_REPORT,   /* all that the inputs give */
} DiaNeed;

extern const DiaOption dia_anatomy_options[], dia_patient_options[], dia_filling_options[];

/* For a command's `options`. */
#define DIA_ANATOMY_OPTIONS dia_anatomy_options, dia_fit_options
#define DIA_FILLING_OPTIONS                                                                                  \
    DIA_ANATOMY_OPTIONS, dia_evidence_options, dia_patient_options, dia_filling_options

/* Opens the heart, lays the options over it, runs it as far as is needed, passes on all its warnings, and
 * saves it if that was asked for. */
DiaCase *dia_call_heart(DiaCall *call, DiaNeed need, GError **error);

/* dia_output_check() against every file that the heart is read from. Only a case may replace itself. */
gboolean dia_call_check_heart_output(const DiaCall *call, const char *out, GError **error);

/* The result of a command that has written this file from this case. */
void dia_call_say_written(DiaCall *call, const DiaCase *heart, const char *path);
