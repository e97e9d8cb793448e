#include "capture/checksum.h"

/* A one's complement sum comes out the same in either byte order, so this one is in the host's. */
static inline guint64 add_bytes(guint64 sum, const guint8 *bytes, gsize length)
{
    guint64 lanes[4] = { sum };
    guint32 words[4];

    for (; length >= sizeof words; bytes += sizeof words, length -= sizeof words) {
        memcpy(words, bytes, sizeof words);
        for (gsize i = 0; i < G_N_ELEMENTS(lanes); i++)
            lanes[i] += words[i];
    }
    sum = lanes[0] + lanes[1] + lanes[2] + lanes[3];
    for (gsize i = 0; i < length; i++)
        sum += GUINT16_TO_BE((guint16)(i % 2 ? bytes[i] : bytes[i] << 8));
    return sum;
}

static guint16 fold(guint64 sum)
{
    while (sum > G_MAXUINT16)
        sum = (sum & G_MAXUINT16) + (sum >> 16);
    return GUINT16_FROM_BE((guint16)sum);
}

CwChecksum cw_checksum_verify(const CwIpPacket *packet, gsize offset)
{
    const CwSlice *slice = &packet->payload;
    guint16 stated = cw_slice_u16(slice, offset);

    if (stated == 0 || slice->missing > 0 || packet->unverifiable)
        return CW_CHECKSUM_UNKNOWN;

    guint64 addresses = GUINT16_TO_BE((guint16)packet->protocol);
    addresses = add_bytes(addresses, packet->source.address, CW_ADDRESS_SIZE);
    addresses = add_bytes(addresses, packet->destination.address, CW_ADDRESS_SIZE);
    guint64 pseudo_header = addresses + GUINT32_TO_BE((guint32)slice->length);
    if (fold(add_bytes(pseudo_header, slice->bytes, slice->length)) == G_MAXUINT16)
        return CW_CHECKSUM_GOOD;

    /* For the card to finish, hosts leave the pseudo-header's sum, with or without the length. */
    return stated == fold(pseudo_header) || stated == fold(addresses) ? CW_CHECKSUM_UNKNOWN
                                                                      : CW_CHECKSUM_BAD;
}
