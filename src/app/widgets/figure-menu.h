/* The small button in the corner of a plot view, whose menu saves its figure. */
#pragma once

#include "app/widgets/file-dialog.h"
#include "plot/figure.h"

/* Its items activate "figure.save", with a suffix without its dot. */
GtkWidget *dia_figure_menu_new(void);

/* Asks where to save, and proposes the title, which may be NULL. */
void dia_figure_menu_ask(GtkWidget *view, const char *title, const char *suffix, DiaFileChosen chosen);

/* Off the main loop. The figure may be NULL, which is then said. */
void dia_figure_menu_write(GtkWidget *view, const DiaFigure *figure, const char *path);
