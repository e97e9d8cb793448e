/* Numbers and bytes, as people write them. */
#pragma once

#include <glib.h>

/* Any value of a 64-bit integer of either sign. */
typedef struct {
    gboolean negative;
    guint64 magnitude;
} CwNumber;

/*
 * On failure these set *why to a static text that follows the value in a sentence, such as "is not
 * a whole number".
 */

/* Reads decimal, 0x, 0o and 0b, with an optional sign, underscores and C's suffixes. */
gboolean cw_scalar_number(const char *text, CwNumber *number, const char **why);

/*
 * Appends the bytes that hex digits stand for. White space and comments from # are ignored.
 * Whole bytes may be parted by any of ":,-_", or start with 0x or \x.
 */
gboolean cw_scalar_hex(const char *text, GByteArray *bytes, const char **why);

/* Whether an integer of `bits` bits holds the number. */
gboolean cw_number_fits(CwNumber number, guint bits, gboolean is_signed);

/* In two's complement. */
guint64 cw_number_bits(CwNumber number);

/* Appends valid UTF-8 as a YAML string in double quotes. */
void cw_scalar_write_text(GString *out, const char *text);

/* The same, but with no quotes where YAML needs none. */
void cw_scalar_write_name(GString *out, const char *name);
