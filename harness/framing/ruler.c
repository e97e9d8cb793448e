#include "framing/ruler.h"

enum {
    /* The codec is shown more and more, so that small frames do not each cost a whole backlog. */
    FIRST_DECODER_WINDOW = 1024,
    FIRST_ADAPTER_WINDOW = 16 * 1024,
    /* Many decoders refuse a frame that is merely not all there, so a refusal is doubted. */
    MAX_DOUBTED_REFUSAL = 16 * 1024 * 1024,
};

CwRuler cw_ruler_make(const CwTraffic *traffic, CwTransport transport, CwOracle *oracle)
{
    const CwCluster *cluster = cw_oracle_cluster(oracle);
    CwRuler ruler = { *traffic, oracle };

    if (traffic->framing != CW_FRAMING_DEFAULT)
        return ruler;
    if (cluster && cluster->has_frame)
        ruler.traffic.framing = CW_FRAMING_ADAPTER;
    else if (transport == CW_TRANSPORT_UDP)
        ruler.traffic.framing = CW_FRAMING_DATAGRAM;
    else
        ruler.traffic.framing = CW_FRAMING_DECODER;
    return ruler;
}

gboolean cw_ruler_asks(const CwRuler *ruler)
{
    return ruler->traffic.framing == CW_FRAMING_DECODER ||
           ruler->traffic.framing == CW_FRAMING_ADAPTER;
}

gboolean cw_ruler_lacks_codec(const CwRuler *ruler)
{
    return cw_ruler_asks(ruler) && !cw_oracle_cluster(ruler->oracle);
}

static gint64 measure_by_field(const CwTraffic *traffic, const CwUncut *uncut)
{
    gsize header = cw_field_end(&traffic->length);
    gint64 length;

    if (uncut->length < header)
        return CW_MEASURE_MORE;
    if (__builtin_mul_overflow(cw_field_read(&traffic->length, uncut->bytes), traffic->length_unit,
                               &length) ||
        __builtin_add_overflow(length, traffic->length_add, &length))
        return CW_MEASURE_BAD;
    return length < (gint64)header || length > CW_MAX_MESSAGE ? CW_MEASURE_BAD : length;
}

static gint64 measure_by_delimiter(const CwTraffic *traffic, const CwUncut *uncut)
{
    gsize size;
    const void *delimiter = g_bytes_get_data(traffic->delimiter, &size);
    const guint8 *found = memmem(uncut->bytes, uncut->length, delimiter, size);

    if (found)
        return found - uncut->bytes + (gint64)size;
    return uncut->length > CW_MAX_MESSAGE ? CW_MEASURE_BAD : CW_MEASURE_MORE;
}

static const GPtrArray *candidates_for(const CwRuler *ruler, const guint8 *bytes, gsize length)
{
    gint64 id;

    return cw_oracle_candidates(ruler->oracle, cw_ruler_id(ruler, bytes, length, &id) ? &id : NULL);
}

static gint64 measure_by_codec(const CwRuler *ruler, const CwUncut *uncut, gsize patience,
                               CwMessage **message)
{
    gboolean by_decoder = ruler->traffic.framing == CW_FRAMING_DECODER;
    const GPtrArray *candidates = candidates_for(ruler, uncut->bytes, uncut->length);
    gsize most = MIN(uncut->length, patience);

    if (by_decoder && uncut->length < cw_field_end(&ruler->traffic.id))
        return CW_MEASURE_MORE;
    if (by_decoder && !candidates)
        return CW_MEASURE_BAD;
    for (gsize window = by_decoder ? FIRST_DECODER_WINDOW : FIRST_ADAPTER_WINDOW;; window *= 4) {
        gsize shown = MIN(window, most);
        gboolean last = shown == most && (uncut->final || most == patience);
        CwOpinion opinion =
            by_decoder ? cw_oracle_decode(ruler->oracle, candidates, uncut->bytes, shown, last)
                       : cw_oracle_frame(ruler->oracle, uncut->bytes, shown);

        /* A decoder that takes all that it is shown might have taken more. */
        if (opinion.status == CW_STATUS_OK &&
            (!by_decoder || opinion.length < shown || shown == most)) {
            *message = opinion.message;
            return opinion.length > CW_MAX_MESSAGE ? CW_MEASURE_BAD : (gint64)opinion.length;
        }
        if (opinion.status == CW_STATUS_FOREIGN)
            return CW_MEASURE_FOREIGN;
        if (opinion.status != CW_STATUS_OK && opinion.status != CW_STATUS_MORE &&
            (!by_decoder || last || shown >= MAX_DOUBTED_REFUSAL))
            return CW_MEASURE_BAD;
        if (shown == most)
            return most == patience ? CW_MEASURE_BAD : CW_MEASURE_MORE;
    }
}

gint64 cw_ruler_measure(const CwRuler *ruler, const CwUncut *uncut, gsize patience,
                        CwMessage **message)
{
    *message = NULL;
    switch (ruler->traffic.framing) {
    case CW_FRAMING_LENGTH:
        return measure_by_field(&ruler->traffic, uncut);
    case CW_FRAMING_FIXED:
        return ruler->traffic.fixed_size;
    case CW_FRAMING_DELIMITER:
        return measure_by_delimiter(&ruler->traffic, uncut);
    case CW_FRAMING_DECODER:
    case CW_FRAMING_ADAPTER:
        return measure_by_codec(ruler, uncut, patience, message);
    default:
        return uncut->final ? (gint64)uncut->length : CW_MEASURE_MORE;
    }
}

CwOpinion cw_ruler_decode(const CwRuler *ruler, const guint8 *bytes, gsize length)
{
    return cw_oracle_decode(ruler->oracle, candidates_for(ruler, bytes, length), bytes, length,
                            TRUE);
}

void cw_ruler_write_length(const CwRuler *ruler, GByteArray *frame, guint64 flags)
{
    const CwTraffic *traffic = &ruler->traffic;
    const CwWireField *field = &traffic->length;
    guint64 value = (guint64)((gint64)frame->len - traffic->length_add) / traffic->length_unit;

    if (field->mask)
        value = (value & field->mask) | (flags & ~field->mask);
    for (guint i = 0; i < field->size; i++, value >>= 8)
        frame->data[field->offset + (field->little_endian ? i : field->size - 1 - i)] =
            (guint8)value;
}
