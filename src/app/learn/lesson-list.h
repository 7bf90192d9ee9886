/* A drop-down list of lessons. A bundled lesson's path is its name. */
#pragma once

#include "study/lesson.h"

#include <gtk/gtk.h>

/* Fills it with the bundled ones. */
void dia_lesson_list_init(GtkDropDown *list);

/* Takes the lesson, which replaces any of the same path, and returns its position. */
guint dia_lesson_list_add(GtkDropDown *list, const char *path, DiaLesson *lesson);

/* NULL if there is none at this position. */
const DiaLesson *dia_lesson_list_get(GtkDropDown *list, guint position);
