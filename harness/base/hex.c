#include "base/hex.h"

void cw_hex_append(GString *text, const guint8 *bytes, gsize length)
{
    for (gsize i = 0; i < length; i++)
        g_string_append_printf(text, "%02x", bytes[i]);
}
