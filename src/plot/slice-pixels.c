/* The image and its labels, sampled on a slice's plane. */
#include "image/resample.h"
#include "plot/slice-private.h"

#define GREY_PIXELS 144
#define LABEL_PIXELS 288
#define HATCH 5 /* pixels from stripe to stripe */

const DiaColour dia_slice_backdrop = DIA_RGB(0x141418), dia_slice_contour_colour = DIA_RGB(0xffe45c);

const DiaColour dia_tissue_colours[4] = {
    [DIA_TISSUE_CAVITY] = DIA_RGB(0x4f9cf0),
    [DIA_TISSUE_WALL] = DIA_RGB(0xff6b78),
    [DIA_TISSUE_RIGHT_VENTRICLE] = DIA_RGB(0x3cc9a0),
};

const DiaColour dia_miss_colours[3] = {
    [DIA_MISS_IMAGE_ONLY] = DIA_RGB(0xff8a30),
    [DIA_MISS_MODEL_ONLY] = DIA_RGB(0x58b8ff),
};

static DiaVec3 pixel_point(const DiaSlicePlane *plane, int column, int row, int size)
{
    return dia_slice_point(plane, plane->half_mm * ((2.0 * column + 1) / size - 1),
                           plane->half_mm * (1 - (2.0 * row + 1) / size));
}

/* Where this slice of the stack shows what lies at the point. */
static DiaVec3 in_slice(const DiaPlacement *placement, DiaVec3 point_mm, double place, int slice)
{
    point_mm = dia_vec3_add_scaled(point_mm, (slice - place) * placement->spacing_mm, placement->normal);
    return dia_vec3_add(point_mm, placement->shift_mm[CLAMP(slice, 0, placement->slices - 1)]);
}

static double place_in_stack(const DiaPlacement *placement, DiaVec3 point_mm)
{
    return (dia_vec3_dot(point_mm, placement->normal) - placement->first_mm) / placement->spacing_mm;
}

/* Each of the two slices is moved by its own shift before they are blended. */
static float grey_across_slices(const DiaSampler *sampler, const DiaPlacement *placement, DiaVec3 point_mm)
{
    double place = place_in_stack(placement, point_mm);
    int slice = (int)floor(place);
    float before = dia_sampler_grey(sampler, in_slice(placement, point_mm, place, slice));
    float after = dia_sampler_grey(sampler, in_slice(placement, point_mm, place, slice + 1));
    if (isnan(before) || isnan(after))
        return place - slice < 0.5 ? before : after;
    return before + (float)(place - slice) * (after - before);
}

static guint32 premultiplied(DiaColour colour, double opacity)
{
    double full = 255 * opacity * colour.alpha;
    return (guint32)full << 24 | (guint32)(full * colour.red) << 16 | (guint32)(full * colour.green) << 8 |
           (guint32)(full * colour.blue);
}

cairo_surface_t *dia_slice_grey_pixels(const DiaSlice *slice, const DiaSlicePlane *plane)
{
    if (!slice->grey)
        return NULL;
    const DiaPlacement *placement = &dia_fit_best(slice->fit)->placement;
    gboolean own = slice->grey_low == slice->grey_high, across = placement->slices && !plane->acquired;
    double low = own ? slice->grey->grey_low : slice->grey_low,
           high = own ? slice->grey->grey_high : slice->grey_high;
    DiaSampler sampler = dia_sampler(slice->grey, 0);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, GREY_PIXELS, GREY_PIXELS);
    guint32 *pixel = (guint32 *)cairo_image_surface_get_data(image);
    for (int row = 0; row < GREY_PIXELS; row++)
        for (int column = 0; column < GREY_PIXELS; column++) {
            DiaVec3 point = pixel_point(plane, column, row, GREY_PIXELS);
            double share = ((across ? grey_across_slices(&sampler, placement, point)
                                    : dia_sampler_grey(&sampler, point)) -
                            low) /
                           (high - low);
            *pixel++ = isnan(share) ? 0 : 0xff000000U | 0x010101U * (guint32)(255 * CLAMP(share, 0, 1));
        }
    cairo_surface_mark_dirty(image);
    return image;
}

cairo_surface_t *dia_slice_label_pixels(const DiaSlice *slice, const DiaSlicePlane *plane)
{
    const DiaFittedWall *fitted = dia_fit_best(slice->fit);
    const DiaPlacement *placement = &fitted->placement;
    const DiaVentricle *ventricle = slice->fit->ventricle;
    g_autoptr(DiaImage) misses = slice->misses ? dia_miss_map(ventricle, fitted->wall, placement) : NULL;
    DiaSampler tissues = dia_sampler(ventricle->tissue, 0),
               missed = dia_sampler(misses ?: ventricle->tissue, 0);

    /* The wall is the brightest, so that it stands out without its colour too. */
    guint32 tissue_pixels[4], miss_pixels[3];
    gboolean tinted = !misses || !slice->grey;
    for (int i = 0; i < 4; i++)
        tissue_pixels[i] =
            misses ? premultiplied(dia_theme_dark.text, i == DIA_TISSUE_WALL ? 0.22 : 0)
                   : premultiplied(dia_tissue_colours[i], i == DIA_TISSUE_WALL ? (slice->grey ? 0.4 : 0.72)
                                                                               : (slice->grey ? 0.2 : 0.32));
    for (int i = 0; i < 3; i++)
        miss_pixels[i] = premultiplied(dia_miss_colours[i], 0.95);

    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, LABEL_PIXELS, LABEL_PIXELS);
    guint32 *pixel = (guint32 *)cairo_image_surface_get_data(image);
    for (int row = 0; row < LABEL_PIXELS; row++)
        for (int column = 0; column < LABEL_PIXELS; column++) {
            DiaVec3 point = pixel_point(plane, column, row, LABEL_PIXELS);
            if (placement->slices && !plane->acquired)
                point = dia_vec3_add(point, placement->shift_mm[dia_placement_slice(placement, point)]);
            guint8 miss = misses ? dia_sampler_code(&missed, point) : DIA_MISS_NONE;
            if (miss == DIA_MISS_MODEL_ONLY && (row + column) % HATCH < 2)
                miss = DIA_MISS_NONE;
            *pixel++ =
                miss ? miss_pixels[miss] : tissue_pixels[tinted ? dia_sampler_code(&tissues, point) : 0];
        }
    cairo_surface_mark_dirty(image);
    return image;
}
