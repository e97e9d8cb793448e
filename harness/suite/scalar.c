#include "suite/scalar.h"

static gboolean refuse(const char **why, const char *text)
{
    *why = text;
    return FALSE;
}

static guint read_base(const char **text)
{
    const char *start = *text;
    guint base = 10;

    if (start[0] != '0')
        return base;
    switch (g_ascii_tolower(start[1])) {
    case 'x':
        base = 16;
        break;
    case 'o':
        base = 8;
        break;
    case 'b':
        base = 2;
        break;
    default:
        return base;
    }
    *text += 2;
    return base;
}

gboolean cw_scalar_number(const char *text, CwNumber *number, const char **why)
{
    *number = (CwNumber){ .negative = *text == '-' };
    if (*text == '-' || *text == '+')
        text++;

    guint base = read_base(&text);
    const char *first = text;
    gboolean overflows = FALSE;

    for (; g_ascii_isxdigit(*text) || (*text == '_' && text != first); text++) {
        if (*text == '_')
            continue;

        guint digit = (guint)g_ascii_xdigit_value(*text);

        if (digit >= base)
            break;
        overflows |= !g_uint64_checked_mul(&number->magnitude, number->magnitude, base) ||
                     !g_uint64_checked_add(&number->magnitude, number->magnitude, digit);
    }
    if (text == first || text[strspn(text, "uUlL")] != '\0')
        return refuse(why, "is not a whole number");
    if (overflows)
        return refuse(why, "does not fit in 64 bits");
    if (base == 10 && *first == '0' && number->magnitude >= 8)
        return refuse(why, "could be octal or decimal\n"
                           "hint: drop the leading 0, or start with 0o for octal or 0x for hex");
    number->negative = number->negative && number->magnitude != 0;
    return TRUE;
}

/* How many characters at `text` part one byte from the next. */
static gsize separator_length(const char *text)
{
    if ((text[0] == '0' || text[0] == '\\') && g_ascii_tolower(text[1]) == 'x')
        return 2;
    return strchr(":,-_", text[0]) ? 1 : 0;
}

gboolean cw_scalar_hex(const char *text, GByteArray *bytes, const char **why)
{
    static const char odd[] = "has an odd number of hex digits\nhint: write two for each byte";
    int high = -1;

    while (*text) {
        gsize separator = separator_length(text);

        if (separator > 0 && high >= 0)
            return refuse(why, odd);
        if (separator > 0) {
            text += separator;
        } else if (*text == '#') {
            text += strcspn(text, "\n");
        } else if (g_unichar_isspace(g_utf8_get_char_validated(text, -1))) {
            text = g_utf8_next_char(text);
        } else if (!g_ascii_isxdigit(*text)) {
            return refuse(why,
                          "is not hex text\nhint: write bytes as in \"00ff10\" or \"00 ff 10\"");
        } else if (high < 0) {
            high = g_ascii_xdigit_value(*text++);
        } else {
            guint8 byte = (guint8)(high * 16 + g_ascii_xdigit_value(*text++));

            g_byte_array_append(bytes, &byte, 1);
            high = -1;
        }
    }
    return high < 0 || refuse(why, odd);
}

gboolean cw_number_fits(CwNumber number, guint bits, gboolean is_signed)
{
    guint64 largest = G_MAXUINT64 >> (64 - CLAMP(bits, 1, 64));

    if (!is_signed)
        return !number.negative && number.magnitude <= largest;
    return number.magnitude <= largest / 2 + (number.negative ? 1 : 0);
}

guint64 cw_number_bits(CwNumber number)
{
    return number.negative ? 0 - number.magnitude : number.magnitude;
}

void cw_scalar_write_text(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);

        if (character == '"' || character == '\\')
            g_string_append_printf(out, "\\%c", *text);
        else if (character == '\n')
            g_string_append(out, "\\n");
        else if (character == ' ' || g_unichar_isalnum(character) || g_unichar_ispunct(character))
            g_string_append_unichar(out, character);
        else
            g_string_append_printf(out, character > 0xffff ? "\\U%08x" : "\\u%04x", character);
    }
    g_string_append_c(out, '"');
}

void cw_scalar_write_name(GString *out, const char *name)
{
    static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-./@";
    g_autofree char *text = g_utf8_make_valid(name, -1);

    if ((g_ascii_isalnum(*name) || *name == '_') && name[strspn(name, plain)] == '\0' &&
        g_ascii_strcasecmp(name, "null") != 0)
        g_string_append(out, name);
    else
        cw_scalar_write_text(out, text);
}
