#include "capture/ip.h"

#include <netinet/in.h>

enum { IPV4_HEADER_SIZE = 20, IPV6_HEADER_SIZE = 40, FRAGMENT_HEADER_SIZE = 8 };

static inline void set_addresses(CwIpPacket *packet, guint16 version, const guint8 *bytes,
                                 gsize size)
{
    packet->source.version = packet->destination.version = version;
    memcpy(packet->source.address, bytes, size);
    memcpy(packet->destination.address, bytes + size, size);
}

/* With segmentation offload, the length is 0 when the card is to fill it in or it does not fit. */
static void set_total(CwIpPacket *packet, gsize total, gboolean offloaded, gboolean exact)
{
    packet->unverifiable = offloaded;
    if (!offloaded && !(exact && total > cw_slice_total(&packet->payload)))
        cw_slice_set_total(&packet->payload, total);
}

static gboolean read_ipv4(const CwSlice *slice, gboolean exact, CwIpPacket *packet)
{
    gsize header_size = (gsize)(cw_slice_u8(slice, 0) & 0x0f) * 4;
    gsize total = cw_slice_u16(slice, 2);
    guint16 fragment = cw_slice_u16(slice, 6);

    if (header_size < IPV4_HEADER_SIZE)
        return FALSE;
    set_total(packet, total, total == 0, exact);
    if (!cw_slice_skip(&packet->payload, header_size))
        return FALSE;
    set_addresses(packet, 4, slice->bytes + 12, 4);
    packet->protocol = cw_slice_u8(slice, 9);
    packet->fragment_id = cw_slice_u16(slice, 4);
    packet->fragment_offset = (gsize)(fragment & 0x1fff) * 8;
    packet->more_fragments = fragment & 0x2000;
    packet->is_fragment = packet->more_fragments || packet->fragment_offset > 0;
    return TRUE;
}

static gboolean read_ipv6(const CwSlice *slice, gboolean exact, CwIpPacket *packet)
{
    gsize length = cw_slice_u16(slice, 4);

    if (!cw_slice_skip(&packet->payload, IPV6_HEADER_SIZE))
        return FALSE;
    set_total(packet, length, length == 0, exact);
    set_addresses(packet, 6, slice->bytes + 8, CW_ADDRESS_SIZE);
    packet->protocol = cw_slice_u8(slice, 6);
    return TRUE;
}

static void read_fragment_header(CwIpPacket *packet)
{
    guint16 fragment = cw_slice_u16(&packet->payload, 2);

    packet->fragment_id = cw_slice_u32(&packet->payload, 4);
    packet->fragment_offset = fragment & 0xfff8U;
    packet->more_fragments = fragment & 1;
    packet->is_fragment = packet->more_fragments || packet->fragment_offset > 0;
}

/* The size of the extension header that the payload starts with; 0 if it is none. */
static gsize extension_size(const CwIpPacket *packet)
{
    gsize units = cw_slice_u8(&packet->payload, 1);

    if (packet->protocol == IPPROTO_AH)
        return (units + 2) * 4;
    if (packet->source.version == 4)
        return 0;
    switch (packet->protocol) {
    case IPPROTO_HOPOPTS:
    case IPPROTO_ROUTING:
    case IPPROTO_DSTOPTS:
        return (units + 1) * 8;
    case IPPROTO_FRAGMENT:
        return FRAGMENT_HEADER_SIZE;
    default:
        return 0;
    }
}

gboolean cw_ip_skip_extensions(CwIpPacket *packet)
{
    gsize size;

    while (!packet->is_fragment && (size = extension_size(packet)) > 0) {
        if (packet->protocol == IPPROTO_FRAGMENT)
            read_fragment_header(packet);
        packet->unverifiable |= packet->protocol == IPPROTO_ROUTING;
        packet->protocol = cw_slice_u8(&packet->payload, 0);
        if (!cw_slice_skip(&packet->payload, size))
            return FALSE;
    }
    return TRUE;
}

gboolean cw_ip_read(const CwSlice *slice, gboolean exact, CwIpPacket *packet)
{
    guint version = cw_slice_u8(slice, 0) >> 4;

    packet->source = packet->destination = (CwEndpoint){ 0 };
    packet->payload = *slice;
    packet->is_fragment = false;
    if (version == 4 ? !read_ipv4(slice, exact, packet)
                     : version != 6 || !read_ipv6(slice, exact, packet))
        return FALSE;
    return cw_ip_skip_extensions(packet);
}
