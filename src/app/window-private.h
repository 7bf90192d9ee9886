/* Shared by window.c, which lays out and closes the window, and window-open.c, which opens things in it. */
#pragma once

#include "app/outputs.h"
#include "app/recovery.h"
#include "app/widgets/lazy-bin.h"
#include "app/widgets/notice.h"
#include "app/widgets/progress-row.h"
#include "app/window.h"

struct _DiaWindow {
    AdwApplicationWindow parent;
    AdwSplitButton *open_button;
    GtkWidget *header_bar, *history_buttons, *file_buttons;
    AdwViewStack *pages;
    AdwViewStackPage *cohort_page;
    GtkStack *patient_stack;
    AdwBin *patient_bin;
    DiaLazyBin *cohort_bin, *lab_bin, *learn_bin, *beat_bin;
    DiaNotice *notice;
    DiaProgressRow *opening;
    DiaOutputs *outputs;

    DiaDocument *document;
    gboolean has_heart;
    DiaRecovery *recovery;
    DiaWorker *opener;
};

void dia_window_add_open_actions(DiaWindow *self);

void dia_window_show_error(DiaWindow *self, const char *sentence);
