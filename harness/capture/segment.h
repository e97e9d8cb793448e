/* Finds the innermost TCP segment or UDP datagram of each packet. */
#pragma once

#include "capture/checksum.h"
#include "capture/losses.h"
#include "capture/packet.h"

enum { CW_TCP_FIN = 0x01, CW_TCP_SYN = 0x02, CW_TCP_RST = 0x04, CW_TCP_ACK = 0x10 };

typedef struct {
    CwTransport transport;
    CwEndpoint source, destination;
    guint32 sequence, acknowledged; /* these three are TCP's */
    guint8 flags;
    CwChecksum checksum;
    CwSlice payload;
    guint64 packet;
} CwSegment;

typedef struct CwDissector CwDissector;

/* Both must outlive it. The sink is asked only which traffic it wants. */
CwDissector *cw_dissector_new(const CwStreamSink *sink, CwLosses *losses);
/* Reports the datagrams that still lack fragments. */
void cw_dissector_free(CwDissector *dissector);

/* Returns FALSE if the packet holds no segment, or does not complete one. */
gboolean cw_dissector_read(CwDissector *dissector, const CwPacket *packet, CwSegment *segment);
