#include "app/document.h"

#include "app/widgets/template.h"

#include <math.h>

struct _DiaDocument {
    GObject parent;
    DiaHistory *history;
    DiaCase *shown;
    char *name, *path, *study;
    DiaStep step;
    int frame;
    double pressure_mmhg, beat;

    DiaWorker *worker, *reader;
    gboolean dragging;
    gboolean full_run_requested; /* and so in the way of a drag's quick ones */
};

G_DEFINE_FINAL_TYPE(DiaDocument, dia_document, G_TYPE_OBJECT)

static guint loaded_signal, changed_signal, step_signal, frame_signal, moment_signal, failed_signal;

static void show(DiaDocument *self, const DiaCase *heart)
{
    g_autoptr(DiaCase) previous = self->shown;
    self->shown = dia_case_ref(heart);
    g_signal_emit(self, changed_signal, 0);
}

static gpointer run_quick(gpointer heart, DiaProgress *progress, GError **error)
{
    return dia_case_run_quick(heart, DIA_STAGE_LAST, progress, error);
}

/* The network's answer goes on screen while finite elements check it. */
static gpointer run_full(gpointer heart, DiaProgress *progress, GError **error)
{
    g_autoptr(DiaCase) first = dia_case_run_quick(heart, DIA_STAGE_LAST, progress, error);
    if (!first)
        return NULL;
    dia_job_post(progress, dia_case_ref(first));
    return dia_case_run(first, DIA_STAGE_LAST, progress, error);
}

static void on_results(gpointer owner, gpointer run)
{
    DiaDocument *self = owner;
    dia_history_take_results(self->history, run);
    const DiaCase *current = dia_document_current(self);
    show(self, dia_case_is_done(current) ? current : run);
}

static void on_done(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    g_autoptr(DiaCase) run = result;
    on_results(owner, run);
}

static const DiaJobKind quick_job = {
    .work = run_quick,
    .done = on_done,
    .free_input = (GDestroyNotify)dia_case_unref,
    .free_result = (GDestroyNotify)dia_case_unref,
};

static const DiaJobKind full_job = {
    .work = run_full,
    .done = on_done,
    .updated = on_results,
    .free_input = (GDestroyNotify)dia_case_unref,
    .free_result = (GDestroyNotify)dia_case_unref,
    .free_update = (GDestroyNotify)dia_case_unref,
};

void dia_document_stop(DiaDocument *self)
{
    dia_worker_cancel(self->worker);
    show(self, dia_document_current(self));
}

void dia_document_resume(DiaDocument *self)
{
    const DiaCase *current = dia_document_current(self);
    if (dia_case_is_done(current)) {
        dia_document_stop(self);
        return;
    }
    const DiaJobKind *kind = self->dragging ? &quick_job : &full_job;
    if (self->full_run_requested)
        dia_worker_restart(self->worker, kind, dia_case_ref(current));
    else
        dia_worker_request(self->worker, kind, dia_case_ref(current));
    self->full_run_requested = !self->dragging;
    g_signal_emit(self, changed_signal, 0);
}

/* A name typed or a pin dropped during a long run is no reason to start it again. */
static gboolean differs_in_notes_alone(const DiaInputs *before, const DiaInputs *after)
{
    DiaInputs annotated = *before;
    annotated.patient = after->patient;
    annotated.signature = after->signature;
    annotated.pin_count = after->pin_count;
    memcpy(annotated.pins, after->pins, sizeof annotated.pins);
    return dia_inputs_equal(&annotated, after);
}

void dia_document_edit(DiaDocument *self, const DiaInputs *inputs)
{
    gboolean run_holds = self->full_run_requested && dia_worker_is_busy(self->worker) &&
                         differs_in_notes_alone(&dia_document_current(self)->inputs, inputs);
    if (!dia_history_edit(self->history, inputs))
        return;
    if (run_holds)
        g_signal_emit(self, changed_signal, 0);
    else
        dia_document_resume(self);
}

void dia_document_begin_drag(DiaDocument *self)
{
    self->dragging = TRUE;
    dia_history_begin_drag(self->history);
}

void dia_document_end_drag(DiaDocument *self)
{
    self->dragging = FALSE;
    dia_history_end_drag(self->history);
    if (!self->full_run_requested)
        dia_document_resume(self);
}

gboolean dia_document_is_dragging(DiaDocument *self)
{
    return self->dragging;
}

void dia_document_undo(DiaDocument *self)
{
    dia_history_undo(self->history);
    dia_document_resume(self);
}

void dia_document_redo(DiaDocument *self)
{
    dia_history_redo(self->history);
    dia_document_resume(self);
}

static void set_text(char **text, char *replacement)
{
    g_free(*text);
    *text = replacement;
}

void dia_document_load(DiaDocument *self, const DiaCase *heart, const char *name, const char *path)
{
    g_autoptr(DiaHistory) previous = self->history;
    self->history = dia_history_new(heart);
    set_text(&self->name, g_strdup(name));
    set_text(&self->path, g_strdup(path));
    set_text(&self->study, NULL);
    self->pressure_mmhg = NAN;
    self->frame = DIA_NO_FRAME;
    self->dragging = FALSE;
    dia_worker_cancel(self->reader);
    dia_document_stop(self);
    g_signal_emit(self, loaded_signal, 0);
    dia_document_resume(self);
}

void dia_document_mark_saved(DiaDocument *self, const DiaCase *saved, const char *path)
{
    dia_history_mark_saved(self->history, saved);
    set_text(&self->path, g_strdup(path));
    if (path)
        set_text(&self->name, dia_document_name_for(path));
    g_signal_emit(self, changed_signal, 0);
}

void dia_document_fail(DiaDocument *self, const GError *error)
{
    g_signal_emit(self, failed_signal, 0, error->message);
}

DiaStep dia_document_step(DiaDocument *self)
{
    return self->step;
}

void dia_document_set_step(DiaDocument *self, DiaStep step)
{
    self->step = step;
    g_signal_emit(self, step_signal, 0);
}

int dia_document_frame(DiaDocument *self)
{
    const DiaCine *cine = self->shown->cine;
    if (!cine)
        return self->shown->automatic ? self->shown->automatic->ventricle->frame : 0;
    int frame = MIN(self->frame, cine->count - 1);
    while (frame >= 0 && cine->frames[frame].state == DIA_FRAME_UNUSABLE)
        frame--;
    return frame >= 0 ? frame : cine->ed;
}

void dia_document_set_frame(DiaDocument *self, int frame)
{
    self->frame = frame;
    g_signal_emit(self, frame_signal, 0);
}

void dia_document_step_frame(DiaDocument *self, int steps)
{
    const DiaCine *cine = self->shown->cine;
    if (!cine)
        return;
    int frame = dia_document_frame(self);
    do
        frame = (frame + cine->count + (steps > 0 ? 1 : -1)) % cine->count;
    while (cine->frames[frame].state == DIA_FRAME_UNUSABLE && frame != cine->ed);
    dia_document_set_frame(self, frame);
}

double dia_document_end_diastolic_mmhg(DiaDocument *self)
{
    return self->shown->filling ? dia_case_end_diastole_mmhg(self->shown) : NAN;
}

double dia_document_chosen_mmhg(DiaDocument *self)
{
    return self->pressure_mmhg;
}

double dia_document_pressure_mmhg(DiaDocument *self)
{
    double at_rest = isnan(self->pressure_mmhg) ? dia_document_end_diastolic_mmhg(self) : self->pressure_mmhg;
    return isnan(self->beat) ? at_rest : self->beat * dia_document_end_diastolic_mmhg(self);
}

void dia_document_set_beat(DiaDocument *self, double share)
{
    self->beat = share;
    g_signal_emit(self, moment_signal, 0);
}

void dia_document_set_pressure(DiaDocument *self, double pressure_mmhg)
{
    self->pressure_mmhg = pressure_mmhg;
    g_signal_emit(self, moment_signal, 0);
}

const DiaCase *dia_document_current(DiaDocument *self)
{
    return dia_history_current(self->history);
}

const DiaCase *dia_document_shown(DiaDocument *self)
{
    return self->shown;
}

const char *dia_document_name(DiaDocument *self)
{
    return self->name;
}

const char *dia_document_path(DiaDocument *self)
{
    return self->path;
}

const char *dia_document_study(DiaDocument *self)
{
    return self->study;
}

void dia_document_set_study(DiaDocument *self, const char *folder)
{
    set_text(&self->study, g_strdup(folder));
}

const DiaHistory *dia_document_history(DiaDocument *self)
{
    return self->history;
}

DiaWorker *dia_document_worker(DiaDocument *self)
{
    return self->worker;
}

DiaWorker *dia_document_reader(DiaDocument *self)
{
    return self->reader;
}

char *dia_document_name_for(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autoptr(GRegex) suffixes = g_regex_new("(?<=.)(\\.seg)?\\.[a-z]+(\\.gz)?$", G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_literal(suffixes, name, -1, 0, "", 0, NULL);
}

DiaDocument *dia_document_new(void)
{
    return g_object_new(DIA_TYPE_DOCUMENT, NULL);
}

static void finalize(GObject *object)
{
    DiaDocument *self = DIA_DOCUMENT(object);
    dia_worker_close(&self->worker);
    dia_worker_close(&self->reader);
    dia_history_free(self->history);
    dia_case_unref(self->shown);
    g_free(self->name);
    g_free(self->path);
    g_free(self->study);
    G_OBJECT_CLASS(dia_document_parent_class)->finalize(object);
}

static void dia_document_class_init(DiaDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    loaded_signal = dia_signal_new(class, "loaded", 0);
    changed_signal = dia_signal_new(class, "changed", 0);
    moment_signal = dia_signal_new(class, "moment-changed", 0);
    frame_signal = dia_signal_new(class, "frame-changed", 0);
    step_signal = dia_signal_new(class, "step-changed", 0);
    failed_signal = dia_signal_new(class, "failed", 1, G_TYPE_STRING);
}

static void dia_document_init(DiaDocument *self)
{
    DiaInputs inputs;
    dia_inputs_init(&inputs);
    self->shown = dia_case_new(&inputs);
    self->history = dia_history_new(self->shown);
    self->name = g_strdup("");
    self->pressure_mmhg = self->beat = NAN;
    self->worker = dia_worker_new(self);
    self->reader = dia_worker_new(self);
}
