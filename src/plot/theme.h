/* The colours and type of every figure. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct {
    double red, green, blue, alpha;
} DiaColour;

#define DIA_RGB(hex)                                                                                         \
    {                                                                                                        \
        ((hex) >> 16) / 255.0, ((hex) >> 8 & 255) / 255.0, ((hex)&255) / 255.0, 1                            \
    }

#define DIA_SERIES_COUNT 7

typedef struct {
    DiaColour background, text, muted, warning, grid;
    DiaColour series[DIA_SERIES_COUNT];
    const char *font_family;
    double font_size; /* in cairo's units; lines, markers and margins grow with it */
} DiaTheme;

/* Copy one to change its type. Files and reports use the light one. */
extern const DiaTheme dia_theme_light, dia_theme_dark;

static inline DiaColour dia_colour_faded(DiaColour colour, double opacity)
{
    colour.alpha *= opacity;
    return colour;
}

static inline DiaColour dia_colour_between(DiaColour from, DiaColour to, double share)
{
    return (DiaColour){from.red + share * (to.red - from.red), from.green + share * (to.green - from.green),
                       from.blue + share * (to.blue - from.blue),
                       from.alpha + share * (to.alpha - from.alpha)};
}

static inline void dia_colour_use(cairo_t *cr, DiaColour colour)
{
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha);
}

/* The length that is one pixel at the usual size of type. */
static inline double dia_theme_unit(const DiaTheme *theme)
{
    return theme->font_size / 12;
}
