/* How far what is measured on a synthetic heart's thick, shifted slices is from its own wall. */
#pragma once

#include "function/function.h"
#include "synthetic/synthetic.h"

/* End-diastole and end-systole, as two frames. */
DiaImage *dia_synthetic_pair(const DiaSynthetic *heart);

typedef struct {
    double thickness_mm, es_thickness_mm; /* in the worst of the 16 segments about the cavity */
    double circumferential, longitudinal;
} DiaFunctionMiss;

DiaFunctionMiss dia_function_miss(const DiaSynthetic *heart);
