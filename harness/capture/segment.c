#include "capture/segment.h"

#include "capture/fragments.h"
#include "capture/link.h"

#include <netinet/in.h>
#include <pcap/pcap.h>

enum {
    PROTOCOL_ETHERIP = 97,
    TCP_HEADER_SIZE = 20,
    TCP_FLAGS_END = 14,
    TCP_CHECKSUM_OFFSET = 16,
    UDP_HEADER_SIZE = 8,
    UDP_CHECKSUM_OFFSET = 6,
};

/* Stands where a layer would, once the walk has reached TCP or UDP. */
#define FOUND CW_LAYER_LAST

struct CwDissector {
    const CwStreamSink *sink;
    CwLosses *losses;
    CwFragments *fragments;
};

/* Drops the header of a tunnel that lies directly on IP. */
static CwLayer open_ip_tunnel(guint8 protocol, CwSlice *slice)
{
    switch (protocol) {
    case IPPROTO_IPIP:
    case IPPROTO_IPV6:
        return CW_LAYER_IP;
    case IPPROTO_GRE:
        return CW_LAYER_GRE;
    case IPPROTO_MPLS:
        return CW_LAYER_MPLS;
    case IPPROTO_ETHERNET:
        return CW_LAYER_ETHERNET;
    case PROTOCOL_ETHERIP:
        return cw_slice_skip(slice, 2) ? CW_LAYER_ETHERNET : CW_LAYER_CUT;
    default:
        return CW_LAYER_OTHER;
    }
}

/* Whether the start of a payload leaves open that the sink wants it. */
static gboolean may_be_wanted(const CwDissector *dissector, const CwIpPacket *ip)
{
    const CwStreamSink *sink = dissector->sink;
    CwSlice slice = ip->payload;
    guint16 port = cw_slice_u16(&slice, 0);
    guint16 other_port = cw_slice_u16(&slice, 2);

    if (ip->protocol != IPPROTO_TCP && ip->protocol != IPPROTO_UDP)
        return ip->protocol == IPPROTO_DSTOPTS || ip->protocol == IPPROTO_AH ||
               open_ip_tunnel(ip->protocol, &slice) != CW_LAYER_OTHER;
    if (slice.length < 4 || !sink->wants)
        return TRUE;
    if (ip->protocol == IPPROTO_TCP)
        return sink->wants(sink->data, CW_TRANSPORT_TCP, port, other_port);
    return sink->wants(sink->data, CW_TRANSPORT_UDP, port, other_port) ||
           (cw_slice_skip(&slice, UDP_HEADER_SIZE) &&
            cw_link_open_tunnel(other_port, &slice) != CW_LAYER_UNKNOWN);
}

static void report_lost_datagram(gpointer data, const CwIpPacket *start, guint64 number)
{
    CwDissector *dissector = data;
    char source[CW_ENDPOINT_TEXT_SIZE];
    char destination[CW_ENDPOINT_TEXT_SIZE];

    if (may_be_wanted(dissector, start))
        cw_losses_add(dissector->losses, CW_LOSS_FRAGMENT, number, NULL,
                      "a datagram from %s to %s lacks IP fragments",
                      cw_endpoint_format_address(&start->source, source),
                      cw_endpoint_format_address(&start->destination, destination));
}

CwDissector *cw_dissector_new(const CwStreamSink *sink, CwLosses *losses)
{
    CwDissector *dissector = g_new0(CwDissector, 1);

    dissector->sink = sink;
    dissector->losses = losses;
    dissector->fragments = cw_fragments_new(report_lost_datagram, dissector);
    return dissector;
}

void cw_dissector_free(CwDissector *dissector)
{
    cw_fragments_free(dissector->fragments);
    g_free(dissector);
}

static void set_ends(CwSegment *segment, CwTransport transport, const CwIpPacket *ip)
{
    segment->transport = transport;
    segment->source = ip->source;
    segment->destination = ip->destination;
    segment->source.port = cw_slice_u16(&ip->payload, 0);
    segment->destination.port = cw_slice_u16(&ip->payload, 2);
}

/* Options that the snap length cut off are no loss, so the header need not all be there. */
static CwLayer read_tcp(const CwIpPacket *ip, CwSegment *segment)
{
    const CwSlice *slice = &ip->payload;
    gsize header_size = (gsize)(cw_slice_u8(slice, 12) >> 4) * 4;

    if (slice->length < TCP_FLAGS_END)
        return CW_LAYER_CUT;
    if (header_size < TCP_HEADER_SIZE || header_size > cw_slice_total(slice))
        return CW_LAYER_OTHER;
    set_ends(segment, CW_TRANSPORT_TCP, ip);
    segment->sequence = cw_slice_u32(slice, 4);
    segment->acknowledged = cw_slice_u32(slice, 8);
    segment->flags = cw_slice_u8(slice, 13);
    segment->payload = *slice;
    cw_slice_skip(&segment->payload, MIN(header_size, slice->length));
    cw_slice_set_total(&segment->payload, cw_slice_total(slice) - header_size);
    segment->checksum = segment->payload.length > 0 || segment->flags & CW_TCP_SYN
                            ? cw_checksum_verify(ip, TCP_CHECKSUM_OFFSET)
                            : CW_CHECKSUM_UNKNOWN;
    return FOUND;
}

static CwLayer read_udp(CwIpPacket *ip, CwSegment *segment, CwSlice *inner)
{
    gsize total = cw_slice_u16(&ip->payload, 4);

    if (ip->payload.length < UDP_HEADER_SIZE)
        return CW_LAYER_CUT;
    if (total >= UDP_HEADER_SIZE)
        cw_slice_set_total(&ip->payload, total);
    else if (total != 0)
        return CW_LAYER_OTHER;
    set_ends(segment, CW_TRANSPORT_UDP, ip);
    *inner = ip->payload;
    cw_slice_skip(inner, UDP_HEADER_SIZE);

    CwLayer tunnel = cw_link_open_tunnel(segment->destination.port, inner);
    if (tunnel != CW_LAYER_UNKNOWN)
        return tunnel;
    segment->flags = 0;
    segment->payload = *inner;
    segment->checksum = cw_checksum_verify(ip, UDP_CHECKSUM_OFFSET);
    return FOUND;
}

/* Reads one IP header and what lies on it. For a tunnel, leaves `slice` at the inner packet. */
static CwLayer read_ip(CwDissector *dissector, CwSlice *slice, gboolean exact, CwSegment *segment)
{
    CwIpPacket ip;
    CwLayer next;

    if (!cw_ip_read(slice, exact, &ip))
        return CW_LAYER_CUT;
    if (ip.is_fragment && !(cw_fragments_add(dissector->fragments, &ip, segment->packet) &&
                            cw_ip_skip_extensions(&ip) && !ip.is_fragment))
        return CW_LAYER_OTHER;

    ip.unverifiable |= dissector->sink->trusting;
    *slice = ip.payload;
    if (ip.protocol == IPPROTO_TCP)
        next = read_tcp(&ip, segment);
    else if (ip.protocol == IPPROTO_UDP)
        next = read_udp(&ip, segment, slice);
    else
        next = open_ip_tunnel(ip.protocol, slice);
    return next == CW_LAYER_CUT && !may_be_wanted(dissector, &ip) ? CW_LAYER_OTHER : next;
}

gboolean cw_dissector_read(CwDissector *dissector, const CwPacket *packet, CwSegment *segment)
{
    CwSlice slice = packet->data;
    CwLayer layer = cw_link_open(packet->link_type, &slice);
    gboolean exact = FALSE;

    if (layer == CW_LAYER_UNKNOWN) {
        cw_losses_add(dissector->losses, CW_LOSS_LINK, packet->number, NULL,
                      "crosswire does not read link type %u (%s)", packet->link_type,
                      pcap_datalink_val_to_description_or_dlt((int)packet->link_type));
        return FALSE;
    }
    segment->packet = packet->number;
    while ((layer = cw_link_find_ip(layer, &slice, &exact)) == CW_LAYER_IP) {
        layer = read_ip(dissector, &slice, exact, segment);
        if (layer == FOUND)
            return TRUE;
    }
    /* A header that is short on the wire too is malformed, and no receiver took its data. */
    if (layer == CW_LAYER_CUT && packet->data.missing > 0)
        cw_losses_add(dissector->losses, CW_LOSS_CUT, packet->number, NULL,
                      "the packet is cut inside its headers");
    return FALSE;
}
