/* One heart: its inputs, and the results that have been computed from them, stage by stage.
 *
 * A case is counted and never changes, so a job may take it to any thread. Editing and running each make a
 * new one, which shares whatever still holds:
 *
 *     DiaInputs inputs = heart->inputs;
 *     inputs.evidence.edp_mmhg = 12;
 *     DiaCase *edited = dia_case_edit(heart, &inputs);                        // keeps the fit
 *     DiaCase *run = dia_case_run(edited, DIA_STAGE_LAST, progress, &error);  // on a worker
 */
#pragma once

#include "case/inputs.h"
#include "function/function.h"

typedef enum {
    DIA_STAGE_FIT,      /* find the ventricle and fit it, in 3D too if that is asked for */
    DIA_STAGE_UNDERLAY, /* put the grey image under it */
    DIA_STAGE_CINE,     /* carry it to every frame */
    DIA_STAGE_FUNCTION,
    DIA_STAGE_SHAPE, /* check and score a shape set by hand */
    DIA_STAGE_ESTIMATE,
    DIA_STAGE_FILLING,
    DIA_STAGE_WHAT_IF,
    DIA_STAGE_COUNT,
    DIA_STAGE_LAST = DIA_STAGE_COUNT - 1,
} DiaStage;

typedef struct {
    DiaInputs inputs;

    /* Each is NULL until its stage has run, and stays so if the stage fails or has nothing to work on. */
    DiaFit *automatic;  /* as fitted */
    DiaImage *underlay; /* the grey image about the ventricle: on the segmentation's voxels and frames */
    DiaCine *cine;      /* of any segmentation, even one of a single frame */
    DiaFunction *function;
    DiaFit *fit;           /* the one to show: `automatic`, or the shape set by hand in its place */
    DiaEstimate *estimate; /* needs a pressure */
    DiaFilling *filling;   /* of the material set by hand, else the estimated one, else Gao's */
    DiaFilling *what_if;
    double what_if_mmhg; /* at which that wall holds the end-diastolic volume, or else the volume at 8 mmHg */

    gboolean done[DIA_STAGE_COUNT];
    GError *errors[DIA_STAGE_COUNT]; /* why a stage that is done has no result */

    /* Private. */
    gboolean provisional[DIA_STAGE_COUNT];
    DiaEstimate *earlier; /* the last one of any inputs, from which a quick one starts */
    DiaFit *saved_fit;    /* from the file: `automatic`, or `fit` where the shape was set by hand */
    gboolean saved_by_hand;
    DiaEstimate *saved; /* from the file, and the heart for which it stands */
    DiaHeart saved_heart;
    gboolean outdated; /* the fit is no longer that heart */
} DiaCase;

/* Nothing is computed yet. */
DiaCase *dia_case_new(const DiaInputs *inputs);

/* For this label map, with nothing else given. */
DiaCase *dia_case_new_for_image(const DiaImage *segmentation);

/* The bundled synthetic heart, with its grey image and no pressure. */
DiaCase *dia_case_new_example(void);

/* Takes microseconds. It keeps each result of `from` that these inputs would give again, so it also serves to
 * carry a finished job's results over to inputs that have changed since. */
DiaCase *dia_case_edit(const DiaCase *from, const DiaInputs *inputs);

/* `heart`, with those results of `other` that it lacks and that hold for its inputs. */
DiaCase *dia_case_merge(const DiaCase *heart, const DiaCase *other);

/* Runs the stages up to `last` that are not done. NULL only if it is cancelled: a stage that fails leaves its
 * error in the case, beside the results of the others. */
DiaCase *dia_case_run(const DiaCase *heart, DiaStage last, DiaProgress *progress, GError **error);

/* For each move of a drag: the estimate is the network's and the filling is symmetric. dia_case_run() then
 * does those again in full. */
DiaCase *dia_case_run_quick(const DiaCase *heart, DiaStage last, DiaProgress *progress, GError **error);

/* dia_case_run(), for callers that want all or nothing: the first error of any stage is theirs. */
DiaCase *dia_case_complete(const DiaCase *heart, DiaStage last, DiaProgress *progress, GError **error);

DiaCase *dia_case_ref(const DiaCase *heart);
void dia_case_unref(DiaCase *heart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiaCase, dia_case_unref)

/* Whether dia_case_run() has nothing left to do. */
gboolean dia_case_is_done(const DiaCase *heart);

/* Of the earliest stage that failed, or NULL. */
const GError *dia_case_error(const DiaCase *heart);

/* Whether DIA_STAGE_SHAPE has given a ventricle, which the rest need. */
gboolean dia_case_has_anatomy(const DiaCase *heart);

/* As the estimator takes it. Its `shape` is what the sliders show. */
DiaHeart dia_case_heart(const DiaCase *heart);

/* The wall as imaged, patient-specific if it was fitted so, and scaled to the image's own cavity. */
DiaWall *dia_case_wall(const DiaCase *heart);

/* Whether it shows a heart under pressure. A shape or a mesh of cells may be unloaded. */
gboolean dia_case_is_image(const DiaCase *heart);

/* That wall as imaged at this pressure, or unloaded at 0, with the material set by hand or else the usual
 * one. The caller sets how far to fill, and unrefs the wall. */
DiaFillingProblem dia_case_filling_problem(const DiaCase *heart, double imaged_mmhg);

/* Where the walls lie in the patient; the identity for a shape alone. */
DiaPose dia_case_pose(const DiaCase *heart);

/* The image's own, or those of a shape alone. */
DiaVolumes dia_case_volumes(const DiaCase *heart);

/* Across the wall of its filling, which it must have. For an unloaded shape, the paper's 8 mmHg. */
double dia_case_end_diastole_mmhg(const DiaCase *heart);
