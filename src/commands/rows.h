/* A case's rows in the readable summary. */
#pragma once

#include "case/results.h"
#include "commands/call.h"

/* Under the title, which may be NULL. A group without rows says nothing, and is FALSE. */
gboolean dia_call_say_rows(DiaCall *call, const DiaCase *heart, DiaGroup group, const char *title);

/* All that the frames measure, under headings, after what stands outside its normal range. */
void dia_call_say_function(DiaCall *call, const DiaCase *heart);
