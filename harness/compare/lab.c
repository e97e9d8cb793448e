#include "compare/lab.h"

#include "base/words.h"
#include "peer/culprit.h"
#include "peer/death.h"

#include <string.h>

enum {
    ROUND_BYTES = 4 * CW_BATCH_BYTES,
    HISTORY_BYTES = 16 * 1024 * 1024,
    MOST_CONFIRMATIONS = 6, /* after which a peer's deaths are taken as they come */
};

/* What a peer's worker has been asked since it last died. */
struct CwHistory {
    CwBatch *requests;
    GPtrArray *varied;
    guint confirmations;
    gboolean spoilt; /* its worker has run more than `requests` says */
};

static void clear_taint(gpointer taint)
{
    g_bytes_unref(((CwTaint *)taint)->death);
}

CwLab *cw_lab_new(CwCluster *cluster, CwMessage *message, gboolean by_value)
{
    CwLab *lab = g_new0(CwLab, 1);
    g_autoptr(GPtrArray) nodes = cw_shape_nodes(message->shape);

    lab->cluster = cluster;
    lab->message = message;
    lab->peers = message->encoders | message->decoders;
    lab->pivot = cw_peer_in(lab->peers, cluster->reference) || lab->peers == 0
                     ? cluster->reference
                     : cw_peer_first(lab->peers);
    lab->by_value = by_value;
    lab->guard = TRUE;
    for (guint i = 0; i < nodes->len; i++)
        lab->has_native |= ((const CwShape *)nodes->pdata[i])->native;
    lab->failures = g_ptr_array_new_with_free_func(g_free);
    lab->taints = g_array_new(FALSE, FALSE, sizeof(CwTaint));
    g_array_set_clear_func(lab->taints, clear_taint);
    lab->histories = g_new0(CwHistory, cluster->peers->len);
    return lab;
}

static void forget(CwHistory *history)
{
    g_clear_pointer(&history->requests, cw_batch_free);
    g_clear_pointer(&history->varied, g_ptr_array_unref);
}

void cw_lab_rest(CwLab *lab)
{
    CW_EACH_PEER (peer, lab->peers)
        forget(&lab->histories[peer]);
}

void cw_lab_free(CwLab *lab)
{
    if (!lab)
        return;
    cw_lab_rest(lab);
    g_free(lab->histories);
    g_ptr_array_unref(lab->failures);
    g_array_unref(lab->taints);
    g_free(lab);
}

const CwTraits *cw_lab_traits(const CwLab *lab, guint peer)
{
    return &cw_cluster_peer(lab->cluster, peer)->traits;
}

CwAnswer *cw_answers_new(const CwLab *lab)
{
    return g_new0(CwAnswer, lab->cluster->peers->len);
}

void cw_answers_free(CwAnswer *answers, guint count)
{
    for (guint i = 0; i < count; i++)
        g_bytes_unref(answers[i].payload);
    g_free(answers);
}

CwPeerSet cw_answers_with(const CwAnswer *answers, CwPeerSet peers, CwOutcome outcome)
{
    CwPeerSet found = 0;

    CW_EACH_PEER (peer, peers)
        found |= answers[peer].outcome == outcome ? cw_peer_bit(peer) : 0;
    return found;
}

void cw_lab_add_failure(CwLab *lab, guint peer, const CwReply *reply)
{
    const CwPeer *runner = cw_cluster_peer(lab->cluster, peer);
    g_autofree char *reason =
        g_utf8_make_valid(reply->length ? (const char *)reply->payload : "", (gssize)reply->length);
    g_autofree char *text = NULL;

    if (runner->lost)
        text = g_strdup_printf("%s: %s", runner->name, runner->lost);
    else if (reply->status == CW_STATUS_SKIPPED)
        text = g_strdup_printf(
            "%s: some cases were skipped on %s, after it hung or died again and again",
            lab->message->name, runner->name);
    else
        text = g_strdup_printf("%s: the adapter failed%s%s", lab->message->name,
                               reason[0] ? ": " : "", reason);
    if (lab->failures->len < CW_MAX_PEERS)
        cw_words_add_once(lab->failures, text);
}

static GBytes *shared_payload(const CwQuestion *question, guint peer, const CwReply *reply)
{
    for (guint other = 0; other < peer; other++) {
        GBytes *payload = question->answers[other].payload;

        if (payload && g_bytes_get_size(payload) == reply->length &&
            (reply->length == 0 ||
             memcmp(g_bytes_get_data(payload, NULL), reply->payload, reply->length) == 0))
            return g_bytes_ref(payload);
    }
    return g_bytes_new(reply->payload, reply->length);
}

static void take_answer(CwLab *lab, const CwQuestion *question, guint peer, const CwReply *reply)
{
    CwAnswer *answer = &question->answers[peer];

    g_clear_pointer(&answer->payload, g_bytes_unref);
    answer->outcome = CW_REFUSED;
    if (reply->status == CW_STATUS_OK || reply->status == CW_STATUS_DIED) {
        answer->outcome = reply->status == CW_STATUS_OK ? CW_ACCEPTED : CW_DIED;
        answer->payload = shared_payload(question, peer, reply);
    } else if (reply->status == CW_STATUS_FAILED || reply->status == CW_STATUS_SKIPPED) {
        answer->outcome = CW_NOT_RUN;
        if (!lab->aside)
            cw_lab_add_failure(lab, peer, reply);
    }
}

static void add_question(const CwLab *lab, CwBatch *batch, const CwQuestion *question,
                         guint32 operation)
{
    cw_batch_add(batch, operation | (lab->aside ? CW_ASIDE : 0U), lab->message->index,
                 g_bytes_get_data(question->payload, NULL), g_bytes_get_size(question->payload));
}

static void remember(CwLab *lab, guint peer, const CwQuestion *question)
{
    CwHistory *history = &lab->histories[peer];

    if (history->requests && history->requests->bytes->len > HISTORY_BYTES)
        forget(history);
    if (!history->requests) {
        history->requests = cw_batch_new();
        history->varied = g_ptr_array_new();
    }
    add_question(lab, history->requests, question, question->operation);
    g_ptr_array_add(history->varied, (gpointer)question->varied);
}

/* Returns whether it dies, and with `keep` makes that the question's answer. */
static gboolean ask_alone(CwLab *lab, const CwQuestion *question, guint peer, guint32 operation,
                          gboolean keep)
{
    g_autoptr(CwBatch) batch = cw_batch_new();
    CwReply reply = { 0 };
    gsize offset = 0;

    batch->fresh = TRUE;
    add_question(lab, batch, question, operation | CW_TRACE);

    g_autoptr(GBytes) replies = cw_peer_ask(cw_cluster_peer(lab->cluster, peer), batch);
    cw_reply_next(replies, &offset, &reply);
    if (keep)
        take_answer(lab, question, peer, &reply);
    return reply.status == CW_STATUS_DIED;
}

static void trace_back(CwLab *lab, guint peer, GBytes *death)
{
    CwHistory *history = &lab->histories[peer];
    gssize culprit = cw_culprit_find(cw_cluster_peer(lab->cluster, peer), history->requests);
    CwTaint taint = { .peer = peer, .death = g_bytes_ref(death), .found = culprit >= 0 };
    CwRequest request = { 0 };
    gsize offset = 0;

    for (gssize i = 0; i <= culprit; i++)
        cw_batch_next(history->requests, &offset, &request);
    taint.encoding = taint.found && (request.operation & CW_OP_MASK) == CW_OP_ENCODE;
    taint.varied = taint.found ? history->varied->pdata[culprit] : NULL;
    g_array_append_val(lab->taints, taint);
    history->spoilt = TRUE;
}

static void confirm_death(CwLab *lab, const CwQuestion *question, guint peer)
{
    g_autoptr(GBytes) payload = g_bytes_ref(question->answers[peer].payload);
    CwDeath death = cw_death_read(payload);
    CwHistory *history = &lab->histories[peer];

    /* Time and memory are too dear to spend twice, and a guard's own fault is what it seems. */
    if (lab->aside || cw_death_is_slow(payload) || death.site == CW_SITE_GUARD ||
        death.site == CW_SITE_NULL || history->confirmations >= MOST_CONFIRMATIONS)
        return;
    if (ask_alone(lab, question, peer, question->operation & ~(guint32)CW_GUARD, TRUE))
        history->confirmations++;
    else if (question->operation & CW_GUARD &&
             ask_alone(lab, question, peer, question->operation, FALSE))
        lab->guard = FALSE;
    else if (lab->taints->len < CW_MAX_PEERS)
        trace_back(lab, peer, payload);
}

static void take_replies(CwLab *lab, const CwQuestion *questions, guint count, guint peer)
{
    g_autoptr(GBytes) replies = cw_peer_collect_latest(cw_cluster_peer(lab->cluster, peer));
    gsize offset = 0;
    CwReply reply;

    for (guint i = 0; i < count; i++) {
        if (!cw_peer_in(questions[i].peers, peer) || !cw_reply_next(replies, &offset, &reply))
            continue;
        remember(lab, peer, &questions[i]);
        take_answer(lab, &questions[i], peer, &reply);
        if (reply.status == CW_STATUS_DIED) {
            confirm_death(lab, &questions[i], peer);
            forget(&lab->histories[peer]);
        }
    }
}

static void ask_round(CwLab *lab, const CwQuestion *questions, guint count)
{
    g_autoptr(CwBatch) batch = cw_batch_new();
    CwPeerSet asked = 0;

    for (guint i = 0; i < count; i++)
        asked |= questions[i].peers;
    CW_EACH_PEER (peer, asked) {
        batch->fresh = lab->fresh || lab->histories[peer].spoilt;
        lab->histories[peer].spoilt = FALSE;
        cw_batch_clear(batch);
        for (guint i = 0; i < count; i++)
            if (cw_peer_in(questions[i].peers, peer))
                add_question(lab, batch, &questions[i], questions[i].operation);
        cw_peer_submit(cw_cluster_peer(lab->cluster, peer), batch);
    }
    lab->fresh = FALSE;
    CW_EACH_PEER (peer, asked)
        take_replies(lab, questions, count, peer);
}

void cw_lab_ask(CwLab *lab, const GArray *questions)
{
    for (guint first = 0, end = 0; first < questions->len; first = end) {
        for (gsize bytes = 0; end < questions->len && bytes < ROUND_BYTES; end++)
            bytes += g_bytes_get_size(g_array_index(questions, CwQuestion, end).payload);
        ask_round(lab, &g_array_index(questions, CwQuestion, first), end - first);
    }
}
