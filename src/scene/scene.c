#include "scene/scene.h"

#include "base/i18n.h"
#include "base/order.h"
#include "model/curve.h"
#include "scene/fibre-lines.h"
#include "scene/right-ventricle.h"
#include "scene/voxels.h"
#include "scene/wall-mesh.h"

#define RANGE_ALONG 12
#define RANGE_THROUGH 5
#define RANGE_AROUND 8
#define LEAST_RANGE_USED 0.3

void dia_scene_request_hold(const DiaSceneRequest *request)
{
    const DiaSubject *subject = &request->subject;
    if (subject->states)
        dia_state_surface_ref(subject->states);
    if (subject->filling)
        dia_filling_ref(subject->filling);
    if (subject->wall)
        dia_wall_ref(subject->wall);
    dia_slice_hold(&request->patient);
}

void dia_scene_request_release(const DiaSceneRequest *request)
{
    const DiaSubject *subject = &request->subject;
    if (subject->states)
        dia_state_surface_unref((DiaStateSurface *)subject->states);
    if (subject->filling)
        dia_filling_unref((DiaFilling *)subject->filling);
    if (subject->wall)
        dia_wall_unref((DiaWall *)subject->wall);
    dia_slice_release(&request->patient);
}

DiaSubject dia_subject_filled(const DiaSubject *subject)
{
    DiaSubject filled = *subject;
    filled.load = subject->extremes[0];
    filled.pressure_mmhg = DIA_MAX_MMHG;
    return filled;
}

static DiaState *state_of(const DiaSubject *subject)
{
    if (!subject->states)
        return subject->filling ? dia_filling_state(subject->filling, subject->pressure_mmhg) : NULL;
    /* A beat's displacement, twist and thickening count from end-diastole. */
    const DiaWallLoad *now = &subject->load, *start = subject->extremes;
    g_autoptr(DiaState) state = dia_state_surface_state(subject->states, now->volume_ml, now->tension_kpa);
    g_autoptr(DiaWall) origin = dia_state_surface_wall(subject->states, start->volume_ml, start->tension_kpa);
    return dia_state_since(state, origin);
}

/* The top and bottom fiftieth are left out, as stress peaks in the corners of the base. */
static void widen_range(const DiaSubject *subject, DiaField field, double *low, double *high)
{
    g_autoptr(DiaState) state = state_of(subject);
    DiaWallCoord at[RANGE_ALONG * RANGE_THROUGH * RANGE_AROUND];
    int count = 0, around = dia_state_wall(state)->layout.harmonics ? RANGE_AROUND : 1;
    for (int turn = 0; turn < around; turn++)
        for (int along = 0; along < RANGE_ALONG; along++)
            for (int through = 0; through < RANGE_THROUGH; through++)
                at[count++] = (DiaWallCoord){(along + 0.5) / RANGE_ALONG, through / (RANGE_THROUGH - 1.0),
                                             2 * G_PI * turn / around};
    g_autofree DiaFieldSample *samples = g_new(DiaFieldSample, count);
    dia_state_sample(state, at, count, samples);
    double values[G_N_ELEMENTS(at)];
    for (int i = 0; i < count; i++)
        values[i] = samples[i].values[field];
    dia_sort_numbers(values, count);
    *low = fmin(*low, values[count / 50]);
    *high = fmax(*high, values[count - 1 - count / 50]);
}

/* One for the whole beat, or up to end-diastole, so that colours can be compared as the wall moves. */
static DiaColourRange field_range(const DiaSceneRequest *request)
{
    DiaSubject extreme = request->subject;
    double low = request->field == DIA_FIELD_FIBRE_STRETCH ? 1 : 0, high = low;
    double imaged_mmhg = extreme.filling ? dia_filling_problem(extreme.filling)->imaged_mmhg : 0;
    extreme.pressure_mmhg = fmax(extreme.pressure_mmhg, imaged_mmhg > 0 ? imaged_mmhg : DIA_PROTOCOL_MMHG);
    for (int i = 0; i < (extreme.states ? 2 : 1); i++) {
        extreme.load = extreme.extremes[i];
        widen_range(&extreme, request->field, &low, &high);
    }
    g_autofree char *label =
        dia_text_with_unit(_(dia_fields[request->field].label), dia_fields[request->field].unit);
    const DiaColourRange *previous = &request->previous;
    if (g_strcmp0(previous->label, label) == 0 && low >= previous->low && high <= previous->high &&
        (request->range_only_grows || high - low > LEAST_RANGE_USED * (previous->high - previous->low)))
        return *previous;
    return dia_colour_range(g_intern_string(label), low, high);
}

static void add_patient(DiaScene *scene, const DiaSceneRequest *request, const DiaWall *wall)
{
    static const DiaColour glass = {0.5, 0.66, 0.88, 0.2};
    const gboolean *shows = request->shows;
    DiaSlice slice = request->patient;
    /* A patient-specific fit is still filled as a symmetric one during a drag. */
    const DiaFittedWall *fitted = wall->layout.harmonics ? dia_fit_best(slice.fit) : &slice.fit->symmetric;
    if (shows[DIA_SHOW_RIGHT_VENTRICLE])
        dia_right_ventricle_add(&scene->parts[DIA_SCENE_RIGHT_VENTRICLE], slice.fit->ventricle, fitted, wall,
                                shows[DIA_SHOW_CUT_AWAY], scene->range.label != NULL);
    if (shows[DIA_SHOW_CONTOURS])
        dia_contour_lines_add(&scene->parts[DIA_SCENE_CONTOURS], &slice, &fitted->placement,
                              shows[DIA_SHOW_CUT_AWAY]);
    if (shows[DIA_SHOW_VOXELS]) {
        g_autoptr(DiaSurface) voxels = dia_ventricle_voxel_surface(slice.fit->ventricle, &fitted->placement);
        dia_scene_mesh_add_surface(&scene->parts[DIA_SCENE_VOXELS], voxels, &glass, 0);
    }
    for (int i = 0; i < 2; i++) {
        slice.kind = i ? DIA_SLICE_FOUR_CHAMBER : DIA_SLICE_SHORT_AXIS;
        if (slice.grey && shows[i ? DIA_SHOW_LONG_AXIS : DIA_SHOW_SHORT_AXIS])
            scene->planes[i] = dia_image_plane(&slice, &fitted->placement);
    }
}

DiaScene dia_scene_new(const DiaSceneRequest *request)
{
    static const DiaColour ivory = DIA_RGB(0xfff0d8), red = DIA_RGB(0xff5a4d); /* the colour map has no red */
    DiaScene scene = {0};
    g_autoptr(DiaState) state = state_of(&request->subject);
    const DiaWall *wall = state ? dia_state_wall(state) : request->subject.wall;
    if (!wall)
        return scene;
    gboolean fibres = state && request->shows[DIA_SHOW_FIBRES],
             mapped = state && request->field != DIA_NO_FIELD;
    DiaDissection dissection = dia_dissection(request->shows[DIA_SHOW_CUT_AWAY], fibres);
    if (mapped)
        scene.range = field_range(request);
    dia_wall_mesh_add(&scene.parts[DIA_SCENE_WALL], &scene.parts[DIA_SCENE_EDGES], wall, &dissection,
                      &(DiaWallColouring){.state = mapped ? state : NULL,
                                          .field = request->field,
                                          .range = scene.range,
                                          .tagged = request->subject.states && !fibres});
    if (fibres) {
        const DiaBody *body = dia_state_body(state);
        dia_fibre_lines_add(&scene.parts[DIA_SCENE_FIBRES], &dissection, &body->fibres, body->unloaded, wall,
                            mapped ? red : ivory);
    }
    if (request->patient.fit)
        add_patient(&scene, request, wall);
    return scene;
}

void dia_scene_clear(DiaScene *scene)
{
    for (int part = 0; part < DIA_SCENE_PARTS; part++)
        dia_scene_mesh_clear(&scene->parts[part]);
    for (gsize i = 0; i < G_N_ELEMENTS(scene->planes); i++)
        dia_image_plane_clear(&scene->planes[i]);
}
