/* Without the network: an emulator from some tens of solves, placed where the posterior lies. */
#pragma once

#include "estimate/refine.h"

gboolean dia_refine_alone(const DiaProblem *problem, DiaRefined *refined, DiaProgress *progress,
                          GError **error);
