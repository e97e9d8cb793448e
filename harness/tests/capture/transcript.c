#include "transcript.h"

#include "capture/capture.h"

#include <string.h>

static gboolean take_chunk(gpointer data G_GNUC_UNUSED, CwStream *stream, const CwChunk *chunk)
{
    if (!stream->data)
        stream->data = g_string_new(NULL);
    g_string_append_len(stream->data, (const char *)chunk->bytes, (gssize)chunk->length);
    if (chunk->damaged)
        g_string_append_c(stream->data, '!');
    if (chunk->missing)
        g_string_append_printf(stream->data, "[%" G_GUINT64_FORMAT "]", chunk->missing);
    return TRUE;
}

static void close_connection(gpointer data, CwConnection *connection)
{
    for (guint direction = 0; direction < 2; direction++) {
        g_autoptr(GString) text = connection->streams[direction].data;
        if (text)
            g_string_append_printf(data, "%" G_GUINT64_FORMAT "%c %s\n", connection->number,
                                   direction ? '<' : '>', text->str);
    }
}

char *cw_test_transcribe(const GByteArray *capture)
{
    g_autofree char *path = cw_test_as_file(capture);
    g_autoptr(CwLosses) losses = cw_losses_new("c");
    g_autoptr(GError) error = NULL;
    GString *transcript = g_string_new(NULL);
    CwStreamSink sink = { .chunk = take_chunk, .close = close_connection, .data = transcript };

    if (!cw_capture_read(path, &sink, losses, &error))
        g_string_append(transcript, error->message + strlen(path));

    g_auto(GStrv) texts = cw_losses_describe(losses);
    for (char **text = texts; *text; text++)
        g_string_append_len(transcript, *text, strstr(*text, "hint: ") - *text);
    return g_string_free(transcript, FALSE);
}
