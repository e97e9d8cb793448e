#include "cli/command.h"

#include "capture/census.h"
#include "cli/console.h"
#include "cli/listing.h"

#define ROW(number) "%-3s %6" number "  %-21s  %-21s %12" number " %8" number " %8" number

static gboolean wants_sha256;

static const GOptionEntry entries[] = {
    { "sha256", 0, 0, G_OPTION_ARG_NONE, &wants_sha256, "Give the SHA-256 of each stream's bytes",
      NULL },
    G_OPTION_ENTRY_NULL,
};

static void write_json(GString *out, const CwStreamSummary *stream, const char *source,
                       const char *destination)
{
    g_string_append_printf(
        out,
        "{\"transport\": \"%s\", \"src\": \"%s\", \"dst\": \"%s\", \"bytes\": %" G_GUINT64_FORMAT
        ", \"stream\": %" G_GUINT64_FORMAT ", \"first_frame\": %" G_GUINT64_FORMAT
        ", \"last_frame\": %" G_GUINT64_FORMAT ", \"from_start\": %s, \"complete\": %s",
        cw_transport_name(stream->transport), source, destination, stream->bytes,
        stream->connection, stream->first_packet, stream->last_packet,
        stream->from_start ? "true" : "false", stream->incomplete ? "false" : "true");
    if (*stream->sha256)
        g_string_append_printf(out, ", \"sha256\": \"%s\"", stream->sha256);
    g_string_append_c(out, '}');
}

static void write_row(GString *out, const CwStreamSummary *stream, const char *source,
                      const char *destination)
{
    g_string_append_printf(
        out, ROW(G_GUINT64_FORMAT) "%s%s%s%s\n", cw_transport_name(stream->transport),
        stream->connection, source, destination, stream->bytes, stream->first_packet,
        stream->last_packet, *stream->sha256 ? "  " : "", stream->sha256,
        stream->from_start ? "" : "  (began earlier)", stream->incomplete ? "  (incomplete)" : "");
}

static void print_stream(gpointer data, const CwStreamSummary *stream)
{
    CwListing *listing = data;
    GString *out = cw_listing_begin_entry(listing);
    char source[CW_ENDPOINT_TEXT_SIZE];
    char destination[CW_ENDPOINT_TEXT_SIZE];

    if (!listing->json && listing->count == 1)
        g_string_append_printf(out, ROW("s") "%s\n", "", "stream", "from", "to", "bytes", "first",
                               "last", wants_sha256 ? "  sha256" : "");
    (listing->json ? write_json : write_row)(out, stream,
                                             cw_endpoint_format(&stream->source, source),
                                             cw_endpoint_format(&stream->destination, destination));
    cw_listing_end_entry(listing);
}

static gboolean run(const CwOptions *options, GError **error)
{
    const char *path = options->operands[0];
    g_autoptr(CwLosses) losses = cw_losses_new(cw_capture_name(path));
    CwListing listing = { .json = options->format == CW_FORMAT_JSON, .key = "streams" };

    if (!cw_census_take(
            path, &(CwCensusRequest){ wants_sha256, print_stream, &listing, cw_console_progress },
            losses, error))
        return FALSE;
    if (!listing.json && listing.count == 0)
        g_string_append(cw_listing_begin_entry(&listing), "no TCP or UDP payload\n");

    g_auto(GStrv) problems = cw_losses_describe(losses);
    return cw_listing_end(&listing, (const char *const *)problems, error);
}

const CwCommand cw_streams_command = {
    .name = "streams",
    .operands = "CAPTURE",
    .summary = "List the TCP and UDP streams of a capture",
    .examples = "  crosswire streams cluster.pcap\n"
                "  crosswire streams cluster.pcapng.gz --sha256 --format json\n",
    .min_operands = 1,
    .max_operands = 1,
    .shared = CW_OPTIONS_FORMAT,
    .options = entries,
    .run = run,
};
