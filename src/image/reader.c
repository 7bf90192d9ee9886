#include "image/reader.h"

#include "io/file.h"

DiaImage *dia_format_read(const DiaFormat *format, const DiaSource *source, GError **error)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_ptr_array_add(sources, (gpointer)source);
    DiaImage *image = format->read ? format->read(source, error) : format->read_contours(sources, error);
    if (image && !image->format)
        image->format = format->name;
    return image;
}

gboolean dia_format_has_suffix(const DiaFormat *format, const char *path)
{
    g_auto(GStrv) suffixes = g_strsplit(format->suffixes, " ", -1);
    for (char **suffix = suffixes; *suffix; suffix++) {
        g_autofree char *dotted = g_strconcat(".", *suffix, NULL);
        if (dia_file_has_suffix(path, dotted))
            return TRUE;
    }
    return FALSE;
}

gboolean dia_field_numbers(const char *name, const char *text, double *values, int count, GError **error)
{
    return !text || dia_text_numbers(text, values, count) == count || dia_fail_field(error, name);
}

gboolean dia_fail_truncated(GError **error)
{
    return dia_fail(error, DIA_ERROR_INPUT,
                    _("The file is truncated: it ends before its data do. Copy or export it again."));
}

gboolean dia_fail_damaged(GError **error, const char *format_name)
{
    return dia_fail(error, DIA_ERROR_INPUT, _("The file is damaged, or is not in the %s format."),
                    format_name);
}

gboolean dia_fail_field(GError **error, const char *field)
{
    return dia_fail(error, DIA_ERROR_INPUT,
                    _("The header’s “%s” is missing, damaged or of a kind that is not read."), field);
}

gboolean dia_fail_undecodable(GError **error)
{
    return dia_fail(error, DIA_ERROR_INPUT, _("The file is damaged: its data cannot be decoded."));
}

gboolean dia_fail_geometry(GError **error)
{
    return dia_fail(error, DIA_ERROR_INPUT, _("The header’s voxel size or orientation is impossible."));
}

gboolean dia_fail_colour(GError **error)
{
    return dia_fail(error, DIA_ERROR_INPUT, _("This is a colour picture, not a label map or a grey image."));
}

gboolean dia_fail_data_files(GError **error)
{
    return dia_fail(error, DIA_ERROR_INPUT, _("The header’s list of data files is not valid."));
}
