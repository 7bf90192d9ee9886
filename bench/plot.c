#include "base/random.h"
#include "bench.h"
#include "plot/chart.h"
#include "plot/figures.h"
#include "plot/slice.h"
#include "scene/scene.h"
#include "scene/voxels.h"
#include "study/trial.h"
#include "synthetic/synthetic.h"

#define REPEATS 15
#define FRAME_SECONDS 0.016

/* The median time of a statement. */
#define MEDIAN_SECONDS(statement)                                                                            \
    ({                                                                                                       \
        double times[REPEATS];                                                                               \
        for (int repeat = 0; repeat < REPEATS; repeat++) {                                                   \
            double began = dia_bench_seconds();                                                              \
            statement;                                                                                       \
            times[repeat] = dia_bench_seconds() - began;                                                     \
        }                                                                                                    \
        dia_bench_quantile(times, REPEATS, 0.5);                                                             \
    })

static cairo_t *new_context(double width, double height)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)width, (int)height);
    cairo_t *cr = cairo_create(image);
    cairo_surface_destroy(image);
    return cr;
}

/* Takes the figure. */
static void draw(DiaFigure *figure, double width, double height)
{
    cairo_t *cr = new_context(width, height);
    dia_figure_draw(figure, cr, &(DiaCanvas){&dia_theme_light, width, height});
    cairo_destroy(cr);
    dia_figure_unref(figure);
}

static DiaFigure *scatter(const double *x, const double *y, gsize count)
{
    DiaFigure *chart = dia_chart_new("Scatter", &(DiaAxis){"True"}, &(DiaAxis){"Predicted"});
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_SCATTER, "Samples", count, x, y});
    dia_chart_add(chart, &(DiaLayer){DIA_LAYER_IDENTITY});
    return chart;
}

static void fill_each_dot(const double *x, const double *y, gsize count)
{
    cairo_t *cr = new_context(600, 450);
    cairo_set_source_rgba(cr, 0, 0, 1, 0.3);
    for (gsize i = 0; i < count; i++) {
        cairo_arc(cr, 300 + 60 * x[i], 225 + 45 * y[i], 1.15, 0, 2 * G_PI);
        cairo_fill(cr);
    }
    cairo_destroy(cr);
}

DIA_BENCH(plot)
{
    enum {
        COUNT = 50000
    };
    g_autofree double *x = g_new(double, 10 * COUNT), *y = g_new(double, 10 * COUNT);
    DiaRandom random = dia_random_stream(dia_bench_seed(), 0);
    for (int i = 0; i < 10 * COUNT; i++) {
        x[i] = dia_random_normal(&random);
        y[i] = x[i] + 0.3 * dia_random_normal(&random);
    }
    double seconds = MEDIAN_SECONDS(draw(scatter(x, y, COUNT), 600, 450)), start = dia_bench_seconds();
    fill_each_dot(x, y, COUNT);
    double baseline = dia_bench_seconds() - start;
    dia_bench_time("build and draw 50,000 points", seconds, FRAME_SECONDS);
    dia_bench_ratio("50,000 points", seconds, "a cairo fill for each", baseline);
    dia_bench_growth("50,000 and 500,000 points", seconds,
                     MEDIAN_SECONDS(draw(scatter(x, y, 10 * COUNT), 600, 450)));

    g_autoptr(DiaFigure) chart = scatter(x, y, COUNT);
    dia_bench_time(
        "find the point under the pointer",
        MEDIAN_SECONDS(dia_figure_probe(chart, &(DiaCanvas){&dia_theme_light, 600, 450}, 300, 200)),
        FRAME_SECONDS);
    const char *names[] = {"points.pdf", "points.svg", "points.png", "points.csv"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = dia_bench_scratch(names[i]),
                        *what = g_strconcat("save 50,000 ", names[i], NULL);
        dia_bench_time(what, MEDIAN_SECONDS(dia_figure_save(chart, path, NULL)), 0);
    }
}

static void draw_slices(const DiaFit *fit, const DiaImage *grey, DiaFigure *const *previous)
{
    for (DiaSliceKind kind = 0; kind < DIA_SLICE_COUNT; kind++)
        draw(dia_figure_slice(&(DiaSlice){fit, grey, kind, 4}, previous ? previous[kind] : NULL), 220, 220);
}

static void make_scene(const DiaFilling *filling)
{
    DiaScene scene =
        dia_scene_new(&(DiaSceneRequest){.subject = {.filling = filling, .pressure_mmhg = 8},
                                         .field = DIA_FIELD_FIBRE_STRESS,
                                         .shows = {[DIA_SHOW_CUT_AWAY] = TRUE, [DIA_SHOW_FIBRES] = TRUE}});
    dia_scene_clear(&scene);
}

DIA_BENCH(views)
{
    DiaSynthetic heart = dia_synthetic(dia_bench_seed() | 1);
    g_autoptr(DiaImage) labels = dia_synthetic_labels(&heart), grey = dia_synthetic_grey(&heart);
    g_autoptr(DiaFit) fit = dia_fit(labels, &(DiaFitSettings){.patient_specific = TRUE}, NULL);
    DiaFigure *previous[DIA_SLICE_COUNT];
    for (DiaSliceKind kind = 0; kind < DIA_SLICE_COUNT; kind++)
        previous[kind] = dia_figure_slice(&(DiaSlice){fit, grey, kind, 4}, NULL);
    dia_bench_time("three slices of a new image", MEDIAN_SECONDS(draw_slices(fit, grey, NULL)), 0);
    dia_bench_time("three slices, as the model moves", MEDIAN_SECONDS(draw_slices(fit, grey, previous)),
                   FRAME_SECONDS);
    for (DiaSliceKind kind = 0; kind < DIA_SLICE_COUNT; kind++)
        dia_figure_unref(previous[kind]);
    dia_bench_time("voxels for the 3D view",
                   MEDIAN_SECONDS(dia_surface_unref(
                       dia_ventricle_voxel_surface(fit->ventricle, &fit->symmetric.placement))),
                   0);

    const DiaWall *walls[] = {fit->symmetric.wall, dia_fit_best(fit)->wall};
    for (int i = 0; i < 2; i++) {
        DiaFillingProblem problem = {walls[i], 10,
                                     dia_tissue_muscle(&dia_material_sets[DIA_SET_TYPICAL].material),
                                     dia_fibres_default, 10};
        g_autoptr(DiaFilling) filling = dia_filling_solve(&problem, NULL, NULL);
        if (!filling) {
            dia_bench_note("this heart could not be filled");
            continue;
        }
        g_autoptr(DiaState) state = dia_filling_state(filling, 10);
        dia_bench_time(i ? "3D scene with field and fibres, patient-specific"
                         : "3D scene with field and fibres",
                       MEDIAN_SECONDS(make_scene(filling)), FRAME_SECONDS);
        dia_bench_time(i ? "bull's-eye, patient-specific" : "bull's-eye",
                       MEDIAN_SECONDS(draw(dia_figure_bullseye(walls[i], state, DIA_BULLSEYE_FIBRE_STRESS,
                                                               &(DiaOrientation){0}, NULL),
                                           300, 340)),
                       FRAME_SECONDS);
    }
}

static void move_slider(DiaTrial *trial, DiaRandom *random)
{
    trial->knobs.settings.wall.stiffness = dia_random_between(random, 0.5, 8);
    dia_trial_solve(trial, NULL, NULL);
    draw(dia_lesson_plots[0].make(trial), 400, 300);
}

DIA_BENCH(lessons)
{
    g_autoptr(DiaLesson) lesson = dia_lesson_bundled("6-network");
    g_auto(DiaTrial) trial = {lesson, &lesson->steps[1], lesson->steps[1].start};
    DiaRandom random = dia_random_stream(dia_bench_seed(), 0);
    dia_bench_time("solve and draw after a slider moves", MEDIAN_SECONDS(move_slider(&trial, &random)),
                   FRAME_SECONDS);
    dia_bench_time("solve the examples and train the network",
                   MEDIAN_SECONDS(dia_lesson_network_free(
                       dia_lesson_network_train(lesson, dia_bench_seed(), NULL, NULL, NULL))),
                   0);
}
