#include "capture/connections.h"

#include "capture/tcp.h"

enum {
    MAX_OPEN = 500000,
    /* Closed connections are remembered for a while, or late copies would open new ones. */
    MAX_CLOSED = 8192,
    MAX_CHECKSUM_CREDIT = 8,
};

/* The ends are in an order that both directions share. */
typedef struct {
    CwEndpoint ends[2];
    guint64 transport;
} Key;

typedef struct {
    Key key;
    CwConnection connection;
    CwFlow flows[2];
    GList link; /* in `open` or `closed` */
    /* The sequence numbers of the previous connection between the same ports. */
    guint32 old_start[2], old_length[2];
    gint8 checksum_credit[2]; /* good checksums less bad ones */
    bool wanted, closed, counted[2];
} Entry;

struct CwConnections {
    CwReassembly reassembly;
    GHashTable *entries;
    GQueue open, closed; /* the longest silent first */
    guint64 numbers[2];  /* by CwTransport */
    gint8 checksum_credit;
};

static guint hash_key(gconstpointer key)
{
    guint64 words[sizeof(Key) / sizeof(guint64)];
    guint64 hash = 0;

    memcpy(words, key, sizeof words);
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        hash = (hash ^ hash >> 32 ^ words[i]) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    return (guint)(hash >> 32);
}

static gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Key)) == 0;
}

static Key key_of(const CwSegment *segment)
{
    const CwEndpoint *source = &segment->source;
    const CwEndpoint *destination = &segment->destination;
    gboolean ordered = source->port != destination->port
                           ? source->port < destination->port
                           : memcmp(source, destination, sizeof *source) < 0;

    return ordered ? (Key){ { *source, *destination }, segment->transport }
                   : (Key){ { *destination, *source }, segment->transport };
}

static guint direction_of(const Entry *entry, const CwSegment *segment)
{
    return memcmp(&entry->connection.ends[0], &segment->source, sizeof segment->source) != 0;
}

static void remove_entry(CwConnections *connections, Entry *entry)
{
    const CwStreamSink *sink = &connections->reassembly.sink;

    if (entry->wanted) {
        cw_flow_end(&connections->reassembly, &entry->flows[0]);
        cw_flow_end(&connections->reassembly, &entry->flows[1]);
        if (sink->close)
            sink->close(sink->data, &entry->connection);
    }
    g_hash_table_remove(connections->entries, entry);
    g_queue_unlink(entry->closed ? &connections->closed : &connections->open, &entry->link);
    g_free(entry);
}

static void make_room(CwConnections *connections)
{
    if (connections->closed.length > MAX_CLOSED)
        remove_entry(connections, g_queue_peek_head(&connections->closed));
    if (connections->open.length < MAX_OPEN)
        return;

    Entry *oldest = g_queue_peek_head(&connections->open);
    CwStream *streams = oldest->connection.streams;
    if (oldest->connection.transport == CW_TRANSPORT_TCP && streams[0].bytes + streams[1].bytes > 0)
        cw_losses_add(connections->reassembly.losses, CW_LOSS_LIMIT, 0, &streams[0],
                      "more than %d connections are open at once, so this one was dropped",
                      MAX_OPEN);
    remove_entry(connections, oldest);
}

static Entry *add_entry(CwConnections *connections, const Key *key, const CwSegment *segment)
{
    const CwStreamSink *sink = &connections->reassembly.sink;
    gboolean answer = (segment->flags & (CW_TCP_SYN | CW_TCP_ACK)) == (CW_TCP_SYN | CW_TCP_ACK);
    Entry *entry = g_new0(Entry, 1);
    CwConnection *connection = &entry->connection;

    make_room(connections);
    entry->key = *key;
    entry->link.data = entry;
    entry->wanted = !sink->wants || sink->wants(sink->data, segment->transport,
                                                segment->source.port, segment->destination.port);
    connection->transport = segment->transport;
    connection->number = connections->numbers[segment->transport]++;
    connection->ends[answer] = segment->source;
    connection->ends[!answer] = segment->destination;
    for (guint8 direction = 0; direction < 2; direction++) {
        connection->streams[direction] =
            (CwStream){ .connection = connection,
                        .direction = direction,
                        .from_start = segment->transport == CW_TRANSPORT_UDP };
        entry->flows[direction].stream = &connection->streams[direction];
    }
    g_hash_table_add(connections->entries, entry);
    g_queue_push_tail_link(&connections->open, &entry->link);
    return entry;
}

/* The same ports have been taken up again. */
static Entry *replace_entry(CwConnections *connections, Entry *old, const CwSegment *segment)
{
    Entry before = *old;

    remove_entry(connections, old);
    Entry *entry = add_entry(connections, &before.key, segment);
    guint turned = direction_of(entry, segment) != direction_of(&before, segment);
    for (guint direction = 0; direction < 2; direction++) {
        const CwFlow *flow = &before.flows[direction ^ turned];
        entry->old_start[direction] = (guint32)flow->start;
        entry->old_length[direction] = flow->anchored ? (guint32)(flow->sent - flow->start + 2) : 0;
    }
    return entry;
}

/* Whether a segment is a late one of the previous connection between the same ports. */
static gboolean is_straggler(const Entry *entry, guint direction, const CwSegment *segment)
{
    enum { WINDOW = 1 << 20 };
    const CwFlow *flow = &entry->flows[direction];
    guint32 into_this = segment->sequence - (guint32)flow->start;

    return segment->sequence - entry->old_start[direction] < entry->old_length[direction] &&
           flow->stream->from_start && !(segment->flags & CW_TCP_SYN) &&
           into_this > flow->sent - flow->start + WINDOW;
}

static void add_credit(gint8 *credit, CwChecksum checksum)
{
    int change = checksum == CW_CHECKSUM_GOOD ? 1 : -1;

    *credit = (gint8)CLAMP(*credit + change, -MAX_CHECKSUM_CREDIT, MAX_CHECKSUM_CREDIT);
}

/* Where most checksums fail, the capture was taken before they were filled in, or was edited. */
static gboolean is_damaged(CwConnections *connections, Entry *entry, guint direction,
                           CwChecksum checksum)
{
    gint8 *credit = &entry->checksum_credit[direction];
    gboolean trusted = *credit > 0 || (*credit == 0 && connections->checksum_credit >= 0);

    if (checksum == CW_CHECKSUM_UNKNOWN)
        return FALSE;
    add_credit(credit, checksum);
    add_credit(&connections->checksum_credit, checksum);
    return checksum == CW_CHECKSUM_BAD && trusted;
}

/* Of traffic that is not wanted, only as much is followed as numbers connections rightly. */
static void pass_over(CwConnections *connections, Entry *entry, guint direction,
                      const CwSegment *segment)
{
    if (cw_slice_total(&segment->payload) > 0 && !entry->counted[direction]) {
        entry->counted[direction] = true;
        if (connections->reassembly.sink.unwanted)
            ++*connections->reassembly.sink.unwanted;
    }
    if (segment->flags & CW_TCP_FIN)
        entry->flows[direction].fin = 1;
}

static void take_segment(CwConnections *connections, Entry *entry, guint direction,
                         const CwSegment *segment)
{
    CwStream *stream = &entry->connection.streams[direction];
    const CwSlice *payload = &segment->payload;
    gboolean damaged = is_damaged(connections, entry, direction, segment->checksum);

    entry->connection.reset |= segment->flags & CW_TCP_RST;
    if (segment->transport == CW_TRANSPORT_TCP) {
        cw_flow_add(&connections->reassembly, &entry->flows[direction], &entry->flows[!direction],
                    segment, damaged);
    } else if (cw_slice_total(payload) > 0) {
        CwChunk chunk = { payload->bytes, payload->length, payload->missing, segment->packet,
                          damaged };
        cw_reassembly_deliver(&connections->reassembly, stream, &chunk);
    }
}

static void requeue(CwConnections *connections, Entry *entry, const CwSegment *segment)
{
    g_queue_unlink(entry->closed ? &connections->closed : &connections->open, &entry->link);
    entry->closed |= segment->flags & CW_TCP_RST || (entry->flows[0].fin && entry->flows[1].fin);
    g_queue_push_tail_link(entry->closed ? &connections->closed : &connections->open, &entry->link);
}

gboolean cw_connections_add(CwConnections *connections, const CwSegment *segment)
{
    Key key = key_of(segment);
    Entry *entry = g_hash_table_lookup(connections->entries, &key);

    if (!entry) {
        entry = add_entry(connections, &key, segment);
    } else if (segment->transport == CW_TRANSPORT_TCP) {
        guint direction = direction_of(entry, segment);
        if (is_straggler(entry, direction, segment))
            return TRUE;
        if (!cw_flow_accepts(&entry->flows[direction], segment, entry->closed))
            entry = replace_entry(connections, entry, segment);
    }
    (entry->wanted ? take_segment : pass_over)(connections, entry, direction_of(entry, segment),
                                               segment);
    requeue(connections, entry, segment);
    return !connections->reassembly.stopped;
}

CwConnections *cw_connections_new(const CwStreamSink *sink, CwLosses *losses)
{
    CwConnections *connections = g_new0(CwConnections, 1);

    connections->reassembly.sink = *sink;
    connections->reassembly.losses = losses;
    connections->reassembly.history = cw_history_new();
    connections->entries = g_hash_table_new(hash_key, keys_equal);
    return connections;
}

void cw_connections_free(CwConnections *connections)
{
    cw_connections_flush(connections);
    for (Entry *entry; (entry = g_queue_peek_head(&connections->closed)) ||
                       (entry = g_queue_peek_head(&connections->open));)
        remove_entry(connections, entry);
    g_hash_table_unref(connections->entries);
    cw_history_free(connections->reassembly.history);
    g_free(connections);
}

void cw_connections_flush(CwConnections *connections)
{
    cw_reassembly_anchor_all(&connections->reassembly);
}
