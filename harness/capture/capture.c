#include "capture/capture.h"

#include "capture/connections.h"
#include "capture/file.h"

typedef struct {
    const CwStreamSink *sink;
    CwConnections *connections;
} Reader;

const char *cw_capture_name(const char *path)
{
    return g_str_equal(path, "-") ? "standard input" : path;
}

static void report_idle(gpointer data)
{
    const Reader *reader = data;

    if (!reader->connections)
        return;
    cw_connections_flush(reader->connections);
    if (reader->sink->idle)
        reader->sink->idle(reader->sink->data);
}

gboolean cw_capture_read(const char *path, const CwStreamSink *sink, CwLosses *losses,
                         CwCaptureCounts *counts, GError **error)
{
    Reader reader = { .sink = sink };
    g_autoptr(CwInput) input = cw_input_open(path, report_idle, &reader, error);
    g_autoptr(CwCaptureFile) file =
        input ? cw_capture_file_open(input, cw_capture_name(path), error) : NULL;
    g_autoptr(GError) damage = NULL;
    CwPacket packet = { 0 };
    CwSegment segment;

    if (!file)
        return FALSE;

    CwDissector *dissector = cw_dissector_new(sink, losses);
    reader.connections = cw_connections_new(sink, losses);
    while (cw_capture_file_next(file, &packet, &damage)) {
        if (cw_dissector_read(dissector, &packet, &segment) &&
            !cw_connections_add(reader.connections, &segment))
            break;
    }
    if (damage)
        cw_losses_add(losses, CW_LOSS_FILE, packet.number + 1, NULL, "%s", damage->message);

    *counts = (CwCaptureCounts){ packet.number, cw_connections_unwanted(reader.connections) };
    cw_dissector_free(dissector);
    cw_connections_free(reader.connections);
    return TRUE;
}
