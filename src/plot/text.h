/* Plain text on cairo, through Pango. It is never read as markup. */
#pragma once

#include "plot/theme.h"

#include <cairo.h>

typedef struct {
    double scale;            /* of the theme's font size; 0 is 1 */
    double align_x, align_y; /* which point of the text is at (x, y): 0 left or top, 1 right or bottom */
    double max_width;        /* 0 for no limit */
    int max_lines; /* beyond which it ends in an ellipsis, and newlines are spaces; 0 for no limit */
    gboolean bold;
    gboolean upward;  /* turned to read from the bottom up */
    gboolean halo;    /* on a veil of the background's colour, to stand over marks or images */
    DiaColour colour; /* all zero for the theme's text */
} DiaTextStyle;

typedef struct {
    double width, height;
} DiaSize;

DiaSize dia_text_measure(const DiaTheme *theme, const DiaTextStyle *style, const char *text);
DiaSize dia_text_draw(cairo_t *cr, const DiaTheme *theme, const DiaTextStyle *style, double x, double y,
                      const char *text);

#define DIA_NUMBER_TEXT_SIZE 32

/* For people: this many significant digits, the locale's decimal mark and a true minus sign. Returns `text`.
 */
const char *dia_text_of_number(char text[DIA_NUMBER_TEXT_SIZE], double value, int digits);

/* "Volume (mL)", or the label alone if the unit is NULL or empty. */
char *dia_text_with_unit(const char *label, const char *unit);
