/* A case in other programs' formats, chosen by the suffix. docs/cases.md describes each. */
#pragma once

#include "case/case.h"

typedef struct {
    const char *suffix;
    const char *label; /* to be translated */
} DiaExportFormat;

/* NULL past the last. The case file is among them. */
const DiaExportFormat *dia_export_format(int index);

/* ".vtu, .pvd, …" */
char *dia_export_suffixes(void);

/* DIA_ERROR_USAGE, with the list of suffixes, unless the path has one. */
gboolean dia_export_check_path(const char *path, GError **error);

/* Runs what the case still lacks, then writes it. Walls and loads are at this pressure or, for NaN, at the
 * end-diastolic one; for an unloaded shape that is 8 mmHg. */
gboolean dia_case_export(const DiaCase *heart, double pressure_mmhg, const char *path, DiaProgress *progress,
                         GError **error);
