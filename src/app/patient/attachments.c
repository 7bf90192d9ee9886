#include "app/patient/attachments.h"

#include "app/patient/panel.h"
#include "base/error.h"
#include "case/frames.h"
#include "case/open.h"
#include "case/pins.h"
#include "image/formats.h"
#include "image/resample.h"
#include "image/underlay.h"

typedef struct {
    DiaAttachment what;
    char *path;
    DiaCase *heart;
    /* What was read: one of these. */
    DiaImage *image;
    DiaTrace trace;
} Reading;

static void reading_free(gpointer data)
{
    Reading *reading = data;
    g_free(reading->path);
    g_clear_pointer(&reading->heart, dia_case_unref);
    g_clear_pointer(&reading->image, dia_image_unref);
    g_free(reading);
}

static DiaImage *read_grey(const char *path, const DiaImage *segmentation, GError **error)
{
    g_autoptr(DiaImage) image = dia_image_read_under(path, segmentation, 0, error);
    if (!image || dia_image_is_grey(image))
        return g_steal_pointer(&image);
    g_set_error(error, DIA_ERROR, DIA_ERROR_INPUT, _("This is a segmentation, not a grey image."));
    dia_error_name_file(error, path);
    return NULL;
}

static void use_as_diastasis(DiaCase **heart, const DiaImage *map, GError **error)
{
    if (map->frames > 1) {
        g_set_error(error, DIA_ERROR, DIA_ERROR_INPUT,
                    _("This file has several frames. Open it as the heart, and type the number of the frame "
                      "at diastasis."));
        return;
    }
    const DiaInputs *inputs = &(*heart)->inputs;
    double mmhg = inputs->frames.early_count ? inputs->frames.early[0].pressure_mmhg
                                             : inputs->evidence.diastasis.pressure_mmhg;
    dia_case_clear_early(heart);
    dia_case_add_early_map(heart, map, 0, mmhg, NULL, error);
}

static void read_map(Reading *reading, GError **error)
{
    g_autoptr(DiaImage) map = dia_image_read(reading->path, error);
    if (!map)
        return;
    const DiaImage *open = reading->heart->inputs.segmentation;
    if (reading->what == DIA_ATTACH_DIASTASIS)
        use_as_diastasis(&reading->heart, map, error);
    else if (reading->what == DIA_ATTACH_WALL)
        reading->image = dia_image_combine(open, map, error);
    else
        reading->image = dia_image_combine(map, open, error);
    if (*error)
        dia_error_name_file(error, reading->path);
}

static void read_other_heart(Reading *reading, DiaProgress *progress, GError **error)
{
    g_autoptr(DiaPatientFiles) files = dia_patient_find(reading->path, error);
    g_autoptr(DiaCase) read = files ? dia_case_read(files, FALSE, NULL, error) : NULL;
    if (!read)
        return;
    dia_case_unref(reading->heart);
    reading->heart = dia_case_complete(read, DIA_STAGE_LAST, progress, error);
    if (!reading->heart)
        dia_error_name_file(error, reading->path);
}

static gpointer read_file(gpointer input, DiaProgress *progress, GError **error)
{
    Reading *reading = input;
    if (reading->what == DIA_ATTACH_GREY)
        reading->image = read_grey(reading->path, reading->heart->inputs.segmentation, error);
    else if (reading->what == DIA_ATTACH_RECORDING)
        dia_trace_read(reading->path, &reading->trace, error);
    else if (reading->what == DIA_ATTACH_PIN)
        read_other_heart(reading, progress, error);
    else if (reading->what == DIA_ATTACH_SYSTOLE)
        dia_case_add_es(&reading->heart, reading->path, error);
    else
        read_map(reading, error);
    return NULL;
}

void dia_attach_grey(DiaDocument *document, const DiaImage *grey)
{
    DiaInputs inputs = dia_document_current(document)->inputs;
    g_autoptr(DiaImage) sized = dia_image_sized_by_grey(inputs.segmentation, grey);
    inputs.segmentation = sized;
    inputs.grey = grey;
    dia_document_edit(document, &inputs);
}

static void on_read(gpointer document, gpointer input, gpointer result, const GError *error)
{
    const Reading *reading = input;
    if (error) {
        dia_document_fail(document, error);
        return;
    }
    if (reading->what == DIA_ATTACH_GREY) {
        dia_attach_grey(document, reading->image);
        return;
    }
    DiaInputs inputs = dia_document_current(document)->inputs;
    if (reading->what == DIA_ATTACH_SYSTOLE) {
        inputs.segmentation = reading->heart->inputs.segmentation;
        inputs.frames = reading->heart->inputs.frames;
        inputs.evidence.esv_ml = NAN;
    } else if (reading->what == DIA_ATTACH_DIASTASIS) {
        inputs.segmentation = reading->heart->inputs.segmentation;
        inputs.frames = reading->heart->inputs.frames;
        inputs.evidence.diastasis = reading->heart->inputs.evidence.diastasis;
    } else if (reading->what == DIA_ATTACH_RECORDING) {
        inputs.evidence.trace = reading->trace;
        inputs.evidence.calibrate = FALSE;
    } else if (reading->what == DIA_ATTACH_PIN) {
        /* Its file's name may be the patient's, so it is not kept. */
        dia_inputs_pin_case(&inputs, C_("a pin’s name", "Other scan"), reading->heart);
    } else {
        inputs.segmentation = reading->image;
        inputs.fit.labels = (DiaLabelChoice){0};
    }
    dia_document_edit(document, &inputs);
}

void dia_attach(DiaDocument *document, DiaAttachment what, const char *path)
{
    static const DiaJobKind job = {.work = read_file, .done = on_read, .free_input = reading_free};
    Reading *reading = g_new0(Reading, 1);
    reading->what = what;
    reading->path = g_strdup(path);
    reading->heart = dia_case_ref(dia_document_current(document));
    dia_worker_queue(dia_document_reader(document), &job, reading);
}

static void on_chosen(gpointer panel, const char *path)
{
    dia_attach(dia_panel_document(panel), GPOINTER_TO_INT(g_object_get_data(panel, "attachment")), path);
}

void dia_attach_ask(gpointer panel, DiaAttachment what)
{
    static const char *const titles[] = {
        [DIA_ATTACH_GREY] = N_("Open the Grey Image"),
        [DIA_ATTACH_WALL] = N_("Open the Myocardium’s File"),
        [DIA_ATTACH_CAVITY] = N_("Open the Blood Pool’s File"),
        [DIA_ATTACH_SYSTOLE] = N_("Open the End-Systolic Segmentation"),
        [DIA_ATTACH_DIASTASIS] = N_("Open a Segmentation at Diastasis"),
        [DIA_ATTACH_RECORDING] = N_("Open a Recording"),
        [DIA_ATTACH_PIN] = N_("Open the Scan to Compare With"),
    };
    g_autofree char *suffixes = dia_image_suffix_list();
    g_autofree char *with_cases = g_strjoin(" ", suffixes, &DIA_CASE_SUFFIX[1], NULL);
    DiaFileType types[2] = {{N_("Images"), suffixes}};
    if (what == DIA_ATTACH_RECORDING)
        types[0] = (DiaFileType){N_("Tables"), "csv tsv txt"};
    if (what == DIA_ATTACH_PIN)
        types[0] = (DiaFileType){N_("Segmentations and cases"), with_cases};
    g_object_set_data(panel, "attachment", GINT_TO_POINTER(what));
    dia_file_dialog_open(panel, _(titles[what]), types, on_chosen);
}

char *dia_image_suffix_list(void)
{
    g_auto(GStrv) suffixes = dia_image_suffixes();
    return g_strjoinv(" ", suffixes);
}
