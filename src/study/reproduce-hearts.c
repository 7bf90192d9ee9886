/* Fitted hearts: their shapes, and NN9 on their curves. As in the paper, each is taken as unloaded. It gets a
 * material from A3 and is filled twice, as its six-parameter shape and as its own patient-specific wall. */
#include "study/reproduce-parts.h"

#include "base/error.h"
#include "learn/paper.h"
#include "learn/predict.h"
#include "learn/ranges.h"
#include "learn/score.h"
#include "plot/figure-class.h"
#include "plot/slice.h"
#include "synthetic/synthetic.h"

#include <math.h>

#define FREED 3     /* a, b and af */
#define KEPT_FITS 4 /* so that one can be drawn even if a file is no heart */

static const char *const wall_names[] = {"symmetric", "lopsided"};
#define WALLS ((int)G_N_ELEMENTS(wall_names))

typedef struct {
    gboolean solved, answered;
    DiaMaterial material;
    double last_ratio; /* v / v0 at the last pressure */
} Answer;

typedef struct {
    gsize in_cohort;
    DiaFit *fit; /* only of the first few */
    gboolean fitted, in_range;
    DiaShape shape;
    DiaMaterial truth;
    Answer answers[WALLS];
    GError *error;
} Heart;

typedef struct {
    const DiaStudy *study;
    gsize count;
    Heart *hearts;
    double *shares; /* [heart][axis of A3] */
} Job;

gboolean dia_study_list_hearts(DiaStudy *study, GError **error)
{
    const char *folder = study->settings->hearts;
    if (!folder)
        return TRUE;
    DiaInputs defaults;
    dia_inputs_init(&defaults);
    defaults.fit.patient_specific = TRUE;
    study->cohort = dia_cohort_open(folder, &defaults, error);
    return study->cohort != NULL;
}

/* Its shape is from the middle half of each range, so that only its asymmetry is new to NN9. */
static DiaImage *synthetic_labels(const Job *job, gsize index)
{
    const DiaSpace *space = &job->study->nn9->space;
    DiaSynthetic heart = dia_synthetic(job->study->settings->seed + index);
    for (int i = 0; i < DIA_SHAPE_COUNT; i++)
        heart.shape.values[i] =
            dia_range_value(&space->axes[i], 0.25 + job->shares[index * space->axis_count + i] / 2);
    return dia_synthetic_labels(&heart);
}

static gboolean ask(const DiaStudy *study, Heart *heart, const DiaWall *wall, Answer *answer)
{
    DiaFillingProblem problem = {.wall = wall,
                                 .tissue = dia_tissue_muscle(&heart->truth),
                                 .fibres = dia_fibres_default,
                                 .max_mmhg = DIA_PROTOCOL_MMHG};
    g_autoptr(DiaFilling) filling = dia_filling_solve(&problem, NULL, &heart->error);
    if (!filling)
        return FALSE;
    DiaProtocolCurve curve = dia_protocol_curve(filling);
    DiaQuery query = dia_query_empty();
    query.shape = heart->shape;
    query.quadratic = curve.quadratic;
    DiaPrediction prediction;
    *answer = (Answer){.solved = TRUE,
                       .answered = dia_predict(study->nn9, &query, &prediction, NULL),
                       .material = dia_study_ask_nn9(study, &query),
                       .last_ratio = curve.volume_ml[DIA_PROTOCOL_STEPS] / curve.volume_ml[0]};
    return TRUE;
}

/* NULL without an error for what is no label map, such as a grey image. */
static DiaFit *fit_heart(const Job *job, gsize index, GError **error)
{
    const DiaCohort *cohort = job->study->cohort;
    if (!cohort) {
        g_autoptr(DiaImage) image = synthetic_labels(job, index);
        return dia_fit(image, &(DiaFitSettings){.patient_specific = TRUE}, error);
    }
    g_autoptr(DiaCase) given = dia_cohort_case(cohort, job->hearts[index].in_cohort, FALSE, NULL, error);
    const DiaImage *image = given ? given->inputs.segmentation : NULL;
    if (!image || dia_image_is_grey(image))
        return NULL;
    DiaFit *fit = dia_fit(image, &given->inputs.fit, error);
    if (!fit)
        dia_error_name_file(error, dia_cohort_file(cohort, job->hearts[index].in_cohort));
    return fit;
}

static void study_heart(gsize index, gpointer data)
{
    Job *job = data;
    const DiaStudy *study = job->study;
    const DiaSpace *space = &study->nn9->space;
    Heart *heart = &job->hearts[index];
    g_autoptr(DiaFit) fit = fit_heart(job, index, &heart->error);
    if (fit) {
        heart->fit = index < KEPT_FITS ? dia_fit_ref(fit) : NULL;
        heart->fitted = heart->in_range = TRUE;
        heart->shape = fit->shape;
        heart->truth = dia_material_sets[DIA_SET_GAO].material;
        for (int i = 0; i < DIA_SHAPE_COUNT; i++)
            heart->in_range &= dia_model_check_range(study->nn9, &space->axes[i], fit->shape.values[i], NULL);
        for (int i = DIA_SHAPE_COUNT; i < DIA_SHAPE_COUNT + FREED; i++)
            heart->truth.values[i - DIA_SHAPE_COUNT] =
                dia_range_value(&space->axes[i], job->shares[index * space->axis_count + i]);
        if (ask(study, heart, fit->symmetric.wall, &heart->answers[0]) && fit->patient_specific.wall)
            ask(study, heart, fit->patient_specific.wall, &heart->answers[1]);
    }
    if (fit && study->cohort && heart->error)
        dia_error_name_file(&heart->error, dia_cohort_file(study->cohort, heart->in_cohort));
}

static const char *source(const DiaStudy *study)
{
    return study->cohort ? "given" : "synthetic";
}

static void report_shapes(DiaStudy *study, const Job *job)
{
    g_autofree DiaShape *shapes = g_new(DiaShape, job->count);
    gsize fitted = 0;
    for (gsize i = 0; i < job->count; i++)
        if (job->hearts[i].fitted)
            shapes[fitted++] = job->hearts[i].shape;
    DiaShapeRanges ranges;
    g_autoptr(GError) error = NULL;
    if (!dia_shape_ranges(shapes, fitted, &ranges, &error))
        json_array_append_new(study->warnings, json_string(error->message));
    for (int i = 0; !error && i < DIA_SHAPE_COUNT; i++)
        dia_study_add_row(study, "shapes",
                          json_pack("{ss si ss sf sf sf sf}", "source", source(study), "hearts", (int)fitted,
                                    "parameter", dia_shape_parameters[i].name, "mean", ranges.mean.values[i],
                                    "sd", ranges.sd.values[i], "low", ranges.low.values[i], "high",
                                    ranges.high.values[i]));
}

/* Errors are of every heart whose shape NN9 knows, whether or not it would have stood by its answer. */
static void report_wall(DiaStudy *study, const Job *job, int wall)
{
    g_autofree double *errors = g_new(double, (FREED + 1) * job->count);
    int solved = 0, in_range = 0, answered = 0;
    for (const Heart *heart = job->hearts; heart < job->hearts + job->count; heart++) {
        const Answer *answer = &heart->answers[wall];
        solved += answer->solved;
        answered += answer->answered;
        if (!answer->solved || !heart->in_range)
            continue;
        for (int j = 0; j < FREED; j++)
            errors[j * job->count + in_range] = fabs(answer->material.values[j] / heart->truth.values[j] - 1);
        errors[FREED * job->count + in_range++] = fabs(answer->last_ratio / heart->answers[0].last_ratio - 1);
    }
    json_t *row = json_pack("{ss ss si si si}", "source", source(study), "wall", wall_names[wall], "solved",
                            solved, "shape_in_range", in_range, "answered", answered);
    const char *const keys[] = {"median_error_a", "median_error_b", "median_error_af",
                                "median_volume_change"};
    for (int j = 0; j <= FREED; j++)
        json_object_set_new(row, keys[j],
                            dia_json_number(dia_spread(errors + j * job->count, in_range).median));
    dia_study_add_row(study, "lopsided", row);
}

static void draw_heart(DiaStudy *study, const DiaFit *fit, const char *name, gboolean contours)
{
    DiaFigure *panels[DIA_SLICE_COUNT];
    for (int kind = 0; kind < DIA_SLICE_COUNT; kind++)
        panels[kind] = dia_figure_slice(
            &(DiaSlice){
                .fit = fit, .kind = kind, .level = dia_slice_middle_level(fit), .hide_contours = !contours},
            NULL);
    DiaFigure *figure = dia_figure_grid(panels, DIA_SLICE_COUNT, DIA_SLICE_COUNT);
    dia_figure_set_heading(figure, NULL, study->cohort ? NULL : _("Synthetic heart"));
    g_autofree char *file = g_strjoin("-", source(study), name, NULL);
    dia_study_add_figure(study, file, figure);
}

static void report(DiaStudy *study, const Job *job)
{
    const DiaFit *first = NULL;
    for (const Heart *heart = job->hearts; heart < job->hearts + job->count; heart++) {
        first = first ?: heart->fit;
        g_autofree char *warning = heart->error ? g_utf8_make_valid(heart->error->message, -1) : NULL;
        if (warning)
            json_array_append_new(study->warnings, json_string(warning));
    }
    report_shapes(study, job);
    for (int wall = 0; wall < WALLS; wall++)
        report_wall(study, job, wall);
    if (!first)
        return;
    g_autoptr(DiaFit) symmetric = dia_fit_with_shape(first, &first->shape);
    draw_heart(study, symmetric, "heart-voxels", FALSE);
    draw_heart(study, symmetric, "heart-fitted", TRUE);
}

/* Returns how many. */
static gsize choose_end_diastolic(const DiaCohort *cohort, Heart *hearts, gsize most)
{
    gsize count = 0;
    for (gsize heart = 0; heart < dia_cohort_count(cohort) && count < most; heart++)
        if (!dia_cohort_is_end_systolic(cohort, heart))
            hearts[count++].in_cohort = heart;
    return count;
}

gboolean dia_study_hearts(DiaStudy *study, GError **error)
{
    const DiaStudySize *size = &study->settings->size;
    gsize count = study->cohort ? size->most_hearts : size->synthetic_hearts;
    g_autofree Heart *hearts = g_new0(Heart, count);
    if (study->cohort)
        count = choose_end_diastolic(study->cohort, hearts, count);
    g_autofree double *shares =
        dia_latin_hypercube(count, study->nn9->space.axis_count, study->settings->seed);
    Job job = {study, count, hearts, shares};
    gboolean done =
        dia_study_for_each(study, _("Fitting and filling hearts"), count, study_heart, &job, error);
    if (done)
        report(study, &job);
    for (gsize i = 0; i < count; i++) {
        g_clear_pointer(&hearts[i].fit, dia_fit_unref);
        g_clear_error(&hearts[i].error);
    }
    return done;
}
