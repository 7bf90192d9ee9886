/* The What If step: the fitted patient beats over their own images, and every change starts from them. */
#include "app/beat/beat-panel.h"
#include "app/patient/panels.h"
#include "app/patient/viewer.h"

struct _DiaBeatingPanel {
    DiaPanel parent;
    DiaBeatPanel *beat;
    DiaViewer *viewer; /* its bar stays hidden */
    GtkWidget *images;
    DiaCase *started; /* from this */
    DiaFit *now;      /* its frame on show */
};

G_DEFINE_FINAL_TYPE(DiaBeatingPanel, dia_beating_panel, DIA_TYPE_PANEL)

/* Without a whole cine, the wall moves over the picture of end-diastole. */
static void on_moment(DiaBeatingPanel *self, DiaBeatView *view)
{
    const DiaCase *heart = self->started;
    const DiaCine *cine = heart ? heart->cine : NULL;
    if (!cine)
        return;
    int frame = cine->ed;
    if (cine->beat_count > 0 && (!heart->underlay || heart->underlay->frames > 1))
        frame = (cine->ed + (int)lround(dia_beat_view_phase(view) * cine->beat_count)) % cine->beat_count;
    if (cine->frames[frame].state != DIA_FRAME_UNUSABLE &&
        (!self->now || self->now->ventricle->frame != frame)) {
        g_clear_pointer(&self->now, dia_fit_unref);
        self->now = dia_cine_frame_fit(cine, frame);
    }
    g_autoptr(DiaWall) wall = dia_beat_view_wall(view);
    if (self->now)
        dia_viewer_show(self->viewer, heart->fit,
                        &(DiaPicture){self->now, heart->underlay, self->now->ventricle->frame, wall}, NULL);
}

/* The last patient must not beat under the name of one who is still being computed. */
static void forget(DiaBeatingPanel *self)
{
    g_clear_pointer(&self->started, dia_case_unref);
    g_clear_pointer(&self->now, dia_fit_unref);
    dia_viewer_reset(self->viewer);
    dia_beat_panel_clear(self->beat);
}

static void on_attached(DiaPanel *self, DiaDocument *document)
{
    g_signal_connect_object(document, "loaded", G_CALLBACK(forget), self, G_CONNECT_SWAPPED);
}

static void refresh(DiaPanel *panel, const DiaInputs *inputs, const DiaCase *shown)
{
    DiaBeatingPanel *self = DIA_BEATING_PANEL(panel);
    const DiaCase *before = self->started;
    if (!dia_case_is_done(shown) || !dia_case_has_anatomy(shown) ||
        (before && before->fit == shown->fit && before->estimate == shown->estimate &&
         before->filling == shown->filling && before->function == shown->function &&
         before->underlay == shown->underlay))
        return;
    forget(self);
    self->started = dia_case_ref(shown);
    dia_show_if(self->images, shown->cine != NULL);
    dia_beat_panel_set_case(self->beat, shown);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&DIA_BEATING_PANEL(object)->started, dia_case_unref);
    g_clear_pointer(&DIA_BEATING_PANEL(object)->now, dia_fit_unref);
    G_OBJECT_CLASS(dia_beating_panel_parent_class)->finalize(object);
}

static void dia_beating_panel_class_init(DiaBeatingPanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    DIA_PANEL_CLASS(class)->attached = on_attached;
    DIA_PANEL_CLASS(class)->refresh = refresh;
}

static void dia_beating_panel_init(DiaBeatingPanel *self)
{
    self->beat = g_object_new(DIA_TYPE_BEAT_PANEL, NULL);
    self->viewer = g_object_new(DIA_TYPE_VIEWER, "visible", FALSE, "outlines", FALSE, NULL);
    DiaTiles *tiles = g_object_new(DIA_TYPE_TILES, "hexpand", TRUE, NULL);
    dia_tiles_add(tiles, 'S', GTK_WIDGET(dia_viewer_view(self->viewer, DIA_VIEW_SHORT_AXIS)));
    dia_tiles_add(tiles, 'F', GTK_WIDGET(dia_viewer_view(self->viewer, DIA_VIEW_FOUR_CHAMBER)));
    static const DiaTilePlans plans = {"S/F", "SF"};
    dia_tiles_arrange(tiles, &plans);
    self->images = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_box_append(GTK_BOX(self->images), GTK_WIDGET(self->viewer));
    gtk_box_append(GTK_BOX(self->images), GTK_WIDGET(tiles));
    DiaBeatView *view = dia_beat_panel_view(self->beat);
    dia_beat_view_set_images(view, self->images);
    g_signal_connect_object(view, "moment-changed", G_CALLBACK(on_moment), self, G_CONNECT_SWAPPED);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->beat));
}
