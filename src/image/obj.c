/* Wavefront OBJ: its points and faces. Materials, and so the files that they name, are never read. */
#include "image/mesh-reader.h"

#include <string.h>

/* A corner is point/texture/normal. Points count from 1, or backward from the latest if negative. */
static gboolean read_face(DiaMesh *mesh, DiaText line, GArray *corners, GError **error)
{
    g_array_set_size(corners, 0);
    for (DiaText word; word = dia_text_word(&line), dia_text_size(word) > 0 && *word.at != '#';) {
        const char *slash = memchr(word.at, '/', dia_text_size(word));
        double number = 0;
        if (!dia_text_number(&(DiaText){word.at, slash ? slash : word.end}, &number))
            return dia_fail_damaged(error, "OBJ");
        guint32 index = dia_mesh_index(number < 0 ? mesh->points->len + number : number - 1);
        g_array_append_val(corners, index);
    }
    dia_mesh_add_polygon(mesh, (const guint32 *)corners->data, corners->len);
    return corners->len >= 3 || dia_fail_truncated(error);
}

static gboolean read_point(DiaMesh *mesh, DiaText line, GError **error)
{
    DiaVec3 point = {0};
    gboolean read = dia_numbers_take(&(DiaNumbers){line}, DIA_SAMPLE_FLOAT64, point.at, 3, error);
    g_array_append_val(mesh->points, point);
    return read;
}

static gboolean is_continued(DiaText line)
{
    return line.end > line.at && line.end[-1] == '\\';
}

/* A backslash at the end of a line joins the next to it. Rhino wraps long lines so. */
static DiaText join_lines(DiaText line, DiaText *text, GString *joined)
{
    if (!is_continued(line))
        return line;
    g_string_truncate(joined, 0);
    do {
        g_string_append_len(joined, line.at, dia_text_size(line) - is_continued(line));
        g_string_append_c(joined, ' ');
    } while (is_continued(line) && dia_text_line(text, &line));
    return dia_text(joined->str, joined->len);
}

static gboolean uses_every_point(const DiaMesh *mesh)
{
    g_autofree guint8 *used = g_malloc0(mesh->points->len + 1);
    for (gsize i = 0; i < 3 * (gsize)mesh->triangles->len; i++)
        used[MIN(((const guint32 *)mesh->triangles->data)[i], mesh->points->len)] = TRUE;
    return !memchr(used, 0, mesh->points->len);
}

static DiaImage *read_obj(const DiaSource *source, GError **error)
{
    g_autoptr(DiaMesh) mesh = dia_mesh_new();
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GString) joined = g_string_new(NULL);
    DiaText text = dia_source_text(source);
    for (DiaText line; dia_text_line(&text, &line);) {
        DiaText word = dia_text_word(&line);
        if ((dia_text_is(word, "v") && !read_point(mesh, join_lines(line, &text, joined), error)) ||
            (dia_text_is(word, "f") && !read_face(mesh, join_lines(line, &text, joined), corners, error)) ||
            !dia_mesh_check_limit(MAX(mesh->points->len, mesh->triangles->len), error))
            return NULL;
    }
    /* The format has no counts and no end mark. */
    if (!uses_every_point(mesh) && text.end[-1] != '\n' && text.end[-1] != '\r') {
        dia_fail_truncated(error);
        return NULL;
    }
    return dia_image_from_mesh(mesh, dia_mesh_says_lps(source), error);
}

const DiaFormat dia_format_obj = {.name = "OBJ", .suffixes = "obj", .read = read_obj};
