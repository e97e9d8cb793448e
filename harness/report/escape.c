#include "report/escape.h"

static gboolean is_harmless(gunichar character)
{
    if (!g_unichar_validate(character) || character == 0xfffe || character == 0xffff)
        return FALSE;

    GUnicodeType type = g_unichar_type(character);

    return type != G_UNICODE_CONTROL && type != G_UNICODE_FORMAT &&
           type != G_UNICODE_LINE_SEPARATOR && type != G_UNICODE_PARAGRAPH_SEPARATOR;
}

/* GitHub's runner takes a log line for a command if it starts with "::" or holds "##[". */
static gboolean starts_command(const GString *out, const char *text)
{
    if (g_str_has_prefix(text, "##["))
        return TRUE;
    if (!g_str_has_prefix(text, "::"))
        return FALSE;

    gsize end = out->len;

    while (end > 0 && out->str[end - 1] == ' ')
        end--;
    return end == 0 || out->str[end - 1] == '\n';
}

static void append_escaped(GString *out, const char *text, const char *line_break)
{
    while (text && *text) {
        gboolean is_ascii = g_ascii_isprint(*text);

        if (*text == '\n') {
            g_string_append(out, line_break);
            text++;
        } else if (is_ascii && !((*text == ':' || *text == '#') && starts_command(out, text))) {
            g_string_append_c(out, *text++);
        } else if (!is_ascii && is_harmless(g_utf8_get_char_validated(text, -1))) {
            const char *next = g_utf8_next_char(text);

            g_string_append_len(out, text, next - text);
            text = next;
        } else {
            g_string_append_printf(out, "\\x%02x", (guchar)*text++);
        }
    }
}

void cw_escape_line(GString *out, const char *text)
{
    append_escaped(out, text, "\\n");
}

char *cw_escape(const char *text)
{
    GString *out = g_string_new(NULL);

    cw_escape_line(out, text);
    return g_string_free(out, FALSE);
}

void cw_escape_lines(GString *out, const char *text, const char *indent)
{
    g_autofree char *line_break = g_strconcat("\n", indent, NULL);

    append_escaped(out, text, line_break);
}
