/* A lesson, as read from its file; docs/lessons.md has the format. Counted, and never changed once read.
 * Its text is plain, and already in the user's language. */
#pragma once

#include "study/knobs.h"

#define DIA_MAX_STEPS 20
#define DIA_MAX_LISTED 9     /* of sliders, choices and the like in one step */
#define DIA_MAX_STEP_PLOTS 3 /* of a beat; a filling has room for one fewer */

/* A knob or a measure, between two values. */
typedef struct {
    int index;
    double low, high;
} DiaBounds;

typedef struct {
    char *title, *text, *question, *hint, *explanation; /* any may be NULL */
    DiaKnobs start;
    double max_mmhg; /* how far its curves go */

    int slider_count;
    DiaBounds sliders[DIA_MAX_LISTED];
    int measure_count, measures[DIA_MAX_LISTED]; /* the numbers on show; see dia_measure_info() */
    int plot_count, plots[DIA_MAX_STEP_PLOTS];   /* in dia_lesson_plots, or for a beat dia_beat_figures */
    int field;                                   /* a DiaField, or −1 */
    gboolean fibres;

    /* A question is answered by a choice, or by moving the sliders until each goal holds. */
    int choice_count, answer;
    char *choices[DIA_MAX_LISTED];
    int goal_count;
    DiaBounds goals[DIA_MAX_LISTED]; /* of measures */
    gboolean has_solution;
    DiaKnobs solution;

    /* Another heart, of which the student sees only the volumes at these pressures. */
    int measured_count;
    double measured_mmhg[DIA_MAX_LISTED];
    DiaKnobs hidden;

    /* The heart to compare with, whose title is NULL if it is the step's start. */
    DiaKnobs reference;
    char *reference_title;
    char *preset_title; /* of the presets that the start has, or NULL */
    gboolean beside;    /* both beat, side by side */
} DiaStep;

typedef struct {
    char *title, *text;
    DiaKnobs heart;    /* where each step starts, but for what it sets */
    char *heart_title; /* if not NULL, curves are compared with that heart's, and not with the step's start */
    gboolean beats;    /* its hearts beat in a circulation, rather than fill */
    gboolean has_network;
    DiaBounds trained; /* the knob that the network learns, and over what range */
    DiaBounds tried;   /* how far it is set beside the solver */
    int step_count;
    DiaStep steps[DIA_MAX_STEPS];
} DiaLesson;

/* Errors name the file, the section and the key. */
DiaLesson *dia_lesson_read(const char *path, GError **error);

/* Of the files in resources/lessons, sorted, without their suffix. The last is the presentation's presets. */
GStrv dia_lesson_names(void);

DiaLesson *dia_lesson_bundled(const char *name);

DiaLesson *dia_lesson_ref(const DiaLesson *lesson);
void dia_lesson_unref(DiaLesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaLesson, dia_lesson_unref)
