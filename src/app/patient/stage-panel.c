/* The views of the step on show: slices, the wall in 3D, and plots. */
#include "app/patient/panels.h"
#include "app/patient/retouching.h"
#include "app/scene/viewport.h"
#include "app/widgets/lazy-bin.h"
#include "case/figure.h"
#include "case/results.h"

/* The tiles' letters: Short axis, Four-chamber, Two-chamber, Mosaic and End-systole, in the order of DiaView;
 * then Wall in 3D, Bull's-eye, Volume curve, Loop, filling Curve and Recording. */
static const char slice_letters[DIA_VIEW_COUNT + 1] = "SFTME";

struct _DiaStagePanel {
    DiaPanel parent;
    DiaViewer *slices;
    DiaTiles *tiles;
    DiaViewport *viewport;
    DiaCinePanel *cine;
    DiaLazyBin *inflation;

    DiaCase *drawn;
    DiaFit *now, *systole; /* those frames of it */
    int frame;
    gboolean framed; /* the camera has seen this heart */
};

G_DEFINE_FINAL_TYPE(DiaStagePanel, dia_stage_panel, DIA_TYPE_PANEL)

void dia_stage_panel_toggle_play(DiaStagePanel *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self->inflation)))
        dia_inflation_panel_toggle_play(dia_lazy_bin_child(self->inflation));
    else if (gtk_widget_get_mapped(GTK_WIDGET(self->cine)))
        dia_cine_panel_toggle_play(self->cine);
}

void dia_stage_panel_show_handles(DiaStagePanel *self)
{
    g_object_set(self->slices, "tool", "handles", NULL);
    g_object_set(self->tiles, "filled", 0, NULL);
}

DiaTiles *dia_stage_panel_tiles(DiaStagePanel *self)
{
    return self->tiles;
}

static void on_corrected(DiaStagePanel *self)
{
    DiaInputs inputs = dia_panel_inputs(self);
    dia_viewer_correct(self->slices, &inputs.fit);
    inputs.shape_by_hand = FALSE;
    dia_panel_edit(self, &inputs);
}

static void on_painted(DiaStagePanel *self, const DiaStroke *stroke, int frame)
{
    dia_retouch(dia_panel_document(self), self->slices, stroke, frame);
}

static void on_loaded(DiaStagePanel *self)
{
    self->framed = FALSE;
    dia_cine_panel_stop(self->cine);
    dia_viewer_reset(self->slices);
    g_object_set(self->tiles, "filled", 0, NULL);
}

static const DiaTilePlans *loop_plans(const DiaCase *shown)
{
    static const DiaTilePlans curve_first = {"CC/CC/CC/LW/LW", "CCCLL/CCCWW", "C/C/L"},
                              loop_first = {"LLLLL/LLLLL/LLLLL/LLLLL/CCCWW/CCCWW/CCCWW",
                                            "LLLCC/LLLCC/LLLCC/LLLWW/LLLWW", "L/C"},
                              recorded = {"RR/CW"}, recorded_loop = {"RR/CL"};
    if (shown->inputs.evidence.trace.cycle_count > 0)
        return dia_case_beat(shown) ? &recorded_loop : &recorded;
    return shown->filling && !dia_evidence_has_cuff(&shown->inputs.evidence) ? &curve_first : &loop_first;
}

static const DiaTilePlans *image_plans(DiaStep step, const DiaCase *shown, gboolean mosaic)
{
    static const DiaTilePlans shape_alone = {"CCC/CCC/CCC/WWW/WWW", "CCCWW"}, stack = {"M"},
                              anatomy = {"SSF/SST/SSW", .narrow = "SS/SS/FT"},
                              whole_cine = {"SSSFF/SSSWW/VVVBB/VVVBB", "SFW/VVB", "SF/VV/BW"},
                              pair = {"SE/WB"}, one_frame = {"SF/WB"};
    if (!shown->inputs.segmentation)
        return &shape_alone;
    if (mosaic)
        return &stack;
    if (step == DIA_STEP_ANATOMY)
        return &anatomy;
    if (shown->cine && shown->cine->beat_count > 0)
        return &whole_cine;
    return shown->cine && shown->cine->es != DIA_NO_FRAME ? &pair : &one_frame;
}

static void arrange(DiaStagePanel *self, DiaStep step, const DiaCase *shown)
{
    const DiaCine *cine = shown->cine;
    gboolean mosaic, imaged = shown->inputs.segmentation != NULL;
    g_object_get(self->slices, "mosaic", &mosaic, NULL);
    dia_tiles_arrange(self->tiles,
                      step >= DIA_STEP_LOOP ? loop_plans(shown) : image_plans(step, shown, mosaic));
    gboolean has_slices = FALSE;
    for (DiaView view = 0; view < DIA_VIEW_COUNT; view++)
        has_slices |= dia_tiles_shows(self->tiles, slice_letters[view]);
    dia_show_if(self->slices, has_slices);
    dia_show_if(self->cine, step < DIA_STEP_LOOP && cine && cine->count > 1);
    dia_show_if(self->inflation, (step >= DIA_STEP_LOOP || !imaged) && shown->filling);
}

static void show_wall(DiaStagePanel *self, const DiaCase *shown)
{
    dia_viewport_set_caveat(self->viewport, dia_case_caveat(shown));
    if (self->now && dia_document_step(dia_panel_document(self)) < DIA_STEP_LOOP) {
        dia_viewport_set_wall(self->viewport, dia_fit_best(self->now)->wall);
    } else if (shown->filling) {
        dia_viewport_set_filling(self->viewport, shown->what_if ?: shown->filling,
                                 dia_document_pressure_mmhg(dia_panel_document(self)));
    } else {
        g_autoptr(DiaWall) wall = dia_case_has_anatomy(shown) ? dia_case_wall(shown) : NULL;
        dia_viewport_set_wall(self->viewport, wall);
    }
    if (!self->framed && dia_case_has_anatomy(shown)) {
        dia_viewport_reset_camera(self->viewport);
        self->framed = TRUE;
    }
}

/* End-diastole shows the fit that is filled, which may have been shaped by hand. */
static void hold_frame(DiaFit **held, const DiaCase *shown, int frame)
{
    const DiaFit *diastole = shown->fit ?: shown->automatic;
    g_clear_pointer(held, dia_fit_unref);
    if (diastole && frame == diastole->ventricle->frame &&
        (shown->inputs.shape_by_hand || !shown->cine || shown->cine->count == 1 ||
         dia_fit_best(diastole) != &diastole->symmetric))
        *held = dia_fit_ref(diastole);
    else if (shown->cine && frame != DIA_NO_FRAME)
        *held = dia_cine_frame_fit(shown->cine, frame);
}

/* A grey image of one frame belongs to end-diastole, and is never put under another. */
static DiaPicture picture_of(const DiaCase *shown, const DiaFit *fit, int frame)
{
    const DiaImage *grey = shown->underlay;
    gboolean has_grey = fit && grey && (grey->frames > 1 || frame == shown->automatic->ventricle->frame);
    gboolean named = shown->cine && shown->cine->es != DIA_NO_FRAME && !shown->cine->beat_count;
    return (DiaPicture){fit, has_grey ? grey : NULL, frame,
                        .phase = named ? dia_cine_panel_phase(shown, frame) : NULL};
}

static void refresh(DiaPanel *panel, const DiaInputs *inputs, const DiaCase *shown)
{
    DiaStagePanel *self = DIA_STAGE_PANEL(panel);
    DiaDocument *document = dia_panel_document(self);
    gboolean fills = dia_document_step(document) >= DIA_STEP_LOOP; /* the wall of end-diastole */
    int frame = fills && shown->cine ? shown->cine->ed : dia_document_frame(document);
    int systole = shown->cine ? shown->cine->es : DIA_NO_FRAME;
    gboolean refitted = !self->drawn || self->drawn->cine != shown->cine || self->drawn->fit != shown->fit ||
                        self->drawn->automatic != shown->automatic;
    if (refitted)
        hold_frame(&self->systole, shown, systole);
    if (refitted || frame != self->frame)
        hold_frame(&self->now, shown, frame);
    self->frame = frame;
    arrange(self, dia_document_step(document), shown);
    DiaPicture pictures[] = {picture_of(shown, self->now, frame), picture_of(shown, self->systole, systole)};
    dia_viewer_show(self->slices, shown->automatic, &pictures[0], &pictures[1]);
    DiaSlice slice = {.fit = fills && shown->fit ? shown->fit : self->now,
                      .anchor = shown->automatic,
                      .grey = pictures[0].grey,
                      .frame = frame,
                      .level = self->now ? dia_slice_middle_level(shown->automatic) : 0};
    dia_viewport_set_patient(self->viewport, self->now ? &slice : NULL);
    show_wall(self, shown);
    g_clear_pointer(&self->drawn, dia_case_unref);
    self->drawn = dia_case_ref(shown);
}

static void on_attached(DiaPanel *self, DiaDocument *document)
{
    g_signal_connect_object(document, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&DIA_STAGE_PANEL(object)->drawn, dia_case_unref);
    g_clear_pointer(&DIA_STAGE_PANEL(object)->now, dia_fit_unref);
    g_clear_pointer(&DIA_STAGE_PANEL(object)->systole, dia_fit_unref);
    G_OBJECT_CLASS(dia_stage_panel_parent_class)->finalize(object);
}

static void dia_stage_panel_class_init(DiaStagePanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    DIA_PANEL_CLASS(class)->attached = on_attached;
    DIA_PANEL_CLASS(class)->refresh = refresh;
    DIA_PANEL_CLASS(class)->follows_moment = TRUE;
    DIA_PANEL_CLASS(class)->follows_frame = TRUE;
    g_type_ensure(DIA_TYPE_TILES);
    g_type_ensure(DIA_TYPE_VIEWER);
    g_type_ensure(dia_cine_panel_get_type());
    g_type_ensure(dia_inflation_panel_get_type());
    dia_template(class, "stage-panel");
    dia_template_child(class, DiaStagePanel, slices);
    dia_template_child(class, DiaStagePanel, tiles);
    dia_template_child(class, DiaStagePanel, cine);
    dia_template_child(class, DiaStagePanel, inflation);
    dia_template_callback(class, on_corrected);
    dia_template_callback(class, on_painted);
    dia_template_callback(class, dia_panel_queue_refresh);
}

static void add_framed(DiaStagePanel *self, char letter, GtkWidget *view)
{
    gtk_widget_add_css_class(view, "tile");
    dia_tiles_add(self->tiles, letter, view);
}

static void add_panel(DiaStagePanel *self, char letter, GType type)
{
    add_framed(self, letter, g_object_new(DIA_TYPE_LAZY_BIN, "child-type", type, NULL));
}

static void dia_stage_panel_init(DiaStagePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (DiaView view = 0; view < DIA_VIEW_COUNT; view++)
        dia_tiles_add(self->tiles, slice_letters[view], GTK_WIDGET(dia_viewer_view(self->slices, view)));
    add_panel(self, 'L', dia_loop_panel_get_type());
    add_panel(self, 'R', dia_recording_panel_get_type());
    add_panel(self, 'C', dia_curve_panel_get_type());
    self->viewport = g_object_new(DIA_TYPE_VIEWPORT, "name", "viewport", NULL);
    add_framed(self, 'W', GTK_WIDGET(self->viewport));
    add_panel(self, 'V', dia_volume_panel_get_type());
    add_panel(self, 'B', dia_segments_panel_get_type());
    g_signal_connect_object(self->tiles, "notify::filled", G_CALLBACK(dia_panel_queue_refresh), self,
                            G_CONNECT_SWAPPED);
}
