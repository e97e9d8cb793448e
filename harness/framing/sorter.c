#include "framing/sorter.h"

#include "framing/misframed.h"

enum { MAX_LISTED_IDS = 8 };

/* A frame whose bytes are in the batch of questions for CW_IDENTIFY. */
typedef struct {
    CwFrame frame; /* with no origin for a request to forget a connection */
    const CwTraffic *traffic;
} Waiting;

typedef struct {
    guint64 count, first_packet;
    gint64 id;
} Unknown;

struct CwSorter {
    const char *name;
    CwOracle *oracle;
    CwCluster *cluster;
    CwFrameSink sink;
    CwResult *result;
    gboolean stopped;
    CwBatch *questions;
    GArray *waiting;
    GArray *unknown_ids;  /* of Unknown: the first few */
    Unknown other_ids;    /* the rest of them */
    Unknown unidentified; /* frames with no id that no decoder takes */
};

CwSorter *cw_sorter_new(const char *name, CwOracle *oracle, const CwFrameSink *sink,
                        CwResult *result)
{
    CwSorter *sorter = g_new0(CwSorter, 1);

    sorter->name = name;
    sorter->oracle = oracle;
    sorter->cluster = cw_oracle_cluster(oracle);
    sorter->sink = *sink;
    sorter->result = result;
    sorter->questions = cw_batch_new();
    sorter->waiting = g_array_new(FALSE, FALSE, sizeof(Waiting));
    sorter->unknown_ids = g_array_new(FALSE, FALSE, sizeof(Unknown));
    return sorter;
}

static void append_unknown(GString *text, const Unknown *unknown, const char *what)
{
    if (unknown->count > 0)
        g_string_append_printf(text,
                               "\n  %" G_GUINT64_FORMAT " %s, first in frame %" G_GUINT64_FORMAT,
                               unknown->count, what, unknown->first_packet);
}

static void report_unknown(const CwSorter *sorter)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < sorter->unknown_ids->len; i++) {
        const Unknown *unknown = &g_array_index(sorter->unknown_ids, Unknown, i);
        g_autofree char *what = g_strdup_printf("with id %" G_GINT64_FORMAT, unknown->id);
        append_unknown(text, unknown, what);
    }
    append_unknown(text, &sorter->other_ids, "with other ids");
    append_unknown(text, &sorter->unidentified, "that cannot be identified");
    if (text->len > 0)
        cw_result_add_problem(sorter->result,
                              "%s: the adapter has no decoder for some messages:%s\n"
                              "hint: declare each with CW_MESSAGE and its .id, or list its id "
                              "under `ignore` in the suite's `traffic`",
                              sorter->name, text->str);
}

void cw_sorter_free(CwSorter *sorter)
{
    cw_sorter_flush(sorter);
    report_unknown(sorter);
    cw_batch_free(sorter->questions);
    g_array_unref(sorter->waiting);
    g_array_unref(sorter->unknown_ids);
    g_free(sorter);
}

static Unknown *find_unknown(CwSorter *sorter, gint64 id)
{
    GArray *ids = sorter->unknown_ids;
    Unknown unknown = { .id = id };

    for (guint i = 0; i < ids->len; i++) {
        if (g_array_index(ids, Unknown, i).id == id)
            return &g_array_index(ids, Unknown, i);
    }
    if (ids->len == MAX_LISTED_IDS)
        return &sorter->other_ids;
    g_array_append_val(ids, unknown);
    return &g_array_index(ids, Unknown, ids->len - 1);
}

static void skip(CwSorter *sorter, const CwFrame *frame)
{
    sorter->result->counts.skipped++;
    if (frame->damaged) {
        cw_misframed_report_damage(sorter->result, sorter->name, frame->origin, frame->packet);
        return;
    }

    Unknown *unknown = frame->has_id ? find_unknown(sorter, frame->id) : &sorter->unidentified;
    if (unknown->count++ == 0)
        unknown->first_packet = frame->packet;
}

void cw_sorter_disown(CwSorter *sorter, CwOrigin *origin)
{
    if (origin->foreign)
        return;
    sorter->result->counts.ignored++;
    origin->foreign = !origin->recognised && origin->transport == CW_TRANSPORT_TCP;
}

/* Sets the frame's message if it can. Returns FALSE if the adapter disowns the frame. */
static gboolean choose_message(CwSorter *sorter, CwFrame *frame)
{
    const GPtrArray *candidates =
        cw_oracle_candidates(sorter->oracle, frame->has_id ? &frame->id : NULL);
    const CwOrigin *origin = frame->origin;

    if (!candidates) {
        frame->message = NULL;
        return (origin->recognised && origin->transport == CW_TRANSPORT_TCP) ||
               !cw_oracle_disowns(sorter->oracle, frame->bytes, frame->length);
    }
    if (candidates->len == 1) {
        frame->message = g_ptr_array_index(candidates, 0);
        return TRUE;
    }
    if (frame->message && !frame->has_id)
        return TRUE;

    CwOpinion opinion =
        cw_oracle_decode(sorter->oracle, candidates, frame->bytes, frame->length, TRUE);
    frame->message = opinion.message;
    if (!frame->message && frame->has_id)
        frame->message = g_ptr_array_index(candidates, 0);
    return opinion.status != CW_STATUS_FOREIGN;
}

static void hand_on(CwSorter *sorter, const CwTraffic *traffic, CwFrame *frame)
{
    if (frame->origin->foreign || sorter->stopped)
        return;
    if (frame->has_id && traffic->ignored_ids->len > 0 &&
        cw_traffic_ignores(traffic, (guint64)frame->id)) {
        frame->origin->recognised = true;
        sorter->result->counts.ignored++;
        return;
    }
    if (sorter->cluster && !choose_message(sorter, frame)) {
        cw_sorter_disown(sorter, frame->origin);
        return;
    }
    if (sorter->cluster && !frame->message && !sorter->sink.takes_unknown) {
        skip(sorter, frame);
        return;
    }
    if (!sorter->cluster && frame->has_id)
        cw_oracle_learn(sorter->oracle, frame->id);
    /* A frame with no id is taken on trust, which says nothing for the stream. */
    frame->origin->recognised |= frame->message && (frame->has_id || frame->origin->frames > 1);
    sorter->stopped = !sorter->sink.frame(sorter->sink.data, frame);
}

static void take_answer(CwSorter *sorter, Waiting *waiting, const CwRequest *request,
                        const CwReply *reply)
{
    CwFrame *frame = &waiting->frame;

    frame->bytes = request->payload + sizeof(guint64);
    frame->has_id = reply->status == CW_STATUS_OK;
    frame->id = (gint64)cw_reply_word(reply, 0);
    cw_oracle_note_reply(sorter->oracle, reply, "CW_IDENTIFY");
    if (frame->has_id) {
        hand_on(sorter, waiting->traffic, frame);
    } else if (reply->status == CW_STATUS_FOREIGN) {
        cw_sorter_disown(sorter, frame->origin);
    } else if (!frame->origin->foreign && !sorter->stopped) {
        frame->message = NULL;
        if (sorter->sink.takes_unknown)
            sorter->stopped = !sorter->sink.frame(sorter->sink.data, frame);
        else if (reply->status == CW_STATUS_FAILED || reply->status == CW_STATUS_DIED)
            sorter->result->counts.skipped++; /* the oracle has the reason */
        else
            skip(sorter, frame);
    }
}

void cw_sorter_flush(CwSorter *sorter)
{
    gsize request_offset = 0;
    gsize reply_offset = 0;
    CwRequest request;
    CwReply reply;

    if (!sorter->cluster || sorter->waiting->len == 0)
        return;

    g_autoptr(GBytes) replies = cw_peer_ask(
        cw_cluster_peer(sorter->cluster, sorter->cluster->reference), sorter->questions);
    for (guint i = 0; cw_batch_next(sorter->questions, &request_offset, &request) &&
                      cw_reply_next(replies, &reply_offset, &reply);
         i++) {
        Waiting *waiting = &g_array_index(sorter->waiting, Waiting, i);
        g_autoptr(CwOrigin) origin = waiting->frame.origin;
        if (origin)
            take_answer(sorter, waiting, &request, &reply);
    }
    g_array_set_size(sorter->waiting, 0);
    cw_batch_clear(sorter->questions);
}

static void ask(CwSorter *sorter, enum cw_operation operation, const CwOrigin *origin,
                const Waiting *waiting)
{
    cw_batch_add_keyed(sorter->questions, operation, origin->to_client,
                       origin->connection * 2 + origin->transport, waiting->frame.bytes,
                       waiting->frame.length);
    g_array_append_val(sorter->waiting, *waiting);
    if (sorter->questions->bytes->len >= CW_BATCH_BYTES)
        cw_sorter_flush(sorter);
}

void cw_sorter_add(CwSorter *sorter, const CwTraffic *traffic, CwFrame *frame)
{
    frame->origin->frames++;
    if (traffic->id.size == 0 && sorter->cluster && sorter->cluster->has_identify) {
        ask(sorter, CW_OP_IDENTIFY, cw_origin_ref(frame->origin), &(Waiting){ *frame, traffic });
        return;
    }
    if (sorter->waiting->len > 0)
        cw_sorter_flush(sorter);
    hand_on(sorter, traffic, frame);
}

void cw_sorter_forget(CwSorter *sorter, const CwOrigin *origin)
{
    if (sorter->cluster && sorter->cluster->has_identify)
        ask(sorter, CW_OP_FORGET, origin, &(Waiting){ .frame.bytes = (const guint8 *)"" });
}

gboolean cw_sorter_is_foreign(CwSorter *sorter, CwOrigin *origin, const guint8 *bytes, gsize length)
{
    cw_sorter_flush(sorter);
    if (origin->foreign)
        return TRUE;
    if ((origin->recognised && origin->transport == CW_TRANSPORT_TCP) ||
        !cw_oracle_disowns(sorter->oracle, bytes, length))
        return FALSE;
    cw_sorter_disown(sorter, origin);
    return TRUE;
}

gboolean cw_sorter_stopped(const CwSorter *sorter)
{
    return sorter->stopped;
}
