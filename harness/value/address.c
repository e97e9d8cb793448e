#include "value/address.h"

#include "protocol.h"

#include <arpa/inet.h>
#include <string.h>

/* Linux gives families these numbers on every architecture. */
enum { FAMILY_UNIX = 1, FAMILY_INET = 2, FAMILY_INET6 = 10 };
enum { PORT = CW_ADDRESS_HEADER, HOST = PORT + 2, FLOW = HOST + 16, SCOPE = FLOW + 4 };
enum { INET_LENGTH = HOST + 4, INET6_LENGTH = SCOPE + 4, MAX_PATH = 107 };

static void put(guint8 *at, guint64 number, guint size)
{
    for (guint i = 0; i < size; i++)
        at[i] = (guint8)(number >> 8 * (size - 1 - i));
}

static guint32 get(const guint8 *at, guint size)
{
    guint32 number = 0;

    for (guint i = 0; i < size; i++)
        number = number << 8 | at[i];
    return number;
}

static gboolean parse_number(const char *text, guint8 *at, guint size)
{
    guint64 number = 0;

    if (!g_ascii_string_to_unsigned(text, 10, 0, (1ULL << 8 * size) - 1, &number, NULL))
        return FALSE;
    put(at, number, size);
    return TRUE;
}

static CwValue *finish(guint8 *bytes, enum cw_address_form form, guint family, gsize length)
{
    bytes[0] = (guint8)form;
    put(bytes + 1, family, 2);
    return cw_value_new_bytes(bytes, length);
}

CwValue *cw_address_parse(const char *text)
{
    guint8 bytes[CW_ADDRESS_HEADER + MAX_PATH + 1] = { 0 };
    const char *colon = strrchr(text, ':');

    if (g_str_equal(text, "none") ||
        (g_str_has_prefix(text, "family ") && parse_number(strchr(text, ' ') + 1, bytes + 1, 2)))
        return cw_value_new_bytes(bytes, CW_ADDRESS_HEADER);
    if (g_str_has_prefix(text, "unix:")) {
        gsize length = g_strlcpy((char *)bytes + PORT, strchr(text, ':') + 1, MAX_PATH + 1);
        return length > MAX_PATH ? NULL
                                 : finish(bytes, CW_ADDRESS_UNIX, FAMILY_UNIX, PORT + length);
    }
    if (!colon || !parse_number(colon + 1, bytes + PORT, 2))
        return NULL;

    g_autofree char *host = g_strndup(text, (gsize)(colon - text));
    if (inet_pton(AF_INET, host, bytes + HOST) == 1)
        return finish(bytes, CW_ADDRESS_INET, FAMILY_INET, INET_LENGTH);
    if (host[0] != '[' || !g_str_has_suffix(host, "]"))
        return NULL;
    host[strlen(host) - 1] = '\0';

    char *scope = strchr(host, '%');
    if (scope)
        *scope++ = '\0';
    if (inet_pton(AF_INET6, host + 1, bytes + HOST) != 1 ||
        (scope && !parse_number(scope, bytes + SCOPE, 4)))
        return NULL;
    return finish(bytes, CW_ADDRESS_INET6, FAMILY_INET6, INET6_LENGTH);
}

char *cw_address_format(const CwValue *address)
{
    const guint8 *bytes = address->bytes;
    guint32 family = address->length < CW_ADDRESS_HEADER ? 0 : get(bytes + 1, 2);
    guint32 usual = family;
    char host[INET6_ADDRSTRLEN] = "";
    GString *text = g_string_new(NULL);

    if (bytes[0] == CW_ADDRESS_INET && address->length == INET_LENGTH) {
        inet_ntop(AF_INET, bytes + HOST, host, sizeof host);
        g_string_printf(text, "%s:%u", host, get(bytes + PORT, 2));
        usual = FAMILY_INET;
    } else if (bytes[0] == CW_ADDRESS_INET6 && address->length == INET6_LENGTH) {
        inet_ntop(AF_INET6, bytes + HOST, host, sizeof host);
        g_string_printf(text, "[%s", host);
        if (get(bytes + SCOPE, 4) != 0)
            g_string_append_printf(text, "%%%u", get(bytes + SCOPE, 4));
        g_string_append_printf(text, "]:%u", get(bytes + PORT, 2));
        if (get(bytes + FLOW, 4) != 0)
            g_string_append_printf(text, " with flow %u", get(bytes + FLOW, 4));
        usual = FAMILY_INET6;
    } else if (bytes[0] == CW_ADDRESS_UNIX && address->length >= CW_ADDRESS_HEADER) {
        g_string_printf(text, "unix:%s", (const char *)bytes + PORT);
        usual = FAMILY_UNIX;
    } else if (family == 0) {
        g_string_assign(text, "none");
    } else {
        g_string_printf(text, "family %u", family);
    }
    if (family != usual)
        g_string_append_printf(text, " with family %u", family);
    return g_string_free(text, FALSE);
}
