#include "report/pen.h"

#include "report/escape.h"

#include <unistd.h>

void cw_pen_write(const CwPen *pen, CwInk ink, const char *text)
{
    static const char *const codes[] = { "0", "1", "2", "1;31", "1;33", "1;32", "36" };
    gboolean is_coloured = pen->colour && ink != CW_INK_PLAIN;

    if (is_coloured)
        g_string_append_printf(pen->out, "\033[%sm", codes[ink]);
    cw_escape_line(pen->out, text);
    if (is_coloured)
        g_string_append(pen->out, "\033[0m");
}

void cw_pen_labelled(const CwPen *pen, guint indent, CwInk ink, const char *label, const char *text)
{
    if (!text)
        return;

    g_autofree char *margin = g_strnfill(indent + 2, ' ');
    g_autofree char *tag = g_strconcat(label, ":", NULL);
    g_autofree char *trimmed = g_strchomp(g_strdup(text));

    cw_pen_pad(pen, "", indent);
    cw_pen_write(pen, ink, tag);
    g_string_append_c(pen->out, ' ');
    cw_escape_lines(pen->out, trimmed, margin);
    cw_pen_end_line(pen);
}

gsize cw_pen_width(const char *text)
{
    g_autofree char *escaped = cw_escape(text);

    return (gsize)g_utf8_strlen(escaped, -1);
}

void cw_pen_pad(const CwPen *pen, const char *text, gsize width)
{
    for (gsize column = cw_pen_width(text); column < width; column++)
        g_string_append_c(pen->out, ' ');
}

void cw_pen_end_line(const CwPen *pen)
{
    while (pen->out->len > 0 && pen->out->str[pen->out->len - 1] == ' ')
        g_string_truncate(pen->out, pen->out->len - 1);
    g_string_append_c(pen->out, '\n');
}

gboolean cw_pen_wants_colour(int descriptor)
{
    const char *refusal = g_getenv("NO_COLOR");

    return isatty(descriptor) && !(refusal && *refusal) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}
