/* A fit as a case file keeps it, so that the case shows the same wall in every later version. */
#pragma once

#include "fit/fit.h"

/* dia_fit_to_json(), with what else it takes to put the walls back. */
json_t *dia_saved_fit_to_json(const DiaFit *fit);

/* The saved walls, volumes and scores on this image. NULL if they are damaged, or do not belong to it. */
DiaFit *dia_saved_fit_from_json(const json_t *json, const DiaImage *image, const DiaFitSettings *settings);
