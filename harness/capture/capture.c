#include "capture/capture.h"

#include "capture/connections.h"
#include "capture/file.h"

enum { PROGRESS_PACKETS = 1 << 18 };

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

static void report_progress(const CwStreamSink *sink, const char *path, const CwInput *input,
                            guint64 packets)
{
    g_autoptr(GString) text = g_string_new(cw_capture_name(path));

    g_string_append_printf(text, ": %" G_GUINT64_FORMAT " frames", packets);
    if (cw_input_progress(input) >= 0)
        g_string_append_printf(text, ", %.0f%%", 100 * cw_input_progress(input));
    sink->progress(text->str);
}

gboolean cw_capture_read(const char *path, const CwStreamSink *sink, CwLosses *losses,
                         GError **error)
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
        if (sink->progress && packet.number % PROGRESS_PACKETS == 0)
            report_progress(sink, path, input, packet.number);
        if (cw_dissector_read(dissector, &packet, &segment) &&
            !cw_connections_add(reader.connections, &segment))
            break;
    }
    if (damage)
        cw_losses_add(losses, CW_LOSS_FILE, packet.number + 1, NULL, "%s", damage->message);

    cw_dissector_free(dissector);
    cw_connections_free(reader.connections);
    return TRUE;
}
