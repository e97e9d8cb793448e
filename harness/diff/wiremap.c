#include "diff/wiremap.h"

#include "compare/difference.h"
#include "peer/decoded.h"

#include <stdbool.h>

enum {
    MAX_PROBE_BYTES = 32 * 1024 * 1024,
    MAX_SHARERS = 8,
    WORD = 8,
    WIDEST_FIELD = 18,
    MAX_WINDOWS = 64
};

static GBytes *probe(CwCluster *cluster, const CwRecord *record, gsize start, gsize end)
{
    guint message = record->category->message->index;
    g_autoptr(CwBatch) batch = cw_batch_new();
    g_autofree guint8 *changed = g_memdup2(record->bytes, record->length);

    cw_batch_add(batch, CW_OP_DECODE, message, record->bytes, record->length);
    for (gsize i = start; i < end; i++) {
        changed[i] ^= 1;
        cw_batch_add(batch, CW_OP_DECODE, message, changed, record->length);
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

GArray *cw_wiremap_new(CwCluster *cluster, const CwRecord *record, gsize start, gsize count)
{
    const CwMessage *message = record->category->message;
    gsize end = MIN(record->length, start + MIN(count, MAX_PROBE_BYTES / MAX(record->length, 1)));
    g_autoptr(GBytes) replies = probe(cluster, record, start, end);
    g_autofree bool *refused = g_new0(bool, end + 1);
    gsize offset = 0;
    CwReply reply;

    cw_reply_next(replies, &offset, &reply);
    g_autoptr(CwValue) base = cw_decoded_value(cluster, message, &reply);
    if (!base)
        return NULL;

    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(CwStretch));
    extend(stretches, 0, start, NULL);
    for (gsize i = start; cw_reply_next(replies, &offset, &reply); i++) {
        g_autoptr(CwValue) value = cw_decoded_value(cluster, message, &reply);
        g_autoptr(GArray) changes =
            cw_differences(message->shape, base, value ? value : base, cluster->reference);
        gboolean owned = changes->len > 0 && changes->len <= MAX_SHARERS;

        refused[i] = value == NULL;
        extend(stretches, i, 1, owned ? &g_array_index(changes, CwDifference, 0) : NULL);
    }
    extend(stretches, end, record->length - end, NULL);
    claim_upper_bytes(stretches, record->bytes, refused, end);
    return stretches;
}

static CwWhere find_in(CwCluster *cluster, const CwRecord *record, gsize start, gsize count,
                       const CwPath *path)
{
    g_autoptr(GArray) stretches = cw_wiremap_new(cluster, record, start, count);
    CwWhere where = { 0 };

    for (guint i = 0; stretches && i < stretches->len; i++) {
        const CwStretch *stretch = &g_array_index(stretches, CwStretch, i);
        if (!stretch->shape || !cw_path_equal(&stretch->path, path))
            continue;
        if (!where.known)
            where = (CwWhere){ TRUE, stretch->offset, 0 };
        where.size = stretch->offset + stretch->size - where.offset;
    }
    return where;
}

/* A changed length can cost a decoder dearly, so only bytes near a difference are tried. */
CwWhere cw_wiremap_locate(CwCluster *cluster, const CwRecord *record, const CwPath *path)
{
    const CwRecord *other = record->partner;
    guint windows = 0;

    for (gsize at = 0; at < record->length && windows < MAX_WINDOWS; at++) {
        if (at < other->length && record->bytes[at] == other->bytes[at])
            continue;
        windows++;

        CwWhere where = find_in(cluster, record, at, WORD, path);
        if (where.known) {
            gsize start = where.offset - MIN(where.offset, WORD - 1);
            return find_in(cluster, record, start, where.offset - start + WIDEST_FIELD, path);
        }
        at += WORD - 1;
    }
    return (CwWhere){ 0 };
}
