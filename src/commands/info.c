/* What a file holds, as it was read. */
#include "commands/call.h"
#include "image/formats.h"
#include "image/series.h"

static const DiaOption options[] = {
    {"--series", DIA_OPTION_WHOLE, N_("NUMBER"), N_("Show this series of a DICOM folder")},
    {0},
};

/* In the frame where the label is largest. */
static double largest_ml(const DiaImage *image, int label)
{
    double largest = 0;
    for (int frame = 0; frame < image->frames; frame++)
        largest = fmax(largest, dia_image_label_ml(image, label, frame));
    return largest;
}

static json_t *describe_label(DiaCall *call, const DiaImage *image, int index)
{
    const DiaLabel *label = &image->labels[index];
    json_t *volumes = json_array();
    for (int frame = 0; frame < image->frames; frame++)
        json_array_append_new(volumes, json_real(dia_image_label_ml(image, index, frame)));
    g_autofree char *name = g_strdelimit(g_strdup(label->name ? label->name : ""), "\033\a\b\t\r\n", ' ');
    dia_call_say(call, "%7d %12.2f mL%s%s", label->value, largest_ml(image, index), *name ? "  " : "", name);
    return json_pack("{si ss? sf so}", "value", label->value, "name", label->name, "volume_ml",
                     largest_ml(image, index), "volume_by_frame_ml", volumes);
}

static void describe_grid(DiaCall *call, const DiaImage *image)
{
    const DiaGrid *grid = &image->grid;
    double spacing_mm[3];
    json_t *directions = json_array();
    for (int axis = 0; axis < 3; axis++) {
        spacing_mm[axis] = dia_grid_spacing_mm(grid, axis);
        json_array_append_new(directions, dia_json_numbers(dia_vec3_unit(grid->step_mm[axis]).at, 3));
    }
    dia_call_set(call, "size", json_pack("[iii]", grid->size[0], grid->size[1], grid->size[2]));
    dia_call_set(call, "spacing_mm", dia_json_numbers(spacing_mm, 3));
    dia_call_set(call, "origin_mm", dia_json_numbers(grid->origin_mm.at, 3));
    dia_call_set(call, "directions", directions);
    dia_call_set(call, "frames", json_integer(image->frames));
    dia_call_say(call, _("Size: %d × %d × %d voxels of %.4g × %.4g × %.4g mm"), grid->size[0], grid->size[1],
                 grid->size[2], spacing_mm[0], spacing_mm[1], spacing_mm[2]);
    if (image->frames > 1)
        dia_call_say(call, _("Frames: %d"), image->frames);
}

static void describe_timing(DiaCall *call, DiaAcquisition timing)
{
    double heart_rate = dia_acquisition_heart_rate(timing);
    dia_call_set(call, "frame_ms", dia_json_number(timing.frame_ms > 0 ? timing.frame_ms : NAN));
    dia_call_set(call, "heart_rate", dia_json_number(heart_rate));
    if (timing.frame_ms > 0)
        dia_call_say(call, _("Time between frames: %.1f ms"), timing.frame_ms);
    if (!isnan(heart_rate))
        dia_call_say(call, _("Heart rate: %.0f beats a minute"), heart_rate);
}

static void describe_series(DiaCall *call, const DiaSeriesList *list)
{
    json_t *all = json_array();
    if (list->count > 1)
        dia_call_say(call, "%s", _("Series to choose among, with --series:"));
    for (const DiaSeries *series = list->items; series < list->items + list->count; series++) {
        if (list->count > 1)
            dia_call_say(call, "%7d  %s", series->number, series->title);
        json_array_append_new(all, json_pack("{si si si}", "number", series->number, "slices", series->slices,
                                             "frames", series->frames));
    }
    dia_call_set(call, "series", all);
}

static DiaImage *read_image(DiaCall *call, DiaSeriesList **list, GError **error)
{
    int number = 0;
    guint index = 0;
    if (!dia_call_integer(call, "--series", 1, G_MAXINT, &number, error))
        return NULL;
    const char *path = call->arguments[0];
    if (!dia_series_are_at(path) || (!number && dia_image_is_contours(path)))
        return number ? dia_image_read_under(path, NULL, number, error) : dia_image_read(path, error);
    return (*list = dia_series_list(path, NULL, error)) && dia_series_find(*list, number, &index, error)
               ? dia_series_read(*list, index, error)
               : NULL;
}

static gboolean run(DiaCall *call, GError **error)
{
    g_autoptr(DiaSeriesList) list = NULL;
    g_autoptr(DiaImage) image = read_image(call, &list, error);
    if (!image)
        return FALSE;
    gboolean grey = dia_image_is_grey(image);
    dia_call_set(call, "format", json_string(image->format));
    dia_call_set(call, "kind", json_string(grey ? "grey" : image->mesh ? "mesh" : "labels"));
    dia_call_say(call,
                 grey          ? _("Grey image (%s)")
                 : image->mesh ? _("Mesh (%s), voxelised")
                               : _("Label map (%s)"),
                 image->format);
    describe_grid(call, image);
    describe_timing(call, image->acquisition);
    if (list)
        describe_series(call, list);
    if (!grey)
        dia_call_say(call, "%s",
                     image->label_count == 1 ? _("No voxel is labelled.")
                     : image->frames > 1     ? _("Labels, each in the frame where it is largest:")
                                             : _("Labels:"));
    json_t *labels = json_array();
    for (int label = 1; label < image->label_count; label++)
        json_array_append_new(labels, describe_label(call, image, label));
    dia_call_set(call, "labels", labels);
    dia_call_pass_on(call, &image->warnings);
    return TRUE;
}

const DiaCommand dia_command_info = {
    .name = "info",
    .arguments = N_("FILE"),
    .summary = N_("Show the size, spacing and labels of an image or mesh"),
    .least_arguments = 1,
    .most_arguments = 1,
    .options = {options},
    .run = run,
};
