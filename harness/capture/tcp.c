#include "capture/tcp.h"

enum {
    MAX_HELD_BYTES = 32 * 1024 * 1024,
    HELD_OVERHEAD = 128, /* of each held segment, so that tiny ones count too */
    /* A stream with no SYN starts at the lowest of its first so many segments. */
    ANCHOR_SEGMENTS = 32,
    /* Packets to wait for bytes that were acknowledged: merged captures are not quite in order. */
    PATIENCE = 20000,
    /* A sequence number that is further than this from all others is not of the same stream. */
    MAX_JUMP = 64 * 1024 * 1024,
};

typedef struct {
    guint64 position;
    CwChunk chunk;
    guint8 bytes[];
} Early;

struct CwHeld {
    GTree *segments; /* of Early, by position */
    GList link;      /* in CwReassembly.waiting */
};

static guint64 position_of(const CwFlow *flow, guint32 sequence)
{
    if (!flow->next)
        return G_GUINT64_CONSTANT(1) << 40 | sequence;
    return flow->next + (guint64)(gint64)(gint32)(sequence - (guint32)flow->next);
}

static void send_chunk(CwReassembly *reassembly, CwStream *stream, const CwChunk *chunk)
{
    stream->bytes += chunk->length;
    if (!reassembly->stopped)
        reassembly->stopped = !reassembly->sink.chunk(reassembly->sink.data, stream, chunk);
}

void cw_reassembly_deliver(CwReassembly *reassembly, CwStream *stream, const CwChunk *chunk)
{
    if (chunk->missing > 0)
        cw_losses_add(reassembly->losses, CW_LOSS_CUT, chunk->packet, stream,
                      "the last %" G_GUINT64_FORMAT " bytes of the packet were not captured",
                      chunk->missing);
    send_chunk(reassembly, stream, chunk);
}

static void skip_to(CwReassembly *reassembly, CwFlow *flow, guint64 position, guint64 packet)
{
    CwChunk gap = { .missing = position - flow->next, .packet = packet };

    cw_losses_add(reassembly->losses, CW_LOSS_GAP, packet, flow->stream,
                  "%" G_GUINT64_FORMAT " bytes at offset %" G_GUINT64_FORMAT
                  " are not in the capture",
                  gap.missing, flow->next - flow->start);
    flow->next = position;
    send_chunk(reassembly, flow->stream, &gap);
}

/* Delivers what is new in a chunk that starts at or before the next byte. */
static void advance(CwReassembly *reassembly, CwFlow *flow, guint64 position, CwChunk chunk)
{
    guint64 end = position + chunk.length + chunk.missing;

    if (position < flow->next) {
        gsize old = MIN(flow->next - position, chunk.length);
        /* A keep-alive repeats the last byte, with any value. */
        gboolean keep_alive = chunk.length == 1 && end == flow->next;
        if (!keep_alive &&
            cw_history_contradicts(reassembly->history, flow->history, position, chunk.bytes, old))
            cw_losses_add(reassembly->losses, CW_LOSS_CONFLICT, chunk.packet, flow->stream,
                          "a retransmission differs from the bytes first sent");
        if (end <= flow->next)
            return;
        chunk.bytes += old;
        chunk.length -= old;
        chunk.missing = end - flow->next - chunk.length;
    }
    if (flow->ended)
        return;
    cw_history_add(reassembly->history, &flow->history, flow->next, chunk.bytes, chunk.length);
    flow->next = end;
    cw_reassembly_deliver(reassembly, flow->stream, &chunk);
}

static int compare_early(gconstpointer a, gconstpointer b)
{
    const Early *first = a;
    const Early *second = b;

    if (first->position != second->position)
        return first->position < second->position ? -1 : 1;
    return (first->chunk.packet > second->chunk.packet) -
           (first->chunk.packet < second->chunk.packet);
}

static void hold(CwReassembly *reassembly, CwFlow *flow, guint64 position, const CwChunk *chunk)
{
    Early *early = g_malloc(sizeof *early + chunk->length);

    early->position = position;
    early->chunk = *chunk;
    early->chunk.bytes = memcpy(early->bytes, chunk->bytes, chunk->length);
    if (!flow->held) {
        flow->held = g_new0(CwHeld, 1);
        flow->held->segments = g_tree_new(compare_early);
        flow->held->link.data = flow;
        g_queue_push_tail_link(&reassembly->waiting, &flow->held->link);
    }
    g_tree_insert(flow->held->segments, early, early);
    reassembly->held_bytes += HELD_OVERHEAD + chunk->length;
}

static Early *first_held(const CwFlow *flow)
{
    return flow->held ? g_tree_node_key(g_tree_node_first(flow->held->segments)) : NULL;
}

/* Delivers the held segments that have become contiguous. */
static void drain(CwReassembly *reassembly, CwFlow *flow)
{
    for (Early *early; (early = first_held(flow)) && early->position <= flow->next;) {
        g_tree_remove(flow->held->segments, early);
        if (g_tree_nnodes(flow->held->segments) == 0) {
            g_queue_unlink(&reassembly->waiting, &flow->held->link);
            g_tree_unref(flow->held->segments);
            g_clear_pointer(&flow->held, g_free);
        }
        reassembly->held_bytes -= HELD_OVERHEAD + early->chunk.length;
        advance(reassembly, flow, early->position, early->chunk);
        g_free(early);
    }
}

/* Settles where a stream with no SYN starts. Until now, `next` was its first bare segment's. */
static void anchor(CwReassembly *reassembly, CwFlow *flow)
{
    const Early *first = first_held(flow);

    if (flow->anchored || !first)
        return;
    /* A bare segment that is one behind is a keep-alive. */
    if (first->position <= flow->next + 1)
        flow->next = first->position;
    flow->start = flow->next;
    flow->anchored = true;
    drain(reassembly, flow);
}

/* Stops waiting for the bytes before the first held segment. */
static void give_up(CwReassembly *reassembly, CwFlow *flow)
{
    if (!flow->anchored) {
        anchor(reassembly, flow);
        return;
    }
    const Early *first = first_held(flow);
    skip_to(reassembly, flow, first->position, first->chunk.packet);
    drain(reassembly, flow);
}

static void limit_waiting(CwReassembly *reassembly, CwFlow *flow, guint64 packet)
{
    if (!flow->anchored && g_tree_nnodes(flow->held->segments) >= ANCHOR_SEGMENTS)
        anchor(reassembly, flow);
    for (const Early *first; (first = first_held(flow)) && flow->acknowledged >= first->position &&
                             packet - first->chunk.packet > PATIENCE;)
        give_up(reassembly, flow);
    while (reassembly->held_bytes > MAX_HELD_BYTES)
        give_up(reassembly, g_queue_peek_head(&reassembly->waiting));
}

static void take_data(CwReassembly *reassembly, CwFlow *flow, guint64 position,
                      const CwChunk *chunk)
{
    if (flow->anchored && position <= flow->next) {
        advance(reassembly, flow, position, *chunk);
        drain(reassembly, flow);
        return;
    }
    /* With nothing to compare it with, a keep-alive shows by being acknowledged already. */
    gboolean keep_alive = !flow->anchored && !flow->held && chunk->length == 1 &&
                          (position + 1 == flow->acknowledged || position + 1 == flow->next);
    if (!flow->ended && !keep_alive) {
        hold(reassembly, flow, position, chunk);
        limit_waiting(reassembly, flow, chunk->packet);
    }
}

static void take_syn(CwReassembly *reassembly, CwFlow *flow, guint64 start)
{
    if (flow->anchored && flow->next > flow->start) {
        flow->stream->from_start = true;
        return;
    }
    flow->start = flow->next = start;
    if (!flow->held) {
        flow->sent = start;
        flow->acknowledged = 0;
    }
    flow->anchored = flow->stream->from_start = true;
    drain(reassembly, flow);
}

static void take_acknowledgement(CwFlow *flow, guint32 sequence)
{
    guint64 position = position_of(flow, sequence);

    if (!flow->next || (sequence != 0 && position > flow->acknowledged &&
                        position < MAX(flow->sent, flow->next) + MAX_JUMP))
        flow->acknowledged = position;
}

static void finish(CwReassembly *reassembly, CwFlow *flow)
{
    flow->ended = true;
    if (reassembly->sink.end)
        reassembly->sink.end(reassembly->sink.data, flow->stream);
}

gboolean cw_flow_accepts(const CwFlow *flow, const CwSegment *segment, gboolean closed)
{
    guint64 position = position_of(flow, segment->sequence);
    guint64 start = flow->anchored ? flow->start : flow->next;

    if (segment->flags & CW_TCP_SYN) {
        gboolean answer = segment->flags & CW_TCP_ACK;
        if (closed)
            return answer && position + 1 == start;
        if (!flow->next || position + 1 == start)
            return TRUE;
        if (!flow->anchored)
            return position < start && start - position < MAX_JUMP;
        /* A server that keeps no state answers a repeated SYN with another number. */
        return answer && flow->sent == start;
    }
    if (!flow->next || cw_slice_total(&segment->payload) == 0 || segment->flags & CW_TCP_RST)
        return TRUE;
    if (closed && flow->fin && flow->stream->from_start)
        return position + 1 >= start && position <= flow->fin + 1;
    return position + MAX_JUMP > start && (!closed || position < flow->sent + MAX_JUMP);
}

void cw_flow_add(CwReassembly *reassembly, CwFlow *flow, CwFlow *reverse, const CwSegment *segment,
                 gboolean damaged)
{
    gboolean syn = segment->flags & CW_TCP_SYN;
    guint64 position = position_of(flow, segment->sequence) + (syn ? 1 : 0);
    gsize total = cw_slice_total(&segment->payload);

    /* A reset's numbers need not be the stream's, and its payload is a comment. */
    if (segment->flags & CW_TCP_RST)
        return;
    if (segment->flags & CW_TCP_ACK)
        take_acknowledgement(reverse, segment->acknowledged);
    if (syn)
        take_syn(reassembly, flow, position);
    if (!flow->next) {
        flow->next = position;
        if (flow->acknowledged > position + MAX_JUMP)
            flow->acknowledged = 0;
    }
    if (total == 0 &&
        (position + MAX_JUMP < flow->next || position > MAX(flow->sent, flow->next) + MAX_JUMP))
        return;

    flow->last_packet = segment->packet;
    flow->sent = MAX(flow->sent, position + total);
    if (segment->flags & CW_TCP_FIN && position + total >= flow->next)
        flow->fin = position + total;
    if (total > 0) {
        CwChunk chunk = { segment->payload.bytes, segment->payload.length, segment->payload.missing,
                          segment->packet, damaged };
        anchor(reassembly, reverse); /* a request is delivered before its reply */
        take_data(reassembly, flow, position, &chunk);
    }
    if (flow->fin && flow->anchored && flow->next >= flow->fin && !flow->held && !flow->ended)
        finish(reassembly, flow);
}

void cw_flow_end(CwReassembly *reassembly, CwFlow *flow)
{
    if (flow->ended)
        return;
    while (flow->held)
        give_up(reassembly, flow);
    if (!flow->anchored)
        flow->start = flow->next;

    /* A FIN takes a sequence number too, so one more than was seen may be no byte at all. */
    guint64 end = flow->fin ? flow->fin : MAX(flow->sent, flow->acknowledged);
    guint64 slack = (flow->fin ? 0U : 1U) + (flow->anchored ? 0U : 1U);
    if (flow->next && end > flow->next + slack)
        skip_to(reassembly, flow, end, flow->last_packet);
    finish(reassembly, flow);
}

void cw_reassembly_anchor_all(CwReassembly *reassembly)
{
    for (GList *link = reassembly->waiting.head, *next; link; link = next) {
        next = link->next;
        anchor(reassembly, link->data);
    }
}
