/* Sums over runs, against the same sums voxel by voxel. */
#include "base/random.h"
#include "segmentation/tally.h"
#include "support/test.h"

#define LAYERS 5

/* Skewed, with runs of many lengths. */
static DiaMap random_map(DiaRandom *random)
{
    DiaMap map = {{{29, 7, 6}, {{3, -2, 1}}, {{{1.2, 0.1, -0.3}}, {{0.3, -1.5, 0}}, {{0.5, 0, 4}}}}};
    map.codes = g_malloc0(dia_grid_count(&map.grid));
    for (int k = 1; k < 5; k++)
        for (int j = 1; j < 6; j++)
            for (int i = 1, code = 1; i < 28; i++) {
                code = dia_random_uniform(random) < 0.15 ? (int)(dia_random_bits(random) % DIA_CODES) : code;
                map.codes[dia_grid_offset(&map.grid, i, j, k)] = code;
            }
    return map;
}

typedef struct {
    DiaLayers layers;
    double voxels[LAYERS], xy_mm2;
    DiaVec3 moment_mm[LAYERS];
    DiaHeights heights;
    gsize above;
} Sums;

static void add_voxel(guint8 *code, DiaVec3 centre_mm, gpointer data)
{
    Sums *sums = data;
    double height_mm = dia_vec3_dot(centre_mm, sums->layers.up);
    long layer = CLAMP(lround((height_mm - sums->layers.first_mm) / sums->layers.step_mm), 0, LAYERS - 1);
    sums->voxels[layer]++;
    sums->moment_mm[layer] = dia_vec3_add(sums->moment_mm[layer], centre_mm);
    sums->xy_mm2 += centre_mm.x * centre_mm.y;
    sums->heights =
        (DiaHeights){fmin(sums->heights.low_mm, height_mm), fmax(sums->heights.high_mm, height_mm)};
    sums->above += height_mm > sums->layers.first_mm;
}

DIA_TEST(runs_sum_as_their_voxels_do)
{
    const guint wall = 1 << DIA_TISSUE_WALL;
    for (int sample = 0; sample < 20; sample++) {
        DiaRandom random = dia_random_stream(1, sample);
        g_auto(DiaMap) map = random_map(&random);
        DiaVec3 up = dia_vec3_unit(dia_vec3(dia_random_normal(&random), dia_random_normal(&random), 0.3));
        Sums sums = {
            .layers = {up, dia_vec3_dot(dia_map_centre(&map, wall), up), sample % 2 ? 2.3 : -0.7, LAYERS},
            .heights = {INFINITY, -INFINITY}};
        dia_map_visit(&map, wall, add_voxel, &sums);

        g_autofree DiaTally *tallies = dia_tally_layers(&map, DIA_HEART, sums.layers);
        for (int i = 0; i < LAYERS; i++) {
            g_assert_cmpfloat(tallies[i].voxels[DIA_TISSUE_WALL], ==, sums.voxels[i]);
            g_assert_cmpfloat(
                dia_vec3_length(dia_vec3_sub(tallies[i].moment_mm[DIA_TISSUE_WALL], sums.moment_mm[i])), <,
                1e-9);
        }
        DiaVec3 spread[3];
        dia_map_spread(&map, wall, (DiaVec3){0}, spread);
        assert_relative(spread[0].y, sums.xy_mm2, 1e-12);
        DiaHeights heights = dia_map_heights(&map, wall, up);
        g_assert_cmpfloat_with_epsilon(heights.low_mm, sums.heights.low_mm, 1e-12);
        g_assert_cmpfloat_with_epsilon(heights.high_mm, sums.heights.high_mm, 1e-12);
        g_assert_cmpuint(dia_map_clear_above(&map, wall, up, sums.layers.first_mm), ==, sums.above);
        g_assert_cmpuint(dia_map_count_above(&map, wall, up, sums.layers.first_mm), ==, 0);
    }
}
