/* What is drawn over a slice's picture: contours, handles, words and the user's tools. */
#include "base/i18n.h"
#include "plot/scale.h"
#include "plot/slice-private.h"

#define SMALL 0.84
#define LEAST_EMS_FOR_SIDES 13 /* across the view; or the sides' names would cover the heart */

static const DiaColour tool_colour = DIA_RGB(0xffa348); /* seen on blood and on muscle */

/* With a dark edge, so that it shows on bright blood too. */
static void stroke_outlined(cairo_t *cr, const DiaTheme *theme, DiaColour colour, double width)
{
    dia_colour_use(cr, dia_colour_faded(dia_slice_backdrop, 0.5));
    cairo_set_line_width(cr, (width + 1.2) * dia_theme_unit(theme));
    cairo_stroke_preserve(cr);
    dia_colour_use(cr, colour);
    cairo_set_line_width(cr, width * dia_theme_unit(theme));
    cairo_stroke(cr);
}

static void trace_circle(const DiaSlicePen *pen, DiaSlicePlace place, double radius)
{
    cairo_new_sub_path(pen->cr);
    cairo_arc(pen->cr, pen->x + pen->per_mm * place.x, pen->y - pen->per_mm * place.y, radius, 0, 2 * G_PI);
}

void dia_slice_stroke_contour(cairo_t *cr, const DiaTheme *theme, gboolean alone)
{
    if (alone) {
        stroke_outlined(cr, theme, dia_slice_contour_colour, 1.3);
        return;
    }
    double unit = dia_theme_unit(theme);
    dia_colour_use(cr, dia_slice_contour_colour);
    cairo_set_line_width(cr, 1.1 * unit);
    cairo_set_dash(cr, (double[]){5 * unit, 3 * unit}, 2, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

void dia_slice_draw_outlines(const DiaSlicePen *pen, const DiaSliceOutlines *outlines)
{
    double unit = dia_theme_unit(pen->theme);
    cairo_set_line_width(pen->cr, 1.2 * unit);
    for (DiaOutlineKind kind = 0; kind < DIA_OUTLINE_COUNT; kind++) {
        DiaSlicePlace last = {NAN, NAN};
        for (guint i = 0; i < outlines->places[kind]->len; i++) {
            DiaSlicePlace place = g_array_index(outlines->places[kind], DiaSlicePlace, i);
            if (hypot(place.x - last.x, place.y - last.y) * pen->per_mm < 2.5 * unit)
                continue; /* it would cost time and not show */
            last = place;
            if (outlines->dotted) {
                trace_circle(pen, place, 1.7 * unit);
            } else if (isnan(place.x)) {
                cairo_close_path(pen->cr);
                cairo_new_sub_path(pen->cr);
            } else {
                dia_pen_line_to(pen, place);
            }
        }
        dia_colour_use(pen->cr, dia_outline_colours[kind]);
        if (outlines->dotted)
            cairo_fill(pen->cr);
        else
            cairo_stroke(pen->cr);
    }
}

/* Where another slice crosses this one, as a stub at each end. */
static void draw_crossing(const DiaSlicePen *pen, const DiaSlicePlane *own, const DiaSlice *other)
{
    DiaSlicePlane plane = dia_slice_plane(other);
    DiaVec3 normal = dia_vec3_cross(plane.right, plane.up);
    double a = dia_vec3_dot(normal, own->right), b = dia_vec3_dot(normal, own->up), length = hypot(a, b);
    double away = dia_vec3_dot(normal, dia_vec3_sub(plane.centre_mm, own->centre_mm)) / length;
    for (int end = -1; end <= 1; end += 2) {
        cairo_new_sub_path(pen->cr);
        for (int i = 0; i < 2; i++) {
            double along = end * (0.66 + 0.12 * i) * own->half_mm;
            dia_pen_line_to(
                pen, (DiaSlicePlace){(away * a - along * b) / length, (away * b + along * a) / length});
        }
    }
    stroke_outlined(pen->cr, pen->theme, dia_colour_faded(pen->theme->text, 0.85), 1);
}

void dia_slice_draw_crossings(const DiaSlicePen *pen, const DiaSlice *slice, const DiaSlicePlane *plane)
{
    for (DiaSlice other = *slice; (other.kind = (other.kind + 1) % DIA_SLICE_COUNT) != slice->kind;)
        if (other.kind == DIA_SLICE_SHORT_AXIS || (slice->kind == DIA_SLICE_SHORT_AXIS && other.turn_rad))
            draw_crossing(pen, plane, &other);
}

void dia_slice_draw_handle(const DiaSlicePen *pen, const DiaSlicePlane *plane, DiaHandle handle,
                           DiaSlicePlace place)
{
    double unit = dia_theme_unit(pen->theme), reach_mm = 0.7 * plane->half_mm;
    if (handle == DIA_HANDLE_BASE || handle == DIA_HANDLE_SEPTUM) {
        gboolean base = handle == DIA_HANDLE_BASE;
        dia_pen_line_to(pen, base ? (DiaSlicePlace){-reach_mm, place.y} : (DiaSlicePlace){0, 0});
        dia_pen_line_to(pen, (DiaSlicePlace){base ? reach_mm : place.x, place.y});
        cairo_set_dash(pen->cr, (double[]){3 * unit}, 1, 0);
        stroke_outlined(pen->cr, pen->theme, pen->theme->text, 1);
        cairo_set_dash(pen->cr, NULL, 0, 0);
    }
    trace_circle(pen, place, 4.5 * unit);
    dia_colour_use(pen->cr, dia_theme_light.series[0]);
    cairo_fill_preserve(pen->cr);
    stroke_outlined(pen->cr, pen->theme, pen->theme->text, 1.6);
}

/* At most a fifth of the view. */
static void draw_scale(const DiaSlicePen *pen, double left, double bottom)
{
    double bar_mm = dia_round_below(fmin(pen->width, pen->height) / 5 / pen->per_mm),
           em = pen->theme->font_size;
    g_autofree char *length = g_strdup_printf("%g mm", bar_mm);
    dia_text_draw(pen->cr, pen->theme, &(DiaTextStyle){.scale = SMALL, .align_y = 1, .halo = TRUE}, left,
                  bottom - 0.3 * em, length);
    cairo_move_to(pen->cr, left, bottom - 0.15 * em);
    cairo_rel_line_to(pen->cr, bar_mm * pen->per_mm, 0);
    stroke_outlined(pen->cr, pen->theme, pen->theme->text, 1.5);
}

void dia_slice_draw_words(const DiaSlicePen *pen, const DiaSlice *slice, const char *title)
{
    const DiaTheme *theme = pen->theme;
    double margin = 0.35 * theme->font_size, right = pen->width - margin, bottom = pen->height - margin;
    DiaTextStyle style = {.scale = SMALL, .max_width = right - margin, .max_lines = 1, .halo = TRUE};
    dia_text_draw(pen->cr, theme, &style, margin + 1, margin, title);
    if (slice->bare)
        return;
    double title_end = margin + dia_text_measure(theme, &style, title).width;
    draw_scale(pen, margin + 1, bottom);

    DiaOrientation orientation = dia_fit_orientation(dia_slice_anchor(slice));
    gboolean sideways = slice->kind != DIA_SLICE_TWO_CHAMBER,
             turned = slice->kind != DIA_SLICE_SHORT_AXIS && slice->turn_rad;
    if (turned || fmin(pen->width, pen->height) < LEAST_EMS_FOR_SIDES * theme->font_size ||
        !(sideways ? !isnan(orientation.septum_rad) : orientation.anterior != DIA_ANTERIOR_UNKNOWN))
        return;
    style = (DiaTextStyle){.scale = SMALL, .align_x = 0.5, .upward = TRUE, .halo = TRUE};
    dia_text_draw(pen->cr, theme, &style, margin - 1, pen->height / 2,
                  sideways ? _("Septal") : _("Inferior"));
    style.align_y = 1;
    dia_text_draw(pen->cr, theme, &style, right + 1, pen->height / 2,
                  sideways ? _("Lateral") : _("Anterior"));
    if (slice->kind != DIA_SLICE_SHORT_AXIS || !orientation.anterior)
        return;
    style = (DiaTextStyle){.scale = SMALL, .align_x = 0.5, .align_y = 1, .halo = TRUE};
    dia_text_draw(pen->cr, theme, &style, pen->width / 2, bottom + 1, _("Inferior"));
    style.align_y = 0;
    if (title_end + 3 * theme->font_size < pen->width / 2)
        dia_text_draw(pen->cr, theme, &style, pen->width / 2, margin, _("Anterior"));
}

static void draw_ruler(const DiaSlicePen *pen, const DiaSlicePlace ends[2])
{
    double unit = dia_theme_unit(pen->theme), length_mm = hypot(ends[1].x - ends[0].x, ends[1].y - ends[0].y);
    dia_pen_line_to(pen, ends[0]);
    dia_pen_line_to(pen, ends[1]);
    trace_circle(pen, ends[0], 1.5 * unit);
    trace_circle(pen, ends[1], 1.5 * unit);
    stroke_outlined(pen->cr, pen->theme, tool_colour, 1.5);

    g_autofree char *length = g_strdup_printf("%.1f mm", length_mm);
    gboolean leftward = ends[1].x < ends[0].x;
    gboolean upward = ends[1].y > ends[0].y;
    DiaTextStyle style = {.bold = TRUE, .halo = TRUE};
    DiaSize size = dia_text_measure(pen->theme, &style, length);
    double x = pen->x + pen->per_mm * ends[1].x + (leftward ? -size.width - 5 * unit : 5 * unit);
    double y = pen->y - pen->per_mm * ends[1].y + (upward ? -size.height - 3 * unit : 3 * unit);
    dia_text_draw(pen->cr, pen->theme, &style, fmax(fmin(x, pen->width - size.width), 0),
                  fmax(fmin(y, pen->height - size.height), 0), length);
}

void dia_slice_draw_tools(const DiaSlicePen *pen, const DiaSliceLook *look)
{
    if (look->measured)
        draw_ruler(pen, look->ruler);
    if (look->cursor_mm > 0) {
        trace_circle(pen, look->cursor, look->cursor_mm * pen->per_mm);
        stroke_outlined(pen->cr, pen->theme, tool_colour, 1.2);
    }
}
