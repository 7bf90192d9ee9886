#include "app/patient/viewer-private.h"

DiaSlice dia_viewer_slice(DiaViewer *self, DiaView view)
{
    DiaSlice slice = self->slice;
    slice.kind = view < DIA_VIEW_MOSAIC ? (DiaSliceKind)view : DIA_SLICE_SHORT_AXIS;
    slice.look = self->looks[view];
    slice.handles = self->tool == DIA_TOOL_HANDLES && view < DIA_VIEW_MOSAIC;
    if (view == DIA_VIEW_SYSTOLE) {
        slice.fit = self->systole.fit;
        slice.grey = self->systole.grey;
        slice.frame = self->systole.frame;
        slice.phase = self->systole.phase;
        slice.wall = NULL;
    }
    if (view != self->held)
        slice.dragged = (DiaHit){0};
    else if (self->stroke.count > 0)
        slice.stroke = &self->stroke;
    return slice;
}

/* The job replaces the figures on show, which lend it their pixels, with new ones. */
typedef struct {
    DiaSlice slices[DIA_VIEW_COUNT]; /* without a fit, for a view that is to be empty */
    DiaFigure *figures[DIA_VIEW_COUNT];
    DiaStroke stroke;
} Cut;

static void cut_free(gpointer data)
{
    Cut *cut = data;
    for (DiaView view = 0; view < DIA_VIEW_COUNT; view++) {
        dia_slice_release(&cut->slices[view]);
        dia_figure_unref(cut->figures[view]);
    }
    g_free(cut);
}

static gpointer cut_slices(gpointer input, DiaProgress *progress, GError **error)
{
    Cut *cut = input;
    for (DiaView view = 0; view < DIA_VIEW_COUNT; view++) {
        g_autoptr(DiaFigure) previous = g_steal_pointer(&cut->figures[view]);
        const DiaSlice *slice = &cut->slices[view];
        if (slice->fit)
            cut->figures[view] =
                view == DIA_VIEW_MOSAIC ? dia_figure_mosaic(slice) : dia_figure_slice(slice, previous);
    }
    return NULL;
}

static void on_cut(gpointer owner, gpointer cut, gpointer result, const GError *error)
{
    DiaViewer *self = owner;
    for (DiaView view = 0; view < DIA_VIEW_COUNT; view++)
        dia_plot_view_set_figure(self->views[view], ((Cut *)cut)->figures[view]);
}

void dia_viewer_cut(DiaViewer *self)
{
    static const DiaJobKind job = {.work = cut_slices, .done = on_cut, .free_input = cut_free};
    if (!self->worker)
        return;
    if (!self->slice.anchor) {
        dia_worker_cancel(self->worker);
        for (DiaView view = 0; view < DIA_VIEW_COUNT; view++)
            dia_plot_view_set_figure(self->views[view], NULL);
        return;
    }
    Cut *cut = g_new0(Cut, 1);
    cut->stroke = self->stroke;
    for (DiaView view = 0; view < DIA_VIEW_COUNT; view++) {
        if (!gtk_widget_get_mapped(GTK_WIDGET(self->views[view])))
            continue;
        const DiaFigure *shown = dia_plot_view_get_figure(self->views[view]);
        cut->figures[view] = shown ? dia_figure_ref(shown) : NULL;
        cut->slices[view] = dia_viewer_slice(self, view);
        cut->slices[view].stroke = cut->slices[view].stroke ? &cut->stroke : NULL;
        dia_slice_hold(&cut->slices[view]);
    }
    dia_worker_request(self->worker, &job, cut);
}
