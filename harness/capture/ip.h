/* IPv4 and IPv6 headers. */
#pragma once

#include "capture/slice.h"
#include "capture/stream.h"

typedef struct {
    CwEndpoint source, destination; /* with no ports yet */
    guint8 protocol;
    CwSlice payload;
    bool unverifiable; /* a routing header or an offloaded length makes the checksum meaningless */

    bool is_fragment, more_fragments;
    guint32 fragment_id;
    gsize fragment_offset;
} CwIpPacket;

/*
 * Reads the headers up to the transport's, or up to a fragment's data. `exact` says that the
 * slice's length outranks IP's own. Returns FALSE if they are malformed or not all there.
 */
gboolean cw_ip_read(const CwSlice *slice, gboolean exact, CwIpPacket *packet);

/* Goes on through the extension headers at the start of a reassembled payload. */
gboolean cw_ip_skip_extensions(CwIpPacket *packet);
