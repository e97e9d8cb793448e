#include "engine/show.h"

#include "capture/capture.h"
#include "engine/launch.h"
#include "framing/reader.h"
#include "peer/decoded.h"

#include <string.h>

typedef struct {
    const CwJob *job;
    const CwShowRequest *request;
    CwCluster *cluster;
    CwResult *result;
    CwBatch *batch;
    GArray *frames; /* of CwFrame: one for each request */
    guint64 undecoded;
    gboolean stopped;
} Viewer;

static gboolean names_endpoint(const char *filter, const CwEndpoint *endpoint)
{
    char text[CW_ENDPOINT_TEXT_SIZE];

    cw_endpoint_format(endpoint, text);
    return g_str_equal(filter, text) || g_str_equal(filter, strrchr(text, ':')) ||
           g_str_equal(filter, cw_endpoint_format_address(endpoint, text));
}

static gboolean wants_stream(gpointer data, const CwOrigin *origin)
{
    const char *const *filter = ((const Viewer *)data)->request->streams;

    if (!filter)
        return TRUE;

    g_autofree char *number = g_strdup_printf(
        "%s:%" G_GUINT64_FORMAT, cw_transport_name(origin->transport), origin->connection);
    for (; *filter; filter++) {
        if (g_str_equal(*filter, number) || g_str_equal(*filter, strchr(number, ':') + 1) ||
            names_endpoint(*filter, &origin->source) ||
            names_endpoint(*filter, &origin->destination))
            return TRUE;
    }
    return FALSE;
}

static void print(Viewer *viewer, const CwFrame *frame, const CwValue *value, const char *remark)
{
    viewer->result->counts.replayed++;
    viewer->undecoded += viewer->cluster && !value;
    if (!viewer->stopped)
        viewer->stopped =
            !viewer->request->print(viewer->request->data, &(CwShown){ frame, value, remark });
}

static void print_reply(Viewer *viewer, const CwFrame *frame, const CwReply *reply)
{
    g_autoptr(CwValue) value = cw_decoded_value(viewer->cluster, frame->message, reply);
    g_autofree char *remark = NULL;

    if (reply->status == CW_STATUS_FOREIGN) {
        viewer->result->counts.ignored++;
        return;
    }
    if (reply->status == CW_STATUS_FAILED)
        remark = g_strdup_printf("the adapter failed: %.*s", (int)reply->length,
                                 (const char *)reply->payload);
    else if (reply->status == CW_STATUS_DIED || reply->status == CW_STATUS_SKIPPED)
        remark = g_strdup("the decoder crashes or hangs");
    else if (!value)
        remark = g_strdup("refused");
    else if (cw_reply_word(reply, 0) < frame->length)
        remark = g_strdup_printf("%" G_GUINT64_FORMAT " bytes unread",
                                 frame->length - cw_reply_word(reply, 0));
    print(viewer, frame, value, remark);
}

static void flush(Viewer *viewer)
{
    gsize request_offset = 0;
    gsize reply_offset = 0;
    CwRequest request;
    CwReply reply;

    if (viewer->frames->len == 0)
        return;

    g_autoptr(GBytes) replies =
        cw_peer_ask(cw_cluster_peer(viewer->cluster, viewer->cluster->reference), viewer->batch);
    for (guint i = 0; cw_batch_next(viewer->batch, &request_offset, &request) &&
                      cw_reply_next(replies, &reply_offset, &reply);
         i++) {
        CwFrame *frame = &g_array_index(viewer->frames, CwFrame, i);
        frame->bytes = request.payload;
        print_reply(viewer, frame, &reply);
        cw_origin_unref(frame->origin);
    }
    g_array_set_size(viewer->frames, 0);
    cw_batch_clear(viewer->batch);
}

static gboolean take_frame(gpointer data, const CwFrame *frame)
{
    Viewer *viewer = data;

    if (!cw_job_wants(viewer->job, frame->message))
        return TRUE;
    if (!frame->message) {
        flush(viewer);
        print(viewer, frame, NULL, viewer->cluster ? "the adapter has no decoder for it" : NULL);
        return !viewer->stopped;
    }
    cw_batch_add(viewer->batch, CW_OP_DECODE, frame->message->index, frame->bytes, frame->length);
    cw_origin_ref(frame->origin);
    g_array_append_val(viewer->frames, *frame);
    if (viewer->batch->bytes->len >= CW_BATCH_BYTES)
        flush(viewer);
    return !viewer->stopped;
}

static void report_idle(gpointer data)
{
    Viewer *viewer = data;

    flush(viewer);
    viewer->request->idle(viewer->request->data);
}

CwResult *cw_engine_show(const CwJob *job, const CwShowRequest *request)
{
    CwResult *result = cw_result_new("show");
    gboolean needs_codec = cw_suite_has_codec(job->suite) || !cw_job_wants(job, NULL);
    g_autoptr(CwCluster) cluster = needs_codec ? cw_launch(job, result) : NULL;
    g_autoptr(CwBatch) batch = cw_batch_new();
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(CwFrame));
    Viewer viewer = { job, request, cluster, result, batch, frames, 0, FALSE };
    CwFrameSink sink = { .frame = take_frame,
                         .idle = report_idle,
                         .wants = wants_stream,
                         .data = &viewer,
                         .takes_unknown = true,
                         .takes_repaired = true };
    const char *name = cw_capture_name(request->path);

    if ((needs_codec && !cluster) ||
        !cw_frames_read(request->path, job->suite->traffic, cluster, &sink, result))
        return result;
    flush(&viewer);
    if (viewer.stopped) {
        /* Streams that were left half read have lost nothing. */
        g_ptr_array_set_size(result->problems, 0);
    } else if (viewer.undecoded > 0) {
        cw_result_add_problem(result,
                              "%s: %" G_GUINT64_FORMAT " of its messages could not be decoded\n"
                              "hint: `crosswire replay` tries them on other targets",
                              name, viewer.undecoded);
    } else if (result->counts.replayed == 0 && result->problems->len == 0) {
        cw_result_add_problem(
            result,
            "%s has no such message\n"
            "hint: `crosswire streams` lists its traffic; check the filters and the suite's ports",
            name);
    }
    return result;
}
