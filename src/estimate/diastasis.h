/* A point of the filling curve from an earlier frame. */
#pragma once

#include "estimate/evidence.h"
#include "fit/settings.h"

/* "FILE@PRESSURE", or "FILE:K@PRESSURE" for frame K of several, from 0. The volume is that map's cavity, by
 * the labels that the user chose for the heart. */
gboolean dia_diastasis_read(const char *text, const DiaLabelChoice *labels, DiaPoint *point, GError **error);

/* The FILE of that text; NULL for NULL. */
char *dia_diastasis_path(const char *text);
