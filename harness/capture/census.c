#include "capture/census.h"

typedef struct {
    CwStreamSummary summary;
    GChecksum *checksum; /* or NULL */
    gboolean closed;
} Entry;

typedef struct {
    const CwCensusRequest *request;
    GQueue entries;
} Census;

static Entry *add_entry(Census *census, const CwStream *stream, guint64 packet)
{
    Entry *entry = g_new0(Entry, 1);

    entry->summary.transport = stream->connection->transport;
    entry->summary.connection = stream->connection->number;
    entry->summary.source = *cw_stream_source(stream);
    entry->summary.destination = *cw_stream_destination(stream);
    entry->summary.first_packet = packet;
    if (census->request->sha256)
        entry->checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_queue_push_tail(&census->entries, entry);
    return entry;
}

static gboolean take_chunk(gpointer data, CwStream *stream, const CwChunk *chunk)
{
    if (!stream->data)
        stream->data = add_entry(data, stream, chunk->packet);

    Entry *entry = stream->data;
    entry->summary.last_packet = MAX(entry->summary.last_packet, chunk->packet);
    if (entry->checksum)
        g_checksum_update(entry->checksum, chunk->bytes, (gssize)chunk->length);
    return TRUE;
}

static void close_entry(const CwStream *stream)
{
    Entry *entry = stream->data;

    if (!entry)
        return;
    entry->summary.bytes = stream->bytes;
    entry->summary.from_start = stream->from_start;
    entry->summary.incomplete = stream->incomplete;
    if (entry->checksum)
        g_strlcpy(entry->summary.sha256, g_checksum_get_string(entry->checksum),
                  CW_SHA256_TEXT_SIZE);
    g_clear_pointer(&entry->checksum, g_checksum_free);
    entry->closed = TRUE;
}

/* Not at a stream's end, since a retransmission that differs may still follow that. */
static void close_connection(gpointer data, CwConnection *connection)
{
    Census *census = data;

    close_entry(&connection->streams[0]);
    close_entry(&connection->streams[1]);
    for (Entry *entry; (entry = g_queue_peek_head(&census->entries)) && entry->closed;) {
        census->request->function(census->request->data, &entry->summary);
        g_free(g_queue_pop_head(&census->entries));
    }
}

gboolean cw_census_take(const char *path, const CwCensusRequest *request, CwLosses *losses,
                        GError **error)
{
    Census census = { .request = request };
    CwStreamSink sink = { .chunk = take_chunk,
                          .close = close_connection,
                          .data = &census,
                          .progress = request->progress,
                          .trusting = true };

    return cw_capture_read(path, &sink, losses, error);
}
