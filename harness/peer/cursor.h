/* Checked reading and writing of the runner's protocol. */
#pragma once

#include <glib.h>
#include <string.h>

/* Past the end, every read gives zero or NULL and `overrun` is set. */
typedef struct {
    const guint8 *at;
    gsize left;
    gboolean overrun;
} CwCursor;

static inline CwCursor cw_cursor(const guint8 *bytes, gsize length)
{
    return (CwCursor){ bytes, length, FALSE };
}

static inline const guint8 *cw_cursor_take(CwCursor *cursor, guint64 length)
{
    const guint8 *bytes = cursor->at;

    if (cursor->overrun || length > cursor->left) {
        cursor->overrun = TRUE;
        return NULL;
    }
    if (length > 0)
        cursor->at += length;
    cursor->left -= length;
    return bytes;
}

static inline guint32 cw_cursor_u32(CwCursor *cursor)
{
    guint32 number = 0;
    const guint8 *bytes = cw_cursor_take(cursor, sizeof number);

    if (bytes)
        memcpy(&number, bytes, sizeof number);
    return GUINT32_FROM_LE(number);
}

static inline guint64 cw_cursor_word(CwCursor *cursor)
{
    guint64 low = cw_cursor_u32(cursor);

    return low | (guint64)cw_cursor_u32(cursor) << 32;
}

static inline double cw_cursor_double(CwCursor *cursor)
{
    guint64 bits = cw_cursor_word(cursor);
    double real = 0;

    memcpy(&real, &bits, sizeof real);
    return real;
}

static inline char *cw_cursor_text(CwCursor *cursor)
{
    guint32 length = cw_cursor_u32(cursor);
    const guint8 *bytes = cw_cursor_take(cursor, length);

    return bytes ? g_strndup((const char *)bytes, length) : g_strdup("");
}

static inline void cw_append_u32(GByteArray *bytes, guint32 number)
{
    number = GUINT32_TO_LE(number);
    g_byte_array_append(bytes, (const guint8 *)&number, sizeof number);
}

static inline void cw_append_word(GByteArray *bytes, guint64 word)
{
    word = GUINT64_TO_LE(word);
    g_byte_array_append(bytes, (const guint8 *)&word, sizeof word);
}
