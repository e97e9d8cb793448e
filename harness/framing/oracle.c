#include "framing/oracle.h"

enum { MAX_LEARNED_IDS = 4096, FOREIGN_SAMPLE = 4096 };

struct CwOracle {
    CwCluster *cluster;
    GPtrArray *decodable;
    GHashTable *by_id; /* gint64 to a GPtrArray of CwMessage, which is empty for a learned id */
    gint64 last_id;    /* most frames have the id of the one before */
    const GPtrArray *last_found;
    CwBatch *batch;
    GBytes *frames; /* the last answer of CW_FRAME */
    gsize frames_used;
    const guint8 *next_frame;
    char *failure;
};

static GPtrArray *add_id(CwOracle *oracle, gint64 id)
{
    GPtrArray *messages = g_hash_table_lookup(oracle->by_id, &id);

    if (!messages) {
        messages = g_ptr_array_new();
        g_hash_table_insert(oracle->by_id, g_memdup2(&id, sizeof id), messages);
    }
    return messages;
}

CwOracle *cw_oracle_new(CwCluster *cluster)
{
    CwOracle *oracle = g_new0(CwOracle, 1);

    oracle->cluster = cluster;
    oracle->decodable = g_ptr_array_new();
    oracle->by_id = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                          (GDestroyNotify)g_ptr_array_unref);
    oracle->batch = cw_batch_new();
    for (guint i = 0; cluster && i < cluster->messages->len; i++) {
        CwMessage *message = g_ptr_array_index(cluster->messages, i);
        if (message->decoders)
            g_ptr_array_add(oracle->decodable, message);
        if (message->decoders && message->has_id)
            g_ptr_array_add(add_id(oracle, message->id), message);
    }
    return oracle;
}

void cw_oracle_free(CwOracle *oracle)
{
    cw_oracle_forget(oracle);
    g_ptr_array_unref(oracle->decodable);
    g_hash_table_unref(oracle->by_id);
    cw_batch_free(oracle->batch);
    g_free(oracle->failure);
    g_free(oracle);
}

CwCluster *cw_oracle_cluster(const CwOracle *oracle)
{
    return oracle->cluster;
}

static const GPtrArray *find_id(CwOracle *oracle, gint64 id)
{
    if (!oracle->last_found || oracle->last_id != id) {
        oracle->last_id = id;
        oracle->last_found = g_hash_table_lookup(oracle->by_id, &id);
    }
    return oracle->last_found;
}

const GPtrArray *cw_oracle_candidates(CwOracle *oracle, const gint64 *id)
{
    const GPtrArray *messages = id ? find_id(oracle, *id) : oracle->decodable;

    return messages && messages->len > 0 ? messages : NULL;
}

void cw_oracle_learn(CwOracle *oracle, gint64 id)
{
    if (!oracle->cluster && !find_id(oracle, id) &&
        g_hash_table_size(oracle->by_id) < MAX_LEARNED_IDS)
        add_id(oracle, id);
}

gboolean cw_oracle_knows(CwOracle *oracle, gint64 id)
{
    return find_id(oracle, id) != NULL;
}

static CwOpinion ask_decoders(CwOracle *oracle, guint peer, const GPtrArray *candidates,
                              const guint8 *bytes, gsize length)
{
    CwOpinion best = { .status = CW_STATUS_REFUSED };
    gsize offset = 0;
    CwReply reply;

    cw_batch_clear(oracle->batch);
    for (guint i = 0; i < candidates->len; i++) {
        const CwMessage *message = g_ptr_array_index(candidates, i);
        if (cw_peer_in(message->decoders, peer))
            cw_batch_add(oracle->batch, CW_OP_MEASURE, message->index, bytes, length);
    }
    if (oracle->batch->count == 0)
        return best;

    g_autoptr(GBytes) replies = cw_peer_ask(cw_cluster_peer(oracle->cluster, peer), oracle->batch);
    for (guint i = 0; i < candidates->len; i++) {
        CwMessage *message = g_ptr_array_index(candidates, i);
        if (!cw_peer_in(message->decoders, peer) || !cw_reply_next(replies, &offset, &reply))
            continue;
        if (reply.status == CW_STATUS_OK && cw_reply_word(&reply, 0) > best.length)
            best = (CwOpinion){ CW_STATUS_OK, message, cw_reply_word(&reply, 0) };
        else if (!best.message && best.status != CW_STATUS_MORE &&
                 (reply.status == CW_STATUS_MORE || reply.status == CW_STATUS_FOREIGN))
            best.status = reply.status;
    }
    return best;
}

CwOpinion cw_oracle_decode(CwOracle *oracle, const GPtrArray *candidates, const guint8 *bytes,
                           gsize length, gboolean widely)
{
    if (!candidates)
        return (CwOpinion){ .status = CW_STATUS_REFUSED };

    const CwCluster *cluster = oracle->cluster;
    CwOpinion opinion = ask_decoders(oracle, cluster->reference, candidates, bytes, length);
    if (opinion.message || opinion.status == CW_STATUS_FOREIGN || !widely)
        return opinion;
    for (guint peer = 0; peer < cluster->peers->len; peer++) {
        if (peer == cluster->reference)
            continue;
        CwOpinion other = ask_decoders(oracle, peer, candidates, bytes, length);
        if (other.message)
            return other;
    }
    return opinion;
}

gboolean cw_oracle_disowns(CwOracle *oracle, const guint8 *bytes, gsize length)
{
    CwOpinion opinion = cw_oracle_decode(oracle, cw_oracle_candidates(oracle, NULL), bytes,
                                         MIN(length, FOREIGN_SAMPLE), FALSE);

    return opinion.status == CW_STATUS_FOREIGN;
}

CwOpinion cw_oracle_frame(CwOracle *oracle, const guint8 *bytes, gsize length)
{
    gsize offset = 0;
    CwReply reply = { .status = CW_STATUS_REFUSED };

    if (oracle->frames)
        cw_reply_next(oracle->frames, &offset, &reply);
    if (bytes != oracle->next_frame || cw_reply_word(&reply, oracle->frames_used) == 0) {
        cw_oracle_forget(oracle);
        cw_batch_clear(oracle->batch);
        cw_batch_add(oracle->batch, CW_OP_FRAME, 0, bytes, length);
        oracle->frames = cw_peer_ask(cw_cluster_peer(oracle->cluster, oracle->cluster->reference),
                                     oracle->batch);
        offset = 0;
        cw_reply_next(oracle->frames, &offset, &reply);
        cw_oracle_note_reply(oracle, &reply, "CW_FRAME");
    }
    if (reply.status != CW_STATUS_OK)
        return (CwOpinion){ .status = reply.status };

    guint64 found = cw_reply_word(&reply, oracle->frames_used++);
    oracle->next_frame = found < length ? bytes + found : NULL;
    return (CwOpinion){ .status = CW_STATUS_OK, .length = found };
}

void cw_oracle_forget(CwOracle *oracle)
{
    g_clear_pointer(&oracle->frames, g_bytes_unref);
    oracle->frames_used = 0;
    oracle->next_frame = NULL;
}

const char *cw_oracle_failure(const CwOracle *oracle)
{
    return oracle->failure;
}

void cw_oracle_note_reply(CwOracle *oracle, const CwReply *reply, const char *function)
{
    if (oracle->failure)
        return;
    if (reply->status == CW_STATUS_FAILED)
        oracle->failure = g_strdup_printf("the adapter's %s function failed: %.*s", function,
                                          (int)reply->length, (const char *)reply->payload);
    else if (reply->status == CW_STATUS_DIED)
        oracle->failure = g_strdup_printf("the adapter's %s function crashed or hung", function);
}
