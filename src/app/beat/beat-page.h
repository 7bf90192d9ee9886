/* The Beat page: what-ifs on a healthy heart, or on the one that is open. */
#pragma once

#include "case/case.h"

#include <adwaita.h>

#define DIA_TYPE_BEAT_PAGE (dia_beat_page_get_type())
G_DECLARE_FINAL_TYPE(DiaBeatPage, dia_beat_page, DIA, BEAT_PAGE, AdwBin)

/* The window's heart. The page turns to a heart when it is first offered one. */
void dia_beat_page_offer(DiaBeatPage *self, const DiaCase *heart);
