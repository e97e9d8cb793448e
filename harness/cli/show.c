#include "cli/command.h"

#include "base/hex.h"
#include "cli/job.h"
#include "cli/listing.h"
#include "engine/show.h"
#include "report/escape.h"
#include "report/json_tree.h"
#include "report/wording.h"
#include "type/format.h"

#include <stdio.h>

enum { SHOWN_BYTES = 32, SHOWN_TEXT = 160 };

static char **streams;
static gboolean in_full;

static const GOptionEntry entries[] = {
    { "stream", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &streams,
      "Only this connection: its number (3, udp:3), or an end's ADDRESS, :PORT or both", "STREAM" },
    { "full", 0, 0, G_OPTION_ARG_NONE, &in_full, "Do not shorten long values", NULL },
    G_OPTION_ENTRY_NULL,
};

typedef struct {
    const CwShape *root;
    CwPath path;
    GString *text;       /* where fields go, or else */
    json_object *fields; /* here */
} Walk;

static gboolean holds_members(const CwShape *shape)
{
    if (shape->kind == CW_SHAPE_ARRAY || shape->kind == CW_SHAPE_POINTER)
        return shape->children->len > 0 && holds_members(cw_shape_item(shape, 0));
    return shape->kind == CW_SHAPE_STRUCT || shape->kind == CW_SHAPE_UNION;
}

/* A line for each member that has none of its own, and for each text in a list. */
static void write_fields(Walk *walk, const CwShape *shape, const CwValue *value)
{
    if (value->kind == CW_VALUE_ABSENT)
        return;
    if (value->kind == CW_VALUE_LIST && value->length > 0 &&
        (holds_members(shape) || cw_shape_item(shape, 0)->flavour == CW_FLAVOUR_TEXT)) {
        walk->path.depth++;
        for (guint32 i = 0; i < value->length; i++) {
            walk->path.steps[walk->path.depth - 1] = i;
            write_fields(walk, cw_shape_item(shape, i), value->items[i]);
        }
        walk->path.depth--;
        return;
    }

    g_autofree char *path = cw_format_path(walk->root, &walk->path);
    g_autofree char *text = cw_format_value(shape, value, in_full || walk->fields ? 0 : SHOWN_TEXT);
    if (walk->fields)
        cw_json_set_text(walk->fields, path, text);
    else
        g_string_append_printf(walk->text, "  %s = %s\n", *path ? path : "value", text);
}

static char *name_of(const CwFrame *frame)
{
    if (frame->message)
        return g_strdup(frame->message->name);
    return frame->has_id ? g_strdup_printf("id %" G_GINT64_FORMAT, frame->id) : g_strdup("frame");
}

static char *format_wire(const CwFrame *frame)
{
    GString *text = g_string_new(NULL);
    gsize shown = in_full ? frame->length : MIN(frame->length, SHOWN_BYTES);

    cw_hex_append(text, frame->bytes, shown);
    g_string_append(text, shown < frame->length ? "..." : "");
    return g_string_free(text, FALSE);
}

static void write_text(GString *out, const CwShown *shown)
{
    const CwFrame *frame = shown->frame;
    g_autofree char *stream = cw_origin_name(frame->origin);
    g_autofree char *name = name_of(frame);

    g_string_append_printf(out,
                           "frame %" G_GUINT64_FORMAT ", stream %" G_GUINT64_FORMAT
                           ", %s: %s, %" G_GSIZE_FORMAT " bytes%s%s",
                           frame->packet, frame->origin->connection, stream, name, frame->length,
                           frame->damaged ? ", bad checksum" : "", shown->remark ? ", " : "");
    cw_escape_line(out, shown->remark);
    g_string_append_c(out, '\n');
    if (shown->value) {
        write_fields(&(Walk){ .root = frame->message->shape, .text = out }, frame->message->shape,
                     shown->value);
    } else {
        g_autofree char *wire = format_wire(frame);
        g_string_append_printf(out, "  %s\n", wire);
    }
}

static void write_json(GString *out, const CwShown *shown)
{
    const CwFrame *frame = shown->frame;
    g_autoptr(json_object) entry = json_object_new_object();
    g_autofree char *name = name_of(frame);
    char end[CW_ENDPOINT_TEXT_SIZE];

    cw_json_set_number(entry, "frame", frame->packet);
    cw_json_set_text(entry, "transport", cw_transport_name(frame->origin->transport));
    cw_json_set_number(entry, "stream", frame->origin->connection);
    cw_json_set_text(entry, "src", cw_endpoint_format(&frame->origin->source, end));
    cw_json_set_text(entry, "dst", cw_endpoint_format(&frame->origin->destination, end));
    cw_json_set_text(entry, "message", name);
    cw_json_set_number(entry, "bytes", frame->length);
    if (shown->remark || frame->damaged)
        cw_json_set_text(entry, "remark", shown->remark ? shown->remark : "bad checksum");
    if (shown->value) {
        write_fields(
            &(Walk){ .root = frame->message->shape, .fields = cw_json_set_object(entry, "fields") },
            frame->message->shape, shown->value);
    } else {
        g_autofree char *wire = format_wire(frame);
        cw_json_set_text(entry, "wire", wire);
    }
    g_string_append(out, json_object_to_json_string_ext(entry, JSON_C_TO_STRING_NOSLASHESCAPE));
}

static gboolean print_message(gpointer data, const CwShown *shown)
{
    CwListing *listing = data;

    (listing->json ? write_json : write_text)(cw_listing_begin_entry(listing), shown);
    return cw_listing_end_entry(listing);
}

static void flush_output(gpointer data G_GNUC_UNUSED)
{
    (void)fflush(stdout);
}

static gboolean run(const CwOptions *options, GError **error)
{
    g_autoptr(CwSuite) suite = cw_options_load_any_suite(options, error);
    g_auto(GStrv) filters = g_steal_pointer(&streams);

    if (!suite)
        return FALSE;

    CwListing listing = { .json = options->format == CW_FORMAT_JSON, .key = "messages" };
    CwShowRequest request = { options->operands[0], (const char *const *)filters, print_message,
                              flush_output, &listing };
    CwJob job = cw_cli_job(options, suite);
    job.reference_only = TRUE;

    g_autoptr(CwResult) result = cw_engine_show(&job, &request);
    for (guint i = 0; i < result->findings->len; i++) {
        const CwFinding *finding = result->findings->pdata[i];
        g_autofree char *headline = cw_wording_headline(finding);
        cw_result_add_problem(result, "%s: %s\nhint: %s", finding->origin, headline, finding->hint);
    }
    g_ptr_array_add(result->problems, NULL);
    return cw_listing_end(&listing, (const char *const *)result->problems->pdata, error);
}

const CwCommand cw_show_command = {
    .name = "show",
    .operands = "CAPTURE",
    .summary = "Print the messages of a capture, decoded by the reference",
    .examples = "  crosswire show cluster.pcap --suite slurm --message REQUEST_LAUNCH_TASKS\n"
                "  crosswire show cluster.pcap --stream 3 --stream 10.0.0.7 --format json\n",
    .min_operands = 1,
    .max_operands = 1,
    .shared = CW_OPTIONS_CODEC | CW_OPTIONS_FORMAT,
    .options = entries,
    .run = run,
};
