/* Measures the frame that starts at some bytes, in whichever way the traffic is framed. */
#pragma once

#include "base/traffic.h"
#include "capture/slice.h"
#include "framing/oracle.h"

/* What a measure is when it is no length. */
enum { CW_MEASURE_MORE = 0, CW_MEASURE_BAD = -1, CW_MEASURE_FOREIGN = -2 };

typedef struct {
    CwTraffic traffic; /* a shallow copy, whose framing is never CW_FRAMING_DEFAULT */
    CwOracle *oracle;
} CwRuler;

/* Bytes of a stream that are yet to be cut. */
typedef struct {
    const guint8 *bytes;
    gsize length;
    gboolean final; /* no more will follow them */
} CwUncut;

static inline CwUncut cw_uncut_from(const CwUncut *uncut, gsize offset)
{
    return (CwUncut){ uncut->bytes + offset, uncut->length - offset, uncut->final };
}

/* Both must outlive the ruler. */
CwRuler cw_ruler_make(const CwTraffic *traffic, CwTransport transport, CwOracle *oracle);

/* Whether measuring asks the codec; and whether it should but there is none. */
gboolean cw_ruler_asks(const CwRuler *ruler);
gboolean cw_ruler_lacks_codec(const CwRuler *ruler);

/*
 * The frame's length, which may be more than there is; or a CW_MEASURE constant. The codec is
 * shown at most `patience` bytes. Where a decoder measured it, sets *message.
 */
gint64 cw_ruler_measure(const CwRuler *ruler, const CwUncut *uncut, gsize patience,
                        CwMessage **message);

static inline gsize cw_field_end(const CwWireField *field)
{
    return field->size ? (gsize)field->offset + field->size : 0;
}

/* The field's bits, masked or not. The frame must hold it. */
static inline guint64 cw_field_raw(const CwWireField *field, const guint8 *frame)
{
    return cw_read_uint(frame + field->offset, field->size, field->little_endian);
}

static inline guint64 cw_field_read(const CwWireField *field, const guint8 *frame)
{
    return cw_field_raw(field, frame) & (field->mask ? field->mask : G_MAXUINT64);
}

/* FALSE if the traffic has no id field, or the bytes end before it. */
static inline gboolean cw_ruler_id(const CwRuler *ruler, const guint8 *bytes, gsize length,
                                   gint64 *id)
{
    const CwWireField *field = &ruler->traffic.id;

    if (!field->size || length < cw_field_end(field))
        return FALSE;
    *id = (gint64)cw_field_read(field, bytes);
    return TRUE;
}

/* What the decoders that the bytes' id leaves possible make of them, on any peer. */
CwOpinion cw_ruler_decode(const CwRuler *ruler, const guint8 *bytes, gsize length);

/* Makes a frame's length field say how long it is. `flags` are the bits beyond its mask. */
void cw_ruler_write_length(const CwRuler *ruler, GByteArray *frame, guint64 flags);
