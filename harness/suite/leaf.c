#include "suite/leaf.h"

#include "base/hex.h"
#include "suite/scalar.h"
#include "value/address.h"

#include <arpa/inet.h>
#include <math.h>
#include <stdlib.h>

enum { IP4_SIZE = 4, IP6_SIZE = 16, LARGEST_DECIMAL = 0xffffff };

static const char *name_of(const CwShape *shape)
{
    return *shape->path ? shape->path : "fields";
}

static CwValue *refuse(const CwYaml *node, const CwShape *shape, const char *why, GError **error)
{
    cw_yaml_fail_value(node, name_of(shape), why, error);
    return NULL;
}

static CwValue *refuse_too_large(const CwYaml *node, const CwShape *shape, GError **error)
{
    g_autofree char *why =
        g_strdup_printf("does not fit in %u bits of %s", shape->bits, shape->type_name);

    return refuse(node, shape, why, error);
}

static guint peer_of(const CwShape *shape, guint reference)
{
    return shape->placements[reference].present ? reference : cw_shape_first_peer(shape);
}

/* The value of the shape's constant at `place`. */
static CwValue *constant_at(const CwShape *shape, guint peer, guint place)
{
    const GArray *numbers = shape->placements[peer].values;

    if (shape->choices)
        return cw_value_ref(shape->choices->pdata[place]);
    if (shape->by_place)
        return cw_value_new_constant(place);
    return cw_shape_integer(shape, peer, g_array_index(numbers, guint64, place));
}

static gboolean some_peer_holds(const CwShape *shape, CwNumber number)
{
    for (guint peer = 0; peer < shape->peer_count; peer++) {
        const CwPlacement *placement = &shape->placements[peer];

        if (placement->present &&
            cw_number_fits(number, cw_shape_bits_on(shape, peer), placement->is_signed))
            return TRUE;
    }
    return FALSE;
}

static CwValue *read_integer(const CwYaml *node, const CwShape *shape, guint peer, GError **error)
{
    gboolean is_char = shape->flavour == CW_FLAVOUR_CHAR;
    gboolean truth = FALSE;
    const char *why = NULL;
    CwNumber number;

    if (shape->flavour == CW_FLAVOUR_BOOL)
        return cw_yaml_boolean(node, name_of(shape), &truth, error)
                   ? cw_shape_integer(shape, peer, truth ? 1 : 0)
                   : NULL;
    if (is_char && node->length == 1 && !(node->plain && g_ascii_isdigit(*node->text)))
        return cw_shape_integer(shape, peer, (guchar)*node->text);
    if (!cw_scalar_number(node->text, &number, &why)) {
        if (!shape->constants || !g_ascii_isalpha(*node->text))
            return refuse(node, shape, why, error);
        cw_yaml_fail_unknown(node, "constant", (const char *const *)shape->constants, error);
        return NULL;
    }
    if (is_char && (cw_number_fits(number, 8, TRUE) || cw_number_fits(number, 8, FALSE)))
        return cw_shape_integer(shape, peer, cw_number_bits(number) & 0xff);
    if (some_peer_holds(shape, number))
        return cw_shape_integer(shape, peer, cw_number_bits(number));
    if (shape->flavour == CW_FLAVOUR_PLAIN && *node->text != '-' &&
        cw_number_fits(number, shape->bits, FALSE))
        return refuse(node, shape,
                      "is too large for a signed field\nhint: write it as a negative number",
                      error);
    return refuse_too_large(node, shape, error);
}

static CwValue *read_real(const CwYaml *node, const CwShape *shape, GError **error)
{
    /* YAML writes .inf and .nan where C has no dot. */
    const char *digits = node->text + (*node->text == '-' || *node->text == '+');
    gboolean is_word = digits[0] == '.' && g_ascii_isalpha(digits[1]);
    const char *start = digits + is_word;
    char *end = NULL;
    long double wide = strtold(start, &end);

    if (end == start || *end || !g_ascii_isalnum(start[*start == '.']))
        return refuse(node, shape, "is not a number", error);

    double high = shape->bits <= 32 ? strtof(start, NULL) : strtod(start, NULL);
    double low = shape->bits > 64 && isfinite(high) ? (double)(wide - high) : 0;

    if ((isinf(high) && !g_ascii_isalpha(*start)) || (high == 0 && wide != 0))
        return refuse_too_large(node, shape, error);
    return *node->text == '-' ? cw_value_new_real(-high, 0 - low) : cw_value_new_real(high, low);
}

static GBytes *read_byte_list(CwYaml *list, const CwShape *shape, GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    for (guint i = 0; i < cw_yaml_count(list); i++) {
        guint64 number = 0;

        if (!cw_yaml_unsigned(cw_yaml_item(list, i), name_of(shape), 0, 0xff, &number, error))
            return NULL;
        g_byte_array_append(bytes, &(guint8){ (guint8)number }, 1);
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

static GBytes *read_raw_bytes(CwYaml *node, const CwShape *shape, GError **error)
{
    GBytes *bytes = NULL;
    const char *why = NULL;
    guint8 ip[IP6_SIZE];
    CwNumber number;

    if (node->type == CW_YAML_LIST && shape->kind == CW_SHAPE_BYTES)
        return read_byte_list(node, shape, error);
    if (node->type == CW_YAML_TEXT && !node->hex && shape->flavour == CW_FLAVOUR_IP) {
        gboolean is_ip4 = shape->length == IP4_SIZE;

        if (inet_pton(is_ip4 ? AF_INET : AF_INET6, node->text, ip) == 1)
            return g_bytes_new(ip, is_ip4 ? IP4_SIZE : IP6_SIZE);
        refuse(node, shape, is_ip4 ? "is not an IPv4 address" : "is not an IPv6 address", error);
    } else if (node->plain && shape->flavour != CW_FLAVOUR_TEXT &&
               cw_scalar_number(node->text, &number, &why)) {
        refuse(node, shape, "could be text or bytes\nhint: write \"12\" for text, or !hex \"12\"",
               error);
    } else {
        cw_yaml_bytes(node, name_of(shape), &bytes, error);
    }
    return bytes;
}

static CwValue *read_bytes(CwYaml *node, const CwShape *shape, GError **error)
{
    g_autoptr(GBytes) bytes = read_raw_bytes(node, shape, error);

    if (!bytes)
        return NULL;

    gsize length = 0;
    const guint8 *data = g_bytes_get_data(bytes, &length);

    if (shape->length > 0 && length > shape->length) {
        cw_yaml_fail(node, error, "%s: %zu bytes are given, but it holds %" G_GUINT64_FORMAT,
                     name_of(shape), length, shape->length);
        return NULL;
    }
    if (shape->extent == CW_ENDED && length > 0 && memchr(data, 0, length)) {
        cw_yaml_fail(node, error,
                     "%s: a string cannot hold a NUL\nhint: CW_BYTES or CW_COUNT makes it bytes",
                     name_of(shape));
        return NULL;
    }

    /* As in C, a fixed array's missing elements are zero. */
    gsize size = shape->extent == CW_FIXED ? MAX(shape->length, length) : length;
    g_autofree guint8 *padded = g_malloc0(size + 1);

    if (length > 0)
        memcpy(padded, data, length);
    return cw_value_new_bytes(padded, size);
}

CwValue *cw_leaf_read(CwYaml *node, const CwShape *shape, guint reference, GError **error)
{
    guint peer = peer_of(shape, reference);
    const char *text = "";

    for (guint i = 0; node->text && shape->constants && shape->constants[i]; i++)
        if (!node->hex && g_str_equal(node->text, shape->constants[i]))
            return constant_at(shape, peer, i);
    if (shape->kind == CW_SHAPE_BYTES || shape->kind == CW_SHAPE_BITMAP)
        return read_bytes(node, shape, error);
    if (!cw_yaml_text(node, name_of(shape), &text, error) || !node->text)
        return NULL;
    if (node->hex)
        return refuse(node, shape, "is tagged !hex, but the field is not bytes", error);
    if (shape->kind == CW_SHAPE_INTEGER)
        return read_integer(node, shape, peer, error);
    if (shape->kind == CW_SHAPE_REAL)
        return read_real(node, shape, error);

    CwValue *address = cw_address_parse(text);

    return address ? address
                   : refuse(node, shape,
                            "is not a socket address\nhint: write \"10.0.0.7:6818\", "
                            "\"[2001:db8::1]:7000\", \"unix:/run/socket\" or \"none\"",
                            error);
}

static void write_integer(GString *out, const CwValue *value, const CwShape *shape, guint peer)
{
    for (guint i = 0; shape->constants && shape->constants[i]; i++) {
        g_autoptr(CwValue) constant = constant_at(shape, peer, i);

        if (cw_value_equal(constant, value)) {
            cw_scalar_write_name(out, shape->constants[i]);
            return;
        }
    }
    if (shape->flavour == CW_FLAVOUR_BOOL)
        g_string_append(out, value->bits ? "true" : "false");
    else if ((shape->is_signed && (gint64)value->bits < 0) || value->bits <= LARGEST_DECIMAL)
        g_string_append_printf(out, "%" G_GINT64_FORMAT, (gint64)value->bits);
    else
        g_string_append_printf(out, "0x%0*" G_GINT64_MODIFIER "x",
                               value->bits > G_MAXUINT32 ? 16 : 8, value->bits);
}

/* With the fewest digits that give the same number back. */
static void write_real(GString *out, const CwValue *value, const CwShape *shape)
{
    long double number = value->low == 0 ? value->high : (long double)value->high + value->low;
    char text[64];

    if (!isfinite(number)) {
        g_string_append(out, isnan(number) ? ".nan" : number < 0 ? "-.inf" : ".inf");
        return;
    }
    for (int digits = 6; digits <= 36; digits++) {
        g_snprintf(text, sizeof text, "%.*Lg", digits, number);
        if (number == (shape->bits <= 32   ? strtof(text, NULL)
                       : shape->bits <= 64 ? strtod(text, NULL)
                                           : strtold(text, NULL)))
            break;
    }
    g_string_append(out, text);
}

static void write_bytes(GString *out, const CwValue *value, const CwShape *shape)
{
    const char *text = (const char *)value->bytes;
    char ip[INET6_ADDRSTRLEN];

    if (shape->flavour == CW_FLAVOUR_IP &&
        inet_ntop(value->length == IP4_SIZE ? AF_INET : AF_INET6, text, ip, sizeof ip)) {
        cw_scalar_write_text(out, ip);
    } else if (shape->flavour == CW_FLAVOUR_TEXT && !shape->constants &&
               g_utf8_validate_len(text, value->length, NULL)) {
        cw_scalar_write_text(out, text);
    } else {
        g_string_append(out, "!hex \"");
        cw_hex_append(out, value->bytes, value->length);
        g_string_append_c(out, '"');
    }
}

static gboolean write_address(GString *out, const CwValue *value)
{
    g_autofree char *text = cw_address_format(value);
    g_autoptr(CwValue) again = cw_address_parse(text);

    if (!again || !cw_value_equal(again, value) || !g_utf8_validate(text, -1, NULL))
        return FALSE;
    cw_scalar_write_text(out, text);
    return TRUE;
}

gboolean cw_leaf_write(GString *out, const CwValue *value, const CwShape *shape, guint reference)
{
    if (shape->kind == CW_SHAPE_ADDRESS)
        return write_address(out, value);
    if (shape->flavour == CW_FLAVOUR_BOOL && value->bits > 1)
        return FALSE;
    if (shape->kind == CW_SHAPE_INTEGER)
        write_integer(out, value, shape, peer_of(shape, reference));
    else if (shape->kind == CW_SHAPE_REAL)
        write_real(out, value, shape);
    else
        write_bytes(out, value, shape);
    return TRUE;
}
