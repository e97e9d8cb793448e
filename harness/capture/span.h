/* What is left of a packet, and the only way in which its bytes are read as numbers. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
    const guint8 *bytes;
    gsize length;
    gsize missing; /* bytes that followed on the wire, but were not captured */
} CwSpan;

/* The unsigned number in the `size` bytes at `bytes`, of which there are at most 8. */
static inline guint64 cw_read_uint(const guint8 *bytes, gsize size, gboolean little_endian)
{
    guint64 value = 0;

#pragma GCC unroll 8
    for (gsize i = 0; i < size; i++)
        value = value << 8 | bytes[little_endian ? size - 1 - i : i];
    return value;
}

/* Big-endian numbers at `offset`. One that lies beyond the span reads as 0. */
static inline guint8 cw_span_u8(const CwSpan *span, gsize offset)
{
    return offset < span->length ? span->bytes[offset] : 0;
}

static inline guint16 cw_span_u16(const CwSpan *span, gsize offset)
{
    return offset + 2 <= span->length ? (guint16)cw_read_uint(span->bytes + offset, 2, FALSE) : 0;
}

static inline guint32 cw_span_u32(const CwSpan *span, gsize offset)
{
    return offset + 4 <= span->length ? (guint32)cw_read_uint(span->bytes + offset, 4, FALSE) : 0;
}

/* Drops a header. Returns FALSE, and changes nothing, if it was not captured in full. */
static inline gboolean cw_span_skip(CwSpan *span, gsize count)
{
    if (count > span->length)
        return FALSE;
    span->bytes += count;
    span->length -= count;
    return TRUE;
}

/* The length on the wire. */
static inline gsize cw_span_total(const CwSpan *span)
{
    return span->length + span->missing;
}

/* Takes a header's word for the length on the wire, which drops padding. */
static inline void cw_span_set_total(CwSpan *span, gsize total)
{
    span->length = MIN(span->length, total);
    span->missing = total - span->length;
}
