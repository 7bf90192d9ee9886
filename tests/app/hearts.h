/* The window that the tests of the Patient page start from. */
#pragma once

#include "patient.h"
#include "support/hearts.h"

/* A window with a synthetic heart open, and this pressure typed unless it is NULL. */
DiaWindow *dia_test_window_with_heart(const char *pressure);
