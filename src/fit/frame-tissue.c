#include "fit/frame-tissue.h"

#include "segmentation/clean.h"
#include "segmentation/labels.h"
#include "segmentation/slices.h"
#include "segmentation/strays.h"
#include "segmentation/tally.h"

#define FAR_MM 1e4
#define NEARLY_ALL 0.9999
#define ISLAND_SHARE 0.15

/* Muscle keeps its volume, though as it is drawn it grows in systole, when trabeculae close up. */
#define LEAST_WALL 0.7
#define SHORT_WALL 0.8 /* too little, where slices are fewer too */
#define DOUBTFUL_WALL 0.87
#define DOUBTFUL_GROWTH 1.55
#define MOST_WALL 1.8
/* Of the ventricle's length. A healthy base descends by about 0.15, and the apex stays. */
#define MOST_DESCENT 0.25
#define LOST_LENGTH 0.15
#define MOST_APEX_RISE 0.08
#define MOST_CAVITY_RISE 0.4 /* a thick wall closes the apex of the cavity in systole */
#define BLUNTER_APEX 0.25
/* Of the smaller of two frames, how much lies within the other. */
#define LEAST_SHARED 0.55
#define DOUBTFUL_SHARED 0.8

DIA_WARNING(frame_empty, "Nothing is drawn in it, or its file could not be read.");
DIA_WARNING(frame_without_ventricle, "No ventricle in one piece was found in it.");
DIA_WARNING(frame_undrawn, "Slices of the ventricle are left undrawn in it.");
DIA_WARNING(frame_foreign, "It does not match the fitted frame, as if it were of another scan or patient.");
DIA_WARNING(frame_spike, "Its volume is far from those of the frames before and after it.");
DIA_WARNING(frame_lacks_muscle, "It has %.0f%% less muscle than the fitted frame: check that every slice is "
                                "drawn, and that both are of one patient.");
DIA_WARNING(frame_gains_muscle,
            "It has %.0f%% more muscle than the fitted frame: check that both are of one patient.");
DIA_WARNING(frame_displaced,
            "%.0f%% of it lies outside the fitted frame: check that both are of one scan and patient.");

DiaMessage *dia_fault_message(DiaFault fault)
{
    switch (fault) {
    case DIA_FAULT_EMPTY:
        return dia_message(frame_empty);
    case DIA_FAULT_UNDRAWN:
        return dia_message(frame_undrawn);
    case DIA_FAULT_FOREIGN:
        return dia_message(frame_foreign);
    case DIA_FAULT_SPIKE:
        return dia_message(frame_spike);
    default:
        return dia_message(frame_without_ventricle);
    }
}

/* One voxel thick, from the apex up. */
static DiaLayers layers_of(const DiaMap *map, DiaVec3 up)
{
    DiaHeights heights = dia_grid_heights(&map->grid, up);
    double step_mm = dia_voxel_extent_mm(&map->grid, up);
    return (DiaLayers){up, heights.low_mm, step_mm, 2 + (int)((heights.high_mm - heights.low_mm) / step_mm)};
}

static DiaExtent extent_of(const DiaMap *map, DiaVec3 up, DiaTissue tissue)
{
    const DiaLayers layers = layers_of(map, up);
    g_autofree DiaTally *tallies = dia_tally_layers(map, 1 << DIA_TISSUE_CAVITY | 1 << tissue, layers);
    int low = -1, high = -1;
    double most = 0;
    for (int i = 0; i < layers.count; i++) {
        if (tallies[i].voxels[tissue] == 0)
            continue;
        low = low < 0 ? i : low;
        high = i;
        most = fmax(most, dia_tally_heart(tallies + i));
    }
    if (low < 0)
        return (DiaExtent){NAN, NAN, NAN};
    return (DiaExtent){.low_mm = layers.first_mm + (low - 0.5) * layers.step_mm,
                       .high_mm = layers.first_mm + (high + 0.5) * layers.step_mm,
                       .apical_share = dia_tally_heart(tallies + low) / most};
}

static double length_mm(const DiaExtent *extent)
{
    return extent->high_mm - extent->low_mm;
}

/* Every frame takes the fitted frame's labels and axis. A base that is set far above cuts nothing, but like
 * any that is set it keeps a cavity that goes on past the wall. */
DiaFrameGuide dia_frame_guide(const DiaVentricle *ventricle, const DiaFitSettings *settings)
{
    const DiaMap fitted = dia_map_of(ventricle->tissue);
    DiaVec3 up = ventricle->to_base, centre = dia_map_centre(&fitted, 1 << DIA_TISSUE_CAVITY);
    DiaFrameGuide guide = {
        .ventricle = ventricle,
        .settings = {.labels = ventricle->labels,
                     .apex = {TRUE, dia_vec3_add_scaled(centre, -FAR_MM, up)},
                     .base = {settings->base.set, dia_vec3_add_scaled(centre, FAR_MM, up)}},
        .base_mm = settings->base.point_mm};
    g_auto(DiaCleaned) uncut = {0};
    if (settings->base.set)
        uncut = dia_clean(ventricle->image, ventricle->frame, &guide.settings);
    for (DiaTissue tissue = DIA_TISSUE_CAVITY; tissue <= DIA_TISSUE_WALL; tissue++)
        guide.uncut[tissue] = extent_of(uncut.map.codes ? &uncut.map : &fitted, up, tissue);
    if (uncut.map.codes) {
        guide.kept_share[DIA_TISSUE_CAVITY] = ventricle->volumes.cavity_ml / uncut.volumes.cavity_ml;
        guide.kept_share[DIA_TISSUE_WALL] = ventricle->volumes.wall_ml / uncut.volumes.wall_ml;
    }
    return guide;
}

/* Below which this share of a tissue lies. */
static double height_holding(const DiaMap *map, DiaVec3 up, DiaTissue tissue, double share)
{
    const DiaLayers layers = layers_of(map, up);
    g_autofree DiaTally *tallies = dia_tally_layers(map, 1 << tissue, layers);
    double wanted = share * dia_map_ml(map, tissue) / dia_grid_voxel_ml(&map->grid);
    int i = 0;
    for (; i < layers.count - 1 && wanted >= tallies[i].voxels[tissue]; i++)
        wanted -= tallies[i].voxels[tissue];
    return layers.first_mm + (i - 0.5 + wanted / fmax(tallies[i].voxels[tissue], 1)) * layers.step_mm;
}

/* The valves move, so a base that was set in one frame leaves the same share of the muscle in each. One that
 * is above the muscle stays as far above it. */
static void cut_at_base(const DiaFrameGuide *guide, DiaCleaned *cleaned, const DiaExtent *extent,
                        DiaTissue tissue)
{
    DiaVec3 up = cleaned->axis.to_base = guide->ventricle->to_base;
    double set_mm = dia_vec3_dot(guide->base_mm, up), share = guide->kept_share[tissue];
    double here_mm = share > 0 && share < NEARLY_ALL
                         ? height_holding(&cleaned->map, up, tissue, share)
                         : extent->high_mm + fmax(set_mm - guide->uncut[tissue].high_mm, 0);
    dia_cleaned_cut_at_base(cleaned, dia_vec3_add_scaled(guide->base_mm, here_mm - set_mm, up));
}

static DiaCleaned clean_cavity(const DiaImage *image, int frame, const DiaLabelChoice *labels)
{
    guint8 tissues[DIA_IMAGE_CODES];
    dia_labels_tissues(image, labels, DIA_TISSUE_NONE, tissues);
    for (int code = 0; code < DIA_IMAGE_CODES; code++)
        tissues[code] = tissues[code] == DIA_TISSUE_WALL ? DIA_TISSUE_NONE : tissues[code];
    DiaCleaned cleaned = {.map = dia_map_cut(image, frame, tissues, tissues)};
    if (cleaned.map.codes && dia_map_ml(&cleaned.map, DIA_TISSUE_CAVITY) > 0) {
        dia_slices_interpolate(&cleaned.map, &cleaned.warnings);
        dia_strays_drop_islands(&cleaned.map, ISLAND_SHARE, &cleaned.in_pieces);
        cleaned.volumes.cavity_ml = dia_map_ml(&cleaned.map, DIA_TISSUE_CAVITY);
    }
    if (cleaned.volumes.cavity_ml == 0 || cleaned.in_pieces)
        dia_map_clear(&cleaned.map);
    return cleaned;
}

/* Of the smaller of the two. */
static double shared_with_fitted(const DiaMap *map, const DiaImage *tissue)
{
    const DiaMap fitted = dia_map_of(tissue);
    double own_ml = dia_map_ml(map, DIA_TISSUE_CAVITY) + dia_map_ml(map, DIA_TISSUE_WALL);
    double fitted_voxels =
        (double)(tissue->counts[0][DIA_TISSUE_CAVITY] + tissue->counts[0][DIA_TISSUE_WALL]);
    return (double)dia_map_count_shared(map, &fitted, DIA_HEART) /
           fmin(own_ml / dia_grid_voxel_ml(&map->grid), fitted_voxels);
}

/* Each end of a stack may be off by a slice. An apex that is cut off is both higher and blunter. */
static gboolean lacks_slices(const DiaExtent *extent, const DiaExtent *fitted, double slice_mm, double wall)
{
    double length = length_mm(fitted), rise_mm = extent->low_mm - fitted->low_mm;
    return (wall < SHORT_WALL && length - length_mm(extent) > fmax(LOST_LENGTH * length, 1.5 * slice_mm)) ||
           fitted->high_mm - extent->high_mm > MOST_DESCENT * length + slice_mm ||
           rise_mm > MOST_CAVITY_RISE * length + slice_mm ||
           (rise_mm > MOST_APEX_RISE * length + slice_mm &&
            extent->apical_share > fitted->apical_share + BLUNTER_APEX);
}

/* By the outermost tissue that is drawn. */
static DiaFault check(const DiaFrameGuide *guide, DiaCleaned *cleaned, DiaTissue tissue)
{
    const DiaVentricle *fitted = guide->ventricle;
    const DiaExtent extent = extent_of(&cleaned->map, fitted->to_base, tissue);
    if (guide->settings.base.set)
        cut_at_base(guide, cleaned, &extent, tissue);
    double shared = shared_with_fitted(&cleaned->map, fitted->tissue);
    double wall = tissue == DIA_TISSUE_WALL ? cleaned->volumes.wall_ml / fitted->volumes.wall_ml : 1;
    if (!(cleaned->volumes.cavity_ml > 0))
        return DIA_FAULT_NO_VENTRICLE;
    if (shared < LEAST_SHARED || wall > MOST_WALL)
        return DIA_FAULT_FOREIGN;
    if (lacks_slices(&extent, guide->uncut + tissue, dia_voxel_extent_mm(&cleaned->map.grid, fitted->to_base),
                     wall))
        return DIA_FAULT_UNDRAWN;
    if (wall < LEAST_WALL)
        return length_mm(&extent) < length_mm(guide->uncut + tissue) ? DIA_FAULT_UNDRAWN : DIA_FAULT_FOREIGN;
    if (wall < DOUBTFUL_WALL)
        dia_say(&cleaned->warnings, frame_lacks_muscle, 100 * (1 - wall));
    if (wall > DOUBTFUL_GROWTH)
        dia_say(&cleaned->warnings, frame_gains_muscle, 100 * (wall - 1));
    if (shared < DOUBTFUL_SHARED)
        dia_say(&cleaned->warnings, frame_displaced, 100 * (1 - shared));
    return DIA_FAULT_NONE;
}

static void add_lining(const DiaFace *face, gpointer data)
{
    double *areas = data; /* of the cavity's surface: bare, and lined by wall */
    if (face->before == DIA_TISSUE_CAVITY || face->after == DIA_TISSUE_CAVITY)
        areas[face->before == DIA_TISSUE_WALL || face->after == DIA_TISSUE_WALL] += face->area_mm2;
}

/* Of a frame as it was drawn: 0 without a wall, and NaN without a cavity. */
static double lined_share(const DiaImage *image, int frame, const DiaLabelChoice *labels)
{
    guint8 tissues[DIA_IMAGE_CODES];
    double areas[2] = {0};
    dia_labels_tissues(image, labels, DIA_TISSUE_NONE, tissues);
    g_auto(DiaMap) map = dia_map_cut(image, frame, tissues, tissues);
    if (map.codes)
        dia_map_visit_faces(&map, add_lining, areas);
    return areas[1] / (areas[0] + areas[1]);
}

static double drawn_ml(const DiaImage *image, int frame, const DiaLabelChoice *labels, DiaTissue tissue)
{
    guint8 tissues[DIA_IMAGE_CODES];
    dia_labels_tissues(image, labels, DIA_TISSUE_NONE, tissues);
    double voxels = 0;
    for (int code = 1; code < image->code_count; code++)
        voxels += tissues[code] == tissue ? (double)image->counts[frame][code] : 0;
    return voxels * dia_grid_voxel_ml(&image->grid);
}

/* A frame with too little muscle lacks either whole slices, or only the wall about its cavity. */
static gboolean is_cavity_only(const DiaVentricle *fitted, int frame)
{
    const DiaImage *image = fitted->image;
    const DiaLabelChoice *labels = &fitted->labels;
    return drawn_ml(image, frame, labels, DIA_TISSUE_WALL) < SHORT_WALL * fitted->volumes.wall_ml &&
           lined_share(image, frame, labels) < LEAST_WALL * lined_share(image, fitted->frame, labels);
}

DiaFrameTissue dia_frame_tissue(const DiaFrameGuide *guide, int frame)
{
    const DiaVentricle *fitted = guide->ventricle;
    const DiaImage *image = fitted->image;
    if (frame == fitted->frame)
        return (DiaFrameTissue){.tissue = dia_image_ref(fitted->tissue), .volumes = fitted->volumes};
    DiaFitSettings settings = guide->settings;
    if (drawn_ml(image, frame, &fitted->labels, DIA_TISSUE_CAVITY) == 0) {
        if (drawn_ml(image, frame, &fitted->labels, DIA_TISSUE_WALL) == 0)
            return (DiaFrameTissue){DIA_FAULT_EMPTY};
        settings.labels.cavity = 0;
    }
    gboolean walled = !is_cavity_only(fitted, frame);
    g_auto(DiaCleaned) cleaned =
        walled ? dia_clean(image, frame, &settings) : clean_cavity(image, frame, &fitted->labels);
    DiaFrameTissue result = {cleaned.map.codes
                                 ? check(guide, &cleaned, walled ? DIA_TISSUE_WALL : DIA_TISSUE_CAVITY)
                                 : DIA_FAULT_NO_VENTRICLE};
    if (result.fault)
        return result;
    result.tissue = dia_map_to_image(&cleaned.map, DIA_TISSUES);
    result.volumes = (DiaVolumes){cleaned.volumes.cavity_ml, walled ? cleaned.volumes.wall_ml : NAN};
    dia_messages_extend(&result.warnings, &cleaned.warnings);
    return result;
}

void dia_frame_tissue_clear(DiaFrameTissue *frame)
{
    g_clear_pointer(&frame->tissue, dia_image_unref);
    dia_messages_clear(&frame->warnings);
}
