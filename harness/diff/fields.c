#include "diff/fields.h"

#include "diff/changes.h"
#include "diff/misfit.h"
#include "peer/decoded.h"

typedef struct {
    CwFieldComparison *options;
    CwTallies *tallies;
    CwMisfits *misfits; /* NULL once they have had their chance */
} Comparer;

static gboolean is_left_out(const Comparer *comparer, const CwShape *shape)
{
    return shape &&
           (shape->is_volatile || g_hash_table_contains(comparer->options->ignored, shape));
}

/* A count says no more than its list does, if that differs too. */
static gboolean is_mere_count(const CwShape *shape, const GArray *differences)
{
    enum { MOST_SEARCHED = 256 };

    if (!shape->controls || shape->controls->kind == CW_SHAPE_UNION)
        return FALSE;
    for (guint i = 0; i < MIN(differences->len, MOST_SEARCHED); i++) {
        if (g_array_index(differences, CwDifference, i).shape == shape->controls)
            return TRUE;
    }
    return FALSE;
}

static void count_whole(const Comparer *comparer, const CwRecord *record, CwKind kind,
                        const char *summary, const char *const outcomes[2])
{
    gboolean is_new;
    CwTally *tally = cw_tallies_count(comparer->tallies, record, NULL, summary, &is_new);

    if (!is_new)
        return;
    tally->kind = kind;
    tally->summary = g_strdup(summary);
    tally->values[0] = g_strdup(outcomes[0]);
    tally->values[1] = g_strdup(outcomes[1]);
}

/* Returns whether any field differs. */
static gboolean compare_values(const Comparer *comparer, const CwRecord *record,
                               CwValue *const values[2])
{
    g_autoptr(GArray) differences =
        cw_all_differences(record->category->message->shape, values[0], values[1],
                           comparer->options->cluster->reference);
    CwPath counted = { .depth = 0 };
    gboolean differs = FALSE;

    for (guint i = 0; i < differences->len; i++) {
        const CwDifference *difference = &g_array_index(differences, CwDifference, i);
        const CwShape *shape = difference->shape;

        if (is_left_out(comparer, shape) || is_mere_count(shape, differences) ||
            (counted.depth > 0 && cw_path_has_prefix(&difference->path, &counted)))
            continue;
        differs = TRUE;
        if (cw_changes_count(comparer->tallies, record, values, difference)) {
            counted = difference->path;
            counted.depth -= shape->kind != CW_SHAPE_ARRAY;
        }
    }
    return differs;
}

static const char *describe_reply(const CwReply *reply)
{
    if (reply->status == CW_STATUS_OK)
        return "is decoded";
    return reply->status == CW_STATUS_DIED ? "kills the decoder" : "is refused";
}

static void compare_pair(const Comparer *comparer, const CwRecord *record, const CwReply replies[2])
{
    const CwMessage *message = record->category->message;
    const CwCluster *cluster = comparer->options->cluster;
    gboolean decoded[2] = { replies[0].status == CW_STATUS_OK, replies[1].status == CW_STATUS_OK };
    gsize unread[2] = { record->length - cw_reply_word(&replies[0], 0),
                        record->partner->length - cw_reply_word(&replies[1], 0) };

    if (!decoded[0] && !decoded[1]) {
        g_ptr_array_add(comparer->options->undecodable, (gpointer)record);
    } else if (comparer->misfits && (decoded[0] != decoded[1] || unread[0] != unread[1])) {
        cw_misfits_add(comparer->misfits, record,
                       !decoded[0] || (decoded[1] && unread[1] < unread[0]));
    } else if (decoded[0] != decoded[1]) {
        count_whole(comparer, record, CW_KIND_REJECTED, "can be decoded in one capture only,",
                    (const char *[]){ describe_reply(&replies[0]), describe_reply(&replies[1]) });
    } else {
        g_autoptr(CwValue) left = cw_decoded_value(cluster, message, &replies[0]);
        g_autoptr(CwValue) right = cw_decoded_value(cluster, message, &replies[1]);
        gboolean differs =
            left && right && compare_values(comparer, record, (CwValue *[]){ left, right });

        if (unread[0] != unread[1])
            count_whole(comparer, record, CW_KIND_VALUE, "leaves other numbers of bytes unread",
                        unread[0] < unread[1] ? (const char *[]){ "fewer", "more" }
                                              : (const char *[]){ "more", "fewer" });
        else if (!differs)
            comparer->options->alike++;
    }
}

/* Submits the pairs from `start` on that fill a batch, and returns where it stopped. */
static guint submit(CwPeer *peer, CwBatch *batch, const GPtrArray *records, guint start)
{
    cw_batch_clear(batch);
    for (; start < records->len && batch->bytes->len < CW_BATCH_BYTES; start++) {
        const CwRecord *record = records->pdata[start];
        guint message = record->category->message->index;
        cw_batch_add(batch, CW_OP_DECODE, message, record->bytes, record->length);
        cw_batch_add(batch, CW_OP_DECODE, message, record->partner->bytes, record->partner->length);
    }
    if (batch->count > 0)
        cw_peer_submit(peer, batch);
    return start;
}

static void compare_all(const Comparer *comparer, const GPtrArray *records)
{
    CwCluster *cluster = comparer->options->cluster;
    CwPeer *peer = cw_cluster_peer(cluster, cluster->reference);
    g_autoptr(CwBatch) batch = cw_batch_new();
    guint submitted = submit(peer, batch, records, 0);

    for (guint done = 0; done < records->len;) {
        gsize offset = 0;
        CwReply pair[2];

        /* The peer decodes the next batch while this one is compared. */
        submitted = submit(peer, batch, records, submitted);
        g_autoptr(GBytes) replies = cw_peer_collect(peer);
        while (cw_reply_next(replies, &offset, &pair[0]) &&
               cw_reply_next(replies, &offset, &pair[1]))
            compare_pair(comparer, records->pdata[done++], pair);
    }
}

void cw_fields_compare(CwFieldComparison *comparison, const GPtrArray *records, CwTallies *tallies)
{
    g_autoptr(CwMisfits) misfits = cw_misfits_new(comparison->cluster);
    Comparer comparer = { comparison, tallies, misfits };

    compare_all(&comparer, records);

    g_autoptr(GPtrArray) unexplained = cw_misfits_explain(misfits, tallies);
    comparer.misfits = NULL;
    compare_all(&comparer, unexplained);
    cw_changes_conclude(tallies, comparison->cluster);
}
