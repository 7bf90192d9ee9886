/* All that the user gives about one heart. A plain value: copy it by assignment and edit its fields. */
#pragma once

#include "case/retouches.h"
#include "case/signature.h"
#include "estimate/estimate.h"
#include "estimate/what-if.h"
#include "fit/fit.h"
#include "fit/frames.h"
#include "function/normal.h"

#define DIA_CURVE_MMHG 30.0
#define DIA_MAX_PINS 6
#define DIA_MAX_DRAGGED 8

typedef struct {
    char label[DIA_LABEL_SIZE]; /* only ever what the user typed; see dia_label_set() */
    DiaSex sex;
    double age_years, height_cm, weight_kg; /* NaN where not given */
} DiaPatient;

/* What the material, and so the curve, rests on. */
typedef enum {
    DIA_BASIS_NONE,       /* there is no curve */
    DIA_BASIS_ASSUMED,    /* set by hand, or a published set */
    DIA_BASIS_POPULATION, /* a pressure alone */
    DIA_BASIS_MEASURED,
    DIA_BASIS_WHAT_IF, /* estimated from points that were dragged */
    DIA_BASIS_COUNT,
} DiaBasis;

/* A curve and its results. What is not known is NaN, as is every interval of an assumed material. */
typedef struct {
    DiaBasis basis;
    double pressure_mmhg[DIA_CURVE_POINTS], volume_ml[DIA_CURVE_POINTS];
    double volume_low_ml[DIA_CURVE_POINTS], volume_high_ml[DIA_CURVE_POINTS];
    DiaInterval results[DIA_RESULT_COUNT];
    DiaMaterial material;
    DiaBeatEstimate beat;
} DiaOutcome;

typedef struct {
    char label[DIA_LABEL_SIZE];
    DiaOutcome outcome;
    double measured[DIA_NORMAL_COUNT]; /* on its images; NaN where not known */
} DiaPin;

/* Points moved on the curve, with pressures across the wall. They are questions, kept apart from the
 * evidence. */
typedef struct {
    DiaPoint end_diastole; /* NaN unless it was moved */
    int count;
    DiaPoint points[DIA_MAX_DRAGGED];
} DiaDragged;

#define DIA_NOTHING_DRAGGED ((DiaDragged){{NAN, NAN}})

typedef struct {
    /* Borrowed: a case takes its own references. Cavity and wall in two files go through dia_image_combine().
     */
    const DiaImage *segmentation; /* NULL for a shape alone */
    const DiaImage *grey;         /* may be NULL; on any grid */
    gboolean synthetic;           /* made up, and labelled so wherever it is shown */

    DiaFrames frames;       /* what is known of the segmentation's frames */
    DiaRetouches retouches; /* what was redrawn in that segmentation; see case/corrections.h */
    DiaFitSettings fit;     /* labels, frame, corrections, locks, and the 3D switch */
    gboolean shape_by_hand; /* `shape` replaces the fitted one, and is scored in its place */
    DiaShape shape;         /* always used where there is no segmentation */

    /* Its pressure is the imaged one. Without any, a shape alone is unloaded and an image has no curve. */
    DiaEvidence evidence;
    DiaDragged dragged;

    gboolean material_by_hand; /* `material` fills the wall; the estimate is still made, to compare with */
    DiaMaterial material;
    DiaFibres fibres;
    DiaWhatIf what_if; /* {1, 1} asks nothing */

    DiaPatient patient;
    DiaSignature signature;
    int pin_count;
    DiaPin pins[DIA_MAX_PINS];
} DiaInputs;

/* The ideal ventricle, and nothing else given. */
void dia_inputs_init(DiaInputs *inputs);

gboolean dia_inputs_equal(const DiaInputs *one, const DiaInputs *other);

gboolean dia_dragged_any(const DiaDragged *dragged);
gboolean dia_dragged_equal(const DiaDragged *one, const DiaDragged *other);

/* Whether there is more than a pressure. */
gboolean dia_evidence_has_points(const DiaEvidence *evidence);

/* The one that was typed, else the scan's, else NaN. */
double dia_inputs_heart_rate(const DiaInputs *inputs);

/* Exactly, with NaN the same as NaN. */
gboolean dia_numbers_same(const double *one, const double *other, int count);

/* Adds a pin, with nothing measured; beyond DIA_MAX_PINS the oldest goes. See also case/pins.h. */
DiaPin *dia_inputs_pin(DiaInputs *inputs, const char *label, const DiaOutcome *outcome);
void dia_inputs_unpin(DiaInputs *inputs, int pin);

/* In files: "male", "female", and "" where unknown. */
extern const char *const dia_sex_names[3];

/* Those names, their initials and the like, in any case. */
gboolean dia_sex_parse(const char *text, DiaSex *sex, GError **error);

/* Refuses an age, height or weight that nobody has, as from a wrong unit. */
gboolean dia_patient_check(const DiaPatient *patient, GError **error);

/* In files: "", "assumed", "population", "measured" and "what_if". */
extern const char *const dia_basis_names[DIA_BASIS_COUNT];

/* Translated; to stand wherever the curve or its numbers are shown. */
const char *dia_basis_label(DiaBasis basis);
