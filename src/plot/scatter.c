/* Many dots. cairo takes some microseconds over each, so beyond a few hundred we stamp them into an image. */
#include "plot/chart-private.h"

#define MOST_VECTOR_DOTS 1500 /* in a PDF or SVG */
#define MOST_CAIRO_DOTS 100   /* in pixels */
#define PRINT_PIXELS_PER_UNIT 4
#define PHASES 4 /* places within a pixel, each way */
#define MAX_STAMP 32

typedef struct {
    int size;
    guint8 cover[PHASES * PHASES][MAX_STAMP * MAX_STAMP]; /* [phase][row][column], with the dot's opacity */
} Stamps;

typedef struct {
    double radius, opacity;
} Dot;

/* A crowd has smaller and fainter dots, so that its density shows. */
static Dot dot_of(const DiaLayer *layer)
{
    if (layer->count <= 200)
        return (Dot){.radius = 2.6, .opacity = 0.75};
    return layer->count <= 3000 ? (Dot){.radius = 1.8, .opacity = 0.5}
                                : (Dot){.radius = 1.15, .opacity = 0.3};
}

static void fill_dots(const DiaLayer *layer, cairo_t *cr, const DiaChartLayout *layout)
{
    Dot dot = dot_of(layer);
    dia_colour_use(cr, dia_colour_faded(dia_series_colour(layout->theme, layer->series), dot.opacity));
    for (gsize i = 0; i < layer->count; i++) {
        double x = dia_scale_place(&layout->x, layer->x[i]), y = dia_scale_place(&layout->y, layer->y[i]);
        if (isnan(x + y))
            continue;
        dia_marker_trace(cr, layer->series, x, y, dot.radius * dia_theme_unit(layout->theme));
        cairo_fill(cr);
    }
}

static Stamps *make_stamps(const DiaLayer *layer, double radius)
{
    Stamps *stamps = g_new0(Stamps, 1);
    radius = fmin(radius, (MAX_STAMP / 2.0 - 1) / DIA_MARKER_REACH);
    stamps->size = (int)ceil(2 * radius * (layer->series > 0 ? DIA_MARKER_REACH : 1)) + 1;
    cairo_surface_t *image = cairo_image_surface_create_for_data(stamps->cover[0], CAIRO_FORMAT_A8, MAX_STAMP,
                                                                 PHASES * PHASES * MAX_STAMP, MAX_STAMP);
    cairo_t *cr = cairo_create(image);
    double middle = (stamps->size - 1) / 2.0 + 0.5 / PHASES;
    for (int down = 0; down < PHASES; down++)
        for (int across = 0; across < PHASES; across++)
            dia_marker_trace(cr, layer->series, middle + (double)across / PHASES,
                             middle + (double)down / PHASES + (down * PHASES + across) * MAX_STAMP, radius);
    cairo_set_source_rgba(cr, 0, 0, 0, dot_of(layer).opacity);
    cairo_fill(cr);
    cairo_destroy(cr);
    cairo_surface_finish(image);
    cairo_surface_destroy(image);
    return stamps;
}

static guint32 pack(DiaColour colour)
{
    return 0xff000000U | (guint32)(255 * colour.red) << 16 | (guint32)(255 * colour.green) << 8 |
           (guint32)(255 * colour.blue);
}

/* An opaque colour over a premultiplied pixel, two channels to a multiplication. */
static inline guint32 blend(guint32 under, guint32 over, guint32 cover)
{
    guint32 even = (under & 0xff00ff) * (256 - cover) + (over & 0xff00ff) * cover + 0x800080;
    guint32 odd = (under >> 8 & 0xff00ff) * (256 - cover) + (over >> 8 & 0xff00ff) * cover + 0x800080;
    return (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

static void stamp_dots(const DiaLayer *layer, cairo_t *cr, const DiaChartLayout *layout, double density)
{
    g_autofree Stamps *stamps =
        make_stamps(layer, dot_of(layer).radius * dia_theme_unit(layout->theme) * density);
    int size = stamps->size, width = (int)((layout->x.to - layout->x.from) * density) + 2 * size;
    int height = (int)((layout->y.from - layout->y.to) * density) + 2 * size;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
    guint32 colour = pack(dia_series_colour(layout->theme, layer->series));

    double corner = size - (size - 1) / 2.0; /* of the stamp of a dot at the area's top left */
    for (gsize i = 0; pixels && i < layer->count; i++) {
        double x = (dia_scale_place(&layout->x, layer->x[i]) - layout->x.from) * density + corner;
        double y = (dia_scale_place(&layout->y, layer->y[i]) - layout->y.to) * density + corner;
        if (!(x >= 0 && y >= 0 && x < width - size && y < height - size))
            continue;
        int fine_x = (int)(x * PHASES), fine_y = (int)(y * PHASES);
        const guint8 *cover = stamps->cover[fine_y % PHASES * PHASES + fine_x % PHASES];
        guint32 *row = pixels + (gsize)(fine_y / PHASES) * width + fine_x / PHASES;
        for (int r = 0; r < size; r++, row += width, cover += MAX_STAMP)
            for (int c = 0; c < size; c++)
                row[c] = blend(row[c], colour, cover[c]);
    }
    cairo_surface_mark_dirty(image);
    cairo_translate(cr, layout->x.from, layout->y.to);
    cairo_scale(cr, 1 / density, 1 / density);
    cairo_set_source_surface(cr, image, -size, -size);
    cairo_paint(cr);
    cairo_surface_destroy(image);
}

void dia_scatter_draw(const DiaLayer *layer, cairo_t *cr, const DiaChartLayout *layout)
{
    cairo_surface_t *target = cairo_get_target(cr);
    gboolean in_pixels = cairo_surface_get_type(target) == CAIRO_SURFACE_TYPE_IMAGE;
    double across = 1, down = 0;
    cairo_user_to_device_distance(cr, &across, &down);
    double scale_x, scale_y;
    cairo_surface_get_device_scale(target, &scale_x, &scale_y);
    if (layer->count <= (in_pixels ? MOST_CAIRO_DOTS : MOST_VECTOR_DOTS))
        fill_dots(layer, cr, layout);
    else
        stamp_dots(layer, cr, layout, hypot(across, down) * (in_pixels ? scale_x : PRINT_PIXELS_PER_UNIT));
}
