#include "capture/link.h"

#include <pcap/dlt.h>

enum {
    /* A pcapng file has this number where libpcap says DLT_RAW. */
    LINKTYPE_RAW = 101,
    LINKTYPE_RAW_OPENBSD = 14,
    MAX_ETHERNET_LENGTH = 1500,
    PORT_GRE = 4754,
    PORT_VXLAN = 4789,
    PORT_VXLAN_GPE = 4790,
    PORT_GENEVE = 6081,
    PORT_MPLS = 6635,
    PORT_VXLAN_LINUX = 8472,
};

static CwLayer after(CwSlice *slice, gsize header_size, CwLayer next)
{
    return cw_slice_skip(slice, header_size) ? next : CW_LAYER_CUT;
}

static CwLayer after_ethertype(CwSlice *slice, gsize offset, gsize header_size)
{
    guint16 type = cw_slice_u16(slice, offset);

    return after(slice, header_size, type <= MAX_ETHERNET_LENGTH ? CW_LAYER_LLC : (CwLayer)type);
}

static gsize little_u16(const CwSlice *slice, gsize offset)
{
    return GUINT16_SWAP_LE_BE(cw_slice_u16(slice, offset));
}

/* The family is in the capturing host's order, and its number for IPv6 depends on the system. */
static CwLayer after_loopback(CwSlice *slice)
{
    guint32 word = cw_slice_u32(slice, 0);

    switch (word > G_MAXUINT16 ? GUINT32_SWAP_LE_BE(word) : word) {
    case 2:
    case 10:
    case 23:
    case 24:
    case 28:
    case 30:
        return after(slice, 4, CW_LAYER_IP);
    default:
        return after_ethertype(slice, 2, 4);
    }
}

/* Attributes are in the capturing host's order, which their small type numbers give away. */
static CwLayer after_nflog(CwSlice *slice)
{
    enum { PAYLOAD = 9 };
    gsize size = 4;

    while (cw_slice_skip(slice, size) && slice->length >= 4) {
        gboolean little_endian = cw_slice_u8(slice, 2) != 0 && cw_slice_u8(slice, 3) == 0;
        if (cw_read_uint(slice->bytes + 2, 2, little_endian) == PAYLOAD)
            return after(slice, 4, CW_LAYER_IP);
        size = MAX(4, (cw_read_uint(slice->bytes, 2, little_endian) + 3) & ~3U);
    }
    return CW_LAYER_CUT;
}

CwLayer cw_link_open(guint link_type, CwSlice *slice)
{
    switch (link_type) {
    case DLT_EN10MB:
        return CW_LAYER_ETHERNET;
    case DLT_NULL:
    case DLT_LOOP:
        return after_loopback(slice);
    case DLT_RAW:
    case LINKTYPE_RAW:
    case LINKTYPE_RAW_OPENBSD:
    case DLT_IPV4:
    case DLT_IPV6:
        return CW_LAYER_IP;
    case DLT_LINUX_SLL:
        return after_ethertype(slice, 14, 16);
    case DLT_LINUX_SLL2:
        return after_ethertype(slice, 0, 20);
    case DLT_IPOIB:
        return after_ethertype(slice, 40, 44);
    case DLT_PPP:
    case DLT_PPP_SERIAL:
    case DLT_C_HDLC:
        return (cw_slice_u8(slice, 0) & 0x7f) == 0x0f ? after_ethertype(slice, 2, 4) : CW_LAYER_PPP;
    case DLT_PPP_WITH_DIR:
        return after(slice, 1, CW_LAYER_PPP);
    case DLT_PPP_ETHER:
        return CW_LAYER_PPPOE;
    case DLT_FDDI:
        return after(slice, 13, CW_LAYER_LLC);
    case DLT_IEEE802_11:
        return CW_LAYER_WIFI;
    case DLT_IEEE802_11_RADIO:
        return after(slice, little_u16(slice, 2), CW_LAYER_WIFI);
    case DLT_NFLOG:
        return after_nflog(slice);
    default:
        return CW_LAYER_UNKNOWN;
    }
}

static CwLayer after_vxlan_gpe(CwSlice *slice)
{
    switch (cw_slice_u8(slice, 3)) {
    case 1:
    case 2:
        return after(slice, 8, CW_LAYER_IP);
    case 0:
    case 3:
        return after(slice, 8, CW_LAYER_ETHERNET);
    default:
        return CW_LAYER_UNKNOWN;
    }
}

static CwLayer after_geneve(CwSlice *slice)
{
    guint8 first = cw_slice_u8(slice, 0);
    guint16 type = cw_slice_u16(slice, 2);

    if (first >> 6 != 0 ||
        (type != CW_LAYER_ETHERNET && type != CW_LAYER_IPV4 && type != CW_LAYER_IPV6))
        return CW_LAYER_UNKNOWN;
    return after(slice, 8 + (gsize)first * 4, (CwLayer)type);
}

CwLayer cw_link_open_tunnel(guint16 port, CwSlice *slice)
{
    enum { HAS_NETWORK_ID = 0x08, SMALLEST = 8 + 14 };
    gboolean like_vxlan = cw_slice_u8(slice, 0) & HAS_NETWORK_ID;

    if (cw_slice_total(slice) < SMALLEST)
        return CW_LAYER_UNKNOWN;
    switch (port) {
    case PORT_VXLAN:
    case PORT_VXLAN_LINUX:
        return like_vxlan ? after(slice, 8, CW_LAYER_ETHERNET) : CW_LAYER_UNKNOWN;
    case PORT_VXLAN_GPE:
        return like_vxlan ? after_vxlan_gpe(slice) : CW_LAYER_UNKNOWN;
    case PORT_GENEVE:
        return after_geneve(slice);
    case PORT_GRE:
        return CW_LAYER_GRE;
    case PORT_MPLS:
        return CW_LAYER_MPLS;
    default:
        return CW_LAYER_UNKNOWN;
    }
}

static CwLayer after_llc(CwSlice *slice)
{
    /* SNAP with no vendor, after which comes an EtherType. */
    gboolean snap = cw_slice_u32(slice, 0) == 0xaaaa0300 && cw_slice_u8(slice, 4) == 0 &&
                    (cw_slice_u8(slice, 5) == 0 || cw_slice_u8(slice, 5) == 0xf8);

    return snap ? after_ethertype(slice, 6, 8) : CW_LAYER_OTHER;
}

static CwLayer after_wifi(CwSlice *slice)
{
    enum { TYPE = 0x0c, DATA = 0x08, QOS = 0x80, BRIDGED = 0x03, PROTECTED = 0x40, ORDER = 0x80 };
    guint8 kind = cw_slice_u8(slice, 0);
    guint8 flags = cw_slice_u8(slice, 1);
    gsize size = (flags & BRIDGED) == BRIDGED ? 30 : 24;

    if ((kind & TYPE) != DATA || flags & PROTECTED)
        return CW_LAYER_OTHER;
    if (kind & QOS)
        size += flags & ORDER ? 6 : 2;
    /* Some drivers pad the header to a multiple of four. */
    if (size % 4 && cw_slice_u16(slice, size) != 0xaaaa)
        size += 2;
    return after(slice, size, CW_LAYER_LLC);
}

static CwLayer after_ppp(CwSlice *slice)
{
    if (cw_slice_u16(slice, 0) == 0xff03)
        cw_slice_skip(slice, 2);

    /* A protocol number that starts with an odd byte has been compressed to that byte. */
    gsize size = cw_slice_u8(slice, 0) & 1 ? 1 : 2;
    switch (size == 1 ? cw_slice_u8(slice, 0) : cw_slice_u16(slice, 0)) {
    case 0x21:
    case 0x57:
        return after(slice, size, CW_LAYER_IP);
    case 0x281:
    case 0x283:
        return after(slice, size, CW_LAYER_MPLS);
    default:
        return after(slice, size, CW_LAYER_OTHER);
    }
}

static CwLayer after_pppoe(CwSlice *slice, gboolean *exact)
{
    gsize length = cw_slice_u16(slice, 4);

    if (!cw_slice_skip(slice, 6))
        return CW_LAYER_CUT;
    if (length > 0 && length <= cw_slice_total(slice)) {
        cw_slice_set_total(slice, length);
        *exact = TRUE;
    }
    return CW_LAYER_PPP;
}

/* Nothing says what the last label carries, so its first four bits have to. */
static CwLayer after_mpls(CwSlice *slice)
{
    if (!(cw_slice_u8(slice, 2) & 1))
        return after(slice, 4, CW_LAYER_MPLS);
    switch (cw_slice_u8(slice, 4) >> 4) {
    case 4:
    case 6:
        return after(slice, 4, CW_LAYER_IP);
    case 0:
        return after(slice, cw_slice_u16(slice, 4) == 0 ? 8 : 4, CW_LAYER_ETHERNET);
    default:
        return after(slice, 4, CW_LAYER_ETHERNET);
    }
}

static CwLayer after_gre(CwSlice *slice)
{
    enum { CHECKSUM = 0x8000, KEY = 0x2000, SEQUENCE = 0x1000, ACKNOWLEDGES = 0x0080 };
    guint flags = cw_slice_u16(slice, 0);
    gsize options = (gsize)__builtin_popcount(flags & (CHECKSUM | KEY | SEQUENCE | ACKNOWLEDGES));
    CwLayer next = after_ethertype(slice, 2, 4 + 4 * options);

    /* Type I shares type II's number, but has neither a sequence number nor a header. */
    return next == CW_LAYER_ERSPAN_2 && !(flags & SEQUENCE) ? CW_LAYER_ETHERNET : next;
}

static CwLayer after_erspan_3(CwSlice *slice)
{
    enum { FRAME_TYPE_IP = 2 };
    guint16 flags = cw_slice_u16(slice, 10);

    return after(slice, flags & 1 ? 20 : 12,
                 (flags >> 10 & 0x1f) == FRAME_TYPE_IP ? CW_LAYER_IP : CW_LAYER_ETHERNET);
}

static CwLayer after_layer(CwLayer layer, CwSlice *slice, gboolean *exact)
{
    switch (layer) {
    case CW_LAYER_IPV4:
    case CW_LAYER_IPV6:
        return CW_LAYER_IP;
    case CW_LAYER_ETHERNET:
        return after_ethertype(slice, 12, 14);
    case CW_LAYER_VLAN:
    case CW_LAYER_QINQ:
    case CW_LAYER_QINQ_OLD:
        return after_ethertype(slice, 2, 4);
    case CW_LAYER_LLC:
        return after_llc(slice);
    case CW_LAYER_WIFI:
        return after_wifi(slice);
    case CW_LAYER_PPP:
        return after_ppp(slice);
    case CW_LAYER_PPPOE:
        return after_pppoe(slice, exact);
    case CW_LAYER_MPLS:
    case CW_LAYER_MPLS_MULTICAST:
        return after_mpls(slice);
    case CW_LAYER_GRE:
        return after_gre(slice);
    case CW_LAYER_ERSPAN_2:
        return after(slice, 8, CW_LAYER_ETHERNET);
    case CW_LAYER_BACKBONE:
        return after(slice, 4, CW_LAYER_ETHERNET);
    case CW_LAYER_ERSPAN_3:
        return after_erspan_3(slice);
    default:
        return CW_LAYER_OTHER;
    }
}

CwLayer cw_link_find_ip(CwLayer layer, CwSlice *slice, gboolean *exact)
{
    /* Every step drops bytes or ends the walk. */
    while (layer > CW_LAYER_IP)
        layer = after_layer(layer, slice, exact);
    return layer;
}
