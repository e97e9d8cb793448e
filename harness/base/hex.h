/* Bytes as hexadecimal digits. */
#pragma once

#include <glib.h>

/* Two lower-case digits for each byte, with nothing between. */
void cw_hex_append(GString *text, const guint8 *bytes, gsize length);
