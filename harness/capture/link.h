/* The headers below IP: those of links, and those that tunnels put around an inner packet. */
#pragma once

#include "capture/slice.h"

/* What a slice starts with: an EtherType, or one of the small numbers that no EtherType uses. */
typedef enum {
    CW_LAYER_OTHER,   /* nothing that could hold TCP or UDP */
    CW_LAYER_CUT,     /* a header is not there in full */
    CW_LAYER_UNKNOWN, /* a link type that is not understood */
    CW_LAYER_IP,      /* of either version */
    CW_LAYER_LLC,
    CW_LAYER_WIFI,
    CW_LAYER_GRE,
    CW_LAYER_IPV4 = 0x0800,
    CW_LAYER_ERSPAN_3 = 0x22eb,
    CW_LAYER_ETHERNET = 0x6558,
    CW_LAYER_VLAN = 0x8100,
    CW_LAYER_IPV6 = 0x86dd,
    CW_LAYER_PPP = 0x880b,
    CW_LAYER_MPLS = 0x8847,
    CW_LAYER_MPLS_MULTICAST = 0x8848,
    CW_LAYER_PPPOE = 0x8864,
    CW_LAYER_QINQ = 0x88a8,
    CW_LAYER_ERSPAN_2 = 0x88be,
    CW_LAYER_BACKBONE = 0x88e7,
    CW_LAYER_QINQ_OLD = 0x9100,
    CW_LAYER_LAST = 0xffff,
} CwLayer;

/* Drops the header that a capture's link type puts first, and says what follows it. */
CwLayer cw_link_open(guint link_type, CwSlice *slice);

/* The same for the tunnel at a UDP port. CW_LAYER_UNKNOWN, with the slice unchanged, if none is. */
CwLayer cw_link_open_tunnel(guint16 port, CwSlice *slice);

/*
 * Drops headers until the slice starts with IP, and returns CW_LAYER_IP; or else returns
 * CW_LAYER_OTHER, CW_LAYER_CUT or CW_LAYER_UNKNOWN. Sets *exact if a header stated the length.
 */
CwLayer cw_link_find_ip(CwLayer layer, CwSlice *slice, gboolean *exact);
