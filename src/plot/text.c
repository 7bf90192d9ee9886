#include "plot/text.h"

#include "base/i18n.h"

#include <math.h>
#include <pango/pangocairo.h>
#include <string.h>

/* Without hinted metrics, text has one size on every surface, so it can be measured without any. */
static PangoContext *thread_context(void)
{
    static GPrivate key = G_PRIVATE_INIT(g_object_unref);
    PangoContext *context = g_private_get(&key);
    if (context)
        return context;
    context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    g_private_set(&key, context);
    return context;
}

/* GLib and Pango take Unicode's noncharacters, but at one of them cairo gives up a whole PDF. */
static gboolean is_noncharacter(gunichar c)
{
    return (c & 0xfffe) == 0xfffe || (c >= 0xfdd0 && c <= 0xfdef);
}

static gboolean ends_line(gunichar c)
{
    return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029;
}

/* Pango limits the lines of each paragraph, so a text with a limit is made into one. */
static char *drawable(const char *text, gboolean one_paragraph)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *made = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (one_paragraph && ends_line(c))
            c = ' ';
        g_string_append_unichar(made, is_noncharacter(c) ? 0xfffd : c);
    }
    return g_string_free(made, FALSE);
}

static PangoAlignment alignment_of(const DiaTextStyle *style)
{
    if (style->align_x < 0.25)
        return PANGO_ALIGN_LEFT;
    return style->align_x > 0.75 ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_CENTER;
}

static PangoLayout *lay_out(const DiaTheme *theme, const DiaTextStyle *style, const char *text)
{
    PangoLayout *layout = pango_layout_new(thread_context());
    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    pango_font_description_set_family_static(font, theme->font_family);
    pango_font_description_set_weight(font, style->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, theme->font_size * (style->scale ?: 1) * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    if (style->max_width) {
        pango_layout_set_width(layout, fmax(style->max_width, 1) * PANGO_SCALE);
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    }
    if (style->max_lines) {
        pango_layout_set_height(layout, -style->max_lines);
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    }
    pango_layout_set_alignment(layout, alignment_of(style));
    g_autofree char *shown = drawable(text, style->max_lines > 0);
    pango_layout_set_text(layout, shown, -1);
    return layout;
}

static DiaSize extent(PangoLayout *layout, double *left)
{
    PangoRectangle logical;
    pango_layout_get_extents(layout, NULL, &logical);
    if (left)
        *left = pango_units_to_double(logical.x);
    return (DiaSize){pango_units_to_double(logical.width), pango_units_to_double(logical.height)};
}

DiaSize dia_text_measure(const DiaTheme *theme, const DiaTextStyle *style, const char *text)
{
    if (!text || !*text)
        return (DiaSize){0, 0};
    g_autoptr(PangoLayout) layout = lay_out(theme, style, text);
    return extent(layout, NULL);
}

DiaSize dia_text_draw(cairo_t *cr, const DiaTheme *theme, const DiaTextStyle *style, double x, double y,
                      const char *text)
{
    if (!text || !*text)
        return (DiaSize){0, 0};
    g_autoptr(PangoLayout) layout = lay_out(theme, style, text);
    double left;
    DiaSize size = extent(layout, &left);
    cairo_save(cr);
    cairo_translate(cr, x, y);
    if (style->upward)
        cairo_rotate(cr, -G_PI / 2);
    cairo_translate(cr, -left - style->align_x * size.width, -style->align_y * size.height);
    cairo_new_path(cr);
    if (style->halo) {
        double pad = 2 * dia_theme_unit(theme);
        cairo_rectangle(cr, left - pad, 0, size.width + 2 * pad, size.height);
        dia_colour_use(cr, dia_colour_faded(theme->background, 0.6));
        cairo_fill(cr);
    }
    dia_colour_use(cr, style->colour.alpha ? style->colour : theme->text);
    pango_cairo_show_layout(cr, layout);
    cairo_restore(cr);
    cairo_new_path(cr);
    return size;
}

static void append_superscript(GString *text, int exponent)
{
    static const char *const digits[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    char plain[12];
    g_snprintf(plain, sizeof plain, "%d", exponent);
    for (const char *c = plain; *c; c++)
        g_string_append(text, *c == '-' ? "⁻" : digits[*c - '0']);
}

const char *dia_text_of_number(char text[DIA_NUMBER_TEXT_SIZE], double value, int digits)
{
    if (!isfinite(value))
        return strcpy(text, "–");
    double size = fabs(value);
    g_autoptr(GString) made = g_string_new(value < 0 ? "−" : "");
    digits = CLAMP(digits, 1, 12);
    if (size != 0 && (size < 0.99995e-4 || size >= 1e7)) {
        char scientific[32];
        g_snprintf(scientific, sizeof scientific, "%.*e", digits - 1, size);
        char *exponent = strchr(scientific, 'e');
        *exponent = 0;
        double mantissa = strtod(scientific, NULL);
        if (mantissa != 1)
            g_string_append_printf(made, "%.*g×", digits, mantissa);
        g_string_append(made, "10");
        append_superscript(made, (int)g_ascii_strtoll(exponent + 1, NULL, 10));
    } else if (size >= pow(10, digits) - 0.5) {
        g_string_append_printf(made, "%.0f", size);
    } else {
        g_string_append_printf(made, "%.*g", digits, size < 1e-4 && size > 0 ? 1e-4 : size);
    }
    g_strlcpy(text, made->str, DIA_NUMBER_TEXT_SIZE);
    return text;
}

char *dia_text_with_unit(const char *label, const char *unit)
{
    if (!unit || !*unit)
        return g_strdup(label);
    /* Translators: a quantity and its unit, such as "Volume (mL)". */
    return label ? g_strdup_printf(C_("quantity and unit", "%s (%s)"), label, unit) : g_strdup(unit);
}
