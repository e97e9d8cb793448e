/* Turns the segments of one direction of a TCP connection into a stream. */
#pragma once

#include "capture/history.h"
#include "capture/segment.h"

/* What all flows of a capture share. */
typedef struct {
    CwStreamSink sink;
    CwLosses *losses;
    CwHistory *history;
    GQueue waiting;   /* of CwFlow: those that hold segments, the longest waiting first */
    gsize held_bytes; /* in all of them */
    gboolean stopped; /* the sink has asked to stop */
} CwReassembly;

typedef struct CwHeld CwHeld;

/* Zero it and set `stream`. A position is a sequence number that does not wrap; 0 is none. */
typedef struct {
    CwStream *stream;
    guint64 start; /* of the stream's first byte */
    guint64 next;  /* to be delivered */
    guint64 sent;  /* the furthest that the sender has shown to have reached */
    guint64 acknowledged;
    guint64 fin;
    guint64 last_packet;
    CwHistoryMark history;
    CwHeld *held;  /* segments that came early; or NULL */
    bool anchored; /* `start` is settled; until then an earlier segment may still come */
    bool ended;
} CwFlow;

/* Whether a segment can belong to the flow, rather than to another use of the same ports. */
gboolean cw_flow_accepts(const CwFlow *flow, const CwSegment *segment, gboolean closed);

/* Takes a segment that `flow` sent, and delivers all that it makes contiguous. */
void cw_flow_add(CwReassembly *reassembly, CwFlow *flow, CwFlow *reverse, const CwSegment *segment,
                 gboolean damaged);

/* Delivers all that is held, reports what is missing, and ends the stream if it has not ended. */
void cw_flow_end(CwReassembly *reassembly, CwFlow *flow);

/* Hands a chunk to the sink, and reports the bytes that the snap length cut from it. */
void cw_reassembly_deliver(CwReassembly *reassembly, CwStream *stream, const CwChunk *chunk);

/* Stops waiting for what may precede the streams that began before the capture. */
void cw_reassembly_anchor_all(CwReassembly *reassembly);
