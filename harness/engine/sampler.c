#include "engine/sampler.h"

#include "engine/launch.h"
#include "framing/reader.h"
#include "peer/flat.h"

typedef struct {
    const CwJob *job;
    CwCluster *cluster;
    CwResult *result;
    const char *path;
    CwBatch *batch;
    GArray *packets; /* of guint64: the frame number of each request in the batch */
    GArray **seen;   /* for each message, a set of traits for each node of its shape */
    GPtrArray *samples;
    guint64 refused, first_refused;
} Sampler;

enum { TRAIT_CONSTANT = 8, TRAIT_COUNT = 64 };

static void free_sample(gpointer data)
{
    CwSample *sample = data;

    g_bytes_unref(sample->wire);
    g_free(sample->origin);
    g_free(sample);
}

static guint integer_trait(const CwShape *shape, guint64 bits)
{
    if (shape->flavour == CW_FLAVOUR_ENUM)
        return (guint)(TRAIT_CONSTANT + bits % (TRAIT_COUNT - TRAIT_CONSTANT));
    if (shape->is_signed && (gint64)bits < 0)
        return 3;
    return bits == 0 ? 0 : bits <= G_MAXUINT32 ? 1 : 2;
}

static guint trait_of(const CwShape *shape, const CwValue *value)
{
    switch (value->kind) {
    case CW_VALUE_INTEGER:
        return integer_trait(shape, value->bits);
    case CW_VALUE_CONSTANT:
        return (guint)(TRAIT_CONSTANT + value->bits % (TRAIT_COUNT - TRAIT_CONSTANT));
    case CW_VALUE_REAL:
        return value->high == 0 ? 0 : value->high > 0 ? 1 : 3;
    case CW_VALUE_BYTES:
        return shape->kind == CW_SHAPE_ADDRESS ? value->bytes[0] % 4U : value->length > 0;
    case CW_VALUE_LIST:
        return (guint)MIN(value->length, 2);
    default:
        return 4 + value->kind;
    }
}

/* Returns whether any trait is new. */
static gboolean note_traits(GArray *seen, const CwShape *shape, const CwValue *value)
{
    guint64 trait = (guint64)1 << trait_of(shape, value);

    if (shape->index >= seen->len)
        g_array_set_size(seen, shape->index + 1);

    gboolean is_new = !(g_array_index(seen, guint64, shape->index) & trait);

    g_array_index(seen, guint64, shape->index) |= trait;
    for (gsize i = 0; value->kind == CW_VALUE_LIST && i < value->length; i++)
        is_new |= note_traits(seen, cw_shape_item(shape, i), value->items[i]);
    return is_new;
}

static void consider(Sampler *sampler, const CwRequest *request, const CwReply *reply,
                     guint64 packet)
{
    CwMessage *message = sampler->cluster->messages->pdata[request->message];

    if (reply->status == CW_STATUS_FOREIGN) {
        sampler->result->counts.ignored++;
        return;
    }
    sampler->result->counts.replayed++;
    if (reply->status != CW_STATUS_OK || reply->length < sizeof(guint64)) {
        if (sampler->refused++ == 0)
            sampler->first_refused = packet;
        return;
    }

    g_autoptr(CwValue) value =
        cw_flat_unpack(message->shape, sampler->cluster->reference,
                       reply->payload + sizeof(guint64), reply->length - sizeof(guint64));

    if (note_traits(sampler->seen[message->index], message->shape, value)) {
        CwSample *sample = g_new(CwSample, 1);

        *sample =
            (CwSample){ message, g_bytes_new(request->payload, request->length),
                        g_strdup_printf("%s, frame %" G_GUINT64_FORMAT, sampler->path, packet) };
        g_ptr_array_add(sampler->samples, sample);
    }
}

static void flush(Sampler *sampler)
{
    if (sampler->batch->count == 0)
        return;

    g_autoptr(GBytes) replies =
        cw_peer_ask(cw_cluster_peer(sampler->cluster, sampler->cluster->reference), sampler->batch);
    gsize request_offset = 0;
    gsize reply_offset = 0;
    CwRequest request;
    CwReply reply;

    for (guint i = 0; cw_batch_next(sampler->batch, &request_offset, &request) &&
                      cw_reply_next(replies, &reply_offset, &reply);
         i++)
        consider(sampler, &request, &reply, g_array_index(sampler->packets, guint64, i));
    cw_batch_clear(sampler->batch);
    g_array_set_size(sampler->packets, 0);
}

static gboolean take_frame(gpointer data, const CwFrame *frame)
{
    Sampler *sampler = data;

    if (!cw_job_wants(sampler->job, frame->message)) {
        sampler->result->counts.ignored++;
        return TRUE;
    }
    cw_batch_add(sampler->batch, CW_OP_DECODE, frame->message->index, frame->bytes, frame->length);
    g_array_append_val(sampler->packets, frame->packet);
    if (sampler->batch->bytes->len >= CW_BATCH_BYTES)
        flush(sampler);
    return TRUE;
}

static void read_capture(Sampler *sampler, const char *path)
{
    const CwFrameSink sink = { .frame = take_frame, .data = sampler };

    sampler->path = path;
    sampler->refused = 0;
    cw_job_progress(sampler->job, "reading %s", path);
    cw_frames_read(path, sampler->job->suite->traffic, sampler->cluster, &sink, sampler->result);
    flush(sampler);
    if (sampler->refused > 0)
        cw_result_add_problem(sampler->result,
                              "%s: the reference does not decode %" G_GUINT64_FORMAT
                              " of its messages, first in frame %" G_GUINT64_FORMAT
                              "\nhint: 'crosswire replay' says why",
                              path, sampler->refused, sampler->first_refused);
}

GPtrArray *cw_sampler_read(const CwJob *job, CwCluster *cluster, CwResult *result)
{
    g_autoptr(CwBatch) batch = cw_batch_new();
    g_autoptr(GArray) packets = g_array_new(FALSE, FALSE, sizeof(guint64));
    g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

    for (guint i = 0; i < cluster->messages->len; i++)
        g_ptr_array_add(seen, g_array_new(FALSE, TRUE, sizeof(guint64)));

    Sampler sampler = { .job = job,
                        .cluster = cluster,
                        .result = result,
                        .batch = batch,
                        .packets = packets,
                        .seen = (GArray **)seen->pdata,
                        .samples = g_ptr_array_new_with_free_func(free_sample) };

    for (guint i = 0; i < job->captures->len; i++)
        read_capture(&sampler, job->captures->pdata[i]);
    return sampler.samples;
}
