#include "scene/bearings.h"

#include "base/i18n.h"
#include "plot/scale.h"

#define ARM_EMS 1.7
#define LONGEST_BAR_EMS 5.0
#define LEAST_HEIGHT_EMS 15 /* of a picture with room for the marker */
#define END_ON 0.5
#define AWAY 0.3 /* an arm that points further away than this is faint */

static void draw_arm(cairo_t *cr, const DiaTheme *theme, const DiaVec3 eye[3], double x, double y,
                     DiaVec3 way, const char *name)
{
    double right = dia_vec3_dot(way, eye[0]), down = -dia_vec3_dot(way, eye[1]), length = hypot(right, down);
    double arm = ARM_EMS * theme->font_size, gap = 0.3 * theme->font_size / fmax(length, END_ON);
    DiaColour ink = dia_colour_faded(theme->muted, dia_vec3_dot(way, eye[2]) < -AWAY ? 0.55 : 1);
    dia_colour_use(cr, ink);
    cairo_move_to(cr, x, y);
    cairo_line_to(cr, x + arm * right, y + arm * down);
    cairo_stroke(cr);
    cairo_arc(cr, x + arm * right, y + arm * down, 2 * dia_theme_unit(theme), 0, 2 * G_PI);
    cairo_fill(cr);
    /* An arm that is seen end on has its name below, clear of the others. */
    gboolean end_on = length < END_ON;
    DiaTextStyle style = {.scale = 0.8,
                          .align_x = end_on ? 0.5 : 0.5 - 0.5 * right / length,
                          .align_y = end_on ? -0.3 : 0.5 - 0.5 * down / length,
                          .halo = TRUE,
                          .colour = ink};
    dia_text_draw(cr, theme, &style, x + (arm + gap) * right,
                  y + (end_on ? fmax(arm * down, 0) : (arm + gap) * down), name);
}

static void draw_scale(cairo_t *cr, const DiaTheme *theme, double per_mm, double right, double y)
{
    double mm = dia_round_below(LONGEST_BAR_EMS * theme->font_size / per_mm),
           tick = 3 * dia_theme_unit(theme);
    dia_colour_use(cr, theme->muted);
    cairo_move_to(cr, right - mm * per_mm, y - tick);
    cairo_rel_line_to(cr, 0, tick);
    cairo_line_to(cr, right, y);
    cairo_rel_line_to(cr, 0, -tick);
    cairo_stroke(cr);
    g_autofree char *text = g_strdup_printf("%g mm", mm);
    dia_text_draw(
        cr, theme,
        &(DiaTextStyle){.scale = 0.8, .align_x = 0.5, .align_y = 1, .halo = TRUE, .colour = theme->muted},
        right - mm * per_mm / 2, y - tick / 2, text);
}

void dia_bearings_draw(cairo_t *cr, const DiaTheme *theme, const DiaCamera *camera, const DiaFit *fit,
                       gboolean has_legend, double width, double height)
{
    if (!camera->framing.radius_mm)
        return;
    /* The heart leaves most room under its right ventricle. */
    double em = theme->font_size, x = has_legend ? width - 3.4 * em : 5.2 * em,
           y = height - (has_legend ? 4.2 : 2.6) * em;
    cairo_set_line_width(cr, 1.2 * dia_theme_unit(theme));
    draw_scale(cr, theme, dia_camera_pixels_per_mm(camera, width, height), width - 3.2 * em,
               height - 0.7 * em);
    DiaOrientation sides = fit ? dia_fit_orientation(fit) : (DiaOrientation){NAN};
    if (isnan(sides.septum_rad) || height < LEAST_HEIGHT_EMS * em)
        return;
    DiaVec3 eye[3], up = dia_vec3(0, 0, 1),
                    septum = dia_vec3(cos(sides.septum_rad), sin(sides.septum_rad), 0);
    dia_camera_axes(camera, eye);
    draw_arm(cr, theme, eye, x, y, up, _("Base"));
    draw_arm(cr, theme, eye, x, y, septum, _("Septal"));
    if (sides.anterior != DIA_ANTERIOR_UNKNOWN)
        draw_arm(cr, theme, eye, x, y,
                 dia_vec3_scale(dia_vec3_cross(up, septum), sides.anterior == DIA_ANTERIOR_ABOVE ? 1 : -1),
                 _("Anterior"));
}
