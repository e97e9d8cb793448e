/* What is left of a packet, and the only way in which its bytes are read as numbers. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
    const guint8 *bytes;
    gsize length;
    gsize missing; /* bytes that followed on the wire, but were not captured */
} CwSlice;

/* The unsigned number in the `size` bytes at `bytes`, of which there are at most 8. */
static inline guint64 cw_read_uint(const guint8 *bytes, gsize size, gboolean little_endian)
{
    guint64 value = 0;

#pragma GCC unroll 8
    for (gsize i = 0; i < size; i++)
        value = value << 8 | bytes[little_endian ? size - 1 - i : i];
    return value;
}

/* Big-endian numbers at `offset`. One that lies beyond the slice reads as 0. */
static inline guint8 cw_slice_u8(const CwSlice *slice, gsize offset)
{
    return offset < slice->length ? slice->bytes[offset] : 0;
}

static inline guint16 cw_slice_u16(const CwSlice *slice, gsize offset)
{
    return offset + 2 <= slice->length ? (guint16)cw_read_uint(slice->bytes + offset, 2, FALSE) : 0;
}

static inline guint32 cw_slice_u32(const CwSlice *slice, gsize offset)
{
    return offset + 4 <= slice->length ? (guint32)cw_read_uint(slice->bytes + offset, 4, FALSE) : 0;
}

/* Drops a header. Returns FALSE, and changes nothing, if it was not captured in full. */
static inline gboolean cw_slice_skip(CwSlice *slice, gsize count)
{
    if (count > slice->length)
        return FALSE;
    slice->bytes += count;
    slice->length -= count;
    return TRUE;
}

/* The length on the wire. */
static inline gsize cw_slice_total(const CwSlice *slice)
{
    return slice->length + slice->missing;
}

/* Takes a header's word for the length on the wire, which drops padding. */
static inline void cw_slice_set_total(CwSlice *slice, gsize total)
{
    slice->length = MIN(slice->length, total);
    slice->missing = total - slice->length;
}
