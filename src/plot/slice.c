#include "base/i18n.h"
#include "base/units.h"
#include "geometry/contour.h"
#include "plot/figure-class.h"
#include "plot/slice-private.h"

#define SMALL 0.84
#define LEAST_EMS_ACROSS 10.0 /* or the words would cover the heart */
#define SHORTEST_SHARE 0.015  /* of half the view: shorter pieces of a contour cost time and do not show */

static const char *const handle_help[] = {
    [DIA_HANDLE_BASE] = N_("Drag to move the base plane"),
    [DIA_HANDLE_APEX] = N_("Drag to the outer apex"),
    [DIA_HANDLE_SHIFT] = N_("Drag the model onto this slice"),
    [DIA_HANDLE_SEPTUM] = N_("Drag to the middle of the septum"),
};

typedef struct {
    DiaFigure figure;
    DiaSlice slice; /* holds references */
    DiaSlicePlane plane;
    cairo_surface_t *grey, *labels; /* either may be NULL */
    GArray *contours;
    int handle_count;
    struct {
        DiaHandle id;
        DiaSlicePlace place;
    } handles[2];
} Slice;

/* The square that the plane fills. */
typedef struct {
    double x, y, half, per_mm;
} Square;

static Square square_on(const Slice *self, const DiaCanvas *canvas)
{
    double side = fmax(floor(fmin(canvas->width, canvas->height)), 1), half = side / 2;
    return (Square){floor((canvas->width - side) / 2) + half, floor((canvas->height - side) / 2) + half, half,
                    half / self->plane.half_mm};
}

static void line_to_mm(cairo_t *cr, const Square *square, double x_mm, double y_mm)
{
    cairo_line_to(cr, square->x + square->per_mm * x_mm, square->y - square->per_mm * y_mm);
}

static void trace_rounded(cairo_t *cr, const Square *square, double radius)
{
    radius = fmin(radius, square->half);
    for (int corner = 0; corner < 4; corner++) {
        double angle = corner * G_PI / 2, reach = G_SQRT2 * (square->half - radius);
        cairo_arc(cr, square->x + reach * cos(angle + G_PI / 4), square->y + reach * sin(angle + G_PI / 4),
                  radius, angle, angle + G_PI / 2);
    }
    cairo_close_path(cr);
}

static void fill_with_pixels(cairo_t *cr, const Square *square, cairo_surface_t *image)
{
    if (!image)
        return;
    double scale = 2 * square->half / cairo_image_surface_get_width(image);
    cairo_save(cr);
    cairo_translate(cr, square->x - square->half, square->y - square->half);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_fill_preserve(cr);
    cairo_restore(cr);
}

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

void dia_slice_stroke_contour(cairo_t *cr, const DiaTheme *theme)
{
    stroke_outlined(cr, theme, dia_slice_contour_colour, 1.3);
}

static void draw_contours(const Slice *self, cairo_t *cr, const DiaTheme *theme, const Square *square)
{
    const DiaHit *dragged = &self->slice.dragged;
    DiaSlicePlace moved = {0, 0};
    if (dragged->id == DIA_HANDLE_SHIFT)
        moved = (DiaSlicePlace){dragged->pointer_x - dragged->x, dragged->pointer_y - dragged->y};
    for (guint c = 0; c < self->contours->len; c++) {
        const DiaContour *contour = &g_array_index(self->contours, DiaContour, c);
        cairo_new_sub_path(cr);
        DiaSlicePlace last = {0, 0};
        for (guint i = 0; i < contour->points_mm->len; i++) {
            DiaSlicePlace place =
                dia_slice_place(&self->plane, g_array_index(contour->points_mm, DiaVec3, i));
            if (i > 0 && i + 1 < contour->points_mm->len &&
                hypot(place.x - last.x, place.y - last.y) < SHORTEST_SHARE * self->plane.half_mm)
                continue;
            line_to_mm(cr, square, place.x + moved.x, place.y + moved.y);
            last = place;
        }
        if (contour->closed)
            cairo_close_path(cr);
    }
    dia_slice_stroke_contour(cr, theme);
}

/* Where another slice crosses this one, as a stub at each end. */
static void draw_crossing(const Slice *self, cairo_t *cr, const DiaTheme *theme, const Square *square,
                          const DiaSlice *other)
{
    DiaSlicePlane plane = dia_slice_plane(other);
    DiaVec3 normal = dia_vec3_cross(plane.right, plane.up);
    double a = dia_vec3_dot(normal, self->plane.right), b = dia_vec3_dot(normal, self->plane.up),
           length = hypot(a, b);
    double away = dia_vec3_dot(normal, dia_vec3_sub(plane.centre_mm, self->plane.centre_mm)) / length;
    for (int end = -1; end <= 1; end += 2) {
        cairo_new_sub_path(cr);
        for (int i = 0; i < 2; i++) {
            double along = end * (0.66 + 0.12 * i) * self->plane.half_mm;
            line_to_mm(cr, square, (away * a - along * b) / length, (away * b + along * a) / length);
        }
    }
    stroke_outlined(cr, theme, dia_colour_faded(theme->text, 0.85), 1);
}

static void draw_handles(const Slice *self, cairo_t *cr, const DiaTheme *theme, const Square *square)
{
    double unit = dia_theme_unit(theme);
    for (int i = 0; i < self->handle_count; i++) {
        DiaSlicePlace place = self->handles[i].place;
        if (self->handles[i].id == DIA_HANDLE_BASE || self->handles[i].id == DIA_HANDLE_SEPTUM) {
            gboolean base = self->handles[i].id == DIA_HANDLE_BASE;
            line_to_mm(cr, square, base ? -0.7 * self->plane.half_mm : 0, base ? place.y : 0);
            line_to_mm(cr, square, base ? 0.7 * self->plane.half_mm : place.x, place.y);
            cairo_set_dash(cr, (double[]){3 * unit}, 1, 0);
            stroke_outlined(cr, theme, theme->text, 1);
            cairo_set_dash(cr, NULL, 0, 0);
        }
        cairo_arc(cr, square->x + square->per_mm * place.x, square->y - square->per_mm * place.y, 4.5 * unit,
                  0, 2 * G_PI);
        dia_colour_use(cr, dia_theme_light.series[0]);
        cairo_fill_preserve(cr);
        stroke_outlined(cr, theme, theme->text, 1.6);
    }
}

static void draw_words(const Slice *self, cairo_t *cr, const DiaTheme *theme, const Square *square)
{
    const DiaSlice *slice = &self->slice;
    DiaOrientation orientation = dia_fit_orientation(slice->fit);
    double edge = square->half - 0.3 * theme->font_size, left = square->x - edge, right = square->x + edge;
    double bottom = square->y + edge, bar_mm = self->plane.half_mm > 30 ? 20 : 2;
    DiaTextStyle style = {SMALL, .max_width = 2 * edge, .max_lines = 1, .halo = TRUE};
    dia_text_draw(cr, theme, &style, left + 1, square->y - edge, self->figure.description);

    g_autofree char *length = g_strdup_printf("%g mm", bar_mm);
    style.align_y = 1;
    dia_text_draw(cr, theme, &style, left + 1, bottom - 0.3 * theme->font_size, length);
    cairo_move_to(cr, left + 1, bottom - 0.15 * theme->font_size);
    cairo_rel_line_to(cr, bar_mm * square->per_mm, 0);
    stroke_outlined(cr, theme, theme->text, 1.5);

    gboolean sideways = slice->kind != DIA_SLICE_TWO_CHAMBER,
             turned = slice->kind != DIA_SLICE_SHORT_AXIS && slice->turn_rad;
    if (turned || !(sideways ? !isnan(orientation.septum_rad) : orientation.anterior != DIA_ANTERIOR_UNKNOWN))
        return;
    gboolean mirrored = orientation.anterior == DIA_ANTERIOR_BELOW;
    const char *above = mirrored ? _("Inferior") : _("Anterior"),
               *below = mirrored ? _("Anterior") : _("Inferior");
    style = (DiaTextStyle){SMALL, 0.5, 0, .upward = TRUE, .halo = TRUE};
    dia_text_draw(cr, theme, &style, left - 1, square->y, sideways ? _("Septal") : below);
    style.align_y = 1;
    dia_text_draw(cr, theme, &style, right + 1, square->y, sideways ? _("Lateral") : above);
    if (slice->kind == DIA_SLICE_SHORT_AXIS && orientation.anterior)
        dia_text_draw(cr, theme, &(DiaTextStyle){SMALL, 0.5, 1, .halo = TRUE}, square->x, bottom + 1, below);
}

static void draw(const DiaFigure *figure, cairo_t *cr, const DiaCanvas *canvas)
{
    const Slice *self = (const Slice *)figure;
    Square square = square_on(self, canvas);
    DiaTheme theme = dia_theme_dark;
    theme.background = dia_slice_backdrop;
    theme.font_family = canvas->theme->font_family;
    theme.font_size = fmin(canvas->theme->font_size, 2 * square.half / LEAST_EMS_ACROSS);
    /* Under a rounded clip, all drawing would be several times slower. */
    cairo_rectangle(cr, square.x - square.half, square.y - square.half, 2 * square.half, 2 * square.half);
    cairo_clip(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    trace_rounded(cr, &square, 0.5 * theme.font_size);
    dia_colour_use(cr, theme.background);
    cairo_fill_preserve(cr);
    fill_with_pixels(cr, &square, self->grey);
    fill_with_pixels(cr, &square, self->labels);
    cairo_new_path(cr);
    if (!self->slice.hide_contours)
        draw_contours(self, cr, &theme, &square);
    for (DiaSlice other = self->slice; (other.kind = (other.kind + 1) % DIA_SLICE_COUNT) != self->slice.kind;)
        if (other.kind == DIA_SLICE_SHORT_AXIS ||
            (self->slice.kind == DIA_SLICE_SHORT_AXIS && other.turn_rad))
            draw_crossing(self, cr, &theme, &square, &other);
    draw_words(self, cr, &theme, &square);
    draw_handles(self, cr, &theme, &square);
}

static void mark(const DiaFigure *figure, const DiaCanvas *canvas, gsize index, DiaHit *hit)
{
    const Slice *self = (const Slice *)figure;
    Square square = square_on(self, canvas);
    hit->found = hit->draggable = TRUE;
    hit->id = self->handles[index].id;
    hit->x = self->handles[index].place.x;
    hit->y = self->handles[index].place.y;
    hit->canvas_x = square.x + square.per_mm * hit->x;
    hit->canvas_y = square.y - square.per_mm * hit->y;
    dia_hit_describe(hit, "%s", _(handle_help[hit->id]));
}

/* Anywhere on the image is a hit, with no text unless it is on a handle. */
static void probe(const DiaFigure *figure, const DiaCanvas *canvas, double x, double y, DiaHit *hit)
{
    const Slice *self = (const Slice *)figure;
    Square square = square_on(self, canvas);
    hit->x = hit->pointer_x = (x - square.x) / square.per_mm;
    hit->y = hit->pointer_y = (square.y - y) / square.per_mm;
    hit->found = fmax(fabs(hit->x), fabs(hit->y)) <= self->plane.half_mm;
    for (int i = 0; i < self->handle_count; i++) {
        DiaHit handle = *hit;
        mark(figure, canvas, i, &handle);
        if (dia_hit_distance(&handle, x, y) <= DIA_REACH * dia_theme_unit(canvas->theme))
            *hit = handle;
    }
}

static gsize mark_count(const DiaFigure *figure)
{
    return ((const Slice *)figure)->handle_count;
}

static void add_rows(const DiaFigure *figure, GArray *rows)
{
    const Slice *self = (const Slice *)figure;
    const char *names[] = {_("Endocardium"), _("Epicardium"), _("Base")};
    for (guint c = 0; c < self->contours->len; c++) {
        const DiaContour *contour = &g_array_index(self->contours, DiaContour, c);
        for (guint i = 0; i < contour->points_mm->len; i++) {
            DiaSlicePlace place =
                dia_slice_place(&self->plane, g_array_index(contour->points_mm, DiaVec3, i));
            DiaFigureRow row = dia_figure_row(names[contour->boundary], place.x, place.y);
            g_array_append_val(rows, row);
        }
    }
}

static void clear(DiaFigure *figure)
{
    Slice *self = (Slice *)figure;
    dia_fit_unref((DiaFit *)self->slice.fit);
    if (self->slice.grey)
        dia_image_unref((DiaImage *)self->slice.grey);
    cairo_surface_destroy(self->grey);
    cairo_surface_destroy(self->labels);
    g_array_unref(self->contours);
}

static const DiaFigureClass class = {draw, probe, mark_count, mark, add_rows, clear};

static gboolean same_vector(DiaVec3 a, DiaVec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static gboolean same_place(const Slice *a, const Slice *b)
{
    const DiaPlacement *one = &dia_fit_best(a->slice.fit)->placement,
                       *other = &dia_fit_best(b->slice.fit)->placement;
    gboolean same = a->slice.fit->ventricle == b->slice.fit->ventricle &&
                    same_vector(a->plane.centre_mm, b->plane.centre_mm) &&
                    same_vector(a->plane.right, b->plane.right) && same_vector(a->plane.up, b->plane.up);
    for (int i = 0; same && i < one->slices; i++)
        same = same_vector(one->shift_mm[i], other->shift_mm[i]);
    return same;
}

static void find_pixels(Slice *self, const Slice *previous)
{
    const DiaSlice *now = &self->slice,
                   *then = previous && same_place(self, previous) ? &previous->slice : NULL;
    gboolean same_grey = then && then->grey == now->grey && then->grey_low == now->grey_low &&
                         then->grey_high == now->grey_high;
    gboolean same_labels = then && previous->labels && then->grey == now->grey &&
                           then->misses == now->misses && (!now->misses || then->fit == now->fit);
    self->grey =
        same_grey ? cairo_surface_reference(previous->grey) : dia_slice_grey_pixels(now, &self->plane);
    if (now->misses || !now->hide_labels)
        self->labels = same_labels ? cairo_surface_reference(previous->labels)
                                   : dia_slice_label_pixels(now, &self->plane);
}

static char *title_of(const DiaSlice *slice)
{
    if (slice->kind == DIA_SLICE_SHORT_AXIS)
        return g_strdup_printf(_("Short axis %d/%d"), slice->level + 1, dia_slice_levels(slice->fit));
    gboolean four = slice->kind == DIA_SLICE_FOUR_CHAMBER;
    if (slice->turn_rad || isnan(dia_fit_best(slice->fit)->septum_rad))
        return g_strdup_printf(_("Long axis %.0f°"),
                               slice->turn_rad / DIA_RADIANS_PER_DEGREE + (four ? 0 : 90));
    return g_strdup(four ? _("Four-chamber") : _("Two-chamber"));
}

DiaFigure *dia_figure_slice(const DiaSlice *slice, const DiaFigure *previous)
{
    Slice *self = dia_figure_alloc(&class, sizeof(Slice));
    self->slice = *slice;
    self->slice.fit = dia_fit_ref(slice->fit);
    self->slice.grey = slice->grey ? dia_image_ref(slice->grey) : NULL;
    DiaSlicePlane *plane = &self->plane;
    *plane = dia_slice_plane(slice);
    find_pixels(self, previous && previous->class == &class ? (const Slice *)previous : NULL);

    const DiaFittedWall *fitted = dia_fit_best(slice->fit);
    DiaPose pose = plane->acquired ? dia_placement_pose_at(&fitted->placement, plane->centre_mm)
                                   : fitted->placement.pose;
    self->contours =
        dia_wall_contours(fitted->wall, &pose, plane->centre_mm, dia_vec3_cross(plane->right, plane->up));
    for (DiaHandle id = DIA_HANDLE_BASE; id <= DIA_HANDLE_SEPTUM; id++) {
        DiaSlicePlace place;
        if (dia_slice_handle(slice, plane, id, &place)) {
            self->handles[self->handle_count].id = id;
            self->handles[self->handle_count++].place = place;
        }
    }
    self->figure.description = dia_figure_keep(&self->figure, title_of(slice));
    self->figure.x_name = "right_mm";
    self->figure.y_name = "up_mm";
    self->figure.natural_pt = (DiaSize){300, 300};
    return &self->figure;
}
