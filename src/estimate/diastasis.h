/* A point of the filling curve from an earlier frame. */
#pragma once

#include "estimate/evidence.h"

/* "FILE@PRESSURE", or "FILE:K@PRESSURE" for frame K of several, from 0. The volume is that map's cavity. */
gboolean dia_diastasis_read(const char *text, DiaPoint *point, GError **error);

/* The FILE of that text; NULL for NULL. */
char *dia_diastasis_path(const char *text);
