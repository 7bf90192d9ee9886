#include "hearts.h"

DiaWindow *dia_test_window_with_heart(const char *pressure)
{
    DiaWindow *window = dia_test_window();
    dia_test_open(window, dia_test_write_heart("heart.nii", 0));
    if (pressure) {
        dia_test_step(window, "loop");
        dia_test_type(window, "edp", pressure);
        dia_test_finish(window);
    }
    return window;
}
