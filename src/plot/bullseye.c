/* The 17 segments as seen from the apex: the base outermost, the septum on the left, anterior at the top. */
#include "base/i18n.h"
#include "base/units.h"
#include "plot/colour-map.h"
#include "plot/figure-class.h"
#include "plot/figures.h"

#define FULL_TYPE_EMS 8.6 /* the radius below which its numbers shrink */
#define ASIDE_EMS 10.5    /* the width of a colour bar beside it */

static const double ring_edges[] = {1, 0.735, 0.47, 0.205, 0};

static const struct {
    const char *label, *unit, *name;
    int digits;
    double least_range; /* so that colours do not make much of differences that mean nothing */
    double low, high;   /* where they are given, every adult has these colours */
} quantities[DIA_BULLSEYE_COUNT] = {
    {N_("Wall thickness"), "mm", "thickness_mm", 2, 0.4, 4, 20},
    {N_("Wall thickening"), "%", "thickening_percent", 1, 0, 0, 100},
    {N_("Mid-wall fibre stress"), "kPa", "fibre_stress_kpa", 2, 0.5},
    {N_("Mid-wall fibre stretch"), "", "fibre_stretch", 3, 0.04},
};

typedef struct {
    DiaFigure figure;
    DiaBullseye quantity;
    DiaOrientation orientation;
    double values[DIA_AHA_SEGMENTS];
    DiaColourRange range;
} Bullseye;

typedef struct {
    double x, y, radius;
    gboolean bar_aside; /* rather than below */
} Disc;

static Disc disc_on(const Bullseye *self, const DiaCanvas *canvas)
{
    double top = dia_figure_heading(&self->figure, NULL, canvas), margin = 1.4 * canvas->theme->font_size;
    double height = canvas->height - top - dia_colour_bar_height(canvas->theme),
           em = canvas->theme->font_size;
    double whole = canvas->height - top, beside = fmin(canvas->width - ASIDE_EMS * em, whole);
    if (height / 2 - margin < FULL_TYPE_EMS * em && beside > height + em)
        return (Disc){(canvas->width - ASIDE_EMS * em) / 2, top + whole / 2, fmax(beside / 2 - margin, 1),
                      TRUE};
    return (Disc){canvas->width / 2, top + height / 2, fmax(fmin(canvas->width, height) / 2 - margin, 1)};
}

/* cairo's angles run clockwise from the right. */
static double turn_rad(double degrees)
{
    return G_PI + degrees * DIA_RADIANS_PER_DEGREE;
}

/* Why a segment's name may be wrong; NULL if it is sure. */
static const char *doubt_about(const Bullseye *self, int index)
{
    if (self->orientation.anterior || dia_aha_segments[index].ring == 3)
        return NULL;
    return isnan(self->orientation.septum_rad) ? _("Not oriented: the septum is not marked")
                                               : _("The file does not tell anterior from inferior");
}

static void report(const Bullseye *self, Disc disc, int index, DiaHit *hit)
{
    const DiaAhaSegment *segment = &dia_aha_segments[index];
    double radius = segment->ring == 3
                        ? 0
                        : disc.radius * (ring_edges[segment->ring] + ring_edges[segment->ring + 1]) / 2;
    char number[DIA_NUMBER_TEXT_SIZE];
    hit->found = TRUE;
    hit->index = index;
    hit->x = index + 1;
    hit->y = self->values[index];
    hit->canvas_x = disc.x + radius * cos(turn_rad(segment->middle_degrees));
    hit->canvas_y = disc.y + radius * sin(turn_rad(segment->middle_degrees));
    const char *doubt = doubt_about(self, index);
    dia_hit_describe(hit, "%d. %s\n%s %s%s%s", index + 1, _(segment->label),
                     dia_text_of_number(number, hit->y, 3), quantities[self->quantity].unit,
                     doubt ? "\n" : "", doubt ?: "");
}

static void draw_segment(const Bullseye *self, cairo_t *cr, const DiaTheme *theme, Disc disc, int index)
{
    const DiaAhaSegment *segment = &dia_aha_segments[index];
    double from = turn_rad(segment->middle_degrees - segment->width_degrees / 2);
    double to = turn_rad(segment->middle_degrees + segment->width_degrees / 2), value = self->values[index];
    cairo_arc(cr, disc.x, disc.y, disc.radius * ring_edges[segment->ring], from, to);
    if (segment->ring < 3)
        cairo_arc_negative(cr, disc.x, disc.y, disc.radius * ring_edges[segment->ring + 1], to, from);
    cairo_close_path(cr);
    DiaColour colour = dia_colour_map(dia_colour_range_share(&self->range, value));
    dia_colour_use(cr, colour);
    cairo_fill_preserve(cr);
    dia_colour_use(cr, theme->background);
    cairo_set_line_width(cr, 1.5 * dia_theme_unit(theme));
    cairo_stroke(cr);

    DiaHit hit = {0};
    report(self, disc, index, &hit);
    char number[DIA_NUMBER_TEXT_SIZE] = "–";
    if (!isnan(value))
        g_snprintf(number, sizeof number, "%.*f", quantities[self->quantity].digits - 1, value);
    DiaTextStyle style = {.scale = fmin(disc.radius / (FULL_TYPE_EMS * theme->font_size), 1.1),
                          .align_x = 0.5,
                          .align_y = 0.5,
                          .colour = dia_colour_ink_on(colour)};
    dia_text_draw(cr, theme, &style, hit.canvas_x, hit.canvas_y, number);
}

static void draw_sides(const Bullseye *self, cairo_t *cr, const DiaTheme *theme, Disc disc)
{
    double away = disc.radius + 0.75 * theme->font_size;
    DiaTextStyle level = {.scale = 0.92, .align_x = 0.5, .align_y = 0.5, .colour = theme->muted};
    DiaTextStyle upward = level;
    upward.upward = TRUE;
    if (!isnan(self->orientation.septum_rad)) {
        dia_text_draw(cr, theme, &upward, disc.x - away, disc.y, _("Septal"));
        dia_text_draw(cr, theme, &upward, disc.x + away, disc.y, _("Lateral"));
        gboolean known = self->orientation.anterior != DIA_ANTERIOR_UNKNOWN;
        dia_text_draw(cr, theme, &level, disc.x, disc.y - away,
                      known ? _("Anterior") : _("Anterior or inferior"));
        dia_text_draw(cr, theme, &level, disc.x, disc.y + away,
                      known ? _("Inferior") : _("Inferior or anterior"));
    } else {
        dia_text_draw(cr, theme, &level, disc.x, disc.y - away, doubt_about(self, 0));
    }
}

static void draw(const DiaFigure *figure, cairo_t *cr, const DiaCanvas *canvas)
{
    const Bullseye *self = (const Bullseye *)figure;
    Disc disc = disc_on(self, canvas);
    dia_figure_heading(figure, cr, canvas);
    for (int i = 0; i < DIA_AHA_SEGMENTS; i++)
        draw_segment(self, cr, canvas->theme, disc, i);
    draw_sides(self, cr, canvas->theme, disc);
    double em = canvas->theme->font_size, width = fmin(canvas->width, (disc.bar_aside ? ASIDE_EMS : 20) * em);
    if (disc.bar_aside)
        dia_colour_bar_draw(cr, canvas->theme, &self->range, canvas->width - width,
                            canvas->height - dia_colour_bar_height(canvas->theme), width);
    else
        dia_colour_bar_draw(cr, canvas->theme, &self->range, disc.x - width / 2,
                            disc.y + disc.radius + 1.4 * em, width);
}

static void probe(const DiaFigure *figure, const DiaCanvas *canvas, double x, double y, DiaHit *hit)
{
    const Bullseye *self = (const Bullseye *)figure;
    Disc disc = disc_on(self, canvas);
    double share = hypot(x - disc.x, y - disc.y) / disc.radius;
    for (int ring = 0; ring < 4; ring++)
        if (share <= ring_edges[ring] && share >= ring_edges[ring + 1])
            report(self, disc,
                   dia_aha_segment_at(ring, atan2(disc.y - y, disc.x - x) / DIA_RADIANS_PER_DEGREE), hit);
}

static gsize mark_count(const DiaFigure *figure)
{
    return DIA_AHA_SEGMENTS;
}

static void mark(const DiaFigure *figure, const DiaCanvas *canvas, gsize index, DiaHit *hit)
{
    report((const Bullseye *)figure, disc_on((const Bullseye *)figure, canvas), (int)index, hit);
}

static void add_rows(const DiaFigure *figure, GArray *rows)
{
    const Bullseye *self = (const Bullseye *)figure;

    for (int i = 0; i < DIA_AHA_SEGMENTS; i++) {
        DiaFigureRow row = dia_figure_row(_(dia_aha_segments[i].label), i + 1, self->values[i]);
        row.category = doubt_about(self, i);
        g_array_append_val(rows, row);
    }
}

const char *dia_bullseye_label(DiaBullseye quantity)
{
    return _(quantities[quantity].label);
}

static void average(const DiaWall *wall, const DiaState *state, DiaBullseye quantity,
                    const DiaOrientation *orientation, double means[DIA_AHA_SEGMENTS])
{
    g_autoptr(DiaAhaSamples) samples = dia_aha_samples_new(wall, orientation);
    if (quantity == DIA_BULLSEYE_THICKNESS) {
        dia_aha_means(samples, samples->thickness_mm, means);
        return;
    }
    DiaField field = quantity == DIA_BULLSEYE_FIBRE_STRESS ? DIA_FIELD_FIBRE_STRESS : DIA_FIELD_FIBRE_STRETCH;
    g_autofree DiaFieldSample *fields = g_new(DiaFieldSample, samples->count);
    g_autofree double *values = g_new(double, samples->count);
    if (state)
        dia_state_sample(state, samples->at, samples->count, fields);
    for (gsize i = 0; i < samples->count; i++)
        values[i] = state ? fields[i].values[field] : NAN;
    dia_aha_means(samples, values, means);
}

DiaFigure *dia_figure_segments(const double values[DIA_AHA_SEGMENTS], DiaBullseye quantity,
                               const DiaOrientation *orientation)
{
    static const DiaFigureClass class = {
        .draw = draw, .probe = probe, .mark_count = mark_count, .mark = mark, .add_rows = add_rows};
    Bullseye *self = dia_figure_alloc(&class, sizeof(Bullseye));
    self->quantity = quantity;
    self->orientation = *orientation;
    memcpy(self->values, values, sizeof self->values);
    double low = NAN, high = NAN;
    for (int i = 0; i < DIA_AHA_SEGMENTS; i++) {
        low = fmin(low, self->values[i]);
        high = fmax(high, self->values[i]);
    }
    double lack = fmax(quantities[quantity].least_range - (high - low), 0) / 2;
    DiaFigure *figure = &self->figure;
    const char *label =
        dia_figure_keep(figure, dia_text_with_unit(dia_bullseye_label(quantity), quantities[quantity].unit));
    gboolean fixed =
        quantities[quantity].high > 0 && (quantities[quantity].low == 0 || high > quantities[quantity].low);
    self->range = fixed ? (DiaColourRange){label, quantities[quantity].low, quantities[quantity].high}
                        : dia_colour_range(label, low - lack, high + lack);
    figure->description = dia_figure_keep(figure, g_strdup_printf(_("%s in 17 segments"), label));
    figure->x_name = "segment";
    figure->y_name = quantities[quantity].name;
    figure->natural_pt = (DiaSize){300, 340};
    return figure;
}

DiaFigure *dia_figure_bullseye(const DiaWall *wall, const DiaState *state, DiaBullseye quantity,
                               const DiaOrientation *orientation, const char *caveat)
{
    double means[DIA_AHA_SEGMENTS];
    average(wall, state, quantity, orientation, means);
    DiaFigure *figure = dia_figure_segments(means, quantity, orientation);
    dia_figure_set_heading(
        figure, wall->layout.harmonics ? NULL : _("This wall is symmetric, so only the rings differ."),
        quantity == DIA_BULLSEYE_THICKNESS ? NULL : caveat);
    return figure;
}
