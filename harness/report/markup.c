#include "report/markup.h"

#include "report/escape.h"

static void append_text(GString *out, const char *text)
{
    g_autoptr(GString) lines = g_string_new(NULL);

    cw_escape_lines(lines, text, "");

    g_autofree char *markup = g_markup_escape_text(lines->str, (gssize)lines->len);

    g_string_append(out, markup);
}

void cw_markup_wrap(GString *out, const char *before, const char *text, const char *after)
{
    if (!text)
        return;
    g_string_append(out, before);
    append_text(out, text);
    g_string_append(out, after);
}
