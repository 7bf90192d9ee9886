#include "base/i18n.h"
#include "base/units.h"
#include "geometry/contour.h"
#include "plot/figure-class.h"
#include "plot/slice-private.h"

#define LEAST_EMS_ACROSS 10.0 /* or the words would cover the heart */
#define SHORTEST_PIECE 4.0    /* on the canvas: shorter pieces of a contour cost time and do not show */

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
    DiaSlicePixels grey, labels;
    DiaSliceOutlines *outlines; /* may be NULL */
    gboolean previewed;         /* labels and outlines show a stroke */
    GArray *contours;
    int handle_count;
    struct {
        DiaHandle id;
        DiaSlicePlace place;
    } handles[2];
} Slice;

static DiaSlicePen pen_on(const Slice *self, const DiaCanvas *canvas)
{
    const DiaSliceLook *look = &self->slice.look;
    double per_mm =
        fmax(fmin(canvas->width, canvas->height), 1) / 2 / self->plane.half_mm * (look->zoom ?: 1);
    return (DiaSlicePen){.width = canvas->width,
                         .height = canvas->height,
                         .x = canvas->width / 2 +
                              per_mm * (self->plane.aside_mm / (look->zoom ?: 1) - look->pan.x),
                         .y = canvas->height / 2 + per_mm * look->pan.y,
                         .per_mm = per_mm};
}

static void paint_pixels(const DiaSlicePen *pen, const DiaSlicePixels *pixels)
{
    if (!pixels->surface)
        return;
    const DiaSliceRaster *raster = &pixels->raster;
    cairo_t *cr = pen->cr;
    cairo_save(cr);
    cairo_translate(cr, pen->x + pen->per_mm * raster->left_mm, pen->y - pen->per_mm * raster->top_mm);
    cairo_scale(cr, pen->per_mm * raster->pixel_mm, pen->per_mm * raster->pixel_mm);
    cairo_set_source_surface(cr, pixels->surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_paint(cr);
    cairo_restore(cr);
}

static void draw_contours(const Slice *self, const DiaSlicePen *pen)
{
    const DiaHit *dragged = &self->slice.dragged;
    DiaSlicePlace moved = {0, 0};
    if (dragged->id == DIA_HANDLE_SHIFT)
        moved = (DiaSlicePlace){dragged->pointer_x - dragged->x, dragged->pointer_y - dragged->y};
    for (guint c = 0; c < self->contours->len; c++) {
        const DiaContour *contour = &g_array_index(self->contours, DiaContour, c);
        cairo_new_sub_path(pen->cr);
        DiaSlicePlace last = {0, 0};
        for (guint i = 0; i < contour->points_mm->len; i++) {
            DiaSlicePlace place =
                dia_slice_place(&self->plane, g_array_index(contour->points_mm, DiaVec3, i));
            if (i > 0 && i + 1 < contour->points_mm->len &&
                hypot(place.x - last.x, place.y - last.y) * pen->per_mm <
                    SHORTEST_PIECE * dia_theme_unit(pen->theme))
                continue;
            dia_pen_line_to(pen, (DiaSlicePlace){place.x + moved.x, place.y + moved.y});
            last = place;
        }
        if (contour->closed)
            cairo_close_path(pen->cr);
    }
    dia_slice_stroke_contour(pen->cr, pen->theme, self->slice.hide_outlines);
}

static void draw(const DiaFigure *figure, cairo_t *cr, const DiaCanvas *canvas)
{
    const Slice *self = (const Slice *)figure;
    DiaTheme theme = dia_theme_dark;
    theme.background = dia_slice_backdrop;
    theme.font_family = canvas->theme->font_family;
    theme.font_size = fmin(canvas->theme->font_size, fmin(canvas->width, canvas->height) / LEAST_EMS_ACROSS);
    DiaSlicePen pen = pen_on(self, canvas);
    pen.cr = cr;
    pen.theme = &theme;
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    dia_colour_use(cr, theme.background);
    cairo_paint(cr);
    paint_pixels(&pen, &self->grey);
    paint_pixels(&pen, &self->labels);
    if (!self->slice.hide_contours)
        draw_contours(self, &pen);
    if (self->outlines)
        dia_slice_draw_outlines(&pen, self->outlines);
    dia_slice_draw_crossings(&pen, &self->slice, &self->plane);
    dia_slice_draw_words(&pen, &self->slice, figure->description);
    for (int i = 0; i < self->handle_count; i++)
        dia_slice_draw_handle(&pen, &self->plane, self->handles[i].id, self->handles[i].place);
    dia_slice_draw_tools(&pen, &self->slice.look);
}

static void mark(const DiaFigure *figure, const DiaCanvas *canvas, gsize index, DiaHit *hit)
{
    const Slice *self = (const Slice *)figure;
    DiaSlicePen pen = pen_on(self, canvas);
    hit->found = hit->draggable = TRUE;
    hit->id = self->handles[index].id;
    hit->x = self->handles[index].place.x;
    hit->y = self->handles[index].place.y;
    hit->canvas_x = pen.x + pen.per_mm * hit->x;
    hit->canvas_y = pen.y - pen.per_mm * hit->y;
    dia_hit_describe(hit, "%s", _(handle_help[hit->id]));
}

/* Anywhere on the image is a hit, with no text unless it is on a handle. */
static void probe(const DiaFigure *figure, const DiaCanvas *canvas, double x, double y, DiaHit *hit)
{
    const Slice *self = (const Slice *)figure;
    DiaSlicePen pen = pen_on(self, canvas);
    hit->x = hit->pointer_x = (x - pen.x) / pen.per_mm;
    hit->y = hit->pointer_y = (pen.y - y) / pen.per_mm;
    hit->found = TRUE;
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

void dia_slice_hold(const DiaSlice *slice)
{
    if (slice->fit)
        dia_fit_ref(slice->fit);
    if (slice->anchor)
        dia_fit_ref(slice->anchor);
    if (slice->grey)
        dia_image_ref(slice->grey);
    if (slice->wall)
        dia_wall_ref(slice->wall);
}

void dia_slice_release(const DiaSlice *slice)
{
    if (slice->fit)
        dia_fit_unref((DiaFit *)slice->fit);
    if (slice->anchor)
        dia_fit_unref((DiaFit *)slice->anchor);
    if (slice->grey)
        dia_image_unref((DiaImage *)slice->grey);
    if (slice->wall)
        dia_wall_unref((DiaWall *)slice->wall);
}

static void clear(DiaFigure *figure)
{
    Slice *self = (Slice *)figure;
    dia_slice_release(&self->slice);
    cairo_surface_destroy(self->grey.surface);
    cairo_surface_destroy(self->labels.surface);
    g_clear_pointer(&self->outlines, dia_slice_outlines_unref);
    g_array_unref(self->contours);
}

static const DiaFigureClass class = {.draw = draw,
                                     .probe = probe,
                                     .mark_count = mark_count,
                                     .mark = mark,
                                     .add_rows = add_rows,
                                     .clear = clear};

static gboolean same_vector(DiaVec3 a, DiaVec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static gboolean same_place(const Slice *a, const Slice *b)
{
    const DiaPlacement *one = &dia_fit_best(a->slice.fit)->placement,
                       *other = &dia_fit_best(b->slice.fit)->placement;
    gboolean same = one->slices == other->slices && a->plane.half_mm == b->plane.half_mm &&
                    same_vector(a->plane.centre_mm, b->plane.centre_mm) &&
                    same_vector(a->plane.right, b->plane.right) && same_vector(a->plane.up, b->plane.up);
    for (int i = 0; same && i < one->slices; i++)
        same = same_vector(one->shift_mm[i], other->shift_mm[i]);
    return same;
}

static DiaSlicePixels lent(const DiaSlicePixels *pixels)
{
    return (DiaSlicePixels){pixels->raster, cairo_surface_reference(pixels->surface)};
}

static void find_pixels(Slice *self, const Slice *previous, const DiaImage *tissue)
{
    const DiaSlice *now = &self->slice,
                   *then = previous && same_place(self, previous) ? &previous->slice : NULL;
    gboolean same_grey = then && then->grey == now->grey && then->frame == now->frame &&
                         then->grey_low == now->grey_low && then->grey_high == now->grey_high;
    gboolean same_tissue =
        then && !self->previewed && !previous->previewed && then->fit->ventricle->tissue == tissue;
    gboolean same_labels = same_tissue && previous->labels.surface && then->grey == now->grey &&
                           then->misses == now->misses && (!now->misses || then->fit == now->fit);
    self->grey = same_grey ? lent(&previous->grey) : dia_slice_grey_pixels(now, &self->plane);
    if (now->misses || now->labels || !self->grey.surface)
        self->labels =
            same_labels ? lent(&previous->labels) : dia_slice_label_pixels(now, &self->plane, tissue);
    if (!now->hide_outlines && !now->misses)
        self->outlines = same_tissue && previous->outlines ? g_atomic_rc_box_acquire(previous->outlines)
                                                           : dia_slice_outlines(now, &self->plane, tissue);
}

static char *title_of(const DiaSlice *slice)
{
    int levels = dia_slice_levels(dia_slice_anchor(slice));
    if (slice->kind == DIA_SLICE_SHORT_AXIS && (slice->level < 0 || slice->level >= levels))
        return g_strdup(slice->level < 0 ? _("Beyond the base") : _("Beyond the apex"));
    if (slice->kind == DIA_SLICE_SHORT_AXIS)
        return g_strdup_printf(_("Short axis %d/%d"), slice->level + 1, levels);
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
    self->slice.stroke = NULL;
    dia_slice_hold(slice);
    g_autoptr(DiaImage) painted =
        slice->stroke ? dia_stroke_preview(slice->stroke, slice->fit->ventricle) : NULL;
    self->previewed = painted != NULL;
    DiaSlicePlane *plane = &self->plane;
    *plane = dia_slice_plane(slice);
    find_pixels(self, previous && previous->class == &class ? (const Slice *)previous : NULL,
                painted ?: slice->fit->ventricle->tissue);

    const DiaFittedWall *fitted = dia_fit_best(slice->fit);
    DiaPose pose = plane->acquired ? dia_placement_pose_at(&fitted->placement, plane->centre_mm)
                                   : fitted->placement.pose;
    if (slice->wall) { /* a simulated wall is held at its base, and a heart at its apex */
        DiaWallCoord apex = {0, 1, 0};
        double rise_mm =
            dia_wall_sample(slice->wall, apex).position.z - dia_wall_sample(fitted->wall, apex).position.z;
        pose.origin_mm = dia_vec3_add_scaled(pose.origin_mm, -rise_mm, pose.axes[2]);
    }
    self->contours = dia_wall_contours(slice->wall ?: fitted->wall, &pose, plane->centre_mm,
                                       dia_vec3_cross(plane->right, plane->up));
    for (DiaHandle id = DIA_HANDLE_BASE; id <= DIA_HANDLE_SEPTUM; id++) {
        DiaSlicePlace place;
        if (dia_slice_handle(slice, plane, id, &place)) {
            self->handles[self->handle_count].id = id;
            self->handles[self->handle_count++].place = place;
        }
    }
    g_autofree char *title = title_of(slice);
    self->figure.description = dia_figure_keep(&self->figure, g_strjoin(" · ", title, slice->phase, NULL));
    self->figure.x_name = "right_mm";
    self->figure.y_name = "up_mm";
    self->figure.natural_pt = (DiaSize){300, 300};
    return &self->figure;
}

DiaFigure *dia_figure_mosaic(const DiaSlice *slice)
{
    g_autoptr(GPtrArray) panels = g_ptr_array_new();
    DiaSlice each = *slice;
    each.kind = DIA_SLICE_SHORT_AXIS;
    each.handles = FALSE;
    each.look = (DiaSliceLook){.zoom = slice->look.zoom, .pan = slice->look.pan};
    for (each.level = 0; each.level < dia_slice_levels(dia_slice_anchor(slice)); each.level++) {
        g_ptr_array_add(panels, dia_figure_slice(&each, NULL));
        each.bare = TRUE;
        each.phase = NULL;
    }
    return dia_figure_grid((DiaFigure **)panels->pdata, (int)panels->len, 0);
}
