#include "type/format.h"

#include "value/address.h"

#include <arpa/inet.h>
#include <float.h>

/* Beyond this, hex shows better which byte went where. */
enum { MOST_DECIMAL = 255 };

static void append_integer(GString *text, const CwShape *shape, const CwValue *value)
{
    const GArray *known = shape->constants ? cw_shape_values(shape) : NULL;
    gboolean negative = shape->is_signed && (gint64)value->bits < 0;
    guint64 magnitude = negative ? 0 - value->bits : value->bits;

    for (guint i = 0; known && i < known->len; i++) {
        if (value->kind == CW_VALUE_CONSTANT
                ? value->bits == i
                : !shape->by_place && value->bits == g_array_index(known, guint64, i)) {
            g_string_append(text, shape->constants[i]);
            return;
        }
    }
    if (shape->flavour == CW_FLAVOUR_BOOL && value->bits <= 1)
        g_string_append(text, value->bits ? "true" : "false");
    else if (magnitude <= MOST_DECIMAL)
        g_string_append_printf(text, "%s%" G_GUINT64_FORMAT, negative ? "-" : "", magnitude);
    else
        g_string_append_printf(text, "%s0x%0*" G_GINT64_MODIFIER "x", negative ? "-" : "",
                               (int)(64 - (guint)__builtin_clzll(magnitude) + 7) / 8 * 2,
                               magnitude);
}

/* With the fewest digits that read back as the same number. */
static void append_real(GString *text, const CwShape *shape, const CwValue *value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    for (int precision = FLT_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        g_snprintf(digits, sizeof digits, "%.*g", precision, value->high);

        double back = g_ascii_strtod(digits, NULL);
        if ((shape->bits == 32 ? (double)(float)back : back) == value->high)
            break;
    }
    g_string_append(text, digits);
}

static void append_text(GString *text, const CwValue *value, gsize limit)
{
    g_string_append_c(text, '"');
    for (const guint8 *at = value->bytes; *at != '\0' && text->len <= limit; at++) {
        if (*at == '"' || *at == '\\')
            g_string_append_c(text, '\\');
        if (g_ascii_isprint(*at))
            g_string_append_c(text, (char)*at);
        else
            g_string_append_printf(text, "\\x%02x", *at);
    }
    g_string_append_c(text, '"');
}

static void append_bytes(GString *text, const CwShape *shape, const CwValue *value, gsize limit)
{
    char host[INET6_ADDRSTRLEN];

    if (shape->kind == CW_SHAPE_ADDRESS) {
        g_autofree char *address = cw_address_format(value);
        g_autofree char *escaped = g_strescape(address, NULL);

        g_string_append(text, escaped);
    } else if (shape->flavour == CW_FLAVOUR_TEXT) {
        append_text(text, value, limit);
    } else if (shape->flavour == CW_FLAVOUR_IP && value->length == shape->length) {
        g_string_append(text, inet_ntop(value->length == 4 ? AF_INET : AF_INET6, value->bytes, host,
                                        sizeof host));
    } else if (value->length == 0) {
        g_string_append(text, "[]");
    } else {
        for (gsize i = 0; i < value->length && text->len <= limit; i++)
            g_string_append_printf(text, "%02x", value->bytes[i]);
    }
}

static void append(GString *text, const CwShape *shape, const CwValue *value, gsize limit);

static void append_items(GString *text, const CwShape *shape, const CwValue *value, gsize limit)
{
    gboolean array = shape->kind == CW_SHAPE_ARRAY;
    const char *separator = "";

    g_string_append_c(text, array ? '[' : '{');
    for (gsize i = 0; i < value->length && text->len <= limit; i++) {
        const CwShape *item = cw_shape_item(shape, i);

        if (!array && value->items[i]->kind == CW_VALUE_ABSENT)
            continue;
        g_string_append(text, separator);
        if (item->name)
            g_string_append_printf(text, "%s: ", item->name);
        append(text, item, value->items[i], limit);
        separator = ", ";
    }
    g_string_append_c(text, array ? ']' : '}');
}

static void append(GString *text, const CwShape *shape, const CwValue *value, gsize limit)
{
    switch (value->kind) {
    case CW_VALUE_ABSENT:
        g_string_append(text, "(unknown)");
        break;
    case CW_VALUE_NULL:
        g_string_append(text, "null");
        break;
    case CW_VALUE_UNREADABLE:
        g_string_append(text, "(unreadable)");
        break;
    case CW_VALUE_INTEGER:
    case CW_VALUE_CONSTANT:
        append_integer(text, shape, value);
        break;
    case CW_VALUE_REAL:
        append_real(text, shape, value);
        break;
    case CW_VALUE_BYTES:
        append_bytes(text, shape, value, limit);
        break;
    case CW_VALUE_LIST:
        if (shape->kind == CW_SHAPE_POINTER)
            append(text, cw_shape_item(shape, 0), value->items[0], limit);
        else
            append_items(text, shape, value, limit);
    }
}

char *cw_format_value(const CwShape *shape, const CwValue *value, gsize limit)
{
    GString *text = g_string_new(NULL);

    append(text, shape, value, limit > 0 ? limit : G_MAXSIZE);
    if (limit > 0 && text->len > limit)
        g_string_append(g_string_truncate(text, limit), "...");
    return g_string_free(text, FALSE);
}

char *cw_format_path(const CwShape *root, const CwPath *path)
{
    GString *text = g_string_new(NULL);
    const CwShape *shape = root;

    for (guint level = 0; level < path->depth; level++) {
        if (shape->kind == CW_SHAPE_ARRAY)
            g_string_append_printf(text, "[%u]", path->steps[level]);
        shape = cw_shape_item(shape, path->steps[level]);
        if (shape->name)
            g_string_append_printf(text, "%s%s", text->len > 0 ? "." : "", shape->name);
    }
    return g_string_free(text, FALSE);
}
