/* What a left ventricle can do. Anything else is an artefact or, if it lasts, a wrong unit or column. */
#pragma once

#include "recording/cycles.h"

/* Takes out, in place, the few readings that lie beyond any ventricle, as when a catheter is flushed, or lack
 * a time that their neighbours cannot give. Returns how many are left: all, if more than a few would go. */
int dia_drop_artefacts(DiaReading *readings, int count);

gboolean dia_check_levels(const DiaLevels *levels, GError **error);
gboolean dia_check_beats(const DiaTrace *trace, GError **error);
