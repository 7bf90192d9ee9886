#include "estimate/diastasis.h"

#include "base/error.h"
#include "base/number.h"
#include "fit/ventricle.h"
#include "image/formats.h"

gboolean dia_diastasis_read(const char *text, const DiaLabelChoice *labels, DiaPoint *point, GError **error)
{
    g_autofree char *path = g_strdup(text);
    char *at = strrchr(path, '@');
    if (!at || at == path || !dia_number_parse(at + 1, &point->pressure_mmhg))
        return dia_fail(error, DIA_ERROR_USAGE,
                        _("An early frame is a file at a pressure in mmHg, such as diastasis.nii.gz@4."));
    *at = '\0';
    DiaFitSettings settings = {.labels = *labels};
    char *colon = strrchr(path, ':');
    guint64 frame;
    if (colon && !g_file_test(path, G_FILE_TEST_EXISTS) &&
        g_ascii_string_to_unsigned(colon + 1, 10, 0, G_MAXINT, &frame, NULL)) {
        *colon = '\0';
        settings.frame_set = TRUE;
        settings.frame = (int)frame;
    }
    g_autoptr(DiaImage) image = dia_image_read(path, error);
    if (!image)
        return FALSE;
    g_autoptr(DiaVentricle) ventricle = NULL;
    if (image->frames > 1 && !settings.frame_set)
        g_set_error(error, DIA_ERROR, DIA_ERROR_INPUT,
                    _("This file has several frames: name the one at diastasis, as in FILE:12@4."));
    else
        ventricle = dia_ventricle_find(image, &settings, error);
    if (ventricle)
        point->volume_ml = ventricle->volumes.cavity_ml;
    else
        dia_error_name_file(error, path);
    return ventricle != NULL;
}

char *dia_diastasis_path(const char *text)
{
    char *path = g_strdup(text);
    for (const char *mark = "@:"; path && *mark; mark++)
        if (strrchr(path, *mark) && !g_file_test(path, G_FILE_TEST_EXISTS))
            *strrchr(path, *mark) = '\0';
    return path;
}
