#include "segmentation/segmentation.h"

#include "base/error.h"
#include "image/build.h"
#include "image/formats.h"
#include "image/resample.h"
#include "segmentation/labels.h"
#include "segmentation/ventricle.h"

gboolean dia_segmentation_is_file(const char *text)
{
    return text && text[strspn(text, "0123456789,;+- ")] != '\0';
}

/* Returns how many there are, or 0 unless they are 1 to `most` labels. */
static int parse_labels(const char *text, int *values, int most)
{
    g_auto(GStrv) words = g_strsplit_set(text, ",;+ ", -1);
    int count = 0;
    for (char **word = words; *word; word++) {
        gint64 value = 0;
        if (**word == '\0')
            continue;
        if (count == most || !g_ascii_string_to_signed(*word, 10, G_MININT, G_MAXINT, &value, NULL) ||
            value == 0)
            return 0;
        values[count++] = (int)value;
    }
    return count;
}

/* Of the two, only those that are not files. */
static gboolean parse_both(const char *cavity, const char *wall, DiaLabelChoice *labels, GError **error)
{
    if (cavity && !dia_segmentation_is_file(cavity) && !parse_labels(cavity, &labels->cavity, 1))
        return dia_fail(error, DIA_ERROR_USAGE,
                        _("The cavity must be one label other than 0, or a file, not “%s”."), cavity);
    if (wall && !dia_segmentation_is_file(wall) &&
        !(labels->wall_count = parse_labels(wall, labels->wall, DIA_MAX_WALL_LABELS)))
        return dia_fail(error, DIA_ERROR_USAGE,
                        _("The wall must be up to %d labels other than 0, or a file, not “%s”."),
                        DIA_MAX_WALL_LABELS, wall);
    return TRUE;
}

gboolean dia_segmentation_labels(const char *cavity, const char *wall, DiaLabelChoice *labels, GError **error)
{
    if (!parse_both(cavity, wall, labels, error))
        return FALSE;
    if (dia_segmentation_is_file(cavity) || dia_segmentation_is_file(wall))
        *labels = (DiaLabelChoice){.cavity = DIA_TISSUE_CAVITY, .wall_count = 1, .wall = {DIA_TISSUE_WALL}};
    return TRUE;
}

/* The part's own file, or else its labels in the map: those named, or the only one, or those found. */
static DiaImage *read_part(const char *path, const char *part, DiaLabelChoice *labels, DiaTissue tissue,
                           GError **error)
{
    if (dia_segmentation_is_file(part))
        return dia_image_read(part, error);
    g_autoptr(DiaImage) image = dia_image_read(path, error);
    if (!image || dia_image_is_grey(image) || (!part && image->label_count <= 2))
        return g_steal_pointer(&image);
    if (!part) {
        g_autoptr(DiaVentricle) ventricle = dia_ventricle_find(image, NULL, error);
        dia_error_name_file(error, path);
        if (!ventricle)
            return NULL;
        *labels = ventricle->labels;
    }
    guint8 tissues[DIA_IMAGE_CODES];
    dia_labels_tissues(image, labels, DIA_TISSUE_NONE, tissues);
    gsize count = dia_grid_count(&image->grid) * image->frames;
    guint8 *codes = g_malloc(count);
    for (gsize i = 0; i < count; i++)
        codes[i] = tissues[image->codes[i]] == tissue ? image->codes[i] : 0;
    return dia_image_new_like(image, &image->grid, image->frames, codes);
}

DiaImage *dia_segmentation_read(const char *path, const char *cavity, const char *wall, GError **error)
{
    int files = dia_segmentation_is_file(cavity) + dia_segmentation_is_file(wall);
    if (!path && files < 2)
        return dia_fail_null(error, DIA_ERROR_USAGE,
                             _("Name a segmentation, or a file for each of cavity and wall."));
    if (files == 0)
        return dia_image_read(path, error);
    DiaLabelChoice labels = {0};
    if (!parse_both(cavity, wall, &labels, error))
        return NULL;
    g_autoptr(DiaImage) inner = read_part(path, cavity, &labels, DIA_TISSUE_CAVITY, error);
    g_autoptr(DiaImage) outer = inner ? read_part(path, wall, &labels, DIA_TISSUE_WALL, error) : NULL;
    if (!outer)
        return NULL;
    DiaImage *both = dia_image_combine(inner, outer, error);
    dia_error_name_file(error, dia_segmentation_is_file(wall) ? wall : cavity);
    return both;
}
