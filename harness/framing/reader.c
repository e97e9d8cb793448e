#include "framing/reader.h"

#include "capture/capture.h"
#include "framing/cutter.h"

typedef struct {
    const CwFrameSink *sink;
    const GPtrArray *traffic;
    GArray *rulers; /* of CwRuler: for each traffic, one for each transport */
    CwCutting cutting;
} Reader;

static const CwRuler *find_ruler(const Reader *reader, CwTransport transport, guint16 port,
                                 guint16 other_port)
{
    for (guint i = transport; i < reader->rulers->len; i += 2) {
        const CwRuler *ruler = &g_array_index(reader->rulers, CwRuler, i);
        if (cw_traffic_matches(&ruler->traffic, transport, port, other_port))
            return ruler;
    }
    return NULL;
}

static gboolean wants_ports(gpointer data, CwTransport transport, guint16 port, guint16 other_port)
{
    return find_ruler(data, transport, port, other_port) != NULL;
}

/* Where no handshake shows which end is the server, the suite's ports may, or the lower one. */
static void settle_direction(CwOrigin *origin, const CwStream *stream, const CwTraffic *traffic)
{
    const CwStream *streams = stream->connection->streams;
    gboolean shook_hands =
        origin->transport == CW_TRANSPORT_TCP && (streams[0].from_start || streams[1].from_start);
    gboolean from_server =
        cw_traffic_matches(traffic, origin->transport, origin->source.port, origin->source.port);
    gboolean to_server = cw_traffic_matches(traffic, origin->transport, origin->destination.port,
                                            origin->destination.port);

    if (!shook_hands && from_server != to_server)
        origin->to_client = from_server;
    else if (!shook_hands && origin->transport == CW_TRANSPORT_TCP &&
             origin->source.port != origin->destination.port)
        origin->to_client = origin->source.port < origin->destination.port;
}

static CwCutter *start_cutter(Reader *reader, CwStream *stream)
{
    const CwFrameSink *sink = reader->sink;
    CwOrigin *origin = cw_origin_new(stream);
    const CwRuler *ruler =
        find_ruler(reader, origin->transport, origin->source.port, origin->destination.port);

    if (reader->traffic->len > 0)
        origin->traffic =
            reader->traffic->pdata[(ruler - &g_array_index(reader->rulers, CwRuler, 0)) / 2];
    settle_direction(origin, stream, &ruler->traffic);
    origin->foreign = sink->wants && !sink->wants(sink->data, origin);
    if (!origin->foreign && cw_ruler_lacks_codec(ruler) && !sink->unframed) {
        origin->foreign = true;
        reader->cutting.result->counts.skipped++;
        cw_result_add_problem(reader->cutting.result,
                              "%s: nothing says where the messages of a stream end\n"
                              "hint: give the suite a codec, or give its `traffic` a `length`, "
                              "`size` or `delimiter`",
                              reader->cutting.name);
    }
    return cw_cutter_new(&reader->cutting, ruler, stream, origin);
}

static gboolean take_chunk(gpointer data, CwStream *stream, const CwChunk *chunk)
{
    Reader *reader = data;

    if (!stream->data)
        stream->data = start_cutter(reader, stream);

    CwOrigin *origin = cw_cutter_origin(stream->data);
    if (origin->foreign)
        return TRUE;
    if (reader->sink->unframed && cw_ruler_lacks_codec(cw_cutter_ruler(stream->data)))
        reader->sink->unframed(reader->sink->data, origin, chunk);
    else
        cw_cutter_add(stream->data, chunk);
    return !cw_sorter_stopped(reader->cutting.sorter);
}

static void end_stream(gpointer data G_GNUC_UNUSED, CwStream *stream)
{
    if (stream->data)
        cw_cutter_end(stream->data);
}

static void close_connection(gpointer data, CwConnection *connection)
{
    Reader *reader = data;
    CwCutter *either = connection->streams[connection->streams[0].data ? 0 : 1].data;

    if (either)
        cw_sorter_forget(reader->cutting.sorter, cw_cutter_origin(either));
    for (guint direction = 0; direction < 2; direction++)
        g_clear_pointer(&connection->streams[direction].data, cw_cutter_free);
}

static void report_idle(gpointer data)
{
    Reader *reader = data;

    cw_sorter_flush(reader->cutting.sorter);
    if (reader->sink->idle)
        reader->sink->idle(reader->sink->data);
}

static void add_rulers(GArray *rulers, const CwTraffic *traffic, CwOracle *oracle)
{
    const CwRuler pair[] = { cw_ruler_make(traffic, CW_TRANSPORT_TCP, oracle),
                             cw_ruler_make(traffic, CW_TRANSPORT_UDP, oracle) };

    g_array_append_vals(rulers, pair, G_N_ELEMENTS(pair));
}

static void report_losses(const CwLosses *losses, CwResult *result)
{
    g_auto(GStrv) texts = cw_losses_describe(losses);

    for (char **text = texts; *text; text++)
        cw_result_add_problem(result, "%s", *text);
}

gboolean cw_frames_read(const char *path, const GPtrArray *traffic, CwCluster *cluster,
                        const CwFrameSink *sink, CwResult *result)
{
    const char *name = cw_capture_name(path);
    g_autoptr(CwTraffic) everything = cw_traffic_new();
    g_autoptr(CwOracle) oracle = cw_oracle_new(cluster);
    g_autoptr(CwLosses) losses = cw_losses_new(name);
    g_autoptr(GArray) rulers = g_array_new(FALSE, FALSE, sizeof(CwRuler));
    g_autoptr(GError) error = NULL;
    Reader reader = { .sink = sink,
                      .traffic = traffic,
                      .rulers = rulers,
                      .cutting = { .name = name,
                                   .sorter = cw_sorter_new(name, oracle, sink, result),
                                   .losses = losses,
                                   .result = result,
                                   .takes_repaired = sink->takes_repaired } };
    CwStreamSink streams = { .wants = wants_ports,
                             .unwanted = &result->counts.ignored,
                             .chunk = take_chunk,
                             .end = end_stream,
                             .close = close_connection,
                             .idle = report_idle,
                             .data = &reader,
                             .progress = sink->progress };

    for (guint i = 0; i < traffic->len; i++)
        add_rulers(rulers, g_ptr_array_index(traffic, i), oracle);
    if (traffic->len == 0)
        add_rulers(rulers, everything, oracle);

    if (!cw_capture_read(path, &streams, losses, &error))
        cw_result_add_problem(result, "%s", error->message);
    cw_sorter_free(reader.cutting.sorter);
    g_clear_pointer(&reader.cutting.spare, cw_backlog_free);

    report_losses(losses, result);
    if (cw_oracle_failure(oracle))
        cw_result_add_problem(result, "%s: %s", name, cw_oracle_failure(oracle));
    return error == NULL;
}
