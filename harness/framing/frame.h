/* One captured message, and the stream that it came from. */
#pragma once

#include "capture/stream.h"
#include "type/message.h"

/* A stream as a frame's reader knows it. It is counted, so that it can outlive its connection. */
typedef struct {
    CwTransport transport;
    guint64 connection; /* Wireshark's tcp.stream or udp.stream */
    CwEndpoint source, destination;
    const CwTraffic *traffic; /* the suite's that applies; NULL if it has none */
    bool to_client;
    bool from_start;  /* as in CwStream */
    bool foreign;     /* it is not the protocol; nothing more is read from it */
    bool recognised;  /* one of its frames has been taken for a message */
    guint64 frames;   /* cut so far */
    gpointer data;    /* the sink's own */
    guint references; /* private */
} CwOrigin;

typedef struct {
    const guint8 *bytes; /* live until the callback returns */
    gsize length;
    CwMessage *message; /* one that has a decoder; NULL only when there is no codec */
    bool has_id;
    bool damaged;   /* a checksum over some of it failed */
    gint64 id;      /* as the traffic's id field or the adapter gave it */
    guint64 packet; /* Wireshark's number for the frame that completes it */
    CwOrigin *origin;
} CwFrame;

/* All but `frame` may be left out. */
typedef struct {
    /* Returns FALSE to stop reading. Each stream's frames come in their order. */
    gboolean (*frame)(gpointer data, const CwFrame *frame);
    /* A pipe has run dry: the time to report what has been found so far. */
    void (*idle)(gpointer data);
    /* Whether to read a stream at all. What is left out is not counted. */
    gboolean (*wants)(gpointer data, const CwOrigin *origin);
    /* Takes the bytes of a stream that cannot be cut without a codec. Else they are skipped. */
    void (*unframed)(gpointer data, CwOrigin *origin, const CwChunk *chunk);
    gpointer data;
    void (*progress)(const char *text); /* as in CwStreamSink */
    /* Also take frames whose id names no message, with `message` NULL. Else they are skipped. */
    bool takes_unknown;
    /* Also take frames with a faulty length field, put right. Else they are skipped. */
    bool takes_repaired;
} CwFrameSink;

CwOrigin *cw_origin_new(const CwStream *stream);

static inline CwOrigin *cw_origin_ref(CwOrigin *origin)
{
    origin->references++;
    return origin;
}

void cw_origin_unref(CwOrigin *origin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwOrigin, cw_origin_unref)

/* "tcp 10.0.0.2:40000 > 10.0.0.1:7000". The caller frees it. */
char *cw_origin_name(const CwOrigin *origin);
