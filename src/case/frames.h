/* A case's frames: adding maps to it, and the evidence that they give. */
#pragma once

#include "case/case.h"

/* Each of these replaces *heart with an edited case, or leaves it and names the file in the error. */

/* In place of any end-systolic map that was added before. */
gboolean dia_case_add_es(DiaCase **heart, const char *path, GError **error);

/* "FILE@PRESSURE"; "FILE:K@PRESSURE" for frame K of several, from 0; or "diastasis@PRESSURE" for the frame
 * that is found in the heart's own cine. */
gboolean dia_case_add_early(DiaCase **heart, const char *text, GError **error);

/* One frame of a map that has been read. The pressure may be NaN for now. */
gboolean dia_case_add_early_map(DiaCase **heart, const DiaImage *map, int frame, double pressure_mmhg,
                                const char *name, GError **error);

/* Takes off all early frames, with the maps that were added for them and any volume that was typed. */
void dia_case_clear_early(DiaCase **heart);

/* The FILE of dia_case_add_early()'s text; NULL for NULL. */
char *dia_early_path(const char *text);

/* Of inputs.frames.early[index]; NaN until DIA_STAGE_FUNCTION has run, or if that frame is unusable. */
double dia_case_early_ml(const DiaCase *heart, int index);

/* Whether its volume, or else its name, shows that it is no frame of passive filling. */
gboolean dia_case_early_is_end_systolic(const DiaCase *heart, int index);

/* The first is its diastasis, and any other a point of filling. */
gboolean dia_evidence_add_early(DiaEvidence *evidence, DiaPoint point, GError **error);

/* What was measured: the typed evidence, with a point for each of the other early frames. */
DiaEvidence dia_case_measured_evidence(const DiaCase *heart);

/* What is estimated from: that, with the dragged points laid over it. */
DiaEvidence dia_case_evidence(const DiaCase *heart);

/* Refuses an early frame that has a pressure, but no volume below the end-diastolic one. */
gboolean dia_case_check_early(const DiaCase *heart, GError **error);
