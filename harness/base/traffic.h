/* Which traffic belongs to a protocol, and how it is cut into messages: one `traffic` mapping. */
#pragma once

#include <glib.h>

typedef enum { CW_TRANSPORT_TCP, CW_TRANSPORT_UDP } CwTransport;

typedef struct {
    guint16 first, last;
} CwPortRange;

/* An unsigned number at a fixed place in a frame. */
typedef struct {
    guint32 offset;
    guint32 size; /* 1 to 8 bytes; 0 if there is no such field */
    gboolean little_endian;
    guint64 mask; /* the bits that count; 0 means all */
} CwWireField;

typedef enum {
    CW_FRAMING_DEFAULT,   /* the adapter's function if any; else datagrams, or the decoder on TCP */
    CW_FRAMING_LENGTH,    /* `length` */
    CW_FRAMING_FIXED,     /* `size` */
    CW_FRAMING_DELIMITER, /* `delimiter`, which ends a frame and is part of it */
    CW_FRAMING_DATAGRAM,  /* `frame: datagram` */
    CW_FRAMING_DECODER,   /* `frame: decoder`: a frame ends where its decoder stops */
    CW_FRAMING_ADAPTER,   /* `frame: adapter` */
} CwFraming;

typedef struct {
    GArray *ports[2]; /* of CwPortRange, by CwTransport. With both empty, all traffic matches */
    CwFraming framing;

    /* A frame is `length` times `length_unit`, plus `length_add`, bytes long. */
    CwWireField length;
    guint32 length_unit;
    gint64 length_add;
    /* If not 0, the bit of the length field that marks a record's last fragment, as in ONC RPC. */
    guint64 length_last;

    guint32 fixed_size;
    GBytes *delimiter;

    CwWireField id;      /* without one, the adapter's function if any, or else the decoders tell */
    GArray *ignored_ids; /* of guint64: messages that are out of scope */
} CwTraffic;

/* Traffic with no ports, the default framing and a `length_unit` of 1. */
CwTraffic *cw_traffic_new(void);
void cw_traffic_free(CwTraffic *traffic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTraffic, cw_traffic_free)

/* Whether either end's port is one of the traffic's. */
gboolean cw_traffic_matches(const CwTraffic *traffic, CwTransport transport, guint16 port,
                            guint16 other_port);
gboolean cw_traffic_ignores(const CwTraffic *traffic, guint64 id);

const char *cw_transport_name(CwTransport transport);
