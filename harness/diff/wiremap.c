#include "diff/wiremap.h"

#include "compare/difference.h"
#include "peer/flat.h"

#include <stdbool.h>

enum { MAX_PROBE_BYTES = 32 * 1024 * 1024, MAX_SHARERS = 8 };

CwValue *cw_decoded_value(const CwCluster *cluster, const CwMessage *message, const CwReply *reply)
{
    if (reply->status != CW_STATUS_OK || reply->length < sizeof(guint64))
        return NULL;
    return cw_flat_unpack(message->shape, cluster->reference, reply->payload + sizeof(guint64),
                          reply->length - sizeof(guint64));
}

static GBytes *probe(CwCluster *cluster, const CwMessage *message, const guint8 *wire, gsize length,
                     gsize count)
{
    g_autoptr(CwBatch) batch = cw_batch_new();
    g_autofree guint8 *changed = g_memdup2(wire, length);

    cw_batch_add(batch, CW_OP_DECODE, message->index, wire, length);
    for (gsize i = 0; i < count; i++) {
        changed[i] ^= 1;
        cw_batch_add(batch, CW_OP_DECODE, message->index, changed, length);
        changed[i] ^= 1;
    }
    return cw_peer_ask(cw_cluster_peer(cluster, cluster->reference), batch);
}

static void extend(GArray *stretches, gsize offset, gsize size, const CwDifference *owner)
{
    CwStretch next = { offset, size, owner ? owner->shape : NULL, { 0 } };
    CwStretch *last =
        stretches->len ? &g_array_index(stretches, CwStretch, stretches->len - 1) : NULL;

    if (owner)
        next.path = owner->path;
    if (last && last->shape == next.shape && cw_path_equal(&last->path, &next.path))
        last->size += size;
    else if (size > 0)
        g_array_append_val(stretches, next);
}

/* A decoder that checks a number's range refuses changes to its upper bytes, which are zero. */
static void claim_upper_bytes(GArray *stretches, const guint8 *wire, const bool *refused,
                              gsize count)
{
    for (guint i = 0; i < stretches->len; i++) {
        CwStretch *stretch = &g_array_index(stretches, CwStretch, i);
        gsize width = stretch->shape && stretch->shape->kind == CW_SHAPE_INTEGER
                          ? stretch->shape->bits / 8
                          : 0;

        while (stretch->size < width && i > 0 && !stretch[-1].shape && stretch[-1].size > 0 &&
               refused[stretch->offset - 1] && wire[stretch->offset - 1] == 0) {
            stretch[-1].size--;
            stretch->offset--;
            stretch->size++;
        }
        while (stretch->size < width && i + 1 < stretches->len && !stretch[1].shape &&
               stretch[1].size > 0 && stretch[1].offset < count && refused[stretch[1].offset] &&
               wire[stretch[1].offset] == 0 && stretch->size % 2 == 1) {
            stretch[1].size--;
            stretch[1].offset++;
            stretch->size++;
        }
    }
}

GArray *cw_wiremap_new(CwCluster *cluster, const CwMessage *message, const guint8 *wire,
                       gsize length)
{
    gsize count = MIN(MIN(length, CW_WIREMAP_BYTES), MAX_PROBE_BYTES / MAX(length, 1));
    g_autoptr(GBytes) replies = probe(cluster, message, wire, length, count);
    g_autofree bool *refused = g_new0(bool, count + 1);
    gsize offset = 0;
    CwReply reply;

    cw_reply_next(replies, &offset, &reply);
    g_autoptr(CwValue) base = cw_decoded_value(cluster, message, &reply);
    if (!base)
        return NULL;

    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(CwStretch));
    for (gsize i = 0; cw_reply_next(replies, &offset, &reply); i++) {
        g_autoptr(CwValue) value = cw_decoded_value(cluster, message, &reply);
        g_autoptr(GArray) changes =
            cw_differences(message->shape, base, value ? value : base, cluster->reference);
        gboolean owned = changes->len > 0 && changes->len <= MAX_SHARERS;

        refused[i] = value == NULL;
        extend(stretches, i, 1, owned ? &g_array_index(changes, CwDifference, 0) : NULL);
    }
    extend(stretches, count, length - count, NULL);
    claim_upper_bytes(stretches, wire, refused, count);
    return stretches;
}
